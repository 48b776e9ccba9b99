//! Each die, card, decision and measurement by its meaning, so that a record owes nothing to the
//! generator, the bots or the order in which choices are listed.

use sabretache_engine::{Answer, Choice, Game, Measurement, Source};
use sabretache_model::{KindId, Part, Thing, Value};
use serde::{Deserialize, Serialize};

use crate::Correction;
use crate::question::{declines, is_within_bounds};

/// What the machine is given when it has stopped.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Outcome(usize),
    Answer(Answer),
    Measure(Value),
}

impl Input {
    /// Whether the game took it.
    pub(crate) fn give(self, game: &mut Game) -> bool {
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
        #[serde(flatten)]
        chosen: Chosen,
        /// What a person gave in place of the amounts that were offered.
        #[serde(flatten)]
        own: Amounts,
    },
    /// A `question` is there for people to read. A replay does not compare it, so it may be reworded.
    Observation {
        question: String,
        answer: String,
    },
    Distance {
        question: String,
        micrometres: i64,
    },
    Correction {
        correction: Correction,
        /// The seat on whose own device it was made.
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<String>,
        /// The rules that were begun again after it, to list their choices afresh.
        #[serde(default, skip_serializing_if = "is_default")]
        again: Vec<String>,
    },
}

/// A choice, in the rules' own names and words and none of Rust's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
struct Chosen {
    /// An action's name, a label or a value. It is none for the choice of nothing.
    chose: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    by: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    target: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    offered: Amounts,
}

/// How far a move goes, and how far it turns to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
struct Amounts {
    #[serde(default, skip_serializing_if = "is_default")]
    micrometres: Option<i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    degrees: Option<i64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Chosen {
    fn of(game: &Game, choice: &Choice) -> Chosen {
        let Value::Order(order) = &choice.value else {
            let chose = (!declines(game, choice)).then(|| game.label(choice));
            return Chosen { chose, ..Chosen::default() };
        };
        let name = |value: &Value| (!value.is_none()).then(|| game.program().show(value));
        let [micrometres, degrees] = [order.get(Part::Distance).length(), order.get(Part::Turn).whole()]
            .map(|amount| amount.ok().filter(|&amount| amount != 0));
        Chosen {
            chose: name(&choice.value),
            by: name(order.actor()),
            target: name(order.get(Part::Target)),
            offered: Amounts { micrometres, degrees },
        }
    }
}

impl Step {
    /// What an input means, if the game is waiting for one of its sort.
    pub(crate) fn of(game: &Game, input: &Input, asked: bool) -> Option<Step> {
        let (meaning, twin) = match input {
            &Input::Outcome(outcome) => {
                let (source, came) = (game.chance()?.source, game.outcome_name(outcome));
                let earlier = if matches!(source, Source::Die(_)) { 0 } else { outcome };
                let twin = (0..earlier).filter(|&other| game.outcome_name(other) == came).count();
                (Meaning::Chance { from: game.source_name(source), came }, twin)
            }
            &Input::Answer(Answer { choice, distance, turn }) => {
                let choices = &game.decision()?.choices;
                let chosen = Chosen::of(game, choices.get(choice)?);
                let twin = choices[..choice].iter().filter(|other| Chosen::of(game, other) == chosen).count();
                let own = Amounts { micrometres: distance, degrees: turn };
                (Meaning::Decision { seat: deciding_seat(game)?.to_owned(), chosen, own }, twin)
            }
            Input::Measure(value) => {
                let Measurement { question, answers } = game.measurement()?;
                let (question, answer) = (question.clone(), game.program().show(value));
                let earlier = answers.iter().take_while(|other| *other != value);
                let twin = earlier.filter(|other| game.program().show(other) == answer).count();
                match answers.is_empty() {
                    true => (Meaning::Distance { question, micrometres: value.length().ok()? }, twin),
                    false => (Meaning::Observation { question, answer }, twin),
                }
            }
        };
        Some(Step { meaning, twin, asked })
    }

    /// The seat that decided, if it was a decision.
    pub(crate) fn seat(&self, game: &Game) -> Option<u32> {
        let (Meaning::Decision { seat, .. } | Meaning::Correction { by: Some(seat), .. }) = &self.meaning
        else {
            return None;
        };
        game.program().things(KindId::SEAT).find(|&it| game.program().name(it) == seat).map(|it| it.index)
    }

    pub(crate) fn correction(
        game: &Game,
        correction: Correction,
        by: Option<u32>,
        again: Vec<String>,
    ) -> Step {
        let by = by.map(|seat| crate::tracks::seat_name(game.program(), seat).to_owned());
        Step { meaning: Meaning::Correction { correction, by, again }, twin: 0, asked: true }
    }

    /// The correction that it is, and the rules to begin again.
    pub(crate) fn corrects(&self) -> Option<(&Correction, &[String])> {
        let Meaning::Correction { correction, again, .. } = &self.meaning else { return None };
        Some((correction, again))
    }

    /// Whether it is a decision or a correction, and not a report of a die or of the table.
    pub(crate) fn is_deliberate(&self) -> bool {
        matches!(self.meaning, Meaning::Decision { .. } | Meaning::Correction { .. })
    }

    /// Whether anything may stand otherwise on the table after it.
    pub(crate) fn is_eventful(&self) -> bool {
        match &self.meaning {
            Meaning::Chance { .. } => false,
            Meaning::Decision { chosen, .. } => chosen.by.is_some(),
            _ => true,
        }
    }

    /// The input that has this meaning, if the game is waiting for one.
    pub(crate) fn input(&self, game: &Game) -> Option<Input> {
        match &self.meaning {
            Meaning::Chance { from, came } => {
                let chance = game.chance().filter(|chance| game.source_name(chance.source) == *from)?;
                let mut alike = (0..chance.size).filter(|&outcome| game.outcome_name(outcome) == *came);
                alike.nth(self.twin).map(Input::Outcome)
            }
            Meaning::Decision { seat, chosen, own } => {
                let decision = game.decision().filter(|_| deciding_seat(game) == Some(seat))?;
                let choices = decision.choices.iter().enumerate();
                let (at, choice) =
                    choices.filter(|(_, other)| Chosen::of(game, other) == *chosen).nth(self.twin)?;
                let answer = Answer { choice: at, distance: own.micrometres, turn: own.degrees };
                is_within_bounds(choice, answer).then_some(Input::Answer(answer))
            }
            Meaning::Observation { answer, .. } => {
                let answers = game.measurement()?.answers.iter();
                let mut alike = answers.filter(|other| game.program().show(other) == *answer);
                alike.nth(self.twin).cloned().map(Input::Measure)
            }
            &Meaning::Distance { micrometres, .. } => Some(Input::Measure(Value::Length(micrometres))),
            Meaning::Correction { .. } => None,
        }
    }
}

fn deciding_seat(game: &Game) -> Option<&str> {
    Some(game.program().name(Thing { kind: KindId::SEAT, index: game.decision()?.seat }))
}
