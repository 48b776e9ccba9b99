//! Watches whether rule code looks at cards that it has dealt. Until it does, it cannot matter which they were.

use sabretache_model::{Builtin, Effects, Operand, Program, Value};

use crate::registers::read;
use crate::{Game, State};

/// A *deal* is a `move` or a `remove` of so many cards from the top of a pile, whatever they may be.
#[derive(Clone, Debug, Default)]
pub struct Deals {
    /// Whether the game has stopped in the middle of one.
    pub is_dealing: bool,
    /// Whether a rule has done more than count, shuffle or deal a pile that has been dealt to or from.
    pub looked: bool,
    piles: Vec<u32>,
}

impl Deals {
    #[cold]
    pub(crate) fn see(
        &mut self,
        program: &Program,
        state: &State,
        builtin: Builtin,
        args: &[Operand],
        registers: &[Value],
    ) {
        use Builtin as B;
        let args = || args.iter().filter_map(|arg| read(program, registers, &[], arg));
        let pile_of = |value: &Value| match value {
            Value::Card(card) => state.piles.copy(*card)?.pile,
            other => other.pile().ok(),
        };
        let piles = args().flat_map(|arg| arg.items().iter().chain([arg])).filter_map(pile_of);
        self.is_dealing = builtin == B::MoveFrom && args().nth(1).is_some_and(Value::is_none);
        let is_blind = matches!(builtin, B::PileCount | B::Shuffle | B::AddCards | B::Peek);
        for pile in piles.filter(|_| !is_blind && builtin.effects() != Effects::NONE) {
            let is_dealt = self.piles.contains(&pile);
            self.looked |= is_dealt && !self.is_dealing;
            self.piles.extend((self.is_dealing && !is_dealt).then_some(pile));
        }
    }
}

impl Game {
    /// The deals since this was first called.
    pub fn deals(&mut self) -> &Deals {
        self.machine.deals.get_or_insert_default()
    }
}
