//! The reader's own numbers: the files that `sabre.toml` lays over the supplements, and the supplements by themselves.

use std::path::Path;

use sabretache_compiler::{Address, Project, Root};
use sabretache_source::{Code, Diagnostic, FileId, Severity, listed};
use sabretache_syntax::ast::Amendment;
use sabretache_syntax::quote;

use crate::{Fs, Input, Report, Scenario};

/// How many amendments of supplements that are not loaded are checked in one file. Each takes a compilation.
const MOST_CHECKED: usize = 20;

impl Input {
    /// Source that is in no file, under the settings of the current folder.
    pub fn in_current_folder(fs: Fs, text: &str) -> Input {
        let file = fs.real(Path::new("scenario.sabre"));
        Input::text(text).on(fs).with_settings_above(&file).with_numbers()
    }

    /// Adds the files of numbers that `sabre.toml` names.
    pub(crate) fn with_numbers(mut self) -> Input {
        for path in self.settings(FileId(0)).map(|(settings, _)| settings.numbers).unwrap_or_default() {
            let address = self.house_rules(&path).ok();
            self.numbers.extend(address.clone());
            self.request.with.extend(address);
        }
        self
    }

    pub fn without_numbers(mut self) -> Input {
        let numbers = std::mem::take(&mut self.numbers);
        self.request.with.retain(|file| !numbers.contains(file));
        self
    }

    /// Whether `sabre.toml` names this file for its numbers.
    pub fn has_numbers_in(&self, path: &Path) -> bool {
        self.files.addresses(path).any(|address| self.numbers.contains(&address))
    }

    /// Some supplements with the reader's numbers, and with no scenario, variant or house rule. They are looked for
    /// where this input would look.
    pub fn only_using(&self, supplements: &[impl AsRef<str>]) -> Input {
        let file = self.request.file.beside("(the supplements)").unwrap_or(Address::new(Root::Scenario, ""));
        let uses: String = supplements.iter().map(|name| format!("use {}\n", quote(name.as_ref()))).collect();
        let mut input = Input::new(&self.name, file.clone());
        (input.files, input.numbers) = (self.files.clone(), self.numbers.clone());
        input.files.held.retain(|address, _| address.root != Root::Bundled);
        input.files.held.insert(file, uses.as_bytes().into());
        input.request.with = self.numbers.clone();
        input
    }

    /// The same input with this text for its only numbers, and that text's address.
    pub fn with_numbers_of(&self, text: &str) -> (Input, Address) {
        let (mut input, address) = (self.clone(), Address::new(Root::Scenario, "(the numbers)"));
        input.files.held.insert(address.clone(), text.as_bytes().into());
        (input.numbers, input.request.with) = (vec![address.clone()], vec![address.clone()]);
        (input, address)
    }

    /// Warns of what a file of numbers has outside any `amend supplement`, since that is laid over everything.
    pub(crate) fn stray_numbers(&self, project: &Project) -> Option<Diagnostic> {
        let trees = self.numbers.iter().filter_map(|address| project.tree(project.id(address)?));
        let stray = trees.flat_map(|tree| &tree.items).find(|item| item.amended_supplement().is_none())?;
        let message =
            "This is outside `amend supplement`, so it is laid over every scenario as a house rule.";
        let help =
            "To change a default, put it inside amend supplement \"core\" { … }, or that of its own period.";
        let is_sound = !project.diagnostics.iter().any(Diagnostic::is_error);
        is_sound.then(|| Diagnostic::warning(Code::LikelySlip, message).at(stray.span).help(help))
    }

    /// Checks the amendments that this game passes over, each with the supplements that it is for. What is wrong with
    /// them is an error only if it is their file that is being checked, which is all that is done unless `in_all`.
    pub(crate) fn check_other_numbers(&self, project: &Project, in_all: bool) -> Vec<Diagnostic> {
        let root = &self.request.file;
        let mut files = Vec::from_iter(self.numbers.iter().filter(|&file| in_all && file != root));
        files.push(root);
        let mut faults = Vec::new();
        // An example or a bundle does not know where the author's supplements are.
        for file in files.into_iter().filter(|_| self.files.path(root).is_some()) {
            let Some((id, tree)) = project.id(file).and_then(|id| Some((id, project.tree(id)?))) else {
                continue;
            };
            if file == root && tree.items.iter().any(|item| item.amended_supplement().is_none()) {
                continue;
            }
            let is_passed_over = |it: &Amendment| it.supplements.iter().any(|name| !project.is_loaded(name));
            for amendment in tree.amendments().into_iter().filter(is_passed_over).take(MOST_CHECKED) {
                faults.extend(self.check_amendment(file, id, &amendment).into_iter().map(|fault| {
                    let is_lowered = fault.is_error() && file != root;
                    Diagnostic {
                        severity: if is_lowered { Severity::Warning } else { fault.severity },
                        ..fault
                    }
                }));
            }
        }
        faults
    }

    /// The faults of one amendment, with their places in the file that is numbered `id`.
    fn check_amendment(&self, file: &Address, id: FileId, amendment: &Amendment) -> Vec<Diagnostic> {
        let mut input = self.only_using(&Vec::from_iter(amendment.supplements.iter().map(|name| &name.text)));
        input.request.with = vec![file.clone()];
        let project = input.load();
        let (uses, own) = (project.id(&input.request.file), project.id(file));
        let placed = |mut fault: Diagnostic| {
            let at = fault.span()?;
            fault.labels.truncate(1);
            let span = &mut fault.labels[0].span;
            if Some(at.file) == uses {
                *span = amendment
                    .supplements
                    .get(project.sources.get(at.file)?.position(at.start).line - 1)?
                    .span;
                return Some(fault);
            }
            span.file = id;
            let is_inside = amendment.items.iter().any(|item| item.span.contains(*span));
            (Some(at.file) == own && is_inside).then_some(fault)
        };
        project.link().diagnostics.into_iter().filter_map(placed).collect()
    }
}

impl Scenario {
    /// A warning if the reader's own numbers are in something that is meant for others: `what`, such as "The bundle".
    pub fn numbers_warning(&self, what: &str) -> Report {
        let names = self.input.numbers.iter().filter_map(|address| self.project.id(address));
        let names = Vec::from_iter(names.filter_map(|id| Some(&self.project.sources.get(id)?.name)));
        let message = format!("{what} holds your own numbers, from {}.", listed(&names, "and"));
        let help = "If they are from a published book, keep it to yourself. To make one for others, add --no-numbers.";
        let warning = Diagnostic::warning(Code::NumbersInBundle, message).help(help);
        self.faults(Vec::from_iter((!names.is_empty()).then_some(warning)))
    }
}
