//! What the model is told about a project, beyond its Java sources.

mod properties;
mod words;

use std::sync::Arc;

pub(crate) use properties::Properties;
use rustc_hash::FxHashSet;
pub(crate) use words::ResourceWords;

use super::library::Library;

#[derive(Clone, Default)]
pub(crate) struct Setting {
    pub library: Arc<Library>,
    /// The words that could be Java names in its XML, JSP, templates, scripts and properties.
    pub resource_words: Arc<FxHashSet<Box<str>>>,
    pub properties: Arc<Properties>,
}

impl Setting {
    pub(crate) fn new(library: Library, words: ResourceWords, properties: Properties) -> Self {
        Self {
            library: Arc::new(library),
            resource_words: Arc::new(words.0),
            properties: Arc::new(properties),
        }
    }
}
