//! What a screen beside a real table shows, and all that can be put right. Both hold only what one viewer knows.

use sabretache_engine::{Game, full_name};
use sabretache_model::{Card, FieldId, Key, KindId, Pile, SeenBy, Thing, Type, Value};
use serde::Serialize;

use crate::correction::may_handle;
use crate::{Ruling, Session, in_view, rulings, tracks};

/// What is needed after every tap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Companion {
    /// The seat that is doing something now.
    pub active: Option<u32>,
    /// The game itself and then each seat, with the tracks that have a `label` and the rulings that are `at_hand`.
    pub subjects: Vec<Subject>,
    /// For each seat, the cards that the rules say to show large.
    pub on_show: Vec<Vec<Face>>,
    /// For each seat, the objectives that it holds.
    pub holds: Vec<Vec<String>>,
    /// How many of the viewer's latest lines have come since the last answer.
    pub news: usize,
    /// The seats that share this screen, and have just been told something that it does not show.
    pub whispers: Vec<u32>,
    /// Whether some play has been taken back, and nothing done since. Everybody is told, as it may have shown a card.
    pub is_taken_back: bool,
    pub can_redo: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Face {
    pub name: String,
    pub text: String,
    /// Its sort, such as move or fire.
    pub symbol: String,
}

/// Everything that can be put right.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sheet {
    pub subjects: Vec<Subject>,
    pub piles: Vec<Heap>,
    /// The name of every card, in order.
    pub cards: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Subject {
    /// What a correction calls it.
    pub of: String,
    pub name: String,
    /// The name of its kind.
    pub sort: String,
    pub seat: Option<u32>,
    pub tracks: Vec<Track>,
    pub rulings: Vec<Ruling>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Track {
    /// What a correction calls it.
    pub track: String,
    pub label: String,
    pub value: String,
    /// Whether it is just what it was declared to start as.
    pub usual: bool,
    /// The least and the greatest that it may be, if it is a number.
    pub bounds: Option<[i64; 2]>,
    /// What it may be, if it is not.
    pub values: Vec<String>,
}

/// A pile that cards may be moved to and from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heap {
    pub name: String,
    /// The names of its cards from the top, if the viewer can see them all.
    pub cards: Option<Vec<String>>,
}

impl Session {
    /// `by` is as for [`Session::act`].
    pub fn companion(&self, by: Option<u32>, viewer: Option<u32>) -> Companion {
        let (game, program) = (self.game(), self.game().program());
        let at_hand = |thing: Thing| {
            let mut subject = subject(game, viewer, thing, |id| program.field(id).label.is_some());
            subject.rulings.retain(|ruling| ruling.at_hand && by.is_none_or(|seat| seat == thing.index));
            subject
        };
        Companion {
            active: game.get(Thing::GAME, Key::Active).thing().ok().map(|seat| seat.index),
            subjects: [Thing::GAME].into_iter().chain(program.things(KindId::SEAT)).map(at_hand).collect(),
            on_show: program.things(KindId::SEAT).map(|seat| on_show(game, viewer, seat)).collect(),
            holds: program.things(KindId::SEAT).map(|seat| holds(game, viewer, seat)).collect(),
            news: self.news().iter().filter(|line| line.is_for(viewer)).count(),
            whispers: self
                .told_in_secret()
                .into_iter()
                .filter(|&seat| by.is_none() && viewer.is_some_and(|it| it != seat))
                .collect(),
            is_taken_back: self.can_redo(),
            can_redo: self.may_redo(by),
        }
    }

    pub fn sheet(&self, by: Option<u32>, viewer: Option<u32>) -> Sheet {
        let (game, program) = (self.game(), self.game().program());
        let kinds = [KindId::GAME, KindId::SEAT, KindId::COMMAND, KindId::UNIT, KindId::LEADER];
        let things = kinds.into_iter().flat_map(|kind| in_view(game, viewer, kind)).chain(game.areas());
        let subjects = things.map(|thing| subject(game, viewer, thing, |_| true));
        let heap = |pile: u32| {
            let seen = game.cards(pile, viewer);
            let Pile { seen_by, owner, .. } = program.piles[pile as usize];
            let is_open =
                viewer.is_none() || seen_by == SeenBy::All || (seen_by, owner) == (SeenBy::Owner, viewer);
            let names = || seen.iter().map(|&card| program.card_name(card)).collect();
            Heap { name: program.pile_name(pile), cards: is_open.then(names) }
        };
        let mut cards: Vec<String> = tracks::faces(program)
            .filter(|&card| is_known(game, viewer, card))
            .map(|card| program.card_name(card))
            .collect();
        cards.sort();
        Sheet {
            subjects: subjects.filter(|it| !it.tracks.is_empty() || !it.rulings.is_empty()).collect(),
            piles: (0..program.piles.len() as u32)
                .filter(|&it| may_handle(program, by, it))
                .map(heap)
                .collect(),
            cards,
        }
    }
}

/// Whether a card's name gives nothing away, as that of a hidden unit's own card would.
fn is_known(game: &Game, viewer: Option<u32>, card: Card) -> bool {
    viewer.is_none() || game.program().card_argument(card).is_none_or(|thing| !game.is_hidden(thing, viewer))
}

fn subject(game: &Game, viewer: Option<u32>, thing: Thing, is_wanted: impl Fn(FieldId) -> bool) -> Subject {
    let program = game.program();
    let is_shown = |&id: &FieldId| {
        is_wanted(id)
            && tracks::is_offered(program, program.field(id))
            && viewer.is_none_or(|seat| game.knows(seat, id, thing))
    };
    let track = |id| {
        let (field, value) = (program.field(id), game.slot(id, thing));
        let values = tracks::values(program, field);
        // A track that has no value is one that this thing has no use for.
        (!value.is_none() || values.contains(value)).then(|| Track {
            track: tracks::name(program, id),
            label: field.heading(),
            value: program.show(value),
            usual: *value == field.default,
            bounds: (field.ty == Type::Whole).then(|| tracks::bounds(field)),
            values: values.iter().map(|value| program.show(value)).collect(),
        })
    };
    Subject {
        of: full_name(program, thing),
        name: if thing == Thing::GAME { "The game" } else { program.name(thing) }.to_owned(),
        sort: program.kind(thing.kind).name.clone(),
        seat: program.seat_of(thing),
        tracks: program.kind(thing.kind).fields.iter().copied().filter(is_shown).filter_map(track).collect(),
        rulings: rulings::about(game, thing, viewer),
    }
}

fn holds(game: &Game, viewer: Option<u32>, seat: Thing) -> Vec<String> {
    let program = game.program();
    let Some(track) = program.find_field(KindId::OBJECTIVE, Key::HeldBy) else { return Vec::new() };
    let known = in_view(game, viewer, KindId::OBJECTIVE)
        .filter(|&it| viewer.is_none_or(|seat| game.knows(seat, track, it)));
    known.filter(|&it| *game.slot(track, it) == seat.into()).map(|it| program.name(it).to_owned()).collect()
}

fn on_show(game: &Game, viewer: Option<u32>, seat: Thing) -> Vec<Face> {
    let program = game.program();
    let shown = program.bundled_rule("cards_on_show").and_then(|rule| game.enquire(rule, &[seat.into()]));
    let face = |card: Card| {
        let words =
            |key| Some(game.get(card.thing(), key)).filter(|it| !it.is_none()).map(|it| program.show(it));
        let [text, symbol] = [Key::Text, Key::Symbol].map(|key| words(key).unwrap_or_default());
        Face { name: program.card_name(card), text, symbol }
    };
    let cards = shown.iter().flat_map(Value::items).flat_map(Value::card);
    // What follows a card that lies face down would tell of it.
    let is_seen =
        |&card: &Card| viewer.is_none_or(|seat| game.knows_card(seat, card)) && is_known(game, viewer, card);
    cards.take_while(is_seen).map(face).collect()
}
