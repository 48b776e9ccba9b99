//! The cards that no pile starts with but that a game may call for: those that set-up adds, the
//! `spares`, and those of each `add` that the compiler has found.

use std::collections::{BTreeMap, HashSet};

use sabretache_model::{Addition, Card, Key, KindId, Origin, Program, Thing, Value};
use sabretache_rosters::{Scene, Transfer};
use sabretache_source::tally;

/// Some copies of a card to keep aside.
pub(crate) struct Extra {
    pub card: Card,
    pub count: u32,
    pub from: String,
    /// Whether it is one of a seat's own `spares`, which stand in for what it loses.
    pub is_stand_in: bool,
}

/// What is printed with one pile.
#[derive(Default)]
pub(crate) struct Later {
    pub extras: Vec<Extra>,
    /// A sentence for each `add` whose cards are not known.
    pub doubts: Vec<String>,
}

pub(crate) fn by_pile(scene: &Scene) -> BTreeMap<u32, Later> {
    let mut later = BTreeMap::<u32, Later>::new();
    if scene.program().sides.is_empty() {
        return later;
    }
    let piles = draw_piles(scene);
    later.extend(piles.iter().map(|&pile| (pile, Later { extras: spares(scene, pile), doubts: Vec::new() })));
    let spared =
        later.iter().flat_map(|(&pile, it)| it.extras.iter().map(move |it| (pile, it.card))).collect();
    add_for_set_up(scene, &mut later);
    add_for_play(scene, &piles, &spared, &mut later);
    later.retain(|_, it| !it.extras.is_empty() || !it.doubts.is_empty());
    later
}

/// The draw pile of each seat that has cards in it. Where none has, the first shared pile that has.
fn draw_piles(scene: &Scene) -> Vec<u32> {
    let filled: HashSet<u32> = scene.mustered.physical_cards().filter_map(|copy| copy.pile).collect();
    let seats = 0..scene.program().sides.len() as u32;
    let own: Vec<u32> =
        seats.filter_map(|seat| scene.mustered.deck(seat)).filter(|it| filled.contains(it)).collect();
    if own.is_empty() { Vec::from_iter(filled.into_iter().min()) } else { own }
}

/// A card that goes into any of a seat's piles has that seat's back, and is listed with its deck.
fn home(scene: &Scene, pile: u32) -> u32 {
    scene.program().piles[pile as usize].owner.and_then(|seat| scene.mustered.deck(seat)).unwrap_or(pile)
}

/// The reason for a card, with a variant going by its bare name.
fn short<'a>(program: &'a Program, because: &'a str) -> &'a str {
    let mut variants = program.switches.iter().map(|switch| program.name(switch.variant));
    variants.find(|&name| Origin::Variant(name.to_owned()).to_string() == because).unwrap_or(because)
}

fn spares(scene: &Scene, pile: u32) -> Vec<Extra> {
    let program = scene.program();
    let seat = program.piles[pile as usize].owner.map(|index| Thing { kind: KindId::SEAT, index });
    let general = [KindId::SUPPLEMENT, KindId::VARIANT, KindId::SCENARIO].map(|kind| program.things(kind));
    let own = seat.into_iter().flat_map(|seat| [vec![seat], scene.held(seat, KindId::STRATAGEM)]).flatten();
    let given = |giver: Thing| {
        let from = match giver.kind {
            KindId::SEAT => {
                program.find_field(giver.kind, Key::Spares).map_or("", |it| &program.field(it).text)
            }
            KindId::SUPPLEMENT => "",
            KindId::SCENARIO => "the scenario",
            _ => program.name(giver),
        };
        let from = if from.is_empty() { "spare" } else { from };
        let cards = tally(scene.get(giver, Key::Spares).items().iter().flat_map(Value::card));
        cards.into_iter().map(move |(card, count)| Extra {
            card: card.face(),
            count,
            from: from.to_owned(),
            is_stand_in: giver.kind == KindId::SEAT,
        })
    };
    general.into_iter().flatten().chain(own).flat_map(given).collect()
}

/// The most of each card that set-up can add. `spares` under the same name are there for this very purpose.
fn add_for_set_up(scene: &Scene, later: &mut BTreeMap<u32, Later>) {
    for (transfer, moves) in &scene.survey().transfers {
        let Transfer::Added { to, by } = transfer else { continue };
        let (extras, from) =
            (&mut later.entry(home(scene, *to)).or_default().extras, short(scene.program(), by));
        for (&card, &count) in &moves.most {
            match extras.iter_mut().find(|spare| spare.card == card && spare.from == from) {
                Some(spare) => spare.count = spare.count.max(count),
                None => {
                    extras.push(Extra { card, count, from: format!("{from}, at set-up"), is_stand_in: false })
                }
            }
        }
    }
}

/// Enough for each `add` that play can reach to happen once. An added card may add others in its turn.
fn add_for_play(
    scene: &Scene,
    piles: &[u32],
    spared: &HashSet<(u32, Card)>,
    later: &mut BTreeMap<u32, Later>,
) {
    let program = scene.program();
    let seats = || program.things(KindId::SEAT);
    // Any seat may come to play a card from a shared pile.
    let holders = |pile: u32, card: Card| {
        let owner = program.piles[pile as usize].owner;
        seats()
            .filter(move |seat| owner.is_none_or(|it| it == seat.index))
            .map(move |it| (card.thing(), it.index))
    };
    let dealt = scene.mustered.physical_cards().filter_map(|copy| Some((copy.pile?, copy.card)));
    let aside = later.iter().flat_map(|(&pile, it)| it.extras.iter().map(move |it| (pile, it.card)));
    let mut held: HashSet<(Thing, u32)> =
        dealt.chain(aside).flat_map(|(pile, card)| holders(pile, card)).collect();
    for (seat, kind) in seats().flat_map(|seat| [(seat, KindId::CHARACTERIZATION), (seat, KindId::STRATAGEM)])
    {
        held.extend(scene.held(seat, kind).into_iter().map(|thing| (thing, seat.index)));
    }
    let (mut waiting, mut done) = (Vec::from_iter(&program.additions), HashSet::new());
    while let Some(at) = waiting.iter().position(|it| it.holder.is_none_or(|holder| held.contains(&holder))) {
        let addition = waiting.remove(at);
        for pile in addition.piles.as_deref().unwrap_or(piles).iter().map(|&pile| home(scene, pile)) {
            let later = later.entry(pile).or_default();
            let is_own = !program.sources.is_bundled(addition.span);
            if addition.cards.is_none() && is_own && done.insert((addition.span, pile, None)) {
                later.doubts.push(format!(
                    "Play may add cards to this deck, by {}. It is not known which, so give them as spares.",
                    program.sources.place(addition.span)
                ));
            }
            for (card, copies) in tally(addition.cards.iter().flatten().map(|card| card.face())) {
                held.extend(holders(pile, card));
                if done.insert((addition.span, pile, Some(card))) && !spared.contains(&(pile, card)) {
                    let count = copies * addition.count.unwrap_or(1);
                    later.extras.push(Extra {
                        card,
                        count,
                        from: reason(program, addition, is_own),
                        is_stand_in: false,
                    });
                }
            }
        }
    }
}

/// Why a card is kept aside and, of an author's `add`, what could not be found out.
fn reason(program: &Program, addition: &Addition, is_own: bool) -> String {
    let because = addition.because.as_ref().map_or("in play", |because| short(program, because));
    let whose = if is_own && addition.piles.is_none() { ", if it comes to this deck" } else { "" };
    let more = if is_own && addition.count.is_none() { ", which may call for more" } else { "" };
    format!("{because}{whose}{more}")
}
