//! What the bundled supplements declare, found without parsing them.

use sabretache_source::fold;

use super::World;

/// A line of a bundled file that starts `kind "Name"`.
#[derive(Clone, Debug)]
pub struct Listing {
    pub kind: String,
    pub name: String,
    pub path: String,
    aliases: Vec<String>,
}

impl Listing {
    pub fn supplement(&self) -> &str {
        self.path.split('/').next().unwrap_or_default()
    }

    /// Everything that the bundled supplements declare at their top level.
    pub fn all(world: &dyn World) -> Vec<Listing> {
        Listing::among(world, |_| true)
    }

    /// All that loading needs. The rest serves to explain errors.
    pub(crate) fn variants(world: &dyn World) -> Vec<Listing> {
        Listing::among(world, |text| text.contains("variant \""))
    }

    fn among(world: &dyn World, is_wanted: impl Fn(&str) -> bool) -> Vec<Listing> {
        let files = world
            .bundled()
            .into_iter()
            .filter(|(path, text)| !path.ends_with(".test.sabre") && is_wanted(text));
        let mut listings: Vec<Listing> = Vec::new();
        for (path, line) in files.flat_map(|(path, text)| text.lines().map(move |line| (path, line))) {
            match (line.strip_prefix("  aliases: "), listings.last_mut()) {
                (Some(names), Some(last)) => {
                    last.aliases.extend(names.split('"').skip(1).step_by(2).map(fold))
                }
                _ => listings.extend(Listing::of(line, path)),
            }
        }
        listings
    }

    fn of(line: &str, path: &str) -> Option<Listing> {
        let kind_length = line.bytes().position(|byte| !byte.is_ascii_lowercase() && byte != b'_')?;
        let (name, _) =
            line[kind_length..].strip_prefix(" \"").filter(|_| kind_length > 0)?.split_once('"')?;
        Some(Listing {
            kind: line[..kind_length].replace('_', " "),
            name: name.to_owned(),
            path: path.to_owned(),
            aliases: Vec::new(),
        })
    }

    pub(crate) fn is(&self, kind: &str, key: &str) -> bool {
        self.kind == kind && (fold(&self.name) == key || self.aliases.iter().any(|alias| alias == key))
    }
}
