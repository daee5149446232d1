//! Squares as two numbers, with a sign between them or with names: `1 --> 2`, `1/4`, `row 1, column 2`.

use super::bare::QUOTES;
use crate::read::item::{Pairs, Written};
use crate::reading::PairOrder;

pub const NO_BLOCKS: &str = "blocked squares cannot be read from pairs or names; draw a grid with # on them, or name them with --block";

pub const UNPLACED: &str =
    "a queen here has no square, which pairs cannot say; leave it out and give the size (N, or --size)";

/// What programs print where they have no value.
const PLACEHOLDERS: [&str; 9] = ["-1", "none", "null", "nil", "na", "nan", "undefined", "unplaced", "?"];

const SIGNS: [&str; 10] = [":", "=", "->", "-->", "=>", "|->", "→", "↦", "/", "-"];
const ROWS: [&str; 3] = ["row", "r", "line"];
const COLUMNS: [&str; 3] = ["column", "col", "c"];

/// The words that a sentence about one queen may have besides.
const OTHER_WORDS: [&str; 20] = [
    "queen", "q", "queens", "x", "y", "board", "pos", "position", "at", "in", "on", "is", "a", "the", "and",
    "to", "placed", "place", "goes", "no",
];

#[derive(Clone, Copy, PartialEq)]
enum Atom<'a> {
    Number(u32),
    Word(&'a str),
    Sign(&'a str),
}

/// Spaces, commas and quotes only part them.
fn atoms(mut text: &str) -> impl Iterator<Item = Atom<'_>> + Clone {
    let is_space =
        |letter: char| letter.is_whitespace() || ",;_#".contains(letter) || QUOTES.contains(&letter);
    let class = move |letter: char| (letter.is_ascii_digit(), letter.is_alphabetic(), is_space(letter));
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_space);
        let kind = class(text.chars().next()?);
        let atom;
        (atom, text) = text.split_at(text.find(|letter| class(letter) != kind).unwrap_or(text.len()));
        // With a leading zero, it is a packed row or a time.
        Some(match atom.parse().ok().filter(|_| kind.0 && (atom == "0" || !atom.starts_with('0'))) {
            Some(number) => Atom::Number(number),
            None if kind.1 => Atom::Word(atom),
            None => Atom::Sign(atom),
        })
    })
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Prolog's unbound variables, such as `_A`, are placeholders too.
pub fn is_placeholder(word: &str) -> bool {
    is_among(word, &PLACEHOLDERS)
        || word.strip_prefix('_').is_some_and(|name| name.starts_with(char::is_alphanumeric))
}

/// Whether a pair in `text` has a placeholder for its second number.
pub fn some_are_unplaced(text: &str) -> bool {
    text.match_indices([':', '=', '>', '/']).any(|(at, _)| {
        let value = text[at + 1..]
            .trim_start()
            .split([' ', ',', ';', '\n', ':', '=', '>', '/'])
            .next()
            .unwrap_or_default();
        let key = text[..at].trim_end_matches([' ', '-', '=', '"', '\'']);
        key.ends_with(|letter: char| letter.is_ascii_digit()) && is_placeholder(value)
    })
}

/// Whether `text` is like `Row 4: None` or `Queen 5 not placed`.
pub fn is_unplaced(text: &str) -> bool {
    let text = text.trim_end_matches([' ', '.', ',']);
    let last = text.rsplit([' ', '\t', ':', '=', '>']).next().filter(|last| is_placeholder(last));
    let head = text.strip_suffix(last.unwrap_or("not placed"));
    head.is_some_and(|head| one(&format!("{head} 0")).is_some())
}

/// The one square that `text` is about, as in `1 -> 2`, `q[1] = 2` or `Queen 3: row 1, column 2`.
pub fn one(text: &str) -> Option<Pairs> {
    let atoms: Vec<_> = atoms(text).take(24).collect();
    let (mut numbers, mut label) = (Vec::new(), None);
    for atom in &atoms {
        match *atom {
            Atom::Number(number) => numbers.push((label.take(), number)),
            Atom::Word(word) if is_among(word, &ROWS) => label = Some(PairOrder::RowColumn),
            Atom::Word(word) if is_among(word, &COLUMNS) => label = Some(PairOrder::ColumnRow),
            Atom::Word(word) if is_among(word, &OTHER_WORDS) => {}
            Atom::Sign(sign)
                if SIGNS.contains(&sign) || sign.len() < 3 && !sign.contains(['(', '*', '%']) => {}
            _ => return None,
        }
    }
    let is_named =
        |names: &[&str]| atoms.iter().any(|atom| matches!(atom, Atom::Word(word) if is_among(word, names)));
    let has_fraction = atoms.windows(2).any(|two| matches!(two, [Atom::Sign("."), Atom::Number(_)]));
    let (first, second) = match (&atoms[..], &numbers[..]) {
        _ if atoms.len() == 24 || has_fraction => return None,
        // The first number may only say which queen it is.
        (
            _,
            &([_, first @ (Some(_), _), second @ (Some(_), _)]
            | [first @ (Some(_), _), second @ (Some(_), _)]),
        ) => (first, second),
        // `12:30` is a time.
        ([Atom::Number(_), Atom::Sign(sign), Atom::Number(_)], &[first, second])
            if *sign != ":" || text.contains(": ") =>
        {
            SIGNS.contains(sign).then_some((first, second))?
        }
        // `Row 1: 1000` and `Board 1: 2413` hold more than a square.
        ([Atom::Word(_), ..], &[first, second])
            if second.1 < 1000
                && (is_named(&["queen", "q", "x"])
                    || first.0.is_some()
                    || text.contains('[') && text.contains('=')) =>
        {
            (first, second)
        }
        _ => return None,
    };
    let other =
        |order| if order == PairOrder::RowColumn { PairOrder::ColumnRow } else { PairOrder::RowColumn };
    let order = first.0.or(second.0.map(other));
    Some(Pairs { numbers: vec![[first.1, second.1]], order, written: Written::Clearly, is_closed: false })
}

/// The first run in `text` of several pairs with the same sign. Beside other text, fewer than four are not taken for a board.
pub fn several(text: &str) -> Option<Pairs> {
    let (mut rest, mut skipped) =
        (atoms(text).filter(|atom| !matches!(atom, Atom::Word(word) if is_among(word, &["q", "x"]))), false);
    loop {
        let (mut numbers, mut own_sign, mut ahead) = (Vec::new(), None, rest.clone());
        while let [Some(Atom::Number(first)), Some(Atom::Sign(sign)), Some(Atom::Number(second))] =
            [(); 3].map(|()| ahead.next())
            && SIGNS.contains(&sign)
            && *own_sign.get_or_insert(sign) == sign
            && ahead.clone().next() != Some(Atom::Sign(sign))
        {
            numbers.push([first, second]);
            rest = ahead.clone();
        }
        let is_all = !skipped && rest.clone().all(|atom| atom == Atom::Sign("."));
        if numbers.len() > 3 || numbers.len() > 1 && is_all {
            return Some(Pairs { numbers, order: None, written: Written::Clearly, is_closed: true });
        }
        rest.next()?;
        skipped = true;
    }
}
