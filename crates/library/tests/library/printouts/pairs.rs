//! A board as the squares of its queens.

use crate::printouts::boards::{Board, queens};
use crate::printouts::dice::Dice;
use crate::printouts::form::{Form, enclose, join, letter};
use crate::printouts::lists;

// In these, `{r}` is a row, `{c}` a column and `{k}` the queen's number, from 1.
const TUPLES: &[(&str, &str)] = &[
    ("[…, …]", "({r}, {c})"),
    ("… … ", "({r}, {c})"),
    ("… …", "({r},{c})"),
    ("…, …", "({r}, {c})"),
    ("[…, …]", "[{r}, {c}]"),
    ("[…,…]", "({r},{c})"),
    ("……", "({r},{c})"),
    ("{…, …}", "({r}, {c})"),
    ("… …", "[{r},{c}]"),
    ("(…, …)", "({r}, {c})"),
    ("(… …)", "({r} {c})"),
    ("… …", "{r},{c}"),
    ("List(…, …)", "({r},{c})"),
    ("[… …]", "{{r} {c}}"),
    ("(… …)", "({r} . {c})"),
    ("[…, …]", "{r}/{c}"),
    ("[…, …]", "{r}-{c}"),
    ("…; …", "{r},{c}"),
];
const MAPS: &[(&str, &str)] = &[
    ("{…, …}", "{r}: {c}"),
    ("{…, …}", "{r}={c}"),
    ("{…, …}", "'Q{k}': {c}"),
    ("… …", "Q{k}={c}"),
    ("…, …", "{r}->{c}"),
    ("{…, …}", "{r}=>{c}"),
    ("map[… …]", "{r}:{c}"),
    ("Map(…, …)", "{r} -> {c}"),
    ("{ …, … }", "'{r}': {c}"),
    ("…, …", "x{r} = {c}"),
];
const PREDICATES: &[(&str, &str)] = &[
    ("… …", "queen({r},{c})"),
    ("… …", "q({r},{c})"),
    ("[…, …]", "Queen(row={r}, col={c})"),
    ("[…, …]", "Position(x={c}, y={r})"),
    ("[…, …]", "pos({r}, {c})"),
    ("… …", "Q({r},{c})"),
    ("[…, …]", "{'row': {r}, 'col': {c}}"),
    ("[…, …]", "Queen { col: {c}, row: {r} }"),
];
const SENTENCES: &[&str] = &[
    "Queen at ({r}, {c})",
    "Row {r}, Column {c}",
    "Queen {k}: row {r}, column {c}",
    "Queen placed at row {r}, column {c}",
    "Row {r}: Column {c}",
    "Queen {k} is at ({r}, {c})",
    "Row {r} -> Col {c}",
    "Queen {k} -> column {c}",
    "Place a queen in column {c} of row {r}.",
    "row={r} col={c}",
    "Q{k}: ({r},{c})",
    "Reina en fila {r}, columna {c}",
    "Reina {k}: fila {r}, columna {c}",
    "Dame in Zeile {r}, Spalte {c}",
    "Reine en ligne {r}, colonne {c}",
    "Rainha na linha {r}, coluna {c}",
    "Regina in riga {r}, colonna {c}",
    "Ферзь: строка {r}, столбец {c}",
    "第{r}行第{c}列",
    "Hetman: wiersz {r}, kolumna {c}",
    "{r}行目: {c}列",
    "{r}행 {c}열",
];
const SHORT: &[&str] = &[
    "({r}, {c})",
    "{r} {c}",
    "{r},{c}",
    "({r},{c})",
    "{r}: {c}",
    "{r} -> {c}",
    "[{r}, {c}]",
    "{r}\t{c}",
    "x[{r}] = {c}",
    "queen({r},{c}).",
];

/// Each queen, written as `pattern` shows.
pub fn each(board: &Board, pattern: &str, base: usize) -> Vec<String> {
    let fill = |(row, column): (usize, usize)| {
        let numbers = [("{r}", row + base), ("{c}", column + base), ("{k}", row + 1)];
        numbers
            .iter()
            .fold(pattern.to_string(), |text, (name, number)| text.replace(name, &number.to_string()))
    };
    queens(board).map(fill).collect()
}

/// Pairs on one line.
pub fn line(dice: &mut Dice) -> Form {
    let base = lists::base(dice);
    let (whole, pair) = match dice.habit(&[(6, "tuples"), (2, "map"), (2, "predicates")]) {
        "tuples" => dice.favour(TUPLES),
        "map" => dice.favour(MAPS),
        _ => dice.favour(PREDICATES),
    };
    // As a set or a solver gives them.
    let is_unordered = dice.has(12, "pairs out of order");
    Box::new(move |board| {
        let mut pairs: Vec<_> = queens(board).zip(each(board, pair, base)).collect();
        pairs.sort_by_key(|&((row, column), _)| if is_unordered { column } else { row });
        enclose(whole, pairs.iter().map(|pair| &pair.1))
    })
}

/// A line for each queen.
pub fn lines(dice: &mut Dice) -> Form {
    let base = lists::base(dice);
    let pattern = match dice.habit(&[(6, "sentences"), (4, "a pair a line")]) {
        "sentences" => dice.favour(SENTENCES),
        _ => dice.favour(SHORT),
    };
    let pattern = format!("{}{pattern}", dice.weigh(&[(8, ""), (2, "  "), (1, "- ")]));
    Box::new(move |board| join(each(board, &pattern, base), "\n"))
}

/// Such as `a2 b4 c1 d3`.
pub fn names(dice: &mut Dice) -> Form {
    let (whole, name) = dice.favour(&[
        ("… …", "{}"),
        ("…, …", "{}"),
        ("[…, …]", "'{}'"),
        ("[…, …]", "{}"),
        ("… …", "Q{}"),
        ("…,…", "{}"),
        ("…\n…", "Queen on {}"),
    ]);
    let (is_upper, is_from_top, is_by_file) =
        (name != "Q{}" && dice.percent(30), dice.percent(40), dice.percent(50));
    Box::new(move |board| {
        let rank = |row| if is_from_top { row + 1 } else { board.len() - row };
        let mut names: Vec<_> =
            queens(board).map(|(row, column)| format!("{}{}", letter(column), rank(row))).collect();
        if is_by_file {
            names.sort();
        }
        enclose(
            whole,
            names.iter().map(|square| {
                name.replace("{}", &if is_upper { square.to_uppercase() } else { square.clone() })
            }),
        )
    })
}

pub fn fen(dice: &mut Dice) -> Form {
    let pattern = dice.pick(&["…/…", "…/… w - - 0 1", "FEN: …/…", "FEN: …/… w - - 0 1"]);
    let queen = dice.favour(&["Q", "q"]);
    let run = |length: usize| if length == 0 { String::new() } else { length.to_string() };
    Box::new(move |board| {
        let n = board.len();
        let rank = |column: &Option<usize>| {
            column.map_or(run(n), |column| run(column) + queen + &run(n - 1 - column))
        };
        enclose(pattern, board.iter().map(rank))
    })
}
