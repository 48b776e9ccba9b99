//! What rule code can ask about the table, and do to it.

use sabretache_geometry::{Aspect, Body, clear_run, room_near};
use sabretache_model::{
    Builtin, EvalError, FieldId, Footprint, Key, KindId, List, Program, Shared, Thing, Value,
};

use super::figure::{FAR, Figure};
use super::{Region, SLACK, are_enemies, unit_value};
use crate::State;

impl State {
    #[inline(always)]
    pub(crate) fn on_table(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: &[&Value],
    ) -> Result<Value, EvalError> {
        let arg = |n: usize| args.get(n).copied().unwrap_or(&Value::None);
        let (a, b, c) = (arg(0), arg(1), arg(2));
        match builtin {
            Builtin::Put | Builtin::Lift => {
                let Some(unit) = unit_of(a) else { return Ok(Value::None) };
                let body = self.body(program, a)?.copied().filter(|_| builtin == Builtin::Put);
                self.stand(program, unit, body);
                self.find_contacts(program, unit);
            }
            Builtin::PlaceArea => {
                let area = a.thing()?;
                let at: FieldId = program.find_field(area.kind, Key::At).ok_or(EvalError::WrongSort)?;
                self.set(program, at, a, b.clone())?;
                self.survey_area(program, area);
            }
            Builtin::Moved | Builtin::SetContact => {}
            Builtin::Observe => return Ok(b.items().first().cloned().into()),
            Builtin::Standing => {
                let unit = a.thing()?.index;
                let size = |base: u32| self.tracks[(base + unit) as usize].length();
                let (at, facing, known) = (b.point()?, c.heading()?, &program.known);
                return Ok(footprint(unit, Body::new(at, facing, size(known.width)?, size(known.depth)?)));
            }
            Builtin::Distance
            | Builtin::Nearest
            | Builtin::Near
            | Builtin::Bearing
            | Builtin::Centre
            | Builtin::Inside
            | Builtin::Crosses
            | Builtin::Between
            | Builtin::Within
            | Builtin::AnyWithin => return self.between_figures(program, builtin, [a, b, c]),
            _ => return self.of_footprint(program, builtin, [a, b, c, arg(3)]),
        }
        Ok(Value::None)
    }

    pub(crate) fn body<'a>(
        &'a self,
        program: &Program,
        value: &'a Value,
    ) -> Result<Option<&'a Body>, EvalError> {
        Ok(if let Figure::Body(body) = self.figure(program, value)? { Some(body) } else { None })
    }

    #[inline(always)]
    pub(crate) fn between_figures(
        &self,
        program: &Program,
        builtin: Builtin,
        [a, b, c]: [&Value; 3],
    ) -> Result<Value, EvalError> {
        let figure = |value| self.figure(program, value);
        let is_other =
            |other: &Value| other.same_at_a_glance(a).map_or_else(|| other != a, |is_same| !is_same);
        let first = figure(a)?;
        Ok(match builtin {
            Builtin::Distance => Value::Length(first.distance(figure(b)?)),
            Builtin::Within => first.within(figure(b)?, c.length()?).into(),
            Builtin::Centre => first.centre().map(Value::Point).into(),
            Builtin::Inside => first.inside(figure(b)?).into(),
            Builtin::Bearing => {
                let ends = first.centre().zip(figure(b)?.centre());
                Value::Whole(ends.map_or(0, |(from, to)| from.bearing(to).into()))
            }
            Builtin::Nearest => {
                // Starting from a good guess, few need be measured. One at the same distance may still come before it.
                let own = first.region();
                let guess = self
                    .table
                    .likely_nearest(b.items(), unit_of(a), own)
                    .map(|it| first.distance(Figure::Body(it)));
                let mut nearest = (guess.map_or(FAR, |distance| FAR.min(distance + 1)), &Value::None);
                let mut around = guess.map_or(Region::EVERYWHERE, |distance| own.widened(distance + SLACK));
                let mut rest = b.items().iter();
                while let Some(other) = self.table.next_in(&mut rest, around) {
                    if is_other(other)
                        && let Some(distance) = first.distance_under(figure(other)?, nearest.0)
                    {
                        (nearest, around) = ((distance, other), own.widened(distance + SLACK));
                    }
                }
                nearest.1.clone()
            }
            Builtin::Near | Builtin::AnyWithin => {
                let length = c.length()?;
                let around = first.region().widened(length.max(0).saturating_add(SLACK));
                let mut near = List::default();
                let mut rest = b.items().iter();
                while let Some(other) = self.table.next_in(&mut rest, around) {
                    if is_other(other) && figure(other).is_ok_and(|its| first.within(its, length)) {
                        if builtin == Builtin::AnyWithin {
                            return Ok(true.into());
                        }
                        near.make_mut().push(other.clone());
                    }
                }
                if builtin == Builtin::Near { Value::List(near) } else { false.into() }
            }
            Builtin::Crosses => {
                let second = figure(b)?;
                let Some((from, to)) = first.eye().zip(second.centre()) else { return Ok(false.into()) };
                let screens = |area| match figure(area) {
                    Ok(its @ Figure::Shape(shape)) => {
                        area != b && shape.crosses(from, to) && !first.inside(its) && !second.inside(its)
                    }
                    _ => false,
                };
                c.items().iter().any(screens).into()
            }
            _ => {
                let Some((from, to)) = first.eye().zip(figure(b)?.centre()) else {
                    return Ok(Value::list([]));
                };
                let line = Region::of((from, from)).with(Region::of((to, to))).widened(SLACK);
                let others = self.table.others_in(unit_of(a).unwrap_or(u32::MAX), line).into_iter();
                let blocking =
                    others.filter(|&(other, body)| body.blocks(from, to) && Some(other) != unit_of(b));
                Value::list(blocking.map(|(other, _)| unit_value(other)))
            }
        })
    }

    /// The built-ins whose first argument is a unit or a footprint.
    #[inline(always)]
    pub(crate) fn of_footprint(
        &self,
        program: &Program,
        builtin: Builtin,
        args: [&Value; 4],
    ) -> Result<Value, EvalError> {
        let [a, b, c, d] = args;
        let (Some(unit), Some(body)) = (unit_of(a), self.body(program, a)?) else {
            return Ok(off_the_table(builtin));
        };
        let size = self.table.size;
        let is_enemy = |other: u32| are_enemies(program, unit, other);
        let degrees = |value: &Value| value.whole().map(|degrees| degrees.clamp(-360, 360) as i32);
        Ok(match builtin {
            Builtin::InArc => match self.figure(program, b)? {
                Figure::Body(other) => body.in_arc(other, degrees(c)?).into(),
                other => {
                    other.centre().map_or(Ok(false), |at| Ok(body.point_in_arc(at, degrees(c)?)))?.into()
                }
            },
            Builtin::Aspect => {
                aspect(self.body(program, b)?.map_or(Aspect::Front, |other| body.aspect(other)))
            }
            Builtin::FrontAspect => {
                let front = Body::new(body.at(), body.facing(), body.width(), 0);
                aspect(self.body(program, b)?.map_or(Aspect::Front, |other| front.aspect(other)))
            }
            Builtin::FrontTouches => {
                self.body(program, b)?.is_some_and(|other| body.front_touches(other)).into()
            }
            Builtin::Frontage => {
                Value::Length(self.body(program, b)?.map_or(0, |other| body.frontage_touching(other)))
            }
            Builtin::Overlapping => self.body(program, b)?.is_some_and(|other| body.overlaps(other)).into(),
            Builtin::Front => Value::Point(body.at()),
            Builtin::Shifted => footprint(unit, body.moved(b.heading()?, c.length()?)),
            Builtin::Wheeled => footprint(unit, body.wheeled(degrees(b)?)),
            Builtin::Pivoted => footprint(unit, body.pivoted(degrees(b)?)),
            Builtin::Resized => {
                footprint(unit, Body::new(body.at(), body.facing(), b.length()?, c.length()?))
            }
            Builtin::Fits => {
                let others = self.table.others_in(unit, Region::of(body.bounds()).widened(SLACK));
                (body.inside(size) && !others.iter().any(|(_, other)| body.overlaps(other))).into()
            }
            Builtin::RoomNear => {
                let avoided =
                    || b.items().iter().flat_map(Value::thing).filter_map(|area| self.table.shape(area));
                let others = self.table.others_in(unit, Region::EVERYWHERE);
                let others = others.iter().map(|&(_, other)| other);
                let room = room_near(body, size, others, |body| !avoided().any(|shape| shape.overlaps(body)));
                room.map(|body| footprint(unit, body)).into()
            }
            Builtin::RunToEdge => Value::Length(body.run_to_edge(b.heading()?, size)),
            Builtin::ClearRun => {
                let heading = b.heading()?;
                let length = c.length()?.min(body.run_to_edge(heading, size)).max(0);
                let others = self.table.others_in(unit, Region::swept(body, heading, length));
                let side = |enemies| others.iter().filter(move |it| is_enemy(it.0) == enemies).map(|it| it.1);
                Value::Length(if others.is_empty() {
                    length
                } else {
                    clear_run(body, heading, length, side(true), side(false))
                })
            }
            Builtin::RunTo => {
                let (heading, length) = (b.heading()?, c.length()?);
                let shape = self.table.shape(d.thing()?);
                shape.and_then(|shape| shape.run_to(body, heading, length)).map(Value::Length).into()
            }
            Builtin::TerrainMet => {
                let (heading, length) = (b.heading()?, c.length()?);
                let swept = Region::swept(body, heading, length);
                let is_met = |&feature: &Thing| {
                    let near =
                        self.table.shape(feature).filter(|shape| swept.meets(&Figure::Shape(shape).region()));
                    near.is_some_and(|shape| shape.run_to(body, heading, length).is_some())
                };
                Value::list(program.things(KindId::TERRAIN).filter(is_met).map(Value::Thing))
            }
            Builtin::Passed => {
                let (heading, length) = (b.heading()?, c.length()?);
                let met = |other: &Body| {
                    body.run_to(heading, length, other).is_some_and(|(meets, _)| meets < length)
                };
                let others = self.table.others_in(unit, Region::swept(body, heading, length));
                let passed = others.iter().filter(|&&(other, its)| !is_enemy(other) && met(its));
                Value::list(passed.map(|&(other, _)| unit_value(other)))
            }
            _ => return Err(EvalError::WrongSort),
        })
    }
}

/// What a question about a footprint comes to, for a unit that has none.
fn off_the_table(builtin: Builtin) -> Value {
    match builtin {
        Builtin::InArc | Builtin::FrontTouches | Builtin::Fits | Builtin::Overlapping => false.into(),
        Builtin::Frontage | Builtin::ClearRun | Builtin::RunToEdge => Value::Length(0),
        Builtin::Aspect | Builtin::FrontAspect => aspect(Aspect::Front),
        Builtin::Passed | Builtin::TerrainMet => Value::list([]),
        _ => Value::None,
    }
}

fn unit_of(value: &Value) -> Option<u32> {
    match value {
        Value::Thing(Thing { kind: KindId::UNIT, index }) => Some(*index),
        Value::Footprint(footprint) => Some(footprint.unit),
        _ => None,
    }
}

fn footprint(unit: u32, body: Body) -> Value {
    Value::Footprint(Shared::new(Footprint { unit, body }))
}

fn aspect(aspect: Aspect) -> Value {
    let index = match aspect {
        Aspect::Front => 0,
        Aspect::Flank => 1,
        Aspect::Rear => 2,
    };
    Value::Thing(Thing { kind: KindId::ASPECT, index })
}
