//! Statements.

use sabretache_model::{Builtin, FieldId, KindId, Storage, Thing, Type};
use sabretache_source::Span;
use sabretache_syntax::ast::{BinaryOp, Block, Expr, ExprKind, Name, Statement, StatementKind as S};

use super::calls::Argument;
use crate::ir::{Ir, Node, Typed};
use crate::link::Linker;

impl<'a> Linker<'a> {
    /// A variable that starts as `none` or `[]` may be used above the line that shows what it holds,
    /// so a block with faults is checked again if the first pass has found that out.
    pub fn block(&mut self, block: &'a Block) -> Ir {
        let (faults, known) = (self.diagnostics.len(), self.context.widened.len());
        let steps = |linker: &mut Self| {
            block
                .statements
                .iter()
                .map(|statement| linker.statement(statement))
                .chain([Ir::NONE])
                .collect::<Vec<_>>()
        };
        let first = self.scoped(steps);
        let is_own = |span: &Span| {
            block
                .statements
                .iter()
                .any(|statement| matches!(&statement.kind, S::Let { name, .. } if name.span == *span))
        };
        let has_learnt = self.context.widened[known..].iter().any(|(span, _)| is_own(span));
        let are_own = self.diagnostics[faults..]
            .iter()
            .all(|fault| fault.span().is_some_and(|at| block.span.contains(at)));
        if self.diagnostics.len() == faults || !has_learnt || !are_own {
            return Ir::seq(first);
        }
        self.diagnostics.truncate(faults);
        Ir::seq(self.scoped(steps))
    }

    fn statement(&mut self, statement: &'a Statement) -> Ir {
        let span = statement.span;
        match &statement.kind {
            S::Let { name, ty, value } => {
                let typed = match ty.as_ref().map(|ty| self.resolve_type(ty)) {
                    Some(ty) => self.expect(value, &ty).typed(ty),
                    None => self.value(value, &Type::Anything),
                };
                let widened = self.context.widened.iter().rfind(|(at, _)| *at == name.span);
                let ty = widened.map_or(typed.ty, |(_, ty)| ty.clone());
                Ir::assign(self.variable(name, ty), typed.ir)
            }
            S::Broken(name) => {
                name.iter().for_each(|name| _ = self.variable(name, Type::Unknown));
                Ir::NONE
            }
            S::Assign { place, op, value } => self.assignment(place, *op, value),
            S::Return(value) => {
                Ir::new(Node::Return, [value.as_ref().map_or(Ir::NONE, |value| self.rule_value(value))], span)
            }
            S::Break | S::Continue if self.context.loops == 0 => self.stray(
                span,
                "This is not inside a loop.",
                "To leave a rule or a handler, write `return`.",
            ),
            S::Break => Ir::new(Node::Break, [], span),
            S::Continue => Ir::new(Node::Continue, [], span),
            S::Cancel => self.cancel(span),
            S::If { arms, otherwise } => self.branches(arms, otherwise.as_ref()),
            S::For { each, body } => {
                self.each(std::slice::from_ref(each), &Type::Anything, |linker| linker.loop_body(body))
            }
            S::Repeat { count, body } => self.repeat(count, body),
            S::While { condition, body } => Ir::new(
                Node::While,
                [self.expect(condition, &Type::Bool), self.loop_body(body)],
                condition.span,
            ),
            S::Move { cards, to } => self.move_cards(cards, Some(to), span),
            S::Remove(cards) => self.move_cards(cards, None, span),
            S::Add { cards, to, because } => self.add_cards(cards, to, because.as_ref(), span),
            S::Peek { cards, by } => self.peek(cards, by, span),
            S::Discard(cards) => self.discard(cards, span),
            S::Shuffle(pile) => Ir::builtin(Builtin::Shuffle, [self.expect(pile, &Type::Pile)], span),
            S::Reveal { secret, to } => self.reveal(secret, to.as_ref(), span),
            S::Say { text, to } => {
                let args = [self.value(text, &Type::Text).ir, self.optional(to.as_ref(), &Type::SEAT)];
                Ir::new(Node::Told, [Ir::builtin(Builtin::Say, args, span)], span)
            }
            S::End(period) => {
                Ir::builtin(Builtin::End, [Ir::of(self.expect_thing(&[KindId::PERIOD], period))], span)
            }
            S::Start { condition, on } | S::Stop { condition, on } => {
                let args = vec![
                    self.expect(condition, &Type::Thing(KindId::CONDITION)),
                    self.optional(on.as_ref(), &Type::UNIT),
                ];
                self.call_base(
                    if matches!(statement.kind, S::Start { .. }) {
                        "start condition"
                    } else {
                        "stop condition"
                    },
                    args,
                    span,
                )
            }
            S::Raise { event, args } => self.raise(event, args),
            S::Offer { to, asking, arms } => self.offer(to, asking.as_ref(), arms, span),
            S::Expect(expected) => self.expectation(expected),
            S::Expr(expr) => self.bare(expr),
        }
    }

    fn stray(&mut self, span: Span, message: &str, help: &str) -> Ir {
        self.error("misplaced", span, message, help);
        Ir::NONE
    }

    pub(super) fn optional(&mut self, expr: Option<&'a Expr>, ty: &Type) -> Ir {
        expr.map_or(Ir::NONE, |expr| self.expect(expr, ty))
    }

    /// Some statements are calls of rules in `base`, so that a game can replace what they do.
    pub(super) fn call_base(&mut self, rule: &str, args: Vec<Ir>, span: Span) -> Ir {
        self.base_rule(rule)
            .map_or(Ir::NONE, |rule| Ir::new(Node::Call(self.program.rules[rule].function), args, span))
    }

    fn branches(&mut self, arms: &'a [(Expr, Block)], otherwise: Option<&'a Block>) -> Ir {
        let arms: Vec<(Ir, Ir)> = arms
            .iter()
            .map(|(condition, block)| (self.expect(condition, &Type::Bool), self.block(block)))
            .collect();
        let otherwise = otherwise.map_or(Ir::NONE, |block| self.block(block));
        if arms.len() > sabretache_source::limits::OPERATORS {
            let span = arms[0].0.span;
            self.error(
                "limit",
                span,
                "An `if` may have at most 1,000 `else if`s.",
                "A table says the same more briefly.",
            );
            return Ir::NONE;
        }
        arms.into_iter()
            .rev()
            .fold(otherwise, |otherwise, (condition, block)| Ir::choice(condition, block, otherwise))
    }

    fn loop_body(&mut self, body: &'a Block) -> Ir {
        self.context.loops += 1;
        let body = self.block(body);
        self.context.loops -= 1;
        body
    }

    fn repeat(&mut self, count: &'a Expr, body: &'a Block) -> Ir {
        let (left, span) = (self.temporary(), count.span);
        let start = Ir::assign(left, self.expect(count, &Type::Whole));
        let has_more =
            Ir::new(Node::Compare(sabretache_model::Comparison::Less), [Ir::of(0), Ir::local(left)], span);
        let one_fewer =
            self.arithmetic(sabretache_model::Arithmetic::Subtract, Ir::local(left), Ir::of(1), span);
        Ir::seq([
            start,
            Ir::new(
                Node::While,
                [has_more, Ir::seq([Ir::assign(left, one_fewer), self.loop_body(body)])],
                span,
            ),
        ])
    }

    fn cancel(&mut self, span: Span) -> Ir {
        match self.base_field(KindId::GAME, "cancelled").filter(|_| self.context.can_cancel) {
            Some(field) => Ir::seq([
                Ir::new(Node::Set(field), [Ir::of(Thing::GAME), Ir::YES], span),
                Ir::new(Node::Return, [Ir::NONE], span),
            ]),
            None => self.stray(
                span,
                "There is no action here to cancel.",
                "`cancel` belongs in a `before` handler, or in the `do` of an action that `answers` another.",
            ),
        }
    }

    fn bare(&mut self, expr: &'a Expr) -> Ir {
        let typed = self.expression(expr, &Type::Anything);
        let does_something = matches!(expr.kind, ExprKind::Call { .. } | ExprKind::Choose(_))
            || matches!(typed.ty, Type::Nothing | Type::Unknown);
        if !does_something && !matches!(typed.ir.node, Node::Call(_)) {
            let help = match expr.kind {
                ExprKind::Binary(BinaryOp::Equal, ..) => {
                    "To change something, write one `=`. To test it, start the line with `if` or `expect`."
                }
                ExprKind::Is { .. } => {
                    "To change something, write for example unit.loaded = yes, or call a rule such as disorder(unit)."
                }
                ExprKind::Text(_) | ExprKind::Name(_) if typed.ty == Type::Text => {
                    "To tell the players, start the line with `say`."
                }
                _ => "Keep the value with `let`, or change something with `=`, `+=` or `-=`.",
            };
            self.error("no-effect", expr.span, "This works out a value and then does nothing with it.", help);
        }
        typed.ir
    }

    fn expectation(&mut self, expected: &'a Expr) -> Ir {
        let (span, source) = (expected.span, Ir::text(self.source(expected.span)));
        let ExprKind::Binary(
            op @ (BinaryOp::Equal
            | BinaryOp::NotEqual
            | BinaryOp::Less
            | BinaryOp::LessOrEqual
            | BinaryOp::Greater
            | BinaryOp::GreaterOrEqual),
            left,
            right,
        ) = &expected.kind
        else {
            return Ir::when(
                self.expect(expected, &Type::Bool).negated(),
                Ir::builtin(Builtin::Fail, [source], span),
            );
        };
        let [a, b] = self.pair(left, right, &Type::Anything, Self::value);
        let ((keep_a, left_value), (keep_b, right_value)) = (self.keep(a.ir), self.keep(b.ir));
        let holds = self.compare(
            *op,
            left_value.clone().typed(a.ty),
            right_value.clone().typed(b.ty),
            [left.span, right.span],
        );
        let sides = [
            source,
            Ir::text(self.source(left.span)),
            left_value,
            Ir::text(self.source(right.span)),
            right_value,
        ];
        keep_a.then(keep_b.then(Ir::when(holds.negated(), Ir::builtin(Builtin::Fail, sides, span))))
    }

    fn assignment(&mut self, place: &'a Expr, op: Option<BinaryOp>, value: &'a Expr) -> Ir {
        let is_variable = |linker: &Self, name: &Name| {
            !name.quoted && linker.local(&name.key).is_some_and(|local| local.is_variable)
        };
        if let ExprKind::Name(name) = &place.kind
            && is_variable(self, name)
        {
            return self.assign_variable(name, op, value);
        }
        let read = self.value(place, &Type::Anything);
        match (read.ir.node.clone(), &place.kind) {
            _ if read.ty == Type::Unknown => _ = self.value(value, &Type::Unknown),
            (Node::Get(field), _) if self.is_settable(field) => {
                return self.assign_track(field, read, place.span, op, value);
            }
            (Node::Part(part), ExprKind::Field(of, _)) if matches!(&of.kind, ExprKind::Name(name) if is_variable(self, name)) =>
            {
                let Node::Local(local) = read.ir.args[0].node else { return Ir::NONE };
                let new = self.new_value(read.clone(), place.span, op, value);
                return Ir::new(
                    Node::SetPart(local, part),
                    [self.fit(new, &read.ty, value.span)],
                    place.span,
                );
            }
            (node, _) => self.cannot_set(&node, place),
        }
        Ir::NONE
    }

    fn is_settable(&self, field: FieldId) -> bool {
        let field = self.program.field(field);
        matches!(field.storage, Storage::Track | Storage::Bag)
            && (!field.built_in || self.context.in_test || self.layers[self.context.layer].bundled)
    }

    fn cannot_set(&mut self, node: &Node, place: &Expr) {
        let help = match node {
            Node::Get(field) if self.program.field(*field).storage == Storage::Pile => {
                "Cards go in and out of a pile with `move`, `add` and `remove`."
            }
            Node::Get(field) if self.program.field(*field).built_in => {
                "The game keeps this up to date itself."
            }
            Node::Get(_) | Node::Dispatch(_) => {
                "To change it for the whole game, use `amend`. What changes in play is a `track`, or an `adjustment`."
            }
            Node::Builtin(Builtin::Item) => "Make a new list instead: list = list - [old] + [new]",
            Node::Call(_) | Node::Const(_) => {
                "Change a rule with `replace rule`, and an option in its `switch`. What changes in play is a `track`."
            }
            _ => "Copy it into a variable with `let`, and change that.",
        };
        self.error(
            "read-only",
            place.span,
            format!("`{}` cannot be changed here.", self.source(place.span)),
            help,
        );
    }

    fn new_value(&mut self, old: Typed, span: Span, op: Option<BinaryOp>, value: &'a Expr) -> Typed {
        let Some(op) = op else {
            return self.value(value, if old.ty == Type::None { &Type::Anything } else { &old.ty });
        };
        let operand = self.operand_for(&old.ty, value);
        self.sum(op, old, operand, [span, value.span])
    }

    /// A variable that started as `none`, `[]` or a whole number takes on the wider type of what it is given.
    fn assign_variable(&mut self, name: &'a Name, op: Option<BinaryOp>, value: &'a Expr) -> Ir {
        let old = self.word(name, &Type::Anything);
        let Node::Local(local) = old.ir.node else { return Ir::NONE };
        let new = self.new_value(old.clone(), name.span, op, value);
        let may_widen = !matches!(old.ty, Type::Thing(_) | Type::Either(_))
            && local >= self.context.params
            && new.ty != Type::Anything;
        let ty = if may_widen && self.fits(&old.ty, &new.ty) && new.ty != Type::Unknown {
            new.ty.clone()
        } else {
            old.ty
        };
        if let Some(variable) = self.context.locals.iter_mut().rfind(|variable| variable.key == name.key)
            && std::mem::replace(&mut variable.value.ty, ty.clone()) != ty
        {
            self.context.widened.extend(variable.span.map(|span| (span, ty.clone())));
        }
        Ir::assign(local, self.fit(new, &ty, value.span))
    }

    fn assign_track(
        &mut self,
        field: FieldId,
        mut read: Typed,
        span: Span,
        op: Option<BinaryOp>,
        value: &'a Expr,
    ) -> Ir {
        let (keep, of) = self.keep(read.ir.args.remove(0));
        read.ir.args.push(of.clone());
        let new = self.new_value(read.clone(), span, op, value);
        let mut new = self.fit(new, &read.ty, value.span);
        let range = self.program.field(field).range.clone();
        if !range.is_none() {
            new = self.fold(Builtin::Clamp, vec![new, Ir::constant(range)], span);
        }
        let (changed, layer) = (self.fields[field.0 as usize].changed, self.fields[field.0 as usize].layer);
        let kind = self.program.field(field).kind;
        let args = Vec::from_iter(
            (kind != KindId::GAME).then(|| Argument::Checked(of.clone().typed(Type::Thing(kind)), span)),
        );
        let after = changed.and_then(|rule| self.within(layer, |linker| linker.changed(rule, args, span)));
        keep.then(Ir::seq([Ir::new(Node::Set(field), [of, new], span), after.unwrap_or(Ir::NONE)]))
    }

    fn changed(&mut self, rule: &'a Name, args: Vec<Argument<'a>>, span: Span) -> Option<Ir> {
        let call = self.named_call(rule, args, &Type::Anything, span);
        if call.is_none() {
            self.unknown(rule, "rule", self.program.rules.iter().map(|rule| rule.name.clone()).collect());
        }
        call.map(|call| call.ir)
    }
}
