"""Times `sabre` beside its peers in one run, and prints a Markdown table. See README.md."""

import argparse
import importlib.util
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from games import Refused, Tap, endless_metz

PEERS = Path(__file__).resolve().parent / "peers"
FIRST_TACTICS = PEERS.parent / "first-tactics.sabre"
METZ = "metz-1870"
BATTLES = [METZ, "practice-field", "cerignola-1503", "cross-keys-1862", "culps-hill-1863", "zinna-1759", "smallest", "salt-road"]

Word = str | int | Path


class Failed(Exception):
    """A program did not do the work that was to be timed."""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float | None
    output: str


class Row(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    ratio: str = ""


def once(*command: Word) -> Cost:
    """What a whole process costs. Where there is no wait4, as on Windows, wall time stands for CPU time."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=out, stderr=err)
        if sys.platform == "win32":
            process.wait()
            cpu, megabytes = time.perf_counter() - start, None
        else:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            cpu = usage.ru_utime + usage.ru_stime
            megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        wall = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if process.returncode != 0:
            raise Failed(f"{' '.join(words)}\n{err.read().decode(errors='replace')[:2000]}")
        return Cost(cpu, wall, megabytes, out.read().decode())


def median_of(costs: Sequence[Cost]) -> Cost:
    return costs[0]._replace(cpu=statistics.median(it.cpu for it in costs), wall=statistics.median(it.wall for it in costs))


@dataclass
class Bench:
    sabre: Path
    folder: Path
    repeats: int
    quick: bool

    def median(self, *command: Word) -> Cost:
        return median_of([once(*command) for _ in range(self.repeats)])

    def ours(self, *arguments: Word) -> Cost:
        return self.median(self.sabre, *arguments)

    def peer(self, package: str, script: str, *arguments: Word) -> Cost | None:
        is_installed = importlib.util.find_spec(package) is not None
        return self.median(sys.executable, PEERS / script, *arguments) if is_installed else None

    def alternately(self, times: int, arguments: list[Word], package: str, script: str, *theirs: Word) -> tuple[list[Cost], list[Cost]]:
        """Ours and a peer's, run by turns, so that both meet the same changes in the machine's speed."""
        if importlib.util.find_spec(package) is None:
            return [once(self.sabre, *arguments) for _ in range(times)], []
        pairs = [(once(self.sabre, *arguments), once(sys.executable, PEERS / script, *theirs)) for _ in range(times)]
        return [ours for ours, _ in pairs], [peer for _, peer in pairs]

    def by_turns(self, arguments: list[Word], package: str, script: str, *theirs: Word) -> tuple[Cost, Cost | None]:
        """The same for a short job, which is run many times."""
        runs, peers = self.alternately(self.repeats**2, arguments, package, script, *theirs)
        return median_of(runs), median_of(peers) if peers else None

    def simulate(self, scenario: Word, games: int, *flags: Word) -> list[Word]:
        return ["simulate", scenario, "--games", games, "--seed", 1, "--format", "json", *flags]

    def actions_a_second(self, scenario: Word, games: int, *flags: Word) -> float:
        cost = self.ours(*self.simulate(scenario, games, "--jobs", 1, *flags))
        return int(json.loads(cost.output)["actions"]) / cost.cpu

    def games_lasting(self, seconds: float, bot: str) -> int:
        """About as many games of Metz as one core plays in that time."""
        trial = once(self.sabre, *self.simulate(METZ, 40, "--jobs", 1, "--bot", bot))
        start = once(self.sabre, *self.simulate(METZ, 1, "--jobs", 1, "--bot", bot))
        return max(10, round(seconds * 39 / max(trial.cpu - start.cpu, 0.02)))

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def with_memory(cost: Cost) -> str:
    return ms(cost.cpu) + ("" if cost.megabytes is None else f", {cost.megabytes:.0f} MB")


def race(work: str, ours: Cost, name: str, theirs: Cost | None) -> Row:
    if theirs is None:
        return Row(work, with_memory(ours), f"{name} is not installed")
    return Row(work, with_memory(ours), f"{name}: {with_memory(theirs)}", f"{theirs.cpu / ours.cpu:.1f} times as fast")


def growth(work: str, large: Cost, name: str, small: Cost) -> Row:
    memory = f", {large.megabytes / small.megabytes:.1f} times the memory" if large.megabytes and small.megabytes else ""
    return Row(work, with_memory(large), f"{name}: {with_memory(small)}", f"{large.cpu / small.cpu:.1f} times the time{memory}")


def odds(bench: Bench) -> Iterator[Row]:
    for pool in (20, 100):
        rules = bench.file(f"pool-{pool}.sabre", f"replace rule phase_pool = {pool}\n")
        question: list[Word] = ["odds", METZ, "--impetus", "French", "--with", rules, "--format", "json"]
        ours, theirs = bench.by_turns(question, "icepool", "icepool_phase.py", pool)
        top, bottom = map(int, json.loads(ours.output)["mean"].split("/"))
        if theirs and f"mean {top / bottom:.9f}" not in theirs.output:
            raise Failed(f"The mean is {top / bottom:.9f}, but icepool says: {theirs.output}")
        yield race(f"`odds --impetus` on Metz, a pool of {pool}", ours, "icepool", theirs)


def playouts(bench: Bench) -> Iterator[Row]:
    for bot in ("random", "general"):
        games = bench.simulate(METZ, bench.games_lasting(4, bot), "--jobs", 1, "--bot", bot)
        runs, peers = bench.alternately(bench.repeats, games, "pyspiel", "openspiel_playouts.py", "gin_rummy")
        ours = int(json.loads(runs[0].output)["actions"]) / median_of(runs).cpu
        row = Row(f"`simulate --bot {bot}` on Metz, one core", f"{ours:,.0f} actions/s", "OpenSpiel is not installed")
        if peers:
            theirs = statistics.median(int(peer.output) for peer in peers)
            row = row._replace(beside=f"OpenSpiel's gin_rummy: {theirs:,.0f}/s", ratio=f"{ours / theirs:.2f} times as fast")
        yield row


def mirror_field(bench: Bench, units: int) -> Path:
    """Two equal armies on bare ground, in commands of six units with a yard of front each."""
    commands = units // 6

    def army(name: str, edge: str, y: int) -> str:
        lines = "".join(
            f'  command "{name} {n}" {{ at: [{18 + 36 * n}, {y}], 4 "Foot", 1 "Horse", 1 "Guns" }}\n' for n in range(commands)
        )
        return f'army "{name}" {{ edge: {edge}, chips: {2 * units}, deck: "Standard", quality: ready\n{lines}}}\n'

    scenario = f'scenario "Field" {{ size: [{36 * commands}, 48], turns: 8 }}\n'
    return bench.file(f"field-{units}.sabre", scenario + army("Red", "south", 8) + army("Blue", "north", 40))


def scaling(bench: Bench) -> Iterator[Row]:
    small, large = (bench.actions_a_second(mirror_field(bench, units), games) for units, games in ((12, 40), (120, 10)))
    yield Row("general bots, 120 units a side", f"{large:,.0f} actions/s", f"12 a side: {small:,.0f}/s", f"{large / small:.2f} times as fast")


def balance(bench: Bench) -> Iterator[Row]:
    cost = once(bench.sabre, "balance", METZ, "--seed", 1, "--format", "json", *(["--games=200"] if bench.quick else []))
    games = json.loads(cost.output)["games"]
    yield Row(f"`balance` on Metz, {games:,} games", with_memory(cost), f"by the clock, on all cores: {ms(cost.wall)}")


def tactics(bench: Bench) -> Iterator[Row]:
    def share(scenario: Word, games: int) -> float:
        """How often today's tactics win, from each side in turn. A draw is half a win."""
        wins = 0.0
        for side in (0, 1):
            other = bench.file("side.sabre", f"replace rule side_of_first_tactics = {2 - side}\n")
            report = json.loads(once(bench.sabre, *bench.simulate(scenario, games, "--with", FIRST_TACTICS, "--with", other)).output)
            wins += (list(report["wins"].values())[side] + report["draws"] / 2) / report["games"]
        return wins / 2

    for name, scenarios in (("a mirror field of 12 units a side", [mirror_field(bench, 12)]), ("the examples", BATTLES)):
        games = (160 if bench.quick else 3_200) // len(scenarios)
        mean = statistics.mean(share(scenario, games) for scenario in scenarios)
        yield Row(f"`general` on {name}, {2 * games * len(scenarios):,} games", f"wins {mean:.0%}", "the first release's tactics")


def cores(bench: Bench) -> Iterator[Row]:
    games = bench.games_lasting(4, "general")
    one, two = (bench.ours(*bench.simulate(METZ, games, "--jobs", jobs)) for jobs in (1, 2))
    if one.output != two.output:
        raise Failed("One core and two gave different results.")
    yield Row(f"{games:,} games of Metz on two cores, by the clock", ms(two.wall), f"one core: {ms(one.wall)}", f"{one.wall / two.wall:.2f} times as fast")


def memory(bench: Bench) -> Iterator[Row]:
    many = 10_000 if bench.quick else 100_000
    small, large = (once(bench.sabre, *bench.simulate(METZ, games, "--bot", "idle")) for games in (1_000, many))
    yield growth(f"{many:,} games of Metz between idle bots", large, "1,000 games", small)


def check(bench: Bench) -> Iterator[Row]:
    yield Row("`check --static` of Metz", with_memory(bench.ours("check", METZ, "--static")))

    def scenario(size: int) -> Path:
        rules = "".join(
            f'troop "Troop {n}" from "Foot" {{ fire: +1 }}\n'
            f'adjustment "Edge {n}" {{ to: fire, by: +1, when: unit is "Troop {n}" and unit.stands > bar_{n}(unit) }}\n'
            f"rule bar_{n}(unit: unit): whole = if unit.disordered then {n} else 1\n"
            for n in range(size)
        )
        units = "".join(f'  1 "Troop {n}"\n' for n in range(size))
        armies = f'army "Red" {{\n{units}}}\narmy "Blue" {{\n{units}}}\nscenario "Large" {{ size: [{size * 2}, 200] }}\n'
        return bench.file(f"large-{size}.sabre", rules + armies)

    small, large = (bench.ours("check", scenario(size), "--static") for size in (100, 1_000))
    yield growth("`check --static` of 2,000 units, with 1,000 each of troops, adjustments and rules", large, "a tenth of that", small)


def battle(bench: Bench) -> Iterator[Row]:
    games = bench.ours(*bench.simulate(METZ, 100, "--jobs", 1))
    yield Row("a battle of Metz between general bots, as the mean of 100", f"{10 * games.cpu:.0f} ms")
    yield Row("`run`: the same once, with compiling and its report", with_memory(bench.ours("run", METZ, "--seed", 1)))


def cards(bench: Bench) -> Iterator[Row]:
    text = "Infantry in open or light terrain may advance or retire, for one pip a unit or a command. Order {}."
    for count in (600, 6_000):
        faces = "".join(f'card "Card {n}" {{ text: "{text.format(n)}" }}\n' for n in range(count))
        deck = "".join(f'  1 "Card {n}"\n' for n in range(count))
        source = bench.file(f"cards-{count}.sabre", f'{faces}deck "Orders" {{\n{deck}}}\n')
        job: list[Word] = ["print", source, "--sheets", "cards", "-o", bench.folder / "ours.pdf"]
        ours, theirs = bench.by_turns(job, "reportlab", "reportlab_cards.py", count, bench.folder / "theirs.pdf")
        yield race(f"`print` of {count:,} different cards", ours, "reportlab", theirs)


def photographs(bench: Bench) -> Iterator[Row]:
    if importlib.util.find_spec("PIL") is None:
        yield Row("`print` of 20 photographs", "", "Pillow is not installed")
        return
    once(sys.executable, PEERS / "photographs.py", 20, bench.folder)
    taken = sum(path.stat().st_size for path in bench.folder.glob("photo-*.jpg")) / 1e6
    for style in ("Plain Cards", "Full-Art Cards"):
        faces = "".join(f'card "C{n}" {{ text: "A view.", image: "photo-{n}.jpg", style: "{style}" }}\n' for n in range(20))
        cost = once(bench.sabre, "print", bench.file("photos.sabre", faces), "--sheets", "cards", "-o", bench.folder / "ours.pdf")
        size = (bench.folder / "ours.pdf").stat().st_size / 1e6
        yield Row(f"`print` of 20 photographs of {taken:.0f} MB in all, as {style}", f"{with_memory(cost)}; a PDF of {size:.1f} MB")


def books(bench: Bench) -> Iterator[Row]:
    words = (PEERS.parent.parent / "docs" / "rules.md").read_text(encoding="utf-8").split()
    words = [word for word in words if word.isalpha()]

    def section(number: int) -> str:
        starts = ((number * 4 + n) * 97 % (len(words) - 90) for n in range(4))
        prose = "".join(f"{' '.join(words[at : at + 80])} *{words[at + 81]}*.\n\n" for at in starts)
        table = "|Roll|Result|\n|---|---|\n" + "".join(f"|{n}|{words[number + n]}|\n" for n in range(6))
        return f"{'#' if number % 10 == 0 else '##'} Section {number}\n\n{prose}{table}\n"

    def cost(scale: int) -> tuple[Cost, int]:
        bench.file(f"books/{scale}/text.md", "".join(section(n) for n in range(195 * scale)))
        troops = "".join(f'troop "Troop {n}" from "Foot" {{ melee: {n % 3} }}\n' for n in range(100 * scale))
        book = 'supplement "long"\nbook "Long" { chapters: "text.md" }\n'
        source = bench.file(f"books/{scale}/supplement.sabre", book + troops)
        ours = bench.ours("book", source, "-o", bench.folder / "ours.pdf")
        return ours, len(re.findall(rb"/Type ?/Page\b", (bench.folder / "ours.pdf").read_bytes()))

    (short, pages), (long, more) = cost(1), cost(10)
    theirs = bench.peer("reportlab", "reportlab_book.py", bench.folder / "books/1/text.md", bench.folder / "theirs.pdf")
    yield race(f"`book` of {pages} pages", short, "reportlab", theirs)
    yield growth(f"`book` of {more:,} pages", long, f"{pages} pages", short)


def imports(bench: Bench) -> Iterator[Row]:
    def cost(count: int) -> Cost:
        rows = "".join(f"Army {n * 2 // count},Brigade {n // 10},Regiment {n},Foot,ready\n" for n in range(count))
        return bench.ours("import", bench.file(f"rows-{count}.csv", "Army,Command,Unit,Troop,Quality\n" + rows))

    yield growth("`import` of 10,000 rows", cost(10_000), "1,000 rows", cost(1_000))


def fencing(bench: Bench) -> Iterator[Row]:
    cost = bench.ours(*bench.simulate("en-garde-3v3", 1_000, "--jobs", 1))
    yield Row("1,000 games of en-garde-3v3, one core", f"{with_memory(cost)} ({1_000 / cost.cpu:,.0f} games/s)")


def taps(bench: Bench) -> Iterator[Row]:
    def spread(taps: list[Tap]) -> str:
        times = [tap.seconds for tap in taps]
        return f"{ms(statistics.median(times))}; 19 in 20 within {ms(statistics.quantiles(times, n=20)[-1])}"

    def saving(taps: list[Tap]) -> tuple[float, str]:
        seconds = statistics.median(tap.saving for tap in taps)
        return seconds, f"{seconds * 1000:.1f} ms, {statistics.median(tap.saved_bytes for tap in taps):.0f} bytes"

    first, last, short = (2, 5, 1) if bench.quick else (10, 100, 4)
    with endless_metz(bench.sabre, bench.folder) as studio:
        yield Row("a tap on Play in Metz, with the bot's answer", spread(studio.play("play", ["person", "general"], short)))
        yield Row("a tap on Table, with cards and pips only", spread(studio.play("table", ["person", "person"], short, "cards")))
        long = studio.play("play", ["person", "person"], last)
    if long[-1].turn < last:
        raise Failed(f"The game ended in turn {long[-1].turn}.")
    early, late = ([tap for tap in long if turn - 3 < tap.turn <= turn] for turn in (first, last))
    yield Row(f"a tap on Play between two people, in turn {last}", spread(late), f"turn {first}: {spread(early)}")
    (soon, beside), (later, ours) = saving(early), saving(late)
    yield Row(f"playing and saving an answer, in turn {last}", ours, f"turn {first}: {beside}", f"{later / soon:.1f} times the time")


GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    group.__name__: group
    for group in (odds, playouts, scaling, cores, memory, check, battle, balance, tactics, cards, photographs, books, imports, fencing, taps)
}


def main() -> int:
    built = PEERS.parent.parent / "target" / "release" / ("sabre.exe" if sys.platform == "win32" else "sabre")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS), help="the groups to run")
    parser.add_argument("--sabre", type=Path, default=built, help="a release build of the command")
    parser.add_argument("--quick", action="store_true", help="time each thing once, and play fewer games")
    args = parser.parse_args()
    if not args.sabre.is_file():
        parser.error(f"there is no {args.sabre}: build it with `cargo build --release`")

    print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| work | sabre | beside | ratio |\n|---|---|---|---|")
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.sabre.resolve(), Path(folder), 1 if args.quick else 5, args.quick)
        for name in args.only:
            try:
                for row in GROUPS[name](bench):
                    print(f"| {' | '.join(row)} |", flush=True)
            except (Failed, Refused) as failure:
                failures.append(f"\n{name} failed: {failure}")
    print("".join(failures), end="", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
