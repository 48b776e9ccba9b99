//! The tests that read a PDF need poppler-utils, and run on Linux only.

#[cfg(target_os = "linux")]
mod books;
#[cfg(target_os = "linux")]
mod cards;
mod changes;
mod formats;
mod options;
#[cfg(target_os = "linux")]
mod pages;
#[cfg(target_os = "linux")]
mod pictures;
#[cfg(target_os = "linux")]
mod poppler;
mod samples;
#[cfg(target_os = "linux")]
mod styles;

use sabretache_print::{Card, Deck, Face, Format, Options, Pack, print};
use sabretache_source::{Diagnostic, FileId, Span};

const PLACE: Span = Span { file: FileId(3), start: 10, end: 20 };

fn only(sheets: &str) -> Options {
    Options { sheets: sheets.parse().unwrap(), ..Options::default() }
}

fn one_card(face: Face) -> Pack {
    Pack { decks: vec![Deck { cards: vec![Card::new(face, 1)], ..Deck::default() }], ..Pack::default() }
}

fn sole(diagnostics: &[Diagnostic]) -> &Diagnostic {
    let [diagnostic] = diagnostics else { panic!("expected one diagnostic: {diagnostics:#?}") };
    diagnostic
}

fn refusal(pack: &Pack, options: &Options) -> Diagnostic {
    let Err(errors) = print(pack, options, Format::Pdf) else { panic!("it printed") };
    sole(&errors).clone()
}
