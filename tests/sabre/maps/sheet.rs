//! Reads a map back from its SVG. Lengths are in points from the table's top left corner.

use roxmltree::{Document, Node};

pub type Point = [f64; 2];
pub type Quad = [Point; 4];

pub struct Sheet {
    pub size: Point,
    /// Each line of lettering on the table, and the box round its ink.
    pub labels: Vec<(String, Quad)>,
    pub paths: Vec<Path>,
}

pub struct Path {
    pub points: Vec<Point>,
    pub fill: String,
    pub stroke: String,
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c)).filter_map(|it| it.parse().ok()).collect()
}

fn points(path: Node) -> Vec<Point> {
    numbers(path.attribute("d").unwrap()).chunks(2).map(|it| [it[0], it[1]]).collect()
}

impl Sheet {
    /// The table is the first thing that is clipped.
    pub fn read(svg: &str) -> Sheet {
        let document = Document::parse(svg).unwrap();
        let table = document.descendants().find(|it| it.has_attribute("clip-path")).unwrap();
        let id = table.attribute("clip-path").unwrap().trim_start_matches("url(#").trim_end_matches(')');
        let clip = document.descendants().find(|it| it.attribute("id") == Some(id)).unwrap();
        let placed = |node: Node, point: Point| {
            let matrices =
                node.ancestors().take_while(|it| *it != table).filter_map(|it| it.attribute("transform"));
            matrices
                .map(numbers)
                .fold(point, |[x, y], m| [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]])
        };
        let label = |text: Node| {
            let length: f64 = text.attribute("textLength").unwrap().parse().unwrap();
            let ink = [[0.0, -700.0], [length, -700.0], [length, 200.0], [0.0, 200.0]];
            (text.text().unwrap_or_default().trim().to_owned(), ink.map(|it| placed(text, it)))
        };
        let path = |path: Node| {
            let [fill, stroke] =
                ["fill", "stroke"].map(|it| path.attribute(it).unwrap_or_default().to_owned());
            Path { points: points(path).into_iter().map(|it| placed(path, it)).collect(), fill, stroke }
        };
        let all = |name| table.descendants().filter(move |it| it.has_tag_name(name));
        Sheet {
            size: points(clip.first_element_child().unwrap())[2],
            labels: all("text").map(label).collect(),
            paths: all("path").map(path).collect(),
        }
    }

    pub fn words(&self) -> Vec<&str> {
        self.labels.iter().map(|(words, _)| words.as_str()).collect()
    }

    pub fn middle_of(&self, words: &str) -> Point {
        let (_, [a, _, c, _]) = self.labels.iter().find(|(it, _)| it == words).expect(words);
        [a[0].midpoint(c[0]), a[1].midpoint(c[1])]
    }

    /// Where a point on a table of some width is drawn.
    pub fn place(&self, [east, north]: Point, width: f64) -> Point {
        [east * self.size[0] / width, self.size[1] - north * self.size[0] / width]
    }
}

/// No side of either parts them.
pub fn overlap(a: &Quad, b: &Quad) -> bool {
    let sides =
        [a, b].into_iter().flat_map(|it| [1, 3].map(|to| [it[to][0] - it[0][0], it[to][1] - it[0][1]]));
    sides.into_iter().all(|[x, y]| {
        let span = |quad: &Quad| {
            let along = quad.map(|it| it[0] * x + it[1] * y);
            (along.into_iter().fold(f64::MAX, f64::min), along.into_iter().fold(f64::MIN, f64::max))
        };
        span(a).0 < span(b).1 && span(b).0 < span(a).1
    })
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// From a point to the nearest part of a line through some others.
pub fn distance_to_line(point: Point, line: &[Point]) -> f64 {
    let to_edge = |ends: &[Point]| {
        let (a, [x, y]) = (ends[0], [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]]);
        let share =
            (((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y).max(1e-9)).clamp(0.0, 1.0);
        distance(point, [a[0] + x * share, a[1] + y * share])
    };
    line.windows(2).map(to_edge).fold(f64::MAX, f64::min)
}
