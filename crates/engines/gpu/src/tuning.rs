//! The star join's choices that only a real GPU can settle. None changes a result.

use std::fmt;
use std::str::FromStr;

/// It is written as `subgroups=1,reads=4,lists=8,level=256`. Any part may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// Whether to use subgroup operations, if the adapter has them.
    pub(crate) subgroups: bool,
    /// How many masks a thread reads at once.
    pub(crate) reads: usize,
    /// How many lists a workgroup makes.
    pub(crate) lists: usize,
    /// The most megabytes in one level of lists.
    pub(crate) level: usize,
}

/// The name of each part, and the values that it may have.
const CHOICES: [(&str, &[usize]); 4] = [
    ("subgroups", &[0, 1]),
    ("reads", &[1, 2, 4, 8]),
    ("lists", &[1, 2, 4, 8, 16]),
    ("level", &[64, 256, 1024]),
];

impl Default for Tuning {
    fn default() -> Self {
        Self { subgroups: true, reads: 4, lists: 8, level: 256 }
    }
}

impl Tuning {
    /// How many parts there are.
    pub const PARTS: usize = CHOICES.len();

    /// The tunings that differ from this one in the given part alone.
    pub fn alternatives(self, part: usize) -> impl Iterator<Item = Self> {
        CHOICES[part].1.iter().map(move |&value| self.with(part, value)).filter(move |&other| other != self)
    }

    fn values(self) -> [usize; Self::PARTS] {
        [self.subgroups.into(), self.reads, self.lists, self.level]
    }

    fn with(self, part: usize, value: usize) -> Self {
        let mut values = self.values();
        values[part] = value;
        let [subgroups, reads, lists, level] = values;
        Self { subgroups: subgroups == 1, reads, lists, level }
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = CHOICES.iter().zip(self.values()).map(|((name, _), value)| format!("{name}={value}"));
        formatter.pad(&parts.collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Tuning {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split(',').try_fold(Self::default(), |tuning, setting| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let part = CHOICES.iter().position(|choice| choice.0 == name.trim());
            let part =
                part.ok_or_else(|| format!("{name:?} is no part of a tuning, such as {}", Self::default()))?;
            let (name, values) = CHOICES[part];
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
        for tuning in (0..Tuning::PARTS).flat_map(|part| Tuning::default().alternatives(part)) {
            assert_eq!(tuning.to_string().parse(), Ok(tuning));
        }
        assert_eq!("lists = 2".parse(), Ok(Tuning { lists: 2, ..Tuning::default() }));
        for (text, cause) in
            [("reads=3", "[1, 2, 4, 8]"), ("reads", "must be"), ("fast=1", "no part"), ("", "no part")]
        {
            assert!(text.parse::<Tuning>().unwrap_err().contains(cause), "{text}");
        }
    }
}
