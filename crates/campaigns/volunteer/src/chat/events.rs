//! The one numbered list of all that happens, which volunteers follow with a cursor.

use queens_protocol::Id;
use queens_protocol::chat::{Event, Update};
use rusqlite::Params;

use super::{Chat, messages};
use crate::Error;

/// How many are kept. Announcements are kept besides.
pub const MAX_EVENTS: i64 = 20_000;

const MAX_IN_ONE_UPDATE: usize = 100;

impl Chat {
    /// The id of the latest event.
    pub fn cursor(&self) -> Result<i64, Error> {
        self.number("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'chat_events'", [])
    }

    /// What `who` is to learn of the events after a cursor, and whether that is worth waking them for.
    pub fn update(&self, who: Id, after: i64, now: u64) -> Result<(Update, bool), Error> {
        self.check_standing(who)?;
        let latest = self.cursor()?;
        let query = format!(
            "{} WHERE event.id > ?2 AND event.id <= ?3 AND CASE kind \
                WHEN 'room' THEN true \
                WHEN 'muting' THEN volunteer = ?1 \
                ELSE room = 1 OR room IN (SELECT room FROM chat_members WHERE chat_members.volunteer = ?1) END \
            ORDER BY event.id LIMIT {MAX_IN_ONE_UPDATE}",
            messages::SELECT
        );
        let found: Vec<(i64, Option<Event>)> = self.select(&query, (who.0, after, latest), |row| {
            let room = row.get("room")?;
            let event = match row.get_ref("kind")?.as_str()? {
                "deleted" => Some(Event::Deleted { room, id: row.get("target")? }),
                "room" => self.find_room(Some(who), room)?.map(|room| Event::Room { room }),
                _ => messages::read(row)?.map(|message| Event::Message { message }),
            };
            Ok((row.get("id")?, event))
        })?;
        // A cursor is ahead if a power cut took the latest events.
        let is_urgent = !found.is_empty() || after > latest;
        let friends = self.friends(who, now)?;
        let update = Update {
            cursor: found.get(MAX_IN_ONE_UPDATE - 1).map_or(latest, |&(id, _)| id),
            events: found.into_iter().filter_map(|(_, event)| event).collect(),
            online: friends.iter().filter(|friend| friend.online).map(|friend| friend.id).collect(),
            muted: self.is_muted(who)?,
        };
        Ok((update, is_urgent))
    }

    /// Adds an event, forgets the one that is now too old, and returns the new one's id.
    pub(super) fn record(&self, columns_and_values: &str, values: impl Params) -> Result<i64, Error> {
        self.database.execute(&format!("INSERT INTO chat_events {columns_and_values}"), values)?;
        let id = self.database.connection.last_insert_rowid();
        let forget = "DELETE FROM chat_events WHERE id = ? AND NOT (kind = 'message' AND volunteer IS NULL)";
        self.database.execute(forget, [id - MAX_EVENTS]).map(|_| id)
    }
}
