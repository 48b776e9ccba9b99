//! What a draft costs by the game's own rules, in exact fractions.

use sabretache_bots::Driver;
use sabretache_engine::{Game, RuntimeError};
use sabretache_model::{CoreRule, Key, KindId, Value};

use crate::search::Balance;
use crate::write::trial_name;
use crate::{Draft, Size};

impl Draft<'_> {
    /// The most that the army may cost, or none.
    pub(crate) fn allowance(&self) -> &Value {
        if let Size::Points(points) = &self.size { points } else { self.scene.get(self.list, Key::Points) }
    }

    /// The most that its units may cost, in parts.
    pub(crate) fn budget(&self) -> i64 {
        self.parts(self.allowance()).map_or(i64::MAX, |parts| parts.saturating_sub(self.surcharge))
    }

    /// Rounded down.
    fn parts(&self, points: &Value) -> Option<i64> {
        let (top, bottom) = points.ratio().ok()?;
        (top * i128::from(self.denominator)).div_euclid(bottom).try_into().ok()
    }

    /// Asks `unit_points` what each troop costs, in a game where the recruit has one of each.
    pub(crate) fn price(&mut self, mut game: Game) -> Result<(), RuntimeError> {
        let program = game.program().clone();
        let recruit = program.find(KindId::SEAT, &trial_name(self.scene)).map(|seat| seat.index);
        let mut prices = Vec::new();
        for unit in program.things(KindId::UNIT).filter(|&unit| program.seat_of(unit) == recruit) {
            let price = match program.core_rule(CoreRule::UnitPoints) {
                Some(rule) => Driver::new(1, Vec::new()).call(&mut game, rule.function, &[unit.into()])?,
                None => game.get(unit, Key::Points).clone(),
            };
            let troop = game.get(unit, Key::Troop).thing().ok();
            prices.extend(self.things.iter().position(|&it| Some(it) == troop).map(|at| (at, price)));
        }
        for (_, bottom) in prices.iter().flat_map(|(_, price)| price.ratio()) {
            let left = Value::fraction(self.denominator.into(), bottom).and_then(|it| it.ratio());
            let common = i128::from(self.denominator) * left.map_or(1, |(_, factor)| factor);
            // No sum of the game's own can have a greater denominator.
            self.denominator = u32::try_from(common).map_or(self.denominator, i64::from);
        }
        for (at, price) in prices {
            self.troops[at].price = self.parts(&price).unwrap_or(0);
        }
        if self.shares_points() {
            self.balance();
        }
        Ok(())
    }

    pub(crate) fn shares_points(&self) -> bool {
        self.limits.iter().any(|&limit| self.ends(limit, Key::PointsShare).is_some())
    }

    /// Each end of each `points_share`, multiplied out so that nothing is divided.
    pub(crate) fn balances(&self) -> Vec<Balance> {
        let ends = self.limits.iter().enumerate().flat_map(|(at, &limit)| {
            self.ends(limit, Key::PointsShare)
                .into_iter()
                .flat_map(move |[low, high]| [(at, low, 1), (at, high, -1)])
        });
        let balance = |(limit, (top, bottom), sign): (usize, (i128, i128), i128)| {
            let over_share = |is_under: bool| if is_under { bottom - top } else { -top };
            let each = self.troops.iter().map(|it| (over_share(it.limits.contains(&limit)), it.price));
            each.map(|(over, price)| (sign * over).saturating_mul(price.into())).collect()
        };
        let can_fail = |balance: &Balance| balance.iter().any(|&adds| adds < 0);
        ends.map(balance).filter(can_fail).collect()
    }

    fn parts_of(&self, counts: &[i64]) -> i64 {
        let each = self.troops.iter().zip(counts).map(|(troop, &count)| troop.price.saturating_mul(count));
        each.fold(self.surcharge, i64::saturating_add)
    }

    pub(crate) fn price_of(&self, counts: &[i64]) -> Value {
        Value::fraction(self.parts_of(counts).into(), self.denominator.into()).unwrap_or_default()
    }

    /// Asks `army_points` what an army on trial costs, and gives whether that is other than was reckoned.
    pub(crate) fn find_surcharge(&mut self, game: &mut Game, counts: &[i64]) -> bool {
        let program = game.program().clone();
        let asked =
            program.core_rule(CoreRule::ArmyPoints).zip(program.find(KindId::SEAT, &trial_name(self.scene)));
        let price = asked.filter(|_| !self.allowance().is_none()).and_then(|(rule, army)| {
            self.parts(&Driver::new(1, Vec::new()).call(game, rule.function, &[army.into()]).ok()?)
        });
        let error = price.map_or(0, |price| price.saturating_sub(self.parts_of(counts)));
        self.surcharge = self.surcharge.saturating_add(error);
        error != 0
    }

    pub(crate) fn in_words(&self, points: &Value) -> String {
        let plural = if *points == Value::Whole(1) { "" } else { "s" };
        format!("{} point{plural}", self.scene.show(points))
    }
}
