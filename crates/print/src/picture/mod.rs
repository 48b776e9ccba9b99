//! Checks a picture before any output is begun, and makes it ready for all of them.

mod raster;
mod vector;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use image::ImageFormat;
use include_dir::{Dir, include_dir};
use sabretache_source::{Code, Diagnostic, limits};
use tiny_skia::Transform;

pub(crate) use raster::pixmap;
pub(crate) use vector::Inks;

use crate::drawing::{Drawing, Page};
use crate::press::blame;
use crate::{Image, output};

type Library = LazyLock<BTreeMap<&'static str, Image>>;

/// The built-in art, by name. Bundles count on these names, so none may be taken away.
pub static EMBLEMS: Library = LazyLock::new(|| library("emblems"));
pub static FRAMES: Library = LazyLock::new(|| library("frames"));

fn library(folder: &str) -> BTreeMap<&'static str, Image> {
    static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/art");
    let files = ART.get_dir(folder).into_iter().flat_map(Dir::files);
    let named = files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())));
    named.map(|(name, bytes)| (name, Image { name: name.into(), bytes: bytes.into(), span: None })).collect()
}

pub(crate) struct Picture {
    pub content: Content,
    /// A drawing's units count as pixels.
    pub pixels: [u32; 2],
    /// Whether it may put ink on its very edge.
    pub reaches_edge: bool,
}

pub(crate) enum Content {
    /// An upright PNG or JPEG in sRGB.
    Raster(ImageFormat, Arc<[u8]>),
    Vector(Rc<Drawing>),
}

/// Why a picture cannot be printed.
enum Unfit {
    Unknown,
    Damaged,
    /// The rest of a sentence about it.
    TooLarge(String),
    /// What an SVG has in it.
    Has(&'static str),
    Linked,
}

impl Image {
    /// Finds out whether it can be printed, without printing it.
    pub fn check(&self) -> Result<(), Box<Diagnostic>> {
        match self.format() {
            Ok(Some(format)) => raster::check(&self.bytes, format),
            Ok(None) => vector::read(&self.bytes, [0.0; 2], None).map(drop),
            Err(unfit) => Err(unfit),
        }
        .map_err(|unfit| self.error(unfit))
    }

    /// Whether it starts as a picture does. Nothing is decoded.
    pub fn has_known_format(&self) -> bool {
        self.format().is_ok()
    }

    pub(crate) fn is_svg(&self) -> bool {
        matches!(self.format(), Ok(None))
    }

    /// An SVG has none.
    fn format(&self) -> Result<Option<ImageFormat>, Unfit> {
        if self.bytes.len() > limits::FILE_BYTES {
            return Err(Unfit::TooLarge(format!(
                "is larger than the limit of {} MiB",
                limits::FILE_BYTES >> 20
            )));
        }
        match image::guess_format(&self.bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => Ok(Some(format)),
            _ if vector::is_svg(&self.bytes) => Ok(None),
            _ => Err(Unfit::Unknown),
        }
    }

    fn error(&self, unfit: Unfit) -> Box<Diagnostic> {
        let (code, fault, help) = match unfit {
            Unfit::Unknown => (
                Code::BadPicture,
                "is not a PNG, a JPEG, a WebP or an SVG".into(),
                "Open it in a paint program and save it as one. Renaming the file is not enough.",
            ),
            Unfit::Damaged => {
                (Code::BadPicture, "is damaged".into(), "Open it in a paint program and save it again.")
            }
            Unfit::TooLarge(fault) => (
                Code::PictureTooLarge,
                fault,
                "Save a smaller copy. 1,000 pixels across is plenty for a card.",
            ),
            Unfit::Has(what) => (
                Code::BadPicture,
                format!("has {what}, which cannot be printed"),
                "Turn that into plain paths in your drawing program, or export the picture as a PNG.",
            ),
            Unfit::Linked => (
                Code::BadPicture,
                "links to another file, which is never opened".into(),
                "Have your drawing program embed its pictures, or export it as a PNG.",
            ),
        };
        let error = Diagnostic::error(code, format!("The picture {:?} {fault}.", self.name));
        Box::new(blame(error, self.span).help(help))
    }
}

impl Picture {
    /// It is kept finely enough to cover `room`, which is in points. An SVG is drawn with the `inks`.
    pub(crate) fn read(
        image: &Image,
        room: [f32; 2],
        inks: Option<Inks>,
    ) -> Result<Picture, Box<Diagnostic>> {
        let read = |format| match format {
            Some(format) => raster::read(&image.bytes, format, room),
            None => vector::read(&image.bytes, room, inks),
        };
        image.format().and_then(read).map_err(|unfit| image.error(unfit))
    }

    /// Its media type, its file's ending and its bytes. An SVG is written afresh, so only its shapes are left.
    pub(crate) fn file(&self) -> (&'static str, &'static str, Arc<[u8]>) {
        match &self.content {
            Content::Raster(format, bytes) => {
                (format.to_mime_type(), format.extensions_str()[0], bytes.clone())
            }
            Content::Vector(drawing) => {
                let page = Page::new(self.size(), Drawing::clone(drawing));
                ("image/svg+xml", "svg", output::svg(&page, &[]).into_bytes().into())
            }
        }
    }

    fn size(&self) -> [f32; 2] {
        self.pixels.map(|side| side as f32)
    }

    /// Takes its pixels to where `place` takes the unit square.
    pub(crate) fn pixels_to(&self, place: Transform) -> Transform {
        let [width, height] = self.size();
        place.pre_scale(1.0 / width, 1.0 / height)
    }

    /// Takes the unit square to the picture's place: whole, and as large as the room allows.
    pub(crate) fn fitted(&self, middle: [f32; 2], room: [f32; 2]) -> Transform {
        self.centred(middle, room, f32::min)
    }

    /// The same, but as small as will cover the room.
    pub(crate) fn covering(&self, middle: [f32; 2], room: [f32; 2]) -> Transform {
        self.centred(middle, room, f32::max)
    }

    fn centred(&self, [x, y]: [f32; 2], room: [f32; 2], choose: fn(f32, f32) -> f32) -> Transform {
        let [width, height] = self.size();
        let scale = choose(room[0] / width, room[1] / height);
        Transform::from_translate(-0.5, -0.5).post_scale(width * scale, height * scale).post_translate(x, y)
    }
}
