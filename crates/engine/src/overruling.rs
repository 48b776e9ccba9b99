//! Changes that are made from outside the rules, by players who say that things stand otherwise.

use sabretache_model::{Builtin, Card, FieldId, SeenBy, Thing, Value};

use crate::Game;

impl Game {
    /// Sets a track, and [interjects](Game::interject) its `changed` rule, as an assignment would call it.
    pub fn set_track(&mut self, id: FieldId, of: Thing, value: Value) {
        let (program, is_yes) = (self.program.clone(), value.is_yes());
        let (field, state) = (program.field(id), &mut self.machine.state);
        state.tracks.set(field.base + of.index, value);
        if field.hides() {
            state.hidden_has_changed(&program, of, is_yes);
        }
        if let Some(rule) = program.changed_rule(field) {
            self.interject(rule, (of != Thing::GAME).then_some(of.into()).as_slice());
        }
    }

    /// Puts a card, or a new copy if it is a mere name, on a pile or out of the game, and gives the copy.
    /// A pile that nobody can see into is then shuffled. It is none if the pile is full.
    pub fn put_card(&mut self, card: Card, to: Option<u32>) -> Option<Card> {
        let (program, state) = (&self.program, &mut self.machine.state);
        let copy = state.copy_of(card, None);
        state.move_card(program, copy, to).ok()?;
        if let Some(pile) = to.filter(|&pile| program.piles[pile as usize].seen_by == SeenBy::None) {
            let args = [&Value::Pile(pile), &Value::None, &Value::None, &Value::None];
            state.change_cards(program, Builtin::Shuffle, args).ok()?;
        }
        Some(copy)
    }
}
