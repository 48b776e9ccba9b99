//! The values that rule code computes with.

use sabretache_geometry::{Body, Point};

use crate::{EvalError, KindId, List, Type};

/// A counted reference. With no weak count, one that is not shared is changed without an atomic instruction.
pub type Shared<T> = triomphe::Arc<T>;

/// Something declared by name: an army, a unit, a weapon, one of a set of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thing {
    pub kind: KindId,
    pub index: u32,
}

impl Thing {
    /// The one thing that tracks with no `per` belong to.
    pub const GAME: Thing = Thing { kind: KindId::GAME, index: 0 };
    /// The scenario being played.
    pub const SCENARIO: Thing = Thing { kind: KindId::SCENARIO, index: 0 };

    pub fn new(kind: KindId, index: usize) -> Thing {
        Thing { kind, index: index as u32 }
    }
}

/// A card's name, or one physical copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// Its declaration, among the things of [`KindId::CARD`].
    pub name: u32,
    /// One more than the index of the thing that it takes as a parameter, or nought.
    pub argument: u32,
    /// One more than the number of the physical copy, or nought for a mere name.
    pub copy: u32,
}

impl Card {
    pub fn named(name: u32) -> Card {
        Card { name, argument: 0, copy: 0 }
    }

    /// What is printed on it: the same for all of its copies.
    pub fn face(self) -> Card {
        Card { copy: 0, ..self }
    }

    pub fn thing(self) -> Thing {
        Thing { kind: KindId::CARD, index: self.name }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    pub count: u16,
    pub sides: u16,
    pub bonus: i32,
}

impl Die {
    pub fn lowest(self) -> i64 {
        i64::from(self.count) + i64::from(self.bonus)
    }

    pub fn highest(self) -> i64 {
        i64::from(self.count) * i64::from(self.sides) + i64::from(self.bonus)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub kind: u16,
    pub parts: Vec<Value>,
}

/// What an action is filled in with, once somebody means to take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Army,
    Unit,
    Leader,
    Target,
    Trigger,
    From,
    Distance,
    /// Degrees, positive to the right.
    Turn,
    /// The greatest distance that the player may ask for.
    Furthest,
    /// The greatest turn that the player may ask for.
    Sharpest,
    /// What a bot makes of it.
    Score,
}

impl Part {
    /// Each part, its name in the language, and its type.
    pub const ALL: [(Part, &str, Type); 11] = [
        (Part::Army, "army", Type::SEAT),
        (Part::Unit, "unit", Type::UNIT),
        (Part::Leader, "leader", Type::Thing(KindId::LEADER)),
        (Part::Target, "target", Type::Anything),
        (Part::Trigger, "trigger", Type::ACTION),
        (Part::From, "from", Type::Point),
        (Part::Distance, "distance", Type::Length),
        (Part::Turn, "turn", Type::Whole),
        (Part::Furthest, "furthest", Type::Length),
        (Part::Sharpest, "sharpest", Type::Whole),
        (Part::Score, "score", Type::Number),
    ];
}

/// An action with its actor, target and amounts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub action: u32,
    /// How many of its parts a rule may read: all, unless it is a `sketch`.
    pub known: u8,
    pub parts: [Value; Part::ALL.len()],
}

impl Order {
    #[inline(always)]
    pub fn new(action: u32) -> Order {
        use Value::{Length, None, Whole};
        let parts = [None, None, None, None, None, None, Length(0), Whole(0), None, None, None];
        Order { action, known: Part::ALL.len() as u8, parts }
    }

    /// Whether it is as [`Order::new`] made it, but for its army.
    #[inline(always)]
    pub fn is_bare(&self) -> bool {
        use Value::{Length, None, Whole};
        matches!(self.parts, [_, None, None, None, None, None, Length(0), Whole(0), None, None, None])
            && usize::from(self.known) == Part::ALL.len()
    }

    pub fn get(&self, part: Part) -> &Value {
        &self.parts[part as usize]
    }

    /// Who takes it: its unit, else its leader, else its army.
    pub fn actor(&self) -> &Value {
        let actors = [Part::Unit, Part::Leader].map(|part| self.get(part));
        actors.into_iter().find(|actor| !actor.is_none()).unwrap_or(self.get(Part::Army))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    pub unit: u32,
    pub body: Body,
}

/// Derived equality tells every copy of a card apart. The language's own is [`Value::same`].
#[derive(Debug, Default, PartialEq, Eq, Hash)]
// A tag of four bytes keeps every payload aligned, which makes moving a value several times cheaper.
#[repr(u32)]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Whole(i64),
    /// In lowest terms, with a denominator above one.
    Fraction {
        bottom: u32,
        top: i64,
    },
    /// In micrometres, of which both an inch and a centimetre are a whole number.
    Length(i64),
    Class(u8),
    Die(Die),
    Point(Point),
    Thing(Thing),
    Card(Card),
    Pile(u32),
    List(List),
    Order(Shared<Order>),
    Text(Shared<String>),
    Range(Shared<[Value; 2]>),
    Record(Shared<Record>),
    Footprint(Shared<Footprint>),
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        // Apart from the rest, these sorts are copied by one move, with no choice among them.
        match self {
            _ if self.is_scalar() => self.copied(),
            Value::None => Value::None,
            _ => self.shared(),
        }
    }
}

macro_rules! accessors {
    ($($name:ident: $variant:ident -> $ty:ty,)*) => {$(
        #[inline]
        pub fn $name(&self) -> Result<$ty, EvalError> {
            match self {
                Value::$variant(inner) => Ok(*inner),
                other => Err(other.misplaced()),
            }
        }
    )*};
}

impl Value {
    accessors! {
        whole: Whole -> i64,
        length: Length -> i64,
        die: Die -> Die,
        point: Point -> Point,
        card: Card -> Card,
        pile: Pile -> u32,
    }

    /// Visits it, and all that is in it.
    pub fn walk(&self, visit: &mut impl FnMut(&Value)) {
        visit(self);
        let parts = match self {
            Value::Record(record) => &record.parts[..],
            Value::Order(order) => &order.parts[..],
            other => other.items(),
        };
        parts.iter().for_each(|part| part.walk(visit));
    }

    pub fn text(text: impl Into<String>) -> Value {
        Value::Text(Shared::new(text.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value::List(List::from_iter(items))
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        matches!(self, Value::None)
    }

    /// Whether it owns nothing, so that dropping it does nothing.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        use Value::*;
        !matches!(self, Text(_) | List(_) | Range(_) | Record(_) | Order(_) | Footprint(_))
    }

    /// Whether it is plain, and not none.
    #[inline]
    pub fn is_scalar(&self) -> bool {
        use Value::*;
        matches!(
            self,
            Bool(_)
                | Whole(_)
                | Fraction { .. }
                | Length(_)
                | Class(_)
                | Die(_)
                | Point(_)
                | Thing(_)
                | Card(_)
                | Pile(_)
        )
    }

    /// A copy of a scalar.
    #[inline]
    fn copied(&self) -> Value {
        match *self {
            Value::Bool(yes) => Value::Bool(yes),
            Value::Whole(whole) => Value::Whole(whole),
            Value::Fraction { bottom, top } => Value::Fraction { bottom, top },
            Value::Length(length) => Value::Length(length),
            Value::Class(class) => Value::Class(class),
            Value::Die(die) => Value::Die(die),
            Value::Point(point) => Value::Point(point),
            Value::Thing(thing) => Value::Thing(thing),
            Value::Card(card) => Value::Card(card),
            Value::Pile(pile) => Value::Pile(pile),
            _ => unreachable!("only a scalar is copied"),
        }
    }

    /// Another reference to a value that is not plain.
    #[inline(never)]
    fn shared(&self) -> Value {
        match self {
            Value::List(items) => Value::List(items.clone()),
            Value::Order(order) => Value::Order(order.clone()),
            _ => self.shared_seldom(),
        }
    }

    #[inline(never)]
    fn shared_seldom(&self) -> Value {
        match self {
            Value::Text(text) => Value::Text(text.clone()),
            Value::Range(ends) => Value::Range(ends.clone()),
            Value::Record(record) => Value::Record(record.clone()),
            Value::Footprint(footprint) => Value::Footprint(footprint.clone()),
            _ => Value::None,
        }
    }

    #[inline]
    pub fn is_yes(&self) -> bool {
        matches!(self, Value::Bool(true))
    }

    /// The declaration that this is, or is a copy or an order of.
    #[inline(always)]
    pub fn thing(&self) -> Result<Thing, EvalError> {
        if let Value::Thing(thing) = self {
            return Ok(*thing);
        }
        match self {
            Value::Card(card) => Ok(card.thing()),
            Value::Order(order) => Ok(Thing { kind: KindId::ACTION, index: order.action }),
            other => Err(other.misplaced()),
        }
    }

    /// The index of that declaration.
    #[inline(always)]
    pub fn index(&self) -> Option<u32> {
        if let Value::Thing(thing) = self {
            return Some(thing.index);
        }
        match self {
            Value::Order(order) => Some(order.action),
            Value::Card(card) => Some(card.name),
            _ => None,
        }
    }

    /// A list's items. `none` has none.
    #[inline]
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The language's `==`: cards and actions go by name, and a text's case does not matter.
    #[inline(always)]
    pub fn same(&self, other: &Value) -> bool {
        self.same_at_a_glance(other).unwrap_or_else(|| self.same_in_depth(other))
    }

    /// The same, for the commonest sorts, which need no looking into.
    #[inline(always)]
    pub fn same_at_a_glance(&self, other: &Value) -> Option<bool> {
        if let (Value::Thing(a), Value::Thing(b)) = (self, other) {
            return Some(a == b);
        }
        match (self, other) {
            (Value::Whole(a), Value::Whole(b)) => Some(a == b),
            (Value::Pile(a), Value::Pile(b)) => Some(a == b),
            (Value::Thing(thing), Value::Order(order)) | (Value::Order(order), Value::Thing(thing)) => {
                Some(*thing == Thing { kind: KindId::ACTION, index: order.action })
            }
            (Value::None, value) | (value, Value::None) => Some(value.is_none()),
            _ => None,
        }
    }

    fn same_in_depth(&self, other: &Value) -> bool {
        let alike = |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.same(b));
        match (self, other) {
            (Value::Card(a), Value::Card(b)) => {
                a.name == b.name && (a.argument == b.argument || a.argument == 0 || b.argument == 0)
            }
            (Value::Order(_), _) | (_, Value::Order(_)) => self.thing().ok() == other.thing().ok(),
            (Value::Text(a), Value::Text(b)) => {
                a == b || sabretache_source::fold(a) == sabretache_source::fold(b)
            }
            (Value::List(a), Value::List(b)) => alike(a, b),
            (Value::Record(a), Value::Record(b)) => alike(&a.parts, &b.parts),
            _ => self == other,
        }
    }

    /// What is wrong with finding this value where another sort was needed.
    #[cold]
    #[inline(never)]
    pub fn misplaced(&self) -> EvalError {
        if self.is_none() { EvalError::None } else { EvalError::WrongSort }
    }
}

impl From<Thing> for Value {
    fn from(thing: Thing) -> Value {
        if thing.kind == KindId::CARD { Value::Card(Card::named(thing.index)) } else { Value::Thing(thing) }
    }
}

impl From<bool> for Value {
    fn from(yes: bool) -> Value {
        Value::Bool(yes)
    }
}

impl From<i64> for Value {
    fn from(whole: i64) -> Value {
        Value::Whole(whole)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::None, Into::into)
    }
}
