//! Runs the phases, for each program that a project can make: its scenario, its tests, and what is left
//! over to check.

use foldhash::{HashMap, HashSet};
use sabretache_model::{Attention, KindId, Origin, Program};
use sabretache_source::{Code, Diagnostic, Span};
use sabretache_syntax::ast::{Item, ItemKind, Name};

use crate::items::key_names;
use crate::plan::{Found, Plan, Target, found_in};
use crate::report::Reporter;
use crate::{Project, check, declare, effects, export, lower, plan};

/// The outcome of linking. The program can be looked at whatever went wrong, but can be run only
/// if none of the diagnostics is an error.
#[derive(Debug, Default)]
pub struct Linked {
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    pub references: Vec<Reference>,
    pub expected: Vec<Expected>,
}

impl Linked {
    pub fn is_sound(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// A use of a name in one of the author's files.
#[derive(Clone, Debug)]
pub struct Reference {
    pub at: Span,
    /// Where the name is declared.
    pub to: Span,
    /// Its type, in words, since the references of several programs may be listed together.
    pub type_name: String,
}

/// The names that would have fitted where an unknown one stands.
#[derive(Clone, Debug)]
pub struct Expected {
    pub at: Span,
    /// What sort of name: `card`, `key`, `rule`.
    pub what: String,
    pub names: Vec<String>,
}

/// Why the phases have not given a whole program.
enum Unfinished {
    Failed(Box<Program>),
    /// Rules make things of these kinds, which were taken to be fixed.
    Makes(Vec<KindId>),
    /// Code that was left out may have an error.
    NeedsAll,
}

impl From<Box<Program>> for Unfinished {
    fn from(program: Box<Program>) -> Unfinished {
        Unfinished::Failed(program)
    }
}

/// The units and terrain are taken to be constants, unless that leads to a rule that makes some.
fn link(project: &Project, target: &Target) -> Linked {
    let (mut kinds_made, mut may_be_partial) = (Vec::new(), project.is_partial);
    loop {
        let report = Reporter::new(project);
        let program = match run_phases(project, target, &kinds_made, may_be_partial, &report) {
            Ok(program) => program,
            Err(Unfinished::Failed(program)) => *program,
            Err(Unfinished::Makes(more)) => {
                kinds_made.extend(more);
                continue;
            }
            Err(Unfinished::NeedsAll) => {
                may_be_partial = false;
                continue;
            }
        };
        let mut linked = report.finish(Program { subject: Some(project.subject()), ..program });
        blame_foreign_variants(project, &mut linked.diagnostics);
        return linked;
    }
}

/// A bundled variant that speaks of what this game lacks is one error, where the author called for it.
fn blame_foreign_variants(project: &Project, errors: &mut Vec<Diagnostic>) {
    let caller = |error: &Diagnostic| {
        let file = error.span().filter(|_| error.is_error())?.file;
        project.called_for.iter().find(|(other, _)| *other == file).map(|(_, name)| name)
    };
    let is_lack = |code: &Code| matches!(code, Code::UnknownName | Code::UnknownKey | Code::UnknownKind);
    while let Some((name, lack)) = (errors.iter().filter(|error| is_lack(&error.code)))
        .filter_map(|error| caller(error).zip(error.span()))
        .min_by_key(|&(_, lack)| lack)
    {
        errors.retain(|error| caller(error).is_none_or(|other| other.span != name.span));
        let message = format!("The variant \"{}\" is not for this game.", name.text);
        let lack = project.sources.text(lack).trim_matches('"');
        let help = format!("It needs `{lack}`, which the rules in use here do not have. Leave it off.");
        errors.push(Diagnostic::error(Code::WrongGame, message).at(name.span).help(help));
    }
}

fn run_phases(
    project: &Project,
    target: &Target,
    kinds_made: &[KindId],
    may_be_partial: bool,
    report: &Reporter,
) -> Result<Program, Unfinished> {
    let mut plan = Plan { kinds_made, may_be_partial, ..plan::plan(project, target, report) };
    if !report.budget.has_given_up() && !report.budget.afford_source(plan.items().count()) {
        plan.layers.iter_mut().for_each(|layer| layer.items.clear());
    }
    let (env, definitions) = declare::declare(&plan, report)?;
    let mut checked = check::check(env, &definitions, &plan, report)?;
    drop(definitions);
    let more = Vec::from_iter(check::kinds_made(&checked).into_iter().filter(|it| !kinds_made.contains(it)));
    if !more.is_empty() {
        return Err(Unfinished::Makes(more));
    }
    let mut effects = effects::infer(&checked);
    if checked.is_partial && check::loses_purity(&checked, &effects) {
        return Err(Unfinished::NeedsAll);
    }
    effects::check_purity(&checked, &effects, report);
    if !report.has_errors()
        && !project.diagnostics.iter().any(Diagnostic::is_error)
        && let Some((supplement, what)) = checked.program.missing_name()
    {
        let message = format!("The supplement `{supplement}` lacks {what}, which Sabretache relies on.");
        let help = "If it is a copy of your own, put that back. If this is a bundle, build it again.";
        report.add(Diagnostic::error(Code::DamagedBase, message).help(help));
    }
    if target.everything || report.has_errors() {
        return Ok(checked.program);
    }
    let lower::Lowered { functions, constants, fixed } =
        lower::lower(&mut checked, &mut effects, target.bots);
    let mut program = Program { functions: functions.into(), constants, ..checked.program };
    program.fixed = fixed.unwrap_or(program.fixed);
    // A question is neither printed nor checked.
    if project.probe.is_some() {
        return Ok(program);
    }
    program.mentioned_cards = export::mentioned_cards(&program, &checked.bodies);
    if target.bots.is_none() {
        program.gists = export::gists(&program, &checked.bodies);
        program.additions = export::additions(&program, &checked.bodies);
        for adjustment in export::secret_adjustments(&program, &checked.bodies, &effects) {
            program.adjustments[adjustment.index as usize].is_secret = true;
        }
    }
    export::survey(&mut program, &checked.bodies).into_iter().for_each(|warning| report.add(warning));
    Ok(program)
}

/// Errors that come only of linking together what is never played together.
const CONFLICTS: [Code; 8] = [
    Code::Clash,
    Code::StillUsed,
    Code::DuplicateName,
    Code::VariantsExclude,
    Code::MissingOption,
    Code::DeckCount,
    Code::DeckTotal,
    Code::AmbiguousName,
];

impl Project {
    /// Links the scenario. The diagnostics include those of loading.
    pub fn link(&self) -> Linked {
        let mut linked = self.finish(link(self, &Target::default()));
        if let Some(probe) = self.probe.filter(|_| linked.is_sound()) {
            linked.program.facts = export::facts(&linked.program, probe).into();
        }
        linked
    }

    /// Links it again, into a program that plays the same games faster once the muster is over. That holds
    /// only if nobody listens, positions are known, and each seat's player pays the attention given here.
    pub fn link_for_bots(&self, bots: &[Attention]) -> Program {
        link(self, &Target { bots: Some(bots), ..Target::default() }).program
    }

    /// Links another game than `program`, which is the scenario's: with one more variant on, and with the
    /// armies that tests use if it has none.
    pub fn link_alternative(&self, program: &Program, switch: Option<&Name>) -> Linked {
        let borrows = program.sides.is_empty() || !program.tests.is_empty();
        let borrowed = self.declared("scenario").rfind(Found::is_for_tests).filter(|_| borrows);
        let scenario = borrowed.and_then(|found| found.declaration.name.as_ref());
        link(self, &Target { scenario, switch, ..Target::default() })
    }

    /// Links each game that may show other pictures than the scenario does: the author's other scenarios, and each of
    /// his variants that speaks of an `image`, an `emblem` or a `style`. They need not be sound.
    pub fn link_for_pictures(&self) -> impl Iterator<Item = Program> {
        let played = self.scenario(&Target::default()).map(|found| found.item.span);
        let has_picture = |found: &Found| {
            let source = self.sources.text(found.item.span).to_lowercase();
            ["image", "emblem", "style"].iter().any(|word| source.contains(word))
        };
        let scenarios = self.own("scenario").flat_map(move |block| {
            let alone = (Some(block.item.span) != played).then_some(None);
            let variants = block.variants().filter(has_picture).map(Some);
            alone.into_iter().chain(variants).map(move |variant| (Some(block), variant))
        });
        let variants = self.own("variant").filter(has_picture).map(|variant| (None, Some(variant)));
        scenarios.chain(variants).map(|(scenario, variant)| {
            let [scenario, switch] = [scenario, variant].map(|found| found?.declaration.name.as_ref());
            link(self, &Target { scenario, switch, ..Target::default() }).program
        })
    }

    /// The name and all the source of each of the author's variants that has more than keys, and is off.
    pub fn variants_off(&self, program: &Program) -> Vec<(&Name, Span)> {
        let on = program.switches.iter().flat_map(|switch| &program.declared(switch.variant).versions);
        let on: HashSet<Span> = on.map(|version| version.span).collect();
        let inner = self.scenario(&Target::default()).into_iter().flat_map(Found::variants);
        let off = self.own("variant").chain(inner).filter(|found| {
            let has_rules =
                found.declaration.body.iter().any(|item| !matches!(item.kind, ItemKind::Key { .. }));
            has_rules && !matches!(found.file.origin, Origin::Supplement(_)) && !on.contains(&found.item.span)
        });
        off.filter_map(|found| Some((found.declaration.name.as_ref()?, found.item.span))).collect()
    }

    /// Links the scenario, and also checks what it leaves out: other scenarios, variants that are
    /// switched off, and tests.
    pub fn check(&self) -> Linked {
        let mut linked = link(self, &Target::default());
        if linked.diagnostics.iter().any(|error| error.code == Code::Limit) {
            return self.finish(linked);
        }
        // With no seats of its own, a file of tests may speak anywhere of those that its tests play with.
        let tests = self.test_targets("");
        if let Some(first) = tests.first().filter(|_| linked.program.sides.is_empty() && !linked.is_sound()) {
            linked = link(self, first);
        }
        let seats = &linked.program.kind(KindId::SEAT).things;
        let seated: HashSet<Span> =
            seats.iter().flat_map(|seat| &seat.versions).map(|version| version.span).collect();
        let mut add = |other: Linked, keep: &dyn Fn(&Diagnostic) -> bool| {
            linked.diagnostics.extend(other.diagnostics.into_iter().filter(keep));
            linked.references.extend(other.references);
            linked.expected.extend(other.expected);
        };
        let scenarios: Vec<Found> = self.own("scenario").collect();
        let played = self.scenario(&Target::default()).map(|found| found.item.span);
        for other in scenarios.iter().filter(|other| Some(other.item.span) != played) {
            let scenario = other.declaration.name.as_ref();
            add(link(self, &Target { scenario, ..Target::default() }), &|_| true);
        }
        let in_scenarios = scenarios.into_iter().flat_map(Found::variants);
        let armies = self.own("army").filter(|army| !seated.contains(&army.item.span));
        let mut spans: Vec<Span> =
            self.own("variant").chain(in_scenarios).chain(armies).map(|found| found.item.span).collect();
        spans.sort();
        if !spans.is_empty() {
            let is_within = |span: Span| {
                spans[..spans.partition_point(|other| (other.file, other.start) <= (span.file, span.start))]
                    .last()
                    .is_some_and(|outer| outer.contains(span))
            };
            let keep =
                |error: &Diagnostic| !CONFLICTS.contains(&error.code) && error.span().is_some_and(is_within);
            add(link(self, &Target { everything: true, ..Target::default() }), &keep);
        }
        for target in tests {
            add(link(self, &target), &|_| true);
        }
        self.finish(linked)
    }

    /// Links the tests whose names hold `filter`, in as few programs as will serve.
    pub fn tests(&self, filter: &str) -> impl ExactSizeIterator<Item = Linked> {
        self.test_targets(filter).into_iter().map(|target| self.finish(link(self, &target)))
    }

    /// The declarations of one kind at the top of the author's own files.
    fn own<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = Found<'a>> {
        let own = self.files.iter().filter(|file| !file.bundled);
        own.flat_map(move |file| found_in(&file.tree.items, kind, file))
    }

    fn test_targets(&self, filter: &str) -> Vec<Target<'_>> {
        let filter = sabretache_source::fold(filter);
        let (mut targets, mut places): (Vec<Target>, _) = (Vec::new(), HashMap::default());
        for test in self.own("test").filter(|test| !matches!(test.file.origin, Origin::Supplement(_))) {
            if !test.key().contains(&filter) {
                continue;
            }
            let sets_up = |item: &&Item| match &item.kind {
                ItemKind::Do(_) => false,
                ItemKind::Key { key, .. } => key.key == "scenario",
                _ => true,
            };
            let setting =
                test.declaration.body.iter().filter(sets_up).map(|item| self.sources.text(item.span));
            let place = *places.entry(Vec::from_iter(setting)).or_insert(targets.len());
            if place == targets.len() {
                let scenario = key_names(&test.declaration.body, "scenario").last();
                targets.push(Target { scenario, ..Target::default() });
            }
            targets[place].tests.push(test);
        }
        targets
    }

    /// Adds the faults of loading, drops repeats, and puts all in the order of their places.
    fn finish(&self, mut linked: Linked) -> Linked {
        let mut seen = HashSet::default();
        linked.diagnostics.splice(..0, self.diagnostics.iter().cloned());
        linked.diagnostics.retain(|it| seen.insert((it.code.clone(), it.span(), it.message.clone())));
        linked.diagnostics.sort_by_key(Diagnostic::span);
        linked
    }
}
