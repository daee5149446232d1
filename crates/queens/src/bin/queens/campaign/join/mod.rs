//! `queens campaign join`.
//!
//! | Module | Job |
//! |---|---|
//! | `address` | the link that the user gives |
//! | `client` | one request |
//! | `link` | the rate of requests, and their repeats |
//! | `crew` | the threads that compute |
//! | `shift` | what to ask for and what to send, and when |

mod address;
mod client;
mod crew;
mod link;
mod shift;

use std::time::{Duration, Instant};

use address::Address;
use client::{Client, Token, printable};
use crew::Crew;
use link::Link;
use queens::{CancelToken, Error};
use queens_board::published;
use queens_count::Size;
use queens_count::colour_split::{Grain, Plan, join_of_numbering};
use queens_volunteer::protocol::{Application, Me, Overview, Welcome};
use queens_volunteer::text;
use serde_json::{Value, json};
use shift::Shift;

use crate::console::Console;
use crate::engines::EngineArgs;
use crate::exit::{Failure, Verdict};
use crate::{count, units};

/// How often a waiting thread looks up.
const TICK: Duration = Duration::from_millis(20);

/// Lend this machine to a campaign that someone serves
///
/// It works until the campaign is finished, and prints the total. Stop it at any time: only the tasks under way
/// are lost. It waits for a server that has gone away.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign join https://example.org/queens/ --name Ada    as a new volunteer, on all cores
  queens campaign join localhost:8993 --threads 2                on two cores
  queens campaign join 'https://example.org/queens/#token=0f3c'  by invitation"
)]
pub struct Args {
    /// The volunteers' page, or an invitation link
    url: String,
    /// A new volunteer's name, which everyone can see [default: anonymous]
    #[arg(long)]
    name: Option<String>,
    /// Come back as the volunteer who has this token [default: the link's, or $QUEENS_TOKEN]
    #[arg(long, value_name = "T")]
    token: Option<String>,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let (start, (address, invitation)) = (Instant::now(), Address::parse(&args.url)?);
    let inherited = std::env::var("QUEENS_TOKEN").ok().filter(|token| !token.is_empty());
    let token = args.token.as_deref().or(invitation).or(inherited.as_deref()).map(Token::new).transpose()?;
    let name = text::name(args.name.as_deref().unwrap_or("anonymous"), "a name", text::MAX_NAME)
        .map_err(|error| Error::Invalid(error.to_string()))?;
    args.engines.check_unattended()?;

    let mut link = Link::new(Client::new(address, token), console, cancel);
    let overview: Overview = link.get("campaign")?;
    let plan = plan_of(&overview)?;
    if overview.total.is_some() {
        drop(link);
        let share = json!({ "volunteer": null, "sent": 0, "kernel": null, "threads": 0 });
        return conclude(&overview, share, start, console);
    }
    let engines = args.engines.start(overview.n, None, 0, console, cancel)?;
    let (kernel, threads) = (engines[0].name().to_owned(), engines.len());
    let crew = Crew::start(plan, engines, cancel)?;
    let me = if link.client.token.is_some() { link.get("me")? } else { sign_up(&mut link, name.clone())? };
    let means = format!("{kernel}, {}", units::several(threads as u128, "thread"));
    link.note(format_args!("n = {}: helping as {}@{} ({means})", overview.n, printable(&me.name), me.id));
    if args.name.is_some() && me.name != name {
        link.note("A token keeps the name that it was made with, so --name is not used.");
    }

    let mut shift = Shift::new(link, crew, overview, me);
    let outcome = shift.run();
    let Shift { link, overview, me, sent, unsent, .. } = shift;
    drop(link);
    console.note(format_args!(
        "n = {}: sent {} in {} ({means}); this volunteer has {} accepted and {} awaiting",
        overview.n,
        units::several(sent.into(), "result"),
        units::duration(start.elapsed()),
        units::grouped(me.accepted.into()),
        units::grouped(me.awaiting.into()),
    ));
    if !unsent.is_empty() {
        let results = units::several(unsent.len() as u128, "result");
        console.note(format_args!(
            "The server did not take the last {results}; others will do that work again."
        ));
    }
    match outcome {
        Err(Error::Cancelled) => return Ok(Verdict::Stopped),
        outcome => outcome?,
    }
    let share = json!({ "volunteer": me, "sent": sent, "kernel": kernel, "threads": threads });
    conclude(&overview, share, start, console)
}

/// A task's number must mean here what it means to the server, or an honest result would be a wrong one.
fn plan_of(overview: &Overview) -> Result<Plan, Error> {
    let &Overview { n, numbering, grain: [even_rows, odd_rows, columns], tasks, .. } = overview;
    let join = join_of_numbering(numbering).ok_or_else(|| {
        Error::Invalid(format!(
            "the campaign has task numbering {numbering}, which this queens does not know: use the server's version"
        ))
    })?;
    let plan = Plan::new(Size::new(n)?, join, Grain { even_rows, odd_rows, columns });
    if plan.len() != tasks || overview.grain.contains(&0) {
        return Err(Error::Invalid(format!(
            "the server cuts n = {n} into {tasks} tasks at grain {even_rows} {odd_rows} {columns}, and this queens does not"
        )));
    }
    Ok(plan)
}

fn sign_up(link: &mut Link<'_>, name: String) -> Result<Me, Error> {
    let Welcome { id, name, token } = link.post("volunteers", &Application { name })?;
    let token = Token::new(&token)
        .map_err(|error| Error::Invalid(format!("the server's token is unfit: {error}")))?;
    let address = link.client.address.to_string();
    let address = shlex::try_quote(&address).expect("a URL has no NUL");
    link.note(format_args!(
        "Signed up. To come back as the same volunteer: queens campaign join {address} --token {}",
        token.as_str()
    ));
    link.client.token = Some(token);
    Ok(Me { id, name, trusted: false, accepted: 0, awaiting: 0 })
}

/// Prints how the campaign stands now that the server has no more work. `object` tells of this machine's share.
fn conclude(
    overview: &Overview,
    mut object: Value,
    start: Instant,
    console: &Console,
) -> Result<Verdict, Failure> {
    let &Overview { n, tasks, done, conflicts, .. } = overview;
    let total = overview.total.as_deref().map(str::parse::<u128>).transpose();
    let total = total.map_err(|_| Error::Invalid("the server's total is not a number".into()))?;
    let published = published::solutions(n);
    let matches = total.zip(published).map(|(total, published)| total == published);
    for (key, value) in [
        ("n", json!(n)),
        ("tasks", json!(tasks)),
        ("done", json!(done)),
        ("count", json!(total.map(|total| total.to_string()))),
        ("published", json!(published.map(|published| published.to_string()))),
        ("matches_published", json!(matches)),
        ("seconds", json!(start.elapsed().as_secs_f64())),
    ] {
        object[key] = value;
    }
    if let Some(total) = total {
        console.result(total, &object)?;
        let matches = if matches == Some(true) { "; matches the published value" } else { "" };
        let solutions = units::several(total, "solution");
        console.note(format_args!(
            "n = {n}: the campaign is finished, and its server counts {solutions}{matches}"
        ));
        return Ok(count::compare(total, published, console));
    } else if console.json {
        console.result("", &object)?;
    }
    let (done, tasks) = (units::grouped(done.into()), units::several(tasks.into(), "task"));
    console.note(format_args!(
        "n = {n}: this server's part is finished, with {done} of the campaign's {tasks} done"
    ));
    if conflicts > 0 {
        console.warning(
            "there is no total: the campaign's records conflict, and its organiser must settle that",
        );
        return Ok(Verdict::No);
    }
    Ok(Verdict::Answer)
}
