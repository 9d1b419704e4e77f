//! The proof `compared`: `tested`, and old and new code agree on generated inputs.

use super::Grade;

/// What running two trees on the same inputs showed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Comparison {
    /// Between them, the inputs reach every changed line.
    Agree { inputs: usize },
    /// With the input and both outcomes, as sentences.
    Differ(String),
    /// With what is missing, as a sentence.
    Incomplete(String),
}

impl Comparison {
    /// Of two parts of one patch.
    pub(in crate::verify) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Agree { inputs }, Self::Agree { inputs: more }) => {
                Self::Agree { inputs: inputs + more }
            }
            (first @ Self::Differ(_), _) | (first, Self::Agree { .. }) => first,
            (first @ Self::Incomplete(_), Self::Incomplete(_)) => first,
            (_, second) => second,
        }
    }
}

impl Grade {
    /// What it becomes by `comparison`, or why the patch is rejected.
    pub(in crate::verify) fn after(self, comparison: Comparison) -> Result<Self, String> {
        Ok(match (self, comparison) {
            (_, Comparison::Differ(reason)) => return Err(reason),
            (Self::Tested(tests), Comparison::Agree { inputs }) => Self::Compared { tests, inputs },
            (Self::Tested(tests), Comparison::Incomplete(gap)) => Self::OnlyTested { tests, gap },
            (unchanged, _) => unchanged,
        })
    }
}
