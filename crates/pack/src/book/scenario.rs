//! A scenario as a book tells it: with both sides' secrets, and with nothing that is rolled for.

use std::collections::HashMap;

use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_print::book::Node;
use sabretache_print::{Entry, Pack, Prose, Sheet, Sheets, number_ranges};
use sabretache_rosters::{DeckList, Group, groups};
use sabretache_source::{Diagnostic, capitalised, fold, joined, one_line};

use super::lists::{RUN_ON, facts};
use super::section::{Section, italic, note, paragraphs, table, term, unkeyed};
use super::{Subject, cards};
use crate::kinds::stored;
use crate::rosters::arrival;
use crate::titles::titled;
use crate::units::{is_named, numbers};

/// The keys that are told elsewhere, or that are for one evening's game.
const UNTOLD: [Key; 8] =
    [Key::Arrives, Key::At, Key::Briefing, Key::Deck, Key::Edge, Key::Facing, Key::Player, Key::Troop];

pub(super) fn chapter(subject: &Subject, title: &str) -> Result<Section, Vec<Diagnostic>> {
    let (scene, program) = (subject.scene, subject.scene.program());
    let pack = crate::pack(scene, &Sheets::from_iter([Sheet::Briefings, Sheet::Map]), subject.pictures)?;
    let mut chapter = Section::new(title, paragraphs(&pack.text));
    if let Some(map) = &pack.map {
        let is_secret = map.units.iter().chain(&map.leaders).any(|piece| piece.hidden);
        let caption = joined(
            [title, if is_secret { "for the umpire, since it shows hidden troops" } else { "" }],
            ": ",
        );
        let alone = Pack { map: Some(map.clone()), seats: pack.seats.clone(), ..Pack::default() };
        let map = Section::new("Map", [Node::Map(alone.into(), Prose::plain(caption))]);
        chapter.parts.push(Section { is_bare: true, ..map });
    }
    chapter
        .parts
        .extend(pack.sections.iter().map(|it| Section::new(titled(&it.heading), entries(&it.entries))));

    let numbers = numbers(scene);
    let is_slight = |&seat: &Thing| {
        scene.things(seat, Key::Units).is_empty()
            && [Key::Text, Key::Briefing].iter().all(|&key| scene.text(seat, key).is_empty())
    };
    let (slight, armies): (Vec<Thing>, Vec<Thing>) = program.things(KindId::SEAT).partition(is_slight);
    let rows = slight.iter().map(|&seat| {
        vec![Prose::plain(subject.name(seat)), Prose::plain(capitalised(&remarks(subject, seat)))]
    });
    chapter
        .parts
        .push(Section::new("Seats", table(["Seat", ""], rows.filter(|row| !row[1].is_empty()).collect())));
    chapter.parts.extend(armies.into_iter().map(|seat| army(subject, seat, &numbers)));

    let piles = (0..)
        .zip(&program.piles)
        .filter(|(_, pile)| !pile.cards.is_empty() && !program.decks.contains(&pile.cards));
    let piles: Vec<_> = piles.map(|(at, pile)| (DeckList::empty(scene, at).name, &*pile.cards)).collect();
    let decks: Vec<_> = piles.iter().map(|(name, cards)| (&**name, *cards)).collect();
    chapter.parts.push(Section::new("Starting Decks", cards::side_by_side(subject, &decks)));
    chapter.parts.push(Section { is_bare: true, ..Section::new("Credit", note(&pack.credit)) });
    Ok(chapter)
}

fn entries(entries: &[Entry]) -> Vec<Node> {
    let is_brief = entries.iter().all(|entry| !entry.label.is_empty() && !entry.text.ends_with('.'));
    if is_brief {
        return facts(entries.iter().map(|entry| (entry.label.clone(), entry.text.clone())), "\n")
            .map(Node::Paragraph)
            .into_iter()
            .collect();
    }
    let each = |Entry { label, text }: &Entry| match Prose::emphasised(text) {
        words if label.is_empty() => Node::Paragraph(words),
        words => Node::Paragraph(term(label, words)),
    };
    entries.iter().map(each).collect()
}

fn army(subject: &Subject, seat: Thing, numbers: &HashMap<Thing, u32>) -> Section {
    let (scene, program) = (subject.scene, subject.scene.program());
    let mut body = paragraphs(&scene.text(seat, Key::Text));
    body.extend(paragraphs(&scene.text(seat, Key::Briefing)));
    let own = scene.mustered.deck(seat.index).map(|pile| &program.piles[pile as usize].cards);
    let listed = scene.things(seat, Key::List).into_iter().flat_map(|list| scene.things(list, Key::Deck));
    let mut decks =
        scene.things(seat, Key::Deck).into_iter().chain(listed).chain(program.things(KindId::DECK));
    let deck = decks
        .find(|deck| own.is_some_and(|own| !own.is_empty() && *own == program.decks[deck.index as usize]));
    let deck = deck.map(|deck| ("Deck".to_owned(), subject.name(deck).to_owned()));
    body.extend(facts(given(subject, seat).into_iter().chain(deck), RUN_ON).map(Node::Note));

    let mut rows = Vec::new();
    for group in groups(scene, seat) {
        rows.extend(command(subject, &group).map(|heading| vec![Prose::default(), heading]));
        let alike = group.units.chunk_by(|&a, &b| program.declared(a).span == program.declared(b).span);
        rows.extend(alike.map(|alike| units(subject, alike, numbers)));
    }
    body.extend(unkeyed(["No.", "Order of battle"], rows));
    let solo = Section::new("Orders for a Solo Opponent", entries(&crate::briefings::plans(scene, seat)));
    Section { parts: vec![solo], ..Section::new(subject.name(seat), body) }
}

/// The keys that are written for something, each with its heading.
fn given(subject: &Subject, of: Thing) -> Vec<(String, String)> {
    let (scene, program) = (subject.scene, subject.scene.program());
    let told = |id| {
        let field = program.field(id);
        let at = program.keys.get(&(id, of.index)).filter(|_| subject.is_a_fact(field))?;
        let value = match subject.declared(id, of) {
            Value::None => one_line(program.sources.text(*at)),
            value => scene.show(value).replace('_', " "),
        };
        UNTOLD.iter().all(|key| key.name() != field.name).then(|| (field.heading(), value))
    };
    stored(program, of.kind).filter_map(told).collect()
}

/// `hidden, quality Eager`
fn remarks(subject: &Subject, of: Thing) -> String {
    let each = |(heading, value): (String, String)| {
        joined([&*heading.to_lowercase(), if value == "yes" { "" } else { &value }], "\u{a0}")
    };
    let text = one_line(&subject.scene.text(of, Key::Text));
    joined(given(subject, of).into_iter().map(each).chain([text]), ", ")
}

/// A command's name, its leader and what else is said of it. An army's own has only a leader, if anything is said of him.
fn command(subject: &Subject, group: &Group) -> Option<Prose> {
    let scene = subject.scene;
    let name = group.leader.filter(|&it| is_named(scene.program(), it)).map_or("", |it| subject.name(it));
    let leader =
        Prose::plain(name).and(", ", italic(group.leader.map_or(String::new(), |it| remarks(subject, it))));
    if group.of.kind == KindId::SEAT {
        return (!leader.is_empty()).then(|| Prose::strong("In command").and(": ", leader));
    }
    let parent = scene.things(group.of, Key::Parent).pop().map(|it| format!("part of {}", subject.name(it)));
    // What is said of its units must not be taken for its leader's.
    let own = Some(remarks(subject, group.of)).filter(|it| !it.is_empty());
    let own = own.map(|it| if leader.is_empty() { it } else { format!("the command: {it}") });
    let notes = joined([parent, arrival(scene, group.of), own].into_iter().flatten(), ", ");
    Some(Prose::strong(subject.name(group.of)).and(": ", leader.and("; ", italic(notes))))
}

/// The units of one declaration, after their numbers.
fn units(subject: &Subject, alike: &[Thing], numbers: &HashMap<Thing, u32>) -> Vec<Prose> {
    let (first, troop) = (alike[0], subject.scene.text(alike[0], Key::Troop));
    let name = match is_named(subject.scene.program(), first) {
        true if fold(subject.name(first)) == fold(&troop) => troop,
        true => format!("{} ({troop})", subject.name(first)),
        false => format!("{} × {troop}", alike.len()),
    };
    let numbers = Vec::from_iter(alike.iter().filter_map(|unit| numbers.get(unit).copied()));
    vec![Prose::plain(number_ranges(&numbers)), Prose::plain(name).and(", ", italic(remarks(subject, first)))]
}
