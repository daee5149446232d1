//! What the campaign announces in the lobby.

use super::{Chat, LOBBY};
use crate::Error;

const PERCENTAGES: [u8; 5] = [10, 25, 50, 75, 90];

impl Chat {
    /// Announces the start and the latest milestone, unless that has been done. `progress` is from 0 to 1.
    pub fn announce(&self, n: usize, progress: f64, total: Option<&str>, now: u64) -> Result<(), Error> {
        let welcome = format!("Welcome! Together we are counting the ways to place {n} queens.");
        self.announce_once(&["start".into()], &welcome, now)?;
        let passed = PERCENTAGES.iter().filter(|&&percent| 100.0 * progress >= percent.into());
        let mut names: Vec<String> = passed.map(|percent| format!("{percent}%")).collect();
        let text = match (total, names.last()) {
            (Some(total), _) => {
                // Withdrawing a cheat's results can change the total, and then that is news too.
                names.push(format!("total {total}"));
                format!("The count is complete: n = {n} has {total} solutions. Thank you all!")
            }
            (None, Some(share)) => format!("{share} of the count is done."),
            (None, None) => return Ok(()),
        };
        self.announce_once(&names, &text, now)
    }

    /// `text` is for the last of `names`. The others have been passed, and will never be announced.
    fn announce_once(&self, names: &[String], text: &str, now: u64) -> Result<(), Error> {
        if self.number("SELECT count(*) FROM chat_milestones WHERE name = ?", [names.last()])? > 0 {
            return Ok(());
        }
        self.change(|| {
            for name in names {
                self.database.execute("INSERT OR IGNORE INTO chat_milestones VALUES (?)", [name])?;
            }
            self.record("(kind, room, text, time) VALUES ('message', ?, ?, ?)", (LOBBY, text, now)).map(drop)
        })
    }
}
