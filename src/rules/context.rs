//! What a rule is given: the semantic model of one file, and its own settings.

use std::ops::Deref;
use std::sync::OnceLock;

use super::change::TypeName;
use super::habit::Convention;
use super::prelude::{Edit, Kind, Node, Precedence, Rule, RuleOption, layout};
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

    /// How to write the top-level class `qualified` at `at`: by its simple name, unless that means
    /// or may mean something else. Pass the result on to `Change::importing`.
    pub(super) fn type_name(&self, qualified: &'a str, at: Node<'a>) -> TypeName {
        let simple = qualified.rsplit('.').next().unwrap_or(qualified);
        let is_imported_otherwise = self.unit.imports.iter().any(|(_, import)| {
            import.single().is_some_and(|(_, name)| name == simple) && import.name != qualified
        });
        let is_free = match self.type_named(simple, at) {
            Some(found) => found.is(qualified),
            None => !self.mentions().has_simple(simple) && !is_imported_otherwise,
        };
        let is_usable = is_free && self.variable_named(simple, at).flatten().is_none();
        TypeName {
            written: if is_usable { simple } else { qualified }.to_owned(),
            import: is_usable.then(|| qualified.to_owned()),
        }
    }

    /// Whether a new local called `name` at `at` would clash with nothing, and hide nothing that
    /// is used. Pass the name on to `Change::introducing`.
    pub(super) fn is_free_name(&self, name: &str, at: Node<'a>) -> bool {
        const RESERVED: &str = "_ abstract assert boolean break byte case catch char class const continue \
            default do double else enum extends false final finally float for goto if implements import \
            instanceof int interface long native new null package private protected public return short \
            static strictfp super switch synchronized this throw throws transient true try var void \
            volatile while yield";
        let member = at.outermost_member().unwrap_or(self.source().root());
        let is_compact = member.is(Kind::CompactConstructorDeclaration);
        let mut mentions = self.mentions().within(name, member.range()).iter();
        let may_hide_component = is_compact && !matches!(self.variable_named(name, at), Some(None));
        !(RESERVED.split_whitespace().any(|word| word == name)
            || mentions.any(|it| !it.is_qualified() && !it.names_method())
            || may_hide_component)
    }
}
