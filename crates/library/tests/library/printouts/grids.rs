//! A board as a picture.

use crate::printouts::boards::{Board, queens};
use crate::printouts::dice::Dice;
use crate::printouts::form::{Form, enclose, join, letter, paint};

/// A queen, and an empty square.
const MARKS: &[(&str, &str)] = &[
    ("Q", "-"),
    ("Q", "_"),
    ("Q", "*"),
    ("X", "."),
    ("Q", "x"),
    ("Q", "0"),
    ("♛", "."),
    ("Q", "#"),
    ("X", "-"),
    ("*", "."),
    ("Q", "X"),
    ("♕", "·"),
    ("X", "O"),
    ("#", "."),
    ("q", "."),
    ("D", "."),
    ("R", "-"),
    ("Q", "o"),
    ("Q", "+"),
    ("♛", "□"),
    ("O", "."),
    ("1", "."),
    ("X", "_"),
    ("■", "□"),
    ("@", "."),
    ("x", "o"),
    ("●", "○"),
    ("*", "-"),
    ("Ф", "."),
    ("H", "."),
];
const EMOJI: &[(&str, &str)] =
    &[("👑", "⬜"), ("👸", "⬛"), ("♛", "⬜"), ("🟥", "⬜"), ("👑", "▫️"), ("Ｑ", "．"), ("后", "＋")];
/// A queen, a light square and a dark one.
const CHEQUERS: &[[&str; 3]] = &[
    ["Q", ".", "#"],
    ["♛", "□", "■"],
    ["👑", "⬜", "⬛"],
    ["Q", "░", "▓"],
    ["Q", ".", ":"],
    ["Q", "-", "+"],
    ["♕", "◻", "◼"],
];
/// All the rows, one row, a queen and an empty square.
pub const MATRICES: &[[&str; 4]] = &[
    ["…\n…", "[…, …]", "1", "0"],
    ["[…\n …]", "[… …]", "1", "0"],
    ["[…, …]", "'……'", "Q", "."],
    ["…\n…", "[…, …]", "'Q'", "'.'"],
    ["[…, …]", "[…, …]", "1", "0"],
    ["[…,\n …]", "[…, …]", "1", "0"],
    ["[…\n …]", "[… …]", "1.", "0."],
    ["[…, …]", "……", "Q", "."],
    ["…\n…", "[…, …]", "Q", "."],
    ["[…,…]", "\"……\"", "Q", "."],
    ["[\n  …,\n  …\n]", "[ …, … ]", "1", "0"],
    ["[ …, … ]", "'……'", "Q", "."],
    ["…\n…", "[…, …]", "true", "false"],
    ["array([…,\n       …])", "[…, …]", "1", "0"],
    ["[…\n …]", "[… …]", "'Q'", "'-'"],
    ["…\n…", "[…, …]", "True", "False"],
    ["[… …]", "[… …]", "1", "0"],
    ["[…\n …]", "[… …]", " True", "False"],
    ["{…,\n …}", "{…, …}", "1", "0"],
];

type Cells = Vec<Vec<String>>;

/// What stands on each square.
#[derive(Clone, Copy)]
pub struct Marks {
    /// A queen, in which `{k}` is its number, then a light square and a dark one.
    marks: [&'static str; 3],
    colour: Option<&'static str>,
    /// The program's list gives each column's row.
    is_turned: bool,
}

impl Marks {
    pub fn plain(queen: &'static str, empty: &'static str) -> Self {
        Self { marks: [queen, empty, empty], colour: None, is_turned: false }
    }

    pub fn cells(self, board: &Board) -> Cells {
        let n = board.len();
        let mut cells: Cells = (0..n)
            .map(|row| (0..n).map(|column| self.marks[1 + (row + column) % 2].into()).collect())
            .collect();
        for (index, other) in queens(board) {
            let queen = self.marks[0].replace("{k}", &(index + 1).to_string());
            let (row, column) = if self.is_turned { (other, index) } else { (index, other) };
            cells[row][column] = self.colour.map_or(queen.clone(), |code| paint(code, &queen));
        }
        cells
    }

    pub fn write(self, board: &Board, whole: &str, row: &str) -> String {
        enclose(whole, self.cells(board).iter().map(|cells| enclose(row, cells)))
    }
}

fn marks(dice: &mut Dice, may_be_blank: bool) -> Marks {
    let twice = |(queen, empty)| [queen, empty, empty];
    let marks = match dice.habit(&[
        (32, "Q and dot"),
        (20, "1 and 0"),
        (36, "other marks"),
        (3, "emoji"),
        (5, "chequered"),
        (if may_be_blank { 100 } else { 0 }, "blank squares"),
    ]) {
        "Q and dot" => twice(("Q", ".")),
        "1 and 0" => twice(("1", "0")),
        "other marks" => twice(dice.favour(MARKS)),
        "emoji" => twice(dice.favour(EMOJI)),
        "chequered" => dice.favour(CHEQUERS),
        _ => twice((dice.favour(&["Q", "♛", "X", "*"]), " ")),
    };
    let colour = dice.has(8, "coloured queens").then(|| dice.pick(&["31", "1;32", "93", "38;5;208"]));
    Marks { marks, colour, is_turned: is_turned(dice) }
}

fn is_turned(dice: &mut Dice) -> bool {
    // Squares say which way round they are, where a list does not.
    let has_squares =
        ["pairs and grid", "names and grid", "FEN and grid"].iter().any(|habit| dice.had(habit));
    !has_squares && dice.has(20, "a row for each column")
}

pub fn grid(dice: &mut Dice, n: usize) -> Form {
    match dice.habit(&[
        (42, "spaced grid"),
        (16, "packed grid"),
        (5, "barred grid"),
        (10, "boxed grid"),
        (3, "framed grid"),
        (7, "grid with coordinates"),
        (14, "matrix"),
        (1, "R's matrix"),
        (2, "numbered queens"),
    ]) {
        "spaced grid" => {
            rows(dice, &["… …", "… … ", " …  … ", "…  …", "…\t…\t", "  … …", "…,…", "…   …"], false)
        }
        "packed grid" => rows(dice, &["……"], false),
        "barred grid" => rows(dice, &["|…|…|", "| … | … |", "[…][…]", "[…] […] ", "[ … ][ … ]"], true),
        "boxed grid" => boxed(dice, n),
        "framed grid" => framed(dice, n),
        "grid with coordinates" => with_coordinates(dice, n),
        "matrix" => {
            let [whole, row, queen, empty] = dice.favour(MATRICES);
            let marks = Marks { is_turned: is_turned(dice), ..Marks::plain(queen, empty) };
            Box::new(move |board| marks.write(board, whole, row))
        }
        "R's matrix" => Box::new(move |board| {
            let head = (1..=n).map(|column| format!("{:>6}", format!("[,{column}]")));
            let rows = (1..).zip(Marks::plain("     1", "     0").cells(board));
            let rows = rows.map(|(row, cells)| format!("{:>5}{}", format!("[{row},]"), cells.concat()));
            format!("     {}\n{}", join(head, ""), join(rows, "\n"))
        }),
        _ => {
            let (queen, empty) = dice.favour(&[("{k}", "0"), ("Q{k}", "."), ("{k}", "."), ("Q{k}", "--")]);
            let marks = Marks::plain(queen, empty);
            let width = queen.len() - 2 + usize::from(n > 9);
            Box::new(move |board| join(marks.cells(board).iter().map(|cells| padded(cells, width)), "\n"))
        }
    }
}

/// A picture with nothing around it.
pub fn rows(dice: &mut Dice, patterns: &[&'static str], may_be_blank: bool) -> Form {
    let (row, marks) = (dice.favour(patterns), marks(dice, may_be_blank));
    let whole = if dice.has(2, "double spacing") { "…\n\n…" } else { "…\n…" };
    Box::new(move |board| marks.write(board, whole, row))
}

fn padded(items: impl IntoIterator<Item = impl ToString>, width: usize) -> String {
    join(items.into_iter().map(|item| format!("{:>width$}", item.to_string())), " ")
}

fn boxed(dice: &mut Dice, n: usize) -> Form {
    let ([top, middle, bottom], bar, row) = dice.favour(&[
        (["+…+…+"; 3], "---", "| … | … |"),
        (["-…-…-"; 3], "---", "| … | … |"),
        (["┌…┬…┐", "├…┼…┤", "└…┴…┘"], "───", "│ … │ … │"),
        (["+…+…+"; 3], "-", "|…|…|"),
        ([" … … "; 3], "---", "| … | … |"),
        (["╔…╦…╗", "╠…╬…╣", "╚…╩…╝"], "═══", "║ … ║ … ║"),
    ]);
    let [top, middle, bottom] = [top, middle, bottom].map(|pattern| enclose(pattern, vec![bar; n]));
    let marks = marks(dice, true);
    if !dice.has(20, "box with coordinates") {
        return Box::new(move |board| marks.write(board, &format!("{top}\n…\n{middle}\n…\n{bottom}"), row));
    }
    let files = padded((0..n).map(letter), bar.chars().count());
    let whole = format!(
        "   {top}\n…\n   {middle}\n…\n   {bottom}\n{}{files}",
        if bar == "-" { "    " } else { "   " }
    );
    Box::new(move |board| {
        let ranks = (1..=n).rev().zip(marks.cells(board));
        enclose(&whole, ranks.map(|(rank, cells)| format!("{rank:2} {}", enclose(row, cells))))
    })
}

fn framed(dice: &mut Dice, n: usize) -> Form {
    let ([top, bottom], bar, row) =
        dice.favour(&[(["+……+"; 2], "-", "| … … |"), (["┌……┐", "└……┘"], "─", "│ … … │")]);
    let [top, bottom] = [top, bottom].map(|pattern| enclose(pattern, vec![bar; 2 * n + 1]));
    let marks = marks(dice, false);
    Box::new(move |board| marks.write(board, &format!("{top}\n…\n…\n{bottom}"), row))
}

fn with_coordinates(dice: &mut Dice, n: usize) -> Form {
    let (marks, base, width) = (marks(dice, false), dice.below(2), if n > 9 { 2 } else { 1 });
    let is_chess = dice.percent(45);
    let files = if is_chess { padded((0..n).map(letter), width) } else { padded(base..n + base, width) };
    let files = if dice.percent(25) { files.to_uppercase() } else { files };
    let bar = dice.favour(&[" ", " | ", "  ", ": "]);
    let head = " ".repeat(width + bar.len()) + &files;
    let whole = match dice.weigh(&[
        (6, "above"),
        (if is_chess { 6 } else { 0 }, "below"),
        (1, "both"),
        (1, "none"),
    ]) {
        "above" => format!("{head}\n…\n…"),
        "below" => format!("…\n…\n{head}"),
        "both" => format!("{head}\n…\n…\n{head}"),
        _ => "…\n…".into(),
    };
    let row = if n > 9 { " …  …" } else { "… …" };
    Box::new(move |board| {
        let label = |index| if is_chess { n - index } else { index + base };
        let rows = marks.cells(board).into_iter().enumerate();
        enclose(
            &whole,
            rows.map(|(index, cells)| format!("{:width$}{bar}{}", label(index), enclose(row, cells))),
        )
    })
}
