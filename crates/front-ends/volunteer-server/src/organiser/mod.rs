//! What the organiser can do on the server's machine. A running server follows at once.

mod moderator;
mod roster;

pub use moderator::{Moderator, RoomLog};
pub use queens_protocol::Id;
pub use queens_protocol::chat::{Message, Person, Room};
pub use roster::{Dropped, Invitation, Member, Roster};
