//! Every position that an experiment can reach, and the ways between them.

use dashu_int::UBig;
use indexmap::IndexSet;
use sabretache_engine::{Deal, Lump};
use sabretache_model::Value;
use sabretache_source::Code;

use super::cards::binomial;
use super::experiment::Reading;
use super::{Experiment, Inexact, SolveError};

// The budget for an exact answer. It counts work, not time, so that every machine gives the same answer.
const MOST_EDGES: usize = 1_000_000;
const MOST_WORK: u64 = 150_000_000;
const MOST_BYTES: usize = 200 << 20;
/// Positions in set-up, each of which may lead to the whole of the question.
const MOST_IN_SET_UP: usize = 5_000;
/// Chances in a row.
const DEEPEST: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Position(u32),
    /// By its place among the graph's `outcomes`.
    End(u32),
}

impl Target {
    pub fn position(self) -> Option<usize> {
        if let Target::Position(position) = self { Some(position as usize) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub to: Target,
    /// What it adds to the running total.
    pub total: i64,
    /// Its chance is its share of the weights of all that leave its position.
    pub weight: UBig,
}

#[derive(Default)]
pub(super) struct Graph {
    /// Those that leave each position. Position 0 is the start.
    pub edges: Vec<Vec<Edge>>,
    pub outcomes: IndexSet<Value>,
}

/// Adds together the edges that come to the same thing.
pub(super) fn merge(edges: &mut Vec<Edge>) {
    edges.sort_unstable_by_key(|edge| (edge.to, edge.total));
    edges.dedup_by(|later, kept| {
        let is_same = (later.to, later.total) == (kept.to, kept.total);
        if is_same {
            kept.weight += &later.weight;
        }
        is_same
    });
}

pub(super) fn sum(edges: &[Edge]) -> UBig {
    edges.iter().map(|edge| &edge.weight).sum()
}

/// One way for the chance at hand to fall.
enum Way<'a> {
    Start,
    Outcome(usize),
    /// The outcomes of several dice in a row.
    Dice(&'a [usize]),
    Dealt(&'a Deal, Vec<usize>),
}

impl Experiment {
    /// Goes breadth first, taking positions in the order of their numbers. It gives none if it must start again,
    /// having reached a step that shows more of the game to bear on the question.
    pub(super) fn explore(&mut self) -> Result<Option<Graph>, SolveError> {
        let mut graph = Graph::default();
        let (mut count, mut depth, mut next_level, mut in_set_up) = (0_usize, 0, 1, 0);
        self.work = 0;
        while graph.edges.len() < self.explorer.positions() {
            let position = graph.edges.len();
            if position == next_level {
                (depth, next_level) = (depth + 1, self.explorer.positions());
            }
            // Only a probe with a tally marks the places at which to lump.
            let lumps = if self.reading == Reading::Tally {
                self.explorer.lumps(position, &mut self.work)
            } else {
                None
            };
            self.recall(position);
            let deal = self.explorer.deal();
            let mut edges = Vec::new();
            for (way, weight) in self.ways(deal.as_ref(), lumps.as_deref())? {
                count += 1;
                if count > MOST_EDGES
                    || self.work > MOST_WORK
                    || self.explorer.bytes() > MOST_BYTES
                    || depth > DEEPEST
                    || in_set_up > MOST_IN_SET_UP
                {
                    return Err(Inexact::TooLarge.into());
                }
                // Looking at ever longer intervals wastes at most as much work as was of use.
                if count >= 256 && count.is_power_of_two() && self.explorer.refine() {
                    return Ok(None);
                }
                let known = self.explorer.positions();
                self.recall(position);
                edges.push(self.follow(&way, weight, &mut graph.outcomes)?);
                in_set_up += usize::from(self.explorer.positions() > known && self.is_setting_up());
            }
            merge(&mut edges);
            graph.edges.push(edges);
        }
        Ok((!self.explorer.refine()).then_some(graph))
    }

    fn ways<'a>(
        &self,
        deal: Option<&'a Deal>,
        lumps: Option<&'a [Lump]>,
    ) -> Result<Vec<(Way<'a>, UBig)>, Inexact> {
        let game = &self.explorer.game;
        Ok(match (deal, game.chance()) {
            (Some(deal), _) => {
                hands(deal)?.into_iter().map(|(counts, weight)| (Way::Dealt(deal, counts), weight)).collect()
            }
            _ if let Some(lumps) = lumps => {
                lumps.iter().map(|lump| (Way::Dice(&lump.outcomes), lump.ways.into())).collect()
            }
            (_, None) => vec![(Way::Start, UBig::ONE)],
            _ => self
                .explorer
                .outcomes()
                .into_iter()
                .map(|(outcome, count)| (Way::Outcome(outcome), count.into()))
                .collect(),
        })
    }

    fn follow(
        &mut self,
        way: &Way,
        weight: UBig,
        outcomes: &mut IndexSet<Value>,
    ) -> Result<Edge, SolveError> {
        match way {
            Way::Start => {}
            Way::Outcome(outcome) => drop(self.explorer.game.resolve(*outcome)),
            Way::Dice(outcomes) => {
                for (die, &outcome) in outcomes.iter().enumerate() {
                    if die > 0 {
                        self.advance()?;
                    }
                    self.explorer.game.resolve(outcome);
                }
            }
            Way::Dealt(deal, counts) => self.explorer.take(deal, counts),
        }
        // A die that is rolled again on every six can break any limit, with a chance that is as good as none.
        let leg = self.advance().map_err(|fault| match fault.code {
            Code::Limit | Code::Overflow => SolveError::Inexact(Inexact::Unbounded),
            _ => SolveError::Runtime(fault),
        })?;
        let to = match leg.end {
            Some(value) => {
                self.work += 10 * value.items().len() as u64;
                Target::End(outcomes.insert_full(value).0 as u32)
            }
            None => Target::Position(self.explorer.remember() as u32),
        };
        Ok(Edge { to, total: leg.total, weight })
    }
}

/// Each number of cards that a deal can take from each group, with how many ways there are to do so.
fn hands(deal: &Deal) -> Result<Vec<(Vec<usize>, UBig)>, Inexact> {
    const MOST: usize = 20_000;
    let mut left: usize = deal.groups.iter().map(Vec::len).sum();
    let mut hands = vec![(Vec::new(), UBig::ONE)];
    for group in &deal.groups {
        left -= group.len();
        let mut longer = Vec::new();
        for (counts, weight) in hands {
            let wanted = deal.count - counts.iter().sum::<usize>();
            for count in wanted.saturating_sub(left)..=wanted.min(group.len()) {
                longer.push(([&counts[..], &[count]].concat(), &weight * binomial(group.len(), count)));
            }
            if longer.len() > MOST {
                return Err(Inexact::TooLarge);
            }
        }
        hands = longer;
    }
    Ok(hands)
}
