//! The manual, as HTML without its pictures.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use serde::Deserialize;

use crate::error::{HttpError, HttpResult};

#[derive(Deserialize)]
pub struct PageRequest {
    /// Such as `cookbook.md`.
    page: String,
}

pub fn page(PageRequest { page }: PageRequest) -> HttpResult<String> {
    let text =
        sabretache_manual::page(&page).ok_or_else(|| HttpError::with(404, "The manual has no such page."))?;
    let mut is_in_picture = false;
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter(|event| {
        let was_in_picture = is_in_picture;
        is_in_picture = matches!(event, Event::Start(Tag::Image { .. }))
            || (was_in_picture && *event != Event::End(TagEnd::Image));
        !(was_in_picture || is_in_picture)
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    Ok(page)
}
