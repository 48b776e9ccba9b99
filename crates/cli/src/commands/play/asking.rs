//! Puts a question until it has been answered, and obeys commands meanwhile.

use sabretache_model::{KindId, Thing, Value};
use sabretache_session::{Action, Group, Mode, Question, Reply, View, in_view};

use super::menu::{Entry, FEW, Menu};
use super::terminal::{Flow, Terminal};
use super::typed::{self, Command};
use super::{map, reactions, screen};
use crate::error::CliResult;
use crate::output;

/// How many of the nearest enemies are listed with a unit.
const NEAREST: usize = 3;

/// What comes of a line.
enum Next {
    /// The game has moved on.
    Done,
    /// The same, or it has moved back, and this is to be said.
    Told(String),
    Stop,
    /// Ask again, after saying this.
    Again(String),
    /// Show the first list, or a group's.
    Open(Option<usize>),
}

impl Terminal {
    pub fn ask(&mut self, question: &Question) -> CliResult<Flow> {
        let (view, mut opened) = (self.view(), None);
        if let Question::Decision { seat, .. } = question {
            self.remind(screen::seat(&view.seats[*seat as usize]) + &screen::common(&view, false))?;
        }
        output::write(
            &self.in_brief(&view, question).unwrap_or_else(|| self.posed(&view, question, opened)),
        )?;
        loop {
            let Some(line) = self.read(&prompt(&view, question))? else { return Ok(Flow::Stop) };
            let next = match Command::parse(&line) {
                Some(Command::Fix(words)) => match self.ask_correction(&words)? {
                    Some(correction) => self.attempt(Action::Correct(correction), None),
                    None => Next::Open(opened),
                },
                Some(command) => self.obey(&view, question, command),
                None => {
                    self.answer(&view, question, opened, &line).unwrap_or_else(|why| Next::Again(why + "\n"))
                }
            };
            match next {
                Next::Done => return Ok(Flow::On),
                Next::Told(text) => return outln!("{text}").map(|()| Flow::On),
                Next::Stop => return Ok(Flow::Stop),
                Next::Again(text) => output::write(&text)?,
                Next::Open(group) => {
                    opened = group;
                    output::write(&self.posed(&view, question, opened))?;
                }
            }
        }
    }

    /// At a real table nobody can be ruled out of reacting, so a long list that is mostly declined is put by.
    fn in_brief(&self, view: &View, question: &Question) -> Option<String> {
        let Question::Decision { text: Some(text), groups, .. } = question else { return None };
        let menu = self.menu(view, groups, None);
        let is_long = self.session.setup().real_table && menu.names().len() > FEW;
        (is_long && groups.len() > 2 && reactions::decline(question).is_some())
            .then(|| format!("{text}\nPress Enter for none, or type a unit's code, or list.\n"))
    }

    /// A question and its numbered answers.
    fn posed(&self, view: &View, question: &Question, opened: Option<usize>) -> String {
        match question {
            Question::Decision { text, groups, .. } => {
                let heading = match opened {
                    Some(group) => self.introduce(view, &groups[group]),
                    None => text.iter().map(|text| format!("{text}\n")).collect(),
                };
                heading + &self.menu(view, groups, opened).text()
            }
            Question::Measurement { text, answers } => {
                let numbered = (1..).zip(self.coded(view, answers)).map(|(number, answer)| match number {
                    1 if self.is_none_first() => format!("1. {answer} (or press Enter)"),
                    _ => format!("{number}. {answer}"),
                });
                format!("{text}\n{}", screen::wrapped(&numbered.collect::<Vec<_>>(), "   ", "  "))
            }
            Question::Die { purpose, number: 1, .. } => format!("{purpose}\n"),
            Question::Die { number: 2, .. } => "And the second die. ".to_owned(),
            Question::Die { .. } => "And the next die. ".to_owned(),
        }
    }

    /// A measurement's answers, each unit with its code.
    fn coded(&self, view: &View, answers: &[String]) -> Vec<String> {
        let codes = map::codes(view);
        let values = self.session.game().measurement().into_iter().flat_map(|asked| &asked.answers);
        let coded = |(answer, value): (&String, &Value)| match value {
            Value::Thing(Thing { kind: KindId::UNIT, index }) => {
                format!("{answer} [{}]", codes[*index as usize])
            }
            _ => answer.clone(),
        };
        answers.iter().zip(values).map(coded).collect()
    }

    /// Whether the first answer to a measurement is none, which is then the likeliest.
    fn is_none_first(&self) -> bool {
        self.session.game().measurement().is_some_and(|asked| asked.answers.first() == Some(&Value::None))
    }

    fn menu<'a>(&self, view: &View, groups: &'a [Group], opened: Option<usize>) -> Menu<'a> {
        Menu::new(view, self.session.game().program().measure, groups, opened)
    }

    /// The unit or leader whose choices are to be listed, and how the nearest enemies lie from a unit.
    fn introduce(&self, view: &View, group: &Group) -> String {
        let name = group.who.as_deref().unwrap_or_default();
        let Some(index) = group.unit else { return format!("{name}\n") };
        let (game, unit, codes) = (self.session.game(), &view.units[index as usize], map::codes(view));
        let bodies: Vec<_> = in_view(game, view.viewer, KindId::UNIT).map(|it| game.body(it.index)).collect();
        let mut enemies = Vec::new();
        for (other, its) in view.units.iter().enumerate().filter(|(_, its)| its.corners.is_some()) {
            let is_enemy = view.seats[its.seat as usize].side != view.seats[unit.seat as usize].side;
            if let (true, Some(own), Some(body)) = (is_enemy, bodies[index as usize], bodies[other]) {
                let turn = (own.centre().bearing(body.centre()) - own.facing() + 540) % 360 - 180;
                enemies.push((own.distance(body), turn, &codes[other]));
            }
        }
        enemies.sort();
        let lie = |&(distance, turn, code): &(i64, i32, &String)| {
            let way = match turn {
                0 => "ahead".to_owned(),
                _ => format!("{}° {}", turn.abs(), if turn < 0 { "left" } else { "right" }),
            };
            format!("{code} {} {way}", game.program().measure.show(distance))
        };
        let nearest: Vec<String> = enemies.iter().take(NEAREST).map(lie).collect();
        let nearest =
            if nearest.is_empty() { String::new() } else { format!("Nearest: {}\n", nearest.join(", ")) };
        screen::unit(unit) + &nearest
    }

    fn answer(
        &mut self,
        view: &View,
        question: &Question,
        opened: Option<usize>,
        line: &str,
    ) -> Result<Next, String> {
        let measure = self.session.game().program().measure;
        let is_by_hand = self.session.setup().mode == Mode::Cards;
        if is_by_hand && line.is_empty() && self.session.act(None, Action::Roll).is_ok() {
            return Ok(Next::Done);
        }
        let reply = match question {
            Question::Decision { groups, .. } => {
                let menu = self.menu(view, groups, opened);
                if let Some(decline) = menu.decline().filter(|_| line.is_empty()) {
                    return self.reply(question, decline.choice.into()).map(|()| Next::Done);
                }
                let typed::Picked { entry, distance, turn } = typed::pick(line, &menu.names(), measure)?;
                match *menu.entry(entry) {
                    Entry::Group(group) => return Ok(Next::Open(Some(group))),
                    Entry::Offer(offer) => Reply::Choice { choice: offer.choice, distance, turn },
                }
            }
            Question::Measurement { answers, .. } if answers.is_empty() => {
                Reply::Length(typed::length(line, measure).ok_or("Type a distance, such as 7.5, or help.")?)
            }
            Question::Measurement { .. } if line.is_empty() && self.is_none_first() => 0.into(),
            Question::Measurement { answers, .. } => {
                typed::pick(line, &self.coded(view, answers), measure)?.entry.into()
            }
            Question::Die { .. } if line.is_empty() => {
                let at = self.session.story().len();
                self.session.reply(Reply::Die(None))?;
                let told = self.session.story().get(at).and_then(|line| line.text.rsplit(". ").next());
                return Ok(Next::Told(told.unwrap_or_default().to_owned()));
            }
            Question::Die { sides, .. } => Reply::Die(Some(
                line.parse().map_err(|_| format!("Type what the die shows, from 1 to {sides}, or help."))?,
            )),
        };
        self.reply(question, reply).map(|()| Next::Done)
    }

    fn attempt(&mut self, action: Action, told: Option<&str>) -> Next {
        match self.act(action) {
            Ok(()) => told.map_or(Next::Done, |told| Next::Told(told.into())),
            Err(why) => Next::Again(why + "\n"),
        }
    }

    fn obey(&mut self, view: &View, question: &Question, command: Command) -> Next {
        let hint = self.session.game().decision().zip(self.session.hint());
        let hint = hint.map(|(decision, best)| (best, self.session.game().label(&decision.choices[best])));
        Next::Again(match (command, hint) {
            (Command::Quit, _) => return Next::Stop,
            (Command::Back | Command::Fix(_), _) => return Next::Open(None),
            (Command::Undo, _) => return self.attempt(Action::Undo, Some("The last answer is taken back.")),
            (Command::UndoTo(line), _) => {
                return self.attempt(Action::Back(line), Some("The game has gone back to before that."));
            }
            (Command::Redo, _) => return self.attempt(Action::Redo, None),
            (Command::History, _) => self.history(),
            (Command::Best, Some((best, _))) => match self.session.reply(best) {
                Ok(()) => return Next::Done,
                Err(why) => why + "\n",
            },
            (Command::Hint, Some((_, label))) => format!("Hint: {label}. Type best to choose that.\n"),
            (Command::Hint | Command::Best, None) => {
                "There are no hints at a real table, which only you can see.\n".into()
            }
            (Command::Status, _) => screen::status(view),
            (Command::Cards, _) => screen::cards(view),
            (Command::Units, _) => screen::forces(view, true),
            (Command::Map, _) => self.map().unwrap_or_else(|| "This game has no map.\n".into()),
            (Command::Save(name), _) => match self.file.write(&self.session, name.as_deref()) {
                Ok(name) => format!("The game is saved in {name}.\n"),
                Err(report) => report.to_string(),
            },
            (Command::Help, _) => help(view, question),
        })
    }
}

fn prompt(view: &View, question: &Question) -> String {
    match question {
        Question::Decision { seat, .. } => format!("{}> ", view.seats[*seat as usize].name),
        Question::Measurement { answers, .. } if answers.is_empty() => format!("{}> ", view.measure),
        Question::Measurement { .. } => "> ".to_owned(),
        Question::Die { sides, .. } => format!("Roll a d{sides}, or press Enter> "),
    }
}

fn help(view: &View, question: &Question) -> String {
    let mut text = String::from(match question {
        Question::Die { .. } => "Type what the die shows, or press Enter to have it rolled.\n",
        Question::Measurement { answers, .. } if answers.is_empty() => "Measure it, and type the distance.\n",
        _ => "Type the number of a choice, or some of its words.\n",
    });
    if view.size.is_some() {
        text += "After the number of a move you may give its distance and angle: 2 4.5, or 3 left 30.\n";
    }
    for (name, command, what) in Command::ALL {
        if !(view.units.is_empty() && matches!(command, Command::Map | Command::Units)) {
            text += &format!("  {name:<8}{what}\n");
        }
    }
    text
}
