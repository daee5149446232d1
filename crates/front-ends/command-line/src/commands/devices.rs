//! `queens devices`.

use queens_library::machine::why_no_gpu;
use queens_library::{Adapter, AdapterKind};
use serde_json::json;

use crate::terminal::{Console, Failure, Verdict};

pub fn run(console: &Console) -> Result<Verdict, Failure> {
    let adapters = queens_library::adapters()?;
    let rows = adapters.iter().enumerate().map(|(index, Adapter { name, kind, interface, driver, .. })| {
        let (software, kind) = (*kind == AdapterKind::Software, kind.to_string());
        let object = json!({
            "index": index, "name": name, "kind": kind, "software": software, "interface": interface, "driver": driver,
        });
        (format!("{index}  {name} ({kind}; {})", format!("{interface} {driver}").trim()), object)
    });
    let (lines, objects): (Vec<_>, Vec<_>) = rows.unzip();
    if console.json || !adapters.is_empty() {
        console.result(lines.join("\n"), &json!({ "adapters": objects }))?;
    }
    match adapters.first() {
        None => console.note(format_args!("No adapters: {}.", why_no_gpu())),
        Some(best) if best.kind == AdapterKind::Software => {
            console.note(format_args!("Only software: {}.", why_no_gpu()))
        }
        Some(_) => {}
    }
    Ok(Verdict::Answer)
}
