//! Choices put to a seat.

use sabretache_model::{EvalError, Part, Shared, Value};
use sabretache_source::limits;

use crate::error::Halt;
use crate::registers::part_of;
use crate::state::Waiting;
use crate::{Game, State};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decision {
    pub seat: u32,
    /// A text, or none.
    pub question: Value,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Which line of its `offer` it comes from.
    pub arm: u32,
    pub value: Value,
    /// A text, or none where the value speaks for itself. It is filled in only for a listener.
    label: Value,
    /// A number or a length. It is worked out from what the deciding seat knows.
    pub prefer: Value,
}

impl Choice {
    /// Whether it is an action, as opposed to getting on with the game or answering a question.
    pub fn is_action(&self) -> bool {
        matches!(self.value, Value::Order(_))
    }
}

impl Decision {
    /// The first of the most preferred among some of the choices.
    pub fn best(&self, among: impl Fn(&Choice) -> bool) -> Option<usize> {
        let candidates = self.choices.iter().enumerate().filter(|(_, choice)| among(choice));
        let better = |a: &Choice, b: &Choice| a.prefer.compare(&b.prefer).is_ok_and(|order| order.is_gt());
        candidates.reduce(|best, next| if better(next.1, best.1) { next } else { best }).map(|(at, _)| at)
    }
}

/// A choice. With a move, a person may also say how far and at what angle, and the rules keep those
/// within what is allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub choice: usize,
    pub distance: Option<i64>,
    pub turn: Option<i64>,
}

impl From<usize> for Answer {
    fn from(choice: usize) -> Answer {
        Answer { choice, ..Answer::default() }
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        arm: u32,
        value: &Value,
        label: &Value,
        prefer: &Value,
    ) -> Result<(), EvalError> {
        if self.decision.choices.len() >= limits::LIST {
            return Err(EvalError::LongList);
        }
        let prefer = match prefer {
            Value::None | Value::Bool(_) => Value::Whole(prefer.is_yes().into()),
            Value::Die(die) => Value::Whole(die.highest()),
            number => number.clone(),
        };
        self.decision.choices.push(Choice { arm, value: value.clone(), label: label.clone(), prefer });
        Ok(())
    }

    /// Offers some orders, each preferred as its score says if the seat weighs its choices.
    pub(crate) fn offer_each(&mut self, arm: u32, orders: &[Value], weighs: bool) -> Result<(), EvalError> {
        self.decision.choices.reserve(orders.len() + 1);
        orders.iter().try_for_each(|order| {
            let score = if weighs { part_of(order, Part::Score as usize) } else { Some(&Value::None) };
            self.offer(arm, order, &Value::None, score.ok_or(EvalError::None)?)
        })
    }

    pub(crate) fn ask(&mut self, seat: &Value, question: &Value, always: bool) -> Result<Value, Halt> {
        if let Some(value) = self.given() {
            return Ok(value);
        }
        let seat = seat.thing()?.index;
        if self.decision.choices.len() <= usize::from(!always) {
            return Ok(self.take_choice(0));
        }
        (self.decision.seat, self.decision.question) = (seat, question.clone());
        self.waiting = Waiting::Decision;
        Err(Halt::Wait)
    }

    fn take_choice(&mut self, choice: usize) -> Value {
        let chosen = self
            .decision
            .choices
            .get_mut(choice)
            .map(|choice| (choice.arm, std::mem::take(&mut choice.value)));
        for Choice { value, label, prefer, .. } in self.decision.choices.drain(..) {
            value.discard();
            label.discard();
            prefer.discard();
        }
        (self.decision.seat, self.decision.question) = (0, Value::None);
        self.chosen_arm = chosen.as_ref().map(|(arm, _)| *arm);
        chosen.map(|(_, value)| value).into()
    }
}

impl Game {
    /// The decision that the game has stopped at.
    pub fn decision(&self) -> Option<&Decision> {
        matches!(self.state().waiting, Waiting::Decision).then_some(&self.state().decision)
    }

    /// A choice in words.
    pub fn label(&self, choice: &Choice) -> String {
        match (&choice.label, &choice.value) {
            (Value::Text(label), _) => label.to_string(),
            (_, Value::Order(order)) if *order.actor() == *order.get(Part::Army) => {
                self.program.show_order(order)
            }
            (_, Value::Order(order)) => {
                format!("{}: {}", self.program.show(order.actor()), self.program.show_order(order))
            }
            (_, value) => self.program.show(value),
        }
    }

    /// Gives the answer. It is refused if there is no such choice.
    pub fn decide(&mut self, answer: impl Into<Answer>) -> bool {
        let answer = answer.into();
        if self.decision().is_none_or(|decision| answer.choice >= decision.choices.len()) {
            return false;
        }
        let mut value = self.machine.state.take_choice(answer.choice);
        if let Value::Order(order) = &mut value {
            let amounts = [
                (Part::Distance, answer.distance.map(Value::Length)),
                (Part::Turn, answer.turn.map(Value::Whole)),
            ];
            for (part, amount) in amounts {
                if let Some(amount) = amount {
                    Shared::make_mut(order).parts[part as usize] = amount;
                }
            }
        }
        self.machine.state.waiting = Waiting::Given(value);
        self.machine.steps = 0;
        true
    }
}
