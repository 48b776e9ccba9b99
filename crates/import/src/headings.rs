//! What a column's heading says that it holds.

use sabretache_source::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Army,
    Command,
    Leader,
    LeaderQuality,
    Unit,
    Troop,
    Quality,
    Fire,
    Melee,
    Morale,
    Dice,
    Formation,
    Stands,
    Figures,
    BasedOn,
    Deck,
    Card,
    Count,
    Text,
    Once,
    /// Where `sabre decks` says that a card came from.
    From,
    /// A unit's or a card's, whichever the table is of.
    Name,
    /// A count, or only a row's or a regiment's number.
    Number,
}

/// Each field's own heading, then the others that people use, in lower case and without spaces.
#[rustfmt::skip]
const HEADINGS: &[(Field, &[&str])] = &[
    (Field::Army, &["army", "armies", "side", "force", "nation", "nationality", "faction", "country"]),
    (Field::Command, &["command", "commandgroup", "group", "brigade", "bde", "division", "corps", "wing"]),
    (Field::Leader, &["leader", "commander", "general", "officer", "subcommander", "brigadier", "cinc"]),
    (Field::LeaderQuality, &[
        "leaderquality", "leadersquality", "leaderrating", "commanderquality", "commanderrating",
        "generalquality", "commandquality", "leadership", "lq",
    ]),
    (Field::Unit, &["unit", "regiment", "regt", "battalion"]),
    (Field::Troop, &["troop", "trooptype", "type", "unittype", "arm", "kind"]),
    (Field::Quality, &["quality", "battlequality", "unitquality", "troopquality", "rating", "grade", "bq"]),
    (Field::Fire, &["fire", "firing", "shoot", "shooting", "missile"]),
    (Field::Melee, &["melee", "mêlée", "closecombat", "handtohand"]),
    (Field::Morale, &["morale"]),
    (Field::Dice, &["dice", "firemeleemorale", "fmm", "stats"]),
    (Field::Formation, &["formation"]),
    (Field::Stands, &["stands", "bases"]),
    (Field::Figures, &["figuresperstand", "figuresperbase", "figsperstand"]),
    (Field::BasedOn, &["basedon", "basetroop", "basetype", "basedeck", "parent", "countsas", "like"]),
    (Field::Deck, &["deck", "sequencedeck"]),
    (Field::Card, &["card", "sequencecard", "cardtitle"]),
    (Field::Count, &["count", "quantity", "qty", "copies", "amount", "howmany", "numberofcards", "numberofunits"]),
    (Field::Text, &["text", "cardtext", "description", "effect", "rule", "rulestext", "wording"]),
    (Field::Once, &["once", "oneuse", "singleuse", "oneoff"]),
    (Field::From, &["from"]),
    (Field::Name, &["name", "title"]),
    (Field::Number, &["number", "no", "num", "nr", "n", "#"]),
];

impl Field {
    pub(crate) fn of(heading: &str) -> Option<Field> {
        Field::ranked(heading).map(|(field, _)| field)
    }

    /// The field, and whether this is only another word for it. A remark in brackets, a plural, and
    /// "name" or "die" after the word make no difference.
    pub(crate) fn ranked(heading: &str) -> Option<(Field, bool)> {
        /// Longer text is no heading, and is not worth folding.
        const LONGEST: usize = 60;
        if heading.len() > LONGEST {
            return None;
        }
        let mut word = fold(heading.split(['(', '[']).next().unwrap_or_default());
        if word != "#" {
            word.retain(char::is_alphanumeric);
        }
        ["", "s", "name", "die", "dice"].into_iter().filter_map(|ending| word.strip_suffix(ending)).find_map(
            |word| {
                HEADINGS
                    .iter()
                    .find_map(|(field, words)| Some((*field, words.iter().position(|&it| it == word)? > 0)))
            },
        )
    }

    /// Whether a table of cards, or else one of units, has a use for it.
    pub(crate) fn belongs(self, with_cards: bool) -> bool {
        match self {
            Field::Army | Field::BasedOn | Field::Deck | Field::Count => true,
            Field::Card | Field::Text | Field::Once | Field::From => with_cards,
            Field::Name | Field::Number => false,
            _ => !with_cards,
        }
    }
}
