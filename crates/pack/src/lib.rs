//! Fills a [`Pack`] with all that a game prints, from its [`Scene`] and what the compiler has found out.
//!
//! Nothing is inferred from how a rule is spelt. Source is shown as it is written, or not at all.

pub mod book;
mod briefings;
mod cards;
mod effects;
mod faces;
mod kinds;
mod later;
mod map;
mod markers;
mod packing;
mod pictures;
mod quick;
mod reference;
mod rosters;
mod rules;
mod secrets;
mod styles;
mod titles;
mod units;
mod universal;

use sabretache_model::{Key, KindId, Program, Thing};
use sabretache_print::{Colour, Pack, ParseError, Seat, Sheet, Sheets};
use sabretache_rosters::Scene;
use sabretache_source::{Code, Diagnostic, joined};

pub use cards::specimen;
pub use map::{Standing, ground_in_play, troops_in_play};
pub use quick::quick_reference;
pub use universal::{among_universal, universal};

pub use pictures::{Attachment, Pictures};

/// All that the chosen sheets show. It fails if a colour or a symbol is unknown, or an author's quick_line has a fault.
pub fn pack(scene: &Scene, sheets: &Sheets, pictures: &Pictures) -> Result<Pack, Vec<Diagnostic>> {
    let program = scene.program();
    let wanted = |sheet| sheets.0.contains(&sheet);
    let is_game = !program.sides.is_empty();
    let mut faults = if wanted(Sheet::Map) { map::faults(program) } else { Vec::new() };
    let mut pack = Pack {
        title: program.title().to_owned(),
        text: scene.text(Thing::SCENARIO, Key::Text),
        credit: credit(scene, Thing::SCENARIO),
        seats: seats(program)?,
        tables_note: reference::whose_numbers(scene).to_owned(),
        ..Pack::default()
    };
    if wanted(Sheet::Cards) || wanted(Sheet::Decks) {
        pack.decks = cards::decks(scene, pictures);
    }
    if is_game && (wanted(Sheet::Briefings) || wanted(Sheet::Umpire)) {
        briefings::fill(scene, &mut pack);
    }
    if is_game {
        pack.rosters = rosters::rosters(scene);
        pack.secret_rows = secrets::rows(scene);
    }
    if is_game && wanted(Sheet::Packing) {
        pack.packing = packing::checklists(scene);
    }
    if wanted(Sheet::Map) {
        pack.map = map::map(scene, pictures);
    }
    if wanted(Sheet::Rules) {
        pack.rules = rules::rules(scene, &mut pack.warnings);
    }
    if wanted(Sheet::Reference) {
        pack.tables = reference::tables(scene);
    }
    // Rules with no armies have one too, but a file of cards does not get it unasked.
    if wanted(Sheet::Quick) && (is_game || *sheets != Sheets::default()) {
        pack.quick = quick_reference(scene).map_err(|fault| faults.push(*fault)).unwrap_or_default();
    }
    if is_game && wanted(Sheet::Markers) {
        pack.markers = markers::markers(scene);
    }
    if faults.is_empty() { Ok(pack) } else { Err(faults) }
}

/// The faults that would stop a game from being printed. Every picture is decoded, and every colour tried.
pub fn check_pack(program: &Program, pictures: &Pictures) -> Vec<Diagnostic> {
    let unknown = seats(program).err().into_iter().flatten().chain(map::faults(program));
    pictures.check().map(|fault| *fault).chain(unknown).collect()
}

fn seats(program: &Program) -> Result<Vec<Seat>, Vec<Diagnostic>> {
    let mut faults = Vec::new();
    let seat = |seat: Thing| Seat {
        name: program.name(seat).to_owned(),
        colour: colour(program, seat).map_err(|fault| faults.push(*fault)).ok().flatten(),
        ..Seat::default()
    };
    let seats = program.things(KindId::SEAT).map(seat).collect();
    if faults.is_empty() { Ok(seats) } else { Err(faults) }
}

fn colour(program: &Program, seat: Thing) -> Result<Option<Colour>, Box<Diagnostic>> {
    let field = program.find_field(seat.kind, Key::Colour);
    let written = program.declared_value(seat, Key::Colour).and_then(|it| it.as_str());
    written.map(str::parse).transpose().map_err(|ParseError { message, help }| {
        Box::new(Diagnostic::error(Code::BadColour, message).at(program.key_span(seat, field)).help(help))
    })
}

fn credit(scene: &Scene, of: Thing) -> String {
    let author =
        scene.get(of, Key::Author).as_str().map(|author| format!("By {}.", author.trim_end_matches('.')));
    joined([author.unwrap_or_default(), scene.text(of, Key::Source)], " ")
}
