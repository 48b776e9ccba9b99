//! Settles which scenario is played and which variants are on, and so which items apply, in what order.

use std::collections::HashMap;

use sabretache_model::{KindId, Measure, Origin, Switch, Thing};
use sabretache_source::{Diagnostic, Span, limits};
use sabretache_syntax::ast::{Declaration, Item, ItemKind, Mode, Name};

use super::Linker;
use crate::Project;
use crate::declare::{Entity, Piece, key_values, last_name};
use crate::load::{Parsed, names_in};

/// Which of a project's programs to link.
#[derive(Default)]
pub(crate) struct Target<'a> {
    pub scenario: Option<&'a Name>,
    /// Tests that all have the same scenario, switches and declarations.
    pub tests: Vec<Found<'a>>,
    /// Whether to take in all of the author's variants and armies, just to check them.
    pub everything: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub item: &'a Item,
    pub declaration: &'a Declaration,
    pub file: &'a Parsed,
}

/// Some items that apply together, and share a view of names: a file, a scenario's block or a variant.
pub(crate) struct Layer<'a> {
    pub items: Vec<&'a Item>,
    pub origin: Origin,
    pub bundled: bool,
    /// Whether it is a declaration's braces, whose keys belong to that declaration.
    pub is_block: bool,
    pub variant: Option<Switched<'a>>,
}

#[derive(Clone)]
pub(crate) struct Switched<'a> {
    pub thing: Thing,
    /// The variant's own name, folded.
    pub key: String,
    /// The keys of all that it needs, at any remove.
    pub needs: Vec<String>,
    pub span: Span,
    /// The keys that give its options.
    pub given: Vec<&'a Item>,
}

/// A variant that is on.
struct On<'a> {
    name: &'a Name,
    bodies: Vec<Found<'a>>,
    switched: Switched<'a>,
}

type Variants<'a> = HashMap<&'a str, Vec<Found<'a>>>;

pub(crate) fn found_in<'a>(
    items: &'a [Item],
    kind: &'a str,
    file: &'a Parsed,
) -> impl Iterator<Item = Found<'a>> {
    items.iter().filter_map(move |item| match &item.kind {
        ItemKind::Declaration(declaration) if declaration.kind.key == kind => {
            Some(Found { item, declaration, file })
        }
        _ => None,
    })
}

impl Found<'_> {
    fn key(&self) -> &str {
        self.declaration.name.as_ref().map_or("", |name| &name.key)
    }
}

impl Project {
    fn declared<'a>(&'a self, kind: &'a str) -> impl DoubleEndedIterator<Item = Found<'a>> {
        self.files.iter().flat_map(move |file| found_in(&file.tree.items, kind, file).collect::<Vec<_>>())
    }

    /// The scenario block that is played, if there is one.
    pub(crate) fn scenario<'a>(&'a self, target: &Target<'a>) -> Option<Found<'a>> {
        let scenarios = || self.declared("scenario").filter(|found| found.declaration.mode == Mode::New);
        if let Some(name) = target.scenario {
            return scenarios().rfind(|found| found.key() == name.key);
        }
        let is_own = |file: &Parsed| file.origin == Origin::Scenario;
        let own = scenarios()
            .find(|found| Some(found.file.id) == self.root)
            .or_else(|| scenarios().find(|found| is_own(found.file)));
        let seated = self.declared("army").chain(self.declared("seat"));
        let has_armies =
            seated.into_iter().any(|found| is_own(found.file) && found.declaration.mode == Mode::New);
        if own.is_some() || has_armies || target.tests.is_empty() {
            return own;
        }
        scenarios().rfind(|found| key_values(&found.declaration.body, "for tests").next().is_some())
    }
}

impl<'a> Linker<'a> {
    pub(super) fn plan(&mut self, target: &Target<'a>) {
        let project = self.project;
        let played = project.scenario(target);
        if let (None, Some(name)) = (played, target.scenario) {
            let known = project
                .declared("scenario")
                .filter_map(|found| Some(found.declaration.name.as_ref()?.text.clone()));
            self.unknown(name, "scenario", known.collect());
        }
        let amends = project.declared("scenario").filter(|other| other.declaration.mode == Mode::Amend);
        let blocks: Vec<Found> = played
            .into_iter()
            .chain(amends.filter(|other| played.is_some_and(|p| p.key() == other.key())))
            .collect();
        let test = target.tests.first().copied();
        let variants = self.switch_on(target, &blocks);

        let files =
            |wanted: fn(&Origin) -> bool| project.files.iter().filter(move |file| wanted(&file.origin));
        files(|origin| matches!(origin, Origin::Supplement(_))).for_each(|file| self.add_file(file));
        variants.into_iter().for_each(|on| self.add_variant(on));
        files(|origin| *origin == Origin::Scenario).for_each(|file| self.add_file(file));
        self.add_scenario(&blocks);
        files(|origin| matches!(origin, Origin::With(_))).for_each(|file| self.add_file(file));

        // The last layer is where tests and questions see the game from.
        let is_setting = |item: &&Item| !matches!(item.kind, ItemKind::Do(_));
        let items = test.iter().flat_map(|test| &test.declaration.body).filter(is_setting).collect();
        self.layers.push(Layer {
            items,
            origin: Origin::With("the test".into()),
            bundled: false,
            is_block: true,
            variant: None,
        });
        self.note_broken_names();
    }

    fn add_file(&mut self, file: &'a Parsed) {
        let (items, origin) = (file.tree.items.iter().collect(), file.origin.clone());
        self.layers.push(Layer { items, origin, bundled: file.bundled, is_block: false, variant: None });
        for found in found_in(&file.tree.items, "supplement", file) {
            self.add_entity(
                KindId::SUPPLEMENT,
                found.declaration.name.as_ref(),
                &[found],
                self.layers.len() - 1,
            );
        }
    }

    fn add_variant(&mut self, mut on: On<'a>) {
        let layer = self.layers.len();
        on.switched.thing = self.add_entity(KindId::VARIANT, Some(on.name), &on.bodies, layer);
        self.program.switches.push(Switch {
            variant: on.switched.thing,
            options: Vec::new(),
            span: on.switched.span,
        });
        self.layers.push(Layer {
            items: on.bodies.iter().flat_map(|found| &found.declaration.body).collect(),
            origin: Origin::Variant(on.name.text.clone()),
            bundled: on.bodies.iter().all(|found| found.file.bundled),
            is_block: true,
            variant: Some(on.switched),
        });
    }

    fn add_scenario(&mut self, blocks: &[Found<'a>]) {
        let items: Vec<&Item> = blocks.iter().flat_map(|found| &found.declaration.body).collect();
        let bundled = blocks.first().is_some_and(|found| found.file.bundled);
        self.layers.push(Layer { items, origin: Origin::Scenario, bundled, is_block: true, variant: None });
        let name = blocks.first().and_then(|found| found.declaration.name.as_ref());
        self.add_entity(KindId::SCENARIO, name, blocks, self.layers.len() - 1);

        let measure = blocks.iter().rev().find_map(|found| last_name(&found.declaration.body, "measure"));
        if measure.is_some_and(|measure| measure.key == "cm") {
            self.program.measure = Measure::Centimetres;
        }
    }

    /// A scenario with no name of its own takes its file's.
    fn add_entity(
        &mut self,
        kind: KindId,
        name: Option<&'a Name>,
        bodies: &[Found<'a>],
        layer: usize,
    ) -> Thing {
        let root = self.project.root.unwrap_or_default();
        let path = self
            .project
            .addresses
            .iter()
            .find(|(id, _)| *id == root)
            .map_or("", |(_, address)| &address.path);
        let stem = path.rsplit('/').next().unwrap_or_default().trim_end_matches(".sabre");
        let (text, span) =
            name.map_or((stem, Span { file: root, start: 0, end: 0 }), |name| (&name.text, name.span));
        let pieces =
            bodies.iter().map(|found| Piece { items: &found.declaration.body, layer, span: found.item.span });
        self.add_thing(kind, Entity::new(text, span, layer, pieces.collect()))
    }

    fn note_broken_names(&mut self) {
        fn walk<'a>(items: &'a [Item], names: &mut Vec<&'a Name>) {
            for item in items {
                match &item.kind {
                    ItemKind::Broken { word, name } => names.extend(name.as_ref().or(word.as_ref())),
                    ItemKind::Declaration(declaration) => walk(&declaration.body, names),
                    _ => {}
                }
            }
        }
        let mut names = Vec::new();
        self.project
            .files
            .iter()
            .filter(|file| !file.bundled)
            .for_each(|file| walk(&file.tree.items, &mut names));
        self.broken.extend(names.into_iter().map(|name| name.key.clone()));
    }

    /// The variants that are on, each after those that it needs.
    fn switch_on(&mut self, target: &Target<'a>, blocks: &[Found<'a>]) -> Vec<On<'a>> {
        let project = self.project;
        self.note_broken_names();
        let blocks_and_test = blocks.iter().chain(target.tests.first());
        let inner =
            blocks_and_test.flat_map(|block| found_in(&block.declaration.body, "variant", block.file));
        let variants = self.collect_variants(project.declared("variant").chain(inner).collect());

        let in_files = |with: bool| {
            let files =
                project.files.iter().filter(move |file| matches!(file.origin, Origin::With(_)) == with);
            files.flat_map(|file| &file.tree.items)
        };
        let in_blocks = blocks.iter().flat_map(|found| &found.declaration.body);
        let in_test = target.tests.iter().take(1).flat_map(|test| &test.declaration.body);
        let mut on = Vec::new();
        for item in
            in_files(false).chain(in_blocks).chain(in_files(true)).chain(in_test).chain(&project.switches)
        {
            if let ItemKind::Switch { name, alias, options } = &item.kind {
                let shown = alias.as_ref().unwrap_or(name);
                if !project.no_switches.iter().any(|off| off.key == shown.key || off.key == name.key)
                    && let Some(at) =
                        self.turn_on(&variants, &mut on, name, alias.as_ref(), name.span, &mut Vec::new())
                {
                    on[at].switched.given.extend(options);
                }
            }
        }
        for name in &project.no_switches {
            self.check_switched_off(name, &variants, &on, blocks);
        }
        if target.everything {
            let mut own: Vec<&Found> =
                variants.values().map(|bodies| &bodies[0]).filter(|found| !found.file.bundled).collect();
            own.sort_by_key(|found| found.item.span);
            for name in own.into_iter().flat_map(|found| &found.declaration.name) {
                self.turn_on(&variants, &mut on, name, None, name.span, &mut Vec::new());
            }
        }
        self.check_exclusions(&variants, &on);
        on
    }

    fn collect_variants(&mut self, mut all: Vec<Found<'a>>) -> Variants<'a> {
        all.sort_by_key(|found| (found.declaration.mode != Mode::New, !found.file.bundled));
        let mut variants = Variants::new();
        for found in all {
            let Some(name) = &found.declaration.name else {
                self.missing_name(&found.declaration.kind);
                continue;
            };
            match (found.declaration.mode, variants.get_mut(&*name.key)) {
                (Mode::New, Some(first)) if !first[0].file.bundled => {
                    self.duplicate("variant", &name.text, name.span, first[0].item.span);
                }
                (Mode::New, _) | (Mode::Replace, Some(_)) => _ = variants.insert(&name.key, vec![found]),
                (Mode::Drop, Some(_)) => _ = variants.remove(&*name.key),
                (_, Some(bodies)) => bodies.push(found),
                (_, None) => self.unknown_variant(name, &variants),
            }
        }
        variants
    }

    /// Gives the variant's place among those that are on.
    fn turn_on(
        &mut self,
        variants: &Variants<'a>,
        on: &mut Vec<On<'a>>,
        name: &'a Name,
        alias: Option<&'a Name>,
        span: Span,
        needed_by: &mut Vec<&'a str>,
    ) -> Option<usize> {
        let Some(bodies) = variants.get(&*name.key) else {
            self.unknown_variant(name, variants);
            return None;
        };
        let declared = bodies[0].declaration.name.as_ref()?;
        self.refer(name.span, declared.span, sabretache_model::Type::Thing(KindId::VARIANT));
        let shown = alias.unwrap_or(declared);
        if let Some(at) =
            on.iter().position(|other| other.name.key == shown.key && other.switched.key == name.key)
        {
            return Some(at);
        }
        if needed_by.contains(&&*name.key) {
            return None;
        }
        if needed_by.len() >= limits::DEPTH {
            let message = format!("Variants may need each other at most {} deep.", limits::DEPTH);
            self.error("limit", name.span, message, "Have the scenario switch each of them on.");
            return None;
        }
        needed_by.push(&name.key);
        let mut needs = Vec::new();
        for needed in named(bodies, "needs") {
            if let Some(at) = self.turn_on(variants, on, needed, None, span, needed_by) {
                needs.extend(on[at].switched.needs.iter().chain([&needed.key]).cloned());
            }
        }
        needs.sort();
        needs.dedup();
        needed_by.pop();
        let switched = Switched { thing: Thing::GAME, key: name.key.clone(), needs, span, given: Vec::new() };
        on.push(On { name: shown, bodies: bodies.clone(), switched });
        Some(on.len() - 1)
    }

    fn check_switched_off(
        &mut self,
        name: &'a Name,
        variants: &Variants<'a>,
        on: &[On<'a>],
        blocks: &[Found<'a>],
    ) {
        let mut switches = blocks.iter().flat_map(|found| &found.declaration.body);
        let is_alias = switches.any(
            |item| matches!(&item.kind, ItemKind::Switch { alias: Some(alias), .. } if alias.key == name.key),
        );
        if let Some(needy) = on.iter().find(|other| other.switched.needs.contains(&name.key)) {
            self.report(
                Diagnostic::error(
                    "variant-needed",
                    format!("\"{}\" cannot be off, because \"{}\" needs it.", name.text, needy.name.text),
                )
                .label(name.span, "switched off here")
                .label(needy.switched.span, "this needs it")
                .help("Switch both off, or neither."),
            );
        } else if !is_alias {
            self.check_variant_exists(name, variants);
        }
    }

    fn check_exclusions(&mut self, variants: &Variants<'a>, on: &[On<'a>]) {
        for (at, one) in on.iter().enumerate() {
            for excluded in named(&one.bodies, "excludes") {
                self.check_variant_exists(excluded, variants);
                let others = on
                    .iter()
                    .enumerate()
                    .filter(|&(other_at, other)| other_at != at && other.switched.key == excluded.key);
                for (other_at, _) in others {
                    let (first, second) = (&on[at.min(other_at)], &on[at.max(other_at)]);
                    let message = format!(
                        "\"{}\" and \"{}\" cannot be played together.",
                        first.name.text, second.name.text
                    );
                    self.report(
                        Diagnostic::error("variants-exclude", message)
                            .label(
                                second.switched.span,
                                format!("\"{}\" is switched on here", second.name.text),
                            )
                            .label(first.switched.span, format!("and \"{}\" here", first.name.text))
                            .help("Switch one of them off."),
                    );
                }
            }
        }
    }

    fn check_variant_exists(&mut self, name: &Name, variants: &Variants<'a>) {
        let is_bundled = || self.project.catalogue.iter().any(|listing| listing.is("variant", &name.key));
        if !variants.contains_key(&*name.key) && !is_bundled() {
            self.unknown_variant(name, variants);
        }
    }

    fn unknown_variant(&mut self, name: &Name, variants: &Variants<'a>) {
        let declared =
            variants.values().filter_map(|bodies| Some(bodies[0].declaration.name.as_ref()?.text.clone()));
        let bundled = self.project.catalogue.iter().filter(|listing| listing.kind == "variant");
        self.unknown(name, "variant", declared.chain(bundled.map(|listing| listing.name.clone())).collect());
    }
}

fn named<'a>(bodies: &[Found<'a>], key: &'a str) -> Vec<&'a Name> {
    bodies.iter().flat_map(|found| key_values(&found.declaration.body, key)).flat_map(names_in).collect()
}
