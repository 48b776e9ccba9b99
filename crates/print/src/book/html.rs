//! A book as one web page, which holds its own pictures and runs no script.

use std::sync::Arc;

use sabretache_formats::escape_markup;

use super::cover;
use super::{Book, Node, Table, figures};
use crate::drawing::{Drawing, Page};
use crate::output::{data_url, svg};
use crate::picture::Inks;
use crate::press::Press;
use crate::text::printable;
use crate::{Align, Colour, Image, Link, Phrase, Prose, fonts};

const POLICY: &str = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

pub(super) fn page<'a>(press: &mut Press<'a>, book: &'a Book) -> String {
    let anchors = book.anchors();
    let (accent, ink) = (press.options.palette.accent.legible(), press.ink);
    let mut writer = Writer { press, anchors: anchors.clone().into_iter(), html: String::new() };
    writer.cover(book, accent);
    writer.contents(book, &anchors);
    writer.html += "<main>\n";
    writer.nodes(&book.body);
    let [language, title, version] = [&book.language, &book.title, &book.version].map(|it| text(it));
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
         <style>\n@font-face {{ font-family: Title; src: url({}); }}\n\
         :root {{ --accent: {accent}; --tint: {}; --ink: {ink}; }}\n{}</style>\n\
         <body>\n{}</main>\n<footer>\n<p>{}</p>\n<p>{title}. {version}</p>\n</footer>\n</body>\n</html>\n",
        data_url("font/ttf", fonts::TITLE),
        accent.tint(0.09),
        include_str!("book.css"),
        writer.html,
        inline(&book.colophon),
    )
}

struct Writer<'p, 'a> {
    press: &'p mut Press<'a>,
    /// Of the headings that are still to come.
    anchors: std::vec::IntoIter<Arc<str>>,
    html: String,
}

impl<'a> Writer<'_, 'a> {
    fn cover(&mut self, book: &Book, accent: Colour) {
        self.html += &format!("<header>\n<h1>{}</h1>\n", text(&book.title));
        self.paragraph("subtitle", &Prose::plain(&book.subtitle));
        if let Some(image) = &book.picture {
            self.picture(image, "");
        } else {
            let emblem = cover::emblem(self.press, book, Inks::two(accent, Colour::WHITE), [60.0; 2], 110.0);
            let drawing = Drawing { items: emblem.into_iter().collect() };
            self.drawing(&Page::new([120.0; 2], drawing), "");
        }
        self.paragraph("author", &Prose::plain(&book.author));
        self.paragraph("version", &Prose::plain(&book.version));
        self.html += "</header>\n";
    }

    fn contents(&mut self, book: &Book, anchors: &[Arc<str>]) {
        self.html += "<nav>\n<h2>Contents</h2>\n<ul>\n";
        let depth = book.depth_of_contents();
        for ((level, words), anchor) in book.headings().zip(anchors).filter(|((level, _), _)| *level <= depth)
        {
            let class = if level == 1 { "chapter" } else { "section" };
            self.html +=
                &format!("<li class=\"{class}\"><a href=\"#{}\">{}</a></li>\n", text(anchor), text(words));
        }
        self.html += "</ul>\n</nav>\n";
    }

    fn nodes(&mut self, nodes: &'a [Node]) {
        nodes.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &'a Node) {
        match node {
            Node::Heading(level, words) => {
                let (level, anchor) = ((level + 1).min(6), self.anchors.next().unwrap_or_default());
                self.html += &format!("<h{level} id=\"{}\">{}</h{level}>\n", text(&anchor), text(words));
            }
            Node::Paragraph(prose) => self.html += &format!("<p>{}</p>\n", inline(prose)),
            Node::Note(prose) => self.paragraph("note", prose),
            Node::List(first, items) => {
                self.html += &first.map_or("<ul>\n".to_owned(), |first| format!("<ol start=\"{first}\">\n"));
                items.iter().for_each(|item| self.within("li", |writer| writer.nodes(item)));
                self.html += if first.is_some() { "</ol>\n" } else { "</ul>\n" };
            }
            Node::Quote(nodes) => self.within("blockquote", |writer| writer.nodes(nodes)),
            Node::Code(lines) => {
                self.html += &format!("<pre>{}</pre>\n", Vec::from_iter(lines.lines().map(text)).join("\n"))
            }
            Node::Rule => self.html += "<hr>\n",
            Node::Table(table) => self.table(table),
            Node::Picture(image, caption) => {
                self.figure(caption, |writer| writer.picture(image, &caption.text()))
            }
            Node::Map(pack, caption) => {
                if let Some(map) = figures::map_alone(self.press, pack) {
                    self.figure(caption, |writer| writer.drawing(&map, &caption.text()));
                }
            }
            Node::Cards(faces) => {
                self.html += "<div class=\"cards\">\n";
                for face in faces {
                    let card = figures::card_alone(self.press, face);
                    self.drawing(&card, &format!("{}: {}", face.name, Prose::emphasised(&face.text).text()));
                }
                self.html += "</div>\n";
            }
        }
    }

    fn within(&mut self, element: &str, write: impl FnOnce(&mut Self)) {
        self.html += &format!("<{element}>");
        write(self);
        self.html += &format!("</{element}>\n");
    }

    fn paragraph(&mut self, class: &str, prose: &Prose) {
        if !prose.is_empty() {
            self.html += &format!("<p class=\"{class}\">{}</p>\n", inline(prose));
        }
    }

    fn figure(&mut self, caption: &Prose, write: impl FnOnce(&mut Self)) {
        self.within("figure", |writer| {
            write(writer);
            if !caption.is_empty() {
                writer.within("figcaption", |writer| writer.html += &inline(caption));
            }
        });
    }

    fn picture(&mut self, image: &Image, description: &str) {
        if let Some(picture) = self.press.picture_within(image, figures::LARGEST) {
            let (media_type, _, bytes) = picture.file();
            self.image("picture", &data_url(media_type, &bytes), description);
        }
    }

    fn drawing(&mut self, page: &Page, description: &str) {
        let file = svg(page, self.press.setter.fonts());
        self.image("drawing", &data_url("image/svg+xml", file.as_bytes()), description);
    }

    fn image(&mut self, class: &str, source: &str, description: &str) {
        self.html += &format!("<img class=\"{class}\" alt=\"{}\" src=\"{source}\">\n", text(description));
    }

    fn table(&mut self, table: &Table) {
        let cell = |element: &str, align: Align, html: String| {
            let class = match align {
                Align::Left => "",
                Align::Centre => " class=\"centre\"",
                Align::Right => " class=\"right\"",
            };
            format!("<{element}{class}>{html}</{element}>")
        };
        self.html += "<div class=\"table\"><table>\n";
        if table.columns.iter().any(|(heading, _)| !heading.is_empty()) {
            let cells = table.columns.iter().map(|(heading, align)| cell("th", *align, text(heading)));
            self.html += &format!("<thead><tr>{}</tr></thead>\n", String::from_iter(cells));
        }
        self.html += "<tbody>\n";
        for row in &table.rows {
            let cells = row.iter().zip(&table.columns).enumerate().map(|(at, (prose, (_, align)))| {
                cell(if at == 0 && table.is_keyed { "th" } else { "td" }, *align, inline(prose))
            });
            self.html += &format!("<tr>{}</tr>\n", String::from_iter(cells));
        }
        self.html += "</tbody></table></div>\n";
    }
}

fn text(words: &str) -> String {
    escape_markup(&String::from_iter(words.chars().map(printable)))
}

fn inline(prose: &Prose) -> String {
    let phrase = |Phrase { text: words, style }: &Phrase| {
        let mut html = Vec::from_iter(words.split('\n').map(text)).join("<br>");
        for (element, _) in [("em", style.emphasis), ("strong", style.strong)].iter().filter(|it| it.1) {
            html = format!("<{element}>{html}</{element}>");
        }
        match &style.link {
            Some(Link::Web(address)) => format!("<a href=\"{}\">{html}</a>", text(address)),
            Some(Link::Heading(anchor)) => format!("<a href=\"#{}\">{html}</a>", text(anchor)),
            None => html,
        }
    };
    prose.0.iter().map(phrase).collect()
}
