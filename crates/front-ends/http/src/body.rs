//! Reading a request's body, within limits of size and time.

use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::{Extension, Json};
use mime::Mime;
use serde::de::DeserializeOwned;

use super::{Kind, Refusal};

const TIME_TO_SEND: Duration = Duration::from_secs(10);

/// A request's JSON body.
pub struct Body<T>(pub T);

/// A request's JSON body, for a route that must not parse it on the server's thread.
pub struct Unparsed(Bytes);

/// In megabytes.
#[derive(Clone, Copy)]
pub struct Limit(usize);

/// The layer that every route with a [`Body`] needs.
pub fn body_limit(megabytes: usize) -> (DefaultBodyLimit, Extension<Limit>) {
    (DefaultBodyLimit::max(megabytes << 20), Extension(Limit(megabytes)))
}

/// The most bytes that reading this request's body can take, under a limit of so many `megabytes`.
pub fn largest_size(request: &Request, megabytes: usize) -> usize {
    request.body().size_hint().upper().unwrap_or(u64::MAX).min((megabytes as u64) << 20) as usize
}

impl Unparsed {
    /// What it says.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Refusal> {
        let parsed = Json::from_bytes(&self.0).map(|Json(body)| body);
        parsed.map_err(|rejection| Refusal::new(Kind::Invalid, rejection.body_text()))
    }
}

impl<S: Sync + Send> FromRequest<S> for Unparsed {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let &Limit(megabytes) = request.extensions().get().expect("the routes have a body limit");
        // Another site's form cannot send this type.
        let media =
            request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()?.parse().ok());
        let is_json = |media: Mime| {
            media.type_() == mime::APPLICATION && media.suffix().unwrap_or(media.subtype()) == mime::JSON
        };
        if !media.is_some_and(is_json) {
            return Err(Refusal::new(
                Kind::Invalid,
                "Expected request with `Content-Type: application/json`",
            ));
        }
        match tokio::time::timeout(TIME_TO_SEND, Bytes::from_request(request, state)).await {
            Ok(Ok(bytes)) => Ok(Self(bytes)),
            Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Refusal::new(Kind::TooLarge, format!("a request may have at most {megabytes} MB")))
            }
            Ok(Err(rejection)) => Err(Refusal::new(Kind::Invalid, rejection.body_text())),
            Err(_) => Err(Refusal::new(Kind::TooSlow, "the request took too long to arrive")),
        }
    }
}

impl<S: Sync + Send, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        Unparsed::from_request(request, state).await?.parse().map(Self)
    }
}
