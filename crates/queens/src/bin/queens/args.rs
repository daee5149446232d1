//! The command line's grammar, and the readers of values that several commands take.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use queens::{Join, Kernel, Method};

use crate::{bench, campaign, check, count, estimate, list, solve, view};

/// The N-Queens toolkit
#[derive(Parser)]
#[command(
    name = "queens",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  queens count 20               how many ways 20 queens can stand on a 20 x 20 board
  queens solve 8 --place b4,d5  one way to finish a board
  queens list 6 | queens check  every solution, judged
  queens view                   a board in your browser
  queens count 24 --ledger q24  a long count that can be stopped and resumed
  queens bench --ladder 8       eight methods, from brute force up, side by side

Exit status: 0 an answer; 1 a definite no, or a count that differs from the published one; 2 bad usage or \
past a limit; 3 no answer yet, as after a time limit; 4 the machine failed; 130 or 143 stopped by a signal."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print no progress and no summary
    #[arg(short, long, global = true, help_heading = "Output")]
    pub quiet: bool,
    /// Print the result as JSON
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Count(count::Args),
    Solve(solve::Args),
    List(list::Args),
    Check(check::Args),
    Estimate(estimate::Args),
    View(view::Args),
    Campaign(campaign::Args),
    Bench(bench::Args),
    /// List the GPUs that --device gpu can use
    #[command(after_help = "\
Examples:
  queens devices                              each adapter's number, name, kind and driver
  queens count 22 --device gpu --adapter 0,1  counts on two of them")]
    Devices,
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(queens completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, or write the pages of all commands to a folder
    #[command(after_help = "Examples:\n  queens man | man -l -\n  queens man ~/.local/share/man/man1")]
    Man {
        /// The folder; it is made if it is missing
        dir: Option<PathBuf>,
    },
}

/// A choice that may be left to the program. clap would take an `Option` for an optional argument.
#[derive(Clone, Copy)]
pub struct Auto<T>(pub Option<T>);

pub fn choice<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = Auto<T>> {
    let spellings =
        |name| PossibleValue::new(name).aliases((name == "colour-split").then_some("color-split"));
    let names = std::iter::once("auto").chain(all.iter().map(|&item| name(item)));
    PossibleValuesParser::new(names.map(spellings))
        .map(move |text| Auto(all.iter().copied().find(|&item| spellings(name(item)).matches(&text, false))))
}

pub fn method() -> impl TypedValueParser<Value = Auto<Method>> {
    choice(Method::ALL, Method::name)
}

pub fn join() -> impl TypedValueParser<Value = Auto<Join>> {
    choice(Join::ALL, Join::name)
}

pub fn kernel() -> impl TypedValueParser<Value = Auto<Kernel>> {
    choice(Kernel::ALL, Kernel::name)
}

/// A whole number from 0 up, with the reason in plain words if it is not one.
pub fn whole_number<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| match text.parse::<f64>() {
        Ok(number) if number < 0.0 => "it cannot be negative",
        Ok(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => "it is far too large",
        Ok(number) if number.is_finite() => "it must be a whole number, in plain digits",
        _ => "it is not a number",
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("it must be a number of seconds above 0"),
    }
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    // As in Slurm and Docker, a kilobyte is 1,024 bytes.
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|_| "it must be a size such as 500M or 4G")
}

pub fn hex_mask(text: &str) -> Result<u64, &'static str> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err("it must be hexadecimal, such as 0x4f65b8");
    }
    u64::from_str_radix(digits, 16).map_err(|_| "the mask is wider than any board")
}
