//! The plans that the rules offer for each command, and how they are written as source.

use sabretache_engine::{Game, Milestone, RuntimeError};
use sabretache_model::{FunctionId, KindId, Program, Record, Thing, Value};
use sabretache_source::{fold, one_line};
use sabretache_syntax::quote;

use super::Order;
use crate::simulate::Runner;

/// For each of a side's commands, which of its choices it takes. Nought is to leave it as the author wrote it.
pub(super) type Strategy = Vec<usize>;
/// One for each side.
pub(super) type Profile = [Strategy; 2];

struct Choice {
    /// What the rules know it by.
    value: Value,
    order: Order,
    source: String,
}

#[derive(Default)]
pub(super) struct Choices {
    /// For each side, for each of its commands.
    sides: [Vec<Vec<Choice>>; 2],
    adopt: Option<FunctionId>,
    /// The rule that says how a game was won.
    pub how_won: Option<FunctionId>,
}

impl Choices {
    /// Sets a game up, and asks it. There are none unless the game has two sides, and rules that know of plans.
    pub fn of(runner: &mut Runner, sides: &[String], seed: u64) -> Result<Choices, RuntimeError> {
        let program = runner.program().clone();
        let rule = |name| program.bundled_rule(name);
        let mut choices =
            Choices { adopt: rule("adopt_plan"), how_won: rule("how_won"), ..Choices::default() };
        let rules = ["plan_choices", "plan_in_words", "plans_displaced_by"].map(rule);
        let ([Some(list), Some(words), Some(displaced)], [_, _]) = (rules, sides) else { return Ok(choices) };

        let mut game = runner.begin(seed);
        runner.driver.advance_to(&mut game, Milestone::SetUp)?;
        for (seat, side) in program.things(KindId::SEAT).zip(runner.sides.clone()) {
            let mut ask = |game: &mut Game, rule, about: &Value| {
                runner.driver.call(game, rule, std::slice::from_ref(about))
            };
            for command in ask(&mut game, list, &seat.into())?.items() {
                let mut own = Vec::new();
                for value in command.items().iter().filter(|value| is_nameable(&program, value)) {
                    let (text, displaced) =
                        (ask(&mut game, words, value)?, ask(&mut game, displaced, value)?);
                    own.extend(Choice::new(&program, value, program.show(&text), displaced.items()));
                }
                choices.sides[usize::from(side != sides[0])].extend((!own.is_empty()).then_some(own));
            }
        }
        Ok(choices)
    }

    pub fn is_empty(&self) -> bool {
        self.sides.iter().all(Vec::is_empty)
    }

    pub fn as_written(&self) -> Profile {
        self.sides.each_ref().map(|commands| vec![0; commands.len()])
    }

    /// How many choices each of a side's commands has, counting that of being left alone.
    pub fn counts(&self, side: usize) -> Vec<usize> {
        self.sides[side].iter().map(|own| own.len() + 1).collect()
    }

    /// The strategies in which every command that can is told the same thing.
    pub fn concerted(&self, side: usize) -> Vec<Strategy> {
        let commands = &self.sides[side];
        let texts: indexmap::IndexSet<&str> =
            commands.iter().flatten().map(|choice| &*choice.order.text).collect();
        let place =
            |own: &Vec<Choice>, text| own.iter().position(|it| it.order.text == text).map_or(0, |at| at + 1);
        texts.into_iter().map(|text| commands.iter().map(|own| place(own, text)).collect()).collect()
    }

    fn chosen<'a>(&'a self, side: usize, strategy: &'a Strategy) -> impl Iterator<Item = &'a Choice> {
        self.sides[side].iter().zip(strategy).filter_map(|(own, choice)| own.get(choice.checked_sub(1)?))
    }

    fn all_chosen<'a>(&'a self, profile: &'a Profile) -> impl Iterator<Item = &'a Choice> {
        profile.iter().enumerate().flat_map(|(side, strategy)| self.chosen(side, strategy))
    }

    /// The calls that make a game follow some plans.
    pub fn calls(&self, profile: &Profile) -> Vec<(FunctionId, Value)> {
        self.all_chosen(profile).filter_map(|choice| Some((self.adopt?, choice.value.clone()))).collect()
    }

    pub fn orders(&self, side: usize, strategy: &Strategy) -> Vec<Order> {
        self.chosen(side, strategy).map(|choice| choice.order.clone()).collect()
    }

    pub fn source(&self, profile: &Profile) -> String {
        self.all_chosen(profile).map(|choice| &*choice.source).collect()
    }
}

impl Choice {
    /// A plan is a record, whose parts are the keys that declare it. The first that it has says whom it is for.
    fn new(program: &Program, value: &Value, text: String, displaced: &[Value]) -> Option<Choice> {
        let Value::Record(record) = value else { return None };
        let Record { kind, parts } = &**record;
        let keys =
            program.records[usize::from(*kind)].parts.iter().zip(parts).filter(|(_, part)| !part.is_none());
        let whose = keys.clone().next()?.1.thing().ok()?;
        let command = program.name(whose).to_owned();
        let title =
            match program.seat_of(whose).map(|seat| program.name(Thing::new(KindId::SEAT, seat as usize))) {
                Some(army) if whose.kind != KindId::SEAT => format!("{army}: {command}"),
                _ => command.clone(),
            };
        let keys = Vec::from_iter(keys.map(|((key, _), part)| format!("{key}: {}", written(program, part))));
        let drops: String =
            displaced.iter().map(|plan| format!("drop plan {}\n", quote(&program.show(plan)))).collect();
        let title = quote(&format!("Best for {}", one_line(&title)));
        let source = format!("{drops}plan {title} {{ {} }}\n", keys.join(", "));
        Some(Choice { value: value.clone(), order: Order { command, text }, source })
    }
}

/// What a rule has made has no name that a file could use.
fn is_nameable(program: &Program, value: &Value) -> bool {
    let mut is_nameable = true;
    value.walk(&mut |part| {
        is_nameable &= !matches!(part, Value::Thing(it) if it.index as usize >= program.things(it.kind).len())
    });
    is_nameable
}

/// A value as source. A name that something else has too is given its kind and, if need be, its army.
fn written(program: &Program, value: &Value) -> String {
    let Value::Thing(thing) = *value else { return program.show(value) };
    let (name, kind) = (quote(program.name(thing)), &program.kind(thing.kind).name);
    let kinds =
        program.kind_ids().filter(|&kind| kind.is_placed() || matches!(kind, KindId::SEAT | KindId::COMMAND));
    let is_namesake =
        |other: &Thing| *other != thing && fold(program.name(*other)) == fold(program.name(thing));
    let namesakes = Vec::from_iter(kinds.flat_map(|kind| program.things(kind)).filter(is_namesake));
    match program.seat_of(thing) {
        _ if namesakes.is_empty() => name,
        Some(seat)
            if thing.kind != KindId::SEAT && namesakes.iter().any(|other| other.kind == thing.kind) =>
        {
            format!("{}.{kind}({name})", quote(program.name(Thing::new(KindId::SEAT, seat as usize))))
        }
        _ => format!("{kind}({name})"),
    }
}
