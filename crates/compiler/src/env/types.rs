//! Types as they are written, and the sets of words that they may declare.

use sabretache_model::{Declared, KindId, Type};
use sabretache_source::{Code, Span, fold, listed};
use sabretache_syntax::ast::{self, Expr, ExprKind, Name, TypeKind};

use super::Environment;

const PLAIN_TYPES: [(&str, Type); 13] = [
    ("whole", Type::Whole),
    ("number", Type::Number),
    ("length", Type::Length),
    ("text", Type::Text),
    ("die", Type::Die),
    ("class", Type::Class),
    ("direction", Type::Direction),
    ("point", Type::Point),
    ("footprint", Type::Footprint),
    ("place", Type::Place),
    ("pile", Type::Pile),
    ("anything", Type::Anything),
    ("yes or no", Type::Bool),
];

pub(crate) struct Parameter<'a> {
    pub name: Name,
    pub ty: Type,
    pub default: Option<&'a Expr>,
}

impl Environment<'_> {
    /// Whether there is a number left for one more kind or record.
    pub fn has_room(&self, span: Span) -> bool {
        let has_room = self.program.kinds.len().max(self.program.records.len()) < usize::from(u16::MAX);
        if !has_room {
            let message = "There may be at most 65,535 kinds and sets of words, and as many records.";
            let help = "Name a set of words once, with `words`, and use the name.";
            self.report.error(Code::Limit, span, message, help);
        }
        has_room
    }

    pub fn add_words(&mut self, name: &str, words: &[Name]) -> KindId {
        let kind = self.add_kind(name, true);
        for word in words {
            let (text, first) = (&word.text, self.first_named(&[kind], &word.key));
            match first {
                Some(it) => self.report.duplicate("word", text, word.span, self.program.declared(it).span),
                None => {
                    _ = self.add_thing(kind, Declared::bare(&text.replace('_', " "), word.span), [fold(text)])
                }
            }
        }
        kind
    }

    /// The set that has just these words, which is made the first time that it is met.
    pub fn set_of(&mut self, words: &[Name]) -> Type {
        let name = listed(words.iter().map(|word| &word.key), "or");
        let kind = self.kind_named(&name);
        let kind = kind.or_else(|| self.has_room(words[0].span).then(|| self.add_words(&name, words)));
        kind.map_or(Type::Unknown, Type::Thing)
    }

    pub fn parameters<'p>(&mut self, params: &'p [ast::Param]) -> Vec<Parameter<'p>> {
        for (at, param) in params.iter().enumerate().take(200) {
            if let Some(first) = params[..at].iter().find(|other| other.name.key == param.name.key) {
                self.report.duplicate("parameter", &param.name.text, param.name.span, first.name.span);
            }
        }
        let typed = |it: &'p ast::Param| Parameter {
            name: it.name.clone(),
            ty: self.param_type(it),
            default: it.default.as_ref(),
        };
        params.iter().map(typed).collect()
    }

    /// A parameter with no type is of the kind that it is named after: `rule f(unit)`.
    pub fn param_type(&mut self, param: &ast::Param) -> Type {
        let written = param.ty.as_ref().map(|ty| self.resolve_type(ty));
        written.or_else(|| self.type_named(&param.name.key)).unwrap_or_else(|| {
            let name = &param.name.text;
            let message = format!("There is no telling what sort of thing `{name}` is.");
            let help = format!("Write its type after a colon, as in `{name}: whole` or `{name}: unit`.");
            self.report.error(Code::MissingType, param.name.span, message, help);
            Type::Unknown
        })
    }

    pub fn resolve_type(&mut self, ty: &ast::Type) -> Type {
        match &ty.kind {
            TypeKind::YesOrNo => Type::Bool,
            TypeKind::List(item) => self.resolve_type(item).list(),
            TypeKind::Range(low, high) => match (&low.kind, &high.kind) {
                (ExprKind::Length(..), _) | (_, ExprKind::Length(..)) => Type::Length,
                (ExprKind::Fraction(..), _) | (_, ExprKind::Fraction(..)) => Type::Number,
                _ => Type::Whole,
            },
            TypeKind::Either(words) => {
                let kinds: Option<Vec<KindId>> =
                    words.iter().map(|word| self.kind_named(&word.key)).collect();
                kinds.map_or_else(|| self.set_of(words), Type::Either)
            }
            TypeKind::Named(name) if let Some(record) = self.bundled_record(name) => Type::Record(record),
            TypeKind::Named(name) => self.type_meant(name).unwrap_or_else(|| {
                let kinds =
                    self.program.kinds[1..].iter().map(|it| &*it.name).filter(|it| !it.contains(" or "));
                let records = self.program.records.iter().map(|record| &*record.name);
                let types = PLAIN_TYPES.iter().map(|(name, _)| *name).chain(kinds).chain(records);
                self.unknown(name, "type", types).report();
                Type::Unknown
            }),
        }
    }

    /// The record that a name means, if both are bundled.
    pub fn bundled_record(&self, name: &Name) -> Option<u16> {
        self.bundled_records.get(&name.key).copied().filter(|_| self.program.sources.is_bundled(name.span))
    }

    /// The type that a name means where it stands.
    pub fn type_meant(&self, name: &Name) -> Option<Type> {
        self.bundled_kind(name).map(Type::Thing).or_else(|| self.type_named(&name.key))
    }

    /// A type by its folded name. The built-ins' signatures are written in these too.
    pub fn type_named(&self, key: &str) -> Option<Type> {
        if let Some(item) = key.strip_prefix("list of ") {
            return self.type_named(item).map(Type::list);
        }
        let declared = self.kind_named(key).map(Type::Thing);
        let record = || self.records.get(key).map(|&record| Type::Record(record));
        declared.or_else(record).or_else(|| match key {
            "area" => Some(Type::Either(KindId::AREAS.to_vec())),
            "holder" => Some(Type::Either(KindId::HOLDERS.to_vec())),
            "range" => Some(Type::Range(Box::new(Type::Number))),
            _ => PLAIN_TYPES.iter().find(|(name, _)| *name == key).map(|(_, ty)| ty.clone()),
        })
    }
}
