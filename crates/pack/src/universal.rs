//! Cards that a club prints once for all its games, and the few that a scenario adds to them.

use std::collections::BTreeMap;

use sabretache_model::{Card, Key, KindId, Thing, Value};
use sabretache_print::{self as print, Deck, Holding, Pack, Seat};
use sabretache_rosters::{DeckList, Line, Scene};
use sabretache_source::{joined, tally};

use crate::kinds::stored;
use crate::later::Later;
use crate::{Pictures, cards};

/// Their colours are those of the first two seats that name none.
const SIDES: [&str; 2] = ["Red", "Blue"];

/// For a game that has only supplements: a deck for each side from which any of theirs can be made, their shared piles,
/// and every characterization card and stratagem.
pub fn universal(scene: &Scene, pictures: &Pictures) -> Pack {
    let program = scene.program();
    // Core's own deck and pack serve only where no other supplement has any.
    let of_the_period = |kind| {
        let is_cores = |&it: &Thing| {
            program.declared(it).versions.first().is_some_and(|it| it.origin.to_string() == "core")
        };
        let (cores, others): (Vec<Thing>, Vec<Thing>) = program.things(kind).partition(is_cores);
        if others.is_empty() { cores } else { others }
    };
    let is_shared =
        |deck: &Thing| program.piles.iter().any(|pile| pile.cards == program.decks[deck.index as usize]);
    let decks = of_the_period(KindId::DECK).into_iter().filter(|deck| !is_shared(deck));
    let decks = decks
        .map(|deck| program.decks[deck.index as usize].iter().map(|it| (it.card.face(), it.count)).collect());
    let (pack, mut counts) = (of_the_period(KindId::CHARACTERIZATION), most(decks));
    let mut decks = cards::decks(scene, pictures);
    decks.retain(|deck| scene.program().find(KindId::DECK, &deck.name).is_none_or(|it| is_shared(&it)));
    // A period gives its look to the armies that follow its lists.
    let style =
        program.things(KindId::ARMY_LIST).filter_map(|list| pictures.style_given(program, list)).last();
    let in_style = |deck: Deck| Deck { style: style.clone().or(deck.style.clone()), ..deck };
    let mut seats = Vec::new();
    if !counts.is_empty() {
        for kind in program.kind_ids() {
            let givers =
                if kind == KindId::CHARACTERIZATION { pack.clone() } else { program.things(kind).collect() };
            let brought = most(givers.into_iter().map(|giver| brought_by(scene, giver)));
            brought.into_iter().for_each(|(card, count)| *counts.entry(card).or_default() += count);
        }
        counts.retain(|card, _| !scene.get(card.thing(), Key::Dropped).is_yes());
        let line = |(&card, &count): (&Card, &u32)| Line {
            card,
            name: program.card_name(card),
            text: String::new(),
            from: vec![(String::new(), count)],
        };
        let list = DeckList {
            name: "Universal deck".into(),
            is_main: true,
            cards: counts.iter().map(line).collect(),
            ..DeckList::default()
        };
        let deck = in_style(cards::deck(scene, pictures, &list, Later::default()));
        decks.splice(..0, SIDES.map(|side| Deck { owner: Some(side.to_owned()), ..deck.clone() }));
        seats.extend(SIDES.map(|side| Seat { name: side.to_owned(), ..Seat::default() }));
    }
    let copies =
        pack.into_iter().map(|card| (card, scene.get(card, Key::Copies).whole().unwrap_or(0).max(1) as u32));
    let stratagems = program.things(KindId::STRATAGEM).map(|it| (it, 1));
    decks.extend(
        cards::dealt_apart(scene, pictures, None, copies.chain(stratagems))
            .map(|deck| Deck { back_note: "Universal".into(), ..in_style(deck) }),
    );
    let names = program.things(KindId::SUPPLEMENT).map(|it| program.name(it)).filter(|&name| name != "base");
    Pack { title: format!("Universal cards: {}", joined(names, ", ")), seats, decks, ..Pack::default() }
}

/// The most of each card that any one of some lists has.
fn most(lists: impl Iterator<Item = Vec<(Card, u32)>>) -> BTreeMap<Card, u32> {
    let mut most = BTreeMap::<Card, u32>::new();
    for list in lists {
        let mut own = BTreeMap::<Card, u32>::new();
        list.into_iter().for_each(|(card, count)| *own.entry(card).or_default() += count);
        for (card, count) in own {
            most.entry(card).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
    }
    most
}

/// The cards that its keys count out: a leader's quality's, say, or a supplement's `spares`.
fn brought_by(scene: &Scene, giver: Thing) -> Vec<(Card, u32)> {
    let program = scene.program();
    let keys =
        stored(program, giver.kind).filter(|&id| !program.field(id).built_in && giver.kind != KindId::CARD);
    tally(
        keys.flat_map(|id| scene.mustered.slot(id, giver).items())
            .flat_map(Value::card)
            .map(|card| card.face()),
    )
}

/// A scenario's pack with the backs of the universal cards, so that its own can be mixed with those, and what the
/// club then has already. A third army keeps its own backs.
pub fn among_universal(mut pack: Pack, universal: &Pack) -> (Pack, Holding) {
    let own_seats = std::mem::replace(&mut pack.seats, universal.seats.clone());
    let place = |deck: &Deck| own_seats.iter().position(|seat| deck.owner.as_ref() == Some(&seat.name));
    for deck in &mut pack.decks {
        let shared = universal.decks.iter().find(|it| it.owner.is_none() && it.name == deck.name);
        let side = place(deck).and_then(|at| universal.decks.get(at)).filter(|it| it.owner.is_some());
        if let Some(like) = shared.or(side) {
            let name = joined(
                [deck.owner.as_deref().filter(|&owner| owner != deck.name).unwrap_or_default(), &deck.name],
                ": ",
            );
            let (cards, setup): (Vec<print::Card>, _) =
                (std::mem::take(&mut deck.cards), std::mem::take(&mut deck.setup));
            // The shared pack has no owner to say whose draw these are.
            let drawn_by = deck.owner.clone().filter(|_| like.owner.is_none());
            let cards = cards
                .into_iter()
                .map(|card| print::Card { from: drawn_by.clone().unwrap_or(card.from.clone()), ..card })
                .collect();
            let back = if like.owner.is_none() && like.back.is_empty() {
                like.name.clone()
            } else {
                like.back.clone()
            };
            *deck = Deck {
                name: if like.owner.is_some() { name } else { like.name.clone() },
                back,
                cards,
                setup,
                ..like.clone()
            };
        }
    }
    pack.seats.extend(own_seats.into_iter().skip(universal.seats.len()));
    (pack, universal.holding())
}
