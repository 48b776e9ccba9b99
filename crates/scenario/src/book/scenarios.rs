//! Finds the scenarios that belong in a supplement's book.

use sabretache_compiler::{Address, Root};
use sabretache_model::{KindId, Origin};
use sabretache_pack::book::{Section, Subject};
use sabretache_source::{Code, Diagnostic};

use crate::supplements::declares;
use crate::{Depth, Input, Report, Scenario};

impl Scenario {
    /// A chapter for each. One that has an error is left out, with a warning.
    pub(super) fn scenarios_that_use(
        &self,
        supplement: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Section>, Report> {
        let mut chapters = Vec::new();
        for input in self.neighbours()? {
            let input = if self.input.numbers.is_empty() { input.without_numbers() } else { input };
            let game = input.examine(Depth::SetUp);
            let used = game
                .program
                .find(KindId::SUPPLEMENT, supplement)
                .and_then(|it| game.program.declared(it).versions.first());
            if used.is_none_or(|it| it.origin == Origin::Scenario)
                || game.project.subject() != Origin::Scenario
            {
                continue;
            }
            let scene = game.is_sound().then(|| game.scene().ok()).flatten();
            let subject = scene
                .as_ref()
                .map(|scene| game.priced(scene, Subject::alone(scene, &game.pictures, Origin::Scenario)));
            match subject.and_then(|subject| subject.as_chapter(game.title()).ok()) {
                Some(chapter) => chapters.push(chapter),
                None => {
                    let file = sabretache_compiler::World::name(&input.files, &input.request.file);
                    let warning = Diagnostic::warning(
                        Code::NotInTheBook,
                        format!("{file} has errors, so it is left out of the book."),
                    );
                    warnings.push(warning.help(format!("To see them: sabre check {file}")));
                }
            }
        }
        Ok(chapters)
    }

    /// For a bundled supplement, the examples, and for a package, its own. For any other, each scenario under its `sabre.toml` or in its own folder.
    fn neighbours(&self) -> Result<Vec<Input>, Report> {
        let (input, fs) = (&self.input, self.input.files.fs);
        if input.package.is_some() {
            return Ok(input.packaged_scenarios().into_iter().map(|(_, scenario)| scenario).collect());
        }
        let is_scenario = |source: &[u8]| declares(source, "scenario") || declares(source, "army");
        if let Some(top) = input.files.path(&Address::new(Root::Scenario, "")) {
            let own = self.paths();
            let files = fs
                .sources_under(&top)?
                .into_iter()
                .filter(|file| !own.contains(file) && !is_test(&file.to_string_lossy()));
            let files = files.filter(|file| fs.source(file).is_some_and(|source| is_scenario(&source)));
            return Ok(files.map(|file| Input::beside_supplement(fs, &file)).collect());
        }
        let examples = sabretache_examples::names()
            .into_iter()
            .filter_map(|name| Input::example(fs, name, "scenario.sabre"));
        let is_always_loaded =
            matches!(self.project.subject(), Origin::Supplement(name) if name == "base" || name == "core");
        Ok(examples.filter(|_| !is_always_loaded).collect())
    }
}

fn is_test(file: &str) -> bool {
    file.to_lowercase().ends_with(".test.sabre")
}
