//! Collects faults, and puts them into words.

pub mod characters;
mod expected;
mod item_slips;
mod number_slips;
mod statement_slips;
mod value_slips;

use std::cell::{Cell, RefCell};
use std::ops::Range;

pub use expected::Failure;
use sabretache_source::{Diagnostic, FileId, Span, limits};
pub use statement_slips::is_statement;

/// The most faults reported for one file. Past this it is hardly Sabre at all.
const MOST_FAULTS: usize = 100;

/// The faults found in one file.
pub struct Report {
    file: FileId,
    faults: RefCell<Vec<Diagnostic>>,
    last_line: Cell<Option<u32>>,
}

impl Report {
    pub fn new(file: FileId) -> Report {
        Report { file, faults: RefCell::default(), last_line: Cell::new(None) }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span { file: self.file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn add(&self, fault: Diagnostic) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() <= MOST_FAULTS {
            faults.push(fault);
        }
    }

    /// Adds one fault for a line, where a second would most likely come of the same slip.
    pub fn add_once_on(&self, line: u32, fault: impl FnOnce() -> Diagnostic) {
        if self.last_line.replace(Some(line)) != Some(line) {
            self.add(fault());
        }
    }

    /// Takes back the stray characters just reported, as far back as `offset`.
    pub fn take_back_strays(&self, offset: usize) {
        let is_stray = |fault: &mut Diagnostic| {
            fault.code == "stray-character" && fault.span().is_some_and(|span| span.start as usize >= offset)
        };
        while self.faults.borrow_mut().pop_if(is_stray).is_some() {}
    }

    /// Lets each line have its fault again, for a new run of lines.
    pub fn forget_lines(&self) {
        self.last_line.set(None);
    }

    /// The faults in the order of their places.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut faults = self.faults.into_inner();
        faults.sort_by_key(Diagnostic::span);
        if let Some(last) = faults.get_mut(MOST_FAULTS) {
            let message =
                format!("This file has more than {MOST_FAULTS} faults, and the rest are not shown.");
            *last = Diagnostic::error("too-many-faults", message)
                .at(last.span().unwrap_or_default())
                .help("Check that it is the file you meant. If it is, mend these and try again.");
        }
        faults
    }
}

pub fn too_large() -> Diagnostic {
    Diagnostic::error("file-too-large", format!("This file is larger than {} MiB.", limits::FILE_BYTES >> 20))
        .help("Split it into several files, and load them with `use`.")
}

/// Source text short enough to stand in a sentence.
fn shortened(text: &str) -> String {
    let mut shown: String = text.chars().take_while(|c| !c.is_control()).take(40).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    shown
}
