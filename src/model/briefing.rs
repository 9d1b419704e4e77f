//! Gathers what may help a model with a piece of code, from the sources that are switched on.

use std::cell::Cell;
use std::path::Path;

use super::context::{Repository, Subject};
use super::embeddings::Embeddings;
use super::extras::{self, Experience, Index, LibraryDocs};
use super::{Data, Models};
use crate::config;
use crate::telemetry::{Step, warn};

/// More context slows a local model down, and distracts a small one.
const MOST_TOKENS: u32 = 4096;

/// An optional source that fails is reported once, and the work goes on without it.
#[derive(Default)]
pub(crate) struct Briefing<'a> {
    repository: Option<&'a Repository>,
    compressed: bool,
    retrieval: Cell<Option<(Index, Embeddings<'a>)>>,
    docs: Cell<Option<LibraryDocs>>,
    pub(super) experience: Option<Experience>,
}

impl<'a> Briefing<'a> {
    /// `identity` tells this repository from others that share the data folder.
    pub(crate) fn prepare(
        models: &'a Models,
        repository: &'a Repository,
        config: &config::Model,
        data_dir: &Path,
        identity: &str,
    ) -> Self {
        let folder = extras::folder_for(data_dir, identity);
        let index = || {
            let embeddings = models.embeddings()?;
            let step = Step::start("model", "Indexing the code for retrieval");
            let index = Index::build(repository, &embeddings, &folder)?;
            step.finish("The code is indexed");
            Ok((index, embeddings))
        };
        let settings = &models.settings;
        let connect = |server| LibraryDocs::connect(server, settings.ca_file.as_deref(), &folder);
        let docs = settings.library_docs.as_ref().and_then(|it| or_warn(DOCS, connect(it)));
        Self {
            repository: Some(repository),
            compressed: config.compression,
            retrieval: Cell::new(config.retrieval.then(|| or_warn(RETRIEVAL, index())).flatten()),
            docs: Cell::new(docs),
            experience: config.experience.then(|| Experience::open(&folder)),
        }
    }

    /// For a prompt with `room` tokens in all. The exact context comes first.
    pub(crate) fn aids(&self, subject: &Subject, room: u32) -> Vec<Data> {
        let Some(repository) = self.repository else { return Vec::new() };
        let beside_the_code = room.saturating_sub(super::tokens::estimate(&subject.code.text));
        let tokens = (beside_the_code / 3).min(MOST_TOKENS);
        let mut aids = repository.context(subject, tokens, self.compressed);
        aids.extend(consult(&self.retrieval, RETRIEVAL, |(index, embeddings)| {
            index.related(subject, embeddings, tokens / 3)
        }));
        aids.extend(consult(&self.docs, DOCS, |docs| docs.about(repository, subject, tokens / 3)));
        aids
    }
}

const RETRIEVAL: &str = "retrieval";
const DOCS: &str = "library documentation";

fn consult<S>(
    cell: &Cell<Option<S>>,
    name: &str,
    ask: impl FnOnce(&S) -> Result<Vec<Data>, String>,
) -> Vec<Data> {
    let source = cell.take();
    let found = source.as_ref().and_then(|source| or_warn(name, ask(source)));
    cell.set(source.filter(|_| found.is_some()));
    found.unwrap_or_default()
}

fn or_warn<T>(name: &str, result: Result<T, String>) -> Option<T> {
    result.inspect_err(|cause| warn(&format!("Going on without {name}. {cause}"))).ok()
}
