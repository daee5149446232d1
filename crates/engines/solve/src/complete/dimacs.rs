//! A puzzle as a formula for any SAT solver.
//!
//! The formula is there to confirm a "no", so it rests on none of the searches' deductions: every square has
//! a variable, and a given queen or a forbidden square is a unit clause.

use std::io::{self, Write};

use queens_board::{Puzzle, Square};

use super::Halt;
use super::clauses::at_most_one;
use super::geometry::Geometry;
use super::open::OpenBoard;

/// A board of this side takes some 13 million clauses.
const MAX_SIZE: usize = 1000;

/// Writes the puzzle in DIMACS CNF, with comments that say how to read a model.
///
/// # Errors
/// If the board's side is above 1,000, or the sink fails.
pub fn write_dimacs(puzzle: &Puzzle, sink: &mut impl Write) -> Result<(), Halt> {
    let Geometry { n, rules } = Geometry::of(puzzle);
    if n > MAX_SIZE {
        return Err(Halt::TooLarge(format!(
            "a board of size {n} is too large to write as CNF: the limit is {MAX_SIZE}"
        )));
    }
    let mut clauses = 0_u64;
    let variables = encode(puzzle, |_| {
        clauses += 1;
        Ok(())
    })?;

    let mut sink = io::BufWriter::with_capacity(1 << 16, sink);
    let shape = if rules.torus { "torus" } else { "board" };
    writeln!(
        sink,
        "c {n} {}s on a {shape} of size {n}: satisfiable exactly if there is a solution.",
        rules.piece
    )?;
    writeln!(sink, "c Variable row * {n} + column + 1 is true if a piece stands on that square.")?;
    writeln!(sink, "c Rows count from 0 at the top, and columns from 0 at the left.")?;
    writeln!(sink, "c Variables above {} are auxiliary: ignore them in a model.", n * n)?;
    writeln!(sink, "p cnf {variables} {clauses}")?;
    encode(puzzle, |clause| {
        clause.iter().try_for_each(|literal| write!(sink, "{literal} "))?;
        sink.write_all(b"0\n")
    })?;
    Ok(sink.flush()?)
}

/// Passes on every clause, and returns the number of variables.
fn encode(puzzle: &Puzzle, mut add: impl FnMut(&[i32]) -> io::Result<()>) -> io::Result<i32> {
    let board = OpenBoard::without_queens(puzzle);
    let (geometry, n) = (board.geometry, puzzle.size());
    let variable = |square: Square| (square.row * n + square.column + 1) as i32;
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));

    puzzle.queens().iter().try_for_each(|&queen| add(&[variable(queen)]))?;
    let (allowed, forbidden): (Vec<_>, Vec<_>) = squares.partition(|&square| board.is_open(square));
    forbidden.iter().try_for_each(|&square| add(&[-variable(square)]))?;

    let mut last_variable = (n * n) as i32;
    for &direction in geometry.directions() {
        let mut lines = vec![Vec::new(); geometry.lines(direction)];
        allowed.iter().for_each(|&square| lines[geometry.line(direction, square)].push(variable(square)));
        let each_needs_a_queen = lines.len() == n;
        for line in lines {
            // A line with no square left gives the empty clause, which is false.
            if each_needs_a_queen {
                add(&line)?;
            }
            let mut pairs = Vec::new();
            at_most_one(line, &mut last_variable, |pair| pairs.push(pair));
            pairs.iter().try_for_each(|pair| add(pair))?;
        }
    }
    for &from in &allowed {
        for to in geometry.leaps(from).filter(|&to| to > from && board.is_open(to)) {
            add(&[-variable(from), -variable(to)])?;
        }
    }
    Ok(last_variable)
}
