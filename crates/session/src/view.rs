//! What one seat knows. Tracks come only through [`Game::knows`], and cards only through [`Game::cards`].
//! A unit or leader that is hidden from the seat is left out altogether.
//!
//! Lengths are in the scenario's measure. x runs east and y north, from the south-west corner.

use sabretache_engine::Game;
use sabretache_model::{Card, Key, KindId, Measure, Point, SeenBy, Storage, Thing, Value};
use serde::Serialize;

/// How a unit or leader that the enemy cannot see is marked for its own side.
const HIDDEN: &str = "Hidden";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    pub title: String,
    /// Whose view it is. None is the umpire's.
    pub viewer: Option<u32>,
    pub turn: u32,
    /// How many turns it may last, if the scenario or the players have said.
    pub turns: Option<u32>,
    /// `inches` or `cm`.
    pub measure: &'static str,
    /// The table's width and depth. It is none where there is no table, or it is a real one.
    pub size: Option<[f64; 2]>,
    /// The tracks and piles that belong to no seat.
    pub tracks: Vec<Reading>,
    pub piles: Vec<PileView>,
    pub seats: Vec<SeatView>,
    pub in_force: Vec<InForce>,
    pub units: Vec<UnitView>,
    pub leaders: Vec<LeaderView>,
    /// The later one lies on top.
    pub areas: Vec<AreaView>,
}

/// A field that has a `label`, and whose value the viewer knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reading {
    pub label: String,
    pub value: String,
    /// The value, if it is a yes or a no.
    pub yes: Option<bool>,
    /// Whether it is just what it was declared to start as.
    pub usual: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatView {
    pub name: String,
    /// Seats of one side have the same number.
    pub side: u32,
    pub colour: Option<String>,
    /// Only in the seat's own view and the umpire's.
    pub briefing: Option<String>,
    /// Its stratagems that have yet to happen, if the viewer knows them.
    pub waiting: Vec<CardCount>,
    pub tracks: Vec<Reading>,
    pub piles: Vec<PileView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PileView {
    pub name: String,
    /// Whether everybody can see its cards.
    pub open: bool,
    /// None if even that is secret.
    pub count: Option<usize>,
    /// The cards that the viewer can see, by name, those nearest the top first.
    pub cards: Vec<CardCount>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardCount {
    pub name: String,
    pub count: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct InForce {
    pub name: String,
    pub text: String,
    pub owner: Option<u32>,
    pub unit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnitView {
    pub name: String,
    pub seat: u32,
    pub command: Option<String>,
    pub troop: Option<String>,
    pub on_table: bool,
    /// Front left, front right, rear right, rear left. None if it is off the table, or that is a real one.
    pub corners: Option<[[f64; 2]; 4]>,
    /// Degrees clockwise from north.
    pub facing: Option<i32>,
    pub tracks: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LeaderView {
    pub name: String,
    pub seat: Option<u32>,
    pub at: Option<[f64; 2]>,
    pub tracks: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AreaView {
    pub name: String,
    /// `terrain`, `zone` or `objective`.
    pub sort: String,
    /// Its `kind`, such as woods.
    pub kind: Option<String>,
    /// Its outline or, if it has a `width`, its path. Empty until it has been given a place.
    pub points: Vec<[f64; 2]>,
    pub width: Option<f64>,
    pub tracks: Vec<Reading>,
}

impl View {
    /// The game as one seat knows it or, with none, as it is.
    pub fn of(game: &Game, viewer: Option<u32>) -> View {
        let (program, eyes) = (game.program(), Eyes { game, viewer });
        let size = game.get(Thing::SCENARIO, Key::Size).point().ok();
        let is_timed = game.settings().turns.is_some() || !game.get(Thing::SCENARIO, Key::Turns).is_none();
        View {
            title: program.title().to_owned(),
            viewer,
            turn: game.turn(),
            turns: is_timed.then(|| game.last_turn()),
            measure: if program.measure == Measure::Inches { "inches" } else { "cm" },
            size: size.filter(|_| !program.unit_seats.is_empty()).and_then(|size| eyes.place(size)),
            tracks: eyes.tracks(Thing::GAME),
            piles: eyes.piles(None),
            seats: program.things(KindId::SEAT).map(|seat| eyes.seat(seat)).collect(),
            in_force: game.in_force().filter_map(|entry| eyes.in_force(entry)).collect(),
            units: in_view(game, viewer, KindId::UNIT).map(|unit| eyes.unit(unit)).collect(),
            leaders: in_view(game, viewer, KindId::LEADER).map(|leader| eyes.leader(leader)).collect(),
            areas: game.areas().map(|area| eyes.area(area)).collect(),
        }
    }
}

/// The units or the leaders that a view lists, in its order.
pub fn in_view(game: &Game, viewer: Option<u32>, kind: KindId) -> impl Iterator<Item = Thing> {
    game.program()
        .things(kind)
        .filter(move |&it| !game.is_removed(it) && (viewer.is_none() || !game.is_hidden(it, viewer)))
}

/// Where a unit or a leader comes in a view's list of its kind.
fn place_in_view(game: &Game, viewer: Option<u32>, thing: Thing) -> Option<u32> {
    in_view(game, viewer, thing.kind).position(|it| it == thing).map(|place| place as u32)
}

struct Eyes<'a> {
    game: &'a Game,
    viewer: Option<u32>,
}

impl Eyes<'_> {
    /// A field's value, or none if there is no such field or it is a secret.
    fn value(&self, of: Thing, name: Key) -> &Value {
        let field = self.game.program().find_field(of.kind, name);
        match (field, self.viewer) {
            (Some(field), Some(seat)) if !self.game.knows(seat, field, of) => &Value::None,
            _ => self.game.get(of, name),
        }
    }

    fn words(&self, of: Thing, name: Key) -> Option<String> {
        let value = Some(self.value(of, name)).filter(|value| !value.is_none());
        value.map(|value| self.game.program().show(value)).filter(|words| !words.is_empty())
    }

    fn is_privy(&self, owner: Option<u32>) -> bool {
        self.viewer.is_none() || self.viewer == owner
    }

    fn length(&self, micrometres: i64) -> f64 {
        (micrometres as f64 * 1000.0 / self.game.program().measure.micrometres() as f64).round() / 1000.0
    }

    fn point(&self, point: Point) -> [f64; 2] {
        [self.length(point.x.into()), self.length(point.y.into())]
    }

    /// A place on the table, unless only the players know where things are.
    fn place(&self, point: Point) -> Option<[f64; 2]> {
        (!self.game.settings().real_table).then(|| self.point(point))
    }

    fn tracks(&self, of: Thing) -> Vec<Reading> {
        let (game, program) = (self.game, self.game.program());
        let reading = |&id| {
            let field = program.field(id);
            let has_value = matches!(field.storage, Storage::Track | Storage::Property | Storage::Option);
            let label = field.label.clone().filter(|_| has_value)?;
            let value = match self.viewer {
                Some(seat) if !game.knows(seat, id, of) => game.told(seat, id, of)?,
                _ => game.slot(id, of),
            };
            let is_blank = value.is_none() || matches!(value, Value::List(items) if items.is_empty());
            let yes = matches!(value, Value::Bool(_)).then(|| value.is_yes());
            let usual = *value == field.default;
            (!is_blank).then(|| Reading { label, value: program.show(value), yes, usual })
        };
        let mut readings: Vec<Reading> = program.kind(of.kind).fields.iter().filter_map(reading).collect();
        if game.is_hidden(of, None) && readings.iter().all(|it| it.label != HIDDEN) {
            readings.push(Reading {
                label: HIDDEN.into(),
                value: "yes".into(),
                yes: Some(true),
                usual: false,
            });
        }
        readings
    }

    fn piles(&self, owner: Option<u32>) -> Vec<PileView> {
        let program = self.game.program();
        let owned = (0..).zip(&program.piles).filter(|(_, pile)| pile.owner == owner);
        let view = |(index, pile): (u32, &sabretache_model::Pile)| {
            let cards = self.game.cards(index, self.viewer);
            let sees = |seen_by| match seen_by {
                SeenBy::All => true,
                SeenBy::Owner => self.is_privy(owner),
                SeenBy::None => self.viewer.is_none(),
            };
            let name = match pile.of.kind {
                KindId::SEAT | KindId::GAME => program.field(pile.field).name.replace('_', " "),
                _ => program.pile_name(index),
            };
            let count = (sees(pile.seen_by) || sees(pile.count_seen_by)).then_some(cards.len());
            PileView { name, open: pile.seen_by == SeenBy::All, count, cards: self.counted(&cards) }
        };
        owned.map(view).collect()
    }

    fn counted(&self, cards: &[Card]) -> Vec<CardCount> {
        let program = self.game.program();
        let seen = cards.iter().filter(|card| card.name != program.known.unseen_card);
        let describe = |(card, count): (Card, usize)| CardCount {
            name: program.card_name(card),
            count,
            text: self.words(card.thing(), Key::Text).unwrap_or_default(),
        };
        crate::events::tally(seen.copied()).into_iter().map(describe).collect()
    }

    fn seat(&self, seat: Thing) -> SeatView {
        let program = self.game.program();
        let waiting = |plan: Thing| CardCount {
            name: program.name(plan).to_owned(),
            count: 1,
            text: self.words(plan, Key::Text).unwrap_or_default(),
        };
        SeatView {
            name: program.name(seat).to_owned(),
            side: program.sides[seat.index as usize],
            colour: self.words(seat, Key::Colour),
            briefing: self.words(seat, Key::Briefing).filter(|_| self.is_privy(Some(seat.index))),
            waiting: self
                .value(seat, Key::Plans)
                .items()
                .iter()
                .flat_map(Value::thing)
                .map(waiting)
                .collect(),
            tracks: self.tracks(seat),
            piles: self.piles(Some(seat.index)),
        }
    }

    fn in_force(&self, [what, owner, unit]: [&Value; 3]) -> Option<InForce> {
        let index = |value: &Value| value.thing().ok().map(|thing| thing.index);
        let thing = what.thing().ok()?;
        let unit = match unit.thing() {
            Ok(unit) => Some(place_in_view(self.game, self.viewer, unit)?),
            Err(_) => None,
        };
        self.viewer.is_none_or(|seat| self.game.knows_in_force(seat, what, owner)).then(|| InForce {
            name: self.game.program().show(what),
            text: self.words(thing, Key::Text).unwrap_or_default(),
            owner: index(owner),
            unit,
        })
    }

    fn unit(&self, unit: Thing) -> UnitView {
        let program = self.game.program();
        let body = self.game.body(unit.index);
        let placed = body.filter(|_| !self.game.settings().real_table);
        let command = program.declared(unit).within.filter(|within| within.kind == KindId::COMMAND);
        UnitView {
            name: program.name(unit).to_owned(),
            seat: program.unit_seats[unit.index as usize],
            command: command.map(|command| program.name(command).to_owned()),
            troop: self.words(unit, Key::Troop),
            on_table: body.is_some(),
            corners: placed.map(|body| body.corners().map(|corner| self.point(corner))),
            facing: placed.map(|body| body.facing()),
            tracks: self.tracks(unit),
        }
    }

    fn leader(&self, leader: Thing) -> LeaderView {
        LeaderView {
            name: self.game.program().name(leader).to_owned(),
            seat: self.game.program().seat_of(leader),
            at: self.value(leader, Key::At).point().ok().and_then(|at| self.place(at)),
            tracks: self.tracks(leader),
        }
    }

    fn area(&self, area: Thing) -> AreaView {
        let (program, shape) = (self.game.program(), self.game.shape(area));
        AreaView {
            name: program.name(area).to_owned(),
            sort: program.kind(area.kind).name.clone(),
            kind: self.words(area, Key::Kind),
            points: shape.iter().flat_map(|shape| shape.points()).map(|&point| self.point(point)).collect(),
            width: shape.and_then(|shape| shape.path_width()).map(|width| self.length(width)),
            tracks: self.tracks(area),
        }
    }
}
