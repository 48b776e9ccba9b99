//! Makes a book's pages. Chapters run on. Text goes in columns, and what is too wide for one goes across them.

use std::collections::HashMap;
use std::rc::Rc;

use super::compose::{self, Design};
use super::figures::{self, Figure};
use super::pour::{Band, pour};
use super::{Book, Node, PageSize, cover, furniture, tables};
use crate::drawing::{Anchor, Drawing, MM, Page};
use crate::pages::blocks::height;
use crate::pages::galley::Frame;
use crate::press::Press;

/// The changes in the size of type that are tried, in turn, until the pages are full and few tables are parted.
const COPYFITTING: [f32; 7] = [1.0, 0.98, 1.02, 0.96, 1.04, 0.94, 0.92];
/// The badness of a page that will do.
const GOOD_ENOUGH: f32 = 0.015;
/// A book of more pages than this is set only once.
const MOST_FITTED: usize = 40;
/// Text of fewer letters than this, between two things that go across the page, goes across it too.
const FEW_LETTERS: usize = 330;
/// A table of more rows than this is long enough to share between two columns.
const FEW_ROWS: usize = 13;
/// A section that takes no more of a column than this is not parted.
const SHORT_SECTION: f32 = 0.24;
/// A section of no more parts than this, which ends in a table, is parted only to fill a large gap.
const FEW_NODES: usize = 5;
/// How much of its section a heading takes with it, in ems.
const UNDER_HEADING: f32 = 5.0;
/// A book with fewer headings than this has no table of contents.
const FEWEST_CONTENTS: usize = 3;

/// Maps are slow to draw, so each figure is kept for every size of type that is tried.
type Floats = HashMap<*const Node, Option<Rc<Figure>>>;

#[derive(Clone, Copy, PartialEq)]
enum Width {
    Column,
    Page,
    Float,
}

pub(super) fn pages<'a>(press: &mut Press<'a>, book: &'a Book, size: PageSize) -> Vec<Page> {
    let (usual, anchors) = (design(book, size), anchors(book));
    let mut floats = Floats::new();
    let mut best: Option<(f32, Design, Vec<Drawing>)> = None;
    for scale in COPYFITTING {
        let design = Design { size: usual.size * scale, ..usual };
        let galley = pour(&design, bands(press, &design, book, &anchors, &mut floats));
        let (badness, drawings) = (galley.badness(), galley.finish());
        let is_enough = badness <= GOOD_ENOUGH * drawings.len() as f32 || drawings.len() > MOST_FITTED;
        if best.as_ref().is_none_or(|(least, ..)| badness < *least) {
            best = Some((badness, design, drawings));
        }
        if is_enough {
            break;
        }
    }
    let body = best.map(|(_, design, drawings)| furniture::finish(press, &design, book, drawings));
    [cover::page(press, book, usual.paper)].into_iter().chain(body.into_iter().flatten()).collect()
}

fn design(book: &Book, size: PageSize) -> Design {
    let paper @ [width, height] = size.points();
    let (margin, columns, size) = match size {
        PageSize::Whole(_) => (17.0 * MM, 2, 10.5),
        PageSize::A5 => (13.0 * MM, 1, 10.0),
    };
    let frame = Frame {
        left: margin,
        width: width - 2.0 * margin,
        top: margin + 20.0,
        bottom: height - margin - 12.0,
    };
    let code = book.language.to_ascii_lowercase();
    let code = code.split('-').next().and_then(|code| code.as_bytes().try_into().ok());
    Design { paper, frame, columns, size, language: code.and_then(hypher::Lang::from_iso) }
}

fn anchors(book: &Book) -> Vec<Rc<Anchor>> {
    let anchor =
        |((level, title), name): ((u8, &str), _)| Rc::new(Anchor { name, title: title.into(), level });
    book.headings().zip(book.anchors()).map(anchor).collect()
}

fn widths(press: &mut Press, design: &Design, nodes: &[Node]) -> Vec<Width> {
    let column = design.frame.column_width(design.columns);
    let own = |node: &Node| match node {
        Node::Map(..) => Width::Float,
        Node::Picture(image, _) if design.columns == 1 || figures::is_broad(press, design, image) => {
            Width::Float
        }
        _ if design.columns == 1 => Width::Page,
        Node::Heading(1, _) => Width::Page,
        Node::Cards(faces) if faces.len() > 2 => Width::Page,
        Node::Table(table) if !tables::fits(table, design, column) => Width::Page,
        _ => Width::Column,
    };
    let mut widths: Vec<Width> = nodes.iter().map(own).collect();
    let is_heading = |at: usize| matches!(nodes.get(at), Some(Node::Heading(..)));
    let letters = |node: &Node| match node {
        Node::Heading(..) => 0,
        Node::Paragraph(prose) | Node::Note(prose) => prose.text().len(),
        _ => FEW_LETTERS,
    };
    // What is widened may leave a table alone above it, so this is done twice.
    for (is_again, at) in [false, true].into_iter().flat_map(|it| (0..nodes.len()).map(move |at| (it, at))) {
        if is_again && widths[at] != Width::Column {
            continue;
        }
        let follows = |width| at > 0 && widths[at - 1] == width;
        match widths[at] {
            // A figure that is all of its section stays under its heading.
            Width::Float if at > 0 && is_heading(at - 1) && (is_heading(at + 1) || at + 1 == nodes.len()) => {
                widths[at] = Width::Page
            }
            Width::Column if matches!(nodes[at], Node::Note(_)) && follows(Width::Page) => {
                widths[at] = Width::Page
            }
            // A table that would have nothing beside it goes across the page.
            Width::Column if is_lone_table(nodes, &widths, at) => widths[at] = Width::Page,
            _ => {}
        }
        if widths[at] == Width::Column {
            continue;
        }
        // The few words that lead up to it go across too, from their heading on.
        let mut total = 0;
        let is_slight = |&before: &usize| {
            total += letters(&nodes[before]);
            widths[before] == Width::Column && total < FEW_LETTERS
        };
        let start = (0..at).rev().take_while(is_slight).last().unwrap_or(at);
        let is_all = start == 0 || widths[start - 1] == Width::Page;
        let start = (start..at)
            .find(|&it| is_all || is_heading(it) && widths[at] == Width::Page && !is_heading_one(&nodes[at]))
            .unwrap_or(at);
        widths[start..at].fill(Width::Page);
    }
    widths
}

fn is_lone_table(nodes: &[Node], widths: &[Width], at: usize) -> bool {
    let is_in_columns = |&it: &usize| widths[it] == Width::Column;
    matches!(&nodes[at], Node::Table(table) if table.rows.len() <= FEW_ROWS)
        && (at + 1..nodes.len()).take_while(is_in_columns).all(|it| matches!(nodes[it], Node::Note(_)))
        && (0..at).rev().take_while(is_in_columns).all(|it| matches!(nodes[it], Node::Heading(..)))
}

fn is_heading_one(node: &Node) -> bool {
    matches!(node, Node::Heading(1, _))
}

fn bands<'a>(
    press: &mut Press<'a>,
    design: &Design,
    book: &'a Book,
    anchors: &[Rc<Anchor>],
    floats: &mut Floats,
) -> Vec<Band> {
    let text = |blocks, columns, opens_chapter| Band::Text { blocks, columns, opens_chapter };
    let mut bands = Vec::new();
    if anchors.len() >= FEWEST_CONTENTS {
        let mut title = design.column(press, 1);
        compose::heading(press, &mut title, 1, "Contents", None);
        let contents = furniture::contents(press, design, anchors, book.depth_of_contents());
        bands.extend([text(title.blocks, 1, false), text(contents, 2, false)]);
    }

    let widths = widths(press, design, &book.body);
    let nodes: Vec<(&Node, Width)> = book.body.iter().zip(widths).collect();
    let mut anchors = anchors.iter().cloned();
    for run in nodes.chunk_by(|a, b| a.1 == b.1 && a.1 != Width::Float && !is_heading_one(b.0)) {
        let (first, width) = run[0];
        if width == Width::Float {
            let draw = || figures::figure(press, design, design.frame.width, first).map(Rc::new);
            bands.extend(floats.entry(first).or_insert_with(draw).clone().map(Band::Float));
            continue;
        }
        let columns = if width == Width::Page { 1 } else { design.columns };
        let mut column = design.column(press, columns);
        let sections = Vec::from_iter(run.chunk_by(|_, next| !matches!(next.0, Node::Heading(..))));
        for section in &sections {
            let start = column.blocks.len();
            for (at, (node, _)) in section.iter().enumerate() {
                match node {
                    Node::Heading(level, words) => {
                        compose::heading(press, &mut column, *level, words, anchors.next())
                    }
                    _ => compose::node(press, design, &mut column, node),
                }
                // What leads up to a table stays with it.
                let is_words = matches!(node, Node::Paragraph(_) | Node::Note(_));
                if is_words && matches!(section.get(at + 1), Some((Node::Table(_), _))) {
                    column.keep_with_next();
                }
            }
            let is_short = height(&column.blocks[start..]) <= SHORT_SECTION * design.frame.height();
            if section.len() > 1 && sections.len() > 1 && is_short {
                column.keep_together(start);
            } else if let (Node::Heading(..), _) = section[0] {
                column.keep_opening(start, UNDER_HEADING);
                if let [.., (Node::Table(_), _)] | [.., (Node::Table(_), _), (Node::Note(_), _)] = section
                    && section.len() <= FEW_NODES
                {
                    column.cling_together(start);
                }
            }
        }
        // A section that has its columns to itself is shared evenly between them.
        if columns > 1 && sections.len() == 1 {
            column.blocks.iter_mut().for_each(|block| block.clings = false);
        }
        bands.push(text(column.blocks, columns, is_heading_one(first)));
    }
    bands.push(text(furniture::colophon(press, design, book), 1, false));
    bands
}
