//! Makes boards of pairs of coordinates, which must settle their size, their order and where they count from.

use crate::read::error::{Result, fail};
use crate::read::item::{Pairs, Written};
use crate::read::options::{Options, Purpose};
use crate::reading::{Base, Form, PairOrder, Reading};
use crate::{Board, Puzzle, Square};

/// What some pairs turn out to be.
pub enum Meaning {
    Squares,
    /// Lists of two columns, or rows of a matrix.
    Rows,
    Title,
}

pub fn meaning(line: usize, pairs: &Pairs, options: Options) -> Result<Meaning> {
    let fits_two_rows =
        options.size.map_or(pairs.numbers.as_flattened().iter().all(|&number| number <= 2), |n| n <= 2);
    Ok(match (pairs.written, &pairs.numbers[..]) {
        _ if options.pairs.is_some() => Meaning::Squares,
        (Written::Clearly, _) => Meaning::Squares,
        (Written::InWords, [_]) => Meaning::Title,
        (Written::Plainly, [[first, second]]) if options.purpose.is_puzzle() && options.size > Some(2) => {
            let cause = format!(
                "{first} {second} may be one square, or the columns of the first two rows: give --pairs row,column \
                 or --pairs column,row for the one, or write [{first}, {second}] for the other"
            );
            return fail(line, cause);
        }
        (_, [_]) => Meaning::Rows,
        _ if fits_two_rows => Meaning::Rows,
        _ => Meaning::Squares,
    })
}

/// The side of the smallest board that holds them.
fn reach(numbers: &[[u32; 2]], base: Option<Base>) -> usize {
    let span = |axis: usize| {
        let all = numbers.iter().map(|pair| pair[axis] as usize);
        all.clone().max().unwrap_or(0)
            + usize::from(base.map_or(all.min() == Some(0), |base| base == Base::Zero))
    };
    span(0).max(span(1))
}

/// Whether there are enough to fill their board.
pub fn are_whole(numbers: &[[u32; 2]], options: Options) -> bool {
    numbers.len() > 1 && numbers.len() >= options.size.unwrap_or_else(|| reach(numbers, options.base))
}

/// Pairs on lines of their own may be several boards, one after the other.
pub fn boards(line: usize, pairs: &Pairs, options: Options) -> Result<Vec<Board>> {
    let (count, order) = (pairs.numbers.len(), pairs.order.or(options.pairs));
    let n = options.size.unwrap_or_else(|| reach(&pairs.numbers, options.base));
    if options.size.is_none() && n > count.min(Puzzle::MAX_SIZE) {
        return fail(line, "these pairs do not tell the size of the board: give it (N, or --size)");
    }
    let is_several = !pairs.is_closed && count > n && !options.purpose.is_puzzle();
    if n == 0 || is_several && !count.is_multiple_of(n) {
        return fail(line, format!("the {count} pairs that start here do not make whole boards of size {n}"));
    }
    let each = if is_several { n } else { count };
    let lines = (line..).step_by(each);
    pairs
        .numbers
        .chunks(each)
        .zip(lines)
        .map(|(numbers, line)| board(line, numbers, n, order, options))
        .collect()
}

fn board(
    line: usize,
    numbers: &[[u32; 2]],
    n: usize,
    order: Option<PairOrder>,
    options: Options,
) -> Result<Board> {
    let told = |axes: &[usize]| {
        let has =
            |wanted: usize| numbers.iter().any(|pair| axes.iter().any(|&axis| pair[axis] as usize == wanted));
        options.base.or(has(0).then_some(Base::Zero)).or(has(n).then_some(Base::One))
    };
    let common = told(&[0, 1]);
    if common.is_none() && options.purpose != Purpose::Verdict {
        let cause = format!(
            "the pairs hold neither 0 nor {n}, so it is ambiguous whether they count from 0 or from 1"
        );
        return fail(line, format!("{cause}: give --base 0 or --base 1"));
    }
    // On a whole board, rows may count from 1 and columns from 0.
    let bases =
        [0, 1].map(|axis| told(&[axis]).filter(|_| numbers.len() >= n).or(common).unwrap_or(Base::One));
    let squares = |order| {
        let square = |pair: &[u32; 2]| {
            let place = |axis: usize| {
                (pair[axis] as usize).checked_sub(usize::from(bases[axis] == Base::One)).filter(|&it| it < n)
            };
            let Some((first, second)) = place(0).zip(place(1)) else {
                let from = u8::from(bases[0] == Base::One);
                return fail(
                    line,
                    format!(
                        "the pair {} {} is off a board of size {n} that counts from {from}",
                        pair[0], pair[1]
                    ),
                );
            };
            Ok(if order == PairOrder::RowColumn {
                Square::new(first, second)
            } else {
                Square::new(second, first)
            })
        };
        let mut squares = numbers.iter().map(square).collect::<Result<Vec<_>>>()?;
        squares.sort_unstable();
        squares.dedup();
        if squares.len() < numbers.len() && options.purpose.is_verdict() {
            return fail(line, "two of these pairs are the same square");
        }
        Result::Ok(squares)
    };
    let taken = order.unwrap_or(PairOrder::RowColumn);
    let (queens, form) = (squares(taken)?, Form::Pairs(taken, bases[1]));
    let has_two_orders = order.is_none() && queens != squares(PairOrder::ColumnRow)?;
    if has_two_orders && !matches!(options.purpose, Purpose::Count | Purpose::Verdict) {
        let cause =
            "these are pairs of coordinates, and it is ambiguous whether the row or the column comes first";
        return fail(line, format!("{cause}: give --pairs row,column or --pairs column,row"));
    }
    let reading = Reading { form, is_guess: has_two_orders || common.is_none(), ..Reading::default() };
    Ok(Board { n, squares: queens, line, reading, ..Board::default() })
}
