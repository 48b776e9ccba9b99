//! What exact odds need of the piles.

use sabretache_model::{Card, Program};

use super::{PhysicalCard, Piles};
use crate::Game;

impl Piles {
    /// Takes a card out of the shuffled part of a pile: into that of another or, with none, to lie
    /// next beneath the known cards.
    pub fn deal(&mut self, program: &Program, card: Card, from: u32, to: Option<u32>) {
        self.pull(card);
        match to {
            Some(to) => self.shuffle_in(program, card, to),
            None => self.piles[from as usize].known.insert(0, card),
        }
    }

    /// Roughly how much memory they take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.piles[..]) + self.copies.len() * size_of::<(PhysicalCard, Card)>()
    }
}

impl Game {
    /// How many of a pile's cards, from the top, lie in a settled order.
    pub fn settled_cards(&self, pile: u32) -> usize {
        self.state().piles.piles[pile as usize].known.len()
    }
}
