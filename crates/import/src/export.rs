//! CSV that is safe to open in a spreadsheet, and that reads back as it was written.

/// Rows as CSV, each ending in a line feed.
///
/// A cell that a spreadsheet would run as a formula, because it starts with `=`, `+`, `-`, `@`, a tab or
/// a carriage return, gets an apostrophe in front. [`import`](crate::import) takes that off again.
pub fn write_csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    let line = |row: Vec<String>| row.join(",") + "\n";
    rows.into_iter().map(|row| line(row.into_iter().map(|cell| field(cell.as_ref())).collect())).collect()
}

/// Semicolons and tabs are quoted too, since some spreadsheets split on them.
fn field(cell: &str) -> String {
    let guard = if needs_guard(cell) { "'" } else { "" };
    if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{guard}{}\"", cell.replace('"', "\"\""))
    } else {
        format!("{guard}{cell}")
    }
}

/// A cell that only looks guarded is guarded as well, so that taking one apostrophe off is always right.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
