//! Outside text in pages, headers, logs, addresses and other interpreters.

use super::rule::{Family, Rule};

pub(super) static FAMILY: Family =
    Family { patterns: &[include_str!("../patterns/injection.yml")], rules: RULES };

static RULES: &[Rule] = &[];
