//! Libraries' documentation from an MCP server, which is told their names and nothing else.

mod cache;
mod lookup;
mod name;
mod session;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use secrecy::ExposeSecret;

use super::{afford, cost, markers};
use crate::model::context::{Repository, Subject};
use crate::model::prompt::Data;
use crate::model::settings::DocsServer;
use crate::telemetry::interrupt::Interrupted;
use crate::telemetry::text::{printable, shorten};
use cache::Cache;
use lookup::{LibraryId, Lookup};
use name::{LibraryName, Owners};
use session::{Failure, Session};

const MOST_LIBRARIES: usize = 3;
/// Less than this says nothing of a library.
const LEAST_TOKENS: u32 = 100;
const LONGEST_TEXT: usize = 40_000;
/// A server that declines this often is out of quota, or has lost its own source.
const MOST_DECLINED: usize = 3;

pub(crate) struct LibraryDocs {
    server: DocsServer,
    product: String,
    lookup: Lookup,
    cache: Cache,
    /// Held for a whole look-up, so that two threads never ask the same.
    line: Mutex<Line>,
}

struct Line {
    /// Or why the server is asked no more.
    session: Result<Session, String>,
    declined: BTreeMap<LibraryName, String>,
}

impl LibraryDocs {
    pub(crate) fn connect(
        server: &DocsServer,
        ca_file: Option<&Path>,
        cache_folder: &Path,
    ) -> Result<Self, String> {
        let explain = |failure| explain(server, &failure);
        let session = Session::open(server, ca_file).map_err(explain)?;
        let lookup = Lookup::among(&session.tools().map_err(explain)?).ok_or_else(|| {
            format!(
                "The MCP server at {} has no tool that gives documentation for a library's name.\n\
                 Name a server such as Context7, or switch library documentation off.",
                address(server)
            )
        })?;
        Ok(Self {
            product: quote(server, session.product().as_deref().unwrap_or("an MCP server")),
            server: server.clone(),
            lookup,
            cache: Cache::open(cache_folder, &server.url),
            line: Mutex::new(Line { session: Ok(session), declined: BTreeMap::new() }),
        })
    }

    /// The server's name and version.
    pub(crate) fn describe(&self) -> String {
        self.product.clone()
    }

    /// On the libraries that `subject` uses, within `tokens`. Their names come from imports, so
    /// `repository` must hold no code that a model wrote. Fails only if it has nothing to give.
    pub(crate) fn about(
        &self,
        repository: &Repository,
        subject: &Subject,
        mut tokens: u32,
    ) -> Result<Vec<Data>, String> {
        let owners = Owners::of(repository.project.homes().iter().map(|home| &*home.unit.package));
        let most = MOST_LIBRARIES.min((tokens / LEAST_TOKENS) as usize);
        let mut libraries = Vec::new();
        for package in repository.used_libraries(subject) {
            let library = LibraryName::of(&package, &owners);
            libraries
                .extend(library.filter(|it| libraries.len() < most && !libraries.contains(it)));
        }

        let (mut texts, mut failure) = (Vec::new(), None);
        for library in libraries {
            match self.text_on(&library) {
                Ok(text) if text.is_empty() => {}
                Ok(text) => texts.push((library, text)),
                Err(message) => failure = Some(message),
            }
        }
        match failure {
            Some(message) if texts.is_empty() => return Err(message),
            Some(message) => tracing::warn!("{message}"),
            None => {}
        }
        let mut found = Vec::new();
        for ((library, text), left) in texts.iter().zip((1..=texts.len() as u32).rev()) {
            found
                .extend(excerpt(library, text, tokens / left).filter(|it| afford(&mut tokens, it)));
        }
        Ok(found)
    }

    fn text_on(&self, library: &LibraryName) -> Result<String, String> {
        let mut line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(text) = self.cache.get(library) {
            return Ok(text);
        }
        if let Some(message) = line.declined.get(library) {
            return Err(message.clone());
        }
        let fetched = self.fetch(line.session.as_ref().map_err(String::clone)?, library);
        fetched.inspect(|text| self.cache.put(library, text)).map_err(|failure| {
            let message = explain(&self.server, &failure);
            line.declined.insert(library.clone(), message.clone());
            if !matches!(failure, Failure::Declined(_)) || line.declined.len() >= MOST_DECLINED {
                line.session = Err(message.clone());
            }
            message
        })
    }

    /// Empty if the server doesn't know the library.
    fn fetch(&self, session: &Session, library: &LibraryName) -> Result<String, Failure> {
        let mut id = None;
        if let Some(resolve) = &self.lookup.resolve {
            id = LibraryId::best(&session.ask(resolve.about(library, None))?, library);
            if id.is_none() {
                return Ok(String::new());
            }
        }
        let text = session.ask(self.lookup.read.about(library, id.as_ref()))?;
        // Context7 says this as if it were an answer.
        if text.starts_with("Documentation not found") {
            return Ok(String::new());
        }
        Ok(shorten(cleaned(&self.server, &text).trim(), LONGEST_TEXT))
    }
}

/// As many of the first lines as fit.
fn excerpt(library: &LibraryName, text: &str, tokens: u32) -> Option<Data> {
    let up_to = |end: usize| Data {
        kind: "documentation",
        origin: library.as_str().to_owned(),
        line: None,
        text: text.get(..end).unwrap_or_default().trim_end().to_owned(),
    };
    let ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).chain([text.len()]).collect();
    let fitting = ends.partition_point(|end| cost(&up_to(*end)) <= tokens);
    ends.get(fitting.checked_sub(1)?).map(|end| up_to(*end))
}

fn explain(server: &DocsServer, failure: &Failure) -> String {
    let (what, remedy) = match failure {
        Failure::Interrupted => return Interrupted.to_string(),
        Failure::Denied if server.key.is_none() => ("wants a key".to_owned(), "Give it one"),
        Failure::Denied => ("refused the key".to_owned(), "Check the key"),
        Failure::Declined(why) => (format!("declined: {}", quote(server, why)), "Try again later"),
        Failure::Broken(why) => {
            (format!("failed: {}", quote(server, why)), "Check that it serves MCP at that address")
        }
    };
    format!(
        "The documentation server at {} {what}.\n{remedy}, or switch library documentation off.",
        address(server)
    )
}

/// Some servers take a key in the path or the query.
fn address(server: &DocsServer) -> String {
    server.url.origin().ascii_serialization()
}

/// The server's words as one short line.
fn quote(server: &DocsServer, text: &str) -> String {
    let text = cleaned(server, &text.replace(server.url.as_str(), &address(server)));
    shorten(text.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.'), 200)
}

fn cleaned(server: &DocsServer, text: &str) -> String {
    let key = server.key.as_ref().map(ExposeSecret::expose_secret).filter(|key| !key.is_empty());
    let text = key.map_or_else(|| text.to_owned(), |key| text.replace(key, "..."));
    printable(&markers::erase(&markers::lasting(&text)))
}
