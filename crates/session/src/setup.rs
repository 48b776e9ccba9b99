//! Who plays a game, and how it is started.

use sabretache_bots::Bot;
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
    #[serde(default)]
    pub mode: Mode,
    /// Overrides the scenario's number of turns.
    pub turns: Option<u32>,
}

/// A saved game may name a bot that this release lacks. Its seat goes to the usual one.
fn known_players<'de, D: Deserializer<'de>>(names: D) -> Result<Vec<Player>, D::Error> {
    let player = |name: String| name.try_into().unwrap_or(Player::Bot(Bot::default()));
    Ok(Vec::deserialize(names)?.into_iter().map(player).collect())
}
