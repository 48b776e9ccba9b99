//! Reads a real PDF with poppler-utils. Lengths are in millimetres from the top left.

use std::process::Command;

use sabretache_print::{Format, Options, Pack, Printed, print};
use tempfile::NamedTempFile;

pub struct Pdf {
    file: NamedTempFile,
    pub printed: Printed,
}

#[derive(Debug)]
pub struct Word {
    pub text: String,
    pub page: usize,
    pub from: [f32; 2],
    pub to: [f32; 2],
}

impl Word {
    pub fn middle(&self) -> [f32; 2] {
        [0, 1].map(|axis| (self.from[axis] + self.to[axis]) / 2.0)
    }
}

impl Pdf {
    pub fn new(pack: &Pack, options: &Options) -> Pdf {
        Pdf::saved(print(pack, options, Format::Pdf).unwrap())
    }

    pub fn of(file: Vec<u8>) -> Pdf {
        Pdf::saved(Printed { files: vec![file], pages: 0, warnings: Vec::new() })
    }

    fn saved(printed: Printed) -> Pdf {
        let file = NamedTempFile::new().unwrap();
        std::io::Write::write_all(&mut file.as_file(), &printed.files[0]).unwrap();
        Pdf { file, printed }
    }

    pub fn run(&self, program: &str, flags: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        command
            .args(flags.split_whitespace())
            .arg(self.file.path())
            .args((program == "pdftotext").then_some("-"));
        let output = command.output().expect("these tests need poppler-utils");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        output.stdout
    }

    /// Each page's words, with one space between.
    pub fn pages(&self) -> Vec<String> {
        let text = String::from_utf8(self.run("pdftotext", "-raw")).unwrap();
        text.split_terminator('\u{c}')
            .map(|page| page.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    }

    pub fn text(&self) -> String {
        self.pages().join("\n")
    }

    pub fn words(&self) -> Vec<Word> {
        let html = String::from_utf8(self.run("pdftotext", "-bbox")).unwrap();
        let document = roxmltree::Document::parse(&html[html.find("<html").unwrap()..]).unwrap();
        let mut words = Vec::new();
        for (node, page) in document.descendants().filter(|node| node.has_tag_name("page")).zip(1..) {
            for word in node.children().filter(|node| node.is_element()) {
                let length = |name| word.attribute(name).unwrap().parse::<f32>().unwrap() * 25.4 / 72.0;
                let (from, to) = (["xMin", "yMin"].map(length), ["xMax", "yMax"].map(length));
                words.push(Word { text: word.text().unwrap_or_default().to_owned(), page, from, to });
            }
        }
        words
    }

    /// A page at five pixels to the millimetre.
    pub fn raster(&self, page: usize) -> Raster {
        let bytes = self.run("pdftoppm", &format!("-r 127 -f {page} -l {page}"));
        let mut parts = bytes.splitn(5, u8::is_ascii_whitespace);
        let width = std::str::from_utf8(parts.nth(1).unwrap()).unwrap().parse().unwrap();
        Raster { width, rgb: parts.nth(2).unwrap().to_vec() }
    }
}

pub struct Raster {
    pub width: usize,
    pub rgb: Vec<u8>,
}

impl Raster {
    /// The left, top, right and bottom of all that is near a colour.
    pub fn extent(&self, colour: [u8; 3]) -> [f32; 4] {
        let mut edges = [usize::MAX, usize::MAX, 0, 0];
        for (index, pixel) in self.rgb.chunks(3).enumerate() {
            if pixel[0].abs_diff(colour[0]) < 9
                && pixel[1].abs_diff(colour[1]) < 9
                && pixel[2].abs_diff(colour[2]) < 9
            {
                let (x, y) = (index % self.width, index / self.width);
                edges = [edges[0].min(x), edges[1].min(y), edges[2].max(x + 1), edges[3].max(y + 1)];
            }
        }
        edges.map(|edge| edge as f32 / 5.0)
    }

    /// Where the row at `y` has marks.
    pub fn marks_across(&self, y: f32) -> Vec<f32> {
        let row = &self.rgb[(y * 5.0) as usize * self.width * 3..][..self.width * 3];
        let dark = |x: usize| row[x * 3] < 200;
        (1..self.width).filter(|&x| dark(x) && !dark(x - 1)).map(|x| x as f32 / 5.0).collect()
    }

    pub fn ink(&self) -> u64 {
        self.rgb.iter().map(|part| u64::from(255 - part)).sum()
    }
}

#[track_caller]
pub fn assert_near(found: &[f32], expected: &[f32], within: f32) {
    let near =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within);
    assert!(near, "found {found:?}, expected {expected:?}");
}
