//! A request that cannot be met.

use sabretache_scenario::Report;

use crate::places::place_in_words;

pub type HttpResult<T> = Result<T, HttpError>;

/// An HTTP status, and words that the page can show.
#[derive(Debug)]
pub struct HttpError {
    pub status: u16,
    pub message: String,
}

impl HttpError {
    /// It was understood, but cannot be done as things stand.
    pub fn new(message: impl Into<String>) -> HttpError {
        HttpError::with(422, message)
    }

    /// What the page knows is out of date.
    pub fn conflict(message: impl Into<String>) -> HttpError {
        HttpError::with(409, message)
    }

    pub fn with(status: u16, message: impl Into<String>) -> HttpError {
        HttpError { status, message: message.into() }
    }
}

/// The first error, since the desk lists the rest.
impl From<Report> for HttpError {
    fn from(Report { diagnostics, sources }: Report) -> HttpError {
        let first = diagnostics.iter().find(|fault| fault.is_error()).or(diagnostics.first());
        HttpError::new(first.map_or_else(String::new, |fault| {
            let place = place_in_words(fault, &sources).map(|place| format!(" ({place})"));
            format!("{} {}", fault.message, fault.help).trim_end().to_owned() + &place.unwrap_or_default()
        }))
    }
}
