//! What a caller gives the model to work on.

/// Text that is not ours: from the repository, a tool or a server. It enters a prompt marked as data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Data {
    /// Our word for what it is, such as "code", "context" or "documentation".
    pub kind: &'static str,
    /// A path, or another name for where it is from. May be empty.
    pub origin: String,
    /// Where `text` starts, if it is a run of lines from the file at `origin`.
    pub line: Option<usize>,
    pub text: String,
}
