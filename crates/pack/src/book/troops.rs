//! The tables of troops, of what they carry, and of the other kinds of thing that a game declares.

use sabretache_model::{Field, Key, KindId, Thing};
use sabretache_print::book::Node;
use sabretache_print::{LookupTable, Prose};
use sabretache_source::{heading, one_line};

use super::Subject;
use super::section::{Section, italic, plain_table, term};
use crate::kinds::{has_table, holds, is_quality, of_kind, stored};
use crate::reference::{about, uncited};
use crate::titles::{plural, titled};

/// The chapter on troops, and a section for each kind that does not belong in it.
pub(super) fn tables(subject: &Subject) -> (Section, Vec<Section>) {
    let program = subject.scene.program();
    let is_key_of = |holder: KindId, kind: KindId| {
        let mut keys = stored(program, holder).map(|id| program.field(id));
        keys.any(|key| holds(key, kind))
    };
    let (mut troops, mut others) = (vec![section(subject, KindId::TROOP)], Vec::new());
    for kind in program
        .played_kinds()
        .filter(|&kind| has_table(kind) && kind != KindId::TROOP && !program.kind(kind).words)
    {
        let keys = || stored(program, kind).map(|id| program.field(id));
        let is_authors = keys().any(|key| !subject.is_ours(key.span));
        if is_key_of(KindId::TROOP, kind) && !is_key_of(KindId::LEADER, kind) && !is_quality(program, kind) {
            troops.push(section(subject, kind));
        } else if is_authors
            || [KindId::UNIT, KindId::LEADER, KindId::TERRAIN].iter().any(|&it| is_key_of(it, kind))
        {
            others.push(section(subject, kind));
        }
    }
    troops.push(Section::new("Tags", described(subject, &subject.things(KindId::TAG))));
    let has_troops = !subject.things(KindId::TROOP).is_empty();
    if !has_troops {
        others.splice(..0, std::mem::take(&mut troops));
    }
    (Section::of_parts("Troops and Weapons", troops), others)
}

fn section(subject: &Subject, kind: KindId) -> Section {
    let (program, things) = (subject.scene.program(), subject.things(kind));
    let mut section = Section::new(plural(&program.kind(kind).name), []);
    for (at, mut table) in of_kind(subject.scene, kind, &things).into_iter().enumerate() {
        if at == 0 && kind == KindId::TROOP {
            price(subject, &things, &mut table);
        }
        let notes = key(subject, kind, &table.columns).filter(|_| subject.is_whole && at == 0);
        table.columns[0] = heading(&program.kind(kind).name);
        let nodes = plain_table(table.columns, table.rows).into_iter().chain(notes);
        if at == 0 {
            section.body.extend(nodes);
        } else {
            section.parts.push(Section::new(titled(&table.name), nodes));
        }
    }
    section.body.extend(described(subject, &things));
    section
}

/// What the game's own rule makes of a troop takes the place of its key.
fn price(subject: &Subject, troops: &[Thing], table: &mut LookupTable) {
    if subject.prices.is_empty() {
        return;
    }
    let name = heading(Key::Points.name());
    let written = table.columns.iter().position(|column| *column == name);
    let prices = troops.iter().map(|troop| subject.prices.get(troop).cloned().unwrap_or_default());
    for (row, price) in
        [&mut table.columns].into_iter().chain(&mut table.rows).zip([name].into_iter().chain(prices))
    {
        written.inspect(|&at| drop(row.remove(at)));
        row.push(price);
    }
}

/// What the headings mean: the first sentence of what is said of each key.
pub(super) fn key(subject: &Subject, kind: KindId, headings: &[String]) -> Option<Node> {
    let program = subject.scene.program();
    let meaning = |field: &Field| {
        let text = if subject.is_ours(field.span) { uncited(&field.text) } else { one_line(&field.text) };
        let first = text.split_inclusive(". ").next().unwrap_or_default().trim().replace('_', " ");
        // One that speaks of the language is for authors.
        (!first.is_empty() && !first.contains('`'))
            .then(|| italic(format!("{}:", field.heading())).and(" ", Prose::plain(first)))
    };
    let fields = stored(program, kind).map(|id| program.field(id));
    let meanings = fields.filter(|field| headings.contains(&field.heading())).filter_map(meaning);
    meanings.reduce(|all, next| all.and(" ", next)).map(Node::Note)
}

/// A paragraph for each that has words of its own, and not just those of what it is declared `from`.
fn described(subject: &Subject, things: &[Thing]) -> Vec<Node> {
    let (scene, program) = (subject.scene, subject.scene.program());
    let each = |&thing: &Thing| {
        let has_text = !subject.own_words(thing, Key::Text).is_empty();
        let text = Prose::emphasised(&if has_text { about(scene, thing) } else { String::new() });
        let source = italic(one_line(&subject.own_words(thing, Key::Source)));
        let words = text.and(" ", source);
        (!words.is_empty()).then(|| Node::Paragraph(term(&heading(program.name(thing)), words)))
    };
    things.iter().filter_map(each).collect()
}
