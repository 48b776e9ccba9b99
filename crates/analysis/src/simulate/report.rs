//! A summary as tables, for the terminal. The page is made of the same tables.

use sabretache_source::{grouped, heading, listed, one_line, thousands};

use super::{Change, Faulted, Measure, Moments, Summary, Use};
use crate::tables::{aligned, bar, percent, rounded, wrapped};

/// A side's wins, or the draws.
pub struct Share<'a> {
    pub name: &'a str,
    pub games: u64,
    pub share: f64,
    pub interval: [f64; 2],
}

impl Share<'_> {
    pub(super) fn cells(&self) -> Vec<String> {
        let [low, high] = self.interval.map(|end| percent(end, 1));
        vec![self.name.to_owned(), thousands(self.games), percent(self.share, 1), format!("{low} to {high}")]
    }
}

impl Summary {
    pub(super) fn share(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }

    pub fn shares(&self) -> Vec<Share<'_>> {
        let wins = self.wins.iter().zip(self.win_intervals.values());
        let wins = wins.map(|((side, wins), interval)| (&**side, *wins, *interval));
        let all = wins.chain([("Draws", self.draws, self.draw_interval)]);
        all.map(|(name, games, interval)| Share { name, games, share: self.share(games), interval }).collect()
    }

    /// What was played, in a sentence or two.
    pub(super) fn preamble(&self) -> String {
        let runs = self.runs.iter().filter(|run| run.games > 0).map(|run| match run.games {
            1 => run.seed.to_string(),
            games => format!("{} to {}", run.seed, run.seed.wrapping_add(games - 1)),
        });
        let bots = match self.only_bot() {
            Some(bot) => format!("{bot} bots"),
            None => listed(self.bots.iter().map(|(seat, bot)| format!("{seat} ({bot})")), "and"),
        };
        let seeds = if self.games.saturating_add(self.faulted) == 1 { "seed" } else { "seeds" };
        let mut text = format!("{} between {bots}, with {seeds} {}.", games(self.games), listed(runs, "and"));
        text += &how_played(self.muster, self.printed_muster, &self.switches, self.interrupted);
        if self.faulted > 0 {
            let are = if self.faulted == 1 { "is" } else { "are" };
            text += &format!(" {} more stopped at a fault, and {are} not counted.", thousands(self.faulted));
        }
        text
    }

    fn only_bot(&self) -> Option<&String> {
        self.bots.values().next().filter(|first| self.bots.values().all(|bot| bot == *first))
    }

    /// The flags that make `sabre run` play one of these games again, besides any switches.
    pub fn flags_to_repeat(&self, seed: u64) -> String {
        let bots = match self.only_bot() {
            Some(bot) => format!(" --bot {bot}"),
            None => self.bots.iter().map(|(seat, bot)| format!(" --bot \"{seat}={bot}\"")).collect(),
        };
        format!("--seed {seed} --muster {} --turns {}{bots}", self.muster.unwrap_or(seed), self.turn_limit)
    }

    /// A row for each measure of the seats, under a heading that names them.
    pub(super) fn seat_table(&self) -> Vec<Vec<String>> {
        let of_seats: Vec<&Measure> = self.measures.iter().filter(|measure| measure.seat.is_some()).collect();
        let rows = of_seats.chunks(self.bots.len().max(1));
        let rows = rows.map(|row| {
            [row[0].name.clone()].into_iter().chain(row.iter().map(|measure| measure.shown())).collect()
        });
        let heading = [String::new()].into_iter().chain(self.bots.keys().cloned()).collect();
        if of_seats.is_empty() { Vec::new() } else { [heading].into_iter().chain(rows).collect() }
    }

    /// The measures of the whole game.
    pub(super) fn game_table(&self) -> Vec<Vec<String>> {
        let others = self.measures.iter().filter(|measure| measure.seat.is_none());
        let others = others.map(|measure| vec![measure.name.clone(), measure.shown()]);
        [vec!["Turns".to_owned(), self.turns.shown()]].into_iter().chain(others).collect()
    }

    /// What came into play, by kind, the most often first.
    pub(super) fn used(&self) -> Vec<(String, Vec<&Use>)> {
        let mut kinds = self.uses_by_kind(|counted| counted.times > 0);
        kinds.iter_mut().for_each(|(_, uses)| uses.sort_by_key(|counted| std::cmp::Reverse(counted.times)));
        kinds
    }

    pub(super) fn use_cells(&self, counted: &Use) -> Vec<String> {
        let [times, games] = [counted.times, counted.games].map(|count| self.share(count));
        vec![counted.name.clone(), format!("{times:.2}"), percent(games, 1)]
    }

    /// For each kind, a sentence that names those that never came into play.
    pub(super) fn unused(&self) -> Vec<String> {
        let name = |counted: &&Use| {
            format!("{}{}", counted.name, if counted.only_text { " (only text, so not played)" } else { "" })
        };
        let kinds = self.uses_by_kind(|counted| counted.expected && counted.times == 0);
        kinds
            .iter()
            .map(|(kind, uses)| format!("{kind}: {}.", listed(uses.iter().map(name), "and")))
            .collect()
    }

    fn uses_by_kind(&self, wanted: impl Fn(&Use) -> bool) -> Vec<(String, Vec<&Use>)> {
        grouped(self.uses.iter().filter(|counted| wanted(counted)).map(|it| (heading(&it.kind) + "s", it)))
    }

    /// The runs with the switch off and on, if there is a comparison.
    pub(super) fn off_and_on(&self) -> Option<[&Summary; 2]> {
        let comparison = self.against.as_ref()?;
        Some(if comparison.has_it { [self, &comparison.other] } else { [&comparison.other, self] })
    }

    pub(super) fn comparison_table(&self) -> Vec<Vec<String>> {
        let Some((comparison, [off, on])) = self.against.as_ref().zip(self.off_and_on()) else {
            return Vec::new();
        };
        let mut rows = vec![["", "off", "on", "change"].map(String::from).to_vec()];
        let mut changes = comparison.changes.values();
        for (off, on) in off.shares().iter().zip(on.shares()) {
            let shown = |it: &Change| format!("{:+.1} ± {:.1}", it.difference * 100.0, it.margin * 100.0);
            let change = changes.next().map(shown).unwrap_or_default();
            rows.push(vec![off.name.to_owned(), percent(off.share, 1), percent(on.share, 1), change]);
        }
        let [before, after] = [off, on].map(|run| format!("{:.2}", run.turns.mean));
        let change = format!("{:+.2} ± {:.2}", comparison.turns.mean, comparison.turns.margin);
        rows.push(vec!["Turns".into(), before, after, change]);
        for measure in &off.measures {
            if let Some(other) =
                on.measures.iter().find(|other| (&other.name, &other.seat) == (&measure.name, &measure.seat))
            {
                let name =
                    measure.seat.iter().fold(measure.name.clone(), |name, seat| format!("{name}, {seat}"));
                rows.push(vec![name, measure.shown(), other.shown(), String::new()]);
            }
        }
        rows
    }

    /// Each fault in a sentence, those of a comparison's other games among them.
    pub(super) fn fault_lines(&self) -> Vec<String> {
        let line = |Faulted { seeds, games: count, place, message, .. }: &Faulted, setting: &str| {
            let more = if *count > seeds.len() as u64 { ", among others" } else { "" };
            let seeds = listed(seeds.iter().map(u64::to_string), "and");
            format!("{}{setting} at {place}: {message} Seeds: {seeds}{more}.", games(*count))
        };
        let others = self.against.iter().flat_map(|comparison| {
            let setting =
                format!(" with \"{}\" {}", comparison.switch, if comparison.has_it { "on" } else { "off" });
            comparison.other.faults.iter().map(move |fault| line(fault, &setting))
        });
        self.faults.iter().map(|fault| line(fault, "")).chain(others).collect()
    }
}

/// The armies and variants of a run, and whether it was cut short. It is to follow a sentence.
pub(crate) fn how_played(
    muster: Option<u64>,
    printed: Option<u64>,
    switches: &[String],
    interrupted: bool,
) -> String {
    let mut text = armies_played(muster, printed);
    if !switches.is_empty() {
        text += &format!(" Switched on: {}.", listed(switches, "and"));
    }
    if interrupted {
        text += " The run was stopped early.";
    }
    text
}

/// Whether the armies were the printed ones, given the seed that rolled them all, if one did, and the one that rolls those.
/// It is to follow a sentence, and is empty for a game that has no armies.
fn armies_played(muster: Option<u64>, printed: Option<u64>) -> String {
    match (muster, printed) {
        (_, None) => String::new(),
        (None, Some(printed)) => format!(
            " The armies were rolled afresh for each game. For the printed ones, add --muster {printed}."
        ),
        (Some(_), _) if muster == printed => " The armies were the printed ones in every game.".to_owned(),
        (Some(muster), _) => {
            format!(" The armies were the same in every game: those that are printed with --muster {muster}.")
        }
    }
}

fn games(count: u64) -> String {
    format!("{} game{}", thousands(count), if count == 1 { "" } else { "s" })
}

impl Moments {
    fn shown(&self) -> String {
        format!("{:.2} ± {:.2}", self.mean, self.margin)
    }
}

impl Measure {
    fn shown(&self) -> String {
        let Moments { mean, margin, count, .. } = self.numbers;
        let mean = match self.is_yes_or_no {
            true => format!("yes in {} ± {}", percent(mean, 1), rounded(margin * 100.0, 1)),
            false => self.numbers.shown(),
        };
        let values = self.values.iter().map(|(value, times)| format!("{value} ×{}", thousands(*times)));
        (count > 0).then_some(mean).into_iter().chain(values).collect::<Vec<_>>().join("; ")
    }
}

pub fn as_text(summary: &Summary) -> String {
    let mut text = format!("{}\n{}", one_line(&summary.scenario), wrapped(&summary.preamble(), ""));
    let mut section = |title: &str, body: String| {
        if !body.is_empty() {
            text += &format!("\n{}\n{body}", one_line(title));
        }
    };
    if summary.games > 0 {
        let wins =
            summary.shares().into_iter().map(|share| [share.cells(), vec![bar(share.share, 30)]].concat());
        section("Wins, with 95% intervals", aligned(wins, "lrrrl"));
        if let Some(comparison) = &summary.against {
            let body =
                aligned(summary.comparison_table(), "lr") + "\n" + &wrapped(&comparison.sentence, "  ");
            section(&format!("\"{}\", on the same dice", comparison.switch), body);
        }
        section("At the end of a game: means, with 95% margins", aligned(summary.game_table(), "l"));
        section("For each seat", aligned(summary.seat_table(), "lr"));
        for (kind, uses) in summary.used() {
            let heading = ["", "times a game", "games"].map(String::from).to_vec();
            let rows = uses.iter().map(|counted| summary.use_cells(counted));
            section(&kind, aligned([heading].into_iter().chain(rows), "lr"));
        }
        section("Never came into play", summary.unused().iter().map(|line| wrapped(line, "  ")).collect());
    }
    section("Faults", summary.fault_lines().iter().map(|line| wrapped(line, "  ")).collect());
    text
}
