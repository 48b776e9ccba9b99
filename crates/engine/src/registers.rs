//! Reading and writing values in the interpreter's innermost loop, where most are plain and short-lived.

use std::sync::Arc;

use sabretache_model::{EvalError, Operand, Order, Part, Program, Value};
use sabretache_source::limits;

use crate::watched::Slots;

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
            Value::None => crate::registers::store($place, Value::None),
            Value::List(items) => put!($place, List(items.clone())),
            Value::Order(order) => put!($place, Order(order.clone())),
            other => {
                let value = crate::registers::cloned(other);
                crate::registers::store($place, value);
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
pub(crate) fn cloned(value: &Value) -> Value {
    value.clone()
}

#[cold]
#[inline(never)]
fn release(place: &mut Value) {
    *place = Value::None;
}

/// `*place = value`, likewise.
#[inline(always)]
pub(crate) fn store(place: &mut Value, value: Value) {
    std::mem::forget(std::mem::replace(emptied(place), value));
}

/// An operand's value. There is none only if it is a field or a part of what has no such thing.
#[inline(always)]
pub(crate) fn read<'a>(
    program: &'a Program,
    registers: &'a [Value],
    tracks: Option<&'a Slots>,
    operand: &Operand,
) -> Option<&'a Value> {
    let register = |of: u16| registers.get(usize::from(of));
    match *operand {
        Operand::Register(register) => registers.get(register as usize),
        Operand::Constant(constant) => program.constants.get(constant as usize),
        Operand::Property { of, base } => slot(&program.fixed, base, register(of)?),
        Operand::Part { of, part } => part_of(register(of)?, part as usize),
        Operand::Track { of, base } => slot(tracks?, base, register(of)?),
        Operand::Slot(slot) => tracks?.get(slot as usize),
    }
}

/// The same as [`read`], and it tells of a track that it reads.
#[inline(always)]
pub(crate) fn read_telling<'a>(
    program: &'a Program,
    registers: &'a [Value],
    tracks: &'a Slots,
    operand: &Operand,
    mut tell: impl FnMut(usize),
) -> Option<&'a Value> {
    let slot = match *operand {
        Operand::Track { of, base } => base as usize + registers.get(usize::from(of))?.index()? as usize,
        Operand::Slot(slot) => slot as usize,
        _ => return read(program, registers, None, operand),
    };
    let value = tracks.get(slot)?;
    tell(slot);
    Some(value)
}

#[inline(always)]
pub(crate) fn slot<'a>(slots: &'a [Value], first: u32, of: &Value) -> Option<&'a Value> {
    slots.get(first as usize + of.index()? as usize)
}

/// How many values there are inside one, at any depth, so that work on large ones counts as many steps.
/// Lists that share their insides can hold more than could be counted, so it stops past the limit.
#[inline(always)]
pub(crate) fn bulk(value: &Value) -> u64 {
    if value.is_plain() { 0 } else { bulk_within(value, 0) }
}

fn bulk_within(value: &Value, so_far: u64) -> u64 {
    let parts = match value {
        Value::List(items) => &items[..],
        Value::Record(record) => &record.parts,
        Value::Order(order) => std::slice::from_ref(order.get(Part::Target)),
        Value::Text(text) => return so_far + text.len() as u64 / 16,
        _ => &[],
    };
    let mut count = so_far + parts.len() as u64;
    for part in parts.iter().filter(|part| !part.is_plain()) {
        if count > limits::STEPS {
            return u64::from(u32::MAX);
        }
        count = bulk_within(part, count);
    }
    count
}

/// `*list = list + more`, in place if nothing else holds the list. It gives how many items were copied.
pub(crate) fn extend(list: &mut Arc<Vec<Value>>, more: Arc<Vec<Value>>) -> Result<usize, EvalError> {
    if list.len() + more.len() > limits::LIST {
        return Err(EvalError::LongList);
    }
    if list.is_empty() {
        *list = more;
        return Ok(0);
    }
    let copied = more.len() + if Arc::strong_count(list) > 1 { list.len() } else { 0 };
    Arc::make_mut(list).extend_from_slice(&more);
    Ok(copied)
}

/// The same, for one item.
#[inline(never)]
pub(crate) fn push(list: &mut Value, item: Value) -> Result<usize, EvalError> {
    let mut copied = 0;
    match list {
        Value::List(items) if items.len() >= limits::LIST => return Err(EvalError::LongList),
        Value::List(items) if !items.is_empty() => {
            copied = if Arc::strong_count(items) > 1 { items.len() } else { 0 };
            Arc::make_mut(items).push(item);
        }
        empty => {
            let mut items = Vec::with_capacity(8);
            items.push(item);
            *empty = Value::List(Arc::new(items));
        }
    }
    Ok(copied)
}

/// A part of a record or an order. An action that has not been filled in has a new order's parts.
#[inline(always)]
pub(crate) fn part_of(whole: &Value, part: usize) -> Option<&Value> {
    if let Value::Order(order) = whole {
        order.parts.get(part).filter(|_| part < order.known.into())
    } else {
        part_of_other(whole, part)
    }
}

#[inline(never)]
fn part_of_other(whole: &Value, part: usize) -> Option<&Value> {
    match whole {
        Value::Record(record) => record.parts.get(part),
        Value::Thing(_) if part == Part::Distance as usize => Some(&Value::Length(0)),
        Value::Thing(_) if part == Part::Turn as usize => Some(&Value::Whole(0)),
        Value::Thing(_) => Some(&Value::None),
        _ => None,
    }
}

#[inline(never)]
pub(crate) fn set_part(whole: &mut Value, part: usize, mut value: Value) -> Result<(), EvalError> {
    if value.is_none()
        && part_of(whole, part).is_some_and(Value::is_none)
        && !matches!(whole, Value::Thing(_))
    {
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
    store(parts.get_mut(part).ok_or(EvalError::WrongSort)?, value);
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
