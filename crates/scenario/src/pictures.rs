//! The pictures that `image` keys and a book's chapters name, each read from beside the file that names it.

use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::sync::Arc;

use sabretache_compiler::{Address, Project, Root, World};
use sabretache_model::{FieldId, KindId, Program, Storage, Thing};
use sabretache_pack::book::Manuscript;
use sabretache_print::Image;
use sabretache_source::{Code, Diagnostic, Span, counted, limits};

use crate::book::read_manuscript;

pub(crate) type Files = BTreeMap<Address, Arc<[u8]>>;

/// Past the limit, pictures are still weighed up to this, so that the total can be given.
const MOST_WEIGHED: usize = 4 * limits::SCENARIO_BYTES;

/// A file that source names, and that is no source itself.
#[derive(Clone, Copy, derive_more::Display)]
pub(crate) enum Attachment {
    #[display("picture")]
    Picture,
    #[display("chapter")]
    Chapter,
}

/// The picture of each thing that has one, the book's chapters, and every picture's file.
pub(crate) fn read_all(
    world: &dyn World,
    project: &mut Project,
    program: &Program,
    faults: &mut Vec<Diagnostic>,
) -> (HashMap<Thing, Image>, Manuscript, Files) {
    let own = project.sources.iter().filter(|(_, file)| !file.bundled);
    let mut reader = Reader { world, files: Files::new(), bytes: own.map(|(_, file)| file.text.len()).sum() };
    let pictures = reader.of_things(project, program, faults);
    let manuscript = read_manuscript(&mut reader, project, program, faults);
    if reader.bytes > limits::SCENARIO_BYTES {
        faults.push(reader.too_much());
        return (HashMap::new(), Manuscript::default(), reader.files);
    }
    (pictures, manuscript, reader.files)
}

/// Only the files of the things' pictures.
pub(crate) fn read_files(
    world: &dyn World,
    project: &Project,
    program: &Program,
    faults: &mut Vec<Diagnostic>,
) -> Files {
    let mut reader = Reader { world, files: Files::new(), bytes: 0 };
    reader.of_things(project, program, faults);
    reader.files
}

/// Each thing that has an `image`, with its value and where that was written.
fn named(program: &Program) -> impl Iterator<Item = (Thing, &str, Span)> {
    let fields = (0..).map(FieldId).zip(&program.fields);
    let images = fields.filter(|(_, field)| {
        field.name == "image" && field.storage == Storage::Property && field.kind != KindId::GAME
    });
    images.flat_map(move |(id, field)| {
        program.things(field.kind).filter_map(move |thing| {
            let name = program.fixed.get((field.base + thing.index) as usize)?.as_str()?;
            let things = &program.kind(thing.kind).things;
            let line = std::iter::successors(Some(thing.index), |&index| things[index as usize].parent);
            let span = line.take(limits::DEPTH).find_map(|index| program.keys.get(&(id, index)))?;
            (!name.is_empty()).then_some((thing, name, *span))
        })
    })
}

pub(crate) struct Reader<'a> {
    world: &'a dyn World,
    files: Files,
    bytes: usize,
}

fn refuse<T>(code: Code, message: String, help: &str) -> Result<T, Box<Diagnostic>> {
    Err(Diagnostic::error(code, message).help(help).into())
}

impl Reader<'_> {
    fn of_things(
        &mut self,
        project: &Project,
        program: &Program,
        faults: &mut Vec<Diagnostic>,
    ) -> HashMap<Thing, Image> {
        let mut pictures = HashMap::new();
        for (thing, name, span) in named(program) {
            let from = project.address(span.file).cloned();
            match self.image(&from.unwrap_or(Address::new(Root::Scenario, "")), name, span) {
                Ok(image) => _ = pictures.insert(thing, image),
                Err(fault) => faults.push(*fault),
            }
        }
        pictures
    }

    /// Once there are far too many, the rest are left empty.
    pub(crate) fn image(&mut self, from: &Address, name: &str, at: Span) -> Result<Image, Box<Diagnostic>> {
        let bytes = if self.bytes > MOST_WEIGHED { Ok(Arc::default()) } else { self.picture(from, name) };
        Ok(Image { name: name.into(), bytes: bytes.map_err(|fault| fault.at(at))?, span: Some(at) })
    }

    fn picture(&mut self, from: &Address, name: &str) -> Result<Arc<[u8]>, Box<Diagnostic>> {
        let (address, bytes) = self.fetch(from, name, Attachment::Picture)?;
        let shown = self.name(&address);
        if bytes.len() > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            let message = format!("{shown} is larger than the limit of {limit} MiB for a picture.");
            let help = "Save a smaller copy. 1,000 pixels across is plenty for a card.";
            return refuse(Code::Limit, message, help);
        }
        if !bytes.starts_with(b"\x89PNG") && !bytes.starts_with(b"\xff\xd8\xff") {
            let help = "Open it in a program such as Paint, and save it as PNG.";
            return refuse(Code::NotAPicture, format!("{shown} is not a PNG or JPEG picture."), help);
        }
        if self.files.insert(address, bytes.clone()).is_none() {
            self.bytes += bytes.len();
        }
        Ok(bytes)
    }

    pub(crate) fn fetch(
        &self,
        from: &Address,
        name: &str,
        what: Attachment,
    ) -> Result<(Address, Arc<[u8]>), Box<Diagnostic>> {
        let home =
            from.path.split_inclusive('/').next().filter(|folder| folder.ends_with('/')).unwrap_or_default();
        let is_at_home =
            |address: &Address| !matches!(from.root, Root::Library(_)) || address.path.starts_with(home);
        let Some(address) = from.beside(name).filter(is_at_home) else {
            let message = format!("The {what} \"{name}\" lies outside the folder of the file that names it.");
            return refuse(
                Code::OutsideFolder,
                message,
                "Copy it into that folder, and give its name alone.",
            );
        };
        if let Some(bytes) = self.files.get(&address) {
            return Ok((address, bytes.clone()));
        }
        let shown = self.name(&address);
        match self.world.read(&address) {
            Ok(bytes) => Ok((address, bytes.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let usual = "Check its name and its ending. A path is counted from the folder of the file that gives it.";
                let guess = self
                    .world
                    .nearest(&address)
                    .map(|meant| format!("There is a file called {meant} in that folder."));
                let message = format!("There is no {what} called {shown}.");
                refuse(Code::MissingFile, message, guess.as_deref().unwrap_or(usual))
            }
            Err(error) => {
                let message = format!("{shown} cannot be read: {error}.");
                refuse(Code::UnreadableFile, message, &format!("Put the {what} itself in the folder."))
            }
        }
    }

    pub(crate) fn name(&self, address: &Address) -> String {
        self.world.name(address)
    }

    fn too_much(&self) -> Diagnostic {
        let message = format!(
            "With its {}, this scenario comes to {}{} MiB, and the limit is {} MiB for all its files together.",
            counted(self.files.len(), "picture"),
            if self.bytes > MOST_WEIGHED { "at least " } else { "" },
            self.bytes.div_ceil(1 << 20),
            limits::SCENARIO_BYTES >> 20
        );
        Diagnostic::error(Code::Limit, message)
            .help("Save smaller copies of the pictures. 1,000 pixels across is plenty for a card.")
    }
}
