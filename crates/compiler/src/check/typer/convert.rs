//! Which types can stand in for which.

use sabretache_model::{Arithmetic, Builtin, Effects, EvalError, KindId, Type, Value};
use sabretache_source::{Code, Span};

use super::Typer;
use crate::ir::{Ir, Typed};

impl Typer<'_, '_> {
    /// The length that a bare 1 stands for.
    pub(super) fn measure(&self) -> Ir {
        Ir::of(Value::Length(self.program().measure.micrometres()))
    }

    /// Converts a value, or gives it back if that cannot be done.
    pub(super) fn convert(&mut self, value: Typed, to: &Type, span: Span) -> Result<Ir, Typed> {
        if value.ty.fits(to) {
            return Ok(value.ir);
        }
        let measure = self.measure();
        let kinds = if *to == Type::Footprint { &[KindId::UNIT] } else { to.kinds() };
        Ok(match (&value.ty, to) {
            (Type::Number, Type::Length) if self.source(span).ends_with('%') => {
                let help = "A length is written as 2\" or 5 cm. To make a move a share of what it was, write times: 50%";
                let message = "This should be a length, but it is a percentage.";
                self.report.error(Code::WrongType, span, message, help);
                Ir::ERROR
            }
            (Type::Whole | Type::Number, Type::Length) => {
                self.arithmetic(Arithmetic::Multiply, value.ir, measure, span)
            }
            (Type::Whole, Type::Class) if let Some(&Value::Whole(class @ 1..=5)) = value.ir.value() => {
                Ir::of(Value::Class(class as u8))
            }
            (Type::Thing(_) | Type::Either(_), Type::Text) => Ir::builtin(Builtin::Join, [value.ir], span),
            (Type::List(item), Type::Point)
                if matches!(**item, Type::Whole | Type::Number | Type::Length) =>
            {
                self.fold(Builtin::ListToPoint, vec![value.ir, measure], span)
            }
            (Type::Anything | Type::Either(_) | Type::Place, _)
                if kinds.iter().any(|kind| value.ty == Type::Anything || value.ty.kinds().contains(kind)) =>
            {
                let numbers = kinds.iter().map(|&kind| Ir::kind(kind));
                self.fold(Builtin::Narrow, [value.ir].into_iter().chain(numbers).collect(), span)
            }
            (Type::Pile | Type::Range(_), Type::List(_)) => {
                let original = value.clone();
                let Some((list, item)) = self.as_list(value, span) else { return Err(original) };
                self.convert(list.typed(item.list()), to, span).map_err(|_| original)?
            }
            (Type::Range(item), Type::Range(wanted)) if item.is_numeric() && **wanted == Type::Length => {
                let (keep, range) = self.spill(value.ir);
                let ends = [Builtin::Low, Builtin::High].map(|end| {
                    let end = self.fold(end, vec![range.clone()], span);
                    self.arithmetic(Arithmetic::Multiply, end, measure.clone(), span)
                });
                keep.then(self.fold(Builtin::MakeRange, ends.to_vec(), span))
            }
            (Type::List(item), Type::List(wanted)) => {
                let (each, all) = (self.temporary(), self.temporary());
                let Ok(converted) = self.convert(Ir::local(each).typed((**item).clone()), wanted, span)
                else {
                    return Err(value);
                };
                let convert_all = Ir::for_loop(each, value.ir, Ir::push(all, converted, span), span);
                Ir::seq([Ir::assign(all, Ir::empty_list()), convert_all, Ir::local(all)])
            }
            _ => return Err(value),
        })
    }

    /// Converts a value, and reports it if that cannot be done.
    pub fn fit(&mut self, value: Typed, to: &Type, span: Span) -> Ir {
        self.convert(value, to, span).unwrap_or_else(|value| {
            self.mismatch(&value.ty, to, span);
            Ir::ERROR
        })
    }

    /// The type that values of both types can be converted to.
    pub(super) fn common(&self, a: &Type, b: &Type) -> Option<Type> {
        let is_unknown = |ty: &Type| *ty == Type::Unknown;
        Some(match (a, b) {
            _ if is_unknown(a) || is_unknown(b) => Type::Unknown,
            (Type::List(a), Type::List(b)) => self.common(a, b)?.list(),
            (Type::Pile, list @ Type::List(_)) | (list @ Type::List(_), Type::Pile) => {
                self.common(list, &Type::CARD.list())?
            }
            (Type::Range(item), list @ Type::List(_)) | (list @ Type::List(_), Type::Range(item)) => {
                self.common(list, &item.clone().list())?
            }
            _ if a.fits(b) => b.clone(),
            _ if b.fits(a) => a.clone(),
            (Type::Length, Type::Whole | Type::Number) | (Type::Whole | Type::Number, Type::Length) => {
                Type::Length
            }
            (Type::Class, Type::Whole) | (Type::Whole, Type::Class) => Type::Class,
            (Type::Point, Type::List(_)) | (Type::List(_), Type::Point) => Type::Point,
            _ => return None,
        })
    }

    /// A list, a pile or a range as a list, with the type of its items.
    pub(super) fn as_list(&self, value: Typed, span: Span) -> Option<(Ir, Type)> {
        match value.ty {
            Type::List(item) => Some((value.ir, *item)),
            Type::Pile => Some((Ir::builtin(Builtin::PileCards, [value.ir], span), Type::CARD)),
            Type::Range(item) if matches!(*item, Type::Whole | Type::Class) => {
                Some((self.fold(Builtin::Spread, vec![value.ir], span), *item))
            }
            Type::Unknown => Some((value.ir, Type::Unknown)),
            _ => None,
        }
    }

    pub(super) fn expect_list(&self, value: Typed, span: Span) -> (Ir, Type) {
        let found = value.ty.clone();
        self.as_list(value, span).unwrap_or_else(|| {
            self.not_a_list(&found, span);
            (Ir::ERROR, Type::Unknown)
        })
    }

    /// A call of a built-in, which is worked out now if it can be.
    pub fn fold(&self, builtin: Builtin, args: Vec<Ir>, span: Span) -> Ir {
        // Nobody listens to a question, so a partial program need not have what is done only for a listener.
        if builtin == Builtin::Listening && self.cx.is_partial && self.layer().bundled {
            return Ir::NO;
        }
        let values: Option<Vec<&Value>> = args.iter().map(Ir::value).collect();
        match values.filter(|_| builtin.effects() == Effects::NONE).map(|values| builtin.compute(&values)) {
            Some(result) => self.folded(result, span).unwrap_or_else(|| Ir::builtin(builtin, args, span)),
            None => Ir::builtin(builtin, args, span),
        }
    }

    pub fn arithmetic(&self, op: Arithmetic, a: Ir, b: Ir, span: Span) -> Ir {
        let result = a.value().zip(b.value()).map(|(a, b)| op.apply(a, b));
        result.and_then(|result| self.folded(result, span)).unwrap_or_else(|| Ir::arithmetic(op, a, b, span))
    }

    /// An error that a condition around it might avoid is left until it really happens.
    fn folded(&self, result: Result<Value, EvalError>, span: Span) -> Option<Ir> {
        match result {
            Ok(value) => Some(Ir::of(value)),
            Err(
                error
                @ (EvalError::Overflow | EvalError::LongList | EvalError::BadDie | EvalError::NotAPoint),
            ) => {
                self.report.add(error.diagnostic().at(span));
                Some(Ir::ERROR)
            }
            Err(_) => None,
        }
    }

    /// Puts a value in a local so that it can be used more than once: what to run first, and what then stands for it.
    pub(super) fn spill(&mut self, value: Ir) -> (Spill, Ir) {
        if value.is_atom() {
            return (Spill(None), value);
        }
        let local = self.temporary();
        (Spill(Some(Ir::assign(local, value))), Ir::local(local))
    }
}

pub(super) struct Spill(Option<Ir>);

impl Spill {
    pub(crate) fn then(self, rest: Ir) -> Ir {
        match self.0 {
            Some(first) => Ir::seq([first, rest]),
            None => rest,
        }
    }
}
