//! Physical cards, and the piles that they lie in.
//!
//! Shuffling is lazy: a pile is cards in a known order on top of cards in no order at all, and
//! finding out the next of those is a chance.

mod builtins;
mod dealing;
mod deals;

use sabretache_model::{Card, EvalError, FieldId, Program, Shared, Value};
use sabretache_source::limits;

use crate::Game;
use crate::secrets::audience;
pub use deals::Deals;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PhysicalCard {
    pub card: Card,
    /// None once it is out of the game, or before it has been put anywhere.
    pub pile: Option<u32>,
    /// The seat whose pile it was last in.
    pub owner: Option<u32>,
    /// What brought it into the game.
    pub from: Shared<String>,
    /// A bit for each seat that knows it where it lies.
    seen: u64,
    /// Its own values of the tracks that are `per card`.
    marks: Vec<(FieldId, Value)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Pile {
    /// The top card is last.
    known: Vec<Card>,
    /// In the order of their names.
    shuffled: Vec<Card>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Piles {
    piles: Vec<Pile>,
    copies: Vec<PhysicalCard>,
    /// The numbers of copies that have left the game, oldest first, for new cards to take.
    spare: std::collections::VecDeque<u32>,
}

/// How many copies that have left the game are remembered, since rule code may still hold them.
const REMEMBERED: usize = 256;

impl Piles {
    pub fn new(program: &Program) -> Piles {
        let mut piles = Piles { piles: vec![Pile::default(); program.piles.len()], ..Piles::default() };
        for (pile, info) in (0..).zip(&program.piles) {
            for copies in &info.cards {
                // The compiler has kept every starting pile within the limit.
                let _ = piles.add(
                    program,
                    copies.count as usize,
                    copies.card,
                    pile,
                    &Shared::new(copies.from.clone()),
                );
            }
        }
        piles
    }

    #[inline]
    pub fn len(&self, pile: u32) -> usize {
        let pile = &self.piles[pile as usize];
        pile.known.len() + pile.shuffled.len()
    }

    /// How many cards from the top lie in a known order.
    pub fn in_order(&self, pile: u32) -> usize {
        self.piles[pile as usize].known.len()
    }

    /// The known cards from the top, then the rest in the order of their names.
    pub fn cards(&self, pile: u32) -> impl Iterator<Item = Card> {
        let pile = &self.piles[pile as usize];
        pile.known.iter().rev().chain(&pile.shuffled).copied()
    }

    #[inline]
    pub fn top(&self, pile: u32) -> Option<Card> {
        self.piles[pile as usize].known.last().copied()
    }

    pub fn shuffled(&self, pile: u32, at: usize) -> Card {
        self.piles[pile as usize].shuffled[at]
    }

    /// Finds out that one of the shuffled cards is the next beneath the known ones.
    pub fn fix(&mut self, pile: u32, at: usize) {
        let pile = &mut self.piles[pile as usize];
        pile.known.insert(0, pile.shuffled.remove(at));
    }

    #[inline]
    pub fn copy(&self, card: Card) -> Option<&PhysicalCard> {
        self.copies.get(card.copy.checked_sub(1)? as usize).filter(|copy| copy.card == card)
    }

    fn copy_mut(&mut self, card: Card) -> Option<&mut PhysicalCard> {
        self.copies.get_mut(card.copy.checked_sub(1)? as usize).filter(|copy| copy.card == card)
    }

    pub fn seen(&self, card: Card) -> u64 {
        self.copy(card).map_or(0, |copy| copy.seen)
    }

    pub fn marks(&self, card: Card) -> &[(FieldId, Value)] {
        self.copy(card).map_or(&[], |copy| &copy.marks)
    }

    pub fn mark(&mut self, card: Card, field: FieldId, value: Value) {
        if let Some(copy) = self.copy_mut(card) {
            copy.marks.retain(|(marked, _)| *marked != field);
            copy.marks.push((field, value));
        }
    }

    fn make(&mut self, face: Card, from: &Shared<String>) -> Card {
        let reused = if self.spare.len() > REMEMBERED { self.spare.pop_front() } else { None };
        let card = Card { copy: reused.unwrap_or(self.copies.len() as u32 + 1), ..face };
        let copy =
            PhysicalCard { card, pile: None, owner: None, from: from.clone(), seen: 0, marks: Vec::new() };
        match self.copies.get_mut(card.copy as usize - 1) {
            Some(old) => *old = copy,
            None => self.copies.push(copy),
        }
        card
    }

    fn make_room(&self, pile: u32, more: usize) -> Result<(), EvalError> {
        if self.len(pile).saturating_add(more) > limits::PILE { Err(EvalError::LargePile) } else { Ok(()) }
    }

    fn add(
        &mut self,
        program: &Program,
        count: usize,
        face: Card,
        to: u32,
        from: &Shared<String>,
    ) -> Result<(), EvalError> {
        self.make_room(to, count)?;
        for _ in 0..count {
            let card = self.make(face, from);
            self.shuffle_in(program, card, to);
        }
        Ok(())
    }

    /// Notes that a card that is in no pile's list is now in this pile, or out of the game.
    fn arrive(&mut self, program: &Program, card: Card, to: Option<u32>) {
        let Some(copy) = self.copy_mut(card) else { return };
        let from = std::mem::replace(&mut copy.pile, to).map(|pile| &program.piles[pile as usize]);
        copy.seen |= from.map_or(0, |pile| audience(pile.seen_by, pile.owner));
        copy.owner = to.and_then(|pile| program.piles[pile as usize].owner).or(copy.owner);
        match (from, to) {
            (Some(_), None) => self.spare.push_back(card.copy),
            (None, Some(_)) => self.spare.retain(|&spare| spare != card.copy),
            _ => {}
        }
    }

    /// Takes a card out of its pile's list. It must then `arrive` somewhere.
    fn pull(&mut self, card: Card) {
        let Some(pile) = self.copy(card).and_then(|copy| copy.pile) else { return };
        let pile = &mut self.piles[pile as usize];
        for part in [&mut pile.known, &mut pile.shuffled] {
            if let Some(at) = part.iter().rposition(|&other| other == card) {
                part.remove(at);
                return;
            }
        }
    }

    fn put_on_top(&mut self, program: &Program, card: Card, to: Option<u32>) {
        self.arrive(program, card, to);
        if let Some(to) = to {
            self.piles[to as usize].known.push(card);
        }
    }

    fn shuffle_in(&mut self, program: &Program, card: Card, to: u32) {
        self.arrive(program, card, Some(to));
        if let Some(copy) = self.copy_mut(card) {
            copy.seen = 0;
        }
        let shuffled = &mut self.piles[to as usize].shuffled;
        let at = shuffled.partition_point(|&other| order(program, other) < order(program, card));
        shuffled.insert(at, card);
    }

    fn shuffle(&mut self, program: &Program, pile: u32) {
        let Pile { known, shuffled } = &mut self.piles[pile as usize];
        shuffled.append(known);
        shuffled.sort_unstable_by_key(|&card| order(program, card));
        for card in shuffled {
            self.copies[card.copy as usize - 1].seen = 0;
        }
    }
}

fn order(program: &Program, card: Card) -> (u32, u32, u32) {
    (program.card_ranks[card.name as usize], card.argument, card.copy)
}

impl Game {
    /// Every physical card that is in a pile.
    pub fn physical_cards(&self) -> impl Iterator<Item = &PhysicalCard> {
        self.state().piles.copies.iter().filter(|copy| copy.pile.is_some())
    }

    /// A card's name, with whatever sets this copy apart from others of that name.
    pub fn card_meaning(&self, card: Card) -> String {
        let marks = self.state().piles.marks(card).iter();
        marks.fold(self.program.card_name(card), |name, (field, value)| {
            format!("{name} [{}: {}]", self.program.field(*field).name, self.program.show(value))
        })
    }
}
