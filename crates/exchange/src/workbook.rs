//! The numbers as an Excel workbook. Every cell is formatted as text, so that `1/2` and `+1` stay as they are typed.

use std::collections::HashSet;

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, IgnoreError, Workbook, Worksheet,
    XlsxError,
};
use sabretache_numbers::layout::{Layout, Role, Sheet};

const HOW_TO: &str = "How to";
const STEPS: [(&str, &str); 11] = [
    (
        "What this is",
        "The numbers that Sabretache plays with. They are only stand-ins: it is unofficial, and has none of the published books.",
    ),
    (
        "1. Type",
        "Go through the sheets with your rule book, and type its numbers over these. Leave the rest alone. You may sort rows, and delete any that you do not need.",
    ),
    (
        "2. Import",
        "Save this file. In the studio, add it under Files, and you are done. Or run:\nsabre import THIS-FILE.xlsx -o my-numbers.sabre",
    ),
    (
        "3. Apply",
        "In the folder above your scenarios, put this line at the top of a file called sabre.toml:\nnumbers = \"my-numbers.sabre\"",
    ),
    (
        "Lengths",
        "8, 8\" and 8 in are all inches. For centimetres write 20 cm. A weapon's ranges go in one cell: 4, 8, 12, 16",
    ),
    (
        "Dice and steps",
        "A die is d8, or just 8. Steps up and down are +1 and -2. Fractions are 1/2, 2 1/2 or 2.5.",
    ),
    (
        "[In brackets]",
        "This comes from what the row is based on, and will follow it if you change that. To give the row a number of its own, type it with no brackets.",
    ),
    ("by rule", "This is worked out in play. If you type a number here, it takes the rule's place."),
    ("Blank cells", "A cell that you empty keeps the default. To take something away, type 0 or none."),
    ("Yellow cells", "These are numbers that you had changed already when this file was made."),
    (
        "Copyright",
        "The numbers in a book are its publisher's. Once you have typed them in, keep this file to yourself.",
    ),
];
/// Under the title and the meanings.
const HEADING_ROW: u32 = 2;
const INK: u32 = 0x1F3864;
const GREY: u32 = 0x6B6B6B;

pub fn write(layout: &Layout) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With a fixed date, the same numbers make the same bytes.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
    how_to(workbook.add_worksheet().set_name(HOW_TO)?, &layout.title())?;
    let mut taken = HashSet::from([HOW_TO.to_lowercase()]);
    for sheet in layout.sheets() {
        // A sheet is known by its headings, so one whose name Excel would refuse can keep the name that it is given.
        let worksheet = workbook.add_worksheet();
        if taken.insert(sheet.name.to_lowercase()) {
            worksheet.set_name(&sheet.name).ok();
        }
        numbers(worksheet, &sheet, &layout.title())?;
    }
    workbook.save_to_buffer()
}

fn text() -> Format {
    Format::new().set_num_format("@").set_align(FormatAlign::Top)
}

fn how_to(worksheet: &mut Worksheet, title: &str) -> Result<(), XlsxError> {
    const WIDTH: usize = 90;
    worksheet.set_screen_gridlines(false).set_column_width(0, 18)?.set_column_width(1, WIDTH as f64)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0);
    worksheet.write_string_with_format(
        0,
        0,
        title,
        &text().set_bold().set_font_size(16).set_font_color(INK),
    )?;
    for (row, (label, words)) in (2..).zip(STEPS) {
        worksheet.write_string_with_format(row, 0, label, &text().set_bold().set_font_color(INK))?;
        worksheet.write_string_with_format(row, 1, words, &text().set_text_wrap())?;
        worksheet.set_row_height(
            row,
            words.lines().map(|line| line.len().div_ceil(WIDTH)).sum::<usize>() as f64 * 15.0 + 8.0,
        )?;
    }
    Ok(())
}

fn numbers(worksheet: &mut Worksheet, sheet: &Sheet, title: &str) -> Result<(), XlsxError> {
    let small = text().set_font_size(8).set_font_color(GREY);
    let meaning = small.clone().set_text_wrap().set_align(FormatAlign::Bottom);
    let heading = text().set_bold().set_font_color(0xFFFFFF).set_background_color(INK);
    worksheet.write_string_with_format(0, 0, title, &small)?;
    let widths = Vec::from_iter((0..sheet.columns.len()).map(|column| width(sheet, column)));
    // A row does not grow to fit its text in every program.
    let lines = |texts: Vec<&str>| {
        let each =
            texts.into_iter().zip(&widths).map(|(text, width)| text.chars().count().div_ceil(width - 2));
        each.max().unwrap_or(1).clamp(1, 12) as f64
    };
    for (column, ((words, about), &width)) in (0..u16::MAX).zip(sheet.columns.iter().zip(&widths)) {
        worksheet.set_column_width(column, width as f64)?.set_column_format(column, &text())?;
        worksheet.write_string_with_format(HEADING_ROW - 1, column, about, &meaning)?;
        worksheet.write_string_with_format(HEADING_ROW, column, words, &heading)?;
    }
    for (row, cells) in (HEADING_ROW + 1..).zip(&sheet.rows) {
        worksheet.set_row_height(row, lines(cells.iter().map(|cell| &*cell.text).collect()) * 15.0 + 2.0)?;
        for (column, cell) in (0..u16::MAX).zip(cells) {
            worksheet.write_string_with_format(row, column, &cell.text, &format(cell.role))?;
        }
    }
    let lines = lines(sheet.columns.iter().map(|(_, about)| &**about).collect());
    let last = widths.len() as u16 - 1;
    let bottom = HEADING_ROW + sheet.rows.len() as u32;
    worksheet.set_row_height(HEADING_ROW - 1, lines * 10.5 + 4.0)?.set_freeze_panes(HEADING_ROW + 1, 1)?;
    worksheet.autofilter(HEADING_ROW, 0, bottom, last)?;
    worksheet.ignore_error_range(HEADING_ROW + 1, 0, bottom, last, IgnoreError::NumberStoredAsText)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(HEADING_ROW, HEADING_ROW)?;
    Ok(())
}

/// In letters. A heading shares its cell with the button that sorts it, and its meaning takes about six lines.
fn width(sheet: &Sheet, column: usize) -> usize {
    let (heading, about) = &sheet.columns[column];
    let longest = sheet.rows.iter().map(|row| row[column].text.chars().count()).max().unwrap_or(0);
    (longest + 2).max(heading.chars().count() + 4).max(about.len().min(120) / 6).min(60)
}

fn format(role: Role) -> Format {
    let cell = text().set_text_wrap().set_border(FormatBorder::Thin).set_border_color(0xD9D9D9);
    match role {
        Role::Name => cell.set_bold().set_background_color(0xF2F2F2),
        Role::Default => cell,
        Role::Derived => cell.set_font_color(GREY),
        Role::Own => cell.set_background_color(0xFFF2CC),
        Role::Remark => cell.set_font_color(GREY).set_background_color(0xF2F2F2),
    }
}
