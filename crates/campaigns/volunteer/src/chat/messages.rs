//! Posting, paging and deleting messages.

use queens_protocol::chat::{Draft, Message, Page, Person};
use queens_protocol::{Id, text};
use rusqlite::Row;

use super::{Chat, diagram};
use crate::Error;

/// In characters. The largest board that is drawn fits, in every format.
pub(super) const MAX_LENGTH: usize = 4000;
const MAX_LINES: usize = 80;
const MAX_NONCE: usize = 64;

/// Its rows are for [`read`].
pub(super) const SELECT: &str = "SELECT event.id, room, volunteer, name, text, time, kind, target \
    FROM chat_events AS event LEFT JOIN volunteers ON volunteers.id = volunteer";

impl Chat {
    /// The message that `who` has already sent with this draft's nonce, if any.
    pub fn sent(&self, who: Id, draft: &Draft) -> Result<Option<Message>, Error> {
        let query = format!("{SELECT} WHERE volunteer = ? AND nonce = ?");
        let found = self.select(&query, (who.0, &draft.nonce), read)?.pop();
        let deleted = || Error::Invalid("that message was sent before, and the organiser deleted it".into());
        found.map(|message| message.ok_or_else(deleted)).transpose()
    }

    /// Stores a message, unless it has been [sent](Self::sent) before.
    pub fn post(&self, who: Id, room: i64, draft: &Draft, now: u64) -> Result<Message, Error> {
        if draft.nonce.as_ref().is_some_and(|nonce| !(1..=MAX_NONCE).contains(&nonce.len())) {
            return Err(Error::Invalid(format!("a nonce must have from 1 to {MAX_NONCE} bytes")));
        } else if let Some(message) = self.sent(who, draft)? {
            return Ok(message);
        }
        let text = text::message(&draft.text, MAX_LENGTH, MAX_LINES).map_err(Error::Invalid)?;
        let author = Some(Person { id: who, name: self.database.volunteer(who)?.name });
        let id = self.change(|| {
            self.check_voice(who)?;
            if !self.room(Some(who), room)?.joined {
                return Err(Error::Invalid("join the room before you write in it".into()));
            }
            self.record(
                "(kind, room, volunteer, nonce, text, time) VALUES ('message', ?, ?, ?, ?, ?)",
                (room, who.0, &draft.nonce, &text, now),
            )
        })?;
        Ok(Message { id, room, author, board: diagram::of(&text), text, time: now })
    }

    /// The last `most` messages of a room whose ids are below `before`.
    pub fn page(&self, room: i64, before: i64, most: usize) -> Result<Page, Error> {
        self.room(None, room)?;
        let query = format!(
            "{SELECT} WHERE room = ? AND event.id < ? AND text IS NOT NULL ORDER BY event.id DESC LIMIT ? + 1"
        );
        let found = self.select(&query, (room, before, most), read)?;
        Ok(Page {
            more: found.len() > most,
            messages: found.into_iter().take(most).flatten().rev().collect(),
        })
    }

    /// For the organiser: deletes all of these messages, or none.
    pub fn delete(&self, ids: &[i64]) -> Result<(), Error> {
        // The row stays, so that sending its nonce again cannot bring the message back.
        let blank = "UPDATE chat_events SET text = NULL WHERE id = ? AND kind = 'message' RETURNING room";
        self.change(|| {
            ids.iter().try_for_each(|&id| {
                let room: Option<i64> = self.select(blank, [id], |row| row.get(0))?.pop();
                let room = room.ok_or_else(|| Error::NotFound(format!("there is no message {id}")))?;
                self.record("(kind, room, target) VALUES ('deleted', ?, ?)", (room, id)).map(drop)
            })
        })
    }
}

/// Gives nothing for a deleted message, or another kind of event.
pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Option<Message>> {
    let Some(text) = row.get::<_, Option<String>>("text")? else { return Ok(None) };
    let author = match row.get("volunteer")? {
        Some(id) => Some(Person { id: Id(id), name: row.get("name")? }),
        None => None,
    };
    let (id, room, time) = (row.get("id")?, row.get("room")?, row.get("time")?);
    Ok(Some(Message { id, room, author, board: diagram::of(&text), text, time }))
}
