//! Takes values out of TOML, and words what is wrong with them.

use std::ops::Range;
use std::str::FromStr;

use sabretache_print::ParseError;
use sabretache_source::{Code, Diagnostic, FileId, Span, fold, listed, nearest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The settings that stand under no heading.
pub(super) const TOP_KEYS: [&str; 2] = ["supplements", "numbers"];
pub(super) const AT_THE_TOP: &str = "Move it to the top of the file, above every heading in square brackets.";

/// A key and its value.
pub(super) struct Entry<'a> {
    /// In lower case, with `_` between its words.
    pub key: String,
    pub at: Span,
    value: Spanned<DeValue<'a>>,
}

pub(super) struct Reader<'a> {
    text: &'a str,
    file: FileId,
    pub faults: Vec<Diagnostic>,
}

/// The text with a word processor's quotes and spaces made plain, and every byte where it was.
pub(super) fn normalized(text: &str) -> String {
    let (mut normal, mut closer) = (String::with_capacity(text.len()), None);
    for c in text.chars() {
        let (plain, next) = match (closer, c) {
            (None, '“' | '„') => (Some("  \""), Some('”')),
            (None, '‘') => (Some("  '"), Some('’')),
            (None, '"' | '\'') => (None, Some(c)),
            (None, '#') => (None, Some('\n')),
            (None, _) if !c.is_ascii() && (c.is_whitespace() || c == '\u{200b}') => {
                (Some(&"   "[..c.len_utf8()]), None)
            }
            (Some('”'), '”' | '“') => (Some("\"  "), None),
            (Some('’'), '’') => (Some("'  "), None),
            _ => (None, closer.filter(|&closer| c != closer && c != '\n')),
        };
        normal += plain.unwrap_or(c.encode_utf8(&mut [0; 4]));
        closer = next;
    }
    normal
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, file: FileId) -> Reader<'a> {
        Reader { text, file, faults: Vec::new() }
    }

    /// The entries at the top. If a line cannot be read there are none, since they might mislead.
    pub fn document<'t>(&mut self, normalized: &'t str) -> Vec<Entry<'t>> {
        let (table, errors) = DeTable::parse_recoverable(normalized);
        let mut lines = std::collections::HashSet::new();
        for error in errors.iter().take(20) {
            let span = self.span(error.span().unwrap_or(0..0));
            let start = self.text[..span.start as usize].rfind('\n').map_or(0, |at| at + 1);
            if !lines.insert(start) {
                continue;
            }
            let line = self.text[start..].lines().next().unwrap_or_default();
            let help = if error.message().contains("duplicate") {
                "It is there twice. Keep one of them."
            } else if line.contains('\\') {
                "Write / between folders, as in \"club/supplements\"."
            } else if !line.contains('=') && !line.contains('[') {
                "Put = between a setting and its value, as in paper = \"letter\". A remark starts with #."
            } else {
                "Words go in quotes, as in paper = \"letter\". Yes and no are true and false, and a fraction is written 1.5."
            };
            self.error(Code::SettingsSyntax, span, "This line of sabre.toml cannot be read.", help);
        }
        if errors.is_empty() { self.entries(table.into_inner()) } else { Vec::new() }
    }

    pub fn table<'t>(&mut self, entry: &Entry<'t>) -> Vec<Entry<'t>> {
        let table = entry.value.get_ref().as_table().cloned();
        if table.is_none() {
            self.wrong(entry, "a heading in square brackets, with its settings on the lines below");
        }
        self.entries(table.unwrap_or_default())
    }

    /// One text or a list of them, each with its place.
    pub fn texts(&mut self, entry: &Entry) -> Vec<(String, Span)> {
        let values =
            entry.value.get_ref().as_array().map_or(std::slice::from_ref(&entry.value), |array| array);
        let texts =
            values.iter().map(|value| Some((value.get_ref().as_str()?.to_owned(), self.span(value.span()))));
        texts.collect::<Option<_>>().unwrap_or_else(|| {
            self.wrong(entry, "a name in quotes, or several in square brackets");
            Vec::new()
        })
    }

    pub fn flag(&mut self, entry: &Entry) -> bool {
        match words(entry.value.get_ref()).map(|word| fold(&word)).as_deref() {
            Some("true" | "yes") => return true,
            Some("false" | "no") => {}
            _ => self.wrong(entry, "true or false"),
        }
        false
    }

    pub fn choice<T: Copy>(&mut self, entry: &Entry, choices: &[(&str, T)]) -> Option<T> {
        let word = fold(entry.value.get_ref().as_str().unwrap_or_default());
        let found = choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value);
        if found.is_none() {
            self.wrong(entry, &listed(choices.iter().map(|(name, _)| format!("\"{name}\"")), "or"));
        }
        found
    }

    /// Reads a value as the flag of the same name would.
    pub fn parse<T: FromStr<Err = ParseError>>(&mut self, entry: &Entry, into: &mut T) {
        match words(entry.value.get_ref()).map(|words| words.parse()) {
            Some(Ok(value)) => *into = value,
            Some(Err(ParseError { message, help })) => {
                self.error(Code::WrongSetting, self.span(entry.value.span()), message, &help)
            }
            None => self.wrong(entry, "a number, or words in quotes"),
        }
    }

    pub fn unknown(&mut self, entry: &Entry, known: &[&str]) {
        let message =
            format!("There is no setting called `{}` here, so it is ignored.", &self.text[entry.at.range()]);
        let warning = Diagnostic::warning(Code::UnknownSetting, message).at(entry.at);
        self.faults.push(match nearest(&entry.key, known.iter().copied()) {
            Some(meant) => warning.help(format!("Did you mean `{meant}`?")).fix(meant),
            None => warning.help(format!("The settings here are {}.", listed(known, "and"))),
        });
    }

    pub fn misplaced(&mut self, entry: &Entry, help: &str) {
        let message = format!("`{}` is in the wrong part of sabre.toml.", entry.key);
        self.error(Code::WrongSetting, entry.at, message, help);
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>, help: &str) {
        self.faults.push(Diagnostic::error(code, message).at(span).help(help));
    }

    fn wrong(&mut self, entry: &Entry, wanted: &str) {
        let message = format!("This is not a value that `{}` can have.", &self.text[entry.at.range()]);
        let help = format!("It must be {wanted}.");
        self.error(Code::WrongSetting, self.span(entry.value.span()), message, &help);
    }

    fn entries<'t>(&self, table: DeTable<'t>) -> Vec<Entry<'t>> {
        let entry = |(key, value): (Spanned<std::borrow::Cow<str>>, _)| Entry {
            key: fold(key.get_ref()).replace([' ', '-'], "_"),
            at: self.span(key.span()),
            value,
        };
        table.into_iter().map(entry).collect()
    }

    fn span(&self, range: Range<usize>) -> Span {
        let (start, end) =
            (self.text.floor_char_boundary(range.start), self.text.ceil_char_boundary(range.end));
        Span { file: self.file, start: start as u32, end: end.max(start) as u32 }
    }
}

/// A value as it would be typed after a flag.
fn words(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        DeValue::Array(items) => {
            Some(items.iter().map(|item| words(item.get_ref())).collect::<Option<Vec<_>>>()?.join(","))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => None,
    }
}
