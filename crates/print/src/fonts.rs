//! The built-in fonts and the author's, and the order in which they are tried.

use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamilyName, FontStyle, FontWeight};
use sabretache_source::{Code, Diagnostic};

use crate::press::blame;
use crate::{FontFile, Fonts, Typeface};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Font {
    Title,
    Text,
    Bold,
    Italic,
    SmallCaps,
}

pub(crate) const TITLE: &[u8] = include_bytes!("../fonts/title.ttf");
/// The built-in fonts. Bundles count on these names.
pub const FONTS: [(&str, &[u8]); 5] = [
    ("title", TITLE),
    ("text", include_bytes!("../fonts/text.otf")),
    ("bold", include_bytes!("../fonts/bold.otf")),
    ("italic", include_bytes!("../fonts/italic.otf")),
    ("sans", include_bytes!("../fonts/sans.otf")),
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

pub(crate) fn context() -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    for (name, bytes) in FONTS {
        register(&mut collection, name, Blob::new(Arc::new(bytes)));
    }
    FontContext { collection, source_cache: SourceCache::default() }
}

/// A style's own file comes first, then that of the options, and then the built-in font that the style names.
pub(crate) fn load(
    collection: &mut Collection,
    fonts: &Fonts,
    styled: &[Option<Typeface>; 4],
) -> Result<Stacks, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let mut own = |file: &FontFile| {
        let name = format!("own {:p}", file.bytes.as_ptr());
        let bytes = Blob::new(Arc::new(file.bytes.clone()));
        if collection.family_id(&name).is_none() && !(embeddable(file) && register(collection, &name, bytes))
        {
            errors.push(unreadable(file));
        }
        FontFamilyName::Named(name.into())
    };
    let mut chosen = [&fonts.title, &fonts.text, &fonts.bold, &fonts.italic].map(Option::as_ref);
    let mut built_in = ["title", "text", "bold", "italic"];
    for (at, typeface) in styled.iter().enumerate() {
        match typeface {
            Some(Typeface::Own(file)) => chosen[at] = Some(file),
            Some(Typeface::BuiltIn(name)) => built_in[at] = name,
            None => {}
        }
    }
    let chosen = chosen.map(|file| file.map(&mut own));
    let fallback: Vec<_> = fonts.fallback.iter().map(own).collect();
    if !errors.is_empty() {
        return Err(errors);
    }

    let text = &chosen[1];
    Ok(Stacks(std::array::from_fn(|at| {
        let first = chosen[at].clone().or(text.clone().filter(|_| at > 0));
        let built_in = [built_in[at], "text"].map(FontFamilyName::named);
        first.into_iter().chain(built_in).chain(text.clone()).chain(fallback.clone()).collect()
    })))
}

impl FontFile {
    /// Finds out whether it can be printed with.
    pub fn check(&self) -> Result<(), Box<Diagnostic>> {
        if embeddable(self) { Ok(()) } else { Err(unreadable(self).into()) }
    }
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
