//! Who may speak to the studio.

use std::net::{IpAddr, SocketAddr};

use sabretache_studio::{HttpError, HttpResult};

pub struct Guard {
    pub address: SocketAddr,
    /// The first part of every path, but those of a seat's link.
    pub token: String,
}

impl Guard {
    /// Refuses what another site's page may have sent.
    pub fn admit(&self, host: Option<&str>, origin: Option<&str>) -> HttpResult<()> {
        let Some(host) = host.filter(|host| self.is_own(host)) else {
            return Err(HttpError::with(403, "The studio answers only at the address that it printed."));
        };
        if origin.is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(HttpError::with(403, "The studio answers only its own page."));
        }
        Ok(())
    }

    /// Any other name could be a web site's own, pointed at this computer. The port is not compared, so that it can be forwarded.
    fn is_own(&self, host: &str) -> bool {
        let name = host
            .rsplit_once(':')
            .filter(|(_, port)| port.parse::<u16>().is_ok())
            .map_or(host, |(name, _)| name);
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() || ip == self.address.ip() || self.address.ip().is_unspecified(),
            Err(_) => name.eq_ignore_ascii_case("localhost"),
        }
    }

    /// It takes as long however much of the token is right.
    pub fn is_token(&self, given: &str) -> bool {
        let difference =
            given.bytes().zip(self.token.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
        given.len() == self.token.len() && difference == 0
    }
}
