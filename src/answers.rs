//! What a scenario answers with.

/// A pile of cards as it is mustered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// An army's own deck has the army's name.
    pub name: String,
    /// Each different card in it.
    pub cards: Vec<Card>,
}

/// All the copies of one card in a [`Deck`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// As it is printed.
    pub name: String,
    /// How many there are.
    pub count: u32,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The army or seat that won, or none for a draw.
    pub winner: Option<String>,
    /// How many turns were begun.
    pub turns: u32,
}

/// A value that an expression may have, and how likely that is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chance {
    /// As the language shows it: `7`, `yes`, `d8`.
    pub value: String,
    /// From 0 to 1.
    pub probability: f64,
    /// The same in lowest terms, such as `5/12` or `1`. It is none if the odds had to be sampled.
    pub exactly: Option<String>,
}
