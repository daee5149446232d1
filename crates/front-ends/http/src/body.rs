//! Reading a request's body, within limits of size and time.

use std::time::Duration;

use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::de::DeserializeOwned;

use super::{Kind, Refusal};

const TIME_TO_SEND: Duration = Duration::from_secs(10);

/// A request's JSON body.
pub struct Body<T>(pub T);

/// In megabytes.
#[derive(Clone, Copy)]
pub struct Limit(usize);

/// The layer that every route with a [`Body`] needs.
pub fn body_limit(megabytes: usize) -> (DefaultBodyLimit, Extension<Limit>) {
    (DefaultBodyLimit::max(megabytes << 20), Extension(Limit(megabytes)))
}

impl<S: Sync + Send, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let &Limit(megabytes) = request.extensions().get().expect("the routes have a body limit");
        match tokio::time::timeout(TIME_TO_SEND, Json::from_request(request, state)).await {
            Ok(Ok(Json(body))) => Ok(Self(body)),
            Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Refusal::new(Kind::TooLarge, format!("a request may have at most {megabytes} MB")))
            }
            Ok(Err(rejection)) => Err(Refusal::new(Kind::Invalid, rejection.body_text())),
            Err(_) => Err(Refusal::new(Kind::TooSlow, "the request took too long to arrive")),
        }
    }
}
