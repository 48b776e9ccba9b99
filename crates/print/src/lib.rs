//! Cards, sheets and books: one page layout, drawn to PDF, SVG and PNG.
//!
//! Describe a game as a [`Pack`], choose [`Options`], and call [`print()`]. This crate knows no
//! game's rules and touches no file, clock or system font, so the same input gives the same bytes.
//!
//! ```
//! use sabretache_print::{Card, Deck, Face, Format, Options, Pack, print};
//!
//! let feint = Card::new(Face::new("Feint", "Advance one pace and attack."), 5);
//! let deck = Deck { name: "Bout".into(), cards: vec![feint], ..Deck::default() };
//! let pack = Pack { title: "The Duel".into(), decks: vec![deck], ..Pack::default() };
//! let printed = print(&pack, &Options::default(), Format::Pdf).unwrap();
//! assert!(printed.files[0].starts_with(b"%PDF"));
//! ```

pub mod book;
mod cards;
mod changes;
mod colour;
mod drawing;
pub mod export;
mod fonts;
mod map;
mod options;
mod output;
mod pack;
mod pages;
mod parse;
mod picture;
mod press;
mod prose;
mod secrets;
mod style;
mod text;

use sabretache_source::{Code, Diagnostic};

pub use changes::Holding;
pub use colour::{Colour, NAMED as COLOURS};
pub use fonts::FONTS;
pub use map::counters::Counter;
pub use map::data::*;
pub use options::{
    BackOffset, Bleed, CardSet, CardSize, FontFile, Fonts, Format, MapOptions, Options, Palette, Paper,
    Sheet, Sheets,
};
pub use pack::*;
pub use parse::ParseError;
pub use picture::{EMBLEMS, FRAMES};
pub use prose::{Link, Phrase, Prose, Style, is_emphasis};
pub use secrets::visible;
pub use style::{Boxes, CardStyle, Emblem, Placing, Typeface};
pub use text::Align;

use drawing::Page;
use press::Press;

/// What came off the press.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    /// One PDF, or one SVG (in UTF-8) or PNG for each page.
    pub files: Vec<Vec<u8>>,
    pub pages: usize,
    pub warnings: Vec<Diagnostic>,
}

/// One card alone as SVG, for a preview.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub svg: String,
    pub warnings: Vec<Diagnostic>,
}

/// A map with no key as SVG, for a screen.
#[derive(Clone, Debug, PartialEq)]
pub struct MapPreview {
    pub svg: String,
    /// The table's left, top, width and height, in the SVG's own units.
    pub table: [f32; 4],
    pub warnings: Vec<Diagnostic>,
}

/// Lays out the chosen sheets and draws them. A failure lists every error and warning found.
pub fn print(pack: &Pack, options: &Options, format: Format) -> Result<Printed, Vec<Diagnostic>> {
    let options = &*secrets::with_seat_of_player(pack, options)?;
    let pack = secrets::visible(pack, options)?;
    let mut press = Press::new(&pack, options)?;
    press.diagnostics.extend_from_slice(&pack.warnings);
    let mut pages = pages::lay_out(&mut press);
    let (fonts, warnings) = press.finish()?;
    if format == Format::Pdf && options.duplex {
        pages = pages::padded_for_duplex(pages);
    }
    let files = match format {
        Format::Pdf => output::pdf(&pack.title, &pages, &fonts, options.duplex).map(|file| vec![file]),
        Format::Svg => Some(pages.iter().map(|page| output::svg(page, &fonts).into_bytes()).collect()),
        Format::Png => pages.iter().map(|page| output::png(page, &fonts, options.dots_per_inch)).collect(),
    };
    Ok(Printed { files: files.ok_or_else(not_drawn)?, pages: pages.len(), warnings })
}

fn not_drawn() -> Vec<Diagnostic> {
    let error = Diagnostic::error(Code::PrintFailed, "The pages were laid out, but could not be drawn.");
    vec![error.help("A font or picture of your own may be damaged. Try without each in turn.")]
}

/// The face of one of `deck`'s cards, at its cut size. `pack` gives the owner's colour.
pub fn card_svg(
    pack: &Pack,
    deck: &Deck,
    face: &Face,
    options: &Options,
) -> Result<Preview, Vec<Diagnostic>> {
    let mut press = Press::new(pack, options)?;
    let page = Page::new(options.card_size.points(), cards::alone(&mut press, deck, face, 0.0));
    let (fonts, warnings) = press.finish()?;
    Ok(Preview { svg: output::svg(&page, &fonts), warnings })
}

/// The units of the pack's map and then its leaders, each drawn apart, to be laid over [`map_svg`].
pub fn map_counters(pack: &Pack, options: &Options) -> Result<Vec<Counter>, Vec<Diagnostic>> {
    let press = Press::new(pack, options)?;
    Ok(pack.map.as_ref().map(|map| map::counters::counters(&press, map)).unwrap_or_default())
}

/// The pack's map, if it has one that can be drawn.
pub fn map_svg(pack: &Pack, options: &Options) -> Result<Option<MapPreview>, Vec<Diagnostic>> {
    let mut press = Press::new(pack, options)?;
    let chart = map::on_screen(&mut press);
    let (fonts, warnings) = press.finish()?;
    Ok(chart.map(|(page, table)| MapPreview { svg: output::svg(&page, &fonts), table, warnings }))
}
