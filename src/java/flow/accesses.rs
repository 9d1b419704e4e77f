//! How variables are read and written.

use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// The left of `=`.
    Write,
    /// The left of `+=` and its like, or the operand of `++` or `--`.
    Update,
}

impl Node<'_> {
    /// What is done with the variable or array element that this expression names.
    pub(crate) fn access(self) -> Access {
        let whole = self.wrapped();
        match (whole.parent(), whole.role()) {
            (Some(parent), _) if parent.is(Kind::UpdateExpression) => Access::Update,
            (Some(parent), Some(Role::Left)) if parent.is(Kind::AssignmentExpression) => {
                if parent.operator() == Some("=") { Access::Write } else { Access::Update }
            }
            _ => Access::Read,
        }
    }

    /// Whether a lambda or a class lies between this use and the local's `declaration`.
    pub(crate) fn captures(self, declaration: Node<'_>) -> bool {
        self.ancestors().take_while(|it| !it.contains(declaration)).any(|it| it.kind().runs_later())
    }
}

impl<'a> File<'a> {
    /// Whether a local or a parameter could be `final` (JLS 4.12.4).
    pub(crate) fn is_effectively_final(&self, declaration: Node<'a>) -> Option<bool> {
        let uses = self.references(declaration)?;
        if uses.iter().all(|it| it.access() == Access::Read) {
            return Some(true);
        }
        // To javac, a later case may assign what an earlier one has initialised.
        let group = declaration.ancestors().nth(1).and_then(|it| it.of(Kind::SwitchGroup));
        let mut writes = uses.iter().filter(|it| it.access() != Access::Read);
        if declaration.is(Kind::VariableDeclarator)
            && group.is_some_and(|group| writes.all(|it| !group.contains(*it)))
        {
            return None;
        }
        let is_blank =
            declaration.is(Kind::VariableDeclarator) && declaration.get(Role::Value).is_none();
        Some(is_blank && self.trace_local(declaration)?.is_assigned_once())
    }
}
