//! Solutions drawn exactly uniformly: a count gives each a place, and dice pick places.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use queens_board::check;
use queens_count::colour_split::share_out;
use queens_plan::choose::{self, Way, Wish};
use queens_plan::{Halt, Only, Plan, Question};
use queens_runtime::Limits;
use queens_solve::random::Dice;

use super::Counter;
use super::jump::{self, disagreement};
use super::sum::Watch;
use super::terms::{self, Assignment};
use super::turns::{Share, Turns};
use crate::{CancelToken, Error, Hardware, Join, Lister, Method, Progress, Puzzle, Rules, Solution};

/// All the samples are held at once.
const MAX_QUEENS: usize = 32_000_000;

/// Up to this size, listing a blank board is quicker than the colour split.
const LARGEST_LISTED: usize = 11;

/// Finding one solution by counting takes about as long as listing this many.
const LISTED_FOR_EACH: u128 = 100_000;

/// Draws solutions so that all are exactly as likely, and each draw is independent of the others. It takes about as
/// long as two counts of the puzzle.
///
/// ```
/// let samples = queens::Sampler::for_puzzle(&queens::Puzzle::new(14)?).seed(7).run(100)?;
/// assert_eq!(samples.len(), 100);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a sampler does nothing until it is run"]
pub struct Sampler {
    puzzle: Puzzle,
    seed: u64,
    limits: Limits,
}

/// A place among the solutions, and the number of the draw that picked it.
type Pick = (u128, usize);

impl Sampler {
    /// Draws solutions of any puzzle that can be counted, if it has fewer than 2^128.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), seed: 0, limits: Limits::default() }
    }

    /// The default is 0. The same seed gives the same solutions on any machine, but perhaps not in another release.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up with [`Error::TimedOut`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: Limits { time: Some(limit), ..self.limits }, ..self }
    }

    /// Gives up with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { limits: Limits { cancel: token.clone(), ..self.limits }, ..self }
    }

    /// So many solutions, or none if the puzzle has none.
    ///
    /// # Errors
    /// As for [`Counter::run`], and if they would have over 32 million pieces in all.
    pub fn run(&self, samples: usize) -> Result<Vec<Solution>, Error> {
        self.run_with_progress(samples, |_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread. It goes from 0 to 1 for the count, and may do so
    /// again for the draws.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        samples: usize,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Vec<Solution>, Error> {
        let most = MAX_QUEENS / self.puzzle.size().max(8);
        if samples > most {
            return Err(Error::Invalid(format!(
                "at this size, one call draws at most {most} solutions, not {samples}"
            )));
        }
        self.limits.apply(|cancel| {
            self.draw(samples, self.plan(cancel)?, &mut Watch { cancel, on_progress: &mut on_progress })
        })
    }

    /// Nothing about the machine has a say in it, or a seed's solutions would depend on that.
    fn plan(&self, cancel: &CancelToken) -> Result<Option<Plan>, Error> {
        let question = Question::new(&self.puzzle, Only::All)?;
        if !self.is_blank() {
            return Ok(choose::unweighted_terms(&question));
        }
        Ok(match choose::way(&question, Wish::Split(Some(Join::Tree)), choose::Machine::default(), cancel)? {
            Way::Tasks(plan) if question.n() > LARGEST_LISTED => Some(plan),
            _ => None,
        })
    }

    fn is_blank(&self) -> bool {
        self.puzzle.is_blank() && self.puzzle.rules() == Rules::default()
    }

    fn draw(
        &self,
        samples: usize,
        plan: Option<Plan>,
        watch: &mut Watch<'_>,
    ) -> Result<Vec<Solution>, Error> {
        let mut drawn = match plan {
            Some(plan) => self.by_terms(&plan, samples, watch)?,
            None => self.by_order(samples, watch)?,
        };
        if !drawn.iter().all(|(_, solution)| check::solves(&self.puzzle, solution)) {
            return Err(Error::Machine("a board that was drawn is no solution".into()));
        }
        drawn.sort_unstable_by_key(|&(draw, _)| draw);
        Ok(drawn.into_iter().map(|(_, solution)| solution).collect())
    }

    /// In order of place, and a seed for each draw's further choices.
    fn picks(&self, samples: usize, total: u128) -> (Vec<Pick>, Vec<u64>) {
        let (mut dice, draws) = (Dice::new(self.seed), 0..if total == 0 { 0 } else { samples });
        let (mut picks, seeds): (Vec<_>, _) =
            draws.map(|draw| ((dice.below_wide(total), draw), dice.seed())).unzip();
        picks.sort_unstable();
        (picks, seeds)
    }

    /// The places are those of the lexicographic order.
    fn by_order(&self, samples: usize, watch: &mut Watch<'_>) -> Result<Vec<(usize, Solution)>, Error> {
        let cancel = watch.cancel;
        let total = Counter::for_puzzle(&self.puzzle).cancel_token(cancel).run_anywhere(watch.on_progress)?;
        // Any other count takes about as long as the list.
        let (is_by_formula, total) = (total.method != Method::Search, u128::try_from(&total.solutions)?);
        let (picks, _) = self.picks(samples, total);
        let found = |solution: Option<Solution>, draw| Ok((draw, solution.ok_or_else(disagreement)?));
        if is_by_formula && total > LISTED_FOR_EACH * samples as u128 {
            let jumps =
                picks.iter().map(|&(place, draw)| found(jump::nth(&self.puzzle, place, 100, cancel)?, draw));
            return jumps.collect();
        }
        let (mut list, mut last, mut passed) =
            (Lister::for_puzzle(&self.puzzle).cancel_token(cancel).run()?, None, 0);
        let steps = picks.iter().map(|&(place, draw)| {
            while passed <= place {
                (last, passed) = (list.next().transpose()?, passed + 1);
            }
            found(last.clone(), draw)
        });
        steps.collect()
    }

    /// The places are those of the plan's terms, laid end to end. The tasks that have any are computed again.
    fn by_terms(
        &self,
        plan: &Plan,
        samples: usize,
        watch: &mut Watch<'_>,
    ) -> Result<Vec<(usize, Solution)>, Error> {
        let values = values(plan, watch)?;
        let (picks, seeds) = self.picks(samples, values.iter().sum());
        let mut rest = &picks[..];
        let shares: BTreeMap<_, _> =
            share_out(&values, &picks.iter().map(|&(place, _)| place).collect::<Vec<_>>())
                .into_iter()
                .map(|(number, places)| {
                    (number as u64, (rest.split_off(..places.len()).unwrap_or_default(), places))
                })
                .collect();
        let (turns, drawn) = (Turns::listed(plan, shares.keys().copied().collect()), Mutex::new(Vec::new()));
        terms::visit(plan, |_| turns, &Hardware::cpu(), watch, &|assignment| {
            let (picks, places) = &shares[&assignment.number];
            let own = self.draw_from(assignment, (picks, places), &seeds)?;
            drawn.lock().expect("extending cannot panic").extend(own);
            Ok(())
        })?;
        Ok(drawn.into_inner().expect("extending cannot panic"))
    }

    fn draw_from(
        &self,
        Assignment { task, worker, cancel, .. }: Assignment<'_>,
        (picks, places): (&[Pick], &[u128]),
        seeds: &[u64],
    ) -> Result<Vec<(usize, Solution)>, Halt> {
        let (terms, is_blank) = (worker.terms_at(&task, places, cancel)?, self.is_blank());
        let draws = picks.iter().enumerate().map(|(index, &(_, draw))| {
            cancel.check()?;
            let mut dice = Dice::new(seeds[draw]);
            let columns = terms.get(index).and_then(|term| term.solution(&mut |count| dice.below(count)));
            let columns = columns.ok_or_else(|| Halt::Failed(disagreement().to_string()))?;
            // On a blank board a term stands for its rotations and reflections too, so any of them must be as likely.
            let image = if is_blank { crate::check::images(&columns).nth(dice.below(8)) } else { None };
            Ok((draw, image.unwrap_or(columns).into()))
        });
        draws.collect()
    }
}

/// Of each task.
fn values(plan: &Plan, watch: &mut Watch<'_>) -> Result<Vec<u128>, Error> {
    let (values, turns) = (Mutex::new(BTreeMap::new()), |threads| Turns::new(plan, Share::WHOLE, threads));
    terms::visit(
        plan,
        turns,
        &Hardware::cpu(),
        watch,
        &|Assignment { number, task, worker, cancel, on_step }| {
            let value = worker.run(&task, cancel, on_step)?.value;
            values.lock().expect("storing cannot panic").insert(number, value);
            Ok(())
        },
    )?;
    Ok(values.into_inner().expect("storing cannot panic").into_values().collect())
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use queens_plan::Numbering;

    use super::*;
    use crate::{Piece, Square};

    /// Pearson's statistic must be within four standard deviations of its mean.
    fn assert_uniform(puzzle: &Puzzle, plan: Option<Plan>) {
        const EACH: usize = 60;
        let all = Lister::for_puzzle(puzzle).run().unwrap().count();
        let watch = &mut Watch { cancel: &CancelToken::new(), on_progress: &mut |_| () };
        let drawn = Sampler::for_puzzle(puzzle).seed(1).draw(EACH * all, plan, watch).unwrap();
        assert!(
            drawn.windows(2).filter(|two| two[0] == two[1]).count() < 2 * EACH,
            "the draws are not independent"
        );
        let mut times = HashMap::new();
        drawn.iter().for_each(|solution| *times.entry(solution.columns()).or_insert(0.0) += 1.0);
        let statistic: f64 =
            times.values().map(|times: &f64| (times - EACH as f64).powi(2) / EACH as f64).sum();
        let freedom = all as f64 - 1.0;
        assert!(
            times.len() == all && (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{statistic} for {puzzle:?}"
        );
    }

    #[test]
    fn blank_boards_are_drawn_uniformly() {
        for n in 5..=10 {
            let plan =
                Plan::stored(&Question::blank(n).unwrap(), Numbering::Blank(Join::Tree), &[8, 256, 256]);
            assert_uniform(&Puzzle::new(n).unwrap(), plan.map(|plan| plan.refined_to(9)));
        }
    }

    #[test]
    fn puzzles_are_drawn_uniformly_either_way() {
        let semiqueens = Puzzle::new(7).unwrap().with_rules(Rules::new(Piece::Semiqueen, false).unwrap());
        for blank in [Puzzle::new(10).unwrap(), semiqueens] {
            let puzzle = blank.place([Square::new(3, 4)]).unwrap().block([Square::new(0, 0)]).unwrap();
            assert_uniform(&puzzle, None);
            let question = Question::new(&puzzle, Only::All).unwrap();
            assert_uniform(
                &puzzle,
                Some(choose::terms_under(&question, queens_board::Symmetries::NONE, f64::INFINITY).unwrap()),
            );
        }
    }
}
