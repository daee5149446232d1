//! `queens campaign chat`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use queens_library::units;
use queens_volunteer_server::organiser::{Id, Message, Moderator, Person, Room, RoomLog};
use serde_json::json;

use crate::options::campaign::DatabaseArg;
use crate::terminal::{Console, Failure, Verdict};

/// Read a campaign's chat, delete messages, and mute volunteers
///
/// Run it on the server's machine. A running server follows at once.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens campaign chat q24 log
  queens campaign chat q24 delete 17
  queens campaign chat q24 mute 5f3a09c2")]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: DatabaseArg,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the messages, room by room
    #[command(after_help = "Examples:\n  queens campaign chat q24 log --room lobby")]
    Log {
        /// Only the room with this number or name
        #[arg(long)]
        room: Option<String>,
    },
    /// Delete messages, also from the pages that show them
    #[command(after_help = "Examples:\n  queens campaign chat q24 delete 17 18")]
    Delete {
        /// Their numbers, which `log` shows
        #[arg(required = true, value_name = "MESSAGE")]
        messages: Vec<i64>,
    },
    /// Keep a volunteer from writing; they can still read and count
    #[command(after_help = "Examples:\n  queens campaign chat q24 mute 5f3a09c2")]
    Mute(Who),
    /// Let a volunteer write again
    #[command(after_help = "Examples:\n  queens campaign chat q24 unmute 5f3a09c2")]
    Unmute(Who),
    /// Remove a room and all its messages
    #[command(after_help = "Examples:\n  queens campaign chat q24 close 2")]
    Close {
        /// Its number or name
        room: String,
    },
}

#[derive(clap::Args)]
struct Who {
    /// The eight hex digits that `log` shows
    id: Id,
}

pub fn run(args: &Args, console: &Console) -> Result<Verdict, Failure> {
    let chat = Moderator::open(&args.dir, args.database.path.as_deref())?;
    match &args.action {
        Action::Log { room } => {
            let rooms = chat.log(room.as_deref())?;
            console.result(text(&rooms), &json!({ "rooms": rooms }))?;
        }
        Action::Delete { messages } => {
            chat.delete(messages)?;
            let text = format!("Deleted {}", units::several(messages.len() as u128, "message"));
            console.result(text, &json!({ "deleted": messages }))?;
        }
        Action::Mute(Who { id }) | Action::Unmute(Who { id }) => {
            let muted = matches!(args.action, Action::Mute(_));
            let Person { id, name } = chat.mute(*id, muted)?;
            let text = format!("{} {id}  {name}", if muted { "Muted" } else { "Unmuted" });
            console.result(text, &json!({ "id": id, "name": name, "muted": muted }))?;
        }
        Action::Close { room } => {
            let Room { id, name, .. } = chat.close(room)?;
            console.result(format_args!("Closed room {id}: {name}"), &json!({ "id": id, "name": name }))?;
        }
    }
    Ok(Verdict::Answer)
}

fn text(rooms: &[RoomLog]) -> String {
    let (mut lines, now) = (Vec::new(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
    for RoomLog { id, name, messages } in rooms {
        lines.push(format!("Room {id}: {name}"));
        for message in messages {
            lines.push(heading(message, now));
            // Behind the bar, no text can pass for a heading. It has no control character but the tab.
            lines.extend(message.text.lines().map(|line| format!("    | {line}")));
        }
    }
    lines.join("\n")
}

/// The name comes last and after an id, so that nobody can pass for the campaign.
fn heading(message: &Message, now: Duration) -> String {
    let age = units::rough_duration(now.saturating_sub(Duration::from_millis(message.time)));
    let author = message.author.as_ref().map(|Person { id, name }| format!("{id}  {name}"));
    format!("  {}  {age} ago  {}", message.id, author.as_deref().unwrap_or("the campaign"))
}
