//! What a project is about.

use sabretache_model::Origin;
use sabretache_syntax::ast::{ItemKind, Mode};

use super::{Project, supplement_key};

impl Project {
    /// What its first file declares or, if that does nothing but `use` a supplement, that supplement.
    pub fn subject(&self) -> Origin {
        match self.root.and_then(|root| self.tree(root)).map(|tree| &tree.items[..]) {
            Some([only])
                if let ItemKind::Use(name, _) = &only.kind
                    && !name.key.ends_with(".sabre") =>
            {
                let used = self.uses.iter().find(|(at, _)| *at == name.span);
                let file = used.and_then(|&(_, id)| self.files.iter().find(|file| file.id == id));
                file.map_or_else(
                    || Origin::Supplement(supplement_key(&name.text)),
                    |file| file.origin.clone(),
                )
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
