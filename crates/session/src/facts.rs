//! Asking less at a real table. The questions that an order is likely to lead to are found in a copy of the game, and are
//! answered all at once; and a seat that has let a chance go by is not offered it again until something has happened.
//!
//! The machine still asks, and the record still holds, each question in its turn.

use sabretache_engine::{Decision, Game, Stop};
use sabretache_model::{Part, Value};
use serde::{Deserialize, Serialize};

use crate::question::{self, declines};
use crate::record::{Input, Step};
use crate::tracks::seat_name;
use crate::{Player, Question, Reply, Session, Status};

/// More than a screen has room for.
const MOST: usize = 12;

/// Something for the players to say. Its first answer is the usual one, and with no answers it is a distance.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Fact {
    pub text: String,
    pub answers: Vec<String>,
}

/// Answers that are given together, and are undone together.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Facts {
    /// To the question in hand, unless that is among the facts.
    pub reply: Option<Reply>,
    pub facts: Vec<(Fact, Reply)>,
}

/// A question whose answer is to be "no" for as long as nothing happens, and the step that first said so.
#[derive(Clone, Debug)]
pub(crate) struct Waiver {
    question: Question,
    at: usize,
    step: Step,
}

/// The choice of nothing, if all the others are answers to what the enemy is doing.
pub(crate) fn letting_pass(game: &Game, decision: &Decision) -> Option<usize> {
    let is_answer =
        |value: &Value| matches!(value, Value::Order(order) if !order.get(Part::Trigger).is_none());
    let at = decision.choices.iter().position(|choice| declines(game, choice))?;
    decision
        .choices
        .iter()
        .enumerate()
        .all(|(other, choice)| other == at || is_answer(&choice.value))
        .then_some(at)
}

impl Session {
    /// What the players will be asked after a reply or, with none, now and next, if each answer is the usual one.
    /// It looks only at what the viewer knows, and stops short of any die. `by` is as for [`Session::act`].
    pub fn facts(&self, by: Option<u32>, viewer: Option<u32>, reply: Option<Reply>) -> Vec<Fact> {
        let mut facts = Vec::new();
        if !self.setup().real_table
            || !self.may_answer(by)
            || (reply.is_none() && self.game().measurement().is_none())
        {
            return facts;
        }
        let mut game = viewer.map_or_else(|| self.game().clone(), |seat| self.game().as_known_by(seat));
        let mut input = match reply {
            Some(Reply::Choice { choice, distance, turn }) => {
                let Ok(answer) = question::answer(&game, choice, distance, turn) else { return facts };
                Some(Input::Answer(answer))
            }
            Some(_) => return facts,
            None => None,
        };
        for _ in 0..2 * MOST {
            if input.take().is_some_and(|input| !input.give(&mut game) || !runs_to_a_question(&mut game)) {
                break;
            }
            let Some((fact, usual)) = self.fact_in(&game, by).filter(|_| facts.len() < MOST) else { break };
            if self.game().keeper_of(&words_of(&fact)).is_some_and(|keeper| viewer != Some(keeper)) {
                break;
            }
            if game.decision().is_none() || !facts.contains(&fact) {
                facts.push(fact);
            }
            input = Some(usual);
        }
        facts
    }

    /// What a game is asking, if it can go among other facts, and the usual answer.
    fn fact_in(&self, game: &Game, by: Option<u32>) -> Option<(Fact, Input)> {
        let program = game.program();
        if let Some(asked) = game.measurement() {
            let answers = asked.answers.iter().map(|answer| program.show(answer)).collect();
            let usual =
                asked.answers.first().cloned().unwrap_or(Value::Length(program.measure.micrometres()));
            return Some((Fact { text: asked.question.clone(), answers }, Input::Measure(usual)));
        }
        let decision = game.decision()?;
        let is_here = by.is_none_or(|seat| seat == decision.seat)
            && self.setup().players[decision.seat as usize] == Player::Person;
        let none = letting_pass(game, decision).filter(|_| is_here)?;
        let text = format!("Any answer from {}?", seat_name(program, decision.seat));
        Some((Fact { text, answers: vec!["no".into(), "yes".into()] }, Input::Answer(none.into())))
    }

    /// Gives each answer when its question is asked, and stops at the first question that has none.
    pub(crate) fn give_facts(
        &mut self,
        by: Option<u32>,
        Facts { reply, mut facts }: Facts,
    ) -> Result<(), String> {
        let program = self.game().program().clone();
        let input_for = |fact: &Fact, reply: Reply, game: Option<&Game>| match reply {
            Reply::Length(number) if fact.answers.is_empty() => {
                Ok(Some(Input::Measure(Value::Length(question::length(&program, number)?))))
            }
            Reply::Choice { choice, .. } if choice < fact.answers.len() => {
                Ok(game.and_then(|it| it.measurement()?.answers.get(choice).cloned()).map(Input::Measure))
            }
            _ => Err("That does not answer the question.".to_owned()),
        };
        facts.iter().try_for_each(|(fact, reply)| input_for(fact, *reply, None).map(drop))?;
        let asked = |session: &Session, facts: &[(Fact, Reply)]| {
            let is_open = matches!(session.status(), Status::Asking(_)) && session.may_answer(by);
            let (fact, usual) = session.fact_in(session.game(), by).filter(|_| is_open)?;
            Some((facts.iter().position(|(other, _)| *other == fact)?, usual))
        };
        let first = reply.or_else(|| {
            let (at, _) = asked(self, &facts).filter(|_| self.game().measurement().is_some())?;
            Some(facts.remove(at).1)
        });
        self.reply(first.ok_or("That does not answer the question.")?)?;

        for _ in 0..4 * MOST {
            let Some((at, usual)) = asked(self, &facts) else { break };
            let input = match self.game().decision() {
                Some(_) => (facts[at].1 == Reply::from(0)).then_some(usual),
                None => {
                    let (fact, reply) = facts.remove(at);
                    input_for(&fact, reply, Some(self.game()))?
                }
            };
            if input.is_none() || !self.step(input, false) {
                break;
            }
            self.play_on();
        }
        Ok(())
    }

    /// Lets the enemy go on unanswered, now and whenever just the same is offered before anything else has happened.
    pub(crate) fn waive(&mut self) -> Result<(), String> {
        let none = self.game().decision().and_then(|decision| letting_pass(self.game(), decision));
        let (Some(none), Status::Asking(question)) = (none, self.status()) else {
            return Err("There is nothing to let pass.".into());
        };
        let step = Step::of(self.game(), &Input::Answer(none.into()), true);
        let waiver = step.map(|step| Waiver { question: question.clone(), at: self.record.len(), step });
        let (mut waivers, record) = (std::mem::take(&mut self.waivers), &self.record);
        waivers.retain(|it| it.holds(record));
        self.waivers = waivers.into_iter().chain(waiver).collect();
        self.reply(none)
    }

    /// The answer to a question that has been waived.
    pub(crate) fn waived(&self, question: &Question) -> Option<Input> {
        self.waivers.iter().find(|it| it.question == *question && it.holds(&self.record))?;
        Some(Input::Answer(letting_pass(self.game(), self.game().decision()?)?.into()))
    }
}

impl Waiver {
    fn holds(&self, record: &[Step]) -> bool {
        record.get(self.at) == Some(&self.step) && !record[self.at..].iter().any(Step::is_eventful)
    }
}

fn runs_to_a_question(game: &mut Game) -> bool {
    matches!(game.run(), Ok(Stop::Decision | Stop::Measurement))
}

fn words_of(fact: &Fact) -> String {
    format!("{}\n{}", fact.text, fact.answers.join("\n"))
}
