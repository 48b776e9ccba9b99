//! Decks, and the cards that each pile starts with.

use foldhash::HashMap;
use sabretache_model::{
    Builtin, Card, Copies, EvalError, FieldId, KindId, Origin, Program, Thing, Type, Value,
};
use sabretache_source::{Code, Diagnostic, Severity, Span, fold, limits};
use sabretache_syntax::ast::{Count, Declaration, Expr, Item, ItemKind, Mode, Sign};

use super::Context;
use super::typer::wrong_card_arguments;
use crate::declare::Piece;
use crate::ir::{Body, Ir, Node};
use crate::items::{declaration_of, is_broken, key_values};

/// A deck in the making.
#[derive(Clone, Default)]
struct Draft {
    cards: Vec<Copies>,
    /// Of each card, from all its sources.
    counts: HashMap<Card, i64>,
    size: usize,
    /// Whether a fault has made its count meaningless.
    is_poisoned: bool,
    /// What is wrong with its latest `total`. A later one takes that one's place.
    miscount: Option<Diagnostic>,
    /// The last of the author's own changes to it.
    changed_at: Option<Span>,
    /// Where an `amend supplement` last changed it. What is built on it was written for the counts that it had before.
    renumbered_at: Option<Span>,
}

impl Draft {
    fn poisoned() -> Draft {
        Draft { is_poisoned: true, ..Draft::default() }
    }

    fn count(&self, card: Card) -> i64 {
        self.counts.get(&card).copied().unwrap_or(0)
    }

    /// Cards are taken from those that came last.
    fn change(&mut self, card: Card, by: i64, from: &str) {
        self.size = self.size.saturating_add_signed(by as isize);
        *self.counts.entry(card).or_default() += by;
        if by > 0 {
            return self.cards.push(Copies { card, count: by as u32, from: from.to_owned() });
        }
        let mut left = by.unsigned_abs() as u32;
        for copies in self.cards.iter_mut().rev().filter(|copies| copies.card == card) {
            let taken = left.min(copies.count);
            (copies.count, left) = (copies.count - taken, left - taken);
        }
        self.cards.retain(|copies| copies.count > 0);
    }
}

pub(super) fn check(cx: &mut Context) {
    let cards: Vec<Thing> = cx.env.program.things(KindId::CARD).collect();
    let dropped: Vec<Thing> = cards.iter().copied().filter(|&card| cx.is_dropped(card)).collect();
    dropped.iter().for_each(|&card| cx.env.fill(card, "dropped", true));
    let finished = |mut draft: Draft| {
        draft.cards.retain(|copies| !dropped.iter().any(|card| card.index == copies.card.name));
        draft.cards
    };
    let mut by_name = cards.clone();
    by_name.sort_by_cached_key(|&card| fold(cx.env.program.name(card)));
    cx.env.program.card_ranks = vec![0; cards.len()];
    (0..).zip(by_name).for_each(|(rank, card)| cx.env.program.card_ranks[card.index as usize] = rank);

    let decks: Vec<Draft> = cx.env.program.things(KindId::DECK).map(|deck| named_deck(cx, deck)).collect();
    let every: Vec<Piece> =
        cx.plan.items().filter_map(|(item, layer)| amends_every_deck(item, layer)).collect();
    cx.env.program.every_deck = every.iter().map(|piece| cx.plan.version(piece.span, piece.layer)).collect();
    if cx.env.program.kind(KindId::SEAT).things.is_empty() {
        every.iter().for_each(|piece| apply(cx, &mut Draft::poisoned(), piece, ""));
    }
    for pile in 0..cx.env.program.piles.len() {
        let (field, of) = (cx.env.program.piles[pile].field, cx.env.program.piles[pile].of);
        let is_seats_deck = of.kind == KindId::SEAT && cx.env.base_field(of.kind, "deck") == Some(field);
        let named = cx.field(field).deck.and_then(|name| cx.env.expect_thing(&[KindId::DECK], name));
        let draft = match named {
            _ if is_seats_deck => seats_deck(cx, of, named, &decks, &every),
            Some(deck) => decks[deck.index as usize].clone(),
            None => continue,
        };
        cx.env.program.piles[pile].cards = finished(draft);
    }
    cx.env.program.decks = decks.into_iter().map(finished).collect();
}

fn named_deck(cx: &mut Context, deck: Thing) -> Draft {
    let mut draft = Draft { is_poisoned: cx.source.things[deck].is_broken(), ..Draft::default() };
    for step in Vec::from_iter(cx.env.ancestry(deck)).into_iter().rev() {
        let entity = &cx.source.things[step];
        for (at, piece) in entity.pieces[entity.inherited..].iter().enumerate() {
            let from = if at == 0 { entity.name.clone() } else { cx.plan.origin(piece.layer).to_string() };
            apply(cx, &mut draft, piece, &from);
        }
        draft.miscount.take_if(|error| error.is_error()).into_iter().for_each(|error| cx.report.add(error));
    }
    draft
}

/// Its own deck, or its list's, or the usual one; and then what is done to every deck.
fn seats_deck(
    cx: &mut Context,
    seat: Thing,
    usual: Option<Thing>,
    decks: &[Draft],
    every: &[Piece],
) -> Draft {
    let listed = cx.env.stored(seat, "list").thing().and_then(|list| cx.env.stored(list, "deck").thing());
    let start = |deck: Option<Thing>| deck.map_or(Draft::poisoned(), |it| decks[it.index as usize].clone());
    let mut draft = listed.ok().or(usual).map_or_else(Draft::default, |deck| start(Some(deck)));
    let from = format!("the army \"{}\"", cx.env.program.name(seat));
    for (item, layer) in cx.source.things[seat].items() {
        match &item.kind {
            ItemKind::Key { key, values } if key.key == "deck" => {
                draft = match cx.constant(layer, &values[0], &Type::Thing(KindId::DECK), "A deck") {
                    Some(Value::None) => Draft::default(),
                    deck => start(deck.and_then(|deck| deck.thing().ok())),
                };
            }
            ItemKind::Declaration(Declaration { kind, parent, body, mode, .. }) if kind.key == "deck" => {
                let only_changes = counts(body).all(|count| count.sign != Sign::None);
                match parent {
                    Some(parent) => draft = start(cx.env.expect_thing(&[KindId::DECK], parent)),
                    None if *mode == Mode::Amend || only_changes => {}
                    None => draft = Draft::default(),
                }
                check_deck_items(cx, body);
                apply(cx, &mut draft, &Piece { items: body, layer, span: item.span }, &from);
            }
            _ => {}
        }
    }
    for piece in every {
        check_deck_items(cx, piece.items);
        apply(cx, &mut draft, piece, &cx.plan.origin(piece.layer).to_string());
    }
    draft.miscount.take().into_iter().for_each(|error| cx.report.add(error));
    draft
}

fn check_deck_items(cx: &Context, items: &[Item]) {
    for item in items {
        match &item.kind {
            ItemKind::Count(_) | ItemKind::Broken { .. } => {}
            ItemKind::Key { key, .. } if matches!(&*key.key, "total" | "text" | "source") => {}
            _ => {
                let help = "Write each as a number and a name: +1 \"Name\"";
                let message = "Only cards and their counts can stand here.";
                cx.report.error(Code::Misplaced, item.span, message, help);
            }
        }
    }
}

fn apply(cx: &mut Context, draft: &mut Draft, piece: &Piece, from: &str) {
    draft.is_poisoned |= is_broken(piece.items);
    let layer = &cx.plan.layers[piece.layer];
    let (is_amendment, is_supplied) = (layer.is_amendment, matches!(layer.origin, Origin::Supplement(_)));
    // A reader cannot edit a supplement or somebody's scenario to fit his own numbers, so they must not break one.
    let renumbered_at = draft.renumbered_at.filter(|_| !is_amendment);
    let excuse = |error: Diagnostic| match renumbered_at {
        None => Some(error),
        Some(_) if is_supplied => None,
        Some(at) => {
            let warning = Diagnostic { severity: Severity::Warning, ..error };
            Some(warning.label(at, "this has changed the deck that it starts from"))
        }
    };
    let mut set = HashMap::default();
    for count in counts(piece.items) {
        let span = count.count.span.to(count.name.span);
        let Some((card, number)) = counted_card(cx, count, piece.layer) else {
            draft.is_poisoned = true;
            continue;
        };
        if count.sign == Sign::None
            && let Some(first) = set.insert(card, span)
        {
            let help = "Keep one count, or write + before the second to add to the first.";
            let message = format!("\"{}\" is counted twice in this deck.", count.name.text);
            cx.report.repeated(message, span, first, help);
            draft.is_poisoned = true;
        }
        let has = draft.count(card);
        let by = if count.sign == Sign::None { number - has } else { number };
        if has + by < 0 && !draft.is_poisoned {
            let has = if has == 0 { "none".into() } else { format!("only {has}") };
            let message = format!("This takes {} \"{}\" out of a deck that has {has}.", -by, count.name.text);
            let help = "Take out fewer. A count of 0, with no sign, takes out however many there are.";
            let error = Diagnostic::error(Code::DeckCount, message).at(span).help(help);
            excuse(error).into_iter().for_each(|fault| cx.report.add(fault));
        }
        let is_too_many = draft.size as i64 + by > limits::PILE as i64;
        if is_too_many && !draft.is_poisoned {
            cx.report.add(EvalError::LargePile.diagnostic().at(span));
        }
        draft.is_poisoned |= (has + by < 0 && renumbered_at.is_none()) || is_too_many;
        draft.change(card, if is_too_many { 0 } else { by.max(-has) }, from);
    }
    if !cx.env.program.sources.is_bundled(piece.span) {
        draft.changed_at =
            counts(piece.items).next().map(|count| count.count.span.to(count.name.span)).or(draft.changed_at);
    }
    if is_amendment {
        (draft.renumbered_at, draft.changed_at) = (draft.changed_at.or(draft.renumbered_at), None);
    }
    if let Some(values) = key_values(piece.items, "total").last() {
        draft.miscount = miscount(cx, draft, &values[0], piece.layer, from).and_then(excuse);
    }
}

fn miscount(cx: &mut Context, draft: &Draft, total: &Expr, layer: usize, deck: &str) -> Option<Diagnostic> {
    let Some(Value::Whole(wanted)) = cx.constant(layer, total, &Type::Whole, "A total") else { return None };
    let size = Some(draft.size as i64).filter(|&size| size != wanted && !draft.is_poisoned)?;
    // A bundled total is not the author's claim, and he cannot edit it. It matters only if that deck is played.
    if let Some(change) = draft.changed_at.filter(|_| cx.env.program.sources.is_bundled(total.span)) {
        let message = format!("This leaves the deck \"{deck}\" with {size} cards, where it had {wanted}.");
        let help = format!("If that is what you mean, write: amend deck \"{deck}\" {{ total: {size} }}");
        return Some(Diagnostic::warning(Code::DeckTotal, message).at(change).help(help));
    }
    let verb = if size < wanted { "Add" } else { "Take out" };
    let help = format!("{verb} {}, or change the total to {size}.", wanted.abs_diff(size));
    let message = format!("This deck should have {wanted} cards, but it has {size}.");
    Some(Diagnostic::error(Code::DeckTotal, message).at(total.span).help(help))
}

/// A count's card, and its number with its sign.
fn counted_card(cx: &mut Context, count: &Count, layer: usize) -> Option<(Card, i64)> {
    let number = cx.constant(layer, &count.count, &Type::Whole, "A count");
    // A card that is dropped leaves the bundled decks that list it.
    let is_dropped = cx.report.absences.borrow().dropped.contains_key(&count.name.key);
    if is_dropped
        && (cx.env.program.sources.is_bundled(count.name.span) || cx.plan.layers[layer].is_amendment)
    {
        return None;
    }
    let thing = cx.env.expect_thing(&[KindId::CARD], &count.name)?;
    if let Some(item) = count.body.first() {
        let help = "Declare a card of your own: card \"New\" from \"Old\" { … }";
        cx.report.error(Code::Misplaced, item.span, "A card in a deck cannot be given keys.", help);
    }
    let argument = match (cx.env.program.declared(thing).takes, &count.args[..]) {
        (None, []) => 0,
        (Some(_), []) if count.sign == Sign::Minus => 0,
        (Some(kind), [arg]) => {
            cx.constant(layer, arg, &Type::Thing(kind), "A card's parameter")?.thing().ok()?.index + 1
        }
        (takes, _) => {
            wrong_card_arguments(cx, &count.name, takes);
            return None;
        }
    };
    let number = number?.whole().ok()?.clamp(-(1 << 31), 1 << 31);
    let number = if count.sign == Sign::Minus { -number } else { number };
    Some((Card { argument, ..Card::named(thing.index) }, number))
}

/// `cards { +1 "…", -1 "…" }`. What is taken out goes in the key of the same name with `_removed` after it.
pub(super) fn card_changes(
    cx: &mut Context,
    thing: Thing,
    field: FieldId,
    items: &[Item],
    layer: usize,
    previous: Ir,
) -> Ir {
    let name = cx.env.program.field(field).name.clone();

    check_deck_items(cx, items);
    let removed_key = format!("{name} removed");
    let mut lists = [previous.value().cloned().unwrap_or_default(), cx.env.stored(thing, &removed_key)]
        .map(|list| list.items().to_vec());
    for count in counts(items) {
        let Some((card, number)) = counted_card(cx, count, layer) else { continue };
        let list = &mut lists[usize::from(number < 0)];
        if list.len() as u64 + number.unsigned_abs() > limits::PILE as u64 {
            cx.report.add(EvalError::LargePile.diagnostic().at(count.count.span));
        } else if number < 0 && cx.env.base_field(thing.kind, &removed_key).is_none() {
            let help = "Take out the minus sign.";
            cx.report.error(Code::DeckCount, count.count.span, format!("`{name}` can only add cards."), help);
        } else {
            list.extend(std::iter::repeat_n(Value::Card(card), number.unsigned_abs() as usize));
        }
    }
    let [added, removed] = lists;
    cx.env.fill(thing, &removed_key, Value::list(removed));
    Ir::of(Value::list(added))
}

fn counts(items: &[Item]) -> impl Iterator<Item = &Count> {
    items.iter().filter_map(|item| if let ItemKind::Count(count) = &item.kind { Some(count) } else { None })
}

fn amends_every_deck(item: &Item, layer: usize) -> Option<Piece<'_>> {
    let amendment = declaration_of(item, "deck").filter(|it| it.mode == Mode::AmendEvery)?;
    Some(Piece { items: &amendment.body, layer, span: item.span })
}

/// A pile that nothing ever shuffles has no shuffled part, so indexing it is no draw.
pub(super) fn resolve_pile_reads(program: &Program, bodies: &mut [Body]) {
    let field_of = |ir: &Ir| if let Node::Get { field, .. } = ir.node { Some(field) } else { None };
    let mut shuffled: Vec<_> =
        program.piles.iter().filter(|pile| !pile.cards.is_empty()).map(|pile| pile.field).collect();
    for body in bodies.iter().filter(|body| body.uses.any_of(&[Builtin::Shuffle, Builtin::AddCards])) {
        body.ir.walk(&mut |ir| match &ir.node {
            Node::Builtin { builtin: Builtin::Shuffle, args } => shuffled.extend(field_of(&args[0])),
            Node::Builtin { builtin: Builtin::AddCards, args } => shuffled.extend(field_of(&args[2])),
            _ => {}
        });
    }
    fn resolve(ir: &mut Ir, is_plain: &impl Fn(&Ir) -> bool) {
        ir.each_child_mut(|arg| resolve(arg, is_plain));
        if let Node::Builtin { builtin: builtin @ Builtin::PileItem, args } = &mut ir.node
            && is_plain(&args[0])
        {
            *builtin = Builtin::Item;
            args[0] = Ir::builtin(Builtin::PileCards, [args[0].clone()], ir.span);
        }
    }
    let is_plain = |pile: &Ir| field_of(pile).is_some_and(|field| !shuffled.contains(&field));
    let readers = bodies.iter_mut().filter(|body| body.uses.any_of(&[Builtin::PileItem]));
    readers.for_each(|body| resolve(&mut body.ir, &is_plain));
}
