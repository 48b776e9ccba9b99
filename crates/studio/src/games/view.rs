//! A game as one viewer may know it. All of it is sent to his device, so it must hold nothing of another seat's.

use sabretache_scenario::Troop;
use sabretache_session::{Companion, Fact, Line, Mode, Question, Roll, Status, View};
use serde::Serialize;

use super::{Eyes, Game};
use crate::folder::Folder;
use crate::places::{Places, Problem};

/// How many lines of the story are sent at a time.
pub const LINES: usize = 100;

#[derive(Serialize)]
pub struct GameView {
    step: u64,
    mode: Mode,
    /// The seat whose own device this is. A shared screen has none.
    seat: Option<u32>,
    view: View,
    /// What stands on the map. The ground is asked for apart.
    troops: Vec<Troop>,
    /// None unless this device may answer it.
    question: Option<Question>,
    /// The seat that has the question, if this device has not.
    waiting_for: Option<u32>,
    /// If the question is about the table: that, and those that usually follow it.
    facts: Vec<Fact>,
    rolls: Vec<Roll>,
    /// Whether the question belongs to a ruling that is being worked out.
    aside: bool,
    hint: Option<usize>,
    fault: Option<Problem>,
    /// The latest lines, oldest first.
    story: Vec<Line>,
    /// How many lines come before those.
    earlier: usize,
    can_undo: bool,
    companion: Companion,
    /// Whether people share the screen, and the viewer knows something that another of them must not.
    secret: bool,
    /// Why the game could not be kept.
    unsaved: Option<String>,
}

impl GameView {
    pub(super) fn of(folder: &Folder, game: &Game, Eyes { seat, viewer, secret }: Eyes) -> GameView {
        let Game { scenario, texts, session, step, .. } = game;
        let may_answer = session.may_answer(seat);
        let (question, fault) = match session.status() {
            Status::Asking(question) => (may_answer.then(|| question.clone()), None),
            Status::Faulted(fault) => {
                (None, Some(Places::new(folder, &scenario.project, texts).problem(fault)))
            }
            Status::Over(_) => (None, None),
        };
        let mut told = session.story().iter().rev().filter(|line| line.is_for(viewer));
        let mut story: Vec<Line> = told.by_ref().take(LINES).cloned().collect();
        story.reverse();

        let view = session.view(viewer);
        let troops = view.size.and_then(|_| scenario.troops_in_play(session.game(), viewer).ok());
        GameView {
            step: *step,
            mode: session.setup().mode,
            seat,
            view,
            troops: troops.unwrap_or_default(),
            question,
            waiting_for: session.asked().filter(|_| !may_answer),
            facts: session.facts(seat, viewer, None),
            rolls: session.rolls(viewer),
            aside: session.game().asides() > 0,
            hint: session.hint().filter(|_| may_answer),
            fault,
            story,
            earlier: told.count(),
            can_undo: session.may_undo(seat),
            companion: session.companion(seat, viewer),
            secret,
            unsaved: game.unsaved.clone(),
        }
    }
}
