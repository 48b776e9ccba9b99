//! Common slips in keys, counts and declarations.

use sabretache_grammar::Rule;
use sabretache_source::{Code, Diagnostic, Span, nearest};

use super::expected::Slip;
use super::statement_slips::{is_statement, unknown_word};
use super::{Failure, shortened};
use crate::scan::{Kind, Token};

pub(crate) const ALL: &[Slip] = &[
    prose,
    miswritten_version,
    bare_rule,
    replaced_without_rule,
    equals_for_colon,
    amended_rule,
    replaced_state,
    missing_kind,
    rule_in_words,
    foreign_variable,
    colon_after_do,
    key_before_count,
    body_without_braces,
    word_for_from,
    word_for_sign,
    misplaced_step,
    missing_count,
    key_of_two_words,
    stray_colon,
    key_without_colon,
    row_without_colon,
    misspelt_word,
];

/// `The French attack at dawn.`
fn prose(failure: &Failure) -> Option<Diagnostic> {
    let last = failure.tokens.len() - 1;
    let is_plain = |token: &Token| {
        matches!(token.kind, Kind::Word | Kind::Reserved | Kind::Number)
            || matches!(token.spelling, "," | "." | "-")
    };
    let is_sentence =
        failure.spelling(last) == "." || last >= 3 && failure.source(0).starts_with(char::is_uppercase);
    (is_sentence && failure.kind(0) != Some(Kind::Number) && failure.tokens.iter().all(is_plain)).then(|| {
        Diagnostic::error(Code::UnmarkedRemark, "This looks like a remark, but has no `#` before it.")
            .at(failure.stretch(0, last).1)
            .help("Start each line of a remark with `#`. Words to be printed go in quotes, as in `text: \"…\"`.")
    })
}

/// `use "bocage" 1.2`, `use "bocage" { version: "1.2" }`, `use "bocage" version "1.2" or newer`
fn miswritten_version(failure: &Failure) -> Option<Diagnostic> {
    let speaks_of_version = |at| {
        failure.kind(at) == Some(Kind::Number)
            || failure.source(at).trim_start_matches('"').starts_with(|c: char| c.is_ascii_digit())
            || failure.source(at).eq_ignore_ascii_case("version")
    };
    let is_use = failure.spelling(0) == "use" && failure.spelling(1) == "TEXT";
    (is_use && (2..failure.tokens.len()).any(speaks_of_version)).then(|| {
        let name = failure.source(1);
        Diagnostic::error(Code::Unexpected, "This is not how a `use` asks for a version.")
            .at(failure.stretch(2, failure.tokens.len() - 1).1)
            .help(format!("Write `use {name} version \"1.2\"`, or `use {name} version \"1.2\" or later`."))
    })
}

/// `pool = 30`, outside all braces
fn bare_rule(failure: &Failure) -> Option<Diagnostic> {
    (!failure.is_nested && failure.spelling(0) == "NAME" && failure.spelling(1) == "=").then(|| {
        let name = failure.source(0);
        Diagnostic::error(
            Code::MissingRule,
            format!("This gives `{name}` a value, but does not say that it is a rule."),
        )
        .at(failure.span(0))
        .help(format!(
            "To change a rule, write `replace rule {name} = …`. For a new one, write `rule {name} = …`."
        ))
        .fix(format!("replace rule {}", failure.stretch(0, 0).0))
    })
}

/// `replace pool = 30`, `replace roll_for(army) { … }`
fn replaced_without_rule(failure: &Failure) -> Option<Diagnostic> {
    let is_rule = failure.spelling(1) == "NAME" && matches!(failure.spelling(2), "=" | "(");
    (failure.spelling(0) == "replace" && is_rule).then(|| {
        let name = failure.source(1);
        Diagnostic::error(
            Code::MissingRule,
            format!("This replaces `{name}`, but does not say that it is a rule."),
        )
        .at(failure.span(1))
        .help(format!("Write `replace rule {name}`."))
        .fix(format!("rule {}", failure.stretch(1, 1).0))
    })
}

/// `edge = south`
fn equals_for_colon(failure: &Failure) -> Option<Diagnostic> {
    (failure.kind(0) == Some(Kind::Word) && failure.spelling(1) == "=").then(|| {
        Diagnostic::error(Code::EqualsForColon, "A key takes a colon, not `=`.")
            .at(Span { start: failure.span(0).end, ..failure.span(1) })
            .help(format!(
                "Write `{}:` and then its value. To change a rule, use `replace rule`; to change a value in play, `do {{ … }}`.",
                failure.source(0)
            ))
            .fix(":")
    })
}

/// `amend rule pool = 12`
fn amended_rule(failure: &Failure) -> Option<Diagnostic> {
    (failure.source(0).eq_ignore_ascii_case("amend") && failure.source(1).eq_ignore_ascii_case("rule")).then(
        || {
            Diagnostic::error(Code::Unexpected, "A rule cannot be amended.")
                .at(failure.span(0))
                .help("Write `replace rule`, and call the old one as previous(…).")
                .fix("replace")
        },
    )
}

/// `replace track fatigue: whole = 1 per unit`
fn replaced_state(failure: &Failure) -> Option<Diagnostic> {
    let (word, name) = (failure.spelling(1), failure.source(2));
    let is_state = matches!(word, "track" | "property" | "formula" | "option" | "pile" | "bag");
    (failure.spelling(0) == "replace" && is_state).then(|| {
        Diagnostic::error(Code::Unexpected, "This can be amended, but not replaced.").at(failure.span(0)).help(format!(
            "To change what is in its braces, write `amend {word} {name} {{ … }}`. To change its value, amend the things that have it."
        ))
    })
}

/// `amend "Pikes" { … }`
fn missing_kind(failure: &Failure) -> Option<Diagnostic> {
    let (mode, name) = (failure.spelling(0), failure.source(1));
    (matches!(mode, "amend" | "replace" | "drop") && failure.spelling(1) == "TEXT").then(|| {
        Diagnostic::error(Code::MissingPart, format!("This does not say what kind of thing {name} is."))
            .at(failure.span(1))
            .help(format!("Put its kind before it, as in `{mode} troop {name}` or `{mode} card {name}`."))
    })
}

/// `rule "Nobody may retreat"`
fn rule_in_words(failure: &Failure) -> Option<Diagnostic> {
    (failure.tokens.len() == 2 && failure.spelling(0) == "rule" && failure.spelling(1) == "TEXT").then(|| {
        Diagnostic::error(Code::MissingPart, "A `rule` is something to work out or carry out, and this has only words.")
            .at(failure.span(1))
            .help("To have it printed for the players, write `variant \"Name\" { text: \"…\" }` and `switch \"Name\"`.")
    })
}

/// `var pool = 3`
fn foreign_variable(failure: &Failure) -> Option<Diagnostic> {
    let (word, name) = (failure.source(0), failure.source(1));
    let is_foreign =
        ["var", "variable", "dim", "const", "constant", "global"].contains(&&*word.to_lowercase());
    (is_foreign && failure.spelling(2) == "=").then(|| {
        Diagnostic::error(Code::UnknownWord, format!("Sabre has no word `{word}`.")).at(failure.span(0)).help(format!(
            "For a value that changes in play, write `track {name} = …`. For one that does not, write `rule {name} = …`."
        ))
    })
}

/// `do: say "Halt"`
fn colon_after_do(failure: &Failure) -> Option<Diagnostic> {
    (failure.source(0).eq_ignore_ascii_case("do") && failure.spelling(1) == ":").then(|| {
        Diagnostic::error(Code::StrayColon, "`do` takes braces, and no colon.")
            .at(failure.span(1))
            .help("Write `do { … }`, with the steps between the braces.")
    })
}

/// `units: 4 "Pikes"`
fn key_before_count(failure: &Failure) -> Option<Diagnostic> {
    let number = 2 + usize::from(matches!(failure.spelling(2), "+" | "-"));
    let is_count = failure.spelling(number) == "WHOLE" && failure.spelling(number + 1) == "TEXT";
    (failure.kind(0) == Some(Kind::Word) && failure.spelling(1) == ":" && is_count).then(|| {
        let count = shortened(failure.stretch(2, number + 1).0);
        Diagnostic::error(Code::StrayColon, "A count cannot be the value of a key.")
            .at(failure.stretch(0, 1).1)
            .help(format!("Units stand by themselves: `{count}`. Cards go in braces: `deck {{ {count} }}`."))
    })
}

/// `army "Red": 4 "Pikes"`, `army "Red" (4 "Pikes")`
fn body_without_braces(failure: &Failure) -> Option<Diagnostic> {
    (is_heading(failure) && matches!(failure.spelling(2), ":" | "(" | "[" | "=")).then(|| {
        let (kind, name) = (failure.source(0), failure.source(1));
        Diagnostic::error(Code::Unexpected, format!("What belongs to {name} goes between `{{` and `}}`."))
            .at(failure.span(2))
            .help(format!("Write `{kind} {name} {{ … }}`."))
    })
}

/// `troop "Guards" extends "Foot"`, `troop "Guards" based on "Foot"`
fn word_for_from(failure: &Failure) -> Option<Diagnostic> {
    let words =
        failure.tokens.iter().skip(2).take_while(|token| matches!(token.kind, Kind::Word | Kind::Reserved));
    let last = 1 + words.count();
    let is_meant = ["extends", "inherits", "is", "as", "like", "based", "based_on", "copies"]
        .contains(&&*failure.source(2).to_lowercase());
    (is_heading(failure) && is_meant && failure.spelling(last + 1) == "TEXT").then(|| {
        let (name, parent) = (failure.source(1), failure.source(last + 1));
        Diagnostic::error(Code::Unexpected, "One thing builds on another with `from`.")
            .at(failure.stretch(2, last).1)
            .help(format!("Write `{} {name} from {parent}`.", failure.source(0)))
            .fix("from")
    })
}

/// `deck { add 2 "Dusk" }`
fn word_for_sign(failure: &Failure) -> Option<Diagnostic> {
    let sign = match failure.source(0).to_lowercase().as_str() {
        "add" | "plus" => '+',
        "remove" | "minus" | "less" => '-',
        _ => return None,
    };
    let is_count = [1, 2, 3].map(|at| failure.spelling(at)) == ["WHOLE", "TEXT", "END"];
    (failure.is_nested && is_count).then(|| {
        let meant = format!("{sign}{}", failure.stretch(1, 1).0);
        Diagnostic::error(Code::Unexpected, "A count is changed with a sign.")
            .at(failure.stretch(0, 1).1)
            .help(format!("Write `{} {}`.", shortened(&meant), failure.source(2)))
            .fix(meant)
    })
}

/// `card "Dusk" { end turn now }`
fn misplaced_step(failure: &Failure) -> Option<Diagnostic> {
    is_statement(failure.tokens).then(|| {
        Diagnostic::error(Code::MisplacedStep, "This is a step to carry out, but steps cannot stand here.")
            .at(failure.span(0))
            .help("Put it inside `do { … }`, a `rule`, or a handler such as `on setup { … }`.")
    })
}

/// `"Pikes"`, `"Pikes" x3`, `3 "Pikes", "Scouts"`
fn missing_count(failure: &Failure) -> Option<Diagnostic> {
    let is_after_count = failure.found() == "," && failure.kind(0) != Some(Kind::Word) && !failure.has(":");
    let at = if is_after_count && failure.spelling(0) != "TEXT" { failure.at + 1 } else { signs(failure) };
    if failure.spelling(at) != "TEXT" || failure.spelling(at + 1) == ":" {
        return None;
    }
    let (name, span) = (failure.source(at), failure.span(at));
    let fault = Diagnostic::error(Code::MissingCount, format!("There is no count before {name}.")).at(span);
    Some(match failure.spelling(at + 1) {
        "{" => fault.help(format!("Say how many, as in `1 {name}`, or what it is, as in `unit {name}`.")),
        "END" | "," => fault
            .help(format!("Say how many, as in `1 {name}`."))
            .fix(format!("1 {}", &failure.text[span.range()])),
        _ => fault.help(format!("The count comes first, as in `3 {name}`.")),
    })
}

/// `fire die: d6`
fn key_of_two_words(failure: &Failure) -> Option<Diagnostic> {
    let words = failure.tokens.iter().take_while(|token| token.kind == Kind::Word).count();
    let is_key = words > 1 && failure.spelling(words) == ":" && failure.spelling(words + 1) != "{";
    (is_key && could_be_key(failure)).then(|| {
        let span = failure.span(0).to(failure.span(words - 1));
        let meant = failure.text[span.range()].split_whitespace().collect::<Vec<_>>().join("_");
        Diagnostic::error(Code::UnquotedName, "A key is one word.")
            .at(span)
            .help(format!(
                "Write `{}`. If a table's row is meant, put its name in double quotes.",
                shortened(&meant)
            ))
            .fix(meant)
    })
}

/// `card: "Dusk" { … }`, `deck: from "Standard"`, `size: {72, 48}`
fn stray_colon(failure: &Failure) -> Option<Diagnostic> {
    if failure.kind(0) != Some(Kind::Word) || failure.spelling(1) != ":" {
        return None;
    }
    let key = failure.source(0);
    let fault = Diagnostic::error(Code::StrayColon, "A key's value cannot have braces or a `from`.")
        .at(failure.span(1));
    match (failure.spelling(2), failure.spelling(3)) {
        ("{", _) => Some(
            fault.help(format!("Write `{key} {{ … }}` with no colon. If a list is meant, put it in `[ ]`.")),
        ),
        ("from", "TEXT" | "NAME") | ("TEXT" | "NAME", "{" | "from") => {
            Some(fault.help(format!("Write `{key} {} …` with no colon.", failure.source(2))).fix(""))
        }
        _ => None,
    }
}

/// `chips 22`, `tags a, b`
fn key_without_colon(failure: &Failure) -> Option<Diagnostic> {
    let is_one_value = failure.at == 1 && !failure.tokens.get(2).is_some_and(|next| next.is("TEXT"));
    let is_more = failure.at == 2 && !failure.tokens.get(2).is_some_and(Token::is_value) && !failure.has("=");
    let is_key = could_be_key(failure) && !failure.has(":") && !failure.has("{") && failure.found() != "END";
    let key = failure.source(0);
    (is_key && (is_one_value || is_more)).then(|| {
        Diagnostic::error(Code::MissingColon, format!("There is no colon after `{key}`."))
            .at(failure.span(0))
            .help(format!("Write `{key}:` and then its value."))
            .fix(format!("{}:", &failure.text[failure.span(0).range()]))
    })
}

/// `1..3 clear`
fn row_without_colon(failure: &Failure) -> Option<Diagnostic> {
    let is_row =
        failure.expects(Rule::colon) && !failure.expects(Rule::name) && failure.at > signs(failure) + 1;
    (is_row && !failure.has(":")).then(|| {
        Diagnostic::error(Code::MissingColon, "There is no colon after the numbers of this row.")
            .at(failure.span(0).to(failure.span(failure.at - 1)))
            .help("A table's row reads `1..3: clear`.")
    })
}

/// `rul pool = 20`
fn misspelt_word(failure: &Failure) -> Option<Diagnostic> {
    let words = ["rule", "track", "option", "property", "formula", "words", "bag"];
    let is_named_value = failure.spelling(0) == "NAME" && failure.spelling(1) != ":" && failure.has("=");
    Some(unknown_word(failure, 0, nearest(&failure.source(0), words).filter(|_| is_named_value)?))
}

/// Whether the entry starts with a kind and a name in quotes.
fn is_heading(failure: &Failure) -> bool {
    failure.spelling(0) == "NAME" && failure.spelling(1) == "TEXT"
}

fn signs(failure: &Failure) -> usize {
    usize::from(matches!(failure.spelling(0), "+" | "-"))
}

/// Whether the first word is one that starts no item of its own.
fn could_be_key(failure: &Failure) -> bool {
    matches!(failure.spelling(0), "NAME" | "move" | "by" | "to" | "list" | "when" | "times" | "gives")
}
