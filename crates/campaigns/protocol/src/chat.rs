//! The bodies of the chat's API. `docs/long-counts/chat.md` defines them, and explains each field.
#![allow(missing_docs)]

use serde::{Deserialize, Serialize};

use crate::Id;

/// `GET chat`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Welcome {
    pub cursor: i64,
    pub rooms: Vec<Room>,
    pub friends: Vec<Friend>,
    pub muted: bool,
    pub max_length: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Person {
    pub id: Id,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Friend {
    pub id: Id,
    pub name: String,
    pub online: bool,
}

/// `POST chat/rooms`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct NewRoom {
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Room {
    pub id: i64,
    pub name: String,
    pub joined: bool,
}

/// `POST chat/rooms/ID/messages`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Draft {
    pub text: String,
    pub nonce: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    pub id: i64,
    pub room: i64,
    /// None for the campaign's announcements.
    pub author: Option<Person>,
    pub text: String,
    pub time: u64,
    pub board: Option<Diagram>,
}

/// Squares are rows and columns, from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagram {
    pub n: usize,
    pub queens: Vec<[usize; 2]>,
    pub blocked: Vec<[usize; 2]>,
    pub solution: bool,
}

/// `GET chat/rooms/ID/messages`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Page {
    pub messages: Vec<Message>,
    pub more: bool,
}

/// `GET chat/events`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Update {
    pub cursor: i64,
    pub events: Vec<Event>,
    pub online: Vec<Id>,
    pub muted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Message { message: Message },
    Deleted { room: i64, id: i64 },
    Room { room: Room },
}
