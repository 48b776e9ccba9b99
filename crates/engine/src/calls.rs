//! Hands a built-in its arguments. Those that are called most write their values straight into place.

use sabretache_model::{
    Attention, Builtin, Effects, EvalError, FieldId, KindId, List, Operand, Program, Register, SeenBy, Thing,
    Value,
};

use crate::Event;
use crate::error::Halt;
use crate::machine::Machine;
use crate::memo::Memo;
use crate::metered::within_limit;
use crate::registers::{bulk, copy_to, put, read, store};

/// Takes the arguments, the running frame's registers, and the one that is to have the value.
type Handler =
    fn(&mut Machine, Option<&mut Memo>, &Program, &[Operand], &mut [Value], Register) -> Result<(), Halt>;

/// Each built-in has a copy of the code below, from which all that concerns the others is compiled away.
#[inline(always)]
pub(crate) fn handler(builtin: Builtin) -> Handler {
    macro_rules! table {
        ($($builtin:ident),*) => {
            &[$(|machine, memo, program, args, registers, to| {
                machine.call_in_sight_of(memo, program, Builtin::$builtin, args, registers, to)
            }),*]
        };
    }
    const HANDLERS: &[Handler] = sabretache_model::each_builtin!(table);
    HANDLERS[builtin as usize]
}

impl Machine {
    /// Calls a built-in, and tells a memo what it reads or changes.
    #[inline(always)]
    fn call_in_sight_of(
        &mut self,
        mut memo: Option<&mut Memo>,
        program: &Program,
        builtin: Builtin,
        args: &[Operand],
        registers: &mut [Value],
        to: Register,
    ) -> Result<(), Halt> {
        let arg =
            |n: usize| args.get(n).and_then(|arg| read(program, registers, &[], arg)).unwrap_or(&Value::None);
        let mut searched = None;
        match memo.as_deref_mut().filter(|_| builtin.effects() != Effects::NONE) {
            None => {}
            Some(memo) if !memo.is_recording() => memo.before(&self.state, builtin),
            Some(_) if builtin == Builtin::Nearest => searched = Some((arg(0).clone(), arg(1).clone())),
            Some(memo) => memo.read_by(program, &self.state, builtin, arg),
        }
        self.call(program, builtin, args, registers, to)?;
        if let (Some(memo), Some((from, among))) = (memo, searched) {
            memo.read_by(program, &self.state, builtin, |n| [&from, &among, &registers[to as usize]][n]);
        }
        Ok(())
    }

    #[inline(always)]
    fn call(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: &[Operand],
        registers: &mut [Value],
        to: Register,
    ) -> Result<(), Halt> {
        use Builtin as B;
        let Machine { state, settings, deals, .. } = self;
        if let Some(deals) = deals {
            deals.see(program, state, builtin, args, registers);
        }
        macro_rules! arg {
            ($n:literal) => {
                read(program, registers, &[], &args[$n]).ok_or(EvalError::None)?
            };
        }
        macro_rules! or_none {
            ($n:literal) => {
                if args.len() > $n { arg!($n) } else { &Value::None }
            };
        }
        macro_rules! give {
            ($sort:ident: $inner:expr) => {
                put!(&mut registers[to as usize], Value::$sort($inner))
            };
            ($sort:ident or none: $inner:expr) => {
                match $inner {
                    Some(inner) => give!($sort: inner),
                    None => store(&mut registers[to as usize], Value::None),
                }
            };
        }
        let attention = |seat: &Value| seat.thing().map(|seat| settings.attention.get(seat.index as usize));
        let found = match builtin {
            B::First => arg!(0).items().first().unwrap_or(&Value::None),
            B::Item if let Some(item) = item(arg!(0), arg!(1)) => item,
            B::Narrow if is_kind(arg!(0), arg!(1)) || is_kind(arg!(0), or_none!(2)) => arg!(0),
            B::Max
                if let [only] = args
                    && let Some(longest) = longest(read(program, registers, &[], only)) =>
            {
                longest
            }
            B::Live => &state.live,
            B::Touching => state.table.contacts(arg!(0).thing()?.index),
            B::Min | B::Max if args.len() == 2 => {
                let (a, b) = (arg!(0), arg!(1));
                let order = b.compare(a)?;
                if order.is_ne() && order.is_lt() == (builtin == B::Min) { b } else { a }
            }
            _ => {
                match builtin {
                    B::Listening => give!(Bool: settings.listening),
                    B::PositionsKnown => give!(Bool: !settings.real_table),
                    B::AnythingHidden => give!(Bool: state.anything_hidden()),
                    B::Idle => give!(Bool: attention(arg!(0))? == Some(&Attention::Idle)),
                    B::Browses => give!(Bool: attention(arg!(0))? == Some(&Attention::Browsing)),
                    B::TakesBest => give!(Bool: attention(arg!(0))? == Some(&Attention::Greedy)),
                    B::Weighs => {
                        give!(Bool: attention(arg!(0))? != Some(&Attention::Blind) && !settings.real_table)
                    }
                    B::Note if !settings.noting || !state.guards.is_empty() => {}
                    B::Note => {
                        self.events.push(Event::Noted { what: arg!(0).clone(), amount: arg!(1).clone() })
                    }
                    B::Abs
                        if let &Value::Whole(whole) = arg!(0)
                            && whole != i64::MIN =>
                    {
                        give!(Whole: whole.abs())
                    }
                    B::MakeList if args.len() == 1 => {
                        self.steps += 1 + bulk(arg!(0));
                        give!(List: List::from_iter([arg!(0).clone()]))
                    }
                    B::IsKind => give!(Bool: is_kind(arg!(0), arg!(1))),

                    B::Offer => state.offer(arg!(0).whole()? as u32, arg!(1), arg!(2), arg!(3))?,
                    B::OfferEach => {
                        state.offer_each(arg!(0).whole()? as u32, arg!(1).items(), arg!(2).is_yes())?
                    }
                    B::Ask => {
                        if state.anything_hidden() && program.hiding.binds_rules {
                            state.drop_unseen_choices(program, arg!(0).thing()?.index);
                        }
                        let chosen = state.ask(arg!(0), arg!(1), arg!(2).is_yes())?;
                        store(&mut registers[to as usize], chosen);
                    }
                    B::ChosenArm => give!(Whole or none: state.chosen_arm.map(i64::from)),
                    B::Roll => give!(Whole: state.roll(arg!(0).die()?)?),
                    B::Expire => state.expire(arg!(0), arg!(1)),

                    B::PileCount if state.viewer().is_none() => {
                        give!(Whole: state.piles.len(arg!(0).pile()?) as i64)
                    }
                    B::Top
                        if state.viewer().is_none()
                            || program.piles[arg!(0).pile()? as usize].seen_by == SeenBy::All =>
                    {
                        give!(Card or none: state.piles.top(arg!(0).pile()?))
                    }
                    B::PileItem => give!(Card or none: state.card_at(arg!(0).pile()?, arg!(1).whole()?)?),
                    B::PileOf => {
                        give!(Pile or none: state.piles.copy(arg!(0).card()?).and_then(|copy| copy.pile))
                    }
                    B::NewCopy => give!(Card: state.copy_of(arg!(0).card()?.face(), None)),
                    B::CopyOf => give!(Card: state.copy_of(arg!(0).card()?, arg!(1).pile().ok())),
                    B::Owner => {
                        let owner = state.piles.copy(arg!(0).card()?).and_then(|copy| copy.owner);
                        give!(Thing or none: owner.map(|index| Thing { kind: KindId::SEAT, index }));
                    }
                    B::MoveCards if let Value::Card(card) = arg!(0) => state.move_card(
                        program,
                        *card,
                        if let Value::Pile(to) = arg!(1) { Some(*to) } else { None },
                    )?,

                    B::Distance | B::Inside | B::Within if !settings.real_table => {
                        let (a, b) = (state.figure(program, arg!(0))?, state.figure(program, arg!(1))?);
                        match builtin {
                            B::Distance => give!(Length: a.distance(b)),
                            B::Inside => give!(Bool: a.inside(b)),
                            _ => give!(Bool: a.within(b, arg!(2).length()?)),
                        }
                    }

                    B::Near
                    | B::AnyWithin
                    | B::Nearest
                    | B::Bearing
                    | B::Centre
                    | B::Crosses
                    | B::Between
                        if !settings.real_table =>
                    {
                        self.steps += or_none!(1).items().len() as u64 / 16;
                        let value =
                            state.between_figures(program, builtin, [arg!(0), or_none!(1), or_none!(2)])?;
                        store(&mut registers[to as usize], value);
                    }
                    B::InArc
                    | B::Shifted
                    | B::Wheeled
                    | B::Pivoted
                    | B::Front
                    | B::Fits
                    | B::ClearRun
                    | B::RunTo
                    | B::TerrainMet
                    | B::Passed
                    | B::FrontTouches
                        if !settings.real_table =>
                    {
                        let value = state.of_footprint(
                            program,
                            builtin,
                            [arg!(0), or_none!(1), or_none!(2), or_none!(3)],
                        )?;
                        store(&mut registers[to as usize], value);
                    }
                    B::Knows => {
                        let field = FieldId(arg!(0).whole()? as u32);
                        give!(Bool: state.knows(program, field, arg!(1).thing()?, arg!(2).thing()?.index))
                    }
                    B::Descends => {
                        let pair = arg!(0).thing().ok().zip(arg!(1).thing().ok());
                        give!(Bool: pair.is_some_and(|(thing, ancestor)| program.descends(thing, ancestor)))
                    }
                    B::Whim => give!(Whole: settings.whim(arg!(0).whole()?)),

                    B::End | B::Make | B::Complain | B::QueueDice | B::QueueDraws | B::QueueAnswers => {
                        return Err(Halt::NeedsFrames);
                    }
                    _ => return self.call_at_length(program, builtin, args, registers, to),
                }
                return Ok(());
            }
        };
        copy_to!(&mut registers[to as usize], found);
        Ok(())
    }

    #[inline(always)]
    fn call_at_length(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: &[Operand],
        registers: &mut [Value],
        to: Register,
    ) -> Result<(), Halt> {
        let (mut few, mut many);
        let values = if args.len() <= 4 {
            few = [&Value::None; 4];
            &mut few[..args.len()]
        } else {
            many = vec![&Value::None; args.len()];
            &mut many[..]
        };
        let looks_inside = builtin.effects() == Effects::NONE || builtin == Builtin::Join;
        for (value, arg) in values.iter_mut().zip(args) {
            *value = read(program, registers, &[], arg).ok_or(EvalError::None)?;
            self.steps += if looks_inside { bulk(value) / 8 } else { value.items().len() as u64 / 16 };
        }
        within_limit(self.steps)?;
        let value = self.builtin(program, builtin, values)?;
        self.steps += bulk(&value);
        store(&mut registers[to as usize], value);
        Ok(())
    }
}

/// The greatest of a short list of lengths.
#[inline(always)]
fn longest(list: Option<&Value>) -> Option<&Value> {
    let items = Some(list?.items()).filter(|items| items.len() <= 8)?;
    let mut longest = items.first()?;
    for item in items {
        longest = if item.length().ok()? > longest.length().ok()? { item } else { longest };
    }
    Some(longest)
}

#[inline(always)]
fn item<'a>(list: &'a Value, place: &Value) -> Option<&'a Value> {
    let Value::Whole(place @ 1..) = place else { return None };
    list.items().get(usize::try_from(place - 1).ok()?)
}

#[inline(always)]
fn is_kind(value: &Value, kind: &Value) -> bool {
    matches!((value.thing(), kind), (Ok(thing), &Value::Whole(kind)) if i64::from(thing.kind.0) == kind)
}
