//! What the changes come to once they are compiled: which derived things they miss, the new sizes of decks, and
//! the texts that they may have made untrue.

use std::collections::HashSet;

use sabretache_model::{Key, KindId};
use sabretache_numbers::{Entry, Group, Numbers};
use sabretache_source::{Code, Diagnostic, fold, listed, one_line};

use super::Differences;
use super::file::Slot;
use crate::reporter::shown;

/// How many notes are given, and how many things each one names.
const MOST_NOTES: usize = 50;
const MOST_NAMED: usize = 12;

/// A number that differs from its default.
pub(super) struct Changed {
    /// Folded.
    pub group: String,
    pub entry: String,
    pub key: String,
    /// The file and the cell.
    pub place: String,
}

impl Differences {
    /// `outcome` has the new numbers, and may have more supplements than the workbook was made for.
    pub fn add_notes(&mut self, defaults: &Numbers, outcome: &Numbers) {
        let mut decks = HashSet::new();
        let notes = self.changed.iter().flat_map(|changed| {
            let is_deck = changed.group == "deck" && decks.insert(&changed.entry);
            [
                self.not_reached(changed, outcome),
                deck_size(changed, defaults, outcome).filter(|_| is_deck),
                stale_text(changed, defaults, outcome),
            ]
        });
        let notes = Vec::from_iter(notes.flatten().take(MOST_NOTES));
        self.imported.diagnostics.extend(notes);
    }

    fn not_reached(
        &self,
        Changed { group, entry, key, place }: &Changed,
        outcome: &Numbers,
    ) -> Option<Diagnostic> {
        let (program, group) = (outcome.program, outcome.groups.get(group)?);
        let changed = group.entries.get(entry)?;
        let value = &changed.number(key)?.value;
        let is_next_in_line = |heir: &Entry| {
            let parent = parent_of(group, heir).into_iter();
            parent
                .flat_map(|it| [it].into_iter().chain(group.followed(it, key)))
                .any(|it| it.name == changed.name)
        };
        let missed = group.entries.values().filter_map(|heir| {
            let own =
                heir.number(key).filter(|it| !it.follows && it.value != *value && is_next_in_line(heir))?;
            let words = own.value.as_ref().map_or(own.shown(program), |value| own.in_words(program, value));
            let from = if heir.supplement == changed.supplement {
                String::new()
            } else {
                format!(" in {}", heir.supplement)
            };
            (!self.file.has(&Slot::of(program, group, heir, key)))
                .then(|| format!("{}{from} ({words})", shown(&heir.name)))
        });
        let mut missed = Vec::from_iter(missed);
        let has = match missed.len() {
            0 => return None,
            1 => "is based on it but has its own",
            _ => "are based on it but have their own",
        };
        if missed.len() > MOST_NAMED {
            let more = missed.split_off(MOST_NAMED - 1).len();
            missed.push(format!("{more} more"));
        }
        let message = format!(
            "{place}: This change to {} does not reach {}, which {has}.",
            shown(&changed.name),
            listed(missed, "and")
        );
        let help = "If your book gives them other numbers, type those in too. For another period's, export that period.";
        Some(Diagnostic::note(Code::ImportNotReached, message).help(help))
    }
}

fn parent_of<'g>(group: &'g Group, entry: &Entry) -> Option<&'g Entry> {
    group.entries.get(&fold(entry.parent.as_ref()?))
}

fn deck_size(changed: &Changed, defaults: &Numbers, outcome: &Numbers) -> Option<Diagnostic> {
    let size = |numbers: &Numbers| {
        let deck = numbers.program.find(KindId::DECK, &changed.entry)?;
        let cards = numbers.program.decks.get(deck.index as usize)?;
        Some((numbers.program.name(deck).to_owned(), cards.iter().map(|it| it.count).sum::<u32>()))
    };
    let ((name, before), (_, after)) = (size(defaults)?, size(outcome)?);
    let message =
        format!("{}: The deck {} now has {after} cards, where it had {before}.", changed.place, shown(&name));
    let note =
        Diagnostic::note(Code::ImportNumbers, message).help("Check that against the total in your book.");
    (before != after).then_some(note)
}

/// A printed text that has the old number in it, in figures or in words.
fn stale_text(changed: &Changed, defaults: &Numbers, outcome: &Numbers) -> Option<Diagnostic> {
    const WORDS: [&str; 7] = ["nought", "one", "two", "three", "four", "five", "six"];
    let program = outcome.program;
    let old = defaults.groups.get(&changed.group)?.entries.get(&changed.entry)?.number(&changed.key)?;
    let old = old.shown(defaults.program).trim_matches(['+', '-', '"']).to_owned();
    let in_words = old.parse().ok().and_then(|number: usize| WORDS.get(number));
    let thing = outcome.groups.get(&changed.group)?.entries.get(&changed.entry)?.thing?;
    let thing = program.declared(thing).within.filter(|_| thing.kind == KindId::ADJUSTMENT).unwrap_or(thing);
    let text = program.declared_value(thing, Key::Text)?.as_str()?;
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.find(|word| *word == old || in_words == Some(word)).filter(|_| thing.kind != KindId::DECK)?;
    let (kind, name) = (program.kind(thing.kind).name.replace(' ', "_"), program.name(thing));
    let message = format!(
        "{}: The text of {} may still give the old number: {}",
        changed.place,
        shown(name),
        one_line(text)
    );
    let help = format!(
        "To reword it, add this beside the change in the file: amend {kind} {} {{ text: \"…\" }}",
        shown(name)
    );
    Some(Diagnostic::note(Code::ImportNumbers, message).help(help))
}
