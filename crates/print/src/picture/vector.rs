//! An SVG as a [`Drawing`]. Only its shapes are kept, so it can run nothing, and it is given no way to reach a file.

use std::rc::Rc;

use image::ImageFormat;
use sabretache_source::thousands;
use tiny_skia::{PathBuilder, Rect, Transform};
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::{Group, ImageHrefResolver, ImageKind, Node, Paint, PaintOrder, Resolvers, Tree};

use super::{Content, Picture, Unfit, raster};
use crate::Colour;
use crate::drawing::{Brush, Drawing, Gradient, Item, Ramp, rectangle};

/// The length of a drawing's longer side.
const UNITS: f32 = 2400.0;
const MOST_ELEMENTS: u32 = 200_000;
const MOST_POINTS: usize = 1_000_000;
const MOST_EMBEDDED: usize = 16;
const DEEPEST: u32 = 64;

/// What `currentColor` stands for: the first, or another within an element that has its name as a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Inks {
    pub sort: Colour,
    pub army: Colour,
    pub paper: Colour,
    /// What an emblem stands on.
    pub pale: Colour,
}

impl Inks {
    pub(crate) fn two(colour: Colour, ground: Colour) -> Inks {
        Inks { sort: colour, army: colour, paper: ground, pale: ground }
    }

    fn style_sheet(self) -> String {
        let (Inks { sort, army, paper, pale }, middling) = (self, self.sort.tint(0.36));
        format!(
            "svg,.sort{{color:{sort}}}.army{{color:{army}}}.paper{{color:{paper}}}.pale{{color:{pale}}}\
             .middling{{color:{middling}}}"
        )
    }
}

pub(super) fn is_svg(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(8192)]);
    start.trim_start_matches('\u{feff}').trim_start().starts_with('<') && start.contains("<svg")
}

pub(super) fn read(bytes: &[u8], room: [f32; 2], inks: Option<Inks>) -> Result<Picture, Unfit> {
    let tree = parse(&String::from_utf8_lossy(bytes), inks)?;
    let own = [tree.size().width(), tree.size().height()];
    let size = own.map(|side| (side / own[0].max(own[1]) * UNITS).round().max(1.0));
    let to_units = Transform::from_scale(size[0] / own[0], size[1] / own[1]);
    let mut tracer = Tracer { room, points: 0, embedded: 0 };
    let mut drawing = tracer.group(tree.root(), to_units, 1.0)?;

    let margin = bounds(&drawing)
        .map_or(0.0, |it| it.left().min(it.top()).min(size[0] - it.right()).min(size[1] - it.bottom()));
    if margin < -1.0 {
        let whole = std::mem::take(&mut drawing);
        drawing.clipped(whole, rectangle([0.0; 2], size));
    }
    let pixels = size.map(|side| side as u32);
    Ok(Picture { content: Content::Vector(Rc::new(drawing)), pixels, reaches_edge: margin < UNITS / 200.0 })
}

fn parse(text: &str, inks: Option<Inks>) -> Result<Tree, Unfit> {
    let limited = ParsingOptions { allow_dtd: true, nodes_limit: MOST_ELEMENTS, ..ParsingOptions::default() };
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let document = Document::parse_with_options(text, limited).map_err(|error| match error {
        usvg::roxmltree::Error::NodesLimitReached => too_detailed(),
        _ => Unfit::Damaged,
    })?;
    // These would be left out without a word.
    for node in document.descendants() {
        let mut links = node.attributes().filter(|it| it.name() == "href").map(|it| it.value().trim());
        match node.tag_name().name() {
            "image" | "use" if links.any(|to| !to.starts_with('#') && !to.starts_with("data:")) => {
                return Err(Unfit::Linked);
            }
            "text" | "flowRoot"
                if node.descendants().any(|it| it.text().is_some_and(|it| !it.trim().is_empty())) =>
            {
                return Err(Unfit::Has("lettering"));
            }
            _ => {}
        }
    }
    let options =
        usvg::Options { style_sheet: inks.map(Inks::style_sheet), max_depth: DEEPEST, ..Default::default() };
    // Whatever is embedded is told apart by its bytes, later.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| Some(ImageKind::PNG(data))),
        resolve_string: Box::new(|_, _, _| None),
    };
    Tree::from_xmltree(&document, &options, &Resolvers { image_href }).map_err(|error| match error {
        usvg::Error::InvalidSize => Unfit::Damaged,
        _ => too_detailed(),
    })
}

fn too_detailed() -> Unfit {
    let [parts, points] = [MOST_ELEMENTS.into(), MOST_POINTS as u64].map(thousands);
    Unfit::TooLarge(format!(
        "is too detailed. The limits are {parts} parts, {points} points, {MOST_EMBEDDED} photographs and groups {DEEPEST} deep"
    ))
}

struct Tracer {
    room: [f32; 2],
    points: usize,
    embedded: usize,
}

impl Tracer {
    /// A group's opacity is given to each of its shapes.
    fn group(&mut self, group: &Group, outer: Transform, opacity: f32) -> Result<Drawing, Unfit> {
        let effects = [
            (group.mask().is_some(), "a mask"),
            (!group.filters().is_empty(), "a filter, such as a blur or a shadow"),
            (group.blend_mode() != usvg::BlendMode::Normal, "a blend mode"),
        ];
        if let Some((_, what)) = effects.into_iter().find(|(is_used, _)| *is_used) {
            return Err(Unfit::Has(what));
        }
        let (place, opacity) = (outer.pre_concat(group.transform()), opacity * group.opacity().get());
        let mut drawing = Drawing::default();
        for node in group.children() {
            match node {
                Node::Group(inner) => drawing.items.extend(self.group(inner, place, opacity)?.items),
                Node::Path(path) if path.is_visible() => self.path(&mut drawing, path, place, opacity)?,
                Node::Image(image) if image.is_visible() => {
                    drawing.items.push(self.image(image, place, opacity)?)
                }
                _ => {}
            }
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let mut outline = PathBuilder::new();
            gather(&self.group(clip.root(), place.pre_concat(clip.transform()), 1.0)?, &mut outline);
            let whole = std::mem::take(&mut drawing);
            drawing.clipped(whole, outline.finish());
        }
        Ok(drawing)
    }

    /// A line becomes the shape that it covers, so that every output gives it the same ends, joins and dashes.
    fn path(
        &mut self,
        drawing: &mut Drawing,
        path: &usvg::Path,
        place: Transform,
        opacity: f32,
    ) -> Result<(), Unfit> {
        let fill = path.fill().map(|fill| {
            (path.data().clone(), fill.paint(), fill.opacity(), fill.rule() == usvg::FillRule::EvenOdd)
        });
        let line = path.stroke().and_then(|stroke| {
            let (pen, fineness) =
                (stroke.to_tiny_skia(), tiny_skia::PathStroker::compute_resolution_scale(&place) / 4.0);
            let dashed = pen.dash.as_ref().and_then(|dash| path.data().dash(dash, fineness));
            let outline = dashed.as_ref().unwrap_or(path.data()).stroke(&pen, fineness)?;
            Some((outline, stroke.paint(), stroke.opacity(), false))
        });
        let parts = if path.paint_order() == PaintOrder::FillAndStroke { [fill, line] } else { [line, fill] };
        for (outline, paint, own, even_odd) in parts.into_iter().flatten() {
            self.points += outline.points().len();
            if self.points > MOST_POINTS {
                return Err(too_detailed());
            }
            let brush = brush(paint, place, opacity * own.get(), even_odd)?;
            drawing
                .items
                .extend(outline.transform(place).map(|outline| Item::Shape(outline, Box::new(brush))));
        }
        Ok(())
    }

    fn image(&mut self, image: &usvg::Image, place: Transform, opacity: f32) -> Result<Item, Unfit> {
        self.embedded += 1;
        let ImageKind::PNG(bytes) = image.kind() else { return Err(Unfit::Damaged) };
        let picture = match image::guess_format(bytes) {
            _ if self.embedded > MOST_EMBEDDED => return Err(too_detailed()),
            _ if opacity < 1.0 => return Err(Unfit::Has("a photograph that is partly transparent")),
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
                raster::read(&bytes[..].into(), format, self.room)?
            }
            _ => return Err(Unfit::Has("a picture of an unknown sort")),
        };
        Ok(Item::Picture(Rc::new(picture), place.pre_scale(image.size().width(), image.size().height())))
    }
}

fn bounds(drawing: &Drawing) -> Option<Rect> {
    let each = drawing.items.iter().filter_map(|item| match item {
        Item::Shape(path, _) => Some(path.bounds()),
        Item::Clipped(inner, path) => bounds(inner)?.intersect(&path.bounds()),
        Item::Picture(_, place) => Rect::from_xywh(0.0, 0.0, 1.0, 1.0)?.transform(*place),
        _ => None,
    });
    each.reduce(|all, it| all.join(&it).unwrap_or(all))
}

fn gather(drawing: &Drawing, outline: &mut PathBuilder) {
    for item in &drawing.items {
        match item {
            Item::Shape(path, _) => outline.push_path(path),
            Item::Clipped(inner, _) => gather(inner, outline),
            _ => {}
        }
    }
}

fn brush(paint: &Paint, place: Transform, opacity: f32, even_odd: bool) -> Result<Brush, Unfit> {
    let colour = |it: usvg::Color| Colour(it.red, it.green, it.blue);
    let (ramp, base): (_, &usvg::BaseGradient) = match paint {
        Paint::Color(plain) => {
            return Ok(Brush { colour: colour(*plain), gradient: None, opacity, even_odd });
        }
        Paint::Pattern(_) => return Err(Unfit::Has("a pattern fill")),
        Paint::LinearGradient(it) => (Ramp::Linear([it.x1(), it.y1()], [it.x2(), it.y2()]), it),
        Paint::RadialGradient(it) => {
            (Ramp::Radial([([it.fx(), it.fy()], it.fr().get()), ([it.cx(), it.cy()], it.r().get())]), it)
        }
    };
    if base.spread_method() != usvg::SpreadMethod::Pad {
        return Err(Unfit::Has("a gradient that repeats"));
    }
    let stop = |it: &usvg::Stop| (it.offset().get(), colour(it.color()), it.opacity().get() * opacity);
    let stops = base.stops().iter().map(stop).collect();
    let gradient = Some(Gradient { ramp, place: place.pre_concat(base.transform()), stops });
    Ok(Brush { colour: Colour::WHITE, gradient, opacity: 1.0, even_odd })
}
