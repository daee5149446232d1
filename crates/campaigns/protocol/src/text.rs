//! Text that one volunteer writes and others read. Each error is a sentence that names the cause.

/// The most characters in a volunteer's name.
pub const MAX_NAME: usize = 40;

/// Whether a character could move a terminal's cursor, or reorder the text around it. The three direction marks
/// cannot: each acts as one letter of its script would.
pub fn is_disruptive(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{202d}' | '\u{202e}')
        || is_bracket(character)
}

/// Whether it opens or closes a run of text with a direction of its own, as pasted Hebrew and Arabic often have.
fn is_bracket(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}')
}

/// A name of one line, with its spaces tidied. `what` is such as "a name".
pub fn name(typed: &str, what: &str, most: usize) -> Result<String, String> {
    // A name shares its line with other text, and is shown in a run of its own anyway.
    let typed = typed.replace(is_bracket, "");
    let name = typed.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let name = name.trim();
    let problem = if let Some(character) = name.chars().find(|&character| is_disruptive(character)) {
        cannot_hold(character)
    } else if !name.chars().any(char::is_alphanumeric) {
        "needs a letter or a digit".into()
    } else if name.chars().count() > most {
        format!("can have at most {most} characters")
    } else {
        return Ok(name.into());
    };
    Err(format!("{what} {problem}"))
}

/// Text of several lines, each ended by `\n` alone. Spaces and tabs are kept, since a pasted board needs them.
/// So are runs of a direction, which end with their line.
pub fn message(typed: &str, most: usize, most_lines: usize) -> Result<String, String> {
    let text = typed.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_matches('\n');
    let is_refused = |&character: &char| {
        is_disruptive(character) && !is_bracket(character) && !matches!(character, '\n' | '\t')
    };
    let problem = if text.chars().count() > most {
        format!("can have at most {most} characters")
    } else if text.lines().count() > most_lines {
        format!("can have at most {most_lines} lines")
    } else if let Some(character) = text.chars().find(is_refused) {
        cannot_hold(character)
    } else if text.trim().is_empty() {
        "cannot be empty".into()
    } else {
        return Ok(text.into());
    };
    Err(format!("a message {problem}"))
}

fn cannot_hold(character: char) -> String {
    format!("cannot hold the control character U+{:04X}", u32::from(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_tidied_or_refused_with_the_cause() {
        let tidy = |typed: &str| name(typed, "a name", 12);
        assert_eq!(tidy("  <b>ü'  é\n"), Ok("<b>ü' é".into()));
        assert_eq!(tidy("a\u{202e}b"), Err("a name cannot hold the control character U+202E".into()));
        assert_eq!(tidy("a\u{1b}[2J"), Err("a name cannot hold the control character U+001B".into()));
        assert_eq!(tidy("\u{200b} "), Err("a name needs a letter or a digit".into()));
        assert_eq!(tidy(&"é".repeat(13)), Err("a name can have at most 12 characters".into()));
    }

    #[test]
    fn hebrew_and_arabic_keep_their_direction_marks() {
        assert_eq!(name("\u{202b}שלום\u{200f}!\u{202c}", "a name", 12), Ok("שלום\u{200f}!".into()));
        for text in ["مرحبا\u{61c} 8", "שלום \u{2066}C++\u{2069}\u{200e}"] {
            assert_eq!(message(text, 99, 9), Ok(text.into()));
        }
        assert_eq!(
            message("a\u{202e}", 99, 9),
            Err("a message cannot hold the control character U+202E".into())
        );
    }
}
