//! The audit's report, for people. Host names appear as the records write them, which is safe to print.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use queens_campaign::Campaign;
use queens_campaign::audit::{Audit, AuditMethod, Options};

use crate::Join;
use crate::campaign::remarks::weaknesses;
use crate::units::{grouped, several};

/// The most faults of one kind that are named. The JSON has more.
const LISTED: usize = 20;

const NOT_PROVED: &str = "\
Not proved
  - That a subtotal which was not recounted is right. A sample gives chances, not certainty.
  - That the recount is free of a mistake in the method itself: it shares docs/long-counts/tasks.md with the engine.
  - Who wrote a record. Checksums catch accidents; anyone who can write to the folder can forge one.
  - That the sample was fair, unless the seed was chosen after the last record and by someone else.";

pub struct Report<'a> {
    pub campaign: &'a Campaign,
    pub options: &'a Options,
    pub join: Option<Join>,
    pub audit: &'a Audit,
}

/// Whether a check passed, if it could be made, and what it found.
type Check = (Option<bool>, String);

impl Display for Report<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (version, campaign) = (env!("CARGO_PKG_VERSION"), self.campaign);
        writeln!(
            out,
            "Audit of campaign {}, {}, by queens {version}\n",
            campaign.fingerprint(),
            campaign.description()
        )?;
        let checks = [
            ("Checksums", self.checksums()),
            ("Coverage", self.coverage()),
            ("Conflicts", self.conflicts()),
            ("Weights", self.weights()),
            ("Modulo 8", self.identity()),
            ("Published", self.published()),
            ("Recounts", self.recounts()),
        ];
        for (name, (passed, finding)) in checks {
            let mark = passed.map_or("-", |passed| if passed { "ok" } else { "FAULT" });
            writeln!(out, "{name:11}{mark:7}{finding}")?;
        }
        self.hosts(out)?;
        self.sample(out)?;
        self.remarks(out)?;
        self.faults(out)?;
        writeln!(out, "\n{NOT_PROVED}")?;
        if self.options.method == AuditMethod::OtherJoin {
            writeln!(
                out,
                "  - That the code which both joins share is right. Only the plain method is free of it."
            )?;
        }
        write!(out, "\n{}", self.verdict())
    }
}

impl Report<'_> {
    fn checksums(&self) -> Check {
        let Audit { damage, results, .. } = self.audit;
        let unread = damage.count + damage.lost_rulings.len() as u64;
        let lines = if unread == 0 {
            "every line is sound".into()
        } else {
            format!("damage in {}", count(unread, "place"))
        };
        (Some(self.audit.files_are_sound()), format!("{} in force; {lines}", count(*results, "result")))
    }

    fn coverage(&self) -> Check {
        let coverage = self.audit.coverage;
        let mut finding =
            format!("{} of {} done", grouped(coverage.done.into()), count(coverage.tasks, "task"));
        if self.campaign.twice() {
            let [once, confirmed] =
                [coverage.once, self.audit.on_two_hosts].map(|tasks| grouped(tasks.into()));
            finding += &format!(", {confirmed} of them on two different hosts; {once} computed only once");
        }
        ((coverage.done == coverage.tasks).then_some(true), finding)
    }

    fn conflicts(&self) -> Check {
        match self.audit.conflicts.len() as u64 {
            0 => (Some(true), "no two results for a task differ".into()),
            tasks => (Some(false), format!("results differ for {}", count(tasks, "task"))),
        }
    }

    fn weights(&self) -> Check {
        let weights = self.audit.weights;
        let finding = match (weights.stray_task, weights.terms.map(|terms| terms.map(grouped))) {
            (Some(task), _) => format!("this program's task {task} is not the documented one"),
            (None, None) => "the tasks are as documented".into(),
            (None, Some([_, terms])) if weights.hold() => {
                format!("the tasks are as documented, and stand for all {terms} terms")
            }
            (None, Some([sum, terms])) => format!("the weights add up to {sum}, not {terms}"),
        };
        (Some(weights.hold()), finding)
    }

    fn identity(&self) -> Check {
        let finding = match (self.audit.total, self.audit.half_turn) {
            (_, None) => "no half-turn count is published".into(),
            (None, _) => "there is no total yet".into(),
            (Some(total), Some(half_turn)) => format!(
                "the total leaves {}; the published half-turn count, {half_turn}, leaves {}",
                total % 8,
                half_turn % 8
            ),
        };
        (self.audit.identity_holds(), finding)
    }

    fn published(&self) -> Check {
        let finding = match (self.audit.total, self.audit.published) {
            (_, None) => "no total is published".into(),
            (None, _) => "there is no total yet".into(),
            (Some(total), Some(published)) if total == published => format!("{total} is the published total"),
            (Some(total), Some(published)) => format!("the total is {total}, but {published} is published"),
        };
        (self.audit.matches_published(), finding)
    }

    fn recounts(&self) -> Check {
        let (done, wanted, wrong) =
            (self.audit.recounted(), self.audit.recounts.len(), self.audit.mismatches().count());
        let method = self.join.map_or("plain method".into(), |join| format!("{join} join"));
        let mut finding = format!("{} recounted by the {method}", count(done as u64, "subtotal"));
        if done > 0 {
            finding += &if wrong > 0 { format!("; {wrong} wrong") } else { "; none wrong".into() };
        }
        if done < wanted {
            finding += &format!("; stopped with {} to go", wanted - done);
        }
        (if wrong > 0 { Some(false) } else { (done == wanted && done > 0).then_some(true) }, finding)
    }

    fn hosts(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(width) = self.audit.hosts.iter().map(|host| host.name.as_str().len().clamp(4, 40)).max()
        else {
            return Ok(());
        };
        writeln!(out, "\n{:width$}    Results    Subtotals  Recounted  Version/kernel", "Host")?;
        for (host, recounted) in self.audit.hosts.iter().zip(self.audit.recounted_by_host()) {
            let numbers = [host.results, host.subtotals.non_zero + host.subtotals.zero, recounted];
            let [results, subtotals, recounted] = numbers.map(|number| grouped(number.into()));
            let used: Vec<_> =
                host.origins.iter().map(|origin| format!("{}/{}", origin.version, origin.kernel)).collect();
            writeln!(
                out,
                "{:width$} {results:>10} {subtotals:>12} {recounted:>10}  {}",
                host.name,
                used.join(", ")
            )?;
        }
        Ok(())
    }

    fn sample(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (audit, Options { seed, shard, .. }) = (self.audit, self.options);
        if audit.sample.is_empty() {
            return Ok(());
        }
        let (size, id) = (audit.sample.len(), audit.sample_id());
        writeln!(out, "\nSample {id}, drawn with --sample {size} --seed {seed}")?;
        let Some(odds) = audit.valid_odds() else {
            return writeln!(
                out,
                "  No chances can be given: quick pieces end first, so a part is no fair sample."
            );
        };
        if shard.count > 1 {
            writeln!(
                out,
                "  This is shard {shard}. The chances hold only once every shard has passed with this sample."
            )?;
        }
        writeln!(out, "  The least chance of catching a fault, if these are wrong:")?;
        let zeros: u64 = audit.hosts.iter().map(|host| host.subtotals.zero).sum();
        let others: u64 = audit.hosts.iter().map(|host| host.subtotals.non_zero).sum();
        for (chances, all) in
            [(odds.non_zero, count(others, "non-zero subtotal")), (odds.zero, count(zeros, "zero"))]
        {
            for (share, chance) in ["one", "1%", "10%"].into_iter().zip(chances.into_iter().flatten()) {
                writeln!(out, "  {:>12}  {share} of the {all}", percent(chance))?;
            }
        }
        writeln!(out, "  {:>12}  all the subtotals of one host", percent(odds.host))
    }

    fn remarks(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (audit, mut remarks) = (self.audit, Vec::new());
        let hosts = audit.hosts.len();
        if audit.sample.len() < hosts && audit.weights.hold() {
            let missed = hosts - audit.sample.len();
            remarks.push(format!("The sample is too small to cover every host: it misses {missed} of {hosts}. That takes --sample {hosts}."));
        }
        remarks.extend(weaknesses(audit.support).map(|weakness| format!("Note that {weakness}.")));
        if audit.withdrawn_hosts > 0 {
            remarks.push(format!(
                "The results of {} are left out.",
                count(audit.withdrawn_hosts as u64, "withdrawn host")
            ));
        }
        if !audit.damage.torn.is_empty() {
            let files = count(audit.damage.torn.len() as u64, "file");
            remarks.push(format!(
                "An unfinished last line, as a crash leaves, was passed over in {files}. That is no fault."
            ));
        }
        if remarks.is_empty() { Ok(()) } else { writeln!(out, "\nRemarks\n  - {}", remarks.join("\n  - ")) }
    }

    fn faults(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (audit, dir) = (self.audit, quoted(self.campaign.dir()));
        if audit.damage.count > 0 {
            writeln!(out, "\nDamage")?;
            list(out, audit.damage.listed.iter(), audit.damage.count as usize)?;
            writeln!(
                out,
                "  These lines and files do not count. To redo their tasks, and copy the sound records to a new folder:"
            )?;
            writeln!(out, "    queens campaign work {dir}")?;
            writeln!(out, "    mkdir NEW && cp {dir}/plan.txt NEW")?;
            writeln!(out, "    queens campaign merge NEW {dir}")?;
        }
        if !audit.damage.lost_rulings.is_empty() {
            writeln!(out, "\nLost rulings")?;
            let paths = audit.damage.lost_rulings.iter().map(|path| quoted(path));
            list(out, paths, audit.damage.lost_rulings.len())?;
            writeln!(
                out,
                "  Merge a copy of the campaign that has them, or withdraw those results again; then remove what is still listed."
            )?;
        }
        if !audit.conflicts.is_empty() {
            writeln!(out, "\nConflicts")?;
            list(out, audit.conflicts.iter().map(|task| format!("task {task}")), audit.conflicts.len())?;
            writeln!(out, "  To settle them: queens campaign recount {dir}")?;
        }
        if audit.mismatches().next().is_some() {
            self.mismatches(out, &dir)?;
        }
        Ok(())
    }

    fn mismatches(&self, out: &mut Formatter<'_>, dir: &str) -> fmt::Result {
        let audit = self.audit;
        writeln!(out, "\nWrong subtotals")?;
        let lines = audit.mismatches().map(|(claim, found)| {
            let (task, piece, host) = (claim.task, claim.piece, &audit.hosts[claim.host].name);
            format!(
                "task {task}, piece {piece}: host {host} recorded {}, but the recount gives {found}",
                claim.value
            )
        });
        list(out, lines, audit.mismatches().count())?;
        let tasks: BTreeSet<_> = audit.mismatches().take(LISTED).map(|(claim, _)| claim.task).collect();
        let tasks: Vec<_> = tasks.iter().map(u64::to_string).collect();
        writeln!(
            out,
            "  To correct these tasks, on a healthy machine:\n    queens campaign recount {dir} {}",
            tasks.join(" ")
        )?;
        writeln!(out, "  A host that was wrong once may be wrong elsewhere. To redo all its work:")?;
        for host in audit.mismatches().take(LISTED).map(|(claim, _)| claim.host).collect::<BTreeSet<_>>() {
            writeln!(out, "    queens campaign withdraw {dir} --host={}", audit.hosts[host].name)?;
        }
        writeln!(out, "    queens campaign work {dir}")
    }

    fn verdict(&self) -> String {
        let (audit, question) = (self.audit, self.campaign.plan().question().summed());
        let claim = |total| match question.is_of_blank_board() {
            true => format!("Q({}) = {total}", question.n()),
            false => format!("the {total} solutions of {question}"),
        };
        match audit.total {
            _ if audit.has_fault() => "Verdict: FAULT. Do not rely on this campaign as it stands.".into(),
            None => "Verdict: no fault so far, but the campaign is unfinished.".into(),
            Some(_) if !audit.is_complete() => {
                "Verdict: no fault so far, but the audit was cut short.".into()
            }
            Some(total) if self.options.shard.count > 1 => {
                format!("Verdict: shard {} found no fault in {}.", self.options.shard, claim(total))
            }
            Some(total) => format!("Verdict: no fault found in {}.", claim(total)),
        }
    }
}

fn count(number: u64, noun: &str) -> String {
    several(number.into(), noun)
}

/// The first few of `all` items, a line each.
fn list(out: &mut Formatter<'_>, items: impl Iterator<Item = impl Display>, all: usize) -> fmt::Result {
    items.take(LISTED).try_for_each(|item| writeln!(out, "  - {item}"))?;
    if all > LISTED { writeln!(out, "  - and {} more", all - LISTED) } else { Ok(()) }
}

/// A path as one word of a command. Its name may come from another machine, and hold anything.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy().replace(char::is_control, "\u{fffd}");
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    shlex::try_quote(&text).expect("there is no NUL left").into()
}

/// Rounded down to three digits, so that a lower bound stays one.
fn percent(chance: f64) -> String {
    if chance <= 0.0 {
        return "0%".into();
    }
    let decimals = (-chance.log10().floor()).clamp(0.0, 20.0) as usize;
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}%", (100.0 * chance * scale + 1e-9).floor() / scale)
}

#[cfg(test)]
mod tests {
    #[test]
    fn chances_are_rounded_down() {
        let chances = [0.0, 6.508e-8, 0.09999, 0.25, 1.0 - 1e-9, 1.0];
        assert_eq!(chances.map(super::percent), ["0%", "0.00000650%", "9.99%", "25.0%", "99.9%", "100%"]);
    }
}
