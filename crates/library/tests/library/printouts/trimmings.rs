//! What a program prints besides its boards.

use crate::printouts::program::Program;
use crate::printouts::words::LOG_PREFIXES;

impl Program {
    /// Whether it added one.
    pub fn add_total(&mut self, text: &mut String, is_wrong: bool) -> bool {
        if !self.dice.percent(if self.boards.len() > 1 { 65 } else { 15 }) {
            return false;
        }
        // A bare number could be one of a board's, and a wrong one could be the size.
        let may_be_bare = !(self.dice.had("a number a line") || is_wrong && self.total == self.n);
        let total = if may_be_bare && self.dice.has(20, "bare total") {
            self.total.to_string()
        } else {
            let total = self.say(self.words.totals);
            self.painted(total)
        };
        let gap = self.dice.favour(&["", "\n"]);
        *text = match self.dice.habit(&[(1, "total above"), (3, "total below")]) {
            "total above" => format!("{total}\n{gap}{text}"),
            _ => format!("{text}{gap}{total}\n"),
        };
        true
    }

    pub fn add_remarks(&mut self, text: &mut String) {
        if self.dice.has(30, "statistics") {
            let (first, count) = (self.dice.below(self.words.statistics.len()), self.dice.favour(&[1, 2, 3]));
            for phrase in self.words.statistics[first..].iter().take(count) {
                *text += &(self.fill(phrase) + "\n");
            }
        }
        if self.dice.has(25, "title") {
            let (title, rule) = (self.say(self.words.titles), self.rule(text));
            let pattern = self.dice.favour(&["{}\n", "{}\n\n", "{}\n{rule}\n", "{rule}\n{}\n{rule}\n\n"]);
            text.insert_str(0, &pattern.replace("{rule}", &rule).replace("{}", &self.painted(title)));
        }
    }

    pub fn add_prompt(&mut self, text: &mut String) {
        if !self.dice.percent(25) {
            return;
        }
        let prompt = self.dice.favour(self.words.prompts);
        // Redirected output lacks what was typed. There a lone number would pass for the answer.
        let starts_with_number = text
            .lines()
            .next()
            .is_some_and(|line| line.trim().parse::<isize>().is_ok_and(|number| number < 1000));
        let open = if starts_with_number { 0 } else { 4 };
        let rest = match self.dice.habit(&[
            (4, "prompt and answer"),
            (1, "answer under prompt"),
            (2, "prompt alone"),
            (open, "prompt with no line end"),
        ]) {
            "prompt and answer" => format!("{}\n", self.n),
            "answer under prompt" => {
                format!("\n{}\n{}", self.n, if self.dice.had("a number a line") { "\n" } else { "" })
            }
            "prompt alone" if starts_with_number => "\n\n".into(),
            "prompt alone" => "\n".into(),
            _ => String::new(),
        };
        text.insert_str(0, &format!("{prompt}{rest}"));
    }

    pub fn logged(&mut self, text: &str) -> String {
        let (prefix, mut time) = (self.dice.favour(LOG_PREFIXES), self.dice.below(30_000));
        let line = |line: &str| {
            time += self.dice.below(3);
            let prefix = prefix
                .replace("{sec}", &format!("{:02}", time / 1000))
                .replace("{ms}", &format!("{:03}", time % 1000));
            if line.is_empty() { "\n".into() } else { format!("{prefix}{line}\n") }
        };
        text.lines().map(line).collect()
    }
}
