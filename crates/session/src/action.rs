//! What a person may do to a game, and who may do it.

use serde::{Deserialize, Serialize};

use crate::{Correction, Facts, Reply, Session};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Reply(Reply),
    /// Has dice rolled until something comes of them, after taking the only choice if that is the question.
    Roll,
    Facts(Facts),
    /// Lets the enemy go on unanswered, until something happens.
    Waive,
    Correct(Correction),
    Undo,
    Redo,
    /// Goes back to before the [`Moment`](crate::Moment) that has this `line`.
    Back(usize),
}

impl Session {
    /// `by` is the seat whose own device this comes from, or none for a screen that the players share.
    /// What is refused changes nothing, and the sentence says why.
    pub fn act(&mut self, by: Option<u32>, action: Action) -> Result<(), String> {
        match action {
            Action::Reply(_) | Action::Roll | Action::Facts(_) | Action::Waive if !self.may_answer(by) => {
                Err("That is for another player to answer.".into())
            }
            Action::Reply(reply) => self.reply(reply),
            Action::Roll => self.roll(),
            Action::Facts(facts) => self.give_facts(by, facts),
            Action::Waive => self.waive(),
            Action::Correct(correction) => self.correct(by, correction),
            Action::Back(line) => self.go_back(by, line),
            Action::Redo if !self.can_redo() => Err("There is nothing to redo.".into()),
            Action::Redo if !self.may_redo(by) => {
                Err("The next answer was another player's, and only that player can give it again.".into())
            }
            Action::Redo => self.redo().then_some(()).ok_or_else(|| "That could not be redone.".into()),
            Action::Undo if !self.can_undo() => Err("There is nothing to undo.".into()),
            Action::Undo if !self.may_undo(by) => {
                Err("The last answer was another player's, and only that player can take it back.".into())
            }
            Action::Undo => self.undo().then_some(()).ok_or_else(|| "That could not be undone.".into()),
        }
    }

    /// Whether a device may see the question and answer it. Anybody may report what lies open on a real table.
    pub fn may_answer(&self, by: Option<u32>) -> bool {
        by.is_none() || self.asked().is_none_or(|seat| by == Some(seat))
    }

    /// Whether there is a reply to take back, which was not another seat's decision.
    pub fn may_undo(&self, by: Option<u32>) -> bool {
        let last = self.record.iter().rfind(|step| step.asked);
        last.is_some_and(|step| self.is_own(by, step))
    }
}
