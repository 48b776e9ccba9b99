//! What layout makes and every output draws. Lengths are in points, and y runs down the page.

use std::rc::Rc;
use std::sync::Arc;

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use crate::Colour;
use crate::picture::Picture;
use crate::prose::Link;
use crate::text::{Align, Line, Run, Text};

pub(crate) const MM: f32 = 72.0 / 25.4;

pub(crate) struct Page {
    pub size: [f32; 2],
    pub drawing: Drawing,
    /// Names the page in a PDF's contents.
    pub bookmark: Option<String>,
    /// Must not be printed on the back of the page before.
    pub new_leaf: bool,
    pub trim: Option<Trim>,
}

/// What is left of a page once its margins are cut off, and how far the ink runs past that.
#[derive(Clone, Copy)]
pub(crate) struct Trim {
    pub cut: Rect,
    pub bleed: f32,
}

impl Page {
    pub(crate) fn new(size: [f32; 2], drawing: Drawing) -> Page {
        Page { size, drawing, bookmark: None, new_leaf: false, trim: None }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub(crate) enum Item {
    Fill(Path, Colour),
    Stroke(Path, Pen),
    /// A part of an SVG.
    Shape(Path, Box<Brush>),
    /// Glyphs, and where their baseline starts.
    Text(Rc<Run>, [f32; 2], Colour),
    /// Fills the square from (0, 0) to (1, 1), transformed.
    Picture(Rc<Picture>, Transform),
    /// A drawing that is placed more than once is stored once in a PDF.
    Placed(Rc<Drawing>, Transform),
    Clipped(Drawing, Path),
    /// Unseen, at a point.
    Mark(Mark, [f32; 2]),
}

#[derive(Clone)]
pub(crate) enum Mark {
    /// A place that links lead to, and that a PDF lists in its contents.
    Heading(Rc<Anchor>),
    /// A box of this size that can be clicked.
    Link(Link, [f32; 2]),
    /// Where the number of a heading's page is to end, once that is known.
    PageOf(Rc<Anchor>),
}

pub(crate) struct Anchor {
    pub name: Arc<str>,
    pub title: String,
    /// A chapter's is 1.
    pub level: u8,
}

/// Joins are mitred and ends square, unless it is `round`.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub dash: Option<[f32; 2]>,
    pub round: bool,
}

impl Pen {
    pub(crate) fn new(colour: Colour, width: f32) -> Pen {
        Pen { colour, width, dash: None, round: false }
    }

    pub(crate) fn round(self) -> Pen {
        Pen { round: true, ..self }
    }

    pub(crate) fn dashed(self, on: f32, off: f32) -> Pen {
        Pen { dash: Some([on, off]), ..self }
    }
}

#[derive(Clone)]
pub(crate) struct Brush {
    pub colour: Colour,
    /// In place of the colour.
    pub gradient: Option<Gradient>,
    pub opacity: f32,
    pub even_odd: bool,
}

#[derive(Clone)]
pub(crate) struct Gradient {
    pub ramp: Ramp,
    pub place: Transform,
    /// How far along each is, its colour and its opacity.
    pub stops: Vec<(f32, Colour, f32)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Ramp {
    Linear([f32; 2], [f32; 2]),
    /// From one circle to another, each with its centre and radius.
    Radial([([f32; 2], f32); 2]),
}

/// A path, or nothing where it would have been empty. Drawing nothing is harmless.
pub(crate) type Outline = Option<Path>;

impl Drawing {
    pub(crate) fn fill(&mut self, outline: Outline, colour: Colour) {
        self.items.extend(outline.map(|path| Item::Fill(path, colour)));
    }

    pub(crate) fn stroke(&mut self, outline: Outline, pen: Pen) {
        self.items.extend(outline.map(|path| Item::Stroke(path, pen)));
    }

    pub(crate) fn shape(&mut self, outline: Outline, colour: Colour, pen: Pen) {
        self.fill(outline.clone(), colour);
        self.stroke(outline, pen);
    }

    pub(crate) fn rule(&mut self, from: [f32; 2], to: [f32; 2], pen: Pen) {
        self.stroke(polyline([from, to]), pen);
    }

    pub(crate) fn clipped(&mut self, drawing: Drawing, outline: Outline) {
        self.items.extend(outline.map(|path| Item::Clipped(drawing, path)));
    }

    pub(crate) fn place(&mut self, drawing: impl Into<Rc<Drawing>>, at: [f32; 2]) {
        self.place_scaled(drawing, at, 1.0);
    }

    pub(crate) fn place_scaled(&mut self, drawing: impl Into<Rc<Drawing>>, [x, y]: [f32; 2], scale: f32) {
        self.transformed(drawing, Transform::from_row(scale, 0.0, 0.0, scale, x, y));
    }

    pub(crate) fn transformed(&mut self, drawing: impl Into<Rc<Drawing>>, transform: Transform) {
        self.items.push(Item::Placed(drawing.into(), transform));
    }

    /// Sets a line with its top at `y`, and its left end, middle or right end at `x`.
    pub(crate) fn line(&mut self, line: &Line, [x, y]: [f32; 2], align: Align, colour: Colour) {
        let left = x - line.width * align.share();
        for run in &line.runs {
            self.items.push(Item::Text(run.clone(), [left + run.offset, y + line.baseline], colour));
        }
        for (across, link) in &line.links {
            let (from, to, under) = (left + across.start, left + across.end, y + line.baseline * 1.15);
            self.rule([from, under], [to, under], Pen::new(colour.tint(0.5), 0.3));
            self.mark(Mark::Link(link.clone(), [to - from, line.baseline * 1.3]), [from, y]);
        }
    }

    pub(crate) fn mark(&mut self, mark: Mark, at: [f32; 2]) {
        self.items.push(Item::Mark(mark, at));
    }

    /// Each mark in it, in the order of reading, and where that comes to lie.
    pub(crate) fn marks(&self) -> Vec<(Mark, [f32; 2])> {
        fn gather(drawing: &Drawing, to_page: Transform, marks: &mut Vec<(Mark, [f32; 2])>) {
            for item in &drawing.items {
                match item {
                    Item::Placed(inner, place) => gather(inner, to_page.pre_concat(*place), marks),
                    Item::Mark(mark, [x, y]) => {
                        let Transform { tx, ty, .. } = to_page.pre_translate(*x, *y);
                        marks.push((mark.clone(), [tx, ty]));
                    }
                    _ => {}
                }
            }
        }
        let mut marks = Vec::new();
        gather(self, Transform::identity(), &mut marks);
        marks
    }

    pub(crate) fn text(&mut self, text: &Text, [x, y]: [f32; 2], align: Align, colour: Colour) {
        for (row, line) in text.lines.iter().enumerate() {
            self.line(line, [x, y + row as f32 * text.leading], align, colour);
        }
    }

    pub(crate) fn centred(&mut self, text: &Text, [x, y]: [f32; 2], colour: Colour) {
        self.text(text, [x, y - text.height() / 2.0], Align::Centre, colour);
    }
}

pub(crate) fn rectangle([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Outline {
    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
}

pub(crate) fn circle([x, y]: [f32; 2], radius: f32) -> Outline {
    PathBuilder::from_circle(x, y, radius)
}

/// Many open lines as one path.
pub(crate) fn polylines<L: IntoIterator<Item = [f32; 2]>>(lines: impl IntoIterator<Item = L>) -> Outline {
    let mut path = PathBuilder::new();
    lines.into_iter().for_each(|points| trace(&mut path, points));
    path.finish()
}

pub(crate) fn polyline(points: impl IntoIterator<Item = [f32; 2]>) -> Outline {
    polylines([points])
}

pub(crate) fn polygon(points: impl IntoIterator<Item = [f32; 2]>) -> Outline {
    let mut path = PathBuilder::new();
    trace(&mut path, points);
    path.close();
    path.finish()
}

fn trace(path: &mut PathBuilder, points: impl IntoIterator<Item = [f32; 2]>) {
    for (index, [x, y]) in points.into_iter().enumerate() {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
}

pub(crate) fn lozenge([x, y]: [f32; 2], half_width: f32, half_height: f32) -> Outline {
    polygon([[x - half_width, y], [x, y - half_height], [x + half_width, y], [x, y + half_height]])
}

/// A rectangle of `size`, drawn in by `inset`, with a curve of `bite` taken from each corner.
pub(crate) fn cartouche([width, height]: [f32; 2], inset: f32, bite: f32) -> Outline {
    let (left, top, right, bottom) = (inset, inset, width - inset, height - inset);
    let mut path = PathBuilder::new();
    path.move_to(left + bite, top);
    path.line_to(right - bite, top);
    path.quad_to(right - bite, top + bite, right, top + bite);
    path.line_to(right, bottom - bite);
    path.quad_to(right - bite, bottom - bite, right - bite, bottom);
    path.line_to(left + bite, bottom);
    path.quad_to(left + bite, bottom - bite, left, bottom - bite);
    path.line_to(left, top + bite);
    path.quad_to(left + bite, top + bite, left + bite, top);
    path.close();
    path.finish()
}

/// Reads SVG's absolute `M`, `L`, `Q`, `C` and `Z`, with a space between every two parts.
pub(crate) fn sketch(data: &str) -> Outline {
    let mut path = PathBuilder::new();
    let mut parts = data.split_whitespace();
    while let Some(command) = parts.next() {
        let mut next = || parts.next()?.parse().ok();
        match command {
            "M" => path.move_to(next()?, next()?),
            "L" => path.line_to(next()?, next()?),
            "Q" => path.quad_to(next()?, next()?, next()?, next()?),
            "C" => path.cubic_to(next()?, next()?, next()?, next()?, next()?, next()?),
            "Z" => path.close(),
            _ => return None,
        }
    }
    path.finish()
}
