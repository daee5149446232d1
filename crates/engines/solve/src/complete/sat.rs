//! The embedded SAT solver, for boards where learning from dead ends pays.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use queens_board::{CancelToken, Cancelled};

use super::Verdict;
use super::clauses::at_most_one;
use super::cover::Cover;

/// Square `i` of the cover is variable `i + 1`.
pub struct Sat<'a> {
    cover: &'a Cover,
    solver: Solver<Leash<'a>>,
}

/// Stops the solver, which asks before every decision.
struct Leash<'a> {
    cancel: &'a CancelToken,
    conflicts_left: u64,
}

impl Callbacks for Leash<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.cancel.is_cancelled()
    }
}

impl<'a> Sat<'a> {
    pub fn new(cover: &'a Cover, cancel: &'a CancelToken) -> Result<Self, Cancelled> {
        let mut solver = Solver::new(SolverOpts::default(), Leash { cancel, conflicts_left: 0 });
        let mut clause = Vec::new();
        let mut add = |literals: &[i32]| {
            clause.clear();
            for &literal in literals {
                clause.push(Lit::new(solver.var_of_int(literal.unsigned_abs() - 1), literal > 0));
            }
            solver.add_clause_reuse(&mut clause);
        };
        let variables = |group: &[u32]| group.iter().map(|&square| square as i32 + 1).collect::<Vec<_>>();
        let mut last_variable = cover.squares.len() as i32;
        for line in &cover.required {
            add(&variables(line));
        }
        for group in cover.required.iter().chain(&cover.optional) {
            cancel.check()?;
            at_most_one(variables(group), &mut last_variable, |pair| add(&pair));
        }
        Ok(Self { cover, solver })
    }

    /// Goes on for `budget` conflicts, keeping what it has learnt.
    pub fn run(&mut self, budget: u64) -> Result<Verdict, Cancelled> {
        self.solver.cb_mut().conflicts_left = budget;
        let result = self.solver.solve_limited(&[]);
        if result == lbool::TRUE {
            let values = self.cover.squares.iter().zip(self.solver.get_model());
            let queens = values.filter(|&(_, &value)| value == lbool::TRUE).map(|(&square, _)| square);
            Ok(Verdict::Solved(queens.collect()))
        } else if result == lbool::FALSE {
            Ok(Verdict::Impossible)
        } else {
            self.solver.cb().cancel.check().map(|()| Verdict::Undecided)
        }
    }

    /// Conflicts met.
    pub fn steps(&self) -> u64 {
        self.solver.num_conflicts()
    }
}
