//! A book as Markdown with GitHub's tables. Its pictures and maps are files in a folder beside it.

use std::collections::HashMap;
use std::rc::Rc;

use sabretache_source::as_markdown;

use super::{Book, Node, Table, figures};
use crate::output::png;
use crate::picture::Picture;
use crate::press::Press;
use crate::text::printable;
use crate::{Align, Image, Link, Phrase, Prose, Style, not_drawn};

const MAP_DOTS_PER_INCH: u32 = 200;
/// What ends a line within a paragraph.
const BREAK: &str = "\\\n";

/// The text, and each picture with its name.
pub(super) fn text<'a>(
    press: &mut Press<'a>,
    book: &'a Book,
    folder: &str,
) -> (String, Vec<(String, Vec<u8>)>) {
    let mut writer = Writer { press, folder, files: Vec::new(), written: HashMap::new() };
    let slanted = |text: &str| paragraph(&Prose::styled(text, Style { emphasis: true, ..Style::default() }));
    let mut blocks = vec![format!("# {}", as_markdown(&book.title)), slanted(&book.subtitle)];
    blocks.extend(book.picture.as_ref().map(|image| writer.picture(image, &Prose::default())));
    blocks.push(paragraph(&Prose::plain(&book.author).and("\n", Prose::plain(&book.version))));
    let chapters = book.headings().zip(book.anchors()).filter(|((level, _), _)| *level == 1);
    let entries = chapters.map(|((_, words), anchor)| format!("- [{}](#{anchor})", as_markdown(words)));
    blocks.push(Vec::from_iter(entries).join("\n"));
    blocks.extend([writer.nodes(&book.body), "---".to_owned(), paragraph(&book.colophon)]);
    (sabretache_source::joined(blocks, "\n\n") + "\n", writer.files)
}

struct Writer<'p, 'a> {
    press: &'p mut Press<'a>,
    folder: &'p str,
    files: Vec<(String, Vec<u8>)>,
    /// The name of each picture that is among the files.
    written: HashMap<*const Picture, String>,
}

impl<'a> Writer<'_, 'a> {
    fn nodes(&mut self, nodes: &'a [Node]) -> String {
        sabretache_source::joined(nodes.iter().map(|node| self.node(node)), "\n\n")
    }

    fn node(&mut self, node: &'a Node) -> String {
        match node {
            Node::Heading(level, words) => {
                format!("{} {}", "#".repeat(usize::from(*level + 1).min(6)), as_markdown(words))
            }
            Node::Paragraph(prose) | Node::Note(prose) => paragraph(prose),
            Node::List(first, items) => {
                let item = |(at, item): (u64, &'a Vec<Node>)| {
                    let mark = first.map_or("- ".to_owned(), |first| format!("{}. ", first + at));
                    prefixed(&self.nodes(item), &mark, &" ".repeat(mark.len()))
                };
                Vec::from_iter((0..).zip(items).map(item)).join("\n")
            }
            Node::Quote(nodes) => prefixed(&self.nodes(nodes), "> ", "> "),
            Node::Code(lines) => {
                let longest = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let lines =
                    Vec::from_iter(lines.lines().map(|line| String::from_iter(line.chars().map(printable))));
                format!("{0}\n{1}\n{0}", "`".repeat(longest.max(2) + 1), lines.join("\n"))
            }
            Node::Rule => "***".to_owned(),
            Node::Table(table) => grid(table),
            Node::Picture(image, caption) => self.picture(image, caption),
            Node::Map(pack, caption) => {
                let Some(map) = figures::map_alone(self.press, pack) else { return String::new() };
                let file = png(&map, self.press.setter.fonts(), Some(MAP_DOTS_PER_INCH));
                self.press.diagnostics.extend(file.is_none().then(not_drawn).into_iter().flatten());
                let name = self.keep("map", "png", file.unwrap_or_default());
                self.image(&name, caption)
            }
            Node::Cards(faces) => {
                let entry = |face: &crate::Face| {
                    let once = Prose::plain(if face.once { "One use only." } else { "" });
                    let words =
                        Prose::strong(&face.name).and(": ", Prose::emphasised(&face.text).and(" ", once));
                    prefixed(&paragraph(&words.and(" ", Prose::plain(&face.note))), "- ", "  ")
                };
                Vec::from_iter(faces.iter().map(entry)).join("\n")
            }
        }
    }

    fn picture(&mut self, image: &Image, caption: &Prose) -> String {
        let Some(picture) = self.press.picture_within(image, figures::LARGEST) else { return String::new() };
        let name = self.written.get(&Rc::as_ptr(&picture)).cloned().unwrap_or_else(|| {
            let (_, ending, bytes) = picture.file();
            self.keep("picture", ending, bytes.to_vec())
        });
        self.written.insert(Rc::as_ptr(&picture), name.clone());
        self.image(&name, caption)
    }

    fn keep(&mut self, stem: &str, ending: &str, bytes: Vec<u8>) -> String {
        let name = format!("{stem}-{}.{ending}", self.files.len() + 1);
        self.files.push((name.clone(), bytes));
        name
    }

    fn image(&self, name: &str, caption: &Prose) -> String {
        let folder = String::from_iter(percent_encoding::utf8_percent_encode(self.folder, IN_A_NAME));
        format!("![{}]({folder}/{name})", as_markdown(&caption.text()))
    }
}

const IN_A_NAME: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

fn prefixed(text: &str, first: &str, rest: &str) -> String {
    let line = |(at, line)| format!("{}{line}", if at == 0 { first } else { rest }).trim_end().to_owned();
    Vec::from_iter(text.split('\n').enumerate().map(line)).join("\n")
}

fn grid(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |(_, align): &(String, Align)| match align {
        Align::Left => "---".to_owned(),
        Align::Centre => ":-:".to_owned(),
        Align::Right => "--:".to_owned(),
    };
    let headings = table.columns.iter().map(|(heading, _)| as_markdown(heading)).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| inline(cell).replace('\n', " ")).collect());
    let lines = [headings, table.columns.iter().map(rule).collect()].into_iter().chain(rows);
    Vec::from_iter(lines.map(line)).join("\n")
}

/// No line of it can be taken for an item of a list, or for the underlining of a heading.
fn paragraph(prose: &Prose) -> String {
    let guarded = |line: &str| {
        let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
        let is_mark =
            rest.starts_with(if number.is_empty() { &['-', '+', '='][..] } else { &['.', ')'][..] });
        format!("{number}{}{rest}", if is_mark { "\\" } else { "" })
    };
    sabretache_source::joined(inline(prose).split('\n').map(str::trim).map(guarded), BREAK)
}

fn inline(prose: &Prose) -> String {
    let words = |phrases: &[Phrase]| {
        let line = |line: &str| round(line, as_markdown);
        Vec::from_iter(Prose(phrases.to_vec()).text().split('\n').map(line)).join("\n")
    };
    let slanted = |phrases: &[Phrase]| marked(phrases, |style| style.emphasis, "*", &words);
    let linked = |phrases: &[Phrase]| {
        let text = marked(phrases, |style| style.strong, "**", &slanted);
        match &phrases[0].style.link {
            Some(Link::Web(address)) => round(&text, |text| format!("[{text}](<{}>)", as_markdown(address))),
            Some(Link::Heading(anchor)) => round(&text, |text| format!("[{text}](#{anchor})")),
            None => text,
        }
    };
    // Users' own brackets are escaped, so this is a link that would otherwise be taken for a picture.
    String::from_iter(prose.0.chunk_by(|a, b| a.style.link == b.style.link).map(linked)).replace("![", "\\![")
}

/// Puts a mark round each run of phrases that has a style.
fn marked(
    phrases: &[Phrase],
    has: fn(&Style) -> bool,
    mark: &str,
    inner: &dyn Fn(&[Phrase]) -> String,
) -> String {
    let run = |run: &[Phrase]| match inner(run) {
        text if has(&run[0].style) => round(&text, |text| format!("{mark}{text}{mark}")),
        text => text,
    };
    phrases.chunk_by(|a, b| has(&a.style) == has(&b.style)).map(run).collect()
}

/// Changes a text, and leaves the spaces at its ends outside.
fn round(text: &str, change: impl Fn(&str) -> String) -> String {
    let (start, words) = (text.len() - text.trim_start().len(), text.trim());
    let middle = if words.is_empty() { String::new() } else { change(words) };
    format!("{}{middle}{}", &text[..start], &text[start + words.len()..])
}
