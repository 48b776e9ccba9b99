//! Going back in a game, and forward again. The same dice and cards come each time.

use std::collections::VecDeque;

use serde::Serialize;

use crate::record::Step;
use crate::session::Snapshot;
use crate::{Line, LineKind, Session};

/// A position is kept at one answer in so many, and so many of those, so that an undo replays little however long the turn.
const ANSWERS_TO_A_BOOKMARK: usize = 4;
const BOOKMARKS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// How long the record and the story were before each step that a person gave.
    answers: Vec<(usize, usize)>,
    bookmarks: VecDeque<Snapshot>,
    /// The steps that have been taken back, in the order in which they were played.
    undone: Vec<Step>,
}

/// A line of the story, as somewhere to go back to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Moment {
    pub kind: LineKind,
    pub text: String,
    /// What [`Action::Back`](crate::Action::Back) calls it, if this device may go back to before it.
    /// Only the lines that everybody was told are counted, so the numbers give nothing away.
    pub line: Option<usize>,
}

impl Session {
    /// Notes that a person's step is about to be taken.
    pub(crate) fn note_answer(&mut self) {
        if self.history.answers.len().is_multiple_of(ANSWERS_TO_A_BOOKMARK) {
            let bookmark = self.snapshot();
            self.history.bookmarks.push_back(bookmark);
            if self.history.bookmarks.len() > BOOKMARKS {
                self.history.bookmarks.pop_front();
            }
        }
        self.history.answers.push((self.record.len(), self.story().len()));
    }

    /// What has been told since the last answer, or since the start.
    pub(crate) fn news(&self) -> &[Line] {
        &self.story()[self.history.answers.last().map_or(0, |&(_, lines)| lines)..]
    }

    pub fn can_undo(&self) -> bool {
        !self.history.answers.is_empty()
    }

    /// Takes back the last reply or correction, and all that followed from it.
    pub fn undo(&mut self) -> bool {
        self.history.answers.len().checked_sub(1).is_some_and(|last| self.rewind(last))
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Whether there is an answer to give again, which was not another seat's.
    pub fn may_redo(&self, by: Option<u32>) -> bool {
        self.history.undone.first().is_some_and(|step| self.is_own(by, step))
    }

    /// Gives again the answer that was last taken back.
    pub fn redo(&mut self) -> bool {
        let undone = &mut self.history.undone;
        let length = undone.iter().skip(1).position(|step| step.asked).map_or(undone.len(), |at| at + 1);
        let steps: Vec<Step> = undone.drain(..length).collect();
        let is_redone = !steps.is_empty() && self.replay(&steps).is_ok();
        if !steps.is_empty() {
            self.play_on();
        }
        is_redone
    }

    /// A new answer takes the place of those that were taken back.
    pub(crate) fn forget_undone(&mut self) {
        self.history.undone.clear();
    }

    /// The story as a viewer was told it, newest first.
    pub fn moments(&self, by: Option<u32>, viewer: Option<u32>) -> impl Iterator<Item = Moment> {
        let earliest =
            self.history.answers.get(self.earliest_answer(by)).map_or(usize::MAX, |&(_, lines)| lines);
        let mut open = self.story().iter().filter(|line| line.only_to.is_none()).count();
        let told = self.story().iter().enumerate().rev().filter(move |(_, line)| line.is_for(viewer));
        told.map(move |(at, Line { kind, text, only_to, .. })| {
            open -= usize::from(only_to.is_none());
            Moment {
                kind: *kind,
                text: text.clone(),
                line: (only_to.is_none() && at >= earliest).then_some(open),
            }
        })
    }

    /// Takes back the answer that led to a [`Moment`], and all since.
    pub(crate) fn go_back(&mut self, by: Option<u32>, line: usize) -> Result<(), String> {
        let mut open = self.story().iter().enumerate().filter(|(_, line)| line.only_to.is_none());
        let (at, _) = open.nth(line).ok_or("The story has no such line.")?;
        let answer = self.history.answers.partition_point(|&(_, lines)| lines <= at).checked_sub(1);
        let answer = answer.ok_or("That was before anybody had done anything.")?;
        if answer < self.earliest_answer(by) {
            return Err("Another player has answered since then. Go back on a screen that you share.".into());
        }
        self.rewind(answer).then_some(()).ok_or_else(|| "That could not be undone.".into())
    }

    pub(crate) fn is_own(&self, by: Option<u32>, step: &Step) -> bool {
        by.is_none() || step.seat(self.game()).is_none_or(|seat| by == Some(seat))
    }

    /// The first of the answers since the last that was another seat's.
    fn earliest_answer(&self, by: Option<u32>) -> usize {
        let is_foreign = |&(step, _): &(usize, usize)| !self.is_own(by, &self.record[step]);
        self.history.answers.iter().rposition(is_foreign).map_or(0, |at| at + 1)
    }

    /// Goes back to just before one of the answers.
    fn rewind(&mut self, answer: usize) -> bool {
        let (to, _) = self.history.answers[answer];
        self.snapshots.truncate(self.snapshots.partition_point(|snapshot| snapshot.steps <= to));
        let History { answers, bookmarks, undone } = &mut self.history;
        bookmarks.retain(|bookmark| bookmark.steps <= to);
        let Some(turn) = self.snapshots.last() else { return false };
        let is_in_turn = bookmarks.back().is_some_and(|bookmark| bookmark.steps >= turn.steps);
        let from = is_in_turn.then(|| bookmarks.pop_back()).flatten().unwrap_or_else(|| turn.clone());
        answers.truncate(answers.partition_point(|&(step, _)| step < from.steps));
        undone.splice(..0, self.record.split_off(to));
        let since = self.record.split_off(from.steps);
        self.restore(from);
        let is_replayed = self.replay(&since).is_ok();
        self.play_on();
        is_replayed
    }
}
