//! Shares out the middle of a card between its art and its text.

use super::art::Slot;
use crate::fonts::Font;
use crate::press::Press;
use crate::text::Text;
use crate::{CardStyle, Face, Prose};

// In points on a poker card.
const TYPE: f32 = 10.2;
/// Rather than be set smaller than this, text takes room from the art.
const COMFORTABLE: f32 = 8.2;
const PADDING: f32 = 6.0;
const RIBBON: f32 = 15.0;

pub(super) struct Body {
    pub text: Option<(Text, Slot)>,
    /// Where a card says that it is for one use only.
    pub ribbon: Option<Slot>,
    /// For the picture if there is one, and otherwise for the emblem.
    pub art: Option<Slot>,
    /// What is to be cleared, if art and text have left their own boxes.
    pub cleared: Option<Slot>,
}

/// `picture` is the width and height of the card's picture, and `k` the card's scale.
pub(super) fn arrange(
    press: &mut Press,
    style: &CardStyle,
    face: &Face,
    picture: Option<[u32; 2]>,
    k: f32,
) -> Body {
    let card = press.options.card_size.points();
    let slot = |area: Option<_>| area.map(|area| Slot::of(area, card));
    let art = slot(if picture.is_some() { style.boxes.picture } else { style.boxes.emblem });
    let Some(usual) = slot(style.boxes.text) else {
        return Body { text: None, ribbon: None, art, cleared: None };
    };
    let above_ribbon = |slot: Slot| slot.split(slot.size[1] - if face.once { RIBBON * k } else { 0.0 });

    let prose = Prose::emphasised(&face.text).with_icons(|name| style.named(name).is_some());
    let mut shaped = press.setter.shape_prose(&prose, Font::Text);
    let (size, comfortable) = ((TYPE * k).max(8.0), (COMFORTABLE * k).max(6.8));
    let [room, ribbon] = above_ribbon(usual);
    let text = press.setter.shrink(&mut shaped, size, room.size);
    let whole = picture.filter(|_| !style.crop);
    let Some(body) = slot(style.boxes.body).filter(|_| text.size < comfortable || whole.is_some()) else {
        return Body { text: Some((text, room)), ribbon: face.once.then_some(ribbon), art, cleared: None };
    };

    let ([shared, ribbon], padding) = (above_ribbon(body), PADDING * k);
    let (width, height) = (shared.size[0] - 2.0 * padding, shared.size[1] - 1.5 * padding);
    let mut text = press.setter.shrink(&mut shaped, size * 0.94, [width, height * 0.55]);
    if text.size < comfortable {
        let most = if picture.is_some() { 0.7 } else { 0.85 };
        text = press.setter.shrink(&mut shaped, comfortable, [width, height * most]);
    }
    let spare = if text.lines.is_empty() { shared.size[1] } else { height - text.height() };
    let wanted = whole.map_or(spare, |[across, down]| shared.size[0] * down as f32 / across as f32);
    let [top, room] = shared.split(spare.min(wanted));
    let top = if picture.is_some() { top } else { top.grown([0.0, -top.size[1] * 0.08]) };
    Body {
        text: Some((text, room)),
        ribbon: face.once.then_some(ribbon),
        art: art.and(Some(top)),
        cleared: Some(body),
    }
}
