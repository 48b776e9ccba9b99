//! What the labels say, and how they are set.

use std::collections::{HashMap, HashSet};

use kurbo::Vec2;
use tiny_skia::PathBuilder;

use super::chart::Scene;
use super::labels::{Form, Request, Subject};
use super::troops::star;
use crate::drawing::{Drawing, Item, Pen};
use crate::fonts::Font;
use crate::output::run_outline;
use crate::press::Press;
use crate::text::Text;
use crate::{Colour, Ground, Label, Map};

/// In ems: the widest that a label is set, and the widest that is not tried in two lines as well.
const WIDEST: f32 = 13.0;
const SHORT: f32 = 4.5;
/// The lightest grey that small letters can be read in, over a tint.
const DARK: f32 = 72.0;

/// The requests for room, in the order in which they are met: those that the author has placed, the numbers, and the names.
pub(super) fn requests<'a>(press: &mut Press, map: &'a Map, scene: &'a Scene) -> [Vec<Request<'a>>; 3] {
    let size = (scene.view.table.width().max(scene.view.table.height()) as f32 / 58.0).clamp(6.2, 8.5);
    let (accent, halo) = (press.colour(None).darkened(DARK), scene.paper);
    let mut numbers = Vec::new();
    for (unit, patch) in map.units.iter().zip(&scene.units) {
        let colour = press.colour(unit.owner.as_deref()).darkened(DARK);
        let lettering = Lettering { font: Font::Bold, size: size * 0.88, colour, halo, is_starred: false };
        let forms = match (&unit.label.words, unit.number) {
            (Some(words), _) => {
                Lettering { font: Font::Text, size: size * 0.74, ..lettering }.forms(press, words)
            }
            (None, number) => number.map_or(Vec::new(), |number| lettering.forms(press, &number.to_string())),
        };
        numbers.push(Request { name: &unit.name, forms, colour, subject: Subject::Piece(*patch), at: None });
    }

    let mut names = Vec::new();
    let mut ask =
        |press: &mut Press, name: &'a str, label: &Label, more: &str, lettering: Lettering, subject| {
            let words = label.words.clone().unwrap_or_else(|| format!("{name}{more}"));
            let (forms, at) = (lettering.forms(press, &words), label.at.map(|at| scene.view.point(at)));
            names.push(Request { name, forms, colour: lettering.colour, subject, at });
        };
    let plain = Lettering { font: Font::Italic, size, colour: press.ink, halo, is_starred: false };
    for (leader, patch) in map.leaders.iter().zip(&scene.leaders) {
        let colour = press.colour(leader.owner.as_deref()).darkened(DARK);
        let lettering = Lettering { font: Font::Text, size: size * 0.9, colour, ..plain };
        let name =
            [&*leader.name, &*leader.command].into_iter().find(|it| !it.is_empty()).unwrap_or("C-in-C");
        ask(press, name, &leader.label, "", lettering, Subject::Piece(*patch));
    }
    let places = [(&map.objectives, &scene.objectives, true), (&map.zones, &scene.zones, false)];
    for (areas, regions, is_starred) in places {
        for (area, region) in areas.iter().zip(regions) {
            let lettering =
                Lettering { font: Font::SmallCaps, size: size * 0.92, colour: accent, is_starred, ..plain };
            region
                .iter()
                .for_each(|it| ask(press, &area.name, &area.label, "", lettering, Subject::Area(it, None)));
        }
    }
    // The key gives a kind's class, unless its features differ.
    let mut classes = HashMap::<&str, HashSet<&str>>::new();
    map.terrain.iter().for_each(|it| _ = classes.entry(&it.kind).or_default().insert(&it.class));
    for (index, (terrain, region)) in map.terrain.iter().zip(&scene.terrain).enumerate() {
        let differs = classes[&*terrain.kind].len() > 1 && !terrain.class.is_empty();
        let class = if differs { format!("\u{a0}({})", terrain.class) } else { String::new() };
        let lettering = match terrain.look.ground {
            Ground::Water | Ground::Marsh => {
                Lettering { colour: scene.styles[index].colour.darkened(DARK), ..plain }
            }
            Ground::Buildings => Lettering { font: Font::Bold, ..plain },
            _ => plain,
        };
        for region in region.iter() {
            ask(press, &terrain.name, &terrain.label, &class, lettering, Subject::Area(region, Some(index)));
        }
    }
    let (placed, names) = names.into_iter().partition(|request| request.at.is_some());
    [placed, numbers, names].map(|requests| requests.into_iter().filter(|it| !it.forms.is_empty()).collect())
}

#[derive(Clone, Copy)]
struct Lettering {
    font: Font,
    size: f32,
    colour: Colour,
    /// Round each letter, to part it from the ground.
    halo: Colour,
    is_starred: bool,
}

impl Lettering {
    /// In as few lines as may be, and then in one more. Blank words have none, unless there is a star to show.
    fn forms(self, press: &mut Press, words: &str) -> Vec<Form> {
        let mut set = |width: f32| {
            press.setter.fit_evenly(words.trim(), self.font, self.size, [width, self.size * 5.0])
        };
        let long = set(self.size * WIDEST);
        let short = (long.width() > self.size * SHORT && words.trim().contains(' '))
            .then(|| set(long.width() * 0.78));
        let short =
            short.filter(|short| short.size == long.size && short.lines.len() == long.lines.len() + 1);
        let texts = [long].into_iter().chain(short).filter(|text| text.width() > 0.0 || self.is_starred);
        texts.map(|text| self.form(press, text)).collect()
    }

    fn form(self, press: &Press, mut text: Text) -> Form {
        text.leading = text.size * 1.02;
        let (radius, mut words, mut drawing) = (self.size * 0.52, Drawing::default(), Drawing::default());
        let indent = if self.is_starred { radius * 2.0 + 1.0 } else { 0.0 };
        words.centred(&text, [indent / 2.0, -text.size * 0.15], self.colour);
        let mut outlines = PathBuilder::new();
        for item in &words.items {
            if let Item::Text(run, start, _) = item {
                run_outline(press.setter.fonts(), run, *start).iter().for_each(|it| outlines.push_path(it));
            }
        }
        drawing.stroke(outlines.finish(), Pen::new(self.halo, 1.5).round());
        drawing.items.append(&mut words.items);
        let width = text.width() + indent;
        if self.is_starred {
            drawing.place(star(self.colour, radius), [radius - width / 2.0, 0.0]);
        }
        let height = text.height().max(indent - 1.0);
        Form { drawing, half: Vec2::new(f64::from(width) / 2.0 + 0.6, f64::from(height) / 2.0) }
    }
}
