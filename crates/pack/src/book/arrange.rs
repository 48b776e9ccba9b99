//! Puts a book in order. A section that an author places among his own words is taken from its usual place.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use sabretache_print::book::{Book, Node, slug};
use sabretache_print::{Link, Prose};
use sabretache_source::{Code, Diagnostic, Span, fold, listed, nearest};

use super::manuscript::{Draft, Item, Manuscript};
use super::{INTRODUCTION, Section};

/// How many times one section may be placed.
const MOST_COPIES: usize = 10;

/// A section that has something in it, with its title under those of the sections that hold it.
struct Entry<'a> {
    section: &'a Section,
    path: String,
}

struct Arranger<'a> {
    /// By each ending of their paths, folded.
    index: HashMap<String, Vec<Entry<'a>>>,
    /// What is not to come in its usual place.
    moved: HashSet<*const Section>,
    body: Vec<Node>,
    faults: Vec<Diagnostic>,
}

pub(super) fn body(
    chapters: Vec<Section>,
    manuscript: &Manuscript,
    left_out: &[(&str, Span)],
) -> (Vec<Node>, Vec<Diagnostic>) {
    let mut arranger =
        Arranger { index: HashMap::new(), moved: HashSet::new(), body: Vec::new(), faults: Vec::new() };
    chapters.iter().for_each(|chapter| arranger.enter(chapter, ""));
    for &(title, at) in left_out {
        let section = arranger.find(title, at);
        arranger.moved.extend(section.map(std::ptr::from_ref));
    }
    let (mut placed, mut copies) = (HashMap::new(), HashMap::<*const Section, usize>::new());
    for item in manuscript.drafts().flat_map(|draft| &draft.items) {
        let Item::Section(title, at) = item else { continue };
        let Some(section) = arranger.find(title, *at) else { continue };
        let count = copies.entry(section).or_default();
        *count += 1;
        if *count == MOST_COPIES + 1 {
            let message = format!("A part of a book may be placed at most {MOST_COPIES} times.");
            let help = format!("Link to it instead, with [[{title}]].");
            arranger.faults.push(Diagnostic::error(Code::Limit, message).at(*at).help(help));
        }
        placed.extend((*count <= MOST_COPIES).then_some((std::ptr::from_ref(item), section)));
        arranger.moved.insert(section);
    }

    let is_introduction = |title: &str| fold(title) == fold(INTRODUCTION);
    let mut items = manuscript.drafts().flat_map(|draft| &draft.items);
    let has_own =
        items.any(|item| matches!(item, Item::Node(Node::Heading(1, title)) if is_introduction(title)));
    let (introduction, rest) =
        chapters.split_at(chapters.iter().take(1).filter(|it| is_introduction(&it.title)).count());
    introduction.iter().filter(|_| !has_own).for_each(|chapter| arranger.in_its_place(chapter, 1));
    manuscript.front.iter().for_each(|draft| arranger.draft(draft, &placed));
    rest.iter().for_each(|chapter| arranger.in_its_place(chapter, 1));
    manuscript.back.iter().for_each(|draft| arranger.draft(draft, &placed));
    (arranger.body, arranger.faults)
}

fn has_something(section: &Section) -> bool {
    !section.body.is_empty() || section.parts.iter().any(has_something)
}

fn key(path: &str) -> String {
    Vec::from_iter(path.split('/').map(fold)).join("/")
}

impl<'a> Arranger<'a> {
    fn enter(&mut self, section: &'a Section, above: &str) {
        if !has_something(section) {
            return;
        }
        let path = sabretache_source::joined([above, &section.title], "/");
        for start in [0]
            .into_iter()
            .chain(path.match_indices('/').map(|(at, _)| at + 1).filter(|&at| at <= above.len() + 1))
        {
            self.index.entry(key(&path[start..])).or_default().push(Entry { section, path: path.clone() });
        }
        section.parts.iter().for_each(|part| self.enter(part, &path));
    }

    /// A whole path comes before the ending of a longer one.
    fn find(&mut self, title: &str, at: Span) -> Option<&'a Section> {
        let found = self.index.get(&key(title)).map_or(&[][..], Vec::as_slice);
        let whole = found.iter().find(|entry| key(&entry.path) == key(title));
        let fault = match (whole, found) {
            (Some(entry), _) | (_, [entry]) => return Some(entry.section),
            (_, []) => {
                let mut all: Vec<&Entry> = self.index.values().flatten().collect();
                all.sort_by_key(|entry| &entry.path);
                all.dedup_by_key(|entry| &entry.path);
                let chapters =
                    all.iter().filter(|entry| entry.path == entry.section.title).map(|entry| &entry.path);
                let help = match nearest(title, all.iter().map(|entry| &*entry.section.title)) {
                    Some(meant) => format!("Did you mean {meant}?"),
                    None => format!(
                        "Give a heading as the book prints it. Its chapters are {}.",
                        listed(chapters, "and")
                    ),
                };
                Diagnostic::error(
                    Code::UnknownSection,
                    format!("The book has no table or section called \"{title}\"."),
                )
                .help(help)
            }
            (_, several) => Diagnostic::error(
                Code::UnknownSection,
                format!("More than one part of the book is called \"{title}\"."),
            )
            .help(format!("Write {}.", listed(several.iter().take(8).map(|entry| &entry.path), "or"))),
        };
        self.faults.push(fault.at(at));
        None
    }

    fn draft(&mut self, draft: &Draft, placed: &HashMap<*const Item, &Section>) {
        let mut level = 0;
        for item in &draft.items {
            match (item, placed.get(&std::ptr::from_ref(item))) {
                (Item::Node(node), _) => {
                    level = if let Node::Heading(own, _) = node { *own } else { level };
                    self.body.push(node.clone());
                }
                (_, Some(section)) => {
                    // The author's own heading serves, if it says the same.
                    let heading = self.body.iter().rev().find_map(|node| {
                        if let Node::Heading(at, title) = node { Some((*at, title)) } else { None }
                    });
                    if heading.is_some_and(|(at, title)| at == level && fold(title) == fold(&section.title)) {
                        self.contents(section, level);
                    } else {
                        self.section(section, level + 1);
                    }
                }
                _ => {}
            }
        }
    }

    fn in_its_place(&mut self, section: &Section, level: u8) {
        if !self.moved.contains(&std::ptr::from_ref(section)) {
            self.section(section, level);
        }
    }

    fn section(&mut self, section: &Section, level: u8) {
        let start = self.body.len();
        self.body.extend((!section.is_bare).then(|| Node::Heading(level, section.title.clone())));
        let headed = self.body.len();
        self.contents(section, level);
        if self.body.len() == headed {
            self.body.truncate(start);
        }
    }

    fn contents(&mut self, section: &Section, level: u8) {
        self.body.extend_from_slice(&section.body);
        for part in &section.parts {
            if fold(&part.title) == fold(&section.title)
                && section.body.is_empty()
                && !self.moved.contains(&std::ptr::from_ref(part))
            {
                self.contents(part, level);
            } else {
                self.in_its_place(part, level + 1);
            }
        }
    }
}

/// Leads each link to its heading. One that leads nowhere is left as words, with a warning.
pub(super) fn join_links(book: &mut Book, manuscript: &Manuscript) -> Vec<Diagnostic> {
    let mut targets: HashMap<String, Arc<str>> =
        book.anchors().into_iter().map(|it| (it.to_string(), it)).collect();
    for draft in manuscript.drafts() {
        if let Some(Item::Node(Node::Heading(_, title))) = draft.items.first() {
            targets.insert(draft.file.clone(), slug(title).into());
        }
    }
    let links = manuscript.drafts().flat_map(|draft| &draft.links);
    let astray = links.filter(|(name, _)| !targets.contains_key(name)).take(100).map(|(name, at)| {
        let meant = nearest(name, book.headings().map(|(_, title)| title))
            .map(|meant| format!("Did you mean [[{meant}]]?"));
        let usual =
            "A link leads to a heading, as [[Army Lists]] does, or to an address that starts https://.";
        Diagnostic::warning(
            Code::NotInTheBook,
            "This link leads nowhere in the book, so only its words are printed.",
        )
        .at(*at)
        .help(meant.unwrap_or_else(|| usual.to_owned()))
    });
    let astray = astray.collect();
    each_prose(&mut book.body, &mut |prose| {
        for link in prose.0.iter_mut().map(|phrase| &mut phrase.style.link) {
            if let Some(Link::Heading(name)) = link {
                *link = targets.get(&**name).cloned().map(Link::Heading);
            }
        }
    });
    astray
}

fn each_prose(nodes: &mut [Node], change: &mut dyn FnMut(&mut Prose)) {
    for node in nodes {
        match node {
            Node::Paragraph(prose) | Node::Note(prose) | Node::Picture(_, prose) | Node::Map(_, prose) => {
                change(prose)
            }
            Node::List(_, items) => items.iter_mut().for_each(|item| each_prose(item, change)),
            Node::Quote(nodes) => each_prose(nodes, change),
            Node::Table(table) => table.rows.iter_mut().flatten().for_each(&mut *change),
            Node::Heading(..) | Node::Code(_) | Node::Rule | Node::Cards(_) => {}
        }
    }
}
