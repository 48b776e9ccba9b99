//! Works out which things exist, after every `from`, `amend`, `replace` and `drop`.

use foldhash::{HashMap, HashMapExt as _};

use sabretache_model::{KindId, Origin, Thing, Type};
use sabretache_source::{Diagnostic, Span, fold, limits};
use sabretache_syntax::ast::{Declaration, Item, ItemKind, Mode, Name};

use super::{Entity, Piece, key_values};
use crate::link::{Linker, Target, is_requirement, with_article};
use crate::load::names_in;

/// Words that start a declaration which some other phase deals with.
const ELSEWHERE: [&str; 13] = [
    "scenario",
    "variant",
    "supplement",
    "test",
    "kind",
    "uninterrupted",
    "rule",
    "pile",
    "track",
    "property",
    "option",
    "bag",
    "formula",
];

/// An `amend`, `replace` or `drop`.
pub(super) struct Edit<'a> {
    declaration: &'a Declaration,
    piece: Piece<'a>,
    kind: KindId,
    /// The first thing that it was applied to.
    applied: Option<Span>,
}

#[derive(Default)]
pub(super) struct Edits<'a> {
    all: Vec<Edit<'a>>,
    /// With an empty name for `amend every`.
    by_name: HashMap<(KindId, &'a str), Vec<usize>>,
}

impl<'a> Linker<'a> {
    /// Gives no if there are too many things to go on.
    pub fn gather_things(&mut self, target: &Target<'a>) -> bool {
        let mut edits = Edits::default();
        let mut drafts: Vec<Vec<Entity>> = vec![Vec::new(); self.program.kinds.len()];
        let mut places = HashMap::new();
        for (item, layer) in self.items() {
            let Some((kind, declaration)) = self.top_level_declaration(item, layer) else { continue };
            if declaration.mode != Mode::New {
                self.note_edit(&mut edits, kind, item, layer);
            } else if let Some(entity) = self.draft(item, layer) {
                self.add_draft(&mut drafts[usize::from(kind.0)], &mut places, kind, entity);
            }
        }
        for (kind, drafts) in (0..).map(KindId).zip(drafts) {
            let drafts =
                drafts.into_iter().filter_map(|draft| self.edited(&mut edits, kind, draft)).collect();
            let mut drafts = self.inherit(kind, drafts);
            if kind == KindId::SEAT {
                drafts = self.seated(drafts, target);
                // A game that has no armies never speaks of them.
                if !drafts.is_empty() && drafts.iter().all(|draft| draft.is_seat) {
                    self.program.kinds[usize::from(kind.0)].name = "seat".to_owned();
                }
            }
            drafts.into_iter().for_each(|entity| _ = self.add_thing(kind, entity));
            self.note_parents(kind);
        }
        let fits = self.gather_nested(&mut edits);
        if fits {
            self.report_unused(&edits);
            self.note_card_parameters();
        }
        fits
    }

    fn top_level_declaration(&mut self, item: &'a Item, layer: usize) -> Option<(KindId, &'a Declaration)> {
        let (is_block, in_variant) = (self.layers[layer].is_block, self.layers[layer].variant.is_some());
        let (what, help) = match &item.kind {
            _ if is_requirement(item) => return None,
            ItemKind::Declaration(declaration) => {
                return self.declared_kind(declaration, layer).map(|kind| (kind, declaration));
            }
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
            ItemKind::Allows { .. } => {
                ("An `allows`", "Put it inside a card, or inside amend card \"Name\" { … }.")
            }
            ItemKind::Use(_) if is_block => ("A `use`", "Put it at the top of the file, outside all braces."),
            ItemKind::Switch { .. } if in_variant => {
                ("A `switch`", "Inside a variant, write needs: \"Name\".")
            }
            _ => return None,
        };
        self.error("misplaced", item.span, format!("{what} cannot stand here."), help);
        None
    }

    fn declared_kind(&mut self, declaration: &'a Declaration, layer: usize) -> Option<KindId> {
        let (word, is_block) = (&declaration.kind, self.layers[layer].is_block);
        let is_key = is_block && declaration.name.is_none() && declaration.mode == Mode::New;
        let is_nested = match &*word.key {
            "scenario" | "supplement" | "test" => is_block,
            "variant" => self.layers[layer].variant.is_some(),
            _ => false,
        };
        if is_nested {
            let message = format!("A {} cannot stand inside these braces.", word.key);
            self.error("misplaced", word.span, message, "Move it out, or look above for a missing }.");
        }
        if is_key || ELSEWHERE.contains(&&*word.key) {
            return None;
        }
        let kind = self.kind_names.get(&word.key).copied().filter(|&kind| !self.program.kind(kind).words);
        let home = match kind {
            Some(KindId::UNIT | KindId::COMMAND | KindId::LEADER) => "an army or a command",
            Some(KindId::LIMIT) => "an army_list",
            Some(_) => return kind,
            None => "",
        };
        if kind.is_some() && declaration.mode != Mode::New {
            return kind;
        } else if kind.is_some() {
            let message = format!("This {} belongs to nothing.", word.key);
            self.error("misplaced", word.span, message, format!("Put it inside the braces of {home}."));
        } else if is_block
            && declaration.body.is_empty()
            && matches!(&*word.key, "text" | "source" | "measure" | "armies")
        {
            // A key that lacks its colon, which is reported with the block's other keys.
        } else {
            self.unknown_kind(word);
        }
        self.forget(declaration);
        None
    }

    pub fn unknown_kind(&mut self, word: &Name) {
        let kinds = self
            .kind_names
            .iter()
            .filter(|&(_, &kind)| !self.program.kind(kind).words)
            .map(|(name, _)| name.clone());
        let mut kinds: Vec<String> = kinds.chain(["test", "rule", "require"].map(String::from)).collect();
        kinds.sort();
        self.unknown_as(
            "unknown-kind",
            format!("`{}` is not a kind of thing that can be declared.", word.text),
            word,
            "kind",
            kinds,
        );
    }

    /// Keeps uses of what a faulty declaration holds from being reported too.
    pub fn forget(&mut self, declaration: &Declaration) {
        self.broken.extend(declaration.name.iter().map(|name| name.key.clone()));
        for item in &declaration.body {
            if let ItemKind::Declaration(inner) = &item.kind {
                self.forget(inner);
            }
        }
    }

    pub(super) fn draft(&mut self, item: &'a Item, layer: usize) -> Option<Entity<'a>> {
        let ItemKind::Declaration(declaration) = &item.kind else { return None };
        let Some(name) = declaration.name.as_ref().filter(|name| !name.key.is_empty()) else {
            self.missing_name(&declaration.kind);
            return None;
        };
        let text = if name.quoted { name.text.clone() } else { name.text.replace('_', " ") };
        let pieces = vec![Piece { items: &declaration.body, layer, span: item.span }];
        let (parent, params, is_seat) =
            (declaration.parent.as_ref(), &declaration.params[..], declaration.kind.key == "seat");
        Some(Entity { parent, params, is_seat, ..Entity::new(&text, name.span, layer, pieces) })
    }

    fn add_draft(
        &mut self,
        drafts: &mut Vec<Entity<'a>>,
        places: &mut HashMap<(KindId, String), usize>,
        kind: KindId,
        entity: Entity<'a>,
    ) {
        let place = *places.entry((kind, fold(&entity.name))).or_insert(drafts.len());
        let Some(first) = drafts.get(place) else { return drafts.push(entity) };
        let (was, now) = (&self.layers[first.layer], &self.layers[entity.layer]);
        let what = self.program.kind(kind).name.clone();
        if kind == KindId::ADJUSTMENT && !self.share_names(first.layer, entity.layer) {
            drafts.push(entity);
        } else if first.span == entity.span || kind == KindId::TAG {
            // A second copy of a variant shares the first one's things, and a tag is only a word.
        } else if was.bundled == now.bundled {
            self.duplicate(&what, &entity.name, entity.span, first.span);
        } else {
            let (own, bundled) = if was.bundled { (entity, first.clone()) } else { (first.clone(), entity) };
            if self.layers[bundled.layer].origin != Origin::Scenario {
                let word = what.replace(' ', "_");
                let help = format!(
                    "Write `replace {word}` to say that you mean to, `amend {word}` to change only some keys, or choose another name."
                );
                self.hides(&what, &own.name, own.span, help);
            }
            drafts[place] = if self.layers[bundled.layer].origin == Origin::Scenario {
                bundled
            } else {
                Entity { replaced: bundled.pieces, ..own }
            };
        }
    }

    pub(super) fn note_edit(&mut self, edits: &mut Edits<'a>, kind: KindId, item: &'a Item, layer: usize) {
        let ItemKind::Declaration(declaration) = &item.kind else { return };
        let key = match (&declaration.name, declaration.mode) {
            (_, Mode::AmendEvery) if kind == KindId::DECK => return,
            (_, Mode::AmendEvery) => "",
            (Some(name), _) => &name.key,
            (None, _) => return self.missing_name(&declaration.kind),
        };
        edits.by_name.entry((kind, key)).or_default().push(edits.all.len());
        let piece = Piece { items: &declaration.body, layer, span: item.span };
        edits.all.push(Edit { declaration, piece, kind, applied: None });
    }

    /// A thing after its edits, unless one of them drops it.
    pub(super) fn edited(
        &mut self,
        edits: &mut Edits<'a>,
        kind: KindId,
        mut entity: Entity<'a>,
    ) -> Option<Entity<'a>> {
        if edits.all.is_empty() {
            return Some(entity);
        }
        let aliases =
            entity.pieces.iter().flat_map(|piece| key_values(piece.items, "aliases")).flat_map(names_in);
        let own_key = fold(&entity.name);
        let keys = aliases.map(|alias| &*alias.key).chain([&*own_key, ""]);
        let mut wanted: Vec<usize> =
            keys.filter_map(|key| edits.by_name.get(&(kind, key))).flatten().copied().collect();
        wanted.sort_by_key(|&edit| (edits.all[edit].piece.layer, edit));
        wanted.dedup();

        let mut dropped = None;
        for edit in wanted {
            let Edit { declaration, piece, applied, .. } = &mut edits.all[edit];
            if let Some(name) = &declaration.name {
                self.refer(name.span, entity.span, Type::Thing(kind));
                if let Some(first) = applied
                    .replace(entity.span)
                    .filter(|&first| first != entity.span && kind != KindId::ADJUSTMENT)
                {
                    self.edit_is_ambiguous(name, first, entity.span);
                }
            }
            match declaration.mode {
                Mode::Drop => dropped = Some(piece.span),
                Mode::Replace => {
                    entity.replaced.append(&mut entity.pieces);
                    entity.pieces.push(*piece);
                    (entity.parent, entity.params, dropped) =
                        (declaration.parent.as_ref(), &declaration.params, None);
                }
                // What is declared `from` something gets this by inheritance.
                Mode::AmendEvery
                    if entity.parent.is_some()
                        && !matches!(kind, KindId::UNIT | KindId::COMMAND | KindId::LEADER) => {}
                _ => entity.pieces.push(*piece),
            }
        }
        let is_kept = matches!(kind, KindId::CARD | KindId::ACTION) && self.layers[entity.layer].bundled;
        self.dropped.extend(dropped.filter(|_| !is_kept).map(|span| (own_key, span)));
        entity.is_dropped = dropped.is_some();
        (is_kept || dropped.is_none()).then_some(entity)
    }

    fn edit_is_ambiguous(&mut self, name: &Name, first: Span, second: Span) {
        self.report(
            Diagnostic::error("ambiguous-name", format!("More than one thing is called \"{}\".", name.text))
                .label(name.span, "this could mean either")
                .label(first, "one is here")
                .label(second, "the other is here")
                .help("Give one of them another name."),
        );
    }

    fn report_unused(&mut self, edits: &Edits<'a>) {
        for edit in edits.all.iter().filter(|edit| edit.applied.is_none()) {
            if let Some(name) = &edit.declaration.name {
                self.unknown_thing(&[edit.kind], name, Vec::new());
                self.forget(edit.declaration);
            }
        }
    }

    /// Puts each parent's pieces before its children's.
    fn inherit(&mut self, kind: KindId, drafts: Vec<Entity<'a>>) -> Vec<Entity<'a>> {
        if drafts.iter().all(|draft| draft.parent.is_none()) {
            return drafts;
        }
        let mut places = HashMap::new();
        for (at, draft) in drafts.iter().enumerate() {
            let aliases = draft.key("aliases").into_iter().flat_map(|(values, _)| names_in(values));
            places.extend(
                aliases.map(|alias| alias.key.clone()).chain([fold(&draft.name)]).map(|key| (key, at)),
            );
        }
        let mut heirs = drafts.clone();
        for (at, heir) in heirs.iter_mut().enumerate() {
            match self.line_of(kind, &drafts, &places, at) {
                Some(line) => {
                    let inherited: Vec<Piece> =
                        line.iter().rev().flat_map(|&ancestor| drafts[ancestor].pieces.clone()).collect();
                    heir.inherited = inherited.len();
                    heir.pieces.splice(..0, inherited);
                }
                None => heir.orphan(),
            }
        }
        heirs
    }

    /// A thing's ancestors, the nearest first. Any fault is reported for the thing that has it.
    fn line_of(
        &mut self,
        kind: KindId,
        drafts: &[Entity<'a>],
        places: &HashMap<String, usize>,
        at: usize,
    ) -> Option<Vec<usize>> {
        let (mut line, mut current) = (Vec::new(), at);
        while let Some(parent) = drafts[current].parent {
            let Some(&next) = places.get(&parent.key) else {
                if current == at {
                    let what = self.program.kind(kind).name.clone();
                    self.unknown(
                        parent,
                        &what,
                        drafts.iter().take(1_000).map(|draft| draft.name.clone()).collect(),
                    );
                }
                return None;
            };
            if next == at && line.iter().all(|&other| other > at) {
                let ring: Vec<&str> =
                    [at].iter().chain(&line).chain([&at]).map(|&at| &*drafts[at].name).collect();
                let message =
                    format!("These are declared `from` each other in a ring: {}.", ring.join(" → "));
                let help = "One of them must start from nothing. To change something and keep its name, use `amend`.";
                self.error("from-cycle", drafts[at].parent?.span, message, help);
            }
            if next == at || line.contains(&next) {
                return None;
            }
            line.push(next);
            current = next;
            if line.len() > limits::DEPTH {
                if drafts[next].parent.is_none() {
                    let message = format!("`from` may go at most {} deep.", limits::DEPTH);
                    self.error(
                        "limit",
                        drafts[at].parent?.span,
                        message,
                        "Start from something nearer the top.",
                    );
                }
                return None;
            }
        }
        Some(line)
    }

    fn note_parents(&mut self, kind: KindId) {
        for thing in self.program.things(kind) {
            let parent = self.entity(thing).parent.and_then(|parent| self.thing_named(&[kind], parent));
            self.program.kinds[usize::from(kind.0)].things[thing.index as usize].parent =
                parent.map(|parent| parent.index);
        }
    }

    fn note_card_parameters(&mut self) {
        for kind in self.program.kind_ids() {
            for thing in self.program.things(kind) {
                let takes = self.parameter_of(thing);
                self.program.kinds[usize::from(kind.0)].things[thing.index as usize].takes = takes;
            }
        }
    }

    fn parameter_of(&mut self, thing: Thing) -> Option<KindId> {
        let params = self.entity(thing).params;
        match (self.param_type(params.first()?), params.len()) {
            (Type::Thing(kind), 1) if thing.kind == KindId::CARD => return Some(kind),
            (Type::Unknown, _) => {}
            _ if thing.kind == KindId::CARD => {
                let message = "A card can take just one parameter, which must be something with a name.";
                self.error(
                    "wrong-type",
                    params[0].name.span,
                    message,
                    "For example: card \"Orders\" (who: unit)",
                );
            }
            _ => {
                let message = format!(
                    "Only a card can take a parameter, and this is {}.",
                    with_article(&self.program.kind(thing.kind).name)
                );
                self.error(
                    "misplaced",
                    params[0].name.span,
                    message,
                    "Take out the round brackets and what is in them.",
                );
            }
        }
        None
    }
}

impl Entity<'_> {
    /// Marks a thing whose parent is at fault, so that nothing is said of what it would have inherited.
    fn orphan(&mut self) {
        static LOST: [Item; 1] = [Item {
            kind: ItemKind::Broken { word: None, name: None },
            span: Span { file: sabretache_source::FileId(0), start: 0, end: 0 },
        }];
        self.pieces.insert(0, Piece { items: &LOST, layer: self.layer, span: self.span });
        (self.parent, self.inherited) = (None, 1);
    }
}
