use sabretache_print::book::{Book, Medium, Node, PageSize, Table, publish};
use sabretache_print::{Align, Link, Options, Paper, Prose, Style};

use crate::poppler::{Pdf, Word};

const SIZES: [PageSize; 3] = [PageSize::Whole(Paper::A4), PageSize::Whole(Paper::Letter), PageSize::A5];
const SENTENCE: &str =
    "Considerable reinforcements of dismounted cavalry were positioned behind the fortifications. ";

fn table(name: &str, rows: usize) -> Node {
    let row = |row| vec![Prose::plain(format!("{name}row{row}")), Prose::plain("x")];
    let columns = vec![(format!("{name}head"), Align::Left), ("Value".into(), Align::Centre)];
    Node::Table(Table { columns, rows: (0..rows).map(row).collect(), is_keyed: true })
}

/// Sections of many lengths, so that headings come to lie everywhere on a page. Each one's text starts `first`.
fn book() -> Book {
    let mut body = Vec::new();
    for number in 0..36 {
        body.push(Node::Heading(if number % 6 == 0 { 1 } else { 2 }, format!("Head{number}")));
        body.push(Node::Paragraph(Prose::plain(format!(
            "first{number} {}",
            SENTENCE.repeat(1 + number * 7 % 11)
        ))));
        body.extend((number % 5 == 4).then(|| table(&format!("t{number}"), 2 * number)));
    }
    Book {
        title: "Title".into(),
        version: "Version 7".into(),
        language: "en".into(),
        body,
        ..Book::default()
    }
}

fn set(book: &Book, size: PageSize) -> Pdf {
    Pdf::of(publish(book, &Options::default(), &Medium::Pdf(size)).unwrap().file)
}

fn last<'a>(words: &'a [Word], text: &str) -> &'a Word {
    words
        .iter()
        .filter(|word| word.text == text)
        .max_by(|a, b| (a.page, a.to[1] - a.from[1]).partial_cmp(&(b.page, b.to[1] - b.from[1])).unwrap())
        .unwrap()
}

#[test]
fn pages_are_full_numbered_and_strand_no_heading() {
    for size in SIZES {
        let pdf = set(&book(), size);
        let (words, pages) = (pdf.words(), pdf.pages());
        for (number, page) in (1..).zip(&pages).skip(1) {
            assert!(page.ends_with(&format!("{number} Version 7")), "{page}");
        }
        let foot = last(&words, "Version").from[1];
        for page in 2..pages.len() {
            let text = words.iter().filter(|word| word.page == page && word.to[1] < foot - 1.0);
            assert!(text.map(|word| word.to[1]).fold(0.0, f32::max) > foot * 0.7, "page {page} on {size:?}");
        }
        for number in 0..36 {
            let (head, text) = (format!("Head{number}"), last(&words, &format!("first{number}")));
            let is_above = |word: &Word| {
                word.text == head
                    && word.page == text.page
                    && (0.0..12.0).contains(&(text.from[1] - word.to[1]))
            };
            assert!(words.iter().any(is_above), "{head} on {size:?}");
        }
    }
}

#[test]
fn the_contents_give_the_page_of_each_heading() {
    let pdf = set(&book(), SIZES[0]);
    let words = pdf.words();
    for number in 0..36 {
        let entry = words
            .iter()
            .filter(|word| word.text == format!("Head{number}") && word.page == 2)
            .min_by(|a, b| a.from[1].total_cmp(&b.from[1]))
            .unwrap();
        let beside = words.iter().filter(|word| {
            word.page == 2 && (word.middle()[1] - entry.middle()[1]).abs() < 1.0 && word.from[0] > entry.to[0]
        });
        let folio = beside.min_by(|a, b| a.from[0].total_cmp(&b.from[0])).unwrap();
        assert_eq!(folio.text, last(&words, &format!("first{number}")).page.to_string());
    }
}

#[test]
fn a_tables_headings_stand_over_its_rows_in_every_column() {
    let pdf = set(&Book { body: vec![table("a", 150)], ..book() }, SIZES[0]);
    let words = pdf.words();
    for row in 0..150 {
        let row = last(&words, &format!("arow{row}"));
        let is_over = |word: &Word| {
            word.page == row.page && (word.from[0] - row.from[0]).abs() < 1.0 && word.from[1] < row.from[1]
        };
        assert!(words.iter().any(|word| word.text == "ahead" && is_over(word)), "{row:?}");
    }
}

#[test]
fn lines_are_flush_and_words_are_split_only_at_syllables() {
    let text = SENTENCE.repeat(30);
    let pdf = set(&Book { body: vec![Node::Paragraph(Prose::plain(&text))], ..book() }, PageSize::A5);
    let words: Vec<Word> = pdf.words().into_iter().filter(|word| word.page == 2).collect();
    let body =
        words.iter().filter(|word| text.contains(word.text.trim_end_matches('-')) && word.text.len() > 1);
    let mut ends = std::collections::BTreeMap::<i32, f32>::new();
    body.clone().for_each(|word| {
        _ = ends.entry(word.to[1] as i32).and_modify(|end| *end = end.max(word.to[0])).or_insert(word.to[0])
    });
    ends.pop_last();
    // A5 is 148 mm wide, and its margin is 13.
    assert!(ends.len() > 20 && ends.values().all(|end| (end - 135.0).abs() < 0.2), "{ends:?}");
    let split: Vec<&str> = body.filter_map(|word| word.text.strip_suffix('-')).collect();
    let syllables =
        ["rein", "reinforce", "dis", "cav", "cavalry", "posi", "for", "forti", "fortifi", "fortifica"];
    assert!(!split.is_empty() && split.iter().all(|start| syllables.contains(start)), "{split:?}");
}

#[test]
fn a_word_that_is_longer_than_a_line_stays_on_the_page() {
    let pdf =
        set(&Book { body: vec![Node::Paragraph(Prose::plain("W".repeat(500)))], ..book() }, PageSize::A5);
    let words = pdf.words().into_iter().filter(|word| word.text.starts_with("WW")).collect::<Vec<_>>();
    assert_eq!(words.iter().map(|word| word.text.len()).sum::<usize>(), 500);
    assert!(words.iter().all(|word| word.to[0] < 135.2));
}

#[test]
fn has_links_and_nested_bookmarks() {
    let link = |link| Prose::styled("here", Style { link: Some(link), ..Style::default() });
    let links = [Link::Web("https://example.org/a".into()), Link::Heading("head7".into())];
    let mut book = book();
    book.body.extend(links.map(link).map(Node::Paragraph));
    let pdf = set(&book, SIZES[0]);
    let page = last(&pdf.words(), "first7").page;
    let xml = String::from_utf8(pdf.run("pdftohtml", "-xml -stdout -i")).unwrap();
    assert!(xml.contains("<a href=\"https://example.org/a\">"), "{xml}");
    assert!(xml.contains(&format!("#{page}\">here")), "{xml}");
    assert!(xml.contains(&format!(">Head6</item>\n<outline>\n<item page=\"{page}\">Head7</item>")), "{xml}");
}

#[test]
fn a_row_that_heads_others_is_never_the_last_in_its_column() {
    let row = |row: usize| match row % 2 {
        0 => vec![Prose::default(), Prose::plain(format!("Brigade{row}"))],
        _ => vec![Prose::plain("1"), Prose::plain(format!("Regiment{row}"))],
    };
    let columns = vec![("No.".into(), Align::Left), ("Unit".into(), Align::Left)];
    let table = Node::Table(Table { columns, rows: (0..200).map(row).collect(), is_keyed: false });
    for size in SIZES {
        let words = set(&Book { body: vec![table.clone()], ..book() }, size).words();
        for row in (0..200).step_by(2) {
            let [head, first] =
                [format!("Brigade{row}"), format!("Regiment{}", row + 1)].map(|it| last(&words, &it));
            assert!(head.page == first.page && head.from[1] < first.from[1], "{head:?}");
        }
    }
}

#[test]
fn a_chapter_that_opens_with_a_table_has_its_title_on_the_same_page() {
    let chapter = |number: usize| {
        let words = Node::Paragraph(Prose::plain(SENTENCE.repeat(1 + number * 5 % 9)));
        let [title, heading] =
            [(1, "Title"), (2, "Head")].map(|(level, it)| Node::Heading(level, format!("{it}{number}")));
        [title, heading, table(&format!("t{number}"), 9 + number % 7), Node::Heading(2, "More".into()), words]
    };
    let words = set(&Book { body: (0..24).flat_map(chapter).collect(), ..book() }, SIZES[0]).words();
    for number in 0..24 {
        // The contents and the running heads have it too, in smaller type.
        let titles = words.iter().filter(|word| word.text == format!("Title{number}"));
        let title = titles.max_by_key(|word| (word.to[1] - word.from[1]) as u32).unwrap();
        assert_eq!(title.page, last(&words, &format!("t{number}row0")).page, "{title:?}");
    }
}
