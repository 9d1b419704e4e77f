//! What the model is told about a project, beyond its Java sources.

mod words;

use std::sync::Arc;

use rustc_hash::FxHashSet;
pub(crate) use words::ResourceWords;

use super::library::Library;

#[derive(Clone, Default)]
pub(crate) struct Setting {
    pub library: Arc<Library>,
    /// The words that could be Java names in its XML, JSP, templates, scripts and properties.
    pub resource_words: Arc<FxHashSet<Box<str>>>,
}

impl Setting {
    pub(crate) fn new(library: Library, words: ResourceWords) -> Self {
        Self { library: Arc::new(library), resource_words: Arc::new(words.0) }
    }
}
