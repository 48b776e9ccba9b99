//! A game with all that one seat does not know taken out of it, so that whatever is tried there gives nothing away.

use sabretache_model::{FieldId, KindId, SeenBy, Storage, Thing, Value};

use crate::Game;

impl Game {
    /// A copy in which each secret is as the seat was last told or else as it starts, and which lacks the enemy's
    /// hidden units, the cards that he holds, and what he has in force unseen.
    pub fn as_known_by(&self, seat: u32) -> Game {
        let (mut copy, program) = (self.clone(), &*self.program);
        let state = &mut copy.machine.state;
        state.veil(program, &Thing { kind: KindId::SEAT, index: seat }.into());

        let secrets = (0..).map(FieldId).zip(&program.fields).filter(|(id, field)| {
            let is_place = program.hiding.binds_rules && program.hiding.at.contains(id);
            field.seen_by != SeenBy::All
                && !is_place
                && !matches!(field.storage, Storage::Formula | Storage::Pile)
        });
        for (id, field) in secrets {
            for of in program.things(field.kind).filter(|&of| !self.knows(seat, id, of)) {
                let guess = self.told(seat, id, of).unwrap_or(&field.default);
                _ = state.set(program, id, &of.into(), guess.clone());
            }
        }
        for (pile, _) in (0..).zip(&program.piles).filter(|(_, pile)| pile.seen_by == SeenBy::Owner) {
            for card in self.cards(pile, None).into_iter().filter(|&card| !self.knows_card(seat, card)) {
                _ = state.move_card(program, card, None);
            }
        }
        let entries = self.state().live.items().iter().zip(self.in_force());
        let known = entries.filter(|&(_, [what, owner, _])| self.knows_in_force(seat, what, owner));
        state.live = Value::list(known.map(|(entry, _)| entry.clone()));
        copy
    }

    /// Characterizations and stratagems are their owner's secret, as is a card that lies face down.
    pub fn knows_in_force(&self, seat: u32, what: &Value, owner: &Value) -> bool {
        let is_open = what.thing().is_ok_and(|it| matches!(it.kind, KindId::CARD | KindId::CONDITION))
            && what.card().ok().is_none_or(|card| self.knows_card(seat, card));
        is_open || owner.index() == Some(seat)
    }
}
