//! What a bare word or a quoted name means where it stands.

use sabretache_model::{KindId, Part, Thing, Type, Value};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{Expr, ExprKind, Name};

use super::Previous;
use super::Typer;
use super::calls::{Argument, builtin_named};
use crate::ir::{Ir, Typed};
use crate::report::Advice;

const COMPASS: [&str; 8] =
    ["north", "north east", "east", "south east", "south", "south west", "west", "north west"];

pub(crate) fn class_named(key: &str) -> Option<u8> {
    (1..).zip(["i", "ii", "iii", "iv", "v"]).find(|(_, numeral)| *numeral == key).map(|(class, _)| class)
}

/// `north_east`, `northeast` and `"north-east"` are all 45.
pub(super) fn direction_named(key: &str) -> Option<i64> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|letter| !b" -".contains(letter))
    }
    COMPASS.iter().position(|name| letters(name).eq(letters(key))).map(|point| 45 * point as i64)
}

/// Words that mean something in many handlers and keys, and so get used where they do not.
pub(super) const STAND_INS: [&str; 6] = ["unit", "army", "card", "target", "leader", "command"];

impl Typer<'_, '_> {
    /// Whether an expression is a name, or a list of them, that only its place can give a meaning to.
    pub fn is_open(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::None => true,
            ExprKind::List(items) => items.iter().all(|item| self.is_open(item)),
            ExprKind::Name(name) => name.quoted || !self.is_value(&name.key),
            _ => false,
        }
    }

    pub(super) fn sees_game_track(&self, key: &str) -> bool {
        self.env().visible(self.env().fields(KindId::GAME), self.scope.layer, key).next().is_some()
    }

    /// Whether a bare word is a variable, a track or a rule that needs no arguments.
    pub(super) fn is_value(&self, key: &str) -> bool {
        let needs_nothing = |rule: usize| self.cx.source.rules[rule].params.is_empty();
        key == "previous"
            || self.local(key).is_some()
            || self.sees_game_track(key)
            || self.env().visible(&self.env().rules, self.scope.layer, key).any(needs_nothing)
            || builtin_named(key)
                .is_some_and(|builtin| builtin.params.is_empty() && !builtin.gives.is_empty())
    }

    pub(super) fn word(&mut self, name: &Name, hint: &Type) -> Typed {
        let local =
            self.local(&name.key).filter(|_| !name.quoted).map(|local| (local.value.clone(), local.span));
        let suits = |ty: &Type| ty.fits(hint) || self.common(ty, hint).is_some();
        if local.as_ref().is_none_or(|(value, _)| !suits(&value.ty))
            && let Some(meaning) = self.as_expected(name, hint)
        {
            return meaning;
        }
        if let Some((value, span)) = local {
            span.into_iter().for_each(|span| self.env().refer(name.span, span, &value.ty));
            return value;
        }
        if !name.quoted
            && let Some(global) = self.global(name, hint)
        {
            return global;
        }
        self.unexpected(name, hint)
    }

    /// The meaning that a name has among things of the expected type.
    fn as_expected(&self, name: &Name, hint: &Type) -> Option<Typed> {
        match hint {
            Type::Text if name.quoted => Some(Ir::text(&name.text).typed(Type::Text)),
            Type::Class => Some(Ir::of(Value::Class(class_named(&name.key)?)).typed(Type::Class)),
            Type::Direction => Some(Ir::of(direction_named(&name.key)?).typed(Type::Direction)),
            _ => self.env().thing_named(kinds_for(hint), name).map(thing),
        }
    }

    fn global(&mut self, name: &Name, hint: &Type) -> Option<Typed> {
        if name.key == "previous" {
            return Some(self.previous(name, Vec::new(), name.span));
        }
        if let Some(field) = self.field_named(KindId::GAME, name) {
            return Some(self.read(field, thing(Thing::GAME), name, Vec::new()));
        }
        if self.is_value(&name.key) {
            return self.named_call(name, Vec::new(), hint, name.span);
        }
        // A price rule is given only the action, but may speak of its target as the action's own keys do.
        let action =
            self.local_value("action").filter(|action| action.ty == Type::ACTION && name.key == "target")?;
        Some(action.ir.part(Part::Target as usize, name.span).typed(Type::Anything))
    }

    pub(super) fn previous(&mut self, name: &Name, args: Vec<Argument>, span: Span) -> Typed {
        match self.scope.previous.clone() {
            Previous::Value(value) => self.report.budget.copy(&value.ir, span).typed(value.ty.clone()),
            Previous::Rule(rule, function) => {
                self.scope.calls_previous = true;
                self.call_rule(rule, Some(function), name, args, span)
            }
            Previous::Nothing => {
                let help = "It means the old value in an `amend`, and the old rule in a `replace rule`.";
                self.report.error(Code::Misplaced, name.span, "There is nothing `previous` here.", help);
                Typed::UNKNOWN
            }
        }
    }

    /// A name that is not of the expected type. With nothing expected, it is the one thing so called.
    fn unexpected(&mut self, name: &Name, hint: &Type) -> Typed {
        let expected = kinds_for(hint);
        if *hint == Type::Unknown {
            return Typed::UNKNOWN;
        }
        let is_unbound = !name.quoted && STAND_INS.contains(&&*name.key);
        if !expected.is_empty() && !is_unbound {
            let others = if name.quoted { Vec::new() } else { self.values_that_fit(hint) };
            let about = || self.env().about_namesake(expected, name, self.variable_of(&Type::UNIT));
            let advice = self.whose(name).map_or_else(about, Advice::Instead);
            self.env().unknown_thing(expected, name, others, advice);
            return Typed::UNKNOWN;
        }
        let mut things = self.env().things_meant(Vec::from_iter(self.program().played_kinds()), name);
        things.retain(|&thing| self.could_mean(name, thing));
        if !name.quoted {
            // An adjustment that is named after what holds it is not what is meant.
            let holders = things.clone();
            let is_held =
                |it: &Thing| self.program().declared(*it).within.is_some_and(|it| holders.contains(&it));
            things.retain(|thing| thing.kind != KindId::ADJUSTMENT || !is_held(thing));
        }
        match (&things[..], direction_named(&name.key), hint) {
            (_, _, Type::Direction) => self.env().unknown(name, "direction", COMPASS).report(),
            (_, _, Type::Class) => self.env().unknown(name, "class", ["I", "II", "III", "IV", "V"]).report(),
            (_, Some(degrees), _) if !name.quoted => return Ir::of(degrees).typed(Type::Direction),
            ([only], _, Type::Anything) if !is_unbound => {
                return self.env().thing_named(&[only.kind], name).map_or(Typed::UNKNOWN, thing);
            }
            // It is at fault either way, but more can be said about an army than about a text.
            ([army @ Thing { kind: KindId::SEAT, .. }], _, Type::Pile) => return thing(*army),
            ([army @ Thing { kind: KindId::SEAT, .. }], _, Type::List(item)) if **item == Type::UNIT => {
                return thing(*army);
            }
            _ if name.quoted => return Ir::text(&name.text).typed(Type::Text),
            ([_, _, ..], _, Type::Anything) => self.env().ambiguous(name, &things),
            _ => self.unknown_word(name, hint, &things),
        }
        Typed::UNKNOWN
    }

    /// Bundled code cannot mean something that only the author declares: its "left" is not his command "Left".
    pub(super) fn could_mean(&self, name: &Name, thing: Thing) -> bool {
        let (declared, is_bundled) =
            (self.program().declared(thing), |span| self.program().sources.is_bundled(span));
        !is_bundled(name.span)
            || is_bundled(declared.span)
            || declared.versions.iter().any(|it| is_bundled(it.span))
    }

    /// What stands before a `.` or an `is`. There a quoted name is always the name of something.
    pub(super) fn subject(&mut self, expr: &Expr) -> Typed {
        use KindId as K;
        if let ExprKind::Name(name @ Name { quoted: false, .. }) = &expr.kind
            && STAND_INS.contains(&&*name.key)
            && self.is_open(expr)
            && self.local_value("action").is_none_or(|_| name.key != "target")
        {
            self.unknown_word(name, &Type::Anything, &[]);
            return Typed::UNKNOWN;
        }
        let ExprKind::Name(name @ Name { quoted: true, .. }) = &expr.kind else {
            return self.value(expr, &Type::Anything);
        };
        let usual = [K::SEAT, K::UNIT, K::COMMAND, K::LEADER, K::TERRAIN, K::OBJECTIVE];
        let all: Vec<KindId> = self.program().played_kinds().collect();
        let env = self.env();
        let found = env.thing_named(&usual, name).or_else(|| env.thing_named(&all, name));
        found.or_else(|| env.expect_thing(&usual, name)).map_or(Typed::UNKNOWN, thing)
    }
}

fn kinds_for(ty: &Type) -> &[KindId] {
    if *ty == Type::Footprint { &[KindId::UNIT] } else { ty.kinds() }
}

pub(super) fn thing(thing: Thing) -> Typed {
    Ir::of(thing).typed(Type::Thing(thing.kind))
}
