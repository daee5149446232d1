//! What a server knows and the ledger does not, in a small file that any machine can read. `docs/long-counts/ledger.md`
//! gives the format. No count rests on it.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use queens_campaign::format::Checksum;
use queens_campaign::{Campaign, Error, store};
use serde::{Deserialize, Serialize};

use super::link::Link;

const VERSION: u32 = 1;

/// A running server writes at least this often, in milliseconds.
const HEARTBEAT: u64 = 60_000;

const MAX_BYTES: u64 = 1 << 17;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub awaiting: u64,
    pub online: u64,
}

#[derive(Serialize, Deserialize)]
struct Bulletin {
    version: u32,
    fingerprint: String,
    time: u64,
    url: String,
    #[serde(flatten)]
    news: News,
}

/// Where one server posts.
pub struct Board {
    path: PathBuf,
    latest: Bulletin,
}

impl Board {
    pub fn new(campaign: &Campaign, server: Checksum, url: String) -> Self {
        let fingerprint = campaign.fingerprint().to_string();
        Self {
            path: path(campaign, server),
            latest: Bulletin { version: VERSION, fingerprint, time: 0, url, news: News::default() },
        }
    }

    pub fn post(&mut self, news: News) -> Result<(), Error> {
        let now = store::now();
        if news == self.latest.news && now.abs_diff(self.latest.time) < HEARTBEAT {
            return Ok(());
        }
        (self.latest.news, self.latest.time) = (news, now);
        let (draft, json) = (self.path.with_extension("new"), serde_json::json!(self.latest));
        (self.path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&draft, format!("{json}\n")))
            .and_then(|()| fs::rename(&draft, &self.path))
            .map_err(Error::file("write", &self.path))
    }
}

/// The sum over a campaign's servers. Nobody is online at one that has gone silent.
pub fn read_all(campaign: &Campaign) -> News {
    let paths = fs::read_dir(folder(campaign)).into_iter().flatten().flatten().map(|entry| entry.path());
    let bulletins = paths
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .filter_map(|path| read(campaign, &path));
    bulletins.fold(News::default(), |sum, Bulletin { time, news, .. }| {
        let online = if store::now().saturating_sub(time) < 3 * HEARTBEAT { news.online } else { 0 };
        News {
            awaiting: sum.awaiting.saturating_add(news.awaiting),
            online: sum.online.saturating_add(online),
        }
    })
}

/// The link that this server last gave out.
pub fn link(campaign: &Campaign, server: Checksum) -> Option<Link> {
    read(campaign, &path(campaign, server))?.url.parse().ok()
}

fn read(campaign: &Campaign, path: &Path) -> Option<Bulletin> {
    let bulletin: Bulletin =
        serde_json::from_reader(BufReader::new(File::open(path).ok()?.take(MAX_BYTES))).ok()?;
    (bulletin.version == VERSION && bulletin.fingerprint == campaign.fingerprint().to_string())
        .then_some(bulletin)
}

fn path(campaign: &Campaign, server: Checksum) -> PathBuf {
    folder(campaign).join(format!("status-{server}.json"))
}

fn folder(campaign: &Campaign) -> PathBuf {
    campaign.dir().join("server")
}
