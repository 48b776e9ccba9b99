//! Where everything stands.

mod builtins;
mod figure;
mod hiding;
mod region;

use std::sync::Arc;

use sabretache_geometry::{Body, Point, Shape};
use sabretache_model::{KindId, Program, Thing, Value};
use smallvec::SmallVec;

pub(crate) use self::figure::Figure;
pub(crate) use self::hiding::Veil;
pub(crate) use self::region::{Region, SLACK};
use crate::{Game, State};

const CLUSTER: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Battlefield {
    size: Point,
    /// Each unit's, while it is on the table.
    bodies: Vec<Option<Body>>,
    /// The box round each. That of a unit which has been put out of sight stays.
    regions: Vec<Region>,
    /// The box round each [`CLUSTER`] of those in a row, which mostly stand together.
    clusters: Vec<Region>,
    /// For each unit, the list of enemies that it touches.
    contacts: Vec<Value>,
    /// For each of [`KindId::AREAS`], each thing's shape, once it has a place.
    shapes: Arc<[Vec<Option<Shape>>; 3]>,
    /// The units and leaders that are hidden, unless they touch an enemy or have been revealed.
    hidden: Vec<Thing>,
    /// The terrain that has been taken away, and the units that have been left out, in order.
    removed: Vec<Thing>,
}

impl Battlefield {
    pub fn new(program: &Program) -> Battlefield {
        let units = program.unit_seats.len();
        let (bodies, contacts) = (vec![None; units], vec![Value::list([]); units]);
        Battlefield {
            size: Point::default(),
            bodies,
            regions: vec![Region::NOWHERE; units],
            clusters: vec![Region::NOWHERE; units.div_ceil(CLUSTER)],
            contacts,
            shapes: Arc::default(),
            hidden: Vec::new(),
            removed: Vec::new(),
        }
    }

    /// Makes a place for something that a rule has made.
    pub fn admit(&mut self, thing: Thing) {
        if thing.kind == KindId::UNIT {
            self.bodies.push(None);
            self.regions.push(Region::NOWHERE);
            self.clusters.resize(self.regions.len().div_ceil(CLUSTER), Region::NOWHERE);
            self.contacts.push(Value::list([]));
        }
    }

    fn set_shape(&mut self, area: Thing, shape: Option<Shape>) {
        let Some(kind) = KindId::AREAS.iter().position(|&kind| kind == area.kind) else { return };
        let (shapes, at) = (&mut Arc::make_mut(&mut self.shapes)[kind], area.index as usize);
        shapes.resize(shapes.len().max(at + 1), None);
        shapes[at] = shape;
    }

    pub fn is_removed(&self, thing: Thing) -> bool {
        self.removed.binary_search(&thing).is_ok()
    }

    fn shape(&self, area: Thing) -> Option<&Shape> {
        let kind = KindId::AREAS.iter().position(|&kind| kind == area.kind)?;
        self.shapes[kind].get(area.index as usize)?.as_ref()
    }

    /// The units on the table that may be in a region, bar one.
    #[inline]
    fn others_in(&self, unit: u32, region: Region) -> SmallVec<[(u32, &Body); 16]> {
        let mut found = SmallVec::new();
        for (cluster, _) in self.clusters.iter().enumerate().filter(|(_, its)| region.meets(its)) {
            let members = (cluster as u32 * CLUSTER as u32..).zip(self.members(cluster));
            for (other, _) in members.filter(|&(other, its)| region.meets(its) && other != unit) {
                if let Some(body) = self.body(other) {
                    found.push((other, body));
                }
            }
        }
        found
    }

    fn members(&self, cluster: usize) -> &[Region] {
        self.regions.chunks(CLUSTER).nth(cluster).unwrap_or_default()
    }

    fn place(&mut self, unit: usize, body: Option<Body>) {
        self.bodies[unit] = body;
        self.regions[unit] = body.map_or(Region::NOWHERE, |body| Region::of(body.bounds()));
        let members = self.members(unit / CLUSTER).iter().copied();
        self.clusters[unit / CLUSTER] = members.fold(Region::NOWHERE, Region::with);
    }

    /// The next of some places that may be in a region. It is kept out of line, so that the loop has the processor's registers to itself.
    #[inline(never)]
    fn next_in<'a>(&self, places: &mut std::slice::Iter<'a, Value>, region: Region) -> Option<&'a Value> {
        let mut rest = places.clone();
        let found = rest.find(|place| self.may_be_in(place, &region));
        *places = rest;
        found
    }

    /// Among many places, the unit whose box is nearest to a region, bar one.
    #[inline(never)]
    fn likely_nearest(&self, places: &[Value], unit: Option<u32>, to: Region) -> Option<&Body> {
        let units = places.iter().filter_map(|place| match *place {
            Value::Thing(Thing { kind: KindId::UNIT, index }) if Some(index) != unit => Some(index),
            _ => None,
        });
        self.body(units.min_by_key(|&other| to.apart(&self.regions[other as usize]))?)
    }

    /// No only for a unit that is certainly outside a region.
    #[inline(always)]
    fn may_be_in(&self, place: &Value, region: &Region) -> bool {
        !matches!(place, Value::Thing(Thing { kind: KindId::UNIT, index }) if !region.meets(&self.regions[*index as usize]))
    }

    pub fn body(&self, unit: u32) -> Option<&Body> {
        self.bodies.get(unit as usize)?.as_ref()
    }

    pub fn contacts(&self, unit: u32) -> &Value {
        &self.contacts[unit as usize]
    }

    pub fn join(&mut self, a: u32, b: u32) {
        for (unit, other) in [(a, unit_value(b)), (b, unit_value(a))] {
            let mut touching = self.contacts[unit as usize].items().to_vec();
            if !touching.contains(&other) {
                touching.push(other);
                touching.sort_by_key(|unit| unit.thing().ok());
                self.contacts[unit as usize] = Value::list(touching);
            }
        }
    }

    pub fn part(&mut self, unit: u32) {
        if self.contacts[unit as usize].items().is_empty() {
            return;
        }
        let touched = std::mem::replace(&mut self.contacts[unit as usize], Value::list([]));
        for other in touched.items().iter().flat_map(Value::thing) {
            let touching = &mut self.contacts[other.index as usize];
            *touching = Value::list(touching.items().iter().filter(|&u| *u != unit_value(unit)).cloned());
        }
    }
}

fn unit_value(index: u32) -> Value {
    Value::Thing(Thing { kind: KindId::UNIT, index })
}

fn are_enemies(program: &Program, a: u32, b: u32) -> bool {
    let side = |unit: u32| program.sides[program.unit_seats[unit as usize] as usize];
    side(a) != side(b)
}

impl State {
    pub(crate) fn unit_count(&self) -> usize {
        self.table.bodies.len()
    }

    /// Lays out the table and its areas from their keys.
    pub(crate) fn survey(&mut self, program: &Program) {
        self.table.size = self.named(program, Thing::SCENARIO, "size").point().unwrap_or_default();
        let shapes =
            KindId::AREAS.map(|kind| program.things(kind).map(|area| self.shape_of(program, area)).collect());
        self.table.shapes = Arc::new(shapes);
    }

    pub(crate) fn survey_area(&mut self, program: &Program, area: Thing) {
        let shape = self.shape_of(program, area);
        self.table.set_shape(area, shape);
    }

    pub(crate) fn take_away(&mut self, thing: Thing) {
        if let Err(at) = self.table.removed.binary_search(&thing) {
            self.table.removed.insert(at, thing);
            self.table.set_shape(thing, None);
        }
    }

    /// The things of a kind that are in the game now.
    pub(crate) fn every(&self, program: &Program, kind: KindId) -> Value {
        Value::list(program.things(kind).filter(|&thing| !self.table.is_removed(thing)).map(Value::from))
    }

    fn shape_of(&self, program: &Program, area: Thing) -> Option<Shape> {
        if self.table.is_removed(area) {
            return None;
        }
        let key = |name| self.named(program, area, name);
        let points = |name| key(name).items().iter().flat_map(Value::point).collect::<Vec<Point>>();
        match (points("outline"), points("path")) {
            (outline, _) if !outline.is_empty() => Some(Shape::outline(&outline)),
            (_, path) if !path.is_empty() => Some(Shape::path(&path, key("width").length().ok()?)),
            _ => {
                let size = key("size").point().ok()?;
                Some(Shape::rectangle(key("at").point().ok()?, size.x.into(), size.y.into()))
            }
        }
    }

    /// Stands a unit somewhere, or takes it off the table, and brings its tracks into step.
    pub(crate) fn stand(&mut self, program: &Program, unit: u32, body: Option<Body>) {
        let known = program.known;
        let mut set = |base: u32, value: Value| self.tracks.set(base + unit, value);
        set(known.on_table, body.is_some().into());
        if let Some(body) = body {
            set(known.at, Value::Point(body.at()));
            set(known.facing, Value::Whole(body.facing().into()));
            set(known.width, Value::Length(body.width()));
            set(known.depth, Value::Length(body.depth()));
        }
        self.table.place(unit as usize, body);
    }

    fn find_contacts(&mut self, program: &Program, unit: u32) {
        self.table.part(unit);
        let Some(body) = &self.table.bodies[unit as usize] else { return };
        let others = self.table.others_in(unit, Region::of(body.bounds()).widened(SLACK));
        let touched =
            others.into_iter().filter(|&(other, its)| are_enemies(program, unit, other) && body.touches(its));
        for other in touched.map(|(other, _)| other).collect::<Vec<u32>>() {
            self.table.join(unit, other);
        }
    }
}

impl Game {
    /// The ground that a unit covers, if it is on the table.
    pub fn body(&self, unit: u32) -> Option<&Body> {
        self.state().table.body(unit)
    }

    /// The terrain, zones and objectives that are in the game now, from the lowest to the topmost.
    pub fn areas(&self) -> impl Iterator<Item = Thing> {
        KindId::AREAS
            .into_iter()
            .flat_map(|kind| self.program.things(kind))
            .filter(|&it| !self.is_removed(it))
    }

    /// Whether a rule has taken some terrain away.
    pub fn is_removed(&self, area: Thing) -> bool {
        self.state().table.is_removed(area)
    }

    /// The shape of some terrain, a zone or an objective, if it has been given a place.
    pub fn shape(&self, area: Thing) -> Option<&Shape> {
        self.state().table.shape(area)
    }
}
