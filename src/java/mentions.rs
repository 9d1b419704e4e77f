//! Where a file spells each name, whatever the name means there.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::syntax::{Kind, Node, Role};
use super::{Source, javadoc};

pub(crate) struct Mentions<'a> {
    code: FxHashMap<&'a str, Vec<Node<'a>>>,
    /// In Javadoc references, each with the offset of its comment.
    documented: FxHashMap<&'a str, Vec<(usize, javadoc::Role)>>,
}

impl<'a> Mentions<'a> {
    pub(crate) fn of(source: &'a Source) -> Self {
        let mut found = Self { code: FxHashMap::default(), documented: FxHashMap::default() };
        let code = source.root().parts().filter(|part| !part.is(Kind::ImportDeclaration));
        for name in code.flat_map(Node::descendants).filter(|node| node.kind().is_identifier()) {
            found.code.entry(name.text()).or_default().push(name);
        }
        for comment in source.comments_in(0..usize::MAX) {
            let references = javadoc::references(&source.text()[comment.clone()]);
            for (name, role) in references.into_iter().flat_map(javadoc::names) {
                found.documented.entry(name).or_default().push((comment.start, role));
            }
        }
        found
    }

    /// The identifiers outside the imports, in source order. Declarations count too.
    pub(crate) fn in_code(&self, name: &str) -> &[Node<'a>] {
        self.code.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn within(&self, name: &str, range: Range<usize>) -> &[Node<'a>] {
        let all = self.in_code(name);
        let rest = &all[all.partition_point(|node| node.start() < range.start)..];
        &rest[..rest.partition_point(|node| node.start() < range.end)]
    }

    /// Whether code or a Javadoc reference in `range` has the name.
    pub(crate) fn any_within(&self, name: &str, range: Range<usize>) -> bool {
        let mut documented = self.documented.get(name).into_iter().flatten();
        !self.within(name, range.clone()).is_empty() || documented.any(|(at, _)| range.contains(at))
    }

    pub(crate) fn is_documented(&self, name: &str) -> bool {
        self.documented.contains_key(name)
    }

    /// Whether it stands anywhere without a qualifier, so that an import could be what supplies it.
    pub(crate) fn has_simple(&self, name: &str) -> bool {
        self.in_code(name).iter().any(|node| !node.is_qualified())
            || self.is_documented_simply(name)
    }

    /// Whether a Javadoc reference has it without a qualifier.
    pub(crate) fn is_documented_simply(&self, name: &str) -> bool {
        let mut documented = self.documented.get(name).into_iter().flatten();
        documented.any(|(_, role)| *role == javadoc::Role::Type)
    }

    /// The simple names in Javadoc references, in no order.
    pub(crate) fn documented_types(&self) -> impl Iterator<Item = &'a str> {
        let simple =
            |all: &[(usize, javadoc::Role)]| all.iter().any(|it| it.1 == javadoc::Role::Type);
        self.documented.iter().filter(move |(_, all)| simple(all)).map(|(name, _)| *name)
    }
}

impl Node<'_> {
    /// Whether an identifier follows `.` or `::`.
    pub(crate) fn is_qualified(self) -> bool {
        self.parent().is_some_and(|parent| match parent.kind() {
            Kind::ScopedTypeIdentifier => parent.start() < self.start(),
            Kind::ObjectCreationExpression => false,
            _ => self.role() == Some(Role::Name) && parent.get(Role::Object).is_some(),
        })
    }
}

impl Node<'_> {
    /// Whether an identifier is the name in a call or in a method's declaration.
    pub(crate) fn names_method(self) -> bool {
        self.role() == Some(Role::Name)
            && self.parent().is_some_and(|it| {
                matches!(
                    it.kind(),
                    Kind::MethodInvocation | Kind::MethodDeclaration | Kind::MethodReference
                )
            })
    }
}
