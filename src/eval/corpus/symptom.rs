//! Something that is wrong after the rules have run, before it is known which of them did it.

use super::Kind;
use super::compiler::CompileError;
use crate::jvm::facts::{ClassId, TestUnit};

pub(super) enum Symptom {
    Comment {
        path: String,
        line: usize,
        text: String,
    },
    Error(CompileError),
    Api {
        path: String,
        /// `None` if the text was compared.
        class: Option<ClassId>,
        change: String,
    },
    /// The unit passes with the file as it was, and fails with its edits.
    Test {
        path: String,
        unit: TestUnit,
        complaints: Vec<String>,
    },
}

impl Symptom {
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Comment { .. } => Kind::Comment,
            Self::Error(_) => Kind::Compile,
            Self::Api { .. } => Kind::Api,
            Self::Test { .. } => Kind::Test,
        }
    }

    /// The files whose edits may have caused it.
    pub(super) fn files(&self) -> &[String] {
        match self {
            Self::Error(error) => &error.causes,
            Self::Comment { path, .. } | Self::Api { path, .. } | Self::Test { path, .. } => {
                std::slice::from_ref(path)
            }
        }
    }

    /// Where it shows in the untouched `file`.
    pub(super) fn line_in(&self, file: &str) -> Option<usize> {
        match self {
            Self::Comment { path, line, .. } | Self::Error(CompileError { path, line, .. }) => {
                (path == file).then_some(*line)
            }
            Self::Api { .. } | Self::Test { .. } => None,
        }
    }

    pub(super) fn messages(&self) -> Vec<String> {
        match self {
            Self::Comment { path, line, text } => {
                vec![format!("{path}:{line}: this comment is gone: {text}")]
            }
            Self::Error(it) if it.path.is_empty() => vec![it.message.clone()],
            Self::Error(CompileError { path, line, message, code, .. }) => {
                vec![format!("{path}:{line}: {message}\n{code}")]
            }
            Self::Api { change, .. } => vec![change.clone()],
            Self::Test { complaints, .. } => complaints.clone(),
        }
    }
}
