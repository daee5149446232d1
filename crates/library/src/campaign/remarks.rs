//! What is said about a ledger, the same by every front end.

use std::collections::HashSet;
use std::path::Path;

use queens_campaign::Ledger;
use queens_campaign::ledger::Support;
use queens_campaign::store::{LOSS_NOTE, Problem, Report};
use queens_runtime::Listener;

use super::Summary;
use crate::units;

/// More would bury the rest of the output.
const MAX_SHOWN: usize = 10;

/// Names the lines and files that do not count.
pub fn warn_of_damage(report: &Report, warnings: &Listener) {
    DamageWatch::default().update(report, warnings);
}

/// Warns of each piece of damage once, for as long as a ledger is followed.
#[derive(Default)]
pub struct DamageWatch {
    last: Report,
    told: HashSet<String>,
}

impl DamageWatch {
    /// Names what is new in `report`.
    pub fn update(&mut self, report: &Report, warnings: &Listener) {
        let Report { listed, count, shrunk, unspared, .. } = report;
        if let Some(error) = unspared.as_ref().filter(|error| self.told.insert(error.to_string())) {
            warnings.tell(format_args!("a ruling or a conflict has no spare copy: {error}"));
        }
        if (listed, count, shrunk) == (&self.last.listed, &self.last.count, &self.last.shrunk) {
            return;
        }
        let described = listed.iter().map(|damage| match damage.problem {
            Problem::Unreadable(_) => format!("{damage}, so it does not count until it can be read"),
            _ => format!("{damage}, so it does not count"),
        });
        let shrunk = shrunk.iter().map(|path| {
            format!(
                "{path:?} was removed, replaced or cut short, so any results that it lost no longer count"
            )
        });
        let new: Vec<_> = described.chain(shrunk).filter(|text| self.told.insert(text.clone())).collect();
        new.iter().take(MAX_SHOWN).for_each(|text| warnings.tell(text));
        let unlisted = |report: &Report| report.count - report.listed.len() as u64;
        let more = new.len().saturating_sub(MAX_SHOWN) as u64
            + unlisted(report).saturating_sub(unlisted(&self.last));
        if more > 0 {
            warnings.tell(format_args!("{} more lines or files do not count", units::grouped(more.into())));
        }
        self.last = report.clone();
    }
}

/// What keeps a ledger from having a total, however much more work is done.
pub fn obstacle(ledger: &Ledger) -> Option<String> {
    if let Some(lost) = ledger.lost_rulings().next() {
        let loss = if lost.ends_with(LOSS_NOTE) {
            format!("{lost:?} says that earlier rulings were lost")
        } else if ledger.damage().lost_folder.as_ref() == Some(lost) {
            format!("the rulings are gone, and only {lost:?} is left")
        } else {
            format!("the ruling {lost:?} cannot be read")
        };
        return Some(format!(
            "{loss}, so results that were struck out might count; restore the plain .txt files in rulings/, merge a \
             sound copy of the campaign, or withdraw those results again; then, if this is still said, remove {lost:?}"
        ));
    }
    let conflicts = ledger.stretches().conflicts();
    let mut tasks: Vec<String> = conflicts.iter().take(MAX_SHOWN).map(u64::to_string).collect();
    if conflicts.len() > MAX_SHOWN {
        tasks.push(format!("and {} more", units::grouped((conflicts.len() - MAX_SHOWN) as u128)));
    }
    let (noun, recount) =
        (if tasks.len() == 1 { "task" } else { "tasks" }, command("recount", ledger.campaign().dir()));
    (!tasks.is_empty())
        .then(|| format!("records conflict about {noun} {}; {recount} settles that", tasks.join(", ")))
}

/// What a reader of the total should know about the tasks that rest on little.
pub(super) fn weaknesses(Support { on_one_host, self_signed }: Support) -> impl Iterator<Item = String> {
    let facts = [
        (on_one_host, "a single host made both computations; `work` on another host checks that"),
        (
            self_signed,
            "the only evidence is from volunteers who signed themselves up, and who could be one person",
        ),
    ];
    let found = facts.into_iter().filter(|&(tasks, _)| tasks > 0);
    found.map(|(tasks, fact)| format!("for {}, {fact}", units::several(tasks.into(), "task")))
}

/// Such as "12 of 69 tasks are done (15.2% of the cost)".
pub fn progress(ledger: &Ledger) -> String {
    Summary::of(ledger).to_string()
}

/// A campaign command to suggest, ready to paste into a shell.
pub fn command(name: &str, dir: &Path) -> String {
    let dir = dir.to_string_lossy();
    format!("`queens campaign {name} {}`", shlex::try_quote(&dir).unwrap_or(dir.clone()))
}
