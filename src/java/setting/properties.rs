//! The values that a project's `.properties` files give their keys.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

/// Few commands ask, so the files are parsed at the first question.
#[derive(Default)]
pub(crate) struct Properties {
    files: Vec<Vec<u8>>,
    values: OnceLock<FxHashMap<String, Vec<String>>>,
}

impl Properties {
    /// In bytes. A larger file holds data, and no settings.
    pub(crate) const LARGEST_FILE: u64 = 256 << 10;

    /// Those of tests don't tell what the program runs with.
    pub(crate) fn are_in(path: &str) -> bool {
        path.ends_with(".properties")
            && !path.split('/').any(|it| matches!(it, "test" | "tests" | "node_modules"))
    }

    pub(crate) fn new(files: Vec<Vec<u8>>) -> Self {
        Self { files, values: OnceLock::new() }
    }

    /// Each different one, in the order of the files.
    pub(crate) fn values(&self, key: &str) -> &[String] {
        let all = self.values.get_or_init(|| {
            let mut all: FxHashMap<String, Vec<String>> = FxHashMap::default();
            for (key, value) in
                self.files.iter().flat_map(|it| entries(&String::from_utf8_lossy(it)))
            {
                let values = all.entry(key).or_default();
                if !values.contains(&value) {
                    values.push(value);
                }
            }
            all
        });
        all.get(key).map_or(&[], Vec::as_slice)
    }
}

/// Within one file, the last value of a key counts.
fn entries(text: &str) -> FxHashMap<String, String> {
    let (mut found, mut entry) = (FxHashMap::default(), String::new());
    for line in text.lines().map(str::trim_start).chain([""]) {
        if entry.is_empty() && (line.is_empty() || line.starts_with(['#', '!'])) {
            continue;
        }
        entry.push_str(line);
        if line.chars().rev().take_while(|it| *it == '\\').count() % 2 == 1 {
            entry.pop();
        } else {
            found.extend([split(&std::mem::take(&mut entry))]);
        }
    }
    found
}

fn split(entry: &str) -> (String, String) {
    let mut is_escaped = false;
    let end = entry.find(|it: char| {
        let ends = !is_escaped && (matches!(it, '=' | ':') || it.is_whitespace());
        is_escaped = !is_escaped && it == '\\';
        ends
    });
    let (key, rest) = entry.split_at(end.unwrap_or(entry.len()));
    let rest = rest.trim_start();
    (unescaped(key), unescaped(rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start()))
}

fn unescaped(text: &str) -> String {
    let (mut letters, mut plain) = (text.chars(), String::new());
    while let Some(letter) = letters.next() {
        plain.extend(match (letter == '\\').then(|| letters.next()) {
            None => Some(letter),
            Some(Some('n')) => Some('\n'),
            Some(Some('r')) => Some('\r'),
            Some(Some('t')) => Some('\t'),
            Some(Some('u')) => {
                let digits: String = letters.by_ref().take(4).collect();
                u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
            }
            Some(other) => other,
        });
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::Properties;

    #[test]
    fn reads_each_spelling_of_an_entry() {
        let first = "# a=no\na = old\na : one\r\nb two \\\n   lines\nc\\:d=\\u0041\\\\\nempty";
        let all = Properties::new(vec![first.into(), "a=two\nb=two lines".into()]);
        assert_eq!(all.values("a"), ["one", "two"]);
        assert_eq!(all.values("b"), ["two lines"]);
        assert_eq!(all.values("c:d"), ["A\\"]);
        assert_eq!(all.values("empty"), [""]);
        assert!(all.values("missing").is_empty());
    }
}
