//! A count in shares, by which a page uses several cores, or its GPU.

use queens_library::report::CountReport;
use queens_library::shares::{self, Share};
use queens_library::{CancelToken, Error};
use serde::{Deserialize, Serialize};

use crate::count::CountProgress;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShareRequest {
    n: usize,
    index: u8,
    of: u8,
}

#[derive(Serialize)]
pub struct ShareReply {
    share: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TotalRequest {
    n: usize,
    unique: bool,
    shares: Vec<String>,
}

/// One share of a blank board's solutions.
pub fn count_share(
    ShareRequest { n, index, of }: ShareRequest,
    cancel: &CancelToken,
    on_progress: &dyn Fn(CountProgress),
) -> Result<ShareReply, Error> {
    let share = shares::count(n, Share { index, of }, cancel, &mut |progress| on_progress(progress.into()))?;
    Ok(ShareReply { share: share.to_string() })
}

/// The reply of `count`, but for its time, from all the shares. For distinct solutions it counts the symmetric ones.
pub fn count_total(
    request: TotalRequest,
    cancel: &CancelToken,
    _: &dyn Fn(CountProgress),
) -> Result<CountReport, Error> {
    let values: Result<Vec<u128>, _> = request.shares.iter().map(|share| share.parse()).collect();
    let values = values.map_err(|_| Error::Invalid("a share must be a whole number".into()))?;
    Ok(CountReport::new(request.n, &shares::total(request.n, request.unique, &values, cancel)?))
}
