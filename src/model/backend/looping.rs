//! Tells an answer that is caught in a loop.

/// Code repeats a line or a block now and then, but hardly so often and for so long.
const TIMES: usize = 4;
const SHORTEST_RUN: usize = 240;
const LONGEST_UNIT: usize = 600;

/// The end of `text`, if that is one passage over and over.
pub(super) fn repeated_ending(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    (1..=LONGEST_UNIT).find_map(|unit| {
        let start = bytes.len().checked_sub((unit * TIMES).max(SHORTEST_RUN))?;
        let run = &bytes[start..];
        run.iter()
            .zip(&run[unit..])
            .all(|(a, b)| a == b)
            .then(|| &text[text.ceil_char_boundary(start)..])
    })
}

#[cfg(test)]
mod tests {
    use super::repeated_ending;

    #[test]
    fn a_line_over_and_over_is_a_loop() {
        let answer =
            format!("void größe() {{\n{}    if", "    if (größe > 0) return;\n".repeat(12));
        assert!(repeated_ending(&answer).is_some());
    }

    #[test]
    fn a_few_equal_lines_or_many_similar_ones_are_not() {
        let similar: String = (0..90).map(|it| format!("    sum += row[{it}];\n")).collect();
        assert_eq!(repeated_ending(&similar), None);
        assert_eq!(repeated_ending(&"    rows.next();\n".repeat(6)), None);
    }
}
