//! Facts about this machine.

use std::hash::{BuildHasher, RandomState};

use crate::{Error, Serial};

/// Far more than any one machine has cores.
const MAX_THREADS: usize = 4096;

/// How many threads to run: as many as were asked for, if that is within the limit, or else one for each core.
pub fn threads(asked: Option<usize>) -> Result<usize, Error> {
    check_threads(asked)?;
    Ok(match (Serial::current(), asked) {
        (Some(_), _) => 1,
        (None, Some(threads)) => threads,
        (None, None) => std::thread::available_parallelism().map_or(1, usize::from),
    })
}

/// Refuses a number of threads that is out of range.
pub fn check_threads(threads: Option<usize>) -> Result<(), Error> {
    match threads {
        None | Some(1..=MAX_THREADS) => Ok(()),
        Some(threads) => Err(Error::Invalid(format!(
            "the number of threads must be from 1 to {MAX_THREADS}, not {threads}"
        ))),
    }
}

/// The machine's name on the network.
pub fn host_name() -> String {
    sysinfo::System::host_name().filter(|name| !name.is_empty()).unwrap_or_else(|| "unnamed".into())
}

/// A number that differs from call to call and from process to process. It is no secret.
pub fn fresh_seed() -> u64 {
    Serial::current().map_or_else(|| RandomState::new().hash_one(()), |serial| (serial.seed)())
}

/// A fresh seed that is short enough to type, and to survive as a JSON number.
pub fn short_seed() -> u64 {
    fresh_seed() >> 32
}
