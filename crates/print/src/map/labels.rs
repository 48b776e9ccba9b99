//! Finds room for names and numbers, clear of the troops and of each other.
//!
//! Each label takes the cheapest free place. Places on or beside its feature cost least. Any other has a line to it.

use kurbo::{Point, Rect, Vec2};

use super::ground::placing;
use super::region::{Region, right_of, xy};
use super::space::{Backdrop, Patch, Patches, rings};
use super::troops::NOSE;
use crate::Colour;
use crate::drawing::{Drawing, Pen, circle};

/// Between a label and what it stands beside. One that is further than `TOUCHING` has a line.
const GAP: f64 = 0.9;
const TOUCHING: f64 = 3.5;

/// What is paid for a line, for each point of its length, and for crossing something with it.
const LINE: f64 = 5.0;
const LENGTH: f64 = 0.1;
const CROSSING: f64 = 7.0;
/// For lying wholly on lines, for lying wholly on other terrain, and for touching another's piece.
const HIDING: f64 = 24.0;
const STRAYING: f64 = 6.0;
const CROWDING: f64 = 3.0;

/// One way to set a label, with its middle at the origin.
pub(super) struct Form {
    pub drawing: Drawing,
    pub half: Vec2,
}

pub(super) enum Subject<'a> {
    /// A unit, whose number is best behind it, or a flag.
    Piece(Patch),
    /// With its place among the terrain, if it is terrain.
    Area(&'a Region, Option<usize>),
}

pub(super) struct Request<'a> {
    pub name: &'a str,
    /// The first is the best.
    pub forms: Vec<Form>,
    pub colour: Colour,
    pub subject: Subject<'a>,
    /// Where the author wants it.
    pub at: Option<Point>,
}

#[derive(Clone, Copy)]
struct Spot {
    patch: Patch,
    form: usize,
    /// From the label to its subject.
    line: Option<[Point; 2]>,
    cost: f64,
}

pub(super) struct Labels<'a> {
    pub drawing: Drawing,
    /// The labels themselves.
    pub taken: Patches,
    /// The names of those that found no room.
    pub left_off: Vec<&'a str>,
    lines: Patches,
    pieces: &'a Patches,
    backdrop: Backdrop,
    table: Rect,
}

impl<'a> Labels<'a> {
    pub(super) fn new(table: Rect, pieces: &'a Patches, backdrop: Backdrop) -> Labels<'a> {
        let (taken, lines) = (Patches::new(table), Patches::new(table));
        Labels { drawing: Drawing::default(), taken, left_off: Vec::new(), lines, pieces, backdrop, table }
    }

    /// Those that have to be moved go last, so that they take no other's place.
    pub(super) fn place_all(&mut self, requests: impl IntoIterator<Item = Request<'a>>) {
        let mut moved = Vec::new();
        for request in requests {
            match self.best(&request).filter(|spot| spot.line.is_none() || request.at.is_some()) {
                Some(spot) => self.put(request, spot),
                None => moved.push(request),
            }
        }
        for request in moved {
            match self.best(&request) {
                Some(spot) => self.put(request, spot),
                None => self.left_off.push(request.name),
            }
        }
    }

    fn put(&mut self, mut request: Request, Spot { patch, form, line, .. }: Spot) {
        if let Some([from, to]) = line {
            self.drawing.rule(xy(from), xy(to), Pen::new(request.colour, 0.4));
            self.drawing.fill(circle(xy(to), 0.8), request.colour);
            self.lines.add(Patch::between(from, to));
        }
        self.drawing.transformed(
            request.forms.swap_remove(form).drawing,
            placing((patch.middle, patch.way), [1.0; 2]),
        );
        self.taken.add(patch);
    }

    fn best(&self, request: &Request) -> Option<Spot> {
        let mut best: Option<Spot> = None;
        let mut offer = |form: usize, (patch, cost): (Patch, f64), is_near: bool| {
            let (cost, limit) = (cost + form as f64 * 0.6, best.map_or(f64::MAX, |best| best.cost));
            if cost < limit && self.is_free(patch) {
                let line = if is_near { None } else { request.subject.line_from(&patch, self.table) };
                let cost = cost + if request.at.is_some() { 0.0 } else { self.harm(request, &patch, line) };
                best = Some(Spot { patch, form, line, cost }).filter(|_| cost < limit).or(best);
            }
        };
        let anchor = request.subject.anchor(self.table);
        for (index, form) in request.forms.iter().enumerate() {
            let Some(at) = request.at else {
                request.subject.near(form.half, self.table).into_iter().for_each(|it| offer(index, it, true));
                for (way, distance) in rings(6.0) {
                    let patch = beside(anchor, way, distance, form.half);
                    offer(index, (patch, LINE + distance * LENGTH), false);
                }
                continue;
            };
            let room = self.table.inflate(-form.half.x - 1.5, -form.half.y - 1.5);
            let at = Point::new(at.x.min(room.x1).max(room.x0), at.y.min(room.y1).max(room.y0));
            for (way, distance) in [(Vec2::ZERO, 0.0)].into_iter().chain(rings(1.5)) {
                offer(index, (Patch::upright(at + way * distance, form.half), distance), false);
            }
        }
        best
    }

    fn is_free(&self, patch: Patch) -> bool {
        self.table.inflate(-1.0, -1.0).contains_rect(patch.bounds())
            && self.pieces.is_clear(patch)
            && self.taken.is_clear(Patch { half: patch.half + Vec2::new(2.0, 0.4), ..patch })
            && self.lines.is_clear(patch)
    }

    /// What it costs to hide the ground there, to be taken for another's label, and to draw the line.
    fn harm(&self, request: &Request, patch: &Patch, line: Option<[Point; 2]>) -> f64 {
        let (own, piece) = match request.subject {
            Subject::Piece(piece) => (None, Some(piece.grown(0.1))),
            Subject::Area(_, own) => (own, None),
        };
        let is_other =
            |other: &Patch| piece.is_none_or(|own| own.nearest(other.middle).distance(other.middle) > 0.01);
        let [lines, strays] = self.backdrop.under(patch, own);
        let ground = match own {
            Some(_) => lines * HIDING + strays * STRAYING,
            None => lines * HIDING * (patch.half.x / 28.0).min(1.0),
        };
        let crowding = f64::from(self.pieces.meeting(patch.grown(2.0)).any(is_other)) * CROWDING
            + f64::from(!self.taken.is_clear(patch.grown(3.0))) * CROWDING / 2.0;
        let crossings = line.map_or(0.0, |[from, to]| {
            let line = Patch::between(from, to);
            f64::from(self.pieces.meeting(line).any(is_other))
                + f64::from(!self.taken.is_clear(line)) * 3.0
                + f64::from(!self.lines.is_clear(line)) / 2.0
        });
        ground + crowding + crossings * CROSSING
    }
}

impl Subject<'_> {
    /// The point round which room is looked for.
    fn anchor(&self, table: Rect) -> Point {
        match self {
            Subject::Piece(piece) => piece.middle,
            Subject::Area(region, _) => {
                let heart = region.width.is_none().then(|| region.interior(table).first().map(|(at, _)| *at));
                heart.flatten().unwrap_or_else(|| region.nearest(region.bounds().intersect(table).center()))
            }
        }
    }

    /// None if the label is on it, or touches it.
    fn line_from(&self, label: &Patch, table: Rect) -> Option<[Point; 2]> {
        let (edge, end) = match self {
            Subject::Piece(piece) => (piece.nearest(label.middle), piece.grown(-1.8).nearest(label.middle)),
            Subject::Area(region, _) if region.depth(label.middle) > 0.0 => return None,
            Subject::Area(region, _) => {
                // It ends a little way inside, where it cannot be taken to mean a neighbour.
                let edge = region.nearest(label.middle);
                let inside = edge + (region.bounds().intersect(table).center() - edge).normalize() * 4.0;
                (edge, if region.width.is_none() && region.depth(inside) > 0.0 { inside } else { edge })
            }
        };
        let start = label.nearest(edge);
        (start.distance(edge) > TOUCHING).then_some([start, end])
    }

    /// The places where a label needs no line, each with its cost.
    fn near(&self, half: Vec2, table: Rect) -> Vec<(Patch, f64)> {
        match self {
            Subject::Piece(piece) => round_piece(piece, half),
            Subject::Area(region, _) if region.width.is_some() => along_band(region, half, table),
            Subject::Area(region, _) => in_or_by_ring(region, half, table),
        }
    }
}

/// An upright box whose nearest side or corner is a distance from a point.
fn beside(point: Point, way: Vec2, distance: f64, half: Vec2) -> Patch {
    let out = |part: f64, half: f64| (part * 1.5).clamp(-1.0, 1.0) * half;
    Patch::upright(point + way * distance + Vec2::new(out(way.x, half.x), out(way.y, half.y)), half)
}

/// Behind it if may be, and otherwise at a side or in front.
fn round_piece(piece: &Patch, half: Vec2) -> Vec<(Patch, f64)> {
    let (label, back) = (Patch::upright(Point::ZERO, half), right_of(piece.way));
    let sides = [(back, 0.0), (piece.way, 1.6), (-piece.way, 1.7), (-back, 1.5)];
    let places = sides.into_iter().flat_map(|(way, cost): (Vec2, f64)| {
        let gap = if way == -back { GAP + f64::from(NOSE) * 0.7 } else { GAP };
        let middle = piece.middle + way * (piece.reach(way) + label.reach(way) + gap);
        let play = piece.reach(right_of(way)).max(label.reach(right_of(way)) * 0.8);
        [0.0, 0.4, -0.4, 0.8, -0.8].map(|shift: f64| {
            (Patch::upright(middle + right_of(way) * shift * play, half), cost + shift.abs() * 1.5)
        })
    });
    places.collect()
}

/// Turned to run with a river or a road, on it or to one side, wherever it is straight enough.
fn along_band(band: &Region, half: Vec2, table: Rect) -> Vec<(Patch, f64)> {
    const STEP: f64 = 5.0;
    let stations: Vec<Point> =
        band.stations(STEP).into_iter().map(|(at, _)| at).filter(|at| table.contains(*at)).collect();
    let span = ((2.0 * half.x / STEP) as usize + 1).clamp(2, stations.len().max(2));
    let (mut places, count) = (Vec::new(), stations.windows(span).len());
    for (index, stretch) in stations.windows(span).enumerate().step_by(count / 100 + 1) {
        let (from, to) = (stretch[0], stretch[span - 1]);
        if from.distance(to) < STEP / 2.0 {
            continue;
        }
        // It reads from the left, or else upwards.
        let way = (to - from).normalize();
        let way = if way.x < -0.1 || way.x < 0.1 && way.y > 0.0 { -way } else { way };
        let bulges = || stretch.iter().map(|at| (*at - from).dot(right_of(way)));
        let (above, below) = (bulges().fold(0.0, f64::min), bulges().fold(0.0, f64::max));
        let cost = (index as f64 / count as f64 - 0.5).abs() * 2.0 + (below - above) * 0.4;
        let clear = band.half_width() + half.y + GAP + 0.6;
        let within =
            (band.half_width() >= half.y + (below - above) / 2.0).then_some(((above + below) / 2.0, 0.0));
        for (offset, more) in [(above - clear, 0.5), (below + clear, 0.9)].into_iter().chain(within) {
            places
                .push((Patch { middle: from.midpoint(to) + right_of(way) * offset, way, half }, cost + more));
        }
    }
    places
}

/// Inside it if that leaves enough of it to be seen, and otherwise against its edge.
fn in_or_by_ring(ring: &Region, half: Vec2, table: Rect) -> Vec<(Patch, f64)> {
    let has_room = ring.area() > 9.0 * half.x * half.y;
    let inside = if has_room { ring.interior(table) } else { Vec::new() };
    let mut places = Vec::new();
    for (rank, &(at, _)) in inside.iter().enumerate().filter(|(_, (_, depth))| *depth >= half.y) {
        for (way, cost) in [(Vec2::new(1.0, 0.0), 0.0), (Vec2::new(0.0, -1.0), 2.0)] {
            let patch = Patch { middle: at, way, half };
            if [-1.0, 1.0].into_iter().all(|end| ring.depth(patch.at(end, 0.0)) > 0.0) {
                places.push((patch, cost + 1.5 * rank as f64 / inside.len() as f64));
            }
        }
    }
    let (rim, middle) = (ring.rim(5.0), ring.bounds().center());
    for &(at, inward) in rim.iter().step_by(rim.len() / 100 + 1) {
        let askew = (at - middle).cross(inward).abs() / at.distance(middle).max(1.0);
        places.push((beside(at, -inward, GAP + 1.0, half), 2.2 + askew * 1.5 + inward.x.abs() * 0.3));
    }
    places
}
