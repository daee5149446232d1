//! The viewer's API as a WebAssembly module, for `web/viewer/transport/worker.js` in `pages`.
//!
//! `scripts/build-wasm` builds it, and the viewer's browser tests use it. For other targets it is empty.
#![cfg(target_arch = "wasm32")]

mod host;

use queens_library::{CancelToken, Error};
use queens_viewer_api::{self as api, Long, MAX_MEGABYTES, Short, Transport};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// Sends the lines that the server would send. Nothing cancels the work but the end of its worker.
fn answer(route: &str, body: &[u8]) {
    let call = Call { route, body, outcome: None };
    let call = if cfg!(feature = "solution-only") {
        call.short("nearby-solution", api::nearby_solution)
    } else {
        api::routes(call).long("count-share", api::count_share)
    };
    if let Err(error) = call.outcome.unwrap_or_else(|| Err(Error::Invalid("there is no such route".into()))) {
        refuse(&error);
    }
}

fn refuse(error: &Error) {
    let kind = match error {
        Error::Invalid(_) | Error::Doubt(_) => "invalid",
        Error::TimedOut | Error::GaveUp(_) => "no_answer",
        _ => "failed",
    };
    let mut details = json!({ "kind": kind, "message": error.to_string() });
    if let Some(remedies) = api::remedies(error) {
        details["remedies"] = json!(remedies);
    }
    send(&json!({ "error": details }));
}

fn send(object: &impl Serialize) {
    host::send(&serde_json::to_string(object).expect("replies are plain data"));
}

/// A request that is looking for its route.
struct Call<'a> {
    route: &'a str,
    body: &'a [u8],
    outcome: Option<Result<(), Error>>,
}

impl Call<'_> {
    fn offer<Request: DeserializeOwned, Reply: Serialize>(
        mut self,
        name: &str,
        answer: impl FnOnce(Request) -> Result<Reply, Error>,
    ) -> Self {
        if name == self.route {
            self.outcome = Some(self.request().and_then(answer).map(|reply| send(&reply)));
        }
        self
    }

    fn request<Request: DeserializeOwned>(&self) -> Result<Request, Error> {
        if self.body.len() > MAX_MEGABYTES << 20 {
            return Err(Error::Invalid(format!("a request may have at most {MAX_MEGABYTES} MB")));
        }
        serde_json::from_slice(self.body).map_err(|error| Error::Invalid(error.to_string()))
    }
}

impl Transport for Call<'_> {
    fn short<Request: DeserializeOwned, Reply: Serialize>(
        self,
        name: &str,
        answer: Short<Request, Reply>,
    ) -> Self {
        self.offer(name, |request| answer(request, &CancelToken::new()))
    }

    fn long<Request: DeserializeOwned, Progress: Serialize, Reply: Serialize>(
        self,
        name: &str,
        answer: Long<Request, Progress, Reply>,
    ) -> Self {
        self.offer(name, |request| answer(request, &CancelToken::new(), &|progress| send(&progress)))
    }
}
