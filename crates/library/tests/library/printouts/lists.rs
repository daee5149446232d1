//! A board as the list of its columns.

use crate::printouts::boards::Board;
use crate::printouts::dice::Dice;
use crate::printouts::form::{Form, enclose, join, wrap};

const BARE: &[&str] = &[
    "… …",
    "… … ",
    "…, …",
    "…,…",
    "…\t…",
    "…  …",
    "…\t…\t",
    " … …",
    "…;…",
    "…, …, ",
    "…-…",
    "… | …",
    "… -> …",
];
const BRACKETED: &[&str] = &[
    "[…, …]",
    "[…, …]",
    "[…,…]",
    "(…, …)",
    "[… …]",
    "[ …, … ]",
    "[… … ]",
    "[ … … ]",
    "{…, …}",
    "(… …)",
    "(…,…)",
    "{…,…}",
    "[…; …]",
    "<…, …>",
    "{ …, … }",
    "|…|…|",
];
const OF_A_LANGUAGE: &[&str] = &[
    "[1] … …",
    "array([…, …])",
    "List(…, …)",
    "Vector(…, …)",
    "[|…; …|]",
    "#(… …)",
    "Qs = […, …] ;",
    "q = […, …];",
    "Some([…, …])",
    "Just […,…]",
    "tensor([…, …])",
    "     …     …",
    "[np.int64(…), np.int64(…)]",
    "['…', '…']",
    "deque([…, …])",
    "[….0, ….0]",
    "[…. ….]",
    "ArrayBuffer(…, …)",
];

/// The numbers of a list. A row without a queen has the number before the first.
pub fn numbers(board: &Board, base: usize) -> impl Iterator<Item = isize> {
    board.iter().map(move |column| column.map_or(-1, |column| column as isize) + base as isize)
}

pub fn base(dice: &mut Dice) -> usize {
    dice.has(45, "from 1").into()
}

/// A list on one line.
pub fn line(dice: &mut Dice, n: usize) -> Form {
    let base = base(dice);
    let has_minus = base == 0 && dice.had("queen missing");
    let packed = if n + base <= 10 && !has_minus { 6 } else { 0 };
    let (pattern, width) = match dice.habit(&[
        (32, "bare list"),
        (42, "bracketed list"),
        (12, "a language's array"),
        (8, "padded list"),
        (packed, "packed digits"),
    ]) {
        "bare list" => {
            (Some(dice.favour(BARE)).filter(|&bare| !(has_minus && bare == "…-…")).unwrap_or(BARE[0]), 0)
        }
        "bracketed list" => (dice.favour(BRACKETED), 0),
        "a language's array" => (dice.favour(OF_A_LANGUAGE), 0),
        "padded list" => {
            dice.pick(&[("… …", 2), ("……", 3), ("……", 4), ("……", 5), ("[… …]", 2), ("[…, …]", 2)])
        }
        _ => ("……", 0),
    };
    let has_zeros = width == 2 && dice.has(15, "leading zeros");
    let pad = move |number| if has_zeros { format!("{number:02}") } else { format!("{number:width$}") };
    Box::new(move |board| enclose(pattern, numbers(board, base).map(pad)))
}

/// A list over several lines.
pub fn lines(dice: &mut Dice, n: usize) -> Form {
    let base = base(dice);
    let wrapped = if n > 6 { 3 } else { 0 };
    match dice.habit(&[
        (3, "a number a line"),
        (3, "pretty array"),
        (1, "print_r"),
        (wrapped, "wrapped list"),
    ]) {
        "a number a line" => Box::new(move |board| join(numbers(board, base), "\n")),
        "pretty array" => {
            let pattern = dice.pick(&["[\n    …,\n    …,\n]", "[\n  …,\n  …\n]"]);
            Box::new(move |board| enclose(pattern, numbers(board, base)))
        }
        "print_r" => Box::new(move |board| {
            let entries =
                numbers(board, base).enumerate().map(|(row, column)| format!("[{row}] => {column}"));
            enclose("Array\n(\n    …\n    …\n)", entries)
        }),
        _ if dice.percent(50) => Box::new(move |board| wrap(&enclose("[…, …]", numbers(board, base)), 2 * n)),
        // As Node.js does it.
        _ => Box::new(move |board| {
            let numbers: Vec<_> = numbers(board, base).collect();
            enclose("[\n  …,\n  …\n]", numbers.chunks(n.div_ceil(2)).map(|half| join(half, ", ")))
        }),
    }
}
