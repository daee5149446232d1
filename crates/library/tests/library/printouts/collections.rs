//! All of a program's boards in one structure.

use serde_json::{Value, json};

use crate::printouts::boards::{Board, queens};
use crate::printouts::dice::Dice;
use crate::printouts::form::{enclose, join, wrap};
use crate::printouts::grids::{self, MATRICES, Marks};
use crate::printouts::lists::{self, numbers};
use crate::printouts::pairs;

/// As `print(solutions)` gives them.
pub fn nested(dice: &mut Dice, boards: &[Board]) -> String {
    let base = lists::base(dice);
    let (whole, inner) = dice.favour(&[
        ("[…, …]", "[…, …]"),
        ("[…, …]", "[…, …]"),
        ("[…,\n …]", "[…, …]"),
        ("[…,…]", "[…,…]"),
        ("[…, …]", "(…, …)"),
        ("[\n  …,\n  …\n]", "[ …, … ]"),
        ("… … ", "[… … ]"),
        ("[… …]", "[… …]"),
        ("[…\n …]", "[… …]"),
        ("(… …)", "(… …)"),
        ("{…, …}", "(…, …)"),
        ("List(…, …)", "List(…, …)"),
        ("{…, …}", "{…, …}"),
    ]);
    let text = match dice.habit(&[(6, "nested lists"), (3, "nested grids"), (1, "nested pairs")]) {
        "nested lists" => enclose(whole, boards.iter().map(|board| enclose(inner, numbers(board, base)))),
        "nested grids" => {
            let flat: Vec<_> = MATRICES.iter().filter(|matrix| !matrix[0].contains('\n')).collect();
            let &[rows, row, queen, empty] = dice.favour(&flat);
            let whole = dice.pick(&[rows, rows, "[…,\n …]"]);
            enclose(whole, boards.iter().map(|board| Marks::plain(queen, empty).write(board, rows, row)))
        }
        _ => enclose(
            "[…, …]",
            boards.iter().map(|board| enclose("[…, …]", pairs::each(board, "({r}, {c})", base))),
        ),
    };
    if !text.contains('\n') && dice.has(10, "wrapped at 80") { wrap(&text, 80) } else { text }
}

/// A row for each board, under a header.
pub fn table(dice: &mut Dice, boards: &[Board]) -> String {
    let (n, base) = (boards[0].len(), lists::base(dice));
    let kind = dice.habit(&[(4, "CSV"), (2, "aligned table"), (2, "data frame"), (2, "ruled table")]);
    let is_frame = kind == "data frame";
    let (name, first) = if is_frame {
        ("{}", 0)
    } else {
        (dice.pick(&["Q{}", "q{}", "row{}", "R{}", "col_{}", "Row {}"]), dice.pick(&[base, 1]))
    };
    let mut rows =
        vec![(first..n + first).map(|row| name.replace("{}", &row.to_string())).collect::<Vec<_>>()];
    rows.extend(boards.iter().map(|board| numbers(board, base).map(|number| number.to_string()).collect()));
    if is_frame || dice.has(60, "index column") {
        rows[0]
            .insert(0, if is_frame { "" } else { dice.pick(&["solution", "id", "#", "No.", "Sol"]) }.into());
        for (index, row) in (usize::from(!is_frame)..).zip(&mut rows[1..]) {
            row.insert(0, index.to_string());
        }
    }
    let (pattern, width) = match kind {
        "CSV" => (dice.favour(&["…,…", "…,…", "…;…", "…\t…"]), 0),
        "ruled table" => ("| … | … |", 8),
        _ => ("… …", if is_frame { 3 } else { 8 }),
    };
    let mut lines: Vec<_> =
        rows.iter().map(|row| enclose(pattern, row.iter().map(|cell| format!("{cell:>width$}")))).collect();
    if kind == "ruled table" {
        lines.insert(1, enclose(dice.pick(&["|…|…|", "+…+…+"]), vec!["-".repeat(width + 2); rows[0].len()]));
    }
    join(lines, "\n")
}

pub fn side_by_side(dice: &mut Dice, boards: &[Board]) -> String {
    let form = grids::rows(dice, &["… …", "……"], false);
    let (across, gap) = (dice.pick(&[2, 3, 4]), dice.pick(&["    ", "   ", "\t", "  |  "]));
    let band = |boards: &[Board]| {
        let grids: Vec<_> = boards.iter().map(&form).collect();
        let mut grids: Vec<_> =
            grids.iter().map(|grid| grid.lines().filter(|line| !line.is_empty())).collect();
        join(boards[0].iter().map(|_| join(grids.iter_mut().filter_map(Iterator::next), gap)), "\n")
    };
    join(boards.chunks(across).map(band), "\n\n")
}

/// A document or JSON lines. `total` is stated if [`JSON_TOTAL`] is among the habits afterwards.
pub fn json(dice: &mut Dice, boards: &[Board], total: usize) -> String {
    let (n, base) = (boards[0].len(), lists::base(dice));
    let shape = dice.habit(&[
        (5, "JSON lists"),
        (2, "JSON strings"),
        (1, "JSON matrices"),
        (1, "JSON pairs"),
        (2, "JSON squares"),
    ]);
    let (row_key, column_key) = dice.favour(&[("row", "col"), ("row", "column"), ("y", "x"), ("r", "c")]);
    let value = |board: &Board| -> Value {
        let squares = queens(board).map(|(row, column)| (row + base, column + base));
        match shape {
            "JSON lists" => numbers(board, base).collect(),
            "JSON strings" => {
                Marks::plain("Q", ".").cells(board).iter().map(|cells| cells.concat()).collect()
            }
            "JSON matrices" => board
                .iter()
                .map(|&queen| (0..n).map(|column| u8::from(queen == Some(column))).collect::<Value>())
                .collect(),
            "JSON pairs" => squares.map(|square| json!(square)).collect(),
            _ => squares.map(|(row, column)| json!({ row_key: row, column_key: column })).collect(),
        }
    };
    let key = dice.pick(&["queens", "board", "solution", "positions", "placement"]);
    let (id, size) = (dice.pick(&["id", "index", "number"]), dice.favour(&["n", "size", "N", "board_size"]));
    let record = |(index, board)| json!({ id: index + 1, size: n, key: value(board) });
    let records = || boards.iter().enumerate().map(record);
    let one = if boards.len() == 1 { 8 } else { 0 };
    let mut document = match dice.habit(&[
        (3, "JSON lines"),
        (2, "JSON array"),
        (4, "JSON object"),
        (1, "JSON records"),
        (one, "JSON of one board"),
    ]) {
        "JSON lines" => return join(records(), "\n"),
        "JSON array" => boards.iter().map(value).collect(),
        "JSON object" => json!({ size: n, "solutions": boards.iter().map(value).collect::<Value>() }),
        "JSON records" => json!({ "solutions": records().collect::<Value>() }),
        _ => json!({ size: n, key: value(&boards[0]), "solved": true }),
    };
    if document.get("solutions").is_some() && dice.has(60, JSON_TOTAL) {
        document[dice.pick(&["count", "total", "num_solutions", "totalSolutions"])] = total.into();
    }
    if document.is_object() && dice.has(35, "JSON statistics") {
        document[dice.pick(&["elapsed_ms", "nodes", "steps"])] = dice.below(3000).into();
    }
    match dice.below(3) {
        0 => format!("{document:#}"),
        1 => document.to_string().replace(',', ", ").replace(':', ": "),
        _ => document.to_string(),
    }
}

pub const JSON_TOTAL: &str = "total in JSON";
