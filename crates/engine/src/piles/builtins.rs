//! What rule code can do with cards.

use sabretache_model::{Builtin, Card, EvalError, Program, Shared, Value};

use crate::error::Halt;
use crate::secrets::seats;
use crate::{Source, State};

impl State {
    /// A pile's cards, their count or the top one, as whoever is looking knows them.
    #[inline(never)]
    pub(crate) fn read_cards(&self, program: &Program, builtin: Builtin, pile: u32) -> Value {
        let seen = self.cards_seen_by(program, pile, self.viewer());
        match builtin {
            Builtin::PileCount => Value::Whole(seen.len() as i64),
            Builtin::Top => self.piles.top(pile).and(seen.first().copied()).map(Value::Card).into(),
            _ => Value::list(seen.into_iter().map(Value::Card)),
        }
    }

    /// The card at a place in a pile, from 1. It is drawn if it lies in the shuffled part.
    pub(crate) fn card_at(&mut self, pile: u32, place: i64) -> Result<Option<Card>, Halt> {
        let size = self.piles.len(pile);
        if !(1..=size as i64).contains(&place) {
            let asked = place.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            return Err(EvalError::NoSuchItem(asked, size as u32).into());
        }
        self.know_top(pile, place as usize)?;
        Ok(self.piles.piles[pile as usize].known.iter().nth_back(place as usize - 1).copied())
    }

    /// Gives the number of cards that it handled.
    #[inline(never)]
    pub(crate) fn change_cards(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: [&Value; 4],
    ) -> Result<usize, Halt> {
        let [a, b, c, d] = args;
        let count = |n: &Value| n.whole().map(|n| n.max(0) as usize);
        let cards = if let Value::List(cards) = a { cards } else { std::slice::from_ref(a) };
        match builtin {
            Builtin::MoveFrom => {
                return self.move_from(program, count(a).unwrap_or(usize::MAX), b, c.pile()?, d.pile().ok());
            }
            Builtin::MoveCards => {
                for card in cards.iter().rev().filter(|card| !card.is_none()) {
                    self.move_card(program, card.card()?, b.pile().ok())?;
                }
            }
            Builtin::AddCards => {
                let (count, card, pile) = (count(a)?, b.card()?, c.pile()?);
                let Value::Text(from) = d else { return Err(d.misplaced().into()) };
                self.piles.add(program, count, card, pile, from)?;
                return Ok(count);
            }
            Builtin::Shuffle => {
                self.piles.shuffle(program, a.pile()?);
                return Ok(self.piles.len(a.pile()?));
            }
            Builtin::Peek => {
                let (count, pile) = (count(a).unwrap_or(usize::MAX), b.pile()?);
                self.know_top(pile, count)?;
                let top: Vec<Card> = self.piles.cards(pile).take(count).collect();
                top.into_iter().for_each(|card| self.show_card(card, c));
            }
            Builtin::RevealCards => {
                cards.iter().flat_map(Value::card).for_each(|card| self.show_card(card, b))
            }
            _ => self.stack(program, a.pile()?, b.items())?,
        }
        Ok(cards.len())
    }

    /// Draws until the top cards of a pile are known.
    fn know_top(&mut self, pile: u32, count: usize) -> Result<(), Halt> {
        let cards = &self.piles.piles[pile as usize];
        if cards.known.len() >= count || cards.shuffled.is_empty() {
            return Ok(());
        }
        let draws = (count - cards.known.len()).min(cards.shuffled.len());
        Err(self.wait_for(Source::Pile(pile), cards.shuffled.len(), Value::Whole(draws as i64)))
    }

    fn move_from(
        &mut self,
        program: &Program,
        count: usize,
        name: &Value,
        from: u32,
        to: Option<u32>,
    ) -> Result<usize, Halt> {
        let size = self.piles.len(from);
        // The top cards of a pile are already on top of it.
        if to == Some(from) && (name.is_none() || !program.moves_within_piles()) {
            return Ok(0);
        }
        if !name.is_none() {
            let named = self.piles.cards(from).filter(|&card| Value::Card(card).same(name));
            let named: Vec<Card> = named.take(count).collect();
            named.into_iter().rev().try_for_each(|card| self.move_card(program, card, to))?;
            return Ok(size);
        }
        let count = count.min(size);
        if let Some(to) = to {
            self.piles.make_room(to, count)?;
        }
        // A whole pile can change places, or leave the game, without its order being found out.
        if count == size && to.is_none_or(|to| self.piles.len(to) == 0) {
            for card in std::mem::take(&mut self.piles.piles[from as usize].shuffled) {
                match to {
                    Some(to) => self.piles.shuffle_in(program, card, to),
                    None => self.piles.arrive(program, card, None),
                }
            }
        }
        self.know_top(from, count)?;
        let mut known = std::mem::take(&mut self.piles.piles[from as usize].known);
        for card in known.drain(known.len().saturating_sub(count)..) {
            self.piles.put_on_top(program, card, to);
        }
        self.piles.piles[from as usize].known = known;
        Ok(count)
    }

    pub(crate) fn move_card(
        &mut self,
        program: &Program,
        card: Card,
        to: Option<u32>,
    ) -> Result<(), EvalError> {
        let from = self.piles.copy(card).ok_or(EvalError::NotACopy)?.pile;
        if let Some(pile) = to.filter(|_| from != to) {
            self.piles.make_room(pile, 1)?;
        }
        self.piles.pull(card);
        self.piles.put_on_top(program, card, to);
        Ok(())
    }

    pub(crate) fn copy_of(&mut self, card: Card, pile: Option<u32>) -> Card {
        if self.piles.copy(card).is_some() {
            return card;
        }
        let alike = |other: &Card| other.face() == card.face();
        let found = pile.and_then(|pile| self.piles.cards(pile).find(alike));
        found.unwrap_or_else(|| self.piles.make(card, &Shared::default()))
    }

    fn stack(&mut self, program: &Program, pile: u32, cards: &[Value]) -> Result<(), EvalError> {
        let mut taken = Vec::new();
        for card in cards {
            let copy = self.copy_of(card.card()?, Some(pile));
            self.piles.pull(copy);
            if !taken.contains(&copy) {
                taken.push(copy);
            }
        }
        self.piles.make_room(pile, taken.len())?;
        taken.into_iter().rev().for_each(|card| self.piles.put_on_top(program, card, Some(pile)));
        Ok(())
    }

    fn show_card(&mut self, card: Card, to: &Value) {
        if let Some(copy) = self.piles.copy_mut(card) {
            copy.seen |= seats(to);
        }
    }
}
