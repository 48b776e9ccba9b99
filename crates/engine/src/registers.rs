//! Reading and writing values in the interpreter's innermost loop, where most are plain and short-lived.

use std::sync::Arc;

use sabretache_model::{Operand, Order, Part, Program, Trouble, Value};
use sabretache_source::limits;

/// `*place = source.clone()`, where the two may lie in one slice. The commonest sorts are written
/// straight into place: building a value first and then moving it stalls the processor.
macro_rules! copy_to {
    ($place:expr, $source:expr) => {
        match $source {
            &Value::Thing(thing) => put!($place, Thing(thing)),
            &Value::Bool(yes) => put!($place, Bool(yes)),
            &Value::Whole(whole) => put!($place, Whole(whole)),
            &Value::Length(length) => put!($place, Length(length)),
            &Value::Card(card) => put!($place, Card(card)),
            &Value::Pile(pile) => put!($place, Pile(pile)),
            &Value::Die(die) => put!($place, Die(die)),
            Value::None => std::mem::forget(std::mem::take(crate::registers::emptied($place))),
            Value::List(items) => put!($place, List(items.clone())),
            Value::Order(order) => put!($place, Order(order.clone())),
            other => {
                let value = other.clone();
                *$place = value;
            }
        }
    };
}

/// `*place = Value::Sort(inner)`, without calling `drop` for what owns nothing.
macro_rules! put {
    ($place:expr, $sort:ident($inner:expr)) => {{
        let inner = $inner;
        let place = crate::registers::emptied($place);
        std::mem::forget(std::mem::replace(place, Value::$sort(inner)));
    }};
}
pub(crate) use {copy_to, put};

/// A place that now holds nothing which needs dropping.
#[inline(always)]
pub(crate) fn emptied(place: &mut Value) -> &mut Value {
    if !place.is_plain() {
        release(place);
    }
    place
}

#[inline(never)]
fn release(place: &mut Value) {
    *place = Value::None;
}

/// `*place = value`, likewise.
#[inline(always)]
pub(crate) fn store(place: &mut Value, value: Value) {
    std::mem::forget(std::mem::replace(emptied(place), value));
}

/// `values.truncate(length)`, likewise.
#[inline(always)]
pub(crate) fn truncate(values: &mut Vec<Value>, length: usize) {
    while values.len() > length {
        if let Some(last) = values.last_mut().filter(|last| !last.is_plain()) {
            release(last);
        }
        std::mem::forget(values.pop());
    }
}

#[inline(always)]
pub(crate) fn read<'a>(program: &'a Program, registers: &'a [Value], operand: Operand) -> &'a Value {
    &(if operand.is_constant() { &program.constants[..] } else { registers })[operand.index()]
}

/// Roughly how much work it is to go through a value, so that work on long lists counts as many steps.
#[inline]
pub(crate) fn bulk(value: &Value) -> u64 {
    match value {
        Value::List(items) => items.len() as u64,
        Value::Text(text) => text.len() as u64 / 16,
        _ => 0,
    }
}

pub(crate) fn push(list: &mut Value, item: Value) -> Result<(), Trouble> {
    match list {
        Value::List(items) if items.len() >= limits::LIST => return Err(Trouble::LongList),
        Value::List(items) if !items.is_empty() => Arc::make_mut(items).push(item),
        empty => {
            let mut items = Vec::with_capacity(8);
            items.push(item);
            *empty = Value::List(Arc::new(items));
        }
    }
    Ok(())
}

/// A part of a record or an order. An action that has not been filled in has a new order's parts.
#[inline(always)]
pub(crate) fn part_of(whole: &Value, part: usize) -> Result<&Value, Trouble> {
    match whole {
        Value::Order(order) => order.parts.get(part),
        Value::Record(record) => record.parts.get(part),
        Value::Thing(_) if part == Part::Distance as usize => Some(&Value::Length(0)),
        Value::Thing(_) if part == Part::Turn as usize => Some(&Value::Whole(0)),
        Value::Thing(_) => Some(&Value::None),
        other => return Err(other.misplaced()),
    }
    .ok_or(Trouble::WrongSort)
}

pub(crate) fn set_part(whole: &mut Value, part: usize, mut value: Value) -> Result<(), Trouble> {
    if value.is_none() && part_of(whole, part)?.is_none() && !matches!(whole, Value::Thing(_)) {
        return Ok(());
    }
    if let Value::Thing(action) = whole {
        *whole = Value::Order(Arc::new(Order::new(action.index)));
    }
    let parts = match whole {
        Value::Order(order) => {
            forget_inner_orders(&mut value);
            &mut Arc::make_mut(order).parts[..]
        }
        Value::Record(record) => &mut Arc::make_mut(record).parts[..],
        other => return Err(other.misplaced()),
    };
    store(parts.get_mut(part).ok_or(Trouble::WrongSort)?, value);
    Ok(())
}

/// An order may hold another, but no deeper: a chain of them without end would overflow the stack.
fn forget_inner_orders(value: &mut Value) {
    let Value::Order(order) = value else { return };
    for part in [Part::Trigger, Part::Target] {
        if matches!(order.get(part), Value::Order(_) | Value::List(_) | Value::Record(_)) {
            Arc::make_mut(order).parts[part as usize] = Value::None;
        }
    }
}
