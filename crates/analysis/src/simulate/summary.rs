//! What a run of games comes to. It holds the sums as well as the means, so that two can be added.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use sabretache_model::Program;
use sabretache_source::{Code, Diagnostic, thousands};
use serde::{Deserialize, Serialize};

use crate::statistics::{Z, interval, sign_test};
use crate::tables::rounded;

/// How many of a fault's seeds are kept.
const SEEDS: usize = 10;
/// How many different faults are kept, and different values of one measure.
const KINDS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub scenario: String,
    /// Those that were played to the end: the wins and the draws.
    pub games: u64,
    /// By side.
    pub wins: IndexMap<String, u64>,
    pub draws: u64,
    /// Decisions made, dice rolled and cards drawn.
    pub actions: u64,
    /// Games that stopped at a fault. They count towards nothing else.
    pub faulted: u64,
    pub interrupted: bool,
    pub runs: Vec<Run>,
    /// The seed that rolled every game's armies, if one did.
    pub muster: Option<u64>,
    /// The seed that rolls them for the printed pack. It is none if the game has no units.
    #[serde(default)]
    pub printed_muster: Option<u64>,
    pub turn_limit: u32,
    /// By seat.
    pub bots: IndexMap<String, String>,
    pub switches: Vec<String>,
    /// Stands for the source that was played, so that runs of different rules are not added up.
    pub fingerprint: String,
    /// The 95% interval of each side's share of the games.
    pub win_intervals: IndexMap<String, [f64; 2]>,
    pub draw_interval: [f64; 2],
    pub turns: Moments,
    /// How many games lasted each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    pub measures: Vec<Measure>,
    pub uses: Vec<Use>,
    pub faults: Vec<Faulted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Box<Comparison>>,
}

/// Games whose seeds follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Run {
    pub seed: u64,
    pub games: u64,
}

/// A mean, with half the width of its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub mean: f64,
    pub margin: f64,
    pub count: u64,
    /// In millionths.
    #[serde(with = "as_digits")]
    sum: i128,
    #[serde(with = "as_digits")]
    squares: i128,
}

/// Something that is read at the end of each game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub name: String,
    pub seat: Option<String>,
    /// Of the games in which it was a number, or yes (1) or no (0).
    pub numbers: Moments,
    pub is_yes_or_no: bool,
    /// How often it was anything else.
    pub values: BTreeMap<String, u64>,
}

/// How often a card, action, adjustment, condition or variant came into play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Use {
    pub kind: String,
    pub name: String,
    pub times: u64,
    /// The games in which it did so at all.
    pub games: u64,
    /// Whether it has nothing but text, so that no bot can play it.
    pub only_text: bool,
    /// Whether this scenario could be expected to use it, so that never doing so is worth saying.
    pub expected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faulted {
    pub code: String,
    pub message: String,
    /// A file and a line.
    pub place: String,
    pub games: u64,
    /// The lowest few.
    pub seeds: Vec<u64>,
    /// That of the lowest seed. It is not kept in JSON.
    #[serde(skip)]
    pub diagnostic: Option<Diagnostic>,
}

impl Faulted {
    pub(crate) fn new(program: &Program, fault: &Diagnostic, seed: u64) -> Faulted {
        Faulted {
            code: fault.code.to_string(),
            message: fault.message.clone(),
            place: fault.span().map_or_else(String::new, |span| program.sources.place(span)),
            games: 1,
            seeds: vec![seed],
            diagnostic: Some(fault.clone()),
        }
    }
}

/// The same seeds played with one switch the other way. Changes are from off to on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub switch: String,
    /// Whether `other` is the one that has it on.
    pub has_it: bool,
    pub sentence: String,
    pub significant: bool,
    /// By side.
    pub changes: IndexMap<String, Change>,
    /// The change in length, over the pairs in which neither game faulted.
    pub turns: Moments,
    pub other: Summary,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// Seeds that a side won only with the switch on.
    pub gained: u64,
    /// And only with it off.
    pub lost: u64,
    /// The change in its share of the wins.
    pub difference: f64,
    pub margin: f64,
    /// The chance of so uneven a split if the switch favoured nobody.
    pub p: f64,
}

const MILLION: i128 = 1_000_000;

impl Moments {
    /// Counts a fraction, to the nearest millionth and within a million million of nought.
    pub(super) fn count(&mut self, top: i128, bottom: i128) {
        let value =
            (2 * top * MILLION + bottom).div_euclid(2 * bottom).clamp(-MILLION.pow(3), MILLION.pow(3));
        self.absorb(Moments { count: 1, sum: value, squares: value * value, ..Moments::default() });
    }

    fn absorb(&mut self, other: Moments) {
        add(&mut self.count, other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }

    fn conclude(&mut self) {
        let count = self.count.max(1) as f64;
        self.mean = self.sum as f64 / count / 1e6;
        let variance = (self.squares as f64 / count / 1e12 - self.mean * self.mean).max(0.0);
        self.margin = Z * (variance / (count - 1.0).max(1.0)).sqrt();
    }
}

fn add(count: &mut u64, more: u64) {
    *count = count.saturating_add(more);
}

impl Measure {
    /// Keeps those that come first in order, which does not depend on the order of the games.
    pub(super) fn count_value(&mut self, value: String, times: u64) {
        add(self.values.entry(value).or_default(), times);
        if self.values.len() > KINDS {
            self.values.pop_last();
        }
    }
}

impl Summary {
    /// Adds in another run of the same scenario, rules and bots, with other seeds.
    pub fn add(&mut self, other: Summary) -> Result<(), Box<Diagnostic>> {
        let refusal = |message: String, help: &str| {
            Err(Box::new(Diagnostic::error(Code::RunsDiffer, message).help(help)))
        };
        if let Some(what) = self.difference(&other) {
            let message = format!("These runs cannot be added up, because they differ in {what}.");
            let help = "Make each with the same files and flags, apart from --seed and --games.";
            return refusal(message, help);
        }
        let holds = |a: &Run, b: &Run| b.games > 0 && b.seed.wrapping_sub(a.seed) < a.games;
        let within =
            |runs: &[Run], others: &[Run]| others.iter().copied().find(|b| runs.iter().any(|a| holds(a, b)));
        if let Some(shared) = within(&self.runs, &other.runs).or_else(|| within(&other.runs, &self.runs)) {
            let message =
                format!("Two of these runs played seed {}, so that game would count twice.", shared.seed);
            return refusal(message, "Start each run's --seed where the last one's games ended.");
        }
        self.absorb(other);
        self.conclude();
        Ok(())
    }

    fn difference(&self, other: &Summary) -> Option<&'static str> {
        let comparisons = match (&self.against, &other.against) {
            (Some(own), Some(others)) => {
                own.switch == others.switch && own.other.difference(&others.other).is_none()
            }
            (own, others) => own.is_none() && others.is_none(),
        };
        let names = |run: &Summary| Vec::from_iter(run.measures.iter().map(|measure| measure.name.clone()));
        let agreements = [
            ("their scenario", self.scenario == other.scenario && self.wins.keys().eq(other.wins.keys())),
            ("their switches", self.switches == other.switches),
            ("their bots", self.bots == other.bots),
            ("--muster", self.muster == other.muster),
            ("--turns", self.turn_limit == other.turn_limit),
            ("--report", names(self) == names(other)),
            ("their rules", self.fingerprint == other.fingerprint && self.uses.len() == other.uses.len()),
            ("--against", comparisons),
        ];
        agreements.into_iter().find(|(_, agree)| !agree).map(|(what, _)| what)
    }

    pub(super) fn absorb(&mut self, other: Summary) {
        add(&mut self.games, other.games);
        add(&mut self.draws, other.draws);
        add(&mut self.actions, other.actions);
        add(&mut self.faulted, other.faulted);
        self.interrupted |= other.interrupted;
        self.runs.extend(other.runs);
        self.wins.values_mut().zip(other.wins.values()).for_each(|(own, more)| add(own, *more));
        self.turns.absorb(other.turns);
        for (turns, games) in other.lengths {
            add(self.lengths.entry(turns).or_default(), games);
        }
        for (own, more) in self.measures.iter_mut().zip(other.measures) {
            own.numbers.absorb(more.numbers);
            more.values.into_iter().for_each(|(value, times)| own.count_value(value, times));
        }
        for (own, more) in self.uses.iter_mut().zip(other.uses) {
            add(&mut own.times, more.times);
            add(&mut own.games, more.games);
        }
        other.faults.into_iter().for_each(|fault| self.count_fault(fault));
        if let Some((own, more)) = self.against.as_mut().zip(other.against) {
            for (own, more) in own.changes.values_mut().zip(more.changes.values()) {
                add(&mut own.gained, more.gained);
                add(&mut own.lost, more.lost);
            }
            own.turns.absorb(more.turns);
            own.other.absorb(more.other);
        }
    }

    /// Faults of one kind in one place are counted together.
    pub(super) fn count_fault(&mut self, mut fault: Faulted) {
        let key = (&fault.place, &fault.code);
        match self.faults.binary_search_by_key(&key, |known| (&known.place, &known.code)) {
            Ok(at) => {
                let known = &mut self.faults[at];
                if fault.seeds < known.seeds {
                    std::mem::swap(known, &mut fault);
                }
                add(&mut known.games, fault.games);
                known.seeds.extend(fault.seeds);
                known.seeds.sort_unstable();
                known.seeds.truncate(SEEDS);
            }
            Err(at) => self.faults.insert(at, fault),
        }
        self.faults.truncate(KINDS);
    }

    /// Works out all that follows from the sums.
    pub(super) fn conclude(&mut self) {
        self.runs.sort_unstable();
        self.runs.dedup_by(|later, run| {
            let follows = run.seed.wrapping_add(run.games) == later.seed;
            add(&mut run.games, if follows { later.games } else { 0 });
            follows
        });
        self.win_intervals =
            self.wins.iter().map(|(side, &wins)| (side.clone(), interval(wins, self.games))).collect();
        self.draw_interval = interval(self.draws, self.games);
        self.turns.conclude();
        self.measures.iter_mut().for_each(|measure| measure.numbers.conclude());
        self.against.iter_mut().for_each(|comparison| comparison.conclude());
    }
}

impl Comparison {
    fn conclude(&mut self) {
        self.other.conclude();
        self.turns.conclude();
        let pairs = self.turns.count.max(1) as f64;
        for change in self.changes.values_mut() {
            let (gained, lost) = (change.gained as f64, change.lost as f64);
            change.difference = (gained - lost) / pairs;
            change.margin =
                Z * (((gained + lost) / pairs - change.difference.powi(2)).max(0.0) / pairs).sqrt();
            change.p = sign_test(change.gained, change.lost);
        }
        let clearest = self.changes.iter().min_by(|a, b| a.1.p.total_cmp(&b.1.p));
        let Some((side, change)) = clearest else { return };
        // Each side is one more chance of a fluke, so the bar is raised for each.
        self.significant = change.p * (self.changes.len() as f64) < 0.05;
        let (switch, pairs) = (&self.switch, thousands(self.turns.count));
        let [size, margin] = [change.difference.abs(), change.margin].map(|share| rounded(share * 100.0, 1));
        let direction = if change.difference < 0.0 { "fewer" } else { "more" };
        let effect =
            format!("With \"{switch}\" on, {side} wins {size} {direction} games in 100 (± {margin})");
        self.sentence = match self.significant {
            _ if self.changes.values().all(|change| change.gained == 0 && change.lost == 0) => {
                format!("\"{switch}\" changed the winner of none of {pairs} pairs of games.")
            }
            true => format!("{effect}, which is more than noise."),
            false => format!("{effect}, which over {pairs} pairs of games could be noise."),
        };
    }
}

/// Many readers of JSON lose the last figures of a very large number, so these are written as text.
mod as_digits {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(number: &i128, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<i128, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
