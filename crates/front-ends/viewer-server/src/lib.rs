//! The server of `queens view`: it serves the page, and the API that it calls, to this machine only.
//!
//! This crate is an inner part of `queens` and has no stable interface.

mod guard;
mod jobs;
mod routes;

use std::net::{Ipv4Addr, TcpListener};

use axum::serve::ListenerExt;
use axum::{Router, middleware};
use queens_http::{self as http, Page};
use queens_library::{CancelToken, Error};
use queens_viewer_api::MAX_SIZE;

/// Tried first, so that addresses saved from the page work again next time.
const USUAL_PORT: u16 = 8992;

/// A server that has its port, and has yet to answer.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    /// The port that it got.
    pub port: u16,
    /// Where the page is.
    pub url: String,
}

impl Server {
    /// Port 0 is any free one. The page's address shows a board of side `n`, if there is one.
    pub fn listen(port: Option<u16>, n: Option<usize>) -> Result<Self, Error> {
        if let Some(n) = n.filter(|&n| n > MAX_SIZE) {
            return Err(Error::Invalid(format!(
                "a board of size {n} is too large to view: the limit is {MAX_SIZE}"
            )));
        }
        let bind = |port| http::listen((Ipv4Addr::LOCALHOST, port).into(), "queens view");
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let port = listener.local_addr().map_err(http::cannot_serve)?.port();
        let url = format!("http://127.0.0.1:{port}/{}", n.map(|n| format!("#n={n}")).unwrap_or_default());
        Ok(Self { listener, port, url })
    }

    /// Returns once `stop` is cancelled.
    pub fn serve(self, stop: &CancelToken) -> Result<(), Error> {
        let app = Router::new()
            .nest("/api/v1", routes::routes(jobs::Jobs::new(stop)))
            .fallback(async |method, uri| http::file(Page::Viewer, &method, &uri))
            .layer(middleware::from_fn(guard::guard));
        http::run(
            self.listener,
            || stop.is_cancelled(),
            |listener| axum::serve(listener.tap_io(http::no_delay), app).into_future(),
        )
    }
}
