//! Works out the keys of the quick reference, in a game that has yet to be set up and so has none of set-up's secrets.

use sabretache_bots::Driver;
use sabretache_engine::{Game, RuntimeError};
use sabretache_model::{FunctionId, Key, Thing, Value};
use sabretache_rosters::Scene;

pub(super) struct Enquiry<'a> {
    scene: &'a Scene,
    game: Game,
}

impl<'a> Enquiry<'a> {
    pub fn new(scene: &'a Scene) -> Enquiry<'a> {
        Enquiry { scene, game: scene.checked.clone() }
    }

    /// What a function gives, unless a die or a choice has a say in it.
    pub fn call(&mut self, function: FunctionId, args: &[Value]) -> Result<Option<Value>, RuntimeError> {
        let mut driver = Driver::new(1, Vec::new());
        let value = driver.call(&mut self.game, function, args).map(|it| (driver.actions == 0).then_some(it));
        if !matches!(value, Ok(Some(_))) {
            self.game = self.scene.checked.clone();
        }
        value
    }

    /// What a formula gives, if that can be told. A fault in an author's own is his to mend. One in a bundled formula
    /// comes of rules that it was not written for, and must not stop the printing.
    pub fn key(&mut self, of: Thing, key: Key) -> Result<Option<Value>, RuntimeError> {
        let program = self.scene.program();
        let function = program
            .find_field(of.kind, key)
            .and_then(|it| program.field(it).functions.get(of.index as usize));
        let Some(&function) = function else { return Ok(None) };
        let is_own = self.scene.written(of, key).is_some_and(|span| !program.sources.is_bundled(span));
        self.call(function, &[of.into()]).or_else(|fault| if is_own { Err(fault) } else { Ok(None) })
    }

    /// Whether a condition holds. One that cannot be told is taken to, so that nothing is left out in error.
    pub fn is_so(&mut self, of: Thing, key: Key) -> Result<bool, RuntimeError> {
        Ok(self.key(of, key)?.is_none_or(|it| it.is_yes()))
    }
}
