//! The armies as they are written, beside what was rolled for them.

use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_rosters::{Scene, labelled};
use sabretache_source::{counted as so_many, joined, tally};
use serde::{Deserialize, Serialize};

use super::draft::{Draft, Subject, Target};
use super::keys::{self, Control, More};
use super::{counted, forces};
use crate::error::HttpResult;
use crate::folder::{Folder, Texts, TextsRequest};
use crate::variants;

const ARMY: &[Key] = &[Key::Colour, Key::Edge, Key::List, Key::Briefing];
const COMMAND: &[Key] = &[Key::Arrives];
const LEADER: &[Key] = &[Key::Quality];
const UNIT: &[Key] = &[Key::Troop, Key::Quality];

#[derive(Deserialize)]
pub struct ArmiesRequest {
    texts: Texts,
    /// What is to have the rest of its keys shown.
    open: Option<Target>,
}

#[derive(Serialize)]
pub struct Armies {
    /// What the game calls one of them.
    word: String,
    has_troops: bool,
    /// Whether the muster could be rolled.
    is_rolled: bool,
    sides: usize,
    armies: Vec<Force>,
}

/// What an army, a command, a leader and a row of units all have.
#[derive(Serialize)]
struct Part {
    target: Target,
    /// Empty for counted units.
    name: String,
    /// Whether the author declared it.
    is_own: bool,
    /// A leader who has been supplied cannot be, since another would be.
    can_be_deleted: bool,
    controls: Vec<Control>,
    /// What the muster has made of it.
    notes: Vec<String>,
    more: Option<More>,
}

#[derive(Serialize)]
struct Force {
    #[serde(flatten)]
    part: Part,
    leader: Option<Part>,
    rows: Vec<Row>,
    commands: Vec<Force>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    part: Part,
    count: Option<i64>,
}

pub fn show(folder: &Folder, ArmiesRequest { texts, open }: ArmiesRequest) -> HttpResult<Armies> {
    let draft = &Draft::sound(folder, &texts)?;
    let program = draft.program();
    Ok(Armies {
        word: forces::seat_word(draft).to_owned(),
        has_troops: draft.has_troops(),
        is_rolled: draft.scene().is_some(),
        sides: tally(&program.sides).len(),
        armies: program.things(KindId::SEAT).map(|seat| force(draft, seat, open)).collect(),
    })
}

/// Whether the game is one of armies. Nothing is compiled, so that it can be asked after every change.
pub fn is_battle(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<bool> {
    Ok(variants::is_loaded(&folder.input(&texts)?.load(), variants::CORE))
}

fn force(draft: &Draft, of: Thing, open: Option<Target>) -> Force {
    let program = draft.program();
    let within = |kind| program.things(kind).filter(move |&thing| program.declared(thing).within == Some(of));
    let part = |target: Target, subject: &Subject, main: &[Key], notes: Vec<String>| {
        let declared = program.declared(subject.thing);
        let mut controls = keys::controls(draft, subject, main);
        controls.iter_mut().for_each(|control| adapt(draft, subject, control));
        Part {
            target,
            name: if subject.count.is_some() { String::new() } else { declared.name.clone() },
            is_own: draft.is_own(declared.span),
            can_be_deleted: forces::unnamed_leaders_force(program, subject.thing).is_none(),
            controls,
            notes,
            more: (open == Some(target)).then(|| keys::more(draft, subject, main, forces::is_part)),
        }
    };
    let row = |(at, (subject, units)): (usize, (Subject, Vec<Thing>))| Row {
        part: part(
            Target::row(of, at),
            &subject,
            UNIT,
            draft.scene().map(|scene| of_units(draft, scene, &subject, &units)).unwrap_or_default(),
        ),
        count: subject.count.and_then(|count| counted::tally(draft, count)).map(|tally| tally.number),
    };
    let (main, notes) = match draft.scene() {
        _ if of.kind == KindId::COMMAND => (COMMAND, Vec::new()),
        scene => (ARMY, scene.map(|scene| of_army(scene, of)).unwrap_or_default()),
    };
    Force {
        part: part(Target::of(of), &of.into(), main, notes),
        leader: within(KindId::LEADER).next().map(|it| part(Target::of(it), &it.into(), LEADER, Vec::new())),
        rows: counted::rows(draft, of).into_iter().enumerate().map(row).collect(),
        commands: within(KindId::COMMAND).map(|command| force(draft, command, open)).collect(),
    }
}

/// Gives a control what its key alone does not tell.
fn adapt(draft: &Draft, subject: &Subject, control: &mut Control) {
    if control.key == Key::Troop.name() {
        // A count names its troop, and so may a `from`.
        control.required = true;
        if let Some(troop) =
            draft.program().declared_value(subject.thing, Key::Troop).filter(|_| control.value.is_null())
        {
            let counted = subject.count.and_then(|count| counted::tally(draft, count));
            control.value = counted.map_or_else(|| draft.program().show(troop), |tally| tally.troop).into();
        }
    } else if control.key == Key::Quality.name() && is_rolled(draft, subject, control) {
        let is_known = subject.count.is_none() && !control.usual.is_empty();
        control.blank = if is_known { format!("{} (rolled)", control.usual) } else { "Rolled".to_owned() };
    }
}

/// Whether nothing above or behind a unit or a leader would give it a quality.
fn is_rolled(draft: &Draft, subject: &Subject, control: &Control) -> bool {
    let (program, thing) = (draft.program(), subject.thing);
    let troop = program.declared_value(thing, Key::Troop).and_then(|troop| troop.thing().ok());
    let forces = std::iter::successors(program.declared(thing).within, |&it| program.declared(it).within);
    let mut givers = forces.chain(troop).filter(|_| thing.kind == KindId::UNIT);
    let is_given = |it: Thing| {
        program.find_field(it.kind, Key::Quality).is_some_and(|id| program.keys.contains_key(&(id, it.index)))
    };
    let is_inherited = control.value.is_null() && subject.count.is_none() && is_given(thing);
    !is_inherited && !givers.any(is_given)
}

fn points(scene: &Scene, price: &Value) -> Option<String> {
    (!price.is_none()).then(|| {
        format!("{} {}", scene.show(price), if *price == Value::Whole(1) { "point" } else { "points" })
    })
}

fn of_units(draft: &Draft, scene: &Scene, subject: &Subject, units: &[Thing]) -> Vec<String> {
    let given = keys::control(draft, subject, Key::Quality).map(|control| control.value).unwrap_or_default();
    let qualities =
        tally(units.iter().map(|&unit| scene.text(unit, Key::Quality)).filter(|it| !it.is_empty()));
    let is_told = subject.count.is_none() || qualities.iter().all(|(quality, _)| given == *quality);
    let qualities = qualities.into_iter().map(|(quality, count)| format!("{count} {quality}"));
    let prices = tally(units.iter().filter_map(|&unit| points(scene, scene.price(unit))));
    let prices = prices
        .into_iter()
        .map(|(price, count)| if units.len() > 1 { format!("{count} at {price}") } else { price });
    let placed = if subject.count.is_some_and(counted::is_placed) { "Placed on the map" } else { "" };
    let notes = [joined(qualities.filter(|_| !is_told), ", "), joined(prices, ", "), placed.to_owned()];
    notes.into_iter().filter(|note| !note.is_empty()).collect()
}

fn of_army(scene: &Scene, seat: Thing) -> Vec<String> {
    let units = scene.things(seat, Key::Units).len();
    let mut limits =
        std::iter::once(seat).chain(scene.things(seat, Key::List)).map(|it| scene.get(it, Key::Points));
    let cost = match (scene.price(seat), limits.find(|limit| !limit.is_none())) {
        (price, Some(limit)) if !price.is_none() => {
            points(scene, limit).map(|limit| format!("{} of {limit}", scene.show(price)))
        }
        (price, _) => points(scene, price),
    };
    let size = [so_many(units, "unit")].into_iter().chain(cost).filter(|_| units > 0);
    let tracks = labelled(scene, seat).filter(|(_, value)| matches!(value, Value::Whole(1..)));
    let tracks = tracks.map(|(field, value)| format!("{}: {}", field.heading(), scene.show(value)));
    let drawn = [KindId::CHARACTERIZATION, KindId::STRATAGEM].into_iter().filter_map(|kind| {
        let names = joined(scene.held(seat, kind).into_iter().map(|thing| scene.name(thing)), ", ");
        (!names.is_empty())
            .then(|| format!("{}: {names}", sabretache_source::heading(&scene.program().kind(kind).name)))
    });
    size.chain(tracks).chain(drawn).collect()
}
