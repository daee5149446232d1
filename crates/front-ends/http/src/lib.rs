//! What the viewer's server and the volunteers' server share.
//!
//! This crate is an inner part of `queens` and has no stable interface.

mod body;
mod budget;
mod headers;
mod refusal;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
pub use body::{Body, Unparsed, body_limit, largest_size};
pub use budget::{Budget, Share};
pub use headers::{harden, host, names_loopback};
use queens_library::Error;
pub use queens_pages::Page;
pub use refusal::{Kind, Refusal};

/// For `map_err`.
pub fn cannot_serve(error: io::Error) -> Error {
    Error::Machine(format!("could not serve the page: {error}"))
}

/// `command` is the one that is listening.
pub fn listen(address: SocketAddr, command: &str) -> Result<TcpListener, Error> {
    TcpListener::bind(address).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrNotAvailable => {
                return Error::Invalid(format!(
                    "cannot listen on {}: it is not this machine's address",
                    address.ip()
                ));
            }
            io::ErrorKind::AddrInUse => format!("it is taken, perhaps by another `{command}`"),
            _ => error.to_string(),
        };
        Error::Invalid(format!(
            "cannot listen on port {}: {cause}; `--port 0` picks a free one",
            address.port()
        ))
    })
}

/// Drives `serve` until `is_over` says so.
pub fn run<Serving: Future<Output: Send> + Send + 'static>(
    listener: TcpListener,
    is_over: impl Fn() -> bool,
    serve: impl FnOnce(tokio::net::TcpListener) -> Serving,
) -> Result<(), Error> {
    // One thread is plenty: all real work goes to others.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_serve)?;
    let served = runtime.block_on(async {
        listener.set_nonblocking(true)?;
        tokio::spawn(serve(tokio::net::TcpListener::from_std(listener)?));
        while !is_over() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    });
    runtime.shutdown_background();
    served.map_err(cannot_serve)
}

/// Replies are small, and someone is waiting for each.
pub fn no_delay(stream: &mut tokio::net::TcpStream) {
    let _ = stream.set_nodelay(true);
}

/// Serves `page` at the root, and the files that it loads.
pub fn file(page: Page, method: &Method, uri: &Uri) -> Result<Response, Refusal> {
    let file = page
        .file(uri.path().trim_start_matches('/'))
        .filter(|_| method == Method::GET || method == Method::HEAD);
    let (media_type, bytes) =
        file.ok_or_else(|| Refusal::new(Kind::NotFound, "there is no such page or route"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes).into_response())
}

/// The reply of a route to a method that it does not have.
pub async fn wrong_method() -> Refusal {
    Refusal::new(Kind::Invalid, "this route does not take that HTTP method")
}
