//! The difference between two frames.

use serde_json::Value as Json;

/// The JSON merge patch (RFC 7386) that makes one value into another. To a patch, a null is the same as nothing.
pub fn patch(old: &Json, new: &Json) -> Json {
    let (Json::Object(before), Json::Object(after)) = (old, new) else { return new.clone() };
    let gone = before.keys().filter(|key| !after.contains_key(*key)).map(|key| (key.clone(), Json::Null));
    let changed = after.iter().filter(|(key, value)| old[key] != **value);
    gone.chain(changed.map(|(key, value)| (key.clone(), patch(&old[key], value)))).collect()
}
