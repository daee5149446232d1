//! How the methods work: the steps of a search, and the terms of the colour split.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use queens::{CancelToken, Error, Lister, Method, Puzzle, Solver};
use serde::{Deserialize, Serialize};

use super::request::{Body, at_most, named, pairs};
use crate::view::work::Work;

const MAX_STEPS: usize = 200_000;
const MAX_TRACED: usize = 32;
const MAX_SPLIT: usize = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TraceRequest {
    n: usize,
    method: String,
}

#[derive(Serialize)]
struct Trace {
    steps: Vec<(&'static str, usize, usize)>,
    end: &'static str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SplitRequest {
    n: usize,
}

/// The placements of each colour on one choice of dark rows and columns.
#[derive(Default, Serialize)]
struct Term {
    dark: BTreeSet<Vec<[usize; 2]>>,
    light: BTreeSet<Vec<[usize; 2]>>,
}

pub fn routes() -> Router<Work> {
    let trace = async |State(work): State<Work>, Body(request): Body<TraceRequest>| {
        work.short(|cancel| trace(request, cancel)).await
    };
    let split = async |State(work): State<Work>, Body(SplitRequest { n }): Body<SplitRequest>| {
        work.short(move |cancel| split(n, cancel)).await
    };
    Router::new().route("/trace", post(trace)).route("/split", post(split))
}

fn trace(TraceRequest { n, method }: TraceRequest, cancel: &CancelToken) -> Result<Json<Trace>, Error> {
    let solver = Solver::new(Puzzle::new(at_most("the board's size", n, MAX_TRACED)?)?).cancel_token(cancel);
    let mut steps = Vec::new();
    let outcome =
        solver.method(named("method", &method, Method::ALL, Method::name)?).run_with_trace(|step| {
            if steps.len() == MAX_STEPS {
                return ControlFlow::Break(());
            }
            steps.push((step.name(), step.square().row, step.square().column));
            ControlFlow::Continue(())
        });
    let end = match outcome {
        Ok(solved) if solved.solution.is_some() => "solved",
        Ok(_) => "none",
        Err(Error::Cancelled) if steps.len() == MAX_STEPS => "cut",
        Err(error) => return Err(error),
    };
    Ok(Json(Trace { steps, end }))
}

/// In a term that is not zero, every placement of either colour is half of some solution.
fn split(n: usize, cancel: &CancelToken) -> Result<impl IntoResponse + use<>, Error> {
    #[derive(Serialize)]
    struct Split {
        terms: Vec<Term>,
    }
    let puzzle = Puzzle::new(at_most("the board's size", n, MAX_SPLIT)?)?;
    let mut by_dark_lines = BTreeMap::<_, Term>::new();
    for solution in Lister::new(&puzzle).cancel_token(cancel).run()? {
        let (dark, light): (Vec<_>, Vec<_>) =
            pairs(solution?.queens()).into_iter().partition(|[row, column]| (row + column) % 2 == 0);
        let lines = [0, 1].map(|axis| dark.iter().map(|square| 1 << square[axis]).sum::<u32>());
        let term = by_dark_lines.entry(lines).or_default();
        term.dark.insert(dark);
        term.light.insert(light);
    }
    let mut terms: Vec<Term> = by_dark_lines.into_values().collect();
    terms.sort_by_key(|term| std::cmp::Reverse(term.dark.len() * term.light.len()));
    Ok(Json(Split { terms }))
}
