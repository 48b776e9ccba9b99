//! The control that suits each type, and its values to and from source.

use sabretache_ide::unquoted;
use sabretache_model::{Field, Key, KindId, Measure, Origin, Program, Thing, Type, Value};
use sabretache_print::{COLOURS, Colour};
use sabretache_source::{FileId, Sources, fold, heading, one_line};
use sabretache_syntax::ast::{self, Expr, ExprKind, TextPart, UnaryOp};
use sabretache_syntax::{name_as_value, parse_expression, quote};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::error::{HttpError, HttpResult};

const COMPASS: [&str; 8] =
    ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];
const DICE: [&str; 6] = ["d4", "d6", "d8", "d10", "d12", "d20"];
const CLASSES: [&str; 5] = ["I", "II", "III", "IV", "V"];

#[derive(Clone, Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Input {
    Text,
    /// Text of several lines.
    Prose,
    Number {
        whole: bool,
        least: Option<f64>,
        most: Option<f64>,
        /// What follows a length.
        measure: &'static str,
    },
    Tick,
    Choice {
        choices: Vec<Choice>,
    },
    /// Any number of them.
    Choices {
        choices: Vec<Choice>,
    },
    /// One of these, or any other.
    Colour {
        choices: Vec<Choice>,
    },
    Emblem {
        choices: Vec<Choice>,
    },
    /// An expression, typed.
    Source,
}

#[derive(Clone, Default, Serialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
    /// Its description, or a colour's `#rrggbb`.
    pub about: String,
    /// Where it comes from.
    pub group: String,
    #[serde(skip)]
    pub source: String,
}

impl Choice {
    pub fn new(value: &str, label: &str, source: &str) -> Choice {
        Choice { value: value.into(), label: label.into(), source: source.into(), ..Choice::default() }
    }

    pub fn text(text: &str) -> Choice {
        Choice::new(text, text, &quote(text))
    }

    fn word(word: &&str) -> Choice {
        let label = if DICE.contains(word) { (*word).to_owned() } else { heading(word) };
        Choice::new(word, &label, word)
    }
}

/// Each thing of a kind, with those of the latest supplement, or the author's own, first.
pub fn things_of(program: &Program, kind: KindId) -> Vec<Choice> {
    let choice = |thing: Thing| {
        let declared = program.declared(thing);
        let is_word = program.kind(kind).words || kind == KindId::PERIOD;
        let is_common_noun =
            [KindId::TAG, KindId::CHECK].contains(&kind) || usize::from(kind.0) >= KindId::BUILT_IN.len();
        let source = match &declared.name {
            name if is_word => name_as_value(name).replace(['"'], "").replace(' ', "_"),
            name if is_common_noun => name_as_value(name),
            name => quote(name),
        };
        let is_written = |source: &String| {
            parse_expression(source, FileId::default()).is_ok_and(|it| matches!(it.kind, ExprKind::Name(_)))
        };
        let about = program.declared_value(thing, Key::Text).and_then(Value::as_str).unwrap_or_default();
        Choice {
            value: declared.name.clone(),
            label: heading(&declared.name),
            about: one_line(about),
            group: match declared.versions.first().map(|version| &version.origin) {
                Some(Origin::Supplement(name) | Origin::Variant(name)) => format!("From {name}"),
                _ => "Your own".to_owned(),
            },
            source: Some(source).filter(is_written).unwrap_or_else(|| quote(&declared.name)),
        }
    };
    let is_offered = |thing: &Thing| kind != KindId::CARD || thing.index != program.known.unseen_card;
    let all: Vec<Choice> = program.things(kind).filter(is_offered).map(choice).collect();
    all.chunk_by(|a, b| a.group == b.group).rev().flatten().cloned().collect()
}

impl Input {
    /// None if no control suits the field, or it has nothing to choose from.
    pub fn of(program: &Program, field: &Field) -> Option<Input> {
        let is = |key: Key| field.name == key.name() && field.kind != KindId::GAME;
        let words = |words: &[&str]| Input::Choice { choices: words.iter().map(Choice::word).collect() };
        let things = |ty: &Type| {
            let choices = ty.kinds().iter().flat_map(|&kind| things_of(program, kind)).collect::<Vec<_>>();
            Some(choices).filter(|choices| !choices.is_empty())
        };
        let end = |at: usize| match &field.range {
            Value::Range(ends) => number(program, &ends[at]),
            _ => None,
        };
        Some(match &field.ty {
            Type::Text if is(Key::Colour) => Input::Colour { choices: colours() },
            Type::Text if is(Key::Text) || is(Key::Briefing) || is(Key::Source) => Input::Prose,
            Type::Text => Input::Text,
            Type::Bool => Input::Tick,
            Type::Whole | Type::Number | Type::Length => Input::Number {
                whole: field.ty == Type::Whole,
                least: end(0).or(is(Key::Arrives).then_some(1.0)),
                most: end(1),
                measure: match program.measure {
                    _ if field.ty != Type::Length => "",
                    Measure::Inches => "\"",
                    Measure::Centimetres => " cm",
                },
            },
            Type::Die => words(&DICE),
            Type::Class => words(&CLASSES),
            Type::Direction if is(Key::Edge) => words(&[0, 2, 4, 6].map(|at| COMPASS[at])),
            Type::Direction => words(&COMPASS),
            Type::Thing(_) | Type::Either(_) => Input::Choice { choices: things(&field.ty)? },
            // A list of cards may hold one several times.
            Type::List(item) if matches!(**item, Type::Thing(kind) if kind != KindId::CARD) => {
                Input::Choices { choices: things(item)? }
            }
            _ => return None,
        })
    }

    /// What is written after a key, unless the control cannot hold that.
    pub fn read(&self, sources: &Sources, values: &[Expr]) -> Option<Json> {
        let chosen = |choices: &[Choice], value: &Expr| {
            let written = fold(&unquoted(sources.text(value.span)));
            choices.iter().find(|choice| fold(&choice.value) == written).map(|choice| json!(choice.value))
        };
        match (self, values) {
            (Input::Choices { choices }, [Expr { kind: ExprKind::List(items), .. }]) => {
                items.iter().map(|item| chosen(choices, item)).collect()
            }
            (Input::Choices { choices }, items) => items.iter().map(|item| chosen(choices, item)).collect(),
            (Input::Source, [first, ..]) => Some(json!(sources.text(first.span.to(values.last()?.span)))),
            (Input::Choice { choices }, [value]) => chosen(choices, value),
            (Input::Colour { choices } | Input::Emblem { choices }, [value]) => {
                chosen(choices, value).or_else(|| text(value).map(Json::from))
            }
            (Input::Text | Input::Prose, [value]) => text(value).map(Json::from),
            (Input::Tick, [Expr { kind: ExprKind::Bool(yes), .. }]) => Some(json!(yes)),
            (Input::Number { measure, .. }, [value]) => written_number(value, measure).map(Json::from),
            _ => None,
        }
    }

    /// A value of the game's, for a control that has no way to be left blank.
    pub fn holding(&self, program: &Program, value: &Value) -> Json {
        match self {
            Input::Tick => json!(value.is_yes()),
            Input::Choices { .. } => value.items().iter().map(|item| program.show(item)).collect(),
            Input::Prose => json!(value.as_str()),
            _ => Json::Null,
        }
    }

    /// The source of what has been put in it, or none if it has been cleared.
    pub fn written(&self, value: &Json) -> HttpResult<Option<String>> {
        let chosen = |choices: &[Choice], value: &Json| {
            let choice = choices.iter().find(|choice| *value == choice.value);
            let source = choice.map(|choice| choice.source.clone());
            source.ok_or_else(|| HttpError::new(format!("{value} is not one of the choices.")))
        };
        Ok(Some(match (self, value) {
            (_, Json::Null) => return Ok(None),
            (Input::Choice { choices } | Input::Emblem { choices }, _) => chosen(choices, value)?,
            (Input::Choices { choices }, Json::Array(items)) => {
                let items = items.iter().map(|item| chosen(choices, item));
                format!("[{}]", items.collect::<HttpResult<Vec<_>>>()?.join(", "))
            }
            (Input::Colour { choices }, Json::String(colour)) => match colour.parse::<Colour>() {
                Ok(_) => chosen(choices, value).unwrap_or_else(|_| quote(colour)),
                Err(error) => return Err(HttpError::new(error.message)),
            },
            (Input::Text | Input::Prose, Json::String(words)) => text_source(words),
            (Input::Tick, Json::Bool(yes)) => (if *yes { "yes" } else { "no" }).to_owned(),
            (&Input::Number { whole, least, most, measure }, Json::Number(number)) => {
                let number = (number.as_f64().unwrap_or_default() * 1000.0).round() / 1000.0 + 0.0;
                match (least.filter(|&least| number < least), most.filter(|&most| number > most)) {
                    (Some(least), _) => {
                        return Err(HttpError::new(format!("That must be at least {least}.")));
                    }
                    (_, Some(most)) => return Err(HttpError::new(format!("That can be at most {most}."))),
                    _ if whole && number.fract() != 0.0 => {
                        return Err(HttpError::new("That must be a whole number."));
                    }
                    _ => format!("{number}{measure}"),
                }
            }
            (Input::Source, Json::String(source)) if parse_expression(source, FileId::default()).is_ok() => {
                source.trim().to_owned()
            }
            _ => return Err(HttpError::new(format!("{value} cannot go there."))),
        }))
    }
}

fn colours() -> Vec<Choice> {
    let choice = |(name, colour): &(&str, Colour)| Choice { about: colour.to_string(), ..Choice::word(name) };
    COLOURS.iter().map(choice).collect()
}

fn number(program: &Program, value: &Value) -> Option<f64> {
    match *value {
        Value::Whole(whole) => Some(whole as f64),
        Value::Length(length) => Some(length as f64 / program.measure.micrometres() as f64),
        _ => None,
    }
}

fn written_number(value: &Expr, measure: &str) -> Option<f64> {
    match &value.kind {
        ExprKind::Whole(whole) => Some(*whole as f64),
        ExprKind::Fraction(top, bottom) => Some(*top as f64 / *bottom as f64),
        ExprKind::Length(top, bottom, written) => {
            let is_alike = matches!(
                (written, measure),
                (ast::Measure::Inches, "\"") | (ast::Measure::Centimetres, " cm")
            );
            is_alike.then(|| *top as f64 / *bottom as f64)
        }
        ExprKind::Unary(UnaryOp::Plus, inner) => written_number(inner, measure),
        ExprKind::Unary(UnaryOp::Minus, inner) => written_number(inner, measure).map(|number| -number),
        _ => None,
    }
}

/// Words in quotes, with nothing to fill in.
fn text(value: &Expr) -> Option<String> {
    match &value.kind {
        ExprKind::Name(name) if name.quoted => Some(name.text.clone()),
        ExprKind::Text(parts) => parts
            .iter()
            .map(|part| if let TextPart::Plain(plain) = part { Some(&**plain) } else { None })
            .collect(),
        _ => None,
    }
}

/// Several lines go in three quotes, if they would be read back just as they are.
fn text_source(words: &str) -> String {
    let line = |line: &str| match quote(line) {
        _ if line.is_empty() => String::new(),
        quoted => format!("  {}", &quoted[1..quoted.len() - 1]),
    };
    let long = format!("\"\"\"\n{}\n  \"\"\"", words.split('\n').map(line).collect::<Vec<_>>().join("\n"));
    let read = parse_expression(&long, FileId::default()).ok().and_then(|value| text(&value));
    if words.contains('\n') && read.as_deref() == Some(words) { long } else { quote(words) }
}
