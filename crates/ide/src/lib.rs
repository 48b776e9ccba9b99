//! What an editor asks about Sabre source. The language server and the studio share it.
//!
//! Every query sees files through a [`World`](sabretache_compiler::World), usually with the editor's
//! unsaved texts laid over it by an [`Overlay`]. An [`Analysis`] is one check of a scenario, and answers
//! whatever needs no second check. Places are bytes of the decoded text; a [`LineIndex`] counts as editors do.
//!
//! Like the compiler, these need a thread with [`STACK`](sabretache_compiler::STACK).

mod analysis;
mod complete;
mod edit;
mod hover;
mod outline;
mod overlay;
mod position;
mod rename;

pub use analysis::Analysis;
pub use complete::{Completion, Completions, Role, complete};
pub use edit::{Edit, QUOTES, formatted, unquoted};
pub use hover::Hover;
pub use outline::{Symbol, outline};
pub use overlay::Overlay;
pub use position::{LineIndex, Position};
pub use rename::{check_rename, rename, rename_with};
