//! How the API says no: always as JSON, with a kind for programs and a message for people.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use queens::Error;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Invalid,
    Forbidden,
    NotFound,
    TooLarge,
    /// A time limit ran out, or a search gave up.
    NoAnswer,
    Busy,
    Failed,
}

#[derive(Debug, Serialize)]
pub struct Refusal {
    error: Details,
}

#[derive(Debug, Serialize)]
struct Details {
    kind: Kind,
    message: String,
}

impl Refusal {
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { error: Details { kind, message: message.into() } }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Invalid(_) => Kind::Invalid,
            Error::TimedOut | Error::GaveUp(_) | Error::Cancelled => Kind::NoAnswer,
            _ => Kind::Failed,
        };
        Self::new(kind, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.error.kind {
            Kind::Invalid => StatusCode::BAD_REQUEST,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::NoAnswer => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self)).into_response()
    }
}
