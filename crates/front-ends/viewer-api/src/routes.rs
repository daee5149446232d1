//! The table of routes, for each transport to serve in its own way.

use queens_library::{CancelToken, Error};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{browse, count, course, grade, paste, play, share, shares, watch};

/// A route with one reply.
pub type Short<Request, Reply> = fn(Request, &CancelToken) -> Result<Reply, Error>;

/// A route that reports its progress before it replies.
pub type Long<Request, Progress, Reply> =
    fn(Request, &CancelToken, &dyn Fn(Progress)) -> Result<Reply, Error>;

/// What stands in front of the API. It is told of one route after another.
pub trait Transport: Sized {
    /// Takes on a route.
    fn short<Request, Reply>(self, name: &str, answer: Short<Request, Reply>) -> Self
    where
        Request: DeserializeOwned + Send + 'static,
        Reply: Serialize + 'static;

    /// Takes on a route whose reply is streamed.
    fn long<Request, Progress, Reply>(self, name: &str, answer: Long<Request, Progress, Reply>) -> Self
    where
        Request: DeserializeOwned + Send + 'static,
        Progress: Serialize + 'static,
        Reply: Serialize + 'static;
}

/// Tells `transport` of every route that takes a request.
pub fn routes<T: Transport>(transport: T) -> T {
    transport
        .short("solution", browse::solution)
        .short("complete", play::complete)
        .short("explain", play::explain)
        .short("puzzle", play::puzzle)
        .short("read", paste::read)
        .short("check", paste::check)
        .short("missing", paste::missing)
        .short("show", paste::show)
        .short("grade", grade::grade)
        .short("write-grades", grade::write_grades)
        .short("write", share::write)
        .short("write-position", share::write_position)
        .short("trace", watch::trace)
        .short("outline", course::outline)
        .short("frames", course::frames)
        .short("split", watch::split)
        .long("count", count::count)
        .long("count-total", shares::count_total)
        .long("per-square", count::per_square)
        .long("estimate", count::estimate)
        .long("compare", course::compare)
}
