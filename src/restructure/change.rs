//! What a craft would do about a candidate, or why it does nothing.

use std::collections::BTreeMap;

use super::prelude::{Edit, Figure, File};
use crate::java::TypeName;

#[derive(Debug, Default)]
pub(super) struct Change {
    /// Replaces the candidate's, for one that can name what the patch adds.
    pub title: Option<String>,
    /// Why it is worth making and is safe: one paragraph of our own Markdown.
    pub why: String,
    /// The first must go down. They are measured, never predicted.
    pub figures: Vec<Figure>,
    /// By path. What the edits leave unused, `sanitize` removes.
    pub files: BTreeMap<String, FileChange>,
    /// By path, with `\n` or the line end of the files around it.
    pub new_files: BTreeMap<String, String>,
    /// Lines of plain text.
    pub cautions: Vec<String>,
    /// Otherwise every comment must still be in some file of the patch, white space aside.
    pub rewrites_comments: bool,
}

#[derive(Debug, Default)]
pub(super) struct FileChange {
    /// In any order. None overlaps another.
    pub edits: Vec<Edit>,
    /// Of classes, by qualified name.
    pub imports: Vec<String>,
}

/// Each reason is plain text in whole sentences, for a maintainer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Declined {
    /// The stage makes no sense for this code. It is skipped.
    Exempt(String),
    /// No patch should be made. It is reported.
    Harmful(String),
    /// The engine alone can't. A model is asked if there is a question, and else it is reported.
    Unable(String),
    /// The advice can't be used. The reason goes back to the model.
    BadAdvice(String),
}

impl Change {
    pub(super) fn new(why: impl Into<String>, figures: Vec<Figure>) -> Self {
        Self { why: why.into(), figures, ..Self::default() }
    }

    pub(super) fn editing(mut self, file: &File<'_>, edits: Vec<Edit>) -> Self {
        self.files.entry(file.home.path.to_string()).or_default().edits.extend(edits);
        self
    }

    pub(super) fn importing(mut self, file: &File<'_>, name: TypeName) -> Self {
        self.files.entry(file.home.path.to_string()).or_default().imports.extend(name.import);
        self
    }
}

impl Declined {
    pub(super) fn reason(&self) -> &str {
        match self {
            Self::Exempt(reason)
            | Self::Harmful(reason)
            | Self::Unable(reason)
            | Self::BadAdvice(reason) => reason,
        }
    }
}
