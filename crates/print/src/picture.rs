//! Checks an author's picture before any output is begun, and turns it upright.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, ImageResult};
use sabretache_source::{Code, Diagnostic, limits};
use tiny_skia::{ColorU8, Pixmap, Transform};
use zune_jpeg::{JpegDecoder, zune_core::options::DecoderOptions};

use crate::Image;
use crate::press::blame;

const MOST_PIXELS: u64 = 25_000_000;
/// How finely a photograph is kept, at its largest.
const DOTS_PER_POINT: f32 = 400.0 / 72.0;
const JPEG_QUALITY: u8 = 92;

/// An upright PNG or JPEG.
pub(crate) struct Picture {
    pub format: ImageFormat,
    pub bytes: Arc<[u8]>,
    pub pixels: [u32; 2],
}

impl Image {
    /// Finds out whether it can be printed, without printing it.
    pub fn check(&self) -> Result<(), Box<Diagnostic>> {
        self.decode().map(drop)
    }

    fn decode(&self) -> Result<Decoded, Box<Diagnostic>> {
        let smaller = "Save a smaller copy. 1,000 pixels across is plenty for a card.";
        if self.bytes.len() > limits::FILE_BYTES {
            let fault = format!("is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
            return Err(self.error(Code::PictureTooLarge, &fault, smaller));
        }
        let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(&self.bytes) else {
            let help = "Open it in a paint program and save it as one. Renaming the file is not enough.";
            return Err(self.error(Code::BadPicture, "is not a PNG or a JPEG", help));
        };
        let reader = ImageReader::with_format(Cursor::new(&self.bytes), format);
        let decoder = reader.into_decoder().map_err(|_| self.damaged())?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            let limit = MOST_PIXELS / 1_000_000;
            let fault = format!("is {width} by {height} pixels, and the limit is {limit} million in all");
            return Err(self.error(Code::PictureTooLarge, &fault, smaller));
        }
        if format == ImageFormat::Jpeg && !is_whole_jpeg(&self.bytes) {
            return Err(self.damaged());
        }
        Decoded::new(format, decoder).map_err(|_| self.damaged())
    }

    fn damaged(&self) -> Box<Diagnostic> {
        self.error(Code::BadPicture, "is damaged", "Open it in a paint program and save it again.")
    }

    fn error(&self, code: Code, fault: &str, help: &str) -> Box<Diagnostic> {
        let error = Diagnostic::error(code, format!("The picture {:?} {fault}.", self.name));
        Box::new(blame(error, self.span).help(help))
    }
}

/// Whether the end mark follows the headers. The decoder would fill a file that was cut short with grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut reader = Cursor::new(bytes);
    JpegDecoder::new_with_options(&mut reader, options).decode_headers().is_ok()
        && bytes.windows(2).skip(reader.position() as usize).any(|pair| pair == [0xff, 0xd9])
}

struct Decoded {
    format: ImageFormat,
    pixels: DynamicImage,
    profile: Option<Vec<u8>>,
    exif: Option<Vec<u8>>,
}

impl Decoded {
    fn new(format: ImageFormat, mut decoder: impl ImageDecoder) -> ImageResult<Decoded> {
        let (profile, exif) = (decoder.icc_profile()?, decoder.exif_metadata()?);
        Ok(Decoded { format, pixels: DynamicImage::from_decoder(decoder)?, profile, exif })
    }

    fn encode(&self, mut encoder: impl ImageEncoder) -> Option<()> {
        if let Some(profile) = &self.profile {
            encoder.set_icc_profile(profile.clone()).ok()?;
        }
        self.pixels.write_with_encoder(encoder).ok()
    }
}

impl Picture {
    /// One with Exif is written afresh without it, since only some viewers obey it, and it may say where a
    /// photograph was taken. `longest` is the most that a side can come to, in points.
    pub(crate) fn read(image: &Image, longest: u32) -> Result<Picture, Box<Diagnostic>> {
        let (mut decoded, mut bytes) = (image.decode()?, image.bytes.clone());
        if let Some(exif) = &decoded.exif {
            let (pixels, longest) = (&mut decoded.pixels, (longest as f32 * DOTS_PER_POINT) as u32);
            if decoded.format == ImageFormat::Jpeg && pixels.width().max(pixels.height()) > longest {
                *pixels = pixels.thumbnail(longest, longest);
            }
            pixels.apply_orientation(Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms));
            let mut file = Vec::new();
            let written = match decoded.format {
                ImageFormat::Jpeg => decoded.encode(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)),
                _ => decoded.encode(PngEncoder::new(&mut file)),
            };
            bytes = written.map(|()| file.into()).ok_or_else(|| image.damaged())?;
        }
        Ok(Picture {
            format: decoded.format,
            bytes,
            pixels: [decoded.pixels.width(), decoded.pixels.height()],
        })
    }

    pub(crate) fn pixmap(&self) -> Option<Pixmap> {
        let source = image::load_from_memory_with_format(&self.bytes, self.format).ok()?.into_rgba8();
        let mut pixmap = Pixmap::new(source.width(), source.height())?;
        for (pixel, &image::Rgba([r, g, b, a])) in pixmap.pixels_mut().iter_mut().zip(source.pixels()) {
            *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        Some(pixmap)
    }

    /// Takes the unit square to the picture's place: whole, and as large as the room allows.
    pub(crate) fn fitted(&self, [x, y]: [f32; 2], room: [f32; 2]) -> Transform {
        let [width, height] = self.pixels.map(|side| side as f32);
        let scale = (room[0] / width).min(room[1] / height);
        Transform::from_translate(-0.5, -0.5).post_scale(width * scale, height * scale).post_translate(x, y)
    }
}
