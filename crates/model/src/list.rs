//! A list of values.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::{Shared, Value};

/// Its items are shared until one of those who hold it changes them. Most lists are empty, and those own nothing.
#[derive(Clone, Default)]
pub struct List(Option<Shared<Vec<Value>>>);

impl List {
    /// The items, which are copied first if they are shared.
    #[inline]
    pub fn make_mut(&mut self) -> &mut Vec<Value> {
        Shared::make_mut(self.0.get_or_insert_with(|| Shared::new(Vec::with_capacity(8))))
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

impl From<Vec<Value>> for List {
    #[inline]
    fn from(items: Vec<Value>) -> List {
        List((!items.is_empty()).then(|| Shared::new(items)))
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
