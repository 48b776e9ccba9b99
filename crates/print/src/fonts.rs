//! The built-in fonts and the author's, and the order in which they are tried.

use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamilyName, FontStyle, FontWeight};
use sabretache_source::{Code, Diagnostic};

use crate::press::blame;
use crate::{FontFile, Fonts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Font {
    Title,
    Text,
    Bold,
    Italic,
    SmallCaps,
}

pub(crate) const TITLE: &[u8] = include_bytes!("../fonts/title.ttf");
const BUILT_IN: [(&str, &[u8]); 4] = [
    ("title", TITLE),
    ("text", include_bytes!("../fonts/text.otf")),
    ("bold", include_bytes!("../fonts/bold.otf")),
    ("italic", include_bytes!("../fonts/italic.otf")),
];

/// The families to try for each [`Font`].
pub(crate) struct Stacks([Vec<FontFamilyName<'static>>; 4]);

impl Stacks {
    pub(crate) fn get(&self, font: Font) -> &[FontFamilyName<'static>] {
        match font {
            Font::Title => &self.0[0],
            Font::Text | Font::SmallCaps => &self.0[1],
            Font::Bold => &self.0[2],
            Font::Italic => &self.0[3],
        }
    }
}

pub(crate) fn load(fonts: &Fonts) -> Result<(FontContext, Stacks), Vec<Diagnostic>> {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    for (name, bytes) in BUILT_IN {
        register(&mut collection, name, Blob::new(Arc::new(bytes)));
    }

    let (mut errors, mut loaded) = (Vec::new(), 0);
    let mut own = |file: &FontFile| {
        loaded += 1;
        let name = format!("own {loaded}");
        let bytes = Arc::new(file.bytes.clone());
        if !(embeddable(file) && register(&mut collection, &name, Blob::new(bytes))) {
            errors.push(unreadable(file));
        }
        FontFamilyName::Named(name.into())
    };
    let [title, text, bold, italic] =
        [&fonts.title, &fonts.text, &fonts.bold, &fonts.italic].map(|file| file.as_ref().map(&mut own));
    let fallback: Vec<_> = fonts.fallback.iter().map(own).collect();
    if !errors.is_empty() {
        return Err(errors);
    }

    let stack = |first: Option<FontFamilyName<'static>>, built_in| {
        let built_in = [built_in, "text"].map(FontFamilyName::named);
        first.into_iter().chain(built_in).chain(text.clone()).chain(fallback.clone()).collect()
    };
    let stacks = Stacks([
        stack(title, "title"),
        stack(text.clone(), "text"),
        stack(bold.or(text.clone()), "bold"),
        stack(italic.or(text.clone()), "italic"),
    ]);
    Ok((FontContext { collection, source_cache: SourceCache::default() }, stacks))
}

/// Each file is a family of its own, and counts as upright and regular so that no slant or weight is faked.
fn register(collection: &mut Collection, name: &str, bytes: Blob<u8>) -> bool {
    let plain = FontInfoOverride {
        family_name: Some(name),
        style: Some(FontStyle::Normal),
        weight: Some(FontWeight::NORMAL),
        ..Default::default()
    };
    !collection.register_fonts(bytes, Some(plain)).is_empty()
}

/// Whether the font has outlines, and is whole enough for a PDF.
fn embeddable(file: &FontFile) -> bool {
    use skrifa::MetadataProvider;
    let outlined = skrifa::FontRef::from_index(&file.bytes, 0).is_ok_and(|font| {
        let mut tables = font.table_directory.table_records().iter();
        font.outline_glyphs().format().is_some() && tables.all(|table| font.table_data(table.tag()).is_some())
    });
    let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(file.bytes.clone());
    outlined && krilla::text::Font::new(bytes.into(), 0).is_some()
}

fn unreadable(file: &FontFile) -> Diagnostic {
    let error = Diagnostic::error(Code::BadFont, format!("The font {:?} cannot be read.", file.name));
    blame(error, file.span).help("Use a whole TrueType or OpenType file, which ends in .ttf or .otf.")
}
