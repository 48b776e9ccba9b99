//! Files on their way to the page and from it.

use base64::prelude::{BASE64_STANDARD, Engine};
use sabretache_scenario::{Report, safe_name};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// In JSON they are Base64.
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(text: D) -> Result<Bytes, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(text)?).map(Bytes).map_err(Error::custom)
    }
}

/// A file for the browser to keep.
#[derive(Serialize)]
pub struct Download {
    name: String,
    bytes: Bytes,
    /// What its reader should be told.
    warnings: Vec<String>,
}

impl Download {
    pub fn new(stem: &str, ending: &str, bytes: impl Into<Vec<u8>>) -> Download {
        let name = format!("{}.{ending}", safe_name(stem));
        Download { name, bytes: Bytes(bytes.into()), warnings: Vec::new() }
    }

    pub fn warning_of(mut self, report: &Report) -> Download {
        let sentences = report.diagnostics.iter().map(|fault| format!("{} {}", fault.message, fault.help));
        self.warnings.extend(sentences);
        self
    }
}
