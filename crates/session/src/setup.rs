//! Who plays a game, and how it is started.

use sabretache_bots::Bot;
use sabretache_model::{Key, KindId, Program};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(into = "String", try_from = "String")]
pub enum Player {
    Person,
    Bot(Bot),
}

impl From<Player> for String {
    fn from(player: Player) -> String {
        let bot = Bot::NAMES.iter().find(|(_, bot)| player == Player::Bot(*bot));
        bot.map_or("person", |(name, _)| name).to_owned()
    }
}

impl TryFrom<String> for Player {
    type Error = String;

    fn try_from(name: String) -> Result<Player, String> {
        if name == "person" { Ok(Player::Person) } else { name.parse().map(Player::Bot) }
    }
}

/// How much of a game with miniatures is left to the players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Every order is given, and worked out by the rules.
    #[default]
    Umpire,
    /// The players move and fight by hand.
    Cards,
}

impl Mode {
    /// Why a game cannot be played so, if it cannot. One that has no figures is nothing but cards as it is.
    pub fn refusal(self, program: &Program) -> Option<&'static str> {
        let is_able =
            program.unit_seats.is_empty() || program.find_field(KindId::GAME, Key::CardsOnly).is_some();
        (self == Mode::Cards && !is_able).then_some(
            "This scenario carries rules of its own, from before there was play with cards and pips only. \
             Have it fully umpired, or open the .sabre files that it was built from.",
        )
    }

    fn is_usual(&self) -> bool {
        *self == Mode::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Setup {
    /// The seed that rolls the armies.
    pub muster: u64,
    /// The seed of everything after.
    pub seed: u64,
    /// For each seat. Those past the end are played by the `general` bot.
    #[serde(deserialize_with = "known_players")]
    pub players: Vec<Player>,
    /// Whether it is played with miniatures, so that dice and measurements are asked for.
    pub real_table: bool,
    #[serde(default, skip_serializing_if = "Mode::is_usual")]
    pub mode: Mode,
    /// Overrides the scenario's number of turns.
    pub turns: Option<u32>,
}

/// A saved game may name a bot that this release lacks. Its seat goes to the usual one.
fn known_players<'de, D: Deserializer<'de>>(names: D) -> Result<Vec<Player>, D::Error> {
    let player = |name: String| name.try_into().unwrap_or(Player::Bot(Bot::default()));
    Ok(Vec::deserialize(names)?.into_iter().map(player).collect())
}
