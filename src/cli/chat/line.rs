//! Reads what was typed: a command of the review queue, one of the chat's own, or plain words.

use super::mention::{self, Mention};
use crate::review::command::{self, Command};
use crate::review::selection::is_id;

pub(super) const COMMANDS: [&str; 22] = [
    "abort", "analyze", "apply", "audit", "coverage", "discard", "explain", "help", "init",
    "memory", "next", "quit", "rebase", "refactor", "reindex", "reset", "restore", "revise",
    "scanner", "show", "status", "exit",
];
/// These need no slash, and may be followed by names.
pub(super) const DECISIONS: [&str; 2] = ["apply", "discard"];
/// These need no slash when they stand alone.
pub(super) const BARE: [&str; 5] = ["abort", "next", "help", "quit", "exit"];
const FILLERS: [&str; 9] =
    ["it", "this", "that", "the", "one", "patch", "finding", "change", "please"];
const LINKS: [&str; 9] = ["rule", "path", "site", "file", "in", "at", "only", "just", "and"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Said {
    Shared(Command),
    Init,
    Scanner,
    Reindex,
    Reset,
    Memory,
    Show(Vec<String>),
    Next,
    Quit,
    /// With the command that was probably meant.
    Unknown(Option<&'static str>),
    Words,
}

/// `is_name` knows the rules and classes of the findings under review.
pub(super) fn read(line: &str, mentions: &[Mention], is_name: impl Fn(&str) -> bool) -> Vec<Said> {
    let without = mention::replaced(line, mentions, |_| String::new());
    let is_slashed = line.starts_with('/');
    let Some(text) = is_slashed
        .then(|| without.clone())
        .or_else(|| bare(&without, is_name).filter(|_| !line.starts_with('@')))
    else {
        return vec![Said::Words];
    };
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default().trim_start_matches('/').to_lowercase();
    let with_paths = |words: Vec<String>| -> Vec<String> {
        mentions.iter().map(|it| it.name.clone()).chain(words).collect()
    };
    let shared = |command| match command {
        Command::Run(mut request) => {
            request.names = with_paths(request.names);
            Command::Run(request)
        }
        // A wish keeps its files where they stand.
        Command::Revise(_) => {
            let whole = mention::replaced(line, mentions, |name| format!("`{name}`"));
            command::parse(&whole).pop().unwrap_or(command)
        }
        Command::Apply(words) => Command::Apply(with_paths(words)),
        Command::Discard(words) => Command::Discard(with_paths(words)),
        Command::Restore(words) => Command::Restore(with_paths(words)),
        Command::Explain(words) => Command::Explain(with_paths(words)),
        other => other,
    };
    vec![match name.as_str() {
        "init" => Said::Init,
        "scanner" | "scanners" => Said::Scanner,
        "reindex" => Said::Reindex,
        "reset" => Said::Reset,
        "memory" => Said::Memory,
        "show" => Said::Show(with_paths(words.map(str::to_owned).collect())),
        "next" => Said::Next,
        "quit" | "exit" => Said::Quit,
        _ => match command::parse(&text) {
            commands if matches!(commands[..], [] | [Command::Mistyped(_), ..]) => {
                Said::Unknown(nearest(&name))
            }
            commands => return commands.into_iter().map(shared).map(Said::Shared).collect(),
        },
    }]
}

/// The slash form. "Apply the same idea to the cart?" is a question, so every word must be a name.
fn bare(line: &str, is_name: impl Fn(&str) -> bool) -> Option<String> {
    let words = line.trim_end_matches(['.', '!']).split(|c: char| c.is_whitespace() || c == ',');
    let mut words = words.filter(|it| !it.is_empty() && !FILLERS.contains(it));
    let (verb, mut rest) = (words.next()?.to_lowercase(), words.collect::<Vec<_>>());
    // In "all in Cart" the other names say which.
    if rest.iter().any(|it| *it != "all") {
        rest.retain(|it| *it != "all");
    }
    let names = |word: &&str| {
        *word == "all"
            || LINKS.contains(word)
            || is_id(word)
            || word.contains('/')
            || (word.contains('-')
                && word.starts_with(char::is_lowercase)
                && word.chars().all(|c| c.is_ascii_lowercase() || c == '-'))
            || word.contains(".java")
            || is_name(word)
    };
    let is_command = match DECISIONS.contains(&verb.as_str()) {
        true => !line.contains('?') && rest.iter().all(names),
        false => BARE.contains(&verb.as_str()) && rest.is_empty(),
    };
    is_command.then(|| format!("/{verb} {}", rest.join(" ")))
}

fn nearest(typed: &str) -> Option<&'static str> {
    let distance = |name: &&str| match name.starts_with(typed) {
        true => 0,
        false => strsim::damerau_levenshtein(typed, name),
    };
    let could_be_one = (1..=20).contains(&typed.len());
    COMMANDS
        .into_iter()
        .filter(|_| could_be_one)
        .min_by_key(distance)
        .filter(|it| distance(it) <= 2)
}

#[cfg(test)]
mod tests {
    use super::{Command, Said, read};
    use crate::cli::chat::mention::Paths;

    fn said(line: &str) -> Said {
        let paths = Paths::of(["old code/Cart.java".to_owned()].into_iter());
        read(line, &paths.mentions(line).unwrap(), |word| word == "Cart").remove(0)
    }

    fn words(all: &[&str]) -> Vec<String> {
        all.iter().map(|it| it.to_string()).collect()
    }

    #[test]
    fn a_decision_needs_no_slash() {
        for (line, command) in [
            ("Apply it.", Command::Apply(Vec::new())),
            ("apply abc123, def456", Command::Apply(words(&["abc123", "def456"]))),
            (
                "discard all unused-import in Cart",
                Command::Discard(words(&["unused-import", "in", "Cart"])),
            ),
            ("discard @old code/Cart.java:3", Command::Discard(words(&["old code/Cart.java:3"]))),
            (
                "/discard @old code we like it",
                Command::Discard(words(&["old code/", "we", "like", "it"])),
            ),
            ("/revise as in @Cart.java", Command::Revise("as in `old code/Cart.java`".into())),
            ("abort", Command::Abort),
        ] {
            assert_eq!(said(line), Said::Shared(command), "{line}");
        }
    }

    #[test]
    fn a_sentence_that_starts_like_one_decides_nothing() {
        for line in [
            "apply the same idea to Cart",
            "apply this?",
            "apply UTF-8",
            "abort on errors",
            "help me",
            "@Cart.java apply",
        ] {
            assert_eq!(said(line), Said::Words, "{line}");
        }
    }

    #[test]
    fn a_slip_gets_the_nearest_command() {
        for (line, meant) in [
            ("/discrad", Some("discard")),
            ("/qiut", Some("quit")),
            ("/scan", Some("scanner")),
            ("/zzzzzz", None),
            ("/", None),
        ] {
            assert_eq!(said(line), Said::Unknown(meant), "{line}");
        }
    }
}
