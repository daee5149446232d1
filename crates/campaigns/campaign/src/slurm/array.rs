//! How large a job array may be, and how its indices are written.

/// The most jobs that an array may have if its indices run from 0, given what `scontrol show config` prints.
/// What the text does not say is taken to be Slurm's default.
pub fn most_jobs(config: &str) -> u32 {
    const DEFAULT_MAX_ARRAY_SIZE: u32 = 1001;
    // MaxArraySize is one more than the highest index, and max_array_tasks limits the number of indices.
    let size = setting(config.lines(), "MaxArraySize").and_then(|size| size.parse().ok());
    let tasks = setting(config.lines(), "SchedulerParameters")
        .and_then(|parameters| setting(parameters.split(','), "max_array_tasks")?.parse().ok());
    size.unwrap_or(DEFAULT_MAX_ARRAY_SIZE).min(tasks.unwrap_or(u32::MAX))
}

fn setting<'a>(settings: impl Iterator<Item = &'a str>, name: &str) -> Option<&'a str> {
    let mut pairs = settings.filter_map(|setting| setting.split_once('='));
    pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

/// Rising indices as the value of `--array`, such as `0-2,5`.
pub(super) fn ranges(indices: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    indices.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}
