//! Which classes the API guard watches.

use serde::{Deserialize, Serialize};

use super::Globs;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Api {
    /// Qualified class names, in which `*` stands for anything.
    unguarded: Globs,
    #[serde(skip)]
    is_off: bool,
}

impl Api {
    pub(crate) fn guarding_nothing() -> Self {
        Self { is_off: true, ..Self::default() }
    }

    /// Nested classes may be named with dots or with `$`.
    pub(crate) fn guards(&self, class: &str) -> bool {
        !self.is_off
            && !self.unguarded.matches(class)
            && !self.unguarded.matches(&class.replace('$', "."))
    }
}
