//! Looks names up, and says what is wrong when that fails.

use sabretache_model::{FieldId, KindId, Thing, Type};
use sabretache_source::{Diagnostic, Span, fold, listed, nearest};
use sabretache_syntax::ast::Name;

use super::{Expected, Linker, Reference};

/// Past this many faults, nobody is reading the suggestions, and finding them is slow.
const SUGGESTIONS: usize = 200;
const IN_A_SUPPLEMENT: &str = "It is in the supplement";

impl Linker<'_> {
    /// How near a name declared in a layer is to the code being checked, or none if it is out of sight.
    /// A variant's own names come first, and an author's come before bundled ones.
    fn nearness(&self, layer: usize) -> Option<u8> {
        let (here, there) = (&self.layers[self.context.layer], &self.layers[layer]);
        let needed = here
            .variant
            .as_ref()
            .zip(there.variant.as_ref())
            .is_some_and(|(here, there)| here.needs.contains(&there.key));
        match (there.bundled, there.variant.is_some()) {
            (_, true) if layer == self.context.layer => Some(0),
            (false, _) if here.bundled => None,
            _ if needed => Some(1),
            (false, in_variant) => Some(2 + u8::from(in_variant)),
            (true, in_variant) => Some(4 + u8::from(in_variant)),
        }
    }

    /// The nearest of some declarations that share a name, each given with its layer and place.
    pub fn nearest_of<T: Copy>(&mut self, name: &Name, candidates: &[(T, usize, Span)]) -> Option<T> {
        let best = candidates.iter().filter_map(|&(_, layer, _)| self.nearness(layer)).min()?;
        let mut nearest = candidates.iter().filter(|&&(_, layer, _)| self.nearness(layer) == Some(best));
        let &(found, first_layer, first) = nearest.next()?;
        if let Some(&(_, layer, second)) = nearest.next() {
            let origins = [first_layer, layer].map(|layer| self.layers[layer].origin.to_string());
            self.report(
                Diagnostic::error(
                    "ambiguous-name",
                    format!("Both {} have something called `{}`.", listed(origins, "and"), name.text),
                )
                .label(name.span, "this could mean either")
                .label(first, "one is here")
                .label(second, "the other is here")
                .help("Rename one of them, or move this into the variant whose name you mean."),
            );
        }
        Some(found)
    }

    /// Whether two layers may not both declare a name.
    pub fn share_names(&self, a: usize, b: usize) -> bool {
        let (first, second) = (&self.layers[a], &self.layers[b]);
        a == b || (first.variant.is_none() && second.variant.is_none() && first.bundled == second.bundled)
    }

    pub fn field_named(&mut self, kind: KindId, name: &Name) -> Option<FieldId> {
        let fields = self.field_names[usize::from(kind.0)].get(&name.key)?.iter();
        let candidates: Vec<_> =
            fields.map(|&id| (id, self.fields[id.0 as usize].layer, self.program.field(id).span)).collect();
        self.nearest_of(name, &candidates)
    }

    pub fn rule_named(&mut self, name: &Name) -> Option<usize> {
        let rules = self.rule_names.get(&name.key)?.iter();
        let candidates: Vec<_> =
            rules.map(|&rule| (rule, self.rules[rule].layer, self.program.rules[rule].span)).collect();
        self.nearest_of(name, &candidates)
    }

    pub fn event_named(&mut self, name: &Name) -> Option<usize> {
        let events = self.event_names.get(&name.key).into_iter().flatten();
        let candidates: Vec<_> =
            events.map(|&event| (event, self.events[event].layer, self.program.events[event].span)).collect();
        let found = self.nearest_of(name, &candidates);
        match found {
            Some(event) => self.refer(name.span, self.program.events[event].span, Type::Nothing),
            None => self.unknown(
                name,
                "event",
                self.program.events.iter().map(|event| event.name.clone()).collect(),
            ),
        }
        found
    }

    /// A field that `base` declares for the compiler to use.
    pub fn base_field(&self, kind: KindId, key: &str) -> Option<FieldId> {
        let mut fields = self.field_names[usize::from(kind.0)].get(key)?.iter().copied();
        fields.find(|id| self.layers[self.fields[id.0 as usize].layer].bundled)
    }

    pub fn base_rule(&self, key: &str) -> Option<usize> {
        self.rule_names.get(key)?.iter().copied().find(|&rule| self.layers[self.rules[rule].layer].bundled)
    }

    /// Every thing of these kinds that has a name.
    pub fn things_named(&self, kinds: &[KindId], key: &str) -> Vec<Thing> {
        let of_kind = |&kind: &KindId| {
            self.thing_names[usize::from(kind.0)]
                .get(key)
                .into_iter()
                .flatten()
                .map(move |&index| Thing { kind, index })
        };
        kinds.iter().flat_map(of_kind).collect()
    }

    /// The one thing of these kinds that has a name. Nothing is said if there is none.
    pub fn thing_named(&mut self, kinds: &[KindId], name: &Name) -> Option<Thing> {
        let things = self.things_named(kinds, &name.key);
        if things.len() > 1 {
            self.ambiguous(name, &things);
        }
        let thing = *things.first()?;
        self.refer(name.span, self.program.declared(thing).span, Type::Thing(thing.kind));
        Some(thing)
    }

    /// The same, but a name that fits nothing is reported.
    pub fn expect_thing(&mut self, kinds: &[KindId], name: &Name) -> Option<Thing> {
        let thing = self.thing_named(kinds, name);
        if thing.is_none() {
            self.unknown_thing(kinds, name, Vec::new());
        }
        thing
    }

    pub fn ambiguous(&mut self, name: &Name, things: &[Thing]) {
        let fault =
            Diagnostic::error("ambiguous-name", format!("More than one thing is called \"{}\".", name.text));
        let fault = things.iter().take(3).fold(
            fault.label(name.span, "this could mean any of them"),
            |fault, &thing| {
                fault
                    .label(self.program.declared(thing).span, self.program.describe(&Type::Thing(thing.kind)))
            },
        );
        let kind = &self.program.kind(things[0].kind).name;
        self.report(fault.help(
            match self.program.seat_of(things[0]).filter(|_| things[0].kind != KindId::SEAT) {
                Some(seat) => {
                    let army = self.program.name(Thing { kind: KindId::SEAT, index: seat });
                    format!("Rename one, or say whose it is: \"{army}\".{kind}(\"{}\")", name.text)
                }
                None => format!(
                    "Rename one, or say which kind you mean: {}(\"{}\")",
                    kind.replace(' ', "_"),
                    name.text
                ),
            },
        ));
    }

    pub fn names_of(&self, kinds: &[KindId]) -> Vec<String> {
        let things = kinds.iter().flat_map(|&kind| &self.program.kind(kind).things);
        things.filter(|_| self.diagnostics.len() < SUGGESTIONS).map(|thing| thing.name.clone()).collect()
    }

    /// Reports a name that is not of any of these kinds, nor among some `others`.
    pub fn unknown_thing(&mut self, kinds: &[KindId], name: &Name, others: Vec<String>) {
        let what = match kinds {
            [kind] if self.program.kind(*kind).name.contains(" or ") => "choice".to_owned(),
            _ => listed(kinds.iter().map(|&kind| &self.program.kind(kind).name), "or"),
        };
        let (faults, all) = (self.diagnostics.len(), Vec::from_iter(self.program.kind_ids()));
        self.unknown(name, &what, [self.names_of(kinds), others].concat());
        let namesake =
            self.things_named(&all, &name.key).into_iter().find(|thing| !self.program.kind(thing.kind).words);
        let fault = self
            .diagnostics
            .get_mut(faults)
            .filter(|fault| fault.code == "unknown-name" && fault.fix.is_none());
        if let Some((namesake, fault)) = namesake.zip(fault) {
            let (is, needed) = (with_article(&self.program.kind(namesake.kind).name), with_article(&what));
            fault.help = match namesake.kind {
                KindId::TAG | KindId::TROOP if kinds == [KindId::UNIT] => {
                    format!(
                        "That is {is}. To ask whether a unit has it, write `is`: unit is {}",
                        self.project.sources.text(name.span)
                    )
                }
                _ => format!("That is the name of {is}, and {needed} is needed here."),
            };
        }
    }

    /// Reports a name that is none of the `candidates`, unless an earlier fault may be why.
    pub fn unknown(&mut self, name: &Name, what: &str, candidates: Vec<String>) {
        let shown = if name.quoted { format!("\"{}\"", name.text) } else { format!("`{}`", name.text) };
        self.unknown_as(
            "unknown-name",
            format!("There is no {what} called {shown}."),
            name,
            what,
            candidates,
        );
    }

    pub fn unknown_as(
        &mut self,
        code: &str,
        message: String,
        name: &Name,
        what: &str,
        mut candidates: Vec<String>,
    ) {
        if self.diagnostics.len() >= SUGGESTIONS {
            candidates.clear();
        }
        let mut seen = std::collections::HashSet::new();
        candidates.retain(|candidate| seen.insert(candidate.clone()));
        if let Some(dropped_at) = self.dropped.remove(&name.key) {
            self.broken.insert(name.key.clone());
            self.report(
                Diagnostic::error("still-used", format!("\"{}\" is dropped, but is still used.", name.text))
                    .label(dropped_at, "dropped here")
                    .label(name.span, "used here")
                    .help("Take out its uses too, or keep it. To leave a card out of the decks: amend every deck { 0 \"Name\" }"),
            );
        } else if !self.project.incomplete && !self.broken.contains(&name.key) {
            let fault = self.suggest(Diagnostic::error(code, message).at(name.span), name, what, &candidates);
            // One `use` line mends every name that its supplement has.
            let is_told = fault.help.starts_with(IN_A_SUPPLEMENT)
                && self.diagnostics.iter().any(|other| other.help == fault.help);
            self.diagnostics.extend(Some(fault).filter(|_| !is_told));
        }
        self.expected.push(Expected { at: name.span, what: what.to_owned(), names: candidates });
    }

    fn suggest(&self, fault: Diagnostic, name: &Name, what: &str, candidates: &[String]) -> Diagnostic {
        let written = |candidate: &str| {
            let is_word = candidate.chars().all(|c| c.is_alphanumeric() || c == '_' || c == ' ');
            match (name.quoted || !is_word, name.text.starts_with(char::is_lowercase)) {
                (true, _) => sabretache_syntax::quote(candidate),
                (false, true) => candidate.replace(' ', "_").to_lowercase(),
                (false, false) => candidate.replace(' ', "_"),
            }
        };
        let mut listings = self.project.catalogue.iter().filter(|_| self.diagnostics.len() < SUGGESTIONS);
        let is_loaded = |path: &str| self.project.addresses.iter().any(|(_, address)| address.path == path);
        if let Some(listing) =
            listings.find(|listing| listing.is(what, &name.key) && !is_loaded(&listing.path))
        {
            let supplement = listing.supplement();
            return fault.help(format!(
                "{IN_A_SUPPLEMENT} {supplement}. Add this line at the top of the file: use \"{supplement}\""
            ));
        }
        if what == "variant"
            && self.project.catalogue.iter().any(|it| it.kind == "supplement" && it.supplement() == name.key)
        {
            return fault.help(format!(
                "That is a supplement. Write this at the top of the file: use \"{}\"",
                name.key
            ));
        }
        // `turn_begin` is nearer to `turn_end` than to `turn_start`, so all of a family are offered.
        let family =
            name.key.rsplit_once(' ').map(|(start, _)| format!("{start} ")).filter(|_| what == "event");
        let is_kin =
            |candidate: &&String| family.as_ref().is_some_and(|start| fold(candidate).starts_with(start));
        let kin: Vec<String> = candidates.iter().filter(is_kin).map(|candidate| written(candidate)).collect();
        // These cannot be guessed at, so even a long list is a help.
        let most_listed =
            if matches!(what, "key" | "kind" | "type" | "event" | "parameter") { 60 } else { 12 };
        // "Zouaves" is no slip for "Zouave Battalion", but they have a stem in common.
        let stem = name.key.split(' ').max_by_key(|word| word.len()).and_then(|word| word.get(..6));
        let mut related =
            candidates.iter().filter(|other| stem.is_some_and(|stem| fold(other).contains(stem)));
        let only_relation = related.next().filter(|_| related.next().is_none()).map(String::as_str);
        match nearest(&name.text, candidates.iter().map(String::as_str)).or(only_relation) {
            Some(meant) if kin.len() > 1 && kin.contains(&written(meant)) => fault.help(format!("Did you mean {}?", listed(kin, "or"))),
            Some(meant) => fault.help(format!("Did you mean {}?", written(meant))).fix(written(meant)),
            None if (1..=most_listed).contains(&candidates.len()) => fault.help(format!(
                "It could be {}.",
                listed(candidates.iter().map(|candidate| written(candidate)), "or")
            )),
            None if self.kind_names.get(what).is_some_and(|&kind| !self.program.kind(kind).words) => fault
                .help(format!(
                    "Check the spelling, or declare it: {} {} {{ … }}",
                    what.replace(' ', "_"),
                    sabretache_syntax::quote(&name.text)
                )),
            None if what == "value" => fault.help(
                "Check the spelling. A new variable starts with `let`, and lasts until its braces close. One that lasts all game is a `track`.",
            ),
            None => fault.help("Check the spelling, and that whatever declares it is in use or switched on."),
        }
    }

    pub fn duplicate(&mut self, what: &str, name: &str, again: Span, first: Span) {
        self.report(
            Diagnostic::error("duplicate-name", format!("There is already {} called \"{name}\".", with_article(what)))
                .label(again, "declared again here")
                .label(first, "first declared here")
                .help("Give one of them another name. To change the first, start this one with `amend` or `replace`."),
        );
    }

    /// Warns that an author's name has taken the place of a bundled one.
    pub fn hides(&mut self, what: &str, name: &str, span: Span, help: String) {
        let message = format!(
            "There is a bundled {what} called \"{name}\" too. Yours is the one that your files will mean."
        );
        self.report(Diagnostic::warning("hides-bundled", message).at(span).help(help));
    }

    pub fn missing_name(&mut self, kind: &Name) {
        let help = format!("Put one in quotes after the word: {} \"Name\" {{ … }}", kind.text);
        self.error("missing-name", kind.span, format!("This {} has no name.", kind.key), help);
    }

    pub fn refer(&mut self, at: Span, to: Span, ty: Type) {
        if !self.project.sources.is_bundled(at) {
            self.references.push(Reference { at, to, type_name: self.program.type_name(&ty) });
        }
    }
}

pub(crate) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}
