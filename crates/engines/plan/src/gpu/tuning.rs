//! How the star join is fitted to a GPU.

use std::fmt;
use std::str::FromStr;

/// The choices that only a real GPU can settle. None changes a result.
///
/// It is parsed from text such as `reads=4,lists=2`, as `queens bench --device gpu` prints it. Any part may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GpuTuning([usize; CHOICES.len()]);

/// The name of each part, the values that it may have, and the default.
const CHOICES: [(&str, &[usize], usize); 5] = [
    ("subgroups", &[0, 1], 1),
    ("reads", &[1, 2, 4, 8], 2),
    ("lists", &[1, 2, 4, 8, 16], 8),
    ("level", &[64, 256, 1024], 1024),
    ("threads", &[32, 64], 32),
];

impl Default for GpuTuning {
    fn default() -> Self {
        Self(CHOICES.map(|(.., default)| default))
    }
}

impl GpuTuning {
    /// Whether to use subgroup operations, if the adapter has them.
    pub fn subgroups(self) -> bool {
        self.0[0] == 1
    }

    /// How many masks a thread reads at once, for a list that is stored.
    pub fn reads(self) -> usize {
        self.0[1]
    }

    /// The most lists that a workgroup makes.
    pub fn lists(self) -> usize {
        self.0[2]
    }

    /// The most megabytes in one level of lists.
    pub fn level(self) -> usize {
        self.0[3]
    }

    /// The threads of a workgroup that makes lists.
    pub fn threads(self) -> usize {
        self.0[4]
    }

    /// How many parts a tuning has.
    pub const PARTS: usize = CHOICES.len();

    /// The tunings that differ from this one in that part alone.
    pub fn alternatives(self, part: usize) -> impl Iterator<Item = Self> {
        CHOICES[part].1.iter().map(move |&value| self.with(part, value)).filter(move |&other| other != self)
    }

    fn with(mut self, part: usize, value: usize) -> Self {
        self.0[part] = value;
        self
    }
}

impl fmt::Display for GpuTuning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = CHOICES.iter().zip(self.0).map(|((name, ..), value)| format!("{name}={value}"));
        formatter.pad(&parts.collect::<Vec<_>>().join(","))
    }
}

impl FromStr for GpuTuning {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split(',').try_fold(Self::default(), |tuning, setting| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let part = CHOICES.iter().position(|choice| choice.0 == name.trim());
            let part =
                part.ok_or_else(|| format!("{name:?} is no part of a tuning, such as {}", Self::default()))?;
            let (name, values, _) = CHOICES[part];
            let value = value.trim().parse().ok().filter(|value| values.contains(value));
            Ok(tuning
                .with(part, value.ok_or_else(|| format!("in a tuning, {name} must be one of {values:?}"))?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tuning_is_read_as_it_is_written() {
        for tuning in (0..GpuTuning::PARTS).flat_map(|part| GpuTuning::default().alternatives(part)) {
            assert_eq!(tuning.to_string().parse(), Ok(tuning));
        }
        assert_eq!("lists = 4".parse().map(|tuning: GpuTuning| [tuning.lists(), tuning.reads()]), Ok([4, 2]));
        for (text, cause) in
            [("reads=3", "[1, 2, 4, 8]"), ("reads", "must be"), ("fast=1", "no part"), ("", "no part")]
        {
            assert!(text.parse::<GpuTuning>().unwrap_err().contains(cause), "{text}");
        }
    }
}
