//! The printed pack.

use sabretache_print::Format;

use crate::download::Download;
use crate::error::HttpResult;
use crate::folder::{Folder, TextsRequest};

pub fn pdf(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Download> {
    let scenario = folder.link(&texts)?;
    let (printed, warnings) = scenario.print(&scenario.print_options()?, Format::Pdf)?;
    Ok(Download::new(scenario.title(), "pdf", printed.files.concat()).warning_of(&warnings))
}
