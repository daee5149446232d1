//! What is said about a ledger, the same by every front end.

use std::path::Path;

use queens_campaign::Ledger;
use queens_campaign::store::Report;
use queens_runtime::Listener;

use super::Summary;
use crate::units;

/// More would bury the rest of the output.
const MAX_SHOWN: usize = 10;

/// Names the lines and files that do not count.
pub fn warn_of_damage(report: &Report, warnings: &Listener) {
    for damage in report.listed.iter().take(MAX_SHOWN) {
        warnings.tell(format_args!("{damage}, so it does not count"));
    }
    if let Some(more @ 1..) = report.count.checked_sub(MAX_SHOWN as u64) {
        warnings.tell(format_args!("{} more lines or files do not count", units::grouped(more.into())));
    }
}

/// What keeps a ledger from having a total, however much more work is done.
pub fn obstacle(ledger: &Ledger) -> Option<String> {
    if let Some(lost) = ledger.lost_rulings().next() {
        return Some(format!(
            "the ruling {lost:?} cannot be read, so results that it struck out might count; merge a copy of the campaign \
             that has it, or withdraw those results again and delete the file"
        ));
    }
    let conflicts = ledger.tally().conflicts();
    let mut tasks: Vec<String> = conflicts.iter().take(MAX_SHOWN).map(u64::to_string).collect();
    if conflicts.len() > MAX_SHOWN {
        tasks.push(format!("and {} more", units::grouped((conflicts.len() - MAX_SHOWN) as u128)));
    }
    let (noun, recount) =
        (if tasks.len() == 1 { "task" } else { "tasks" }, command("recount", ledger.campaign().dir()));
    (!tasks.is_empty())
        .then(|| format!("records conflict about {noun} {}; {recount} settles that", tasks.join(", ")))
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
