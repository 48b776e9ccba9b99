//! The second phase: settles which scenario is played and which variants are on, and so which items
//! apply, in what order.

mod amendments;
mod switches;

use foldhash::HashSet;
use sabretache_model::{KindId, Origin, Thing, Version};
use sabretache_source::{Code, Diagnostic, FileId, Span};
use sabretache_syntax::ast::{Declaration, Item, ItemKind, Mode, Name};

use crate::Project;
use crate::items::{declaration_of, key_names, key_values};
use crate::load::Parsed;
use crate::report::Reporter;

/// Which of a project's programs to link.
#[derive(Default)]
pub(crate) struct Target<'a> {
    pub scenario: Option<&'a Name>,
    /// One more variant to switch on.
    pub switch: Option<&'a Name>,
    /// Tests that all have the same scenario, switches and declarations.
    pub tests: Vec<Found<'a>>,
    /// Whether to take in all of the author's variants and armies, just to check them.
    pub everything: bool,
    /// Who plays each seat, if the program is to be specialized for bots.
    pub bots: Option<&'a [sabretache_model::Attention]>,
}

pub(crate) struct Plan<'a> {
    pub project: &'a Project,
    pub target: &'a Target<'a>,
    /// Replacements stack, and handlers run, in this order.
    pub layers: Vec<Layer<'a>>,
    pub headings: Vec<Heading<'a>>,
    /// The kinds that rules have been found to make, in an earlier try at linking.
    pub kinds_made: &'a [KindId],
    /// Whether bundled code may be left out if nothing wants it.
    pub may_be_partial: bool,
}

/// Some items that apply together, and share a view of names: a file, a scenario's block or a variant.
pub(crate) struct Layer<'a> {
    pub items: Vec<&'a Item>,
    pub origin: Origin,
    pub bundled: bool,
    /// Whether it is a declaration's braces, whose keys belong to that declaration.
    pub is_block: bool,
    /// Whether it is the braces of an `amend supplement`, which see and change only what comes before them.
    pub is_amendment: bool,
    pub variant: Option<Switched<'a>>,
}

/// A supplement, a variant or the scenario, which has keys as any other thing does.
pub(crate) struct Heading<'a> {
    pub kind: KindId,
    pub name: Option<&'a Name>,
    pub bodies: Vec<Found<'a>>,
    pub layer: usize,
}

/// A variant that is on.
pub(crate) struct Switched<'a> {
    pub thing: Thing,
    /// The variant's own name, folded.
    pub key: &'a str,
    /// The keys of all that it needs, at any remove.
    pub needs: Vec<&'a str>,
    pub span: Span,
    /// The keys that give its options.
    pub given: Vec<&'a Item>,
}

/// A declaration, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub item: &'a Item,
    pub declaration: &'a Declaration,
    pub file: &'a Parsed,
}

pub(crate) fn plan<'a>(project: &'a Project, target: &'a Target<'a>, report: &Reporter) -> Plan<'a> {
    let played = project.scenario(target);
    check_scenarios(project, target, played, report);
    let amends = |other: &Found| {
        other.declaration.mode == Mode::Amend && played.is_some_and(|it| it.key() == other.key())
    };
    let blocks: Vec<Found> = played.into_iter().chain(project.declared("scenario").filter(amends)).collect();
    for file in project.files.iter().filter(|file| !file.bundled) {
        note_broken_names(&file.tree.items, &mut report.absences.borrow_mut().broken);
    }
    let variants = switches::switch_on(project, target, &blocks, report);
    report.absences.borrow_mut().variants_on.extend(variants.iter().map(|on| on.switched.key.to_owned()));

    let mut plan = Plan {
        project,
        target,
        layers: Vec::new(),
        headings: Vec::new(),
        kinds_made: &[],
        may_be_partial: false,
    };
    let mut amendments = amendments::layers(project, report);
    plan.add_files(|origin| matches!(origin, Origin::Supplement(_)), &mut amendments);
    for switches::On { name, bodies, switched } in variants {
        let (origin, bundled) = (Origin::Variant(name.text.clone()), bodies.iter().all(|it| it.file.bundled));
        plan.add_block(contents(&bodies).collect(), origin, bundled, Some(switched));
        plan.add_heading(KindId::VARIANT, Some(name), bodies);
    }
    plan.add_files(|origin| *origin == Origin::Scenario, &mut amendments);
    let bundled = played.is_some_and(|it| it.file.bundled);
    plan.add_block(contents(&blocks).collect(), Origin::Scenario, bundled, None);
    plan.add_heading(KindId::SCENARIO, played.and_then(|it| it.declaration.name.as_ref()), blocks);
    plan.add_files(|origin| matches!(origin, Origin::With(_)), &mut amendments);
    let setting = contents(target.tests.iter().take(1)).filter(|item| !matches!(item.kind, ItemKind::Do(_)));
    plan.add_block(setting.collect(), Origin::With("the test".into()), false, None);
    plan
}

impl<'a> Plan<'a> {
    /// Each layer's items, with the layer's number.
    pub fn items(&self) -> impl Iterator<Item = (&'a Item, usize)> + Clone {
        self.layers.iter().enumerate().flat_map(|(at, layer)| layer.items.iter().map(move |&item| (item, at)))
    }

    /// The layer that tests and questions see the game from.
    pub fn outermost(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn origin(&self, layer: usize) -> Origin {
        self.layers[layer].origin.clone()
    }

    pub fn version(&self, span: Span, layer: usize) -> Version {
        Version { span, origin: self.origin(layer) }
    }

    pub fn source(&self, span: Span) -> &'a str {
        self.project.sources.text(span)
    }

    /// How near a name that is declared in one layer is to code in another, or none if it is out of sight.
    /// A variant's own names come first, and an author's come before bundled ones.
    pub fn nearness(&self, code: usize, name: usize) -> Option<u8> {
        let (here, there) = (&self.layers[code], &self.layers[name]);
        match (there.bundled, there.variant.is_some()) {
            (_, true) if name == code => Some(0),
            (false, _) if here.bundled => None,
            _ if here.is_amendment && name > code => None,
            _ if here.needs(there) => Some(1),
            (false, in_variant) => Some(2 + u8::from(in_variant)),
            (true, in_variant) => Some(4 + u8::from(in_variant)),
        }
    }

    /// Whether two layers may not both declare a name.
    pub fn share_names(&self, a: usize, b: usize) -> bool {
        let (first, second) = (&self.layers[a], &self.layers[b]);
        a == b || (first.variant.is_none() && second.variant.is_none() && first.bundled == second.bundled)
    }

    fn add_files(&mut self, is_wanted: fn(&Origin) -> bool, amendments: &mut Vec<(FileId, Layer<'a>)>) {
        for file in self.project.files.iter().filter(|file| is_wanted(&file.origin)) {
            self.layers.push(Layer { items: file.tree.items.iter().collect(), ..Layer::of(file) });
            let headings = found_in(&file.tree.items, "supplement", file);
            for found in headings.filter(|found| found.item.amended_supplement().is_none()) {
                self.add_heading(KindId::SUPPLEMENT, found.declaration.name.as_ref(), vec![found]);
            }
            self.layers.extend(amendments.extract_if(.., |(after, _)| *after == file.id).map(|(_, it)| it));
        }
    }

    fn add_block(
        &mut self,
        items: Vec<&'a Item>,
        origin: Origin,
        bundled: bool,
        variant: Option<Switched<'a>>,
    ) {
        self.layers.push(Layer { items, origin, bundled, is_block: true, is_amendment: false, variant });
    }

    fn add_heading(&mut self, kind: KindId, name: Option<&'a Name>, bodies: Vec<Found<'a>>) {
        self.headings.push(Heading { kind, name, bodies, layer: self.outermost() });
    }
}

impl Layer<'_> {
    /// A file's, with no items yet.
    fn of(file: &Parsed) -> Self {
        let (origin, bundled) = (file.origin.clone(), file.bundled);
        Layer { items: Vec::new(), origin, bundled, is_block: false, is_amendment: false, variant: None }
    }

    /// Whether both are variants, and this one needs the other.
    pub fn needs(&self, other: &Layer) -> bool {
        matches!((&self.variant, &other.variant), (Some(own), Some(its)) if own.needs.contains(&its.key))
    }
}

impl<'a> Found<'a> {
    pub fn key(&self) -> &'a str {
        self.declaration.name.as_ref().map_or("", |name| &name.key)
    }

    pub fn is_for_tests(&self) -> bool {
        key_values(&self.declaration.body, "for tests").next().is_some()
    }

    /// The variants that are declared in its braces.
    pub fn variants(self) -> impl Iterator<Item = Found<'a>> {
        found_in(&self.declaration.body, "variant", self.file)
    }

    fn heading(&self) -> Span {
        self.declaration.name.as_ref().unwrap_or(&self.declaration.kind).span
    }
}

pub(crate) fn found_in<'a>(
    items: &'a [Item],
    kind: &'a str,
    file: &'a Parsed,
) -> impl DoubleEndedIterator<Item = Found<'a>> {
    items.iter().filter_map(move |item| Some(Found { item, declaration: declaration_of(item, kind)?, file }))
}

/// What is in the braces of some declarations.
fn contents<'f, 'a: 'f>(all: impl IntoIterator<Item = &'f Found<'a>>) -> impl Iterator<Item = &'a Item> {
    all.into_iter().flat_map(|found| &found.declaration.body)
}

impl Project {
    pub(crate) fn declared<'a>(&'a self, kind: &'a str) -> impl DoubleEndedIterator<Item = Found<'a>> {
        self.files.iter().flat_map(move |file| found_in(&file.tree.items, kind, file))
    }

    /// The scenario block that is played, if there is one.
    pub(crate) fn scenario<'a>(&'a self, target: &Target<'a>) -> Option<Found<'a>> {
        let new = |kind| self.declared(kind).filter(|found| found.declaration.mode == Mode::New);
        if let Some(name) = target.scenario {
            return new("scenario").rfind(|found| found.key() == name.key);
        }
        let is_own = |found: &Found| found.file.origin == Origin::Scenario;
        let in_root = new("scenario").find(|found| Some(found.file.id) == self.root);
        let own = in_root.or_else(|| new("scenario").find(is_own));
        if own.is_some() || target.tests.is_empty() || new("army").chain(new("seat")).any(|it| is_own(&it)) {
            return own;
        }
        new("scenario").rfind(Found::is_for_tests)
    }
}

/// Reports a scenario that is named and is not there, or is there and will never be played.
fn check_scenarios(project: &Project, target: &Target, played: Option<Found>, report: &Reporter) {
    let (new, edits): (Vec<Found>, Vec<Found>) =
        project.declared("scenario").partition(|found| found.declaration.mode == Mode::New);
    let keys: HashSet<&str> = new.iter().map(Found::key).collect();
    let edited =
        edits.iter().filter(|it| !keys.contains(it.key())).flat_map(|it| report.name_of(it.declaration));
    for name in edited.chain(target.scenario.filter(|_| played.is_none())) {
        let names = new.iter().flat_map(|found| &found.declaration.name).map(|name| &name.text);
        report.unknown(name, "scenario", names).of_a_kind(true).report();
    }
    let Some(played) = played.filter(|_| target.scenario.is_none() && target.tests.is_empty()) else {
        return;
    };
    let tested =
        project.declared("test").filter_map(|test| key_names(&test.declaration.body, "scenario").last());
    let tested: HashSet<&str> = tested.map(|name| &*name.key).collect();
    let beside = new.iter().filter(|it| it.file.id == played.file.id && it.item.span != played.item.span);
    for other in beside.filter(|other| !tested.contains(other.key())) {
        let help = "Give each scenario a file of its own. They can `use` another that has what they share.";
        let message = "A file's first scenario is the only one that is played.";
        let warning = Diagnostic::warning(Code::ScenarioNotPlayed, message).help(help);
        report.add(
            warning.label(other.heading(), "this is left out").label(played.heading(), "this is played"),
        );
    }
}

fn note_broken_names(items: &[Item], broken: &mut HashSet<String>) {
    for item in items {
        match &item.kind {
            ItemKind::Broken { word, name } => {
                broken.extend(name.iter().chain(word).next().map(|it| it.key.clone()))
            }
            ItemKind::Declaration(declaration) => note_broken_names(&declaration.body, broken),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::planned;

    #[test]
    fn variants_that_are_on_come_after_what_they_need_and_before_the_scenario() {
        let source = "variant \"A\" { needs \"B\" }\nvariant \"B\"\nvariant \"Off\"\nswitch \"A\"";
        let errors = planned(source, |plan, _| {
            let own = plan.layers.iter().filter(|layer| !layer.bundled).map(|layer| layer.origin.to_string());
            assert_eq!(Vec::from_iter(own)[..3], ["the variant \"B\"", "the variant \"A\"", "the scenario"]);
            assert_eq!(plan.nearness(0, plan.outermost()), None, "`base` cannot see an author's names");
        });
        assert!(errors.is_empty());
    }

    #[test]
    fn variants_that_exclude_each_other_are_reported() {
        let source = "variant \"A\" { excludes \"B\" }\nvariant \"B\"\nswitch \"A\"\nswitch \"B\"";
        assert_eq!(planned(source, |_, _| {}), ["variants-exclude"]);
    }
}
