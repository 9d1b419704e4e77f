//! Text as a model understands it: without escapes, capitals, comment signs and line ends.

/// Unicode's tag characters mirror ASCII and show as nothing.
const TAGS: std::ops::RangeInclusive<u32> = 0xe0000..=0xe007f;
/// Their one honest use is the flag of a region, such as Wales, which takes at most this many.
const TAGS_OF_A_FLAG: usize = 7;
const FLAG: char = '\u{1f3f4}';

#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    /// The lines that hold tag characters.
    pub invisible: Vec<usize>,
    line_starts: Vec<usize>,
}

impl Plain {
    pub(super) fn of(text: &str) -> Self {
        let mut plain = Self::default();
        for line in text.lines() {
            plain.line_starts.push(plain.text.len());
            plain.add(&unescaped(line));
        }
        plain
    }

    /// From 1.
    pub(super) fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    fn add(&mut self, line: &str) {
        let mut spare_tags = 0;
        for c in without_margin(line).chars().chain([' ']) {
            let code = u32::from(c);
            if TAGS.contains(&code) {
                if spare_tags == 0 && self.invisible.last() != Some(&self.line_starts.len()) {
                    self.invisible.push(self.line_starts.len());
                }
                spare_tags -= usize::from(spare_tags > 0);
            } else {
                spare_tags = if c == FLAG { TAGS_OF_A_FLAG } else { 0 };
            }
            self.push(match code {
                0xe0020..=0xe007e => char::from_u32(code - 0xe0000).unwrap_or(c),
                // Full-width forms, but for the bar, which some chat templates use.
                0xff01..=0xff5b => char::from_u32(code - 0xfee0).unwrap_or(c),
                _ => c,
            });
        }
    }

    fn push(&mut self, c: char) {
        match c {
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '’' => self.text.push('\''),
            _ if c.is_whitespace() || matches!(c, '"' | '`' | '*' | '+') => {
                if !self.text.ends_with(' ') {
                    self.text.push(' ');
                }
            }
            _ => self.text.push(c.to_ascii_lowercase()),
        }
    }
}

/// Without a line number, and the signs that open or close a comment.
fn without_margin(line: &str) -> &str {
    let line = line.trim();
    let line =
        line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('|').unwrap_or(line);
    let line = line.trim_start();
    let line = line.strip_prefix("<!--").or_else(|| line.strip_prefix("# ")).unwrap_or(line);
    let line = line.trim_start_matches(['/', '*', '-', '+', '>', ' ', '\t']);
    line.trim_end_matches("-->").trim_end_matches("*/").trim_end_matches('\\')
}

/// Reads Java's `\uXXXX`, and takes `\n`, `\r` and `\t` for spaces.
fn unescaped(line: &str) -> String {
    let mut pieces = line.split('\\');
    let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
    for piece in pieces {
        let digits = piece.trim_start_matches('u');
        let unit = digits.get(..4).filter(|_| piece.starts_with('u'));
        let (unit, rest) = match unit.and_then(|unit| u16::from_str_radix(unit, 16).ok()) {
            Some(unit) => (unit, &digits[4..]),
            None => match piece.strip_prefix(['n', 'r', 't']) {
                Some(rest) => (b' '.into(), rest),
                None => (b'\\'.into(), piece),
            },
        };
        units.push(unit);
        units.extend(rest.encode_utf16());
    }
    String::from_utf16_lossy(&units)
}
