//! What a file says inside `amend supplement "name" { … }`.

use super::{Declaration, File, Item, ItemKind, Mode, Name};

/// What stands directly inside one pair of those braces.
pub struct Amendment<'a> {
    /// The supplement that it names, after any whose braces it stands in. It applies only if all are loaded.
    pub supplements: Vec<&'a Name>,
    pub items: Vec<&'a Item>,
}

impl Item {
    /// The name and the contents of an `amend supplement`, unless it gives keys to the supplement's heading.
    pub fn amended_supplement(&self) -> Option<(&Name, &[Item])> {
        let is_key = |item: &Item| match &item.kind {
            ItemKind::Declaration(inner) => inner.mode == Mode::New && inner.name.is_none(),
            other => matches!(other, ItemKind::Key { .. }),
        };
        match &self.kind {
            ItemKind::Declaration(Declaration {
                mode: Mode::Amend, kind, name: Some(name), body, ..
            }) if kind.key == "supplement" && !body.iter().any(is_key) => Some((name, body)),
            _ => None,
        }
    }
}

impl File {
    /// Each comes before those inside it.
    pub fn amendments(&self) -> Vec<Amendment<'_>> {
        let mut found = Vec::new();
        gather(&self.items, &[], &mut found);
        found
    }
}

fn gather<'a>(items: &'a [Item], outer: &[&'a Name], found: &mut Vec<Amendment<'a>>) {
    for (name, body) in items.iter().filter_map(Item::amended_supplement) {
        let supplements = [outer, &[name]].concat();
        let items = body.iter().filter(|item| item.amended_supplement().is_none()).collect();
        found.push(Amendment { supplements: supplements.clone(), items });
        gather(body, &supplements, found);
    }
}
