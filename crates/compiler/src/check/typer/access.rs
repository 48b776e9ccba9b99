//! `unit.stands`, `list[1]` and `unit is cavalry`.

use sabretache_model::{Builtin, FieldId, Key, KindId, PERFORMED, Part, Storage, Thing, Type, Value};
use sabretache_source::{Code, Span, fold};
use sabretache_syntax::ast::{BinaryOp, Expr, Name};

use super::Typer;
use super::calls::Argument;
use crate::ir::{Ir, Node, Typed};

impl Typer<'_, '_> {
    pub(super) fn field(&mut self, of: &Expr, name: &Name) -> Typed {
        let subject = self.subject(of);
        self.field_of(subject, name, of.span)
    }

    fn field_of(&mut self, subject: Typed, name: &Name, span: Span) -> Typed {
        let subject = self.as_unit_if_unsure(subject, name, span);
        self.member(&subject, name, span).unwrap_or_else(|| {
            self.no_such_field(&subject.ty, name, span);
            Typed::UNKNOWN
        })
    }

    /// An action's target could be anything, and is most often a unit.
    pub(super) fn as_unit_if_unsure(&mut self, subject: Typed, name: &Name, span: Span) -> Typed {
        if subject.ty == Type::Anything && name.key != "name" {
            self.fit(subject, &Type::UNIT, span).typed(Type::UNIT)
        } else {
            subject
        }
    }

    fn member(&mut self, subject: &Typed, name: &Name, span: Span) -> Option<Typed> {
        if subject.ty == Type::Unknown {
            return Some(Typed::UNKNOWN);
        }
        if let Some((part, ty)) = self.part_named(&subject.ty, name) {
            return Some(subject.ir.clone().part(part, name.span).typed(ty));
        }
        if let Type::Thing(kind) = subject.ty
            && let Some(field) = self.field_named(kind, name)
        {
            return Some(self.read(field, subject.clone(), name, Vec::new()));
        }
        if name.key == "name"
            && matches!(subject.ty, Type::Thing(_) | Type::Either(_) | Type::Anything | Type::Place)
        {
            return Some(Ir::builtin(Builtin::Join, [subject.ir.clone()], name.span).typed(Type::Text));
        }
        if self.takes_only(name, &subject.ty) {
            let args = vec![Argument::Checked(subject.clone(), span)];
            return self.named_call(name, args, &Type::Anything, span.to(name.span));
        }
        match &subject.ty {
            Type::Either(kinds) => self.member_of_either(subject.ir.clone(), kinds, name, span),
            &Type::CARD => self.card_parameter(subject.ir.clone(), name),
            _ => None,
        }
    }

    /// A part of a record or of an action.
    pub(super) fn part_named(&self, ty: &Type, name: &Name) -> Option<(usize, Type)> {
        match *ty {
            Type::Record(record) => {
                let parts = &self.program().records[usize::from(record)].parts;
                parts.iter().position(|(part, _)| fold(part) == name.key).map(|at| (at, parts[at].1.clone()))
            }
            Type::ACTION => {
                Part::ALL.into_iter().find(|it| it.1 == name.key).map(|(part, _, ty)| (part as usize, ty))
            }
            _ => None,
        }
    }

    /// What every one of some kinds has, whichever this turns out to be.
    fn member_of_either(&mut self, subject: Ir, kinds: &[KindId], name: &Name, span: Span) -> Option<Typed> {
        let (keep, subject) = self.spill(subject);
        let member = |&kind: &KindId| self.member(&subject.clone().typed(Type::Thing(kind)), name, span);
        let members: Vec<Typed> = kinds.iter().map(member).collect::<Option<_>>()?;
        let ty = members.iter().try_fold(Type::None, |ty, member| {
            Some(ty).filter(|ty| ty.fits(&member.ty)).map(|_| member.ty.clone())
        })?;
        let mut arms = kinds.iter().zip(members).rev();
        let last = arms.next()?.1.ir;
        let chosen = arms
            .fold(last, |otherwise, (&kind, it)| Ir::choice(is_kind(&subject, kind, span), it.ir, otherwise));
        Some(keep.then(chosen).typed(ty))
    }

    /// `card.who` is none for a card that has no such parameter.
    fn card_parameter(&mut self, card: Ir, name: &Name) -> Option<Typed> {
        let has_it = |card: &Thing| {
            self.cx.source.things[*card].params.first().is_some_and(|param| param.name.key == name.key)
        };
        let (program, cards) = (self.program(), self.program().things(KindId::CARD).filter(has_it));
        let kind = program.declared(cards.clone().next()?).takes?;
        let cards = Ir::list(cards.filter(|&card| program.declared(card).takes == Some(kind)));
        let (keep, card) = self.spill(card);
        let argument = Ir::builtin(Builtin::Argument, [card.clone(), Ir::kind(kind)], name.span);
        let has_one = Ir::builtin(Builtin::InList, [cards, card], name.span);
        Some(keep.then(Ir::when(has_one, argument)).typed(Type::Thing(kind)))
    }

    pub(super) fn read(&mut self, id: FieldId, of: Typed, name: &Name, args: Vec<Argument>) -> Typed {
        let (entry, field) = (&self.cx.field(id), self.program().field(id));
        let (constant, params, layer) = (entry.constant.clone(), entry.params.clone(), entry.layer);
        let (ty, storage) = (field.ty.clone(), field.storage);
        self.env().refer(name.span, field.span, &ty);
        match (storage, constant) {
            (_, Some(value)) => Ir::of(value),
            (Storage::Formula, _) => {
                let args = self.arguments(name, &params, args, layer, None);
                let dispatch =
                    |of: Ir| Node::Dispatch { field: id, args: [vec![of], args].concat() }.at(name.span);
                if name.key != Key::Do.name() || self.layer().bundled {
                    return dispatch(of.ir).typed(ty);
                }
                let (keep, of) = self.spill(of.ir);
                let note = Ir::builtin(Builtin::Note, [Ir::text(PERFORMED), of.clone()], name.span);
                keep.then(Ir::seq([note, dispatch(of)]))
            }
            _ => Ir::get(id, of.ir, name.span),
        }
        .typed(ty)
    }

    pub(super) fn index(&mut self, list: &Expr, place: &Expr, span: Span) -> Typed {
        let (whole, at) = (self.value(list, &Type::Anything), self.expect(place, &Type::Whole));
        if self.source(place.span) == "0" {
            let help = "Lists are counted from 1.";
            self.report.error(Code::NoSuchItem, place.span, "A list has no item 0.", help);
        } else if let Some(Value::Whole(..0)) =
            at.value().filter(|_| self.source(place.span).starts_with('-'))
        {
            let help = format!("The last item is {0}[count({0})].", self.source(list.span));
            self.report.error(Code::NoSuchItem, place.span, "A list cannot be counted from its end.", help);
        }
        match (&whole.ty, at.value()) {
            (Type::Pile, _) => Ir::builtin(Builtin::PileItem, [whole.ir, at], span).typed(Type::CARD),
            (Type::Point, Some(&Value::Whole(axis @ (1 | 2)))) => self
                .fold(if axis == 1 { Builtin::X } else { Builtin::Y }, vec![whole.ir], span)
                .typed(Type::Length),
            _ => {
                let (list, item) = self.expect_list(whole, list.span);
                self.fold(Builtin::Item, vec![list, at], span).typed(item)
            }
        }
    }

    /// `none` is not anything.
    pub(super) fn is(&mut self, value: &Expr, name: &Name) -> Ir {
        let subject = self.subject(value);
        let is_open = matches!(subject.ty, Type::Either(_) | Type::Anything | Type::Place);
        if let Some(kind) = self.env().kind_named(&name.key).filter(|_| is_open) {
            return is_kind(&subject.ir, kind, name.span);
        }
        let could_be = |&kind: &KindId| kind == KindId::UNIT || self.env().has(kind, &name.key);
        let kinds = match &subject.ty {
            Type::Anything => self.program().played_kinds().filter(could_be).collect(),
            ty => ty.kinds().to_vec(),
        };
        let (keep, kept) = self.spill(subject.ir);
        let test = match &subject.ty {
            Type::Unknown => Some(Ir::ERROR),
            Type::Thing(kind) => self
                .is_of_kind(&kept, *kind, name, value.span)
                .map(|test| kept.clone().equals(Ir::NONE).negated().and(test)),
            _ if is_open => {
                let test = |&kind: &KindId| {
                    Some(is_kind(&kept, kind, name.span).and(self.is_of_kind(&kept, kind, name, value.span)?))
                };
                kinds.iter().filter_map(test).reduce(Ir::or)
            }
            ty => match self.part_named(ty, name).filter(|(_, ty)| *ty == Type::Bool) {
                Some((part, _)) => Some(kept.part(part, name.span)),
                None => {
                    let (other, spans) = (self.word(name, ty), [value.span, name.span]);
                    Some(self.compare(BinaryOp::Equal, kept.typed(ty.clone()), other, spans))
                }
            },
        };
        keep.then(test.unwrap_or_else(|| {
            self.cannot_be(&subject.ty, &kinds, name, value.span);
            Ir::ERROR
        }))
    }

    /// Whether an author's code names a tag, a condition or the like of his own, which wins over a bundled track.
    fn is_authors(&self, kind: KindId, name: &Name) -> bool {
        let is_bundled = |span| self.program().sources.is_bundled(span);
        let traits = self.env().traits(kind).map(|(_, of)| of);
        let kinds = traits.chain([kind]).chain((kind == KindId::UNIT).then_some(KindId::CONDITION));
        let is_own = |&thing: &Thing| !is_bundled(self.program().declared(thing).span);
        !is_bundled(name.span) && self.env().things_named(kinds, &name.key).iter().any(is_own)
    }

    fn is_of_kind(&mut self, subject: &Ir, kind: KindId, name: &Name, span: Span) -> Option<Ir> {
        let typed = subject.clone().typed(Type::Thing(kind));
        let is_flag = self.field_named(kind, name).is_some_and(|field| {
            let field = self.program().field(field);
            field.ty == Type::Bool
                && !(self.program().sources.is_bundled(field.span) && self.is_authors(kind, name))
        });
        if is_flag {
            return Some(self.member(&typed, name, span)?.ir);
        }
        if let Some(thing) = self.env().thing_named(&[kind], name) {
            return Some(self.is_thing(subject.clone(), thing, name.span));
        }
        for (field, of) in self.env().traits(kind) {
            if let Some(thing) = self.env().thing_named(&[of], name) {
                let value = Ir::get(field, subject.clone(), name.span);
                return Some(match self.program().field(field).ty {
                    Type::List(_) => Ir::builtin(Builtin::InList, [value, Ir::of(thing)], name.span),
                    _ => self.is_thing(value, thing, name.span),
                });
            }
        }
        if kind == KindId::UNIT
            && let Some(condition) = self.env().thing_named(&[KindId::CONDITION], name)
        {
            return Some(Ir::builtin(Builtin::InForce, [Ir::of(condition), subject.clone()], name.span));
        }
        if self.takes_only(name, &typed.ty)
            && let Some(flag) = self.member(&typed, name, span).filter(|flag| flag.ty.fits(&Type::Bool))
        {
            return Some(flag.ir);
        }
        // `card is wanted`, where that is a variable or an option.
        let is_named = !name.quoted && (self.local(&name.key).is_some() || self.sees_game_track(&name.key));
        let other = is_named.then(|| self.word(name, &Type::Anything))?;
        self.is_value_of(subject, kind, other, name.span)
    }

    fn is_value_of(&mut self, subject: &Ir, kind: KindId, other: Typed, span: Span) -> Option<Ir> {
        if other.ty == Type::Thing(kind) || other.ty == Type::Unknown {
            return Some(Ir::builtin(Builtin::Descends, [subject.clone(), other.ir], span));
        }
        let test = |(field, _)| {
            let is_list = matches!(self.program().field(field).ty, Type::List(_));
            let args = [Ir::get(field, subject.clone(), span), other.ir.clone()];
            Ir::builtin(if is_list { Builtin::InList } else { Builtin::Descends }, args, span)
        };
        self.env().traits(kind).filter(|(_, of)| other.ty.kinds().contains(of)).map(test).reduce(Ir::or)
    }

    fn is_thing(&self, value: Ir, thing: Thing, span: Span) -> Ir {
        let has_heirs =
            self.program().kind(thing.kind).things.iter().any(|other| other.parent == Some(thing.index));
        if !has_heirs {
            return value.equals(Ir::of(thing));
        }
        let family = self.program().things(thing.kind).filter(|&other| self.program().descends(other, thing));
        Ir::builtin(Builtin::InList, [Ir::list(family), value], span)
    }
}

fn is_kind(value: &Ir, kind: KindId, span: Span) -> Ir {
    Ir::builtin(Builtin::IsKind, [value.clone(), Ir::kind(kind)], span)
}
