//! All that needs the feature `gpu`. `absent.rs` stands in for this module without it.

mod bench;

pub use bench::run as bench;
use queens::{CancelToken, Error, Join};
use queens_count::colour_split::{Engine, least_memory};
use queens_gpu::{Adapter, Gpu, GpuEngine, Kind, Tuning};
use serde_json::json;

use crate::console::Console;
use crate::device::{Adapters, Gpus};
use crate::exit::{Failure, Verdict};
use crate::units;

fn none_found() -> String {
    format!("no GPU was found. {}", queens_gpu::why_no_gpu())
}

/// Refuses what is wrong on any machine.
pub fn check(choice: &Gpus) -> Result<(), Error> {
    tuning(choice).map(drop)
}

fn tuning(choice: &Gpus) -> Result<Option<Tuning>, Error> {
    choice.tuning.as_deref().map(str::parse).transpose().map_err(Error::Invalid)
}

/// Fails if the choice would fall on a software adapter that it does not name.
pub fn refuse_software(choice: &Gpus) -> Result<(), Error> {
    match queens_gpu::adapters().first() {
        Some(best) if best.kind == Kind::Software && choice.adapters == Adapters::All => {
            Err(Error::Machine(format!(
                "{}. There is only {}, which is software: `--device cpu` is far faster, and `--adapter 0` takes it anyway",
                none_found(),
                best.name
            )))
        }
        _ => Ok(()),
    }
}

/// `queens devices`.
pub fn list(console: &Console) -> Result<Verdict, Failure> {
    let adapters = queens_gpu::adapters();
    let rows = adapters.iter().enumerate().map(|(index, Adapter { name, kind, interface, driver, .. })| {
        let line = format!("{index}  {name} ({}; {})", kind.name(), format!("{interface} {driver}").trim());
        let software = *kind == Kind::Software;
        (line, json!({ "index": index, "name": name, "kind": kind.name(), "software": software, "interface": interface, "driver": driver }))
    });
    let (lines, objects): (Vec<_>, Vec<_>) = rows.unzip();
    if console.json || !adapters.is_empty() {
        console.result(lines.join("\n"), &json!({ "adapters": objects }))?;
    }
    match adapters.first() {
        None => console.note(format_args!("No adapters: {}.", none_found())),
        Some(best) if best.kind == Kind::Software => {
            console.note(format_args!("Only software: {}.", none_found()))
        }
        Some(_) => {}
    }
    Ok(Verdict::Answer)
}

/// Engines on the chosen adapters, which have passed their tests. `threads` and `memory` are for all together.
pub fn engines(
    choice: &Gpus,
    n: usize,
    forced: Option<Join>,
    (threads, memory): (Option<usize>, Option<u64>),
    console: &Console,
    cancel: &CancelToken,
) -> Result<Vec<Box<dyn Engine>>, Error> {
    let tuning = tuning(choice)?.unwrap_or_default();
    let engines = open(&choose(choice, console)?, tuning, n, (threads, memory), console, cancel)?;
    Ok(engines
        .into_iter()
        .map(|engine| Box::new(forced.into_iter().fold(engine, GpuEngine::with_join)) as _)
        .collect())
}

fn choose(choice: &Gpus, console: &Console) -> Result<Vec<Adapter>, Error> {
    let all = queens_gpu::adapters();
    let Some(best) = all.first() else { return Err(Error::Machine(none_found())) };
    let numbered = |&index: &usize| {
        let reason = format!(
            "there is no adapter {index}; `queens devices` lists {}",
            units::several(all.len() as u128, "adapter")
        );
        all.get(index).cloned().ok_or(Error::Invalid(reason))
    };
    // A slower kind would hold up the last task, and another interface shows the same GPUs again.
    let like_the_best = |adapter: &&Adapter| (adapter.kind, adapter.interface) == (best.kind, best.interface);
    let chosen: Vec<Adapter> = match &choice.adapters {
        Adapters::All => all.iter().filter(like_the_best).cloned().collect(),
        Adapters::Numbered(indices) => indices.iter().map(numbered).collect::<Result<_, _>>()?,
    };
    for software in chosen.iter().filter(|adapter| adapter.kind == Kind::Software) {
        console
            .warning(format_args!("{} is software, not a GPU: `--device cpu` is far faster", software.name));
    }
    Ok(chosen)
}

fn open(
    adapters: &[Adapter],
    tuning: Tuning,
    n: usize,
    (threads, memory): (Option<usize>, Option<u64>),
    console: &Console,
    cancel: &CancelToken,
) -> Result<Vec<GpuEngine>, Error> {
    let (memory, least) = (memory.map_or(u64::MAX, |memory| memory / adapters.len() as u64), least_memory(n));
    if memory < least {
        let least = least >> 20;
        return Err(Error::Invalid(format!(
            "a board of size {n} needs at least {least}M of memory on each GPU"
        )));
    }
    let each = threads.map_or(Gpu::ENGINES, |threads| threads / adapters.len()).clamp(1, Gpu::ENGINES);
    let (each, mut engines) = ((each as u64).min(memory / least), Vec::new());
    for adapter in adapters {
        let gpu = Gpu::open(adapter, tuning, cancel)?;
        let (name, console) = (adapter.name.clone(), *console);
        let warn = move |cause: &str| {
            console.warning(format_args!("{name} failed, so its task is begun again: {cause}"))
        };
        engines.extend((0..each).map(|_| GpuEngine::new(&gpu, memory / each).reporting(warn.clone())));
    }
    Ok(engines)
}
