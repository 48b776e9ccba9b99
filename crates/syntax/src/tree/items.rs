//! Builds items, and the parameters and types in them.

use sabretache_grammar::Rule;
use sabretache_source::{Code, Diagnostic};

use super::{Entry, Pair, Parts, Reader, all, optional, span_of};
use crate::ast::{
    self, Block, Count, Declaration, Expr, Handler, Item, ItemKind, Mode, Name, Param, RowKey, RuleBody,
    Sign, State, StateKind, Statement, Type, TypeKind,
};
use crate::errors::{is_statement, leading_operator, starts_with_operator};
use crate::literal;
use crate::scan::entries::{Place, entries};
use crate::scan::{Token, spelling};

impl Reader<'_> {
    pub(super) fn items(self, tokens: &[Token]) -> Vec<Item> {
        let (mut in_statements, mut after_formula) = (false, false);
        let item = |tokens: &[Token]| {
            let broken = Item { kind: ItemKind::Broken { word: None, name: None }, span: span_of(tokens) };
            let item = if in_statements && is_statement(tokens) {
                // A run of statements that lacks its `do` is one fault.
                broken
            } else if after_formula && starts_with_operator(tokens) {
                // `+ a * b` would pass for a count.
                self.report.add(leading_operator(&tokens[0]));
                broken
            } else {
                self.item(tokens)
            };
            in_statements = matches!(item.kind, ItemKind::Broken { .. }) && is_statement(tokens);
            after_formula = matches!(item.kind, ItemKind::Rule(_) | ItemKind::State(_));
            item
        };
        self.read_each(entries(tokens, Place::Items), item)
    }

    /// `allows: advance` as `allows advance`, and the same for `forbid`.
    fn without_colon(self, tokens: &[Token]) -> Option<Vec<Token>> {
        let [word, colon, rest @ ..] = tokens else { return None };
        let is_typed = |spelling: &&str| colon.is(":") && self.source(word).eq_ignore_ascii_case(spelling);
        let spelling = ["allows", "forbid"].into_iter().find(is_typed)?;
        Some([&[Token { spelling, ..*word }], rest].concat())
    }

    fn item(self, tokens: &[Token]) -> Item {
        let mended = self.without_colon(tokens);
        let tokens = mended.as_deref().unwrap_or(tokens);
        let kind = self.read(tokens, Place::Items, |entry, pair| entry.item(pair));
        Item { kind: kind.unwrap_or_else(|| self.broken_item(tokens)), span: span_of(tokens) }
    }

    /// A record's fields, unless one has a fault.
    pub(super) fn fields(self, tokens: &[Token]) -> Option<Vec<Param>> {
        let field = |tokens| self.read(tokens, Place::Fields, |entry, pair| entry.param(pair));
        self.read_each(entries(tokens, Place::Fields), field).into_iter().collect()
    }

    /// The keys that a rule's block opens with, and its statements.
    pub(super) fn procedure(self, tokens: &[Token]) -> (Vec<Item>, Vec<Statement>) {
        let mut entries = entries(tokens, Place::Statements).peekable();
        let keys = std::iter::from_fn(|| entries.next_if(|tokens| self.is_about(tokens)));
        let about = keys.map(|tokens| self.item(tokens)).collect();
        (about, self.read_each(entries, |tokens| self.statement(tokens)))
    }

    fn is_about(self, tokens: &[Token]) -> bool {
        let is_key = |key: &str| self.source(&tokens[0]).eq_ignore_ascii_case(key);
        spelling(tokens, 1) == ":" && ["text", "source", "aliases"].into_iter().any(is_key)
    }
}

impl Entry<'_> {
    fn item(&self, pair: Pair) -> Option<ItemKind> {
        let rule = pair.as_rule();
        let parts = &mut Parts::of(pair);
        match rule {
            Rule::declaration => self.declaration(parts),
            Rule::count => self.count(parts),
            Rule::named_rule => self.rule(parts),
            Rule::handler => self.handler(parts),
            Rule::state => self.state(parts),
            Rule::do_block => Some(ItemKind::Do(self.block(parts.next()?).into())),
            Rule::event => Some(ItemKind::Event {
                name: self.name(parts.next()?),
                params: self.params(parts)?,
                body: self.body(parts),
            }),
            Rule::switch => Some(ItemKind::Switch {
                name: self.name(parts.next()?),
                alias: parts.take(Rule::name).map(|name| self.name(name)),
                options: self.body(parts),
            }),
            _ => self.plain_item(rule, parts),
        }
    }

    /// An item that holds no items or statements.
    fn plain_item(&self, rule: Rule, parts: &mut Parts) -> Option<ItemKind> {
        Some(match rule {
            Rule::key | Rule::needs => match (self.name(parts.next()?), self.values(parts)?) {
                (key, values) if key.key == "else" && !key.quoted => {
                    ItemKind::Row { key: RowKey::Else, key_span: key.span, values }
                }
                (key, values) => ItemKind::Key { key, values },
            },
            Rule::row => {
                let key = parts.next()?;
                ItemKind::Row {
                    key_span: self.span(&key),
                    key: self.row_key(key)?,
                    values: self.values(parts)?,
                }
            }
            Rule::gives => ItemKind::Gives(self.ty(parts.next()?)?),
            Rule::use_file => {
                let (name, version) = (self.name(parts.next()?), parts.next().map(|it| self.name(it)));
                let or_later = parts.take(Rule::or_later).is_some();
                ItemKind::Use(name, version.map(|version| Box::new(ast::Requirement { version, or_later })))
            }
            Rule::advise => {
                ItemKind::Advise { text: self.expr(parts.next()?)?, when: self.clause(parts.next())? }
            }
            Rule::forbid => {
                let (actions, (when, because)) =
                    (self.names(parts), parts.take_both(Rule::when, Rule::because));
                ItemKind::Forbid { actions, when: self.clause(when)?, because: self.clause(because)? }
            }
            Rule::allows => {
                let (actions, (when, limit)) = (self.names(parts), parts.take_both(Rule::when, Rule::limit));
                let limit = optional(limit, |limit| {
                    let mut parts = Parts::of(limit);
                    Some(Box::new((self.expr(parts.next()?)?, self.name(parts.next()?))))
                })?;
                ItemKind::Allows { actions, when: self.clause(when)?, limit }
            }
            Rule::words => {
                let name = self.name(parts.next()?);
                parts.take(Rule::equals);
                ItemKind::Words {
                    name,
                    words: parts.take_all(Rule::set_word).map(|word| self.name(word)).collect(),
                }
            }
            Rule::record => {
                let name = self.name(parts.next()?);
                let (reader, inside) = self.reader.enter(self.tokens(&parts.next()?));
                match reader.fields(inside) {
                    Some(fields) => ItemKind::Record { name, fields },
                    None => {
                        ItemKind::Broken { word: Some(self.reader.name(&self.tokens[0])), name: Some(name) }
                    }
                }
            }
            _ => return None,
        })
    }

    fn values(&self, parts: &mut Parts) -> Option<Vec<Expr>> {
        parts.take(Rule::colon);
        let mut values = Vec::with_capacity(parts.0.len());
        for value in &mut parts.0 {
            values.push(self.expr(value)?);
        }
        Some(values)
    }

    fn names(&self, parts: &mut Parts) -> Vec<Name> {
        let names = parts.take_all(Rule::name).map(|name| self.name(name)).collect();
        parts.take(Rule::close);
        names
    }

    fn body(&self, parts: &mut Parts) -> Vec<Item> {
        parts.take(Rule::block).map_or_else(Vec::new, |block| {
            let (reader, inside) = self.reader.enter(self.tokens(&block));
            reader.items(inside)
        })
    }

    fn row_key(&self, pair: Pair) -> Option<RowKey> {
        let mut parts = Parts::of(pair);
        if let Some(die) = parts.take(Rule::arithmetic) {
            return Some(RowKey::Die(self.expr(die)?));
        }
        let number = |pair: Pair| {
            let tokens = self.tokens(&pair);
            let (number, _) = literal::fraction(self.reader.source(tokens.last()?))?;
            Some(if tokens[0].is("-") { -number } else { number })
        };
        let low = optional(parts.take(Rule::low), number)?;
        let is_open = parts.take(Rule::or_more).or_else(|| parts.take(Rule::range)).is_some();
        let high = optional(parts.next(), number)?;
        Some(RowKey::Numbers { low, high: if is_open { high } else { high.or(low) } })
    }

    fn declaration(&self, parts: &mut Parts) -> Option<ItemKind> {
        let mode = match parts.take(Rule::mode).map(|mode| self.tokens(&mode)) {
            None => Mode::New,
            Some([word]) if word.is("amend") => Mode::Amend,
            Some([word]) if word.is("replace") => Mode::Replace,
            Some([_]) => Mode::Drop,
            Some(_) => Mode::AmendEvery,
        };
        Some(ItemKind::Declaration(Declaration {
            mode,
            kind: self.name(parts.next()?),
            name: parts.take(Rule::name).map(|name| self.name(name)),
            params: self.params(parts)?,
            parent: self.named_clause(parts.take(Rule::parent)),
            body: self.body(parts),
        }))
    }

    /// The name in `from "Standard"`, `per unit` or `as chip_for_rout`.
    fn named_clause(&self, pair: Option<Pair>) -> Option<Name> {
        Some(self.name(pair?.into_inner().next()?))
    }

    fn count(&self, parts: &mut Parts) -> Option<ItemKind> {
        let sign = match parts.take(Rule::sign) {
            None => Sign::None,
            Some(sign) if self.first(&sign).is("+") => Sign::Plus,
            Some(_) => Sign::Minus,
        };
        let (count, name) = (self.expr(parts.next()?)?, self.name(parts.next()?));
        let args = optional(parts.take(Rule::arguments), |args| self.arguments(args))?.unwrap_or_default();
        if let Some(name) = args.iter().find_map(|arg| arg.name.as_ref()) {
            self.reader.report.add(
                Diagnostic::error(Code::Unexpected, "What a card is given in a deck is not named.")
                    .at(name.span)
                    .help("Give the value alone, as in `1 \"Orders\"(\"Sir Hugh\")`."),
            );
        }
        let args = args.into_iter().map(|arg| arg.value).collect();
        Some(ItemKind::Count(Count { sign, count, name, args, body: self.body(parts) }))
    }

    fn rule(&self, parts: &mut Parts) -> Option<ItemKind> {
        let replace = parts.take(Rule::mode).is_some();
        let (name, params) = (self.name(parts.next()?), self.params(parts)?);
        let gives = optional(parts.take(Rule::ty), |ty| self.ty(ty))?.map(Box::new);
        let (body, about) = match parts.take(Rule::block) {
            Some(block) => {
                let (reader, inside) = self.reader.enter(self.tokens(&block));
                let (about, statements) = reader.procedure(inside);
                (RuleBody::Block(Block { statements, span: self.span(&block) }), about)
            }
            None => {
                parts.take(Rule::equals);
                (RuleBody::Formula(self.expr(parts.next()?)?), self.body(parts))
            }
        };
        Some(ItemKind::Rule(ast::Rule { replace, name, params, gives, about, body: body.into() }))
    }

    fn handler(&self, parts: &mut Parts) -> Option<ItemKind> {
        Some(ItemKind::Handler(Handler {
            before: self.tokens[0].is("before"),
            events: self.names(parts),
            names: self.params(parts)?,
            called: self.named_clause(parts.take(Rule::called)),
            when: self.clause(parts.take(Rule::when))?,
            body: self.block(parts.next()?).into(),
        }))
    }

    fn state(&self, parts: &mut Parts) -> Option<ItemKind> {
        let kind = match self.tokens[0].spelling {
            "track" => StateKind::Track,
            "property" => StateKind::Property,
            "formula" => StateKind::Formula,
            "option" => StateKind::Option,
            "pile" => StateKind::Pile,
            _ => StateKind::Bag,
        };
        let (name, params) = (self.name(parts.next()?), self.params(parts)?);
        let ty = optional(parts.take(Rule::ty), |ty| self.ty(ty))?;
        let (value, per) = parts.take_both(Rule::initial, Rule::per);
        let (value, per) = (self.clause(value)?, self.named_clause(per));
        Some(ItemKind::State(Box::new(State { kind, name, params, ty, value, per, body: self.body(parts) })))
    }

    fn params(&self, parts: &mut Parts) -> Option<Vec<Param>> {
        let Some(params) = parts.take(Rule::params) else { return Some(Vec::new()) };
        all(Parts::of(params).take_all(Rule::param).map(|param| self.param(param)))
    }

    fn param(&self, pair: Pair) -> Option<Param> {
        let mut parts = Parts::of(pair);
        Some(Param {
            name: self.name(parts.next()?),
            ty: optional(parts.take(Rule::ty), |ty| self.ty(ty))?,
            default: self.clause(parts.next())?,
        })
    }

    pub(super) fn ty(&self, pair: Pair) -> Option<Type> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let kind = if parts.take(Rule::yes_or_no).is_some() {
            TypeKind::YesOrNo
        } else if let Some(list) = parts.take(Rule::list_of) {
            TypeKind::List(Box::new(self.ty(list.into_inner().next()?)?))
        } else if let Some(mut bounds) = parts.take(Rule::bounds).map(Parts::of) {
            TypeKind::Range(self.expr(bounds.next()?)?.into(), self.expr(bounds.next()?)?.into())
        } else {
            let mut names = self.names(&mut parts);
            if names.len() == 1 { TypeKind::Named(names.pop()?) } else { TypeKind::Either(names) }
        };
        Some(Type { kind, span })
    }
}
