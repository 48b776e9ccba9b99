//! Works out which things exist.

use foldhash::{HashMap, HashSet};
use sabretache_model::{Declared, KindId, Measure, Origin, QuickKind, Switch, Thing, Type, Version};
use sabretache_source::{Code, Span, fold};
use sabretache_syntax::ast::{Declaration, ExprKind, Item, ItemKind, Mode, Name};

use super::edits::Edits;
use super::{Entities, Entity, Piece};
use crate::env::{Environment, hidden_name};
use crate::items::{is_requirement, key_names, key_values};
use crate::plan::{Heading, Plan};
use crate::report::{Reporter, with_article};

/// Words that start a declaration of something other than a thing.
const NOT_THINGS: &str =
    "scenario variant supplement test kind uninterrupted rule pile track property option bag formula";

pub(super) struct Gatherer<'a, 'e> {
    pub env: &'e mut Environment<'a>,
    pub plan: &'a Plan<'a>,
    pub report: &'a Reporter<'a>,
    pub entities: Entities<'a>,
    pub edits: Edits<'a>,
    /// Declarations of unknown kinds. They are reported last, when all that they might be meant for exists.
    unknown_kinds: Vec<&'a Declaration>,
    /// The names under which an author's thing hides a bundled one.
    pub hidden: HashSet<(KindId, String)>,
}

/// Gives none if there are too many things to go on.
pub(super) fn gather<'a>(
    env: &mut Environment<'a>,
    plan: &'a Plan<'a>,
    report: &'a Reporter<'a>,
) -> Option<Entities<'a>> {
    let mut entities = Entities::default();
    entities.by_kind.resize(env.program.kinds.len(), Vec::new());
    let (edits, unknown_kinds, hidden) = Default::default();
    let mut gatherer = Gatherer { env, plan, report, entities, edits, unknown_kinds, hidden };
    plan.headings.iter().for_each(|heading| gatherer.add_heading(heading));
    gatherer.gather_top_level();
    gatherer.gather_nested()?;
    gatherer.leave_room();
    gatherer.report_unused_edits();
    gatherer.note_card_parameters();
    Some(gatherer.entities)
}

impl<'a> Gatherer<'a, '_> {
    /// A scenario with no name of its own takes its file's.
    fn add_heading(&mut self, &Heading { kind, name, ref bodies, layer }: &Heading<'a>) {
        let file = self.plan.project.root.unwrap_or_default();
        let address = self.plan.project.addresses.iter().find(|(id, _)| *id == file);
        let stem = address.and_then(|(_, it)| it.path.rsplit('/').next()).unwrap_or_default();
        let nameless = (stem.trim_end_matches(".sabre"), Span { file, start: 0, end: 0 });
        let (text, span) = name.map_or(nameless, |name| (&name.text, name.span));
        let pieces = bodies.iter().map(|it| Piece { items: &it.declaration.body, layer, span: it.item.span });
        let entity = Entity::new(text, span, layer, pieces.collect());
        if kind == KindId::SCENARIO && entity.last_name("measure").is_some_and(|name| name.key == "cm") {
            self.env.program.measure = Measure::Centimetres;
        }
        let variant = self.add(kind, entity);
        if let Some(on) = &self.plan.layers[layer].variant {
            self.env.program.switches.push(Switch {
                variant,
                options: Vec::new(),
                span: on.span,
                is_noted: false,
            });
        }
    }

    pub fn add(&mut self, kind: KindId, entity: Entity<'a>) -> Thing {
        let versions = entity.replaced.iter().chain(&entity.pieces[entity.inherited..]);
        let is_words = |item: &Item| matches!(&item.kind, ItemKind::Key { key, .. } if matches!(&*key.key, "text" | "source" | "aliases" | "image" | "symbol" | "emblem" | "colour" | "style" | "once"));
        // What brings a variant into the game is the scenario.
        let origin = |layer| if kind == KindId::VARIANT { Origin::Scenario } else { self.plan.origin(layer) };
        let aliases = self.aliases(&entity);
        let declared = Declared {
            aliases: aliases.iter().map(|alias| alias.text.clone()).collect(),
            within: entity.within,
            versions: versions.map(|it| Version { span: it.span, origin: origin(it.layer) }).collect(),
            played: entity.items().any(|(item, _)| !is_words(item)),
            ..Declared::bare(&entity.name, entity.span)
        };
        // What a text means must not depend on what its file is called.
        let is_named = kind != KindId::SCENARIO || entity.span.end > 0;
        let keys = aliases.iter().map(|alias| alias.key.clone()).chain([fold(&entity.name)]);
        let thing = self.env.add_thing(kind, declared, keys.filter(|_| is_named));
        let is_supplied = |piece: &Piece| matches!(self.plan.origin(piece.layer), Origin::Supplement(_));
        if thing.index == 0 && entity.pieces.first().is_some_and(is_supplied) {
            self.env.supplied.insert(kind);
        }
        if self.is_hideable(&entity) {
            self.env.hideable.insert(thing);
        }
        self.entities.by_kind[usize::from(kind.0)].push(entity);
        thing
    }

    /// A thing that a release adds says so, since an author's file may be using its name already.
    fn is_hideable(&self, entity: &Entity) -> bool {
        let own = entity.pieces[entity.inherited..].iter().filter(|it| self.plan.layers[it.layer].bundled);
        let mut said = own.flat_map(|piece| key_values(piece.items, "hideable")).flatten();
        said.any(|it| it.kind == ExprKind::Bool(true))
    }

    /// Thousands of things may each be given the same ones, by a count or by `amend every`.
    pub fn aliases(&self, entity: &Entity<'a>) -> Vec<&'a Name> {
        let own =
            entity.pieces[entity.inherited..].iter().flat_map(|piece| key_names(piece.items, "aliases"));
        own.take_while(|alias| self.report.budget.afford_steps(1, alias.span)).collect()
    }

    fn gather_top_level(&mut self) {
        let (mut drafts, mut places) = (vec![Vec::new(); self.env.program.kinds.len()], HashMap::default());
        for (item, layer) in self.plan.items() {
            let Some((kind, declaration)) = self.top_level_declaration(item, layer) else { continue };
            let piece = Piece { items: &declaration.body, layer, span: item.span };
            if declaration.mode != Mode::New {
                self.note_edit(kind, declaration, piece);
            } else if let Some(entity) = self.draft(declaration, piece) {
                let drafts = &mut drafts[usize::from(kind.0)];
                let place = *places.entry((kind, fold(&entity.name))).or_insert(drafts.len());
                self.add_draft(drafts, place, kind, entity);
            }
        }
        for (kind, drafts) in self.env.program.kind_ids().zip(drafts) {
            let mut drafts: Vec<Entity> = drafts.into_iter().filter_map(|it| self.edited(kind, it)).collect();
            self.inherit(kind, &mut drafts);
            if kind == KindId::SEAT {
                self.seat(&mut drafts);
            }
            drafts.into_iter().for_each(|entity| _ = self.add(kind, entity));
            for thing in self.env.program.things(kind) {
                let parent = self.entities[thing].parent.and_then(|it| self.env.thing_named(&[kind], it));
                self.env.kind_mut(kind).things[thing.index as usize].parent = parent.map(|it| it.index);
            }
        }
        for declaration in &self.unknown_kinds {
            self.report.absences.borrow_mut().broken.remove(&declaration.kind.key);
            self.env.unknown_kind(declaration);
        }
    }

    fn top_level_declaration(&mut self, item: &'a Item, layer: usize) -> Option<(KindId, &'a Declaration)> {
        let (is_block, in_variant) =
            (self.plan.layers[layer].is_block, self.plan.layers[layer].variant.is_some());
        let (what, help) = match &item.kind {
            _ if is_requirement(item) => return None,
            ItemKind::Declaration(it) => return Some((self.declared_kind(it, is_block, in_variant)?, it)),
            ItemKind::Key { .. } if is_block => return None,
            ItemKind::Key { .. } => {
                ("A key", "Put it inside the braces of what it belongs to, such as scenario \"Name\" { … }.")
            }
            ItemKind::Count(_) => ("A count", "Put it inside an army, a command or a deck."),
            ItemKind::Row { .. } | ItemKind::Gives(_) => {
                ("A table's row", "Put it inside table \"Name\" { … }.")
            }
            ItemKind::Do(_) => (
                "A `do`",
                "Put it inside a card, an action or a test. To run at the start, write on setup { … }.",
            ),
            ItemKind::Allows { .. } => (
                "An `allows`",
                "Put it inside a card, or inside amend card \"Name\" { … }. To allow an action without a card, declare a `permission`.",
            ),
            ItemKind::Use(..) if is_block => {
                ("A `use`", "Put it at the top of the file, outside all braces.")
            }
            ItemKind::Switch { .. } if in_variant => {
                ("A `switch`", "Inside a variant, write needs: \"Name\".")
            }
            _ => return None,
        };
        self.report.error(Code::Misplaced, item.span, format!("{what} cannot stand here."), help);
        None
    }

    fn declared_kind(
        &mut self,
        declaration: &'a Declaration,
        is_block: bool,
        in_variant: bool,
    ) -> Option<KindId> {
        let (key, span) = (&*declaration.kind.key, declaration.kind.span);
        if (is_block && matches!(key, "scenario" | "supplement" | "test")) || (in_variant && key == "variant")
        {
            let message = format!("A {key} cannot stand inside these braces.");
            self.report.error(Code::Misplaced, span, message, "Move it out, or look above for a missing }.");
        }
        if matches!(key, "scenario" | "variant" | "test") {
            self.check_heading(declaration);
        }
        let is_key = is_block && declaration.name.is_none() && declaration.mode == Mode::New;
        let is_no_thing = self.env.is_aftermath(declaration) || self.env.is_remembering(declaration);
        if is_key || is_no_thing || NOT_THINGS.split(' ').any(|word| word == key) {
            return None;
        }
        // That is reported with the block's other keys.
        let lacks_colon = is_block
            && declaration.body.is_empty()
            && matches!(key, "text" | "source" | "measure" | "armies");
        match self.env.kind_meant(&declaration.kind).filter(|&kind| !self.env.program.kind(kind).words) {
            Some(kind @ (KindId::UNIT | KindId::COMMAND | KindId::LEADER | KindId::LIMIT))
                if declaration.mode == Mode::New =>
            {
                let home = if kind == KindId::LIMIT { "an army_list" } else { "an army or a command" };
                let help = format!("Put it inside the braces of {home}.");
                self.report.error(Code::Misplaced, span, format!("This {key} belongs to nothing."), help);
            }
            Some(kind) => return Some(kind),
            None if lacks_colon || self.report.is_broken(key) => {}
            // A variant of this release is switched on in a bundle that has no quick reference.
            None if QuickKind::named(key).is_some() && self.env.program.sources.is_bundled(span) => {
                return None;
            }
            None => self.unknown_kinds.push(declaration),
        }
        self.report.forget(declaration);
        None
    }

    /// A scenario, a variant or a test cannot be declared in every way that other things can.
    fn check_heading(&self, declaration: &Declaration) {
        let (key, span) = (&*declaration.kind.key, declaration.kind.span);
        if let Some(parent) = &declaration.parent {
            let help = match key {
                "variant" => format!("To build on it, write this in the braces: needs \"{}\"", parent.text),
                _ => "Put what the two share outside the braces of both.".to_owned(),
            };
            let message = format!("A {key} cannot be `from` another.");
            self.report.error(Code::Misplaced, parent.span, message, help);
        }
        let help = match (key, declaration.mode) {
            (_, Mode::New) | ("scenario", Mode::Amend) => return,
            ("variant", Mode::Amend | Mode::Replace | Mode::Drop) => return,
            ("test", _) => "Change it where it is declared.".to_owned(),
            _ => format!("Write: amend {key} \"Name\" {{ … }}"),
        };
        self.report.error(Code::Misplaced, span, format!("A {key} cannot be changed in this way."), help);
    }

    pub fn draft(&self, declaration: &'a Declaration, piece: Piece<'a>) -> Option<Entity<'a>> {
        let Some(name) = declaration.name.as_ref().filter(|name| !name.key.is_empty()) else {
            self.report.missing_name(&declaration.kind);
            return None;
        };
        let text = if name.quoted { name.text.clone() } else { name.text.replace('_', " ") };
        let (parent, is_seat) = (declaration.parent.as_ref(), declaration.kind.key == "seat");
        let entity = Entity::new(&text, name.span, piece.layer, vec![piece]);
        Some(Entity { parent, params: &declaration.params, is_seat, ..entity })
    }

    /// `place` is that of the first draft of the same name, if there is one.
    fn add_draft(&mut self, drafts: &mut Vec<Entity<'a>>, place: usize, kind: KindId, entity: Entity<'a>) {
        let Some(first) = drafts.get(place) else { return drafts.push(entity) };
        let (layers, what) = (&self.plan.layers, &self.env.program.kind(kind).name);
        let was_bundled = layers[first.layer].bundled;
        if kind == KindId::ADJUSTMENT && !self.plan.share_names(first.layer, entity.layer) {
            drafts.push(entity);
        } else if first.span == entity.span || kind == KindId::TAG {
            // A second copy of a variant shares the first one's things, and a tag is only a word.
        } else if was_bundled == layers[entity.layer].bundled {
            self.report.duplicate(what, &entity.name, entity.span, first.span);
        } else {
            let (own, bundled) = if was_bundled { (entity, first.clone()) } else { (first.clone(), entity) };
            if layers[bundled.layer].origin == Origin::Scenario {
                return drafts[place] = bundled;
            }
            if self.is_hideable(&bundled) {
                let help =
                    "The game goes on using its own. To change that, take yours out and write `amend`.";
                self.report.hides(what, &own.name, own.span, help);
                let key = fold(&bundled.name);
                self.hidden.insert((kind, key.clone()));
                drafts[place] = own;
                return drafts.push(Entity {
                    name: hidden_name(&bundled.name),
                    hidden_from: Some(key),
                    ..bundled
                });
            }
            let word = what.replace(' ', "_");
            let help = format!(
                "Write `replace {word}` to say that you mean to, `amend {word}` to change only some keys, or choose another name."
            );
            self.report.hides(what, &own.name, own.span, &help);
            drafts[place] = Entity { replaced: bundled.pieces, ..own };
        }
    }

    fn note_card_parameters(&mut self) {
        for kind in self.env.program.kind_ids() {
            for thing in self.env.program.things(kind) {
                let [param, more @ ..] = self.entities[thing].params else { continue };
                match self.env.param_type(param) {
                    Type::Thing(takes) if kind == KindId::CARD && more.is_empty() => {
                        self.env.kind_mut(kind).things[thing.index as usize].takes = Some(takes);
                    }
                    Type::Unknown => {}
                    _ if kind == KindId::CARD => {
                        let message =
                            "A card can take just one parameter, which must be something with a name.";
                        let help = "For example: card \"Orders\" (who: unit)";
                        self.report.error(Code::WrongType, param.name.span, message, help);
                    }
                    _ => {
                        let this = with_article(&self.env.program.kind(kind).name);
                        let message = format!("Only a card can take a parameter, and this is {this}.");
                        let help = "Take out the round brackets and what is in them.";
                        self.report.error(Code::Misplaced, param.name.span, message, help);
                    }
                }
            }
        }
    }
}
