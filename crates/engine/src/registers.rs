//! Reading and writing values in the interpreter's innermost loop, where most are plain and short-lived.

use sabretache_model::{EvalError, List, Operand, Order, Part, Program, Shared, Value};
use sabretache_source::limits;

/// `*place = source.clone()`, where the two may lie in one slice. Each common sort goes straight into place.
macro_rules! copy_to {
    ($place:expr, $source:expr) => {{
        let source: &Value = $source;
        match source {
            _ if source.is_scalar() => crate::registers::put!($place, source.clone()),
            Value::None => crate::registers::put!($place, Value::None),
            Value::List(items) => crate::registers::put!($place, Value::List(items.clone())),
            Value::Order(order) => crate::registers::put!($place, Value::Order(order.clone())),
            _ => crate::registers::put!($place, source.clone()),
        }
    }};
}

/// `*place = value`, where working out the value may borrow what the place lies in.
macro_rules! put {
    ($place:expr, $value:expr) => {{
        let value = std::mem::ManuallyDrop::new($value);
        let place: &mut Value = $place;
        place.empty();
        std::mem::forget(std::mem::replace(place, std::mem::ManuallyDrop::into_inner(value)));
    }};
}
pub(crate) use {copy_to, put};

/// `*place = value`, with no call of `drop` for what owns nothing.
#[inline(always)]
pub(crate) fn store(place: &mut Value, value: Value) {
    put!(place, value)
}

/// An operand's value. There is none only if it is a field or a part of what has no such thing.
#[inline(always)]
pub(crate) fn read<'a>(
    program: &'a Program,
    registers: &'a [Value],
    tracks: &'a [Value],
    operand: &Operand,
) -> Option<&'a Value> {
    read_telling(program, registers, tracks, operand, |_| {})
}

/// The same, and it tells of a track that it reads.
#[inline(always)]
pub(crate) fn read_telling<'a>(
    program: &'a Program,
    registers: &'a [Value],
    tracks: &'a [Value],
    operand: &Operand,
    tell: impl FnOnce(usize),
) -> Option<&'a Value> {
    if let Operand::Register(at) | Operand::Constant(at) = *operand {
        let values =
            std::hint::select_unpredictable(operand.is_constant(), &program.constants[..], registers);
        return values.get(at as usize);
    }
    let (value, slot) = read_in_place(program, registers, tracks, operand)?;
    if slot != NO_TRACK {
        tell(slot);
    }
    Some(value)
}

const NO_TRACK: usize = usize::MAX;

/// A field or a part, with its slot if it is a track.
#[inline(never)]
fn read_in_place<'a>(
    program: &'a Program,
    registers: &'a [Value],
    tracks: &'a [Value],
    operand: &Operand,
) -> Option<(&'a Value, usize)> {
    match *operand {
        Operand::Part { of, part } => {
            Some((part_of(registers.get(usize::from(of))?, part as usize)?, NO_TRACK))
        }
        Operand::Property { of, base } | Operand::Track { of, base } => {
            let at = base as usize + registers.get(usize::from(of))?.index()? as usize;
            let is_track = matches!(operand, Operand::Track { .. });
            let (slots, slot) = if is_track { (tracks, at) } else { (&program.fixed[..], NO_TRACK) };
            Some((slots.get(at)?, slot))
        }
        _ => Some((tracks.get(operand.index())?, operand.index())),
    }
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
pub(crate) fn extend(list: &mut List, more: List) -> Result<usize, EvalError> {
    if list.len() + more.len() > limits::LIST {
        return Err(EvalError::LongList);
    }
    if list.is_empty() {
        *list = more;
        return Ok(0);
    }
    let copied = more.len() + if list.is_shared() { list.len() } else { 0 };
    list.make_mut().extend_from_slice(&more);
    Ok(copied)
}

/// The same, for one item.
#[inline(never)]
pub(crate) fn push(list: &mut Value, item: Value) -> Result<usize, EvalError> {
    let Value::List(items) = list else {
        *list = Value::list([item]);
        return Ok(0);
    };
    if items.len() >= limits::LIST {
        return Err(EvalError::LongList);
    }
    let copied = if items.is_shared() { items.len() } else { 0 };
    items.make_mut().push(item);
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
    match whole {
        Value::Thing(action) => put!(whole, Value::Order(Order::blank(action.index))),
        Value::Order(order) if !order.is_unique() => *order = order.unshared(),
        _ => {}
    }
    let parts = match whole {
        Value::Order(order) => {
            forget_inner_orders(&mut value);
            &mut Shared::make_mut(order).parts[..]
        }
        Value::Record(record) => &mut Shared::make_mut(record).parts[..],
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
            Shared::make_mut(order).parts[part as usize] = Value::None;
        }
    }
}
