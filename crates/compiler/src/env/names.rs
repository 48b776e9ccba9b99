//! Looks names up.

use foldhash::HashMap;
use sabretache_model::{FieldId, FunctionId, KindId, Thing, Type};
use sabretache_source::{Code, Diagnostic, Span, listed};
use sabretache_syntax::ast::{Declaration, Name};

use super::Environment;

/// Names that several layers may each declare. What one means depends on the layer that uses it.
pub(crate) struct Namespace<T>(HashMap<String, Vec<Binding<T>>>);

pub(crate) struct Binding<T> {
    pub id: T,
    pub layer: usize,
    pub span: Span,
}

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Namespace(HashMap::default())
    }
}

impl<T> Namespace<T> {
    pub fn bind(&mut self, key: &str, id: T, layer: usize, span: Span) {
        self.0.entry(key.to_owned()).or_insert_with(|| Vec::with_capacity(1)).push(Binding {
            id,
            layer,
            span,
        });
    }

    pub fn get(&self, key: &str) -> &[Binding<T>] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }
}

/// What a hideable thing is called once an author has declared one of its kind and name.
pub(crate) fn hidden_name(name: &str) -> String {
    format!("{name} (bundled)")
}

impl Environment<'_> {
    /// The declaration of a name that is nearest to code in a layer.
    pub fn resolve<T: Copy>(&self, names: &Namespace<T>, layer: usize, name: &Name) -> Option<T> {
        let (all, nearness) = (names.get(&name.key), |it: &Binding<T>| self.plan.nearness(layer, it.layer));
        let best = all.iter().filter_map(nearness).min()?;
        let mut nearest = all.iter().filter(|it| nearness(it) == Some(best));
        let first = nearest.next()?;
        if let Some(second) = nearest.next() {
            let both = listed([first, second].map(|it| self.plan.origin(it.layer).to_string()), "and");
            let message = format!("Both {both} have something called `{}`.", name.text);
            let help = "Rename one of them, or move this into the variant whose name you mean.";
            self.report.ambiguous(message, name.span, [first.span, second.span], help);
        }
        Some(first.id)
    }

    /// The declarations of a name that code in a layer can see.
    pub fn visible<T: Copy>(&self, names: &Namespace<T>, layer: usize, key: &str) -> impl Iterator<Item = T> {
        names.get(key).iter().filter(move |it| self.plan.nearness(layer, it.layer).is_some()).map(|it| it.id)
    }

    pub fn kind_named(&self, key: &str) -> Option<KindId> {
        self.kinds.get(key).copied()
    }

    /// The kind that a name means where it stands.
    pub fn kind_meant(&self, name: &Name) -> Option<KindId> {
        self.bundled_kind(name).or_else(|| self.kind_named(&name.key))
    }

    pub(super) fn bundled_kind(&self, name: &Name) -> Option<KindId> {
        let kind = self.hideable_kinds.iter().find(|&&it| self.program.kind(it).name == name.key)?;
        self.program.sources.is_bundled(name.span).then_some(*kind)
    }

    /// Frees the name of a hideable kind for an author's own kind, set of words or record.
    pub fn give_up_kind(&mut self, key: &str) {
        if self.kind_named(key).is_some_and(|kind| self.hideable_kinds.contains(&kind)) {
            self.kinds.remove(key);
        }
    }

    /// An author who declares a kind of this name means his own.
    pub fn is_aftermath(&self, declaration: &Declaration) -> bool {
        declaration.kind.key == "aftermath" && self.kind_named("aftermath").is_none()
    }

    /// Whether it is `remembered my_rule`. Here too an author's own kind comes first, in his own files.
    pub fn is_remembering(&self, declaration: &Declaration) -> bool {
        declaration.kind.key == "remembered"
            && (self.kind_named("remembered").is_none()
                || self.program.sources.is_bundled(declaration.kind.span))
    }

    pub fn fields(&self, kind: KindId) -> &Namespace<FieldId> {
        &self.fields[usize::from(kind.0)]
    }

    /// A field that `base` declares for the compiler to use.
    pub fn base_field(&self, kind: KindId, key: &str) -> Option<FieldId> {
        self.fields(kind).get(key).iter().find(|it| self.plan.layers[it.layer].bundled).map(|it| it.id)
    }

    pub fn base_rule(&self, key: &str) -> Option<FunctionId> {
        let rule = self.rules.get(key).iter().find(|it| self.plan.layers[it.layer].bundled)?;
        Some(self.program.rules[rule.id].function)
    }

    pub fn expect_rule(&self, layer: usize, name: &Name) -> Option<usize> {
        let (found, rules) = (self.resolve(&self.rules, layer, name), &self.program.rules);
        match found {
            Some(rule) => self.refer(name.span, rules[rule].span, &Type::Nothing),
            None => self.unknown(name, "rule", rules.iter().map(|rule| &rule.name)).report(),
        }
        found
    }

    pub fn expect_event(&self, layer: usize, name: &Name) -> Option<usize> {
        let (found, events) = (self.resolve(&self.events, layer, name), &self.program.events);
        let names = events.iter().map(|event| &event.name);
        match found {
            Some(event) => self.refer(name.span, events[event].span, &Type::Nothing),
            None => self.unknown(name, "event", names).advice(self.about_event(name)).report(),
        }
        found
    }

    /// Every thing of these kinds that has a name.
    pub fn things_named(&self, kinds: impl IntoIterator<Item = KindId>, key: &str) -> Vec<Thing> {
        let indices = |kind: KindId| self.things[usize::from(kind.0)].get(key).into_iter().flatten();
        kinds.into_iter().flat_map(|kind| indices(kind).map(move |&index| Thing { kind, index })).collect()
    }

    /// Those that a name could mean where it stands, for an author and bundled code may each have their own.
    pub fn things_meant(&self, kinds: impl IntoIterator<Item = KindId> + Clone, name: &Name) -> Vec<Thing> {
        let mut things = self.things_named(kinds.clone(), &name.key);
        let is_bundled = |span| self.program.sources.is_bundled(span);
        if things.iter().all(|&thing| is_bundled(self.program.declared(thing).span)) {
            return things;
        }
        if is_bundled(name.span) {
            let hidden = self.things_named(kinds, &hidden_name(&name.key));
            return if hidden.is_empty() { things } else { hidden };
        }
        things.retain(|thing| !self.hideable.contains(thing));
        things
    }

    pub fn first_named(&self, kinds: &[KindId], key: &str) -> Option<Thing> {
        kinds
            .iter()
            .find_map(|&kind| Some(Thing { kind, index: self.things[usize::from(kind.0)].get(key)?[0] }))
    }

    pub fn has(&self, kind: KindId, key: &str) -> bool {
        self.things[usize::from(kind.0)].contains_key(key)
    }

    /// The one thing of these kinds that has a name. Nothing is said if there is none.
    pub fn thing_named(&self, kinds: &[KindId], name: &Name) -> Option<Thing> {
        let things = self.things_meant(kinds.iter().copied(), name);
        if things.len() > 1 {
            self.ambiguous(name, &things);
        }
        let thing = *things.first()?;
        self.refer(name.span, self.program.declared(thing).span, &Type::Thing(thing.kind));
        Some(thing)
    }

    /// The same, but a name that fits nothing is reported.
    pub fn expect_thing(&self, kinds: &[KindId], name: &Name) -> Option<Thing> {
        let thing = self.thing_named(kinds, name);
        if thing.is_none() {
            self.unknown_thing(kinds, name, Vec::new(), self.about_namesake(kinds, name, None));
        }
        thing
    }

    pub fn ambiguous(&self, name: &Name, things: &[Thing]) {
        let (program, name, span) = (&self.program, &name.text, name.span);
        let error =
            Diagnostic::error(Code::AmbiguousName, format!("More than one thing is called \"{name}\"."));
        let error =
            things.iter().take(3).fold(error.label(span, "this could mean any of them"), |error, &it| {
                error.label(program.declared(it).span, program.describe(&Type::Thing(it.kind)))
            });
        let kind = &program.kind(things[0].kind).name;
        let seat = program.seat_of(things[0]).filter(|_| things[0].kind != KindId::SEAT);
        let help = match seat.map(|index| program.name(Thing { kind: KindId::SEAT, index })) {
            Some(army) => format!("Rename one, or say whose it is: \"{army}\".{kind}(\"{name}\")"),
            None => format!("Rename one, or say which kind you mean: {}(\"{name}\")", kind.replace(' ', "_")),
        };
        self.report.add(error.help(help));
    }

    pub fn refer(&self, at: Span, to: Span, ty: &Type) {
        self.report.refer(at, to, || self.program.type_name(ty));
    }

    pub fn refer_to_field(&self, at: Span, field: FieldId) {
        self.refer(at, self.program.field(field).span, &self.program.field(field).ty);
    }
}
