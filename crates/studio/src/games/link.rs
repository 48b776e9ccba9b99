//! What a player's link holds. It names its scenario, so that it needs no list to be found by after a restart.

use std::fmt;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::seating::KEY_LENGTH;
use crate::error::HttpError;

pub struct SeatLink {
    pub key: String,
    pub scenario: String,
}

impl SeatLink {
    pub fn parse(token: &str) -> Option<SeatLink> {
        let (key, scenario) = token.split_at_checked(KEY_LENGTH)?;
        let scenario = String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(scenario).ok()?).ok()?;
        Some(SeatLink { key: key.to_owned(), scenario })
    }

    /// It is the same whatever is wrong, so that it tells a stranger nothing.
    pub fn refusal() -> HttpError {
        HttpError::with(
            403,
            "This address is out of date, or a part of it is missing. To join a game, ask for your seat's code again. \
            To open the studio, use the whole address that sabre studio printed, which is different each time.",
        )
    }
}

impl fmt::Display for SeatLink {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.key, BASE64_URL_SAFE_NO_PAD.encode(&self.scenario))
    }
}
