//! Objects that name their board, as `--json` and many programs print them.

use super::brackets::{self, OPENING};
use crate::read::error::quoted;

/// Where a board may be, the likeliest first.
const KEYS: [&str; 6] = ["columns", "solution", "solutions", "board", "boards", "queens"];

/// The value that holds the board, if the object with these `contents` has any of the keys.
pub fn board(contents: &str) -> Result<Option<&str>, String> {
    let named = |key: &str| members(contents).find(|(name, _)| *name == key).map(|(_, value)| value);
    let is_data = |value: &&str| {
        value.starts_with(OPENING) || value.starts_with('"') && value.trim_matches('"').parse::<u8>().is_err()
    };
    let Some(value) = KEYS.into_iter().filter_map(named).find(is_data) else {
        let says_none = KEYS.into_iter().filter_map(named).any(|value| value == "null");
        let cause = format!("the JSON object has no board under any of the keys {}", KEYS.join(", "));
        return if says_none { Err(cause) } else { Ok(None) };
    };
    let numbers =
        |text: &str| text.split(|letter: char| !letter.is_ascii_digit()).filter(|it| !it.is_empty()).count();
    let (own, squeezed) = (numbers(value), |text: &'_ str| text.split_whitespace().collect::<String>());
    for (name, other) in
        members(contents).filter(|(_, other)| other.starts_with(OPENING) && other.as_ptr() != value.as_ptr())
    {
        if name.starts_with("block") && numbers(other) > 0 {
            return Err(super::pairs::NO_BLOCKS.into());
        } else if own > 3
            && numbers(other) == own
            && !KEYS.contains(&name)
            && squeezed(other) != squeezed(value)
        {
            return Err(format!(
                "{} may be a second board of the JSON object; leave out one of the two",
                quoted(name)
            ));
        }
    }
    Ok(Some(value))
}

/// Each `"name": value` whose value is a string, a group or `null`.
fn members(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        loop {
            let (name, rest) = text.split_once('"')?.1.split_once('"')?;
            text = rest;
            let Some(rest) = rest.trim_start().strip_prefix(':').map(str::trim_start) else { continue };
            let length = match rest.strip_prefix('"') {
                Some(string) => string.find('"')? + 2,
                None if rest.starts_with(OPENING) => brackets::length(rest)?,
                None if rest.starts_with("null") => 4,
                None => continue,
            };
            text = &rest[length..];
            return Some((name, &rest[..length]));
        }
    })
}
