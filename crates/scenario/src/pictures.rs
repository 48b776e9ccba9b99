//! The pictures and fonts that keys and a book's chapters name, each read from beside the file that names it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::Arc;

use sabretache_compiler::{Address, Project, Root, World};
use sabretache_model::Program;
use sabretache_pack::book::Manuscript;
use sabretache_pack::{Attachment, Pictures};
use sabretache_print::Image;
use sabretache_source::{Code, Diagnostic, Span, counted, limits};

use crate::book::read_manuscript;

pub(crate) type Files = BTreeMap<Address, Arc<[u8]>>;

/// Past the limit, pictures are still weighed up to this, so that the total can be given.
const MOST_WEIGHED: usize = 4 * limits::SCENARIO_BYTES;

/// The picture of each thing that has one, the book's chapters, and every picture's file.
pub(crate) fn read_all(
    world: &dyn World,
    project: &mut Project,
    program: &Program,
    faults: &mut Vec<Diagnostic>,
) -> (Pictures, Manuscript, Files) {
    let own = project.sources.iter().filter(|(_, file)| !file.bundled);
    let mut reader = Reader { world, files: Files::new(), bytes: own.map(|(_, file)| file.text.len()).sum() };
    let pictures = reader.of_things(project, program, faults);
    let manuscript = read_manuscript(&mut reader, project, program, faults);
    if reader.bytes > limits::SCENARIO_BYTES {
        faults.push(reader.too_much());
        return (Pictures::default(), Manuscript::default(), reader.files);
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

pub(crate) struct Reader<'a> {
    world: &'a dyn World,
    files: Files,
    bytes: usize,
}

fn refuse<T>(code: Code, message: String, help: &str) -> Result<T, Box<Diagnostic>> {
    Err(Diagnostic::error(code, message).help(help).into())
}

impl Reader<'_> {
    fn of_things(&mut self, project: &Project, program: &Program, faults: &mut Vec<Diagnostic>) -> Pictures {
        let mut fetch = |what, name: &str, at: Span| {
            let from = project.address(at.file).cloned().unwrap_or(Address::new(Root::Scenario, ""));
            self.file(&from, name, at, what)
        };
        Pictures::read(program, &mut fetch, faults)
    }

    /// Reads a picture or a font, and keeps it for the bundle. Once there are far too many, the rest are left empty.
    pub(crate) fn file(
        &mut self,
        from: &Address,
        name: &str,
        at: Span,
        what: Attachment,
    ) -> Result<Image, Box<Diagnostic>> {
        let mut file = Image { name: name.into(), bytes: Arc::default(), span: Some(at) };
        if self.bytes <= MOST_WEIGHED {
            self.fill(&mut file, from, what).map_err(|fault| fault.at(at))?;
        }
        Ok(file)
    }

    fn fill(&mut self, file: &mut Image, from: &Address, what: Attachment) -> Result<(), Box<Diagnostic>> {
        let (address, bytes) = self.fetch(from, &file.name, what)?;
        let shown = self.name(&address);
        file.bytes = bytes.clone();
        if bytes.len() > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            let message = format!("{shown} is larger than the limit of {limit} MiB for a {what}.");
            let help = match what {
                Attachment::Font => "Use a font that has fewer letters.",
                _ => "Save a smaller copy. 1,000 pixels across is plenty for a card.",
            };
            return refuse(Code::Limit, message, help);
        }
        if what == Attachment::Picture && !file.has_known_format() {
            let help = "Open it in a program such as Paint, and save it as PNG.";
            return refuse(
                Code::NotAPicture,
                format!("{shown} is not a PNG, JPEG, WebP or SVG picture."),
                help,
            );
        }
        if self.files.insert(address, bytes).is_none() {
            self.bytes += file.bytes.len();
        }
        Ok(())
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
