//! Judges the algorithm that a `getInstance` call names.

use super::values::argument;
use crate::java::File;
use crate::scan::flow;
use crate::scan::rule::{Ruling, Spot};

/// `is_weak` gets each name that the first argument can be, in capitals.
pub(super) fn judge<'a>(file: &File<'a>, spot: Spot<'a>, is_weak: fn(&str) -> bool) -> Ruling<'a> {
    let Some(name) = argument(spot.at, 0) else { return Ruling::Unrelated };
    match flow::texts(file, name) {
        Some(all) if all.iter().any(|it| is_weak(&it.trim().to_ascii_uppercase())) => {
            Ruling::Flaw(spot)
        }
        _ => Ruling::Unrelated,
    }
}
