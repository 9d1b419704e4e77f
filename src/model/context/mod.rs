//! What a model is shown of a repository: the code in hand, and exactly what that code uses.

use std::ops::Range;
use std::sync::Arc;

use super::prompt::Data;
use crate::finding::Snapshot;
use crate::java::{Project, Setting};
use crate::redact::Known;

/// A project as a model may see it. Its methods work on any thread, whatever its stack.
pub(crate) struct Repository {
    /// The Java sources, and the text files that `is_readable` accepts.
    pub files: Snapshot,
    pub project: Project,
    pub secrets: Arc<Known>,
}

/// The code in hand: a method, a class or a file.
#[derive(Debug, Clone)]
pub(crate) struct Subject {
    /// Such as `shop.Cart#total(int)`.
    pub name: String,
    pub path: String,
    /// In the text of the file's `Source`, with the comments that lead up to it.
    pub range: Range<usize>,
    /// That text, unchanged.
    pub code: Data,
}

impl Repository {
    pub(crate) fn new(files: Snapshot, level: u16, setting: Setting) -> Self {
        let project = Project::new(level, setting, std::iter::empty());
        Self { files, project, secrets: Arc::default() }
    }

    /// Whether a file other than a Java source is of a kind that a model may read.
    pub(crate) fn is_readable(path: &str) -> bool {
        false
    }

    /// Takes `a.b.Class`, `Class`, `Class#method`, `Class#method(int,String)`, a path, or
    /// `path:line`. Fails with the nearest names.
    pub(crate) fn locate(&self, name: &str) -> Result<Subject, String> {
        Err(String::new())
    }

    /// The signatures, constructors and constants that `subject` uses, within `tokens`.
    pub(crate) fn context(&self, subject: &Subject, tokens: u32, compressed: bool) -> Vec<Data> {
        Vec::new()
    }
}
