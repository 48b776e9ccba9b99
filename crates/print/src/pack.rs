//! Everything that can be printed about a game, as plain data.
//!
//! Fill in what the game has and leave the rest to `..Default::default()`: an empty text or list
//! is not printed, and a sheet with nothing to show is left out. Cards and paragraphs may have `*emphasis*`. A line
//! of over 60 characters runs on into the next, unless that is blank or starts an item of a list.
//!
//! Seats are referred to by name. An `owner` of `None` means shared. A pack for one seat has only
//! what is shared or that seat's own.

use std::sync::Arc;

use sabretache_source::{Diagnostic, Span};
use strum::{EnumCount, EnumString, IntoStaticStr, VariantNames};

use crate::{CardStyle, Colour, Emblem, Map};

/// A game, ready to print.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    pub title: String,
    /// The situation, which opens every briefing.
    pub text: String,
    /// The author or source.
    pub credit: String,
    /// What everybody knows, after `text`: the length of the game, how it is won.
    pub sections: Vec<Section>,
    pub seats: Vec<Seat>,
    pub decks: Vec<Deck>,
    pub rosters: Vec<Roster>,
    pub map: Option<Map>,
    pub rules: Vec<Rule>,
    pub quick: Vec<QuickBlock>,
    pub tables: Vec<LookupTable>,
    /// A line under the titles of the reference sheet and the quick reference.
    pub tables_note: String,
    pub markers: Vec<Marker>,
    pub packing: Vec<Checklist>,
    /// The most turns that the game lasts, if that is worth ticking off.
    pub turns: Option<u32>,
    /// Each name that heads rows of tables and would give away a hidden unit, with the seats that may see it.
    pub secret_rows: Vec<(String, Vec<String>)>,
    /// About what is in it, to be given if it is printed.
    pub warnings: Vec<Diagnostic>,
}

/// Things to bring, a row each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checklist {
    pub owner: Option<String>,
    pub table: LookupTable,
}

/// A player's place in the game. Each has a briefing page, unless none has a secret: then they share one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    pub name: String,
    /// Left out, it is chosen by the seat's place in the list.
    pub colour: Option<Colour>,
    /// For this seat's eyes only.
    pub briefing: String,
    /// Whatever else only this seat knows.
    pub secrets: Vec<Section>,
    /// Where its hidden units are, for the umpire.
    pub hidden: Option<Section>,
}

/// A heading, a paragraph and a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    pub heading: String,
    pub text: String,
    pub entries: Vec<Entry>,
}

/// A labelled value, such as `Range` and `12"`. In a list the label may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub label: String,
    pub text: String,
}

impl Entry {
    pub fn new(label: impl Into<String>, text: impl ToString) -> Entry {
        Entry { label: label.into(), text: text.to_string() }
    }
}

/// Physical cards that share a back. It gives cards to cut out, and a list to check them against.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deck {
    pub name: String,
    pub owner: Option<String>,
    /// The name on its backs. Left empty, it is the owner's, or a shared deck's own.
    pub back: String,
    /// A line under that name, for a deck that is kept apart from its owner's others. Its backs are paler.
    pub back_note: String,
    pub style: Option<Arc<CardStyle>>,
    /// One face may come twice: once for the deck and once as a spare.
    pub cards: Vec<Card>,
    /// How to set the deck up, a step each.
    pub setup: Vec<String>,
}

impl Deck {
    /// Its name, with its owner's if that says more.
    pub(crate) fn title(&self) -> String {
        match &self.owner {
            Some(owner) if self.name.is_empty() => owner.clone(),
            Some(owner) if !self.name.contains(owner) => format!("{owner}: {}", self.name),
            _ => self.name.clone(),
        }
    }
}

/// Some copies of one face.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub face: Face,
    pub count: u32,
    /// Where the copies came from, for the deck list.
    pub from: String,
    /// Printed like the rest, but listed apart: the game does not start with it in the deck.
    pub spare: bool,
    /// A spare that only takes the place of others, so that any blank card would serve.
    pub is_stand_in: bool,
}

impl Card {
    pub fn new(face: Face, count: u32) -> Card {
        Card { face, count, ..Card::default() }
    }
}

/// The front of a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face {
    pub name: String,
    pub text: String,
    pub symbol: Symbol,
    /// In place of its symbol's.
    pub emblem: Option<Emblem>,
    pub colour: Option<Colour>,
    /// In place of its deck's. The back stays the deck's.
    pub style: Option<Arc<CardStyle>>,
    /// Marks the card as for one use only.
    pub once: bool,
    /// A word or two in the bottom corner, such as a cost.
    pub note: String,
    pub image: Option<Image>,
    /// The declaration to blame if the text is too long, or has a letter that no font has.
    pub span: Option<Span>,
}

impl Face {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Face {
        Face { name: name.into(), text: text.into(), ..Face::default() }
    }
}

/// A sort of card, which has a colour and an emblem. Parsed from a card's `symbol`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumCount, EnumString, IntoStaticStr, VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Symbol {
    Move,
    Fire,
    Melee,
    Guard,
    Leader,
    Morale,
    /// A card on which nothing happens.
    Blank,
    #[default]
    Special,
    Star,
}

impl Symbol {
    pub const NAMES: &[&str] = Symbol::VARIANTS;
}

/// A PNG, JPEG, WebP or SVG file. Cards that share the `Arc` share one copy in the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The file's name as the author wrote it, for messages.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// The place to blame if the picture is damaged or too large.
    pub span: Option<Span>,
}

/// What one seat keeps count of. Those that have no commands and no secret share a sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    pub owner: String,
    pub player: String,
    /// Whether it shows something that other seats may not see.
    pub is_secret: bool,
    pub leader: Option<Leader>,
    pub values: Vec<Entry>,
    pub tracks: Vec<Track>,
    /// Each before those under it. Units in no command go in one without a name.
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub name: String,
    /// Its own, or else that of the command or the army that it is in.
    pub player: String,
    /// Such as whom it is under, or when it arrives.
    pub note: String,
    pub leader: Option<Leader>,
    pub tracks: Vec<Track>,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leader {
    pub name: String,
    /// What a roster calls him, if his name is only made from that of what he leads.
    pub rank: Option<&'static str>,
    pub values: Vec<Entry>,
}

/// A row of a roster, which has a column for each label that any of its units uses.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unit {
    /// As on the map.
    pub number: Option<u32>,
    pub name: String,
    /// Left empty if its name says it.
    pub troop: String,
    pub values: Vec<Entry>,
    /// For the label on its base, each with a letter or two for its own label.
    pub dice: Vec<Entry>,
    /// The width of a stand, in millimetres.
    pub frontage: Option<f32>,
    /// Stands, and anything else that is marked off.
    pub tracks: Vec<Track>,
}

/// A box for each number from `low` to `high`. A very long track is a space to write in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub label: String,
    pub low: i64,
    pub high: i64,
    /// With a starting value the boxes are numbered, and that one is ruled heavily.
    pub start: Option<i64>,
}

impl Track {
    /// So many plain boxes.
    pub fn boxes(label: impl Into<String>, count: u32) -> Track {
        Track { label: label.into(), low: 1, high: count.into(), start: None }
    }
}

/// A variant or house rule that is in force.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub name: String,
    pub text: String,
    pub options: Vec<Entry>,
    pub credit: String,
}

/// A table for the reference sheet. The first cell of a row is its heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LookupTable {
    pub name: String,
    pub text: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A part of the quick reference: labelled paragraphs, and then tables, whose names may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuickBlock {
    pub heading: String,
    pub entries: Vec<Entry>,
    pub tables: Vec<LookupTable>,
}

/// Counters to cut out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marker {
    pub label: String,
    pub count: u32,
    pub owner: Option<String>,
}
