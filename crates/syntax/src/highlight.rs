//! A file as a row of tokens, for editors.

use std::ops::Range;

use sabretache_source::FileId;

use crate::errors::Diagnostics;
use crate::scan::{self, Kind, lex, spelling};

/// What a token is, as far as its neighbours show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// A quoted name or a text, with its quotes and holes.
    Text,
    /// A number, its unit, or a die.
    Number,
    /// A reserved word, the word that starts a declaration or a statement, or one that starts a clause.
    Keyword,
    /// A word before a colon.
    Key,
    Name,
    Operator,
    /// A bracket, brace, comma, colon or dot.
    Punctuation,
    /// A stray character, or what follows an unclosed quote.
    Invalid,
}

/// A token and the bytes of the text that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// The tokens of any text, in order. Only white space lies between them.
pub fn tokens(text: &str) -> Vec<Token> {
    let lexed = lex(text, 0..text.len(), &Diagnostics::new(FileId::default()));
    let mut tokens: Vec<Token> = Vec::with_capacity(lexed.len());
    for (at, token) in lexed.iter().enumerate() {
        let kind = match token.kind {
            Kind::Newline => continue,
            _ if token.span.range().is_empty() => continue,
            Kind::Comment => TokenKind::Comment,
            Kind::Text => TokenKind::Text,
            Kind::Number | Kind::Die => TokenKind::Number,
            Kind::Reserved => TokenKind::Keyword,
            Kind::Bad => TokenKind::Invalid,
            Kind::Word => word(&lexed[..at], &lexed[at..], tokens.last().map(|last| last.kind)),
            Kind::Symbol => match token.spelling {
                "%" | "INCH" | "FOOT" => TokenKind::Number,
                "(" | ")" | "[" | "]" | "{" | "}" | "," | ":" | "." => TokenKind::Punctuation,
                _ => TokenKind::Operator,
            },
        };
        tokens.push(Token { kind, range: token.span.range() });
    }
    tokens
}

/// The kind of the word that starts `rest`. Two values never stand side by side, so of two words that do,
/// one is a keyword.
fn word(before: &[scan::Token], rest: &[scan::Token], last_kind: Option<TokenKind>) -> TokenKind {
    let word = &rest[0];
    let leads = rest.get(1).is_some_and(|next| {
        next.is_value() && !next.is("mod")
            || matches!(next.spelling, "{" | "not" | "if")
            || matches!(next.spelling, "(" | "[") && !word.touches(next)
    });
    let is_keyword = match (before.last(), word.spelling) {
        _ if spelling(rest, 1) == ":" => return TokenKind::Key,
        (Some(last), unit) if last.kind == Kind::Number && scan::entries::is_measure(unit) => {
            return TokenKind::Number;
        }
        (_, "choose" | "list") => leads,
        (_, "later") => {
            before.len().checked_sub(3).is_some_and(|at| before[at].is("version") && before[at + 2].is("or"))
        }
        (None, _) => leads,
        (Some(last), spelling) => match last.spelling {
            "\n" | "{" | "," => leads || matches!(spelling, "return" | "break" | "continue" | "cancel"),
            "amend" | "every" | "replace" | "drop" => last_kind == Some(TokenKind::Keyword),
            "list" | "choose" | "up" | "offer" => matches!(spelling, "of" | "up" | "to"),
            _ => spelling != "NAME" && last.ends_value() && last_kind != Some(TokenKind::Keyword),
        },
    };
    if is_keyword { TokenKind::Keyword } else { TokenKind::Name }
}
