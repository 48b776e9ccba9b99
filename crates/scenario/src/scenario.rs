//! A scenario that has been compiled and checked.

use std::path::PathBuf;
use std::sync::Arc;

use sabretache_analysis::{Covered, muster_seed, run_test, try_setting_up};
use sabretache_bots::{Bot, Driver, Muster, start};
use sabretache_compiler::{Project, World};
use sabretache_engine::{Game, Milestone};
use sabretache_model::Program;
use sabretache_pack::Pictures;
use sabretache_pack::book::Manuscript;
use sabretache_source::{Code, Diagnostic, listed};

use crate::settings::Settings;
use crate::trials::Playtest;
use crate::{Input, Report, pictures};

/// How hard to look for faults. Each looks at all that the one before does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// What is played: its names, types and pictures. No rule is run.
    Names,
    /// The armies are mustered and the table is set up.
    SetUp,
    /// What is not played as well: other scenarios, variants that are off, and tests.
    Static,
    /// A few games are played, and steered to whatever they miss.
    Trials,
    /// What they miss even so is noted. Each variant that is off is played, and so are rules that have no armies.
    Thorough,
}

#[derive(Debug)]
pub struct Scenario {
    pub input: Input,
    pub project: Project,
    /// It may be run only if the scenario [is sound](Scenario::is_sound).
    pub program: Arc<Program>,
    pub diagnostics: Vec<Diagnostic>,

    pub muster: Muster,
    /// What the trial games covered.
    pub covered: Covered,
    pub pictures: Pictures,
    pub(crate) picture_files: pictures::Files,
    pub(crate) manuscript: Manuscript,
    pub(crate) settings: Settings,
}

impl Input {
    /// The scenario, ready to be played or printed.
    pub fn link(&self) -> Result<Scenario, Report> {
        self.examine(Depth::SetUp).sound()
    }

    /// The scenario, if it passes every check.
    pub fn check(&self) -> Result<Scenario, Report> {
        self.examine(self.depth_for_use()).sound()
    }

    /// How hard to check it before it is used. A bundle had its trial games when it was built, and must open
    /// whatever later ones would find.
    pub fn depth_for_use(&self) -> Depth {
        let is_bundle = self.muster.as_ref().is_some_and(|muster| muster.record.is_some());
        if is_bundle || self.package.is_some() { Depth::Static } else { Depth::Trials }
    }

    /// The scenario, sound or not.
    pub fn examine(&self, depth: Depth) -> Scenario {
        let (mut project, settings) = self.load_with_settings();
        let linked = if depth >= Depth::Static { project.check() } else { project.link() };
        let (program, mut diagnostics) = (Arc::new(linked.program), linked.diagnostics);
        let is_sound = |diagnostics: &[Diagnostic]| !diagnostics.iter().any(Diagnostic::is_error);
        let can_run = is_sound(&diagnostics);
        if let Some(fault) = self.too_new(&project, &diagnostics) {
            diagnostics = vec![fault];
        }
        if depth >= Depth::Static {
            diagnostics.extend(self.check_other_numbers(&project, depth >= Depth::Trials));
        }
        let own = || Muster::seeded(if can_run { muster_seed(&program) } else { 1 });
        let muster = self.muster.clone().unwrap_or_else(own);
        let world = project.with_packages(&self.files);
        let (pictures, manuscript, picture_files) =
            pictures::read_all(&world, &mut project, &program, &mut diagnostics);
        if depth >= Depth::Static {
            diagnostics.extend(sabretache_pack::check_pack(&program, &pictures));
        }
        if depth >= Depth::Trials {
            let images = manuscript.drafts().flat_map(|draft| &draft.pictures);
            diagnostics.extend(images.filter_map(|image| image.check().err()).map(|fault| *fault));
        }
        if depth >= Depth::SetUp && can_run {
            diagnostics.extend(try_setting_up(&program, &muster));
        }
        let fixed = self.muster.as_ref();
        let mut playtest = Playtest {
            project: &project,
            program: &program,
            muster: fixed,
            diagnostics: &mut diagnostics,
            covered: Covered::default(),
        };
        if depth >= Depth::Trials && is_sound(playtest.diagnostics) {
            playtest.scenario(depth == Depth::Thorough);
        }
        if depth >= Depth::Thorough && is_sound(playtest.diagnostics) {
            playtest.alternatives();
        }
        let covered = playtest.covered;
        let mut scenario = Scenario {
            input: self.clone(),
            project,
            program,
            diagnostics: settings.levelled(diagnostics),
            muster,
            covered,
            pictures,
            picture_files,
            manuscript,
            settings,
        };
        if depth >= Depth::Thorough && scenario.is_sound() {
            let faults = scenario.settings.levelled(scenario.check_headings());
            scenario.diagnostics.extend(faults);
        }
        scenario
    }

    /// Runs the tests whose names hold `filter`, and tells `each` how every one went. What comes
    /// back is what was found in compiling them.
    pub fn test(&self, filter: &str, mut each: impl FnMut(&str, Result<(), Report>)) -> Report {
        let (mut project, mut settings) = self.load_with_settings();
        if let Some(whole) = self.whole_scenario(&project) {
            (project, settings) = whole;
        }
        let file = project.id(&self.request.file);
        let has_none = project.tests("").len() == 0;
        let mut faults = if has_none { project.link().diagnostics } else { project.diagnostics.clone() };
        for linked in project.tests(filter) {
            if linked.is_sound() {
                let program = Arc::new(linked.program);
                for test in
                    program.tests.iter().filter(|test| !self.is_one_of_many || Some(test.span.file) == file)
                {
                    let outcome = run_test(&program, test);
                    each(&test.name, outcome.map_err(|fault| Report::new(vec![*fault], &program.sources)));
                }
            }
            faults
                .extend(linked.diagnostics.into_iter().filter(|fault| !project.diagnostics.contains(fault)));
        }
        Report::new(settings.levelled(faults), &project.sources)
    }

    /// For one of a folder's files that makes no sense alone, the `scenario.sabre` beside it that uses it.
    fn whole_scenario(&self, alone: &Project) -> Option<(Project, Settings)> {
        let main = self.request.file.beside("scenario.sabre")?;
        let is_part = self.is_one_of_many && main != self.request.file && self.files.read(&main).is_ok();
        if !is_part || alone.tests("").all(|linked| linked.is_sound()) {
            return None;
        }
        let mut whole = self.clone();
        whole.request.file = main;
        Some(whole.load_with_settings()).filter(|(project, _)| project.id(&self.request.file).is_some())
    }
}

impl Scenario {
    pub fn is_sound(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The scenario, unless it has an error.
    pub fn sound(self) -> Result<Scenario, Report> {
        if self.is_sound() { Ok(self) } else { Err(self.report()) }
    }

    /// A game that has reached [`Milestone::Mustered`], and a driver to play it with `seed`.
    pub fn start(&self, seed: u64, bots: Vec<Bot>) -> Result<(Game, Driver), Report> {
        let (mut game, mut driver) = start(&self.program, &self.muster, seed, bots);
        driver.advance_to(&mut game, Milestone::Mustered).map_err(|fault| self.fault(*fault))?;
        Ok((game, driver))
    }

    /// Refuses a file that has only cards or rules.
    pub fn require_seats(&self) -> Result<(), Report> {
        if !self.program.sides.is_empty() {
            return Ok(());
        }
        let message = "There is nobody here to play: it has no army and no seat.";
        let help = match self.input.packaged_scenarios() {
            names if names.is_empty() => {
                "Play a scenario. To try house rules in one, add them to it: --with FILE".into()
            }
            names => format!(
                "Name one of the package's scenarios: {}",
                listed(names.iter().map(|(name, _)| name), "or")
            ),
        };
        Err(Diagnostic::error(Code::NothingToPlay, message).help(help).into())
    }

    /// All that was found in checking it.
    pub fn report(&self) -> Report {
        Report::new(self.diagnostics.clone(), &self.project.sources)
    }

    /// A report of faults that were found later, at the levels that `sabre.toml` gives them.
    pub fn faults(&self, faults: Vec<Diagnostic>) -> Report {
        Report::new(self.settings.levelled(faults), &self.project.sources)
    }

    pub fn fault(&self, fault: Diagnostic) -> Report {
        self.faults(vec![fault])
    }

    /// Every file on disk that goes into it.
    pub fn paths(&self) -> Vec<PathBuf> {
        let addresses =
            self.project.addresses.iter().map(|(_, address)| address).chain(self.picture_files.keys());
        let addresses = addresses.chain(self.project.packages.iter().map(|package| &package.file));
        let files = addresses.filter_map(|address| self.input.files.path(address));
        files.chain(self.input.settings_file.clone()).chain(self.settings.print.font_paths()).collect()
    }
}
