//! What a book is about, and so which of a game's things it shows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use sabretache_model::{Field, FieldId, Key, KindId, Origin, Storage, Thing, Value, Version};
use sabretache_print::CardStyle;
use sabretache_rosters::Scene;
use sabretache_source::{Span, fold};

use crate::kinds::stored;
use crate::map::is_for_the_map;
use crate::{Pictures, styles};

/// A supplement, a scenario or a variant, in a game that has it.
pub struct Subject<'a> {
    pub(super) scene: &'a Scene,
    pub(super) pictures: &'a Pictures,
    pub(super) origin: Origin,
    /// What each troop costs, in words.
    pub prices: HashMap<Thing, String>,
    shown: HashSet<Thing>,
    /// Whether it has the book to itself.
    pub(super) is_whole: bool,
}

impl<'a> Subject<'a> {
    /// It shows only what `origin` declares or changes.
    pub fn alone(scene: &'a Scene, pictures: &'a Pictures, origin: Origin) -> Subject<'a> {
        let mut subject = Subject {
            scene,
            pictures,
            origin,
            prices: HashMap::new(),
            shown: HashSet::new(),
            is_whole: false,
        };
        let things = scene.program().played_kinds().flat_map(|kind| scene.program().things(kind));
        subject.shown = things.filter(|&thing| subject.owns(thing)).collect();
        subject
    }

    /// It shows all that those name as well, so that it can be played from: a troop's weapon, a deck's cards.
    pub fn whole(scene: &'a Scene, pictures: &'a Pictures, origin: Origin) -> Subject<'a> {
        let (mut subject, program) = (Subject::alone(scene, pictures, origin), scene.program());
        let dealt = program.piles.iter().flat_map(|pile| &pile.cards).map(|copies| copies.card.thing());
        let mut waiting: Vec<Thing> = subject.shown.drain().chain(dealt).collect();
        while let Some(thing) = waiting.pop() {
            if subject.shown.insert(thing) {
                waiting.extend(subject.named_by(thing));
            }
        }
        Subject { is_whole: true, ..subject }
    }

    fn named_by(&self, thing: Thing) -> Vec<Thing> {
        let (scene, program) = (self.scene, self.scene.program());
        let values = stored(program, thing.kind)
            .filter(|&id| !program.field(id).built_in)
            .map(|id| self.declared(id, thing));
        let values = values.flat_map(|value| value.items().iter().chain([value]));
        let mut named: Vec<Thing> =
            values.flat_map(|it| it.thing().or(it.card().map(|card| card.thing()))).collect();
        match thing.kind {
            // A card's tags are told on its face, and those of the troops that it moves need not be in the game.
            KindId::CARD => named.retain(|it| it.kind != KindId::TAG),
            KindId::DECK => {
                named.extend(program.decks[thing.index as usize].iter().map(|it| it.card.thing()))
            }
            KindId::TABLE => named.extend(self.stratagems_in(thing).unwrap_or_default()),
            KindId::SEAT | KindId::ARMY_LIST => {
                let pack = fold(&scene.text(thing, Key::Pack));
                let cards = program.things(KindId::CHARACTERIZATION);
                named.extend(cards.filter(|&card| fold(&scene.text(card, Key::Pack)) == pack));
                named.extend(
                    scene.things(thing, Key::Limits).into_iter().flat_map(|it| scene.things(it, Key::Of)),
                );
            }
            _ => {}
        }
        named
    }

    /// A key as it is declared. A track's is what it holds before anything is rolled for it.
    pub(super) fn declared(&self, field: FieldId, of: Thing) -> &'a Value {
        let program = self.scene.program();
        match program.field(field) {
            it if it.storage == Storage::Track => {
                program.tracks.get((it.base + of.index) as usize).unwrap_or(&Value::None)
            }
            _ => self.scene.mustered.slot(field, of),
        }
    }

    /// What a table gives, if that is nothing but stratagems.
    pub(super) fn stratagems_in(&self, table: Thing) -> Option<Vec<Thing>> {
        let program = self.scene.program();
        let cells = program.tables[table.index as usize].rows.iter().flat_map(|(_, cells)| cells);
        let named: Option<Vec<Thing>> = cells.map(|cell| program.find(KindId::STRATAGEM, cell)).collect();
        named.filter(|named| !named.is_empty())
    }

    /// A key in words, unless it only has it from what it is declared `from`.
    pub(super) fn own_words(&self, thing: Thing, key: Key) -> String {
        let parent = self.scene.program().declared(thing).parent.map(|index| Thing { index, ..thing });
        match parent.is_some_and(|parent| self.scene.written(parent, key) == self.scene.written(thing, key)) {
            true => String::new(),
            false => self.scene.text(thing, key),
        }
    }

    pub(super) fn wrote(&self, version: &Version) -> bool {
        version.origin == self.origin
    }

    pub(super) fn owns(&self, thing: Thing) -> bool {
        self.scene.program().declared(thing).versions.iter().any(|version| self.wrote(version))
    }

    /// Whether it is a part of Sabretache, whose source is not for its readers.
    pub(super) fn is_ours(&self, span: Span) -> bool {
        self.scene.program().sources.is_bundled(span)
    }

    /// Whether a key bears on the game, and is not just words or a look.
    pub(super) fn is_a_fact(&self, key: &Field) -> bool {
        let is_a_look =
            self.is_ours(key.span) && [Key::Colour.name(), Key::Image.name(), "style"].contains(&&*key.name);
        let is_words = [Key::Text, Key::Source].iter().any(|it| it.name() == key.name);
        !(key.built_in || is_words || is_a_look || is_for_the_map(self.scene.program(), key))
    }

    /// Those of a kind that it shows, in the order of their declarations.
    pub fn things(&self, kind: KindId) -> Vec<Thing> {
        self.scene.program().things(kind).filter(|thing| self.shown.contains(thing)).collect()
    }

    /// The supplement that it is, if it is one.
    pub fn supplement(&self) -> Option<Thing> {
        let program = self.scene.program();
        program
            .things(KindId::SUPPLEMENT)
            .find(|&it| program.declared(it).versions.first().is_some_and(|it| self.wrote(it)))
    }

    /// The style that it shows its cards in: the one that it names, or last declares, or else its first seat's.
    pub(super) fn style(&self) -> Option<Arc<CardStyle>> {
        let (program, pictures) = (self.scene.program(), self.pictures);
        let named = pictures.style_given(program, self.supplement().unwrap_or(Thing::SCENARIO));
        let declared = || {
            let own =
                styles::all(program).filter(|&it| self.owns(it) && self.supplement().is_some()).last()?;
            pictures.styles.get(&own).cloned()
        };
        named.or_else(declared).or_else(|| pictures.style_of(self.scene, program.things(KindId::SEAT).next()))
    }

    pub(super) fn has_battle(&self) -> bool {
        self.origin == Origin::Scenario && !self.scene.program().sides.is_empty()
    }

    pub(super) fn name(&self, thing: Thing) -> &'a str {
        self.scene.program().name(thing)
    }
}
