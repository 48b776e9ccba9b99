//! Reading and writing values in the interpreter's innermost loop, where most are plain and short-lived.

use std::sync::Arc;

use sabretache_model::{Operand, Order, Part, Program, Trouble, Value};
use sabretache_source::limits;

/// Runs some code with a copy of a value. The commonest sorts each get their own copy of that code,
/// which then writes the value straight to where it is going: three times as fast as `clone`.
macro_rules! by_sort {
    ($source:expr, |$value:ident| $then:expr) => {
        match $source {
            &Value::Thing(thing) => by_sort!(@ Value::Thing(thing), $value, $then),
            &Value::Bool(yes) => by_sort!(@ Value::Bool(yes), $value, $then),
            &Value::Whole(whole) => by_sort!(@ Value::Whole(whole), $value, $then),
            &Value::Length(length) => by_sort!(@ Value::Length(length), $value, $then),
            &Value::Card(card) => by_sort!(@ Value::Card(card), $value, $then),
            &Value::Pile(pile) => by_sort!(@ Value::Pile(pile), $value, $then),
            Value::None => by_sort!(@ Value::None, $value, $then),
            Value::List(items) => by_sort!(@ Value::List(items.clone()), $value, $then),
            Value::Order(order) => by_sort!(@ Value::Order(order.clone()), $value, $then),
            other => by_sort!(@ other.clone(), $value, $then),
        }
    };
    (@ $copy:expr, $value:ident, $then:expr) => {{
        let $value = $copy;
        $then
    }};
}
pub(crate) use by_sort;

/// `*place = value`, without calling `drop` for what owns nothing.
#[inline(always)]
pub(crate) fn put(place: &mut Value, value: Value) {
    if !place.is_plain() {
        release(place);
    }
    std::mem::forget(std::mem::replace(place, value));
}

#[inline(never)]
fn release(place: &mut Value) {
    *place = Value::None;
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
    put(parts.get_mut(part).ok_or(Trouble::WrongSort)?, value);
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
