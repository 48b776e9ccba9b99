//! A supplement's version, and whether it is one that a `use` asks for.

use std::cmp::Ordering;

use sabretache_source::{FileId, fold};
use sabretache_syntax::ast::{self, ExprKind, Mode, Requirement};

use crate::items::{declaration_of, key_values, plain_text};

/// Numbers with full stops between them, which can be put in order, or any other words, which cannot.
#[derive(Clone, Debug)]
pub struct Version {
    pub text: String,
    numbers: Option<Vec<u64>>,
}

impl Version {
    pub fn new(text: &str) -> Version {
        let text = text.trim();
        let digits = text.strip_prefix(['v', 'V']).unwrap_or(text);
        let numbers = digits.split('.').map(|number| number.parse().ok()).collect();
        Version { text: text.to_owned(), numbers }
    }

    /// The one that is written out in a file's `supplement`. It is needed before any rule can be run.
    pub fn declared(tree: &ast::File) -> Option<Version> {
        let mut supplements = tree.items.iter().filter_map(|item| declaration_of(item, "supplement"));
        let supplement = supplements.find(|declaration| declaration.mode == Mode::New)?;
        let value = key_values(&supplement.body, "version").last()?.first()?;
        let is_bare_word = matches!(&value.kind, ExprKind::Name(name) if !name.quoted);
        plain_text(value)
            .filter(|text| !is_bare_word && !text.trim().is_empty())
            .map(|text| Version::new(&text))
    }

    pub(super) fn in_source(source: &[u8]) -> Option<Version> {
        let (text, _) = sabretache_syntax::decode(source, FileId::default());
        Version::declared(&sabretache_syntax::parse(&text, FileId::default()).0)
    }

    /// "1.2" is met by 1.2 and 1.2.1, and not by 1.3 or 1.20.
    pub(super) fn meets(&self, required: &Requirement) -> bool {
        let wanted = Version::new(&required.version.text);
        match self.numbers.as_ref().zip(wanted.numbers.as_ref()) {
            Some((own, wanted)) => match padded(own, wanted.len()).cmp(wanted.iter().copied()) {
                Ordering::Greater => required.or_later,
                order => order.is_eq(),
            },
            None => *self == wanted,
        }
    }

    pub(super) fn is_in_numbers(&self) -> bool {
        self.numbers.is_some()
    }
}

/// Just so many numbers, with noughts for those that are left out.
fn padded(numbers: &[u64], count: usize) -> impl Iterator<Item = u64> {
    numbers.iter().copied().chain(std::iter::repeat(0)).take(count)
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Version) -> Option<Ordering> {
        let Some((own, its)) = self.numbers.as_ref().zip(other.numbers.as_ref()) else {
            return (fold(&self.text) == fold(&other.text)).then_some(Ordering::Equal);
        };
        let count = own.len().max(its.len());
        Some(padded(own, count).cmp(padded(its, count)))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Version) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

#[cfg(test)]
mod tests {
    use sabretache_syntax::ast::ItemKind;

    use super::*;

    #[test]
    fn a_requirement_is_met_by_versions_that_start_with_its_numbers() {
        let all = ["0.9", "1", "1.0.1", "1.2", "v1.2.1", "1.10", "1.20", "2", "Second Edition"];
        for (written, expected) in [
            ("\"1\"", &all[1..7]),
            ("\"1.0\"", &all[1..3]),
            ("\"1.2\"", &all[3..5]),
            ("\"1.2.0\"", &all[3..4]),
            ("\"1.9\" or later", &all[5..8]),
            ("\"V1.2\" or later", &all[3..8]),
            ("\"second  edition\"", &all[8..]),
            ("\"First Edition\" or later", &[]),
        ] {
            let (tree, _) = sabretache_syntax::parse(&format!("use \"a\" version {written}"), FileId(0));
            let ItemKind::Use(_, Some(required)) = &tree.items[0].kind else { panic!("{written}") };
            let met = all.into_iter().filter(|text| Version::new(text).meets(required));
            assert_eq!(Vec::from_iter(met), expected, "{written}");
        }
    }
}
