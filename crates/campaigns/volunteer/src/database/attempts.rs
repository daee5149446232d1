//! The table of attempts.

use queens_campaign::format::{Origin, Record};
use queens_protocol::Id;
use rusqlite::Row;

use super::Database;
use crate::Error;
use crate::coordinator::{Attempt, Opinion};

impl Database {
    pub(crate) fn attempts(&self) -> Result<Vec<(u64, Id, Attempt)>, Error> {
        let read = |row: &Row<'_>| {
            let attempt = Attempt { issued: row.get(2)?, expires: row.get(3)?, opinion: opinion(row) };
            Ok((row.get(0)?, Id(row.get(1)?), attempt))
        };
        let mut select = self
            .connection
            .prepare("SELECT task, volunteer, issued, expires, subtotals, seconds, origin FROM attempts")?;
        Ok(select.query_map([], read)?.collect::<Result<_, _>>()?)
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

fn opinion(row: &Row<'_>) -> Option<Opinion> {
    let text = |column| row.get::<_, String>(column).ok();
    Some(Opinion {
        subtotals: text(4)?.split(',').map(|subtotal| subtotal.parse().ok()).collect::<Option<_>>()?,
        seconds: row.get(5).ok()?,
        origin: Origin::parse(&text(6)?)?,
    })
}
