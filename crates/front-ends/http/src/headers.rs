//! The headers that keep other sites out.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::response::Response;

/// Adds what every response has, with this content security policy.
pub fn harden(mut response: Response, policy: &'static str) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The Host header, which is empty if it is missing.
pub fn host(headers: &HeaderMap) -> &str {
    headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

/// Whether a Host header names this machine, on any port.
pub fn names_loopback(host: &str) -> bool {
    let is_loopback = |authority: Authority| ["127.0.0.1", "localhost", "[::1]"].contains(&authority.host());
    host.to_ascii_lowercase().parse().is_ok_and(is_loopback)
}
