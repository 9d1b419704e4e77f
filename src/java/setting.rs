//! What the model is told about a project, beyond its Java sources.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::library::Library;

#[derive(Clone, Default)]
pub(crate) struct Setting {
    pub library: Arc<Library>,
    /// The words that could be Java names in its XML, JSP, templates, scripts and properties.
    pub resource_words: Arc<FxHashSet<Box<str>>>,
}
