//! Who uses which type and member of the project, with file and line.
//!
//! Each file's uses are found on their own, so files are read in parallel. Joining them is two sorts.

mod uses;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::java::symbols::Origin;
use crate::java::syntax::{Kind, Node};
use crate::java::{File, Home, Project};
pub(super) use uses::{FileUses, holders, named_types};

/// A node of the project. As the target of a use, it declares a type, a method or a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Symbol {
    pub file: u32,
    pub node: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum How {
    /// The type's name is written.
    Names,
    /// It is the type of a receiver, or stands in the signature of a member that is used.
    Implies,
    /// Also by `new` or a method reference. The target is the one that the compiler chooses.
    Calls,
    Accesses,
    Overrides,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Use {
    /// The member of a named class that holds it, or the class itself for its header. Of an
    /// override, the overriding method.
    pub from: Symbol,
    pub to: Symbol,
    pub how: How,
    pub line: u32,
}

pub(super) struct Index {
    /// In order of `from`.
    uses: Vec<Use>,
    /// Positions in `uses`, in order of `to`.
    by_target: Vec<u32>,
    /// Calls with no known target, and with the name of a method of the project.
    pub unresolved: Vec<Symbol>,
}

impl Symbol {
    pub(super) fn of(origin: Origin) -> Option<Self> {
        let Origin::Source { file, node } = origin else { return None };
        Some(Self { file, node })
    }

    pub(super) fn locate(self, project: &Project) -> Option<(&Home, Node<'_>)> {
        let home = project.homes().get(self.file as usize)?;
        Some((home, home.unit.source.node(self.node)))
    }

    /// The top-level type that it is or lies in.
    pub(super) fn top(self, project: &Project) -> Option<Self> {
        let (_, node) = self.locate(project)?;
        let outward = std::iter::once(node).chain(node.ancestors());
        let top = outward.take_while(|it| !it.is(Kind::Program)).last()?;
        Some(Self { node: top.number(), ..self })
    }
}

impl Index {
    /// `files` are in the project's order.
    pub(super) fn join(project: &Project, files: Vec<FileUses<'_>>) -> Self {
        let declared: FxHashSet<&str> = files.iter().flat_map(|it| &it.methods).copied().collect();
        let may_be_ours = |call: &Symbol| {
            let name = call.locate(project).and_then(|(_, node)| node.name());
            name.is_none_or(|it| declared.contains(it))
        };
        let unresolved = files.iter().flat_map(|it| &it.unresolved).copied().filter(may_be_ours);
        let unresolved = unresolved.collect();
        let uses: Vec<Use> = files.into_iter().flat_map(|it| it.uses).collect();
        let mut by_target: Vec<u32> = (0..uses.len() as u32).collect();
        by_target.par_sort_by_key(|it| uses[*it as usize].to);
        Self { uses, by_target, unresolved }
    }

    /// Those that are held by `first`, or by a node after it and before the node `end` of its file.
    pub(super) fn uses_between(&self, first: Symbol, end: u32) -> &[Use] {
        let rest = &self.uses[self.uses.partition_point(|it| it.from < first)..];
        &rest[..rest.partition_point(|it| it.from < Symbol { node: end, ..first })]
    }

    pub(super) fn uses_by(&self, holder: Symbol) -> &[Use] {
        self.uses_between(holder, holder.node + 1)
    }

    pub(super) fn uses_of(&self, target: Symbol) -> impl Iterator<Item = &Use> {
        let at = |position: &u32| &self.uses[*position as usize];
        let first = self.by_target.partition_point(|it| at(it).to < target);
        self.by_target[first..].iter().map(at).take_while(move |it| it.to == target)
    }
}

pub(super) fn line_of(file: &File<'_>, node: Node<'_>) -> u32 {
    file.source().line_of(node.start()) as u32
}
