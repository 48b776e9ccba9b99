//! Values and types as people read them.

use std::fmt::{self, Write};

use sabretache_source::{limits, listed};

use crate::{Card, Die, KindId, Measure, Order, Part, Program, Thing, Type, Value};

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "d{}", self.sides)?;
        if self.bonus == 0 { Ok(()) } else { write!(f, "{:+}", self.bonus) }
    }
}

impl Measure {
    /// A length as a bare number of this measure, to two places at most.
    pub fn number(self, length: i64) -> String {
        let text = format!("{:.2}", length as f64 / self.micrometres() as f64);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    pub fn show(self, length: i64) -> String {
        match self {
            Measure::Inches => format!("{}\"", self.number(length)),
            Measure::Centimetres => format!("{} cm", self.number(length)),
        }
    }
}

impl Program {
    /// A value as it is filled into a text.
    pub fn show(&self, value: &Value) -> String {
        let mut text = String::new();
        self.show_into(value, &mut text);
        text
    }

    /// Adds a value to a text, stopping soon after the longest text allowed.
    pub fn show_into(&self, value: &Value, text: &mut String) {
        // Writing to a `String` cannot fail.
        let _ = match value {
            _ if text.len() > limits::TEXT => Ok(()),
            Value::None => text.write_str("none"),
            Value::Bool(yes) => text.write_str(if *yes { "yes" } else { "no" }),
            Value::Whole(n) => write!(text, "{n}"),
            Value::Fraction { top, bottom } if 1000 % bottom == 0 => {
                write!(text, "{}", *top as f64 / f64::from(*bottom))
            }
            Value::Fraction { top, bottom } => write!(text, "{top}/{bottom}"),
            Value::Length(length) => text.write_str(&self.measure.show(*length)),
            Value::Class(class) => {
                text.write_str(["I", "II", "III", "IV", "V"][usize::from(*class).clamp(1, 5) - 1])
            }
            Value::Die(die) => write!(text, "{die}"),
            Value::Point(point) => {
                write!(
                    text,
                    "[{}, {}]",
                    self.measure.number(point.x.into()),
                    self.measure.number(point.y.into())
                )
            }
            Value::Thing(thing) => text.write_str(self.name(*thing)),
            Value::Card(card) => text.write_str(&self.card_name(*card)),
            Value::Pile(pile) => text.write_str(&self.pile_name(*pile)),
            Value::Text(inner) => text.write_str(inner),
            Value::List(items) => return self.show_each(items, ", ", text),
            Value::Range(ends) => return self.show_each(&ends[..], "..", text),
            Value::Record(record) => {
                let _ = write!(text, "{}(", self.records[usize::from(record.kind)].name);
                self.show_each(&record.parts, ", ", text);
                text.write_str(")")
            }
            Value::Order(order) => {
                text.write_str(self.name(Thing { kind: KindId::ACTION, index: order.action }))
            }
            Value::Footprint(footprint) => return self.show_into(&Value::Point(footprint.body.at()), text),
        };
    }

    fn show_each(&self, values: &[Value], separator: &str, text: &mut String) {
        for (n, value) in values.iter().enumerate() {
            if text.len() > limits::TEXT {
                return;
            }
            text.push_str(if n == 0 { "" } else { separator });
            self.show_into(value, text);
        }
    }

    /// A card's name, with its parameter after it: `Orders (Sir Hugh)`.
    pub fn card_name(&self, card: Card) -> String {
        let name = self.name(card.thing());
        match self.card_argument(card) {
            Some(argument) => format!("{name} ({})", self.name(argument)),
            None => name.to_owned(),
        }
    }

    pub fn card_argument(&self, card: Card) -> Option<Thing> {
        Some(Thing { kind: self.declared(card.thing()).takes?, index: card.argument.checked_sub(1)? })
    }

    /// `Red's deck`, or `rally` for a shared pile.
    pub fn pile_name(&self, pile: u32) -> String {
        let pile = &self.piles[pile as usize];
        let name = self.field(pile.field).name.replace('_', " ");
        if pile.of == Thing::GAME { name } else { format!("{}'s {name}", self.name(pile.of)) }
    }

    /// An order without its actor: `Wheel 45° left, 6"`, `Fire: Blue Pikes 1`.
    pub fn show_order(&self, order: &Order) -> String {
        let mut text = self.name(Thing { kind: KindId::ACTION, index: order.action }).to_owned();
        if !order.get(Part::Target).is_none() {
            text = format!("{text}: {}", self.show(order.get(Part::Target)));
        }
        let turn = order.get(Part::Turn).whole().unwrap_or(0);
        if turn != 0 {
            text = format!("{text} {}° {}", turn.unsigned_abs(), if turn < 0 { "left" } else { "right" });
        }
        match order.get(Part::Distance) {
            Value::Length(length @ 1..) if !order.get(Part::Furthest).is_none() => {
                format!("{text}{} {}", if turn == 0 { "" } else { "," }, self.measure.show(*length))
            }
            _ => text,
        }
    }

    /// A type as it is written in source.
    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Unknown | Type::Anything => "anything",
            Type::None => "none",
            Type::Nothing => "nothing",
            Type::Bool => "yes or no",
            Type::Whole => "whole",
            Type::Number => "number",
            Type::Length => "length",
            Type::Text => "text",
            Type::Die => "die",
            Type::Class => "class",
            Type::Direction => "direction",
            Type::Point => "point",
            Type::Footprint => "footprint",
            Type::Place => "place",
            Type::Pile => "pile",
            Type::Range(_) => "range",
            Type::List(item) if **item == Type::None => "list",
            Type::List(item) => return format!("list of {}", self.type_name(item)),
            Type::Thing(kind) => &self.kind(*kind).name,
            Type::Either(kinds) => return listed(kinds.iter().map(|&kind| &self.kind(kind).name), "or"),
            Type::Record(record) => &self.records[usize::from(*record)].name,
        }
        .replace('_', " ")
    }

    /// A type as a sentence speaks of it: `a whole number`, `an army`.
    pub fn describe(&self, ty: &Type) -> String {
        let name = self.type_name(ty);
        match ty {
            Type::Unknown | Type::Anything | Type::None | Type::Nothing | Type::Bool => name,
            Type::Whole => "a whole number".into(),
            Type::Place => "something on the table".into(),
            Type::Footprint => "a unit or its footprint".into(),
            Type::Pile => "a pile of cards".into(),
            Type::Thing(kind) if self.kind(*kind).words && name.contains(" or ") => name,
            _ if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
            _ => format!("a {name}"),
        }
    }
}
