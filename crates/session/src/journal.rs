//! A game as a file that is only ever added to, so that keeping an answer costs the same however long the game is.
//!
//! Each line is JSON: a heading, the scenario's bundle, and then an entry for each change. Every later release must
//! open these, as it must a [`Save`].

use std::sync::Arc;

use derive_more::Deref;
use sabretache_engine::RuntimeError;
use sabretache_model::Program;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::record::Step;
use crate::{Save, Session, Setup, Status, save};

const FORMAT: u64 = 1;
const KIND: &str = "game journal";

/// A session's steps. It knows how far back it has been cut, so that a journal need not look at the rest.
#[derive(Clone, Debug, Default, Deref)]
pub(crate) struct Record {
    #[deref]
    steps: Vec<Step>,
    /// How many are as a journal last saw them.
    seen: usize,
}

impl Record {
    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
    }

    pub fn split_off(&mut self, at: usize) -> Vec<Step> {
        self.seen = self.seen.min(at);
        self.steps.split_off(at)
    }
}

#[derive(Deserialize, Serialize)]
struct Heading {
    kind: String,
    format: u64,
    #[serde(default)]
    release: String,
    #[serde(default)]
    title: String,
}

#[derive(Deserialize, Serialize)]
struct Entry {
    /// Goes up with each entry.
    number: u64,
    /// How things stand after it, so that a list of games need replay none of them.
    turn: u32,
    over: bool,
    /// In the first entry, and whenever it changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    setup: Option<Setup>,
    /// How many of the earlier steps still stand. These come after them.
    after: usize,
    steps: Vec<Step>,
}

/// What a file holds so far.
#[derive(Debug, Default)]
pub struct Journal {
    pub title: String,
    /// That of the last entry.
    pub number: u64,
    pub turn: u32,
    pub is_over: bool,
    setup: Option<Setup>,
    steps: Vec<Step>,
}

impl Journal {
    pub fn new(title: &str) -> Journal {
        Journal { title: title.to_owned(), ..Journal::default() }
    }

    /// Makes the next entry, for all that has changed since the last, and gives its line.
    pub fn add(&mut self, session: &mut Session) -> String {
        let record = &session.record;
        let seen = record.seen.min(self.steps.len());
        // Undo plays a turn again from its start, and most of that comes out as it was.
        let alike = self.steps[seen..].iter().zip(&record[seen..]).take_while(|(old, new)| old == new);
        let after = seen + alike.count();
        let entry = Entry {
            number: self.number.saturating_add(1),
            turn: session.game().turn(),
            over: matches!(session.status(), Status::Over(_)),
            setup: Some(session.setup()).filter(|&setup| Some(setup) != self.setup.as_ref()).cloned(),
            after,
            steps: record[after..].to_vec(),
        };
        session.record.seen = session.record.len();
        let line = line(&entry);
        self.take(entry);
        line
    }

    fn take(&mut self, Entry { number, turn, over, setup, after, steps }: Entry) {
        (self.number, self.turn, self.is_over) = (number, turn, over);
        self.setup = setup.or(self.setup.take());
        self.steps.truncate(after);
        self.steps.extend(steps);
    }

    /// A whole file, with one entry for all that has been added.
    pub fn text(&self, bundle: &Json) -> String {
        let release = env!("CARGO_PKG_VERSION").into();
        let heading = Heading { kind: KIND.into(), format: FORMAT, release, title: self.title.clone() };
        let (number, turn, over) = (self.number, self.turn, self.is_over);
        let entry =
            Entry { number, turn, over, setup: self.setup.clone(), after: 0, steps: self.steps.clone() };
        line(&heading) + &line(bundle) + &line(&entry)
    }

    /// The journal and its bundle. A last line that has no end was never finished, and is passed over.
    pub fn parse(bytes: &[u8]) -> Result<(Journal, Json), RuntimeError> {
        let mut lines =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(|it| it.ends_with(b"\n")).zip(1..);
        let cut_short = || Save::damaged("it has been cut short");
        let title = match read(lines.next().ok_or_else(cut_short)?)? {
            Heading { kind, .. } if kind != KIND => {
                return Err(Save::damaged("it does not say that it is one"));
            }
            Heading { format: 0, .. } => return Err(Save::damaged("there is no format 0")),
            Heading { format: FORMAT, title, .. } => title,
            Heading { format, .. } => return Err(save::newer(format, FORMAT)),
        };
        let bundle = read(lines.next().ok_or_else(cut_short)?)?;
        let mut journal = Journal { title, ..Journal::default() };
        for line in lines {
            let entry: Entry = read(line)?;
            if entry.after > journal.steps.len() {
                return Err(Save::damaged(&format!("something is missing before line {}", line.1)));
            }
            journal.take(entry);
        }
        if journal.setup.is_some() { Ok((journal, bundle)) } else { Err(cut_short()) }
    }

    /// Plays it again, on the program of its bundle.
    pub fn resume(&self, program: Arc<Program>) -> Result<Session, RuntimeError> {
        let mut session = Session::unstarted(program, self.setup.clone().unwrap_or_default(), None);
        if let Err(at) = session.replay(&self.steps) {
            let turn = session.game().turn();
            return Err(Save::damaged(&format!("step {}, in turn {turn}, could not have happened", at + 1)));
        }
        session.play_on();
        Ok(session)
    }
}

fn line(value: &impl Serialize) -> String {
    // Every key is a string, so this cannot fail.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

fn read<T: DeserializeOwned>((line, number): (&[u8], usize)) -> Result<T, RuntimeError> {
    serde_json::from_slice(line).map_err(|_| Save::damaged(&format!("it makes no sense at line {number}")))
}
