//! Reads a folder's records, and later those that have been added since.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use queens_board::CancelToken;
use queens_runtime::{Error, file_error};

use super::lines::{Block, Line};
use super::listing::{Kind, list};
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
    /// Every ruling that it has seen in their folder, and where.
    rulings: BTreeMap<Checksum, PathBuf>,
    /// What is wrong with the lines, each of which is read once.
    lines: Report,
    /// That, and what was wrong with the files at the last reading.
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
    last_record: Option<Checksum>,
    has_damage: bool,
    torn: bool,
}

/// Shows `visit` every sound record of a campaign, rulings first. A record may come more than once. It fails if a
/// file cannot be read.
pub fn scan(
    campaign: &Campaign,
    cancel: &CancelToken,
    visit: impl FnMut(Found<'_>) -> Result<(), Error>,
) -> Result<Report, Error> {
    let mut reader = Reader::new(campaign);
    reader.read(cancel, visit)?;
    reader.report.failure.take().map_or(Ok(reader.report), Err)
}

impl Reader {
    /// It has read nothing yet.
    pub fn new(campaign: &Campaign) -> Self {
        let (places, rulings, lines, report) = Default::default();
        Self { campaign: campaign.clone(), places, rulings, lines, report }
    }

    /// What it could not use so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Reports a file that may have been lost before it was ever read.
    pub fn note_loss(&mut self, file: &Path) {
        self.report.shrunk.push(file.into());
    }

    /// The next reading shows every record again.
    pub fn rewind(&mut self) {
        (self.places, self.lines) = Default::default();
    }

    /// Shows `visit` the sound records that are new since the last call. A file that cannot be read is reported, and
    /// tried again the next time. Returns whether the results that it showed earlier are all still there.
    pub fn read(
        &mut self,
        cancel: &CancelToken,
        mut visit: impl FnMut(Found<'_>) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let (mut earlier, mut block) = (std::mem::take(&mut self.places), Block::default());
        let mut passing = Report::default();
        for folder in [RULINGS, RECORDS] {
            for (path, kind) in list(&self.campaign.dir().join(folder)) {
                let (mut is_lost_ruling, mut problem) = (folder == RULINGS, None);
                let unreadable = |error| Problem::Unreadable(file_error("read", &path)(error));
                match kind {
                    Kind::Text(len) => {
                        // A file that has shrunk was replaced, so its old place stays among the lost.
                        let is_same = earlier.get(&path).is_some_and(|place| place.len <= len);
                        let mut place = is_same.then(|| earlier.remove(&path)).flatten().unwrap_or_default();
                        let mut lines = Report::default();
                        if place.len < len {
                            let read = self
                                .read_file(&path, &mut place, &mut lines, &mut block, cancel, &mut visit)?;
                            place.len = if read.is_ok() { len } else { place.offset };
                            problem = read.err().map(unreadable);
                        }
                        is_lost_ruling &=
                            place.last_record.is_none() && !(place.foreign.is_some() && place.has_damage);
                        if is_lost_ruling {
                            // It is read afresh each time, since its repair may have the same length.
                            passing.add_all(lines);
                        } else {
                            self.lines.add_all(lines);
                            passing.torn.extend(place.torn.then(|| path.clone()));
                            self.places.insert(path.clone(), place);
                        }
                    }
                    Kind::Draft => {}
                    Kind::Unexpected => problem = Some(Problem::Unexpected),
                    Kind::Unreadable(error) => {
                        // What was there may well be there still.
                        self.places.extend(earlier.extract_if(.., |known, _| known.starts_with(&path)));
                        problem = Some(unreadable(error));
                    }
                }
                if let Some(problem) = problem {
                    passing.add(Damage { path: path.clone(), line: 0, problem });
                }
                passing.lost_rulings.extend(is_lost_ruling.then_some(path));
            }
        }
        earlier.retain(|path, place| place.last_record.is_some() && !is_ruling(path));
        let is_whole = earlier.is_empty();
        passing.shrunk =
            if is_whole { std::mem::take(&mut self.report.shrunk) } else { earlier.into_keys().collect() };
        passing.removed_rulings = self.removed_rulings();
        passing.add_all(self.lines.clone());
        self.report = passing;
        Ok(is_whole)
    }

    fn removed_rulings(&mut self) -> Vec<PathBuf> {
        let in_folder = self.places.iter().filter(|(path, _)| is_ruling(path));
        let present: BTreeMap<_, _> =
            in_folder.filter_map(|(path, place)| Some((place.last_record?, path.clone()))).collect();
        let removed = self.rulings.iter().filter(|(id, _)| !present.contains_key(id));
        let removed = removed.map(|(_, path)| path.clone()).collect();
        self.rulings.extend(present);
        removed
    }

    /// The inner error is the file's, and the outer one ends the whole reading.
    fn read_file(
        &self,
        path: &Path,
        place: &mut Place,
        report: &mut Report,
        block: &mut Block,
        cancel: &CancelToken,
        visit: &mut impl FnMut(Found<'_>) -> Result<(), Error>,
    ) -> Result<io::Result<()>, Error> {
        let opened =
            File::open(path).and_then(|mut file| file.seek(SeekFrom::Start(place.offset)).map(|_| file));
        let mut file = match opened {
            Ok(file) => BufReader::with_capacity(1 << 16, file),
            Err(error) => return Ok(Err(error)),
        };
        let campaign = &self.campaign;
        loop {
            cancel.check()?;
            let more = match block.fill(&mut file) {
                Ok(more) => more,
                Err(error) => return Ok(Err(error)),
            };
            block.parse_each(
                |text| campaign.parse(text),
                |line, parsed| {
                    place.torn = false;
                    match parsed {
                        // Even without its newline: the checksum shows that it is all there.
                        Ok((id, record)) => {
                            place.last_record = Some(id);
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
                return Ok(Ok(()));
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
    let mut entries = list(&dir.join(RECORDS)).into_iter();
    let Some((path, _)) = entries.find(|(_, kind)| matches!(kind, Kind::Text(_))) else { return Ok(None) };
    let mut start = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(100).read_to_end(&mut start))
        .map_err(file_error("read", &path))?;
    Ok(start.split(u8::is_ascii_control).next().and_then(is_heading))
}

fn is_heading(line: &[u8]) -> Option<Checksum> {
    Checksum::parse(str::from_utf8(line).ok()?.strip_prefix(HEADING)?)
}

fn is_ruling(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(RULINGS))
}
