//! The map as it is printed, for the page to lay its handles over.

use sabretache_print::MapPreview;
use serde::Serialize;

#[derive(Serialize)]
pub struct Chart {
    svg: String,
    /// The table's left, top, width and height in the picture.
    table: [f32; 4],
}

impl From<MapPreview> for Chart {
    fn from(MapPreview { svg, table, .. }: MapPreview) -> Chart {
        Chart { svg, table }
    }
}
