//! Policy-space response oracles (Lanctot and others, 2017). Each side keeps a few strategies. In turn, each looks for
//! its best response to the way in which the other should mix his own, and adds that to them.

use std::collections::HashMap;

use sabretache_bots::Dice;

use super::arena::{Arena, Stopped, Trial};
use super::choices::{Profile, Strategy};
use super::equilibrium::{equilibrium, heaviest};

const ROUNDS: u64 = 2;

pub(super) struct Found {
    /// The strategy that each side should play most often.
    pub best: Profile,
    /// The one in which a whole side is told the same thing, and does worst.
    pub worst: Profile,
}

/// A mean score.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    games: f64,
}

impl Mean {
    fn add(&mut self, score: Option<f64>) {
        (self.total, self.games) =
            (self.total + score.unwrap_or(0.0), self.games + f64::from(score.is_some()));
    }

    /// As if some more games had come out as expected, so that a few lucky ones do not count for much.
    fn near(self, expected: f64) -> f64 {
        const WEIGHT: f64 = 6.0;
        (self.total + WEIGHT * expected) / (self.games + WEIGHT)
    }
}

struct Search<'a, 'b> {
    arena: &'a mut Arena<'b>,
    dice: Dice,
    /// Each side's strategies, and how often it should play each.
    kept: [Vec<Strategy>; 2],
    mixes: [Vec<f64>; 2],
    /// What the first side scores with each pair of them.
    payoffs: HashMap<[usize; 2], Mean>,
    /// For each side, how each concerted strategy has done.
    concerted: [Vec<(Strategy, Mean)>; 2],
}

/// Plays at most about so many games. `found` is kept up to date as it goes.
pub(super) fn search(arena: &mut Arena, games: u64, found: &mut Found) -> Result<(), Stopped> {
    let concerted = [0, 1]
        .map(|side| arena.choices.concerted(side).into_iter().map(|it| (it, Mean::default())).collect());
    let (kept, dice) = (found.best.clone().map(|usual| vec![usual]), Dice::new(arena.heading().seed));
    let mut search =
        Search { arena, dice, kept, mixes: [vec![1.0], vec![1.0]], payoffs: HashMap::new(), concerted };
    let (each_response, each_pair) = (games * 3 / 4 / (2 * ROUNDS), games / 4 / (ROUNDS + 1).pow(2));
    for side in (0..ROUNDS).flat_map(|_| 0..2) {
        if search.concerted[side].is_empty() {
            continue;
        }
        let response = search.best_response(side, &found.best[side], each_response)?;
        if !search.kept[side].contains(&response) {
            search.kept[side].push(response);
            search.solve(each_pair)?;
        }
        found.best = [0, 1].map(|side| search.kept[side][heaviest(&search.mixes[side])].clone());
        let failings = Vec::from_iter(search.concerted[side].iter().map(|(_, mean)| -mean.near(0.5)));
        found.worst[side] = search.concerted[side][heaviest(&failings)].0.clone();
    }
    Ok(())
}

impl Search<'_, '_> {
    /// Plays each pair that has not met, and works out the mixes again.
    fn solve(&mut self, games: u64) -> Result<(), Stopped> {
        let [rows, columns] = [0, 1].map(|side| 0..self.kept[side].len());
        let pairs = rows.clone().flat_map(|row| columns.clone().map(move |column| [row, column]));
        let seeds = self.arena.fresh_seeds(games);
        for pair in Vec::from_iter(pairs.filter(|pair| !self.payoffs.contains_key(pair))) {
            let profile = [0, 1].map(|side| self.kept[side][pair[side]].clone());
            let trials = Vec::from_iter(seeds.clone().map(|seed| Trial { seed, profile: profile.clone() }));
            let mean = self.payoffs.entry(pair).or_default();
            self.arena.scores(0, &trials)?.into_iter().for_each(|score| mean.add(score));
        }
        let row = |row| columns.clone().map(|column| self.payoffs[&[row, column]].near(0.5)).collect();
        self.mixes = equilibrium(&Vec::from_iter(rows.map(row)));
        Ok(())
    }

    /// Half of the games survey all the choices. The rest are a race between the present strategy and those that then look best.
    fn best_response(&mut self, side: usize, present: &Strategy, games: u64) -> Result<Strategy, Stopped> {
        let rivals = self.survey(side, present, games / 2)?;
        let mut field =
            Vec::from_iter([present.clone()].into_iter().chain(rivals).map(|it| (it, Mean::default())));
        let heats = field.len().next_power_of_two().ilog2();
        for _ in 0..heats {
            // All have the same dice and the same opponents.
            let seeds = self.arena.fresh_seeds(games / 2 / u64::from(heats) / field.len() as u64);
            let opponents = Vec::from_iter(seeds.map(|seed| (seed, self.opponent(side))));
            for (strategy, mean) in &mut field {
                let trials =
                    Vec::from_iter(opponents.iter().map(|(seed, other)| trial(*seed, side, strategy, other)));
                self.arena.scores(side, &trials)?.into_iter().for_each(|score| mean.add(score));
            }
            field[1..].sort_by(|(_, a), (_, b)| b.near(0.5).total_cmp(&a.near(0.5)));
            field.truncate(2);
        }
        // A rival must win by about a standard error, or mere luck would often change the plans.
        let (usual, rival) = (field[0].1, field[field.len() - 1].1);
        let is_better = rival.near(0.5) - usual.near(0.5) > (0.5 / usual.games.max(1.0)).sqrt();
        Ok(field.swap_remove(usize::from(is_better)).0)
    }

    /// Every game tries some choice for each command at once, and counts towards the record of each. It gives the likeliest rivals.
    fn survey(&mut self, side: usize, present: &Strategy, games: u64) -> Result<Vec<Strategy>, Stopped> {
        let (counts, concerted) = (self.arena.choices.counts(side), self.concerted[side].len());
        let mut trials = Vec::new();
        for (game, seed) in self.arena.fresh_seeds(games).enumerate() {
            let vary = |(&count, &usual): (&usize, &usize)| {
                if self.dice.whim(3) == 0 { usual } else { self.dice.whim(count) }
            };
            let strategy = match game % 2 {
                0 => self.concerted[side][game / 2 % concerted].0.clone(),
                _ => counts.iter().zip(present).map(vary).collect(),
            };
            trials.push(trial(seed, side, &strategy, &self.opponent(side)));
        }

        let (mut all, mut together) = (Mean::default(), vec![Mean::default(); concerted]);
        let mut each = Vec::from_iter(counts.iter().map(|&count| vec![Mean::default(); count]));
        for (game, (trial, score)) in trials.iter().zip(self.arena.scores(side, &trials)?).enumerate() {
            all.add(score);
            each.iter_mut().zip(&trial.profile[side]).for_each(|(means, &choice)| means[choice].add(score));
            if game % 2 == 0 {
                together[game / 2 % concerted].add(score);
                self.concerted[side][game / 2 % concerted].1.add(score);
            }
        }

        let rated = |means: &Vec<Mean>| Vec::from_iter(means.iter().map(|mean| mean.near(all.near(0.5))));
        let bold: Strategy = each.iter().map(|means| heaviest(&rated(means))).collect();
        let is_clear = |at: usize| rated(&each[at])[bold[at]] > rated(&each[at])[present[at]] + 0.1;
        let wary = (0..bold.len()).map(|at| if is_clear(at) { bold[at] } else { present[at] }).collect();
        let (mut order, together) = (Vec::from_iter(0..concerted), rated(&together));
        order.sort_by(|&a, &b| together[b].total_cmp(&together[a]));
        let leading = order.iter().map(|&at| self.concerted[side][at].0.clone());
        let field: indexmap::IndexSet<Strategy> = [wary, bold].into_iter().chain(leading).collect();
        Ok(field.into_iter().filter(|rival| rival != present).take(3).collect())
    }

    /// One of the other side's strategies, with the chances of its mix.
    fn opponent(&mut self, side: usize) -> Strategy {
        let mut left = self.dice.whim(10_000) as f64 / 10_000.0;
        let at = self.mixes[1 - side].iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        self.kept[1 - side][at.unwrap_or(0)].clone()
    }
}

fn trial(seed: u64, side: usize, own: &Strategy, other: &Strategy) -> Trial {
    let profile = if side == 0 { [own, other] } else { [other, own] };
    Trial { seed, profile: profile.map(Strategy::clone) }
}
