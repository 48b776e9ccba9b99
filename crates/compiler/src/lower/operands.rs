//! Where each op finds what it works on.

use foldhash::HashMap;
use sabretache_model::{Args, Effects, Operand, Value};

use super::{Goal, Lowering};
use crate::ir::{Ir, Node};

#[derive(Default)]
pub(super) struct Constants {
    pub values: Vec<Value>,
    places: HashMap<Value, usize>,
}

impl Lowering<'_> {
    fn constant(&mut self, value: &Value) -> Operand {
        let Constants { values, places } = &mut *self.constants;
        let is_large = matches!(value, Value::List(items) if items.len() > 8);
        let place =
            if is_large { values.len() } else { *places.entry(value.clone()).or_insert(values.len()) };
        if place == values.len() {
            values.push(value.clone());
        }
        Operand::Constant(place as u32)
    }

    /// A register or a constant.
    pub(super) fn operand(&mut self, ir: &Ir) -> Operand {
        match &ir.node {
            Node::Const(value) => self.constant(value),
            Node::Local(local) => self.locals[*local as usize],
            Node::Pure { value, .. } | Node::Order { value, .. } => self.operand(value),
            Node::ReadsSecret => {
                self.constant(&self.analysis.of_function(self.id).any_of(Effects::READS_SECRET).into())
            }
            Node::Call { function, args }
                if let Some(value) =
                    self.bodies[function.0 as usize].ir.value().filter(|_| args.is_empty()) =>
            {
                self.constant(value)
            }
            _ => {
                let register = self.temporary();
                self.lower(ir, Goal::Register(register));
                Operand::Register(register)
            }
        }
    }

    /// An operand for the very next op, which in specialized code reads a field or a part where it lies.
    pub(super) fn place(&mut self, ir: &Ir) -> Operand {
        self.place_among(ir, true)
    }

    /// The same, and reads no track where it lies unless `tracks` is set.
    pub(super) fn place_among(&mut self, ir: &Ir, tracks: bool) -> Operand {
        if self.specializer.is_none() || self.free >= u32::from(u16::MAX) / 2 {
            return self.operand(ir);
        }
        let (is_track, base, of) = match ir.node {
            Node::Part { part, ref of } if of.value().is_none() => {
                return Operand::Part { of: self.register(of), part: part.into() };
            }
            Node::Lookup { base, ref of, .. } => (false, base, of),
            Node::Get { field, ref of } => match self.program.field(field) {
                field if tracks && !field.is_guarded() && !field.storage.is_fixed() => (true, field.base, of),
                _ => return self.operand(ir),
            },
            _ => return self.operand(ir),
        };
        match (is_track, of.value().and_then(Value::index)) {
            (true, Some(index)) if ((base + index) as usize) < self.program.tracks.len() => {
                Operand::Slot(base + index)
            }
            (true, _) => Operand::Track { of: self.register(of), base },
            (false, _) => Operand::Property { of: self.register(of), base },
        }
    }

    fn register(&mut self, ir: &Ir) -> u16 {
        if let Node::Local(local) = ir.node
            && let Operand::Register(register) = self.locals[local as usize]
        {
            return register as u16;
        }
        let register = self.temporary();
        self.lower(ir, Goal::Register(register));
        register as u16
    }

    pub(super) fn pair(&mut self, left: &Ir, right: &Ir) -> (Operand, Operand) {
        (self.place_among(left, self.leave_tracks_alone(std::slice::from_ref(right))), self.place(right))
    }

    pub(super) fn args(&mut self, args: &[Ir], tracks: bool) -> Args {
        let tracks = tracks && self.leave_tracks_alone(args);
        let operands: Vec<Operand> = args.iter().map(|arg| self.place_among(arg, tracks)).collect();
        let start = self.function.operands.len() as u32;
        self.function.operands.extend(operands);
        Args { start, count: args.len() as u32 }
    }

    /// Whether a track that comes before these may be read after them.
    fn leave_tracks_alone(&self, later: &[Ir]) -> bool {
        self.specializer.is_some() && later.iter().all(|ir| self.analysis.of(self.program, ir).is_pure())
    }
}
