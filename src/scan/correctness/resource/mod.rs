//! Resources that some path leaves open, and the try-with-resources that closes them.
//!
//! # Why the fix is safe
//! Every use of the resource, and of whatever reads through it, is known to end inside the new block.
//!
//! # Left alone
//! A resource that is returned, stored, captured or given to unknown code has another owner.

mod holder;
pub(super) mod jdbc;
mod library;
mod ownership;
mod plan;
mod unnamed;
mod wrap;

use self::ownership::Fate;
use crate::java::File;
use crate::scan::rule::{Declined, Repair, Ruling, Spot};

pub(super) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    // Where the type is unknown, the pattern has the last word.
    let is_closeable = file.type_of(spot.at).and_then(|it| file.is_a(&it, library::CLOSEABLE));
    if is_closeable == Some(false) {
        return Ruling::Unrelated;
    }
    ruling(&ownership::fate(file, spot.at), spot)
}

pub(super) fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    wrap::close(file, spot.at, &[])
}

fn ruling<'a>(fate: &Fate<'a>, spot: Spot<'a>) -> Ruling<'a> {
    match fate {
        Fate::Leaks(_) => Ruling::Flaw(spot),
        Fate::HandedOn(reason) => Ruling::Harmless((*reason).to_owned()),
        Fate::Closed | Fate::Unknown => Ruling::Unrelated,
    }
}
