//! Lists and orders that are done with are kept for the next ones, so that those are made in memory which is still in the
//! processor's cache. A game makes and drops dozens at each decision.

use std::cell::RefCell;
use std::mem;
use std::thread::LocalKey;

use crate::{Order, Shared, Value};

/// Each is shared with nothing, and holds nothing that needs dropping.
type Spares<T> = RefCell<Vec<Shared<T>>>;

thread_local! {
    static LISTS: Spares<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static ORDERS: Spares<Order> = const { RefCell::new(Vec::new()) };
}

/// How many items a new list has room for.
const ROOM: usize = 8;

#[inline(always)]
fn take<T>(spares: &'static LocalKey<Spares<T>>) -> Option<Shared<T>> {
    spares.try_with(|spares| spares.borrow_mut().pop()).ok().flatten()
}

#[inline(always)]
fn keep<T>(spares: &'static LocalKey<Spares<T>>, spare: Shared<T>) {
    const MOST: usize = 256;
    _ = spares.try_with(|spares| {
        if spares.borrow().len() < MOST {
            spares.borrow_mut().push(spare);
        }
    });
}

#[inline]
pub(crate) fn new_items() -> Shared<Vec<Value>> {
    take(&LISTS).unwrap_or_else(|| Shared::new(Vec::with_capacity(ROOM)))
}

#[inline(never)]
pub(crate) fn drop_items(mut items: Shared<Vec<Value>>) {
    let Some(own) = Shared::get_mut(&mut items) else { return };
    own.drain(..).for_each(Value::discard);
    if (ROOM..=4 * ROOM).contains(&own.capacity()) {
        keep(&LISTS, items);
    }
}

#[inline(always)]
fn new_order(fill: impl FnOnce(&mut Order)) -> Shared<Order> {
    let mut order = take(&ORDERS).unwrap_or_else(|| Shared::new(Order::new(0)));
    fill(Shared::make_mut(&mut order));
    order
}

#[inline(always)]
fn drop_order(mut order: Shared<Order>) {
    let Some(own) = Shared::get_mut(&mut order) else { return };
    own.parts.iter_mut().for_each(Value::empty);
    keep(&ORDERS, order);
}

impl Order {
    /// One with nothing filled in.
    #[inline(never)]
    pub fn blank(action: u32) -> Shared<Order> {
        new_order(|own| mem::forget(mem::replace(own, Order::new(action))))
    }

    /// One like this, which nothing else holds.
    #[inline(never)]
    pub fn unshared(&self) -> Shared<Order> {
        new_order(|own| {
            (own.action, own.known) = (self.action, self.known);
            for (part, value) in own.parts.iter_mut().zip(&self.parts) {
                mem::forget(mem::replace(part, value.clone()));
            }
        })
    }
}

impl Value {
    /// Drops it, with no call at all if it is plain.
    #[inline(always)]
    pub fn discard(mut self) {
        self.empty();
        mem::forget(self);
    }

    /// Drops whatever it owns, and so leaves it plain.
    #[inline(always)]
    pub fn empty(&mut self) {
        if !self.is_plain() {
            self.release();
        }
    }

    #[cold]
    #[inline(never)]
    fn release(&mut self) {
        match mem::take(self) {
            Value::List(items) => drop(items),
            Value::Order(order) => drop_order(order),
            other => drop(other),
        }
    }
}
