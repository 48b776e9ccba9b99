//! Reads the Markdown that a `book` names, and its pictures.

use std::ops::Range;

use sabretache_compiler::{Address, Project, Root};
use sabretache_model::{Key, Program};
use sabretache_pack::book::{Draft, Manuscript, declared, listed_in};
use sabretache_source::{Code, Diagnostic, File, FileId, Span, limits};

use crate::pictures::Reader;
use sabretache_pack::Attachment;

/// Each file joins the project's sources, so that a fault in it has a place and a bundle keeps it.
pub(crate) fn read_manuscript(
    reader: &mut Reader,
    project: &mut Project,
    program: &Program,
    faults: &mut Vec<Diagnostic>,
) -> Manuscript {
    let mut manuscript = Manuscript::default();
    let Some(book) = declared(program, &project.subject()) else { return manuscript };
    let home = |project: &Project, at: Span| {
        project.address(at.file).cloned().unwrap_or(Address::new(Root::Scenario, ""))
    };
    if let Some(text) = program.declared_value(book, Key::Text).and_then(|text| text.as_str()) {
        let at = program.key_span(book, program.find_field(book.kind, Key::Text));
        let from = home(project, at);
        let mut picture = |name: &str, at| reader.file(&from, name, at, Attachment::Picture);
        manuscript.front.push(Draft::read("Introduction", text, &|_| at, &mut picture, faults));
    }
    let mut bytes = 0;
    for (key, drafts) in [(Key::Chapters, &mut manuscript.front), (Key::Appendices, &mut manuscript.back)] {
        for (name, at) in listed_in(program, book, key) {
            let (address, file) = match reader.fetch(&home(project, at), name, Attachment::Chapter) {
                Ok(found) => found,
                Err(fault) => {
                    faults.push((*fault).at(at));
                    continue;
                }
            };
            bytes += file.len();
            if bytes > limits::FILE_BYTES {
                let message =
                    format!("A book's chapters may come to at most {} MiB.", limits::FILE_BYTES >> 20);
                faults
                    .push(Diagnostic::error(Code::Limit, message).at(at).help("Part it into several books."));
                return Manuscript::default();
            }
            let id = project.id(&address).unwrap_or_else(|| {
                let id = FileId(project.sources.iter().count() as u32);
                let (text, its_faults) = sabretache_syntax::decode(&file, id);
                faults.extend(its_faults);
                project.addresses.push((id, address.clone()));
                project.sources.add(File::new(reader.name(&address), text, false))
            });
            let text = project.sources.get(id).map_or("", |file| &file.text);
            if text.trim().is_empty() {
                let warning =
                    Diagnostic::warning(Code::NotInTheBook, format!("The chapter {name} is empty."));
                faults.push(warning.at(at).help("Write it and save it, or take it out of this list."));
            }
            let place =
                |range: Range<usize>| Span { file: id, start: range.start as u32, end: range.end as u32 };
            drafts.push(Draft::read(
                name,
                text,
                &place,
                &mut |name, at| reader.file(&address, name, at, Attachment::Picture),
                faults,
            ));
        }
    }
    manuscript
}
