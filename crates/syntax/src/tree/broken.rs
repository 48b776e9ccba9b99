//! What can be saved from an entry that could not be read.

use sabretache_source::{fold, limits};

use super::{Reader, span_of};
use crate::ast::{ItemKind, Name, StatementKind};
use crate::scan::entries::Place;
use crate::scan::{Kind, Token, outermost, spelling};

impl Reader<'_> {
    pub(super) fn broken_item(self, tokens: &[Token]) -> ItemKind {
        self.search_blocks(tokens, Place::Items);
        let word = Some(&tokens[0]).filter(|token| token.kind == Kind::Word).map(|token| self.name(token));
        let name = word.as_ref().and_then(|_| self.meant_name(&tokens[1..]));
        ItemKind::Broken { word, name }
    }

    pub(super) fn broken_statement(self, tokens: &[Token]) -> StatementKind {
        self.search_blocks(tokens, Place::Statements);
        let declares = tokens[0].is("let") || tokens[0].is("NAME") && spelling(tokens, 2) == "=";
        StatementKind::Broken(
            tokens.get(1).filter(|name| declares && name.kind == Kind::Word).map(|name| self.name(name)),
        )
    }

    /// The name that `tokens` starts with, even if its quotes are missing or wrong.
    fn meant_name(self, tokens: &[Token]) -> Option<Name> {
        let first = tokens.first()?;
        let is_word = |token: &&Token| {
            matches!(token.kind, Kind::Word | Kind::Number)
                && !matches!(token.spelling, "from" | "per" | "when" | "as")
        };
        let span = match first.kind {
            Kind::Bad => first.span,
            Kind::Word | Kind::Number => {
                span_of(&tokens[..1 + tokens[1..].iter().take_while(is_word).count()])
            }
            _ => return first.is("TEXT").then(|| self.name(first)),
        };
        let text = self.text[span.range()].trim_matches(|c: char| !c.is_alphanumeric());
        let quoted = first.kind == Kind::Bad;
        text.contains(char::is_alphabetic).then(|| Name {
            text: text.to_owned(),
            key: fold(text),
            quoted,
            span,
        })
    }

    /// Looks for faults in the blocks of a broken entry, wherever it is clear what they should hold.
    pub(super) fn search_blocks(self, tokens: &[Token], place: Place) {
        let word = spelling(tokens, usize::from(tokens[0].is("replace")));
        let holds = match (word, place) {
            _ if self.depth >= limits::DEPTH => return,
            ("offer", _) => Place::Arms,
            ("record", _) => Place::Fields,
            ("rule", _) if outermost(tokens).any(|(_, token)| token.is("=")) => return,
            ("rule" | "on" | "before" | "do" | "if" | "else" | "for" | "while" | "repeat", _)
            | (_, Place::Arms) => Place::Statements,
            (_, Place::Items)
                if matches!(spelling(tokens, 1), "TEXT" | "NAME" | "BAD" | "UNPAIRED" | "WHOLE" | "from") =>
            {
                Place::Items
            }
            _ => return,
        };
        let blocks = outermost(tokens).filter(|&(at, token)| {
            let is_in_text = at > 0
                && tokens[at - 1].kind == Kind::Bad
                && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Bad);
            token.is("{") && !is_in_text
        });
        for (at, _) in blocks {
            let (reader, inside) = self.enter(&tokens[at..]);
            match holds {
                Place::Items => _ = reader.items(inside),
                Place::Arms => _ = reader.arms(inside),
                Place::Fields => _ = reader.fields(inside),
                _ if word == "rule" => _ = reader.procedure(inside),
                _ => _ = reader.statements(inside),
            }
        }
    }
}
