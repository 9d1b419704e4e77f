//! The reasons for which a value is harmless.

use super::Danger;

/// Why the harmless parts are so. The later tells more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Why {
    #[default]
    NeverRuns,
    Constant,
    /// An outside value is near, in a branch or a slot that is not the one taken.
    Passed,
    Setting,
    Typed,
    Chosen,
    Checked,
    Prefixed,
    Escaped,
}

impl Why {
    pub(super) fn sentence(self, danger: Danger) -> String {
        let sentence = match self {
            Self::NeverRuns => "This code never runs: a condition on the way is constant.",
            Self::Constant => "Only constants of the program can arrive here.",
            Self::Passed => "The element that is read holds a constant, not the outside text.",
            Self::Setting => "It is made of constants and the operator's settings.",
            Self::Typed => "What varies in it is a number, a date, an enum or the like, not text.",
            Self::Chosen => "Outside text only chooses among the program's own values.",
            Self::Checked => "A check on the way lets only harmless values through.",
            Self::Prefixed => "The start of the address fixes the host, whatever follows.",
            Self::Escaped => return format!("On its way, {}.", danger.remedy()),
        };
        sentence.to_owned()
    }
}
