//! A program's boards, with their captions and what parts them.

use crate::printouts::dice::Dice;
use crate::printouts::form::{Form, join};
use crate::printouts::program::Program;
use crate::printouts::words::{COUNTERS, ORNAMENTS};
use crate::printouts::{collections, grids, lists, pairs};

impl Program {
    pub fn body(&mut self, layout: &str) -> String {
        let Self { dice, boards, n, .. } = self;
        let form = match layout {
            "lists" => lists::line(dice, *n),
            "lists over lines" => lists::lines(dice, *n),
            "grids" => grids::grid(dice, *n),
            "pairs" => pairs::line(dice),
            "pairs over lines" => pairs::lines(dice),
            "square names" => pairs::names(dice),
            "FEN" => pairs::fen(dice),
            "two forms" => two_forms(dice, *n),
            "nested" if dice.has(25, "named collection") => {
                return dice.pick(&["Solutions: ", "result = ", "Output: "]).to_string()
                    + &collections::nested(dice, boards);
            }
            "nested" => return collections::nested(dice, boards),
            "table" => return collections::table(dice, boards),
            "side by side" => return collections::side_by_side(dice, boards),
            _ => return collections::json(dice, boards, self.total),
        };
        self.one_by_one(&form)
    }

    fn one_by_one(&mut self, form: &Form) -> String {
        let shown: Vec<_> = self.boards.iter().map(form).collect();
        let is_tall = shown[0].contains('\n');
        let caption = self.caption(is_tall);
        let needs_gap =
            caption.is_empty() && (self.dice.had("a number a line") || self.dice.had("double spacing"));
        let (none, blank) = match (is_tall, caption.is_empty()) {
            _ if needs_gap => (0, 75),
            (true, true) => (3, 75),
            (true, false) => (20, 70),
            (false, _) => (85, 10),
        };
        let after = match self.dice.habit(&[(none, "no gap"), (blank, "blank lines"), (blank / 4, "rules")]) {
            "no gap" => String::new(),
            "blank lines" => self.dice.favour(&["\n", "\n", "\n\n"]).into(),
            _ => format!("\n{}{}", self.rule(&shown[0]), self.dice.favour(&["", "\n"])),
        };
        let first = usize::from(caption.contains("{b}") || self.dice.percent(92));
        let entry = |(index, board): (usize, &String)| {
            format!("{}{board}{after}", self.fill(&caption).replace("{i}", &index.to_string()))
        };
        join((first..).zip(&shown).map(entry), "\n")
    }

    /// With the space or line end that follows it.
    fn caption(&mut self, is_tall: bool) -> String {
        let (above, before) = match is_tall {
            true if self.dice.had("short form first") => (40, 40),
            true => (60, 0),
            false => (12, 40),
        };
        let place = self.dice.habit(&[
            (40, "no caption"),
            (above, "caption above"),
            (before, "caption before"),
            (before / 3, "counter before"),
        ]);
        let is_numbered = self.dice.percent(if self.boards.len() > 1 { 85 } else { 20 });
        let phrase = self.dice.favour(if is_numbered { self.words.numbered } else { self.words.unnumbered });
        match place {
            "no caption" => String::new(),
            "counter before" => format!("{} ", self.dice.favour(COUNTERS)),
            // A number at its end would run into the board's.
            "caption before" if phrase.ends_with('}') => self.painted(format!("{phrase}:")) + " ",
            "caption before" => self.painted(phrase.into()) + self.dice.favour(&[" ", " ", "  ", "\t"]),
            _ if self.dice.has(15, "ornate caption") => {
                let phrase = if is_numbered && self.dice.percent(20) {
                    "{i}"
                } else {
                    phrase.trim_end_matches([':', ' '])
                };
                let ornament = self.dice.favour(ORNAMENTS);
                self.painted(ornament.replace("{}", phrase)) + "\n"
            }
            _ => self.painted(phrase.into()) + self.dice.weigh(&[(8, "\n"), (1, " \n"), (1, "\n\n")]),
        }
    }
}

/// Each board in short, and as a picture or as pairs.
fn two_forms(dice: &mut Dice, n: usize) -> Form {
    let short = match dice.habit(&[
        (14, "list and grid"),
        (4, "pairs and grid"),
        (1, "names and grid"),
        (1, "FEN and grid"),
        (1, "list and pairs"),
    ]) {
        "pairs and grid" => pairs::line(dice),
        "names and grid" => pairs::names(dice),
        "FEN and grid" => pairs::fen(dice),
        _ => lists::line(dice, n),
    };
    let long = if dice.had("list and pairs") { pairs::lines(dice) } else { grids::grid(dice, n) };
    let label =
        if dice.percent(35) { dice.pick(&["Positions: ", "Queens: ", "Solution: ", "state = "]) } else { "" };
    let between = dice.weigh(&[(7, "\n"), (2, "\n\n"), (1, "\nBoard:\n")]);
    if dice.has(30, "short form last") {
        return Box::new(move |board| format!("{}\n{label}{}", long(board), short(board)));
    }
    dice.habits.push("short form first");
    Box::new(move |board| format!("{label}{}{between}{}", short(board), long(board)))
}
