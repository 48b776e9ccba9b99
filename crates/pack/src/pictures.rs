//! The pictures, emblems, colours and styles that a game declares, with their files read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use sabretache_model::{FieldId, Key, KindId, Program, Storage, Thing, Value};
use sabretache_print::{CardStyle, Colour, EMBLEMS, Emblem, FontFile, Image, ParseError};
use sabretache_source::{Code, Diagnostic, Span, fold, nearest};

use crate::styles;

#[derive(Debug, Default)]
pub struct Pictures {
    images: HashMap<Thing, Image>,
    pub(crate) emblems: HashMap<Thing, Emblem>,
    pub(crate) colours: HashMap<Thing, Colour>,
    pub(crate) styles: HashMap<Thing, Arc<CardStyle>>,
    /// Every file that was read, for checking.
    files: Vec<(Attachment, Image)>,
}

/// A file that source names, and that is no source itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub enum Attachment {
    #[display("picture")]
    Picture,
    #[display("font")]
    Font,
    #[display("chapter")]
    Chapter,
}

/// Reads a file from beside the one that names it.
pub type Fetch<'a> = &'a mut dyn FnMut(Attachment, &str, Span) -> Result<Image, Box<Diagnostic>>;

impl Pictures {
    pub fn read(program: &Program, fetch: Fetch, faults: &mut Vec<Diagnostic>) -> Pictures {
        let mut keys =
            Keys { program, fetch, faults: Vec::new(), pictures: Pictures::default(), names: HashSet::new() };
        styles::read_all(&mut keys);
        for (id, field) in (0..).map(FieldId).zip(&program.fields) {
            let is_ours = program.sources.is_bundled(field.span);
            let is_dealt = [KindId::CARD, KindId::CHARACTERIZATION, KindId::STRATAGEM].contains(&field.kind);
            let is_wanted = field.name == Key::Image.name() && field.kind != KindId::GAME
                || is_ours && (field.name == EMBLEM || is_dealt && field.name == Key::Colour.name());
            if is_wanted && field.storage == Storage::Property {
                program.things(field.kind).for_each(|thing| _ = keys.read_mark(thing, id));
            }
        }
        // A fault is inherited with its key.
        let mut seen = HashSet::new();
        faults.extend(keys.faults.into_iter().filter(|fault| seen.insert(fault.clone())));
        keys.pictures
    }

    /// The picture of a thing that has an `image`.
    pub fn get(&self, thing: &Thing) -> Option<&Image> {
        self.images.get(thing)
    }

    /// Decodes each file.
    pub(crate) fn check(&self) -> impl Iterator<Item = Box<Diagnostic>> {
        let (mut files, mut seen) = (Vec::from_iter(&self.files), HashSet::new());
        files.sort_by_key(|(_, file)| file.span);
        files.retain(|(what, file)| seen.insert((*what, file.bytes.as_ptr())));
        files.into_iter().filter_map(|(what, file)| match what {
            Attachment::Font => font_file(file.clone()).check().err(),
            _ => file.check().err(),
        })
    }
}

const EMBLEM: &str = "emblem";

pub(crate) fn font_file(Image { name, bytes, span }: Image) -> FontFile {
    FontFile { name, bytes, span }
}

/// A field that `base` declares. An old bundle may lack it, and have its author's own of that name.
pub(crate) fn our_field(program: &Program, kind: KindId, name: &str) -> Option<FieldId> {
    program.find_field(kind, name).filter(|&it| program.sources.is_bundled(program.field(it).span))
}

/// Built-in art has a bare name, and a file has an ending.
pub(crate) fn is_file(name: &str) -> bool {
    name.contains('.')
}

/// Turns the texts in keys into files, colours and emblems, and notes what is wrong with them.
pub(crate) struct Keys<'a> {
    pub program: &'a Program,
    fetch: Fetch<'a>,
    pub faults: Vec<Diagnostic>,
    pub pictures: Pictures,
    /// The emblems that any style names.
    pub names: HashSet<String>,
}

impl<'a> Keys<'a> {
    /// A key's value, and where that was written.
    pub(crate) fn given(&self, thing: Thing, id: FieldId) -> (&'a Value, Span) {
        let (program, field) = (self.program, self.program.field(id));
        let value = program.fixed.get((field.base + thing.index) as usize).unwrap_or(&Value::None);
        (value, program.keys.get(&(id, thing.index)).copied().unwrap_or(field.span))
    }

    fn read_mark(&mut self, thing: Thing, id: FieldId) -> Option<()> {
        let (program, (value, at)) = (self.program, self.given(thing, id));
        let text = value.as_str().filter(|text| !text.is_empty())?;
        match &*program.field(id).name {
            "image" => {
                let image = self.file(Attachment::Picture, text, at)?;
                self.pictures.images.insert(thing, image);
            }
            EMBLEM => {
                // An author who gives a bundled card another symbol means it to show.
                let symbol = program.find_field(thing.kind, Key::Symbol).map(|it| self.given(thing, it).1);
                let is_ours = |span| program.sources.is_bundled(span);
                let emblem = self.emblem(text, at).filter(|_| !is_ours(at) || symbol.is_none_or(is_ours))?;
                self.pictures.emblems.insert(thing, emblem);
            }
            _ => {
                let colour = self.colour(text, at)?;
                self.pictures.colours.insert(thing, colour);
            }
        }
        Some(())
    }

    pub(crate) fn file(&mut self, what: Attachment, name: &str, at: Span) -> Option<Image> {
        let file = (self.fetch)(what, name, at).map_err(|fault| self.faults.push(*fault)).ok()?;
        self.pictures.files.push((what, file.clone()));
        Some(file)
    }

    pub(crate) fn colour(&mut self, text: &str, at: Span) -> Option<Colour> {
        let fault =
            |ParseError { message, help }| Diagnostic::error(Code::BadColour, message).at(at).help(help);
        text.parse().map_err(|error| self.faults.push(fault(error))).ok()
    }

    pub(crate) fn emblem(&mut self, text: &str, at: Span) -> Option<Emblem> {
        let name = fold(text);
        if self.names.contains(&name) || EMBLEMS.contains_key(&*name) {
            return Some(Emblem::Named(name));
        }
        if is_file(text) {
            return self.file(Attachment::Picture, text, at).map(Emblem::Own);
        }
        let mut known: Vec<String> =
            EMBLEMS.keys().map(|it| it.to_string()).chain(self.names.clone()).collect();
        known.sort_unstable();
        self.unknown("emblem", text, at, known.iter().map(|it| &**it).collect())
    }

    pub(crate) fn unknown<T>(&mut self, what: &str, name: &str, at: Span, known: Vec<&str>) -> Option<T> {
        let help = match nearest(name, known.iter().copied()) {
            Some(near) => format!("Did you mean \"{near}\"?"),
            None => format!("Name a file, with its ending, or one of these: {}.", known.join(", ")),
        };
        let message = format!("There is no {what} called \"{name}\".");
        self.faults.push(Diagnostic::error(Code::UnknownName, message).at(at).help(help));
        None
    }
}
