//! Reads each `style`, and settles which one a deck has. The keys are those of `base/styles.sabre`.

use std::collections::BTreeMap;
use std::sync::Arc;

use sabretache_model::{Key, KindId, Program, Thing, Value};
use sabretache_print::{Boxes, CardStyle, Colour, EMBLEMS, FONTS, FRAMES, Image, Placing, Symbol, Typeface};
use sabretache_rosters::Scene;
use sabretache_source::{Code, Diagnostic, Span, fold};

use crate::pictures::{Attachment, Keys, Pictures, font_file, is_file, our_field};

const STYLE: &str = "style";
/// In micrometres.
const MOST_BLEED: i64 = 20_000;

/// Every style, in the order of their declarations. An old bundle has none.
pub(crate) fn all(program: &Program) -> impl Iterator<Item = Thing> {
    let field = our_field(program, KindId::SCENARIO, STYLE);
    field.into_iter().flat_map(|it| program.field(it).ty.kinds()).flat_map(|&kind| program.things(kind))
}

impl Pictures {
    /// The style that a thing's own key names.
    pub(crate) fn style_given(&self, program: &Program, of: Thing) -> Option<Arc<CardStyle>> {
        let field = program.field(our_field(program, of.kind, STYLE)?);
        let style = program.fixed.get((field.base + of.index) as usize)?.thing().ok()?;
        self.styles.get(&style).cloned()
    }

    /// The style of a seat's cards, or of shared ones: the seat's own, the scenario's, its list's, or a supplement's.
    pub(crate) fn style_of(&self, scene: &Scene, seat: Option<Thing>) -> Option<Arc<CardStyle>> {
        let program = scene.program();
        let list = seat.and_then(|seat| scene.get(seat, Key::List).thing().ok());
        let supplements = Vec::from_iter(program.things(KindId::SUPPLEMENT));
        let mut givers =
            [seat, Some(Thing::SCENARIO), list].into_iter().flatten().chain(supplements.into_iter().rev());
        givers.find_map(|it| self.style_given(program, it))
    }
}

pub(crate) fn read_all(keys: &mut Keys) {
    let styles: Vec<Thing> = all(keys.program).collect();
    let emblems: Vec<_> = styles.iter().map(|&style| Reader { keys, style }.emblems()).collect();
    keys.names.extend(emblems.iter().flat_map(|emblems| emblems.keys().cloned()));
    for (style, emblems) in styles.into_iter().zip(emblems) {
        let read = Reader { keys, style }.style(emblems);
        keys.pictures.styles.insert(style, Arc::new(read));
    }
}

struct Reader<'k, 'a> {
    keys: &'k mut Keys<'a>,
    style: Thing,
}

impl<'a> Reader<'_, 'a> {
    fn style(&mut self, emblems: BTreeMap<String, Image>) -> CardStyle {
        let [background, frame, back] = ["background", "frame", "back"]
            .map(|key| self.text(key).and_then(|(name, at)| self.picture(name, at, "frame", &FRAMES)));
        let mut area = |name: &str| self.area(&format!("{name}_box"));
        let boxes = Boxes {
            title: area("title"),
            emblem: area("emblem"),
            picture: area("picture"),
            badge: area("badge"),
            text: area("text"),
            body: area("body"),
            foot: area("foot"),
            back: area("back"),
        };
        let plain = CardStyle::default();
        let sort =
            |at: usize| self.colour(&format!("{}_colour", Symbol::NAMES[at])).unwrap_or(plain.colours[at]);
        CardStyle {
            colours: std::array::from_fn(sort),
            background,
            frame,
            back,
            bleed: self.bleed().unwrap_or_default(),
            boxes,
            crop: self.given(self.style, "crop").is_some_and(|(value, _)| value.is_yes()),
            title_ink: self.colour("title_ink").unwrap_or(plain.title_ink),
            ink: self.colour("ink"),
            paper: self.colour("paper"),
            emblem_ink: self.colour("emblem_ink"),
            fonts: ["title_font", "text_font", "bold_font", "italic_font"].map(|key| self.typeface(key)),
            emblems,
            back_emblem: self.text("back_emblem").and_then(|(name, at)| self.keys.emblem(name, at)),
        }
    }

    fn given(&self, of: Thing, key: &str) -> Option<(&'a Value, Span)> {
        Some(self.keys.given(of, our_field(self.keys.program, of.kind, key)?))
    }

    fn text(&self, key: &str) -> Option<(&'a str, Span)> {
        let (value, at) = self.given(self.style, key)?;
        Some((value.as_str().filter(|text| !text.is_empty())?, at))
    }

    fn refuse<T>(&mut self, message: &str, at: Span, help: &str) -> Option<T> {
        self.keys.faults.push(Diagnostic::error(Code::OutOfRange, message).at(at).help(help));
        None
    }

    fn colour(&mut self, key: &str) -> Option<Colour> {
        self.text(key).and_then(|(text, at)| self.keys.colour(text, at))
    }

    fn picture(
        &mut self,
        name: &str,
        at: Span,
        what: &str,
        built_in: &BTreeMap<&str, Image>,
    ) -> Option<Image> {
        if is_file(name) {
            return self.keys.file(Attachment::Picture, name, at);
        }
        let found = built_in.get(&*fold(name)).cloned();
        found.or_else(|| self.keys.unknown(what, name, at, built_in.keys().copied().collect()))
    }

    fn typeface(&mut self, key: &str) -> Option<Typeface> {
        let (name, at) = self.text(key)?;
        if is_file(name) {
            return self.keys.file(Attachment::Font, name, at).map(font_file).map(Typeface::Own);
        }
        let names = FONTS.map(|(name, _)| name);
        let found = names.into_iter().find(|it| *it == fold(name)).map(Typeface::BuiltIn);
        found.or_else(|| self.keys.unknown("font", name, at, names.into()))
    }

    fn bleed(&mut self) -> Option<f32> {
        let (value, at) = self.given(self.style, "bleed")?;
        match value.length().ok()? {
            length @ 0..=MOST_BLEED => Some(length as f32 / 1000.0),
            _ => self.refuse(
                "A style's `bleed` must be from 0 to 20 mm.",
                at,
                "Give its unit, as in bleed: 3 mm",
            ),
        }
    }

    fn area(&mut self, key: &str) -> Option<Placing> {
        let (value, at) = self.given(self.style, key).filter(|(value, _)| !value.items().is_empty())?;
        let hundredths = |share: &Value| match *share {
            Value::Whole(whole) => whole as f32 * 100.0,
            Value::Fraction { top, bottom } => top as f32 * 100.0 / bottom as f32,
            _ => f32::NAN,
        };
        let fits = |start: f32, length: f32| start >= 0.0 && length >= 1.0 && start + length <= 100.001;
        let help = "Give its left, top, width and height as shares of the card's: [10%, 5%, 80%, 13%]";
        match value.items().iter().map(hundredths).collect::<Vec<_>>()[..] {
            [left, top, width, height] if fits(left, width) && fits(top, height) => {
                Some(Placing([left, top, width, height]))
            }
            [_, _, _, _] => self.refuse(&format!("This `{key}` does not lie within the card."), at, help),
            _ => self.refuse(&format!("A `{key}` is four numbers."), at, help),
        }
    }

    /// Its own pairs, over those of the styles that it is `from`. Each is read from beside the file that first gave it.
    fn emblems(&mut self) -> BTreeMap<String, Image> {
        let program = self.keys.program;
        let parent = |&it: &Thing| Some(Thing { index: program.declared(it).parent?, ..it });
        let line: Vec<Thing> =
            std::iter::successors(Some(self.style), parent).take(sabretache_source::limits::DEPTH).collect();
        let mut pairs = BTreeMap::new();
        for (value, at) in
            line.into_iter().rev().filter_map(|it| self.given(it, "emblems")).collect::<Vec<_>>()
        {
            let texts: Vec<&str> =
                value.items().iter().flat_map(Value::items).filter_map(Value::as_str).collect();
            if texts.len() % 2 == 1 {
                let help = "Write them so: emblems: [[\"leader\", \"whistle.svg\"], [\"foot\", \"hoplite\"]]";
                self.refuse::<()>("Each of the `emblems` is a name and a picture.", at, help);
                continue;
            }
            for pair in texts.chunks_exact(2) {
                let known = pairs.entry(fold(pair[0])).or_insert((pair[1], at));
                if known.0 != pair[1] {
                    *known = (pair[1], at);
                }
            }
        }
        let read = |(name, (picture, at))| Some((name, self.picture(picture, at, "emblem", &EMBLEMS)?));
        pairs.into_iter().filter_map(read).collect()
    }
}
