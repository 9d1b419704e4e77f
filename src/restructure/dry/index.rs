//! Every statement of the production code, hashed without its local names and values.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashSet, FxHasher};

use super::atoms::{declared_local, is_final, is_value};
use super::chores::{is_chore, is_object_method, is_row};
use crate::java::{Home, Project, Source};
use crate::restructure::prelude::*;

/// The statements of a block stand side by side.
pub(super) struct Index(pub Vec<Entry>);

pub(super) struct Entry {
    /// The position of its file among the project's.
    pub home: usize,
    pub block: u32,
    pub node: u32,
    pub hash: u64,
    pub size: Size,
    pub bytes: Range<usize>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Size {
    pub tokens: usize,
    /// The tokens that work something out.
    pub substance: usize,
    /// The tokens of chores. A plain declaration or `return` is neither.
    chores: usize,
}

impl Size {
    pub(super) fn of(run: &[Entry]) -> Self {
        run.iter().fold(Self::default(), |sum, it| sum.plus(it.size))
    }

    /// Of each statement of a run.
    pub(super) fn of_each(run: &[Node<'_>]) -> Vec<Self> {
        let Some(block) = run.first().and_then(|it| it.parent()) else { return Vec::new() };
        let mut reader = Reader::inside(block.outermost_member().unwrap_or(block));
        reader.read(block);
        let own = reader.entries.iter().filter(|it| it.block == block.number());
        let from_first = own.skip_while(|it| Some(it.node) != run.first().map(|it| it.number()));
        from_first.take(run.len()).map(|it| it.size).collect()
    }

    fn as_chore(self) -> Self {
        Self { substance: 0, chores: self.tokens, ..self }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            tokens: self.tokens + other.tokens,
            substance: self.substance + other.substance,
            chores: self.chores + other.chores,
        }
    }

    /// Whether it is long enough, and more than chores.
    pub(super) fn counts(self, least_tokens: usize) -> bool {
        self.tokens >= least_tokens
            && 2 * self.substance >= least_tokens
            && self.substance >= self.chores
    }
}

impl Index {
    pub(super) fn of(project: &Project) -> Self {
        let read = |home: &Home| match home.is_test() || home.is_generated() {
            true => Vec::new(),
            false => entries_of(&home.unit.source),
        };
        let shares = project.in_shares(|homes| homes.iter().map(read).collect::<Vec<_>>());
        Self::joining(shares.into_iter().flatten())
    }

    pub(super) fn of_sources(sources: &[&Source]) -> Self {
        Self::joining(sources.iter().map(|it| entries_of(it)))
    }

    fn joining(files: impl Iterator<Item = Vec<Entry>>) -> Self {
        let numbered =
            |(home, all): (usize, Vec<Entry>)| all.into_iter().map(move |it| Entry { home, ..it });
        Self(files.enumerate().flat_map(numbered).collect())
    }

    pub(super) fn run(&self, start: usize, length: usize) -> &[Entry] {
        self.0.get(start..start + length).unwrap_or_default()
    }

    /// The entry at `other`, if it is in the block of that at `start`.
    pub(super) fn beside(&self, start: usize, other: usize) -> Option<&Entry> {
        let first = self.0.get(start)?;
        self.0.get(other).filter(|it| (it.home, it.block) == (first.home, first.block))
    }
}

fn entries_of(source: &Source) -> Vec<Entry> {
    let outside = source.root().descendants_while(|it| !it.kind().is_callable());
    let members = outside.filter(|it| it.kind().is_callable() && !is_object_method(*it));
    let read = |member: Node<'_>| {
        let mut reader = Reader::inside(member);
        reader.read(member.get(Role::Body)?);
        Some(reader.entries)
    };
    members.filter_map(read).flatten().collect()
}

struct Reader<'a> {
    /// Of the member being read. Going by spelling is cheap, and meanings are compared later.
    locals: FxHashSet<&'a str>,
    entries: Vec<Entry>,
}

impl<'a> Reader<'a> {
    fn inside(member: Node<'a>) -> Self {
        let names = member.descendants().filter(|it| declared_local(*it).is_some());
        Self { locals: names.map(Node::text).collect(), entries: Vec::new() }
    }

    fn read(&mut self, node: Node<'a>) -> (u64, Size) {
        let mut hasher = FxHasher::default();
        if let Some(atom) = self.atom(node) {
            atom.hash(&mut hasher);
            return (hasher.finish(), Size { tokens: 1, substance: 1, chores: 0 });
        }
        let holds_statements = matches!(node.kind(), Kind::Block | Kind::SwitchGroup);
        let (mut total, mut statements) = (Size::default(), Vec::new());
        let is_moot = |it: Node<'a>| it.is(Kind::Modifiers) && it.parts().all(is_final);
        for child in node.children().filter(|it| !is_final(*it) && !is_moot(*it)) {
            let (hash, size) = self.read(child);
            hasher.write_u64(hash);
            if holds_statements && !matches!(child.kind(), Kind::Token | Kind::SwitchLabel) {
                statements.push((child, hash, size));
            } else {
                total = total.plus(size);
            }
        }
        let hashes: Vec<u64> = statements.iter().map(|(_, hash, _)| *hash).collect();
        for (position, (statement, hash, mut size)) in statements.into_iter().enumerate() {
            if statement.is(Kind::ExpressionStatement) && is_row(&hashes, position) {
                size = size.as_chore();
            }
            total = total.plus(size);
            let (block, node, bytes) = (node.number(), statement.number(), statement.range());
            self.entries.push(Entry { home: 0, block, node, hash, size, bytes });
        }
        let size = match node.kind() {
            kind if kind.is_loop() => Size { substance: total.tokens, chores: 0, ..total },
            _ if !is_chore(node) => total,
            Kind::LocalVariableDeclaration | Kind::ReturnStatement => {
                Size { substance: 0, chores: 0, ..total }
            }
            _ => total.as_chore(),
        };
        (hasher.finish(), size)
    }

    fn atom(&self, node: Node<'a>) -> Option<&'a str> {
        let is_local = node.is(Kind::Identifier)
            && self.locals.contains(node.text())
            && (node.is_used_as_value() || declared_local(node).is_some());
        if is_local {
            Some("a local")
        } else if is_value(node) {
            Some("a value")
        } else {
            node.is_leaf().then(|| node.text())
        }
    }
}
