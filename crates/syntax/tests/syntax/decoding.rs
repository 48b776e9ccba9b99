use sabretache_source::{Severity, limits};
use sabretache_syntax::decode;

use crate::{FILE, codes};

const CLEAN: &str = "leader \"Le Bœuf\"\n# 6” – Élan\n";

#[test]
fn every_way_of_saving_gives_the_clean_text() {
    for line_end in ["\n", "\r\n", "\r", "\u{b}", "\u{2028}", "\u{2029}"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{}", CLEAN.replace('\n', line_end));
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes, FILE), (CLEAN.to_owned(), vec![]), "{bytes:?}");
            }
        }
    }
}

#[test]
fn windows_1252_is_read_with_a_warning_at_its_first_accent() {
    let (text, faults) = decode(b"leader \"Le B\x9cuf\"\r\n# 6\x94 \x96 \xc9lan\r\n", FILE);
    assert_eq!(text, CLEAN);
    assert_eq!((codes(&faults), faults[0].severity), (vec!["old-encoding"], Severity::Warning));
    assert_eq!(&text[faults[0].span().unwrap().range()], "œ");
}

#[test]
fn windows_1252_that_looks_like_utf_8_in_one_place_is_still_read() {
    // `É”` happens to be one valid character of UTF-8.
    let (text, faults) = decode(b"card \x93CAF\xc9\x94 # \xe9lan", FILE);
    assert_eq!((text.as_str(), codes(&faults)), ("card “CAFÉ” # élan", vec!["old-encoding"]));
}

#[test]
fn utf_8_with_a_bad_byte_is_not_taken_for_another_encoding() {
    let (text, faults) = decode(&["Bœuf Élan ".as_bytes(), b"\xe9 x"].concat(), FILE);
    assert_eq!((text.as_str(), codes(&faults)), ("Bœuf Élan \u{fffd} x", vec!["damaged-text"]));
}

#[test]
fn what_is_not_text_is_refused() {
    for bytes in [
        &b"PK\x03\x04word/"[..],
        b"{\\rtf1\\ansi card}",
        b"%PDF-1.7",
        b"<html>",
        b"\x7fELF\x02\x01\x01\0\0\0\0\0\0",
    ] {
        let (text, faults) = decode(bytes, FILE);
        assert_eq!((text.as_str(), codes(&faults)), ("", vec!["not-text"]));
    }
    assert_eq!(codes(&decode(&vec![b' '; limits::FILE_BYTES + 1], FILE).1), ["file-too-large"]);
    assert_eq!(decode(b"", FILE), (String::new(), vec![]));
}
