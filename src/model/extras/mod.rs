//! Context that is off by default: related code, earlier repairs, and libraries' documentation.

use std::path::Path;

use super::context::{Repository, Subject};
use super::prompt::Data;
use super::settings::DocsServer;

/// Turns texts into vectors. The door is one, and redacts them on the way.
pub(crate) trait Embedder {
    /// Changes whenever the vectors for a text would.
    fn identity(&self) -> String;

    /// Fails with the cause and the remedy.
    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String>;
}
