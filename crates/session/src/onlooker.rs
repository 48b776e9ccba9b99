//! A screen that lies on the table between the players shows only what all of them know, and so needs no cover.

use sabretache_engine::{Choice, Game};
use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_source::limits;

use crate::Session;

/// A viewer who has no seat, and is everybody's enemy.
const ONLOOKER: u32 = limits::SEATS as u32 - 1;

impl Session {
    /// The viewer who knows only what everybody does, in a game with cards only whose question gives nothing away.
    pub fn onlooker(&self) -> Option<u32> {
        let game = self.game();
        let is_by_hand = game.get(Thing::GAME, Key::CardsOnly).is_yes();
        let is_open = || game.decision().map_or_else(|| self.asked().is_none(), |_| is_open_decision(game));
        (is_by_hand && game.program().sides.len() <= ONLOOKER as usize && is_open()).then_some(ONLOOKER)
    }

    /// The seats that have been told something of their own since the last answer.
    pub(crate) fn told_in_secret(&self) -> Vec<u32> {
        let mut seats: Vec<u32> = self.news().iter().filter_map(|line| line.only_to).collect();
        seats.sort_unstable();
        seats.dedup();
        seats
    }
}

/// An author's question may say anything. One of the bundled rules' is open unless it names something that is not.
fn is_open_decision(game: &Game) -> bool {
    let (program, Some(decision)) = (game.program(), game.decision()) else { return false };
    let is_bundled = |choice: &Choice| match &choice.value {
        Value::Order(order) => program
            .sources
            .is_bundled(program.declared(Thing { kind: KindId::ACTION, index: order.action }).span),
        _ => true,
    };
    let labels = decision.choices.iter().map(|choice| game.label(choice));
    let words =
        labels.fold(decision.question.as_str().unwrap_or_default().to_owned(), |all, it| all + "\n" + &it);
    let cards = game.physical_cards().map(|copy| copy.card);
    let mut own_cards =
        cards.filter(|&card| game.knows_card(decision.seat, card) && !game.knows_card(ONLOOKER, card));
    let mut plans = program.things(KindId::STRATAGEM).chain(program.things(KindId::CHARACTERIZATION));
    game.trace().next().is_some_and(|span| program.sources.is_bundled(span))
        && decision.choices.iter().all(is_bundled)
        && game.keeper_of(&words).is_none()
        && !own_cards.any(|card| words.contains(program.name(card.thing())))
        && !plans.any(|plan| words.contains(program.name(plan)))
}
