//! SVG that needs no font. Letters are outlines, under unseen text that can be searched and copied.
//!
//! Each `id` is made from what it names, so several of these pictures can share a web page.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use parley::FontData;
use tiny_skia::{Path, PathSegment, Point, Transform};

use super::{GLYPH_EM, data_url, glyph_origins, glyph_outline, run_transform};
use crate::Colour;
use crate::changes::Fingerprint;
use crate::drawing::{Brush, Drawing, Gradient, Item, MM, Page, Pen, Ramp};
use crate::picture::{Content, Picture};
use crate::text::Run;

pub(crate) fn svg(page: &Page, fonts: &[FontData]) -> String {
    let mut writer = Writer { fonts, ..Writer::default() };
    writer.draw(&page.drawing);
    let [width, height] = page.size.map(short);
    let [across, down] = page.size.map(|side| short(side / MM));
    let definitions: String = writer.definitions.into_values().collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{across}mm\" height=\"{down}mm\" viewBox=\"0 0 {width} {height}\">\n\
         <defs>\n{definitions}</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        writer.body
    )
}

/// The elements of a drawing that has only plain fills and strokes, and so needs nothing defined.
pub(crate) fn svg_shapes(drawing: &Drawing) -> String {
    let mut writer = Writer::default();
    writer.draw(drawing);
    writer.body
}

#[derive(Default)]
struct Writer<'a> {
    fonts: &'a [FontData],
    body: String,
    definitions: BTreeMap<String, String>,
    glyphs: HashMap<(usize, u32), Option<String>>,
    pictures: HashMap<*const Picture, String>,
}

impl Writer<'_> {
    fn draw(&mut self, drawing: &Drawing) {
        for item in &drawing.items {
            match item {
                Item::Fill(path, colour) => {
                    self.body += &format!("<path d=\"{}\" fill=\"{colour}\"/>\n", data(path))
                }
                Item::Stroke(path, pen) => {
                    self.body += &format!("<path d=\"{}\" {}/>\n", data(path), stroke(pen))
                }
                Item::Shape(path, brush) => self.shape(path, brush),
                Item::Text(run, start, colour) => self.text(run, *start, *colour),
                Item::Picture(picture, place) => {
                    let id = self.picture(picture);
                    self.body += &format!("<use xlink:href=\"#{id}\" {}/>\n", transform(place));
                }
                Item::Placed(drawing, place) => self.group(&transform(place), drawing),
                Item::Mark(..) => {}
                Item::Clipped(drawing, path) => {
                    let id = self.define("clipPath", &format!("><path d=\"{}\"/></clipPath>", data(path)));
                    self.group(&format!("clip-path=\"url(#{id})\""), drawing);
                }
            }
        }
    }

    fn group(&mut self, attribute: &str, drawing: &Drawing) {
        self.body += &format!("<g {attribute}>\n");
        self.draw(drawing);
        self.body += "</g>\n";
    }

    /// Keeps an element for later use, and gives its `id`. `rest` is all that follows the `id`.
    fn define(&mut self, element: &str, rest: &str) -> String {
        let id = format!("s{:016x}", Fingerprint::of(&[rest.as_bytes()]).0);
        self.definitions.entry(id.clone()).or_insert_with(|| format!("<{element} id=\"{id}\"{rest}\n"));
        id
    }

    fn shape(&mut self, path: &Path, Brush { colour, gradient, opacity, even_odd }: &Brush) {
        let fill = gradient.as_ref().map_or(colour.to_string(), |it| format!("url(#{})", self.gradient(it)));
        let opacity = if *opacity < 1.0 { format!(" fill-opacity=\"{opacity}\"") } else { String::new() };
        let rule = if *even_odd { " fill-rule=\"evenodd\"" } else { "" };
        self.body += &format!("<path d=\"{}\" fill=\"{fill}\"{opacity}{rule}/>\n", data(path));
    }

    fn gradient(&mut self, Gradient { ramp, place, stops }: &Gradient) -> String {
        let (element, ends) = match ramp {
            Ramp::Linear([x1, y1], [x2, y2]) => {
                ("linearGradient", format!(r#"x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#))
            }
            Ramp::Radial([([fx, fy], fr), ([cx, cy], r)]) => {
                ("radialGradient", format!(r#"fx="{fx}" fy="{fy}" fr="{fr}" cx="{cx}" cy="{cy}" r="{r}""#))
            }
        };
        let stop = |(at, colour, opacity): &_| {
            format!(r#"<stop offset="{at}" stop-color="{colour}" stop-opacity="{opacity}"/>"#)
        };
        let (stops, place) = (stops.iter().map(stop).collect::<String>(), matrix(place));
        let units = r#"gradientUnits="userSpaceOnUse""#;
        self.define(element, &format!(r#" {ends} {units} gradientTransform="{place}">{stops}</{element}>"#))
    }

    fn text(&mut self, run: &Run, start: [f32; 2], colour: Colour) {
        self.body += &format!("<g {} fill=\"{colour}\">", transform(&run_transform(run, start)));
        for (glyph, [x, y]) in glyph_origins(run) {
            if let Some(id) = self.glyph(run.font, glyph) {
                self.body += &format!("<use xlink:href=\"#{id}\" x=\"{x:.0}\" y=\"{y:.0}\"/>");
            }
        }
        let length = run.glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * GLYPH_EM;
        let words = sabretache_formats::escape_markup(&run.text);
        self.body += &format!(
            "<text font-family=\"serif\" font-size=\"{GLYPH_EM}\" textLength=\"{length:.0}\" \
             fill-opacity=\"0\">{words}</text></g>\n"
        );
    }

    fn glyph(&mut self, font: usize, glyph: u32) -> Option<String> {
        if let Some(id) = self.glyphs.get(&(font, glyph)) {
            return id.clone();
        }
        let outline = glyph_outline(&self.fonts[font], glyph);
        let id = outline.map(|path| self.define("path", &format!(" d=\"{}\"/>", data(&path))));
        self.glyphs.insert((font, glyph), id.clone());
        id
    }

    fn picture(&mut self, picture: &Rc<Picture>) -> String {
        if let Some(id) = self.pictures.get(&Rc::as_ptr(picture)) {
            return id.clone();
        }
        let id = match &picture.content {
            Content::Raster(format, bytes) => {
                let source = data_url(format.to_mime_type(), bytes);
                let size = "width=\"1\" height=\"1\" preserveAspectRatio=\"none\"";
                self.define("image", &format!(" {size} xlink:href=\"{source}\"/>"))
            }
            Content::Vector(drawing) => {
                let page = std::mem::take(&mut self.body);
                self.group(&transform(&picture.pixels_to(Transform::identity())), drawing);
                let shapes = std::mem::replace(&mut self.body, page);
                self.define("g", &format!(">{shapes}</g>"))
            }
        };
        self.pictures.insert(Rc::as_ptr(picture), id.clone());
        id
    }
}

fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn transform(place: &Transform) -> String {
    format!("transform=\"{}\"", matrix(place))
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: &Transform) -> String {
    format!("matrix({sx} {ky} {kx} {sy} {} {})", short(*tx), short(*ty))
}

fn stroke(pen: &Pen) -> String {
    let round = if pen.round { " stroke-linecap=\"round\" stroke-linejoin=\"round\"" } else { "" };
    let dash = pen.dash.map(|[on, off]| format!(" stroke-dasharray=\"{on} {off}\"")).unwrap_or_default();
    format!("fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"{round}{dash}", pen.colour, short(pen.width))
}

fn data(path: &Path) -> String {
    let point = |point: Point| format!("{} {}", short(point.x), short(point.y));
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", point(to)),
        PathSegment::LineTo(to) => format!("L{}", point(to)),
        PathSegment::QuadTo(a, to) => format!("Q{} {}", point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {}", point(a), point(b), point(to)),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(segment).collect()
}
