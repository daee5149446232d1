//! The table of attempts.

use std::collections::HashMap;

use queens_campaign::format::{Origin, Record};
use queens_protocol::Id;
use rusqlite::Row;

use super::Database;
use crate::Error;
use crate::coordinator::{Attempt, Opinion};

impl Database {
    pub(crate) fn attempts(&self) -> Result<Vec<(u64, Id, Attempt)>, Error> {
        let read = |row: &Row<'_>| {
            let attempt = Attempt { issued: row.get(2)?, expires: row.get(3)?, opinion: opinion(row, 4) };
            Ok((row.get(0)?, Id(row.get(1)?), attempt))
        };
        let mut select = self
            .connection
            .prepare("SELECT task, volunteer, issued, expires, subtotals, seconds, origin FROM attempts")?;
        Ok(select.query_map([], read)?.collect::<Result<_, _>>()?)
    }

    /// For the organiser: how many tasks are reserved for each volunteer who has any.
    pub fn leases_held(&self) -> Result<HashMap<Id, u64>, Error> {
        let query = "SELECT volunteer, count(*) FROM attempts \
            WHERE subtotals IS NULL AND expires > (SELECT clock FROM campaign) GROUP BY volunteer";
        let mut select = self.connection.prepare(query)?;
        Ok(select.query_map([], |row| Ok((Id(row.get(0)?), row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    /// The time that the attempts' times go by, as it was last stored.
    pub(crate) fn clock(&self) -> Result<Option<u64>, Error> {
        Ok(self.connection.query_row("SELECT clock FROM campaign", [], |row| row.get(0))?)
    }

    pub(crate) fn set_clock(&self, now: u64) -> Result<(), Error> {
        self.execute("UPDATE campaign SET clock = ?", [now]).map(drop)
    }

    pub(crate) fn put_attempt(&self, task: u64, id: Id, attempt: &Attempt) -> Result<(), Error> {
        let opinion = attempt.opinion.as_ref();
        let (subtotals, origin) =
            opinion.map(|opinion| (Record::list(&opinion.subtotals), opinion.origin.to_string())).unzip();
        let values = (
            task,
            id.0,
            attempt.issued,
            attempt.expires,
            subtotals,
            opinion.map(|opinion| opinion.seconds),
            origin,
        );
        self.execute("INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub(crate) fn delete_attempt(&self, task: u64, id: Id) -> Result<(), Error> {
        self.execute("DELETE FROM attempts WHERE task = ? AND volunteer = ?", (task, id.0)).map(drop)
    }
}

/// From the columns `subtotals`, `seconds` and `origin`, which start at `first`.
pub(super) fn opinion(row: &Row<'_>, first: usize) -> Option<Opinion> {
    let text = |column| row.get::<_, String>(column).ok();
    Some(Opinion {
        subtotals: text(first)?.split(',').map(|subtotal| subtotal.parse().ok()).collect::<Option<_>>()?,
        seconds: row.get(first + 1).ok()?,
        origin: Origin::parse(&text(first + 2)?)?,
    })
}
