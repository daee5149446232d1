//! Checks a campaign's records, and recounts a sample of them by a second method. See `docs/long-counts/audit.md`.

mod claims;
mod recounts;
mod sample;

use queens_board::CancelToken;
use queens_board::published;
use queens_plan::{Reference, Weights};
use queens_runtime::Error;

use claims::Census;
pub use claims::Host;
pub use recounts::PieceCounter;
use sample::Draw;
pub use sample::{Claim, Odds, Subtotals};

use crate::format::Checksum;
use crate::ledger::{Stretch, Support};
use crate::{Campaign, Ledger, Shard, store};

/// The largest sample that can be asked for.
pub const MAX_SAMPLE: u64 = 1_000_000;

/// How to recount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuditMethod {
    /// By backtracking, with none of the engine's code.
    Plain,
    /// With the join that the campaign's workers do not use. It is mostly faster, but shares their plan and their
    /// placements on one lattice.
    OtherJoin,
}

/// What to recount.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many subtotals to draw. The default covers every host, within reason.
    pub sample: Option<u64>,
    /// With the standing records and the sample's size, it decides the sample.
    pub seed: u64,
    /// The part of the sample to recount. All other checks are made whole.
    pub shard: Shard,
    /// It has a say in the default size of the sample, and none in the draw.
    pub method: AuditMethod,
}

/// All that an audit found.
#[derive(Debug)]
pub struct Audit {
    /// What could not be read.
    pub damage: store::Report,
    /// The results that count.
    pub results: u64,
    /// How many tasks there are, and how many are done.
    pub coverage: Stretch,
    /// The tasks whose results differ.
    pub conflicts: Vec<u64>,
    /// The tasks that are done, and on which two different hosts agree.
    pub on_two_hosts: u64,
    /// The tasks that are done, and rest on little.
    pub support: Support,
    /// The hosts that have a result that counts, by name.
    pub hosts: Vec<Host>,
    /// How many others are withdrawn.
    pub withdrawn_hosts: usize,
    /// The check of the tasks themselves.
    pub weights: Weights,
    /// The number of solutions, if the campaign is complete.
    pub total: Option<u128>,
    /// The published number of solutions.
    pub published: Option<u128>,
    /// For a blank board of queens: the published number that a half turn leaves unchanged. All others come in eights.
    pub half_turn: Option<u128>,
    /// The subtotals drawn for all shards.
    pub sample: Vec<Claim>,
    /// Those of this shard, each with its recounted value once there is one.
    pub recounts: Vec<(Claim, Option<u128>)>,
    odds: Odds,
}

impl Audit {
    /// Makes every check but the recounts, and draws the sample. It writes nothing.
    pub fn check(
        campaign: &Campaign,
        reference: &Reference<'_>,
        options: Options,
        cancel: &CancelToken,
    ) -> Result<Self, Error> {
        if options.sample.is_some_and(|sample| sample > MAX_SAMPLE) {
            return Err(Error::Invalid(format!("a sample can have at most {MAX_SAMPLE} subtotals")));
        }
        let (plan, ledger) = (campaign.plan(), Ledger::read(campaign, cancel)?);
        let (question, weights) = (plan.question().summed(), reference.check(cancel)?);

        let census = Census::take(&ledger, cancel)?;
        let size =
            options.sample.unwrap_or_else(|| sample::default_size(plan, options.method, census.hosts.len()));
        // A recount means nothing if the two methods number the tasks differently.
        let size = if weights.stray_task.is_some() { 0 } else { size };
        let mut draw =
            Draw::new(census.hosts.iter().map(|host| host.subtotals).collect(), size, options.seed);
        if size > 0 {
            census.offer_claims(&ledger, &mut draw, cancel)?;
        }
        let (odds, sample) = (draw.odds(), draw.finish());
        let pieces = sample.chunk_by(Claim::has_piece_of);
        let own = pieces.skip(options.shard.index as usize).step_by(options.shard.count as usize);
        let lost_rulings = ledger.lost_rulings().cloned().collect();
        Ok(Self {
            damage: store::Report { lost_rulings, ..ledger.damage().clone() },
            results: census.results,
            coverage: ledger.stretches().whole(),
            conflicts: ledger.stretches().conflicts().iter().copied().collect(),
            on_two_hosts: census.on_two_hosts,
            support: ledger.support(),
            hosts: census.hosts,
            withdrawn_hosts: ledger.withdrawn_hosts().len(),
            weights,
            total: ledger.total(),
            published: question.published(),
            half_turn: published::half_turn_solutions(question.n()).filter(|_| question.is_of_blank_board()),
            recounts: own.flatten().map(|&claim| (claim, None)).collect(),
            sample,
            odds,
        })
    }

    /// Recounts this shard's part of the sample, as far as `cancel` allows, with a thread for each counter.
    /// `on_progress` is told the share that is done, on this thread.
    pub fn recount(
        &mut self,
        counters: Vec<PieceCounter<'_>>,
        cancel: &CancelToken,
        on_progress: impl FnMut(f64),
    ) -> Result<(), Error> {
        recounts::run(counters, &mut self.recounts, cancel, on_progress)
    }

    /// A short name for the whole sample. Shards belong together if theirs are the same.
    pub fn sample_id(&self) -> Checksum {
        Checksum::of(
            self.sample.iter().map(|claim| format!("{} {} {}\n", claim.task, claim.piece, claim.value)),
        )
    }

    /// How many of this shard's subtotals have been recounted.
    pub fn recounted(&self) -> usize {
        self.recounts.iter().filter(|(_, found)| found.is_some()).count()
    }

    /// The same for each of the [`hosts`](Self::hosts).
    pub fn recounted_by_host(&self) -> Vec<u64> {
        let mut counts = vec![0; self.hosts.len()];
        self.recounts.iter().for_each(|(claim, found)| counts[claim.host] += u64::from(found.is_some()));
        counts
    }

    /// How likely the whole sample is to catch a fault. Recounts that were cut short have no odds: quick
    /// pieces end first, so they are no fair sample.
    pub fn valid_odds(&self) -> Option<Odds> {
        (self.recounted() == self.recounts.len()).then_some(self.odds)
    }

    /// The subtotals that their recounts contradict, each with the value found.
    pub fn mismatches(&self) -> impl Iterator<Item = (Claim, u128)> {
        self.recounts
            .iter()
            .filter_map(|&(claim, found)| Some((claim, found.filter(|&found| found != claim.value)?)))
    }

    /// Whether the total and the half-turn count are equal modulo 8, if both are known.
    pub fn identity_holds(&self) -> Option<bool> {
        Some(self.total? % 8 == self.half_turn? % 8)
    }

    /// Whether the total is the published one, if both are known.
    pub fn matches_published(&self) -> Option<bool> {
        Some(self.total? == self.published?)
    }

    /// Whether every line and every ruling could be read. A torn last line does not matter.
    pub fn files_are_sound(&self) -> bool {
        self.damage.count == 0 && self.damage.lost_rulings.is_empty()
    }

    /// Whether any check has failed.
    pub fn has_fault(&self) -> bool {
        !self.files_are_sound()
            || !self.conflicts.is_empty()
            || !self.weights.hold()
            || [self.identity_holds(), self.matches_published()].contains(&Some(false))
            || self.mismatches().next().is_some()
    }

    /// Whether every check could be made.
    pub fn is_complete(&self) -> bool {
        self.total.is_some() && self.recounted() == self.recounts.len()
    }
}
