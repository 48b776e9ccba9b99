//! Colours, and the names that authors may give them.

/// Red, green and blue. Parsed from a name such as `blue`, or from `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("#{_0:02x}{_1:02x}{_2:02x}")]
pub struct Colour(pub u8, pub u8, pub u8);

/// The shades are those of uniform cloth rather than of a screen.
pub const NAMED: [(&str, Colour); 18] = [
    ("red", Colour(0xa3, 0x26, 0x2a)),
    ("blue", Colour(0x24, 0x45, 0x85)),
    ("green", Colour(0x2c, 0x5f, 0x3c)),
    ("brown", Colour(0x6b, 0x47, 0x2b)),
    ("purple", Colour(0x5c, 0x33, 0x6e)),
    ("orange", Colour(0xc8, 0x66, 0x1c)),
    ("teal", Colour(0x1f, 0x66, 0x6b)),
    ("black", Colour(0x22, 0x22, 0x24)),
    ("white", Colour::WHITE),
    ("grey", Colour(0x70, 0x74, 0x78)),
    ("yellow", Colour(0xe3, 0xbc, 0x32)),
    ("gold", Colour(0xb8, 0x8f, 0x2e)),
    ("navy", Colour(0x18, 0x25, 0x4d)),
    ("crimson", Colour(0x8a, 0x17, 0x35)),
    ("scarlet", Colour(0xcc, 0x2b, 0x1f)),
    ("buff", Colour(0xd9, 0xc1, 0x8c)),
    ("khaki", Colour(0x94, 0x84, 0x57)),
    ("pink", Colour(0xd9, 0x86, 0x9b)),
];

impl Colour {
    pub(crate) const WHITE: Colour = Colour(255, 255, 255);

    /// The colour of a seat that names none.
    pub(crate) fn for_seat(index: usize) -> Colour {
        NAMED[index % 8].1
    }

    /// This colour laid on white at a strength from 0 to 1.
    pub(crate) fn tint(self, strength: f32) -> Colour {
        self.map(|part| 255.0 - (255.0 - part) * strength)
    }

    /// This colour, darkened if need be until lines and letters in it can be read on white.
    pub(crate) fn legible(self) -> Colour {
        self.darkened(105.0)
    }

    /// This colour, darkened if need be until it is no lighter than a grey from 0 to 255.
    pub(crate) fn darkened(self, lightest: f32) -> Colour {
        let grey = 0.299 * f32::from(self.0) + 0.587 * f32::from(self.1) + 0.114 * f32::from(self.2);
        self.map(|part| part * (lightest / grey).min(1.0))
    }

    fn map(self, change: impl Fn(f32) -> f32) -> Colour {
        let part = |part: u8| change(part.into()).round() as u8;
        Colour(part(self.0), part(self.1), part(self.2))
    }
}
