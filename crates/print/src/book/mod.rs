//! A book as plain data, and [`publish`], which sets it as PDF or writes it as HTML or Markdown.

mod compose;
mod cover;
mod figures;
mod furniture;
mod html;
mod markdown;
mod paginate;
mod pour;
mod tables;

use std::collections::HashSet;
use std::sync::Arc;

use sabretache_source::Diagnostic;

use crate::drawing::MM;
use crate::press::Press;
use crate::{
    Align, CardStyle, Colour, Emblem, Face, Image, Options, Pack, Palette, Paper, Prose, Symbol, not_drawn,
    output,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Book {
    pub title: String,
    pub subtitle: String,
    pub author: String,
    /// In words, for the foot of each page.
    pub version: String,
    /// For the cover, which otherwise has the `emblem`, or else that of the `symbol`.
    pub picture: Option<Image>,
    pub emblem: Option<Emblem>,
    pub symbol: Symbol,
    pub style: Option<Arc<CardStyle>>,
    /// In place of the palette's accent.
    pub colour: Option<Colour>,
    /// As a web page gives it, such as `en` or `fr-CA`.
    pub language: String,
    pub body: Vec<Node>,
    /// The small print at the end.
    pub colophon: Prose,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A chapter's level is 1. Headings stand only at the top of a book's body.
    Heading(u8, String),
    Paragraph(Prose),
    /// Small print, which goes with what is above it.
    Note(Prose),
    /// With a first number, or with bullets.
    List(Option<u64>, Vec<Vec<Node>>),
    Quote(Vec<Node>),
    /// Lines to keep as they are typed.
    Code(String),
    Rule,
    Table(Table),
    /// With its caption.
    Picture(Image, Prose),
    /// The pack's map, with its caption.
    Map(Box<Pack>, Prose),
    Cards(Vec<Face>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Each with its heading.
    pub columns: Vec<(String, Align)>,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Prose>>,
    /// Whether the first cell of each row is its heading.
    pub is_keyed: bool,
}

/// Parsed from `a4`, `letter` or `a5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageSize {
    Whole(Paper),
    A5,
}

impl PageSize {
    fn points(self) -> [f32; 2] {
        match self {
            PageSize::Whole(paper) => paper.points(),
            PageSize::A5 => [148.0 * MM, 210.0 * MM],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Medium {
    Pdf(PageSize),
    Html,
    /// With the name of the folder beside it that its pictures go in.
    Markdown(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Publication {
    pub file: Vec<u8>,
    /// Markdown's pictures, each with its name in their folder.
    pub pictures: Vec<(String, Vec<u8>)>,
    /// Only a PDF has any.
    pub pages: usize,
    pub warnings: Vec<Diagnostic>,
}

impl Book {
    /// Each heading's level and words.
    pub fn headings(&self) -> impl Iterator<Item = (u8, &str)> {
        self.body.iter().filter_map(|node| match node {
            Node::Heading(level, words) => Some((*level, &**words)),
            _ => None,
        })
    }

    /// What links call each heading: its [`slug`], with a number after it if an earlier one has that.
    pub fn anchors(&self) -> Vec<Arc<str>> {
        let (mut taken, mut repeats) = (HashSet::new(), std::collections::HashMap::<String, u32>::new());
        let anchor = |(_, words): (u8, &str)| {
            let (slug, mut name) = (slug(words), slug(words));
            while !taken.insert(name.clone()) {
                let count = repeats.entry(slug.clone()).or_default();
                *count += 1;
                name = format!("{slug}-{count}");
            }
            Arc::from(name)
        };
        self.headings().map(anchor).collect()
    }

    /// The deepest level of heading that the contents list: sections too, unless that would take pages.
    fn depth_of_contents(&self) -> u8 {
        const MOST_ENTRIES: usize = 100;
        if self.headings().filter(|&(level, _)| level <= 2).count() <= MOST_ENTRIES { 2 } else { 1 }
    }
}

/// A heading as the end of an address, by the rule that GitHub and most blogs follow.
pub fn slug(heading: &str) -> String {
    let hyphenated = heading.trim().chars().map(|c| if c.is_whitespace() { '-' } else { c });
    let kept = hyphenated.filter(|&c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    kept.flat_map(char::to_lowercase).collect()
}

/// Of the options, it takes the fonts, the palette and whether to save ink.
pub fn publish(book: &Book, options: &Options, medium: &Medium) -> Result<Publication, Vec<Diagnostic>> {
    let options = Options {
        palette: Palette { accent: book.colour.unwrap_or(options.palette.accent), ..options.palette },
        fonts: options.fonts.clone(),
        low_ink: options.low_ink,
        ..Options::default()
    };
    let bare = Pack::default();
    let mut press = Press::new(&bare, &options)?;
    match medium {
        Medium::Pdf(size) => {
            let pages = paginate::pages(&mut press, book, *size);
            let (fonts, warnings) = press.finish()?;
            let file = output::pdf(&book.title, &pages, &fonts, true).ok_or_else(not_drawn)?;
            Ok(Publication { file, pages: pages.len(), warnings, ..Publication::default() })
        }
        Medium::Html => {
            let file = html::page(&mut press, book).into_bytes();
            Ok(Publication { file, warnings: press.finish()?.1, ..Publication::default() })
        }
        Medium::Markdown(folder) => {
            let (text, pictures) = markdown::text(&mut press, book, folder);
            Ok(Publication { file: text.into_bytes(), pictures, pages: 0, warnings: press.finish()?.1 })
        }
    }
}
