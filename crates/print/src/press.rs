//! What every sheet needs while it is laid out.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use parley::FontData;
use sabretache_source::{Diagnostic, Span, fold};

use crate::picture::Picture;
use crate::text::Typesetter;
use crate::{Colour, Image, Options, Pack};

pub(crate) struct Press<'a> {
    pub pack: &'a Pack,
    pub options: &'a Options,
    pub setter: Typesetter,
    pub ink: Colour,
    pub diagnostics: Vec<Diagnostic>,
    /// By the address of the file's bytes, which the pack keeps alive, and the longest that it is printed.
    pictures: HashMap<(*const u8, u32), Option<Rc<Picture>>>,
}

impl<'a> Press<'a> {
    pub(crate) fn new(pack: &'a Pack, options: &'a Options) -> Result<Press<'a>, Vec<Diagnostic>> {
        let (setter, ink) = (Typesetter::new(&options.fonts)?, options.palette.ink);
        Ok(Press { pack, options, setter, ink, diagnostics: Vec::new(), pictures: HashMap::new() })
    }

    /// The colour of an owner's things, or of shared ones.
    pub(crate) fn colour(&self, owner: Option<&str>) -> Colour {
        self.pack.seat(owner).map_or(self.options.palette.accent, |seat| self.pack.colour(seat))
    }

    /// A background: the colour at a strength, or bare paper when ink is to be saved.
    pub(crate) fn wash(&self, colour: Colour, strength: f32) -> Colour {
        if self.options.low_ink { Colour::WHITE } else { colour.tint(strength) }
    }

    /// The checked picture. One that is unfit is reported, once.
    pub(crate) fn picture(&mut self, image: &Image) -> Option<Rc<Picture>> {
        self.picture_within(image, self.options.card_size.points())
    }

    /// The same, kept finely enough to fill some other room than a card.
    pub(crate) fn picture_within(&mut self, image: &Image, room: [f32; 2]) -> Option<Rc<Picture>> {
        let longest = room[0].max(room[1]) as u32;
        let read =
            || Picture::read(image, longest).map_err(|error| self.diagnostics.push(*error)).ok().map(Rc::new);
        self.pictures.entry((image.bytes.as_ptr(), longest)).or_insert_with(read).clone()
    }

    /// The fonts used and the warnings, unless there was an error.
    pub(crate) fn finish(mut self) -> Result<(Vec<FontData>, Vec<Diagnostic>), Vec<Diagnostic>> {
        let (fonts, missing) = self.setter.finish();
        let mut seen = HashSet::new();
        self.diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
        self.diagnostics.extend(missing);
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            Err(self.diagnostics)
        } else {
            Ok((fonts, self.diagnostics))
        }
    }
}

impl Pack {
    /// The owner's place among the seats.
    pub(crate) fn seat(&self, owner: Option<&str>) -> Option<usize> {
        let owner = owner?;
        let exact = self.seats.iter().position(|seat| seat.name == owner);
        exact.or_else(|| self.seats.iter().position(|seat| fold(&seat.name) == fold(owner)))
    }

    pub(crate) fn colour(&self, seat: usize) -> Colour {
        self.seats.get(seat).and_then(|seat| seat.colour).unwrap_or(Colour::for_seat(seat))
    }
}

pub(crate) fn blame(diagnostic: Diagnostic, span: Option<Span>) -> Diagnostic {
    span.into_iter().fold(diagnostic, Diagnostic::at)
}
