//! `queens campaign serve`: the volunteers' page and API.
//!
//! | Module | Job |
//! |---|---|
//! | `connections` | accepts connections, within limits of number and time |
//! | `gate` | who is asking, and whether they ask too often |
//! | `api` | the routes |
//! | `chat` | the chat's routes and thread |
//! | `desk` | the thread that owns the coordinator |
//! | `recounts` | the thread that recounts |
//! | `herald` | tells the organiser what is going on |
//! | `bulletin` | the file from which `status` learns the same |
//! | `database` | where the database may be, and that it has one server |

mod api;
pub mod bulletin;
mod chat;
mod connections;
pub mod database;
mod desk;
mod gate;
mod herald;
mod link;
mod recounts;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};
use queens::CancelToken;
use queens_campaign::{Campaign, Ledger, Shard, store, work};
use queens_volunteer::{Checker, Coordinator, Settings};
use serde_json::json;

use self::bulletin::Board;
use self::chat::Lounge;
use self::database::DatabaseArg;
use self::gate::Gate;
use self::herald::Herald;
use self::link::Link;
use super::work::HostArg;
use super::{recount, remarks};
use crate::console::Console;
use crate::exit::{Failure, Verdict};
use crate::{args, http};

/// Let volunteers do a campaign's tasks, in a browser or with `queens campaign join`
///
/// The first line printed is the link to share. A result is accepted when two volunteers agree. The server
/// can be stopped in any way and started again, and it serves until it is stopped.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign serve q24                   to this machine only
  queens campaign serve q24 --listen 0.0.0.0  to the local network
  queens campaign serve q24 --behind-proxy --public-url https://example.org/q24/"
)]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "P", default_value = "8993", value_parser = args::whole_number::<u16>)]
    port: u16,
    /// The address to listen on; 0.0.0.0 or :: is all of this machine's
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    listen: IpAddr,
    /// Hand out only part I of K, counted from 0
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Admit only those who have a token from `queens campaign volunteers DIR invite`
    #[arg(long)]
    invite_only: bool,
    /// Give the volunteers a chat, which `queens campaign chat` moderates
    #[arg(long)]
    chat: bool,
    /// How long a silent volunteer keeps a task
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = lease)]
    lease_seconds: Duration,
    /// The share of agreed results that the server recounts first, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0.02", value_parser = share)]
    check_share: f64,
    /// Take each volunteer's address from the last entry of X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
    /// The link at which volunteers reach the server, if that is through a proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<Link>,
    #[command(flatten)]
    database: DatabaseArg,
    #[command(flatten)]
    host: HostArg,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(std::net::Ipv4Addr::LOCALHOST.into());
    }
    text.trim_start_matches('[').trim_end_matches(']').parse().map_err(|_| match text.parse::<SocketAddr>() {
        Ok(_) => "give the port with --port",
        Err(_) => "it must be an IP address, such as 0.0.0.0 for all of this machine's",
    })
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let campaign = Campaign::open(&args.dir)?;
    let (database, _lock) = args.database.open_for_server(&campaign)?;
    let listener = http::listen(SocketAddr::new(args.listen, args.port), "queens campaign serve")?;
    let address = listener.local_addr().map_err(http::cannot_serve)?;
    let (ledger, host) = (Ledger::read(&campaign, cancel)?, args.host.word());
    work::check_host(&ledger, &host)?;
    remarks::warn_of_damage(ledger.damage(), console);
    let checker = Checker::new(&campaign, host, recount::engines(&campaign, None, None)?, cancel)?;
    let identity = database.identity()?;
    let coordinator = Coordinator::new(ledger, database, args.settings(), store::now())?;

    let link = args.public_url.clone().unwrap_or_else(|| Link::to(address));
    let chat_database = args.chat.then(|| args.database.open(&campaign)).transpose()?;
    let lounge =
        chat_database.map(|database| Lounge::open(database, coordinator.ledger(), *console)).transpose()?;
    let board = Board::new(&campaign, identity, link.to_string());
    let mut herald = Herald::new(board, lounge.clone(), args.shard, *console);
    herald.post(&coordinator.overview())?;
    console.result(&link, &json!({ "url": link.to_string(), "port": address.port() }))?;
    args.describe(&campaign, address, console);

    let (desk, keeper) = desk::open(coordinator, herald)?;
    recounts::start(checker, desk.clone(), *console, cancel.clone())?;
    let gate = Arc::new(Gate::new(args, &link));
    let offer = api::Offer { chat: args.chat, link: args.public_url.as_ref().map(Link::to_string) };
    let chat = lounge.map_or_else(Router::new, |lounge| chat::routes(lounge, Arc::clone(&gate)));
    let app = Router::new()
        .nest(chat::PATH, chat)
        .nest("/api/v1", api::routes(desk, Arc::clone(&gate), offer))
        .fallback(async |method, uri| http::file("volunteer.html", &method, &uri))
        .layer(middleware::from_fn_with_state(gate, gate::guard))
        // This builds the routes once, instead of for each request.
        .with_state(());
    let is_over = || cancel.is_cancelled() || keeper.has_failed();
    let served =
        http::run(listener, is_over, |listener| connections::accept(listener, app, args.behind_proxy));
    keeper.close()?;
    served?;
    Ok(Verdict::Stopped)
}

impl Args {
    fn settings(&self) -> Settings {
        Settings {
            shard: self.shard.unwrap_or(Shard::WHOLE),
            open: !self.invite_only,
            lease: self.lease_seconds.as_millis() as u64,
            check_share: self.check_share,
            seed: queens_machine::fresh_seed(),
        }
    }

    fn describe(&self, campaign: &Campaign, address: SocketAddr, console: &Console) {
        let reach = match (self.behind_proxy, self.listen.is_loopback()) {
            (true, _) => format!("to a proxy, on {address}"),
            (false, true) => "to this machine only; --listen opens it to others".into(),
            (false, false) => format!("on {address}, without encryption"),
        };
        console.note(format_args!("Serving n = {} {reach}. Ctrl-C stops it.", campaign.n()));
        if self.behind_proxy && !self.listen.is_loopback() {
            console.warning("whoever can reach this port without the proxy can get round the limits on rate");
        }
    }
}

fn lease(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(100)..=Duration::from_secs(86_400);
    args::seconds(text).ok().filter(|time| allowed.contains(time)).ok_or("it must be from 0.1 to 86400")
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be a number from 0 to 1")
}
