//! The link that volunteers are given.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use axum::http::Uri;

/// It ends in a slash, because the page's own URLs are relative to it.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    url: String,
    host: String,
}

impl PublicUrl {
    /// To a server that listens here.
    pub(crate) fn to(address: SocketAddr) -> Self {
        let host = match address {
            _ if address.ip().is_unspecified() => queens_runtime::machine::host_name(),
            SocketAddr::V4(address) => address.ip().to_string(),
            SocketAddr::V6(address) => format!("[{}]", address.ip()),
        };
        Self { url: format!("http://{host}:{}/", address.port()), host }
    }

    /// Without the port.
    pub(crate) fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_plain =
            |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")) && !text.contains(['?', '#', '@']);
        let uri = text.parse().ok().filter(is_plain);
        let host = uri.as_ref().and_then(Uri::host).filter(|host| !host.is_empty());
        let host = host.ok_or("it must be such as https://example.org/q24/, with no ?, # or @")?;
        Ok(Self { url: format!("{}/", text.trim_end_matches('/')), host: host.into() })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.url)
    }
}
