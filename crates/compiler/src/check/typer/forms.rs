//! Calls that are not quite calls: they take a table, a bag, a kind or a track, and not just its value.

use sabretache_model::{Arithmetic, Builtin, Guard, KindId, Storage, Thing, Type, Value};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{Expr, ExprKind, Name};

use super::Typer;
use super::calls::{Argument, is_spelt, parameter};
use crate::check::{events, tables};
use crate::ir::{Ir, Node, Typed};
use crate::items::as_name;

/// Each form, and how it is written.
pub const FORMS: &[(&str, &str)] = &[
    ("lookup", "lookup(table, key) or lookup(table, key, column: name) reads a table without rolling."),
    (
        "draw",
        "draw(bag) takes an item from a bag at random. An empty bag refills first. From a pile, cards are taken with `move`.",
    ),
    ("refill", "refill(bag) puts everything back in a bag."),
    ("draws", "draws(bag, [items]) queues a bag's next draws, in a test."),
    ("every", "every(kind) lists all the things of a kind."),
    (
        "is_replaced",
        "is_replaced(rule) says whether anything replaces or drops a rule, so that a short cut can be taken if not.",
    ),
    (
        "is_amended",
        "is_amended(thing) says whether anything but its own supplement changes a declaration, so that a short cut can be taken if not.",
    ),
    (
        "is_handled",
        "is_handled(event) says whether an event has any handler, so that a short cut can be taken if not.",
    ),
    (
        "knows",
        "knows(army, thing.track) says whether a seat knows a secret, and knows(army, card) whether it may look at a card.",
    ),
    (
        "tell",
        "tell(army, thing.track) tells a seat what a secret track holds now, and not what it holds later.",
    ),
    (
        "forget",
        "forget(army, thing.track) takes back a `reveal` or a `tell`: from one seat or, with none, from all.",
    ),
    (
        "in_sight_of",
        "in_sight_of(army, value) works a value out as if all that is hidden from a seat were off the table.",
    ),
    (
        "make",
        "make(unit, troop: \"Name\", army: army, key: value) makes a unit, and gives it. A command, a leader, terrain, a zone or an objective is made likewise.",
    ),
    (
        "leave_out",
        "leave_out(unit) takes a unit that an aftermath has a line for out of `units`, and out of its army and command.",
    ),
    ("ask", "ask(army, \"question\", suggested) asks for yes or no."),
    (
        "perhaps",
        "perhaps(value, fallback) is the fallback wherever the value would need measuring at a real table.",
    ),
    (
        "attempt",
        "attempt(value, fallback) is the fallback if working the value out comes to a fault, or might roll, ask or change anything.",
    ),
    (
        "mentions",
        "mentions(value) lists the places, units, leaders, commands and armies that an author's rules name in working a value out.",
    ),
    ("as_seen_by", "as_seen_by(army, value) works a value out from what one seat knows."),
    (
        "report",
        "report(\"name\", text: \"…\", field: value) tells the story of the game. With only_to: army, only that seat is told.",
    ),
    ("refuse", "refuse(\"message\", at: thing, help: \"…\", code: \"name\") makes `check` report an error."),
    ("warn", "warn(\"message\", at: thing, help: \"…\", code: \"name\") makes `check` report a warning."),
    ("begin", "begin(period(arguments)) opens a period of play by hand, for a test."),
    (
        "roll",
        "roll(d6) rolls a die, roll(2d6) adds two, and roll(table, modifier: 1, column: name) rolls on a table.",
    ),
    ("answers", "answers([choices]) queues the next choices, in a test."),
];

impl Typer<'_, '_> {
    pub(super) fn form(&mut self, name: &Name, args: &[Argument], hint: &Type, span: Span) -> Option<Typed> {
        let (form, usage) = FORMS.iter().find(|(form, _)| is_spelt(form, &name.key))?;
        let typed = match (*form, args) {
            ("roll", [first, rest @ ..]) if self.names_table(first) => self.on_table(name, first, rest, span),
            ("roll", [die]) => Some(
                Ir::builtin(Builtin::Roll, [self.expect_argument(die, &Type::Die)], span).typed(Type::Whole),
            ),
            ("lookup", [first, rest @ ..]) => self.on_table(name, first, rest, span),
            ("draw" | "refill", [bag]) | ("draws", [bag, _]) => self.with_bag(name, bag, args.get(1), span),
            ("every", [kind]) => word(kind).and_then(|it| Some(self.every(self.env().kind_meant(it)?))),
            ("is_replaced", [rule]) => word(rule).map(|name| {
                let rule = self.env().expect_rule(self.scope.layer, name);
                Ir::of(rule.is_some_and(|rule| self.cx.source.rules[rule].versions.len() > 1))
                    .typed(Type::Bool)
            }),
            ("is_amended", [thing]) => {
                let thing = self.argument(thing, &Type::Anything).ir.value().and_then(|it| it.thing().ok());
                let versions = thing.map(|thing| &self.program().declared(thing).versions);
                versions.map(|all| Ir::of(all.iter().any(|it| it.origin != all[0].origin)).typed(Type::Bool))
            }
            ("is_handled", [event]) => word(event).map(|name| {
                let event = self.env().expect_event(self.scope.layer, name);
                Ir::of(event.is_some_and(|event| events::is_handled(self.cx, event))).typed(Type::Bool)
            }),
            ("knows", [seat, secret]) => self.on_secret(Builtin::Knows, seat, secret, span),
            ("tell", [seat, secret]) => self.on_secret(Builtin::Tell, seat, secret, span),
            ("forget", [seat, secret]) => self.on_secret(Builtin::Forget, seat, secret, span),
            ("in_sight_of", [seat, value]) => {
                let (seat, typed) = (self.expect_argument(seat, &Type::SEAT), self.argument(value, hint));
                // Core wraps rules in it that an author has always been free to replace with ones that have effects.
                let is_core = self.layer().bundled;
                let value = if is_core { typed.ir } else { typed.ir.pure("An `in_sight_of`", value.span()) };
                Some(Ir::guard(Guard::Sight, seat, value, span).typed(typed.ty))
            }
            // An older file may have a card or a kind of this name.
            ("make", [_])
                if self.env().has(KindId::CARD, "make") || self.env().kind_named("make").is_some() =>
            {
                return None;
            }
            ("make", [what, details @ ..]) => self.make(what, details, span),
            ("leave_out", [unit]) => Some(self.leave_out(unit, span)),
            ("ask", [seat, question, suggested @ ..]) if suggested.len() < 2 => {
                Some(self.ask(seat, question, suggested.first(), span))
            }
            ("perhaps", [value, fallback]) => {
                let typed = self.argument(value, hint);
                let fallback = self.expect_argument(fallback, &typed.ty);
                let value = typed.ir.pure("A `perhaps`", value.span());
                Some(Ir::guard(Guard::Perhaps, fallback, value, span).typed(typed.ty))
            }
            ("attempt", [value, fallback]) => {
                let typed = self.argument(value, hint);
                let fallback = self.expect_argument(fallback, &typed.ty).pure("A fallback", fallback.span());
                Some(Ir::guard(Guard::Attempt, fallback, typed.ir, span).typed(typed.ty))
            }
            ("mentions", [value]) => {
                let code = self.argument(value, &Type::Anything).ir;
                Some(Ir::builtin(Builtin::Mentions, [code], span).typed(Type::Anything.list()))
            }
            ("as_seen_by", [seat, value]) => {
                let (seat, typed) = (self.expect_argument(seat, &Type::SEAT), self.argument(value, hint));
                let value = typed.ir.pure("A `worth`", value.span());
                Some(Ir::guard(Guard::SeenBy, seat, value, span).typed(typed.ty))
            }
            ("report", [event, fields @ ..]) => self.report_form(event, fields, span),
            ("refuse" | "warn", [message, rest @ ..]) => {
                self.complaint(*form == "refuse", message, rest, span)
            }
            ("begin", [call]) => self.begin(call),
            ("answers", [list]) => self.answers(name, list, span),
            _ => None,
        };
        Some(typed.unwrap_or_else(|| {
            let message = format!("This is not how `{}` is used.", name.text);
            self.report.error(Code::WrongArguments, span, message, *usage);
            Typed::UNKNOWN
        }))
    }

    fn names_table(&self, arg: &Argument) -> bool {
        // roll("d6") is a die in quotes, unless a table is called that.
        let is_die = |name: &Name| {
            let is_figures = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
            name.key
                .split_once('d')
                .is_some_and(|(count, sides)| is_figures(count) && is_figures(sides) && !sides.is_empty())
                && !self.env().has(KindId::TABLE, &name.key)
        };
        word(arg).is_some_and(|name| !is_die(name)) && arg.expr().is_some_and(|expr| self.is_open(expr))
    }

    /// `roll(table, …)` and `lookup(table, key, …)`
    fn on_table(&mut self, callee: &Name, table: &Argument, rest: &[Argument], span: Span) -> Option<Typed> {
        let name = word(table)?;
        let Some(thing) = self.env().expect_thing(&[KindId::TABLE], name) else {
            return Some(Typed::UNKNOWN);
        };
        let (entry, rolls) = (tables::signature(self.cx, thing), callee.key == "roll");
        if rolls && entry.roll.is_none() && entry.row != Type::Unknown {
            let help = "Give it one, as in roll: d6, or read it with lookup(table, key).";
            let message = format!("The table \"{}\" does not say which die to roll.", name.text);
            self.report.error(Code::MissingKey, name.span, message, help);
        }
        let gives_modifier =
            (0..).zip(rest).any(|(at, it)| it.name().map_or(at == 0, |it| it.key == "modifier"));
        let key = match rolls {
            true => gives_modifier.then(|| parameter("modifier", Type::Whole)),
            false => Some(parameter("key", entry.row.clone())),
        };
        let params: Vec<_> =
            key.into_iter().chain(entry.column.clone().map(|ty| parameter("column", ty))).collect();
        let mut args = self.arguments(callee, &params, rest.to_vec(), 0, None);
        let column = entry.column.and_then(|_| args.pop()).unwrap_or(Ir::NONE);
        let mut key = args.pop().unwrap_or(Ir::of(0));
        if rolls {
            let roll = Ir::builtin(Builtin::Roll, [Ir::of(entry.roll.map(Value::Die))], span);
            key = self.arithmetic(Arithmetic::Add, roll, key, span);
        }
        Some(Ir::call(entry.function, [key, column], span).typed(entry.gives))
    }

    fn with_bag(
        &mut self,
        callee: &Name,
        bag: &Argument,
        draws: Option<&Argument>,
        span: Span,
    ) -> Option<Typed> {
        let typed = self.argument(bag, &Type::Anything);
        let Type::List(item) = &typed.ty else {
            return (typed.ty == Type::Unknown).then_some(Typed::UNKNOWN);
        };
        let (field, of) =
            typed.ir.into_slot().filter(|(field, _)| self.program().field(*field).storage == Storage::Bag)?;
        let ((keep, of), number) = (self.spill(of), Ir::field(field));
        let contents = Ir::call(self.cx.field(field).contents?, [of.clone()], span);
        let refill = Ir::set(field, of.clone(), contents, span);
        let (ir, ty) = match draws {
            Some(draws) => {
                self.only_in_tests(callee);
                let draws = self.expect_argument(draws, &typed.ty);
                (Ir::builtin(Builtin::QueueDraws, [number, of, draws], span), Type::Nothing)
            }
            None if callee.key == "refill" => (refill, Type::Nothing),
            None => {
                let left = Ir::builtin(Builtin::Count, [Ir::get(field, of.clone(), span)], span);
                let draw = Ir::builtin(Builtin::DrawFromBag, [number, of], span);
                (Ir::seq([Ir::when(left.equals(Ir::of(0)), refill), draw]), (**item).clone())
            }
        };
        Some(keep.then(ir).typed(ty))
    }

    /// `knows`, `tell` and `forget`. Only the first can take what is fixed.
    fn on_secret(
        &mut self,
        builtin: Builtin,
        seat: &Argument,
        secret: &Argument,
        span: Span,
    ) -> Option<Typed> {
        let (seat, secret) =
            (self.expect_argument(seat, &Type::SEAT), self.argument(secret, &Type::Anything));
        if secret.ty == Type::Unknown {
            return Some(Typed::UNKNOWN);
        }
        let Some((field, of)) = secret.ir.clone().into_slot() else {
            let is_card = builtin == Builtin::Knows && secret.ty == Type::CARD;
            return is_card
                .then(|| Ir::builtin(Builtin::KnowsCard, [secret.ir, seat], span).typed(Type::Bool));
        };
        let ty = if builtin == Builtin::Knows { Type::Bool } else { Type::Nothing };
        let fits = builtin == Builtin::Knows || !self.program().field(field).storage.is_fixed();
        fits.then(|| Ir::builtin(builtin, [Ir::field(field), of, seat], span).typed(ty))
    }

    fn report_form(&mut self, event: &Argument, fields: &[Argument], span: Span) -> Option<Typed> {
        let mut args = vec![self.expect_argument(event, &Type::Text)];
        for field in fields {
            let name = field.name()?.key.replace(' ', "_");
            let ty = match &*name {
                "text" => Type::Text,
                "only_to" => Type::SEAT,
                _ => Type::Anything,
            };
            args.extend([Ir::text(name), self.expect_argument(field, &ty)]);
        }
        Some(Ir::output(Builtin::Report, args, span).typed(Type::Nothing))
    }

    /// `at:` may be a thing, one of its keys, or an option.
    fn complaint(
        &mut self,
        is_error: bool,
        message: &Argument,
        rest: &[Argument],
        span: Span,
    ) -> Option<Typed> {
        let (mut code, mut help, mut at) =
            (Ir::text(Code::Requirement.as_str()), Ir::NONE, (Ir::NONE, Ir::NONE));
        for arg in rest {
            match &*arg.name()?.key {
                "code" => code = self.expect_argument(arg, &Type::Text),
                "help" => help = self.expect_argument(arg, &Type::Text),
                "at" => {
                    let option = word(arg)
                        .filter(|name| self.local(&name.key).is_none())
                        .and_then(|name| self.field_named(KindId::GAME, name));
                    let value = self.argument(arg, &Type::Anything).ir;
                    let slot = option
                        .map(|option| (option, Ir::of(Thing::GAME)))
                        .or_else(|| value.clone().into_slot());
                    at = match (slot, arg.expr().map(|expr| &expr.kind)) {
                        (Some((field, of)), _) => (of, Ir::field(field)),
                        // A key of what may be of several kinds is found by its name, once the kind is known.
                        (None, Some(ExprKind::Field(of, name)))
                            if matches!(self.subject(of).ty, Type::Either(_)) =>
                        {
                            (self.subject(of).ir, Ir::text(name.key.replace(' ', "_")))
                        }
                        (None, _) => (value, Ir::NONE),
                    };
                }
                _ => return None,
            }
        }
        let message = self.expect_argument(message, &Type::Text);
        let args = [Ir::of(1 + i64::from(is_error)), code, message, help, at.0, at.1];
        Some(Ir::builtin(Builtin::Complain, args, span).typed(Type::Nothing))
    }

    fn begin(&mut self, call: &Argument) -> Option<Typed> {
        let expr = call.expr()?;
        let (ExprKind::Call { name, .. } | ExprKind::Name(name)) = &expr.kind else { return None };
        let rule = self.rule_named(name)?;
        let opener = self.cx.rules[rule].opener?;
        let mut call = self.expression(expr, &Type::Anything).ir;
        if let Node::Call { function, .. } = &mut call.node {
            *function = opener;
        }
        Some(call.typed(Type::Nothing))
    }

    /// An answer that is a name is matched against the choices when it is used, since they may be of any kind.
    fn answers(&mut self, callee: &Name, list: &Argument, span: Span) -> Option<Typed> {
        self.only_in_tests(callee);
        let list = match list.expr()? {
            Expr { kind: ExprKind::List(items), .. } => {
                let answer = |item: &Expr| match &item.kind {
                    ExprKind::Name(name) if self.is_open(item) => Ir::text(&name.text),
                    _ => self.value(item, &Type::Anything).ir,
                };
                Ir::builtin(Builtin::MakeList, items.iter().map(answer), span)
            }
            other => self.list(other, &Type::Anything).0,
        };
        Some(Ir::builtin(Builtin::QueueAnswers, [list], span).typed(Type::Nothing))
    }
}

fn word<'a>(arg: &Argument<'a>) -> Option<&'a Name> {
    as_name(arg.expr()?)
}
