//! One screen, which the players share or pass between them.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use sabretache_model::{KindId, Thing};
use sabretache_session::{Action, LineKind, Player, Question, Reply, Session, Status, View};

use super::input::Input;
use super::reactions::Declined;
use super::saving::SaveFile;
use super::typed::Command;
use super::{map, screen};
use crate::error::{CliError, CliResult};
use crate::output;

pub struct Terminal {
    pub session: Session,
    pub file: SaveFile,
    input: Input,
    /// The seats that people play.
    people: Vec<u32>,
    /// Whether they keep no secrets from each other.
    is_open: bool,
    /// Whose secrets the screen may show. It is nobody's until the first question.
    holder: Option<u32>,
    /// For each seat, how much of the story it has been shown, once it has been shown anything.
    told: Vec<Option<usize>>,
    /// Where the story is told from. A game that is taken up again is told from the start of its turn.
    opening: usize,
    /// How things stood at the last decision.
    reminder: String,
    declined: Declined,
}

/// Whether the players are still there.
#[must_use]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    On,
    Stop,
}

impl Terminal {
    pub fn new(session: Session, file: SaveFile, is_open: bool) -> Terminal {
        let players = &session.setup().players;
        let people = (0..).zip(players).filter(|(_, player)| **player == Player::Person);
        let turn = session.story().iter().rposition(|line| line.kind == LineKind::Turn);
        Terminal {
            people: people.map(|(seat, _)| seat).collect(),
            told: vec![None; players.len()],
            opening: turn.filter(|_| session.can_undo()).unwrap_or(0),
            session,
            file,
            input: Input::open(),
            is_open,
            holder: None,
            reminder: String::new(),
            declined: Declined::default(),
        }
    }

    /// Plays until the game is over or the players stop.
    pub fn play(&mut self) -> CliResult {
        outln!("{}\nType help for the commands.", self.session.game().program().title())?;
        let mut turn = self.session.game().turn();
        while let Status::Asking(question) = self.session.status().clone() {
            // If the computer dies, no more than a turn is lost.
            let last = std::mem::replace(&mut turn, self.session.game().turn());
            if turn != last
                && self.file.is_wanted()
                && let Err(report) = self.file.write(&self.session, None)
            {
                output::report(&report);
            }
            let seat = self.session.asked().unwrap_or(self.viewer());
            if self.declined.again(&question).is_some_and(|none| self.session.reply(none).is_ok()) {
                outln!("({} lets it go by again. To answer it, type undo.)", self.name(seat))?;
            } else if self.hand_to(seat)? == Flow::Stop || self.ask(&question)? == Flow::Stop {
                return Ok(());
            }
        }
        self.catch_up(0..0)
    }

    /// Saves the game before leaving it, and gives the file's name. If it cannot, it asks what to do.
    pub fn save_at_last(&mut self) -> CliResult<String> {
        let mut saved = self.file.write_somewhere(&self.session);
        while let Err(report) = &saved {
            output::report(report);
            let line =
                self.read("The game is not saved. Press Enter to try again, or type save FILE, or quit> ");
            saved = match line.ok().flatten().map(|line| Command::parse(&line)) {
                None | Some(Some(Command::Quit)) => return Err(CliError::Reported),
                Some(Some(Command::Save(name))) => self.file.write(&self.session, name.as_deref()),
                Some(_) => self.file.write(&self.session, None),
            };
        }
        Ok(saved?)
    }

    pub fn reply(&mut self, question: &Question, reply: Reply) -> Result<(), String> {
        self.session.reply(reply)?;
        if self.session.setup().real_table {
            self.declined.note(question, reply);
        }
        Ok(())
    }

    fn name(&self, seat: u32) -> &str {
        self.session.game().program().name(Thing { kind: KindId::SEAT, index: seat })
    }

    /// Whose eyes are on the screen.
    pub fn viewer(&self) -> u32 {
        self.holder.or(self.people.first().copied()).unwrap_or(0)
    }

    pub fn view(&self) -> View {
        self.session.view(Some(self.viewer()))
    }

    /// The table as it is or, if it is a real one, as it was set up.
    pub fn map(&self) -> Option<String> {
        map::draw(&self.view()).or_else(|| {
            let map = map::draw(&self.session.opening_view(Some(self.viewer()))?)?;
            Some(format!("The table at the start:\n{map}"))
        })
    }

    /// The next line, after a prompt. It is none if there will be no more.
    pub fn read(&self, prompt: &str) -> CliResult<Option<String>> {
        output::write(prompt)?;
        output::flush()?;
        let line = self.input.line();
        // A terminal shows what is typed by itself. This does the same for a pipe.
        if line.is_none() || !io::stdin().is_terminal() {
            outln!("{}", line.as_deref().unwrap_or_default())?;
        }
        Ok(line)
    }

    /// Sets a decision off with how things stand, unless that is still on the screen.
    pub fn remind(&mut self, standing: String) -> CliResult {
        let is_news = standing != self.reminder;
        self.reminder = standing;
        output::write(&format!("\n{}", if is_news { &*self.reminder } else { "" }))
    }

    /// Does anything but reply, and so starts afresh with what has been shown and declined.
    pub fn act(&mut self, action: Action) -> Result<(), String> {
        self.session.act(None, action)?;
        let length = self.session.story().len();
        self.told.iter_mut().flatten().chain([&mut self.opening]).for_each(|told| *told = length.min(*told));
        self.reminder.clear();
        self.declined.forget();
        Ok(())
    }

    /// Gives the screen to a seat, and tells him the news. With secrets about, it is cleared and waits for him.
    fn hand_to(&mut self, seat: u32) -> CliResult<Flow> {
        let is_kept_from = |&other: &u32| other != seat && self.session.has_secrets([seat, other]);
        if self.holder == Some(seat) || self.is_open || !self.people.iter().any(is_kept_from) {
            self.told[seat as usize] = self.told[self.viewer() as usize];
            self.holder = Some(seat);
            return self.catch_up(0..0).map(|()| Flow::On);
        }
        let name = self.name(seat).to_owned();
        let mut news = 0..0;
        if let Some(holder) = self.holder {
            let story = self.session.story();
            news = self.told[holder as usize].replace(story.len()).unwrap_or(0)..story.len();
            if story[news.clone()].iter().any(|line| line.only_to == Some(holder)) {
                output::write(&self.telling(news.clone(), |_, to| to.is_none_or(|to| to == holder)))?;
                if self.pause(&format!("{name} is next. Press Enter to clear the screen. "))? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            clear()?;
            self.reminder.clear();
            output::write(&self.telling(news.clone(), |_, to| to.is_none()))?;
        }
        if self.pause(&format!("Pass the screen to {name}, and press Enter. "))? == Flow::Stop {
            return Ok(Flow::Stop);
        }
        self.holder = Some(seat);
        // If he has missed no more than what is on the screen, that need not be told again.
        let has_missed = self.told[seat as usize] != Some(news.start);
        self.catch_up(if has_missed { 0..0 } else { news }).map(|()| Flow::On)
    }

    fn pause(&self, prompt: &str) -> CliResult<Flow> {
        let is_leaving = |line: String| Command::parse(&line) == Some(Command::Quit);
        Ok(if self.read(prompt)?.is_none_or(is_leaving) { Flow::Stop } else { Flow::On })
    }

    /// Some of the story: those lines that are wanted, by their place and by whose secret they are.
    fn telling(&self, part: Range<usize>, is_wanted: impl Fn(usize, Option<u32>) -> bool) -> String {
        let lines = part.clone().zip(&self.session.story()[part]);
        let wanted = lines.filter(|(at, line)| line.kind != LineKind::Roll && is_wanted(*at, line.only_to));
        wanted.map(|(_, line)| screen::line(self.session.game().program(), line)).collect()
    }

    /// Tells the viewer all that has happened since he last looked, bar the open lines that are on the
    /// screen already, and draws the table if a turn has begun.
    fn catch_up(&mut self, on_screen: Range<usize>) -> CliResult {
        let (viewer, story) = (self.viewer(), self.session.story());
        let readers = if self.is_open { self.people.clone() } else { vec![viewer] };
        let told = self.told[viewer as usize].replace(story.len());
        let mut text = String::new();
        if told.is_none() {
            text += &format!("\n{}", screen::forces(&self.view(), true));
            for &seat in &readers {
                text += &screen::briefing(&self.session.view(Some(seat)).seats[seat as usize]);
            }
        }
        let unread = told.unwrap_or(self.opening)..story.len();
        let has_turned = story[unread.clone()].iter().any(|line| line.kind == LineKind::Turn);
        text +=
            &self.telling(unread, |at, to| to.map_or(!on_screen.contains(&at), |to| readers.contains(&to)));
        let is_map_due = told.is_none() || has_turned && !self.session.setup().real_table;
        if is_map_due && matches!(self.session.status(), Status::Asking(_)) {
            text += &self.map().unwrap_or_default();
        }
        output::write(&text)
    }
}

/// Wipes the screen and what has scrolled off it.
fn clear() -> CliResult {
    if !io::stdout().is_terminal() {
        return outln!("\n{}", "-".repeat(40));
    }
    output::flush()?;
    // Asking for escape codes turns them on in a Windows console. Blank lines serve one that has none.
    let mut screen = anstream::AutoStream::new(io::stdout(), anstream::ColorChoice::AlwaysAnsi);
    Ok(write!(screen, "{}\x1b[2J\x1b[3J\x1b[H", "\n".repeat(100))?)
}
