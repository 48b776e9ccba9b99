//! The symbol table: what each name means, and the [`Program`] that the meanings are numbers in.
//!
//! [`declare`](crate::declare) makes it. [`check`](crate::check) adds the fields, whose types may have to
//! be inferred, and any set of words that is written in place of a type.

mod names;
mod types;
mod unknown;

use foldhash::{HashMap, HashSet};
use sabretache_model::{Declared, Field, FieldId, Kind, KindId, Program, Storage, Thing, Type, Value};
use sabretache_source::{Span, fold};

use sabretache_syntax::ast::Name;

use crate::plan::Plan;
use crate::report::Reporter;

pub(crate) use names::{Namespace, hidden_name};
pub(crate) use types::Parameter;

pub(crate) struct Environment<'a> {
    plan: &'a Plan<'a>,
    report: &'a Reporter<'a>,
    pub program: Program,
    pub kinds: HashMap<String, KindId>,
    /// The bundled kinds that say `effect: yes`, whose things may stand in a holder as an adjustment does.
    /// They came after the first release, so bundled code finds one here even if an author has taken its name.
    pub effect_kinds: Vec<KindId>,
    /// The bundled kinds whose names an author may take for his own: those, and any that say `hideable: yes`.
    pub hideable_kinds: Vec<KindId>,
    pub records: HashMap<String, u16>,
    /// Those of them that bundled code means, whatever an author declares.
    pub bundled_records: HashMap<String, u16>,
    pub rules: Namespace<usize>,
    pub events: Namespace<usize>,
    /// For each kind, its things by name.
    things: Vec<HashMap<String, Vec<u32>>>,
    /// For each kind, its fields.
    fields: Vec<Namespace<FieldId>>,
    /// The kinds whose first thing comes from a supplement.
    pub supplied: HashSet<KindId>,
    /// The bundled things that say `hideable: yes`. To an author, his own thing of that name comes first.
    pub hideable: HashSet<Thing>,
}

impl<'a> Environment<'a> {
    /// One with the built-in kinds, and nothing else.
    pub fn new(plan: &'a Plan<'a>, report: &'a Reporter<'a>) -> Self {
        let program = Program { sources: plan.project.sources.clone(), ..Program::default() };
        let (kinds, records, rules, events, things, fields, supplied, hideable, bundled_records) =
            Default::default();
        let effect_kinds = Vec::new();
        let mut env = Environment {
            plan,
            report,
            program,
            kinds,
            effect_kinds,
            hideable_kinds: Vec::new(),
            records,
            rules,
            events,
            things,
            fields,
            supplied,
            hideable,
            bundled_records,
        };
        for &name in KindId::BUILT_IN {
            env.add_kind(name, name == "aspect");
        }
        env.kinds.extend([("seat".into(), KindId::SEAT), ("purpose".into(), KindId::CHECK)]);
        env.kinds.remove("game");
        env.add_thing(KindId::GAME, Declared::bare("the game", Span::default()), []);
        for word in ["front", "flank", "rear"] {
            env.add_thing(KindId::ASPECT, Declared::bare(word, Span::default()), [word.into()]);
        }
        env
    }

    pub fn add_kind(&mut self, name: &str, words: bool) -> KindId {
        let (kind, text) = (KindId(self.program.kinds.len() as u16), String::new());
        self.program.kinds.push(Kind {
            name: name.into(),
            text,
            words,
            for_print: false,
            things: vec![],
            fields: vec![],
            room: None,
        });
        self.kinds.insert(name.into(), kind);
        self.things.push(HashMap::default());
        self.fields.push(Namespace::default());
        kind
    }

    /// Code speaks of it by any of its `keys`.
    pub fn add_thing(
        &mut self,
        kind: KindId,
        declared: Declared,
        keys: impl IntoIterator<Item = String>,
    ) -> Thing {
        let thing = Thing::new(kind, self.program.things(kind).len());
        for key in keys {
            let namesakes = self.things[usize::from(kind.0)].entry(key).or_default();
            if namesakes.last() != Some(&thing.index) {
                namesakes.push(thing.index);
            }
        }
        self.kind_mut(kind).things.push(declared);
        thing
    }

    /// Gives a field its slots, one for each thing of its kind.
    pub fn add_field(&mut self, mut field: Field, layer: usize, aliases: &[&Name]) -> FieldId {
        let (id, count) = (FieldId(self.program.fields.len() as u32), self.program.slots(field.kind));
        let slots = if field.storage.is_fixed() { &mut self.program.fixed } else { &mut self.program.tracks };
        field.base = slots.len() as u32;
        if field.storage != Storage::Formula {
            slots.resize(slots.len() + count, Value::None);
        }
        for key in aliases.iter().map(|alias| &alias.key).chain([&fold(&field.name)]) {
            self.fields[usize::from(field.kind.0)].bind(key, id, layer, field.span);
        }
        self.kind_mut(field.kind).fields.push(id);
        self.program.fields.push(field);
        id
    }

    pub fn kind_mut(&mut self, kind: KindId) -> &mut Kind {
        &mut self.program.kinds[usize::from(kind.0)]
    }

    pub fn field_mut(&mut self, field: FieldId) -> &mut Field {
        &mut self.program.fields[field.0 as usize]
    }

    /// What a thing's field holds before anything has run.
    pub fn slot(&mut self, field: FieldId, of: Thing) -> &mut Value {
        let Field { base, storage, .. } = *self.program.field(field);
        let slots = if storage.is_fixed() { &mut self.program.fixed } else { &mut self.program.tracks };
        &mut slots[(base + of.index) as usize]
    }

    /// The constant that a thing's key in `base` has, or none.
    pub fn stored(&mut self, of: Thing, key: &str) -> Value {
        self.base_field(of.kind, key).map_or(Value::None, |field| self.slot(field, of).clone())
    }

    /// Gives a value to one of the properties that `base` leaves to the compiler.
    pub fn fill(&mut self, of: Thing, key: &str, value: impl Into<Value>) {
        if let Some(field) = self.base_field(of.kind, key) {
            *self.slot(field, of) = value.into();
        }
    }

    pub fn fill_list(&mut self, of: Thing, key: &str, things: impl IntoIterator<Item = Thing>) {
        self.fill(of, key, Value::list(things.into_iter().map(Value::from)));
    }

    /// A thing, then what it is declared `from`, and so on.
    pub fn ancestry(&self, thing: Thing) -> impl Iterator<Item = Thing> {
        std::iter::successors(Some(thing), |&it| {
            Some(Thing { index: self.program.declared(it).parent?, ..it })
        })
    }

    pub fn fields_of(&self, kind: KindId) -> impl Iterator<Item = (FieldId, &Field)> + Clone {
        self.program.kind(kind).fields.iter().map(|&id| (id, self.program.field(id)))
    }

    /// The fields that say what sort a thing is, each with the kind of its values: its tags, and any that holds one thing.
    pub fn traits(&self, kind: KindId) -> impl Iterator<Item = (FieldId, KindId)> {
        self.fields_of(kind).filter_map(|(id, field)| match &field.ty {
            _ if field.built_in || field.storage == Storage::Formula => None,
            Type::List(item) if **item == Type::Thing(KindId::TAG) => Some((id, KindId::TAG)),
            Type::Thing(of) if !of.is_placed() && *of != KindId::SEAT => Some((id, *of)),
            _ => None,
        })
    }

    /// The kinds of all the traits of some kinds.
    pub fn sorts(&self, kinds: &[KindId]) -> Vec<KindId> {
        kinds.iter().flat_map(|&kind| self.traits(kind)).map(|(_, sort)| sort).collect()
    }
}
