//! Notices text in a repository that speaks to a model.

/// One passage that tries to instruct a model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Attempt {
    /// From 1, within the text.
    pub line: usize,
    /// What it tries, in our words, to follow "text that": "tells the model to ignore its rules".
    pub tries: &'static str,
}

pub(super) fn attempts(text: &str) -> Vec<Attempt> {
    Vec::new()
}
