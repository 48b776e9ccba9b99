//! The plain keys of an area, whoever declared them, as the inspector shows and sets them.

use sabretache_ide::Edit;
use sabretache_model::{Field, FieldId, Key, KindId, Program, SeenBy, Thing, Type, Value};
use sabretache_rosters::Scene;
use sabretache_scenario::Scenario;
use sabretache_source::{fold, one_line};
use sabretache_syntax::quote;
use serde::Serialize;

use super::areas::Shape;
use crate::error::{HttpError, HttpResult};
use crate::rewrite::things;

/// Those that are in view from the start, as are an author's own and any that are given.
const CHIEF: [Key; 4] = [Key::Kind, Key::Class, Key::Points, Key::HeldBy];
const WIDTH: &str = "width";

#[derive(Serialize)]
pub struct Setting {
    key: String,
    label: String,
    about: String,
    /// Empty unless it is given.
    value: String,
    /// What it comes to, if it is not given.
    usual: String,
    is_chief: bool,
    #[serde(flatten)]
    input: Input,
}

#[derive(Serialize)]
#[serde(tag = "input", content = "choices", rename_all = "lowercase")]
enum Input {
    Number,
    Text,
    Choice(Vec<String>),
}

fn input(program: &Program, field: &Field) -> Option<Input> {
    let among = |values: Vec<Value>| Input::Choice(values.iter().map(|it| program.show(it)).collect());
    Some(match field.ty {
        _ if field.built_in || !field.is_stored() => return None,
        Type::Whole | Type::Number | Type::Length => Input::Number,
        Type::Text => Input::Text,
        Type::Bool => among([true, false].map(Value::Bool).into()),
        Type::Class => among((1..=5).map(Value::Class).collect()),
        Type::Thing(kind) => among(program.things(kind).map(Value::Thing).collect()),
        _ => return None,
    })
}

pub fn settings(scene: &Scene, area: Thing, shape: &Shape) -> Vec<Setting> {
    let program = scene.program();
    let setting = |&id: &FieldId| {
        let field = program.field(id);
        let applies = match &*field.name {
            WIDTH => matches!(shape, Shape::Path { .. }),
            name if name == Key::PlacedBy.name() => matches!(shape, Shape::Box { .. }),
            _ => field.seen_by != SeenBy::None,
        };
        let input = input(program, field).filter(|_| applies)?;
        let is_given = program.keys.contains_key(&(id, area.index));
        let shown = match if is_given { &scene.mustered } else { &scene.checked }.slot(id, area) {
            Value::None => String::new(),
            Value::Length(length) => program.measure.number(*length),
            Value::Fraction { top, bottom } => (*top as f64 / f64::from(*bottom)).to_string(),
            value => program.show(value),
        };
        let (value, usual) = if is_given { (shown, String::new()) } else { (String::new(), shown) };
        let is_authors = program.sources.get(field.span.file).is_some_and(|file| !file.bundled);
        Some(Setting {
            key: field.name.clone(),
            label: field.heading(),
            about: one_line(&field.text),
            is_chief: is_given
                || is_authors
                || field.name == WIDTH
                || CHIEF.iter().any(|it| it.name() == field.name),
            value,
            usual,
            input,
        })
    };
    let mut settings: Vec<Setting> = program.kind(area.kind).fields.iter().filter_map(setting).collect();
    settings.sort_by_key(|it| CHIEF.iter().position(|key| key.name() == it.key).unwrap_or(CHIEF.len()));
    settings
}

/// How a value from the inspector is written.
pub fn source(program: &Program, field: &Field, value: &str) -> HttpResult<String> {
    let source = match (input(program, field), &field.ty) {
        (Some(Input::Text), _) => Some(quote(value)),
        (Some(Input::Number), _) => {
            value.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| it.to_string())
        }
        (Some(_), &Type::Thing(kind)) => program.find(kind, value).map(|thing| {
            let declared = program.declared(thing);
            let is_word = declared.name.chars().all(|c| c.is_ascii_lowercase());
            let is_bare = is_word && kind != KindId::SEAT && program.sources.is_bundled(declared.span);
            if is_bare { declared.name.clone() } else { quote(&declared.name) }
        }),
        (Some(Input::Choice(choices)), _) => choices.into_iter().find(|choice| choice == value),
        (None, _) => None,
    };
    source.ok_or_else(|| HttpError::new(format!("{} cannot be {}.", field.heading(), quote(value))))
}

/// An empty value takes the key out.
pub fn set(scenario: &Scenario, area: Thing, key: &str, value: &str) -> HttpResult<Vec<Edit>> {
    let program = &scenario.program;
    let field = program
        .kind(area.kind)
        .fields
        .iter()
        .map(|&id| program.field(id))
        .rfind(|it| fold(&it.name) == fold(key));
    let field = field.ok_or_else(|| HttpError::new(format!("It no longer has a key called `{key}`.")))?;
    if field.name == WIDTH && value.parse().is_ok_and(|width: f64| width <= 0.0) {
        return Err(HttpError::new("Its width must be more than nothing."));
    }
    let value = (!value.is_empty()).then(|| source(program, field, value)).transpose()?;
    let is_left_to_a_player = value.is_some() && field.name == Key::PlacedBy.name();
    let name = field.name.replace(' ', "_");
    let keys = [(&*name, value)].into_iter().chain(is_left_to_a_player.then_some(("at", None)));
    Ok(things::with_keys(scenario, area, &keys.collect::<Vec<_>>()))
}
