//! Which supplement a thing, or one of its numbers, comes from.

use sabretache_model::{Key, KindId, Origin, Program, Thing, Version};
use sabretache_source::{Span, one_line};

use crate::Entry;

/// A thing that a supplement declares.
pub(crate) struct Supplied<'p> {
    pub program: &'p Program,
    pub thing: Thing,
    /// Its declaration or its last replacement, and each amendment since.
    pub versions: &'p [Version],
}

impl<'p> Supplied<'p> {
    pub fn new(program: &'p Program, thing: Thing) -> Option<Supplied<'p>> {
        let versions = &program.declared(thing).versions;
        let is_amendment = |version: &Version| {
            program.sources.text(version.span).get(..6).is_some_and(|it| it.eq_ignore_ascii_case("amend "))
        };
        let versions = &versions[versions.iter().rposition(|version| !is_amendment(version))?..];
        let is_gone = thing.kind == KindId::CARD
            && (thing.index == program.known.unseen_card
                || program.declared_value(thing, "dropped").is_some_and(|it| it.is_yes()));
        (matches!(versions[0].origin, Origin::Supplement(_)) && !is_gone).then_some(Supplied {
            program,
            thing,
            versions,
        })
    }

    pub fn all(program: &'p Program, kind: KindId) -> impl Iterator<Item = Supplied<'p>> {
        program.things(kind).filter_map(|thing| Supplied::new(program, thing))
    }

    pub fn parent(&self) -> Option<Thing> {
        self.program.declared(self.thing).parent.map(|index| Thing { index, ..self.thing })
    }

    /// The version of its own that has this place in it.
    pub fn version_at(&self, span: Span) -> Option<&'p Version> {
        self.versions.iter().find(|version| version.span.contains(span))
    }

    /// Its own supplement, and those of some other things that bear on a number.
    pub fn supplements<'o>(&self, others: impl IntoIterator<Item = &'o Origin>) -> Vec<String> {
        let others = others.into_iter().map(Origin::to_string);
        [self.versions[0].origin.to_string()].into_iter().chain(others).collect()
    }

    /// With no numbers yet.
    pub fn entry(&self) -> Entry {
        Entry {
            name: self.program.name(self.thing).to_owned(),
            thing: Some(self.thing),
            parent: self.parent().map(|parent| self.program.name(parent).to_owned()),
            supplement: self.versions[0].origin.to_string(),
            about: self.words(Key::Text),
            ..Entry::default()
        }
    }

    /// A key that holds a text, on one line.
    pub fn words(&self, key: Key) -> String {
        one_line(self.program.declared_value(self.thing, key).and_then(|it| it.as_str()).unwrap_or_default())
    }
}
