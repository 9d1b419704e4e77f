//! A build file as text, to which only ASCII is added.

pub(super) struct Saved {
    /// Unless the file is UTF-16, each of its bytes is one character, whatever its encoding.
    pub text: String,
    /// Writes a unit of UTF-16 in the file's byte order.
    wide: Option<fn(u16) -> [u8; 2]>,
}

impl Saved {
    pub(super) fn read(bytes: &[u8]) -> Self {
        let wide = |read: fn([u8; 2]) -> u16, write: fn(u16) -> [u8; 2]| {
            let (pairs, rest) = bytes.as_chunks();
            let units: Vec<u16> = pairs.iter().copied().map(read).collect();
            let text = String::from_utf16(&units).ok().filter(|_| rest.is_empty())?;
            Some(Self { text, wide: Some(write) })
        };
        let saved = match bytes {
            [0xff, 0xfe, ..] => wide(u16::from_le_bytes, u16::to_le_bytes),
            [0xfe, 0xff, ..] => wide(u16::from_be_bytes, u16::to_be_bytes),
            _ => None,
        };
        let narrow = || Self { text: bytes.iter().copied().map(char::from).collect(), wide: None };
        saved.unwrap_or_else(narrow)
    }

    pub(super) fn bytes_of(&self, edited: &str) -> Vec<u8> {
        match self.wide {
            Some(write) => edited.encode_utf16().flat_map(write).collect(),
            None => edited.chars().filter_map(|it| u8::try_from(it).ok()).collect(),
        }
    }
}

pub(super) fn newline(text: &str) -> &'static str {
    let first = text.find(['\r', '\n']).and_then(|at| text.get(at..)).unwrap_or_default();
    ["\r\n", "\r"].into_iter().find(|end| first.starts_with(end)).unwrap_or("\n")
}

/// The white space before `at`, if nothing else precedes it on its line.
pub(super) fn indent_before(text: &str, at: usize) -> Option<&str> {
    let before = text.get(..at)?;
    let rest = before.trim_end_matches([' ', '\t']);
    before.get(rest.len()..).filter(|_| rest.is_empty() || rest.ends_with(['\r', '\n']))
}

/// Where the white space that ends at `at` begins.
pub(super) fn before_space(text: &str, at: usize) -> usize {
    text.get(..at).map_or(at, |it| it.trim_end_matches([' ', '\t', '\r', '\n']).len())
}

/// Puts `lines` at `at`, each after a line end and `indent`. A tab in them is one `step` deeper.
pub(super) fn insert_lines(
    text: &mut String,
    at: usize,
    lines: &[String],
    indent: &str,
    step: &str,
) {
    let newline = newline(text);
    let line = |line: &String| match line.as_str() {
        "" => newline.to_owned(),
        line => format!("{newline}{indent}{}", line.replace('\t', step)),
    };
    let added: String = lines.iter().map(line).collect();
    text.insert_str(at, &added);
}

/// `lines`, one step deeper, between two others.
pub(super) fn nested(opening: &str, lines: &[String], closing: &str) -> Vec<String> {
    let inner = lines.iter().map(|line| format!("\t{line}"));
    [opening.to_owned()].into_iter().chain(inner).chain([closing.to_owned()]).collect()
}
