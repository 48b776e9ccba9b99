//! What fronts and backs share: boxes, emblems, and art that runs on past the cut.

use std::rc::Rc;

use tiny_skia::Transform;

use crate::drawing::{Drawing, Item, MM, Outline, Pen, circle, rectangle};
use crate::picture::Inks;
use crate::press::Press;
use crate::{Colour, Image, Placing};

/// How much of the art's edge is spread over the bleed.
const EDGE: f32 = MM;

/// A box on a card, in points.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub at: [f32; 2],
    pub size: [f32; 2],
}

impl Slot {
    pub(super) fn of(Placing([left, top, width, height]): Placing, card: [f32; 2]) -> Slot {
        let points = |[x, y]: [f32; 2]| [x * card[0] / 100.0, y * card[1] / 100.0];
        Slot { at: points([left, top]), size: points([width, height]) }
    }

    pub(super) fn card(size: [f32; 2]) -> Slot {
        Slot { at: [0.0; 2], size }
    }

    pub(super) fn middle(self) -> [f32; 2] {
        [0, 1].map(|axis| self.at[axis] + self.size[axis] / 2.0)
    }

    pub(super) fn end(self) -> [f32; 2] {
        [0, 1].map(|axis| self.at[axis] + self.size[axis])
    }

    pub(super) fn grown(self, by: [f32; 2]) -> Slot {
        let (at, size) = (self.at, self.size);
        Slot { at: [at[0] - by[0], at[1] - by[1]], size: [size[0] + 2.0 * by[0], size[1] + 2.0 * by[1]] }
    }

    /// Its top, to this height, and the rest.
    pub(super) fn split(self, height: f32) -> [Slot; 2] {
        let Slot { at: [x, y], size: [width, whole] } = self;
        [
            Slot { at: [x, y], size: [width, height] },
            Slot { at: [x, y + height], size: [width, whole - height] },
        ]
    }

    /// The same, with each side that lies on the card's edge taken out beyond it. It is none if no side does.
    pub(super) fn beyond(self, card: [f32; 2], by: f32) -> Option<Slot> {
        let is_on_edge = [0, 1].map(|axis| [self.at[axis] < 0.5, self.end()[axis] > card[axis] - 0.5]);
        let more = is_on_edge.map(|sides| sides.map(|is_on_edge| if is_on_edge { by } else { 0.0 }));
        let at = [0, 1].map(|axis| self.at[axis] - more[axis][0]);
        let size = [0, 1].map(|axis| self.size[axis] + more[axis][0] + more[axis][1]);
        is_on_edge.as_flattened().contains(&true).then_some(Slot { at, size })
    }

    pub(super) fn outline(self) -> Outline {
        rectangle(self.at, self.size)
    }
}

/// The layers of a card that may run to its edge. They cover the card and `margin` more on each side.
pub(super) struct Art {
    pub drawing: Drawing,
    pub reaches_edge: bool,
    card: [f32; 2],
    pub margin: f32,
}

impl Art {
    pub(super) fn new(card: [f32; 2], margin: f32) -> Art {
        Art { drawing: Drawing::default(), reaches_edge: false, card, margin }
    }

    /// Stretches a picture over all of it, so that it keeps in step with the boxes on a card of any shape.
    pub(super) fn layer(&mut self, press: &mut Press, image: &Option<Image>, inks: Inks) {
        let Slot { at: [x, y], size: size @ [width, height] } = Slot::card(self.card).grown([self.margin; 2]);
        let image = image.as_ref().filter(|_| !press.options.low_ink);
        if let Some(picture) = image.and_then(|image| press.inked(image, size, Some(inks))) {
            self.reaches_edge |= picture.reaches_edge || self.margin > 0.0;
            self.drawing
                .items
                .push(Item::Picture(picture, Transform::from_row(width, 0.0, 0.0, height, x, y)));
        }
    }

    /// It, out to `bleed` past the cut and no further. Where it falls short, its edge is mirrored and spread.
    pub(super) fn bled(self, bleed: f32) -> Drawing {
        if !self.reaches_edge {
            return self.drawing;
        }
        let (art, mut all) = (Rc::new(self.drawing), Drawing::default());
        let (covered, lacking) = (Slot::card(self.card).grown([self.margin; 2]), bleed - self.margin);
        if lacking > 0.0 {
            // Each band starts a little under the art, so that no seam shows.
            let (inner, width) = (covered.grown([-0.4; 2]), lacking + 0.4);
            let stretch = -(width / EDGE).max(1.0);
            // Where each band starts, how wide it is, and the scale and shift that take the art there.
            let bands = |axis: usize| {
                let (near, far) = (inner.at[axis], inner.end()[axis]);
                [
                    (near, far - near, 1.0, 0.0),
                    (near - width, width, stretch, near * (1.0 - stretch)),
                    (far, width, stretch, far * (1.0 - stretch)),
                ]
            };
            for (across, down) in bands(0).into_iter().flat_map(|it| bands(1).map(|down| (it, down))).skip(1)
            {
                let mut band = Drawing::default();
                band.transformed(
                    art.clone(),
                    Transform::from_row(across.2, 0.0, 0.0, down.2, across.3, down.3),
                );
                all.clipped(
                    band,
                    Slot { at: [across.0, down.0], size: [across.1, down.1] }.grown([0.2; 2]).outline(),
                );
            }
        }
        all.place(art, [0.0; 2]);
        let mut drawing = Drawing::default();
        drawing.clipped(all, Slot::card(self.card).grown([bleed; 2]).outline());
        drawing
    }
}

/// Draws an emblem as large as goes in a room.
pub(crate) fn inked_emblem(
    press: &mut Press,
    image: &Image,
    inks: Inks,
    middle: [f32; 2],
    room: [f32; 2],
) -> Option<Item> {
    // One copy serves for all the sizes that are near each other.
    let kept = (room[0].min(room[1]).ceil() as u32).next_power_of_two() as f32;
    let picture = press.inked(image, [kept; 2], Some(inks))?;
    let place = picture.fitted(middle, room);
    Some(Item::Picture(picture, place))
}

/// An emblem in a ring.
pub(super) fn roundel(press: &mut Press, image: &Image, colour: Colour, slot: Slot) -> Drawing {
    let (mut drawing, width) = (Drawing::default(), slot.size[0].min(slot.size[1]));
    drawing.shape(circle(slot.middle(), width * 0.48), Colour::WHITE, Pen::new(colour, width * 0.04));
    let inks = Inks::two(colour, Colour::WHITE);
    drawing.items.extend(inked_emblem(press, image, inks, slot.middle(), [width * 0.72; 2]));
    drawing
}
