//! One game, and the keeping of its journal.

use sabretache_scenario::{Input, Report, Scenario, safe_name};
use sabretache_session::{Journal, Player, Save, Session};
use sabretache_source::Code;
use serde_json::Value as Json;

use super::shelf::Shelf;
use crate::download::Download;
use crate::error::HttpError;
use crate::folder::Texts;

pub struct Game {
    pub scenario: Scenario,
    /// As they were when it began, if it was begun from the desk.
    pub texts: Texts,
    pub session: Session,
    /// Goes up with each change, from one game to the next and across a restart too.
    pub step: u64,
    /// Its place on the shelf.
    pub number: u16,
    /// Of the people at the shared screen, the one who was last asked.
    pub viewer: Option<u32>,
    /// Why the last change is not on the shelf.
    pub unsaved: Option<String>,
    bundle: Json,
    journal: Journal,
    /// Whether the file is known to end with the journal's last entry.
    is_whole: bool,
}

impl Game {
    pub fn new(scenario: Scenario, bundle: Json, session: Session) -> Game {
        let (texts, journal) = (Texts::new(), Journal::new(scenario.title()));
        Game {
            scenario,
            texts,
            session,
            step: 0,
            number: 0,
            viewer: None,
            unsaved: None,
            bundle,
            journal,
            is_whole: false,
        }
    }

    pub fn of_save(save: Save) -> Result<Game, Report> {
        let scenario = input_of(&save.bundle)?.link()?;
        let session = Session::resume(scenario.program.clone(), &save).map_err(|fault| *fault)?;
        Ok(Game::new(scenario, save.bundle, session))
    }

    pub fn read(shelf: &Shelf, number: u16) -> Result<Game, Report> {
        let (journal, bundle) = shelf.read(number)?;
        let mut input = input_of(&bundle)?;
        // A scenario that gives itself no title goes by this.
        input.name = safe_name(&journal.title);
        let scenario = input.link()?;
        let session = journal.resume(scenario.program.clone()).map_err(|fault| *fault)?;
        Ok(Game { step: step(number, &journal), number, journal, ..Game::new(scenario, bundle, session) })
    }

    /// Puts what has changed on the shelf. If that fails the game goes on, and all of it is written the next time.
    pub fn store(&mut self, shelf: &Shelf) {
        let (path, line) = (shelf.journal(self.number), self.journal.add(&mut self.session));
        self.step = step(self.number, &self.journal);
        if !self.is_whole || shelf.host.append(&path, line.as_bytes()).is_err() {
            let written = shelf.host.write(&[(&path, self.journal.text(&self.bundle).as_bytes())]);
            self.is_whole = written.is_ok();
            self.unsaved = written.err().map(|report| HttpError::from(report).message);
        }
    }

    pub fn people(&self) -> impl Iterator<Item = u32> {
        let players = (0..).zip(&self.session.setup().players);
        players.filter(|(_, player)| **player == Player::Person).map(|(seat, _)| seat)
    }

    /// A saved game, which `sabre play` can go on with too.
    pub fn download(&self) -> Download {
        Download::new(self.scenario.title(), "save.json", self.session.save(self.bundle.clone()).to_json())
    }
}

/// JavaScript can hold it exactly.
fn step(number: u16, journal: &Journal) -> u64 {
    u64::from(number) << 32 | u64::from(journal.number as u32)
}

/// The scenario that a saved game carries.
pub fn input_of(bundle: &Json) -> Result<Input, Report> {
    let is_newer = |report: &Report| report.diagnostics.iter().any(|fault| fault.code == Code::NewerFormat);
    let damaged = || Report::from(*Save::damaged("the scenario in it has been changed"));
    Input::from_bundle(&bundle.to_string())
        .map_err(|report| if is_newer(&report) { report } else { damaged() })
}
