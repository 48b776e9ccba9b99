//! How cards look: their art, their boxes, their colours and their fonts.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use strum::EnumCount;

use crate::{Colour, Deck, EMBLEMS, FRAMES, Face, FontFile, Image, Symbol};

/// A face is drawn from the bottom up: `background`, the card's picture or emblem, `frame`, and the words.
#[derive(Clone, Debug, PartialEq)]
pub struct CardStyle {
    pub background: Option<Image>,
    pub frame: Option<Image>,
    /// In place of the seat's pattern.
    pub back: Option<Image>,
    /// How much of those three lies beyond the cut on each side, in millimetres.
    pub bleed: f32,
    pub boxes: Boxes,
    /// Whether a picture fills its box, and loses its edges.
    pub crop: bool,
    /// One for each [`Symbol`].
    pub colours: [Colour; Symbol::COUNT],
    pub title_ink: Colour,
    /// Left out, these two are the palette's.
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
    /// Left out, it is the card's colour.
    pub emblem_ink: Option<Colour>,
    /// For titles, text, bold and italic.
    pub fonts: [Option<Typeface>; 4],
    /// Its own emblems, and those that take the place of built-in ones.
    pub emblems: BTreeMap<String, Image>,
    pub back_emblem: Option<Emblem>,
}

/// What has no box is not printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Boxes {
    pub title: Option<Placing>,
    pub emblem: Option<Placing>,
    pub picture: Option<Placing>,
    /// For the emblem of a card that has a picture.
    pub badge: Option<Placing>,
    pub text: Option<Placing>,
    /// Art and text share this if the text is long, or a picture is shown whole.
    pub body: Option<Placing>,
    pub foot: Option<Placing>,
    /// For the name on the back.
    pub back: Option<Placing>,
}

/// Left, top, width and height, in hundredths of the card's width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing(pub [f32; 4]);

#[derive(Clone, Debug, PartialEq)]
pub enum Typeface {
    /// One of [`FONTS`](crate::FONTS). A font in the options comes before it.
    BuiltIn(&'static str),
    Own(FontFile),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Emblem {
    /// One of the style's, or else a built-in one.
    Named(String),
    Own(Image),
}

/// The look of cards that have no style, such as those of a bundle from before there were any.
impl Default for CardStyle {
    fn default() -> CardStyle {
        let area = |area| Some(Placing(area));
        let colours =
            [0x2e6b3f, 0xb4500f, 0x9c1f2b, 0x1c6670, 0x24488c, 0x63357a, 0x666a6e, 0x6b4a2b, 0x8a6a0a];
        CardStyle {
            background: FRAMES.get("plain").cloned(),
            frame: None,
            back: None,
            bleed: 0.0,
            boxes: Boxes {
                title: area([10.0, 5.0, 80.0, 13.0]),
                emblem: area([20.0, 22.0, 60.0, 38.0]),
                picture: area([6.0, 19.5, 88.0, 43.0]),
                badge: area([7.5, 20.5, 14.0, 10.0]),
                text: area([9.5, 64.5, 81.0, 25.0]),
                body: area([6.0, 19.5, 88.0, 70.0]),
                foot: area([10.0, 90.5, 80.0, 5.0]),
                back: area([16.0, 39.0, 68.0, 22.0]),
            },
            crop: false,
            colours: colours.map(u32::to_be_bytes).map(|[_, r, g, b]| Colour(r, g, b)),
            title_ink: Colour::WHITE,
            ink: None,
            paper: None,
            emblem_ink: None,
            fonts: Default::default(),
            emblems: BTreeMap::new(),
            back_emblem: None,
        }
    }
}

impl CardStyle {
    pub(crate) fn or_plain(style: &Option<Arc<CardStyle>>) -> &CardStyle {
        static PLAIN: LazyLock<CardStyle> = LazyLock::new(CardStyle::default);
        style.as_deref().unwrap_or_else(|| &PLAIN)
    }

    pub(crate) fn of<'a>(deck: &'a Deck, face: &'a Face) -> &'a CardStyle {
        CardStyle::or_plain(if face.style.is_some() { &face.style } else { &deck.style })
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Image> {
        self.emblems.get(name).or_else(|| EMBLEMS.get(name))
    }

    pub(crate) fn image<'a>(&'a self, emblem: &'a Option<Emblem>) -> Option<&'a Image> {
        match emblem.as_ref()? {
            Emblem::Named(name) => self.named(name),
            Emblem::Own(image) => Some(image),
        }
    }

    /// A face's own emblem, or else that of its sort.
    pub(crate) fn emblem<'a>(&'a self, face: &'a Face) -> Option<&'a Image> {
        self.image(&face.emblem).or_else(|| self.named(face.symbol.into()))
    }

    pub(crate) fn colour(&self, face: &Face) -> Colour {
        face.colour.unwrap_or(self.colours[face.symbol as usize])
    }
}
