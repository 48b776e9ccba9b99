//! What goes in a book: sections that are made from a game, and an author's own chapters among them.

mod arrange;
mod cards;
mod lists;
mod manuscript;
mod rules;
mod scenario;
mod section;
mod subject;
mod troops;
mod variants;

use sabretache_model::{Key, KindId, Origin, Program, Thing};
use sabretache_print::book::{Book, Node};
use sabretache_print::{ParseError, Prose, Symbol};
use sabretache_rosters::Scene;
use sabretache_source::{Code, Diagnostic, Span, joined, one_line};

pub use manuscript::{Draft, Manuscript};
pub use section::Section;
pub use subject::Subject;
pub use variants::variant;

use crate::titles::titled;
use section::paragraphs;

/// A text of no more letters than this goes on the cover, if the book has no subtitle.
const SUBTITLE: usize = 90;
const INTRODUCTION: &str = "Introduction";

/// The `book` that a supplement or a scenario declares. An old bundle has no such kind, and an author may have his own.
pub fn declared(program: &Program, origin: &Origin) -> Option<Thing> {
    let is_ours = |kind: &KindId| {
        let field = program.find_field(*kind, Key::Appendices);
        field.is_some_and(|it| program.sources.is_bundled(program.field(it).span))
    };
    let books = program.things(program.kind_ids().find(is_ours)?);
    books.filter(|&book| program.declared(book).versions.iter().any(|it| it.origin == *origin)).last()
}

/// Whether an author's `book` or his chapters name any of its headings.
pub fn names_headings(program: &Program, origin: &Origin, manuscript: &Manuscript) -> bool {
    let own = declared(program, origin).filter(|&it| !program.sources.is_bundled(program.declared(it).span));
    own.is_some_and(|book| {
        !listed_in(program, book, Key::LeaveOut).is_empty() || manuscript.drafts().any(Draft::names_headings)
    })
}

/// Each text that a key of a book lists, with its place.
pub fn listed_in(program: &Program, book: Thing, key: Key) -> Vec<(&str, Span)> {
    let all = program.key_span(book, program.find_field(book.kind, key));
    let source = program.sources.text(all);
    let texts = program.declared_value(book, key).into_iter().flat_map(|list| list.items());
    let mut from = 0;
    let place = |text| match source[from..].find(&format!("\"{text}\"")) {
        Some(at) => {
            let start = all.start + (from + at) as u32;
            from += at + str::len(text) + 2;
            (text, Span { start, end: all.start + from as u32, ..all })
        }
        None => (text, all),
    };
    texts.filter_map(|text| text.as_str()).map(place).collect()
}

impl Subject<'_> {
    /// A chapter for each sort of thing that it has, and one for its special rules.
    fn chapters(&self) -> Vec<Section> {
        self.chapters_of_things().into_iter().chain([rules::special(self)]).collect()
    }

    fn chapters_of_things(&self) -> [Section; 6] {
        let (troops, other_kinds) = troops::tables(self);
        let mut tables = rules::tables(self);
        tables.parts.splice(..0, other_kinds);
        let [decks, characterization, stratagems] =
            [cards::decks, cards::packs, cards::stratagems].map(|it| it(self));
        [troops, lists::chapter(self), decks, characterization, stratagems, tables]
    }

    /// A scenario as one chapter of a supplement's book, with whatever it adds.
    pub fn as_chapter(&self, title: &str) -> Result<Section, Vec<Diagnostic>> {
        let mut chapter = scenario::chapter(self, title)?;
        chapter.parts.extend(self.chapters().into_iter().flat_map(Section::into_parts));
        Ok(chapter)
    }

    /// The whole book, and warnings about it. `name` is what it is called if it says nothing itself, and `more` are
    /// chapters to follow its own.
    pub fn book(
        &self,
        name: &str,
        manuscript: &Manuscript,
        more: Vec<Section>,
    ) -> Result<(Book, Vec<Diagnostic>), Vec<Diagnostic>> {
        let (scene, program) = (self.scene, self.scene.program());
        let of = self.supplement().unwrap_or(Thing::SCENARIO);
        let own = declared(program, &self.origin);
        let key = |key| own.map(|book| one_line(&scene.text(book, key))).filter(|text| !text.is_empty());
        let name =
            if of == Thing::SCENARIO { name.to_owned() } else { titled(&program.name(of).replace('-', " ")) };

        let mut chapters = Vec::new();
        if of != Thing::SCENARIO {
            let mut text = paragraphs(&scene.text(of, Key::Text));
            text.extend(section::note(&scene.text(of, Key::Source)));
            chapters.push(Section::new(INTRODUCTION, text));
        }
        let battle =
            self.has_battle().then(|| scenario::chapter(self, scene.program().title())).transpose()?;
        let (before, after) = if of == Thing::SCENARIO { (battle, None) } else { (None, battle) };
        chapters.extend(before.map(|battle| Section { title: "The Battle".into(), ..battle }));
        chapters.extend(self.chapters());
        let brief = rules::in_brief(crate::quick_reference(scene).map_err(|fault| vec![*fault])?, &chapters);
        chapters.extend(after.into_iter().chain(more).chain([brief]));

        let left_out = own.map_or(Vec::new(), |book| listed_in(program, book, Key::LeaveOut));
        let (body, mut faults) = arrange::body(chapters, manuscript, &left_out);
        let about = one_line(scene.text(of, Key::Text).trim().split("\n\n").next().unwrap_or_default());
        let about = Some(Prose::emphasised(&about).text()).filter(|it| it.chars().count() <= SUBTITLE);
        let about = about.map(|it| if it.contains(". ") { it } else { it.trim_end_matches('.').to_owned() });
        let version = key(Key::Version).unwrap_or_else(|| one_line(&scene.text(of, Key::Version)));
        let colour = own.and_then(|book| {
            let parsed = key(Key::Colour)?.parse().map_err(|ParseError { message, help }| {
                let at = program.key_span(book, program.find_field(book.kind, Key::Colour));
                faults.push(Diagnostic::error(Code::BadColour, message).at(at).help(help));
            });
            parsed.ok()
        });
        let mut book = Book {
            title: own.map_or(name, |book| program.name(book).to_owned()),
            subtitle: key(Key::Subtitle).or(about).unwrap_or_default(),
            author: key(Key::Author).unwrap_or_else(|| one_line(&scene.text(of, Key::Author))),
            version: if version.is_empty() { "Draft".to_owned() } else { format!("Version {version}") },
            picture: own.and_then(|book| self.pictures.get(&book)).cloned(),
            emblem: own.and_then(|book| self.pictures.emblems.get(&book)).cloned(),
            symbol: key(Key::Symbol).and_then(|it| it.parse().ok()).unwrap_or(Symbol::Melee),
            style: self.style(),
            colour,
            language: key(Key::Language).unwrap_or_else(|| "en".to_owned()),
            body,
            colophon: colophon(scene, key(Key::Source).unwrap_or_default()),
        };
        let shows_source = book.body.iter().any(|node| matches!(node, Node::Code(_)));
        faults.extend(rules::without_words(self).into_iter().filter(|_| shows_source));
        faults.extend(arrange::join_links(&mut book, manuscript));
        if !book.body.iter().any(|node| !matches!(node, Node::Heading(..))) && faults.is_empty() {
            let error = Diagnostic::error(Code::NothingToPrint, "There is nothing to put in a book.");
            faults.push(error.help("Name a supplement or a scenario."));
        }
        if faults.iter().any(Diagnostic::is_error) { Err(faults) } else { Ok((book, faults)) }
    }
}

/// A game that comes with Sabretache must not be taken for its publisher's.
fn colophon(scene: &Scene, source: String) -> Prose {
    let ours = match crate::reference::whose_numbers(scene) {
        "" => "",
        _ => "Sabretache is unofficial, and any number that comes from it is its own and no publisher's.",
    };
    let made = joined(["Made with Sabretache, from the same source that it plays.", ours], " ");
    Prose::emphasised(&source).and("\n", Prose::plain(made))
}
