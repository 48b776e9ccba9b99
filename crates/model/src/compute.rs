//! The built-ins whose value depends on their arguments alone. The compiler and the machine share them.

use std::cmp::Ordering;
use std::collections::HashSet;

use sabretache_geometry::{INCH, Point, turn};
use sabretache_source::limits;

use crate::arithmetic::rounded;
use crate::{Arithmetic, Builtin, Card, Die, EvalError, Part, Record, Shared, Thing, Value};

impl Builtin {
    /// Works out a built-in that has no effects.
    #[inline(always)]
    pub fn compute(self, args: &[&Value]) -> Result<Value, EvalError> {
        let arg = |n: usize| args.get(n).copied().unwrap_or(&Value::None);
        let owned = |args: &[&Value]| args.iter().copied().cloned().collect::<Vec<Value>>();
        let (a, b) = (arg(0), arg(1));
        Ok(match self {
            Builtin::MakeList => Value::list(args.iter().copied().cloned()),
            Builtin::MakeRange => a.compare(b).map(|_| Value::Range(Shared::new([a.clone(), b.clone()])))?,
            Builtin::MakePoint => point(a.length()?, b.length()?)?,
            Builtin::MakeRecord => {
                Value::Record(Shared::new(Record { kind: a.whole()? as u16, parts: owned(&args[1..]) }))
            }
            Builtin::MakeCard => Value::Card(Card { argument: b.thing()?.index + 1, ..a.card()? }),
            Builtin::Argument => {
                let kind = crate::KindId(b.whole()? as u16);
                a.card()?.argument.checked_sub(1).map(|index| Thing { kind, index }).into()
            }
            Builtin::Spread => spread(a)?,
            Builtin::ListToPoint => {
                let [x, y] = a.items() else { return Err(EvalError::NotAPoint) };
                let length = |n: &Value| n.length().or_else(|_| Arithmetic::Multiply.apply(n, b)?.length());
                point(length(x)?, length(y)?)?
            }
            Builtin::Item => item(a, b.whole()?)?.clone(),
            Builtin::InList | Builtin::Contains => match a {
                Value::Range(_) if b.is_none() => false.into(),
                Value::Range(ends) => (ends[0].compare(b)?.is_le() && b.compare(&ends[1])?.is_le()).into(),
                list => list.items().iter().any(|item| item.same(b)).into(),
            },
            Builtin::IsKind => is_kind(a, b).into(),
            Builtin::Narrow if a.is_none() || args[1..].iter().any(|kind| is_kind(a, kind)) => a.clone(),
            Builtin::Clamp => match b {
                Value::Range(ends) if a.compare(&ends[0])?.is_lt() => ends[0].clone(),
                Value::Range(ends) if a.compare(&ends[1])?.is_gt() => ends[1].clone(),
                _ => a.clone(),
            },
            Builtin::Floor => a.ratio().map(|(top, bottom)| top.div_euclid(bottom) as i64)?.into(),
            Builtin::Ceil => {
                a.ratio().map(|(top, bottom)| (top + bottom - 1).div_euclid(bottom) as i64)?.into()
            }
            Builtin::Round => a.ratio().and_then(|(top, bottom)| rounded(top, bottom))?.into(),
            Builtin::Abs if a.ratio()?.0 < 0 => Arithmetic::Multiply.apply(a, &Value::Whole(-1))?,
            Builtin::Abs => a.clone(),
            Builtin::Min if args.len() == 1 => extreme(a.items(), Ordering::Less)?,
            Builtin::Max if args.len() == 1 => extreme(a.items(), Ordering::Greater)?,
            Builtin::Min => extreme(args.iter().copied(), Ordering::Less)?,
            Builtin::Max => extreme(args.iter().copied(), Ordering::Greater)?,
            Builtin::Sum => a.items().iter().try_fold(b.clone(), |sum, n| Arithmetic::Add.apply(&sum, n))?,
            Builtin::Count => (a.items().len() as i64).into(),
            Builtin::Any => a.items().iter().any(Value::is_yes).into(),
            Builtin::All => a.items().iter().all(Value::is_yes).into(),
            Builtin::Sorted => sorted(a.items(), args.last().map_or(&[], |keys| keys.items()))?,
            Builtin::Distinct => distinct(a.items()),
            Builtin::First => a.items().first().cloned().into(),
            Builtin::Position => {
                a.items().iter().position(|item| item.same(b)).map_or(0, |at| at as i64 + 1).into()
            }
            Builtin::Low => ends(a)?[0].clone(),
            Builtin::High => ends(a)?[1].clone(),
            Builtin::Inches => a.length()?.div_euclid(INCH).into(),
            Builtin::MakeDie => match (a.whole()?, b.whole()?) {
                (sides @ 1.., count @ 1..)
                    if sides <= limits::SIDES as i64 && count <= limits::DICE as i64 =>
                {
                    Value::Die(Die { count: count as u16, sides: sides as u16, bonus: 0 })
                }
                _ => return Err(EvalError::BadDie),
            },
            Builtin::Sides => i64::from(a.die()?.sides).into(),
            Builtin::Bonus => i64::from(a.die()?.bonus).into(),
            Builtin::X => Value::Length(a.point()?.x.into()),
            Builtin::Y => Value::Length(a.point()?.y.into()),
            Builtin::Towards => Value::Point(a.point()?.moved(b.heading()?, arg(2).length()?)),
            Builtin::Sketch => match a {
                Value::Order(order) => {
                    let mut sketch = order.unshared();
                    Shared::make_mut(&mut sketch).known = Part::Target as u8;
                    Value::Order(sketch)
                }
                other => return Err(other.misplaced()),
            },
            Builtin::TurnBetween => i64::from(turn(a.heading()?, b.heading()?)).into(),
            _ => return Err(EvalError::WrongSort),
        })
    }
}

impl Value {
    /// A direction, in degrees from 0 to 359.
    pub fn heading(&self) -> Result<i32, EvalError> {
        Ok(self.whole()?.rem_euclid(360) as i32)
    }
}

fn point(x: i64, y: i64) -> Result<Value, EvalError> {
    match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Value::Point(Point { x, y })),
        _ => Err(EvalError::Overflow),
    }
}

fn is_kind(value: &Value, kind: &Value) -> bool {
    value.thing().is_ok_and(|thing| *kind == Value::Whole(thing.kind.0.into()))
}

fn ends(range: &Value) -> Result<&[Value; 2], EvalError> {
    match range {
        Value::Range(ends) => Ok(ends),
        other => Err(other.misplaced()),
    }
}

fn spread(range: &Value) -> Result<Value, EvalError> {
    let [low, high] = ends(range)?;
    if let (Value::Class(low), Value::Class(high)) = (low, high) {
        return Ok(Value::list((*low..=*high).map(Value::Class)));
    }
    let (low, high) = (low.whole()?, high.whole()?);
    if high.saturating_sub(low) >= limits::LIST as i64 {
        return Err(EvalError::LongList);
    }
    Ok(Value::list((low..=high).map(Value::Whole)))
}

fn item(list: &Value, place: i64) -> Result<&Value, EvalError> {
    if list.is_none() {
        return Err(EvalError::None);
    }
    let found = usize::try_from(place.saturating_sub(1)).ok().and_then(|at| list.items().get(at));
    let asked = place.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    found.ok_or(EvalError::NoSuchItem(asked, list.items().len() as u32))
}

fn extreme<'a>(values: impl IntoIterator<Item = &'a Value>, wanted: Ordering) -> Result<Value, EvalError> {
    let mut values = values.into_iter();
    let Some(mut best) = values.next() else { return Ok(Value::None) };
    for value in values {
        if value.compare(best)? == wanted {
            best = value;
        }
    }
    Ok(best.clone())
}

fn sorted(items: &[Value], keys: &[Value]) -> Result<Value, EvalError> {
    if keys.len() < items.len() {
        return Err(EvalError::NoSuchItem(items.len() as i32, keys.len() as u32));
    }
    // Keys that each compare with the first are of one sort, and so have a total order.
    for key in keys {
        key.compare(&keys[0])?;
    }
    let mut pairs: Vec<_> = keys.iter().zip(items).collect();
    pairs.sort_by(|a, b| a.0.compare(b.0).unwrap_or(Ordering::Equal));
    Ok(Value::list(pairs.into_iter().map(|(_, item)| item.clone())))
}

/// The first of each value. Copies of one card count as one.
fn distinct(items: &[Value]) -> Value {
    /// Up to this length, comparing each pair is quicker than hashing.
    const SHORT: usize = 16;
    if items.len() > SHORT {
        let mut seen = HashSet::new();
        let face = |item: &Value| item.card().map_or(item.clone(), |card| Value::Card(card.face()));
        return Value::list(items.iter().filter(|item| seen.insert(face(item))).cloned());
    }
    let alike = |a: &Value, b: &Value| match (a, b) {
        (Value::Card(a), Value::Card(b)) => a.face() == b.face(),
        _ => a == b,
    };
    let firsts = items.iter().enumerate().filter(|&(at, item)| !items[..at].iter().any(|it| alike(it, item)));
    Value::list(firsts.map(|(_, item)| item.clone()))
}
