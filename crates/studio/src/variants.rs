//! The variants that a scenario could switch on.

use std::sync::OnceLock;

use sabretache_compiler::{Address, Listing, Project, Root, World};
use sabretache_model::Thing;
use sabretache_scenario::Scenario;
use sabretache_source::{FileId, fold};
use sabretache_syntax::ast::{self, Item, ItemKind, Mode, StateKind, TypeKind};
use serde::Serialize;

/// The supplement that is never named in a `use`: its variants go with the default game.
const LIBRARY: &str = "variants";

#[derive(Clone, Default, Serialize)]
pub struct Variant {
    pub name: String,
    text: String,
    /// The supplement that has it, or the scenario.
    from: String,
    on: bool,
    /// Whether it is on only because another needs it.
    needed: bool,
    /// The options that have no default, each with the name of its type.
    #[serde(skip)]
    pub required: Vec<(String, String)>,
}

/// The author's own come first.
pub fn all(scenario: &Scenario) -> Vec<Variant> {
    let Scenario { project, program, .. } = scenario;
    let own = own_trees(project).flat_map(|tree| declared(in_play(scenario, tree), "Your own"));
    let is_loaded = |name: &str| {
        let main = Address::new(Root::Bundled, format!("{name}/supplement.sabre"));
        project.addresses.iter().any(|(_, address)| *address == main)
    };
    let bundled = bundled(&scenario.input.files).iter().filter(|(needs, _)| is_loaded(needs));
    let written: Vec<&str> = switches(scenario).map(|(key, _)| key).collect();

    let mut all: Vec<Variant> = Vec::new();
    for variant in own.chain(bundled.map(|(_, variant)| variant.clone())) {
        let key = fold(&variant.name);
        let needed = !written.contains(&&*key)
            && program.switches.iter().any(|switch| fold(program.name(switch.variant)) == key);
        if !all.iter().any(|other| fold(&other.name) == key) {
            all.push(Variant { on: needed || written.contains(&&*key), needed, ..variant });
        }
    }
    all
}

/// Each `switch` that the author has written for this scenario, with the variant's folded name.
pub fn switches(scenario: &Scenario) -> impl Iterator<Item = (&str, &Item)> {
    own_trees(&scenario.project).flat_map(|tree| in_play(scenario, tree)).filter_map(|item| {
        match &item.kind {
            ItemKind::Switch { name, .. } => Some((&*name.key, item)),
            _ => None,
        }
    })
}

fn own_trees(project: &Project) -> impl Iterator<Item = &ast::File> {
    let own = project.addresses.iter().filter(|(_, address)| address.root != Root::Bundled);
    own.filter_map(|&(id, _)| project.tree(id))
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

/// Every bundled variant, with the supplement that must be in use for it to make sense.
fn bundled(world: &dyn World) -> &'static [(String, Variant)] {
    static BUNDLED: OnceLock<Vec<(String, Variant)>> = OnceLock::new();
    BUNDLED.get_or_init(|| {
        let (listings, mut variants) = (Listing::all(world), Vec::new());
        for (path, text) in world.bundled() {
            let is_variant_here = |listing: &&Listing| listing.path == path && listing.kind == "variant";
            let Some(listing) = listings.iter().find(is_variant_here) else { continue };
            let needs = Some(listing.supplement()).filter(|&name| name != LIBRARY).unwrap_or("core");
            let (tree, _) = sabretache_syntax::parse(text, FileId::default());
            let own = declared(tree.items.iter(), &format!("From {}", listing.supplement()));
            variants.extend(own.into_iter().map(|variant| (needs.to_owned(), variant)));
        }
        variants.sort_by_key(|(_, variant)| (variant.from.clone(), fold(&variant.name)));
        variants
    })
}

fn declared<'a>(items: impl Iterator<Item = &'a Item>, from: &str) -> Vec<Variant> {
    let required = |item: &Item| match &item.kind {
        ItemKind::State(option) if option.kind == StateKind::Option && option.value.is_none() => {
            let ty = match option.ty.as_ref().map(|ty| &ty.kind) {
                Some(TypeKind::Named(name)) => name.key.clone(),
                Some(_) => String::new(),
                None => option.name.key.clone(),
            };
            Some((option.name.text.clone(), ty))
        }
        _ => None,
    };
    let variant = |item: &Item| {
        let ItemKind::Declaration(declaration) = &item.kind else { return None };
        let is_new_variant = declaration.kind.key == "variant" && declaration.mode == Mode::New;
        let name = declaration.name.as_ref().filter(|_| is_new_variant)?.text.clone();
        let text = sabretache_syntax::words_of(&declaration.body, "text");
        let required = declaration.body.iter().filter_map(required).collect();
        Some(Variant { name, text, from: from.to_owned(), required, ..Variant::default() })
    };
    items.filter_map(variant).collect()
}
