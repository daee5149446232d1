//! `queens campaign`: a module for each of its commands.

mod audit;
mod chat;
mod join;
mod merge;
mod plan;
mod recount;
mod serve;
mod slurm;
mod status;
mod total;
mod volunteers;
mod withdraw;
mod work;

use std::path::Path;

use crate::terminal::{Console, Failure, Signals, Verdict};

/// Run a long count that survives crashes, spreads over many machines and can be audited
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens campaign plan q22 22  starts a count in the folder q22
  queens campaign work q22     does its tasks; run it as often and on as many machines as you like
  queens campaign status q22   how far it has got
  queens campaign total q22    the number, once every task is done
  queens campaign audit q22    checks it")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Plan(plan::Args),
    Work(work::Args),
    Status(status::Args),
    Total(total::Args),
    Merge(merge::Args),
    Audit(audit::Args),
    Recount(recount::Args),
    Withdraw(withdraw::Args),
    Slurm(slurm::Args),
    Serve(serve::Args),
    Volunteers(volunteers::Args),
    Chat(chat::Args),
    Join(join::Args),
}

pub fn run(
    args: &Args,
    launcher: Option<&Path>,
    console: &Console,
    signals: &Signals,
) -> Result<Verdict, Failure> {
    let cancel = &signals.catch()?;
    match &args.command {
        Command::Plan(args) => plan::run(args, console),
        Command::Work(args) => work::run(args, console, cancel),
        Command::Status(args) => status::run(args, console, cancel),
        Command::Total(args) => total::run(args, console, cancel),
        Command::Merge(args) => merge::run(args, console, cancel),
        Command::Audit(args) => audit::run(args, console, cancel),
        Command::Recount(args) => recount::run(args, console, cancel),
        Command::Withdraw(args) => withdraw::run(args, console, cancel),
        Command::Slurm(args) => slurm::run(args, launcher, console, cancel),
        Command::Serve(args) => serve::run(args, console, cancel),
        Command::Volunteers(args) => volunteers::run(args, console, cancel),
        Command::Chat(args) => chat::run(args, console),
        Command::Join(args) => join::run(args, console, cancel),
    }
}
