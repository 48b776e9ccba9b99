//! Each `add` that play can reach, found in the compiled rules.

use std::collections::HashSet;

use sabretache_model::{Builtin, Card, Function, FunctionId, KindId, Op, Operand, Program, Thing, Value};
use sabretache_source::{Span, limits};
use sabretache_syntax::tokens;

/// An `add` that names its card.
pub(super) struct Addition {
    pub card: Card,
    pub count: u32,
    pub from: String,
    pub pile: Option<u32>,
    /// The card, characterization or stratagem that it stands in.
    pub holder: Option<Thing>,
    pub span: Span,
}

pub(super) fn additions(program: &Program) -> Vec<Addition> {
    let constant = |operand: Operand| operand.is_constant().then(|| &program.constants[operand.index()]);
    let mut additions: Vec<Addition> = Vec::new();
    let mut seen = HashSet::new();
    for function in reached_in_play(program) {
        for (op, &span) in function.ops.iter().zip(&function.spans) {
            let Op::Builtin { builtin: Builtin::AddCards, args, .. } = *op else { continue };
            let &[count, card, pile, from] = function.args(args) else { continue };
            let cards = match constant(card).map(Value::card) {
                _ if !seen.insert(span) => continue,
                Some(card) => Vec::from_iter(card),
                None => named_in(program, program.sources.text(span)),
            };
            let count = constant(count).and_then(|count| count.whole().ok()).unwrap_or(1);
            let kinds = [KindId::CARD, KindId::CHARACTERIZATION, KindId::STRATAGEM];
            let holds =
                |thing: &Thing| program.declared(*thing).versions.iter().any(|it| it.span.contains(span));
            additions.extend(cards.into_iter().map(|card| Addition {
                card: card.face(),
                count: count.clamp(0, limits::PILE as i64) as u32,
                from: constant(from).and_then(Value::as_str).map_or_else(|| "in play".to_owned(), short),
                pile: constant(pile).and_then(|pile| pile.pile().ok()),
                holder: kinds.into_iter().flat_map(|kind| program.things(kind)).find(holds),
                span,
            }));
        }
    }
    additions.sort_by_key(|addition| addition.span);
    additions
}

/// The cards that an `add` names in quotes, as in a list or the arms of an `if`.
fn named_in(program: &Program, statement: &str) -> Vec<Card> {
    let words = tokens(statement).into_iter().map(|token| &statement[token.range]);
    let names = words
        .take_while(|word| !word.eq_ignore_ascii_case("to"))
        .filter_map(|word| word.strip_prefix(['"', '“']));
    let cards = names.filter_map(|name| program.find(KindId::CARD, name.trim_end_matches(['"', '”'])));
    cards.map(|card| Card::named(card.index)).collect()
}

/// The functions that a turn can call, at any remove.
fn reached_in_play(program: &Program) -> Vec<&Function> {
    let mut waiting: Vec<FunctionId> = vec![program.entries.before_turn, program.entries.turn];
    let (mut is_reached, mut dispatched) = (vec![false; program.functions.len()], HashSet::new());
    let mut reached = Vec::new();
    waiting.extend(program.closers.iter().flatten());
    while let Some(id) = waiting.pop() {
        if std::mem::replace(&mut is_reached[id.0 as usize], true) {
            continue;
        }
        reached.push(program.function(id));
        for op in &program.function(id).ops {
            match *op {
                Op::Call { function, .. } => waiting.push(function),
                Op::Dispatch { field, .. } if dispatched.insert(field) => {
                    waiting.extend(&program.field(field).functions)
                }
                _ => {}
            }
        }
    }
    reached
}

/// `from` as a list has it: `the variant "Name"` is just `Name` here.
pub(super) fn short(from: &str) -> String {
    from.strip_prefix("the variant \"").and_then(|name| name.strip_suffix('"')).unwrap_or(from).to_owned()
}
