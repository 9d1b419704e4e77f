//! `@file` and `@folder` in a line. `@Override` names neither, and stays a word.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::store::folder::Folder;

/// A project's files, and its folders with a `/` at the end, from its top.
pub(super) struct Paths(pub BTreeSet<String>);

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Mention {
    /// In the line, with its `@`.
    pub range: Range<usize>,
    /// One of [`Paths`], perhaps with `:LINE`.
    pub name: String,
}

impl Paths {
    pub(super) fn in_folder(folder: &Folder) -> Self {
        Self::of(folder.paths().flatten())
    }

    pub(super) fn of(files: impl Iterator<Item = String>) -> Self {
        let mut all = BTreeSet::new();
        for file in files {
            all.extend(file.match_indices('/').map(|(at, _)| file[..=at].to_owned()));
            all.insert(file);
        }
        Self(all)
    }

    /// The error is for the user, in plain text.
    pub(super) fn mentions(&self, line: &str) -> Result<Vec<Mention>, String> {
        let mut found: Vec<Mention> = Vec::new();
        for at in starts(line) {
            if found.last().is_none_or(|last| last.range.end <= at)
                && let Some((length, name)) = self.at_start_of(&line[at + 1..])?
            {
                found.push(Mention { range: at..at + 1 + length, name });
            }
        }
        Ok(found)
    }

    /// The longest name wins, so one with spaces needs no quotes, though it may have them.
    fn at_start_of(&self, text: &str) -> Result<Option<(usize, String)>, String> {
        const LONGEST: usize = 1024;
        let quoted = text.strip_prefix('"').and_then(|it| it.split_once('"')).map(|it| it.0);
        if let Some(typed) = quoted {
            let name = self.named(typed)?.ok_or_else(|| unknown(typed))?;
            return Ok(Some((typed.len() + 2, name)));
        }
        let is_end = |at: &usize| {
            let rest = text[*at..].trim_start_matches(['.', ',', ';', ':', '?', '!', ')']);
            rest.is_empty() || rest.starts_with(char::is_whitespace)
        };
        let ends = (1..=text.len().min(LONGEST)).rev().filter(|at| text.is_char_boundary(*at));
        for end in ends.filter(is_end) {
            if let Some(name) = self.named(&text[..end])? {
                return Ok(Some((end, name)));
            }
        }
        let word = text.split(char::is_whitespace).next().unwrap_or_default();
        let is_like_a_path = !word.contains('(') && (word.contains('/') || word.contains(".java"));
        if is_like_a_path { Err(unknown(word)) } else { Ok(None) }
    }

    /// `typed` is a whole path, or the end of only one.
    fn named(&self, typed: &str) -> Result<Option<String>, String> {
        let numbered = typed.rsplit_once(':').filter(|(_, line)| line.parse::<usize>().is_ok());
        let (path, line) = typed.split_at(numbered.map_or(typed.len(), |it| it.0.len()));
        let path = path.trim_start_matches("./").trim_end_matches('/');
        let exact =
            [path.to_owned(), format!("{path}/")].into_iter().find(|it| self.0.contains(it));
        if let Some(exact) = exact {
            return Ok(Some(exact + line));
        }
        let end = format!("/{path}");
        let ending = self.0.iter().filter(|it| it.trim_end_matches('/').ends_with(&end));
        match &ending.map(String::as_str).take(5).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [only] => Ok(Some(format!("{only}{line}"))),
            several => Err(format!("`@{typed}` could be `{}`. Say which.", several.join("` or `"))),
        }
    }
}

/// Where a word starts with `@`.
pub(super) fn starts(line: &str) -> impl DoubleEndedIterator<Item = usize> {
    let is_start =
        |at: &usize| line[..*at].chars().last().is_none_or(|c| c.is_whitespace() || c == '(');
    line.match_indices('@').map(|(at, _)| at).filter(is_start)
}

pub(super) fn replaced(line: &str, mentions: &[Mention], with: impl Fn(&str) -> String) -> String {
    let mut line = line.to_owned();
    mentions.iter().rev().for_each(|it| line.replace_range(it.range.clone(), &with(&it.name)));
    line
}

fn unknown(typed: &str) -> String {
    format!("The project has no file or folder `{typed}`. Tab completes a name after `@`.")
}

#[cfg(test)]
mod tests {
    use super::{Paths, replaced};

    fn marked(line: &str) -> Result<String, String> {
        let files = ["old code/Café 2.java", "src/a/A.java", "src/a/B.java", "test/a/B.java"];
        let mentions = Paths::of(files.into_iter().map(str::to_owned)).mentions(line)?;
        Ok(replaced(line, &mentions, |name| format!("<{name}>")))
    }

    #[test]
    fn a_name_may_be_short_and_may_have_spaces() {
        for (line, expected) in [
            (
                "is @A.java:3 like @old code/Café 2.java?",
                "is <src/a/A.java:3> like <old code/Café 2.java>?",
            ),
            ("@\"old code\" and @./src/a, please", "<old code/> and <src/a/>, please"),
            ("@Override, me@src, @ and @Get(\"/a\")", "@Override, me@src, @ and @Get(\"/a\")"),
        ] {
            assert_eq!(marked(line).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_path_that_names_no_one_file_is_an_error() {
        assert!(marked("@B.java").unwrap_err().contains("`src/a/B.java` or `test/a/B.java`"));
        assert!(marked("@../C.java").unwrap_err().contains("no file or folder `../C.java`"));
    }
}
