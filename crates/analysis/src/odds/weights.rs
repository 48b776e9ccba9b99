//! Pushes whole-number weights through a graph that has no cycle.

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{UBig, Word};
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
/// The most words that one position's weights may take.
const MOST_WORDS: u64 = 200_000;

/// The weight that has reached a position with each running total. All are packed into one number, so
/// many words apart and from the least total up, so that one sum does the work of many.
#[derive(Clone, Default)]
struct Arrivals {
    least: i64,
    packed: UBig,
}

impl Arrivals {
    fn add(&mut self, more: Arrivals, words: usize) -> Result<(), Inexact> {
        if self.packed.is_zero() {
            *self = more;
            return Ok(());
        }
        let (low, high) = if self.least <= more.least {
            (std::mem::take(self), more)
        } else {
            (more, std::mem::take(self))
        };
        let apart = high.least.abs_diff(low.least);
        if apart.saturating_add((high.packed.as_words().len() / words) as u64)
            > WIDEST.min(MOST_WORDS / words as u64)
        {
            return Err(Inexact::TooLarge);
        }
        let shift = apart as usize * words * Word::BITS as usize;
        *self = Arrivals { least: low.least, packed: low.packed + (high.packed << shift) };
        Ok(())
    }
}

impl Graph {
    /// Each outcome and total that the start can lead to, with its chance. It sets out with a weight
    /// so large that every division on the way comes out even.
    pub fn push(&self, order: &[usize]) -> Result<Vec<(Value, i64, RBig)>, Inexact> {
        let whole = self.denominator(order)?;
        let words = whole.as_words().len();
        let mut positions = vec![Arrivals::default(); self.edges.len()];
        let mut ends = vec![Arrivals::default(); self.outcomes.len()];
        positions[0].packed = whole.clone();
        let mut work = 0;
        for &position in order {
            let (Arrivals { least, packed }, edges) =
                (std::mem::take(&mut positions[position]), &self.edges[position]);
            if packed.is_zero() {
                continue;
            }
            let share = packed / sum(edges);
            for edge in edges {
                let arrivals = match edge.to {
                    Target::Position(to) => &mut positions[to as usize],
                    Target::End(outcome) => &mut ends[outcome as usize],
                };
                let least = least.checked_add(edge.total).ok_or(Inexact::TooLarge)?;
                arrivals.add(Arrivals { least, packed: &share * &edge.weight }, words)?;
                work += 16 + arrivals.packed.as_words().len();
                if work > MOST_WORK {
                    return Err(Inexact::TooLarge);
                }
            }
        }
        let mut chances = Vec::new();
        for (value, Arrivals { least, packed }) in self.outcomes.iter().zip(ends) {
            let weights = packed.as_words().chunks(words).map(UBig::from_words);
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
