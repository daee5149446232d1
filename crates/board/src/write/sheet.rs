//! Any boards side by side, with their faults marked.

use std::collections::HashMap;
use std::io::{self, Write};

use super::picture;
use crate::check::{Fault, Line};
use crate::{Puzzle, Square};

/// In characters. A row of drawings is no wider, unless one alone is.
const WIDTH: usize = 80;
const GUTTER: usize = 4;

/// One board of a sheet.
#[derive(Debug)]
pub struct Card {
    /// Its queens and forbidden squares.
    pub puzzle: Puzzle,
    /// What to mark.
    pub faults: Vec<Fault>,
    /// A few plain words, with no markup.
    pub caption: String,
}

impl Card {
    fn is_at_fault(&self, queen: Square) -> bool {
        self.faults.iter().any(|fault| match *fault {
            Fault::Attack { first, second, .. } => first == queen || second == queen,
            Fault::Blocked(square) | Fault::Excluded(square) | Fault::Missing(square) => square == queen,
        })
    }

    /// The attacks that go straight from one queen to another, as a knight's and those round a torus do not.
    fn lines(&self) -> impl Iterator<Item = (Square, Square, Line)> {
        self.faults.iter().filter_map(|fault| match *fault {
            Fault::Attack { first, second, line } => {
                let (down, across) = (second.row - first.row, second.column.abs_diff(first.column));
                (down == across || down == 0 || across == 0).then_some((first, second, line))
            }
            _ => None,
        })
    }

    fn drawing(&self) -> io::Result<Vec<String>> {
        let mut marks = HashMap::new();
        for (first, second, line) in self.lines() {
            let sign = match line {
                Line::Row => '-',
                Line::Column => '|',
                _ if second.column < first.column => '/',
                _ => '\\',
            };
            let towards = |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
            let step = |at: &Square| {
                Some(Square::new(towards(at.row, second.row), towards(at.column, second.column)))
            };
            for square in std::iter::successors(Some(first), step).take_while(|&square| square != second) {
                marks
                    .entry(square)
                    .and_modify(|other| *other = if *other == sign { sign } else { '+' })
                    .or_insert(sign);
            }
        }
        marks.extend(
            self.puzzle
                .queens()
                .iter()
                .map(|&queen| (queen, if self.is_at_fault(queen) { 'X' } else { 'Q' })),
        );
        let (mut bytes, marks) = (format!("{}\n", self.caption).into_bytes(), &marks);
        let rows = (0..self.puzzle.size())
            .map(|row| (row, move |column| marks.get(&Square::new(row, column)).copied()));
        picture::drawing(&mut bytes, &self.puzzle, rows)?;
        Ok(String::from_utf8_lossy(&bytes).lines().map(String::from).collect())
    }
}

/// As text. A queen that is at fault is an X, and a line of `-`, `|`, `/` or `\` joins two that attack each other.
pub fn text(out: &mut dyn Write, cards: &[Card]) -> io::Result<()> {
    let drawings = cards.iter().map(Card::drawing).collect::<io::Result<Vec<_>>>()?;
    let width = drawings.iter().flatten().map(String::len).max().unwrap_or(0) + GUTTER;
    for (place, band) in drawings.chunks(((WIDTH + GUTTER) / width).max(1)).enumerate() {
        out.write_all(if place > 0 { b"\n" } else { b"" })?;
        for row in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            let parts =
                band.iter().map(|lines| format!("{:width$}", lines.get(row).map_or("", String::as_str)));
            writeln!(out, "{}", parts.collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

/// As one SVG picture. Queens that are at fault are red, and so are the lines of attack.
pub fn svg(out: &mut dyn Write, cards: &[Card]) -> io::Result<()> {
    const CAPTION: usize = 28;
    const MARGIN: usize = 12;
    let largest = cards.iter().map(|card| card.puzzle.size()).max().unwrap_or(0);
    let side = if cards.len() == 1 { (48 * largest).clamp(240, 960) } else { (28 * largest).clamp(200, 480) };
    let across = cards.len().saturating_sub(1).isqrt() + 1;
    let (width, height) =
        (across * (side + MARGIN) + MARGIN, cards.len().div_ceil(across) * (side + CAPTION) + MARGIN);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>Boards, with their faults in red</title>
<style>@media print {{ svg:root {{ width: 100vw; height: 100vh }} }}</style>
<rect width="{width}" height="{height}" fill="#fff"/>"##
    )?;
    for (place, card) in cards.iter().enumerate() {
        let (x, y) = (MARGIN + place % across * (side + MARGIN), CAPTION + place / across * (side + CAPTION));
        let (puzzle, units) = (&card.puzzle, card.puzzle.size().max(1));
        writeln!(
            out,
            r#"<text x="{x}" y="{}" font-family="sans-serif" font-size="13">{}</text>"#,
            y - 6,
            card.caption
        )?;
        writeln!(
            out,
            r#"<svg x="{x}" y="{y}" width="{side}" height="{side}" viewBox="0 0 {units} {units}">"#
        )?;
        picture::svg_squares(out, puzzle)?;
        for (first, second, _) in card.lines() {
            let path = format!("M{}.5 {}.5L{}.5 {}.5", first.column, first.row, second.column, second.row);
            let thickness = (units as f64 / side as f64).max(0.07);
            writeln!(
                out,
                r##"<path class="attack" stroke="#d21f1f" stroke-width="{thickness:.2}" d="{path}"/>"##
            )?;
        }
        for &queen in puzzle.queens() {
            picture::svg_piece(out, puzzle.rules().piece, queen, card.is_at_fault(queen))?;
        }
        writeln!(out, "</svg>")?;
    }
    writeln!(out, "</svg>")
}
