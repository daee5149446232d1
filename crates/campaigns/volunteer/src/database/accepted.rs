//! The table of accepted results.

use queens_campaign::format::Record;
use queens_protocol::Id;

use super::Database;
use super::attempts::opinion;
use crate::Error;
use crate::coordinator::Opinion;

impl Database {
    /// Returns whether it is new.
    pub(crate) fn keep_accepted(&self, task: u64, id: Id, opinion: &Opinion) -> Result<bool, Error> {
        let values =
            (task, id.0, Record::list(&opinion.subtotals), opinion.seconds, opinion.origin.to_string());
        Ok(self.execute("INSERT OR IGNORE INTO accepted VALUES (?, ?, ?, ?, ?)", values)? == 1)
    }

    pub(crate) fn accepted(&self, task: u64) -> Result<Vec<(Id, Opinion)>, Error> {
        let query = "SELECT volunteer, subtotals, seconds, origin FROM accepted WHERE task = ?";
        let mut select = self.connection.prepare_cached(query)?;
        let rows = select.query_map([task], |row| Ok(Some(Id(row.get(0)?)).zip(opinion(row, 1))))?;
        Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
    }

    pub(crate) fn delete_accepted(&self, task: u64) -> Result<(), Error> {
        self.execute("DELETE FROM accepted WHERE task = ?", [task]).map(drop)
    }

    /// The tasks that have some and are `wanted`. This goes through the whole index.
    pub(crate) fn accepted_tasks(&self, wanted: impl Fn(u64) -> bool) -> Result<Vec<u64>, Error> {
        let mut select = self.connection.prepare("SELECT DISTINCT task FROM accepted")?;
        let tasks = select.query_map([], |row| row.get(0))?;
        Ok(tasks.filter(|task| task.as_ref().map_or(true, |&task| wanted(task))).collect::<Result<_, _>>()?)
    }
}
