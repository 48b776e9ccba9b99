//! PNG, marked with its resolution so that it prints at its true size.

use std::collections::HashMap;
use std::rc::Rc;

use parley::FontData;
use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Mask, Paint, Path,
    Pixmap, PixmapPaint, RadialGradient, Shader, SpreadMode, Stroke, StrokeDash, Transform,
};

use super::{glyph_origins, glyph_outline, run_transform};
use crate::Colour;
use crate::drawing::{Brush, Drawing, Gradient, Item, Outline, Page, Pen, Ramp};
use crate::picture::{Content, Picture, pixmap};

pub(crate) fn png(page: &Page, fonts: &[FontData], dots_per_inch: Option<u32>) -> Option<Vec<u8>> {
    let dots = dots_per_inch.unwrap_or(150).clamp(30, 600) as f32;
    let [width, height] = page.size.map(|side| (side * dots / 72.0).round() as u32);
    let mut pixmap = Pixmap::new(width, height)?;
    pixmap.fill(Color::WHITE);
    let mut painter = Painter { pixmap, fonts, glyphs: HashMap::new(), pictures: HashMap::new() };
    painter.draw(&page.drawing, Transform::from_scale(dots / 72.0, dots / 72.0), None);
    encode(&painter.pixmap, dots).ok()
}

fn encode(pixmap: &Pixmap, dots_per_inch: f32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let per_metre = (dots_per_inch / 0.0254).round() as u32;
    let resolution = png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut rgb = Vec::with_capacity(pixmap.pixels().len() * 3);
    pixmap.data().chunks_exact(4).for_each(|pixel| rgb.extend_from_slice(&pixel[..3]));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}

struct Painter<'a> {
    pixmap: Pixmap,
    fonts: &'a [FontData],
    glyphs: HashMap<(usize, u32), Outline>,
    /// Each reduced to near the size at which it is first drawn.
    pictures: HashMap<*const Picture, Option<Pixmap>>,
}

impl Painter<'_> {
    fn draw(&mut self, drawing: &Drawing, to_page: Transform, mask: Option<&Mask>) {
        for item in &drawing.items {
            match item {
                Item::Fill(path, colour) => {
                    self.pixmap.fill_path(path, &paint(*colour), FillRule::Winding, to_page, mask);
                }
                Item::Stroke(path, pen) => {
                    self.pixmap.stroke_path(path, &paint(pen.colour), &stroke(pen), to_page, mask)
                }
                Item::Shape(path, brush) => {
                    let rule = if brush.even_odd { FillRule::EvenOdd } else { FillRule::Winding };
                    if let Some(shader) = shader(brush) {
                        self.pixmap.fill_path(
                            path,
                            &Paint { shader, ..Paint::default() },
                            rule,
                            to_page,
                            mask,
                        );
                    }
                }
                Item::Text(run, start, colour) => {
                    let (to_page, paint) = (to_page.pre_concat(run_transform(run, *start)), paint(*colour));
                    for (id, [x, y]) in glyph_origins(run) {
                        let outline = || glyph_outline(&self.fonts[run.font], id);
                        if let Some(path) = self.glyphs.entry((run.font, id)).or_insert_with(outline) {
                            let to_page = to_page.pre_translate(x, y);
                            self.pixmap.fill_path(path, &paint, FillRule::Winding, to_page, mask);
                        }
                    }
                }
                Item::Picture(picture, place) => self.picture(picture, to_page.pre_concat(*place), mask),
                Item::Placed(drawing, place) => self.draw(drawing, to_page.pre_concat(*place), mask),
                Item::Mark(..) => {}
                Item::Clipped(drawing, path) => {
                    let narrower = self.narrowed(mask, path, to_page);
                    self.draw(drawing, to_page, narrower.as_ref());
                }
            }
        }
    }

    fn narrowed(&self, mask: Option<&Mask>, path: &Path, to_page: Transform) -> Option<Mask> {
        let Some(mut mask) = mask.cloned() else {
            let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
            mask.fill_path(path, FillRule::Winding, true, to_page);
            return Some(mask);
        };
        mask.intersect_path(path, FillRule::Winding, true, to_page);
        Some(mask)
    }

    fn picture(&mut self, picture: &Rc<Picture>, to_page: Transform, mask: Option<&Mask>) {
        let (format, bytes) = match &picture.content {
            Content::Vector(drawing) => return self.draw(drawing, picture.pixels_to(to_page), mask),
            Content::Raster(format, bytes) => (*format, bytes),
        };
        let width = to_page.sx.abs().max(to_page.ky.abs());
        let decode = || reduced(pixmap(format, bytes)?, width);
        if let Some(source) = self.pictures.entry(Rc::as_ptr(picture)).or_insert_with(decode) {
            let to_page = to_page.pre_scale(1.0 / source.width() as f32, 1.0 / source.height() as f32);
            self.pixmap.draw_pixmap(0, 0, source.as_ref(), &smooth(), to_page, mask);
        }
    }
}

/// Halves a picture until it is near the width wanted, since sampling a much larger one drops fine lines.
fn reduced(mut source: Pixmap, width: f32) -> Option<Pixmap> {
    while source.width() as f32 > 2.0 * width && source.width().min(source.height()) > 1 {
        let mut half = Pixmap::new(source.width() / 2, source.height() / 2)?;
        half.draw_pixmap(0, 0, source.as_ref(), &smooth(), Transform::from_scale(0.5, 0.5), None);
        source = half;
    }
    Some(source)
}

fn smooth() -> PixmapPaint {
    PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() }
}

fn paint(Colour(r, g, b): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn shader(brush: &Brush) -> Option<Shader<'static>> {
    let colour = |Colour(r, g, b), opacity: f32| Color::from_rgba8(r, g, b, (opacity * 255.0).round() as u8);
    let Some(Gradient { ramp, place, stops }) = &brush.gradient else {
        return Some(Shader::SolidColor(colour(brush.colour, brush.opacity)));
    };
    let stops = stops.iter().map(|&(at, its, opacity)| GradientStop::new(at, colour(its, opacity))).collect();
    let point = |[x, y]: [f32; 2]| (x, y).into();
    match *ramp {
        Ramp::Linear(from, to) => LinearGradient::new(point(from), point(to), stops, SpreadMode::Pad, *place),
        Ramp::Radial([(from, least), (to, most)]) => {
            RadialGradient::new(point(from), least, point(to), most, stops, SpreadMode::Pad, *place)
        }
    }
}

fn stroke(pen: &Pen) -> Stroke {
    Stroke {
        width: pen.width,
        line_cap: if pen.round { LineCap::Round } else { LineCap::Butt },
        line_join: if pen.round { LineJoin::Round } else { LineJoin::Miter },
        dash: pen.dash.and_then(|dash| StrokeDash::new(dash.to_vec(), 0.0)),
        ..Stroke::default()
    }
}
