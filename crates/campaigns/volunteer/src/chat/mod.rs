//! The volunteers' chat. `docs/long-counts/chat.md` gives its rules. The coordinator knows nothing of it.
//!
//! | Module | Job |
//! |---|---|
//! | `rooms` | rooms, and who is in them |
//! | `people` | friends, muting, and who is online |
//! | `messages` | posting, paging and deleting |
//! | `events` | what has happened since a cursor |
//! | `milestones` | the campaign's announcements |
//! | `diagram` | the board that a message is |

mod diagram;
mod events;
mod messages;
mod milestones;
mod people;
mod rooms;

use std::collections::{HashMap, HashSet};

pub use events::MAX_EVENTS;
use queens_campaign::format::Word;
use queens_protocol::Id;
use queens_protocol::chat::Welcome;
use rusqlite::{Params, Row, Transaction, TransactionBehavior};

use crate::{Database, Error};

/// The room that everyone is in.
pub const LOBBY: i64 = 1;

/// Every method that returns has stored what it changed. The organiser may have another at the same time.
pub struct Chat {
    database: Database,
    /// The hosts that the ledger has withdrawn.
    dropped: HashSet<Word>,
    last_heard: HashMap<Id, u64>,
}

impl Chat {
    /// It needs a connection of its own.
    pub fn new(database: Database) -> Self {
        database.connection.set_prepared_statement_cache_capacity(64);
        Self { database, dropped: HashSet::new(), last_heard: HashMap::new() }
    }

    /// All that a page needs in order to begin.
    pub fn welcome(&self, who: Id, now: u64) -> Result<Welcome, Error> {
        Ok(Welcome {
            cursor: self.cursor()?,
            rooms: self.rooms(Some(who))?,
            friends: self.friends(who, now)?,
            muted: self.is_muted(who)?,
            max_length: messages::MAX_LENGTH,
        })
    }

    fn select<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        let mut select = self.database.connection.prepare_cached(query)?;
        Ok(select.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    /// The one value that `query` gives.
    fn number(&self, query: &str, values: impl Params) -> Result<i64, Error> {
        Ok(self.database.connection.prepare_cached(query)?.query_row(values, |row| row.get(0))?)
    }

    /// Makes all of a change or none. The coordinator waits meanwhile, so nothing slow belongs in it.
    fn change<T>(&self, change: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let transaction =
            Transaction::new_unchecked(&self.database.connection, TransactionBehavior::Immediate)?;
        let outcome = change()?;
        transaction.commit()?;
        Ok(outcome)
    }
}
