//! Boards to look at.

use std::io::{self, Write};

use crate::check::is_excluded;
use crate::square::file_name;
use crate::{Piece, Puzzle, Square};

pub fn is_forbidden(puzzle: &Puzzle, square: Square) -> bool {
    puzzle.blocked().binary_search(&square).is_ok() || is_excluded(puzzle, square)
}

/// Each row comes with a test of whether a column has a piece.
pub fn drawing(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    rows: impl Iterator<Item = (usize, impl Fn(usize) -> bool)>,
) -> io::Result<()> {
    let n = puzzle.size();
    let Some(last) = n.checked_sub(1) else { return Ok(()) };
    let (margin, gap) = (n.to_string().len(), " ".repeat(file_name(last).len()));
    for (row, has_piece) in rows {
        let mut line = format!("{:>margin$}", n - row);
        for column in 0..n {
            let empty = if is_forbidden(puzzle, Square::new(row, column)) { '#' } else { '.' };
            line.push_str(&gap);
            line.push(if has_piece(column) { 'Q' } else { empty });
        }
        writeln!(out, "{line}")?;
    }
    write!(out, "{:margin$}", "")?;
    (0..n).try_for_each(|column| write!(out, " {:>1$}", file_name(column), gap.len()))
}

/// Takes the row and column of each piece, from the top. A square is one unit wide. The pieces are paths,
/// so that the picture needs no font.
pub fn svg(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    rows: impl Iterator<Item = (usize, usize)>,
) -> io::Result<()> {
    const CROWN: &str =
        "M.25 .7L.13 .3L.33 .5L.36 .2L.5 .47L.64 .2L.67 .5L.87 .3L.75 .7ZM.25 .75H.75V.84H.25Z";
    const TOWER: &str = "M.27 .18H.38V.28H.45V.18H.55V.28H.62V.18H.73V.4H.65V.72H.76V.84H.24V.72H.35V.4H.27Z";
    let (n, piece) = (puzzle.size(), puzzle.rules().piece);
    let (pixels, units) = ((48 * n).clamp(48, 960), n.max(1));
    let shape = if piece == Piece::Rook { TOWER } else { CROWN };
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="0 0 {units} {units}">
<title>{piece}s on a board of size {n}</title>
<rect width="{n}" height="{n}" fill="#f0d9b5"/>"##
    )?;
    // Under the even-odd rule, stripes down and across make a chequerboard.
    write!(out, r##"<path fill="#b58863" fill-rule="evenodd" d=""##)?;
    for stripe in (1..n).step_by(2) {
        write!(out, "M{stripe} 0h1v{n}h-1zM0 {stripe}v1h{n}v-1z")?;
    }
    writeln!(out, r#""/>"#)?;
    for (row, queen) in rows {
        for column in (0..n).filter(|&column| is_forbidden(puzzle, Square::new(row, column))) {
            writeln!(out, r##"<rect x="{column}" y="{row}" width="1" height="1" fill="#6b6b6b"/>"##)?;
        }
        let given = puzzle.queens().binary_search(&Square::new(row, queen)).is_ok();
        let fill = if given { "#a31515" } else { "#1a1a1a" };
        writeln!(
            out,
            r#"<path class="piece" transform="translate({queen} {row})" fill="{fill}" d="{shape}"/>"#
        )?;
    }
    write!(out, "</svg>")
}
