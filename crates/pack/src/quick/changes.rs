//! Words for what house rules have changed or added: their own if they have any, and otherwise who has done it, and where.

use std::collections::{HashMap, HashSet};

use sabretache_model::{Change, Key, KindId, Origin, Subject, Switch, Thing, Version};
use sabretache_rosters::Scene;
use sabretache_source::{Span, joined, one_line};

pub(super) struct Notes<'a> {
    scene: &'a Scene,
    /// Who has written or amended a line, and what those lines are about.
    writers: HashMap<&'a Origin, HashSet<Subject>>,
    /// The variants that are on, by their origins.
    switches: HashMap<Origin, &'a Switch>,
    holder_of: Box<dyn Fn(Span) -> Option<Thing>>,
    /// The changes and the variants whose words have been printed.
    told: HashSet<Span>,
}

impl<'a> Notes<'a> {
    pub fn new(scene: &'a Scene, lines: KindId) -> Notes<'a> {
        let (program, mut writers) = (scene.program(), HashMap::<_, HashSet<_>>::new());
        for (line, facts) in program.things(lines).zip(&program.quick_lines) {
            for version in &program.declared(line).versions {
                writers.entry(&version.origin).or_default().extend(&facts.about);
            }
        }
        let switches =
            program.switches.iter().map(|it| (Origin::Variant(program.name(it.variant).to_owned()), it));
        Notes {
            scene,
            writers,
            switches: switches.collect(),
            holder_of: Box::new(scene.holders()),
            told: HashSet::new(),
        }
    }

    /// Whether it comes of a bundled supplement, or of a bundled variant that has lines. Those say all that they need to.
    pub fn has_lines(&self, version: &Version) -> bool {
        self.scene.program().sources.is_bundled(version.span)
            && (matches!(version.origin, Origin::Supplement(_)) || self.writers.contains_key(&version.origin))
    }

    /// Whether it needs a note to itself, since neither lines nor a variant's `text` speak for it.
    pub fn stands_alone(&self, version: &Version) -> bool {
        !self.has_lines(version) && self.described_variant(&version.origin).is_none()
    }

    fn described_variant(&self, origin: &Origin) -> Option<&'a Switch> {
        self.switches.get(origin).copied().filter(|it| !self.scene.get(it.variant, Key::Text).is_none())
    }

    /// A variant's `text` and options, unless its lines speak for it or they have been printed already.
    pub fn of_variant(&mut self, switch: &Switch) -> Option<String> {
        let declared = self.scene.program().declared(switch.variant);
        let origin = Origin::Variant(declared.name.clone());
        let is_due = self.described_variant(&origin).is_some()
            && !self.has_lines(&Version { span: declared.span, origin });
        (is_due && self.told.insert(declared.span)).then(|| self.summary(switch))
    }

    fn summary(&self, switch: &Switch) -> String {
        let (scene, program) = (self.scene, self.scene.program());
        let values = switch
            .options
            .iter()
            .map(|&it| (program.field(it), scene.show(scene.checked.slot(it, Thing::GAME))));
        let options = values
            .filter(|(_, it)| !it.is_empty())
            .map(|(option, it)| format!("{}: {it}.", option.heading()));
        joined([one_line(&scene.text(switch.variant, Key::Text))].into_iter().chain(options), " ")
    }

    /// What is printed in the place of words that are no longer true.
    pub fn of_changes(&mut self, changes: &[Change]) -> String {
        let standing = changes.iter().enumerate().filter(|(at, it)| {
            let mut blocks = self.scene.program().blocks_in(it.version.span).peekable();
            at + 1 == changes.len() || blocks.peek().is_none() || blocks.any(|block| block.is_reachable)
        });
        let mut notes: Vec<String> = Vec::new();
        for (_, Change { version, text }) in Vec::from_iter(standing) {
            let note = self.of_change(version, text);
            if !notes.iter().any(|earlier| earlier.starts_with(note.trim_end_matches('.'))) {
                notes.push(note);
            }
        }
        joined(notes, " ")
    }

    fn of_change(&mut self, version: &Version, text: &str) -> String {
        let (program, by) = (self.scene.program(), &version.origin);
        let own = if program.sources.is_bundled(version.span) {
            String::new()
        } else {
            self.own_words(version, text)
        };
        let (source, words) = match self.described_variant(by) {
            Some(switch) if own.is_empty() => (program.declared(switch.variant).span, self.summary(switch)),
            _ if own.is_empty() => return format!("Changed by {}.", self.whose(version)),
            _ => (version.span, own),
        };
        if self.told.insert(source) {
            format!("Changed by {}: {words}", self.called(by))
        } else {
            format!("Changed by {}.", self.called(by))
        }
    }

    fn own_words(&self, version: &Version, text: &str) -> String {
        one_line(&self.scene.program().sources.described(version.span, text))
    }

    /// Who wrote something and, if that was an author, where.
    fn whose(&self, version: &Version) -> String {
        match &version.origin {
            origin if self.scene.program().sources.is_bundled(version.span) => origin.to_string(),
            Origin::With(_) => self.place(version.span),
            origin => format!("{} ({})", self.called(origin), self.place(version.span)),
        }
    }

    /// A supplement that is printed by itself stands where a scenario would.
    fn called(&self, origin: &Origin) -> String {
        let is_supplement = *origin == Origin::Scenario && self.scene.program().sides.is_empty();
        if is_supplement { "this supplement".to_owned() } else { origin.to_string() }
    }

    /// A file and a line, without the folders, which are those of whoever prints the sheet.
    pub fn place(&self, span: Span) -> String {
        let place = self.scene.program().sources.place(span);
        place.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
    }

    /// A note for each handler of an event, or `before` of an action, that no line of its author's describes.
    /// One in a card is on that card.
    pub fn of_handlers(&self, subject: Subject) -> Vec<String> {
        let program = self.scene.program();
        let (handlers, occasion): (Vec<&Version>, _) = match subject {
            Subject::Event(event) => {
                let event = &program.events[event];
                (event.handlers.iter().collect(), format!("on {}", event.name.replace('_', " ")))
            }
            Subject::Thing(action) => {
                let befores = program.befores.iter().filter(|it| it.actions.contains(&action));
                (
                    befores.map(|it| &it.version).collect(),
                    format!("before {}", program.name(action).to_lowercase()),
                )
            }
            Subject::Rule(_) => return Vec::new(),
        };
        let is_due = |handler: &&Version| {
            self.stands_alone(handler)
                && self.writers.get(&handler.origin).is_none_or(|about| !about.contains(&subject))
                && (self.holder_of)(handler.span).is_none()
                && program.rule_of_handler(handler).is_none_or(|rule| rule.versions.len() == 1)
        };
        let note = |handler: &Version| match self.own_words(handler, "") {
            words if words.is_empty() => format!("There is a rule {occasion} in {}.", self.whose(handler)),
            words => words,
        };
        handlers.into_iter().filter(is_due).map(note).collect()
    }
}
