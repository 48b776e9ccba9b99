//! What is where on the map: the boxes that nothing may cover, and the ground that is better left in view.

use kurbo::{Point, Rect, Vec2};
use tiny_skia::{FillRule, Mask, Transform};

use super::region::{Region, right_of};

/// The side of the squares in which boxes are filed, and of those in which the ground is noted.
const BUCKET: f64 = 24.0;
const CELL: f64 = 3.0;
/// The furthest that room is looked for.
const FURTHEST: f64 = 170.0;

/// A box that may be turned.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub middle: Point,
    /// The way that its width runs.
    pub way: Vec2,
    pub half: Vec2,
}

impl Patch {
    pub(super) fn upright(middle: Point, half: Vec2) -> Patch {
        Patch { middle, way: Vec2::new(1.0, 0.0), half }
    }

    /// A thin one along a line.
    pub(super) fn between(from: Point, to: Point) -> Patch {
        Patch {
            middle: from.midpoint(to),
            way: (to - from).normalize(),
            half: Vec2::new(from.distance(to) / 2.0, 0.3),
        }
    }

    pub(super) fn grown(self, by: f64) -> Patch {
        Patch { half: self.half + Vec2::new(by, by), ..self }
    }

    /// A point of it, where -1 and 1 are its sides.
    pub(super) fn at(&self, across: f64, down: f64) -> Point {
        self.middle + self.way * across * self.half.x + right_of(self.way) * down * self.half.y
    }

    /// How far it reaches from its middle in a direction.
    pub(super) fn reach(&self, way: Vec2) -> f64 {
        self.half.x * self.way.dot(way).abs() + self.half.y * self.way.cross(way).abs()
    }

    pub(super) fn bounds(&self) -> Rect {
        let reach = Vec2::new(self.reach(Vec2::new(1.0, 0.0)), self.reach(Vec2::new(0.0, 1.0)));
        Rect::from_points(self.middle - reach, self.middle + reach)
    }

    pub(super) fn nearest(&self, to: Point) -> Point {
        let share = |way: Vec2, half: f64| ((to - self.middle).dot(way) / half).clamp(-1.0, 1.0);
        self.at(share(self.way, self.half.x), share(right_of(self.way), self.half.y))
    }

    fn overlaps(&self, other: &Patch) -> bool {
        let axes = [self.way, right_of(self.way), other.way, right_of(other.way)];
        axes.into_iter()
            .all(|axis| (other.middle - self.middle).dot(axis).abs() < self.reach(axis) + other.reach(axis))
    }
}

/// Squares over the table. Whatever is off it counts as in the nearest.
struct Grid<T> {
    side: f64,
    count: [usize; 2],
    squares: Vec<T>,
}

impl<T: Clone + Default> Grid<T> {
    fn new(table: Rect, side: f64) -> Grid<T> {
        let count = [table.width(), table.height()].map(|length| (length / side) as usize + 1);
        Grid { side, count, squares: vec![T::default(); count[0] * count[1]] }
    }

    fn place(&self, point: Point) -> [usize; 2] {
        let step = |length: f64, count: usize| ((length / self.side) as usize).min(count - 1);
        [step(point.x, self.count[0]), step(point.y, self.count[1])]
    }

    fn index(&self, point: Point) -> usize {
        let [column, row] = self.place(point);
        row * self.count[0] + column
    }

    fn under(&self, bounds: Rect) -> impl Iterator<Item = usize> + use<T> {
        let ([left, top], [right, bottom]) =
            (self.place(bounds.origin()), self.place(Point::new(bounds.x1, bounds.y1)));
        let across = self.count[0];
        (top..=bottom).flat_map(move |row| (left..=right).map(move |column| row * across + column))
    }
}

/// Boxes that can be looked up by their place.
pub(super) struct Patches(Grid<Vec<Patch>>);

impl Patches {
    pub(super) fn new(table: Rect) -> Patches {
        Patches(Grid::new(table, BUCKET))
    }

    pub(super) fn add(&mut self, patch: Patch) {
        self.0.under(patch.bounds()).for_each(|index| self.0.squares[index].push(patch));
    }

    /// Those that overlap a box, some of them more than once.
    pub(super) fn meeting(&self, patch: Patch) -> impl Iterator<Item = &Patch> {
        let near = self.0.under(patch.bounds()).flat_map(|index| &self.0.squares[index]);
        near.filter(move |other| other.overlaps(&patch))
    }

    pub(super) fn is_clear(&self, patch: Patch) -> bool {
        self.meeting(patch).next().is_none()
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    has_line: bool,
    /// The topmost terrain.
    feature: Option<usize>,
}

/// The lines and the features that a label might hide, or be taken to name.
pub(super) struct Backdrop(Grid<Cell>);

impl Backdrop {
    pub(super) fn new(table: Rect) -> Backdrop {
        Backdrop(Grid::new(table, CELL))
    }

    pub(super) fn add_edge(&mut self, region: &Region) {
        for (at, _) in region.rim(CELL / 2.0) {
            let index = self.0.index(at);
            self.0.squares[index].has_line = true;
        }
    }

    /// One that `is_busy` counts as lines all over.
    pub(super) fn add_feature(&mut self, feature: usize, region: &Region, is_busy: bool) {
        let [across, down] = self.0.count.map(|count| count as u32);
        let (Some(mut mask), Some(outline)) = (Mask::new(across, down), region.outline()) else { return };
        mask.fill_path(
            &outline,
            FillRule::Winding,
            false,
            Transform::from_scale(1.0 / CELL as f32, 1.0 / CELL as f32),
        );
        for index in self.0.under(region.bounds()).filter(|&index| mask.data()[index] > 0) {
            self.0.squares[index] = Cell { has_line: is_busy, feature: Some(feature) };
        }
        self.add_edge(region);
    }

    /// The shares of a box that lie on lines, and on any feature but its `own`.
    pub(super) fn under(&self, patch: &Patch, own: Option<usize>) -> [f64; 2] {
        let count = (patch.half.x / CELL).ceil() as i32;
        let places = (-count..=count)
            .flat_map(|step| [-0.6, 0.0, 0.6].map(|down| (f64::from(step) / f64::from(count), down)));
        let (mut lines, mut strays) = (0.0, 0.0);
        for cell in places.map(|(across, down)| self.0.squares[self.0.index(patch.at(across, down))]) {
            lines += f64::from(cell.has_line);
            strays += f64::from(cell.feature.is_some() && cell.feature != own);
        }
        [lines, strays].map(|sum| sum / f64::from(3 * (2 * count + 1)))
    }
}

/// Directions and distances, in ever wider rings.
pub(super) fn rings(first: f64) -> impl Iterator<Item = (Vec2, f64)> {
    let distances = std::iter::successors(Some(first), |distance| Some(distance * 1.12 + 1.5));
    distances.take_while(|distance| *distance < FURTHEST).flat_map(|distance| {
        let quarter =
            [(1.0, 0.0), (3.0, 1.0), (3.0, 2.0), (2.0, 3.0), (1.0, 3.0)].map(|it| Vec2::from(it).normalize());
        quarter
            .into_iter()
            .flat_map(|way| [way, right_of(way), -way, -right_of(way)])
            .map(move |way| (way, distance))
    })
}
