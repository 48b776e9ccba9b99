//! Prints a sample pack, to look at or to time.
//!
//! `specimen battle|duel|COUNT FILE [duplex] [low-ink] [CARD-SIZE]`, where `COUNT` gives so many different cards.

#[path = "../tests/print/samples.rs"]
mod samples;

use std::error::Error;

use sabretache_print::{Options, print};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, file, flags @ ..] = &arguments[..] else { return Err("Name a game and a file.".into()) };
    let mut options = Options::default();
    for flag in flags {
        match flag.as_str() {
            "duplex" => options.duplex = true,
            "low-ink" => options.low_ink = true,
            size => options.card_size = size.parse()?,
        }
    }
    let pack = match game.as_str() {
        "battle" => samples::battle(),
        "duel" => samples::duel(),
        count => {
            options.sheets = "cards".parse()?;
            samples::numbered(count.parse()?)
        }
    };
    let (stem, ending) = file.rsplit_once('.').ok_or("The file needs an ending.")?;
    let printed = print(&pack, &options, ending.parse()?).map_err(|errors| errors[0].message.clone())?;
    printed.warnings.iter().for_each(|warning| eprintln!("{}", warning.message));
    for (bytes, page) in printed.files.iter().zip(1..) {
        std::fs::write(
            if ending == "pdf" { file.clone() } else { format!("{stem}-{page:02}.{ending}") },
            bytes,
        )?;
    }
    Ok(())
}
