//! Prices troops, and writes an army that keeps to an army list.

mod price_list;
mod prices;
mod search;
mod write;

use std::ops::RangeInclusive;

use sabretache_bots::Dice;
use sabretache_engine::{Game, RuntimeError};
use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_rosters::Scene;
use sabretache_source::{Code, Diagnostic, counted, limits, listed, nearest};
use sabretache_syntax::quote;

pub use price_list::price_list;
use search::{SearchError, Troop, search};

/// How many different armies are put to a list's `require`s.
const ATTEMPTS: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Size {
    Units(u32),
    /// At most so many, which may be a fraction.
    Points(Value),
}

/// Compiles the same game with some more source on top, and runs it to `Milestone::Checked`.
pub(crate) type Compile<'a, E> = dyn FnMut(&str) -> Result<Game, E> + 'a;

/// The source of an army of a size, as near to the middle of the list's shares as it can be. The game's own
/// rules price it and pass it, by way of `compile`, whose own failure is the outer error.
pub fn recruit<E>(
    scene: &Scene,
    list: &str,
    size: Size,
    compile: &mut Compile<E>,
) -> Result<Result<String, RuntimeError>, E> {
    let mut draft = match find_list(scene, list) {
        Ok(list) => Draft::new(scene, list, size),
        Err(fault) => return Ok(Err(fault)),
    };
    if (!draft.allowance().is_none() || draft.shares_points())
        && let Err(fault) = draft.price(compile(&draft.on_trial(&vec![1; draft.troops.len()]))?)
    {
        return Ok(Err(fault));
    }
    let (mut tried, mut objection, mut dice) = (Vec::new(), None, Dice::new(1));
    for attempt in 0..ATTEMPTS {
        draft.takes_unlisted |= attempt > ATTEMPTS / 2 || draft.counts().is_err();
        // An army that seems too dear is tried all the same, since `army_points` may give a discount.
        let (counts, error) = match draft.counts() {
            Ok(counts) => (counts, None),
            Err(_) if attempt > 0 => continue,
            Err(error) => match draft.at_any_price() {
                Some(counts) => (counts, Some(error)),
                None => return Ok(Err(draft.none_exists(error).into())),
            },
        };
        if !tried.contains(&counts) {
            let mut game = compile(&draft.on_trial(&counts))?;
            let is_about_it = |fault: &&Diagnostic| fault.is_error() && draft.is_about_recruit(&game, fault);
            match game.complaints().iter().find(is_about_it) {
                Some(fault) => objection = objection.or(Some(fault.message.clone())),
                None => return Ok(Ok(draft.source(scene.program().name(draft.list), "", &counts))),
            }
            let repriced = draft.find_surcharge(&mut game, &counts);
            tried.push(counts);
            match error {
                Some(error) => return Ok(Err(draft.none_exists(error).into())),
                None if repriced => continue,
                None => {}
            }
        }
        draft.troops.iter_mut().for_each(|troop| troop.weight = (dice.whim(10) as f64).powi(3));
    }
    let message =
        format!("No army of {} was found that passes: {}", draft.wanted(), objection.unwrap_or_default());
    let help = format!(
        "{} that keep to the list's limits were tried. Try another size, or write the army by hand.",
        tried.len()
    );
    Ok(Err(Diagnostic::error(Code::NoLegalArmy, message).at(draft.place()).help(help).into()))
}

fn find_list(scene: &Scene, name: &str) -> Result<Thing, Box<Diagnostic>> {
    let program = scene.program();
    program.find(KindId::ARMY_LIST, name).ok_or_else(|| {
        let names = || program.things(KindId::ARMY_LIST).map(|list| program.name(list));
        let help = match nearest(name, names()) {
            Some(near) => format!("Did you mean \"{near}\"?"),
            None if names().len() == 0 => {
                "This game has none. Declare an army_list, or use a supplement that has some.".into()
            }
            None => format!("Choose {}.", listed(names().map(quote), "or")),
        };
        Box::new(
            Diagnostic::error(Code::NoSuchList, format!("There is no army list called \"{name}\"."))
                .help(help),
        )
    })
}

struct Draft<'a> {
    scene: &'a Scene,
    list: Thing,
    size: Size,
    limits: Vec<Thing>,
    /// The troops to choose from, and what the search needs to know of each.
    things: Vec<Thing>,
    troops: Vec<Troop>,
    /// Where a list names troops, those that it says nothing of count towards one more limit, which this lifts.
    takes_unlisted: bool,
    /// Prices are counted in so many parts of a point, which makes them all whole.
    denominator: i64,
    /// What the last army that was tried cost, over and above its units.
    surcharge: i64,
}

impl<'a> Draft<'a> {
    fn new(scene: &'a Scene, list: Thing, size: Size) -> Draft<'a> {
        let (program, limits) = (scene.program(), scene.things(list, Key::Limits));
        let counts = |troop: Thing, limit: Thing| {
            scene
                .things(limit, Key::Of)
                .iter()
                .any(|&of| program.descends(troop, of) || scene.things(troop, Key::Tags).contains(&of))
        };
        let is_named = |troop: Thing| limits.iter().any(|&limit| scene.things(limit, Key::Of) == [troop]);
        let origin = |thing: Thing| program.declared(thing).versions.first().map(|version| &version.origin);
        // Of troops that the limits cannot tell apart, one that the list names comes first, and then one of its own period.
        let mut things: Vec<Thing> = program.things(KindId::TROOP).collect();
        things.sort_by_key(|&troop| (!is_named(troop), origin(troop) != origin(list)));
        let mut troops: Vec<Troop> = Vec::new();
        for &thing in &things {
            let limits: Vec<usize> = (0..limits.len()).filter(|&at| counts(thing, limits[at])).collect();
            let is_first = troops.iter().all(|other| other.limits != limits);
            troops.push(Troop { limits, price: 0, weight: f64::from(is_first) });
        }
        let names_troops = things.iter().any(|&troop| is_named(troop));
        for (troop, &thing) in troops.iter_mut().zip(&things) {
            if names_troops && troop.limits.is_empty() {
                troop.limits.push(limits.len());
                troop.weight = 0.0;
            } else if troop.limits.is_empty() && !limits.is_empty() || names_troops && !is_named(thing) {
                troop.weight *= 0.001;
            }
        }
        let mut draft = Draft {
            scene,
            list,
            size,
            limits,
            things,
            troops,
            takes_unlisted: false,
            denominator: 1,
            surcharge: 0,
        };
        draft.balance();
        draft
    }

    /// Scales the weights in turn to the middle of each limit, until they settle.
    fn balance(&mut self) {
        const TYPICAL: i64 = 1_000;
        let units = if let Size::Units(units) = self.size { i64::from(units).max(1) } else { 12 };
        let middles: Vec<f64> = (self.limits.iter())
            .map(|&limit| {
                if let Some([(a, b), (c, d)]) = self.ends(limit, Key::PointsShare) {
                    return (a as f64 / b as f64 + c as f64 / d as f64) / 2.0;
                }
                let (by_share, by_count) = (self.share(limit, TYPICAL), self.count(limit, units));
                let end =
                    |share: &i64, count: &i64| [*share as f64 / TYPICAL as f64, *count as f64 / units as f64];
                let ([a, b], [c, d]) =
                    (end(by_share.start(), by_count.start()), end(by_share.end(), by_count.end()));
                (a.max(b) + c.min(d)) / 2.0
            })
            .collect();
        for _ in 0..50 {
            for (limit, middle) in middles.iter().enumerate() {
                let by_points = self.ends(self.limits[limit], Key::PointsShare).is_some();
                let part = |troop: &Troop| troop.weight * if by_points { troop.price as f64 } else { 1.0 };
                let all: f64 = self.troops.iter().map(part).sum();
                let under = self.troops.iter_mut().filter(|troop| troop.limits.contains(&limit));
                let under: Vec<&mut Troop> = under.collect();
                let now = under.iter().map(|troop| part(troop)).sum::<f64>() / all;
                under.into_iter().filter(|_| now > 0.0).for_each(|troop| troop.weight *= middle / now);
            }
        }
    }

    /// The ends of one of a limit's ranges, as exact fractions.
    fn ends(&self, limit: Thing, key: Key) -> Option<[(i128, i128); 2]> {
        let Value::Range(ends) = self.scene.get(limit, key) else { return None };
        Some([ends[0].ratio().ok()?, ends[1].ratio().ok()?])
    }

    fn scaled(ends: Option<[(i128, i128); 2]>, by: i64, units: i64) -> RangeInclusive<i64> {
        let Some([(a, b), (c, d)]) = ends else { return 0..=units };
        let whole = |number: i128| number.clamp(-1, i128::from(units) + 1) as i64;
        whole(-(-a * i128::from(by)).div_euclid(b)).max(0)
            ..=whole((c * i128::from(by)).div_euclid(d)).min(units)
    }

    fn share(&self, limit: Thing, units: i64) -> RangeInclusive<i64> {
        Draft::scaled(self.ends(limit, Key::Share), units, units)
    }

    fn count(&self, limit: Thing, units: i64) -> RangeInclusive<i64> {
        Draft::scaled(self.ends(limit, Key::Units), 1, units)
    }

    fn with_units(&self, units: i64, budget: i64) -> Result<Vec<i64>, SearchError> {
        let both = |&limit: &Thing| {
            let (share, count) = (self.share(limit, units), self.count(limit, units));
            *share.start().max(count.start())..=*share.end().min(count.end())
        };
        let unlisted = 0..=if self.takes_unlisted { units } else { 0 };
        search(
            &self.troops,
            &self.limits.iter().map(both).chain([unlisted]).collect::<Vec<_>>(),
            &self.balances(),
            units,
            budget,
        )
    }

    /// For points, the number of units is first guessed from the price of the mix that is aimed at.
    fn counts(&self) -> Result<Vec<i64>, SearchError> {
        let points = self.budget();
        if let Size::Units(units) = self.size {
            return self.with_units(units.into(), points);
        }
        let total = |of: fn(&Troop) -> f64| self.troops.iter().map(of).sum::<f64>();
        let average = total(|troop| troop.weight * troop.price as f64) / total(|troop| troop.weight);
        let cheapest = self.troops.iter().map(|troop| troop.price.max(1)).min().unwrap_or(1);
        let most = (points / cheapest).min(limits::UNITS as i64);
        let guess = ((points as f64 / average.max(1.0)).round() as i64).clamp(0, most);
        let mut gave_up = 0;
        for units in (1..=guess).rev().chain(guess + 1..=most) {
            match self.with_units(units, points) {
                Ok(counts) => return Ok(counts),
                Err(SearchError::GaveUp) if gave_up == 20 => break,
                Err(error) => gave_up += u32::from(error == SearchError::GaveUp),
            }
        }
        Err(if gave_up > 0 { SearchError::GaveUp } else { SearchError::Impossible })
    }

    /// An army that keeps to the limits: of the units that were asked for, or else of as few as may be.
    fn at_any_price(&self) -> Option<Vec<i64>> {
        let mut sizes = if let Size::Units(units) = self.size { units..=units } else { 1..=30 };
        sizes.find_map(|units| self.with_units(units.into(), i64::MAX).ok())
    }

    fn wanted(&self) -> String {
        match &self.size {
            Size::Units(units) => counted(*units, "unit"),
            Size::Points(points) => self.in_words(points),
        }
    }

    fn place(&self) -> sabretache_source::Span {
        self.scene.program().declared(self.list).span
    }

    fn none_exists(&self, error: SearchError) -> Diagnostic {
        let (wanted, name) = (self.wanted(), self.scene.program().name(self.list));
        let message = match error {
            SearchError::Impossible => format!("No army of {wanted} can keep to the limits of \"{name}\"."),
            SearchError::GaveUp => {
                format!("No army of {wanted} that keeps to \"{name}\" was found before the search gave up.")
            }
        };
        let around = if let Size::Units(units) = self.size { Some(i64::from(units)) } else { None };
        let near = around.into_iter().flat_map(|units| (1..=30).flat_map(move |by| [units + by, units - by]));
        let near =
            near.filter(|&units| units > 0).find(|&units| self.with_units(units, self.budget()).is_ok());
        let help = match (near, self.at_any_price()) {
            (Some(units), _) => format!("The nearest size that can is {}.", counted(units, "unit")),
            (None, Some(counts)) => format!("There is one of {}.", self.in_words(&self.price_of(&counts))),
            (None, None) => {
                "Nor can any of about that size. Check that its least shares come to no more than 100%."
                    .to_owned()
            }
        };
        Diagnostic::error(Code::NoLegalArmy, message).at(self.place()).help(help)
    }
}
