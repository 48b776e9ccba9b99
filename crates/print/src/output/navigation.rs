//! A PDF's bookmarks and links.

use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::Arc;

use krilla::action::LinkAction;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::destination::XyzDestination;
use krilla::geom::{Point, Rect};
use krilla::outline::{Outline, OutlineNode};

use crate::Link;
use crate::drawing::{Mark, Page};
use crate::text::printable;

/// A bookmark, with its level.
type Entry = (u8, OutlineNode);

#[derive(Default)]
pub(super) struct Navigation {
    entries: Vec<Entry>,
    places: HashMap<Arc<str>, XyzDestination>,
    /// For each page.
    links: Vec<Vec<(Rect, Link)>>,
}

impl Navigation {
    pub(super) fn of(pages: &[Page]) -> Navigation {
        let mut navigation = Navigation::default();
        for (index, page) in pages.iter().enumerate() {
            let place = |y| XyzDestination::new(index, Point::from_xy(0.0, y));
            let entry = |title: &str, y| OutlineNode::new(title.chars().map(printable).collect(), place(y));
            navigation.entries.extend(page.bookmark.as_ref().map(|title| (1, entry(title, 0.0))));
            let mut links = Vec::new();
            for (mark, [x, y]) in page.drawing.marks() {
                match mark {
                    Mark::Heading(anchor) => {
                        navigation.entries.push((anchor.level, entry(&anchor.title, y)));
                        navigation.places.insert(anchor.name.clone(), place(y));
                    }
                    Mark::Link(link, [width, height]) => {
                        links.extend(Rect::from_xywh(x, y, width, height).map(|area| (area, link)));
                    }
                    Mark::PageOf(_) => {}
                }
            }
            navigation.links.push(links);
        }
        navigation
    }

    pub(super) fn links(&self, page: usize) -> impl Iterator<Item = Annotation> {
        self.links[page].iter().filter_map(|(area, link)| {
            let target = match link {
                Link::Web(address) => Target::Action(LinkAction::new(address.to_string()).into()),
                Link::Heading(name) => Target::Destination(self.places.get(name)?.clone().into()),
            };
            Some(Annotation::new_link(LinkAnnotation::new(*area, target), None))
        })
    }

    pub(super) fn outline(self) -> Outline {
        let mut outline = Outline::new();
        under(0, &mut self.entries.into_iter().peekable(), &mut |node| outline.push_child(node));
        outline
    }
}

/// Hands over the entries that come next and are deeper than a level, each with its own under it.
fn under(level: u8, entries: &mut Peekable<std::vec::IntoIter<Entry>>, add: &mut dyn FnMut(OutlineNode)) {
    while let Some((own, mut node)) = entries.next_if(|(next, _)| *next > level) {
        under(own, entries, &mut |child| node.push_child(child));
        add(node);
    }
}
