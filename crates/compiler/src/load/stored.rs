//! Remembers the trees of bundled files, which an editor would otherwise have restored at every keystroke.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use sabretache_source::FileId;
use sabretache_syntax::ast;

/// A tree, and the bytes that it was restored from.
struct Remembered {
    stored: &'static [u8],
    tree: Arc<ast::File>,
}

/// The last tree restored for each file number, which is in all its spans.
static TREES: Mutex<BTreeMap<FileId, Remembered>> = Mutex::new(BTreeMap::new());

pub(super) fn restore_once(stored: &'static [u8], id: FileId) -> Option<Arc<ast::File>> {
    let mut trees = TREES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = trees.get(&id).filter(|known| std::ptr::eq(known.stored, stored)) {
        return Some(known.tree.clone());
    }
    let tree = Arc::new(sabretache_syntax::restore(stored, id)?);
    trees.insert(id, Remembered { stored, tree: tree.clone() });
    Some(tree)
}
