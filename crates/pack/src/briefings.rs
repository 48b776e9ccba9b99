//! What everybody is told before the game, and what each seat alone is.

use sabretache_engine::Event;
use sabretache_model::{CoreKind, FieldId, Gist, Key, KindId, SeenBy, Thing, Value};
use sabretache_print::{Entry, Pack, Section};
use sabretache_rosters::{NOT_ALL_TRIED, Scene};
use sabretache_source::{Code, Diagnostic, capitalised, counted, grouped, joined, listed, tally};

use crate::faces::{gifts, gist};
use crate::map::worth;
use crate::reference::written;

/// A limit of this many turns is there only to stop bots that never finish.
const ENDLESS: u32 = 200;

pub(crate) fn fill(scene: &Scene, pack: &mut Pack) {
    let (told, is_sure) = scene.always_said();
    let doubt = (!is_sure || !scene.survey().is_complete).then(|| Entry::new("", NOT_ALL_TRIED));
    let at_set_up = said(&told, None).into_iter().chain(doubt).collect();
    let sections = [("The game", game(scene)), ("Victory", victory(scene)), ("At set-up", at_set_up)];
    pack.sections = sections.into_iter().filter_map(section).collect();
    pack.turns = turns(scene);
    pack.warnings.extend(victories(scene).filter_map(|it| without_words(scene, it)));
    for (seat, page) in scene.program().things(KindId::SEAT).zip(&mut pack.seats) {
        page.briefing = scene.text(seat, Key::Briefing);
        page.hidden = Some(crate::secrets::places(scene, seat));
        let secrets = [
            ("Your characterization", described(scene, scene.held(seat, KindId::CHARACTERIZATION))),
            ("Your stratagems", described(scene, scene.held(seat, KindId::STRATAGEM))),
            ("Off the table", off_table(scene, seat)),
            ("Known to you", [said(&told, Some(seat.index)), known(scene, seat)].concat()),
            ("Orders for a solo opponent", plans(scene, seat)),
        ];
        page.secrets = secrets.into_iter().filter_map(section).collect();
    }
}

fn section((heading, entries): (&str, Vec<Entry>)) -> Option<Section> {
    (!entries.is_empty()).then(|| Section { heading: heading.to_owned(), text: String::new(), entries })
}

fn turns(scene: &Scene) -> Option<u32> {
    Some(scene.mustered.last_turn()).filter(|&turns| turns < ENDLESS)
}

fn game(scene: &Scene) -> Vec<Entry> {
    let program = scene.program();
    let sides = grouped(program.things(KindId::SEAT).map(|it| (program.sides[it.index as usize], it)));
    let side = |(_, seats): &(u32, Vec<Thing>)| listed(seats.iter().map(|&seat| program.name(seat)), "and");
    let size = scene.get(Thing::SCENARIO, Key::Size).point().ok().filter(|_| crate::map::has_table(scene));
    let size = size
        .map(|it| format!("{} by {}", program.measure.show(it.x.into()), program.measure.show(it.y.into())));
    let edges = program.things(KindId::SEAT).filter_map(|seat| {
        Some(format!("{} {}", program.name(seat), compass(scene, scene.set_up.get(seat, Key::Edge))?))
    });
    let variants = program.switches.iter().map(|switch| program.name(switch.variant));
    let entries = [
        ("Sides", joined(sides.iter().map(side), " against ")),
        ("Length", turns(scene).map_or(String::new(), |turns| format!("At most {}", counted(turns, "turn")))),
        ("Table", size.unwrap_or_default()),
        ("Edges", joined(edges, ", ")),
        ("Variants", joined(variants, ", ")),
    ];
    entries
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| Entry::new(label, text))
        .collect()
}

/// A direction or a table edge in words.
fn compass(scene: &Scene, direction: &Value) -> Option<String> {
    match direction {
        Value::None => None,
        Value::Whole(degrees) if degrees % 90 == 0 => {
            Some(["north", "east", "south", "west"][degrees.rem_euclid(360) as usize / 90].to_owned())
        }
        Value::Whole(degrees) => Some(format!("{degrees}°")),
        word => Some(scene.show(word)),
    }
}

fn victory(scene: &Scene) -> Vec<Entry> {
    let program = scene.program();
    let objectives = program.things(KindId::OBJECTIVE).map(|it| {
        Entry::new(program.name(it), joined([scene.text(it, Key::Text), sentence(worth(scene, it))], " "))
    });
    objectives.chain(victories(scene).map(|it| Entry::new(program.name(it), condition(scene, it)))).collect()
}

fn victories(scene: &Scene) -> impl Iterator<Item = Thing> {
    scene.program().core_kind(CoreKind::Victory).into_iter().flat_map(|kind| scene.program().things(kind))
}

/// Whether there is a `when` that is not always so, and no `text` to say what it is.
fn lacks_words(scene: &Scene, victory: Thing) -> bool {
    let is_always = matches!(gist(scene, victory, Key::When), Gist::Constant(it) if it.is_yes());
    !is_always && scene.text(victory, Key::Text).is_empty()
}

fn without_words(scene: &Scene, victory: Thing) -> Option<Diagnostic> {
    let when = scene.written(victory, Key::When).filter(|_| lacks_words(scene, victory))?;
    let message = "This way to win has no words, so players will see its source.";
    let help = "Say when it is won, in its braces: text: \"Three units hold the bridge.\"";
    Some(Diagnostic::warning(Code::RuleWithoutWords, message).at(when).help(help))
}

/// `Three units stand on the road. Immediate victory for French.`
fn condition(scene: &Scene, victory: Thing) -> String {
    let source = written(scene, victory, Key::When).filter(|_| lacks_words(scene, victory));
    let when = source.map_or_else(|| scene.text(victory, Key::Text), |when| format!("When {when}."));
    let prize = match gist(scene, victory, Key::Points) {
        _ if scene.get(victory, Key::Sudden).is_yes() => "Immediate victory".to_owned(),
        Gist::Constant(Value::Whole(1)) => "1 point".to_owned(),
        Gist::Constant(points) => format!("{} points", scene.show(&points)),
        _ => format!("As many points as {}", written(scene, victory, Key::Points).unwrap_or_default()),
    };
    joined([when, sentence(joined([prize, scene.text(victory, Key::Army)], " for "))], " ")
}

/// Each plan in the author's words if he gives any, and otherwise in the rules' with its conditions as he wrote them.
pub(crate) fn plans(scene: &Scene, seat: Thing) -> Vec<Entry> {
    let mut earlier = Vec::new();
    let entry = |(plan, [whose, order]): (Thing, [String; 2])| {
        let when = written(scene, plan, "when").map(|when| format!("Stay where you are until {when}."));
        let until = written(scene, plan, "until").map(|until| format!("That is over when {until}."));
        let own = Some(scene.text(plan, Key::Text)).filter(|text| !text.is_empty());
        let label = if earlier.contains(&whose) { format!("{whose}, next") } else { whose.clone() };
        earlier.push(whose);
        Entry::new(label, own.unwrap_or_else(|| joined(when.into_iter().chain([order]).chain(until), " ")))
    };
    scene.plans(seat).into_iter().map(entry).collect()
}

fn sentence(words: String) -> String {
    if words.is_empty() { words } else { capitalised(&words) + "." }
}

fn described(scene: &Scene, things: Vec<Thing>) -> Vec<Entry> {
    let entry = |(thing, count): (Thing, u32)| {
        let times = if count > 1 { format!(" × {count}") } else { String::new() };
        Entry::new(format!("{}{times}", scene.program().name(thing)), joined(gifts(scene, thing), " "))
    };
    tally(things).into_iter().map(entry).collect()
}

fn off_table(scene: &Scene, seat: Thing) -> Vec<Entry> {
    let commands = scene.things(seat, Key::Commands).into_iter();
    commands
        .filter_map(|it| {
            Some(Entry::new(scene.program().name(it), sentence(crate::rosters::arrival(scene, it)?)))
        })
        .collect()
}

/// What is said to one seat or, with none, to everybody.
fn said(events: &[Event], seat: Option<u32>) -> Vec<Entry> {
    let entry = |event: &Event| match event {
        Event::Say { text, to } if *to == seat => Some(Entry::new("", text)),
        _ => None,
    };
    events.iter().filter_map(entry).collect()
}

/// The secret tracks that a seat knows and its roster does not show, unless chance settles them.
fn known(scene: &Scene, seat: Thing) -> Vec<Entry> {
    let (program, game) = (scene.program(), &scene.set_up);
    let mut entries = Vec::new();
    for (id, field) in (0..).map(FieldId).zip(&program.fields) {
        let is_authors = !program.sources.is_bundled(field.span) || field.label.is_some();
        if field.seen_by == SeenBy::All || !field.is_stored() || !is_authors {
            continue;
        }
        for thing in program.things(field.kind).filter(|&thing| game.knows(seat.index, id, thing)) {
            let value = game.slot(id, thing);
            let is_on_roster = field.label.is_some() && program.seat_of(thing) == Some(seat.index);
            let is_certain = !scene.survey().varying.contains(&(id, thing));
            if !is_on_roster && *value != Value::None && *value != field.default && is_certain {
                let of = if thing == Thing::GAME || thing == seat { "" } else { program.name(thing) };
                entries.push(Entry::new(joined([&*field.heading(), of], ", "), scene.show(value)));
            }
        }
    }
    entries
}
