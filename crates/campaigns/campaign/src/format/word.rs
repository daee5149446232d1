//! People's text, made safe for a record and for a terminal.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'@');

/// Text with everything but letters, digits and `-._@` percent-encoded. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(String);

impl Word {
    /// Longer text is cut to this many characters, so that a record stays within a line's limit.
    pub const MAX_CHARACTERS: usize = 255;

    /// Any text. None at all becomes `-`.
    pub fn new(text: &str) -> Self {
        let text: String = text.chars().take(Self::MAX_CHARACTERS).collect();
        Self(if text.is_empty() { "-".into() } else { utf8_percent_encode(&text, ESCAPED).to_string() })
    }

    /// The word that is written exactly so.
    pub fn parse(written: &str) -> Option<Self> {
        Self::is_valid(written).then(|| Self(written.into()))
    }

    pub(super) fn is_valid(written: &str) -> bool {
        !written.is_empty()
            && written.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._@%".contains(&byte))
    }

    /// As it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl std::borrow::Borrow<str> for Word {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_can_break_out_of_a_word() {
        let word = Word::new("a b\n/,%\u{1b}[2J\u{202e}");
        assert_eq!(word.as_str(), "a%20b%0A%2F%2C%25%1B%5B2J%E2%80%AE");
        assert_eq!(Word::parse(word.as_str()), Some(word));
        assert_eq!((Word::new("").as_str(), Word::parse("a b")), ("-", None));
    }
}
