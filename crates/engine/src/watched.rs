//! Parts of the state that notice when they are written to, so that a snapshot need not look at the rest.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use sabretache_model::Value;

/// A record of writes. It is no part of the game, so any two are equal.
#[derive(Clone, Debug, Default)]
struct Trace<T>(T);

impl<T> PartialEq for Trace<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Trace<T> {}

impl<T> Hash for Trace<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watched<T> {
    value: T,
    touched: Trace<bool>,
}

impl<T> Watched<T> {
    pub fn new(value: T) -> Watched<T> {
        Watched { value, touched: Trace(true) }
    }

    /// Whether it may have changed since this was last asked.
    pub fn was_touched(&mut self) -> bool {
        std::mem::take(&mut self.touched.0)
    }
}

impl<T> Deref for Watched<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Watched<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.touched.0 = true;
        &mut self.value
    }
}

/// The values of the tracks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slots {
    values: Vec<Value>,
    /// The slots that have been written, once somebody has asked.
    written: Trace<Option<Vec<u32>>>,
}

impl Slots {
    pub fn new(values: Vec<Value>) -> Slots {
        Slots { values, written: Trace(None) }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Value> {
        let value = self.values.get_mut(slot)?;
        if let Some(written) = &mut self.written.0 {
            written.push(slot as u32);
        }
        Some(value)
    }

    #[inline]
    pub fn set(&mut self, slot: u32, value: Value) {
        if let Some(old) = self.get_mut(slot as usize) {
            *old = value;
        }
    }

    /// Adds slots, which count as written.
    pub fn extend(&mut self, more: &[Value]) {
        let added = self.values.len() as u32..(self.values.len() + more.len()) as u32;
        self.written.0.iter_mut().for_each(|written| written.extend(added.clone()));
        self.values.extend_from_slice(more);
    }

    /// The values, and the slots that have been written since the first time that this was called.
    pub fn with_written(&mut self) -> (&mut Vec<Value>, &mut Vec<u32>) {
        (&mut self.values, self.written.0.get_or_insert_default())
    }
}

impl Deref for Slots {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.values
    }
}
