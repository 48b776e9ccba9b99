//! Estimates a distribution by trying it many times, always with the same dice.

use dashu_ratio::RBig;
use indexmap::IndexMap;
use sabretache_bots::Dice;
use sabretache_engine::Fault;
use sabretache_model::Value;

use super::{Distribution, Experiment, Inexact};

pub(super) const TRIALS: u64 = 100_000;
/// Fewer trials are made if they take more steps than this between them.
const MOST_WORK: u64 = 150_000_000;
/// But never fewer than these.
const FEWEST: u64 = 30;

impl Experiment {
    pub(super) fn sample(&mut self, most: u64, why: Inexact) -> Result<Distribution, Fault> {
        let (mut counts, mut trials) = (IndexMap::<Value, u64>::new(), 0);
        (self.dice, self.work) = (Dice::new(1), 0);
        while trials < most && (self.work < MOST_WORK || trials < FEWEST) {
            *counts.entry(self.trial()?).or_default() += 1;
            trials += 1;
        }
        let chances =
            counts.into_iter().map(|(value, count)| (value, RBig::from_parts(count.into(), trials.into())));
        Ok(Distribution { chances: chances.collect(), sampled: Some((trials, why)) })
    }

    fn trial(&mut self) -> Result<Value, Fault> {
        self.recall(0);
        let mut total: i64 = 0;
        loop {
            let leg = self.advance()?;
            total = total.saturating_add(leg.total);
            match leg.end {
                Some(value) => {
                    self.work += 10 * value.items().len() as u64;
                    return Ok(self.reading.of(value, total));
                }
                None => self.roll(),
            }
        }
    }
}
