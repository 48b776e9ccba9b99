//! A variant as a section of a book: its words, its options, and what it brings.

use sabretache_model::{FieldId, Key, KindId, Program, Switch, Thing, Value};
use sabretache_print::book::Node;
use sabretache_print::{Entry, Prose, QuickBlock};
use sabretache_rosters::Scene;
use sabretache_source::{heading, joined, one_line};

use super::section::{Section, note, paragraphs, term};
use super::{Subject, rules};
use crate::quick_reference;
use crate::reference::uncited;

/// A variant that changes no more lines of the quick reference than this is left to its `text`.
const FEW_LINES: usize = 3;

/// Where the values of a variant's options come from.
#[derive(Clone, Copy)]
pub(super) enum Settings<'a> {
    /// A scenario that switches it on.
    Chosen(&'a Scene),
    /// A game that gives it none.
    Default(&'a Scene),
    Unknown,
}

/// A variant that is on in `program`. If that game could be set up, `subject` is the variant in it. `usual` is
/// the quick reference without it, unless the game had to be lent armies: what depends on those is then not told.
pub fn variant(
    program: &Program,
    name: &str,
    subject: Option<&Subject>,
    usual: Option<&[QuickBlock]>,
) -> Option<Section> {
    let variant = program.find(KindId::VARIANT, name)?;
    let switch = program.switches.iter().find(|switch| switch.variant == variant)?;
    let settings = subject.zip(usual).map_or(Settings::Unknown, |(it, _)| Settings::Default(it.scene));
    let mut section = outline(program, switch, settings);
    if let Some(subject) = subject {
        section.parts.extend(usual.and_then(|usual| in_play(subject, usual)));
        let has_words = program.declared_value(variant, Key::Text).is_some_and(|text| !text.is_none());
        let chapters =
            subject.chapters_of_things().into_iter().chain((!has_words).then(|| rules::special(subject)));
        section.parts.extend(chapters.flat_map(Section::into_parts));
    }
    Some(section)
}

/// Where a variant has much to say on the quick reference, its `text` cannot have said it all.
fn in_play(subject: &Subject, usual: &[QuickBlock]) -> Option<Section> {
    let program = subject.scene.program();
    let is_told = |label: &str| {
        program.find(KindId::VARIANT, label).is_some()
            || program.find(KindId::ACTION, label).is_some_and(|action| subject.owns(action))
    };
    let is_new = |it: &&Entry| {
        !is_told(&it.label) && usual.iter().flat_map(|block| &block.entries).all(|old| old.text != it.text)
    };
    let blocks = quick_reference(subject.scene).ok()?;
    let lines =
        Vec::from_iter(blocks.iter().flat_map(|block| &block.entries).filter(is_new).map(rules::line));
    (lines.len() > FEW_LINES).then(|| Section::new("In Play", lines))
}

/// A variant's words, and its options with their values.
pub(super) fn outline(program: &Program, switch: &Switch, settings: Settings) -> Section {
    let text = |key| program.declared_value(switch.variant, key).and_then(Value::as_str).unwrap_or_default();
    let is_ours = program.sources.is_bundled(program.declared(switch.variant).span);
    let mut body = paragraphs(&if is_ours { uncited(text(Key::Text)) } else { text(Key::Text).to_owned() });
    let options = switch.options.iter().map(|&it| vec![Node::Paragraph(option(program, it, settings))]);
    body.extend((!switch.options.is_empty()).then(|| Node::List(None, options.collect())));
    let author = Some(text(Key::Author))
        .filter(|it| !it.is_empty())
        .map(|it| format!("By {}.", it.trim_end_matches('.')));
    body.extend(note(&joined([&author.unwrap_or_default(), text(Key::Source)], " ")));
    Section::new(heading(program.name(switch.variant)), body)
}

fn option(program: &Program, option: FieldId, settings: Settings) -> Prose {
    let (field, value) = (program.field(option), |scene: &Scene| {
        Some(scene.show(scene.set_up.slot(option, Thing::GAME)).replace('_', " ")).filter(|it| !it.is_empty())
    });
    let (name, about) = (field.heading(), one_line(&field.text));
    let (name, words) = match settings {
        Settings::Chosen(scene) => (joined([name, value(scene).unwrap_or_default()], ": "), about),
        Settings::Default(scene) => (
            name,
            joined([about].into_iter().chain(value(scene).map(|it| format!("The default is {it}."))), " "),
        ),
        Settings::Unknown => (name, about),
    };
    term(&name, Prose::plain(words))
}
