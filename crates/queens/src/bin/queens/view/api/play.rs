//! Finishing a position, or saying why it cannot be finished.

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use queens::Solver;
use serde::Deserialize;
use serde_json::json;

use super::browse::{reply, solve};
use super::request::{Body, Position, pairs};
use crate::view::work::Work;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Completion {
    #[serde(flatten)]
    position: Position,
    seed: Option<u64>,
}

pub fn routes() -> Router<Work> {
    let complete = async |State(work): State<Work>, Body(Completion { position, seed }): Body<Completion>| {
        work.short(move |cancel| {
            let solver = seed.into_iter().fold(Solver::new(position.puzzle()?), Solver::random);
            Ok(reply(solve(solver, cancel)?))
        })
        .await
    };
    let explain = async |State(work): State<Work>, Body(position): Body<Position>| {
        work.short(move |cancel| {
            let queens = Solver::new(position.puzzle()?).cancel_token(cancel).explain()?;
            Ok(Json(json!({ "queens": queens.map(pairs) })))
        })
        .await
    };
    Router::new().route("/complete", post(complete)).route("/explain", post(explain))
}
