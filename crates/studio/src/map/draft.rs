//! A scenario that is part of the way through a gesture. Each step is checked, so no gesture leaves a fault behind.

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use sabretache_scenario::{Depth, Scenario};
use sabretache_source::Span;

use crate::error::{HttpError, HttpResult};

/// The scenario after some edits, unless they bring a fault.
pub fn edited(scenario: &Scenario, edits: &[Edit]) -> HttpResult<Scenario> {
    let (project, mut input) = (&scenario.project, scenario.input.clone());
    for (file, address) in &project.addresses {
        let mut here = edits.iter().filter(|edit| edit.span.file == *file).peekable();
        if let Some(source) = project.sources.get(*file).filter(|_| here.peek().is_some()) {
            input.files.hold(address.clone(), &Edit::apply(&source.text, here));
        }
    }
    let draft = input.examine(Depth::SetUp);
    match draft.diagnostics.iter().find(|fault| fault.is_error()) {
        Some(fault) => Err(HttpError::new(format!("Nothing was changed. {} {}", fault.message, fault.help))),
        None => Ok(draft),
    }
}

/// For each file that differs, one edit from its first difference to its last.
pub fn difference(old: &Project, new: &Project) -> Vec<Edit> {
    let edits = old.addresses.iter().filter_map(|(file, address)| {
        let (before, after) = (&*old.sources.get(*file)?.text, &*new.sources.get(new.id(address)?)?.text);
        let start = shared(before.chars(), after.chars());
        let end = shared(before[start..].chars().rev(), after[start..].chars().rev());
        let span = Span { file: *file, start: start as u32, end: (before.len() - end) as u32 };
        (before != after).then(|| Edit { span, text: after[start..after.len() - end].to_owned() })
    });
    edits.collect()
}

/// For how many bytes two texts agree.
fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
