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

fn pictured(bytes: &[u8]) -> Pack {
    let image = Some(Image { name: "flag.png".into(), bytes: bytes.into(), span: Some(PLACE) });
    one_card(Face { image, ..Face::new("Colours", "Follow them.") })
}

/// The page from the PDF, and as drawn straight to PNG.
fn rasters(pack: &Pack) -> [Raster; 2] {
    let png =
        print(pack, &Options { dots_per_inch: 127, ..only("cards") }, Format::Png).unwrap().files.remove(0);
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
    for raster in rasters(&pictured(SIDEWAYS)) {
        let (red, green) = (raster.extent([255, 0, 0]), raster.extent([0, 255, 0]));
        assert_near(&[red[0], red[2], red[3]], &[green[0], green[2], green[1]], 1.0);
    }
}

#[test]
fn an_unfit_picture_is_an_error_at_its_line() {
    let png = red_png(300, 100);
    let unfit: [(&[u8], &str); 7] = [
        (b"", "bad-picture"),
        (b"GIF89a", "bad-picture"),
        (&png[..png.len() - 20], "bad-picture"),
        (&SIDEWAYS[..30], "bad-picture"),
        (&SIDEWAYS[..SIDEWAYS.len() - 20], "bad-picture"),
        (&red_png(6000, 5000), "picture-too-large"),
        (&vec![0; (16 << 20) + 1], "picture-too-large"),
    ];
    for (bytes, code) in unfit {
        let error = refusal(&pictured(bytes), &only("cards"));
        assert_eq!((error.code.as_str(), error.span()), (code, Some(PLACE)));
        assert!(error.message.contains("\"flag.png\""));
    }
}
