//! A PNG, JPEG or WebP: turned upright, put into sRGB, and scaled down to what is printed.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout};
use tiny_skia::{ColorU8, Pixmap};
use zune_jpeg::{JpegDecoder, zune_core::options::DecoderOptions};

use super::{Content, Picture, Unfit};

const MOST_PIXELS: u64 = 65_000_000;
const DOTS_PER_POINT: f32 = 300.0 / 72.0;
/// A picture is not scaled down to more than this share of its size, since little would be saved.
const WORTH_SCALING: f32 = 0.75;
const JPEG_QUALITY: u8 = 80;

struct Decoded {
    pixels: DynamicImage,
    profile: Option<Vec<u8>>,
    exif: Option<Vec<u8>>,
}

pub(super) fn check(bytes: &[u8], format: ImageFormat) -> Result<(), Unfit> {
    decode(bytes, format).map(drop)
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<Decoded, Unfit> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(|_| Unfit::Damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let limit = MOST_PIXELS / 1_000_000;
        let fault = format!("is {width} by {height} pixels, and the limit is {limit} million in all");
        return Err(Unfit::TooLarge(fault));
    }
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(Unfit::Damaged);
    }
    let read = || -> ImageResult<Decoded> {
        let (profile, exif) = (decoder.icc_profile()?, decoder.exif_metadata()?);
        Ok(Decoded { pixels: DynamicImage::from_decoder(decoder)?, profile, exif })
    };
    read().map_err(|_| Unfit::Damaged)
}

/// Whether the end mark follows the headers. The decoder would fill a file that was cut short with grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut reader = Cursor::new(bytes);
    JpegDecoder::new_with_options(&mut reader, options).decode_headers().is_ok()
        && bytes.windows(2).skip(reader.position() as usize).any(|pair| pair == [0xff, 0xd9])
}

/// One with Exif or a profile is written afresh without them, since only some viewers obey them, and Exif may say
/// where a photograph was taken.
pub(super) fn read(bytes: &Arc<[u8]>, format: ImageFormat, mut room: [f32; 2]) -> Result<Picture, Unfit> {
    use Orientation::*;
    let Decoded { mut pixels, profile, exif } = decode(bytes, format)?;
    let turn = exif.as_deref().and_then(Orientation::from_exif_chunk).unwrap_or(NoTransforms);
    if matches!(turn, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) {
        room.reverse();
    }
    let size = [pixels.width(), pixels.height()].map(|side| side as f32);
    let scale = (room[0] / size[0]).max(room[1] / size[1]) * DOTS_PER_POINT;
    if scale < WORTH_SCALING {
        let [width, height] = size.map(|side| (side * scale).ceil().max(1.0) as u32);
        pixels = pixels.thumbnail_exact(width, height);
    }
    pixels.apply_orientation(turn);

    let is_ready =
        scale >= WORTH_SCALING && exif.is_none() && profile.is_none() && format != ImageFormat::WebP;
    let size = [pixels.width(), pixels.height()];
    let content = if is_ready {
        Content::Raster(format, bytes.clone())
    } else {
        let is_photograph = format != ImageFormat::Png && !pixels.has_alpha();
        let converted = profile.and_then(|profile| in_srgb(&pixels, &profile));
        encode(converted.unwrap_or(pixels), is_photograph).map_err(|_| Unfit::Damaged)?
    };
    Ok(Picture { content, pixels: size, reaches_edge: true })
}

/// A profile that is damaged, or is for printer's inks, is passed over as viewers pass it over.
fn in_srgb(pixels: &DynamicImage, profile: &[u8]) -> Option<DynamicImage> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let (layout, source) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, pixels.to_rgba8().into_raw()),
        DataColorSpace::Gray => (Layout::GrayAlpha, pixels.to_luma_alpha8().into_raw()),
        _ => return None,
    };
    let convert =
        profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, Default::default());
    let mut converted = RgbaImage::new(pixels.width(), pixels.height());
    convert.ok()?.transform(&source, &mut converted).ok()?;
    Some(converted.into())
}

fn encode(pixels: DynamicImage, is_photograph: bool) -> ImageResult<Content> {
    let mut file = Vec::new();
    if is_photograph {
        pixels.into_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?;
        return Ok(Content::Raster(ImageFormat::Jpeg, file.into()));
    }
    pixels.write_with_encoder(PngEncoder::new(&mut file))?;
    Ok(Content::Raster(ImageFormat::Png, file.into()))
}

pub(crate) fn pixmap(format: ImageFormat, bytes: &[u8]) -> Option<Pixmap> {
    let source = image::load_from_memory_with_format(bytes, format).ok()?.into_rgba8();
    let mut pixmap = Pixmap::new(source.width(), source.height())?;
    for (pixel, &image::Rgba([r, g, b, a])) in pixmap.pixels_mut().iter_mut().zip(source.pixels()) {
        *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    Some(pixmap)
}
