//! Hands each of the other built-ins to the part of the engine that knows it.

use sabretache_model::{Builtin, Effects, EvalError, FieldId, KindId, Program, Value};
use sabretache_source::{Code, Diagnostic, Severity, Span, limits};

use crate::error::Halt;
use crate::machine::Machine;
use crate::{Attention, Cue, Event};

impl Machine {
    #[inline(always)]
    pub(crate) fn builtin(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: &[&Value],
    ) -> Result<Value, Halt> {
        use Builtin as B;
        if builtin.effects() == Effects::NONE {
            return Ok(builtin.compute(args)?);
        }
        let arg = |n: usize| args.get(n).copied().unwrap_or(&Value::None);
        let (a, b, c) = (arg(0), arg(1), arg(2));
        let state = &mut self.state;
        match builtin {
            B::NoRow => return Err(EvalError::NoRow.into()),
            B::Join => return Ok(join(program, args)?),
            B::TurnNumber => return Ok(i64::from(state.turn).into()),

            B::Pick => return state.pick(a),
            B::DrawFromBag => return state.draw_from_bag(slot_of(program, a, b)?),

            B::Reveal => state.reveal(slot_of(program, a, b)?, c),
            B::Forget => state.forget(slot_of(program, a, b)?, c),
            B::Tell => {
                let (field, seat) = (FieldId(a.whole()? as u32), c.thing()?.index);
                let text = state.tell(program, field, b.thing()?, seat);
                self.events.extend(self.settings.listening.then_some(Event::Say { text, to: Some(seat) }));
            }
            B::Hide => state.hidden_has_changed(program, a.thing()?, b.is_yes()),
            B::Sees => return Ok(seat(a).is_none_or(|seat| state.sees(program, seat, b)).into()),
            B::AnythingHidden => return Ok(state.anything_hidden().into()),
            B::KnowsCard => {
                let asked = seat(b).zip(a.card().ok());
                return Ok(asked.is_none_or(|(seat, card)| state.knows_card(program, seat, card)).into());
            }

            B::Every => return Ok(state.every(program, KindId(a.whole()? as u16))),
            B::Make => return state.make(program, [a, b, c, arg(3)]),
            B::Survey => state.survey_area(program, a.thing()?),
            B::TakeAway | B::LeaveOut => state.take_away(a.thing()?),

            B::Start => state.put_in_force(args)?,
            B::Stop => state.take_out_of_force(a, b),
            B::InForce => return Ok(state.in_force(a, b).into()),
            B::Running => return Ok(state.running(a.thing()?).into()),
            B::Open => state.open(a.thing()?, b.is_yes(), &args[2..]),
            B::Close => state.close(a.thing()?),
            B::End => state.end(program, a.thing()?)?,

            B::Say => self.narrate(program, Event::Say { text: program.show(a), to: seat(b) }),
            B::Report => self.narrate(program, report(program, a, &args[1..])),
            B::Complain => self.complain(program, args)?,
            B::Halt => {
                let fault = Diagnostic::error(Code::RuleBroken, program.show(a)).help(program.show(b));
                return Err(Halt::RuntimeError(Box::new(fault)));
            }
            B::Fail => return Err(Halt::RuntimeError(Box::new(failure(program, a, &args[1..])))),
            B::QueueDice => self.cues.push(Cue::Dice(a.clone(), self.here(program))),
            B::QueueDraws => {
                self.cues.push(Cue::Draws(slot_of(program, a, b)?, c.clone(), self.here(program)))
            }
            B::QueueAnswers => {
                self.settings.attention.fill(Attention::Weighing);
                self.cues.push(Cue::Answers(a.clone(), self.here(program)));
            }

            B::PileCards | B::PileCount | B::Top => {
                return Ok(state.read_cards(program, builtin, a.pile()?));
            }
            B::MoveFrom | B::MoveCards | B::AddCards | B::Shuffle | B::Peek | B::RevealCards | B::Stack => {
                self.steps += state.change_cards(program, builtin, [a, b, c, arg(3)])? as u64;
            }

            _ if self.settings.real_table => return state.at_real_table(program, builtin, args),
            _ => return Ok(state.on_table(program, builtin, args)?),
        }
        Ok(Value::None)
    }

    /// The place of the built-in that is running.
    fn here(&self, program: &Program) -> Span {
        let frame = self.state.frames.last();
        frame
            .map_or_else(Span::default, |frame| program.function(frame.function).spans[frame.pc as usize - 1])
    }

    #[cold]
    fn complain(&mut self, program: &Program, args: &[&Value]) -> Result<(), EvalError> {
        /// More than anybody would read.
        const MOST: usize = 1_000;
        let [severity, code, message, help, thing, field] = args else { return Err(EvalError::WrongSort) };
        let severity = [Severity::Note, Severity::Warning, Severity::Error][severity.whole()? as usize];
        let named = || program.find_field(thing.thing().ok()?.kind, field.as_str()?);
        let field = field.whole().ok().map(|field| FieldId(field as u32)).or_else(named);
        let span = thing.thing().map_or(self.here(program), |thing| program.key_span(thing, field));
        let complaint = Diagnostic::new(severity, Code::named(&program.show(code)), program.show(message));
        let complaint = complaint.help(help.as_str().unwrap_or_default()).at(span);
        // Counted units share their source, and differ only in the numbers in their names.
        let words = |message: &str| message.replace(|c: char| c.is_ascii_digit(), "");
        let is_repeat = |other: &Diagnostic| {
            other.labels == complaint.labels
                && other.help == complaint.help
                && words(&other.message) == words(&complaint.message)
        };
        if self.complaints.len() < MOST && !self.complaints.iter().any(is_repeat) {
            self.complaints.push(complaint);
        }
        Ok(())
    }
}

fn seat(value: &Value) -> Option<u32> {
    value.thing().ok().map(|seat| seat.index)
}

fn slot_of(program: &Program, field: &Value, of: &Value) -> Result<u32, EvalError> {
    Ok(program.field(FieldId(field.whole()? as u32)).base + of.thing()?.index)
}

fn join(program: &Program, parts: &[&Value]) -> Result<Value, EvalError> {
    let mut text = String::new();
    parts.iter().for_each(|part| program.show_into(part, &mut text));
    if text.len() > limits::TEXT { Err(EvalError::LongText) } else { Ok(Value::text(text)) }
}

#[inline(never)]
fn report(program: &Program, name: &Value, pairs: &[&Value]) -> Event {
    let (mut fields, mut text, mut to) = (Vec::new(), None, None);
    for pair in pairs.chunks_exact(2) {
        match pair[0].as_str().unwrap_or_default() {
            "text" => text = pair[1].as_str().map(str::to_owned),
            "only_to" => to = seat(pair[1]),
            field => fields.push((field.to_owned(), pair[1].clone())),
        }
    }
    Event::Report { name: program.show(name), fields, text, to }
}

#[cold]
fn failure(program: &Program, expected: &Value, sides: &[&Value]) -> Diagnostic {
    let shown = |value: &Value| match value {
        Value::List(_) => format!("[{}]", program.show(value)),
        _ => program.show(value),
    };
    let sides: Vec<String> = (["left", "right"].iter().cycle().zip(sides.chunks_exact(2)))
        .map(|(side, pair)| match (program.show(pair[0]), shown(pair[1])) {
            (source, value) if source.trim_matches('"') == value => format!("The {side} side is {value}."),
            (source, value) => format!("The {side} side, {source}, is {value}."),
        })
        .collect();
    let help = if sides.is_empty() { "It came out as no.".to_owned() } else { sides.join("\n") };
    let message = format!("This was expected, but is not so: {}", program.show(expected));
    Diagnostic::error(Code::TestFailed, message).help(help)
}
