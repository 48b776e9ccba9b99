use std::path::PathBuf;

use sabretache_disk::DISK;
use sabretache_explain::{Explanation, Library, explain_code, manual};
use sabretache_scenario::Input;

use crate::arguments::ChangeArgs;
use crate::error::CliResult;
use crate::output;

/// Explain a diagnostic, or any kind, key, card, unit, rule, event or variant
#[derive(clap::Args)]
pub struct Args {
    /// A diagnostic's code or a name. To ask for one meaning, put its kind first: 'rule fire'
    #[arg(value_name = "CODE-OR-NAME", required_unless_present = "reference")]
    name: Option<String>,
    /// A scenario or a supplement to look in [default: the game with no supplement]
    path: Option<PathBuf>,
    /// Give its source, to copy
    #[arg(long)]
    source: bool,
    /// Write the whole reference manual, in Markdown
    #[arg(long, conflicts_with_all = ["name", "source"])]
    reference: bool,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(args: Args) -> CliResult {
    // A scenario that gives a diagnostic may well not compile, so it is not opened to explain one.
    let code = args.name.as_deref().filter(|name| name.contains('-')).and_then(explain_code);
    if let Some(code) = code {
        return output::write(&code.text());
    }
    let scenario = match &args.path {
        Some(path) => crate::arguments::open(path, &args.changes.changes())?,
        None => Input::in_current_folder(DISK, "").changed(&args.changes.changes())?.link()?,
    };
    let library = Library { bundled: &sabretache_supplements::files(), scene: &scenario.scene()? };
    let Some(name) = &args.name else { return output::write(&manual(&library)) };
    let found = library.explain(name).map_err(|fault| *fault)?;
    let sources: Vec<&str> = found.iter().map(|it| &*it.source).filter(|source| !source.is_empty()).collect();
    if args.source && !sources.is_empty() {
        return output::write(&sources.join("\n"));
    }
    if args.source {
        note!("This is not written in Sabre, so it has no source.");
    }
    output::write(&found.iter().map(Explanation::text).collect::<Vec<_>>().join("\n\n"))
}
