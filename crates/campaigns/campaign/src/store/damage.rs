//! What a reader could not use.

use std::fmt;
use std::path::PathBuf;

use crate::format::{Checksum, Flaw};

/// A line or a file that does not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The file.
    pub path: PathBuf,
    /// From 1.
    pub line: u64,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a line or a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A whole line is no record.
    Line(Flaw),
    /// The file was written for the campaign with this fingerprint.
    Foreign(Checksum),
}

/// All that a reader could not use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The first [`Report::MAX_LISTED`] places.
    pub listed: Vec<Damage>,
    /// How many places there are in all.
    pub count: u64,
    /// Files that end within a line, as after a crash or while they are being written. That is no fault.
    pub torn: Vec<PathBuf>,
    /// Settlements and withdrawals that cannot be read. While there is one, nobody knows which results count.
    pub lost_rulings: Vec<PathBuf>,
}

impl Report {
    /// A ruined file must not fill the memory.
    pub const MAX_LISTED: usize = 1000;

    pub(super) fn add(&mut self, damage: Damage) {
        self.count += 1;
        if self.listed.len() < Self::MAX_LISTED {
            self.listed.push(damage);
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // File names come from other machines, and may hold anything.
        let path: String = self.path.to_string_lossy().replace(char::is_control, "\u{fffd}");
        match self.problem {
            Problem::Line(flaw) => write!(formatter, "{path}:{}: {flaw}", self.line),
            Problem::Foreign(other) => {
                write!(formatter, "{path}: the file is from another campaign, {other}")
            }
        }
    }
}
