//! A game as people read it. The words are the rules' own.

use sabretache_engine::{Event, Game};
use sabretache_model::{Key, KindId, Thing};
use sabretache_source::{counted, listed};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub kind: LineKind,
    pub text: String,
    /// The only seat that may be told, if it is a secret.
    pub only_to: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    /// The heading of a turn.
    Turn,
    Report,
    Say,
    /// A die that the players at a real table were asked for.
    Roll,
    /// Something that the players have put right.
    Correction,
    Result,
}

impl Line {
    /// The line that tells an event, if the rules have given it one.
    pub fn of(event: Event) -> Option<Line> {
        let (kind, text, only_to) = match event {
            Event::Say { text, to } => (LineKind::Say, text, to),
            Event::Report { text, to, .. } => (LineKind::Report, text?, to),
            Event::Roll { .. } | Event::Noted { .. } => return None,
        };
        (!text.is_empty()).then_some(Line { kind, text, only_to })
    }

    pub fn turn(game: &Game) -> Line {
        Line::open(LineKind::Turn, format!("Turn {}", game.turn()))
    }

    pub fn result(game: &Game, winner: Option<u32>) -> Line {
        let turns = counted(game.turn(), "turn");
        let text = match winner {
            Some(seat) => format!("A win for {}, after {turns}.", side_name(game, seat)),
            None => format!("A draw, after {turns}."),
        };
        Line::open(LineKind::Result, text)
    }

    pub(crate) fn open(kind: LineKind, text: String) -> Line {
        Line { kind, text, only_to: None }
    }

    /// Whether a seat may read it. The umpire, who is none, reads everything.
    pub fn is_for(&self, viewer: Option<u32>) -> bool {
        viewer.is_none() || self.only_to.is_none() || self.only_to == viewer
    }
}

/// The name of a seat's side: its `side`, or else the names of the seats that are on it.
pub(crate) fn side_name(game: &Game, seat: u32) -> String {
    let program = game.program();
    let is_friend = |other: &Thing| program.sides[other.index as usize] == program.sides[seat as usize];
    let friends = program.things(KindId::SEAT).filter(is_friend);
    let mut written = friends.clone().map(|seat| game.get(seat, Key::Side)).filter(|side| !side.is_none());
    let name = written.next().map(|side| program.show(side)).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| listed(friends.map(|seat| program.name(seat)), "and"))
}
