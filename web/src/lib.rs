//! The studio as WebAssembly. `page/worker.js` calls these functions, with bytes in and bytes out, by the protocol of
//! Typst's plugins. Files are in [`Memory`], which the page fills and whose changes it keeps.

#![cfg(target_family = "wasm")]

mod memory;

use std::path::Path;
use std::sync::LazyLock;

use sabretache_studio::{HttpError, Studio};
use wasm_minimal_protocol::{initiate_protocol, wasm_func};

use memory::{MEMORY, Memory};

initiate_protocol!();

static STUDIO: LazyLock<Studio> = LazyLock::new(|| Studio::new(&Memory, Path::new("/"), None));

/// A refusal is its status, a space and its message. `entropy` is four random bytes.
#[wasm_func]
fn answer(scenario: &[u8], route: &[u8], body: &[u8], entropy: &[u8]) -> Result<Vec<u8>, String> {
    MEMORY.with(|files| files.seed = u32::from_le_bytes(entropy.try_into().unwrap_or_default()).into());
    let [scenario, route] = [scenario, route].map(String::from_utf8_lossy);
    STUDIO
        .answer(&scenario, &route, body)
        .map_err(|HttpError { status, message }| format!("{status} {message}"))
}

/// Takes in a file that the page has kept.
#[wasm_func]
fn put(path: &[u8], bytes: &[u8]) -> Vec<u8> {
    MEMORY.with(|files| files.bytes.insert(String::from_utf8_lossy(path).as_ref().into(), bytes.to_vec()));
    Vec::new()
}

#[wasm_func]
fn forget(path: &[u8]) -> Vec<u8> {
    MEMORY.with(|files| files.bytes.remove(Path::new(&*String::from_utf8_lossy(path))));
    Vec::new()
}

/// The oldest change that the page has not had, as JSON and a line end and then its bytes. It is empty if there is none.
#[wasm_func]
fn take_change() -> Result<Vec<u8>, serde_json::Error> {
    let Some(change) = MEMORY.with(|files| files.changes.pop_front()) else { return Ok(Vec::new()) };
    Ok([serde_json::to_vec(&change)?, vec![b'\n'], change.bytes].concat())
}
