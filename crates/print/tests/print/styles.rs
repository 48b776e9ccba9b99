//! Cards in a style, measured in the PDF.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use sabretache_print::*;
use sabretache_scenario::{Changes, Input, NoFiles};

use crate::poppler::{Pdf, assert_near};
use crate::{only, samples};

const RED: [u8; 3] = [255, 0, 0];

fn square(fill: &str) -> Image {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="{fill}"/></svg>"#
    );
    Image { name: "square.svg".into(), bytes: svg.as_bytes().into(), span: None }
}

fn styled(count: usize, style: CardStyle) -> Pack {
    let mut pack = samples::numbered(count);
    pack.decks[0].style = Some(Arc::new(style));
    pack
}

#[test]
fn the_built_in_art_can_all_be_printed() {
    assert!(EMBLEMS.values().chain(FRAMES.values()).all(|image| image.check().is_ok()));
    assert!(Symbol::NAMES.iter().all(|name| EMBLEMS.contains_key(name)));
}

#[test]
fn cards_with_art_at_the_edge_are_set_apart_by_their_bleed() {
    for own in [0.0, 1.0, 8.0] {
        let style = CardStyle {
            background: Some(square("red")),
            back: Some(square("red")),
            bleed: own,
            ..Default::default()
        };
        let pdf = Pdf::new(&styled(2, style), &Options { bleed: Bleed(3.0), duplex: true, ..only("cards") });
        // Two columns and three rows, 6 mm apart, in the middle of A4.
        let (left, top) = ((210.0 - 2.0 * 63.5 - 6.0) / 2.0, (297.0 - 3.0 * 88.9 - 12.0) / 2.0);
        let art = [left - 3.0, top - 3.0, 210.0 - left + 3.0, top + 88.9 + 3.0];
        let front = pdf.raster(1);
        assert_near(&front.extent(RED), &art, 0.45);
        assert_near(&pdf.raster(2).extent(RED), &art, 0.45);
        assert_near(&front.marks_across(art[3] + 2.0), &[left, left + 63.5, left + 69.5, left + 133.0], 0.3);
    }
}

#[test]
fn a_name_stands_in_the_middle_of_its_box() {
    let mut style = CardStyle::default();
    style.boxes.title = Some(Placing([50.0, 70.0, 50.0, 20.0]));
    let words = Pdf::new(&styled(1, style), &only("cards")).words();
    let title = words.iter().find(|word| word.text == "Card0").unwrap();
    assert_near(&title.middle(), &[9.75 + 0.75 * 63.5, 15.15 + 0.8 * 88.9], 0.5);
}

#[test]
fn an_icon_stands_between_its_words_and_an_unknown_name_stays() {
    let mut pack =
        styled(1, CardStyle { emblems: [("dot".into(), square("red"))].into(), ..Default::default() });
    pack.decks[0].cards[0].face.text = "before {Dot}{dot} after {other}".into();
    let pdf = Pdf::new(&pack, &only("cards"));
    let (words, [left, _, right, _]) = (pdf.words(), pdf.raster(1).extent(RED));
    let word = |text: &str| words.iter().find(|word| word.text == text).unwrap();
    assert!(word("before").to[0] < left && right < word("after").from[0]);
    // Each is 1.25 ems of 10.2 points.
    assert_near(&[right - left], &[2.0 * 1.25 * 10.2 * 25.4 / 72.0], 0.45);
    assert!(word("{other}").from[0] > right);
}

#[test]
fn a_new_emblem_changes_only_the_cards_that_show_it() {
    let swapped = |name: &str| {
        styled(1, CardStyle { emblems: [(name.into(), square("red"))].into(), ..Default::default() })
    };
    let plain = samples::numbered(1).holding();
    assert!(swapped("horse").holding() == plain && swapped("special").holding() != plain);
    assert!(styled(1, CardStyle { ink: Some(Colour(1, 2, 3)), ..Default::default() }).holding() != plain);
}

fn decks(example: &str, extra: &str) -> Vec<Deck> {
    let changes = Changes { extra: Some(extra.into()), ..Changes::default() };
    let input = Input::find(&NoFiles, Path::new(example), &changes).unwrap();
    input.link().unwrap().pack(&only("cards").sheets).unwrap().decks
}

#[test]
fn loading_a_period_leaves_the_look_that_an_old_bundle_has() {
    let decks = decks("smallest", "use \"ancients\"\nuse \"civil-war\"");
    assert_eq!(decks[0].style.as_deref(), Some(&CardStyle::default()));
}

#[test]
fn an_army_has_its_own_style_or_else_the_scenarios_or_else_its_lists() {
    let backgrounds = |extra: &str| {
        let mut decks = decks("three-decks", extra);
        decks.dedup_by_key(|deck| deck.owner.clone());
        decks
            .iter()
            .map(|deck| deck.style.as_ref().unwrap().background.clone().unwrap().name)
            .collect::<Vec<_>>()
    };
    let own = r#"amend army "Nervii" { style: "Modern Cards" }"#;
    let all = r#"amend scenario "Two Tribes at the Ford" { style: "Plain Cards" }"#;
    assert_eq!(backgrounds(own), ["meander", "grid", "meander"]);
    assert_eq!(backgrounds(&format!("{own}\n{all}")), ["plain", "grid", "plain"]);
}

#[test]
fn no_two_cards_of_a_bundled_deck_have_one_emblem_and_colour() {
    for example in
        ["metz-1870", "three-decks", "cerignola-1503", "cross-keys-1862", "culps-hill-1863", "en-garde-duel"]
    {
        for deck in decks(example, "").iter().filter(|deck| deck.name != "Characterization") {
            let mut seen = HashMap::new();
            for Card { face, .. } in &deck.cards {
                let first = seen.entry(format!("{:?}", (face.symbol, &face.emblem))).or_insert(&face.name);
                assert_eq!(*first, &face.name, "in {example}");
            }
        }
    }
}

#[test]
fn an_authors_symbol_shows_on_a_bundled_card() {
    let decks = decks("smallest", r#"amend card "Maneuver" { symbol: star }"#);
    let emblem = |name| &decks[0].cards.iter().find(|card| card.face.name == name).unwrap().face.emblem;
    assert_eq!([emblem("Maneuver"), emblem("Deployment")], [&None, &Some(Emblem::Named("deploy".into()))]);
}
