//! The table, drawn in characters, with north at the top.

use sabretache_session::{AreaView, UnitView, View};

/// The most room that the table takes. A character is about twice as tall as it is wide.
const COLUMNS: f64 = 72.0;
const ROWS: f64 = 24.0;
const GROUNDS: [char; 6] = ['.', ':', '%', '+', ',', '"'];
const PATHS: [char; 2] = ['~', '_'];

/// A short name for each unit: a letter for its seat, and its number there.
pub fn codes(view: &View) -> Vec<String> {
    let mut letters: Vec<char> = Vec::new();
    for seat in &view.seats {
        let own = seat.name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase());
        letters.push(own.chain('A'..='Z').find(|letter| !letters.contains(letter)).unwrap_or('X'));
    }
    let mut counts = std::collections::HashMap::new();
    let code = |unit: &UnitView| {
        let letter = letters[unit.seat as usize];
        format!("{letter}{}", counts.entry(letter).and_modify(|count| *count += 1).or_insert(1))
    };
    view.units.iter().map(code).collect()
}

/// The map and its key, if there is a table to draw.
pub fn draw(view: &View) -> Option<String> {
    let mut grid = Grid::new(view.size.filter(|size| size[0] > 0.0 && size[1] > 0.0)?);
    let (mut key, placed) = (Vec::new(), view.areas.iter().filter(|area| !area.points.is_empty()));
    let mut kinds: Vec<(&str, bool, char)> = Vec::new();
    for area in placed.clone().filter(|area| area.sort == "terrain") {
        let (kind, is_path) = (area.kind.as_deref().unwrap_or(&area.name), area.width.is_some());
        let glyph = kinds.iter().find(|known| known.0 == kind).map(|known| known.2).unwrap_or_else(|| {
            let glyphs: &[char] = if is_path { &PATHS } else { &GROUNDS };
            let glyph = glyphs[kinds.iter().filter(|known| known.1 == is_path).count() % glyphs.len()];
            kinds.push((kind, is_path, glyph));
            glyph
        });
        key.push(format!("{glyph}{glyph} {}", caption(area)));
        grid.fill(&area.points, area.width, glyph);
    }
    let bodies =
        view.units.iter().zip(codes(view)).filter_map(|(unit, code)| Some((unit, unit.corners?, code)));
    let bodies: Vec<_> = bodies.collect();
    bodies.iter().for_each(|(_, corners, _)| grid.fill(corners, None, '='));
    for (unit, corners, code) in &bodies {
        let arrow = ['^', '>', 'v', '<'][((unit.facing.unwrap_or(0) + 45) / 90).rem_euclid(4) as usize];
        grid.label(middle(corners), &format!("{code}{arrow}"));
    }
    for (area, letter) in placed.filter(|area| area.sort != "terrain").zip(('a'..='z').cycle()) {
        grid.label(middle(&area.points), &format!("({letter})"));
        key.push(format!("({letter}) {}", caption(area)));
    }
    for at in view.leaders.iter().filter_map(|leader| leader.at) {
        grid.label(at, "*");
    }
    key.extend(view.leaders.iter().any(|leader| leader.at.is_some()).then(|| "* a leader".to_owned()));
    key.push("^ > v < facing".to_owned());
    Some(grid.framed(view.measure) + &super::screen::wrapped(&key, "   ", "     "))
}

fn caption(area: &AreaView) -> String {
    let notes: Vec<String> = area.kind.iter().cloned().chain(super::screen::readings(&area.tracks)).collect();
    if notes.is_empty() { area.name.clone() } else { format!("{}: {}", area.name, notes.join(", ")) }
}

fn middle(points: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64)
}

struct Grid {
    /// How much of the table's width one character stands for.
    scale: f64,
    /// From the south. Each cell has its character, and whether that is part of a label.
    rows: Vec<Vec<(char, bool)>>,
}

impl Grid {
    fn new([width, depth]: [f64; 2]) -> Grid {
        let scale = (width / COLUMNS).max(depth / ROWS / 2.0);
        let cells = |length: f64| (length / scale).round().max(1.0) as usize;
        Grid { scale, rows: vec![vec![(' ', false); cells(width)]; cells(depth / 2.0)] }
    }

    /// Fills the cells whose middles lie in an outline or, with a width, near a path.
    fn fill(&mut self, points: &[[f64; 2]], width: Option<f64>, glyph: char) {
        let ring = points.iter().zip(points.iter().cycle().skip(1));
        for (row, cells) in self.rows.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let at = [(column as f64 + 0.5) * self.scale, (row as f64 + 0.5) * self.scale * 2.0];
                let is_covered = match width {
                    Some(width) => (points.windows(2))
                        .any(|ends| gap(at, ends[0], ends[1]) <= (width / 2.0).max(self.scale)),
                    None => ring.clone().filter(|(a, b)| lies_east(at, **a, **b)).count() % 2 == 1,
                };
                cell.0 = if is_covered { glyph } else { cell.0 };
            }
        }
    }

    /// Writes a label as near to a place as other labels let it be. With no room nearby it is left out.
    fn label(&mut self, [x, y]: [f64; 2], text: &str) {
        let column = (x / self.scale - text.len() as f64 / 2.0).round() as isize;
        let row = (y / self.scale / 2.0).floor() as isize;
        let mut nudges: Vec<[isize; 2]> = (-4..=4).flat_map(|x| (-2..=2).map(move |y| [x, y])).collect();
        nudges.sort_by_key(|[x, y]| x * x + 4 * y * y);
        for [x, y] in nudges {
            let (Ok(column), Ok(row)) = (usize::try_from(column + x), usize::try_from(row + y)) else {
                continue;
            };
            let cells = self.rows.get_mut(row).and_then(|row| row.get_mut(column..column + text.len()));
            if let Some(cells) = cells.filter(|cells| cells.iter().all(|(_, is_label)| !is_label)) {
                return cells.iter_mut().zip(text.chars()).for_each(|(cell, c)| *cell = (c, true));
            }
        }
    }

    fn framed(&self, measure: &str) -> String {
        let columns = self.rows[0].len();
        let edge = format!("    +{}+\n", "-".repeat(columns));
        let mut text = edge.clone();
        for (row, cells) in self.rows.iter().enumerate().rev() {
            let north = (row as f64 * self.scale * 2.0).round();
            let mark = if row % 4 == 0 { north.to_string() } else { String::new() };
            text += &format!("{mark:>3} |{}|\n", cells.iter().map(|(c, _)| c).collect::<String>());
        }
        let mark = |column: usize| format!("{:<8}", (column as f64 * self.scale).round());
        let marks: String = (0..columns).step_by(8).map(mark).collect();
        format!("{text}{edge}     {} {measure}\n", marks.trim_end())
    }
}

/// Whether an edge crosses the line that runs east from a point.
fn lies_east([x, y]: [f64; 2], a: [f64; 2], b: [f64; 2]) -> bool {
    (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
}

/// The distance from a point to a straight piece of path.
fn gap([x, y]: [f64; 2], a: [f64; 2], b: [f64; 2]) -> f64 {
    let (east, north) = (b[0] - a[0], b[1] - a[1]);
    let along = ((x - a[0]) * east + (y - a[1]) * north) / (east * east + north * north).max(f64::EPSILON);
    let along = along.clamp(0.0, 1.0);
    (x - a[0] - along * east).hypot(y - a[1] - along * north)
}
