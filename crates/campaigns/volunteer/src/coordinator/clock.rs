//! The time that leases go by. It runs only while a server does, so neither a stop nor a wrong date can freeze a lease
//! or make a result too late.

use super::Attempts;
use crate::{Database, Error};

/// A server looks at the time every minute at the least, so a longer step is a jump of its clock. In milliseconds.
const LONGEST_STEP: u64 = 600_000;

const BETWEEN_SAVES: u64 = 1000;

pub(super) struct Clock {
    pub now: u64,
    reading: u64,
    stored: u64,
}

impl Clock {
    /// Goes on from the stored time. Version 2 of the database had none, and dated its attempts from 1970.
    pub fn resume(stored: Option<u64>, attempts: &Attempts, reading: u64) -> Self {
        let now = attempts.all().map(|(.., attempt)| attempt.issued).chain(stored).max().unwrap_or(0);
        Self { now, reading, stored: now }
    }

    /// Only the steps forward between readings count.
    pub fn advance(&mut self, reading: u64) {
        self.now += reading.saturating_sub(self.reading).min(LONGEST_STEP);
        self.reading = reading;
    }

    /// While no lease runs, the time matters to nobody, and an idle server should leave the disk alone.
    pub fn save(&mut self, attempts: &Attempts, database: &Database) -> Result<(), Error> {
        if self.now >= self.stored + BETWEEN_SAVES && attempts.last_expiry() > self.stored {
            self.stored = self.now;
            database.set_clock(self.now)?;
        }
        Ok(())
    }
}
