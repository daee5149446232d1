//! Counts and estimates, streamed with their progress.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::routing::post;
use queens::{Counter, Error, Estimator, Method};
use serde::Deserialize;
use serde_json::json;

use super::request::{Body, Position, at_most, named};
use crate::view::work::Work;
use crate::{count, estimate};

/// Each takes memory, so a request may not ask for thousands.
const MAX_THREADS: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CountRequest {
    #[serde(flatten)]
    position: Position,
    #[serde(default)]
    unique: bool,
    method: Option<String>,
    threads: Option<usize>,
    time_limit: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EstimateRequest {
    n: usize,
}

pub fn routes() -> Router<Work> {
    let count = async |State(work): State<Work>, Body(request): Body<CountRequest>| {
        work.long(move |cancel, lines| {
            let count = request.counter()?.cancel_token(cancel).run_with_progress(|progress| {
                lines.send(&json!({ "fraction": progress.fraction, "seconds_left": progress.time_left.as_secs_f64() }));
            })?;
            lines.send(&count::Report::new(request.position.n, &count));
            Ok(())
        })
        .await
    };
    let estimate = async |State(work): State<Work>, Body(EstimateRequest { n }): Body<EstimateRequest>| {
        work.long(move |cancel, lines| {
            let estimator = Estimator::new(n).cancel_token(cancel);
            let estimate =
                estimator.run_with_progress(|fraction| lines.send(&json!({ "fraction": fraction })))?;
            lines.send(&estimate::Report::new(n, &estimate));
            Ok(())
        })
        .await
    };
    Router::new().route("/count", post(count)).route("/estimate", post(estimate))
}

impl CountRequest {
    fn counter(&self) -> Result<Counter, Error> {
        let mut counter = Counter::for_puzzle(&self.position.puzzle()?);
        if self.unique {
            counter = counter.unique();
        }
        if let Some(method) = &self.method {
            counter = counter.method(named("method", method, Method::ALL, Method::name)?);
        }
        if let Some(threads) = self.threads {
            counter = counter.threads(at_most("the number of threads", threads, MAX_THREADS)?);
        }
        if let Some(seconds) = self.time_limit {
            let limit = Duration::try_from_secs_f64(seconds);
            counter = counter
                .time_limit(limit.map_err(|_| Error::Invalid(format!("{seconds} s is no time limit")))?);
        }
        Ok(counter)
    }
}
