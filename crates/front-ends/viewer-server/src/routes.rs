//! The routes under `/api/v1`: each is a function of the viewer's API.

use axum::extract::{Request as HttpRequest, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use queens_http as http;
use queens_viewer_api::{self as api, Long, Short, Transport};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::jobs::Jobs;

pub fn routes(jobs: Jobs) -> Router {
    let Routes(router) = api::routes(Routes(Router::new()));
    router
        .route("/version", get(async || Json(api::version())))
        .method_not_allowed_fallback(http::wrong_method)
        .layer(http::body_limit(api::MAX_MEGABYTES))
        .with_state(jobs)
}

struct Routes(Router<Jobs>);

impl Transport for Routes {
    fn short<Request, Reply>(self, name: &str, answer: Short<Request, Reply>) -> Self
    where
        Request: DeserializeOwned + Send + 'static,
        Reply: Serialize + 'static,
    {
        let handle = async move |State(jobs): State<Jobs>, request: HttpRequest| {
            let (request, share) = jobs.read(request).await?;
            jobs.short(share, move |cancel| answer(request, cancel).map(Json)).await
        };
        Self(self.0.route(&format!("/{name}"), post(handle)))
    }

    /// The reply is a line for each report of progress, and then one for the result.
    fn long<Request, Progress, Reply>(self, name: &str, answer: Long<Request, Progress, Reply>) -> Self
    where
        Request: DeserializeOwned + Send + 'static,
        Progress: Serialize + 'static,
        Reply: Serialize + 'static,
    {
        let handle = async move |State(jobs): State<Jobs>, request: HttpRequest| {
            let (request, share) = jobs.read(request).await?;
            jobs.long(share, move |cancel, lines| {
                answer(request, cancel, &|progress| lines.send(&progress)).map(|reply| lines.send(&reply))
            })
            .await
        };
        Self(self.0.route(&format!("/{name}"), post(handle)))
    }
}
