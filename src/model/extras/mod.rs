//! Context that is off by default: related code, earlier repairs, and libraries' documentation.

mod experience;
mod library_docs;
pub(crate) mod markers;
mod retrieval;
pub(crate) mod storage;
#[cfg(test)]
mod testing;

pub(crate) use experience::{Episode, Experience};
pub(crate) use library_docs::LibraryDocs;
pub(crate) use retrieval::Index;
pub(crate) use storage::folder_for;

use super::prompt::Data;
use super::tokens;

/// Turns texts into vectors. The door is one, and redacts them on the way.
pub(crate) trait Embedder {
    /// Changes whenever the vectors for a text would.
    fn identity(&self) -> String;

    /// Fails with the cause and the remedy.
    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String>;
}

/// The tokens that `data` takes in a prompt, with the lines that mark it.
fn cost(data: &Data) -> u32 {
    const MARKS: u32 = 24;
    MARKS
        .saturating_add(tokens::estimate(&data.origin))
        .saturating_add(tokens::estimate(&data.text))
}

/// Takes the cost of `data` from `budget`, if it is there.
fn afford(budget: &mut u32, data: &Data) -> bool {
    budget.checked_sub(cost(data)).map(|left| *budget = left).is_some()
}
