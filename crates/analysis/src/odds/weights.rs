//! Pushes whole-number weights through a graph that has no cycle.

use std::collections::VecDeque;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use dashu_ratio::RBig;
use sabretache_model::Value;

use super::Inexact;
use super::graph::{Graph, Target, sum};

/// The budget, in words multiplied.
const MOST_WORK: usize = 1_000_000_000;
/// The longest denominator, which is some 6,000 figures.
const MOST_BITS: usize = 20_000;
/// The most by which two running totals may differ.
const WIDEST: u64 = 100_000;

/// The weight that has reached a position with each running total, from the least.
#[derive(Clone, Default)]
struct Arrivals {
    least: i64,
    weights: VecDeque<UBig>,
}

impl Arrivals {
    /// The weights of some totals in a row, making room for them if need be.
    fn stretch(&mut self, from: i64, count: usize) -> Result<impl Iterator<Item = &mut UBig>, Inexact> {
        if self.weights.is_empty() {
            self.least = from;
        }
        if from.abs_diff(self.least) + self.weights.len() as u64 > WIDEST {
            return Err(Inexact::TooLarge);
        }
        while self.least > from {
            self.weights.push_front(UBig::ZERO);
            self.least -= 1;
        }
        let start = (from - self.least) as usize;
        self.weights.resize(self.weights.len().max(start + count), UBig::ZERO);
        Ok(self.weights.range_mut(start..))
    }
}

impl Graph {
    /// Each outcome and total that the start can lead to, with its chance. It sets out with a weight
    /// so large that every division on the way comes out even.
    pub fn push(&self, order: &[usize]) -> Result<Vec<(Value, i64, RBig)>, Inexact> {
        let whole = self.denominator(order)?;
        let mut positions = vec![Arrivals::default(); self.edges.len()];
        let mut ends = vec![Arrivals::default(); self.outcomes.len()];
        positions[0].weights.push_back(whole.clone());
        let (mut work, mut share) = (0, UBig::ZERO);
        for &position in order {
            let Arrivals { least, mut weights } = std::mem::take(&mut positions[position]);
            let edges = &self.edges[position];
            work += weights.len() * edges.len() * (16 + whole.bit_len() / 64);
            if work > MOST_WORK {
                return Err(Inexact::TooLarge);
            }
            if weights.is_empty() {
                continue;
            }
            let sum = sum(edges);
            weights.iter_mut().for_each(|weight| *weight /= &sum);
            for edge in edges {
                let arrivals = match edge.to {
                    Target::Position(to) => &mut positions[to as usize],
                    Target::End(outcome) => &mut ends[outcome as usize],
                };
                let from = least.checked_add(edge.total).ok_or(Inexact::TooLarge)?;
                for (weight, arrived) in weights.iter().zip(arrivals.stretch(from, weights.len())?) {
                    share.clone_from(weight);
                    share *= &edge.weight;
                    *arrived += &share;
                }
            }
        }
        let mut chances = Vec::new();
        for (value, Arrivals { least, weights }) in self.outcomes.iter().zip(ends) {
            let reached = (least..=i64::MAX).zip(weights).filter(|(_, weight)| !weight.is_zero());
            chances.extend(reached.map(|(total, weight)| {
                (value.clone(), total, RBig::from_parts(weight.into(), whole.clone()))
            }));
        }
        Ok(chances)
    }

    /// The least number that can be shared out evenly along every path.
    fn denominator(&self, order: &[usize]) -> Result<UBig, Inexact> {
        let mut needs = vec![UBig::ONE; self.edges.len()];
        for &position in order.iter().rev().filter(|&&position| !self.edges[position].is_empty()) {
            let mut need = UBig::ONE;
            for next in self.edges[position].iter().filter_map(|edge| edge.to.position()).map(|to| &needs[to])
            {
                if need != *next && !(&need % next).is_zero() {
                    need = &need / (&need).gcd(next) * next;
                }
            }
            needs[position] = need * sum(&self.edges[position]);
            if needs[position].bit_len() > MOST_BITS {
                return Err(Inexact::TooLarge);
            }
        }
        Ok(needs.swap_remove(0))
    }
}
