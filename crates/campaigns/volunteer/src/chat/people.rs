//! Who may chat, who is online, and who is whose friend.

use std::collections::HashSet;

use queens_campaign::format::Word;
use queens_protocol::Id;
use queens_protocol::chat::{Friend, Person};

use super::{Chat, LOBBY};
use crate::Error;

const MAX_FRIENDS: i64 = 200;

/// Someone is online for this many milliseconds after a request. An open page makes one in under half of that.
const PRESENCE: u64 = 45_000;

impl Chat {
    /// Takes note of the hosts that the ledger has withdrawn.
    pub fn exclude(&mut self, dropped: HashSet<Word>) {
        self.dropped = dropped;
    }

    /// Whose token this is, if they may chat.
    pub fn admit(&mut self, token: &str, now: u64) -> Result<Id, Error> {
        let who = self.database.owner_of(token)?;
        self.check_standing(who)?;
        self.last_heard.insert(who, now);
        Ok(who)
    }

    pub(super) fn check_standing(&self, who: Id) -> Result<(), Error> {
        let volunteer = self.database.volunteer(who)?;
        volunteer.check_standing(self.dropped.contains(&volunteer.host()))
    }

    /// Refuses someone who is muted.
    pub fn check_voice(&self, who: Id) -> Result<(), Error> {
        if self.is_muted(who)? {
            return Err(Error::Forbidden("the organiser has muted you: you can read, but not write".into()));
        }
        Ok(())
    }

    pub(super) fn is_muted(&self, who: Id) -> Result<bool, Error> {
        Ok(self.number("SELECT count(*) FROM chat_muted WHERE volunteer = ?", [who.0])? > 0)
    }

    /// For the organiser: says whether someone is kept from posting and from making rooms.
    pub fn mute(&self, who: Id, muted: bool) -> Result<Person, Error> {
        let name = self.database.volunteer(who)?.name;
        let statement = match muted {
            true => "INSERT OR IGNORE INTO chat_muted VALUES (?)",
            false => "DELETE FROM chat_muted WHERE volunteer = ?",
        };
        self.change(|| {
            self.database.execute(statement, [who.0])?;
            self.record("(kind, room, volunteer) VALUES ('muting', ?, ?)", (LOBBY, who.0))
        })?;
        Ok(Person { id: who, name })
    }

    pub(super) fn friends(&self, who: Id, now: u64) -> Result<Vec<Friend>, Error> {
        let query = "SELECT id, name FROM chat_friends JOIN volunteers ON id = friend \
            WHERE volunteer = ? ORDER BY name, id";
        self.select(query, [who.0], |row| Ok(self.friend(Id(row.get(0)?), row.get(1)?, now)))
    }

    /// Friendship goes one way, and the friend is not told.
    pub fn befriend(&self, who: Id, friend: Id, now: u64) -> Result<Friend, Error> {
        let name = self.database.volunteer(friend)?.name;
        let others = "SELECT count(*) FROM chat_friends WHERE volunteer = ? AND friend != ?";
        if friend == who {
            return Err(Error::Invalid("you cannot add yourself as a friend".into()));
        } else if self.number(others, (who.0, friend.0))? >= MAX_FRIENDS {
            return Err(Error::Full(format!("you have {MAX_FRIENDS} friends, which is the limit")));
        }
        self.database.execute("INSERT OR IGNORE INTO chat_friends VALUES (?, ?)", (who.0, friend.0))?;
        Ok(self.friend(friend, name, now))
    }

    /// Removing someone who is no friend does nothing.
    pub fn unfriend(&self, who: Id, friend: Id) -> Result<(), Error> {
        let delete = "DELETE FROM chat_friends WHERE volunteer = ? AND friend = ?";
        self.database.execute(delete, (who.0, friend.0)).map(drop)
    }

    fn friend(&self, id: Id, name: String, now: u64) -> Friend {
        Friend {
            id,
            name,
            online: self.last_heard.get(&id).is_some_and(|&heard| now.abs_diff(heard) < PRESENCE),
        }
    }
}
