//! Bringing other folders' records into a campaign's.

use super::{Campaign, Summary, remarks};
use crate::Error;

/// What a merge did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Merged {
    /// The records that were copied.
    pub new: u64,
    /// Those that the folder had already.
    pub known: u64,
    /// The lines and files of the other folders that could not be read. They were not copied.
    pub damaged: u64,
    /// The campaign afterwards.
    pub summary: Summary,
}

impl Campaign {
    /// Copies the records that this folder lacks. The others are only read, and merging again changes nothing.
    ///
    /// # Errors
    /// [`Error::Invalid`] if one of them has another plan.
    pub fn merge(&self, others: &[Self]) -> Result<Merged, Error> {
        let others: Vec<_> = others.iter().map(|other| other.folder.clone()).collect();
        let (ledger, merged) = queens_campaign::merge::merge(&self.folder, &others, &self.cancel)?;
        merged
            .damage
            .iter()
            .chain([ledger.damage()])
            .for_each(|report| remarks::warn_of_damage(report, &self.warnings));
        let damaged = merged.damage.iter().map(|report| report.count).sum();
        Ok(Merged { new: merged.new, known: merged.known, damaged, summary: Summary::of(&ledger) })
    }
}
