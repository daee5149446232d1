//! The total that a program states.

use queens_board::read::Summary;

use super::judge::Judge;
use super::missing::Coverage;
use super::tally::Tally;
use crate::with::With;
use crate::{Counter, Error, Remedy};
use queens_board::read::doubt_at;

/// A total, and whether it is right.
#[derive(Clone, Debug)]
pub struct Stated {
    /// In plain digits.
    pub value: String,
    pub line: Option<usize>,
    /// How many solutions there are, if that is known and is another number.
    pub truth: Option<String>,
    /// Whether it is neither that nor the number of the boards.
    pub is_wrong: bool,
}

/// The total that stands above or below the boards in `tally`, if one does.
pub fn beside_boards(
    summary: &Summary,
    n: usize,
    tally: &Tally,
    coverage: &Coverage,
    unique: bool,
) -> Option<Stated> {
    let totals = summary.totals(Some(n), false);
    let last = *totals.last()?;
    let (truth, boards) = (coverage.expected.map(|it| it.to_string()), tally.boards.to_string());
    // A program that prints distinct solutions may well tell how many there are in all.
    let is_stated = |value: &&String| {
        totals.iter().any(|total| total.value == **value) || unique && summary.mentions(value)
    };
    let agreed = truth.iter().chain([&boards]).find(is_stated).cloned();
    let (is_wrong, value) = (agreed.is_none(), agreed.unwrap_or_else(|| last.value.clone()));
    let line =
        totals.iter().find(|total| total.value == value).map(|total| total.line).filter(|&line| line > 0);
    Some(Stated { truth: truth.filter(|truth| *truth != value), value, line, is_wrong })
}

/// Counts the solutions, to judge a text that has only its total.
pub fn judge_alone(judge: &Judge, summary: &Summary) -> Result<(Coverage, Option<Stated>), Error> {
    let no_size = || doubt_at(0, "a total cannot be judged without the size", [Remedy::SizeFrom(0)]);
    let n = summary.size.ok_or_else(no_size)?;
    let totals = summary.totals(Some(n), true);
    let (value, line) = match totals.last() {
        Some(last) if !summary.denies_solutions() => {
            (last.value.clone(), Some(last.line).filter(|&line| line > 0))
        }
        _ if summary.denies_solutions() => ("0".into(), None),
        _ => return Err(Error::Invalid("the text states no total".into())),
    };
    let counter = Counter::for_puzzle(&judge.puzzle_of_size(n)?).when(judge.unique, Counter::unique);
    let solutions =
        counter.with(judge.time_limit, Counter::time_limit).cancel_token(&judge.cancel).run()?.solutions;
    let truth = solutions.to_string();
    // A running count ends with its total. Of other numbers, any may be the one.
    let counts_up = totals.is_sorted_by_key(|total| (total.value.len(), &total.value)) && totals.len() > 2;
    if let Some(other) = totals
        .iter()
        .find(|total| total.value != value && [&total.value, &value].contains(&&truth) && !counts_up)
    {
        let cause = format!(
            "the total may be {}, or else the {value} of line {}",
            other.value,
            line.unwrap_or_default()
        );
        return Err(doubt_at(other.line, cause, []).into());
    }
    let coverage = Coverage { expected: solutions.to_u128(), ..Coverage::default() };
    Ok((
        coverage,
        Some(Stated { is_wrong: truth != value, truth: (truth != value).then_some(truth), value, line }),
    ))
}
