//! The scenario as a form sees it: compiled, and perhaps mustered.

use std::cell::OnceCell;

use sabretache_compiler::{Project, Reference};
use sabretache_ide::{Edit, unquoted};
use sabretache_model::{FieldId, KindId, Program, Thing, Value};
use sabretache_rosters::Scene;
use sabretache_scenario::{Depth, Scenario};
use sabretache_source::{Diagnostic, Span, fold};
use sabretache_syntax::ast::Item;
use serde::{Deserialize, Serialize};

use super::counted;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::places::{Place, Places};
use crate::rewrite::things;

/// Something in a form, by its place. That outlasts a new name, so a gesture may follow one that has not yet been drawn.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Target {
    kind: u16,
    index: u32,
    /// One of the rows of units in that army or command.
    row: Option<usize>,
}

impl Target {
    pub fn of(thing: Thing) -> Target {
        Target { kind: thing.kind.0, index: thing.index, row: None }
    }

    pub fn kind(self) -> KindId {
        KindId(self.kind)
    }

    pub fn row(force: Thing, row: usize) -> Target {
        Target { row: Some(row), ..Target::of(force) }
    }
}

/// What has keys: one thing, or the units of a count, of which `thing` is the first.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub thing: Thing,
    pub count: Option<&'a Item>,
}

impl From<Thing> for Subject<'_> {
    fn from(thing: Thing) -> Self {
        Subject { thing, count: None }
    }
}

/// Some source that a form has no control for.
#[derive(Clone, Serialize)]
pub struct Excerpt {
    source: String,
    place: Option<Place>,
}

pub struct Draft<'a> {
    pub folder: &'a Folder,
    texts: &'a Texts,
    pub scenario: Scenario,
    scene: OnceCell<Option<Scene>>,
    references: OnceCell<Vec<Reference>>,
}

impl<'a> Draft<'a> {
    /// One that compiles. Its rules may still refuse it, as they do an army that is only half made.
    pub fn sound(folder: &'a Folder, texts: &'a Texts) -> HttpResult<Draft<'a>> {
        Ok(Draft::of(folder, texts, folder.input(texts)?.examine(Depth::Names).sound()?))
    }

    /// One whose files can at least be read.
    pub fn parsed(folder: &'a Folder, texts: &'a Texts) -> HttpResult<Draft<'a>> {
        let scenario = folder.input(texts)?.examine(Depth::Names);
        if scenario.project.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(scenario.faults(scenario.project.diagnostics.clone()).into());
        }
        Ok(Draft::of(folder, texts, scenario))
    }

    fn of(folder: &'a Folder, texts: &'a Texts, scenario: Scenario) -> Draft<'a> {
        Draft { folder, texts, scenario, scene: OnceCell::new(), references: OnceCell::new() }
    }

    pub fn project(&self) -> &Project {
        &self.scenario.project
    }

    pub fn program(&self) -> &Program {
        &self.scenario.program
    }

    /// None if it cannot be mustered and set up.
    pub fn scene(&self) -> Option<&Scene> {
        let scene = || self.scenario.is_sound().then(|| self.scenario.scene().ok()).flatten();
        self.scene.get_or_init(scene).as_ref()
    }

    /// What a field comes to, so far as that is known.
    pub fn value(&self, field: FieldId, of: Thing) -> &Value {
        let declared = self.program().field(field);
        match self.scene() {
            Some(scene) => scene.checked.slot(field, of),
            None => {
                let slots =
                    if declared.storage.is_fixed() { &self.program().fixed } else { &self.program().tracks };
                slots.get((declared.base + of.index) as usize).unwrap_or(&Value::None)
            }
        }
    }

    pub fn has_troops(&self) -> bool {
        self.program().things(KindId::TROOP).len() > 0
    }

    pub fn is_own(&self, span: Span) -> bool {
        things::is_own(&self.scenario, span.file)
    }

    pub fn find(&self, target: &Target) -> HttpResult<Subject<'_>> {
        let thing = Thing { kind: target.kind(), index: target.index };
        let kind = self.program().kinds.get(usize::from(target.kind));
        let found =
            kind.and_then(|kind| kind.things.get(target.index as usize)).and_then(|_| match target.row {
                Some(row) => counted::rows(self, thing).get(row).map(|(subject, _)| *subject),
                None => Some(thing.into()),
            });
        found.ok_or_else(|| HttpError::conflict("That is no longer in the scenario."))
    }

    /// Where the author can give something its keys, from the first to the last.
    pub fn holders<'s>(&'s self, subject: &Subject<'s>) -> Vec<&'s Item> {
        subject.count.map_or_else(|| things::declarations(&self.scenario, subject.thing), |count| vec![count])
    }

    pub fn places(&self) -> Places<'_> {
        Places::new(self.folder, self.project(), self.texts)
    }

    pub fn excerpt(&self, span: Span) -> Excerpt {
        Excerpt { source: self.project().sources.excerpt(span), place: self.places().place(span) }
    }

    /// Each use of a name in the author's files, his tests and other scenarios included.
    pub fn references(&self) -> &[Reference] {
        self.references.get_or_init(|| self.project().check().references)
    }

    /// Where something is called by a name. The units of a count are all declared at one span, as an army and its unnamed leader are.
    pub fn uses(&self, declared: Span, name: &str) -> Vec<Span> {
        let is_named = |span| fold(&unquoted(self.project().sources.text(span))) == fold(name);
        let uses =
            self.references().iter().filter(|it| it.to == declared && it.at != declared && is_named(it.at));
        let mut uses: Vec<Span> = uses.map(|it| it.at).collect();
        uses.sort();
        uses.dedup();
        uses
    }

    /// `New Card`, or `New Card 2` if that is taken.
    pub fn fresh_name(&self, kind: KindId, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        names.find(|name| self.program().find(kind, name).is_none()).unwrap_or_default()
    }

    /// The scenario as some edits would leave it, sound or not.
    pub fn after(&self, edits: &[Edit]) -> Draft<'a> {
        let (project, mut input) = (self.project(), self.scenario.input.clone());
        for (id, address) in &project.addresses {
            let own: Vec<&Edit> = edits.iter().filter(|edit| edit.span.file == *id).collect();
            if let Some(file) = project.sources.get(*id).filter(|_| !own.is_empty()) {
                input.files.hold(address.clone(), &Edit::apply(&file.text, own));
            }
        }
        Draft::of(self.folder, self.texts, input.examine(Depth::Names))
    }

    /// The same, unless they bring an error.
    pub fn checked(&self, edits: &[Edit]) -> HttpResult<Draft<'a>> {
        let after = self.after(edits);
        let is_new =
            |fault: &&Diagnostic| !self.scenario.diagnostics.iter().any(|old| old.message == fault.message);
        match after.scenario.diagnostics.iter().filter(|fault| fault.is_error()).find(is_new) {
            Some(fault) => {
                let place = fault.span().map(|span| format!(" ({})", after.project().sources.place(span)));
                let (message, place) = (&fault.message, place.unwrap_or_default());
                Err(HttpError::new(format!("That was not done, as it would cause a fault. {message}{place}")))
            }
            None => Ok(after),
        }
    }
}
