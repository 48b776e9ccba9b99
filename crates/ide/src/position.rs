//! Places as editors count them.

use sabretache_source::File;
use serde::{Deserialize, Serialize};

/// How many UTF-16 code units stand before a place in its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Utf16Column(pub u32);

/// A line and a column, both counted from 0. It means the same however the lines end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: Utf16Column,
}

impl Position {
    /// The position of a byte.
    pub fn of(file: &File, offset: u32) -> Position {
        let offset = file.text.floor_char_boundary(offset as usize);
        let line = file.line_starts().partition_point(|&start| start <= offset) - 1;
        let column = file.text[file.line_starts()[line]..offset].encode_utf16().count();
        Position { line: line as u32, column: Utf16Column(column as u32) }
    }

    /// The byte at this position. Past the end of a line or of the file, it is that end.
    pub fn offset(self, file: &File) -> u32 {
        let Some(&start) = file.line_starts().get(self.line as usize) else { return file.text.len() as u32 };
        let mut units = 0;
        let before = file.text[start..].chars().take_while(|&c| {
            units += c.len_utf16() as u32;
            c != '\n' && units <= self.column.0
        });
        (start + before.map(char::len_utf8).sum::<usize>()) as u32
    }
}
