//! Reprinting only what changed.

use sabretache_print::*;

use crate::{PLACE, only, refusal, samples};

fn counts(pack: &Pack) -> Vec<(&str, u32)> {
    pack.decks.iter().flat_map(|deck| &deck.cards).map(|card| (card.face.name.as_str(), card.count)).collect()
}

#[test]
fn only_changed_added_and_further_cards_are_kept() {
    let (old, mut new) = (samples::battle(), samples::battle());
    let cards = &mut new.decks[0].cards;
    cards[0].face.text = "Infantry may move.".into();
    cards[1].count += 2;
    cards[2].count -= 1;
    cards[3].face.span = Some(PLACE);
    cards[3].from = "Elsewhere".into();
    // The other seat has this face already, but in another colour.
    cards.push(old.decks[1].cards[7].clone());
    assert_eq!(
        counts(&new.changed_since(&old)),
        [("Infantry Move in Open", 2), ("Manoeuvre", 2), ("Brilliant Leader", 1)]
    );

    let options = Options { leave_out: old.holding(), ..only("decks,cards") };
    let pages = print(&new, &options, Format::Svg).unwrap().files;
    let mentions = |name| {
        pages.iter().map(|page| String::from_utf8_lossy(page).matches(name).count()).collect::<Vec<_>>()
    };
    assert_eq!((mentions("Manoeuvre"), mentions("Officer Check")), (vec![2, 2], vec![2, 0]));
}

#[test]
fn a_new_colour_changes_all_of_that_seats_cards() {
    let (old, mut new) = (samples::battle(), samples::battle());
    new.seats[1].colour = "green".parse().ok();
    assert_eq!(counts(&new.changed_since(&old)).iter().map(|(_, count)| count).sum::<u32>(), 12 + 4);
}

#[test]
fn no_change_is_said_to_be_so() {
    let pack = samples::battle();
    assert_eq!(
        refusal(&pack, &Options { leave_out: pack.holding(), ..only("cards") }).code,
        "no-changed-cards"
    );
}

#[test]
fn a_fingerprint_follows_everything_that_is_printed() {
    let face = || Face::new("ab", "c");
    let image = |bytes: &[u8]| Some(Image { name: String::new(), bytes: bytes.into(), span: None });
    let faces = [
        face(),
        Face::new("a", "bc"),
        Face { once: true, ..face() },
        Face { note: "1".into(), ..face() },
        Face { symbol: Symbol::Star, ..face() },
        Face { image: image(b"x"), ..face() },
        Face { image: image(b"y"), ..face() },
    ];
    assert_eq!(
        faces.iter().map(Face::fingerprint).collect::<std::collections::BTreeSet<_>>().len(),
        faces.len()
    );
    // FNV-1a of these parts, worked out in Python.
    assert_eq!(face().fingerprint().to_string(), "738b6615a9003174");
}
