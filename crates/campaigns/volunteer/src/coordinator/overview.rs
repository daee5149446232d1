//! What everyone may know of a campaign.

use std::cmp::Reverse;

use queens_plan::Description;
use queens_protocol::{Helper, Overview};

use super::{Coordinator, Member};

const MAX_HELPERS_SHOWN: usize = 50;

impl Coordinator {
    /// This goes through every volunteer.
    pub fn overview(&self) -> Overview {
        let (campaign, stretches) = (self.ledger.campaign(), self.ledger.stretches());
        let (plan, estimate) = (campaign.plan(), self.ledger.estimate());
        let Description { n, question, numbering, grain, fingerprint, .. } = campaign.file().description();
        let (summed, memory) = (plan.question().summed(), plan.memory());
        let online = |member: &Member| {
            member.last_heard.is_some_and(|heard| self.clock.now < heard + self.settings.lease)
        };
        let helping = |member: &&Member| !member.dropped && (online(member) || member.volunteer.accepted > 0);
        let mut helpers: Vec<&Member> = self.members.values().filter(helping).collect();
        let online_count = helpers.iter().filter(|member| online(member)).count() as u64;
        let rank =
            |member: &&Member| (Reverse((online(member), member.volunteer.accepted)), member.volunteer.id);
        if helpers.len() > MAX_HELPERS_SHOWN {
            helpers.select_nth_unstable_by_key(MAX_HELPERS_SHOWN, rank);
            helpers.truncate(MAX_HELPERS_SHOWN);
        }
        helpers.sort_unstable_by_key(rank);
        let helper = |member: &&Member| {
            let volunteer = &member.volunteer;
            Helper {
                id: volunteer.id,
                name: volunteer.name.clone(),
                accepted: volunteer.accepted,
                online: online(member),
            }
        };
        Overview {
            n,
            title: summed.to_string(),
            question,
            fingerprint,
            numbering,
            grain,
            tasks: plan.len(),
            mean_cost: plan.cost() / plan.len() as f64,
            least_memory: memory.least,
            ample_memory: memory.ample,
            open: self.settings.open,
            done: stretches.whole().done,
            awaiting: self.attempts.awaiting(),
            conflicts: stretches.conflicts().len() as u64,
            progress: self.ledger.progress(),
            seconds_left: self.rate.seconds_left(),
            estimate: estimate.map(|estimate| format!("{:.0}", estimate.value)),
            standard_error: estimate.map(|estimate| format!("{:.0}", estimate.standard_error)),
            total: self.total().map(|total| total.to_string()),
            published: summed.published().map(|published| published.to_string()),
            map: self.map(),
            online: online_count,
            volunteers: helpers.iter().map(helper).collect(),
        }
    }

    /// Adding it up goes through every task, so that is done once. Only a setback can change a task's value.
    fn total(&self) -> Option<u128> {
        let (ledger, setbacks) = (&self.ledger, self.ledger.setbacks());
        let complete = ledger.stretches().whole().done == ledger.campaign().plan().len();
        // A recount may yet overturn a result.
        if !complete || !self.checks.is_empty() || ledger.lost_rulings().next().is_some() {
            return None;
        }
        let known = self.total.get().filter(|&(then, _)| then == setbacks).map(|(_, total)| total);
        known.or_else(|| ledger.total()).inspect(|&total| self.total.set(Some((setbacks, total))))
    }

    fn map(&self) -> String {
        let mut end = 0;
        let cells = self.ledger.stretches().stretches().iter().map(|stretch| {
            let start = end;
            end += stretch.tasks;
            let ninths = (9 * stretch.done / stretch.tasks) as u8;
            let busy = ninths < 9
                && self
                    .attempts
                    .tasks_from(start)
                    .take_while(|&task| task < end)
                    .any(|task| self.is_open(task));
            char::from(if busy { b'a' } else { b'0' } + ninths)
        });
        cells.collect()
    }
}
