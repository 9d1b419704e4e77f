//! What a rule is given: the semantic model of one file, and its own settings.

use std::ops::Deref;
use std::sync::OnceLock;

use super::habit::Convention;
use super::prelude::{Edit, Node, Precedence, Rule, RuleOption, layout};
use crate::config::Rules;
use crate::java::File;

pub(super) struct Context<'a> {
    pub file: &'a File<'a>,
    pub rule: &'static Rule,
    pub settings: &'a Rules,
    pub convention: &'a OnceLock<Convention>,
}

impl<'a> Deref for Context<'a> {
    type Target = File<'a>;

    fn deref(&self) -> &File<'a> {
        self.file
    }
}

impl<'a> Context<'a> {
    /// What the rule's habit finds in the repository.
    pub(super) fn convention(&self) -> Option<&'a Convention> {
        let habit = self.rule.habit.as_ref()?;
        Some(self.convention.get_or_init(|| habit.of(self.project)))
    }

    pub(super) fn count(&self, option: &RuleOption) -> usize {
        self.settings.count(self.rule.name, option)
    }

    pub(super) fn lists(&self, option: &RuleOption, name: &str) -> bool {
        self.settings.lists(self.rule.name, option, name)
    }

    pub(super) fn has_comment_in(&self, range: std::ops::Range<usize>) -> bool {
        !self.unit.comments_in(range).is_empty()
    }

    /// Deletes `node` and the lines that it leaves empty, unless a comment stands in or beside it.
    pub(super) fn removal(&self, node: Node<'_>) -> Option<Edit> {
        let is_bare = layout::comments_beside(self.unit, node.range()).is_empty();
        is_bare.then(|| layout::remove(self.source(), node.range()))
    }

    /// The text of `expression`, in parentheses if a place with this much room needs them.
    pub(super) fn fitted(&self, expression: Node<'_>, room: Precedence) -> String {
        let text = expression.text();
        if expression.precedence() < room { format!("({text})") } else { text.to_owned() }
    }
}
