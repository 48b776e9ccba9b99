//! Where units, leaders and commands stand.

use sabretache_engine::Game;
use sabretache_model::{Key, KindId, Point, Program, Thing};
use serde::{Deserialize, Serialize};

use super::{Spot, is_given, length, spot};

/// Places that are nearer than this are the same. It is a little more than is lost in writing one.
const NEAR: f64 = 0.03;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pose {
    /// The middle of the front.
    pub at: Spot,
    /// Degrees clockwise from north.
    pub facing: i32,
}

impl Pose {
    /// One that is not yet on the table has a pose only if it has been given a place to arrive at.
    pub fn of(game: &Game, thing: Thing) -> Option<Pose> {
        let program = game.program();
        let given = || {
            Some(Pose {
                at: spot(program, game.get(thing, Key::At).point().ok()?),
                facing: facing(game, thing),
            })
        };
        match thing.kind {
            KindId::UNIT => standing(game, thing).or_else(given),
            KindId::COMMAND => front(game, &members(program, thing), facing(game, thing)).or_else(given),
            _ => given(),
        }
    }

    pub fn distance(self, other: Pose) -> f64 {
        (self.at[0] - other.at[0]).hypot(self.at[1] - other.at[1])
    }

    pub fn is_at(self, other: Pose) -> bool {
        self.distance(other) < NEAR
    }

    pub fn is(self, other: Pose) -> bool {
        self.is_at(other) && self.facing == other.facing
    }

    pub fn shifted(self, [east, north]: Spot) -> Pose {
        Pose { at: [self.at[0] + east, self.at[1] + north], ..self }
    }

    /// Where it goes when something that it is part of goes from one pose to another.
    pub fn carried(self, from: Pose, to: Pose) -> Pose {
        let turn = to.facing - from.facing;
        let offset = turned([self.at[0] - from.at[0], self.at[1] - from.at[1]], turn);
        Pose { at: to.at, facing: (self.facing + turn).rem_euclid(360) }.shifted(offset)
    }

    pub fn point(self, program: &Program) -> Point {
        let [x, y] = self.at.map(|part| (part * program.measure.micrometres() as f64).round() as i32);
        Point { x, y }
    }
}

fn turned([x, y]: Spot, clockwise: i32) -> Spot {
    let (sin, cos) = f64::from(clockwise).to_radians().sin_cos();
    [x * cos + y * sin, y * cos - x * sin]
}

pub fn standing(game: &Game, unit: Thing) -> Option<Pose> {
    let body = game.body(unit.index).filter(|_| unit.kind == KindId::UNIT)?;
    Some(Pose { at: spot(game.program(), body.at()), facing: body.facing() })
}

/// The army or command that a thing is in, and each that that is in.
pub fn holders(program: &Program, thing: Thing) -> impl Iterator<Item = Thing> {
    std::iter::successors(program.declared(thing).within, |&it| program.declared(it).within)
}

/// The commands, units and leaders in a force, at any depth, but for those that rules have made.
pub fn members(program: &Program, force: Thing) -> Vec<Thing> {
    let things =
        [KindId::COMMAND, KindId::UNIT, KindId::LEADER].into_iter().flat_map(|it| program.things(it));
    things.filter(|&it| !program.declared(it).is_made && holders(program, it).any(|it| it == force)).collect()
}

/// What it is given, or else the way that the troops nearest to it in the order of battle face.
pub fn facing(game: &Game, thing: Thing) -> i32 {
    let program = game.program();
    let of_force = |force| {
        let units = members(program, force).into_iter().filter_map(|it| Some((it, standing(game, it)?)));
        units.min_by_key(|&(unit, _)| is_given(program, unit, Key::Facing)).map(|(_, pose)| pose.facing)
    };
    let mut outwards =
        [thing].into_iter().chain(holders(program, thing)).filter(|_| thing.kind != KindId::LEADER);
    outwards.find_map(|it| game.get(it, Key::Facing).heading().ok().or_else(|| of_force(it))).unwrap_or(0)
}

/// The middle of the front of those of some things that are units on the table.
pub fn front(game: &Game, things: &[Thing], facing: i32) -> Option<Pose> {
    let ends = |&unit: &Thing| {
        let [across, ahead] = turned(standing(game, unit)?.at, -facing);
        let half = length(game.program(), game.body(unit.index)?.width()) / 2.0;
        Some([across - half, across + half, ahead])
    };
    let widest = |a: [f64; 3], b: [f64; 3]| [a[0].min(b[0]), a[1].max(b[1]), a[2].max(b[2])];
    let [left, right, ahead] = things.iter().filter_map(ends).reduce(widest)?;
    Some(Pose { at: turned([(left + right) / 2.0, ahead], facing), facing })
}
