//! Decks, their cards, the characterization packs and the stratagems.

use std::collections::{BTreeMap, HashSet};

use sabretache_model::{Card, Copies, Key, KindId, Thing};
use sabretache_print::book::Node;
use sabretache_print::{Face, Prose};
use sabretache_source::{counted, grouped, heading};

use super::Subject;
use super::section::{Section, italic, plain_table, table, term};
use crate::faces;
use crate::reference::{about, declared};
use crate::titles::titled;

/// The most decks that stand side by side.
const ABREAST: usize = 6;

pub(super) fn decks(subject: &Subject) -> Section {
    let (scene, program) = (subject.scene, subject.scene.program());
    let decks: Vec<_> = subject
        .things(KindId::DECK)
        .into_iter()
        .map(|it| (subject.name(it), &*program.decks[it.index as usize]))
        .collect();
    let mut counts = Section::new("Decks", side_by_side(subject, &decks));
    let words = subject.things(KindId::DECK).into_iter().map(|deck| (deck, about(scene, deck)));
    let words = words.filter(|(_, words)| !words.is_empty());
    counts.body.extend(
        words.map(|(deck, words)| Node::Paragraph(term(subject.name(deck), Prose::emphasised(&words)))),
    );

    let cards =
        subject.things(KindId::CARD).into_iter().filter(|card| card.index != program.known.unseen_card);
    let (own, others): (Vec<Thing>, Vec<Thing>) = cards.partition(|&card| subject.owns(card));
    let style = subject.style();
    let face = |card: &Thing| {
        let face = faces::of_card(scene, subject.pictures, Card::named(card.index));
        Face { style: face.style.clone().or(style.clone()), ..face }
    };
    let faces: Vec<_> = own.iter().map(face).collect();
    let told =
        |&card: &Thing| Node::Paragraph(term(subject.name(card), Prose::emphasised(&about(scene, card))));
    let others = others.iter().map(told);
    let others = Section::new(if own.is_empty() { "Cards" } else { "Other Cards" }, others);
    let own = Section::new("Cards", (!faces.is_empty()).then_some(Node::Cards(faces)));
    Section::of_parts("Decks and Cards", [counts, own, others])
}

/// Tables with a column for each deck, and a row for each card.
pub(super) fn side_by_side(subject: &Subject, decks: &[(&str, &[Copies])]) -> Vec<Node> {
    let program = subject.scene.program();
    let each = |decks: &[(&str, &[Copies])]| {
        let (mut counts, mut totals) = (BTreeMap::<Card, Vec<u32>>::new(), vec![0; decks.len()]);
        for (at, copies) in
            decks.iter().enumerate().flat_map(|(at, (_, cards))| cards.iter().map(move |it| (at, it)))
        {
            counts.entry(copies.card.face()).or_insert_with(|| vec![0; decks.len()])[at] += copies.count;
            totals[at] += copies.count;
        }
        let number =
            |count: &u32| Prose::plain(if *count == 0 { "–".to_owned() } else { count.to_string() });
        let row = |(card, counts): (&Card, &Vec<u32>)| {
            [Prose::plain(program.card_name(*card))].into_iter().chain(counts.iter().map(number)).collect()
        };
        let total =
            ["Total".to_owned()].into_iter().chain(totals.iter().map(u32::to_string)).map(Prose::strong);
        let rows = counts.iter().filter(|(_, counts)| counts.iter().any(|&count| count > 0)).map(row);
        table(
            ["Card"].into_iter().chain(decks.iter().map(|deck| deck.0)),
            rows.chain([total.collect()]).collect(),
        )
    };
    let size = decks.len().div_ceil(decks.len().div_ceil(ABREAST).max(1)).max(1);
    decks.chunks(size).filter_map(each).collect()
}

pub(super) fn packs(subject: &Subject) -> Section {
    let scene = subject.scene;
    let cards = subject.things(KindId::CHARACTERIZATION).into_iter();
    let pack = |(name, cards): (String, Vec<Thing>)| {
        let copies = |card| scene.get(card, Key::Copies).whole().unwrap_or(0);
        let row = |&card: &Thing| {
            let chips = Some(scene.text(card, Key::Chips)).filter(|chips| chips != "0").unwrap_or_default();
            let copies = Some(copies(card)).filter(|&it| it > 0).map_or(String::new(), |it| it.to_string());
            vec![subject.name(card).to_owned(), copies, chips, effect(subject, card)]
        };
        let headings = ["Card", "Copies", "Chips", "Effect"].map(String::from).into();
        let in_pack = |it: &Thing| scene.text(*it, Key::Pack) == name;
        let all = scene.program().things(KindId::CHARACTERIZATION).filter(in_pack);
        let total = Node::Note(Prose::plain(format!(
            "The whole pack has {}.",
            counted(all.map(copies).sum::<i64>(), "card")
        )));
        let table = plain_table(headings, cards.iter().map(row).collect());
        if cards.iter().all(|&card| copies(card) == 0) {
            return Section::new("Characterization", table);
        }
        Section::new(format!("The {name} Pack"), table.into_iter().chain([total]))
    };
    Section::of_parts(
        "Characterization",
        grouped(cards.map(|it| (scene.text(it, Key::Pack), it))).into_iter().map(pack),
    )
}

/// Its `text` or, if it has none, what its keys give.
fn effect(subject: &Subject, card: Thing) -> String {
    match about(subject.scene, card) {
        text if text.is_empty() => faces::effect(subject.scene, card),
        text => text,
    }
}

pub(super) fn stratagems(subject: &Subject) -> Section {
    let (scene, program) = (subject.scene, subject.scene.program());
    let tables = subject.things(KindId::TABLE).into_iter().filter(|&it| subject.stratagems_in(it).is_some());
    let mut chapter = Section::new("Stratagems", []);
    let mut told = HashSet::new();
    let words = |stratagem: Thing| {
        let timing = program
            .find_field(stratagem.kind, "timing")
            .map(|id| scene.show(subject.declared(id, stratagem)));
        Prose::emphasised(&about(scene, stratagem))
            .and(" ", italic(timing.map_or(String::new(), |it| heading(&it) + ".")))
    };
    for of in tables {
        let (lookup, named) = (declared(scene, of), subject.stratagems_in(of).unwrap_or_default());
        let mut section = Section::of_table(lookup.clone());
        if lookup.columns.len() == 2 {
            told.extend(named.iter().copied());
            let rows = lookup
                .rows
                .iter()
                .zip(named)
                .map(|(row, it)| vec![Prose::plain(&row[0]), term(subject.name(it), words(it))]);
            section.body.pop();
            section.body.extend(table([&*lookup.columns[0], "Stratagem"], rows.collect()));
        }
        chapter.parts.push(Section { title: titled(&lookup.name), ..section });
    }
    let others = subject.things(KindId::STRATAGEM).into_iter().filter(|it| !told.contains(it));
    let others = others.map(|it| Node::Paragraph(term(subject.name(it), words(it))));
    if chapter.parts.is_empty() {
        chapter.body.extend(others);
    } else {
        chapter.parts.push(Section::new("Other Stratagems", others));
    }
    chapter
}
