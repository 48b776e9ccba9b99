//! Cards as pictures for other programs: a print-on-demand service, or Tabletop Simulator.

mod images;
mod tabletop;

use sabretache_source::{Code, Diagnostic, counted};

use crate::book::slug;
use crate::drawing::{Drawing, Page};
use crate::press::Press;
use crate::{Options, Pack, not_drawn, output, secrets};

/// How many different faces are drawn.
const MOST_FACES: usize = 2_000;
const DOTS_PER_INCH: u32 = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A PNG of each face and back, and a list of counts.
    Images,
    /// A saved object. It finds its sheets by putting their names after this address.
    TabletopSimulator { address: String },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exported {
    /// Each with a name that is safe on any computer. The last tells of the others.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Diagnostic>,
}

/// The cards that [`print`](crate::print) would give with these options.
pub fn export(pack: &Pack, options: &Options, to: &Destination) -> Result<Exported, Vec<Diagnostic>> {
    let pack = secrets::visible(pack, options)?;
    let mut decks = options.cards_of(&pack).into_owned();
    decks.iter_mut().for_each(|deck| deck.cards.retain(|card| card.count > 0));
    decks.retain(|deck| !deck.cards.is_empty());
    let faces: usize = decks.iter().map(|deck| deck.cards.len()).sum();
    if faces == 0 {
        let error = Diagnostic::error(Code::NothingToPrint, "There are no cards to export.");
        return Err(vec![error.help("Declare a card, a deck or a scenario.")]);
    }
    if faces > MOST_FACES {
        let message =
            format!("There are {} to export, and the limit is {MOST_FACES}.", counted(faces, "face"));
        return Err(vec![
            Diagnostic::error(Code::TooMuchToPrint, message)
                .help("Export one army at a time, with `--army`."),
        ]);
    }
    let mut press = Press::new(&pack, options)?;
    let files = match to {
        Destination::Images => images::files(&mut press, &decks),
        Destination::TabletopSimulator { address } => tabletop::files(&mut press, &decks, address),
    };
    let (_, warnings) = press.finish()?;
    Ok(Exported { files: files.ok_or_else(not_drawn)?, warnings })
}

fn png(press: &Press, size: [f32; 2], drawing: Drawing, dots_per_inch: u32) -> Option<Vec<u8>> {
    output::png(&Page::new(size, drawing), press.setter.fonts(), Some(dots_per_inch))
}

/// `face-007-dress-line.png`
fn file_name(sort: &str, number: usize, name: &str) -> String {
    format!("{}.png", stem(&format!("{sort}-{number:03}"), name))
}

/// It has only plain letters, so that it is the same in an address.
fn stem(start: &str, name: &str) -> String {
    let letters = String::from_iter(slug(name).chars().filter(char::is_ascii).take(40));
    format!("{start}-{letters}").trim_end_matches('-').to_owned()
}
