//! What set-up does to the piles, found by following each physical card through it.

use std::collections::{BTreeMap, HashMap};

use sabretache_engine::Game;
use sabretache_model::{Card, Program, Thing};
use sabretache_source::{counted, listed};

use crate::Scene;
use crate::words::tally;

/// From where to where. None is outside the game. Those that take cards from a pile sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Journey {
    Moved { from: u32, to: u32 },
    Removed { from: u32 },
    Added { to: u32, by: String },
}

/// The steps, under the pile whose list is to show them.
pub(super) fn steps(scene: &Scene) -> HashMap<u32, Vec<String>> {
    let journeys = journeys(&scene.mustered, &scene.set_up);
    if journeys.is_empty() {
        return HashMap::new();
    }
    let others: Vec<_> =
        scene.other_set_ups().iter().map(|(game, _)| self::journeys(&scene.mustered, game)).collect();
    let mut steps: HashMap<u32, Vec<String>> = HashMap::new();
    for (journey, cards) in &journeys {
        let elsewhere = || others.iter().map(|other| other.get(journey).map_or(&[][..], Vec::as_slice));
        let luck = if elsewhere().any(|other| other.len() != cards.len()) {
            Luck::HowMany
        } else if elsewhere().any(|other| other != cards) {
            Luck::Which
        } else {
            Luck::None
        };
        let (Journey::Moved { from: pile, .. }
        | Journey::Removed { from: pile }
        | Journey::Added { to: pile, .. }) = journey;
        steps.entry(*pile).or_default().push(sentence(scene.program(), journey, cards, luck));
    }
    steps
}

/// What chance decides about a step.
#[derive(Clone, Copy, PartialEq)]
enum Luck {
    None,
    Which,
    HowMany,
}

/// The faces that make each journey, in order.
fn journeys(before: &Game, after: &Game) -> BTreeMap<Journey, Vec<Card>> {
    let mut was: HashMap<Card, u32> =
        before.physical_cards().filter_map(|copy| Some((copy.card, copy.pile?))).collect();
    let mut journeys: BTreeMap<Journey, Vec<Card>> = BTreeMap::new();
    for copy in after.physical_cards() {
        let journey = match (was.remove(&copy.card), copy.pile) {
            (Some(from), Some(to)) if from != to => Journey::Moved { from, to },
            (None, Some(to)) => Journey::Added { to, by: copy.from.to_string() },
            _ => continue,
        };
        journeys.entry(journey).or_default().push(copy.card.face());
    }
    for (card, from) in was {
        journeys.entry(Journey::Removed { from }).or_default().push(card.face());
    }
    journeys.values_mut().for_each(|cards| cards.sort_unstable());
    journeys
}

/// Cards that chance picks are never named, since nobody is to know them.
fn sentence(program: &Program, journey: &Journey, cards: &[Card], luck: Luck) -> String {
    let which = match luck {
        Luck::None => {
            let named = tally(cards).into_iter().map(|(&card, n)| format!("{n} {}", program.card_name(card)));
            listed(named, "and")
        }
        Luck::Which => format!("{}, at random and unseen,", counted(cards.len(), "card")),
        Luck::HowMany => "some cards, as chance decides,".to_owned(),
    };
    let name = |pile: u32| {
        let info = &program.piles[pile as usize];
        let word = program.field(info.field).name.replace('_', " ");
        let is_named_for_cards =
            ["deck", "pile", "hand", "discards", "pack"].iter().any(|it| word.ends_with(it));
        let word = if is_named_for_cards { word } else { format!("{word} pile") };
        if info.of == Thing::GAME {
            format!("the {word}")
        } else {
            format!("the {word} of {}", program.name(info.of))
        }
    };
    match journey {
        Journey::Moved { from, to } => format!("Move {which} from {} to {}.", name(*from), name(*to)),
        Journey::Removed { from } => format!("Take {which} out of {}.", name(*from)),
        Journey::Added { to, by } => format!("Add {which} to {}, for {by}.", name(*to)),
    }
}
