//! Deck lists: each pile as it is mustered, where its cards came from, and what set-up does to it.

mod steps;
mod write;

use std::collections::HashMap;

use sabretache_model::{Card, Copies, Key, KindId, Origin, Thing, Version};
use sabretache_source::{grouped, heading, tally};

use crate::Scene;
use crate::setup::NOT_ALL_TRIED;

/// Every deck of a game. A file with no armies lists its own named decks, and its cards that are in none.
#[derive(Clone, Debug, PartialEq)]
pub struct DeckLists(pub Vec<DeckList>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeckList {
    /// The seat's own name, for its draw pile.
    pub name: String,
    /// None if it is shared.
    pub seat: Option<u32>,
    /// None for a deck that is declared but that no game uses.
    pub pile: Option<u32>,
    /// Whether it is its seat's draw pile.
    pub is_main: bool,
    pub cards: Vec<Line>,
    /// What set-up will change, a sentence each.
    pub setup: Vec<String>,
}

/// All the copies of one card.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub card: Card,
    pub name: String,
    pub text: String,
    /// What put copies in, and how many.
    pub from: Vec<(String, u32)>,
}

impl Line {
    pub fn count(&self) -> u32 {
        self.from.iter().map(|(_, count)| count).sum()
    }

    /// `Standard`, or `3 Standard, 1 Bazaine`.
    pub fn sources(&self) -> String {
        match &self.from[..] {
            [(only, _)] => only.clone(),
            all => all.iter().map(|(from, count)| format!("{count} {from}")).collect::<Vec<_>>().join(", "),
        }
    }
}

impl DeckList {
    pub fn empty(scene: &Scene, pile: u32) -> DeckList {
        let (program, info) = (scene.program(), &scene.program().piles[pile as usize]);
        let is_main = info.owner.is_some_and(|seat| scene.mustered.deck(seat) == Some(pile));
        let name = match info.of {
            seat if is_main => program.name(seat).to_owned(),
            Thing::GAME => heading(&program.pile_name(pile)),
            _ => program.pile_name(pile),
        };
        DeckList { name, seat: info.owner, pile: Some(pile), is_main, ..DeckList::default() }
    }

    pub fn total(&self) -> u32 {
        self.cards.iter().map(Line::count).sum()
    }
}

impl DeckLists {
    pub fn of(scene: &Scene) -> DeckLists {
        let program = scene.program();
        let copies = scene.mustered.physical_cards();
        let mut piles: HashMap<u32, Vec<(Card, &str)>> =
            grouped(copies.filter_map(|copy| Some((copy.pile?, (copy.card.face(), copy.from.as_str())))))
                .into_iter()
                .collect();
        let mut steps = steps::steps(scene);
        let mut lists = Vec::new();
        for pile in 0..program.piles.len() as u32 {
            let (cards, setup) = (piles.remove(&pile).unwrap_or_default(), steps.remove(&pile));
            if cards.is_empty() && setup.is_none() {
                continue;
            }
            let (cards, setup) = (lines(scene, cards), setup.unwrap_or_default());
            lists.push(DeckList { cards, setup, ..DeckList::empty(scene, pile) });
        }
        lists.sort_by_key(|list| (list.seat.is_none(), !list.is_main, list.seat));
        if let Some(last) = lists.last_mut().filter(|_| !scene.survey().is_complete) {
            last.setup.push(NOT_ALL_TRIED.to_owned());
        }
        if program.sides.is_empty() {
            let declared = declared(scene, &lists);
            lists.extend(declared);
        }
        DeckLists(lists)
    }
}

/// The author's own decks, and then the author's cards that are nowhere, one of each.
fn declared(scene: &Scene, piles: &[DeckList]) -> Vec<DeckList> {
    let program = scene.program();
    let mut lists = Vec::new();
    for (deck, cards) in program.things(KindId::DECK).zip(&program.decks) {
        let is_dealt = program.piles.iter().any(|pile| !cards.is_empty() && pile.cards == *cards);
        if program.declared(deck).versions.iter().any(|it| program.is_in_hand(it)) && !is_dealt {
            let each = |copies: &'_ Copies| std::iter::repeat_n(copies.card, copies.count as usize);
            let cards = cards.iter().flat_map(|copies| each(copies).map(|card| (card, copies.from.as_str())));
            let cards = lines(scene, cards.collect());
            lists.push(DeckList { name: program.name(deck).to_owned(), cards, ..DeckList::default() });
        }
    }
    let mut is_listed = vec![false; program.card_ranks.len()];
    for line in piles.iter().chain(&lists).flat_map(|list| &list.cards) {
        is_listed[line.card.name as usize] = true;
    }
    let is_loose = |card: &Thing| {
        let own = |it: &Version| program.is_in_hand(it) && !matches!(it.origin, Origin::Variant(_));
        !is_listed[card.index as usize]
            && card.index != program.known.unseen_card
            && program.declared(*card).versions.iter().any(own)
    };
    let loose: Vec<_> =
        program.things(KindId::CARD).filter(is_loose).map(|card| (Card::named(card.index), "")).collect();
    if !loose.is_empty() {
        let name = if lists.is_empty() && piles.is_empty() { "Cards" } else { "Other cards" };
        lists.push(DeckList { name: name.into(), cards: lines(scene, loose), ..DeckList::default() });
    }
    lists
}

/// A line for each card, in the order in which the cards are declared.
fn lines(scene: &Scene, copies: Vec<(Card, &str)>) -> Vec<Line> {
    let mut cards = grouped(copies);
    cards.sort_by_key(|&(card, _)| card);
    let line = |(card, sources): (Card, Vec<&str>)| Line {
        card,
        name: scene.program().card_name(card),
        text: scene.text(card.thing(), Key::Text),
        from: tally(sources).into_iter().map(|(from, count)| (from.to_owned(), count)).collect(),
    };
    cards.into_iter().map(line).collect()
}
