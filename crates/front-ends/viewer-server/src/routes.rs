//! The routes under `/api/v1`: each is a function of the viewer's API.

use axum::extract::{Request as HttpRequest, State};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use queens_http as http;
use queens_library::{CancelToken, Error};
use queens_viewer_api as api;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::jobs::Jobs;

type Short<Request, Reply> = fn(Request, &CancelToken) -> Result<Reply, Error>;
type Long<Request, Progress, Reply> = fn(Request, &CancelToken, &dyn Fn(Progress)) -> Result<Reply, Error>;

pub fn routes(jobs: Jobs) -> Router {
    Router::new()
        .route("/version", get(async || Json(api::version())))
        .route("/solution", short(api::solution))
        .route("/complete", short(api::complete))
        .route("/explain", short(api::explain))
        .route("/read", short(api::read))
        .route("/check", short(api::check))
        .route("/write", short(api::write))
        .route("/write-position", short(api::write_position))
        .route("/trace", short(api::trace))
        .route("/split", short(api::split))
        .route("/count", long(api::count))
        .route("/per-square", long(api::per_square))
        .route("/estimate", long(api::estimate))
        .method_not_allowed_fallback(http::wrong_method)
        .layer(http::body_limit(api::MAX_MEGABYTES))
        .with_state(jobs)
}

fn short<Request: DeserializeOwned + Send + 'static, Reply: Serialize + 'static>(
    answer: Short<Request, Reply>,
) -> MethodRouter<Jobs> {
    post(async move |State(jobs): State<Jobs>, request: HttpRequest| {
        let (request, share) = jobs.read(request).await?;
        jobs.short(share, move |cancel| answer(request, cancel).map(Json)).await
    })
}

/// The reply is a line for each report of progress, and then one for the result.
fn long<
    Request: DeserializeOwned + Send + 'static,
    Progress: Serialize + 'static,
    Reply: Serialize + 'static,
>(
    answer: Long<Request, Progress, Reply>,
) -> MethodRouter<Jobs> {
    post(async move |State(jobs): State<Jobs>, request: HttpRequest| {
        let (request, share) = jobs.read(request).await?;
        jobs.long(share, move |cancel, lines| {
            answer(request, cancel, &|progress| lines.send(&progress)).map(|reply| lines.send(&reply))
        })
        .await
    })
}
