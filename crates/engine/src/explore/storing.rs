//! Stores the game as a position, and puts it back in one. Only what was written in between is looked at.

use std::sync::Arc;

use sabretache_model::Value;
use sabretache_model::facts::Cell;

use super::position::{Course, Key, Layout, Rest, find, refresh};
use super::{Explorer, Slice};
use crate::registers::copy_to;

impl Explorer {
    /// The number of the position that the game has stopped in. New ones are numbered in order, from 0.
    pub fn remember(&mut self) -> usize {
        self.write_key();
        self.positions.get_index_of(&self.key).unwrap_or_else(|| self.add_position())
    }

    pub(super) fn write_key(&mut self) {
        (self.key.stack, self.key.course) = (self.stack(), self.course());
        self.write_tracks();
        let (key, state) = (&mut self.key, &mut self.game.machine.state);
        let slice = if self.game.calling { &self.question } else { &self.set_up };
        let bearing = &self.stacks[key.stack].bearing;
        key.registers.resize_with(bearing.len(), Value::default);
        for (value, &register) in key.registers.iter_mut().zip(bearing) {
            copy_to!(value, &state.registers[register as usize]);
        }
        key.piles = slice.needs(Cell::Piles).then(|| self.piles.store(&mut state.piles));
        key.table = slice.needs(Cell::Table).then(|| self.tables.store(&mut state.table));
        key.rolled = state.rolled;
        refresh(&mut key.waiting, &state.waiting);
    }

    /// The number of the game's stack of frames.
    fn stack(&mut self) -> usize {
        let frames = &self.game.machine.state.frames;
        if let Some(known) = self.stacks.get_index_of(frames) {
            return known;
        }
        let slice = if self.game.calling { &self.question } else { &self.set_up };
        let mut layout = Layout::default();
        for (depth, frame) in frames.iter().enumerate() {
            // A call in progress will overwrite one of them.
            let (awaited, body) =
                (frames.get(depth + 1).and_then(|callee| callee.to), slice.body(frame.function));
            self.liveness.of(&self.program, frame.function).each(frame.pc, |register| {
                let bears = body.is_some_and(|body| body.live.before(frame.pc, register));
                let list = if bears { &mut layout.bearing } else { &mut layout.rest };
                list.extend((Some(register) != awaited).then_some(frame.base + register));
            });
            layout.size = (frame.base + self.program.function(frame.function).registers) as usize;
        }
        self.bytes +=
            size_of_val(&frames[..]) + size_of_val(&layout.bearing[..]) + size_of_val(&layout.rest[..]);
        self.stacks.insert_full(frames.clone(), layout).0
    }

    /// The number of the game's [`Course`].
    fn course(&mut self) -> usize {
        let Explorer { game, course, cells, .. } = self;
        let (state, slice) = (game.state(), if game.calling { &self.question } else { &self.set_up });
        let live = if slice.needs(Cell::InForce) { &state.live } else { &Value::None };
        let mut is_changed =
            refresh(&mut course.progress, &Some((state.stage, state.turn, state.over, game.calling)))
                | refresh(&mut course.periods, &state.periods)
                | refresh(&mut course.guards, &state.guards)
                | refresh(&mut course.decision, &state.decision)
                | refresh(&mut course.live, live);
        let revealed = state.revealed.iter().filter(|(slot, _)| needs(slice, cells, *slot));
        if !revealed.clone().eq(&course.revealed) {
            (course.revealed, is_changed) = (revealed.cloned().collect(), true);
        }
        if !self.fixed.get_index(course.fixed).is_some_and(|last| Arc::ptr_eq(last, &state.fixed)) {
            (course.fixed, is_changed) = (self.fixed.insert_full(state.fixed.clone()).0, true);
        }
        if !self.programs.get_index(course.program).is_some_and(|(_, last)| Arc::ptr_eq(last, &game.program))
        {
            let entry = self.programs.entry(game.program.made.clone());
            (course.program, is_changed) = (entry.index(), true);
            entry.or_insert_with(|| game.program.clone());
        }
        if !is_changed {
            return self.key.course;
        }
        self.courses.get_index_of(course).unwrap_or_else(|| {
            self.bytes += size_of::<Course>() + size_of_val(&course.periods[..]);
            self.courses.insert_full(course.clone()).0
        })
    }

    /// The needed tracks are those of the position last recalled, but for what has been written since.
    fn write_tracks(&mut self) {
        let Explorer { game, cells, reach, key: Key { tracks, .. }, .. } = self;
        let slice = if game.calling { &self.question } else { &self.set_up };
        let (values, written) = game.machine.state.tracks.with_written();
        match self.positions.get_index(self.recalled) {
            Some((key, _)) if self.courses[key.course].is_calling() == game.calling => {
                tracks.resize_with(key.tracks.len(), Default::default);
                for ((slot, value), from) in tracks.iter_mut().zip(&key.tracks) {
                    *slot = from.0;
                    refresh(value, &from.1);
                }
            }
            // The question needs other tracks than set-up does.
            other => {
                tracks.clear();
                written.extend(other.into_iter().flat_map(slots));
            }
        }
        written.sort_unstable();
        written.dedup();
        let is_needed = |&&slot: &&u32| needs(slice, cells, slot) && !(game.calling && reach.is_unread(slot));
        for &slot in written.iter().filter(is_needed) {
            let value = &values[slot as usize];
            match (find(tracks, slot), self.origin.0.tracks.get(slot as usize) == Some(value)) {
                (Ok(at), true) => _ = tracks.remove(at),
                (Ok(at), false) => copy_to!(&mut tracks[at].1, value),
                (Err(at), false) => tracks.insert(at, (slot, value.clone())),
                (Err(_), true) => {}
            }
        }
    }

    fn add_position(&mut self) -> usize {
        let (key, state) = (&self.key, &mut self.game.machine.state);
        let registers = self.stacks[key.stack].rest.iter().map(|&at| state.registers[at as usize].clone());
        let registers = registers.collect();
        let (values, written) = state.tracks.with_written();
        let mut others = Vec::from_iter(self.positions.get_index(self.recalled).into_iter().flat_map(slots));
        others.extend(&*written);
        others.sort_unstable();
        others.dedup();
        others.retain(|&slot| {
            find(&key.tracks, slot).is_err()
                && self.origin.0.tracks.get(slot as usize) != Some(&values[slot as usize])
        });
        let rest = Rest {
            registers,
            tracks: others.into_iter().map(|slot| (slot, values[slot as usize].clone())).collect(),
            piles: self.piles.store(&mut state.piles),
            table: self.tables.store(&mut state.table),
            live: state.live.clone(),
            revealed: state.revealed.clone(),
        };
        let tracks = key.tracks.iter().chain(&rest.tracks).map(|(_, value)| value);
        let values = tracks.chain(&key.registers).chain(&rest.registers);
        self.bytes += size_of::<(Key, Rest)>()
            + values.map(|value| size_of::<(u32, Value)>() + size_of_val(value.items())).sum::<usize>();
        self.positions.insert_full(key.clone(), rest).0
    }

    /// Puts the game back in a position.
    pub fn recall(&mut self, position: usize) {
        let Some((key, rest)) = self.positions.get_index(position) else { return };
        let Some((frames, layout)) = self.stacks.get_index(key.stack) else { return };
        let (course, state) = (&self.courses[key.course], &mut self.game.machine.state);
        state.frames.clone_from(frames);
        // A register that is not live may hold anything.
        if state.registers.len() < layout.size {
            state.registers.resize_with(layout.size, Value::default);
        }
        for (places, values) in [(&layout.bearing, &key.registers), (&layout.rest, &rest.registers)] {
            for (&at, value) in places.iter().zip(values) {
                copy_to!(&mut state.registers[at as usize], value);
            }
        }

        let (values, written) = state.tracks.with_written();
        if !Arc::ptr_eq(&self.game.program, &self.programs[course.program]) {
            self.game.program = self.programs[course.program].clone();
            values.resize(self.game.program.tracks.len(), Value::None);
        }
        let last = std::mem::replace(&mut self.recalled, position);
        if last != position {
            let (last, origin) =
                (self.positions.get_index(last).into_iter().flat_map(slots), &self.origin.0.tracks);
            for slot in written.drain(..).chain(last).map(|slot| slot as usize) {
                if let Some(to) = values.get_mut(slot) {
                    copy_to!(to, origin.get(slot).unwrap_or(&Value::None));
                }
            }
            for (slot, value) in key.tracks.iter().chain(&rest.tracks) {
                copy_to!(&mut values[*slot as usize], value);
            }
        }
        for slot in written.drain(..) {
            let own = [&key.tracks, &rest.tracks]
                .into_iter()
                .find_map(|tracks| Some(&tracks[find(tracks, slot).ok()?].1));
            let value = own.or(self.origin.0.tracks.get(slot as usize)).unwrap_or(&Value::None);
            if let Some(to) = values.get_mut(slot as usize) {
                copy_to!(to, value);
            }
        }

        self.piles.fetch(rest.piles, &mut state.piles);
        self.tables.fetch(rest.table, &mut state.table);
        if !Arc::ptr_eq(&state.fixed, &self.fixed[course.fixed]) {
            state.fixed = self.fixed[course.fixed].clone();
        }
        refresh(&mut state.live, &rest.live);
        refresh(&mut state.revealed, &rest.revealed);
        refresh(&mut state.waiting, &key.waiting);
        course.restore(state);
        (state.rolled, self.game.calling) = (key.rolled, course.is_calling());
        self.game.machine.steps = 0;
    }
}

/// Those in which a position differs from the first.
fn slots<'a>((key, rest): (&'a Key, &'a Rest)) -> impl Iterator<Item = u32> {
    key.tracks.iter().chain(&rest.tracks).map(|&(slot, _)| slot)
}

/// A slot that has been added since the first position is taken to be needed.
#[inline]
fn needs(slice: &Slice, cells: &[Cell], slot: u32) -> bool {
    cells.get(slot as usize).is_none_or(|&cell| slice.needs(cell))
}
