"""Plays Metz through `sabre studio`, and times each tap from sending it to having read the whole answer."""

import json
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

METZ = Path(__file__).resolve().parent.parent / "examples" / "metz-1870"
# How the choices begin that move a game on without a fight.
IDLE = ("Turn the next card", "Pass")
MOST_TAPS = 50_000

Json = Any


class Refused(Exception):
    """The studio did not play the game that was to be timed."""


class Tap(NamedTuple):
    turn: int
    seconds: float
    # Those less the time for the same reply with nothing played or saved. It is the most that saving can have taken.
    saving: float
    saved_bytes: int


class Studio(NamedTuple):
    url: str
    folder: Path

    def ask(self, route: str, **request: Json) -> tuple[Json, float]:
        address, start = urlsplit(self.url), time.perf_counter()
        with closing(HTTPConnection(address.netloc)) as connection:
            connection.request("POST", f"{address.path}api/{route}", json.dumps(request))
            response = connection.getresponse()
            body = response.read()
        seconds = time.perf_counter() - start
        if response.status != 200:
            raise Refused(f"{route}: {body.decode()}")
        return json.loads(body), seconds

    def play(self, room: str, players: list[str], turns: int, mode: str = "umpire") -> list[Tap]:
        """Plays until so many turns are over, or the game is. Two people give no orders, so that it lasts."""
        self.ask("start", room=room, texts={}, players=players, mode=mode, seed=1, replace=True)
        journal = max(self.folder.glob(f".sabretache/*/{room}-*.journal"))
        game, _ = self.ask("game", room=room)
        taps: list[Tap] = []
        while game["question"] and (turn := game["view"]["turn"]) <= turns:
            if len(taps) > MOST_TAPS:
                raise Refused(f"Turn {turn} does not end.")
            size, answer = journal.stat().st_size, reply(game, is_fighting="general" in players)
            game, seconds = self.ask("act", room=room, step=game["step"], action={"reply": answer})
            _, showing = self.ask("game", room=room)
            taps.append(Tap(turn, seconds, seconds - showing, journal.stat().st_size - size))
        return taps


def reply(game: Json, is_fighting: bool) -> Json:
    question = game["question"]
    if question["kind"] == "die":
        return {"die": None}
    if question["kind"] == "measurement":
        return {"choice": {"choice": 0}} if question["answers"] else {"length": 12}
    offers = [offer for group in question["groups"] for offer in group["offers"]]
    idle = [offer["choice"] for offer in offers if offer["declines"] or offer["what"].startswith(IDLE)]
    return {"choice": {"choice": idle[0] if idle and not is_fighting else game["hint"] or 0}}


@contextmanager
def endless_metz(sabre: Path, within: Path) -> Iterator[Studio]:
    folder = within / "endless-metz"
    shutil.copytree(METZ, folder)
    source = folder / "scenario.sabre"
    source.write_text(re.sub(r"turns: \d+", "turns: 101", source.read_text(encoding="utf-8")), encoding="utf-8")
    with subprocess.Popen([sabre, "studio", folder, "--no-open"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield Studio(server.stdout.readline().decode().strip(), folder)
        finally:
            server.kill()
