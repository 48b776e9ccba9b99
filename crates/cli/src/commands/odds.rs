use std::path::PathBuf;

use sabretache_analysis::odds::{self, Question};
use sabretache_disk::DISK;
use sabretache_scenario::Input;

use crate::arguments::ChangeArgs;
use crate::error::{CliError, CliResult};
use crate::format::Format;
use crate::output;

/// Work out exact odds under a scenario's own rules; with no question, report on its pace
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question"))]
pub struct Args {
    /// A .sabre file, a folder, a bundle, or the name of an example. --of needs none
    path: Option<PathBuf>,
    /// Any expression, such as 'max(0, roll(d10) - roll(d6))'
    #[arg(long, group = "question", value_name = "EXPR", allow_hyphen_values = true)]
    of: Option<String>,
    /// The pips that an army is granted in the first phase
    #[arg(long, group = "question", value_name = "ARMY")]
    impetus: Option<String>,
    /// The chips that the muster may give an army
    #[arg(long, group = "question", value_name = "ARMY")]
    chips: Option<String>,
    /// Whether a card is among the first that an army turns, or that a seat is dealt
    #[arg(long, group = "question", num_args = 2, value_names = ["ARMY", "CARD"], action = clap::ArgAction::Set)]
    card: Vec<String>,
    /// How many cards --card looks at [default: 1]
    #[arg(long, value_name = "N")]
    within: Option<u32>,
    /// What one unit's fire does to another
    #[arg(long, group = "question", num_args = 2, value_names = ["UNIT", "TARGET"], action = clap::ArgAction::Set)]
    fire: Vec<String>,
    /// The range for --fire [default: as they stand, or short range if that is too far]
    #[arg(long, value_name = "LENGTH")]
    range: Option<String>,
    /// A round of melee that one unit starts against another's front
    #[arg(long, group = "question", num_args = 2, value_names = ["UNIT", "TARGET"], action = clap::ArgAction::Set)]
    melee: Vec<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(args: Args) -> CliResult {
    let question = args.question()?;
    let input = match (&args.path, &question) {
        (Some(path), _) => Input::find(DISK, path, &args.changes.changes())?,
        (None, Question::Of(_)) => Input::in_current_folder(DISK, "").changed(&args.changes.changes())?,
        (None, _) => {
            let help = "Try `sabre odds metz-1870`, or `sabre odds --of 'roll(2d6)'`.";
            return Err(CliError::usage("Only --of can be asked without a scenario.", help));
        }
    };
    let answers = input.odds(&question)?;
    match args.format {
        Format::Text if question == Question::Report => output::write(&odds::as_digest(&answers)),
        Format::Text => output::write(&odds::as_text(&answers)),
        Format::Markdown => output::write(&odds::as_markdown(&answers)),
        Format::Csv => output::write(&odds::as_csv(&answers)),
        Format::Json => outln!("{:#}", odds::as_json(&answers)),
    }
}

impl Args {
    fn question(&self) -> CliResult<Question> {
        let strays = [
            ("--within", "--card", self.within.is_some() && self.card.is_empty()),
            ("--range", "--fire", self.range.is_some() && self.fire.is_empty()),
        ];
        if let Some((flag, question, _)) = strays.into_iter().find(|stray| stray.2) {
            return Err(CliError::usage(
                format!("{flag} goes only with {question}."),
                format!("Leave out {flag}."),
            ));
        }
        let pair = |names: &[String]| <[String; 2]>::try_from(names.to_vec()).ok();
        let questions = [
            self.of.clone().map(Question::Of),
            self.impetus.clone().map(Question::Impetus),
            self.chips.clone().map(Question::Chips),
            pair(&self.card).map(|[army, card]| Question::Card {
                army,
                card,
                within: self.within.unwrap_or(1),
            }),
            pair(&self.fire).map(|[unit, target]| Question::Fire { unit, target, range: self.range.clone() }),
            pair(&self.melee).map(|[unit, target]| Question::Melee { unit, target }),
        ];
        Ok(questions.into_iter().flatten().next().unwrap_or(Question::Report))
    }
}
