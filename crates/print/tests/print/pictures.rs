//! Pictures on cards.

use sabretache_print::*;

use crate::poppler::{Pdf, Raster, assert_near};
use crate::{PLACE, one_card, only, refusal};

/// 64 by 32 pixels, red on the left and green on the right, marked to be turned a quarter clockwise.
const SIDEWAYS: &[u8] = include_bytes!("sideways.jpg");

fn red_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(vec![255, 0, 0]);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&vec![0; (width.div_ceil(8) * height) as usize])
        .unwrap();
    bytes
}

/// The same picture as a PNG, with this orientation in its Exif.
fn turned_png(orientation: u8) -> Vec<u8> {
    let mut info = png::Info::with_size(64, 32);
    let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]].concat();
    (info.color_type, info.exif_metadata) = (png::ColorType::Rgb, Some(exif.into()));
    let row = [[255, 0, 0].repeat(32), [0, 255, 0].repeat(32)].concat();
    let mut bytes = Vec::new();
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    encoder.write_header().unwrap().write_image_data(&row.repeat(32)).unwrap();
    bytes
}

fn svg(inside: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">{inside}</svg>"#)
}

fn pictured(bytes: &[u8]) -> Pack {
    let image = Some(Image { name: "flag.png".into(), bytes: bytes.into(), span: Some(PLACE) });
    one_card(Face { image, ..Face::new("Colours", "Follow them.") })
}

/// The page from the PDF, and as drawn straight to PNG.
fn rasters(pack: &Pack) -> [Raster; 2] {
    let png = print(pack, &Options { dots_per_inch: Some(127), ..only("cards") }, Format::Png)
        .unwrap()
        .files
        .remove(0);
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut rgb).unwrap().width as usize;
    [Pdf::new(pack, &only("cards")).raster(1), Raster { width, rgb }]
}

#[test]
fn a_picture_keeps_its_shape_and_has_one_place_in_pdf_and_png() {
    let [pdf, png] = rasters(&pictured(&red_png(300, 100))).map(|raster| raster.extent([255, 0, 0]));
    assert_near(&pdf, &png, 0.45);
    assert_near(&[(pdf[2] - pdf[0]) / (pdf[3] - pdf[1])], &[3.0], 0.1);
}

#[test]
fn a_photograph_is_turned_upright() {
    let (red, green) = ([255, 0, 0], [0, 255, 0]);
    for (bytes, top, foot) in
        [(SIDEWAYS, red, green), (&turned_png(6), red, green), (&turned_png(8), green, red)]
    {
        for raster in rasters(&pictured(bytes)) {
            let (top, foot) = (raster.extent(top), raster.extent(foot));
            assert_near(&[top[0], top[2], top[3]], &[foot[0], foot[2], foot[1]], 1.0);
        }
    }
}

#[test]
fn an_svg_and_a_webp_are_drawn_as_a_png_is() {
    let mut webp = Vec::new();
    let red = image::RgbaImage::from_pixel(30, 10, image::Rgba([255, 0, 0, 255]));
    red.write_with_encoder(image::codecs::webp::WebPEncoder::new_lossless(&mut webp)).unwrap();
    let plain = svg(r#"<rect x="-9" width="99" height="10" fill="red"/>"#);
    let line = svg(r#"<path d="M0 1h15" stroke="red" stroke-width="2" transform="scale(2 5)"/>"#);
    let blend = svg(
        r#"<linearGradient id="a"><stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>
        </linearGradient><rect width="60" height="10" fill="url(#a)"/>"#,
    );
    let [expected, _] = rasters(&pictured(&red_png(300, 100))).map(|raster| raster.extent([255, 0, 0]));
    for bytes in [&webp[..], plain.as_bytes(), line.as_bytes(), blend.as_bytes()] {
        for raster in rasters(&pictured(bytes)) {
            assert_near(&raster.extent([255, 0, 0]), &expected, 0.45);
        }
    }
}

#[test]
fn only_the_shapes_of_an_svg_reach_the_page() {
    let active = svg(
        r#"<script>alert(1)</script><a href="javascript:alert(2)"><rect onload="alert(3)" width="9" height="9" fill="red"/></a>"#,
    );
    let page = print(&pictured(active.as_bytes()), &only("cards"), Format::Svg).unwrap().files.remove(0);
    let page = String::from_utf8(page).unwrap();
    assert!(page.contains("#ff0000") && !page.contains("alert"));
}

#[test]
fn a_colour_profile_is_obeyed_in_every_output() {
    // A profile whose first channel is green.
    let mut swapped = moxcms::ColorProfile::new_srgb();
    std::mem::swap(&mut swapped.red_colorant, &mut swapped.green_colorant);
    swapped.cicp = None;
    let (mut bytes, red) = (Vec::new(), image::RgbImage::from_pixel(30, 10, image::Rgb([255, 0, 0])));
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    image::ImageEncoder::set_icc_profile(&mut encoder, swapped.encode().unwrap()).unwrap();
    red.write_with_encoder(encoder).unwrap();
    for raster in rasters(&pictured(&bytes)) {
        let [left, top, right, foot] = raster.extent([0, 255, 0]);
        assert_near(&[(right - left) / (foot - top)], &[3.0], 0.1);
    }
}

#[test]
fn a_large_picture_is_scaled_to_what_is_printed() {
    let listed = Pdf::new(
        &pictured(&red_png(1500, 500)),
        &Options { card_size: "25x35".parse().unwrap(), ..only("cards") },
    );
    let listed = String::from_utf8(listed.run("pdfimages", "-list")).unwrap();
    // Its box is 43% of 35 mm high, which at 300 dots an inch is 177.8.
    assert!(listed.contains(" 534   178 "), "{listed}");
}

#[test]
fn no_exif_reaches_the_page() {
    let has_exif = |bytes: &[u8]| bytes.windows(6).any(|bytes| bytes == b"Exif\0\0");
    assert!(has_exif(SIDEWAYS));
    assert!(!has_exif(&print(&pictured(SIDEWAYS), &only("cards"), Format::Pdf).unwrap().files[0]));
}

#[test]
fn an_unfit_picture_is_an_error_at_its_line() {
    let png = red_png(300, 100);
    // A thumbnail, in a segment before the picture, has an end mark of its own.
    let with_thumbnail = [&SIDEWAYS[..2], b"\xff\xed\0\x06\xff\xd8\xff\xd9", &SIDEWAYS[2..]].concat();
    assert!(print(&pictured(&with_thumbnail), &only("cards"), Format::Pdf).is_ok());
    let svg = |inside: &str| svg(inside).into_bytes();
    let unfit: [(&[u8], &str); 15] = [
        (&svg("<rect"), "bad-picture"),
        (&svg("<text>Hello</text>"), "bad-picture"),
        (&svg(r#"<image href="other.png" width="9" height="9"/>"#), "bad-picture"),
        (&svg(r##"<use href="other.svg#a"/>"##), "bad-picture"),
        (&svg(r#"<rect width="9" height="9" filter="blur(2)"/>"#), "bad-picture"),
        (&svg(&("<g>".repeat(20_000) + &"</g>".repeat(20_000))), "picture-too-large"),
        (b"RIFF\x20\0\0\0WEBPVP8L", "bad-picture"),
        (&with_thumbnail[..with_thumbnail.len() - 20], "bad-picture"),
        (b"", "bad-picture"),
        (b"GIF89a", "bad-picture"),
        (&png[..png.len() - 20], "bad-picture"),
        (&SIDEWAYS[..30], "bad-picture"),
        (&SIDEWAYS[..SIDEWAYS.len() - 20], "bad-picture"),
        (&red_png(9000, 8000), "picture-too-large"),
        (&vec![0; (16 << 20) + 1], "picture-too-large"),
    ];
    for (bytes, code) in unfit {
        let error = refusal(&pictured(bytes), &only("cards"));
        assert_eq!((error.code.as_str(), error.span()), (code, Some(PLACE)));
        assert!(error.message.contains("\"flag.png\""));
    }
}
