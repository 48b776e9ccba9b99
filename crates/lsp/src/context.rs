//! The scenario that a document is part of, and its files as the editor knows them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::Range;
use sabretache_compiler::{Address, Project, Root};
use sabretache_disk::DISK;
use sabretache_ide::LineIndex;
use sabretache_scenario::Input;
use sabretache_source::{FileId, LegacyEncoding, Span, decode_text, limits};
use serde::Serialize;

use crate::documents::{Document, Documents};
use crate::{bundled, owner, uri};

/// A scenario, with every open text laid over it.
pub struct Context<'a> {
    documents: &'a Documents,
    /// The one that is being asked about.
    pub document: &'a Document,
    pub input: Input,
    /// The URI of the scenario's own file.
    pub root: String,
    files: RefCell<HashMap<FileId, Option<Rc<EditorFile>>>>,
}

/// A file as the editor has it, or will have it once it is opened.
pub struct EditorFile {
    pub uri: String,
    /// None if it is not open.
    pub version: Option<i32>,
    pub lines: LineIndex,
}

impl EditorFile {
    pub fn of(open: &Document) -> EditorFile {
        EditorFile { uri: open.uri.clone(), version: Some(open.version), lines: LineIndex::new(&open.text) }
    }

    pub fn range(&self, span: Span) -> Range {
        uri::range(&self.lines, span.start..span.end)
    }
}

#[derive(Clone, Serialize)]
pub struct Location {
    pub uri: String,
    pub range: Range,
}

impl<'a> Context<'a> {
    pub fn new(documents: &'a Documents, document: &'a Document) -> Context<'a> {
        let mut input = Input::text(&document.text);
        if let Some(original) = document.path.as_deref().and_then(bundled::original_of) {
            let supplement = original.split('/').next().unwrap_or_default();
            input.request.file = Address::new(Root::Bundled, format!("{supplement}/supplement.sabre"));
        } else if let Some(path) = &document.path {
            let roots = [&owner::owner(path, documents), path];
            let mut contexts = roots.into_iter().filter_map(|root| Context::of(documents, document, root));
            if let Some(context) =
                contexts.find(|context| context.input.files.addresses(path).next().is_some())
            {
                return context;
            }
        }
        Context { documents, document, input, root: document.uri.clone(), files: RefCell::default() }
    }

    /// The scenario whose own file is `root`.
    pub fn of(documents: &'a Documents, document: &'a Document, root: &Path) -> Option<Context<'a>> {
        let mut input = Input::beside_supplement(DISK, root);
        for open in documents.iter().chain([document]) {
            open.path.iter().for_each(|path| input.files.overlay(path, &open.text));
        }
        let context = Context { documents, document, input, root: String::new(), files: RefCell::default() };
        Some(Context { root: context.uri_of(root)?, ..context })
    }

    /// The document's number and address in the scenario.
    pub fn find_document<'p>(&self, project: &'p Project) -> Option<&'p (FileId, Address)> {
        let path = self.document.path.as_deref();
        let original = path.and_then(bundled::original_of).map(|path| Address::new(Root::Bundled, path));
        let mut addresses: Vec<Address> =
            path.iter().flat_map(|path| self.input.files.addresses(path)).collect();
        if addresses.is_empty() {
            addresses.push(original.unwrap_or_else(|| self.input.request.file.clone()));
        }
        project.addresses.iter().find(|(_, address)| addresses.contains(address))
    }

    /// A file may be open under two names. The one that is laid over the scenario is the last.
    pub fn open_at(&self, path: &Path) -> Option<&'a Document> {
        self.documents.iter().chain([self.document]).rfind(|open| open.path.as_deref() == Some(path))
    }

    fn uri_of(&self, path: &Path) -> Option<String> {
        self.open_at(path).map(|open| open.uri.clone()).or_else(|| uri::uri_of(path, &self.document.uri))
    }

    /// Where one of the author's files is on disk.
    pub fn path(&self, project: &Project, file: FileId) -> Option<PathBuf> {
        let path = match project.address(file) {
            Some(address) => self.input.files.path(address)?,
            None => self.input.settings_file()?.to_owned(),
        };
        Some(DISK.real(&path))
    }

    pub fn file(&self, project: &Project, file: FileId) -> Option<Rc<EditorFile>> {
        self.files.borrow_mut().entry(file).or_insert_with(|| self.read(project, file).map(Rc::new)).clone()
    }

    fn read(&self, project: &Project, file: FileId) -> Option<EditorFile> {
        let path = match (self.path(project, file), project.address(file)) {
            (Some(path), _) => path,
            (None, Some(Address { root: Root::Bundled, path })) => DISK.real(&bundled::copy_of(path)?),
            (None, Some(Address { root: Root::Package, path })) => {
                DISK.real(&bundled::copy_of_packaged(path, &project.sources.get(file)?.text)?)
            }
            (None, _) => return (self.root == self.document.uri).then(|| EditorFile::of(self.document)),
        };
        if let Some(open) = self.open_at(&path) {
            return Some(EditorFile::of(open));
        }
        // An editor takes the byte-order mark off a file that it opens.
        let text =
            decode_text(&DISK.read_file(&path, limits::FILE_BYTES).ok()?, LegacyEncoding::Western).text;
        Some(EditorFile { uri: self.uri_of(&path)?, version: None, lines: LineIndex::new(&text) })
    }

    pub fn location(&self, project: &Project, span: Span) -> Option<Location> {
        let file = self.file(project, span.file)?;
        Some(Location { uri: file.uri.clone(), range: file.range(span) })
    }
}
