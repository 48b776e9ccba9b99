//! What holds for PDF, SVG and PNG alike.

use sabretache_print::*;

use crate::{one_card, only, samples};

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let known = ["svg", "defs", "g", "path", "rect", "use", "text", "clipPath"];
    assert!(
        document
            .descendants()
            .filter(|node| node.is_element())
            .all(|node| known.contains(&node.tag_name().name()))
    );
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let options = Options { duplex: true, dots_per_inch: Some(30), ..Options::default() };
    for format in [Format::Pdf, Format::Svg, Format::Png] {
        let once = || print(&samples::battle(), &options, format).unwrap();
        let printed = once();
        assert!(printed == once(), "{format:?}");
        assert_eq!(printed.files.len(), if format == Format::Pdf { 1 } else { printed.pages });
    }
}

#[test]
fn users_text_stays_text_in_svg() {
    let pack = one_card(Face::new("<b>&amp;", "</text><script>\u{0}\u{1b}\u{ffff}]]>"));
    let page = print(&pack, &only("cards"), Format::Svg).unwrap().files.remove(0);
    let texts = texts(std::str::from_utf8(&page).unwrap());
    assert!(
        texts.contains(&"<b>&amp;".to_owned()) && texts.contains(&"</text><script>   ]]>".to_owned()),
        "{texts:?}"
    );
}

#[test]
fn a_card_can_be_had_alone() {
    let (pack, options) = (samples::battle(), Options::default());
    let face = Face::new("Melee Resolution", "Units in contact may fight.");
    let card = card_svg(&pack, &pack.decks[0], &face, &options).unwrap().svg;
    assert!(card.contains("width=\"63.5mm\" height=\"88.9mm\"") && card.contains("#244585"));
    assert_eq!(texts(&card), ["French", "Melee Resolution", "Units in contact may fight."]);
}

#[test]
fn a_png_knows_its_true_size() {
    let options = Options { paper: Paper::Letter, dots_per_inch: Some(50), ..only("decks") };
    let page = print(&samples::duel(), &options, Format::Png).unwrap().files.remove(0);
    let reader = png::Decoder::new(std::io::Cursor::new(page)).read_info().unwrap();
    assert_eq!((reader.info().size(), reader.info().pixel_dims.unwrap().xppu), ((425, 550), 1969));
}

#[test]
fn odd_values_still_print() {
    let texts = [
        "",
        " \n\n ",
        "\u{301}\u{200d}\u{feff}",
        "שלום abc مرحبا لا",
        "👩‍👩‍👧\r\n\t\u{ad}",
        &"W".repeat(150),
        &"a\n".repeat(80),
    ];
    let numbers = [0.0, -1.0, 1e-300, 1e300, f64::NAN, f64::INFINITY, 3.0];
    let sizes = ["25x25", "195x25", "25x265", "195x265", "mini", "tarot", "poker"];
    for ((text, number), size) in texts.into_iter().zip(numbers).zip(sizes) {
        let (words, point) = (|| text.to_owned(), [number, -number]);
        let shapes = [
            samples::rectangle(point, point),
            Shape::Path { points: vec![point, [1.0; 2]], width: number },
            Shape::default(),
        ];
        let piece = Piece {
            name: words(),
            owner: Some(words()),
            at: point,
            facing: number,
            size: point,
            number: Some(u32::MAX),
            label: Label { words: Some(words()), at: Some(point) },
            ..Piece::default()
        };
        let tracks = [(i64::MIN, i64::MAX), (5, 1), (i64::MAX, i64::MAX)].map(|(low, high)| Track {
            label: words(),
            low,
            high,
            start: Some(high),
        });
        let entries = vec![Entry::new(text, text)];
        let mut pack = one_card(Face { note: words(), once: true, ..Face::new(text, text) });
        pack.decks[0].owner = Some(words());
        pack.decks[0].setup = vec![words()];
        pack.title = words();
        pack.seats = vec![Seat { name: words(), briefing: words(), ..Seat::default() }];
        pack.rosters = vec![Roster {
            owner: words(),
            values: entries.clone(),
            tracks: tracks.to_vec(),
            ..Roster::default()
        }];
        pack.rules = vec![Rule { name: words(), text: words(), options: entries, ..Rule::default() }];
        pack.tables = vec![LookupTable {
            columns: vec![words(); 3],
            rows: vec![vec![], vec![words()]],
            ..LookupTable::default()
        }];
        pack.markers = vec![Marker { label: words(), count: 1, ..Marker::default() }];
        pack.map = Some(Map {
            size: if number == 0.0 { [0.01, 1e9] } else { [72.0, 48.0] },
            terrain: shapes
                .map(|shape| Terrain {
                    name: words(),
                    look: Look { ground: Ground::Woods, ..Look::default() },
                    shape,
                    ..Terrain::default()
                })
                .to_vec(),
            units: vec![piece.clone()],
            leaders: vec![piece],
            ..Map::default()
        });
        let options = Options {
            card_size: size.parse().unwrap(),
            duplex: true,
            dots_per_inch: Some(0),
            ..Options::default()
        };
        for format in [Format::Pdf, Format::Png] {
            assert!(print(&pack, &options, format).unwrap().pages >= 8);
        }
        for page in print(&pack, &options, Format::Svg).unwrap().files {
            let svg = String::from_utf8(page).unwrap();
            assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf"));
        }
    }
}
