//! The deck lists, and one card more or fewer in one of them.

use sabretache_ide::{Edit, unquoted};
use sabretache_model::{Card, Copies, Key, KindId, Program, Thing};
use sabretache_rosters::{DeckList, DeckLists};
use sabretache_source::{Span, fold, one_line};
use sabretache_syntax::ast::{Count, ExprKind, Item, ItemKind, Mode, Sign};
use sabretache_syntax::quote;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::forces;
use super::inputs::{Choice, things_of};
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, TextsRequest};
use crate::rewrite::{entries, things};

/// Where a list's cards are declared.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DeckId {
    /// In the seat of this number, whose draw pile it is.
    Seat(u32),
    Named(u32),
}

/// A card, and whom it is for, as [`Card`] numbers them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CardId {
    index: u32,
    argument: u32,
}

#[derive(Serialize)]
pub struct Decks {
    decks: Vec<Deck>,
    /// The cards that can be added to one.
    cards: Vec<(Choice, CardId)>,
}

#[derive(Serialize)]
struct Deck {
    /// None if only rules put cards in it.
    id: Option<DeckId>,
    name: String,
    total: u32,
    lines: Vec<Line>,
    /// What set-up will change.
    setup: Vec<String>,
}

#[derive(Serialize)]
struct Line {
    card: CardId,
    name: String,
    text: String,
    is_own: bool,
    count: u32,
    /// How many of them the muster has added, which cannot be taken out here.
    least: u32,
    from: String,
}

/// How many of one card a deck has.
#[derive(Serialize)]
pub struct Holding {
    deck: DeckId,
    name: String,
    card: CardId,
    count: u32,
    least: u32,
}

impl CardId {
    fn of(card: Card) -> CardId {
        CardId { index: card.name, argument: card.argument }
    }
}

impl DeckId {
    fn of(draft: &Draft, list: &DeckList) -> Option<DeckId> {
        let program = draft.program();
        let named = |name: &str| program.find(KindId::DECK, name).map(|deck| DeckId::Named(deck.index));
        let Some(pile) = list.pile else { return named(&list.name) };
        if list.is_main && (draft.has_troops() || !program.piles[pile as usize].cards.is_empty()) {
            return list.seat.map(DeckId::Seat);
        }
        let declaration =
            entries::path_to(draft.project(), program.field(program.piles[pile as usize].field).span)
                .pop()?;
        let ItemKind::State(state) = &declaration.kind else { return None };
        named(&sabretache_syntax::words_of(&state.body, "deck"))
    }

    /// What is in it before any rule has run.
    fn declared(self, program: &Program) -> Option<&[Copies]> {
        match self {
            DeckId::Named(deck) => program.decks.get(deck as usize).map(Vec::as_slice),
            DeckId::Seat(index) => {
                let field = program.find_field(KindId::SEAT, Key::Deck)?;
                let mut piles = program.piles.iter();
                piles.find(|pile| pile.field == field && pile.of.index == index).map(|pile| &pile.cards[..])
            }
        }
    }

    fn count(self, program: &Program, card: CardId) -> u32 {
        let copies = self.declared(program).unwrap_or_default().iter();
        copies
            .filter(|it| (it.card.name, it.card.argument) == (card.index, card.argument))
            .map(|it| it.count)
            .sum()
    }
}

fn decks(draft: &Draft) -> Vec<Deck> {
    let program = draft.program();
    let deck = |list: DeckList| {
        let id = DeckId::of(draft, &list);
        let line = |line: &sabretache_rosters::Line| Line {
            card: CardId::of(line.card),
            name: line.name.clone(),
            text: one_line(&line.text),
            is_own: draft.is_own(program.declared(line.card.thing()).span),
            count: line.count(),
            least: line.count().saturating_sub(id.map_or(0, |id| id.count(program, CardId::of(line.card)))),
            from: line.sources(),
        };
        Deck {
            id,
            total: list.total(),
            lines: list.cards.iter().map(line).collect(),
            name: list.name,
            setup: list.setup,
        }
    };
    draft.scene().map(|scene| DeckLists::of(scene).0.into_iter().map(deck).collect()).unwrap_or_default()
}

pub fn show(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Decks> {
    let draft = &Draft::sound(folder, &texts)?;
    let program = draft.program();
    if draft.scene().is_none() {
        draft.scenario.scene()?;
    }
    let plain = |choice: Choice| {
        let card = program
            .find(KindId::CARD, &choice.value)
            .filter(|&card| program.declared(card).takes.is_none())?;
        Some((choice, CardId::of(Card::named(card.index))))
    };
    Ok(Decks {
        decks: decks(draft),
        cards: things_of(program, KindId::CARD).into_iter().filter_map(plain).collect(),
    })
}

/// One for each deck that can be changed. A card that is for somebody has one for each such copy that there is.
pub fn holding(draft: &Draft, card: Thing) -> Vec<Holding> {
    let (mut all, is_plain) = (Vec::new(), draft.program().declared(card).takes.is_none());
    for (deck, Deck { name, lines, .. }) in decks(draft).into_iter().filter_map(|deck| Some((deck.id?, deck)))
    {
        let lines: Vec<&Line> = lines.iter().filter(|line| line.card.index == card.index).collect();
        if lines.is_empty() && is_plain {
            all.push(Holding {
                deck,
                name: name.clone(),
                card: CardId::of(Card::named(card.index)),
                count: 0,
                least: 0,
            });
        }
        for Line { card, name: whose, count, least, .. } in lines {
            let name = if is_plain { name.clone() } else { format!("{name}: {whose}") };
            all.push(Holding { deck, name, card: *card, count: *count, least: *least });
        }
    }
    all
}

pub fn is_deck(item: &Item) -> bool {
    matches!(&item.kind, ItemKind::Declaration(it) if it.kind.key == "deck")
}

fn counts(holder: &Item) -> impl DoubleEndedIterator<Item = (Span, &Count)> {
    entries::body(holder).iter().filter_map(|item| {
        if let ItemKind::Count(count) = &item.kind { Some((item.span, count)) } else { None }
    })
}

/// A count's number with its sign, unless it is worked out.
fn number(count: &Count) -> Option<i64> {
    let ExprKind::Whole(number) = count.count.kind else { return None };
    Some(if count.sign == Sign::Minus { -number } else { number })
}

/// Keeps a deck's `total` true.
fn retotalled(holder: &Item, by: i64) -> Option<Edit> {
    let ItemKind::Key { values, .. } = &entries::key(holder, "total")?.kind else { return None };
    let ExprKind::Whole(total) = values.first()?.kind else { return None };
    Some(Edit { span: values[0].span, text: (total + by).to_string() })
}

/// Takes some counts out of a deck, and the deck's own declaration out of an army if that says no more.
pub fn without(draft: &Draft, holder: &Item, gone: &[Span]) -> Vec<Edit> {
    let (project, ItemKind::Declaration(deck)) = (draft.project(), &holder.kind) else { return Vec::new() };
    let total = entries::key(holder, "total").filter(|_| deck.mode == Mode::Amend).map(|total| total.span);
    let is_emptied = entries::is_emptied(project, holder, &[gone, total.as_slice()].concat());
    match (&deck.name, &deck.parent) {
        (None, Some(parent)) if is_emptied => {
            vec![Edit { span: holder.span, text: format!("deck: {}", project.sources.text(parent.span)) }]
        }
        (name, _) if is_emptied && (name.is_none() || deck.mode == Mode::Amend) => {
            vec![entries::removed(project, holder.span)]
        }
        _ => {
            let cards: i64 = counts(holder)
                .filter(|(span, _)| gone.contains(span))
                .filter_map(|(_, count)| number(count))
                .sum();
            entries::without(project, holder, gone).into_iter().chain(retotalled(holder, -cards)).collect()
        }
    }
}

/// An army's cards are changed in the army, so that no other's are.
pub fn deal(draft: &Draft, &deck: &DeckId, &id: &CardId, by: i32) -> HttpResult<Vec<Edit>> {
    let (program, card) = (draft.program(), Card { name: id.index, argument: id.argument, copy: 0 });
    let takes = program.kind(KindId::CARD).things.get(id.index as usize).map(|card| card.takes);
    let arguments = takes.map(|takes| takes.map_or(0, |kind| program.things(kind).len()));
    let size = deck.declared(program).filter(|_| arguments.is_some_and(|most| id.argument as usize <= most));
    let size: u32 = size
        .ok_or_else(|| HttpError::conflict("That is no longer in the scenario."))?
        .iter()
        .map(|it| it.count)
        .sum();
    let had = i64::from(deck.count(program, id));
    let by = i64::from(by).max(-had);
    if by == 0 {
        return Ok(Vec::new());
    }
    let argument =
        program.card_argument(card).map(|it| format!("({})", quote(program.name(it)))).unwrap_or_default();
    let entry = format!("{by:+} {}{argument}", quote(program.name(card.thing())));

    let edits = match deck {
        DeckId::Named(index) => {
            let thing = Thing { kind: KindId::DECK, index };
            let mut versions = program
                .declared(thing)
                .versions
                .iter()
                .filter_map(|it| entries::item_at(draft.project(), it.span));
            let total = versions
                .any(|it| entries::key(it, "total").is_some())
                .then(|| format!("total: {}", i64::from(size) + by));
            match things::declarations(&draft.scenario, thing).pop() {
                Some(holder) => changed(draft, holder, card, by, &entry),
                None => things::amended(&draft.scenario, thing, &[&[entry][..], total.as_slice()].concat())
                    .into_iter()
                    .collect(),
            }
        }
        DeckId::Seat(index) => {
            let seat = Thing { kind: KindId::SEAT, index };
            let own = things::declarations(&draft.scenario, seat).into_iter().flat_map(entries::body);
            let is_named = |item: &Item| matches!(&item.kind, ItemKind::Key { key, .. } if key.key == "deck");
            match own.rev().find(|item| is_deck(item) || is_named(item)) {
                Some(holder) if is_deck(holder) => changed(draft, holder, card, by, &entry),
                Some(key) => {
                    let name = entries::value_span(key).map_or("", |span| program.sources.text(span));
                    vec![Edit { span: key.span, text: format!("deck from {name} {{ {entry} }}") }]
                }
                None => forces::with_entry(draft, seat, &format!("deck {{ {entry} }}"), |item| {
                    matches!(item.kind, ItemKind::Key { .. })
                }),
            }
        }
    };
    let after = draft.checked(&edits);
    let is_done = after.as_ref().is_ok_and(|after| i64::from(deck.count(after.program(), id)) == had + by);
    let names = |holder: &&Item| counts(holder).any(|(_, count)| is_of(draft, count, card));
    let mut for_all = program.every_deck.iter().filter_map(|it| entries::item_at(draft.project(), it.span));
    match for_all.rfind(names).filter(|_| !is_done) {
        Some(holder) => Err(HttpError::new(format!(
            "The number of \"{}\" is settled for every deck at once, by {} ({}).",
            program.card_name(card),
            program
                .every_deck
                .iter()
                .find(|it| it.span == holder.span)
                .map(|it| it.origin.to_string())
                .unwrap_or_default(),
            program.sources.place(holder.span)
        ))),
        None => after.map(|_| edits),
    }
}

fn is_of(draft: &Draft, count: &Count, card: Card) -> bool {
    let program = draft.program();
    let written = count.args.first().map(|argument| fold(&unquoted(program.sources.text(argument.span))));
    program.find(KindId::CARD, &count.name.text) == Some(card.thing())
        && written == program.card_argument(card).map(|it| fold(program.name(it)))
}

/// Changes the card's last count in a deck, or else adds `entry`.
fn changed(draft: &Draft, holder: &Item, card: Card, by: i64, entry: &str) -> Vec<Edit> {
    let last = counts(holder).rfind(|(_, count)| is_of(draft, count, card));
    let Some((span, count, number)) = last.and_then(|(span, count)| Some((span, count, number(count)? + by)))
    else {
        let added = entries::with_item(draft.project(), holder, entry, |item| {
            matches!(item.kind, ItemKind::Count(_))
        });
        return added.into_iter().chain(retotalled(holder, by)).collect();
    };
    let text = match count.sign {
        Sign::None => number.to_string(),
        _ if number == 0 => return without(draft, holder, &[span]),
        _ => format!("{number:+}"),
    };
    [Edit { span: Span { end: count.count.span.end, ..span }, text }]
        .into_iter()
        .chain(retotalled(holder, by))
        .collect()
}
