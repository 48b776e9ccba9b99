//! Each die, card, decision and measurement by its meaning, so that a record owes nothing to the
//! generator, the bots or the order in which choices are listed.

use sabretache_engine::{Answer, Game, Source};
use sabretache_model::{KindId, Thing, Value};
use serde::{Deserialize, Serialize};

/// What the machine is given when it has stopped.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Outcome(usize),
    Answer(Answer),
    Measure(Value),
}

impl Input {
    /// Whether the game took it.
    pub fn give(self, game: &mut Game) -> bool {
        match self {
            Input::Outcome(outcome) => game.resolve(outcome),
            Input::Answer(answer) => game.decide(answer),
            Input::Measure(value) => game.measure(value),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Step {
    #[serde(flatten)]
    meaning: Meaning,
    /// Among cards or choices that read alike, how many came before this one.
    #[serde(default, skip_serializing_if = "is_default")]
    twin: usize,
    /// Whether a person gave it, so that undo comes back to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged)]
enum Meaning {
    Chance {
        from: String,
        came: String,
    },
    Decision {
        seat: String,
        chose: String,
        #[serde(default, skip_serializing_if = "is_default")]
        micrometres: Option<i64>,
        #[serde(default, skip_serializing_if = "is_default")]
        degrees: Option<i64>,
    },
    Observation {
        question: String,
        answer: String,
    },
    Distance {
        question: String,
        micrometres: i64,
    },
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Step {
    pub fn chance(from: &str, came: &str) -> Step {
        Step { meaning: Meaning::Chance { from: from.into(), came: came.into() }, twin: 0, asked: false }
    }

    /// What an input means to a game that is waiting for it.
    pub fn of(game: &Game, input: &Input, asked: bool) -> Step {
        let place = match input {
            Input::Outcome(outcome) => Some(*outcome),
            Input::Answer(answer) => Some(answer.choice),
            Input::Measure(value) => {
                game.measurement().and_then(|asked| asked.answers.iter().position(|other| other == value))
            }
        };
        let words = place.map(|place| wording(game, place)).unwrap_or_default();
        let is_die = game.chance().is_some_and(|chance| matches!(chance.source, Source::Die(_)));
        let earlier = 0..place.filter(|_| !is_die).unwrap_or(0);
        let twin = earlier.filter(|&other| wording(game, other) == words).count();
        let subject = subject(game);
        let meaning = match input {
            Input::Outcome(_) => Meaning::Chance { from: subject, came: words },
            Input::Answer(Answer { distance, turn, .. }) => {
                Meaning::Decision { seat: subject, chose: words, micrometres: *distance, degrees: *turn }
            }
            Input::Measure(Value::Length(length)) if place.is_none() => {
                Meaning::Distance { question: subject, micrometres: *length }
            }
            Input::Measure(_) => Meaning::Observation { question: subject, answer: words },
        };
        Step { meaning, twin, asked }
    }

    /// The input that has this meaning, if the game is waiting for one.
    pub fn input(&self, game: &Game) -> Option<Input> {
        let find = |about: &str, words: &str, size: usize| {
            let size = if subject(game) == about { size } else { 0 };
            (0..size).filter(|&place| wording(game, place) == words).nth(self.twin)
        };
        Some(match &self.meaning {
            Meaning::Chance { from, came } => Input::Outcome(find(from, came, game.chance()?.size)?),
            Meaning::Decision { seat, chose, micrometres, degrees } => {
                let choice = find(seat, chose, game.decision()?.choices.len())?;
                Input::Answer(Answer { choice, distance: *micrometres, turn: *degrees })
            }
            Meaning::Observation { question, answer } => {
                let answers = &game.measurement()?.answers;
                Input::Measure(answers[find(question, answer, answers.len())?].clone())
            }
            Meaning::Distance { question, micrometres } => {
                game.measurement().filter(|asked| asked.question == *question)?;
                Input::Measure(Value::Length(*micrometres))
            }
        })
    }
}

/// The die or pile, the seat, or the question that the game is waiting on.
fn subject(game: &Game) -> String {
    match (game.chance(), game.decision(), game.measurement()) {
        (Some(chance), ..) => game.source_name(chance.source),
        (_, Some(decision), _) => {
            game.program().name(Thing { kind: KindId::SEAT, index: decision.seat }).to_owned()
        }
        (.., asked) => asked.map(|asked| asked.question.clone()).unwrap_or_default(),
    }
}

/// One of the outcomes, choices or answers that the game could be given, in words.
fn wording(game: &Game, place: usize) -> String {
    match (game.decision(), game.measurement()) {
        (Some(decision), _) => game.label(&decision.choices[place]),
        (_, Some(asked)) => game.program().show(&asked.answers[place]),
        _ => game.outcome_name(place),
    }
}
