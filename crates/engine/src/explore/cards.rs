//! For a question about a few cards, treats as one those that neither it nor any rule tells apart.

use std::collections::HashSet;

use indexmap::IndexMap;
use sabretache_model::{Builtin, Card, FieldId, FunctionId, KindId, Op, Program, Storage, Value};

use super::Explorer;
use super::liveness::operands;
use super::relevance::{Cell, Relevance, Scope};
use crate::state::Waiting;
use crate::{Game, Source};

/// What the ops that are kept can find out about a card.
pub(super) struct Likeness {
    /// The names that they mention.
    named: HashSet<u32>,
    /// The fields of a card that they read.
    fields: Vec<FieldId>,
    /// The piles whose top they ask for. None stands for any.
    topped: HashSet<Option<FieldId>>,
}

/// Some cards being taken from the shuffled part of a pile, in no order that matters.
pub struct Deal {
    pub count: usize,
    /// The cards to choose among, in groups whose members are alike.
    pub groups: Vec<Vec<Card>>,
    from: u32,
    /// The empty pile that several are moved to at once.
    to: Option<u32>,
}

impl Likeness {
    fn new(game: &Game, relevance: &Relevance, wanted: &[Card]) -> Likeness {
        let program = &*game.program;
        let named = wanted.iter().map(|card| card.name).collect();
        let mut likeness = Likeness { named, fields: Vec::new(), topped: HashSet::new() };
        for (function, pc) in relevance.kept(program) {
            let op = &function.ops[pc];
            match op {
                Op::Builtin { builtin: Builtin::AddCards, .. } => continue,
                Op::Builtin { builtin: Builtin::Top, .. } => {
                    let pile = function.ops[..pc].last().and_then(|op| relevance.field_read(op));
                    likeness.topped.insert(pile.filter(|&pile| program.field(pile).storage == Storage::Pile));
                }
                _ => {}
            }
            let constants = operands(function, op).filter(|operand| operand.is_constant());
            constants.for_each(|constant| likeness.mention(&program.constants[constant.index()]));
            likeness.fields.extend(relevance.field_read(op));
        }
        likeness.fields.sort_by_key(|field| field.0);
        likeness.fields.dedup();
        for id in
            likeness.fields.clone().into_iter().filter(|&id| program.field(id).storage != Storage::Formula)
        {
            program.things(program.field(id).kind).for_each(|thing| likeness.mention(game.slot(id, thing)));
        }
        likeness.fields.retain(|&field| program.field(field).kind == KindId::CARD);
        likeness
    }

    fn mention(&mut self, value: &Value) {
        match value {
            Value::Card(card) => drop(self.named.insert(card.name)),
            Value::Record(record) => record.parts.iter().for_each(|part| self.mention(part)),
            other => other.items().iter().for_each(|item| self.mention(item)),
        }
    }

    fn traits(&self, game: &Game, card: Card) -> Vec<Value> {
        let program = &*game.program;
        let mut line = std::iter::successors(Some(card.name), |&name| {
            program.declared(Card::named(name).thing()).parent
        });
        let name = line.find(|name| self.named.contains(name)).map(|_| Value::Card(card.face()));
        let read = |&field: &FieldId| match program.field(field).functions.get(card.name as usize) {
            Some(&function) => formula(program, function),
            None => game.slot(field, card.thing()).clone(),
        };
        let marks = game.state().piles.marks(card).iter();
        let marks = marks.flat_map(|(field, value)| [i64::from(field.0).into(), value.clone()]);
        self.fields
            .iter()
            .map(read)
            .chain([name.into(), i64::from(card.argument).into()])
            .chain(marks)
            .collect()
    }
}

/// A formula's value if it is a constant, or else something that stands for its code.
fn formula(program: &Program, function: FunctionId) -> Value {
    match program.function(function).ops.first() {
        Some(Op::Return { value }) if value.is_constant() => program.constants[value.index()].clone(),
        _ => Value::list([Value::None, i64::from(function.0).into()]),
    }
}

impl Explorer {
    /// For a question about where some cards lie once the roots have run, which never call the dormant functions.
    pub fn following(game: Game, roots: &[FunctionId], dormant: &[FunctionId], cards: &[Card]) -> Explorer {
        let mut explorer = Explorer::within(game, &Scope { roots, dormant, wanted: Some(Cell::Piles) });
        explorer.likeness = Some(Likeness::new(&explorer.game, &explorer.relevance, cards));
        explorer
    }

    /// The chance at hand as a deal, if it is a draw from a pile and the question is about cards.
    pub fn deal(&self) -> Option<Deal> {
        let (likeness, chance) = self.likeness.as_ref().zip(self.game.chance())?;
        let Source::Pile(from) = chance.source else { return None };
        let mut groups: IndexMap<Vec<Value>, Vec<Card>> = IndexMap::new();
        for card in (0..chance.size).map(|at| self.game.state().piles.shuffled(from, at)) {
            groups.entry(likeness.traits(&self.game, card)).or_default().push(card);
        }
        let is_unordered = |&(_, to): &(usize, u32)| {
            let piles = &self.game.state().piles;
            let is_topped = [None, Some(self.program.piles[to as usize].field)]
                .iter()
                .any(|pile| likeness.topped.contains(pile));
            piles.len(to) == 0 && piles.len(from) == chance.size && !is_topped
        };
        let (count, to) = self.move_at_hand().filter(is_unordered).unzip();
        Some(Deal {
            count: count.unwrap_or(1).min(chance.size),
            groups: groups.into_values().collect(),
            from,
            to,
        })
    }

    /// How many cards the waiting op moves, and where to, if it is a `move`.
    fn move_at_hand(&self) -> Option<(usize, u32)> {
        let state = self.game.state();
        let frame = state.frames.last()?;
        let function = self.program.function(frame.function);
        let Op::Builtin { builtin: Builtin::MoveFrom, args, .. } = function.ops[frame.pc as usize] else {
            return None;
        };
        let arg = |n: usize| {
            let operand = function.args(args).get(n)?;
            match operand.is_constant() {
                true => self.program.constants.get(operand.index()),
                false => state.registers.get(frame.base as usize + operand.index()),
            }
        };
        Some((arg(0)?.whole().ok()? as usize, arg(3)?.pile().ok()?))
    }

    /// Settles a deal by taking so many from each group.
    pub fn take(&mut self, deal: &Deal, counts: &[usize]) {
        let state = &mut self.game.machine.state;
        for &card in deal.groups.iter().zip(counts).flat_map(|(group, &count)| &group[..count]) {
            state.piles.deal(&self.program, card, deal.from, deal.to);
        }
        if let Some(frame) = state.frames.last_mut().filter(|_| deal.to.is_some()) {
            frame.pc += 1;
        }
        state.waiting = Waiting::Nothing;
    }
}
