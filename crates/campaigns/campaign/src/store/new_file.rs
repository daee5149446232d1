//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use queens_runtime::{Error, file_error};

/// It is written under a hidden name, which readers pass over, and removed if it is never published.
pub(crate) struct NewFile {
    path: PathBuf,
    hidden: PathBuf,
    file: BufWriter<File>,
}

impl NewFile {
    pub fn beside(path: &Path) -> Result<Self, Error> {
        let hidden = path.with_file_name(format!(".{:016x}.new", queens_runtime::machine::fresh_seed()));
        Ok(Self { path: path.into(), file: BufWriter::with_capacity(1 << 20, create(&hidden)?), hidden })
    }

    pub fn write_line(&mut self, line: &[u8]) -> Result<(), Error> {
        self.file
            .write_all(line)
            .and_then(|()| self.file.write_all(b"\n"))
            .map_err(file_error("write", &self.path))
    }

    pub fn publish(mut self) -> Result<(), Error> {
        self.save()?;
        fs::rename(&self.hidden, &self.path).map_err(file_error("write", &self.path))?;
        save_name(&self.path);
        Ok(())
    }

    pub fn publish_unless_present(mut self) -> Result<(), Error> {
        self.save()?;
        match fs::hard_link(&self.hidden, &self.path) {
            // Some file systems have no links.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => self.publish()?,
            _ => save_name(&self.path),
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Error> {
        self.file
            .flush()
            .and_then(|()| self.file.get_ref().sync_all())
            .map_err(file_error("write", &self.path))
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.hidden);
    }
}

/// A file that did not exist, in a folder that is made if need be.
pub(super) fn create(path: &Path) -> Result<File, Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(file_error("make the folder", folder))?;
    // Appending leaves no hole if a shorter copy is put over the file, so its length gives that away.
    File::options().append(true).create_new(true).open(path).map_err(file_error("write in", folder))
}

/// Makes a new file's name, and its folder's, survive a power cut, on the systems that allow it.
pub(super) fn save_name(path: &Path) {
    for folder in path.ancestors().skip(1).take(2) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}
