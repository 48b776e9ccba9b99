//! A picture of each different face and back, with its bleed, and a list of how many of each to order.

use std::collections::HashMap;

use sabretache_formats::csv;

use super::{DOTS_PER_INCH, file_name, png};
use crate::Deck;
use crate::cards::{alone, back_alone};
use crate::drawing::{Drawing, MM};
use crate::press::Press;

pub(super) fn files(press: &mut Press, decks: &[Deck]) -> Option<Vec<(String, Vec<u8>)>> {
    let bleed = press.options.bleed.0 * MM;
    let size = press.options.card_size.points().map(|side| side + 2.0 * bleed);
    let dots = press.options.dots_per_inch.unwrap_or(DOTS_PER_INCH);
    // Two that look the same are one file.
    let (mut names, mut counts) = (HashMap::<Vec<u8>, String>::new(), HashMap::<&str, usize>::new());
    let mut keep = |press: &Press, card: Drawing, sort: &'static str, name: &str| {
        let mut drawing = Drawing::default();
        drawing.place(card, [bleed; 2]);
        let name = || {
            let number = counts.entry(sort).and_modify(|count| *count += 1).or_insert(1);
            file_name(sort, *number, name)
        };
        Some(names.entry(png(press, size, drawing, dots)?).or_insert_with(name).clone())
    };

    let mut rows = Vec::<([String; 4], [u32; 2])>::new();
    for deck in decks {
        let (back, start) = (back_alone(press, deck, bleed), rows.len());
        let back = keep(press, back, "back", &deck.title())?;
        for card in &deck.cards {
            let face = alone(press, deck, &card.face, bleed);
            let row = [
                keep(press, face, "face", &card.face.name)?,
                back.clone(),
                card.face.name.clone(),
                deck.title(),
            ];
            let at = (start..rows.len()).find(|&at| rows[at].0 == row).unwrap_or(rows.len());
            rows.extend((at == rows.len()).then_some((row, [0; 2])));
            rows[at].1 =
                [rows[at].1[0] + card.count, rows[at].1[1] + if card.spare { card.count } else { 0 }];
        }
    }
    let headings = ["Face", "Back", "Count", "Card", "Deck", "Of which kept aside"].map(String::from);
    let row = |([face, back, card, deck], [count, aside]): ([String; 4], [u32; 2])| {
        [face, back, count.to_string(), card, deck, aside.to_string()]
    };
    // Excel reads a file with no byte-order mark in the computer's old code page.
    let list = format!("\u{feff}{}", csv([headings].into_iter().chain(rows.into_iter().map(row))));
    let mut files: Vec<_> = names.into_iter().map(|(bytes, name)| (name, bytes)).collect();
    files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    files.push(("counts.csv".to_owned(), list.into_bytes()));
    Some(files)
}
