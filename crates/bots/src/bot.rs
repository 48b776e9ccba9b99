//! The three ways of making a decision.

use std::str::FromStr;

use sabretache_engine::{Attention, Decision};

use crate::Dice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bot {
    /// Takes no actions, and otherwise does what is suggested.
    Idle,
    /// Takes any choice, with equal chances.
    Random,
    /// Takes what the rules say is worth most.
    #[default]
    General,
}

impl Bot {
    pub const NAMES: [(&str, Bot); 3] =
        [("general", Bot::General), ("random", Bot::Random), ("idle", Bot::Idle)];

    pub fn name(self) -> &'static str {
        Bot::NAMES.iter().find(|(_, bot)| *bot == self).map_or("", |(name, _)| name)
    }

    pub fn attention(self) -> Attention {
        match self {
            Bot::Idle => Attention::Idle,
            Bot::Random => Attention::Blind,
            Bot::General => Attention::Greedy,
        }
    }

    pub fn choose(self, decision: &Decision, dice: &mut Dice) -> usize {
        match self {
            Bot::Idle => decision.best(|choice| !choice.is_action()).unwrap_or(0),
            Bot::Random => dice.whim(decision.choices.len()),
            Bot::General => decision.best(|_| true).unwrap_or(0),
        }
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(name: &str) -> Result<Bot, String> {
        let found = Bot::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found
            .map(|&(_, bot)| bot)
            .ok_or_else(|| format!("There is no bot called \"{name}\". It could be general, random or idle."))
    }
}
