//! What maintainers read and write: commit messages, pull requests, comments and commands.

pub(crate) mod command;
mod draft;
pub(crate) mod markdown;
mod note;
mod proof;

pub(crate) use draft::{Draft, Facts, Lane};
pub(crate) use note::Note;

/// Of trailers and comment markers. `docs/formats.md` describes them.
const FORMAT: u32 = 1;
const MARKER_START: &str = "<!-- burnish:";

/// The hidden first line by which Burnish knows a comment of its own again.
pub(crate) fn marker(kind: &str, name: impl std::fmt::Display) -> String {
    format!("{MARKER_START}{FORMAT} {kind} {name} -->")
}

pub(crate) fn is_ours(comment: &str) -> bool {
    comment.starts_with(MARKER_START)
}
