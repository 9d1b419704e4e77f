//! One run of statements that has copies.

use std::collections::BTreeMap;
use std::ops::Range;

use super::atoms::{atoms, declared_local};
use crate::java::Project;
use crate::restructure::prelude::*;

/// A place as a survey can keep it.
#[derive(Debug, Clone)]
pub(super) struct Spot {
    /// The position of its file among the project's.
    pub home: usize,
    /// By number.
    pub statements: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Place<'f, 'a> {
    pub file: &'f File<'a>,
    home: usize,
    pub first: Node<'a>,
    pub statements: Vec<Node<'a>>,
}

/// The files of some spots.
pub(super) struct Files<'a>(BTreeMap<usize, File<'a>>);

impl<'a> Files<'a> {
    pub(super) fn of(project: &'a Project, spots: &[Spot]) -> Self {
        let open = |it: &Spot| Some((it.home, File::new(project, project.homes().get(it.home)?)));
        Self(spots.iter().filter_map(open).collect())
    }

    pub(super) fn places(&self, spots: &[Spot]) -> Vec<Place<'_, 'a>> {
        let place = |spot: &Spot| {
            let file = self.0.get(&spot.home)?;
            let statements: Vec<_> =
                spot.statements.iter().map(|it| file.source().node(*it)).collect();
            Some(Place { file, home: spot.home, first: *statements.first()?, statements })
        };
        spots.iter().filter_map(place).collect()
    }
}

impl<'a> Place<'_, 'a> {
    pub(super) fn spot(&self) -> Spot {
        Spot { home: self.home, statements: self.statements.iter().map(|it| it.number()).collect() }
    }

    pub(super) fn with(&self, statements: Vec<Node<'a>>) -> Option<Self> {
        Some(Self { first: *statements.first()?, statements, ..*self })
    }

    pub(super) fn part(&self, range: Range<usize>) -> Option<Self> {
        self.with(self.statements.get(range)?.to_vec())
    }

    pub(super) fn range(&self) -> Range<usize> {
        self.first.start()..self.statements.last().unwrap_or(&self.first).end()
    }

    pub(super) fn contains(&self, node: Node<'_>) -> bool {
        let range = self.range();
        range.start <= node.start() && node.end() <= range.end
    }

    pub(super) fn atoms(&self) -> impl Iterator<Item = Node<'a>> {
        self.statements.iter().flat_map(|it| atoms(*it))
    }

    /// The declaration of the local that `atom` names or declares.
    pub(super) fn local(&self, atom: Node<'a>) -> Option<Node<'a>> {
        declared_local(atom).or_else(|| self.file.local(atom))
    }

    /// Where a local is first named. That is the same in every copy.
    pub(super) fn slot_of(&self, declaration: Node<'a>) -> Option<usize> {
        self.atoms().position(|it| self.local(it) == Some(declaration))
    }

    /// The method or constructor of a named class that it lies in.
    pub(super) fn member(&self) -> Node<'a> {
        self.first.outermost_member().unwrap_or(self.first)
    }

    /// The body of the class that has that member.
    pub(super) fn class(&self) -> Node<'a> {
        self.member().parent().unwrap_or(self.first)
    }

    /// The declaration of the top-level type that it lies in.
    pub(super) fn top(&self) -> Node<'a> {
        let types = self.first.ancestors().filter(|it| it.kind().is_type_declaration());
        types.last().unwrap_or(self.first)
    }

    pub(super) fn line(&self) -> usize {
        self.file.source().line_of(self.first.start())
    }

    /// Such as `Cart.total`.
    pub(super) fn shown(&self) -> String {
        let symbol = symbol_of(self.member());
        symbol.split('(').next().unwrap_or(&symbol).to_owned()
    }
}
