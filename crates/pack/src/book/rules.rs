//! The tables that a supplement adds, the rules that it changes, and its variants.

use sabretache_model::{KindId, Origin, Version};
use sabretache_print::book::{Node, Table};
use sabretache_print::{Entry, Prose, QuickBlock};
use sabretache_source::Diagnostic;

use super::Subject;
use super::section::{Section, plain_table, term};
use super::variants::{Settings, outline};
use crate::effects::{adjustments, forbids, permissions};
use crate::quick::arises;
use crate::reference::{actions, checks, declared, numbers, uncited};
use crate::rules::changes;
use crate::titles::titled;

pub(super) fn tables(subject: &Subject) -> Section {
    let (scene, own) = (subject.scene, |versions: &[Version]| versions.iter().any(|it| subject.wrote(it)));
    let tables = subject.things(KindId::TABLE).into_iter().filter(|&it| subject.stratagems_in(it).is_none());
    let tables = tables.filter(|&it| arises(scene, it));
    let mut parts: Vec<Section> = tables.map(|it| Section::of_table(declared(scene, it))).collect();
    parts.push(Section::of_parts("Adjustments", adjustments(scene, &own).into_iter().map(Section::of_table)));
    parts.extend([checks, actions, numbers].map(|table| Section::of_table(table(scene, &own))));
    Section::of_parts("Tables", parts)
}

/// Each in its author's words if he gives any, and otherwise as it is written.
pub(super) fn special(subject: &Subject) -> Section {
    let (scene, program) = (subject.scene, subject.scene.program());
    let mut chapter = Section::new("Special Rules", []);
    let is_own =
        |it: &Version| subject.wrote(it) || subject.has_battle() && matches!(it.origin, Origin::With(_));
    for (version, label, words) in changes(scene, &is_own) {
        match (words.is_empty(), subject.is_ours(version.span)) {
            (true, true) => {}
            (true, false) => chapter.body.extend([
                Node::Paragraph(term(&label, Prose::plain("This rule is given as it is written:"))),
                Node::Code(program.sources.excerpt(version.span)),
            ]),
            (false, is_ours) => {
                let words = if is_ours { uncited(&words) } else { words };
                chapter.body.push(Node::Paragraph(term(&label, Prose::emphasised(&words))));
            }
        }
    }
    let own = |versions: &[Version]| versions.iter().any(is_own);
    chapter.parts.extend([permissions, forbids].map(|table| Section::of_table(table(scene, &own))));
    let on = program.switches.iter().filter(|_| subject.has_battle());
    chapter.parts.extend(on.map(|switch| outline(program, switch, Settings::Chosen(scene))));
    chapter
}

/// A warning for each special rule that is shown as source.
pub(super) fn without_words(subject: &Subject) -> Vec<Diagnostic> {
    let changes = changes(subject.scene, &|it| subject.wrote(it) && !subject.is_ours(it.span)).into_iter();
    changes
        .filter(|(.., words)| words.is_empty())
        .map(|(it, ..)| crate::rules::without_words(subject.scene, it))
        .collect()
}

/// The quick reference, as a chapter. It leaves out the tables that other chapters have.
pub(super) fn in_brief(blocks: Vec<QuickBlock>, chapters: &[Section]) -> Section {
    let section = |QuickBlock { heading, entries, tables }| {
        let is_elsewhere = |name: &str| chapters.iter().any(|chapter| chapter.has(&titled(name)));
        let tables = tables.into_iter().filter(|it| !is_elsewhere(&it.name)).flat_map(|table| {
            let name = (!table.name.is_empty()).then(|| line(&Entry::new(table.name, table.text)));
            // One that is laid on its side has no column of keys.
            let is_keyed = table.rows.len() > 1;
            name.into_iter().chain(plain_table(table.columns, table.rows).map(move |node| match node {
                Node::Table(table) => Node::Table(Table { is_keyed, ..table }),
                other => other,
            }))
        });
        Section::new(heading, entries.iter().map(line).chain(tables))
    };
    Section::of_parts("The Rules in Brief", blocks.into_iter().map(section))
}

pub(super) fn line(entry: &Entry) -> Node {
    Node::Paragraph(term(&entry.label, Prose::emphasised(&entry.text)))
}
