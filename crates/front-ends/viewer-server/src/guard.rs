//! Keeps other sites out. Any page in the visitor's browser can send requests to a loopback port, or
//! point a name of its own at it.

use axum::extract::Request;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use queens_http::{self as http, Kind, Refusal};

const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

pub async fn guard(request: Request, next: Next) -> Response {
    let response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => Refusal::new(Kind::Forbidden, reason).into_response(),
    };
    http::harden(response, POLICY)
}

/// Any port is accepted, so that the page also works through an SSH tunnel.
fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = http::host(headers);
    if !http::names_loopback(host) {
        return Err("the Host header must name this machine's loopback address");
    }
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err("requests from other origins are refused"),
        _ => Ok(()),
    }
}
