//! The routes under `/api/v1`, a module for each view of the page. `docs/using/viewer-api.md` describes them.

mod browse;
mod count;
mod play;
mod request;
mod share;
mod watch;

use axum::routing::get;
use axum::{Json, Router};
use serde_json::json;

use super::work::Work;
use crate::http;

pub fn routes(work: Work) -> Router {
    Router::new()
        .route("/version", get(async || Json(json!({ "version": env!("CARGO_PKG_VERSION") }))))
        .merge(browse::routes())
        .merge(count::routes())
        .merge(play::routes())
        .merge(share::routes())
        .merge(watch::routes())
        .method_not_allowed_fallback(http::wrong_method)
        .layer(http::body_limit(request::MAX_MEGABYTES))
        .with_state(work)
}
