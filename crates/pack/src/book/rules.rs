//! The tables that a supplement adds, the rules that it changes, and its variants.

use sabretache_model::{FieldId, Key, KindId, Origin, Program, Switch, Thing, Value, Version};
use sabretache_print::book::Node;
use sabretache_print::{Entry, Prose, QuickBlock};
use sabretache_rosters::shown;
use sabretache_source::{Diagnostic, heading, joined, one_line};

use super::section::{Section, italic, note, paragraphs, plain_table, term, titled};
use super::{Subject, cards};
use crate::effects::{adjustments, forbids, permissions};
use crate::quick_reference;
use crate::reference::{actions, checks, declared, numbers, uncited};
use crate::rules::changes;

/// A variant that changes no more lines of the quick reference than this is left to its `text`.
const FEW_LINES: usize = 3;

pub(super) fn tables(subject: &Subject) -> Section {
    let (scene, own) = (subject.scene, |versions: &[Version]| versions.iter().any(|it| subject.wrote(it)));
    let tables = subject.things(KindId::TABLE).into_iter().filter(|&it| subject.stratagems_in(it).is_none());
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
    chapter.parts.extend(on.map(|switch| {
        outline(program, switch, |option| scene.set_up.slot(option, Thing::GAME), "Played with")
    }));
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
            let name = (!table.name.is_empty())
                .then(|| Node::Paragraph(Prose::strong(table.name).and(" ", Prose::plain(table.text))));
            name.into_iter().chain(plain_table(table.columns, table.rows))
        });
        Section::new(heading, entries.iter().map(line).chain(tables))
    };
    Section::of_parts("The Rules in Brief", blocks.into_iter().map(section))
}

fn line(entry: &Entry) -> Node {
    Node::Paragraph(term(&entry.label, Prose::emphasised(&entry.text)))
}

/// A variant that is on in `program`. If that game could be set up, `subject` is the variant in it. `usual` is
/// the quick reference without it.
pub fn variant(
    program: &Program,
    name: &str,
    subject: Option<&Subject>,
    usual: &[QuickBlock],
) -> Option<Section> {
    let variant = program.find(KindId::VARIANT, name)?;
    let switch = program.switches.iter().find(|switch| switch.variant == variant)?;
    let value = |option| subject.map_or(&Value::None, |it| it.scene.set_up.slot(option, Thing::GAME));
    let mut section = outline(program, switch, value, "Options");
    if let Some(subject) = subject {
        // Where it has much to say on the quick reference, its `text` cannot have said it all.
        let is_new =
            |it: &&Entry| usual.iter().flat_map(|block| &block.entries).all(|old| old.text != it.text);
        let blocks = quick_reference(subject.scene).unwrap_or_default();
        let lines = Vec::from_iter(blocks.iter().flat_map(|block| &block.entries).filter(is_new).map(line));
        section.parts.extend((lines.len() > FEW_LINES).then(|| Section::new("In Play", lines)));
        let has_words = program.declared_value(variant, Key::Text).is_some_and(|text| !text.is_none());
        let rules = (!has_words).then(|| special(subject));
        let chapters = [cards::decks(subject), tables(subject)].into_iter().chain(rules);
        section.parts.extend(chapters.flat_map(Section::into_parts));
    }
    Some(section)
}

/// A variant's words, and its options with their values.
fn outline<'a>(
    program: &Program,
    switch: &Switch,
    value: impl Fn(FieldId) -> &'a Value,
    label: &str,
) -> Section {
    let text = |key| program.declared_value(switch.variant, key).and_then(Value::as_str).unwrap_or_default();
    let is_ours = program.sources.is_bundled(program.declared(switch.variant).span);
    let mut body = paragraphs(&if is_ours { uncited(text(Key::Text)) } else { text(Key::Text).to_owned() });
    let option = |&option: &FieldId| {
        let (field, value) = (program.field(option), shown(program, value(option)).replace('_', " "));
        let about = one_line(&field.text);
        let about = if about.is_empty() { about } else { format!("({})", about.trim_end_matches('.')) };
        italic(field.heading().to_lowercase()).and(" ", Prose::plain(joined([value, about], " ")))
    };
    let options = switch.options.iter().map(option).reduce(|all, next| all.and("; ", next));
    body.extend(options.map(|options| Node::Paragraph(Prose::strong(format!("{label}:")).and(" ", options))));
    let author = Some(text(Key::Author))
        .filter(|it| !it.is_empty())
        .map(|it| format!("By {}.", it.trim_end_matches('.')));
    body.extend(note(&joined([&author.unwrap_or_default(), text(Key::Source)], " ")));
    Section::new(heading(program.name(switch.variant)), body)
}
