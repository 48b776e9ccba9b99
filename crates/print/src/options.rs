//! What to print, and how. The types that a user spells out implement `FromStr`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use sabretache_source::Span;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::drawing::MM;
use crate::{Colour, Deck, Holding, Pack};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub sheets: Sheets,
    /// Prints only what the seat of this name may see.
    pub seat: Option<String>,
    /// Prints only what this player's seat may see, and of its roster only his commands.
    pub player: Option<String>,
    pub paper: Paper,
    pub card_size: CardSize,
    /// Follows each page of cards with its backs, for a printer that turns the paper on its long edge.
    pub duplex: bool,
    pub back_offset: BackOffset,
    pub bleed: Bleed,
    /// Draws outlines in place of solid colour.
    pub low_ink: bool,
    pub map: MapOptions,
    pub fonts: Fonts,
    pub palette: Palette,
    /// Cards that are already printed, from [`Pack::holding`](crate::Pack::holding). Deck lists keep them.
    pub leave_out: Holding,
    /// Leaves out the spares that are only stand-ins. Deck lists keep them.
    pub no_stand_ins: bool,
    /// For PNG. It is kept between 30 and 600, and is 150 if left out.
    pub dots_per_inch: Option<u32>,
}

impl Options {
    /// The decks of a pack, with just the cards that are to be printed.
    pub(crate) fn cards_of<'a>(&self, pack: &'a Pack) -> Cow<'a, [Deck]> {
        let mut decks = self.leave_out.lacking(pack);
        if self.no_stand_ins {
            decks.to_mut().iter_mut().for_each(|deck| deck.cards.retain(|card| !card.is_stand_in));
        }
        decks
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapOptions {
    /// Turns the map's page on its side.
    pub landscape: bool,
    /// Leaves off the units and leaders.
    pub no_troops: bool,
    /// Gives the map and a short key on a page of their own size, with no heading.
    pub alone: bool,
}

/// Parsed from a file's ending, without the dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Svg,
    Png,
}

/// Which cards are printed. Parsed from `own`, `universal` or `added`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardSet {
    /// A scenario's, with its armies' names on them.
    #[default]
    Own,
    /// Those for any scenario of some supplements.
    Universal,
    /// Those of a scenario's that the universal ones lack.
    Added,
}

/// A kind of page, in the order in which they are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Sheet {
    Umpire,
    Packing,
    Briefings,
    Map,
    Rosters,
    Decks,
    Rules,
    Quick,
    Reference,
    Cards,
    Markers,
    Labels,
}

/// Some sheets; by default, all but those for a convention. Parsed from a list such as `cards,decks`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheets(pub BTreeSet<Sheet>);

impl Default for Sheets {
    fn default() -> Sheets {
        Sheet::iter()
            .filter(|sheet| !matches!(sheet, Sheet::Umpire | Sheet::Packing | Sheet::Labels))
            .collect()
    }
}

impl FromIterator<Sheet> for Sheets {
    fn from_iter<I: IntoIterator<Item = Sheet>>(sheets: I) -> Sheets {
        Sheets(sheets.into_iter().collect())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    pub(crate) fn points(self) -> [f32; 2] {
        match self {
            Paper::A4 => [210.0 * MM, 297.0 * MM],
            Paper::Letter => [612.0, 792.0],
        }
    }
}

/// The width and height of a cut card in millimetres; by default, poker. Parsed from a name, `63x88mm` or
/// `2.5x3.5in`. Any size that parses fits on either paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardSize(pub [f32; 2]);

impl CardSize {
    pub(crate) const NAMED: [(&str, CardSize); 5] = [
        ("poker", CardSize([63.5, 88.9])),
        ("bridge", CardSize([57.15, 88.9])),
        ("mini", CardSize([44.45, 63.5])),
        ("tarot", CardSize([69.85, 120.65])),
        ("business", CardSize([50.8, 88.9])),
    ];

    pub(crate) fn points(self) -> [f32; 2] {
        self.0.map(|side| side * MM)
    }
}

impl Default for CardSize {
    fn default() -> CardSize {
        CardSize::NAMED[0].1
    }
}

/// How far the backs are moved right and down, as one looks at them. Parsed from `1.5,-0.5`, in
/// millimetres unless a unit follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BackOffset(pub [f32; 2]);

/// How far a card's border runs on past the cut, in millimetres. Parsed from `3`, `3mm` or `0.125in`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bleed(pub f32);

impl Bleed {
    /// What most print-on-demand services ask for.
    pub const ON_DEMAND: Bleed = Bleed(3.0);
}

/// An author's own fonts. The built-in ones stand in for any that is left out, and for any letter
/// that one lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fonts {
    /// For headings and the names of cards.
    pub title: Option<FontFile>,
    /// For everything else, and for bold and italic unless they are given.
    pub text: Option<FontFile>,
    pub bold: Option<FontFile>,
    pub italic: Option<FontFile>,
    /// Tried in order for letters that no other font has.
    pub fallback: Vec<FontFile>,
}

/// A TrueType or OpenType file.
#[derive(Clone, Debug, PartialEq)]
pub struct FontFile {
    /// The file's name as the author wrote it, for messages.
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub span: Option<Span>,
}

/// The colours that do not belong to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Text and lines.
    pub ink: Colour,
    /// Headings, and shared decks and markers.
    pub accent: Colour,
    /// The ground of a card's face.
    pub card: Colour,
}

impl Default for Palette {
    fn default() -> Palette {
        Palette { ink: Colour(0, 0, 0), accent: Colour(0x6e, 0x2a, 0x24), card: Colour::WHITE }
    }
}
