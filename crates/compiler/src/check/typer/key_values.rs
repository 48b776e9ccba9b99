//! What a key's values mean, given the type that the key takes.

use sabretache_model::{Arithmetic, Builtin, EvalError, FieldId, Type, Value};
use sabretache_source::{Code, Span, fold, limits};
use sabretache_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::Previous;
use super::Typer;
use super::operators::is_figure;
use crate::ir::Ir;
use crate::items::{flattened, span_of};

impl Typer<'_, '_> {
    /// Checks a key's values against its field. With `adds`, a list's plain items are added to `previous`.
    pub fn key_value(&mut self, field: FieldId, values: &[Expr], previous: Ir, adds: bool) -> Ir {
        let (ty, range) = (self.program().field(field).ty.clone(), self.program().field(field).range.clone());
        let (kind, name) = (self.program().field(field).kind, &self.program().field(field).name);
        if let (Type::Whole, ExprKind::Die { .. }) = (&ty, &values[0].kind)
            && self.env().fields(kind).has(&fold(&format!("{name} die")))
        {
            let help = format!(
                "Write {name}: +1 for steps up or down, or {name}_die: {}",
                self.source(values[0].span)
            );
            let message = format!("`{name}` is a number of steps, and not a die.");
            self.report.error(Code::WrongType, values[0].span, message, help);
            return previous;
        }
        let is_one_figure = |ty: &Type| ty.is_numeric() || *ty == Type::Length;
        if (is_one_figure(&ty) || matches!(&ty, Type::List(item) if is_one_figure(item)))
            && let Some(value) = flattened(values).iter().find(|value| looks_like_a_range(value))
        {
            let help = "Give one figure in its place. In a list of bands, that is where each one ends.";
            let message = "This cannot be a range, and would be read as a subtraction.";
            self.report.error(Code::WrongType, value.span, message, help);
            return previous;
        }
        let value = self.values_as(&ty, values, previous, adds);
        let is_outside = |value: &Value| {
            !value.is_none() && Builtin::Contains.compute(&[&range, value]) == Ok(false.into())
        };
        match value.value() {
            _ if range.is_none() => value,
            Some(constant) if is_outside(constant) => {
                let (program, name) = (self.program(), &self.program().field(field).name);
                let (range, given) = (program.show(&range), program.show(constant));
                let message = format!("`{name}` must be within {range}, and this is {given}.");
                let help = "Give a value within that range.";
                self.report.error(Code::OutOfRange, values[0].span, message, help);
                value
            }
            Some(_) => value,
            None => Ir::builtin(Builtin::Clamp, [value, Ir::of(range)], values[0].span),
        }
    }

    pub fn values_as(&mut self, ty: &Type, values: &[Expr], previous: Ir, adds: bool) -> Ir {
        let span = span_of(values);
        self.scope.previous =
            Previous::Value(self.report.budget.copy(&previous, span).typed(ty.clone()).into());
        match (ty, values, &values[0].kind) {
            (Type::List(item), ..) => self.list_value(item, values, previous, adds, span),
            (Type::Point, [x, y], _) => {
                let (x, y) = (self.expect(x, &Type::Length), self.expect(y, &Type::Length));
                self.fold(Builtin::MakePoint, vec![x, y], span)
            }
            (_, [_, second, ..], _) => {
                let help = "If the next thing is another key, it needs a colon after its name.";
                self.report.error(Code::WrongType, second.span, "This key takes just one value.", help);
                Ir::NONE
            }
            (Type::Text, _, ExprKind::Name(word)) if self.is_open(&values[0]) => Ir::text(&word.text),
            (Type::Text, _, ExprKind::Whole(_) | ExprKind::Fraction(..)) => Ir::text(self.source(span)),
            (Type::Die, _, ExprKind::Unary(UnaryOp::Plus | UnaryOp::Minus, _) | ExprKind::Whole(0))
                if previous.value() != Some(&Value::None) =>
            {
                let bonus = self.expect(&values[0], &Type::Whole);
                self.arithmetic(Arithmetic::Add, previous, bonus, span)
            }
            (Type::Range(item), _, ExprKind::Whole(_) | ExprKind::Fraction(..)) => {
                let end = self.expect(&values[0], item);
                self.fold(Builtin::MakeRange, vec![end.clone(), end], span)
            }
            _ => self.expect(&values[0], ty),
        }
    }

    fn list_value<'e>(
        &mut self,
        item: &Type,
        values: &'e [Expr],
        previous: Ir,
        adds: bool,
        span: Span,
    ) -> Ir {
        let list = item.clone().list();
        let is_one_point = *item == Type::Point
            && !matches!(flattened(values).first().map(|first| &first.kind), None | Some(ExprKind::List(_)));
        let items = if is_one_point { values } else { flattened(values) };
        let sign = |value: &'e Expr| match &value.kind {
            _ if item.kinds().is_empty() => None,
            ExprKind::Unary(UnaryOp::Plus, inner) => Some((Arithmetic::Add, &**inner)),
            ExprKind::Unary(UnaryOp::Minus, inner) => Some((Arithmetic::Subtract, &**inner)),
            _ => None,
        };
        let builds_on = adds || items.iter().any(|value| sign(value).is_some());
        let start =
            if builds_on && previous.value() != Some(&Value::None) { previous } else { Ir::empty_list() };
        let mut changes: Vec<(Arithmetic, Ir)> = Vec::new();
        for value in items {
            let (op, value) = sign(value).unwrap_or((Arithmetic::Add, value));
            let is_sum =
                matches!(value.kind, ExprKind::Binary(..)) && !item.is_numeric() && *item != Type::Length;
            let typed = self.value(value, if is_sum { &list } else { item });
            let more = match typed.ty {
                Type::None => continue,
                Type::List(_) | Type::Range(_) | Type::Pile
                    if !matches!(item, Type::List(_) | Type::Range(_) | Type::Pile) =>
                {
                    self.fit(typed, &list, value.span)
                }
                Type::List(_) if !typed.ty.fits(item) && typed.ty.fits(&list) => typed.ir,
                _ => {
                    let one = self.fit(typed, item, value.span);
                    self.fold(Builtin::MakeList, vec![one], value.span)
                }
            };
            changes.push((op, more));
        }
        // Constants that are added one after another are joined at once, since there may be thousands.
        let is_plain = |(op, more): &(Arithmetic, Ir)| *op == Arithmetic::Add && more.value().is_some();
        let runs: Vec<_> = changes.chunk_by(|a, b| is_plain(a) && is_plain(b)).collect();
        runs.iter().fold(start, |so_far, &run| {
            let more = match run {
                [(_, only)] => only.clone(),
                _ => {
                    let items = run.iter().filter_map(|(_, more)| more.value()).flat_map(Value::items);
                    self.list_of(items.cloned().collect(), span)
                }
            };
            let (op, held) = (run[0].0, so_far.value().map(|list| list.items().len()));
            match held {
                _ if !self.report.budget.afford(held.unwrap_or(runs.len()), span) => Ir::NONE,
                Some(0) if op == Arithmetic::Add => more,
                _ => self.arithmetic(op, so_far, more, span),
            }
        })
    }

    fn list_of(&self, items: Vec<Value>, span: Span) -> Ir {
        if items.len() > limits::LIST {
            self.report.add(EvalError::LongList.diagnostic().at(span));
        }
        Ir::of(Value::list(items))
    }
}

/// `4-8`, with no spaces.
fn looks_like_a_range(value: &Expr) -> bool {
    let ExprKind::Binary(BinaryOp::Subtract, low, high) = &value.kind else { return false };
    is_figure(low) && is_figure(high) && high.span.start == low.span.end + 1
}
