//! How work comes in and goes out, for the command and the studio alike: templates, spreadsheets, the workbook of
//! numbers, and zips. It gives texts and bytes, and writes no file.

pub mod archive;
pub mod numbers;
pub mod spreadsheet;
pub mod templates;
mod workbook;
