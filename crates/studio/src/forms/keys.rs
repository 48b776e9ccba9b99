//! A thing's keys, as controls.

use sabretache_ide::Edit;
use sabretache_model::{FieldId, Key, KindId, Storage, Thing};
use sabretache_rosters::shown;
use sabretache_source::{abridged, fold, heading, one_line};
use sabretache_syntax::ast::{Item, ItemKind};
use serde::Serialize;
use serde_json::Value as Json;

use super::draft::{Draft, Excerpt, Subject};
use super::inputs::Input;
use super::{cards, counted, forces, scenario};
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};

#[derive(Clone, Serialize)]
pub struct Control {
    pub key: String,
    pub label: String,
    pub about: String,
    #[serde(flatten)]
    pub input: Input,
    /// Null if it is not given.
    pub value: Json,
    /// What it comes to if it is not given, where that is known.
    pub usual: String,
    /// What it means to leave it blank, if that is more than having the usual value.
    pub blank: String,
    pub required: bool,
    /// What is given, if the control cannot hold that.
    pub written: Option<Excerpt>,
}

impl Control {
    pub fn new(key: &str, label: &str, input: Input) -> Control {
        let (key, label, about, usual) = (key.to_owned(), label.to_owned(), String::new(), String::new());
        Control {
            key,
            label,
            about,
            input,
            value: Json::Null,
            usual,
            blank: String::new(),
            required: false,
            written: None,
        }
    }

    /// For a field of a thing, as the last of some holders to give it has it.
    pub fn of(draft: &Draft, id: FieldId, of: Thing, input: Input, holders: &[&Item]) -> Control {
        let (program, field) = (draft.program(), draft.program().field(id));
        let label = field.label.clone().unwrap_or_else(|| heading(&field.name));
        let mut control = Control {
            about: forces::in_own_words(draft, &one_line(&field.text)),
            ..Control::new(&field.name, &label, input)
        };
        match given(draft, id, holders) {
            Some(entry @ Item { kind: ItemKind::Key { values, .. }, .. }) => {
                match control.input.read(&program.sources, values) {
                    Some(value) => control.value = value,
                    None => control.written = entries::value_span(entry).map(|span| draft.excerpt(span)),
                }
            }
            _ => {
                let value = draft.value(id, of);
                control.value = control.input.holding(program, value);
                control.usual = abridged(&one_line(&shown(program, value)));
            }
        }
        control
    }
}

/// The rest of a thing's keys, and what else is in its braces.
#[derive(Serialize)]
pub struct More {
    controls: Vec<Control>,
    source: Vec<Excerpt>,
}

/// The last entry that gives a field, by its name or an alias.
fn given<'a>(draft: &Draft, id: FieldId, holders: &[&'a Item]) -> Option<&'a Item> {
    let field = draft.program().field(id);
    let names = || std::iter::once(&field.name).chain(&field.aliases);
    holders.iter().rev().find_map(|holder| names().find_map(|name| entries::key(holder, name)))
}

/// An author's field hides a bundled one of the same name.
fn field(draft: &Draft, kind: KindId, key: &str) -> Option<FieldId> {
    let program = draft.program();
    let is_key = |&id: &FieldId| {
        let field = program.field(id);
        field.name == key && field.is_stored() && !field.built_in
    };
    program.kind(kind).fields.iter().copied().rfind(is_key)
}

fn input(draft: &Draft, thing: Thing, id: FieldId) -> Option<Input> {
    let field = draft.program().field(id);
    cards::picture_input(draft, thing, field).unwrap_or_else(|| Input::of(draft.program(), field))
}

/// None if the game has no such key.
pub fn control(draft: &Draft, subject: &Subject, key: impl AsRef<str>) -> Option<Control> {
    let id = field(draft, subject.thing.kind, key.as_ref())?;
    Some(Control::of(draft, id, subject.thing, input(draft, subject.thing, id)?, &draft.holders(subject)))
}

pub fn controls(draft: &Draft, subject: &Subject, keys: &[impl AsRef<str>]) -> Vec<Control> {
    keys.iter().filter_map(|key| control(draft, subject, key)).collect()
}

/// All but the keys that are `shown` already, and the entries that `is_shown`. The author's own keys come first.
pub fn more(
    draft: &Draft,
    subject: &Subject,
    shown: &[impl AsRef<str>],
    is_shown: impl Fn(&Item) -> bool,
) -> More {
    let (program, holders) = (draft.program(), draft.holders(subject));
    let mut fields = program.kind(subject.thing.kind).fields.clone();
    fields.retain(|&id| {
        let it = program.field(id);
        // A track with no label is most often a rule's own note of how play is going.
        let is_for_authors = it.storage == Storage::Property
            || it.label.is_some()
            || !program.sources.is_bundled(it.span)
            || given(draft, id, &holders).is_some();
        is_for_authors && field(draft, it.kind, &it.name) == Some(id)
    });
    let is_aside = |name: &str| {
        [Key::Text, Key::Source].iter().any(|key| key.name() == name) || name.starts_with("map_")
    };
    fields.sort_by_key(|&id| (!draft.is_own(program.field(id).span), is_aside(&program.field(id).name)));
    let is_new = |id: &&FieldId| !shown.iter().any(|key| key.as_ref() == program.field(**id).name);
    let controls =
        fields.iter().filter(is_new).filter_map(|&id| control(draft, subject, &program.field(id).name));
    let controls: Vec<Control> = controls.collect();

    let keys = shown.iter().map(AsRef::as_ref).chain(controls.iter().map(|control| &*control.key));
    let held: Vec<_> =
        keys.filter_map(|key| field(draft, subject.thing.kind, key)).map(|id| program.field(id)).collect();
    let has_control = |item: &Item| match &item.kind {
        ItemKind::Key { key, .. } => {
            held.iter().any(|it| fold(&it.name) == key.key || it.aliases.contains(&key.key))
        }
        _ => false,
    };
    let rest = holders.iter().flat_map(|holder| entries::body(holder));
    let source =
        rest.filter(|item| !has_control(item) && !is_shown(item)).map(|item| draft.excerpt(item.span));
    More { source: source.collect(), controls }
}

pub fn set(draft: &Draft, subject: &Subject, key: &str, value: &Json) -> HttpResult<Vec<Edit>> {
    let (program, thing) = (draft.program(), subject.thing);
    let found = field(draft, thing.kind, key).and_then(|id| Some((id, input(draft, thing, id)?)));
    let (id, input) = found.ok_or_else(|| HttpError::new(format!("There is no key called `{key}` here.")))?;
    let (holders, mut source) = (draft.holders(subject), input.written(value)?);
    if subject.count.is_some() && key == Key::Troop.name() {
        return counted::change_troop(draft, subject, value.as_str().unwrap_or_default());
    }
    // A key that says nothing is taken out, unless that would uncover another's value.
    let (entry, declared) = (given(draft, id, &holders), program.declared(thing));
    let stands_alone = draft.is_own(declared.span) && declared.parent.is_none() && thing.kind != KindId::UNIT;
    let is_blank = *value == "" || *value == false && !program.field(id).default.is_yes();
    if is_blank && stands_alone && entry.is_some() {
        source = None;
    }
    let spelt = match entry {
        Some(Item { kind: ItemKind::Key { key, .. }, .. }) => key.key.replace(' ', "_"),
        _ => key.replace(' ', "_"),
    };
    Ok(with_key(draft, subject, &spelt, source))
}

fn with_key(draft: &Draft, subject: &Subject, key: &str, source: Option<String>) -> Vec<Edit> {
    let (program, thing) = (draft.program(), subject.thing);
    let is_undeclared = draft.holders(subject).is_empty();
    match (subject.count, forces::unnamed_leaders_force(program, thing), source) {
        (Some(count), _, source) => entries::with_keys(draft.project(), count, &[(key, source)]),
        (_, Some(force), Some(source)) if is_undeclared => {
            forces::with_leader(draft, force, program.name(thing), &[format!("{key}: {source}")])
        }
        (_, _, Some(source)) if thing == Thing::SCENARIO && program.declared(thing).versions.is_empty() => {
            vec![scenario::declared(draft, draft.scenario.title(), &[format!("{key}: {source}")])]
        }
        (_, _, source) => things::with_keys(&draft.scenario, thing, &[(key, source)]),
    }
}
