//! What the symbol table can add to the error for an unknown name.

use sabretache_model::{KindId, Thing, Type};
use sabretache_source::{Code, listed};
use sabretache_syntax::ast::{Declaration, Item, ItemKind, Mode, Name};

use super::Environment;
use crate::report::{Advice, Unknown};

impl Environment<'_> {
    /// The error for a name that is none of the `candidates`. It says which supplements are in use, if this
    /// is a sort of name that a supplement might have.
    pub fn unknown<'u>(
        &'u self,
        name: &'u Name,
        what: &'u str,
        candidates: impl IntoIterator<Item: AsRef<str>>,
    ) -> Unknown<'u> {
        let kind = self.kind_named(what);
        let is_supplied =
            matches!(what, "rule" | "event") || kind.is_some_and(|it| self.supplied.contains(&it));
        let in_use = self.names_of(&[KindId::SUPPLEMENT]).filter(|&name| is_supplied && name != "base");
        let in_use = listed(in_use.take(8), "or");
        let unknown = self.report.unknown(name, what, candidates);
        let unknown = unknown.of_a_kind(kind.is_some_and(|kind| !self.program.kind(kind).words));
        if in_use.is_empty() { unknown } else { unknown.label(format!("not in {in_use}")) }
    }

    pub fn names_of(&self, kinds: &[KindId]) -> impl Iterator<Item = &str> {
        kinds.iter().flat_map(|&kind| &self.program.kind(kind).things).map(|thing| &*thing.name)
    }

    /// Reports a name that is not of any of these kinds, where some `others` would have done too.
    pub fn unknown_thing(&self, kinds: &[KindId], name: &Name, others: Vec<String>, advice: Advice) {
        let what = match kinds {
            [kind] if self.program.kind(*kind).name.contains(" or ") => "choice".to_owned(),
            _ => listed(kinds.iter().map(|&kind| &self.program.kind(kind).name), "or"),
        };
        let candidates = self.names_of(kinds).chain(others.iter().map(String::as_str));
        self.unknown(name, &what, candidates).advice(advice).report();
    }

    /// Reports a declaration whose first word is not a kind.
    pub fn unknown_kind(&self, declaration: &Declaration) {
        let word = &declaration.kind;
        if matches!(&*word.key, "on" | "handler") && declaration.mode != Mode::New {
            let help = "A handler with `as` and a name is a rule, for `replace rule` and `drop rule`. `sabre explain EVENT` lists an event's handlers.";
            return self.report.error(
                Code::UnknownKind,
                word.span,
                "A handler is changed by its name.",
                help,
            );
        }
        let kinds = self.kinds.iter().filter(|&(_, &kind)| !self.program.kind(kind).words);
        let kinds = kinds.map(|(name, _)| &**name).chain(["test", "rule", "require", "aftermath"]);
        // The name of a troop or of a kind of terrain, which is the value of a key of something else.
        let mut uses = [("troop", "unit", "troop"), ("terrain kind", "terrain", "kind")].into_iter();
        let used =
            uses.find(|(kind, ..)| self.kind_named(kind).is_some_and(|kind| self.has(kind, &word.key)));
        let advice = used.map_or(Advice::None, |(_, kind, key)| {
            let name = declaration.name.as_ref().map_or("\"Name\"", |name| self.plan.source(name.span));
            Advice::Instead(format!("Write: {kind} {name} {{ {key}: {} }}", word.text))
        });
        let message = format!("`{}` is not a kind of thing that can be declared.", word.text);
        self.unknown(word, "kind", kinds).sorted().saying(Code::UnknownKind, message).advice(advice).report();
    }

    /// Reports each key that is not one of these, which have spaces between them.
    pub fn check_keys<'i>(&self, items: impl IntoIterator<Item = &'i Item>, whose: &str, keys: &str) {
        let is_spelt = |word: &str, key: &str| word.len() == key.len() && word.replace('_', " ") == key;
        for item in items {
            if let ItemKind::Key { key, .. } = &item.kind
                && !keys.split(' ').any(|known| is_spelt(known, &key.key))
            {
                let message = format!("{whose} has no key called `{}`.", key.text);
                self.unknown(key, "key", keys.split(' ')).saying(Code::UnknownKey, message).report();
            }
        }
    }

    /// Something of any kind that has this name, other than one of a set of words.
    pub fn namesake(&self, name: &Name) -> Option<Thing> {
        let mut kinds = self.program.kind_ids().filter(|&kind| !self.program.kind(kind).words);
        kinds.find_map(|kind| self.first_named(&[kind], &name.key))
    }

    /// What a name is of, if that is not one of the kinds that are needed. `unit` is a variable that holds one.
    pub fn about_namesake(&self, needed: &[KindId], name: &Name, unit: Option<String>) -> Advice {
        let written = self.plan.source(name.span);
        if needed == [KindId::ACTION] && self.events.has(&name.key) {
            let help = format!("That is an event. To follow it with something, write: on {written}");
            return Advice::Instead(help);
        }
        let Some(Thing { kind, .. }) = self.namesake(name) else { return Advice::None };
        let that = format!("That is the name of {}.", self.program.describe(&Type::Thing(kind)));
        Advice::Instead(match (kind, needed, unit) {
            (KindId::TAG | KindId::TROOP, [KindId::UNIT | KindId::TROOP], Some(unit)) => {
                format!("{that} To ask whether a unit is one, write: {unit} is {written}")
            }
            (KindId::CARD, [KindId::TROOP], None) => {
                format!("{that} It goes in the army's deck: deck {{ +1 {written} }}")
            }
            (.., Some(unit))
                if needed == KindId::AREAS
                    && let Some(test) = self.test_for(&Type::UNIT, kind) =>
            {
                format!("{that} Write: {unit}.{test} {written}")
            }
            _ => return Advice::First(that),
        })
    }

    pub(super) fn about_event(&self, name: &Name) -> Advice {
        let written = self.plan.source(name.span);
        if self.has(KindId::CARD, &name.key) {
            let amendment = format!("amend card {written} {{ do {{ … }} }}");
            Advice::Instead(format!("That is a card. To act when it is turned, write: {amendment}"))
        } else if self.has(KindId::ACTION, &name.key) {
            Advice::First(format!("That is an action, which can have `before {written}`."))
        } else if self.rules.has(&name.key) {
            Advice::First(
                "That is a rule. To add to it, write `replace rule`, and call previous() there.".into(),
            )
        } else {
            Advice::None
        }
    }

    /// What to write after a dot, to test a value against a thing of some kind: `army ==`, `weapon is`.
    pub fn test_for(&self, ty: &Type, kind: KindId) -> Option<String> {
        let fields = ty.kinds().iter().flat_map(|&it| self.fields_of(it)).map(|(_, it)| (&it.name, &it.ty));
        let rules =
            self.program.rules.iter().filter(|rule| matches!(&rule.params[..], [(_, it)] if it == ty));
        let mut members = fields.chain(rules.map(|rule| (&rule.name, &rule.gives)));
        if let Some((name, _)) = members.clone().find(|(_, ty)| **ty == Type::Thing(kind)) {
            return Some(format!("{name} =="));
        }
        members.find(|(_, ty)| self.sorts(ty.kinds()).contains(&kind)).map(|(name, _)| format!("{name} is"))
    }
}
