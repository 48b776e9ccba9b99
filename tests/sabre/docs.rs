//! Every ```` ```sabre ```` block in the manual.
//!
//! A plain block is a whole file. One that starts `# scenario`, or has armies, seats or just decks
//! of its own, stands alone. Any other is loaded on the practice field. A `sabre fragment` is only
//! parsed, and a `sabre wrong` must be refused.

use std::fs;

use crate::harness::{Folder, Run, repository};

struct Block {
    place: String,
    mark: String,
    code: String,
}

fn blocks() -> Vec<Block> {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([repository("README.md")]);
    let mut blocks = Vec::new();
    for page in pages.filter(|page| page.is_file() && page.extension().is_some_and(|end| end == "md")) {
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
        match &*self.mark {
            "fragment" => unless(0, "fmt example.sabre"),
            "wrong" => unless(1, check),
            "" if self.has_line(&["test "]) => unless(0, check).or_else(|| unless(0, "test example.sabre")),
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
