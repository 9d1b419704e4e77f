//! What Tab offers: commands, stages, ids and rules, and after `@` the project's files and folders.

use std::collections::BTreeSet;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::line::{BARE, COMMANDS, DECISIONS};
use super::mention::{self, Paths};
use crate::finding::Stage;
use crate::store::folder::Folder;
use crate::telemetry::text::printable;

pub(super) struct Completion<'a> {
    pub folder: &'a Folder,
    /// The ids, rules and classes of the findings under review.
    pub names: BTreeSet<String>,
}

impl Completer for Completion<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line.get(..at).unwrap_or(line);
        let (start, offers) = offers(typed, &self.names, || Paths::in_folder(self.folder));
        let pair =
            |offer: String| Pair { display: offer.trim_end().to_owned(), replacement: offer };
        Ok((start, offers.into_iter().map(pair).collect()))
    }
}

impl Hinter for Completion<'_> {
    type Hint = String;
}
impl Highlighter for Completion<'_> {}
impl Validator for Completion<'_> {}
impl Helper for Completion<'_> {}

/// Where the text to replace starts, and what may take its place.
fn offers(
    typed: &str,
    names: &BTreeSet<String>,
    paths: impl FnOnce() -> Paths,
) -> (usize, Vec<String>) {
    let word = typed.rsplit(char::is_whitespace).next().unwrap_or_default();
    if let Some(at) = mention::starts(typed).next_back() {
        let found = path_offers(&typed[at + 1..], &paths());
        if !found.is_empty() {
            return (at + 1, found);
        }
    }
    let before = &typed[..typed.len() - word.len()];
    let choices: Vec<String> = match before.split_whitespace().next() {
        None if word.is_empty() || word.starts_with('/') => {
            COMMANDS.map(|it| format!("/{it}")).into()
        }
        None => DECISIONS.into_iter().chain(BARE).map(str::to_owned).collect(),
        Some("/refactor") => Stage::all().iter().map(Stage::to_string).collect(),
        Some(
            "apply" | "discard" | "/apply" | "/discard" | "/restore" | "/explain" | "/revise"
            | "/show",
        ) => names.iter().cloned().collect(),
        Some(_) => Vec::new(),
    };
    (
        before.len(),
        choices.into_iter().filter(|it| it.starts_with(word)).map(|it| it + " ").collect(),
    )
}

/// One level at a time, as in a shell. Java's paths are deep, so the start of a name will do too.
fn path_offers(typed: &str, paths: &Paths) -> Vec<String> {
    let all =
        || paths.0.iter().filter(|path| printable(path) == **path && !path.contains(['\n', '\t']));
    let is_next = |path: &&String| {
        path.strip_prefix(typed)
            .is_some_and(|rest| !rest.is_empty() && !rest.trim_end_matches('/').contains('/'))
    };
    let mut found: Vec<&String> = all().filter(is_next).collect();
    if found.is_empty() {
        let name_of =
            |path: &str| path.trim_end_matches('/').rsplit('/').next().map(str::to_lowercase);
        let start = typed.to_lowercase();
        found.extend(
            all().filter(|path| name_of(path).is_some_and(|name| name.starts_with(&start))),
        );
    }
    found
        .into_iter()
        .map(|it| if it.ends_with('/') { it.clone() } else { format!("{it} ") })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::{Paths, offers};

    /// Each line that Tab could lead to.
    fn completed(typed: &str) -> Vec<String> {
        let files = ["old code/Cart.java", "old code/deep/B.java", "pom.xml", "p\u{1b}[2J"];
        let paths = || Paths::of(files.into_iter().map(str::to_owned));
        let (start, offers) = offers(typed, &["abc1234567".to_owned()].into(), paths);
        offers.iter().map(|it| format!("{}{it}", &typed[..start])).collect()
    }

    #[test]
    fn completes_what_fits_the_place() {
        assert_eq!(completed("/res"), ["/reset ", "/restore "]);
        assert_eq!(completed("/refactor dead"), ["/refactor dead-code "]);
        assert_eq!(completed("discard @pom.xml a"), ["discard @pom.xml abc1234567 "]);
        assert!(completed("what is a").is_empty());
    }

    #[test]
    fn completes_paths_with_spaces_and_never_one_that_steers_the_terminal() {
        assert_eq!(completed("@"), ["@old code/", "@pom.xml "]);
        assert_eq!(completed("é @old code/"), ["é @old code/Cart.java ", "é @old code/deep/"]);
        assert_eq!(completed("@car"), ["@old code/Cart.java "]);
    }
}
