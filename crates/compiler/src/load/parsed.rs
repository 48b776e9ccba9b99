//! Remembers the trees of bundled files, which an editor would otherwise have parsed at every keystroke.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use sabretache_source::FileId;
use sabretache_syntax::ast;

use super::Loader;

/// A tree, with all that it depends on.
struct Remembered {
    id: FileId,
    text: Arc<str>,
    tree: Arc<ast::File>,
}

/// The last sound tree for each path.
static TREES: Mutex<BTreeMap<String, Remembered>> = Mutex::new(BTreeMap::new());

impl Loader<'_> {
    pub(super) fn parse_once(&mut self, path: &str, id: FileId) -> Arc<ast::File> {
        let trees = || TREES.lock().unwrap_or_else(PoisonError::into_inner);
        let text = self.project.sources.get(id).map(|file| file.text.clone()).unwrap_or_default();
        if let Some(known) = trees().get(path).filter(|known| known.id == id && known.text == text) {
            return known.tree.clone();
        }
        let faults = self.project.diagnostics.len();
        let tree = Arc::new(self.parse(id));
        if self.project.diagnostics.len() == faults {
            trees().insert(path.to_owned(), Remembered { id, text, tree: tree.clone() });
        }
        tree
    }
}
