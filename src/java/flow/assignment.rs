//! Definite assignment of one variable (JLS 16). What it calls definite, the compiler does too.

use super::Access;
use crate::java::File;
use crate::java::syntax::{Kind, Node};

/// Where no path leads, both hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Assignedness {
    /// On every path to here.
    pub is_assigned: bool,
    /// On every path to here.
    pub is_unassigned: bool,
}

impl Assignedness {
    pub(crate) const BLANK: Self = Self { is_assigned: false, is_unassigned: true };
    pub(crate) const SET: Self = Self { is_assigned: true, is_unassigned: false };
    pub(super) const DEAD: Self = Self { is_assigned: true, is_unassigned: true };

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            is_assigned: self.is_assigned && other.is_assigned,
            is_unassigned: self.is_unassigned && other.is_unassigned,
        }
    }

    pub(super) fn unless_written(self, is_written: bool) -> Self {
        Self { is_unassigned: self.is_unassigned && !is_written, ..self }
    }
}

pub(crate) struct Trace<'a> {
    /// Each use, with the state just before it takes effect.
    pub uses: Vec<(Node<'a>, Assignedness)>,
    /// Where the code completes or returns.
    pub end: Assignedness,
}

impl Trace<'_> {
    /// Whether `final` would allow every write.
    pub(crate) fn is_assigned_once(&self) -> bool {
        self.uses.iter().all(|(used, before)| match used.access() {
            Access::Read => true,
            Access::Write => before.is_unassigned && !before.is_assigned,
            Access::Update => false,
        })
    }

    /// Whether the variable is definitely assigned wherever it is read.
    pub(crate) fn is_assigned_when_read(&self) -> bool {
        self.uses.iter().all(|(used, before)| before.is_assigned || used.access() == Access::Write)
    }
}

impl<'a> File<'a> {
    /// Follows a local through its scope, as if it had no initialiser.
    pub(crate) fn trace_local(&self, declarator: Node<'a>) -> Option<Trace<'a>> {
        let uses = self.references(declarator)?;
        let block = declarator.parent()?.parent()?;
        if block.is(Kind::SwitchGroup) && uses.iter().any(|it| !block.contains(*it)) {
            return None;
        }
        let rest = |node: Node<'a>| std::iter::successors(node.next(), |it| it.next());
        let code: Vec<Node<'a>> = match block.kind() {
            Kind::ForStatement => vec![block],
            _ => rest(declarator).chain(rest(declarator.parent()?)).collect(),
        };
        Some(self.trace(&code, &uses, Assignedness::BLANK))
    }

    /// Follows the variable that `uses` name, in source order, through `code`.
    pub(crate) fn trace(
        &self,
        code: &[Node<'a>],
        uses: &[Node<'a>],
        start: Assignedness,
    ) -> Trace<'a> {
        super::walk::trace(self, code, uses, start)
    }
}
