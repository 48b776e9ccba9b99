//! Draws laid-out pages. Nothing here decides where anything goes.

mod navigation;
mod pdf;
mod png;
mod svg;

use base64::prelude::{BASE64_STANDARD, Engine};
use parley::FontData;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use tiny_skia::{PathBuilder, Transform};

pub(crate) use self::{pdf::pdf, png::png, svg::svg, svg::svg_shapes};
use crate::drawing::Outline;
use crate::text::Run;

/// The size of the em in a glyph's outline.
const GLYPH_EM: f32 = 1000.0;

/// A whole file as an address.
pub(crate) fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn glyph_outline(font: &FontData, id: u32) -> Outline {
    let font = skrifa::FontRef::from_index(font.data.data(), font.index).ok()?;
    let mut pen = Downward(PathBuilder::new());
    font.outline_glyphs()
        .get(id.into())?
        .draw((Size::new(GLYPH_EM), LocationRef::default()), &mut pen)
        .ok()?;
    pen.0.finish()
}

/// The shapes of a run's letters, where it stands.
pub(crate) fn run_outline(fonts: &[FontData], run: &Run, start: [f32; 2]) -> Outline {
    let mut all = PathBuilder::new();
    for (id, [x, y]) in glyph_origins(run) {
        let place = run_transform(run, start).pre_translate(x, y);
        glyph_outline(&fonts[run.font], id)
            .and_then(|it| it.transform(place))
            .inspect(|it| all.push_path(it));
    }
    all.finish()
}

/// Takes a run's outlines to the page.
fn run_transform(run: &Run, [x, y]: [f32; 2]) -> Transform {
    Transform::from_translate(x, y).pre_scale(run.size / GLYPH_EM, run.size / GLYPH_EM)
}

/// Each glyph of a run and its origin, in the units of its outline.
fn glyph_origins(run: &Run) -> impl Iterator<Item = (u32, [f32; 2])> {
    run.glyphs.iter().scan(0.0, |pen, glyph| {
        let origin = [(*pen + glyph.x) * GLYPH_EM, glyph.y * GLYPH_EM];
        *pen += glyph.advance;
        Some((glyph.id, origin))
    })
}

/// Turns a font's upward y into the page's downward one.
struct Downward(PathBuilder);

impl OutlinePen for Downward {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
        self.0.quad_to(a, -b, x, -y);
    }

    fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.0.cubic_to(a, -b, c, -d, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
