//! The variants that a scenario could switch on.

use std::sync::OnceLock;

use sabretache_compiler::{Address, Listing, Project, Root, World};
use sabretache_model::Thing;
use sabretache_scenario::Scenario;
use sabretache_source::{FileId, fold};
use sabretache_syntax::ast::{self, ExprKind, Item, ItemKind, Mode};
use serde::Serialize;

use crate::rewrite::things;

/// The game that is played unless a supplement builds on `base` alone.
pub const CORE: &str = "core";

#[derive(Clone, Serialize)]
pub struct Variant {
    pub name: String,
    text: String,
    /// The supplement that has it, or the scenario.
    from: String,
    /// Its name and its aliases, folded.
    #[serde(skip)]
    keys: Vec<String>,
}

impl Variant {
    pub fn is_called(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }
}

/// The author's own come first.
pub fn all(scenario: &Scenario) -> Vec<Variant> {
    let own = trees(&scenario.project).flat_map(|(id, tree)| {
        let from = if things::is_own(scenario, id) { "Your own" } else { "From your supplements" };
        in_play(scenario, tree).filter_map(move |item| declared(item, Mode::New, from))
    });
    let bundled = bundled(&scenario.input.files).iter();
    let bundled = bundled.filter(|(needs, _)| needs.iter().all(|name| is_loaded(&scenario.project, name)));
    let items = trees(&scenario.project).flat_map(|(_, tree)| in_play(scenario, tree));
    let dropped: Vec<Variant> = items.filter_map(|item| declared(item, Mode::Drop, "")).collect();

    let mut all: Vec<Variant> = Vec::new();
    for variant in own.chain(bundled.map(|(_, variant)| variant.clone())) {
        if !all.iter().chain(&dropped).any(|other| other.is_called(&variant.keys[0])) {
            all.push(variant);
        }
    }
    all
}

/// Each `switch` that is written for this scenario, with the variant's folded name.
pub fn switches(scenario: &Scenario) -> impl Iterator<Item = (&str, &Item)> {
    trees(&scenario.project).flat_map(|(_, tree)| in_play(scenario, tree)).filter_map(|item| {
        match &item.kind {
            ItemKind::Switch { name, .. } => Some((&*name.key, item)),
            _ => None,
        }
    })
}

fn main_path(supplement: &str) -> String {
    format!("{supplement}/supplement.sabre")
}

/// Whether a bundled supplement is in use.
pub fn is_loaded(project: &Project, supplement: &str) -> bool {
    project.id(&Address::new(Root::Bundled, main_path(supplement))).is_some()
}

/// A bundled supplement's own file.
pub fn main_text<'a>(world: &'a dyn World, supplement: &str) -> &'a str {
    let path = main_path(supplement);
    world.bundled().into_iter().find(|(other, _)| *other == path).map_or("", |(_, text)| text)
}

/// The files that are not bundled.
fn trees(project: &Project) -> impl Iterator<Item = (FileId, &ast::File)> {
    let own = project.addresses.iter().filter(|(_, address)| address.root != Root::Bundled);
    own.filter_map(|&(id, _)| Some((id, project.tree(id)?)))
}

/// A file's items, with those of the scenario that is played.
fn in_play<'a>(scenario: &'a Scenario, tree: &'a ast::File) -> impl Iterator<Item = &'a Item> {
    let versions = &scenario.program.declared(Thing::SCENARIO).versions;
    tree.items.iter().flat_map(move |item| match &item.kind {
        ItemKind::Declaration(block) if versions.iter().any(|version| version.span == item.span) => {
            &block.body
        }
        _ => std::slice::from_ref(item),
    })
}

/// Every bundled variant, with the supplements that it is for: its own, if that loads its file, or else those that its
/// file uses, or else the usual game.
fn bundled(world: &dyn World) -> &'static [(Vec<String>, Variant)] {
    static BUNDLED: OnceLock<Vec<(Vec<String>, Variant)>> = OnceLock::new();
    let items = |text| sabretache_syntax::parse(text, FileId::default()).0.items;
    let uses = |items: &[Item]| -> Vec<String> {
        items
            .iter()
            .filter_map(
                |item| if let ItemKind::Use(name, _) = &item.kind { Some(name.text.clone()) } else { None },
            )
            .collect()
    };
    BUNDLED.get_or_init(|| {
        let (listings, mut variants) = (Listing::all(world), Vec::new());
        for (path, text) in world.bundled() {
            let Some(listing) = listings.iter().find(|it| it.path == path && it.kind == "variant") else {
                continue;
            };
            let (home, own) = (listing.supplement(), items(text));
            let mut needs = uses(&own);
            needs.retain(|name| !name.ends_with(".sabre"));
            if uses(&items(main_text(world, home))).iter().any(|file| path == format!("{home}/{file}")) {
                needs.push(home.to_owned());
            }
            needs.extend(needs.is_empty().then(|| CORE.to_owned()));
            let own = own.iter().filter_map(|item| declared(item, Mode::New, &format!("From {home}")));
            variants.extend(own.map(|variant| (needs.clone(), variant)));
        }
        variants
            .sort_by_key(|(needs, variant)| (*needs == [CORE], variant.from.clone(), fold(&variant.name)));
        variants
    })
}

fn declared(item: &Item, mode: Mode, from: &str) -> Option<Variant> {
    let ItemKind::Declaration(declaration) = &item.kind else { return None };
    let name = declaration
        .name
        .as_ref()
        .filter(|_| declaration.kind.key == "variant" && declaration.mode == mode)?;
    let aliases = declaration.body.iter().flat_map(|item| match &item.kind {
        ItemKind::Key { key, values } if key.key == "aliases" => &values[..],
        _ => &[],
    });
    let aliases = aliases.flat_map(|value| {
        if let ExprKind::List(items) = &value.kind { items } else { std::slice::from_ref(value) }
    });
    let aliases =
        aliases.filter_map(|value| if let ExprKind::Name(alias) = &value.kind { Some(alias) } else { None });
    Some(Variant {
        name: name.text.clone(),
        text: sabretache_syntax::words_of(&declaration.body, "text"),
        from: from.to_owned(),
        keys: std::iter::once(name).chain(aliases).map(|name| name.key.clone()).collect(),
    })
}
