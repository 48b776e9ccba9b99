//! Everything about a game that bears on play, as facts that can be compared one by one.

use std::collections::HashMap;

use sabretache_model::{Field, Key, KindId, Program, Storage, Thing, Version};
use sabretache_rosters::{DeckLists, Scene, adjustment_in_words, shown};
use sabretache_source::{Span, fold, grouped, joined, one_line, unindented};
use sabretache_syntax::ast::ItemKind;
use sabretache_syntax::{items_of, normalized};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Section {
    Switches,
    Scenario,
    Armies,
    Decks,
    Cards,
    Declarations,
    Rules,
    Handlers,
}

impl Section {
    pub(crate) fn title(self) -> String {
        format!("{self:?}")
    }

    fn of(kind: KindId) -> Section {
        match kind {
            KindId::VARIANT => Section::Switches,
            KindId::GAME | KindId::SCENARIO | KindId::SUPPLEMENT => Section::Scenario,
            KindId::TERRAIN | KindId::ZONE | KindId::OBJECTIVE => Section::Scenario,
            KindId::SEAT | KindId::COMMAND | KindId::LEADER | KindId::UNIT => Section::Armies,
            KindId::CARD => Section::Cards,
            _ => Section::Declarations,
        }
    }
}

/// What a fact is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topic {
    pub section: Section,
    pub subject: String,
    pub key: String,
}

/// Starts the key of a passage that has no name but its own words.
const UNKEYED: char = '\0';

impl Topic {
    fn new(section: Section, subject: impl Into<String>) -> Topic {
        Topic { section, subject: subject.into(), key: String::new() }
    }

    fn keyed(&self, key: impl Into<String>) -> Topic {
        Topic { key: key.into(), ..self.clone() }
    }

    pub(crate) fn is_unkeyed(&self) -> bool {
        self.key.starts_with(UNKEYED)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// That the subject exists.
    Presence,
    /// `absent` stands for it in a game that lacks it.
    Value { absent: &'static str },
    /// Source or a sentence, shown whole.
    Passage,
}

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub form: Form,
    pub shown: String,
    /// What must exist in both games for this to be worth telling.
    pub part_of: Option<Topic>,
    /// Whether it only repeats another fact, as a key does that has its default or its troop's value.
    pub is_inherited: bool,
}

impl Fact {
    fn new(form: Form, shown: impl Into<String>) -> Fact {
        Fact { form, shown: shown.into(), part_of: None, is_inherited: false }
    }

    fn value(shown: impl Into<String>) -> Fact {
        Fact::new(Form::Value { absent: "none" }, shown)
    }

    fn within(self, whole: &Topic) -> Fact {
        Fact { part_of: Some(whole.clone()), ..self }
    }

    pub(crate) fn means(&self, other: &Fact) -> bool {
        match self.form {
            Form::Presence => true,
            _ if self.shown == other.shown => true,
            Form::Value { .. } => fold(&self.shown) == fold(&other.shown),
            Form::Passage => normalized(&self.shown) == normalized(&other.shown),
        }
    }
}

struct Facts<'a> {
    scene: &'a Scene,
    program: &'a Program,
    all: Vec<(Topic, Fact)>,
    /// How often each passage has been met, since a handler that is there twice runs twice.
    passages: HashMap<Topic, usize>,
}

pub(crate) fn of(scene: &Scene) -> Vec<(Topic, Fact)> {
    let program = scene.program();
    let mut facts = Facts { scene, program, all: Vec::new(), passages: HashMap::new() };
    for kind in program.played_kinds().filter(|&kind| kind != KindId::DECK) {
        if !program.kind(kind).words {
            program.things(kind).for_each(|thing| facts.thing(thing));
        }
    }
    facts.options();
    facts.decks();
    facts.state();
    facts.rules();
    facts.handlers();
    facts.all
}

impl Facts<'_> {
    fn topic(&self, thing: Thing) -> Topic {
        let program = self.program;
        let outermost = program.seat_of(thing).map(|seat| Thing::new(KindId::SEAT, seat as usize));
        let owner = outermost.filter(|&seat| seat != thing).or(program.declared(thing).within);
        let of = owner.map_or(String::new(), |owner| format!(" of {}", program.name(owner)));
        let subject = match thing.kind {
            KindId::GAME | KindId::SCENARIO => "the scenario".to_owned(),
            kind => format!("{} \"{}\"{of}", program.kind(kind).name, program.name(thing)),
        };
        Topic::new(Section::of(thing.kind), subject)
    }

    fn thing(&mut self, thing: Thing) {
        let (program, topic) = (self.program, self.topic(thing));
        let declared = program.declared(thing);
        let summary = match thing.kind {
            KindId::UNIT => [Key::Troop, Key::Quality].map(|key| self.scene.text(thing, key)).to_vec(),
            KindId::ADJUSTMENT => vec![adjustment_in_words(self.scene, thing)],
            _ => vec![one_line(&self.scene.text(thing, Key::Text))],
        };
        let part_of = declared.within.map(|whole| self.topic(whole));
        self.all.push((topic.clone(), Fact { part_of, ..Fact::new(Form::Presence, joined(summary, ", ")) }));
        if let Some(command) = declared.within.filter(|within| within.kind == KindId::COMMAND) {
            self.all.push((topic.keyed("command"), Fact::value(program.name(command)).within(&topic)));
        }
        let troop = self.scene.get(thing, Key::Troop).thing().ok().filter(|_| thing.kind == KindId::UNIT);
        for &id in &program.kind(thing.kind).fields {
            let field = program.field(id);
            let written = field.name.strip_prefix("written_");
            if !field.is_stored() || field.name == Key::Source.name() || field.built_in && written.is_none() {
                continue;
            }
            let value = self.scene.mustered.slot(id, thing);
            let of_troop =
                troop.and_then(|troop| program.find_field(troop.kind, &field.name).zip(Some(troop)));
            let usual = of_troop.map_or(&field.default, |(key, troop)| self.scene.mustered.slot(key, troop));
            let fact = Fact { is_inherited: value == usual, ..Fact::value(shown(program, value)) };
            self.all.push((topic.keyed(written.unwrap_or(&field.name)), fact.within(&topic)));
        }
        if thing.kind == KindId::TABLE {
            self.table(&topic, &program.tables[thing.index as usize]);
        } else if !matches!(thing.kind, KindId::SCENARIO | KindId::VARIANT | KindId::SEAT | KindId::COMMAND) {
            self.code(&topic, thing);
        }
    }

    fn table(&mut self, topic: &Topic, table: &sabretache_model::Table) {
        let roll = table.roll.map_or(String::new(), |die| die.to_string());
        let headings = [("roll".to_owned(), roll), ("columns".to_owned(), table.columns.join(", "))];
        for (key, value) in
            headings.into_iter().chain(table.rows.iter().map(|(key, row)| (key.clone(), row.join(", "))))
        {
            self.all.push((topic.keyed(key), Fact::value(value).within(topic)));
        }
    }

    /// The parts of a declaration that are worked out in play, and so can be compared only as source.
    fn code(&mut self, topic: &Topic, thing: Thing) {
        let program = self.program;
        let fields = program.kind(thing.kind).fields.iter().map(|&field| program.field(field));
        let formulas: Vec<String> =
            fields.filter(|field| field.storage == Storage::Formula).map(|field| fold(&field.name)).collect();
        if formulas.is_empty() {
            return;
        }
        let mut keyed: Vec<(String, String)> = Vec::new();
        let mut unkeyed = Vec::new();
        for version in &program.declared(thing).versions {
            let source = program.sources.excerpt(version.span);
            if normalized(&source).first().is_none_or(|word| word != "amend") {
                (keyed, unkeyed) = (Vec::new(), Vec::new());
            }
            for item in items_of(&source) {
                let text = unindented(&source, item.span);
                match &item.kind {
                    ItemKind::Key { key, .. } if formulas.contains(&key.key) || key.key == "target" => {
                        keyed.push((key.key.clone(), text))
                    }
                    ItemKind::Do(_) => keyed.push(("do".into(), text)),
                    ItemKind::Allows { .. } => unkeyed.push(text),
                    ItemKind::Declaration(inner) if inner.kind.key == "require" => unkeyed.push(text),
                    _ => {}
                }
            }
        }
        for (key, versions) in grouped(keyed) {
            self.all.push((topic.keyed(key), Fact::new(Form::Passage, in_effect(versions)).within(topic)));
        }
        for text in unkeyed {
            self.passage(topic, text, Some(topic));
        }
    }

    fn passage(&mut self, topic: &Topic, text: String, part_of: Option<&Topic>) {
        let topic = topic.keyed(format!("{UNKEYED}{}", normalized(&text).join(" ")));
        let met = self.passages.entry(topic.clone()).or_default();
        *met += 1;
        let fact = Fact { part_of: part_of.cloned(), ..Fact::new(Form::Passage, text) };
        self.all.push((topic.keyed(format!("{} {met}", topic.key)), fact));
    }

    fn options(&mut self) {
        for switch in &self.program.switches {
            let topic = self.topic(switch.variant);
            for &option in &switch.options {
                let value = shown(self.program, self.scene.set_up.slot(option, Thing::GAME));
                self.all.push((topic.keyed(&self.program.field(option).name), Fact::value(value)));
            }
        }
    }

    fn decks(&mut self) {
        for list in DeckLists::of(self.scene).0 {
            let topic = Topic::new(Section::Decks, &list.name);
            let counts = list.cards.iter().map(|line| (line.name.clone(), line.count()));
            for (name, count) in counts.chain([("(in all)".to_owned(), list.total())]) {
                self.all.push((topic.keyed(name), Fact::new(Form::Value { absent: "0" }, count.to_string())));
            }
            for step in list.setup {
                self.passage(&topic, format!("At set-up: {step}"), None);
            }
        }
    }

    /// Tracks, piles, bags and keys as they are declared.
    fn state(&mut self) {
        let program = self.program;
        for field in program.fields.iter().filter(|field| field.span != Span::default()) {
            let word = match field.storage {
                Storage::Option => continue,
                _ if field.kind == KindId::TROOP => continue, // A unit has the same one.
                storage => format!("{storage:?}").to_lowercase(),
            };
            let per = Some(field.kind).filter(|&kind| kind != KindId::GAME);
            let per = per.map_or(String::new(), |kind| format!(" per {}", program.kind(kind).name));
            let topic = Topic::new(Section::Declarations, format!("{word} {}{per}", field.name));
            self.all.push((topic.clone(), Fact::new(Form::Presence, one_line(&field.text))));
            for (key, value) in traits(program, field) {
                self.all.push((topic.keyed(key), Fact::value(value).within(&topic)));
            }
        }
    }

    fn rules(&mut self) {
        for rule in &self.program.rules {
            let versions = rule.versions.iter().map(|version| self.program.sources.excerpt(version.span));
            let mut topic = Topic::new(Section::Rules, &rule.name);
            if let Some(Version { origin: origin @ sabretache_model::Origin::Variant(_), .. }) =
                rule.versions.first()
            {
                topic.subject = format!("{}, of {origin}", rule.name);
            }
            self.all.push((topic, Fact::new(Form::Passage, in_effect(versions.collect()))));
        }
    }

    fn handlers(&mut self) {
        let program = self.program;
        let holder_of = self.scene.holders();
        let handlers = program
            .events
            .iter()
            .flat_map(|event| event.handlers.iter().map(|handler| (format!("on {}", event.name), handler)))
            // One with a name is among the rules.
            .filter(|(_, handler)| program.rule_of_handler(handler).is_none());
        let forbids = program.forbids.iter().map(|forbid| ("forbid".to_owned(), &forbid.version));
        let befores = program.befores.iter().map(|it| ("before an action".to_owned(), &it.version));
        for (subject, version) in handlers.chain(forbids).chain(befores) {
            let holder = holder_of(version.span).map(|thing| self.topic(thing));
            let topic = holder.clone().unwrap_or_else(|| Topic::new(Section::Handlers, subject));
            self.passage(&topic, program.sources.excerpt(version.span), holder.as_ref());
        }
    }
}

fn traits(program: &Program, field: &Field) -> [(&'static str, String); 3] {
    let [default, range] = [&field.default, &field.range].map(|value| shown(program, value));
    [("default", default), ("range", range), ("seen_by", format!("{:?}", field.seen_by).to_lowercase())]
}

/// The last of some versions, with those before it for as long as each builds on the `previous`.
fn in_effect(versions: Vec<String>) -> String {
    let stands_alone = |source: &String| !normalized(source).iter().any(|word| word == "previous");
    versions[versions.iter().rposition(stands_alone).unwrap_or(0)..].join("\n")
}
