//! What a server knows and the ledger does not, in a small file that any machine can read. `docs/long-counts/ledger.md`
//! gives the format. No count rests on it.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use queens_runtime::{Error, file_error};
use serde::{Deserialize, Serialize};

use crate::format::Checksum;
use crate::{Campaign, store};

const VERSION: u32 = 1;

/// A running server writes at least this often, in milliseconds.
const HEARTBEAT: u64 = 60_000;

const MAX_BYTES: u64 = 1 << 17;

/// What volunteers are doing.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// The tasks with a result that is not accepted yet.
    pub awaiting: u64,
    /// The volunteers who have been heard from lately.
    pub online: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    fingerprint: String,
    time: u64,
    url: String,
    #[serde(flatten)]
    activity: Activity,
}

/// The file of one server.
pub struct StatusFile {
    path: PathBuf,
    latest: Contents,
}

impl StatusFile {
    /// `server` is the identity of its database, and `url` the link that it gives out.
    pub fn new(campaign: &Campaign, server: Checksum, url: String) -> Self {
        let fingerprint = campaign.fingerprint().to_string();
        Self {
            path: path(campaign, server),
            latest: Contents { version: VERSION, fingerprint, time: 0, url, activity: Activity::default() },
        }
    }

    /// Writes the file, if there is news or a heartbeat is due.
    pub fn update(&mut self, activity: Activity) -> Result<(), Error> {
        let now = store::now();
        if activity == self.latest.activity && now.abs_diff(self.latest.time) < HEARTBEAT {
            return Ok(());
        }
        (self.latest.activity, self.latest.time) = (activity, now);
        let (draft, json) = (self.path.with_extension("new"), serde_json::json!(self.latest));
        (self.path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&draft, format!("{json}\n")))
            .and_then(|()| fs::rename(&draft, &self.path))
            .map_err(file_error("write", &self.path))
    }
}

/// The sum over a campaign's servers. Nobody is online at one that has gone silent.
pub fn read_all(campaign: &Campaign) -> Activity {
    let paths = fs::read_dir(folder(campaign)).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .filter_map(|path| read(campaign, &path));
    files.fold(Activity::default(), |sum, Contents { time, activity, .. }| {
        let online = if store::now().abs_diff(time) < 3 * HEARTBEAT { activity.online } else { 0 };
        Activity {
            awaiting: sum.awaiting.saturating_add(activity.awaiting),
            online: sum.online.saturating_add(online),
        }
    })
}

/// The link that this server last gave out.
pub fn link(campaign: &Campaign, server: Checksum) -> Option<String> {
    Some(read(campaign, &path(campaign, server))?.url)
}

fn read(campaign: &Campaign, path: &Path) -> Option<Contents> {
    let contents: Contents =
        serde_json::from_reader(BufReader::new(File::open(path).ok()?.take(MAX_BYTES))).ok()?;
    (contents.version == VERSION && contents.fingerprint == campaign.fingerprint().to_string())
        .then_some(contents)
}

fn path(campaign: &Campaign, server: Checksum) -> PathBuf {
    folder(campaign).join(format!("status-{server}.json"))
}

fn folder(campaign: &Campaign) -> PathBuf {
    campaign.dir().join("server")
}
