//! Makes a board of a SAT solver's model for the formula of `solve --dimacs`.

use crate::read::error::{Result, fail};
use crate::reading::{Form, Reading};
use crate::{Board, Square};

/// Up to this size, the formula has a variable for each square and no others.
const LARGEST_PLAIN: usize = 16;

/// A model that is under way.
#[derive(Default)]
pub struct Model {
    line: usize,
    true_variables: Vec<usize>,
    variables: usize,
}

impl Model {
    /// Returns the board, if this is the 0 that ends it.
    pub fn take(&mut self, line: usize, literal: i64, size: Option<usize>) -> Result<Option<Board>> {
        if self.variables == 0 {
            self.line = line;
        }
        if literal != 0 {
            let variable = usize::try_from(literal.unsigned_abs()).unwrap_or(usize::MAX);
            self.variables = self.variables.max(variable);
            self.true_variables.extend((literal > 0).then_some(variable));
            return Ok(None);
        }
        let Self { line, true_variables, variables } = std::mem::take(self);
        let side = variables.isqrt();
        let Some(n) =
            size.or((side * side == variables && (1..=LARGEST_PLAIN).contains(&side)).then_some(side))
        else {
            return fail(
                line,
                "a SAT solver's model does not tell the size of this board: give it (N, or --size)",
            );
        };
        let squares = n.saturating_mul(n);
        if variables != squares && (n <= LARGEST_PLAIN || variables < squares) {
            return fail(
                line,
                format!("the model has {variables} variables, which is not right for a board of size {n}"),
            );
        }
        let on_board = true_variables.into_iter().filter(|&variable| variable <= squares);
        let mut squares: Vec<_> =
            on_board.map(|variable| Square::new((variable - 1) / n, (variable - 1) % n)).collect();
        squares.sort_unstable();
        squares.dedup();
        Ok(Some(Board { n, squares, line, reading: Reading::sized(Form::Model), ..Board::default() }))
    }

    pub fn finish(&self) -> Result<()> {
        if self.variables > 0 {
            fail(self.line, "the SAT solver's model is cut short: it must end with 0")
        } else {
            Ok(())
        }
    }
}
