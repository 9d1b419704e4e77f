//! What a rule is, what it is given and what it returns.

use std::any::Any;
use std::ops::Range;
use std::sync::OnceLock;

use tree_sitter::Node;

use crate::config::Profile;
use crate::finding::Stage;
use crate::java::syntax::{modifiers, path_to};
use crate::java::{Edit, File, Project, Source, Unit, layout};
use crate::telemetry::text::shorten;

/// A rewrite that keeps behaviour, public signatures and serialised forms.
pub(super) struct Rule {
    pub name: &'static str,
    pub stage: Stage,
    /// The commit's subject.
    pub title: &'static str,
    /// For the reviewer: why the change is worth making, and why it is safe.
    pub why: &'static str,
    /// The first Java release that has what the rule writes.
    pub since: u16,
    /// The kind of node that `check` is called for.
    pub looks_at: &'static str,
    pub check: for<'a> fn(&Context<'a>, Node<'a>) -> Option<Change>,
}

/// What a rule would do at one site. It must be right whichever other sites are taken.
pub(super) struct Change {
    /// The code that gives the site its line and its fingerprint.
    pub at: Range<usize>,
    pub message: String,
    pub edits: Vec<Edit>,
}

pub(super) type Survey = OnceLock<Box<dyn Any + Send + Sync>>;

pub(super) struct Context<'a> {
    pub file: File<'a>,
    pub profile: Profile,
    pub survey: &'a Survey,
}

impl<'a> Context<'a> {
    pub(super) fn unit(&self) -> &'a Unit {
        self.file.unit
    }

    pub(super) fn source(&self) -> &'a Source {
        &self.file.unit.source
    }

    pub(super) fn level(&self) -> u16 {
        self.file.project.level
    }

    pub(super) fn text(&self, node: Node<'_>) -> &'a str {
        self.source().text_of(node)
    }

    /// What `study` finds in the whole project. It runs once, however many files ask.
    pub(super) fn survey<T: Any + Send + Sync>(
        &self,
        study: fn(&'a Project<'a>) -> T,
    ) -> Option<&'a T> {
        self.survey.get_or_init(|| Box::new(study(self.file.project))).downcast_ref()
    }

    /// Whether one of `edits` would erase a comment.
    pub(super) fn erases_comment(&self, edits: &[Edit]) -> bool {
        edits.iter().any(|edit| !self.unit().comments_in(edit.range.clone()).is_empty())
    }

    /// Whether a `@SuppressWarnings` on or around `node` says that it is unused on purpose.
    pub(super) fn is_meant_to_be_unused(&self, node: Node<'a>) -> bool {
        if self.unit().mentions("SuppressWarnings").is_empty() {
            return false;
        }
        let declarations = path_to(self.source(), node).chain([node]);
        let declarations = declarations.filter(|around| around.kind().ends_with("_declaration"));
        declarations.flat_map(modifiers).map(|modifier| self.text(modifier)).any(|text| {
            let names = ["unused", "Unused", "\"all\"", "S1144", "S1481"];
            text.contains("SuppressWarnings") && names.iter().any(|name| text.contains(name))
        })
    }

    /// Deletes `node`, unless a comment stands in or beside it.
    pub(super) fn removal(&self, node: Node<'_>) -> Option<Edit> {
        let is_bare = layout::comments_beside(self.unit(), node.byte_range()).is_empty();
        is_bare.then(|| layout::remove(self.source(), node.byte_range()))
    }
}

/// The user's code as part of a message: on one short line, between backticks.
pub(super) fn quote(code: &str) -> String {
    let line = code.split_whitespace().take(80).collect::<Vec<_>>().join(" ");
    format!("`{}`", shorten(&line.replace('`', "'"), 80))
}

/// Whether a way of writing is the repository's habit: nine places in ten follow it.
pub(super) fn is_habit(following: usize, all: usize) -> bool {
    following * 10 >= all * 9
}

/// Whether a comment beside or above `code` tells Burnish to keep away.
pub(super) fn is_ignored(unit: &Unit, code: Range<usize>) -> bool {
    let beside = layout::comments_beside(unit, code.clone()).iter().cloned();
    let mut comments = beside.chain(layout::comment_above(unit, code.start));
    comments.any(|comment| unit.source.text()[comment].contains("burnish:ignore"))
}
