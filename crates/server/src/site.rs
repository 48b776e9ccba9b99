//! What is served, and to whom.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::{Method, Request, header};
use percent_encoding::percent_decode_str;
use sabretache_studio::{HttpError, HttpResult, Studio};
use serde::Deserialize;
use serde_json::Value as Json;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use crate::addresses;
use crate::guard::Guard;
use crate::http::{self, Response};

const METHODS: [&str; 9] = ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH"];

/// A page that is waiting for a change is answered this often, so that it can tell quiet from a lost connection.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// The last part of a seat's link.
const SEAT_PAGE: &str = "seat";

pub struct Site {
    pub guard: Guard,
    studio: Studio,
    /// Told of each answer, since any may have changed a game.
    answered: Notify,
}

#[derive(Clone)]
enum Caller {
    /// He has the address that was printed, and the scenario of this key open.
    Owner { scenario: String },
    /// He has the link to a seat.
    Guest { token: String },
}

#[derive(Deserialize)]
struct Watch {
    /// The lobby, as the page last had it.
    seen: Json,
}

#[derive(Deserialize)]
struct Invitation {
    token: String,
}

impl Site {
    pub fn new(guard: Guard, studio: Studio) -> Site {
        Site { guard, studio, answered: Notify::new() }
    }

    pub async fn answer(self: &Arc<Site>, request: Request<Incoming>) -> HttpResult<Response> {
        let (head, body) = request.into_parts();
        let origin = head.headers.get(header::ORIGIN).map(|origin| origin.to_str().unwrap_or_default());
        self.guard.admit(http::host(&head)?, origin)?;
        let (token, path) = head.uri.path().trim_start_matches('/').split_once('/').unwrap_or_default();
        let caller = self.caller(token, head.uri.query().unwrap_or_default()).await?;
        match (&head.method, path.strip_prefix("api/")) {
            (&Method::GET | &Method::HEAD, None) => asset(&caller, path),
            (&Method::POST, Some(route)) => {
                let json = self.route(caller, route, http::read_body(&head, body).await?).await?;
                Ok(http::success("application/json", json))
            }
            (method, _) if !METHODS.contains(&method.as_str()) => {
                Err(HttpError::with(501, "The studio does not know that way of asking."))
            }
            (_, None) => asset(&caller, path).map(|_| http::only("GET, HEAD")),
            (_, Some(_)) => Ok(http::only("POST")),
        }
    }

    async fn caller(self: &Arc<Site>, token: &str, query: &str) -> HttpResult<Caller> {
        if self.guard.is_token(token) {
            return Ok(Caller::Owner {
                scenario: percent_decode_str(query).decode_utf8_lossy().into_owned(),
            });
        }
        let token = token.to_owned();
        self.on_a_thread(|studio| studio.admit_guest(&token).map(|()| Caller::Guest { token })).await
    }

    async fn route(self: &Arc<Site>, caller: Caller, route: &str, body: Vec<u8>) -> HttpResult<Vec<u8>> {
        match (route, &caller) {
            ("watch", _) => self.watch(caller, body).await,
            ("addresses", Caller::Owner { .. }) => {
                let Invitation { token } = sabretache_studio::read(&body)?;
                sabretache_studio::json(addresses::links(self.guard.address, &format!("{token}/{SEAT_PAGE}")))
            }
            _ => {
                let answer = self.ask(caller, route, body).await;
                self.answered.notify_waiters();
                answer
            }
        }
    }

    /// Gives the lobby as soon as it is not what the page has seen, or after the longest wait.
    async fn watch(self: &Arc<Site>, caller: Caller, body: Vec<u8>) -> HttpResult<Vec<u8>> {
        let (Watch { seen }, deadline) = (sabretache_studio::read(&body)?, Instant::now() + LONGEST_WAIT);
        loop {
            // It counts from now, so a change that comes while the lobby is being read is not missed.
            let answered = pin!(self.answered.notified());
            let lobby = self.ask(caller.clone(), "lobby", body.clone()).await?;
            let is_news = sabretache_studio::read::<Json>(&lobby)? != seen;
            if is_news || Instant::now() >= deadline || timeout_at(deadline, answered).await.is_err() {
                return Ok(lobby);
            }
        }
    }

    async fn ask(self: &Arc<Site>, caller: Caller, route: &str, body: Vec<u8>) -> HttpResult<Vec<u8>> {
        let route = route.to_owned();
        let answer = move |studio: &Studio| match caller {
            Caller::Owner { scenario } => studio.answer(&scenario, &route, &body),
            Caller::Guest { token } => studio.answer_guest(&token, &route, &body),
        };
        self.on_a_thread(answer).await
    }

    async fn on_a_thread<T: Send + 'static>(
        self: &Arc<Site>,
        work: impl FnOnce(&Studio) -> HttpResult<T> + Send + 'static,
    ) -> HttpResult<T> {
        let site = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&site.studio)).await;
        done.map_err(|_| HttpError::with(500, "This is a fault in Sabretache."))?
    }
}

fn asset(caller: &Caller, path: &str) -> HttpResult<Response> {
    if matches!((caller, path), (Caller::Guest { .. }, SEAT_PAGE | "" | "index.html")) {
        return Ok(http::success("text/html; charset=utf-8", sabretache_studio::seat_page()));
    }
    let asset =
        sabretache_studio::asset(path).ok_or_else(|| HttpError::with(404, "There is no such page."))?;
    Ok(http::success(asset.media_type, asset.bytes))
}
