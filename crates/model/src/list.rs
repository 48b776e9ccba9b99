//! A list of values.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::spares::{drop_items, new_items};
use crate::{Shared, Value};

/// Its items are shared until one of those who hold it changes them. Most lists are empty, and those own nothing.
#[derive(Clone, Default)]
pub struct List(Option<Shared<Vec<Value>>>);

impl List {
    /// The items, which are copied first if they are shared.
    #[inline]
    pub fn make_mut(&mut self) -> &mut Vec<Value> {
        if self.is_shared() {
            self.unshare();
        }
        Shared::make_mut(self.0.get_or_insert_with(new_items))
    }

    #[inline(never)]
    fn unshare(&mut self) {
        *self = self.iter().cloned().collect();
    }

    /// Whether [`List::make_mut`] would copy them.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|items| !items.is_unique())
    }

    /// Whether the two are one list, and not just alike.
    #[inline]
    pub fn ptr_eq(&self, other: &List) -> bool {
        std::ptr::eq(&**self, &**other)
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        self.0.as_ref().map_or(&[], |items| items)
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(drop_items);
    }
}

impl FromIterator<Value> for List {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> List {
        let mut items = items.into_iter();
        List(items.next().map(|first| {
            let mut list = new_items();
            let own = Shared::make_mut(&mut list);
            own.push(first);
            own.extend(items);
            list
        }))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.ptr_eq(other) || **self == **other
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl fmt::Debug for List {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
