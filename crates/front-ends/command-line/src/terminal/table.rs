//! Figures in columns.

/// Rows of cells as lines of text: the first column flush left, the others flush right.
pub fn table<const COLUMNS: usize>(
    head: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let rows: Vec<_> = std::iter::once(head.map(String::from)).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &[String; COLUMNS]| {
        let rest: String =
            (1..COLUMNS).map(|column| format!("  {:>1$}", row[column], width(column))).collect();
        format!("{:1$}{rest}", row[0], width(0)).trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
