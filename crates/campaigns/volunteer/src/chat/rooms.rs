//! Rooms, and who is in them.

use queens_protocol::chat::Room;
use queens_protocol::{Id, text};
use rusqlite::{OptionalExtension, Row};

use super::{Chat, LOBBY};
use crate::Error;

const MAX_ROOMS: i64 = 100;
const MAX_BY_ONE_CREATOR: i64 = 5;

const SELECT: &str = "SELECT id, name, id = 1 OR EXISTS \
    (SELECT 1 FROM chat_members WHERE volunteer = ?1 AND room = id) FROM chat_rooms";

impl Chat {
    /// All of them, oldest first, as `who` sees them.
    pub fn rooms(&self, who: Option<Id>) -> Result<Vec<Room>, Error> {
        self.select(&format!("{SELECT} ORDER BY id"), [who.map(|who| who.0)], read)
    }

    pub(super) fn room(&self, who: Option<Id>, id: i64) -> Result<Room, Error> {
        if let Some(room) = self.find_room(who, id)? {
            return Ok(room);
        }
        // No id is used twice.
        let last = self.number("SELECT seq FROM sqlite_sequence WHERE name = 'chat_rooms'", [])?;
        Err(Error::NotFound(match (1..=last).contains(&id) {
            true => "the organiser has closed that room".into(),
            false => format!("there is no room {id}"),
        }))
    }

    pub(super) fn find_room(&self, who: Option<Id>, id: i64) -> rusqlite::Result<Option<Room>> {
        let mut select = self.database.connection.prepare_cached(&format!("{SELECT} WHERE id = ?2"))?;
        select.query_row((who.map(|who| who.0), id), read).optional()
    }

    /// Joins the room of this name, in whatever case, and first makes it if there is none.
    pub fn create_room(&self, who: Id, name: &str) -> Result<Room, Error> {
        let name = text::name(name, "a room's name", text::MAX_NAME).map_err(Error::Invalid)?;
        let lowercase = name.to_lowercase();
        self.change(|| {
            let query = "SELECT id FROM chat_rooms WHERE lowercase = ?";
            if let Some(id) = self.select(query, [&lowercase], |row| row.get(0))?.pop() {
                return self.join(who, id);
            }
            self.check_voice(who)?;
            if self.number("SELECT count(*) FROM chat_rooms WHERE creator = ?", [who.0])?
                >= MAX_BY_ONE_CREATOR
            {
                return Err(Error::Full(format!(
                    "one volunteer can make at most {MAX_BY_ONE_CREATOR} rooms"
                )));
            } else if self.number("SELECT count(*) FROM chat_rooms", [])? >= MAX_ROOMS {
                return Err(Error::Full(format!("the chat has {MAX_ROOMS} rooms, which is the limit")));
            }
            let insert = "INSERT INTO chat_rooms (name, lowercase, creator) VALUES (?, ?, ?)";
            self.database.execute(insert, (&name, &lowercase, who.0))?;
            let id = self.database.connection.last_insert_rowid();
            self.record("(kind, room) VALUES ('room', ?)", [id])?;
            self.join(who, id)
        })
    }

    /// From now on the room's messages are among their events.
    pub fn join(&self, who: Id, id: i64) -> Result<Room, Error> {
        if !self.room(Some(who), id)?.joined {
            let insert = "INSERT INTO chat_members SELECT ?, id FROM chat_rooms WHERE id = ?";
            self.database.execute(insert, (who.0, id))?;
        }
        self.room(Some(who), id)
    }

    /// Leaving a room that one is not in does nothing.
    pub fn leave(&self, who: Id, id: i64) -> Result<(), Error> {
        if self.room(None, id)?.id == LOBBY {
            return Err(Error::Invalid("nobody can leave the lobby".into()));
        }
        self.database
            .execute("DELETE FROM chat_members WHERE volunteer = ? AND room = ?", (who.0, id))
            .map(drop)
    }

    /// For the organiser: removes a room with all its messages.
    pub fn close_room(&self, id: i64) -> Result<Room, Error> {
        let room = self.room(None, id)?;
        if id == LOBBY {
            return Err(Error::Invalid("the lobby cannot be closed".into()));
        }
        self.database.execute("DELETE FROM chat_rooms WHERE id = ?", [id]).map(|_| room)
    }
}

fn read(row: &Row<'_>) -> rusqlite::Result<Room> {
    Ok(Room { id: row.get(0)?, name: row.get(1)?, joined: row.get(2)? })
}
