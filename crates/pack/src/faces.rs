//! What is on the front of a card.

use sabretache_model::{Card, Gist, Key, KindId, Thing, Value};
use sabretache_print::{Face, Symbol};
use sabretache_rosters::Scene;
use sabretache_source::{capitalised, counted, joined, tally};

use crate::Pictures;

pub(crate) fn of_card(scene: &Scene, pictures: &Pictures, card: Card) -> Face {
    let (program, thing) = (scene.program(), card.thing());
    Face {
        name: program.card_name(card),
        text: scene.text(thing, Key::Text),
        symbol: scene.text(thing, Key::Symbol).parse().unwrap_or_default(),
        once: scene.get(thing, Key::Once).is_yes(),
        note: match (scene.written(thing, Key::Cost), gist(scene, thing, Key::Cost)) {
            (Some(_), Gist::Constant(Value::Whole(cost))) => format!("Cost {cost}"),
            _ => String::new(),
        },
        style: pictures.style_given(program, thing),
        ..marked(scene, pictures, thing)
    }
}

/// A face with only a thing's picture, emblem and colour.
fn marked(scene: &Scene, pictures: &Pictures, thing: Thing) -> Face {
    Face {
        image: pictures.get(&thing).cloned(),
        emblem: pictures.emblems.get(&thing).cloned(),
        colour: pictures.colours.get(&thing).copied(),
        span: Some(scene.program().declared(thing).span),
        ..Face::default()
    }
}

/// The face of something that is dealt like a card but is never in a pile, with its kind in the corner.
pub(crate) fn of_thing(scene: &Scene, pictures: &Pictures, thing: Thing, symbol: Symbol) -> Face {
    let (program, [chips, text]) = (scene.program(), gifts(scene, thing));
    let text = joined([if chips.is_empty() { chips } else { format!("**{chips}**") }, text], "\n");
    Face {
        name: program.name(thing).to_owned(),
        text,
        symbol,
        note: capitalised(&program.kind(thing.kind).name),
        ..marked(scene, pictures, thing)
    }
}

/// What a characterization or a stratagem gives: any chips, and the rest.
pub(crate) fn gifts(scene: &Scene, thing: Thing) -> [String; 2] {
    let text = scene.text(thing, Key::Text);
    if thing.kind != KindId::CHARACTERIZATION {
        return [String::new(), text];
    }
    let chips = scene.get(thing, Key::Chips).whole().ok().filter(|&chips| chips != 0);
    let chips = chips.map_or(String::new(), |chips| format!("{}.", counted(chips, "morale chip")));
    [chips, if text.is_empty() { effect(scene, thing) } else { text }]
}

/// What a characterization's keys give, besides chips.
pub(crate) fn effect(scene: &Scene, card: Thing) -> String {
    let program = scene.program();
    let key =
        |name| program.find_field(card.kind, name).map_or(&Value::None, |id| scene.mustered.slot(id, card));
    let told = |verb: &str, what: String| if what.is_empty() { what } else { format!("{verb} {what}.") };
    let rolled = key("stratagems_count").whole().ok().filter(|&count| count > 0);
    let stratagems = tally(scene.things(card, Key::Stratagems)).into_iter().map(|(it, _)| program.name(it));
    let parts = [
        told("The deck gains", scene.show(key("cards"))),
        told("The deck loses", scene.show(key("cards_removed"))),
        told("Gives the stratagem", joined(stratagems, ", ")),
        told("Roll for", rolled.map_or(String::new(), |count| counted(count, "stratagem"))),
    ];
    joined(parts, " ")
}

/// What a key comes to, whether it is a formula or has a value.
pub(crate) fn gist(scene: &Scene, of: Thing, key: Key) -> Gist {
    let program = scene.program();
    match program.find_field(of.kind, key).and_then(|it| program.field(it).functions.get(of.index as usize)) {
        Some(function) => program.gists[function.0 as usize].clone(),
        None => Gist::Constant(scene.get(of, key).clone()),
    }
}
