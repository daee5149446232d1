//! Reading the chat, deleting from it, and muting.

use std::path::Path;

use queens_campaign::Campaign;
use queens_library::Error;
use queens_protocol::Id;
use queens_protocol::chat::{Message, Person, Room};
use queens_volunteer::chat::{Chat, MAX_EVENTS};
use serde::Serialize;

use crate::database::Location;

/// The organiser's hold on a campaign's chat.
pub struct Moderator(Chat);

/// A room, and all its messages.
#[derive(Debug, Serialize)]
pub struct RoomLog {
    /// Its number.
    pub id: i64,
    /// The oldest first.
    pub messages: Vec<Message>,
    /// Its name.
    pub name: String,
}

impl Moderator {
    /// The database must exist.
    pub fn open(dir: &Path, database: Option<&Path>) -> Result<Self, Error> {
        Ok(Self(Chat::new(Location::new(&Campaign::open(dir)?, database).open_existing()?)))
    }

    /// Of the room with this number or name, or else of all.
    pub fn log(&self, room: Option<&str>) -> Result<Vec<RoomLog>, Error> {
        let rooms = match room {
            Some(room) => vec![self.find(room)?],
            None => self.0.rooms(None)?,
        };
        let log = |Room { id, name, .. }| {
            Ok(RoomLog { id, name, messages: self.0.page(id, i64::MAX, 2 * MAX_EVENTS as usize)?.messages })
        };
        rooms.into_iter().map(log).collect()
    }

    /// Deletes all of these messages, or none.
    pub fn delete(&self, messages: &[i64]) -> Result<(), Error> {
        Ok(self.0.delete(messages)?)
    }

    /// Says whether someone is kept from writing.
    pub fn mute(&self, who: Id, muted: bool) -> Result<Person, Error> {
        Ok(self.0.mute(who, muted)?)
    }

    /// Removes the room with this number or name, and all its messages.
    pub fn close(&self, room: &str) -> Result<Room, Error> {
        Ok(self.0.close_room(self.find(room)?.id)?)
    }

    /// A number comes first, so that no name can stand in for another room.
    fn find(&self, wanted: &str) -> Result<Room, Error> {
        let rooms = self.0.rooms(None)?;
        let found = (rooms.iter().find(|room| wanted.parse() == Ok(room.id)))
            .or_else(|| rooms.iter().find(|room| room.name.to_lowercase() == wanted.to_lowercase()));
        found.cloned().ok_or_else(|| Error::Invalid(format!("there is no room {wanted:?}")))
    }
}
