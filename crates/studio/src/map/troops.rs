//! Moves troops, and keeps all the others where they were.
//!
//! The game's rules set out whatever has no place of its own, so one new `at` may shift much else. Those rules are the
//! author's to change, and are not known here. So the edit is made, the table is set up again, and whatever has strayed
//! is given its place, until nothing has.

use std::collections::BTreeMap;

use sabretache_bots::Bot;
use sabretache_engine::{Game, Milestone};
use sabretache_geometry::Body;
use sabretache_model::{Key, KindId, Program, Thing};
use sabretache_rosters::Scene;
use sabretache_scenario::Scenario;

use super::draft::edited;
use super::poses::{self, Pose, members, standing};
use super::{Keys, Spot, forces, is_given, spot, written};
use crate::error::{HttpError, HttpResult};

pub const KINDS: [KindId; 3] = [KindId::COMMAND, KindId::UNIT, KindId::LEADER];

const COMPASS: [&str; 8] =
    ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];
/// The most times that strays are fetched back.
const ROUNDS: usize = 6;
/// Room is looked for in steps of this length, and so many of them each way.
const STEP: f64 = 0.5;
const REACH: i32 = 24;

type Poses = BTreeMap<Thing, Pose>;

/// The scenario with a unit, a leader or a whole command in a new pose, and why if that is not the one asked for.
pub fn placed(old: &Scenario, thing: Thing, asked: Pose) -> HttpResult<(Scenario, Option<String>)> {
    let scene = old.scene()?;
    let (program, game, name) = (&*old.program, &scene.set_up, old.program.name(thing));
    let size = game.get(Thing::SCENARIO, Key::Size).point().map_or([0.0; 2], |size| spot(program, size));
    if !(0..2).all(|axis| (0.0..=size[axis]).contains(&asked.at[axis])) {
        return Err(HttpError::new(format!("\"{name}\" must stay on the table.")));
    }
    let asked = Pose { facing: asked.facing.rem_euclid(360), ..asked };
    let from = Pose::of(game, thing).unwrap_or(Pose { facing: poses::facing(game, thing), ..asked });
    let movers = [vec![thing], members(program, thing)].concat();
    let shift = room(game, &movers, |pose| pose.carried(from, asked))
        .ok_or_else(|| HttpError::new(format!("There is no room there for \"{name}\".")))?;
    let carry = |pose: Pose| {
        let Pose { at, facing } = pose.carried(from, asked).shifted(shift);
        Pose { at: [0, 1].map(|axis| at[axis].min(size[axis]).max(0.0)), facing }
    };

    let (mut goals, mut keys) = (certain_poses(old, game), BTreeMap::new());
    for &mover in &movers {
        let Some(pose) = Pose::of(game, mover).or((mover == thing).then_some(from)) else { continue };
        let at = match mover.kind {
            KindId::COMMAND => anchor(&scene, mover).or(Pose::of(game, mover).is_none().then_some(pose)),
            _ if mover == thing => {
                Some(pose).filter(|&it| !it.is_at(carry(it)) || standing(game, thing).is_none())
            }
            _ => Some(pose).filter(|_| is_given(program, mover, Key::At)),
        };
        let turns = asked.facing != from.facing && (mover == thing || is_given(program, mover, Key::Facing));
        let facing = (turns && mover.kind != KindId::LEADER).then_some(carry(pose).facing);
        keys.insert(mover, keys_for(at.map(|it| carry(it).at), facing));
        match mover.kind {
            KindId::COMMAND => None,
            KindId::LEADER => goals.insert(mover, Pose { facing: 0, ..carry(pose) }),
            _ => goals.insert(mover, carry(pose)),
        };
    }

    let (new, now) = settled(edited(old, &forces::with_keys(old, &keys)?)?, &scene, &goals)?;
    let has_arrived =
        |it: &Thing| goals.get(it).is_none_or(|&goal| Pose::of(&now, *it).is_some_and(|it| it.is(goal)));
    let note = match (movers.iter().all(has_arrived), shift) {
        (false, _) => Some(format!("The game's rules for setting up do not leave \"{name}\" just there.")),
        (true, [0.0, 0.0]) => None,
        (true, _) => Some(format!("\"{name}\" stands in the nearest place where there is room.")),
    };
    Ok((new, note))
}

fn keys_for(at: Option<Spot>, facing: Option<i32>) -> Keys {
    let direction = |degrees: i32| match COMPASS.get(degrees as usize / 45).filter(|_| degrees % 45 == 0) {
        Some(&name) => name.to_owned(),
        None => degrees.to_string(),
    };
    let keys = [("at", at.map(written)), ("facing", facing.map(direction))];
    keys.into_iter().filter(|(_, value)| value.is_some()).collect()
}

/// The least shift that keeps some troops on the table and clear of the rest. Without it, the rest might give way.
fn room(game: &Game, movers: &[Thing], carry: impl Fn(Pose) -> Pose) -> Option<Spot> {
    let (program, size) = (game.program(), game.get(Thing::SCENARIO, Key::Size).point().ok()?);
    let bodies =
        program.things(KindId::UNIT).filter_map(|it| Some((it, standing(game, it)?, game.body(it.index)?)));
    let (moving, still): (Vec<_>, Vec<_>) = bodies.partition(|(unit, ..)| movers.contains(unit));
    let is_clear = |&shift: &Spot| {
        moving.iter().all(|&(_, pose, body)| {
            let pose = carry(pose).shifted(shift);
            let body = Body::new(pose.point(program), pose.facing, body.width(), body.depth());
            body.inside(size) && !still.iter().any(|(_, _, other)| body.overlaps(other))
        })
    };
    let mut steps: Vec<_> = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| [x, y])).collect();
    steps.sort_by_key(|[x, y]| x * x + y * y);
    steps.into_iter().map(|steps| steps.map(|count| f64::from(count) * STEP)).find(is_clear)
}

/// Those of the units and leaders that neither dice nor players seem to have a say in. Only these are held.
fn certain_poses(scenario: &Scenario, game: &Game) -> Poses {
    let program = &scenario.program;
    let things = program.things(KindId::UNIT).chain(program.things(KindId::LEADER));
    let mut poses: Poses = things.filter_map(|it| Some((it, Pose::of(game, it)?))).collect();
    for seed in 1..=3 {
        let Ok((mut other, mut driver)) = scenario.start(seed, vec![Bot::Random; program.sides.len()]) else {
            continue;
        };
        if driver.advance_to(&mut other, Milestone::SetUp).is_ok() {
            poses.retain(|&thing, pose| Pose::of(&other, thing).is_some_and(|it| it.is(*pose)));
        }
    }
    poses
}

/// A force's own units that the rules set out.
fn loose_units(program: &Program, force: Option<Thing>) -> Vec<Thing> {
    let is_loose = |&it: &Thing| program.declared(it).within == force && !is_given(program, it, Key::At);
    program.things(KindId::UNIT).filter(is_loose).collect()
}

/// A command's `at`, or else the one that is likeliest to set its units out as they are.
fn anchor(scene: &Scene, command: Thing) -> Option<Pose> {
    let (program, facing) = (scene.program(), poses::facing(&scene.set_up, command));
    match scene.get(command, Key::At).point() {
        Ok(at) => Some(Pose { at: spot(program, at), facing }),
        Err(_) => poses::front(&scene.set_up, &loose_units(program, Some(command)), facing),
    }
}

/// The draft that comes nearest to the goals, and its table.
fn settled(mut draft: Scenario, first: &Scene, goals: &Poses) -> HttpResult<(Scenario, Game)> {
    let (mut best, mut tries, mut rounds) = (None::<(f64, Scenario, Game)>, BTreeMap::new(), 0..ROUNDS);
    loop {
        let scene = draft.scene()?;
        let stray = |(&thing, &goal): (&Thing, &Pose)| {
            Some((thing, Pose::of(&scene.set_up, thing).filter(|it| !it.is(goal))?))
        };
        let strays: Poses = goals.iter().filter_map(stray).collect();
        let error = strays.iter().map(|(thing, pose)| 1.0 + pose.distance(goals[thing])).sum();
        let keys = corrections(first, &scene, goals, &strays, &mut tries);
        let next = (rounds.next().is_some() && !keys.is_empty())
            .then(|| edited(&draft, &forces::with_keys(&draft, &keys)?));
        let kept = best.take().filter(|best| best.0 <= error).unwrap_or((error, draft, scene.set_up));
        match next {
            Some(Ok(next)) => (draft, best) = (next, Some(kept)),
            _ => return Ok((kept.1, kept.2)),
        }
    }
}

/// The fewest keys that may fetch the strays back: a command's before its units', and theirs before a leader's.
fn corrections(
    first: &Scene,
    now: &Scene,
    goals: &Poses,
    strays: &Poses,
    tries: &mut BTreeMap<Thing, u8>,
) -> BTreeMap<Thing, Keys> {
    let (program, mut keys) = (now.program(), BTreeMap::new());
    // One that stands apart from its `at` is moved on by some rule, which is allowed for.
    let pinned = |thing: Thing| {
        let (goal, pose) = (*goals.get(&thing)?, Pose::of(&now.set_up, thing)?);
        let at = match now.get(thing, Key::At).point().map(|at| spot(program, at)) {
            Ok(_) if pose.is_at(goal) => None,
            Ok(at) => Some([0, 1].map(|axis| at[axis] + goal.at[axis] - pose.at[axis])),
            Err(_) => Some(goal.at),
        };
        Some((thing, keys_for(at, (pose.facing != goal.facing).then_some(goal.facing))))
    };
    for kind in [KindId::UNIT, KindId::LEADER] {
        for &stray in
            strays.keys().filter(|it| it.kind == kind && tries.get(it).is_none_or(|&count| count < 3))
        {
            let force = program.declared(stray).within;
            let is_loose = kind == KindId::UNIT && !is_given(program, stray, Key::At);
            let group = if is_loose { loose_units(program, force) } else { vec![stray] };
            let is_adrift = |&command: &Thing| {
                let is_whole = group == loose_units(first.program(), force);
                is_whole && command.kind == KindId::COMMAND && !is_given(program, command, Key::At)
            };
            match force.filter(is_adrift).and_then(|command| Some((command, anchor(first, command)?))) {
                Some((command, pose)) => _ = keys.insert(command, keys_for(Some(pose.at), None)),
                None => keys.extend(group.into_iter().filter_map(pinned)),
            }
        }
        if !keys.is_empty() {
            break;
        }
    }
    keys.keys().for_each(|&thing| *tries.entry(thing).or_default() += 1);
    keys
}

/// Leaves a command's troops to the rules again. One that is not on the table loses its own place too.
pub fn lined_up(old: &Scenario, command: Thing) -> HttpResult<Scenario> {
    let scene = old.scene()?;
    let (program, game, members) = (&*old.program, &scene.set_up, members(&old.program, command));
    let unset = |thing| {
        let given = [Key::At, Key::Facing].into_iter().filter(|&key| is_given(program, thing, key));
        (thing, given.map(|key| (key.name(), None)).collect())
    };
    let mut keys: BTreeMap<Thing, Keys> = members.iter().copied().map(unset).collect();
    let front = poses::front(game, &members, poses::facing(game, command));
    keys.extend([front.map_or_else(|| unset(command), |it| (command, keys_for(Some(it.at), None)))]);
    let mut goals = certain_poses(old, game);
    goals.retain(|thing, _| !members.contains(thing));
    let draft = edited(old, &forces::with_keys(old, &keys)?)?;
    let draft = edited(&draft, &forces::counted_together(&draft, command))?;
    Ok(settled(draft, &scene, &goals)?.0)
}
