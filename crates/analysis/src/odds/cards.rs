//! How soon one of some cards comes. The rules run the set-up and the first shuffle, and what is left is counting.

use dashu_int::UBig;
use dashu_ratio::RBig;
use sabretache_engine::{Event, Explorer, Fault, Game, Milestone, Source};
use sabretache_model::{Card, FunctionId, KindId, Thing, Value};

use super::Distribution;
use super::experiment::{Experiment, Reading};
use super::questions::idle;

pub(super) struct Search {
    pub cards: Vec<Card>,
    /// A seat's own deck or, with none, the largest shared pile that holds any of the cards.
    pub deck: Option<u32>,
    /// Runs the handlers of the start of a turn.
    pub start_turn: FunctionId,
}

impl Search {
    /// The place of the first of the cards, or none, from a game that is about to be set up.
    pub fn first_place(self, game: Game) -> Result<Distribution, Fault> {
        let entries = game.program().entries;
        let roots = [entries.setup, entries.before_turn, self.start_turn];
        let dormant = self.dormant_stratagems(game.clone())?;
        let explorer = Explorer::following(game, &roots, &dormant, &self.cards);
        let piles = Experiment::new(explorer, Reading::Cards(self)).measure()?;
        let chances = piles
            .chances
            .iter()
            .flat_map(|(pile, chance)| places(pile).map(move |(place, share)| (place, share * chance)));
        Ok(Distribution { chances: chances.collect(), sampled: piles.sampled })
    }

    /// The code of the stratagems that are not carried out at set-up. The muster has settled which
    /// those are, and the rest could do almost anything, which would make everything bear on the cards.
    fn dormant_stratagems(&self, mut game: Game) -> Result<Vec<FunctionId>, Fault> {
        let program = game.program().clone();
        let Some(formula) = program.find_field(KindId::STRATAGEM, "do") else { return Ok(Vec::new()) };
        game.settings_mut().noting = true;
        let mut driver = idle(&program);
        driver.advance_to(&mut game, Milestone::Turn)?;
        driver.call(&mut game, self.start_turn, &[])?;
        let mut dormant = program.field(formula).functions.clone();
        for event in game.events() {
            if let Event::Noted { what: Value::Thing(Thing { kind: KindId::STRATAGEM, index }), .. } = event {
                dormant.retain(|&function| function != program.field(formula).functions[index as usize]);
            }
        }
        Ok(dormant)
    }

    /// A shared pile is looked at before anything is dealt from it: any one seat's share of a fair
    /// deal is like the same number of cards from the top.
    pub fn before_dealing(&self, game: &Game) -> Option<Value> {
        match game.chance()?.source {
            Source::Pile(pile) if self.deck.is_none() && self.shared_source(game) == Some(pile) => {
                Some(self.describe(game, pile))
            }
            _ => None,
        }
    }

    pub fn look(&self, game: &Game) -> Value {
        self.deck.or_else(|| self.shared_source(game)).map(|pile| self.describe(game, pile)).into()
    }

    fn shared_source(&self, game: &Game) -> Option<u32> {
        let shared = (0..).zip(&game.program().piles).filter(|(_, pile)| pile.owner.is_none());
        let shared = shared.map(|(pile, _)| (pile, game.cards(pile, None)));
        let holding = shared.filter(|(_, cards)| cards.iter().any(|card| self.wants(card)));
        holding.max_by_key(|(_, cards)| cards.len()).map(|(pile, _)| pile)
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
