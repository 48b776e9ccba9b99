//! One screen, which the players share or pass between them.

use std::io::{self, IsTerminal, Write};

use sabretache_model::{KindId, Thing};
use sabretache_session::{LineKind, Player, Question, Session, Status, View};

use super::input::Input;
use super::saving::SaveFile;
use super::{map, screen};
use crate::failure::Outcome;
use crate::output;

pub struct Terminal {
    pub session: Session,
    pub file: SaveFile,
    input: Input,
    /// The seats that people play.
    people: Vec<u32>,
    /// Whose secrets the screen may show. It is nobody's until the first question.
    holder: Option<u32>,
    /// For each seat, how much of the story it has been shown, once it has been shown anything.
    told: Vec<Option<usize>>,
}

/// Whether the players are still there.
#[must_use]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    On,
    Stop,
}

impl Terminal {
    pub fn new(session: Session, file: SaveFile) -> Terminal {
        let players = &session.setup().players;
        let people =
            (0..).zip(players).filter(|(_, player)| **player == Player::Person).map(|(seat, _)| seat);
        let (people, told) = (people.collect(), vec![None; players.len()]);
        Terminal { session, file, input: Input::open(), people, holder: None, told }
    }

    /// Plays until the game is over or the players stop.
    pub fn play(&mut self) -> Outcome {
        outln!("{}\nType help for the commands.", self.session.game().program().title())?;
        while let Status::Asking(question) = self.session.status().clone() {
            let seat = if let Question::Decision { seat, .. } = question { seat } else { self.viewer() };
            if self.hand_to(seat)? == Flow::Stop {
                return Ok(());
            }
            self.catch_up()?;
            if self.ask(&question)? == Flow::Stop {
                return Ok(());
            }
        }
        self.catch_up()
    }

    /// Whose eyes are on the screen.
    pub fn viewer(&self) -> u32 {
        self.holder.or(self.people.first().copied()).unwrap_or(0)
    }

    pub fn view(&self) -> View {
        self.session.view(Some(self.viewer()))
    }

    /// The next line, after a prompt. It is none if there will be no more.
    pub fn read(&self, prompt: &str) -> Outcome<Option<String>> {
        output::write(prompt)?;
        output::flush()?;
        let line = self.input.line();
        // A terminal shows what is typed by itself. This does the same for a pipe.
        if line.is_none() || !io::stdin().is_terminal() {
            outln!("{}", line.as_deref().unwrap_or_default())?;
        }
        Ok(line)
    }

    pub fn undo(&mut self) -> bool {
        let is_undone = self.session.undo();
        let length = self.session.story().len();
        self.told.iter_mut().flatten().for_each(|told| *told = length.min(*told));
        is_undone
    }

    /// Whether any other player must not see all that this one does.
    fn has_secrets(&self, seat: u32) -> bool {
        self.people.iter().any(|&other| other != seat && self.session.has_secrets([seat, other]))
    }

    /// Gives the screen to a seat. With secrets about, it is cleared first, and waits for him.
    fn hand_to(&mut self, seat: u32) -> Outcome<Flow> {
        if self.holder == Some(seat) {
            return Ok(Flow::On);
        }
        if self.has_secrets(seat) {
            let name =
                self.session.game().program().name(Thing { kind: KindId::SEAT, index: seat }).to_owned();
            if self.holder.is_some() {
                let shown = self.told[self.viewer() as usize].unwrap_or(0);
                let news = self.session.story()[shown..].iter().any(|line| line.is_for(self.holder));
                self.catch_up()?;
                if news
                    && self.pause(&format!("{name} is next. Press Enter to clear the screen. "))?
                        == Flow::Stop
                {
                    return Ok(Flow::Stop);
                }
                clear()?;
            }
            if self.pause(&format!("Pass the screen to {name}, and press Enter. "))? == Flow::Stop {
                return Ok(Flow::Stop);
            }
        } else if let Some(holder) = self.holder {
            self.told[seat as usize] = self.told[holder as usize];
        }
        self.holder = Some(seat);
        Ok(Flow::On)
    }

    fn pause(&self, prompt: &str) -> Outcome<Flow> {
        let is_leaving =
            |line: String| super::typed::Command::parse(&line) == Some(super::typed::Command::Quit);
        Ok(if self.read(prompt)?.is_none_or(is_leaving) { Flow::Stop } else { Flow::On })
    }

    /// Shows the viewer all that has happened since he last looked, and the table if a turn has begun.
    fn catch_up(&mut self) -> Outcome {
        let (viewer, view, story) = (self.viewer(), self.view(), self.session.story());
        let told = self.told[viewer as usize].replace(story.len());
        let mut text = String::new();
        if told.is_none() {
            text += &format!(
                "\n{}{}",
                screen::forces(&view, true),
                screen::briefing(&view.seats[viewer as usize])
            );
        }
        // A game that is taken up again is told from the start of its turn.
        let turn = story.iter().rposition(|line| line.kind == LineKind::Turn);
        let unread = &story[told.or(turn.filter(|_| self.session.can_undo())).unwrap_or(0)..];
        for line in unread.iter().filter(|line| line.is_for(Some(viewer))) {
            text += &screen::line(self.session.game().program(), line);
        }
        let is_asking = matches!(self.session.status(), Status::Asking(_));
        if is_asking && (told.is_none() || unread.iter().any(|line| line.kind == LineKind::Turn)) {
            text += &map::draw(&view).unwrap_or_default();
        }
        output::write(&text)
    }
}

/// Wipes the screen and what has scrolled off it.
fn clear() -> Outcome {
    if !io::stdout().is_terminal() {
        return outln!("\n{}", "-".repeat(40));
    }
    output::flush()?;
    // Asking for escape codes turns them on in a Windows console. Blank lines serve one that has none.
    let mut screen = anstream::AutoStream::new(io::stdout(), anstream::ColorChoice::AlwaysAnsi);
    Ok(write!(screen, "{}\x1b[2J\x1b[3J\x1b[H", "\n".repeat(100))?)
}
