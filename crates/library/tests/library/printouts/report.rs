//! Compares what the library makes of printouts with the truth, and says where they differ.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::time::Duration;

use queens_library::{Judge, Reader, Rules};

use crate::printouts::program::{Printout, printout};

const EXAMPLES: usize = 3;
const LINES_SHOWN: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Failure {
    Misread,
    Refused,
}

#[derive(Default)]
pub struct Score {
    pub printouts: usize,
    pub misread: usize,
    pub refused: usize,
}

/// A printout's length, its seed, and what was read.
type Example = (usize, u64, String);

#[derive(Default)]
pub struct Report {
    pub score: Score,
    by_habit: BTreeMap<&'static str, Score>,
    /// The shortest few, for each way of writing boards.
    examples: BTreeMap<(Failure, &'static str), Vec<Example>>,
}

/// The worse of what happens with and without `all`, and what was read.
fn failure(Printout { text, truth, habits }: &Printout) -> Option<(Failure, String)> {
    // A text that is misread as a large board would otherwise start a search without end.
    let judge = || Judge::new(Rules::default()).time_limit(Duration::from_secs(10));
    let trials = [("plain", judge(), truth.is_valid), ("all", judge().all(), truth.is_valid_as_all)];
    // On a large board, the search for the first missing solution would take nearly all the time.
    let count = if habits.contains(&"one large") { 1 } else { 2 };
    let failures = trials.into_iter().take(count).filter_map(|(name, judge, is_valid)| {
        match judge.run(&Reader::new(), text.as_bytes()) {
            Err(error) => Some((Failure::Refused, format!("{name}: {error}"))),
            Ok(read) => {
                let (boards, solutions) = (read.boards(), read.solutions());
                let is_right =
                    (read.is_valid(), boards, solutions) == (is_valid, truth.boards, truth.solutions);
                let (verdict, total) = (read.verdict(), read.stated_total());
                (!is_right).then(|| {
                    (
                        Failure::Misread,
                        format!("{name}: {verdict}, {boards} boards, {solutions} solutions, total {total:?}"),
                    )
                })
            }
        }
    });
    failures.min_by_key(|failure| failure.0)
}

impl Score {
    fn add(&mut self, failure: Option<Failure>) {
        self.printouts += 1;
        self.misread += usize::from(failure == Some(Failure::Misread));
        self.refused += usize::from(failure == Some(Failure::Refused));
    }
}

impl Report {
    pub fn of(seeds: impl Iterator<Item = u64>) -> Self {
        let mut report = Self::default();
        for seed in seeds {
            let printout = printout(seed);
            let failure = failure(&printout);
            let kind = failure.as_ref().map(|failure| failure.0);
            report.score.add(kind);
            for habit in &printout.habits {
                report.by_habit.entry(habit).or_default().add(kind);
            }
            if let Some((kind, reading)) = failure {
                let examples = report.examples.entry((kind, printout.habits[0])).or_default();
                examples.push((printout.text.len(), seed, reading));
                examples.sort();
                examples.truncate(EXAMPLES);
            }
        }
        report
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "of {}, {} misread and {} refused", self.printouts, self.misread, self.refused)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.score)?;
        for ((kind, _), examples) in &self.examples {
            for (_, seed, reading) in examples {
                let Printout { text, truth, habits } = printout(*seed);
                writeln!(f, "\n{kind:?}, seed {seed}: {}\n{truth:?}\n{reading}", habits.join(", "))?;
                let left_out = LINES_SHOWN..text.lines().count().saturating_sub(LINES_SHOWN / 2);
                for (number, line) in text.lines().enumerate() {
                    if !left_out.contains(&number) {
                        writeln!(f, "    {}", line.replace('\x1b', "\\e"))?;
                    } else if number == left_out.start {
                        writeln!(f, "    (and more)")?;
                    }
                }
            }
        }
        let mut habits: Vec<_> =
            self.by_habit.iter().filter(|(_, score)| score.misread + score.refused > 0).collect();
        habits.sort_by_key(|(_, score)| 1000 * (score.misread + score.refused) / score.printouts);
        writeln!(f, "\nBy habit, the worst first:")?;
        habits.iter().rev().try_for_each(|(habit, score)| writeln!(f, "{habit:>26}: {score}"))
    }
}
