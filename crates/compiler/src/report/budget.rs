//! Keeps the time and memory of linking in step with the source, however that multiplies itself.

use std::cell::{Cell, OnceCell};

use sabretache_model::Value;
use sabretache_source::{Code, Diagnostic, Span, lack_of_memory, limits, thousands};

use crate::Project;
use crate::declare::Piece;
use crate::ir::{Ir, Node, Typed};

/// A step of code takes the room of so many values.
const STEP: usize = 4;
/// A value takes the room of so many bytes of text.
const TEXT: usize = 16;
/// The most memory that linking and then using a program take, for each token and for each item of a file.
const TOKEN_BYTES: usize = 160;
const ITEM_BYTES: usize = 2_400;
/// The same for a value that has been paid for, and is more than the source's own tokens account for.
const VALUE_BYTES: usize = 32;
/// An ordinary game needs less than this by that reckoning, and is spared the time that it takes to ask.
const ORDINARY_BYTES: usize = 32 << 20;
/// How many names are looked through for suggestions. By then nobody is reading them.
const CANDIDATES: usize = 200_000;

pub(crate) struct Budget {
    allowed: usize,
    tokens: usize,
    spent: Cell<usize>,
    /// How many more names may be looked through.
    pub(super) candidates: Cell<usize>,
    /// The limit that put an end to checking. Nothing is reported after it.
    pub(super) exceeded: OnceCell<Diagnostic>,
}

impl Budget {
    pub(super) fn new(project: &Project) -> Budget {
        let bytes: usize = project.sources.iter().map(|(_, file)| file.text.len()).sum();
        let allowed = (limits::VALUES + limits::VALUES_PER_BYTE * bytes) / 1_000_000 * 1_000_000;
        let tokens = project.files.iter().map(|file| file.tree.size).sum();
        let (spent, candidates) = (Cell::new(0), Cell::new(CANDIDATES));
        Budget { allowed, tokens, spent, candidates, exceeded: OnceCell::new() }
    }

    /// Gives up unless there is the memory to link the source as it stands, with so many items.
    pub fn afford_source(&self, items: usize) -> bool {
        let tokens = self.tokens + items * (ITEM_BYTES / TOKEN_BYTES);
        if tokens.saturating_mul(TOKEN_BYTES) > ORDINARY_BYTES {
            self.stop(lack_of_memory(tokens, TOKEN_BYTES));
        }
        !self.has_given_up()
    }

    pub fn give_up(&self, span: Span, message: String, help: &str) {
        self.stop(Some(Diagnostic::error(Code::Limit, message).at(span).help(help)));
    }

    fn stop(&self, error: Option<Diagnostic>) {
        if let Some(error) = error {
            self.exceeded.get_or_init(|| error);
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.exceeded.get().is_some()
    }

    /// Takes the room for some values, or gives up if there is none.
    pub fn afford(&self, values: usize, span: Span) -> bool {
        let before = self.spent.replace(self.spent.get().saturating_add(values));
        if self.spent.get() > self.allowed && !self.has_given_up() {
            let most = thousands(self.allowed as u64);
            let message =
                format!("Written out in full, this scenario would come to more than {most} values.");
            let help = "Look for something that doubles again and again, or that thousands of things each get a copy of.";
            self.give_up(span, message, help);
        }
        if self.spent.get() >> 20 > before >> 20 && !self.has_given_up() {
            let copied = self.spent.get().saturating_sub(STEP * self.tokens);
            self.stop(lack_of_memory(copied, VALUE_BYTES).map(|error| error.at(span)));
        }
        !self.has_given_up()
    }

    /// Takes the room for what an expression has come to. Each name is looked for among the `locals` in sight.
    pub fn afford_result(&self, result: &Typed, locals: usize, span: Span) -> bool {
        let room = self.allowed.saturating_sub(self.spent.get());
        let held = result.ir.value().map_or(0, |value| size(value, room));
        self.afford(STEP + held + result.ty.innermost().1 + locals / 16, span)
    }

    /// A copy of some code, if there is room for one.
    pub fn copy(&self, code: &Ir, span: Span) -> Ir {
        if code.is_atom() || matches!(&code.node, Node::Call { args, .. } if args.is_empty()) {
            return code.clone();
        }
        let mut steps = 0;
        if !self.has_given_up() {
            code.walk(&mut |_| steps += 1);
        }
        if self.afford_steps(steps, span) { code.clone() } else { Ir::ERROR }
    }

    /// Takes the room for some steps of code, or for as many names.
    pub fn afford_steps(&self, steps: usize, span: Span) -> bool {
        self.afford(STEP.saturating_mul(steps), span)
    }

    /// Takes the room for some copies of a text.
    pub fn afford_text(&self, text: &str, copies: usize, span: Span) -> bool {
        self.afford((text.len() / TEXT).saturating_mul(copies), span)
    }

    /// Takes the room for one more thing to have these braces.
    pub fn afford_pieces(&self, pieces: &[Piece], span: Span) -> bool {
        !self.has_given_up() && self.afford(pieces.iter().map(|piece| STEP + piece.items.len()).sum(), span)
    }
}

/// How many values a constant holds, at any depth. Counting stops soon after `most`.
fn size(value: &Value, most: usize) -> usize {
    let parts = match value {
        Value::Text(text) => return text.len() / TEXT,
        Value::Record(record) => &record.parts,
        other => other.items(),
    };
    let mut total = parts.len();
    for part in parts {
        let Some(room) = most.checked_sub(total) else { break };
        total += size(part, room);
    }
    total
}
