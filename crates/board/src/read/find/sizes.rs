//! Statements of the board's size.

use super::prose::mentions;
use crate::read::item::Item;

/// Before `size`, these leave no doubt whose it is, as `population` or `step` would.
const OWNERS: [&str; 9] = ["", "board", "chessboard", "grid", "problem", "puzzle", "of", "the", "enter"];

/// Before `n`, these may make it a number of their own.
const COUNTED: [&str; 7] = ["iteration", "step", "solution", "generation", "attempt", "trial", "run"];

/// The [`Item::Size`]s and [`Item::Hint`]s of `text`.
pub fn stated(text: &str) -> impl Iterator<Item = Item> {
    let bytes = text.as_bytes();
    let starts = (0..bytes.len())
        .filter(|&at| bytes[at].is_ascii_digit() && (at == 0 || !bytes[at - 1].is_ascii_digit()));
    starts.filter_map(|start| {
        let (before, rest) = text.split_at(start);
        let (digits, after) =
            rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
        statement(before, digits, after)
    })
}

/// The number with which a title ends, if it answers a prompt for the size, or is a solver's argument.
pub fn prompted(title: &str) -> Option<usize> {
    let title = title.trim_end_matches([' ', '.', ')', ';']);
    let words = title.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let n = title[words.len()..].parse().ok().filter(|_| !words.ends_with(['.', '-']))?;
    let has = |wanted: &[&str]| mentions(words, |word| wanted.contains(&word));
    let is_asked = has(&["enter", "input", "choose", "many"]) && has(&["size", "n", "queens"]);
    let is_argument = words.to_lowercase().strip_suffix('(').is_some_and(|name| name.ends_with("queens"));
    let is_named = has(&["dimension", "dimensions"]) || has(&["size"]) && has(&["board", "chessboard"]);
    ((is_asked || is_argument || is_named) && !is_total(words) && !has(&["population"])).then_some(n)
}

fn is_total(before: &str) -> bool {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(80))..];
    mentions(near, |word| matches!(word, "solutions" | "ways"))
}

fn statement(before: &str, digits: &str, after: &str) -> Option<Item> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_fraction =
        after.strip_prefix('.').is_some_and(|rest| rest.trim_start_matches('0').starts_with(is_digit));
    // In `n = 4, 5, 6` or `n = 2 4 1 3`, it is no size.
    let rest = after.trim_start_matches([' ', ',', '\t']);
    if is_fraction
        || before.ends_with('.')
        || rest.starts_with(is_digit) && !rest.chars().take(12).any(char::is_alphabetic)
    {
        return None;
    }
    let n = digits.parse().ok()?;
    let other_side = ["x", "X", "×", "*", " x ", " X ", " × ", " * ", " by ", "-by-"]
        .iter()
        .find_map(|sign| after.strip_prefix(sign)?.strip_prefix(digits));
    if n > 1 && other_side.is_some_and(|rest| !rest.starts_with(is_digit)) {
        return Some(Item::Size(n));
    }
    let is_sign = |letter: char| letter.is_whitespace() || ":=\"'(".contains(letter);
    let name = before.trim_end_matches(is_sign);
    let is_set = before[name.len()..].contains([':', '=']);
    let next = after.trim_start_matches([' ', '-']).split(|letter: char| !letter.is_alphabetic()).next()?;
    let hint =
        ["queens", "queen"].iter().any(|word| next.eq_ignore_ascii_case(word)).then_some(Item::Hint(n));
    // Most numbers follow no word that could name a size, and need no closer look.
    if !name.ends_with(['n', 'N', 'e', 'E', 's', 'S', 'd', 'D', '_', '-']) {
        return hint;
    }
    let last = last_words(name);
    match last.each_ref().map(String::as_str) {
        [.., "queens"] if is_total(name) => None,
        [_, owner, "n"] if is_set && COUNTED.contains(&owner) => Some(Item::Hint(n)),
        [.., "n"] if is_set && !name.ends_with("\\n") => Some(Item::Size(n)),
        [.., "n" | "size", "is" | "be"] if last[1] == "n" || OWNERS.contains(&&*last[0]) => {
            Some(Item::Size(n))
        }
        [_, owner, "size"] if OWNERS.contains(&owner) => Some(Item::Size(n)),
        [.., "boardsize" | "nqueens"]
        | ["size", "of", "board"]
        | ["of", "the", "board"]
        | [.., "n", "queens"]
            if is_set =>
        {
            Some(Item::Size(n))
        }
        [.., "queens"] if is_set => Some(Item::Hint(n)),
        _ => hint,
    }
}

/// The three words with which `text` ends, in lower case. Those before a comma or the like are left empty.
fn last_words(text: &str) -> [String; 3] {
    let is_space = |letter: char| matches!(letter, ' ' | '_' | '-');
    let phrase =
        text.rsplit(|letter: char| !letter.is_alphabetic() && !is_space(letter)).next().unwrap_or_default();
    let mut words = phrase.rsplit(is_space).filter(|word| !word.is_empty()).map(str::to_lowercase);
    let mut last = [(); 3].map(|()| words.next().unwrap_or_default());
    last.reverse();
    last
}
