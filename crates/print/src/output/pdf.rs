//! PDF, with its fonts embedded and its text searchable.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{
    Fill, FillRule, LineCap, LineJoin, LinearGradient, RadialGradient, SpreadMethod, Stop, Stroke, StrokeDash,
};
use krilla::surface::{Location, Surface};
use krilla::text::{Font, GlyphId};
use krilla::{Document, SerializeSettings};
use parley::FontData;
use tiny_skia::PathSegment;

use super::navigation::Navigation;
use crate::Colour;
use crate::drawing::{Brush, Drawing, Gradient, Item, Page, Pen, Ramp};
use crate::picture::{Content, Picture};
use crate::text::{Glyph, Run, printable};

/// How many times a run must come to be worth an object of its own.
const OFTEN: usize = 10;

pub(crate) fn pdf(title: &str, pages: &[Page], fonts: &[FontData], duplex: bool) -> Option<Vec<u8>> {
    let embed = |font: &FontData| Font::new(font.data.clone().into_raw_parts().0.into(), font.index);
    let fonts = fonts.iter().map(embed).collect::<Option<_>>()?;
    let mut painter =
        Painter { fonts, graphics: HashMap::new(), runs: HashMap::new(), images: HashMap::new() };

    let settings = SerializeSettings { enable_tagging: false, xmp_metadata: false, ..Default::default() };
    let mut document = Document::new_with(settings);
    document.set_metadata(
        Metadata::new().title(title.chars().map(printable).collect()).creator("Sabretache".to_owned()),
    );
    let navigation = Navigation::of(pages);
    for (index, page) in pages.iter().enumerate() {
        let mut leaf = document.start_page_with(settings_of(page)?);
        painter.draw(&mut leaf.surface(), &page.drawing);
        navigation.links(index).for_each(|link| leaf.add_annotation(link));
    }
    document.set_outline(navigation.outline());
    let file = document.finish().ok().filter(|_| painter.images.values().all(Option::is_some))?;
    with_preferences(file, if duplex { "DuplexFlipLongEdge" } else { "Simplex" })
}

fn settings_of(page: &Page) -> Option<PageSettings> {
    let (cut, bleed) = page.trim.map_or((None, 0.0), |trim| (Some(trim.cut), trim.bleed));
    let [width, height] = page.size;
    let area = |by: f32| {
        let edges =
            cut.map_or([0.0, 0.0, width, height], |it| [it.left(), it.top(), it.right(), it.bottom()]);
        let [left, top, right, bottom] = edges;
        Rect::from_ltrb(
            (left - by).max(0.0),
            (top - by).max(0.0),
            (right + by).min(width),
            (bottom + by).min(height),
        )
    };
    Some(PageSettings::from_wh(width, height)?.with_trim_box(area(0.0)).with_bleed_box(area(bleed)))
}

/// Asks a viewer to print at actual size, and on so many sides, which krilla has no way to say. It writes the
/// catalog last, so only the cross-reference table moves.
fn with_preferences(mut file: Vec<u8>, duplex: &str) -> Option<Vec<u8>> {
    let last =
        |file: &[u8], text: &[u8]| Some(file.windows(text.len()).rposition(|it| it == text)? + text.len());
    let preferences = format!("/ViewerPreferences<</PrintScaling/None/Duplex/{duplex}>>");
    let catalog = last(&file, b"/Type/Catalog")?;
    file.splice(catalog..catalog, preferences.bytes());
    let table = last(&file, b"\nxref\n")? - "xref\n".len();
    file.truncate(last(&file, b"startxref\n")?);
    file.extend(format!("{table}\n%%EOF").bytes());
    Some(file)
}

struct Painter {
    fonts: Vec<Font>,
    graphics: HashMap<*const Drawing, Graphic>,
    runs: HashMap<(*const Run, Colour), Graphic>,
    images: HashMap<*const Picture, Option<Image>>,
}

impl Painter {
    fn draw(&mut self, surface: &mut Surface, drawing: &Drawing) {
        for item in &drawing.items {
            match item {
                Item::Fill(outline, colour) => {
                    fill_with(surface, *colour);
                    path(outline).inspect(|path| surface.draw_path(path));
                }
                Item::Stroke(outline, pen) => {
                    stroke_with(surface, pen);
                    path(outline).inspect(|path| surface.draw_path(path));
                }
                Item::Text(run, at, colour) => self.text(surface, run, *at, *colour),
                Item::Shape(outline, brush) => {
                    surface.set_stroke(None);
                    surface.set_fill(Some(fill(brush)));
                    path(outline).inspect(|path| surface.draw_path(path));
                }
                Item::Picture(picture, place) => self.picture(surface, picture, *place),
                Item::Placed(drawing, place) => {
                    surface.push_transform(&transform(place));
                    if Rc::strong_count(drawing) > 1 {
                        let graphic = self.graphic(surface, drawing);
                        surface.draw_graphic(graphic);
                    } else {
                        self.draw(surface, drawing);
                    }
                    surface.pop();
                }
                Item::Mark(..) => {}
                Item::Clipped(drawing, outline) => {
                    if let Some(path) = path(outline) {
                        surface.push_clip_path(&path, &FillRule::NonZero);
                        self.draw(surface, drawing);
                        surface.pop();
                    }
                }
            }
        }
    }

    fn text(&mut self, surface: &mut Surface, run: &Rc<Run>, [x, y]: [f32; 2], colour: Colour) {
        let write = |surface: &mut Surface, start| {
            fill_with(surface, colour);
            surface.draw_glyphs(start, &run.glyphs, self.fonts[run.font].clone(), &run.text, run.size, false);
        };
        if Rc::strong_count(run) < OFTEN || !run.is_long() {
            return write(surface, Point::from_xy(x, y));
        }
        let graphic = self.runs.entry((Rc::as_ptr(run), colour)).or_insert_with(|| {
            let mut stream = surface.stream_builder();
            write(&mut stream.surface(), Point::from_xy(0.0, 0.0));
            Graphic::new(stream.finish(), false)
        });
        surface.push_transform(&Transform::from_translate(x, y));
        surface.draw_graphic(graphic.clone());
        surface.pop();
    }

    fn picture(&mut self, surface: &mut Surface, picture: &Rc<Picture>, place: tiny_skia::Transform) {
        match &picture.content {
            Content::Vector(drawing) => {
                let graphic = self.graphic(surface, drawing);
                surface.push_transform(&transform(&picture.pixels_to(place)));
                surface.draw_graphic(graphic);
            }
            Content::Raster(format, bytes) => {
                let image = self.images.entry(Rc::as_ptr(picture)).or_insert_with(|| image(*format, bytes));
                surface.push_transform(&transform(&place));
                if let Some((image, unit)) = image.clone().zip(Size::from_wh(1.0, 1.0)) {
                    surface.draw_image(image, unit);
                }
            }
        }
        surface.pop();
    }

    fn graphic(&mut self, surface: &mut Surface, drawing: &Rc<Drawing>) -> Graphic {
        if let Some(graphic) = self.graphics.get(&Rc::as_ptr(drawing)) {
            return graphic.clone();
        }
        let mut stream = surface.stream_builder();
        self.draw(&mut stream.surface(), drawing);
        let graphic = Graphic::new(stream.finish(), false);
        self.graphics.insert(Rc::as_ptr(drawing), graphic.clone());
        graphic
    }
}

fn fill_with(surface: &mut Surface, Colour(r, g, b): Colour) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint: rgb::Color::new(r, g, b).into(), ..Fill::default() }));
}

fn stroke_with(surface: &mut Surface, pen: &Pen) {
    let Colour(r, g, b) = pen.colour;
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint: rgb::Color::new(r, g, b).into(),
        width: pen.width,
        miter_limit: 4.0,
        line_cap: if pen.round { LineCap::Round } else { LineCap::Butt },
        line_join: if pen.round { LineJoin::Round } else { LineJoin::Miter },
        dash: pen.dash.map(|dash| StrokeDash { array: dash.to_vec(), offset: 0.0 }),
        ..Stroke::default()
    }));
}

fn fill(brush: &Brush) -> Fill {
    let share = |share| NormalizedF32::new(share).unwrap_or(NormalizedF32::ONE);
    let plain = |Colour(r, g, b)| rgb::Color::new(r, g, b);
    let blended = |Gradient { ramp, place, stops }: &Gradient| {
        let stop = |&(at, colour, opacity): &(f32, Colour, f32)| Stop {
            offset: share(at),
            color: plain(colour).into(),
            opacity: share(opacity),
        };
        let (transform, stops) = (transform(place), stops.iter().map(stop).collect());
        let (spread_method, anti_alias) = (SpreadMethod::Pad, false);
        match *ramp {
            Ramp::Linear([x1, y1], [x2, y2]) => {
                LinearGradient { x1, y1, x2, y2, transform, spread_method, stops, anti_alias }.into()
            }
            Ramp::Radial([([fx, fy], fr), ([cx, cy], cr)]) => {
                RadialGradient { fx, fy, fr, cx, cy, cr, transform, spread_method, stops, anti_alias }.into()
            }
        }
    };
    Fill {
        paint: brush.gradient.as_ref().map_or(plain(brush.colour).into(), blended),
        opacity: share(brush.opacity),
        rule: if brush.even_odd { FillRule::EvenOdd } else { FillRule::NonZero },
    }
}

fn image(format: image::ImageFormat, bytes: &Arc<[u8]>) -> Option<Image> {
    let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.clone());
    match format {
        image::ImageFormat::Jpeg => Image::from_jpeg(bytes.into(), true).ok(),
        _ => Image::from_png(bytes.into(), true).ok(),
    }
}

fn transform(from: &tiny_skia::Transform) -> Transform {
    Transform::from_row(from.sx, from.ky, from.kx, from.sy, from.tx, from.ty)
}

fn path(outline: &tiny_skia::Path) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}

impl krilla::text::Glyph for Glyph {
    fn glyph_id(&self) -> GlyphId {
        GlyphId::new(self.id)
    }

    fn text_range(&self) -> Range<usize> {
        self.text.start as usize..self.text.end as usize
    }

    fn x_advance(&self, size: f32) -> f32 {
        self.advance * size
    }

    fn x_offset(&self, size: f32) -> f32 {
        self.x * size
    }

    fn y_offset(&self, size: f32) -> f32 {
        -self.y * size
    }

    fn y_advance(&self, _: f32) -> f32 {
        0.0
    }

    fn location(&self) -> Option<Location> {
        None
    }
}
