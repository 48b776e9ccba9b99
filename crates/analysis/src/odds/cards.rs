//! How soon one of some cards comes. The rules run the set-up and the first shuffle, and what is left is counting.

use dashu_int::UBig;
use dashu_ratio::RBig;
use sabretache_engine::{Explorer, Fault, Game, Source};
use sabretache_model::{Card, FunctionId, Value};

use super::Distribution;
use super::experiment::{Experiment, Reading};

pub(super) struct Search {
    pub cards: Vec<Card>,
    /// A seat's own deck or, with none, whichever shared pile holds the cards.
    pub deck: Option<u32>,
    /// Runs the handlers of the start of a turn.
    pub start_turn: FunctionId,
}

impl Search {
    /// The place of the first of the cards, or none, from a game that is about to be set up.
    pub fn first_place(self, game: Game) -> Result<Distribution, Fault> {
        let entries = game.program().entries;
        let explorer =
            Explorer::following(game, &[entries.setup, entries.before_turn, self.start_turn], &self.cards);
        let piles = Experiment::new(explorer, Reading::Cards(self)).measure()?;
        let chances = piles
            .chances
            .iter()
            .flat_map(|(pile, chance)| places(pile).map(move |(place, share)| (place, share * chance)));
        Ok(Distribution { chances: chances.collect(), sampled: piles.sampled })
    }

    /// A shared pile is looked at before anything is dealt from it: any one seat's share of a fair
    /// deal is like the same number of cards from the top.
    pub fn before_dealing(&self, game: &Game) -> Option<Value> {
        match game.chance()?.source {
            Source::Pile(pile) if self.deck.is_none() && self.is_shared_source(game, pile) => {
                Some(self.describe(game, pile))
            }
            _ => None,
        }
    }

    pub fn look(&self, game: &Game) -> Value {
        let shared =
            || (0..game.program().piles.len() as u32).find(|&pile| self.is_shared_source(game, pile));
        self.deck.or_else(shared).map(|pile| self.describe(game, pile)).into()
    }

    fn is_shared_source(&self, game: &Game, pile: u32) -> bool {
        game.program().piles[pile as usize].owner.is_none()
            && game.cards(pile, None).iter().any(|card| self.wants(card))
    }

    fn wants(&self, card: &Card) -> bool {
        self.cards.iter().any(|&wanted| Value::Card(wanted).same(&Value::Card(*card)))
    }

    /// How many cards are known to lie above the first, how many it is shuffled among, and how many of those will do.
    fn describe(&self, game: &Game, pile: u32) -> Value {
        let cards = game.cards(pile, None);
        let (settled, shuffled) = cards.split_at(game.settled_cards(pile));
        let counts = match settled.iter().position(|card| self.wants(card)) {
            Some(above) => [above, 1, 1],
            None => [settled.len(), shuffled.len(), shuffled.iter().filter(|card| self.wants(card)).count()],
        };
        Value::list(counts.map(|count| Value::Whole(count as i64)))
    }
}

/// Each place that the first card may have in a pile so described, with its chance.
fn places(pile: &Value) -> impl Iterator<Item = (Value, RBig)> + use<> {
    let count = |at: usize| pile.items().get(at).and_then(|count| count.whole().ok()).unwrap_or(0);
    let (above, size, wanted) = (count(0), count(1), count(2));
    let never = (wanted == 0).then_some((Value::None, RBig::ONE));
    let misses = (0..=size - wanted).filter(move |_| wanted > 0);
    let places = misses.scan(RBig::ONE, move |not_yet, missed| {
        let here = &*not_yet * RBig::from_parts(wanted.into(), ((size - missed) as u64).into());
        *not_yet -= &here;
        Some((Value::Whole(above + missed + 1), here))
    });
    places.chain(never)
}

pub(super) fn binomial(among: usize, taken: usize) -> UBig {
    (0..taken.min(among - taken)).fold(UBig::ONE, |ways, step| ways * (among - step) / (step + 1))
}
