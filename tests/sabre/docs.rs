//! Every ```` ```sabre ```` block in the manual, and every link.
//!
//! A plain block is a whole file. One that starts `# scenario`, or has armies, seats or just decks
//! of its own, stands alone. Any other is loaded on the practice field. A `sabre fragment` is only
//! parsed, and a `sabre wrong` must be refused.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::harness::{Folder, Run, repository, tests_in};

struct Block {
    place: String,
    mark: String,
    code: String,
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    pages.filter(|page| page.extension().is_some_and(|end| end == "md")).chain([repository("README.md")])
}

fn blocks() -> Vec<Block> {
    let mut blocks = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            if let Some(mark) = line.trim().strip_prefix("```sabre") {
                let code = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
                blocks.push(Block {
                    place: format!("{}:{number}", page.display()),
                    mark: mark.trim().to_owned(),
                    code: code.flat_map(|(_, line)| [line, "\n"]).collect(),
                });
            }
        }
    }
    blocks
}

impl Block {
    fn has_line(&self, starts: &[&str]) -> bool {
        self.code.lines().any(|line| starts.iter().any(|start| line.starts_with(start)))
    }

    /// The run that went otherwise than the page says, if one did.
    fn surprise(&self) -> Option<Run> {
        let folder = Folder::new().file("example.sabre", &self.code);
        let unless = |code, line: &str| Some(folder.sabre(line)).filter(|run| run.code != Some(code));
        let is_cards_only = self.has_line(&["deck "]) && !self.has_line(&["test ", "amend "]);
        let check = match is_cards_only || self.has_line(&["# scenario", "scenario ", "army ", "seat "]) {
            true => "check example.sabre --deny-warnings",
            false => "check practice-field --with example.sabre --deny-warnings",
        };
        let tally = format!("\n{} passed, 0 failed\n", tests_in(&self.code));
        let test = || {
            Some(folder.sabre("test example.sabre"))
                .filter(|run| run.code != Some(0) || !run.stdout.ends_with(&tally))
        };
        match &*self.mark {
            "fragment" => unless(0, "fmt example.sabre"),
            "wrong" => unless(1, check),
            "" if self.has_line(&["test "]) => unless(0, check).or_else(test),
            "" => unless(0, check),
            mark => panic!("{}: a block cannot be marked `{mark}`", self.place),
        }
    }
}

#[test]
fn every_example_does_as_its_page_says() {
    let blocks = blocks();
    assert!(blocks.iter().any(|block| block.place.contains("cookbook")));
    let surprises: Vec<String> =
        blocks.iter().filter_map(|block| Some(format!("{}\n{}", block.place, block.surprise()?))).collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn the_readmes_error_is_what_check_prints() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    let (shown, _) = readme.split_once("```text\n").unwrap().1.split_once("```").unwrap();
    let source = shown.lines().find_map(|line| line.strip_prefix(" 1 │ ")).unwrap();
    Folder::new().file("house.sabre", source).sabre("check house.sabre").says(shown);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let letters = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        letters.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
            _ => None,
        });
        for link in links.filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_part = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == part)
            };
            assert!(target.exists() && (part.is_empty() || has_part()), "{}: {link}", page.display());
        }
    }
}
