//! Paints terrain.

use kurbo::{Point, Rect, Vec2};
use tiny_skia::{Path, PathBuilder, Transform};

use super::looks::{Edge, Motif, Pattern, Style};
use super::region::{Region, Station, noise, right_of, xy};
use crate::Colour;
use crate::drawing::{Drawing, Outline, Pen, polygon, polylines, sketch};
use crate::press::Press;

/// The width of the wall, hedge or the like that goes round a ring.
const ENCLOSURE: f64 = 4.0;
const ACROSS: Vec2 = Vec2::new(1.0, 0.0);

pub(super) struct Painter<'a> {
    pub press: &'a Press<'a>,
    /// Nothing is drawn far outside this.
    pub bounds: Rect,
    /// How much larger than the least houses are drawn, so that a farm does not look like a town.
    pub zoom: f64,
    /// Whether a picture is to show through.
    pub is_sheer: bool,
    /// Whether no label comes within a distance of a point.
    pub is_clear: &'a dyn Fn(Point, f64) -> bool,
}

impl Painter<'_> {
    /// Features of one kind. Their edges go under all their tints, so that roads and rivers run into each other.
    pub(super) fn paint(&self, drawing: &mut Drawing, style: &Style, regions: &[&Region]) {
        let tint = self.press.wash(style.colour, style.tint);
        let is_tinted = |region: &Region| !self.is_sheer || region.width.is_some();
        for region in regions {
            edge(drawing, style, region, is_tinted(region).then_some(tint));
        }
        for region in regions.iter().filter(|region| is_tinted(region)) {
            match region.width {
                Some(width) => drawing.stroke(region.line(), Pen::new(tint, width as f32).round()),
                None => drawing.fill(region.line(), tint),
            }
        }
        for region in regions {
            self.hatch(drawing, style, region);
            self.pattern(drawing, style, region);
        }
    }

    fn pattern(&self, drawing: &mut Drawing, style: &Style, region: &Region) {
        let (ink, band) = (style.colour.legible(), region.as_band());
        let pen = Pen::new(ink, 0.45).round();
        let mut figures = |motif: &Motif, places: Vec<Station>, scale: f64| {
            let outline = stamped(motif, &places, scale);
            if let Some(strength) = motif.fill {
                drawing.fill(outline.clone(), self.press.wash(style.colour, strength));
            }
            drawing.stroke(outline, pen);
        };
        match (style.pattern, band) {
            (Pattern::None, _) => {}
            (Pattern::Hachures, _) => drawing.fill(self.hachures(region), ink.tint(0.8)),
            (Pattern::Furrows, _) => self.rule(drawing, region, ACROSS, 3.2, pen.dashed(3.5, 1.8)),
            (Pattern::Scatter(motif), Some(band)) if band.half_width() < motif.radius * 2.2 => {
                let scale = ((band.half_width() + 0.6) / motif.radius).min(1.0);
                let step = if motif.flows { motif.spacing[0] } else { motif.radius * 2.6 * scale };
                let turned = |(at, way)| (at, if motif.flows { way } else { ACROSS });
                let places = band.stations(step).into_iter().map(turned);
                figures(&motif, places.filter(|(at, _)| (self.is_clear)(*at, 1.0)).collect(), scale);
            }
            (Pattern::Scatter(motif), _) => {
                let zoom =
                    if motif.is_solid() { self.zoom.min(region.area().sqrt() / 20.0).max(1.0) } else { 1.0 };
                let larger = Motif {
                    radius: motif.radius * zoom,
                    spacing: motif.spacing.map(|it| it * zoom),
                    ..motif
                };
                figures(&motif, self.scattered(&larger, region), zoom);
            }
            (Pattern::Row(motif), band) => {
                let scale = (band.as_ref().map_or(ENCLOSURE / 2.0, Region::half_width) / motif.radius)
                    .clamp(0.85, 1.7);
                figures(&motif, band.as_ref().unwrap_or(region).stations(motif.spacing[0] * scale), scale);
            }
            (Pattern::Trim(figure, step), band) => {
                let outline = trim(figure, step, band.as_ref().unwrap_or(region));
                drawing.fill(outline.clone().filter(|_| figure.ends_with('Z')), self.press.wash(ink, 0.7));
                drawing
                    .stroke(outline, Pen { width: if style.edge == Edge::None { 0.7 } else { 0.4 }, ..pen });
            }
        }
    }

    /// Places for whole figures. A small region has them closer, and laid in whichever way lets most in. There is always one.
    fn scattered(&self, motif: &Motif, region: &Region) -> Vec<Station> {
        let bounds = region.bounds().intersect(self.bounds);
        let closer = |spacing: f64, side: f64| spacing.min((side / 3.0).max(motif.radius * 2.2));
        let spacing =
            Vec2::new(closer(motif.spacing[0], bounds.width()), closer(motif.spacing[1], bounds.height()));
        let shifts = [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)];
        let tries = shifts.into_iter().take(if bounds.area() < 25.0 * spacing.x * spacing.y { 4 } else { 1 });
        let laid = tries.map(|(x, y)| {
            bricks(motif, bounds, spacing, [x, y]).filter(|at| region.depth(*at) >= motif.radius)
        });
        let mut places = laid.map(Vec::from_iter).max_by_key(Vec::len).unwrap_or_default();
        places.retain(|at| (self.is_clear)(*at, motif.radius * 0.8));
        if places.is_empty() {
            places.extend(region.interior(self.bounds).first().map(|(at, _)| *at));
        }
        let turned = |at: Point| {
            let way = (motif.flows && region.width.is_some()).then(|| right_of(region.nearest(at) - at));
            (at, way.filter(|way| way.hypot() > 0.01).map_or(ACROSS, Vec2::normalize))
        };
        places.into_iter().map(turned).collect()
    }

    /// Wedges round the edge, long and short by turns, with their thick ends uphill.
    fn hachures(&self, region: &Region) -> Outline {
        let deepest =
            region.interior(self.bounds).iter().map(|(_, depth)| *depth).fold(region.half_width(), f64::max);
        let mut wedges = PathBuilder::new();
        for (index, (foot, inward)) in region.rim(2.5).into_iter().enumerate() {
            let full = (deepest * 0.5).clamp(2.0, 8.5) * if index % 2 == 0 { 1.0 } else { 0.6 };
            // At a corner it stops short of the strokes from the other side.
            let fits = |length: &f64| region.depth(foot + inward * *length) > length * 0.92;
            let top =
                [full, full * 0.6, full * 0.3].into_iter().find(fits).map(|length| foot + inward * length);
            let is_shown =
                |top: &Point| self.bounds.inflate(-0.3, -0.3).contains(foot) && (self.is_clear)(*top, 0.5);
            if let Some(top) = top.filter(is_shown) {
                let aside = right_of(inward) * 0.42;
                wedges.push_path(&polygon([foot, top + aside, top - aside].map(xy))?);
            }
        }
        wedges.finish()
    }

    /// Tells apart kinds that have one pattern, by the slope, the dashes and then the spacing of some lines.
    fn hatch(&self, drawing: &mut Drawing, style: &Style, region: &Region) {
        let Some(index) = style.variation.checked_sub(1) else { return };
        let way = Vec2::from([(1.0, -1.0), (1.0, 1.0), (0.0, 1.0), (1.0, 0.0)][index % 4]).normalize();
        let dash = [None, Some([2.5, 1.5]), Some([0.6, 1.2])][index / 4 % 3];
        let pen = Pen { dash, ..Pen::new(style.colour.legible().tint(0.75), 0.35) };
        self.rule(drawing, region, way, 3.6 + (index / 12) as f64, pen);
    }

    /// Parallel lines over a region.
    fn rule(&self, drawing: &mut Drawing, region: &Region, way: Vec2, spacing: f64, pen: Pen) {
        let bounds = region.bounds().intersect(self.bounds);
        let reach = bounds.size().to_vec2().hypot() / 2.0;
        let count = (reach / spacing) as i32;
        let middles =
            (-count..=count).map(|step| bounds.center() + right_of(way) * f64::from(step) * spacing);
        let mut lines = Drawing::default();
        lines.stroke(polylines(middles.map(|at| [at - way * reach, at + way * reach].map(xy))), pen);
        drawing.clipped(lines, region.outline());
    }
}

/// The inner half of the line is hidden if a tint is to go over it.
fn edge(drawing: &mut Drawing, style: &Style, region: &Region, tint: Option<Colour>) {
    let ink = style.colour.legible();
    let pen = |weight: f32| {
        Pen::new(ink, region.width.unwrap_or(0.0) as f32 + weight * if tint.is_some() { 2.0 } else { 1.0 })
    };
    if style.variation > 0 {
        // A narrow band has little room for hatching, so its edge differs too.
        return drawing.stroke(region.line(), pen(0.9).dashed(2.0 + 2.5 * style.variation as f32, 1.8));
    }
    match style.edge {
        Edge::None => {}
        Edge::Line(weight) => drawing.stroke(region.line(), pen(weight).round()),
        Edge::Dotted => drawing.stroke(region.line(), pen(0.5).dashed(0.8, 1.6)),
        Edge::Scalloped => {
            tint.into_iter().for_each(|tint| drawing.fill(scallops(region), tint));
            drawing.stroke(scallops(region), Pen::new(ink, 0.55).round());
        }
    }
}

/// Points over some bounds, from a `shift` of so many spacings off their middle. All but an orchard's rows are staggered.
fn bricks(motif: &Motif, bounds: Rect, spacing: Vec2, shift: [f64; 2]) -> impl Iterator<Item = Point> {
    let steps = |side: f64, step: f64| -((side / step / 2.0) as i32 + 1)..=(side / step / 2.0) as i32 + 1;
    let cells = steps(bounds.height(), spacing.y)
        .flat_map(move |row| steps(bounds.width(), spacing.x).map(move |it| (it, row)));
    cells.map(move |(column, row)| {
        let stagger = if motif.jitter > 0.0 { f64::from(row & 1) / 2.0 } else { 0.0 };
        let (x, y) = (f64::from(column) + stagger + shift[0], f64::from(row) + shift[1]);
        let at = bounds.center() + Vec2::new(x * spacing.x, y * spacing.y);
        at + Vec2::new(noise(at, 1) * spacing.x, noise(at, 2) * spacing.y) * motif.jitter
    })
}

fn scallops(region: &Region) -> Outline {
    let (rim, mut path) = (region.rim(4.6), PathBuilder::new());
    let [x, y] = xy(rim.last()?.0);
    path.move_to(x, y);
    for (&(from, _), &(to, inward)) in rim.last().into_iter().chain(&rim).zip(&rim) {
        let ([a, b], [x, y]) = (xy(from.midpoint(to) - inward * 2.6), xy(to));
        path.quad_to(a, b, x, y);
    }
    path.finish()
}

/// Takes a figure's x axis to `way`, stretched by `scale`.
pub(super) fn placing((at, way): Station, scale: [f64; 2]) -> Transform {
    let ([a, b], [c, d], [x, y]) =
        (xy((way * scale[0]).to_point()), xy((right_of(way) * scale[1]).to_point()), xy(at));
    Transform::from_row(a, b, c, d, x, y)
}

fn stamped(motif: &Motif, places: &[Station], scale: f64) -> Outline {
    let figures: Vec<Path> = motif.figures.iter().copied().filter_map(sketch).collect();
    let mut all = PathBuilder::new();
    for &(at, way) in places {
        let figure = figures.get((noise(at, 3).abs() * 1000.0) as usize % motif.figures.len())?;
        let scale = scale * (1.0 + noise(at, 4) * motif.jitter.min(0.12));
        all.push_path(&figure.clone().transform(placing((at, way), [scale; 2]))?);
    }
    all.finish()
}

fn trim(figure: &str, step: f64, region: &Region) -> Outline {
    let (figure, mut all) = (sketch(figure)?, PathBuilder::new());
    let stretch = (region.half_width() / 3.0).clamp(1.0, 1.6);
    let (places, half) = match region.width {
        Some(width) => (region.stations(step * stretch), width / 2.0),
        None => {
            let inset = |(at, inward): Station| (at + inward * ENCLOSURE / 2.0, right_of(inward));
            (region.rim(step).into_iter().map(inset).collect(), ENCLOSURE / 2.0)
        }
    };
    for place in places {
        all.push_path(&figure.clone().transform(placing(place, [stretch, half]))?);
    }
    all.finish()
}
