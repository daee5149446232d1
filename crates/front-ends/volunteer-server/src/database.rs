//! Opens the volunteers' database, if it is on a local disk.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use queens_campaign::Campaign;
use queens_library::Error;
use queens_runtime::file_error;
use queens_volunteer::Database;

/// Where a campaign's database is.
pub struct Location<'a> {
    campaign: &'a Campaign,
    path: PathBuf,
}

impl<'a> Location<'a> {
    pub fn new(campaign: &'a Campaign, given: Option<&Path>) -> Self {
        Self { campaign, path: given.map_or_else(|| Database::usual_path(campaign), PathBuf::from) }
    }

    /// Makes the file if it is missing.
    pub fn open(&self) -> Result<Database, Error> {
        let path = &self.path;
        let whole = std::path::absolute(path).map_err(file_error("find", path))?;
        if let Some(system) = whole.ancestors().find(|path| path.exists()).and_then(network_file_system) {
            return Err(Error::Invalid(format!(
                "the database {} would be on a network file system ({system}), where SQLite can corrupt it; \
                 --database FILE puts it on a local disk",
                path.display()
            )));
        }
        Ok(Database::open(&whole, self.campaign)?)
    }

    pub fn open_existing(&self) -> Result<Database, Error> {
        let path = &self.path;
        if !path.exists() {
            let advice = "nobody has been served or invited yet, or the server has another --database";
            return Err(Error::Invalid(format!("there is no database {}: {advice}", path.display())));
        }
        self.open()
    }

    /// No other server can have it while the returned file is open.
    pub fn open_for_server(&self) -> Result<(Database, File), Error> {
        let (database, path) = (self.open()?, &self.path);
        // SQLite has locks of its own on the database, which closing another handle to it would release.
        let mut name = path.canonicalize().map_err(file_error("find", path))?.into_os_string();
        name.push("-lock");
        let cannot_lock = file_error("lock", Path::new(&name));
        // Windows cannot lock a file that is open only for appending.
        let lock =
            File::options().write(true).create(true).truncate(false).open(&name).map_err(&cannot_lock)?;
        match lock.try_lock() {
            Ok(()) => Ok((database, lock)),
            Err(TryLockError::Error(error)) => Err(cannot_lock(error)),
            Err(TryLockError::WouldBlock) => Err(Error::Invalid(format!(
                "another server is using the database {}; a second one needs its own --database and --shard",
                path.display()
            ))),
        }
    }
}

#[cfg(target_os = "linux")]
fn network_file_system(path: &Path) -> Option<&'static str> {
    // The numbers are those of statfs(2).
    Some(match rustix::fs::statfs(path).ok()?.f_type as u32 {
        0x6969 => "NFS",
        0x517b | 0xfe53_4d42 | 0xff53_4d42 => "SMB",
        0x0bd0_0bd0 => "Lustre",
        0x4750_4653 => "GPFS",
        0x1983_0326 => "BeeGFS",
        0x00c3_6400 => "Ceph",
        0x5346_414f | 0x6b41_4653 => "AFS",
        0xaad7_aaea => "PanFS",
        _ => return None,
    })
}

#[cfg(target_os = "macos")]
fn network_file_system(path: &Path) -> Option<&'static str> {
    const MNT_LOCAL: u32 = 0x1000;
    (rustix::fs::statfs(path).ok()?.f_flags & MNT_LOCAL == 0).then_some("a shared volume")
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn network_file_system(_: &Path) -> Option<&'static str> {
    None
}
