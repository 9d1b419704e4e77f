//! What a rule would do at one site.
//!
//! Many changes are applied to a file at once, so each must be right whichever others are taken.
//! Those of one rule are all taken unless their edits touch, and the rule must allow for that.
//! Those of different rules are kept apart: a change claims `at`, its edits and what it relies on,
//! each widened to the simple statement or the piece of a header that it lies in. Where claims
//! meet, one change waits for the next round.

use std::ops::Range;

use crate::java::syntax::Node;
use crate::java::{Edit, TypeName};
use crate::telemetry::text::excerpt;

pub(super) struct Change {
    /// The code that gives the site its line and its fingerprint.
    pub at: Range<usize>,
    pub message: String,
    /// Each starts and ends between tokens, or inside a comment. The engine adds the space that
    /// keeps two tokens from running together, and refuses edits that lose a comment.
    pub edits: Vec<Edit>,
    pub relies_on: Vec<Range<usize>>,
    pub introduces: Vec<String>,
    pub imports: Vec<String>,
    pub stands_apart: bool,
    pub drops_comments: bool,
}

impl Change {
    pub(super) fn new(at: Range<usize>, message: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            at,
            message: message.into(),
            edits,
            relies_on: Vec::new(),
            introduces: Vec::new(),
            imports: Vec::new(),
            stands_apart: false,
            drops_comments: false,
        }
    }

    /// Writes `text` in place of `node`.
    pub(super) fn replacing(
        node: Node<'_>,
        text: impl Into<String>,
        message: impl Into<String>,
    ) -> Self {
        Self::new(node.range(), message, vec![Edit::replace(node.range(), text)])
    }

    /// It is right only while `code` stays as it is: no other change, not even of the same rule,
    /// may edit there in the same round.
    pub(super) fn relying_on(mut self, code: Range<usize>) -> Self {
        self.relies_on.push(code);
        self
    }

    /// It declares `name`, or widens its scope. No other change may do so in the same member.
    pub(super) fn introducing(mut self, name: impl Into<String>) -> Self {
        self.introduces.push(name.into());
        self
    }

    pub(super) fn importing(mut self, name: TypeName) -> Self {
        self.imports.extend(name.import);
        self
    }

    /// It claims its edits alone, as one that only adds a keyword or braces may. That saves rounds.
    pub(super) fn standing_apart(self) -> Self {
        Self { stands_apart: true, ..self }
    }

    /// The comments in what it deletes belong to that code.
    pub(super) fn dropping_comments(self) -> Self {
        Self { drops_comments: true, ..self }
    }
}

/// The user's code as part of a message: on one short line, between backticks.
pub(super) fn quote(code: &str) -> String {
    let line = code.split_whitespace().take(80).collect::<Vec<_>>().join(" ");
    format!("`{}`", excerpt(&line.replace('`', "'"), 80))
}
