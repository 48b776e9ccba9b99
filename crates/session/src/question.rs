//! What a person is asked, and may reply. Lengths are in the scenario's measure.

use std::collections::HashMap;

use indexmap::IndexMap;
use sabretache_engine::{Answer, Choice, Decision, Game, Source};
use sabretache_model::{DECLINE, Key, KindId, Part, Program, Thing, Value};
use serde::{Deserialize, Serialize};

use crate::view::in_view;
use crate::{Line, LineKind};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Question {
    /// For one seat's eyes only. It takes [`Reply::Choice`].
    Decision { seat: u32, text: Option<String>, groups: Vec<Group> },
    /// Something that only the players at a real table can see. With answers it takes
    /// [`Reply::Choice`], and with none [`Reply::Length`].
    Measurement { text: String, answers: Vec<String> },
    /// A real die to be rolled, and which of those for this purpose it is, from 1. It takes [`Reply::Die`].
    Die { sides: u16, purpose: String, number: usize },
}

/// The choices of one unit or leader or, with no `who`, those of the seat itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    pub who: Option<String>,
    /// Its place among the view's units, if it is one.
    pub unit: Option<u32>,
    /// Its place among the view's leaders, if it is one.
    pub leader: Option<u32>,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    /// What to reply with.
    pub choice: usize,
    /// What is done, without who does it.
    pub what: String,
    /// If it is an order, its action. Those that differ only in their aim or their amounts can be offered as one.
    pub action: Option<String>,
    /// What an order is aimed at, in words.
    pub aim: Option<String>,
    /// The number that it is, or is aimed at.
    pub number: Option<i64>,
    /// Whether it is an answer to what the enemy is doing.
    pub answers: bool,
    /// The `text` of the action or card, or nothing.
    pub text: String,
    /// Whether it is the choice of nothing at all.
    pub declines: bool,
    /// The unit that it is aimed at, or that is being chosen.
    pub target: Option<u32>,
    /// The distance, and the degrees to the right, that it has unless others are given.
    pub distance: f64,
    pub turn: i64,
    /// The greatest distance that may be given, if any may.
    pub furthest: Option<f64>,
    /// The greatest turn to either side that may be given, if any may.
    pub sharpest: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Choice {
        choice: usize,
        distance: Option<f64>,
        turn: Option<i64>,
    },
    Length(f64),
    /// What the die shows, or none to have it rolled.
    Die(Option<u16>),
}

impl From<usize> for Reply {
    fn from(choice: usize) -> Reply {
        Reply::Choice { choice, distance: None, turn: None }
    }
}

impl Question {
    /// What a game that has stopped is asking.
    pub(crate) fn of(game: &Game, story: &[Line]) -> Option<Question> {
        let program = game.program();
        if let Some(decision) = game.decision() {
            let text = decision.question.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
            return Some(Question::Decision { seat: decision.seat, text, groups: groups(game, decision) });
        }
        if let Some(asked) = game.measurement() {
            let answers = asked.answers.iter().map(|answer| program.show(answer)).collect();
            return Some(Question::Measurement { text: asked.question.clone(), answers });
        }
        let Source::Die(sides) = game.chance()?.source else { return None };
        let purpose = purpose(game);
        let is_alike =
            |line: &&Line| line.kind == LineKind::Roll && line.text.starts_with(&format!("{purpose}."));
        let number = 1 + story.iter().rev().take_while(is_alike).count();
        Some(Question::Die { sides, purpose, number })
    }
}

/// Whom a die is rolled for, under which rule, and against what: `Red Pikes: fire, Blue Pikes`.
pub(crate) fn purpose(game: &Game) -> String {
    let Some((rule, things)) = game.occasion() else { return "The game".to_owned() };
    let mut names = things.into_iter().map(|thing| game.program().name(thing));
    let opening = format!("{}: {}", names.next().unwrap_or_default(), rule.replace('_', " "));
    names.fold(opening, |text, name| format!("{text}, {name}"))
}

fn groups(game: &Game, decision: &Decision) -> Vec<Group> {
    let listed = |kind| in_view(game, Some(decision.seat), kind).zip(0..);
    let places: HashMap<Thing, u32> = listed(KindId::UNIT).chain(listed(KindId::LEADER)).collect();
    let mut groups = IndexMap::new();
    for (at, choice) in decision.choices.iter().enumerate() {
        let actor = match &choice.value {
            Value::Order(order) => order.actor().thing().ok().filter(|actor| actor.kind != KindId::SEAT),
            _ => None,
        };
        let who = actor.map(|actor| game.program().name(actor));
        let group = groups.entry(actor).or_insert_with(|| {
            let index =
                |kind| actor.filter(|actor| actor.kind == kind).and_then(|it| places.get(&it).copied());
            let (unit, leader) = (index(KindId::UNIT), index(KindId::LEADER));
            Group { who: who.map(str::to_owned), unit, leader, offers: Vec::new() }
        });
        group.offers.push(offer(game, &places, at, choice, who));
    }
    groups.into_values().collect()
}

/// `places` has where each unit and leader comes in the seat's view.
fn offer(game: &Game, places: &HashMap<Thing, u32>, at: usize, choice: &Choice, who: Option<&str>) -> Offer {
    let (program, label) = (game.program(), game.label(choice));
    let what = who.and_then(|who| label.strip_prefix(who)?.strip_prefix(": ")).unwrap_or(&label);
    let part = |part| if let Value::Order(order) = &choice.value { order.get(part) } else { &Value::None };
    let target = if choice.is_action() { part(Part::Target) } else { &choice.value };
    let about = target.card().map(|card| card.thing()).or(choice.value.thing());
    let ((furthest, sharpest), declines) = (bounds(choice), declines(game, choice));
    Offer {
        choice: at,
        what: if declines { "None of these" } else { what }.to_owned(),
        action: choice.is_action().then(|| program.show(&choice.value)),
        aim: (choice.is_action() && !target.is_none()).then(|| program.show(target)),
        number: target.whole().ok().filter(|number| choice.is_action() || label == number.to_string()),
        answers: !part(Part::Trigger).is_none(),
        text: about.ok().and_then(|thing| game.get(thing, Key::Text).as_str()).unwrap_or_default().to_owned(),
        declines,
        target: target
            .thing()
            .ok()
            .filter(|thing| thing.kind == KindId::UNIT)
            .and_then(|it| places.get(&it).copied()),
        distance: measured(program, part(Part::Distance).length().unwrap_or(0)),
        turn: part(Part::Turn).whole().unwrap_or(0),
        furthest: furthest.map(|length| measured(program, length)),
        sharpest,
    }
}

/// Whether it is the choice of nothing, which `or none` offers.
pub(crate) fn declines(game: &Game, choice: &Choice) -> bool {
    choice.value.is_none() && game.label(choice) == DECLINE
}

/// Whether a person could have given an answer's distance and turn with its choice.
pub(crate) fn is_within_bounds(choice: &Choice, answer: Answer) -> bool {
    let (furthest, sharpest) = bounds(choice);
    answer.distance.is_none_or(|distance| furthest.is_some_and(|most| (0..=most).contains(&distance)))
        && answer.turn.is_none_or(|turn| sharpest.is_some_and(|most| (-most..=most).contains(&turn)))
}

/// The greatest distance and turn that a person may give with a choice.
fn bounds(choice: &Choice) -> (Option<i64>, Option<i64>) {
    let Value::Order(order) = &choice.value else { return (None, None) };
    let bounds = [order.get(Part::Furthest).length(), order.get(Part::Sharpest).whole()];
    bounds.map(|bound| bound.ok().filter(|&bound| bound > 0)).into()
}

pub(crate) fn measured(program: &Program, length: i64) -> f64 {
    (length as f64 * 100.0 / program.measure.micrometres() as f64).round() / 100.0
}

/// A length that a person has given, in micrometres.
pub(crate) fn length(program: &Program, number: f64) -> Result<i64, String> {
    /// Further than any table is long, and well short of what would overflow.
    const LONGEST: f64 = 10_000.0;
    if (0.0..=LONGEST).contains(&number) {
        Ok((number * program.measure.micrometres() as f64).round() as i64)
    } else {
        Err("A distance is from 0 to 10,000.".into())
    }
}

/// The answer to a decision, or why it cannot be given.
pub(crate) fn answer(
    game: &Game,
    at: usize,
    distance: Option<f64>,
    turn: Option<i64>,
) -> Result<Answer, String> {
    let program = game.program();
    let choice = game.decision().and_then(|decision| decision.choices.get(at));
    let (furthest, sharpest) = bounds(choice.ok_or("There is no such choice.")?);
    let distance = match (distance, furthest) {
        (None, _) => None,
        (Some(_), None) => return Err("That choice takes no distance.".into()),
        // The limit is shown rounded, and what is shown must be accepted.
        (Some(number), Some(most)) if number > measured(program, most) => {
            return Err(format!("The furthest that it can go is {}.", program.measure.show(most)));
        }
        (Some(number), Some(most)) => Some(length(program, number)?.min(most)),
    };
    match (turn, sharpest) {
        (Some(_), None) => Err("That choice takes no angle.".into()),
        (Some(turn), Some(most)) if !(-most..=most).contains(&turn) => {
            Err(format!("The most that it can turn is {most}°."))
        }
        _ => Ok(Answer { choice: at, distance, turn }),
    }
}
