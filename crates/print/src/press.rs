//! What every sheet needs while it is laid out.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use parley::FontData;
use sabretache_source::{Diagnostic, Span, fold};

use crate::fonts::Stacks;
use crate::picture::{Inks, Picture};
use crate::text::Typesetter;
use crate::{CardStyle, Colour, Image, Options, Pack};

pub(crate) struct Press<'a> {
    pub pack: &'a Pack,
    pub options: &'a Options,
    pub setter: Typesetter,
    pub ink: Colour,
    pub diagnostics: Vec<Diagnostic>,
    pictures: HashMap<Proof, Option<Rc<Picture>>>,
    /// The fonts of each style, and of none.
    stacks: HashMap<Option<*const CardStyle>, Rc<Stacks>>,
}

/// The address of a file's bytes, which the pack keeps alive, the room that it is printed in, and its inks.
type Proof = (*const u8, [u32; 2], Option<Inks>);

impl<'a> Press<'a> {
    pub(crate) fn new(pack: &'a Pack, options: &'a Options) -> Result<Press<'a>, Vec<Diagnostic>> {
        let (setter, ink) = (Typesetter::new(&options.fonts)?, options.palette.ink);
        let stacks = HashMap::from([(None, setter.stacks.clone())]);
        Ok(Press { pack, options, setter, ink, diagnostics: Vec::new(), pictures: HashMap::new(), stacks })
    }

    /// The colour of an owner's things, or of shared ones.
    pub(crate) fn colour(&self, owner: Option<&str>) -> Colour {
        self.pack.seat(owner).map_or(self.options.palette.accent, |seat| self.pack.colour(seat))
    }

    /// A background: the colour at a strength, or bare paper when ink is to be saved.
    pub(crate) fn wash(&self, colour: Colour, strength: f32) -> Colour {
        if self.options.low_ink { Colour::WHITE } else { colour.tint(strength) }
    }

    /// The checked picture, kept finely enough to cover a room. One that is unfit is reported, once.
    pub(crate) fn picture_within(&mut self, image: &Image, room: [f32; 2]) -> Option<Rc<Picture>> {
        self.inked(image, room, None)
    }

    /// The same, with colours for an SVG that asks for them.
    pub(crate) fn inked(&mut self, image: &Image, room: [f32; 2], inks: Option<Inks>) -> Option<Rc<Picture>> {
        let inks = inks.filter(|_| image.is_svg());
        let report = |error: Box<Diagnostic>| self.diagnostics.push(*error);
        let read = || Picture::read(image, room, inks).map_err(report).ok().map(Rc::new);
        self.pictures
            .entry((image.bytes.as_ptr(), room.map(|side| side as u32), inks))
            .or_insert_with(read)
            .clone()
    }

    /// From now on, text is set in a style's fonts, or in those of the options.
    pub(crate) fn wear(&mut self, style: Option<&CardStyle>) {
        let load = || {
            let typefaces = style.map(|style| style.fonts.clone()).unwrap_or_default();
            let loaded = self.setter.load(&self.options.fonts, &typefaces);
            loaded.map_err(|errors| self.diagnostics.extend(errors)).unwrap_or(self.setter.stacks.clone())
        };
        self.setter.stacks = self.stacks.entry(style.map(std::ptr::from_ref)).or_insert_with(load).clone();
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
