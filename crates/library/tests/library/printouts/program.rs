//! Gives a program its habits, and has it print.

use crate::printouts::boards::{self, Board, Truth};
use crate::printouts::collections;
use crate::printouts::dice::Dice;
use crate::printouts::form::paint;
use crate::printouts::words::{self, SURROUNDINGS, Words};

pub struct Printout {
    pub text: String,
    pub truth: Truth,
    /// The first is how it writes its boards.
    pub habits: Vec<&'static str>,
}

pub struct Program {
    pub dice: Dice,
    pub words: &'static Words,
    pub n: usize,
    pub boards: Vec<Board>,
    /// What it gives as the total, if it gives one.
    pub total: usize,
    /// Of its captions and its total.
    colour: Option<&'static str>,
}

pub fn printout(seed: u64) -> Printout {
    let mut dice = Dice::new(seed);
    let layout = dice.habit(&[
        (22, "lists"),
        (2, "lists over lines"),
        (34, "grids"),
        (5, "pairs"),
        (5, "pairs over lines"),
        (2, "square names"),
        (1, "FEN"),
        (13, "two forms"),
        (7, "nested"),
        (3, "table"),
        (1, "side by side"),
        (5, "JSON"),
    ]);
    let boards = boards::choose(&mut dice);
    let (n, words) = (boards[0].len(), words::language(&mut dice));
    let colour = dice.has(6, "coloured words").then(|| dice.pick(&["1", "32", "1;36", "0;33"]));
    let mut program = Program { dice, words, n, total: boards.len(), boards, colour };
    let (text, is_total_wrong) = program.print(layout);
    Printout { text, truth: Truth::of(&program.boards, is_total_wrong), habits: program.dice.habits }
}

impl Program {
    /// The text, and whether it states a wrong total.
    fn print(&mut self, layout: &str) -> (String, bool) {
        let is_wrong = self.choose_total();
        let mut text = self.body(layout) + "\n";
        let is_file = layout == "JSON" || self.dice.had("CSV");
        let mut has_total = self.dice.had(collections::JSON_TOTAL);
        if !is_file || self.dice.percent(10) {
            has_total |= self.add_total(&mut text, is_wrong);
            self.add_remarks(&mut text);
            if self.dice.has(4, "log prefixes") {
                text = self.logged(&text);
            } else {
                self.add_prompt(&mut text);
            }
            if self.dice.has(5, "terminal") {
                let [before, after] = self.dice.pick(SURROUNDINGS).map(|phrase| self.fill(phrase));
                text = format!("{before}\n{text}\n{after}\n").trim_start_matches('\n').into();
            }
        }
        self.dice.habits.extend((is_wrong && has_total).then_some("wrong total"));
        if self.dice.has(10, "no last line end") {
            text.truncate(text.trim_end_matches('\n').len());
        }
        if self.dice.has(12, "CRLF") {
            text = text.replace('\n', "\r\n");
        }
        (text, is_wrong && has_total)
    }

    /// Whether it is wrong.
    fn choose_total(&mut self) -> bool {
        let shown = self.boards.len();
        if !self.dice.had("all") {
            self.total = boards::total(self.n).filter(|_| self.dice.percent(50)).unwrap_or(shown);
        } else if self.dice.percent(10) {
            self.total = self.dice.pick(&[shown + 1, shown - 1, 2 * shown, shown / 2, 0]);
            return true;
        }
        false
    }

    pub fn fill(&mut self, phrase: &str) -> String {
        let seconds = format!("0.{:03}", self.dice.below(1000));
        let limit = self.dice.pick(&[12, 200, 20_000]);
        let numbers = [
            ("{n}", self.n),
            ("{t}", self.total),
            ("{b}", self.boards.len()),
            ("{x}", self.dice.below(limit)),
        ];
        numbers.iter().fold(phrase.replace("{s}", &seconds), |text, (name, number)| {
            text.replace(name, &number.to_string())
        })
    }

    pub fn say(&mut self, phrases: &[&'static str]) -> String {
        let phrase = self.dice.favour(phrases);
        self.fill(phrase)
    }

    pub fn painted(&self, text: String) -> String {
        self.colour.map(|code| paint(code, &text)).unwrap_or(text)
    }

    /// Too long to be taken for a row, if it is made of what may mark a square.
    pub fn rule(&mut self, sample: &str) -> String {
        let mark = self.dice.favour(&["-", "=", "*", "_", "#", "─", "~"]);
        mark.repeat(if sample.contains(mark) {
            50
        } else {
            self.dice.pick(&[3, 8, 10, 16, 20, 30, 40, 2 * self.n])
        })
    }
}
