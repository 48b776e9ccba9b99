//! The keys in a declaration's braces.

use foldhash::{HashMap, HashMapExt as _};

use sabretache_model::{FieldId, FunctionId, KindId, Role, Storage, Thing, Type, Value};
use sabretache_source::{Diagnostic, Span, fold};
use sabretache_syntax::ast::{Block, Declaration, Expr, ExprKind, Item, ItemKind, Mode, Name};

use crate::check::Previous;
use crate::ir::{Ir, Node};
use crate::link::{Linker, is_requirement, with_article};

/// What a key was given.
#[derive(Clone, Copy)]
enum Given<'a> {
    Values(&'a [Expr]),
    Block(&'a Block),
    /// `cards { +1 "…" }`
    Counts(&'a [Item]),
}

type Keys<'a> = HashMap<FieldId, Vec<(Given<'a>, usize, Span)>>;

impl<'a> Linker<'a> {
    pub fn check_keys(&mut self) {
        // Units come last, since they start from their troops.
        let others = self.program.kind_ids().filter(|&kind| kind != KindId::UNIT);
        let mut started: HashMap<(FieldId, u32), Ir> = HashMap::new();
        for kind in others.chain([KindId::UNIT]) {
            let fields = self.program.kind(kind).fields.clone();
            let fields = fields.into_iter().filter(|&field| {
                matches!(
                    self.program.field(field).storage,
                    Storage::Property | Storage::Track | Storage::Formula
                )
            });
            let defaults: Vec<(FieldId, Ir)> =
                fields.collect::<Vec<_>>().into_iter().map(|field| (field, self.default_of(field))).collect();
            for thing in self.program.things(kind) {
                let faults = self.diagnostics.len();
                let mut keys = self.keys_of(thing);
                let is_muddled = self.diagnostics.len() > faults || self.entity(thing).is_broken();
                let mut troop = None;
                for (field, default) in &defaults {
                    let given = keys.remove(field).unwrap_or_default();
                    if let Some(&(_, _, span)) = given.last() {
                        self.program.keys.insert((*field, thing.index), span);
                    }
                    let inherits = self.fields[field.0 as usize].inherits.zip(troop);
                    let start = inherits.and_then(|key| started.get(&key)).unwrap_or(default).clone();
                    let Some(value) = self.field_value(thing, *field, start, given, is_muddled) else {
                        continue;
                    };
                    match (kind, value.value()) {
                        (KindId::UNIT, Some(Value::Thing(its)))
                            if self.program.field(*field).name == "troop" =>
                        {
                            troop = Some(its.index)
                        }
                        (KindId::TROOP, _) => _ = started.insert((*field, thing.index), value.clone()),
                        _ => {}
                    }
                    self.start(*field, thing, value, self.entity(thing).span);
                }
            }
        }
    }

    /// A field's default: a constant or a call. A formula's is always a call.
    fn default_of(&mut self, id: FieldId) -> Ir {
        let entry = &self.fields[id.0 as usize];
        let (layer, value) =
            (entry.layer, entry.state.and_then(|state| state.value.as_ref()).map(std::slice::from_ref));
        if self.program.field(id).storage == Storage::Formula {
            let function = self.formula(id, None, None, layer, value.map(Given::Values));
            return Ir::leaf(Node::Call(function));
        }
        let default = match (value, &self.program.field(id).ty) {
            (Some([Expr { kind: ExprKind::None, .. }]), _) => Ir::NONE,
            (Some(values), _) => {
                self.standalone(layer, |linker| linker.key_value(id, values, Ir::NONE, false))
            }
            (None, Type::List(_)) => Ir::constant(Value::list([])),
            (None, Type::Bool) => Ir::NO,
            (None, _) => Ir::NONE,
        };
        self.program.fields[id.0 as usize].default = default.value().cloned().unwrap_or_default();
        default
    }

    /// The value that a thing's slot starts with. A formula has none, but its function is recorded.
    fn field_value(
        &mut self,
        thing: Thing,
        field: FieldId,
        start: Ir,
        given: Vec<(Given<'a>, usize, Span)>,
        is_muddled: bool,
    ) -> Option<Ir> {
        if let (Storage::Formula, Node::Call(default)) = (self.program.field(field).storage, &start.node) {
            let next = |previous, (given, layer, _)| {
                self.formula(field, Some(thing), Some(previous), layer, Some(given))
            };
            let function = given.into_iter().fold(*default, next);
            self.program.fields[field.0 as usize].functions.push(function);
            return None;
        }
        let implied = self.implied(thing, field);
        if given.is_empty() && implied.is_none() && self.fields[field.0 as usize].required && !is_muddled {
            let (key, what) = (&self.program.field(field).name, &self.program.kind(thing.kind).name);
            let message = format!("The {what} \"{}\" does not say its `{key}`.", self.program.name(thing));
            let help = format!(
                "Add `{key}: …` inside its braces, with {}.",
                self.program.describe(&self.program.field(field).ty)
            );
            self.error("missing-key", self.entity(thing).span, message, help);
        }
        let adds =
            thing.kind == KindId::UNIT && self.program.field(field).ty == Type::Thing(KindId::TAG).list();
        Some(given.into_iter().fold(implied.unwrap_or(start), |previous, (given, layer, _)| match given {
            Given::Values([Expr { kind: ExprKind::Whole(count), .. }])
                if self.counts_instead(thing, field, *count) =>
            {
                Ir::constant(Value::list([]))
            }
            Given::Values(values) => {
                self.standalone(layer, |linker| linker.key_value(field, values, previous, adds))
            }
            Given::Counts(items) => {
                self.within(layer, |linker| linker.card_changes(thing, field, items, previous))
            }
            Given::Block(block) => {
                self.error(
                    "misplaced",
                    block.span,
                    "This key takes a value, and not a block.",
                    "Write it as key: value.",
                );
                previous
            }
        }))
    }

    /// A list may be given a number instead, if there is a key of its name with `_count` after it to hold that.
    fn counts_instead(&mut self, thing: Thing, field: FieldId, count: i64) -> bool {
        let key = format!("{} count", self.program.field(field).name);
        self.fill(thing, &key, count.into());
        self.base_field(thing.kind, &key).is_some()
    }

    /// The troop of a counted unit, and what a limit is on, are named outside the braces.
    fn implied(&mut self, thing: Thing, field: FieldId) -> Option<Ir> {
        let name = self.entity(thing).of?;
        let kinds: &[KindId] = match (thing.kind, &*self.program.field(field).name) {
            (KindId::UNIT, "troop") => &[KindId::TROOP],
            (KindId::LIMIT, "of") => &[KindId::TROOP, KindId::TAG],
            _ => return None,
        };
        Some(Ir::of(self.expect_thing(kinds, name)))
    }

    fn keys_of(&mut self, thing: Thing) -> Keys<'a> {
        let mut keys = Keys::new();
        for piece in self.entity(thing).pieces.clone() {
            let mut seen: HashMap<FieldId, Span> = HashMap::new();
            for item in piece.items {
                let Some((key, given)) = self.as_key(thing, item) else { continue };
                let Some(field) = self.within(piece.layer, |linker| linker.key_field(thing, &key, item))
                else {
                    continue;
                };
                if let Some(first) = seen.insert(field, key.span) {
                    self.report(
                        Diagnostic::error("duplicate-key", format!("`{}` is given twice.", key.text))
                            .label(key.span, "again here")
                            .label(first, "first here")
                            .help("Keep one. Several values go after one key, with commas between them."),
                    );
                }
                let span = if let Given::Values(values) = given {
                    values[0].span.to(values[values.len() - 1].span)
                } else {
                    key.span
                };
                keys.entry(field).or_default().push((given, piece.layer, span));
            }
        }
        keys
    }

    /// An item as a key and its value, unless another phase deals with it or it is out of place.
    fn as_key(&mut self, thing: Thing, item: &'a Item) -> Option<(std::borrow::Cow<'a, Name>, Given<'a>)> {
        use std::borrow::Cow;
        let kind = thing.kind;
        let is_force = matches!(kind, KindId::SEAT | KindId::COMMAND);
        let is_open = matches!(kind, KindId::SCENARIO | KindId::VARIANT);
        let is_holder = KindId::HOLDERS.contains(&kind);
        let fits = match &item.kind {
            ItemKind::Key { key, values } if !is_read_elsewhere(kind, &key.key) => {
                return Some((Cow::Borrowed(key), Given::Values(values)));
            }
            ItemKind::Key { .. } | ItemKind::Broken { .. } => true,
            ItemKind::Do(block) if !is_open => {
                let key = Name {
                    text: "do".into(),
                    key: "do".into(),
                    quoted: false,
                    span: Span { end: item.span.start + 2, ..item.span },
                };
                return Some((Cow::Owned(key), Given::Block(block)));
            }
            _ if is_requirement(item) => is_open || kind == KindId::ARMY_LIST,
            ItemKind::Declaration(inner) => {
                match (&*inner.kind.key, self.kind_names.get(&inner.kind.key).copied()) {
                    ("deck", _) if kind == KindId::SEAT => true,
                    (_, Some(KindId::UNIT | KindId::COMMAND | KindId::LEADER)) if !is_open => is_force,
                    (_, Some(KindId::ADJUSTMENT)) if !is_open => is_holder,
                    (_, Some(KindId::LIMIT)) if !is_open => kind == KindId::ARMY_LIST,
                    _ if matches!(inner, Declaration { name: None, mode: Mode::New, .. }) => {
                        return Some((Cow::Borrowed(&inner.kind), Given::Counts(&inner.body)));
                    }
                    _ if self.lacks_colon(kind, item, inner) => true,
                    (_, None) if !is_open && !matches!(&*inner.kind.key, "test" | "rule") => {
                        self.unknown_kind(&inner.kind);
                        self.forget(inner);
                        true
                    }
                    _ => is_open,
                }
            }
            ItemKind::Count(_) => is_open || is_force || kind == KindId::DECK,
            ItemKind::Row { .. } | ItemKind::Gives(_) => is_open || kind == KindId::TABLE,
            ItemKind::Handler(_) | ItemKind::Forbid { .. } => is_open || is_holder,
            ItemKind::Allows { .. } => is_open || kind == KindId::CARD,
            _ => is_open,
        };
        if !fits {
            self.misplaced(kind, item);
        }
        None
    }

    /// Reports `edge south`, which reads as a declaration with no braces.
    fn lacks_colon(&mut self, kind: KindId, item: &Item, inner: &Declaration) -> bool {
        let word = &inner.kind;
        let is_key = self.field_names[usize::from(kind.0)].contains_key(&word.key)
            || is_read_elsewhere(kind, &word.key);
        let lacks_colon = is_key
            && inner.mode == Mode::New
            && inner.parent.is_none()
            && !self.source(item.span).ends_with('}');
        if lacks_colon {
            let fault = Diagnostic::error(
                "missing-colon",
                format!("There is a colon missing after `{}`.", word.text),
            )
            .at(word.span);
            self.report(
                fault
                    .help(format!("Write {}: and then its value.", word.text))
                    .fix(format!("{}:", word.text)),
            );
        }
        lacks_colon
    }

    fn misplaced(&mut self, kind: KindId, item: &Item) {
        let word = self.source(item.span).split([' ', '\n', '(', '{']).next().unwrap_or_default();
        let span = Span { end: item.span.start + word.len() as u32, ..item.span };
        let help = match &item.kind {
            ItemKind::Count(_) => "A count belongs in an army, a command or a deck.",
            ItemKind::Row { .. } | ItemKind::Gives(_) => "This belongs in a table.",
            ItemKind::Allows { .. } => "Only a card can allow actions.",
            ItemKind::Handler(_) | ItemKind::Forbid { .. } => {
                "Move it outside the braces, and narrow it with `when`."
            }
            ItemKind::Declaration(inner) if inner.kind.key == "adjustment" => {
                "Move it outside the braces, and narrow it with `when`."
            }
            _ => "Move it outside the braces, or look above for a missing }.",
        };
        if let ItemKind::Declaration(inner) = &item.kind {
            self.forget(inner);
        }
        self.error(
            "misplaced",
            span,
            format!("This cannot stand inside {}.", with_article(&self.program.kind(kind).name)),
            help,
        );
    }

    fn key_field(&mut self, thing: Thing, key: &Name, item: &Item) -> Option<FieldId> {
        let is_key = |linker: &Self, field: FieldId| {
            let field = linker.program.field(field);
            !field.built_in && matches!(field.storage, Storage::Property | Storage::Track | Storage::Formula)
        };
        if let Some(field) = self.field_named(thing.kind, key).filter(|&field| is_key(self, field)) {
            self.refer(key.span, self.program.field(field).span, self.program.field(field).ty.clone());
            return Some(field);
        }
        if matches!(item.kind, ItemKind::Do(_)) {
            self.misplaced(thing.kind, item);
            return None;
        }
        let counted = if thing.kind == KindId::DECK { KindId::CARD } else { KindId::TROOP };
        if matches!(thing.kind, KindId::SEAT | KindId::COMMAND | KindId::DECK)
            && let Some(&named) = self.things_named(&[counted], &key.key).first()
        {
            let help = format!("The count comes first, with no colon: 4 \"{}\"", self.program.name(named));
            self.error("unknown-key", key.span, format!("`{}` is not a key.", key.text), help);
            return None;
        }
        let kind = self.program.kind(thing.kind);
        let fields = kind
            .fields
            .iter()
            .filter(|&&field| is_key(self, field))
            .map(|&field| self.program.field(field).name.clone());
        let elsewhere = READ_ELSEWHERE
            .iter()
            .filter(|(of, _)| *of == thing.kind)
            .flat_map(|(_, keys)| keys.iter().map(|&key| key.to_owned()));
        let what = if self.entity(thing).is_seat { "seat" } else { &kind.name };
        let mut message = format!("{} has no key called `{}`.", with_article(what), key.text);
        message[..1].make_ascii_uppercase();
        self.unknown_as("unknown-key", message, key, "key", fields.chain(elsewhere).collect());
        None
    }

    /// A formula's function for one thing or, with none, its default.
    fn formula(
        &mut self,
        field: FieldId,
        thing: Option<Thing>,
        previous: Option<FunctionId>,
        layer: usize,
        given: Option<Given<'a>>,
    ) -> FunctionId {
        let (entry, info) = (self.fields[field.0 as usize].clone(), self.program.field(field).clone());
        let function = self.function(
            &thing.map_or(info.name.clone(), |thing| self.program.name(thing).to_owned()),
            layer,
            |linker| {
                linker.bind_receiver(info.kind, thing, &entry.params);
                linker.context.returns = Some(info.ty.clone());
                linker.context.can_cancel = info.kind == KindId::ACTION && entry.acts;
                let args: Vec<Ir> = (0..linker.context.params).map(Ir::local).collect();
                let previous =
                    previous.map_or(Ir::NONE, |previous| linker.call_or_constant(previous, args, info.span));
                match given {
                    Some(Given::Block(block)) => {
                        linker.context.previous = Previous::Value(previous.typed(info.ty.clone()));
                        linker.block(block)
                    }
                    Some(Given::Values(values)) if entry.acts => {
                        linker.values_as(&info.ty, values, previous, false)
                    }
                    Some(Given::Values(values)) => linker
                        .values_as(&info.ty, values, previous, false)
                        .pure(what_to_call(&info.name), values[0].span),
                    Some(Given::Counts(items)) => {
                        let span = items.first().map_or(info.span, |item| item.span);
                        linker.error(
                            "misplaced",
                            span,
                            format!("`{}` takes a value, and not braces.", info.name),
                            "Write it as key: value.",
                        );
                        Ir::NONE
                    }
                    None => Ir::NONE,
                }
            },
        );
        if entry.acts {
            self.bodies[function.0 as usize].role = Role::Block;
        }
        function
    }
}

/// Keys that some other phase reads straight from the source.
const READ_ELSEWHERE: [(KindId, &[&str]); 7] = [
    (KindId::SEAT, &["deck", "leader"]),
    (KindId::COMMAND, &["leader"]),
    (KindId::ACTION, &["target"]),
    (KindId::ADJUSTMENT, &["by", "times", "when"]),
    (KindId::DECK, &["total"]),
    (KindId::SCENARIO, &["armies", "seats"]),
    (KindId::VARIANT, &["needs", "excludes"]),
];

fn is_read_elsewhere(kind: KindId, key: &str) -> bool {
    let is_row = kind == KindId::TABLE && !matches!(key, "text" | "source");
    is_row || key == "aliases" || READ_ELSEWHERE.iter().any(|(of, keys)| *of == kind && keys.contains(&key))
}

fn what_to_call(formula: &str) -> &'static str {
    match &*fold(formula) {
        "when" => "A `when`",
        "cost" | "chips" => "A cost",
        "worth" => "A `worth`",
        _ => "This key",
    }
}
