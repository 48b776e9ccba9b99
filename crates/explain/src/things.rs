//! Anything that is declared by name and is in play.

use sabretache_model::{Key, KindId, Program, Storage, Thing};
use sabretache_rosters::{DeckLists, Scene, adjustment_in_words, shown};
use sabretache_source::{fold, joined, unindented};
use sabretache_syntax::ast::ItemKind;
use sabretache_syntax::items_of;

use crate::names::{history, is_key, sources};
use crate::outline::outlined;
use crate::{Explanation, dice, elsewhere};

pub(crate) fn explain(scene: &Scene, key: &str) -> Vec<Explanation> {
    let program = scene.program();
    let things = (1..program.kinds.len() as u16).flat_map(|kind| program.things(KindId(kind)));
    let is_called = |thing: &Thing| {
        let declared = program.declared(*thing);
        declared.aliases.iter().chain([&declared.name]).any(|name| fold(name) == key)
    };
    // A line of the quick reference is often named after what it describes, which is what is meant.
    let (printed, played): (Vec<_>, Vec<_>) =
        things.filter(is_called).partition(|it| program.kind(it.kind).for_print);
    let meant = if played.is_empty() { printed } else { played };
    meant.into_iter().map(|thing| explain_thing(scene, thing)).collect()
}

fn explain_thing(scene: &Scene, thing: Thing) -> Explanation {
    let program = scene.program();
    let (declared, kind) = (program.declared(thing), program.kind(thing.kind));
    if kind.words {
        let others = joined(kind.things.iter().map(|word| &word.name), ", ");
        return Explanation::new(format!("word {}", declared.name), format!("One of: {others}."));
    }
    let parent = declared.parent.map(|index| format!(" from \"{}\"", program.name(Thing { index, ..thing })));
    let within = declared.within.map(|within| format!(", in \"{}\"", program.name(within)));
    let after = parent.into_iter().chain(within).collect::<String>();
    let title = format!("{} \"{}\"{after}", kind.name.replace(' ', "_"), declared.name);
    let mut explanation =
        Explanation::new(title, program.sources.described(declared.span, &scene.text(thing, Key::Text)))
            .part("Keys", keys(scene, thing));
    explanation = match thing.kind {
        KindId::UNIT => dice::step_by_step(scene, thing, explanation),
        KindId::VARIANT => variant(scene, thing, explanation),
        KindId::TABLE => {
            let rows = program.tables[thing.index as usize].grid().into_iter();
            explanation.part("Rows", rows.filter(|row| !row.concat().is_empty()))
        }
        KindId::CARD => {
            explanation.part("Does", code(program, thing)).part("In decks", decks_with(scene, thing))
        }
        KindId::DECK => {
            let cards = program.decks[thing.index as usize].iter();
            explanation.part(
                "Cards",
                cards.map(|it| vec![it.count.to_string(), program.card_name(it.card), it.from.clone()]),
            )
        }
        KindId::CHECK => {
            let bears = |&it: &Thing| scene.things(it, Key::To).contains(&thing);
            let row = |it: Thing| vec![program.name(it).to_owned(), adjustment_in_words(scene, it)];
            let adjustments = program.things(KindId::ADJUSTMENT).filter(bears).map(row);
            explanation
                .part("Does", code(program, thing))
                .part("Adjustments", adjustments)
                .part("Handlers of rolls, which may bear on this one", dice::handlers(program))
        }
        KindId::ACTION => {
            let allows = |&card: &Thing| scene.things(card, Key::AllowedActions).contains(&thing);
            let cards =
                program.things(KindId::CARD).filter(allows).map(|card| vec![program.name(card).to_owned()]);
            let permits = |&it: &Thing| scene.things(it, Key::To).contains(&thing);
            let permissions = scene.permissions().into_iter().filter(permits);
            let cards =
                cards.chain(permissions.map(|it| vec![format!("permission \"{}\"", program.name(it))]));
            let forbids =
                program.forbids.iter().filter(|it| it.actions.iter().any(|&it| program.descends(thing, it)));
            explanation.part("Does", code(program, thing)).part("Allowed by", cards).part(
                "Forbidden",
                forbids.map(|it| vec![it.because.clone(), program.sources.place(it.version.span)]),
            )
        }
        KindId::SCENARIO | KindId::SEAT | KindId::COMMAND => explanation,
        _ => explanation.part("Does", code(program, thing)),
    };
    let explanation = explanation.part("Declared", history(program, &declared.versions));
    Explanation { source: sources(program, &declared.versions), ..explanation }
}

/// The keys that say more than their defaults, as they stand after the muster.
fn keys(scene: &Scene, thing: Thing) -> Vec<Vec<String>> {
    let program = scene.program();
    let row = |&id| {
        let field = program.field(id);
        let written = field.name.strip_prefix("written_");
        let is_shown = (is_key(field) || written.is_some())
            && field.storage != Storage::Formula
            && field.name != Key::Text.name();
        let value = Some(()).filter(|()| is_shown).map(|()| scene.mustered.slot(id, thing))?;
        let is_told = *value != field.default || program.keys.contains_key(&(id, thing.index));
        let value = shown(program, value);
        (is_told && !value.is_empty()).then(|| vec![written.unwrap_or(&field.name).to_owned(), value])
    };
    program.kind(thing.kind).fields.iter().filter_map(row).collect()
}

/// A line for each part of a declaration that is worked out in play.
fn code(program: &Program, thing: Thing) -> Vec<Vec<String>> {
    let is_formula = |name: &str| {
        let field = program.find_field(thing.kind, name);
        name == "target" || field.is_some_and(|field| program.field(field).storage == Storage::Formula)
    };
    let mut rows = Vec::new();
    for version in &program.declared(thing).versions {
        let source = program.sources.excerpt(version.span);
        if source.starts_with("replace") {
            rows.clear();
        }
        for item in items_of(&source) {
            let text = unindented(&source, item.span);
            match &item.kind {
                ItemKind::Key { key, .. } if !is_formula(&key.text) => {}
                ItemKind::Declaration(inner) if inner.name.is_none() => {}
                _ => rows.push(vec![outlined(&text)]),
            }
        }
    }
    rows
}

fn decks_with(scene: &Scene, card: Thing) -> Vec<Vec<String>> {
    let lists = DeckLists::of(scene).0;
    let lines = lists.iter().flat_map(|list| list.cards.iter().map(move |line| (list, line)));
    let lines = lines.filter(|(_, line)| line.card.thing() == card);
    lines.map(|(list, line)| vec![line.count().to_string(), list.name.clone(), line.sources()]).collect()
}

fn variant(scene: &Scene, variant: Thing, explanation: Explanation) -> Explanation {
    let program = scene.program();
    let switches = || program.switches.iter().filter(move |switch| switch.variant == variant);
    let options = switches().flat_map(|switch| &switch.options).map(|&option| {
        let (field, value) = (program.field(option), scene.set_up.slot(option, Thing::GAME));
        vec![field.name.clone(), program.show(value), crate::names::meaning(program, field)]
    });
    let contents = program.declared(variant).versions.iter().flat_map(|version| {
        let source = program.sources.excerpt(version.span);
        elsewhere::contents(&source, &items_of(&source))
    });
    explanation
        .part("Options", options)
        .part("Holds", contents)
        .part("Switched on", switches().map(|switch| vec![program.sources.place(switch.span)]))
}
