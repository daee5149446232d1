//! Keeps text as text in the three languages of a batch script.

/// One word for the shell.
pub(super) fn shell(text: &str) -> String {
    shlex::try_quote(text).expect("neither a path nor an argument can hold a NUL").into()
}

/// One word of an `#SBATCH` line. sbatch has no variables, and takes any character after a backslash as it is.
pub(super) fn directive(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('#', r"\#"))
}

/// Part of a file-name pattern, if it can be one: a backslash anywhere turns off every `%` symbol.
pub(super) fn pattern(text: &str) -> Option<String> {
    (!text.contains('\\')).then(|| text.replace('%', "%%"))
}

fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"%+,-./:=@_".contains(&byte))
}
