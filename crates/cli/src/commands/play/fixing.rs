//! Putting things right, and going back through the story.

use sabretache_session::{Correction, Sheet, Subject, Track};

use super::terminal::Terminal;
use super::{screen, typed};
use crate::error::CliResult;
use crate::output;

/// How many lines of the story `history` lists.
const MOMENTS: usize = 30;

impl Terminal {
    /// Asks what is to be put right. `words` may name whose it is. It is none if the players think better of it.
    pub fn ask_correction(&self, words: &str) -> CliResult<Option<Correction>> {
        let sheet = self.session.sheet(None, Some(self.viewer()));
        let name = |subject: &Subject| {
            let has_namesake =
                sheet.subjects.iter().any(|other| other.name == subject.name && other.of != subject.of);
            if has_namesake { subject.of.clone() } else { subject.name.clone() }
        };
        let names: Vec<String> = sheet.subjects.iter().map(name).chain(["A card".to_owned()]).collect();
        let named = typed::pick(words, &names, self.session.game().program().measure).ok().map(|it| it.entry);
        let at = if named.is_some() { named } else { self.pick("What is to be put right?", &names)? };
        match at.map(|at| sheet.subjects.get(at)) {
            Some(Some(subject)) => self.ask_about(subject),
            Some(None) => self.ask_about_a_card(&sheet),
            None => Ok(None),
        }
    }

    fn ask_about(
        &self,
        Subject { of, name, tracks, rulings, .. }: &Subject,
    ) -> CliResult<Option<Correction>> {
        let held = tracks.iter().map(|track| format!("{} ({})", track.label, track.value));
        let entries: Vec<String> = rulings.iter().map(|ruling| ruling.label.clone()).chain(held).collect();
        let Some(at) = self.pick(name, &entries)? else { return Ok(None) };
        if let Some(ruling) = rulings.get(at) {
            return Ok(Some(Correction::Ruling { of: of.clone(), ruling: ruling.ruling.clone() }));
        }
        let track = &tracks[at - rulings.len()];
        Ok(self.ask_value(track)?.map(|to| Correction::Set {
            of: of.clone(),
            track: track.track.clone(),
            to,
        }))
    }

    fn ask_value(&self, Track { label, value, bounds, values, .. }: &Track) -> CliResult<Option<String>> {
        if bounds.is_none() {
            return Ok(self.pick(label, values)?.map(|at| values[at].clone()));
        }
        let line = self.read(&format!("{label} is {value}. Type a number, or a change such as -1> "))?;
        let changed =
            |line: &str| Some(value.parse::<i64>().ok()?.saturating_add(line.parse().ok()?).to_string());
        Ok(line.filter(|line| !line.is_empty()).map(|line| match line.starts_with(['+', '-']) {
            true => changed(&line).unwrap_or(line),
            false => line,
        }))
    }

    fn ask_about_a_card(&self, Sheet { piles, cards, .. }: &Sheet) -> CliResult<Option<Correction>> {
        let places: Vec<String> =
            piles.iter().map(|pile| pile.name.clone()).chain(["Out of the game".to_owned()]).collect();
        let Some(from) = self.pick("Where is it now?", &places)? else { return Ok(None) };
        let mut cards = piles.get(from).and_then(|pile| pile.cards.as_ref()).unwrap_or(cards).clone();
        cards.sort();
        cards.dedup();
        if cards.is_empty() {
            return outln!("There is no card there.").map(|()| None);
        }
        let Some(card) = self.pick("Which card?", &cards)? else { return Ok(None) };
        let Some(to) = self.pick("Where should it be?", &places)? else { return Ok(None) };
        let [from, to] = [from, to].map(|at| piles.get(at).map(|pile| pile.name.clone()));
        Ok(Some(Correction::Move { card: cards[card].clone(), from, to }))
    }

    /// Asks for one of some entries, until it is given. Enter alone is none.
    fn pick(&self, heading: &str, entries: &[String]) -> CliResult<Option<usize>> {
        let numbered: Vec<String> =
            (1..).zip(entries).map(|(number, entry)| format!("{number}. {entry}")).collect();
        output::write(&format!("{heading}\n{}", screen::wrapped(&numbered, "   ", "  ")))?;
        while let Some(line) =
            self.read("Choose, or press Enter to leave it> ")?.filter(|line| !line.is_empty())
        {
            match typed::pick(&line, entries, self.session.game().program().measure) {
                Ok(picked) => return Ok(Some(picked.entry)),
                Err(why) => outln!("{why}")?,
            }
        }
        Ok(None)
    }

    /// The latest lines of the story, numbered for `undo N`.
    pub fn history(&self) -> String {
        let moments: Vec<_> = self.session.moments(None, Some(self.viewer())).take(MOMENTS).collect();
        let lines = moments.iter().rev().map(|moment| {
            format!("{:>5}  {}\n", moment.line.map(|line| line.to_string()).unwrap_or_default(), moment.text)
        });
        lines.collect::<String>() + "To go back to before a line, type undo and its number.\n"
    }
}
