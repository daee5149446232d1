//! Under way.

use axum::Router;

use crate::view::work::Work;

pub fn routes() -> Router<Work> {
    Router::new()
}
