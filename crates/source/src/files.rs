//! Source files and places in them.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

/// A file's number in its [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

thread_local! {
    static RESTORING: Cell<FileId> = const { Cell::new(FileId(0)) };
}

impl FileId {
    /// A span is stored without its file, whose number differs from one load to the next. Those that
    /// `deserialize` reads are put in this one.
    pub fn restoring<T>(self, deserialize: impl FnOnce() -> T) -> T {
        RESTORING.set(self);
        deserialize()
    }

    /// The file that is being restored on this thread.
    pub fn being_restored() -> FileId {
        RESTORING.get()
    }
}

/// Bytes of a file's decoded text, as its author typed it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    #[serde(skip, default = "FileId::being_restored")]
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Span) -> Span {
        Span { end: other.end.max(self.end), ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

/// A line and a character in it, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A decoded source file. Its lines end in `\n` alone.
#[derive(Clone, Debug)]
pub struct File {
    /// The name that messages show.
    pub name: String,
    pub text: Arc<str>,
    /// Whether it comes with Sabretache, so that the author cannot edit it.
    pub bundled: bool,
    line_starts: OnceLock<Vec<usize>>,
    /// How many characters come before each stretch of [`STRETCH`] bytes.
    characters: OnceLock<Vec<usize>>,
}

/// The most bytes that are counted through to find a column, however long its line is.
const STRETCH: usize = 1024;

impl File {
    pub fn new(name: impl Into<String>, text: impl Into<Arc<str>>, bundled: bool) -> File {
        let (name, text) = (name.into(), text.into());
        File { name, text, bundled, line_starts: OnceLock::new(), characters: OnceLock::new() }
    }

    /// The offset at which each line starts.
    pub fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        })
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let line = self.line_starts().partition_point(|&start| start <= offset);
        let start = self.line_starts()[line - 1];
        Position { line, column: self.characters_before(offset) - self.characters_before(start) + 1 }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |bytes: Range<usize>| bytes.filter(|&at| self.text.is_char_boundary(at)).count();
        let totals = self.characters.get_or_init(|| {
            let starts = (0..=self.text.len()).step_by(STRETCH);
            let next =
                |total: &mut usize, at| Some(std::mem::replace(total, *total + count(at..at + STRETCH)));
            starts.scan(0, next).collect()
        });
        totals[offset / STRETCH] + count(offset - offset % STRETCH..offset)
    }
}

/// Every file that went into a program.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    pub fn add(&mut self, file: File) -> FileId {
        self.files.push(file);
        FileId(self.files.len() as u32 - 1)
    }

    pub fn get(&self, id: FileId) -> Option<&File> {
        self.files.get(id.0 as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, &File)> {
        (0..).map(FileId).zip(&self.files)
    }

    /// The text under a span.
    pub fn text(&self, span: Span) -> &str {
        self.get(span.file).and_then(|file| file.text.get(span.range())).unwrap_or("")
    }

    /// The same, without the indent of the line that it starts on.
    pub fn excerpt(&self, span: Span) -> String {
        self.get(span.file).map_or_else(String::new, |file| crate::unindented(&file.text, span))
    }

    /// What describes a declaration: its `text` or, failing that, the comment just above it.
    pub fn described(&self, name: Span, text: &str) -> String {
        let before = self.text(Span { start: 0, end: name.start, ..name });
        if text.is_empty() { crate::comment_above(before) } else { text.to_owned() }
    }

    pub fn is_bundled(&self, span: Span) -> bool {
        self.get(span.file).is_some_and(|file| file.bundled)
    }

    /// A place as people write it: `armies.sabre:12`.
    pub fn place(&self, span: Span) -> String {
        self.get(span.file)
            .map_or_else(String::new, |file| format!("{}:{}", file.name, file.position(span.start).line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_on_a_line_of_any_length() {
        let file = File::new("a", format!("é\n{}x", "€".repeat(5_000)), false);
        assert_eq!(file.position(2), Position { line: 1, column: 2 });
        for before in [0, 340, 341, 342, 1_023, 5_000] {
            assert_eq!(file.position(3 + 3 * before), Position { line: 2, column: before as usize + 1 });
        }
    }
}
