//! Lists: written out, built with `for`, and the built-ins that work on any of them.

use sabretache_model::{Arithmetic, Builtin, KindId, Signature, Type, Value};
use sabretache_source::{Code, Span, limits};
use sabretache_syntax::ast::{Each, Expr, ExprKind, Name};

use super::Typer;
use super::calls::{Argument, builtin_named};
use super::operators::is_ordered;
use crate::ir::{Ir, Node, Typed};
use crate::items::as_name;

impl Typer<'_, '_> {
    /// An expression that must be a list, a pile or a range, and the type of its items.
    pub fn list(&mut self, expr: &Expr, item: &Type) -> (Ir, Type) {
        let is_dashed =
            matches!(&expr.kind, ExprKind::Binary(_, low, _) if matches!(low.kind, ExprKind::Whole(_)));
        let hint = if is_dashed { Type::Range(Box::new(item.clone())) } else { item.clone().list() };
        let value = self.value(expr, &hint);
        self.expect_list(value, expr.span)
    }

    pub fn every(&self, kind: KindId) -> Typed {
        let things = match self.program().kind(kind).room {
            Some(_) => Ir::builtin(Builtin::Every, [Ir::kind(kind)], Span::default()),
            None => Ir::list(self.program().things(kind)),
        };
        things.typed(Type::Thing(kind).list())
    }

    pub(super) fn list_literal(&mut self, items: &[Expr], hint: &Type, span: Span) -> Typed {
        if let (Type::Point | Type::Place, [x, y]) = (hint, items) {
            let parts = vec![self.expect(x, &Type::Length), self.expect(y, &Type::Length)];
            return self.fold(Builtin::MakePoint, parts, span).typed(Type::Point);
        }
        if items.len() > limits::LIST {
            self.report.add(sabretache_model::EvalError::LongList.diagnostic().at(span));
            return Typed::UNKNOWN;
        }
        let wanted = match hint {
            Type::List(item) if **item != Type::None => (**item).clone(),
            Type::Pile => Type::CARD,
            Type::Unknown => Type::Unknown,
            _ => Type::Anything,
        };
        let (parts, ty) = self.alike(items.iter().collect(), &wanted);
        self.fold(Builtin::MakeList, parts, span).typed(ty.list())
    }

    /// Checks some values that must all be of one type, and gives that type.
    fn alike(&mut self, items: Vec<&Expr>, hint: &Type) -> (Vec<Ir>, Type) {
        let mut hint = if *hint == Type::Anything { self.kind_of_all(&items) } else { hint.clone() };
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_key(|&at| self.is_open(items[at]));
        let (mut values, mut ty) = (vec![Typed::UNKNOWN; items.len()], Type::None);
        for at in order {
            values[at] = self.value(items[at], &hint);
            let both = || [&ty, &values[at].ty].into_iter().all(|ty| ty.fits(&hint)).then(|| hint.clone());
            ty = self.common(&ty, &values[at].ty).or_else(both).unwrap_or(ty);
            if hint == Type::Anything && ty != Type::None {
                hint = ty.clone();
            }
        }
        if hint == Type::Length && ty.is_numeric() {
            ty = Type::Length;
        }
        (values.into_iter().zip(items).map(|(value, item)| self.fit(value, &ty, item.span)).collect(), ty)
    }

    /// With nothing else to go by, names are of the one kind that has them all, and otherwise texts.
    fn kind_of_all(&self, items: &[&Expr]) -> Type {
        let names: Option<Vec<&Name>> =
            items.iter().map(|it| as_name(it).filter(|_| self.is_open(it))).collect();
        let Some(names) = names.filter(|names| !names.is_empty()) else { return Type::Anything };
        let mut kinds = self.program().played_kinds();
        let is_of = |kind, name: &Name| {
            self.env().things_named([kind], &name.key).into_iter().any(|thing| self.could_mean(name, thing))
        };
        let otherwise = if names.iter().all(|name| name.quoted) { Type::Text } else { Type::Anything };
        kinds.find(|&kind| names.iter().all(|name| is_of(kind, name))).map_or(otherwise, Type::Thing)
    }

    /// Loops over each `for`, and runs `body` for what passes each `where`.
    pub(super) fn each(&mut self, each: &[Each], hint: &Type, body: impl FnOnce(&mut Self) -> Ir) -> Ir {
        self.scoped(|typer| {
            let mut loops = Vec::new();
            for Each { name, list, filter } in each {
                let named_kind =
                    typer.env().kind_named(&name.key).map(Type::Thing).filter(|_| typer.is_open(list));
                let (items, item) = typer.list(list, named_kind.as_ref().unwrap_or(hint));
                let local = typer.variable(name, item);
                let filter = typer.filter(filter.as_ref());
                loops.push((local, items, filter, list.span));
            }
            let body = body(typer);
            loops.into_iter().rev().fold(body, |body, (local, items, filter, span)| {
                Ir::for_loop(local, items, Ir::when(filter, body), span)
            })
        })
    }

    pub(super) fn comprehension(&mut self, value: &Expr, each: &[Each], hint: &Type, span: Span) -> Typed {
        let hint = if let Type::List(item) = hint { &**item } else { &Type::Anything };
        let (list, mut ty) = (self.temporary(), Type::Unknown);
        let fill = self.each(each, &Type::Anything, |typer| {
            let item = typer.value(value, hint);
            ty = item.ty;
            Ir::push(list, item.ir, span)
        });
        Ir::seq([Ir::assign(list, Ir::empty_list()), fill, Ir::local(list)]).typed(ty.list())
    }

    /// The built-ins whose types follow those of their arguments.
    pub(super) fn list_form(
        &mut self,
        name: &Name,
        args: &[Argument],
        hint: &Type,
        span: Span,
    ) -> Option<Typed> {
        use Builtin as B;
        let signature @ &Signature { builtin, .. } = builtin_named(&name.key)?;
        if let [only] = args
            && let Some(Expr { kind: ExprKind::Comprehension { value, each }, .. }) = only.expr()
            && matches!(builtin, B::Count | B::Any | B::All | B::Sum)
        {
            return Some(self.tally(builtin, value, each, span));
        }
        let list_hint = hint.clone().list();
        let (args, ty) = match (builtin, args) {
            (B::Floor | B::Ceil | B::Round, [only]) => {
                let mut value = self.argument(only, &Type::Number);
                if value.ty == Type::Length {
                    let measure = self.measure();
                    value = self.arithmetic(Arithmetic::Divide, value.ir, measure, span).typed(Type::Number);
                }
                (vec![self.fit(value, &Type::Number, only.span())], Type::Whole)
            }
            (B::Abs, [only]) => {
                let value = self.argument(only, &Type::Anything);
                let is_kept = matches!(value.ty, Type::Length | Type::Number);
                let ty = if is_kept { value.ty.clone() } else { Type::Whole };
                (vec![self.fit(value, &ty, only.span())], ty)
            }
            (B::Min | B::Max, [_, _, ..]) => {
                let hint = if matches!(hint, Type::Class | Type::Length) { hint } else { &Type::Anything };
                let (values, ty) = self.alike(args.iter().filter_map(Argument::expr).collect(), hint);
                (values, self.ordered(ty, span))
            }
            (B::Count, [only]) => match self.argument(only, &Type::Anything) {
                Typed { ir, ty: Type::Pile } => {
                    return Some(Ir::builtin(B::PileCount, [ir], span).typed(Type::Whole));
                }
                other => (vec![self.expect_list(other, only.span()).0], Type::Whole),
            },
            (B::Min | B::Max, [only]) => {
                self.with_list(only, &Type::Anything, |typer, item| typer.ordered(item, span))
            }
            (B::First | B::Pick, [only]) => self.with_list(only, &list_hint, |_, item| item),
            (B::Distinct, [only]) => self.with_list(only, hint, |_, item| item.list()),
            (B::Sorted, [only]) => self.with_list(only, hint, |typer, item| typer.ordered(item, span).list()),
            (B::Sorted, [list, keys]) => {
                let (list, ty) = self.with_list(list, hint, |_, item| item.list());
                let (keys, _) = self.with_list(keys, &Type::Anything, |typer, key| typer.ordered(key, span));
                ([list, keys].concat(), ty)
            }
            (B::Sum, [only]) => {
                let (list, ty) =
                    self.with_list(only, &Type::Anything, |typer, item| typer.summable(item, only.span()));
                ([list, vec![nought(&ty)]].concat(), ty)
            }
            (B::Position, [list, value]) => {
                let (list, item) = self.with_list(list, &Type::Anything, |_, item| item);
                ([list, vec![self.expect_argument(value, &item)]].concat(), Type::Whole)
            }
            (B::Low | B::High, [only]) => match self.argument(only, &Type::Range(Box::new(Type::Anything))) {
                Typed { ir, ty: Type::Range(end) } => (vec![ir], *end),
                other => {
                    (vec![self.fit(other, &Type::Range(Box::new(Type::Whole)), only.span())], Type::Unknown)
                }
            },
            (B::Nearest, [from, list]) => self.places(from, list),
            (B::Near, [from, list, length]) => {
                let (args, item) = self.places(from, list);
                ([args, vec![self.expect_argument(length, &Type::Length)]].concat(), item.list())
            }
            (B::Observe, [question, answers]) => {
                let question = self.expect_argument(question, &Type::Text);
                let (answers, item) = self.with_list(answers, &list_hint, |_, item| item);
                ([vec![question], answers].concat(), item)
            }
            (B::Sum | B::Count | B::Pick | B::First | B::Distinct, [_, _, ..]) => {
                self.needs_one_list(name, args);
                return Some(Typed::UNKNOWN);
            }
            _ => return self.wrong_count(signature, name),
        };
        Some(self.fold(builtin, args, span).typed(ty))
    }

    /// Reports a call of a built-in that is typed by hand and has not been matched.
    fn wrong_count(&self, signature: &Signature, name: &Name) -> Option<Typed> {
        (signature.params.is_empty() && signature.gives.is_empty() && signature.builtin != Builtin::Moved)
            .then_some(())?;
        let message = format!("`{}` has been given the wrong number of things.", name.text);
        let help = signature.text;
        self.report.error(Code::WrongArguments, name.span, message, help);
        Some(Typed::UNKNOWN)
    }

    fn with_list(
        &mut self,
        arg: &Argument,
        hint: &Type,
        gives: impl FnOnce(&mut Self, Type) -> Type,
    ) -> (Vec<Ir>, Type) {
        let value = self.argument(arg, hint);
        let (list, item) = self.expect_list(value, arg.span());
        (vec![list], gives(self, item))
    }

    fn places(&mut self, from: &Argument, list: &Argument) -> (Vec<Ir>, Type) {
        let from = self.expect_argument(from, &Type::Place);
        let (items, item) = self.with_list(list, &Type::Place.list(), |_, item| item);
        if !item.fits(&Type::Place) {
            self.mismatch(&item.clone().list(), &Type::UNIT.list(), list.span());
        }
        ([vec![from], items].concat(), item)
    }

    fn ordered(&self, ty: Type, span: Span) -> Type {
        if is_ordered(&ty) || ty == Type::None {
            return ty;
        }
        let message = format!("There is no order to put these in, since each is {}.", self.describe(&ty));
        let help = "Work out a number for each first: [u.stands for u in units]";
        self.report.error(Code::WrongType, span, message, help);
        Type::Unknown
    }

    fn summable(&self, ty: Type, span: Span) -> Type {
        if ty.is_numeric() || matches!(ty, Type::Length | Type::Unknown) {
            return ty;
        }
        let message = format!("These cannot be added up, since each is {}.", self.describe(&ty));
        let help = "To count those that pass a test, write count([x for x in … where …]).";
        self.report.error(Code::WrongType, span, message, help);
        Type::Unknown
    }

    /// `count`, `sum`, `any` or `all` of a list with a `for` in it, worked out without making the list.
    fn tally(&mut self, builtin: Builtin, value: &Expr, each: &[Each], span: Span) -> Typed {
        let (total, mut ty) = (self.temporary(), Type::Bool);
        let add = |amount: Ir| Ir::update(total, Arithmetic::Add, amount, span);
        let settle = |answer: Ir| Ir::seq([Ir::assign(total, answer), Node::ShortCircuit.unplaced()]);
        let run = self.each(each, &Type::Anything, |typer| match builtin {
            Builtin::Any => Ir::when(typer.expect(value, &Type::Bool), settle(Ir::YES)),
            Builtin::All => Ir::when(typer.expect(value, &Type::Bool).negated(), settle(Ir::NO)),
            Builtin::Count => {
                ty = Type::Whole;
                let item = typer.value(value, &Type::Anything);
                if item.ty == Type::Bool && item.ir.value().is_none() {
                    let help = format!(
                        "To count only the yeses, put the test at the end: where {}",
                        typer.source(value.span)
                    );
                    typer.report.lint(value.span, "This counts every item, whether it is yes or no.", help);
                }
                Ir::seq([item.ir, add(Ir::of(1))])
            }
            _ => {
                let item = typer.value(value, &Type::Anything);
                ty = typer.summable(item.ty, value.span);
                add(item.ir)
            }
        });
        let start = if ty == Type::Bool { Ir::of(builtin == Builtin::All) } else { nought(&ty) };
        Ir::seq([Ir::assign(total, start), run, Ir::local(total)]).typed(ty)
    }
}

fn nought(ty: &Type) -> Ir {
    Ir::of(if *ty == Type::Length { Value::Length(0) } else { Value::Whole(0) })
}
