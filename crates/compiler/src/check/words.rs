//! What a bare word or a quoted name means where it stands.

use sabretache_model::{Builtin, KindId, Part, Thing, Type, Value};
use sabretache_syntax::ast::{Expr, ExprKind, Name};

use super::Previous;
use crate::ir::{Ir, Typed};
use crate::link::Linker;

const COMPASS: [&str; 8] =
    ["north", "north east", "east", "south east", "south", "south west", "west", "north west"];

pub(crate) fn class_named(key: &str) -> Option<u8> {
    (1..).zip(["i", "ii", "iii", "iv", "v"]).find(|(_, numeral)| *numeral == key).map(|(class, _)| class)
}

/// `north_east`, `northeast` and `"north-east"` are all 45.
pub(super) fn direction_named(key: &str) -> Option<i64> {
    let letters = |name: &'_ str| name.replace([' ', '-'], "");
    let key = letters(key);
    (0..).step_by(45).zip(COMPASS).find(|(_, name)| letters(name) == key).map(|(degrees, _)| degrees)
}

/// Words that mean something in many handlers and keys, and so get used where they do not.
const STAND_INS: [&str; 6] = ["unit", "army", "card", "target", "leader", "command"];

impl<'a> Linker<'a> {
    /// Whether an expression is a name, or a list of them, that only its place can give a meaning to.
    pub fn is_open(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::None => true,
            ExprKind::List(items) => items.iter().all(|item| self.is_open(item)),
            ExprKind::Name(name) => name.quoted || !self.is_value(&name.key),
            _ => false,
        }
    }

    /// Whether a bare word is a variable, a track or a rule that needs no arguments.
    fn is_value(&self, key: &str) -> bool {
        let needs_nothing = |rules: &Vec<usize>| rules.iter().any(|&rule| self.rules[rule].params.is_empty());
        key == "previous"
            || self.local(key).is_some()
            || self.field_names[0].contains_key(key)
            || self.rule_names.get(key).is_some_and(needs_nothing)
            || super::calls::builtin_named(key)
                .is_some_and(|builtin| builtin.params.is_empty() && !builtin.gives.is_empty())
    }

    pub(super) fn word(&mut self, name: &'a Name, hint: &Type) -> Typed {
        let local = self.local(&name.key).filter(|_| !name.quoted).cloned();
        let suits = |linker: &Self, ty: &Type| linker.fits(ty, hint) || linker.common(ty, hint).is_some();
        if local.as_ref().is_none_or(|local| !suits(self, &local.value.ty))
            && let Some(meaning) = self.as_expected(name, hint)
        {
            return meaning;
        }
        if let Some(local) = local {
            local.span.into_iter().for_each(|span| self.refer(name.span, span, local.value.ty.clone()));
            return local.value;
        }
        if !name.quoted
            && let Some(global) = self.global(name, hint)
        {
            return global;
        }
        self.unexpected(name, hint)
    }

    /// The meaning that a name has among things of the expected type.
    fn as_expected(&mut self, name: &Name, hint: &Type) -> Option<Typed> {
        match hint {
            Type::Text if name.quoted => Some(Ir::text(&name.text).typed(Type::Text)),
            Type::Class => Some(Ir::constant(Value::Class(class_named(&name.key)?)).typed(Type::Class)),
            Type::Direction => Some(Ir::of(direction_named(&name.key)?).typed(Type::Direction)),
            _ => self.thing_named(kinds_for(hint), name).map(thing),
        }
    }

    fn global(&mut self, name: &'a Name, hint: &Type) -> Option<Typed> {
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

    pub(super) fn previous(
        &mut self,
        name: &Name,
        args: Vec<super::calls::Argument<'a>>,
        span: sabretache_source::Span,
    ) -> Typed {
        match self.context.previous.clone() {
            Previous::Value(value) => value,
            Previous::Rule(rule, function) => {
                self.context.calls_previous = true;
                self.call_previous(rule, function, name, args, span)
            }
            Previous::Nothing => {
                let help = "It means the old value in an `amend`, and the old rule in a `replace rule`.";
                self.error("misplaced", name.span, "There is nothing `previous` here.", help);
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
            self.unknown_thing(expected, name, others);
            return Typed::UNKNOWN;
        }
        let all: Vec<KindId> = self.program.kind_ids().collect();
        let mut things = self.things_named(&all, &name.key);
        things.retain(|&thing| self.could_mean(name, thing));
        match (&things[..], direction_named(&name.key), hint) {
            (_, _, Type::Direction) => self.unknown(name, "direction", COMPASS.map(String::from).to_vec()),
            (_, _, Type::Class) => {
                self.unknown(name, "class", ["I", "II", "III", "IV", "V"].map(String::from).to_vec())
            }
            (_, Some(degrees), _) if !name.quoted => return Ir::of(degrees).typed(Type::Direction),
            ([only], _, Type::Anything) if !is_unbound => {
                return self.thing_named(&[only.kind], name).map_or(Typed::UNKNOWN, thing);
            }
            _ if name.quoted => return Ir::text(&name.text).typed(Type::Text),
            ([_, _, ..], _, Type::Anything) => self.ambiguous(name, &things),
            _ => self.unknown_word(name, hint, &things),
        }
        Typed::UNKNOWN
    }

    /// Bundled code cannot mean something that only the author declares: its "left" is not his command "Left".
    pub(super) fn could_mean(&self, name: &Name, thing: Thing) -> bool {
        let entity = self.entity(thing);
        let mut pieces =
            entity.pieces[entity.inherited.min(entity.pieces.len())..].iter().chain(&entity.replaced);
        let is_bundled = |span| self.project.sources.is_bundled(span);
        !is_bundled(name.span) || is_bundled(entity.span) || pieces.any(|piece| is_bundled(piece.span))
    }

    fn unknown_word(&mut self, name: &Name, hint: &Type, things: &[Thing]) {
        let text = &name.text;
        let (message, help) = match (&*name.key, self.rule_named(name), things) {
            (word @ ("true" | "false" | "y" | "n"), ..) if word.len() > 1 || *hint == Type::Bool => {
                (format!("There is nothing called `{text}`."), "Write yes or no.".to_owned())
            }
            ("owner", ..) => (
                "Nothing here has an `owner`.".into(),
                "Only a card, a characterization or a stratagem has one. Name the army, or use `active`."
                    .into(),
            ),
            (_, Some(rule), _) if !self.kind_names.contains_key(&name.key) => {
                let params: Vec<&str> =
                    self.program.rules[rule].params.iter().map(|(name, _)| &**name).collect();
                (
                    format!("`{text}` is a rule, which must be told what it is about."),
                    format!("Write {text}({}).", params.join(", ")),
                )
            }

            (word, ..) if STAND_INS.contains(&word) && !self.broken.contains(word) => (
                format!("There is no telling which `{text}` this means."),
                format!(
                    "Name one, go through them with `for {text} in …`, or put `{text}` in the round brackets after the event's name."
                ),
            ),
            (_, _, [first, ..]) => return self.mismatch(&Type::Thing(first.kind), hint, name.span),
            _ => {
                let values = self.values_that_fit(&Type::Anything);
                let all: Vec<KindId> = (0..self.program.kinds.len() as u16)
                    .map(KindId)
                    .filter(|&kind| self.program.kind(kind).words)
                    .collect();
                return self.unknown_as(
                    "unknown-name",
                    format!("There is nothing called `{text}`."),
                    name,
                    "value",
                    [values, self.names_of(&all)].concat(),
                );
            }
        };
        self.error("unknown-name", name.span, message, help);
    }

    /// The variables, tracks and plain rules that could stand where a type is expected.
    fn values_that_fit(&self, ty: &Type) -> Vec<String> {
        let locals = self
            .context
            .locals
            .iter()
            .filter(|local| !local.key.is_empty() && self.fits(&local.value.ty, ty));
        let fields = self
            .program
            .kind(KindId::GAME)
            .fields
            .iter()
            .map(|&field| self.program.field(field))
            .filter(|field| self.fits(&field.ty, ty));
        let rules = self
            .program
            .rules
            .iter()
            .filter(|rule| rule.params.is_empty() && *ty == Type::Anything)
            .map(|rule| rule.name.clone());
        let builtins = Builtin::NAMED
            .iter()
            .filter(|builtin| *ty == Type::Anything && self.is_value(&builtin.name.replace('_', " ")));
        let names =
            locals.map(|local| local.key.replace(' ', "_")).chain(fields.map(|field| field.name.clone()));
        names.chain(rules).chain(builtins.map(|builtin| builtin.name.to_owned())).collect()
    }

    /// What stands before a `.` or an `is`. There a quoted name is always the name of something.
    pub(super) fn subject(&mut self, expr: &'a Expr) -> Typed {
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
        let all: Vec<KindId> = self.program.kind_ids().collect();
        self.thing_named(&usual, name).or_else(|| self.thing_named(&all, name)).map(thing).unwrap_or_else(
            || {
                self.unknown_thing(&usual, name, Vec::new());
                Typed::UNKNOWN
            },
        )
    }
}

fn kinds_for(ty: &Type) -> &[KindId] {
    if *ty == Type::Footprint { &[KindId::UNIT] } else { ty.kinds() }
}

pub(super) fn thing(thing: Thing) -> Typed {
    Ir::of(thing).typed(Type::Thing(thing.kind))
}
