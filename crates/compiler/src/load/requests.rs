//! Source that comes from the command line. Each piece is a little file, so that a fault in it has a place.

use sabretache_model::Origin;
use sabretache_source::{Code, Diagnostic, File, FileId, Span, fold};
use sabretache_syntax::ast::{ItemKind, Name};

use super::{Address, Loader, Parsed, Probe, Request, Root};

impl Loader<'_> {
    pub(super) fn requests(&mut self, request: &Request) {
        if let Some(text) = &request.extra {
            let (id, origin) = (self.add("(command line)", text), Origin::With("the command line".into()));
            let tree = self.parse(id);
            self.uses(&tree, &Address::new(Root::Scenario, ""), &origin);
            self.project.files.push(Parsed { id, origin, bundled: false, tree: tree.into() });
        }
        if let Some(Probe { ref source, is_beneath, is_bundled: bundled, .. }) = request.probe {
            let id = self.project.sources.add(File::new("(the question's rules)", &**source, bundled));
            let origin = if is_beneath { Origin::Supplement } else { Origin::With }("the question".into());
            let tree = self.parse(id).into();
            self.project.files.push(Parsed { id, origin, bundled, tree });
            self.project.probe = Some(id);
        }
        for switch in &request.switches {
            let (name, options) = switch.split_at(switch.find('{').unwrap_or(switch.len()));
            let id = self.add("--switch", format!("switch {} {options}", quoted(name)).trim_end());
            for item in self.parse(id).items {
                match item.kind {
                    ItemKind::Switch { .. } => self.project.switches.push(item),
                    ItemKind::Broken { .. } => {}
                    _ => self.project.diagnostics.push(
                        Diagnostic::error(Code::Misplaced, "A switch ends at its closing brace.")
                            .at(item.span)
                            .help("Write it as --switch 'Name { option: value }'."),
                    ),
                }
            }
        }
        for name in &request.no_switches {
            let text = unquoted(name).to_owned();
            let span = Span { file: self.add("--no-switch", &text), start: 0, end: text.len() as u32 };
            self.project.no_switches.push(Name { key: fold(&text), text, quoted: true, span });
        }
        for query in &request.queries {
            let id = self.add("(question)", query);
            match sabretache_syntax::parse_expression(query, id) {
                Ok(expr) => self.project.queries.push(expr),
                Err(errors) => self.project.diagnostics.extend(errors),
            }
        }
    }

    fn add(&mut self, name: &str, text: &str) -> FileId {
        self.project.sources.add(File::new(name, text, false))
    }
}

fn unquoted(name: &str) -> &str {
    name.trim().trim_matches(['"', '“', '”'])
}

/// `Name` or `"Name"` in quotes. `"Name" as "Another"` is left as it is.
fn quoted(name: &str) -> String {
    if unquoted(name).contains("\" as \"") {
        name.to_owned()
    } else {
        sabretache_syntax::quote(unquoted(name))
    }
}
