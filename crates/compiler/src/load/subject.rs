//! What a project is about.

use sabretache_model::Origin;
use sabretache_syntax::ast::{ItemKind, Mode};

use super::Project;

impl Project {
    /// What its first file declares or, if that does nothing but `use` a supplement, that supplement.
    pub fn subject(&self) -> Origin {
        match self.root.and_then(|root| self.tree(root)).map(|tree| &tree.items[..]) {
            Some([only])
                if let ItemKind::Use(name) = &only.kind
                    && !name.key.ends_with(".sabre") =>
            {
                Origin::Supplement(name.key.replace(' ', "-"))
            }
            _ => Origin::Scenario,
        }
    }

    /// The names of the variants that a supplement or the scenario declares, whether or not their files were read.
    pub fn variants_of(&self, origin: &Origin) -> Vec<String> {
        let own = self.declared("variant").filter(|it| it.file.origin == *origin && !it.file.bundled);
        let own =
            own.filter(|it| it.declaration.mode == Mode::New).filter_map(|it| it.declaration.name.as_ref());
        let is_bundled = self.files.iter().any(|file| file.origin == *origin && file.bundled);
        let listed = self.catalogue.iter().filter(|it| is_bundled && it.kind == "variant");
        let listed = listed.filter(|it| *origin == Origin::Supplement(it.supplement().to_owned()));
        own.map(|name| name.text.clone()).chain(listed.map(|it| it.name.clone())).collect()
    }
}
