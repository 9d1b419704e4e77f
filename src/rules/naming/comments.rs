//! The places where comments spell a name that is about to change.

use std::ops::Range;

use crate::rules::prelude::*;

/// One whole word in a comment.
pub(super) struct Spelling<'a> {
    pub range: Range<usize>,
    pub comment: Range<usize>,
    before: &'a str,
    after: &'a str,
}

pub(super) fn spellings<'a>(
    cx: &Context<'a>,
    name: &str,
    within: Range<usize>,
) -> Vec<Spelling<'a>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut found = Vec::new();
    for comment in cx.unit.comments_in(within) {
        let text = &cx.source().text()[comment.clone()];
        for (at, _) in text.match_indices(name) {
            let (before, after) = (&text[..at], &text[at + name.len()..]);
            if !before.ends_with(is_word) && !after.starts_with(is_word) {
                let range = comment.start + at..comment.start + at + name.len();
                found.push(Spelling { range, comment: comment.clone(), before, after });
            }
        }
    }
    found
}

impl Spelling<'_> {
    pub(super) fn is_in_javadoc(&self) -> bool {
        self.before.starts_with("/**") || self.before.starts_with("///")
    }

    pub(super) fn follows(&self, tag: &str) -> bool {
        self.before.trim_end().ends_with(tag)
    }

    /// As in `{@code name}`, `<code>name()</code>` and Markdown.
    pub(super) fn is_set_as_code(&self) -> bool {
        let after = self.after.strip_prefix("()").unwrap_or(self.after);
        [("{@code", "}"), ("<code>", "</code>"), ("`", "`")]
            .iter()
            .any(|(open, close)| self.follows(open) && after.trim_start().starts_with(close))
    }

    /// Whether it may be a piece of another name, a path or a quotation.
    pub(super) fn is_attached(&self) -> bool {
        self.before.ends_with(['.', '#', '-', '/', '"', '\'', '?', '&'])
            || self.after.starts_with(['-', '/', '"'])
    }

    /// What stands before the `#` of a link to a member. It is empty for the class's own.
    pub(super) fn linked_class(&self) -> Option<&str> {
        self.before.strip_suffix('#')?.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
    }
}
