//! The slips that people make most, each with a message of its own.

use sabretache_grammar::Rule;
use sabretache_source::{Diagnostic, nearest};

use super::{Failure, characters, shortened};
use crate::literal::quote;
use crate::scan::entries::Place;
use crate::scan::quotes::is_quote;
use crate::scan::{Kind, Token, outermost, spelling};

#[rustfmt::skip]
const STATEMENT_WORDS: [&str; 22] = [
    "let", "if", "for", "while", "repeat", "return", "say", "expect", "offer", "raise", "add", "remove", "discard",
    "shuffle", "peek", "reveal", "start", "stop", "end", "move", "break", "cancel",
];

/// Whether an entry that is no item looks like a statement.
pub fn is_statement(tokens: &[Token]) -> bool {
    match (spelling(tokens, 0), spelling(tokens, 1)) {
        (_, ":" | "=") => false,
        (_, "+=" | "-=" | "." | "(") => true,
        ("move", _) => outermost(tokens).any(|(_, token)| token.is("to")),
        (word, _) => STATEMENT_WORDS.contains(&word),
    }
}

impl Failure<'_> {
    pub(super) fn slip(&self) -> Option<Diagnostic> {
        let in_its_place = || match self.place {
            Place::Items => self.item_slip(),
            Place::Statements => self.statement_slip(),
            _ => None,
        };
        self.quote_slip().or_else(in_its_place).or_else(|| self.value_slip())
    }

    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    fn has(&self, spelling: &str) -> bool {
        outermost(self.tokens).any(|(_, token)| token.is(spelling))
    }

    fn quote_slip(&self) -> Option<Diagnostic> {
        let text = self.tokens[..self.at].last().filter(|token| token.is("TEXT"))?;
        let (found, rest) = (self.tokens.get(self.at)?, &self.tokens[self.at..]);
        let ends_in_digit =
            self.text[text.span.range()].trim_end_matches(is_quote).ends_with(|c: char| c.is_ascii_digit());
        if ends_in_digit
            && found.kind == Kind::Word
            && rest.last()?.is("INCH")
            && !rest.iter().any(|token| token.is(":"))
        {
            return Some(characters::inch_mark(self.text, text.span));
        }
        (text.touches(found) && found.is_value() && rest.iter().any(|token| token.is("TEXT"))).then(|| {
            Diagnostic::error("quote-in-text", "A quote ends this text too soon.")
                .at(text.span)
                .help("Inside a text, write each quote as \\\". If two texts were meant, the first lacks its closing quote.")
        })
    }

    fn item_slip(&self) -> Option<Diagnostic> {
        let (first, second) = (self.source(0), self.spelling(1));
        let signed = usize::from(matches!(self.spelling(0), "+" | "-"));
        let starts_with_word = self.kind(0) == Some(Kind::Word);
        let is_plain_word = starts_with_word
            && matches!(
                self.spelling(0),
                "NAME" | "move" | "by" | "to" | "list" | "when" | "times" | "gives"
            );
        let fault = if second == "=" && starts_with_word {
            Diagnostic::error("equals-for-colon", "A key takes a colon, not `=`.")
                .at(sabretache_source::Span { start: self.span(0).end, ..self.span(1) })
                .help(format!("Write `{first}:` and then its value."))
                .fix(":")
        } else if is_statement(self.tokens) {
            Diagnostic::error("misplaced-step", "This is a step to carry out, but steps cannot stand here.")
                .at(self.span(0))
                .help("Put it inside `do { … }`, a `rule`, or a handler such as `on setup { … }`.")
        } else if self.spelling(signed) == "TEXT" && second != ":" {
            self.missing_count(signed)
        } else if self.spelling(self.at) == ","
            && !self.has(":")
            && self.spelling(self.at + 1) == "TEXT"
            && !starts_with_word
        {
            self.missing_count(self.at + 1)
        } else if self.spelling(self.at) == ":"
            && self.at > 1
            && self.tokens[..self.at].iter().all(|token| token.kind == Kind::Word)
            && is_plain_word
            && self.spelling(self.at + 1) != "{"
        {
            let span = self.span(0).to(self.span(self.at - 1));
            let meant = self.text[span.range()].split_whitespace().collect::<Vec<_>>().join("_");
            Diagnostic::error("unquoted-name", "A key is one word.")
                .at(span)
                .help(format!(
                    "Write `{}`. If a table's row is meant, put its name in double quotes.",
                    shortened(&meant)
                ))
                .fix(meant)
        } else if second == ":" && starts_with_word && self.spelling(self.at) == "{" && self.at <= 3
            || second == ":" && self.spelling(self.at) == "from"
        {
            let help = match self.at {
                2 => format!("Write `{first} {{ … }}` with no colon. If a list is meant, it goes in `[ ]`."),
                _ => format!("Write `{first} {}` with no colon.", self.source(2)),
            };
            Diagnostic::error("stray-colon", "What has a block or a parent takes no colon.")
                .at(self.span(1))
                .help(help)
                .fix("")
        } else if is_plain_word && !self.has(":") && !self.has("{") && self.lacks_colon() {
            Diagnostic::error("missing-colon", format!("There is no colon after `{first}`."))
                .at(self.span(0))
                .help(format!("Write `{first}:` and then its value."))
                .fix(format!("{first}:"))
        } else if self.kind(signed) == Some(Kind::Number)
            && !self.has(":")
            && self.expects(Rule::colon)
            && self.at > signed + 1
        {
            Diagnostic::error("missing-colon", "There is no colon after the numbers of this row.")
                .at(self.span(0).to(self.span(self.at - 1)))
                .help("A table's row reads `1..3: clear`.")
        } else if self.spelling(self.at) == ":"
            && self.spelling(self.at + 1) != "{"
            && self.at == 2
            && !self.has("{")
        {
            return None;
        } else if self.spelling(0) == "NAME" && self.has("=") && self.at == 2 {
            let meant = nearest(&first, ["rule", "track", "option", "property", "formula", "words", "bag"])?;
            self.unknown_word(meant)
        } else {
            return None;
        };
        Some(fault)
    }

    fn lacks_colon(&self) -> bool {
        self.at == 1
            || self.at == 2 && !self.tokens.get(2).is_some_and(Token::is_value) && self.spelling(2) != "="
    }

    fn missing_count(&self, at: usize) -> Diagnostic {
        let name = self.source(at);
        let fault =
            Diagnostic::error("missing-count", format!("There is no count before {name}.")).at(self.span(at));
        match self.spelling(at + 1) {
            "{" => fault.help(format!("Say how many, as in `1 {name}`, or what it is, as in `unit {name}`.")),
            "END" | "," => fault
                .help(format!("Say how many, as in `1 {name}`."))
                .fix(format!("1 {}", &self.text[self.span(at).range()])),
            _ => fault.help(format!("The count comes first, as in `3 {name}`.")),
        }
    }

    fn statement_slip(&self) -> Option<Diagnostic> {
        let (first, found) = (self.source(0), self.spelling(self.at));
        let takes_block = matches!(self.spelling(0), "if" | "for" | "while" | "repeat");
        let fault = if takes_block && matches!(found, "then" | "do" | ":") && self.expects(Rule::block) {
            let fault =
                Diagnostic::error("needs-braces", format!("`{}` is not used here.", self.source(self.at)))
                    .at(self.span(self.at));
            match self.spelling(self.at + 1) {
                "{" => fault.help("Remove it: the `{` is enough.").fix(""),
                _ => fault.help(format!("Put the steps in braces: `{first} … {{ … }}`.")),
            }
        } else if matches!(self.source(self.at).to_lowercase().as_str(), "elif" | "elseif" | "elsif")
            || matches!(first.to_lowercase().as_str(), "elif" | "elseif" | "elsif")
        {
            let at = if self.spelling(0) == "if" { self.at } else { 0 };
            Diagnostic::error("unknown-word", format!("Sabre has no word `{}`.", self.source(at)))
                .at(self.span(at))
                .help("Write `else if`.")
                .fix("else if")
        } else if self.spelling(1) == ":" {
            Diagnostic::error("misplaced-item", format!("`{first}:` is a key, but only steps can stand here."))
                .at(self.span(0))
                .help(format!("To change a value, write `{first} = …`. A key goes outside this block, and a rule's `text` at its top."))
        } else if self.at == 1 && self.spelling(0) == "NAME" {
            let meant = match first.to_lowercase().as_str() {
                "var" | "const" | "set" | "local" => Some("let"),
                "print" | "echo" => Some("say"),
                _ => nearest(&first, STATEMENT_WORDS),
            };
            match meant {
                Some(meant) => self.unknown_word(meant),
                None if self.has("{") => self.misplaced_item(),
                None if self.tokens.get(1)?.is_value() => {
                    Diagnostic::error("unknown-word", format!("No step starts with the word `{first}`."))
                        .at(self.span(0))
                        .help(format!("To use a rule, put what it is given in brackets: `{first}(…)`."))
                }
                None => return None,
            }
        } else if self.at == 1
            && matches!(
                self.spelling(0),
                "on" | "before" | "rule" | "track" | "option" | "pile" | "forbid" | "do"
            )
        {
            self.misplaced_item()
        } else {
            return None;
        };
        Some(fault)
    }

    fn unknown_word(&self, meant: &str) -> Diagnostic {
        Diagnostic::error("unknown-word", format!("Sabre has no word `{}`.", self.source(0)))
            .at(self.span(0))
            .help(format!("Did you mean `{meant}`?"))
            .fix(meant)
    }

    fn misplaced_item(&self) -> Diagnostic {
        Diagnostic::error(
            "misplaced-item",
            format!("`{}` declares something, but only steps can stand here.", self.source(0)),
        )
        .at(self.span(0))
        .help("Move it outside this block, or check that the block before it is closed.")
    }

    fn value_slip(&self) -> Option<Diagnostic> {
        let previous = self.tokens[..self.at].last()?;
        let (found, span) = (self.spelling(self.at), self.span(self.at));
        let fault = if found == "%" || previous.is("%") && self.kind(self.at) == Some(Kind::Number) {
            Diagnostic::error("foreign-operator", "`%` only makes a percentage, as in 25%.")
                .at(if found == "%" { span } else { previous.span })
                .help("For what is left over after dividing, write `mod`.")
                .fix("mod")
        } else if previous.is("in")
            && found == "END"
            && self.kind(self.at.checked_sub(2)?) == Some(Kind::Number)
        {
            Diagnostic::error("missing-value", "`in` is not short for inches here.")
                .at(previous.span)
                .help("Write `inches`.")
                .fix("inches")
        } else if previous.is("is") && found != "END" {
            Diagnostic::error("unexpected", "Only a name can follow `is`.")
                .at(span)
                .help("To compare values, use `==`, `<`, `>` or `in` without `is`.")
        } else if self.spelling(self.at + 1) == ":" && self.place == Place::Items && previous.ends_value() {
            Diagnostic::error(
                "missing-comma",
                format!("There is no comma before `{}:`.", self.source(self.at)),
            )
            .at(previous.span)
            .help("Put a comma between one key and the next, or give each a line of its own.")
            .fix(format!("{},", &self.text[previous.span.range()]))
        } else if self.kind(self.at) == Some(Kind::Reserved)
            && (self.expects(Rule::param)
                || self.expects(Rule::each)
                || self.expects(Rule::name) && !self.expects(Rule::end) && self.at == 1)
        {
            Diagnostic::error(
                "reserved-word",
                format!("`{found}` is one of Sabre's own words, so it cannot be a name."),
            )
            .at(span)
            .help("Choose another name.")
        } else {
            return self.unquoted_name();
        };
        Some(fault)
    }

    fn unquoted_name(&self) -> Option<Diagnostic> {
        let is_part = |token: &&Token| {
            matches!(token.kind, Kind::Word | Kind::Number)
                && !matches!(token.spelling, "from" | "to" | "per" | "when" | "by" | "because")
        };
        let before = self.tokens[..self.at].iter().rev().take_while(is_part).count();
        let after = self.tokens[self.at..].iter().take_while(is_part).count();
        // The entry's own first words, and a count, are not part of the name.
        let lead = 1 + usize::from(matches!(self.spelling(0), "amend" | "replace" | "drop" | "+" | "-"));
        let start = (self.at - before).max(if self.place == Place::Expression { 0 } else { lead });
        let words = self.tokens.get(start..self.at + after).filter(|words| after > 0 && words.len() > 1)?;
        let is_name = words[0].kind == Kind::Word && words[1..].iter().any(|word| word.kind == Kind::Word)
            || words[0].touches(&words[1]) && self.at == 1;
        let span = words[0].span.to(words[words.len() - 1].span);
        let typed = &self.text[span.range()];
        let in_code =
            matches!(self.spelling(0), "let" | "rule" | "track" | "option" | "pile" | "property" | "on")
                && start == 1;
        let meant =
            if in_code { typed.split_whitespace().collect::<Vec<_>>().join("_") } else { quote(typed) };
        (is_name && !self.expects(Rule::within)).then(|| {
            Diagnostic::error(
                "unquoted-name",
                "A name of several words needs quotes, or `_` between its words.",
            )
            .at(span)
            .help(format!(
                "Write {}. If these are separate things, put a comma between them.",
                shortened(&meant)
            ))
            .fix(meant)
        })
    }
}
