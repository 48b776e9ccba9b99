//! The pages of a sheet, under a heading and over a foot.

use derive_more::{Deref, DerefMut};

use super::galley::{Frame, Galley};
use crate::Colour;
use crate::drawing::{Drawing, MM, Page, Pen};
use crate::fonts::Font;
use crate::press::Press;
use crate::text::Align;

const MARGIN: f32 = 16.0 * MM;
/// Where the second and later pages start.
const RUNNING_TOP: f32 = MARGIN + 24.0;

/// One sheet, of as many pages as it needs.
#[derive(Deref, DerefMut)]
pub(crate) struct Flow {
    #[deref]
    #[deref_mut]
    galley: Galley,
    paper: [f32; 2],
    title: String,
    colour: Colour,
}

/// The width of one of so many columns.
pub(crate) fn column_width(press: &Press, columns: usize) -> f32 {
    frame(press.options.paper.points()).column_width(columns)
}

fn frame([width, height]: [f32; 2]) -> Frame {
    Frame { left: MARGIN, width: width - 2.0 * MARGIN, top: RUNNING_TOP, bottom: height - MARGIN - 12.0 }
}

impl Flow {
    /// Starts a sheet with the game's name, the sheet's own, and perhaps a line under them.
    pub(crate) fn new(press: &mut Press, title: &str, remark: &str, colour: Colour) -> Flow {
        let (paper, width, colour) = (press.options.paper.points(), column_width(press, 1), colour.legible());
        let game = if press.pack.title == title { "" } else { &press.pack.title };
        let (mut page, mut y) = (Drawing::default(), MARGIN - 4.0);
        for (words, font, size, colour) in [
            (game, Font::SmallCaps, 11.0, press.ink),
            (title, Font::Title, 25.0, colour),
            (remark, Font::Italic, 10.0, press.ink),
        ] {
            let text = press.setter.fit(words, font, size, [width, size * 2.5]);
            page.text(&text, [paper[0] / 2.0, y], Align::Centre, colour);
            y += text.height();
        }
        for (down, weight) in [(7.0, 1.5), (9.6, 0.4)] {
            page.rule([MARGIN, y + down], [MARGIN + width, y + down], Pen::new(colour, weight));
        }
        Flow { galley: Galley::new(frame(paper), page, y + 22.0), paper, title: title.to_owned(), colour }
    }

    pub(crate) fn finish(self, press: &mut Press) -> Vec<Page> {
        let (width, drawings) = (self.width(), self.galley.finish());
        let (count, grey) = (drawings.len(), press.ink.tint(0.7));
        let foot = self.paper[1] - MARGIN;
        let game = press.setter.fit(&press.pack.title, Font::Italic, 8.0, [width * 0.5, 10.0]);
        let running = press.setter.fit(&self.title, Font::Title, 12.0, [width, 15.0]);
        let finish = |(index, mut drawing): (usize, Drawing)| {
            if index > 0 {
                drawing.text(&running, [self.paper[0] / 2.0, MARGIN - 4.0], Align::Centre, self.colour);
                drawing.rule(
                    [MARGIN, MARGIN + 14.0],
                    [MARGIN + width, MARGIN + 14.0],
                    Pen::new(self.colour, 0.5),
                );
            }
            drawing.rule([MARGIN, foot - 3.0], [MARGIN + width, foot - 3.0], Pen::new(grey, 0.3));
            drawing.text(&game, [MARGIN, foot], Align::Left, grey);
            if count > 1 {
                let number =
                    press.setter.set(&format!("Page {} of {count}", index + 1), Font::Italic, 8.0, width);
                drawing.text(&number, [MARGIN + width, foot], Align::Right, grey);
            }
            Page {
                size: self.paper,
                drawing,
                bookmark: (index == 0).then(|| self.title.clone()),
                new_leaf: index == 0,
                trim: None,
            }
        };
        drawings.into_iter().enumerate().map(finish).collect()
    }
}
