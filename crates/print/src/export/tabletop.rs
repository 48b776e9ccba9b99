//! A saved object for Tabletop Simulator, as its knowledge base describes a save file and a custom deck.

use sabretache_source::{Code, Diagnostic, limits, one_line};
use serde_json::{Map, Value, json};

use super::{DOTS_PER_INCH, file_name, png, stem};
use crate::cards::{alone, back_alone};
use crate::drawing::Drawing;
use crate::press::Press;
use crate::{Card, Deck, Prose};

/// The most and the fewest cards across and down a sheet. The last place is left empty, since the program may show
/// it for a card that is hidden.
const LARGEST: [usize; 2] = [10, 7];
const SMALLEST: usize = 2;
const FACES_TO_A_SHEET: usize = LARGEST[0] * LARGEST[1] - 1;
const MOST_PIXELS: f32 = 4096.0;
/// A card's number is that of its sheet, and then two digits for its place there.
const PLACES: usize = 100;
/// From one pile to the next on the table, across and down.
const SPACING: [f64; 2] = [3.0, 4.0];

pub(super) fn files(press: &mut Press, decks: &[Deck], address: &str) -> Option<Vec<(String, Vec<u8>)>> {
    let total: u64 = decks.iter().flat_map(|deck| &deck.cards).map(|card| u64::from(card.count)).sum();
    if total > limits::PILE as u64 {
        let message =
            format!("There are {total} cards, and the limit for Tabletop Simulator is {}.", limits::PILE);
        let error = Diagnostic::error(Code::TooMuchToPrint, message);
        press.diagnostics.push(error.help("Look for a count with a digit too many."));
        return None;
    }
    let (mut files, mut piles, mut sheets) = (Vec::new(), Vec::new(), 0);
    for (column, deck) in decks.iter().enumerate() {
        let (back, title) = (back_alone(press, deck, 0.0), deck.title());
        let back_name = file_name("back", column + 1, &title);
        files.push((back_name.clone(), png(press, press.options.card_size.points(), back, DOTS_PER_INCH)?));
        let mut cards = Vec::new();
        for faces in deck.cards.chunks(FACES_TO_A_SHEET) {
            sheets += 1;
            let (name, [across, down]) = (file_name("sheet", sheets, &title), grid(faces.len()));
            files.push((name.clone(), sheet(press, deck, faces, [across, down])?));
            let custom = json!({
                "FaceURL": format!("{address}{name}"), "BackURL": format!("{address}{back_name}"),
                "NumWidth": across, "NumHeight": down, "BackIsHidden": true, "UniqueBack": false,
            });
            cards.extend(faces.iter().enumerate().map(|(place, card)| (card, sheets, place, custom.clone())));
        }
        for (row, aside) in [false, true].into_iter().enumerate() {
            let transform = json!({
                "posX": column as f64 * SPACING[0], "posY": 1.0, "posZ": row as f64 * SPACING[1],
                "rotX": 0.0, "rotY": 180.0, "rotZ": if aside { 0.0 } else { 180.0 },
                "scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0,
            });
            let copies = cards.iter().filter(|(card, ..)| card.spare == aside).flat_map(
                |(card, sheet, place, custom)| {
                    let object = json!({
                        "Name": "Card", "Transform": transform, "Nickname": text(&card.face.name),
                        "Description": text(&Prose::emphasised(&card.face.text).text()), "Hands": true,
                        "CardID": sheet * PLACES + place, "CustomDeck": { sheet.to_string(): custom },
                    });
                    std::iter::repeat_n(object, card.count as usize)
                },
            );
            let name = if aside { format!("{title}: to keep aside") } else { title.clone() };
            let about = if aside { String::new() } else { deck.setup.join(" ") };
            piles.extend(pile(copies.collect(), &name, &about, &transform));
        }
    }
    let save = json!({
        "SaveName": text(&press.pack.title), "GameMode": "", "Date": "", "Table": "", "Sky": "", "Note": "",
        "Rules": "", "LuaScript": "", "ObjectStates": piles,
    });
    files.push((format!("{}.json", stem("cards", &press.pack.title)), format!("{save:#}\n").into_bytes()));
    Some(files)
}

/// The columns and rows that hold so many faces and an empty place, as near a square as they can be.
fn grid(faces: usize) -> [usize; 2] {
    let rows = |across: usize| (faces + 1).div_ceil(across).max(SMALLEST);
    let is_squat = |&across: &usize| rows(across) * LARGEST[0] <= across * LARGEST[1];
    let across = (SMALLEST..LARGEST[0]).find(is_squat).unwrap_or(LARGEST[0]);
    [across, rows(across)]
}

/// Each card takes a whole number of pixels, since the program cuts the sheet into equal parts.
fn sheet(press: &mut Press, deck: &Deck, cards: &[Card], grid: [usize; 2]) -> Option<Vec<u8>> {
    let card = press.options.card_size.points();
    let finest = [0, 1].map(|side| (MOST_PIXELS / grid[side] as f32).floor() / card[side] * 72.0);
    let dots = (finest[0].min(finest[1]) as u32).min(DOTS_PER_INCH);
    let cell = card.map(|side| (side * dots as f32 / 72.0).floor() * 72.0 / dots as f32);
    let mut drawing = Drawing::default();
    for (place, Card { face, .. }) in cards.iter().enumerate() {
        let [x, y] = [(place % grid[0]) as f32 * cell[0], (place / grid[0]) as f32 * cell[1]];
        let fitted = tiny_skia::Transform::from_row(cell[0] / card[0], 0.0, 0.0, cell[1] / card[1], x, y);
        drawing.transformed(alone(press, deck, face, 0.0), fitted);
    }
    png(press, [0, 1].map(|side| cell[side] * grid[side] as f32), drawing, dots)
}

/// A deck has at least two cards, so one alone is just that card.
fn pile(mut cards: Vec<Value>, name: &str, about: &str, transform: &Value) -> Option<Value> {
    if cards.len() < 2 {
        return cards.pop();
    }
    let sheets: Map<String, Value> = cards
        .iter()
        .filter_map(|card| card["CustomDeck"].as_object())
        .flatten()
        .map(|(key, sheet)| (key.clone(), sheet.clone()))
        .collect();
    Some(json!({
        "Name": "DeckCustom", "Transform": transform, "Nickname": text(name), "Description": text(about),
        "DeckIDs": Vec::from_iter(cards.iter().map(|card| &card["CardID"])), "CustomDeck": sheets, "ContainedObjects": cards,
    }))
}

/// The program reads square brackets as markup.
fn text(words: &str) -> String {
    one_line(words).replace('[', "(").replace(']', ")")
}
