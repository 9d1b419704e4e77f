//! Tables for a terminal or for the docs.

use crate::review::markdown;

/// The first `text_columns` hold words, and the others figures.
pub(super) fn table<const COLUMNS: usize>(
    head: [&str; COLUMNS],
    text_columns: usize,
    rows: impl Iterator<Item = [String; COLUMNS]>,
    as_markdown: bool,
) -> String {
    if as_markdown {
        return markdown::table(head, rows.map(|row| row.map(|cell| markdown::inline(&cell))));
    }
    let rows: Vec<_> = std::iter::once(head.map(String::from)).chain(rows).collect();
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; COLUMNS]| {
        let cells = row.iter().zip(widths).enumerate().map(|(at, (cell, width))| {
            if at < text_columns { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
