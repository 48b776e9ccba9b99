//! Every physical card that a game can need.

use sabretache_model::{Card, KindId, Thing};
use sabretache_print::{self as print, Deck, Symbol};
use sabretache_rosters::{DeckList, DeckLists, Scene};
use sabretache_source::tally;

use crate::later::{self, Extra, Later};
use crate::{Pictures, faces};

pub(crate) fn decks(scene: &Scene, pictures: &Pictures) -> Vec<Deck> {
    let lists = DeckLists::of(scene).0;
    let mut later = later::by_pile(scene);
    let mut decks: Vec<Deck> = Vec::new();
    for list in &lists {
        let later = list.pile.and_then(|pile| later.remove(&pile)).unwrap_or_default();
        decks.push(deck(scene, pictures, list, later));
    }
    // A pile may start empty, and be filled only in play.
    decks
        .extend(later.into_iter().map(|(pile, it)| deck(scene, pictures, &DeckList::empty(scene, pile), it)));
    decks.extend(scene.program().things(KindId::SEAT).filter_map(|seat| drawn(scene, pictures, seat)));
    share_backs(scene, &lists, &mut decks);
    let place = |deck: &Deck| {
        let mut seats = scene.program().things(KindId::SEAT);
        seats.position(|seat| deck.owner.as_deref() == Some(scene.program().name(seat))).unwrap_or(usize::MAX)
    };
    decks.sort_by_cached_key(place);
    decks
}

pub(crate) fn deck(
    scene: &Scene,
    pictures: &Pictures,
    list: &DeckList,
    Later { extras, doubts }: Later,
) -> Deck {
    let copies = |card: Card, count, from, spare| print::Card {
        face: faces::of_card(scene, pictures, card),
        count,
        from,
        spare,
        is_stand_in: false,
    };
    let mut cards: Vec<_> =
        list.cards.iter().map(|line| copies(line.card, line.count(), line.sources(), false)).collect();
    cards.extend(extras.into_iter().map(|Extra { card, count, from, is_stand_in }| print::Card {
        is_stand_in,
        ..copies(card, count, from, true)
    }));
    let program = scene.program();
    let owner = list.seat.map(|seat| scene.seat_name(seat).to_owned());
    Deck {
        name: list.name.clone(),
        owner,
        back: String::new(),
        back_note: list
            .pile
            .and_then(|pile| program.field(program.piles[pile as usize].field).label.clone())
            .unwrap_or_default(),
        style: pictures.style_of(scene, list.seat.map(|index| Thing { kind: KindId::SEAT, index })),
        cards,
        setup: [&list.setup[..], &doubts].concat(),
    }
}

/// One card, characterization or stratagem as a deck of its own, whether or not anybody has it.
pub fn specimen(scene: &Scene, pictures: &Pictures, thing: Thing) -> Deck {
    if thing.kind != KindId::CARD {
        return dealt_apart(scene, pictures, None, [(thing, 1)].into_iter()).unwrap_or_default();
    }
    let card = print::Card::new(faces::of_card(scene, pictures, Card::named(thing.index)), 1);
    Deck { style: pictures.style_of(scene, None), cards: vec![card], ..Deck::default() }
}

/// The characterization cards that a seat drew, and its stratagems.
fn drawn(scene: &Scene, pictures: &Pictures, seat: Thing) -> Option<Deck> {
    let held = [KindId::CHARACTERIZATION, KindId::STRATAGEM]
        .into_iter()
        .flat_map(|kind| tally(scene.held(seat, kind)));
    dealt_apart(scene, pictures, Some(seat), held)
}

/// Some copies of characterization cards and stratagems, which are a seat's or everybody's.
pub(crate) fn dealt_apart(
    scene: &Scene,
    pictures: &Pictures,
    seat: Option<Thing>,
    things: impl Iterator<Item = (Thing, u32)>,
) -> Option<Deck> {
    let card = |(thing, count): (Thing, u32)| {
        let symbol = if thing.kind == KindId::STRATAGEM { Symbol::Special } else { Symbol::Morale };
        print::Card::new(faces::of_thing(scene, pictures, thing, symbol), count)
    };
    let cards: Vec<print::Card> = things.map(card).collect();
    let owner = seat.map(|seat| scene.program().name(seat).to_owned());
    let (name, style) = (String::from("Characterization"), pictures.style_of(scene, seat));
    (!cards.is_empty()).then(|| Deck {
        back_note: name.clone(),
        name,
        owner,
        style,
        cards,
        ..Deck::default()
    })
}

/// The cards of a game's shared piles may be mixed, so they all have the game's name on their backs.
fn share_backs(scene: &Scene, lists: &[DeckList], decks: &mut [Deck]) {
    if lists.iter().any(|list| list.pile.is_some()) {
        for deck in decks.iter_mut().filter(|deck| deck.owner.is_none()) {
            deck.back = scene.program().title().to_owned();
        }
    }
}
