//! Fills a campaign with made-up results, for `scripts/bench campaigns`. They fail any audit.
//!
//! `synthetic DIR STEP` records every STEP-th task, as 1,000 hosts would in random order, and prints the sum.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use queens_campaign::format::{Outcome, Record};
use queens_campaign::{Campaign, Shuffle};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

const HOSTS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, dir, step] =
        <[String; 3]>::try_from(std::env::args().collect::<Vec<_>>()).or(Err("usage: synthetic DIR STEP"))?;
    let (campaign, step) = (Campaign::open(Path::new(&dir))?, step.parse::<u64>()?);
    let (plan, records) = (campaign.plan(), campaign.dir().join("records"));
    fs::create_dir(&records)?;
    let tasks: Vec<u64> = Shuffle::new(plan.len(), 1).filter(|task| task % step == 0).collect();
    let (mut random, mut total) = (Pcg64::seed_from_u64(1), 0);
    for (run, tasks) in (0..).zip(tasks.chunks(tasks.len().div_ceil(HOSTS))) {
        let mut file = BufWriter::new(File::create_new(records.join(format!("{run}.txt")))?);
        let origins = &format!("synthetic-{run}/0.1.0/avx512");
        for (time, &task) in (1_800_000_000_000..).step_by(1000).zip(tasks) {
            // As large as those of n = 29, and none of them 0.
            let subtotals: Vec<_> =
                (0..plan.task(task).pieces()).map(|_| u128::from(random.next_u64() >> 25)).collect();
            let (value, subtotals) = (subtotals.iter().sum(), &Record::list(&subtotals));
            let outcome =
                Outcome { task, value, subtotals, seconds: 25.0, time, run, basis: "worker", origins };
            writeln!(file, "{}", Record::Result(outcome).seal(campaign.fingerprint()).1)?;
            total += value;
        }
        file.into_inner()?.sync_all()?;
    }
    println!("{total}");
    Ok(())
}
