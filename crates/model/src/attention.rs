//! What the rules may assume of whoever plays a seat.

/// How much of a decision a seat's player looks at. The rules do no work that nobody would look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attention {
    /// It takes no actions, so none are listed. A game that is recorded must not use this, since it
    /// changes which decisions are asked.
    Idle,
    /// It chooses at random, so it needs no preferences, and a sample of the orders will do for all of them.
    /// A game that is recorded must not use this either.
    Blind,
    /// It takes the choice that it prefers most, so those that are worth nothing need not be listed.
    /// A game that is recorded must not use this either.
    Greedy,
    #[default]
    Weighing,
    /// It may be a person, who can give a move his own angle, and so wants one listed if any is possible.
    Browsing,
}
