//! A game as it is mustered, and as it stands after set-up.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use sabretache_bots::{Bot, Driver};
use sabretache_engine::{Event, Game, Milestone, RuntimeError, Stop};
use sabretache_model::{CoreRule, FieldId, Key, KindId, Program, Thing, Value};
use sabretache_source::Span;

use crate::setup::{SetUp, keep_certain};
use crate::words::shown;

/// What every sheet is made from.
#[derive(Clone, Debug)]
pub struct Scene {
    pub mustered: Game,
    /// With its options worked out, and nothing yet set up.
    pub checked: Game,
    pub set_up: Game,
    /// Each `say` of set-up.
    said: Vec<Event>,
    /// Whether set-up rolled, drew or chose anything.
    is_chancy: bool,
    survey: OnceLock<SetUp>,
    prices: OnceLock<HashMap<Thing, Value>>,
}

impl Scene {
    /// Sets up a copy of a game that stands at [`Milestone::Mustered`] or [`Milestone::Checked`].
    /// The seed settles what set-up leaves to chance, and each choice is the one that the rules suggest.
    pub fn new(mustered: &Game, seed: u64) -> Result<Scene, RuntimeError> {
        let mut set_up = mustered.clone();
        set_up.settings_mut().listening = true;
        set_up.events().for_each(drop);
        let mut driver = Driver::new(seed, vec![Bot::Idle; mustered.program().sides.len()]);
        let mut checked = None;
        while matches!(driver.advance(&mut set_up)?, Stop::Reached(it) if it < Milestone::SetUp) {
            checked = Some(set_up.clone());
        }
        let said = set_up.events().filter(|event| matches!(event, Event::Say { .. })).collect();
        Ok(Scene {
            mustered: mustered.clone(),
            checked: checked.unwrap_or_else(|| mustered.clone()),
            set_up,
            said,
            is_chancy: driver.actions > 0,
            survey: OnceLock::new(),
            prices: OnceLock::new(),
        })
    }

    pub fn program(&self) -> &Program {
        self.mustered.program()
    }

    /// What set-up leaves to chance, which no sheet tells.
    pub fn survey(&self) -> &SetUp {
        self.survey.get_or_init(|| SetUp::survey(&self.mustered, &self.set_up, self.is_chancy))
    }

    /// What an army or a unit costs as mustered. It is none if the game has no prices, or its rule gives none.
    pub fn price(&self, of: Thing) -> &Value {
        self.prices.get_or_init(|| self.price_all()).get(&of).unwrap_or(&Value::None)
    }

    fn price_all(&self) -> HashMap<Thing, Value> {
        let (mut game, mut driver) = (self.mustered.clone(), Driver::new(1, Vec::new()));
        let mut prices = HashMap::new();
        for army in self.program().things(KindId::SEAT) {
            let units = self.things(army, Key::Units).into_iter().map(|unit| (unit, CoreRule::UnitPoints));
            for (thing, rule) in units.chain([(army, CoreRule::ArmyPoints)]) {
                let Some(rule) = self.program().core_rule(rule) else { return prices };
                let Ok(price) = driver.call(&mut game, rule.function, &[thing.into()]) else { return prices };
                // A price that is rolled for is not known.
                prices.extend((driver.actions == 0).then_some((thing, price)));
            }
        }
        prices
    }

    /// The plans that are declared for an army, each with whom it is for and what it says to do.
    pub fn plans(&self, army: Thing) -> Vec<(Thing, [String; 2])> {
        let (mut game, mut driver) = (self.set_up.clone(), Driver::new(1, Vec::new()));
        let mut ask = |rule, about: Thing| {
            driver.call(&mut game, self.program().bundled_rule(rule)?, &[about.into()]).ok()
        };
        let plans = ask("declared_plans", army).unwrap_or_default();
        let described = plans.items().iter().flat_map(Value::thing).filter_map(|plan| {
            Some((
                plan,
                [ask("group_of_plan", plan)?, ask("solo_order", plan)?].map(|words| self.show(&words)),
            ))
        });
        described.collect()
    }

    /// The things of a kind that are on the map: as mustered, with what set-up makes or removes however it falls out.
    pub fn mapped(&self, kind: KindId) -> impl Iterator<Item = Thing> {
        let is_open = self.program().kind(kind).room.is_some();
        let game = if is_open && self.survey().makes_alike { &self.set_up } else { &self.mustered };
        game.program().things(kind).filter(|&thing| !game.is_removed(thing))
    }

    /// The game in which a thing first stands.
    pub fn first_with(&self, thing: Thing) -> &Game {
        if (thing.index as usize) < self.program().things(thing.kind).len() {
            &self.mustered
        } else {
            &self.set_up
        }
    }

    pub fn name(&self, thing: Thing) -> &str {
        self.set_up.program().name(thing)
    }

    /// What set-up says however the dice fall, and whether that is sure.
    pub fn always_said(&self) -> (Vec<Event>, bool) {
        let mut said = self.said.clone();
        let is_sure = said.is_empty() || !self.is_chancy || keep_certain(&self.mustered, &mut said);
        let is_sure = is_sure || said.is_empty();
        (said, is_sure)
    }

    pub fn show(&self, value: &Value) -> String {
        shown(self.set_up.program(), value)
    }

    /// A key or track as mustered, or none if the game has no such thing.
    pub fn get(&self, of: Thing, key: Key) -> &Value {
        self.first_with(of).get(of, key)
    }

    /// A field after set-up or, if chance has had a say in it, as mustered.
    pub fn settled(&self, field: FieldId, of: Thing) -> &Value {
        let (before, after) = (self.first_with(of).slot(field, of), self.set_up.slot(field, of));
        if before != after && !self.survey().varying.contains(&(field, of)) { after } else { before }
    }

    /// Core's permissions. The first release has none, and an author may have a kind of his own by that name.
    pub fn permissions(&self) -> Vec<Thing> {
        let program = self.program();
        let is_cores = |&kind: &KindId| {
            program
                .find_field(kind, Key::To)
                .is_some_and(|it| program.sources.is_bundled(program.field(it).span))
        };
        program
            .find_kind("permission")
            .filter(is_cores)
            .into_iter()
            .flat_map(|it| program.things(it))
            .collect()
    }

    /// Where a thing's key was last written, if it was.
    pub fn written(&self, of: Thing, key: impl AsRef<str>) -> Option<Span> {
        self.program().keys.get(&(self.program().find_field(of.kind, key)?, of.index)).copied()
    }

    /// A key or track in words, which are empty for none.
    pub fn text(&self, of: Thing, key: Key) -> String {
        self.show(self.get(of, key))
    }

    /// The things that a key names, whether it holds one or a list.
    pub fn things(&self, of: Thing, key: Key) -> Vec<Thing> {
        let value = self.get(of, key);
        value.items().iter().chain([value]).flat_map(Value::thing).collect()
    }

    /// Finds the card, condition, characterization or stratagem that some source stands in.
    pub fn holders(&self) -> impl Fn(Span) -> Option<Thing> + use<> {
        let program = self.program();
        let things = KindId::HOLDERS.into_iter().flat_map(|kind| program.things(kind));
        let spans: BTreeMap<Span, Thing> =
            things.flat_map(|it| program.declared(it).versions.iter().map(move |v| (v.span, it))).collect();
        move |at| {
            spans.range(..=at).next_back().filter(|(span, _)| span.contains(at)).map(|(_, &thing)| thing)
        }
    }

    /// Whether it was first declared by a supplement that comes with Sabretache.
    pub fn is_bundled(&self, thing: Thing) -> bool {
        self.program().sources.is_bundled(self.program().declared(thing).span)
    }

    pub fn seat_name(&self, index: u32) -> &str {
        self.program().name(Thing { kind: KindId::SEAT, index })
    }

    /// The characterization cards or stratagems that a seat has drawn or been given.
    pub fn held(&self, seat: Thing, kind: KindId) -> Vec<Thing> {
        let keys: &[Key] =
            if kind == KindId::STRATAGEM { &[Key::Stratagems] } else { &[Key::Drawn, Key::Characterization] };
        keys.iter().map(|&key| self.things(seat, key)).find(|things| !things.is_empty()).unwrap_or_default()
    }
}
