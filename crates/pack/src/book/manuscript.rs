//! Reads an author's chapters, which are Markdown.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, OffsetIter, Options, Parser, Tag, TagEnd};
use sabretache_print::book::{Node, Table, slug};
use sabretache_print::{Align, Image, Link, Prose, Style, is_emphasis};
use sabretache_source::{Code, Diagnostic, Span, one_line};

use super::section::paragraphs;
use crate::titles::titled;

/// How deep lists and quotations may lie within each other.
const DEEPEST: usize = 16;

/// Reads the picture that is named at a place.
type ReadPicture<'a> = dyn FnMut(&str, Span) -> Result<Image, Box<Diagnostic>> + 'a;

/// All that an author has written for his book.
#[derive(Debug, Default)]
pub struct Manuscript {
    /// What comes before the chapters that are made from the game, and what comes after.
    pub front: Vec<Draft>,
    pub back: Vec<Draft>,
}

/// One file, or one `text`.
#[derive(Debug, Default)]
pub struct Draft {
    /// The file's name, which links from other files may give.
    pub(super) file: String,
    pub(super) items: Vec<Item>,
    /// Each link into the book, by what it names.
    pub(super) links: Vec<(String, Span)>,
    pub pictures: Vec<Image>,
}

#[derive(Debug)]
pub(super) enum Item {
    Node(Node),
    /// `![[Title]]`
    Section(String, Span),
}

impl Manuscript {
    pub fn drafts(&self) -> impl Iterator<Item = &Draft> {
        self.front.iter().chain(&self.back)
    }
}

impl Draft {
    /// If the text opens with no heading, the file's name gives it one. `place` finds a part of the text in its
    /// source.
    pub fn read(
        file: &str,
        text: &str,
        place: &dyn Fn(Range<usize>) -> Span,
        picture: &mut ReadPicture,
        faults: &mut Vec<Diagnostic>,
    ) -> Draft {
        let text = &*with_plain_marks(text);
        let events =
            Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS).into_offset_iter();
        let draft = Draft { file: file_name(file).to_owned(), ..Draft::default() };
        let mut reader = Reader { text, events, place, picture, faults, draft };
        let mut items = reader.blocks(0);
        let levels = || {
            items.iter().filter_map(|item| {
                if let Item::Node(Node::Heading(level, _)) = item { Some(*level) } else { None }
            })
        };
        let top = levels().min().unwrap_or(1);
        let is_headed =
            matches!(items.first(), None | Some(Item::Section(..) | Item::Node(Node::Heading(..))));
        let (lift, mut is_first) = (top - 1, is_headed);
        for item in &mut items {
            if let Item::Node(Node::Heading(level, _)) = item {
                *level = if std::mem::take(&mut is_first) {
                    1
                } else {
                    *level - lift + u8::from(!is_headed && top > 1)
                };
            }
        }
        if !is_headed {
            let stem = file_name(file).rsplit_once('.').map_or(file, |(stem, _)| stem);
            let stem = stem.trim_start_matches(|c: char| !c.is_alphabetic()).replace('-', " ");
            items.insert(0, Item::Node(Node::Heading(1, titled(if stem.is_empty() { file } else { &stem }))));
        }
        Draft { items, ..reader.draft }
    }

    pub(super) fn names_headings(&self) -> bool {
        !self.links.is_empty() || self.items.iter().any(|item| matches!(item, Item::Section(..)))
    }
}

/// Text that is pasted from a web page may have no-break spaces after its `#` or `-`, where Markdown wants plain ones.
/// Each becomes two, so that nothing moves.
fn with_plain_marks(text: &str) -> String {
    let line = |line: &str| {
        let words = line.trim_start_matches(|c: char| c.is_ascii_digit() || "#>-+*.) \t\u{a0}".contains(c));
        match &line[..line.len() - words.len()] {
            marks
                if marks.ends_with('\u{a0}') && !marks.trim_end().ends_with(|c: char| c.is_ascii_digit()) =>
            {
                marks.replace('\u{a0}', "  ") + words
            }
            _ => line.to_owned(),
        }
    };
    text.split_inclusive('\n').map(line).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

struct Reader<'a> {
    text: &'a str,
    events: OffsetIter<'a>,
    place: &'a dyn Fn(Range<usize>) -> Span,
    picture: &'a mut ReadPicture<'a>,
    faults: &'a mut Vec<Diagnostic>,
    draft: Draft,
}

/// Prose that is being gathered.
#[derive(Default)]
struct Inline<'a> {
    prose: Prose,
    /// Each style that is open, and what to put as text when it closes.
    open: Vec<(Style, &'a str)>,
}

impl Inline<'_> {
    fn style(&self) -> Style {
        self.open.last().map(|(style, _)| style.clone()).unwrap_or_default()
    }

    fn push(&mut self, text: &str) {
        self.prose.push(if self.prose.0.is_empty() { text.trim_start() } else { text }, &self.style());
    }

    fn paragraph(&mut self) -> Option<Item> {
        Some(std::mem::take(&mut self.prose)).filter(|it| !it.is_empty()).map(Node::Paragraph).map(Item::Node)
    }
}

impl<'a> Reader<'a> {
    /// Reads to the end of the list item, quotation or file that it is in.
    fn blocks(&mut self, depth: usize) -> Vec<Item> {
        let (mut items, mut inline) = (Vec::new(), Inline::default());
        while let Some((event, range)) = self.events.next() {
            let Some(event) = self.inline(&mut inline, event, range.clone()) else { continue };
            items.extend(inline.paragraph());
            let node = match event {
                Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => return items,
                Event::Start(Tag::List(_) | Tag::BlockQuote(_)) if depth >= DEEPEST => {
                    let message = format!("Lists and quotations may lie at most {DEEPEST} deep.");
                    self.fault(
                        Diagnostic::error(Code::Limit, message).help("Take out some of the indent."),
                        range,
                    );
                    self.events.by_ref().for_each(drop);
                    return items;
                }
                Event::Start(Tag::List(first)) => {
                    let item =
                        || matches!(self.events.next()?.0, Event::Start(_)).then(|| self.nodes(depth + 1));
                    Node::List(first, std::iter::from_fn(item).collect())
                }
                Event::Start(Tag::BlockQuote(_)) => Node::Quote(self.nodes(depth + 1)),
                Event::Start(Tag::Heading { level, .. }) => match one_line(&self.prose().text()) {
                    words if words.is_empty() => continue,
                    words if depth > 0 => Node::Paragraph(Prose::strong(words)),
                    words => Node::Heading(level as u8, words),
                },
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => Node::Code(self.lines()),
                // An indented paragraph is still a paragraph, and HTML is text.
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented) | Tag::HtmlBlock) => {
                    items.extend(paragraphs(&self.lines()).into_iter().map(Item::Node));
                    continue;
                }
                Event::Start(Tag::Table(aligns)) => Node::Table(self.table(&aligns)),
                Event::Start(Tag::Image { link_type, dest_url, .. }) => {
                    items.extend(self.embedded(link_type, &dest_url, range));
                    continue;
                }
                Event::Rule => Node::Rule,
                _ => continue,
            };
            items.push(Item::Node(node));
        }
        items
    }

    fn nodes(&mut self, depth: usize) -> Vec<Node> {
        let items = self.blocks(depth);
        let node = |item| match item {
            Item::Node(node) => Some(node),
            Item::Section(_, at) => {
                let error = Diagnostic::error(
                    Code::UnknownSection,
                    "A part of the book cannot be placed in a list or a quotation.",
                );
                self.faults
                    .push(error.at(at).help("Put it on a line of its own, with a blank line above it."));
                None
            }
        };
        items.into_iter().filter_map(node).collect()
    }

    /// Adds an event to some prose, or gives it back if it is no part of a line.
    fn inline(
        &mut self,
        inline: &mut Inline<'a>,
        event: Event<'a>,
        range: Range<usize>,
    ) -> Option<Event<'a>> {
        let style = inline.style();
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => {
                inline.push(&text.replace('\n', " "))
            }
            Event::SoftBreak => inline.push(" "),
            Event::HardBreak => inline.push("\n"),
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong)) if !is_emphasis(self.text, range.clone()) => {
                let mark = self.text.get(range.start..range.start + if tag == Tag::Strong { 2 } else { 1 });
                inline.push(mark.unwrap_or_default());
                inline.open.push((style, mark.unwrap_or_default()));
            }
            Event::Start(Tag::Emphasis) => inline.open.push((Style { emphasis: true, ..style }, "")),
            Event::Start(Tag::Strong) => inline.open.push((Style { strong: true, ..style }, "")),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                inline.open.push((Style { link: self.link(link_type, &dest_url, range), ..style }, ""));
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {
                let (_, mark) = inline.open.pop()?;
                inline.push(mark);
            }
            other => return Some(other),
        }
        None
    }

    /// Reads to the end of a heading, a cell or a caption. A picture there has only its words.
    fn prose(&mut self) -> Prose {
        let (mut inline, mut pictures) = (Inline::default(), 0);
        while let Some((event, range)) = self.events.next() {
            match self.inline(&mut inline, event, range.clone()) {
                Some(Event::Start(_)) => {
                    let warning =
                        Diagnostic::warning(Code::NotInTheBook, "Only the words of this are printed here.");
                    self.fault(
                        warning.help("Put it on a line of its own, outside any table or heading."),
                        range,
                    );
                    pictures += 1;
                }
                Some(_) if pictures > 0 => pictures -= 1,
                Some(_) => break,
                None => {}
            }
        }
        inline.prose
    }

    fn lines(&mut self) -> String {
        let line = || match self.events.next()?.0 {
            Event::Text(text) | Event::Html(text) => Some(text.into_string()),
            _ => None,
        };
        std::iter::from_fn(line).collect()
    }

    fn table(&mut self, aligns: &[Alignment]) -> Table {
        let (mut rows, mut end) = (Vec::<Vec<Prose>>::new(), 0);
        while let Some((event, range)) = self.events.next() {
            match event {
                Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
                Event::Start(Tag::TableCell) => {
                    let cell = self.prose();
                    rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
                    end = range.end;
                }
                Event::End(TagEnd::TableRow)
                    if self
                        .text
                        .get(end..range.end)
                        .is_some_and(|rest| rest.contains(|c: char| c != '|' && !c.is_whitespace())) =>
                {
                    let error = Diagnostic::error(
                        Code::NotInTheBook,
                        "This row has more cells than its table has headings.",
                    );
                    self.fault(
                        error.help("Add a heading, or write \\| for an upright stroke in a cell."),
                        end..range.end - 1,
                    );
                }
                Event::End(TagEnd::Table) => break,
                _ => {}
            }
        }
        let align = |align: &Alignment| match align {
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
            Alignment::Left | Alignment::None => Align::Left,
        };
        rows.iter_mut().for_each(|row| row.resize(aligns.len(), Prose::default()));
        let mut rows = rows.into_iter();
        let headings = rows.next().unwrap_or_default().into_iter().map(|heading| heading.text());
        Table {
            columns: headings.zip(aligns.iter().map(align)).collect(),
            rows: rows.collect(),
            is_keyed: false,
        }
    }

    /// `![caption](file)`, `![[file]]` or `![[Title]]`.
    fn embedded(&mut self, link_type: LinkType, name: &str, range: Range<usize>) -> Option<Item> {
        let (mut caption, at) = (self.prose(), (self.place)(range));
        if let LinkType::WikiLink { has_pothole } = link_type {
            if ![".png", ".jpg", ".jpeg", ".webp", ".svg"]
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending))
            {
                return Some(Item::Section(one_line(name), at));
            }
            caption = if has_pothole { caption } else { Prose::default() };
        }
        if web_link(name).is_some() {
            let error = Diagnostic::error(Code::OutsideFolder, "A book cannot fetch a picture from the web.");
            self.faults.push(error.at(at).help("Save it in the folder, and give its name alone."));
            return None;
        }
        let name = percent_decode_str(name).decode_utf8_lossy();
        let image = (self.picture)(&name, at).map_err(|fault| self.faults.push(*fault)).ok()?;
        self.draft.pictures.push(image.clone());
        Some(Item::Node(Node::Picture(image, caption)))
    }

    fn link(&mut self, link_type: LinkType, address: &str, range: Range<usize>) -> Option<Link> {
        let decoded = percent_decode_str(address).decode_utf8_lossy();
        let name = match link_type {
            LinkType::Email => return web_link(&format!("mailto:{address}")),
            LinkType::WikiLink { .. } => slug(address),
            _ if let Some(link) = web_link(address) => return Some(link),
            _ if address.starts_with("www.") => return web_link(&format!("https://{address}")),
            _ => decoded
                .split_once('#')
                .map_or_else(|| file_name(&decoded).to_owned(), |(_, heading)| slug(heading)),
        };
        self.draft.links.push((name.clone(), (self.place)(range)));
        Some(Link::Heading(name.into()))
    }

    fn fault(&mut self, fault: Diagnostic, range: Range<usize>) {
        self.faults.push(fault.at((self.place)(range)));
    }
}

/// No other sort of address is followed, since some run scripts or open the reader's files. A PDF takes only ASCII.
pub(super) fn web_link(address: &str) -> Option<Link> {
    const UNFIT: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');
    let is_safe =
        ["http://", "https://", "mailto:"].iter().any(|scheme| address.to_lowercase().starts_with(scheme));
    is_safe.then(|| Link::Web(utf8_percent_encode(address, UNFIT).to_string().into()))
}
