//! `queens campaign audit`.

mod json;
mod text;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use queens::{CancelToken, Error};
use queens_campaign::audit::{Audit, Method, Options};
use queens_campaign::{Campaign, Shard};
use queens_count::colour_split::other_join;

use crate::console::Console;
use crate::deadline::limited;
use crate::exit::{Failure, Verdict};
use crate::{args, units};

/// Check every record, and recount a random sample by another method
///
/// The report is fit to publish beside the result. The exit status is 1 for a fault, and 3 if there is none
/// but the campaign is unfinished or the time ran out.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign audit q22 > audit.txt
  queens campaign audit q29 --sample 0                         every check but the recounts
  queens campaign audit q29 --sample 500 --seed 7 --shard 0/4  the first of four machines' shares
  queens campaign audit q29 --sample 5000 --other-join         a larger sample, by the other join"
)]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
    /// How many subtotals to recount [default: 8 or more, or 64 with --other-join; enough for up to 256 hosts]
    #[arg(long, value_name = "K", value_parser = args::whole_number::<u64>)]
    sample: Option<u64>,
    /// Recount with the join that the workers do not use. It is mostly faster than the plain method, but less independent
    #[arg(long)]
    other_join: bool,
    /// Which subtotals to recount [default: a new seed, named in the report]
    #[arg(long, value_name = "S", value_parser = args::whole_number::<u64>)]
    seed: Option<u64>,
    /// Recount only part I of K of the sample, counted from 0; give every part the same --seed
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Stop after this long, and report what was checked
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
    /// Threads for the recounts [default: one for each core]
    #[arg(long, value_name = "T", value_parser = args::whole_number::<usize>)]
    threads: Option<usize>,
}

/// The method of the recounts, and the kind of thing that it is.
fn method(campaign: &Campaign, options: &Options) -> [&'static str; 2] {
    match options.method {
        Method::Plain => ["plain", "method"],
        Method::OtherJoin => [other_join(campaign.plan().join()).name(), "join"],
    }
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    queens_machine::check_threads(args.threads).map_err(Error::from)?;
    let (start, (stop, _timer)) = (Instant::now(), limited(args.time_limit, cancel)?);
    let campaign = Campaign::open(&args.dir)?;
    let options = Options {
        sample: args.sample,
        seed: args.seed.unwrap_or_else(queens_machine::fresh_seed),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        method: if args.other_join { Method::OtherJoin } else { Method::Plain },
    };
    if options.shard.count > 1 && args.seed.is_none() {
        console.warning(format_args!("the other shards need --seed {} to share this sample", options.seed));
    }
    let mut audit = match Audit::check(&campaign, options, &stop) {
        Err(queens_campaign::Error::Cancelled) if !cancel.is_cancelled() => {
            return Err(Error::TimedOut.into());
        }
        audit => audit?,
    };
    let (mut bar, mut told) = (console.bar(), false);
    let (recounting, subtotals) = (Instant::now(), units::several(audit.recounts.len() as u128, "subtotal"));
    audit.recount(args.threads, &stop, |share| {
        if recounting.elapsed().as_secs() >= 10 && !std::mem::replace(&mut told, true) {
            bar.suspend(|| {
                console
                    .note(format_args!("Recounting {subtotals}. On the largest boards each takes minutes."))
            });
        }
        bar.show(share, "recounting".into());
    })?;
    drop(bar);

    let report = text::Report { campaign: &campaign, options: &options, audit: &audit };
    match console.result(report, &json::report(&campaign, &options, &audit, start.elapsed().as_secs_f64())) {
        // A reader that stops early must not turn a fault into a pass.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
        written => {
            written?;
            let [all, recounts] = [start, recounting].map(|since| units::duration(since.elapsed()));
            console.note(format_args!(
                "n = {}: audited in {all}, of which the recounts took {recounts}",
                campaign.n()
            ));
        }
    }
    Ok(match (audit.has_fault(), audit.is_complete()) {
        (true, _) => Verdict::No,
        (false, true) => Verdict::Answer,
        (false, false) if cancel.is_cancelled() => Verdict::Stopped,
        (false, false) => Verdict::NotYet,
    })
}
