//! Which cards differ between two printings.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hasher;

use crate::cards::Livery;
use crate::{CardStyle, Colour, Deck, Face, Image, Pack, Prose, Typeface};

/// Stands for how a card looks. It is the same on every run and platform, and does not depend on
/// where the card was declared or what its picture's file is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    /// The 64-bit FNV-1a hash of the parts, each preceded by its length.
    pub(crate) fn of(parts: &[&[u8]]) -> Fingerprint {
        let mut hasher = fnv::FnvHasher::default();
        for part in parts {
            hasher.write(&(part.len() as u64).to_le_bytes());
            hasher.write(part);
        }
        Fingerprint(hasher.finish())
    }
}

/// Takes fingerprints, reading a shared file or style only once.
#[derive(Default)]
pub(crate) struct Fingerprints {
    files: HashMap<*const u8, u64>,
    styles: HashMap<*const CardStyle, u64>,
}

impl Fingerprints {
    fn file(&mut self, bytes: &[u8]) -> u64 {
        *self.files.entry(bytes.as_ptr()).or_insert_with(|| Fingerprint::of(&[bytes]).0)
    }

    fn image(&mut self, image: Option<&Image>) -> u64 {
        image.map_or(0, |image| self.file(&image.bytes))
    }

    /// What a style gives to all its cards. Each has only some of its colours and emblems.
    fn style(&mut self, style: &CardStyle) -> u64 {
        if let Some(known) = self.styles.get(&(&raw const *style)) {
            return *known;
        }
        let CardStyle { background, frame, back, fonts, back_emblem, colours: _, emblems: _, .. } = style;
        let CardStyle { bleed, boxes, crop, title_ink, ink, paper, emblem_ink, .. } = style;
        let art = [background.as_ref(), frame.as_ref(), back.as_ref(), style.image(back_emblem)];
        let art = art.map(|image| self.image(image));
        let fonts = fonts.each_ref().map(|font| match font.as_ref()? {
            Typeface::BuiltIn(name) => Some(Fingerprint::of(&[name.as_bytes()]).0),
            Typeface::Own(file) => Some(self.file(&file.bytes)),
        });
        let all = format!("{:?}", (art, fonts, bleed, boxes, crop, title_ink, ink, paper, emblem_ink));
        *self.styles.entry(style).or_insert(Fingerprint::of(&[all.as_bytes()]).0)
    }

    pub(crate) fn face(&mut self, deck: &Deck, face: &Face) -> Fingerprint {
        let Face { name, text, once, note, image, symbol: _, emblem: _, colour: _, style: _, span: _ } = face;
        let style = CardStyle::of(deck, face);
        let mut art = vec![self.style(style), self.image(image.as_ref()), self.image(style.emblem(face))];
        art.extend(Prose::icons_in(text).map(|(_, name)| self.image(style.named(&name))));
        let art: Vec<u8> = art.into_iter().flat_map(u64::to_le_bytes).collect();
        let Colour(r, g, b) = style.colour(face);
        Fingerprint::of(&[
            name.as_bytes(),
            text.as_bytes(),
            note.as_bytes(),
            &[r, g, b, u8::from(*once)],
            &art,
        ])
    }

    /// A physical card: its face, its colour and its back.
    fn card(&mut self, livery: &Livery, face: &Face) -> Fingerprint {
        let colour = livery.colour.map_or([0; 4], |Colour(r, g, b)| [1, r, g, b]);
        let face = self.face(livery.deck, face).0.to_le_bytes();
        let back = self.style(CardStyle::or_plain(&livery.deck.style)).to_le_bytes();
        let [name, label, note] = [livery.name, livery.label, &livery.deck.back_note].map(str::as_bytes);
        Fingerprint::of(&[&face, &back, name, label, note, &colour, &[livery.pattern as u8]])
    }
}

/// How many of each physical card somebody has. The same face in another seat's colour, or with
/// another back, is another card.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holding(BTreeMap<Fingerprint, u32>);

impl Holding {
    /// The decks of `pack`, less the cards held.
    pub(crate) fn lacking<'a>(&self, pack: &'a Pack) -> Cow<'a, [Deck]> {
        if self.0.is_empty() {
            return Cow::Borrowed(&pack.decks);
        }
        let (mut left, mut fingerprints) = (self.0.clone(), Fingerprints::default());
        let mut decks = pack.decks.clone();
        for (deck, original) in decks.iter_mut().zip(&pack.decks) {
            let livery = Livery::of(pack, original);
            deck.cards.retain_mut(|card| {
                if let Some(held) = left.get_mut(&fingerprints.card(&livery, &card.face)) {
                    let reused = card.count.min(*held);
                    *held -= reused;
                    card.count -= reused;
                }
                card.count > 0
            });
        }
        decks.retain(|deck| !deck.cards.is_empty());
        Cow::Owned(decks)
    }
}

impl Pack {
    /// A number for each entry of a deck, which changes when the look of that card does.
    pub fn fingerprints(&self, deck: &Deck) -> Vec<u64> {
        let (livery, mut fingerprints) = (Livery::of(self, deck), Fingerprints::default());
        deck.cards.iter().map(|card| fingerprints.card(&livery, &card.face).0).collect()
    }

    /// The cards that printing this pack gives, for [`Options::leave_out`](crate::Options::leave_out).
    pub fn holding(&self) -> Holding {
        let (mut held, mut fingerprints) = (BTreeMap::<_, u32>::new(), Fingerprints::default());
        for deck in &self.decks {
            let livery = Livery::of(self, deck);
            for card in &deck.cards {
                let count = held.entry(fingerprints.card(&livery, &card.face)).or_default();
                *count = count.saturating_add(card.count);
            }
        }
        Holding(held)
    }
}
