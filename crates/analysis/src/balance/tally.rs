//! Who won some games, and how.

use indexmap::IndexMap;
use serde::Serialize;

use crate::statistics::interval;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub games: u64,
    /// By side.
    pub wins: IndexMap<String, u64>,
    pub draws: u64,
    /// The 95% interval of each side's share of the games.
    pub win_intervals: IndexMap<String, [f64; 2]>,
    /// Each side's, the commonest first.
    pub ways: Vec<Way>,
    /// The first game's. Each game's is one more than the last.
    pub seed: u64,
}

/// How often a side won in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Way {
    pub side: String,
    pub how: String,
    pub games: u64,
}

impl Tally {
    pub(super) fn new<'a>(
        sides: &[String],
        seed: u64,
        games: impl Iterator<Item = (Option<usize>, &'a str)>,
    ) -> Tally {
        let mut tally =
            Tally { wins: sides.iter().map(|side| (side.clone(), 0)).collect(), seed, ..Tally::default() };
        let mut ways = IndexMap::<(usize, &str), u64>::new();
        for (winner, how) in games {
            tally.games += 1;
            *winner.map_or(&mut tally.draws, |side| &mut tally.wins[side]) += 1;
            if let Some(side) = winner.filter(|_| !how.is_empty()) {
                *ways.entry((side, how)).or_default() += 1;
            }
        }
        ways.sort_by_cached_key(|&(side, how), &games| (side, std::cmp::Reverse(games), how));
        let way = |((side, how), games): ((usize, &str), u64)| Way {
            side: sides[side].clone(),
            how: how.into(),
            games,
        };
        tally.ways = ways.into_iter().map(way).collect();
        tally.win_intervals =
            tally.wins.iter().map(|(side, &wins)| (side.clone(), interval(wins, tally.games))).collect();
        tally
    }

    pub fn share(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }

    /// How far a side's true share may be from what was seen: the longer arm of its interval.
    pub(super) fn margin(&self, side: usize) -> f64 {
        let (share, [low, high]) = (self.share(self.wins[side]), self.win_intervals[side]);
        (share - low).max(high - share)
    }

    /// The side that won most, and the one that won least.
    pub(super) fn extremes(&self) -> [usize; 2] {
        let sides = || 0..self.wins.len();
        let most = sides().rev().max_by_key(|&side| self.wins[side]).unwrap_or(0);
        [most, sides().rev().min_by_key(|&side| self.wins[side]).unwrap_or(0)]
    }

    /// The difference between their shares.
    pub(super) fn gap(&self) -> f64 {
        let [most, least] =
            self.extremes().map(|side| self.wins.get_index(side).map_or(0, |(_, wins)| *wins));
        self.share(most - least)
    }
}
