//! Reads a folder's records, and later those that have been added since.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use queens_board::CancelToken;
use queens_runtime::{Error, file_error};

use super::lines::{Block, Line};
use super::{Damage, HEADING, Problem, RECORDS, RULINGS, Report};
use crate::Campaign;
use crate::format::{Checksum, Flaw, Record};

/// A sound record.
#[derive(Debug)]
pub struct Found<'a> {
    /// Its checksum.
    pub id: Checksum,
    /// What it says.
    pub record: Record<'a>,
    /// Its text, without the line's end.
    pub line: &'a [u8],
}

/// Remembers how far it has read each file.
pub struct Reader {
    campaign: Campaign,
    places: BTreeMap<PathBuf, Place>,
    report: Report,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// The file's length at the last reading.
    len: u64,
    /// The bytes, and the number, of its whole lines.
    offset: u64,
    lines: u64,
    /// The other campaign that its heading names.
    foreign: Option<Checksum>,
    has_record: bool,
    has_damage: bool,
    torn: bool,
}

/// Shows `visit` every sound record of a campaign, rulings first. A record may come more than once.
pub fn scan(
    campaign: &Campaign,
    cancel: &CancelToken,
    visit: impl FnMut(Found<'_>) -> Result<(), Error>,
) -> Result<Report, Error> {
    let mut reader = Reader::new(campaign);
    reader.read(cancel, visit)?;
    Ok(reader.report)
}

impl Reader {
    /// It has read nothing yet.
    pub fn new(campaign: &Campaign) -> Self {
        Self { campaign: campaign.clone(), places: BTreeMap::new(), report: Report::default() }
    }

    /// What it could not use so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Shows `visit` the sound records that are new since the last call.
    pub fn read(
        &mut self,
        cancel: &CancelToken,
        mut visit: impl FnMut(Found<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        (self.report.torn, self.report.lost_rulings) = Default::default();
        let mut block = Block::default();
        for folder in [RULINGS, RECORDS] {
            for (path, len) in files(&self.campaign.dir().join(folder))? {
                // A file that has shrunk was replaced.
                let mut place =
                    self.places.get(&path).copied().filter(|place| place.len <= len).unwrap_or_default();
                if place.len < len {
                    self.read_file(&path, &mut place, &mut block, cancel, &mut visit)?;
                    place.len = len;
                }
                if folder == RULINGS && !place.has_record && !(place.foreign.is_some() && place.has_damage) {
                    self.report.lost_rulings.push(path);
                    continue;
                }
                if place.torn {
                    self.report.torn.push(path.clone());
                }
                self.places.insert(path, place);
            }
        }
        Ok(())
    }

    fn read_file(
        &mut self,
        path: &Path,
        place: &mut Place,
        block: &mut Block,
        cancel: &CancelToken,
        visit: &mut impl FnMut(Found<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let cannot_read = file_error("read", path);
        let mut file = BufReader::with_capacity(1 << 16, File::open(path).map_err(&cannot_read)?);
        file.seek(SeekFrom::Start(place.offset)).map_err(&cannot_read)?;
        let Self { campaign, report, .. } = self;
        loop {
            cancel.check()?;
            let more = block.fill(&mut file).map_err(&cannot_read)?;
            block.parse_each(
                |text| campaign.parse(text),
                |line, parsed| {
                    place.torn = false;
                    match parsed {
                        // Even without its newline: the checksum shows that it is all there.
                        Ok((id, record)) => {
                            place.has_record = true;
                            visit(Found { id, record, line: line.text })?;
                        }
                        Err(Flaw::Newer) => {
                            let (path, line) = (path.display(), place.lines + 1);
                            return Err(Error::Invalid(format!("{path}:{line}: {}", Flaw::Newer)));
                        }
                        Err(flaw) => {
                            if let Some(problem) = place.problem(&line, flaw, campaign.fingerprint()) {
                                report.add(Damage { path: path.into(), line: place.lines + 1, problem });
                            }
                        }
                    }
                    place.offset += line.whole_len.unwrap_or(0);
                    place.lines += u64::from(line.whole_len.is_some());
                    Ok(())
                },
            )?;
            if !more {
                return Ok(());
            }
        }
    }
}

impl Place {
    /// Takes note of a line that is no record, and returns what to report of it.
    fn problem(&mut self, line: &Line<'_>, flaw: Flaw, fingerprint: Checksum) -> Option<Problem> {
        if line.text.is_empty() || line.whole_len.is_none() {
            self.torn = !line.text.is_empty();
            return None;
        }
        if let Some(named) = is_heading(line.text) {
            self.foreign = (named != fingerprint).then_some(named);
            return None;
        }
        let reported = std::mem::replace(&mut self.has_damage, true);
        self.foreign.map_or(Some(Problem::Line(flaw)), |other| (!reported).then_some(Problem::Foreign(other)))
    }
}

/// The fingerprint in the heading of a folder's first record file, if there is one.
pub(crate) fn campaign_of_records(dir: &Path) -> Result<Option<Checksum>, Error> {
    let Some((path, _)) = files(&dir.join(RECORDS))?.into_iter().next() else { return Ok(None) };
    let mut start = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(100).read_to_end(&mut start))
        .map_err(file_error("read", &path))?;
    Ok(start.split(u8::is_ascii_control).next().and_then(is_heading))
}

fn is_heading(line: &[u8]) -> Option<Checksum> {
    Checksum::parse(str::from_utf8(line).ok()?.strip_prefix(HEADING)?)
}

/// The `.txt` files of a folder that may not exist yet, in order, with their lengths. Hidden files are
/// unfinished copies, ours or rsync's.
fn files(folder: &Path) -> Result<Vec<(PathBuf, u64)>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(file_error("read", folder))?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.map_err(file_error("read", folder))?.path();
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        if !name.starts_with(b".") && name.ends_with(b".txt") {
            let found = fs::metadata(&path).map_err(file_error("read", &path))?;
            files.extend(found.is_file().then_some((path, found.len())));
        }
    }
    files.sort();
    Ok(files)
}
