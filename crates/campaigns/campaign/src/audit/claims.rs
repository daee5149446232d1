//! Who vouches for which subtotals. The ledger keeps no subtotals, so they are read from the files again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use queens_board::CancelToken;
use queens_runtime::Error;

use super::sample::{Claim, Draw, Subtotals};
use crate::format::{Checksum, Origin, Outcome, Record, Word};
use crate::{Ledger, State, store};

/// A host's part in the results that count.
#[derive(Clone, Debug)]
pub struct Host {
    /// As the records write it.
    pub name: Word,
    /// How many of the results.
    pub results: u64,
    /// Their subtotals.
    pub subtotals: Subtotals,
    /// The versions and kernels that it used.
    pub origins: BTreeSet<Origin>,
}

/// The results that count, by host.
pub(super) struct Census {
    /// In order of name.
    pub hosts: Vec<Host>,
    pub results: u64,
    pub on_two_hosts: u64,
}

impl Census {
    pub fn take(ledger: &Ledger, cancel: &CancelToken) -> Result<Self, Error> {
        let (mut origins, mut results, mut on_two_hosts) = (BTreeMap::<_, BTreeSet<_>>::new(), 0, 0);
        for task in ledger.recorded_tasks() {
            cancel.check()?;
            let (mut first, mut two_hosts) = (None, false);
            for origin in
                ledger.standing(task).inspect(|_| results += 1).flat_map(|entry| ledger.origins(entry))
            {
                origins.entry(&origin.host).or_default().insert(origin);
                two_hosts |= *first.get_or_insert(&origin.host) != &origin.host;
            }
            on_two_hosts += u64::from(two_hosts && matches!(ledger.state(task), State::Done(_)));
        }
        let host = |(name, origins): (&Word, BTreeSet<&Origin>)| Host {
            name: name.clone(),
            results: 0,
            subtotals: Subtotals::default(),
            origins: origins.into_iter().cloned().collect(),
        };
        let mut census = Self { hosts: origins.into_iter().map(host).collect(), results, on_two_hosts };
        let mut hosts = census.hosts.clone();
        census.each_result(ledger, cancel, |_, outcome, host| {
            let Host { results, subtotals, .. } = &mut hosts[host];
            *results += 1;
            for value in outcome.pieces() {
                *(if value == 0 { &mut subtotals.zero } else { &mut subtotals.non_zero }) += 1;
            }
        })?;
        census.hosts = hosts;
        Ok(census)
    }

    pub fn offer_claims(&self, ledger: &Ledger, draw: &mut Draw, cancel: &CancelToken) -> Result<(), Error> {
        self.each_result(ledger, cancel, |id, outcome, host| {
            for (piece, value) in outcome.pieces().enumerate() {
                draw.offer(id.0, Claim { task: outcome.task, piece, host, value });
            }
        })
    }

    /// Shows `visit` each result that counts, once for each of its hosts, however many files hold it.
    fn each_result(
        &self,
        ledger: &Ledger,
        cancel: &CancelToken,
        mut visit: impl FnMut(Checksum, &Outcome<'_>, usize),
    ) -> Result<(), Error> {
        // A bit for each result, by its task and its place among that task's.
        let (mut seen, mut results) = (HashMap::<(u64, usize), u64>::new(), 0);
        store::scan(ledger.campaign(), cancel, |found| {
            let Record::Result(outcome) = found.record else { return Ok(()) };
            let standing = ledger.standing(outcome.task).enumerate().find(|(_, entry)| entry.id == found.id);
            let Some((place, entry)) = standing else { return Ok(()) };
            let (word, bit) = (seen.entry((outcome.task / 64, place)).or_default(), 1 << (outcome.task % 64));
            if *word & bit == 0 {
                *word |= bit;
                results += 1;
                let mut previous = None;
                for origin in ledger
                    .origins(entry)
                    .filter(|origin| previous.replace(&origin.host) != Some(&origin.host))
                {
                    visit(found.id, &outcome, self.hosts.partition_point(|host| host.name < origin.host));
                }
            }
            Ok(())
        })?;
        if results < self.results {
            let dir = ledger.campaign().dir().display();
            return Err(Error::Machine(format!("records vanished from {dir} while it was being audited")));
        }
        Ok(())
    }
}
