//! A supplement or a scenario as a book.

mod chapters;
mod scenarios;

use std::path::Path;

use sabretache_model::{KindId, Origin, Type};
use sabretache_pack::book::{Section, Subject, names_headings, variant};
use sabretache_print::Options;
use sabretache_print::book::{Book, Medium, Publication, publish};
use sabretache_rosters::Scene;
use sabretache_source::{Code, Diagnostic, joined};
use sabretache_syntax::quote;

pub(crate) use chapters::read_manuscript;

use crate::{Changes, Depth, Fs, Input, Report, Scenario};

impl Input {
    /// As [`Input::find`], but a folder that only holds others stands for the one supplement in them.
    pub fn find_book(fs: Fs, path: &Path, changes: &Changes) -> Result<Input, Report> {
        Input::find(fs, path, changes).or_else(|report| {
            let is_bare = report.diagnostics.iter().all(|fault| fault.code == Code::NoScenario);
            let mut sources = if is_bare { fs.sources_under(path)? } else { Vec::new() };
            sources.retain(|file| file.ends_with("supplement.sabre"));
            if let [only] = &sources[..] { Input::find(fs, only, changes) } else { Err(report) }
        })
    }
}

impl Scenario {
    /// The book, and the warnings about it. One that `sabre.toml` denies is a failure.
    pub fn publish(&self, options: &Options, medium: &Medium) -> Result<(Publication, Report), Report> {
        let (book, warnings) = self.book()?;
        let publication = publish(&book, options, medium)
            .map(|it| Publication { warnings: [warnings, it.warnings].concat(), ..it });
        self.judged(publication, |it| &it.warnings)
    }

    /// What is wrong with the headings that an author's chapters place or link to. Only making the book can tell.
    pub(crate) fn check_headings(&self) -> Vec<Diagnostic> {
        if !names_headings(&self.program, &self.project.subject(), &self.manuscript) {
            return Vec::new();
        }
        let mut faults = self.book().map_or_else(|report| report.diagnostics, |(_, warnings)| warnings);
        faults.retain(|fault| {
            matches!(fault.code, Code::UnknownSection | Code::NotInTheBook | Code::Limit)
                && fault.span().is_some()
        });
        faults
    }

    fn book(&self) -> Result<(Book, Vec<Diagnostic>), Report> {
        let (scene, origin) = (self.scene()?, self.project.subject());
        let subject = self.priced(&scene, Subject::whole(&scene, &self.pictures, origin.clone()));
        let (mut more, mut warnings) = (vec![self.variants(&scene, &origin)], Vec::new());
        if let Some(supplement) = subject.supplement() {
            more.extend(self.scenarios_that_use(self.program.name(supplement), &mut warnings)?);
        }
        let (book, its_own) =
            subject.book(self.title(), &self.manuscript, more).map_err(|faults| self.faults(faults))?;
        warnings.extend(its_own);
        Ok((book, warnings))
    }

    /// The same game with something more, sound or not.
    fn with(&self, changes: Changes) -> Option<Scenario> {
        Some(self.input.clone().changed(&changes).ok()?.examine(Depth::Names))
    }

    fn priced<'a>(&self, scene: &Scene, mut subject: Subject<'a>) -> Subject<'a> {
        subject.prices = sabretache_recruit::price_list(scene, &subject.things(KindId::TROOP), |source| {
            Some(self.with(Changes { extra: Some(source), ..Changes::default() })?.sound().ok()?.program)
        });
        subject
    }

    /// The game with a variant that cannot be set up as it is in `bare`. It is lent two armies if it has none, and
    /// each option that is an army or a text is given one.
    fn with_armies_for(&self, bare: &Scenario, name: &str) -> Option<Scenario> {
        const LENT: [&str; 2] = ["One Army", "The Other Army"];
        let (program, variant) = (&bare.program, bare.program.find(KindId::VARIANT, name)?);
        let own = program.things(KindId::SEAT).next().map(|army| program.name(army));
        let troop = quote(program.name(program.things(KindId::TROOP).next()?));
        let armies = LENT.map(|army| format!("army {} {{ 1 {troop} }}\n", quote(army))).concat();
        let options = program.switches.iter().find(|switch| switch.variant == variant)?.options.iter();
        let options = options.map(|&option| program.field(option)).filter_map(|option| match option.ty {
            Type::Thing(KindId::SEAT) => Some(format!("{}: {}", option.name, quote(own.unwrap_or(LENT[0])))),
            Type::Text => Some(format!("{}: {}", option.name, quote(name))),
            _ => None,
        });
        let switches = vec![format!("{} {{ {} }}", quote(name), joined(options, ", "))];
        self.with(Changes { switches, extra: own.is_none().then_some(armies), ..Changes::default() })
    }

    /// Those that it declares and leaves off. Each is switched on in its turn, to see what it brings.
    fn variants(&self, scene: &Scene, origin: &Origin) -> Section {
        let usual = sabretache_pack::quick_reference(scene).unwrap_or_default();
        let is_off = |name: &String| self.program.find(KindId::VARIANT, name).is_none();
        let section = |name: String| {
            let bare = self.with(Changes { switches: vec![quote(&name)], ..Changes::default() })?;
            let scene_of = |game: &Scenario| game.is_sound().then(|| game.scene().ok()).flatten();
            let (game, scene, usual) = match scene_of(&bare) {
                Some(scene) => (bare, Some(scene), Some(&*usual)),
                None => {
                    let game = self.with_armies_for(&bare, &name).unwrap_or(bare);
                    let scene = scene_of(&game);
                    (game, scene, None)
                }
            };
            let subject =
                scene.as_ref().map(|it| Subject::alone(it, &game.pictures, Origin::Variant(name.clone())));
            variant(&game.program, &name, subject.as_ref(), usual)
        };
        Section::of_parts(
            "Variants",
            self.project.variants_of(origin).into_iter().filter(is_off).filter_map(section),
        )
    }
}
