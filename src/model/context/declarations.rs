//! The classes, methods and fields that a file declares, by the names that people give them.

use std::ops::Range;

use super::Subject;
use crate::java::syntax::{Kind, Node};
use crate::java::{Home, Source};
use crate::model::prompt::Data;

#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub home: &'a Home,
    /// For a field, its declarator.
    pub node: Node<'a>,
    pub name: &'a str,
}

/// In source order, without what is declared inside a block.
pub(super) fn in_file(home: &Home) -> impl Iterator<Item = Declared<'_>> {
    let nodes = home.unit.source.root().descendants_while(|node| !node.is(Kind::Block));
    nodes
        .filter(|node| is_declaration(*node))
        .filter_map(move |node| Some(Declared { home, node, name: node.name()? }))
}

fn is_declaration(node: Node<'_>) -> bool {
    node.kind().is_type_declaration()
        || node.kind().is_callable()
        || matches!(node.kind(), Kind::VariableDeclarator | Kind::EnumConstant)
}

impl<'a> Declared<'a> {
    pub(super) fn is_type(&self) -> bool {
        self.node.kind().is_type_declaration()
    }

    /// The class that it is or belongs to. An anonymous one goes by the field that holds it.
    pub(super) fn class(&self) -> String {
        let around = self.node.ancestors().filter(|it| is_declaration(*it)).filter_map(Node::name);
        let package = Some(&*self.home.unit.package).filter(|it| !it.is_empty());
        let own = self.is_type().then_some(self.name);
        let mut names: Vec<&str> = own.into_iter().chain(around).chain(package).collect();
        names.reverse();
        names.join(".")
    }

    /// Erased and unqualified. `None` unless it is a method or a constructor.
    pub(super) fn parameters(&self) -> Option<Vec<String>> {
        let erased = |parameter: Node<'_>| {
            let written = super::written::parameter_type(parameter, super::Style::Compressed);
            erase(&written)
        };
        let parameters = super::written::parameters_of(self.node).map(erased);
        self.node.kind().is_callable().then(|| parameters.collect())
    }

    /// Such as `shop.Cart`, `shop.Cart#items` or `shop.Cart#total(int)`.
    pub(super) fn full_name(&self) -> String {
        match self.parameters() {
            _ if self.is_type() => self.class(),
            Some(parameters) => format!("{}#{}({})", self.class(), self.name, parameters.join(",")),
            None => format!("{}#{}", self.class(), self.name),
        }
    }

    /// Of its name.
    pub(super) fn line(&self) -> usize {
        let name = self.node.get(crate::java::syntax::Role::Name).unwrap_or(self.node);
        self.home.unit.source.line_of(name.start())
    }

    pub(super) fn range(&self) -> Range<usize> {
        let whole = whole(self.node);
        let comments = leading_comments(&self.home.unit.source, whole);
        comments.first().map_or(whole.start(), |first| first.start)..whole.end()
    }

    pub(super) fn subject(&self) -> Subject {
        let (source, range, path) = (&self.home.unit.source, self.range(), &*self.home.path);
        let text = source.text().get(range.clone()).unwrap_or_default().to_owned();
        let line = Some(source.line_of(range.start));
        let code = Data { kind: "code", origin: path.to_owned(), line, text };
        Subject { name: self.full_name(), path: path.to_owned(), range, code }
    }
}

/// For a declarator, the declaration around it.
pub(super) fn whole(node: Node<'_>) -> Node<'_> {
    node.parent().filter(|_| node.is(Kind::VariableDeclarator)).unwrap_or(node)
}

/// Those that run up to `node` without a blank line, though one may follow a Javadoc comment.
/// A comment that trails earlier code belongs to that code.
pub(super) fn leading_comments<'a>(source: &'a Source, node: Node<'_>) -> &'a [Range<usize>] {
    let text = |range: Range<usize>| source.text().get(range).unwrap_or_default();
    let all = source.comments_in(0..node.start());
    let mut next = node.start();
    let leading = all.iter().rev().take_while(|comment| {
        let lines = source.line_of(next).saturating_sub(source.line_of(comment.end - 1));
        let trails = || !text(source.line_at(comment.start).start..comment.start).trim().is_empty();
        let leads = text(comment.end..next).trim_start().is_empty()
            && (text((*comment).clone()).starts_with("/**")
                || lines == 0
                || lines == 1 && !trails());
        next = comment.start;
        leads
    });
    all.split_at(all.len() - leading.count()).1
}

/// `java.util.List<String>[]` becomes `List[]`.
pub(super) fn erase(written: &str) -> String {
    let mut depth = 0_usize;
    let outside = |c: &char| {
        depth += usize::from(*c == '<');
        let is_outside = depth == 0;
        depth = depth.saturating_sub(usize::from(*c == '>'));
        is_outside
    };
    let plain = written.chars().filter(outside).collect::<String>().replace("...", "[]");
    plain.rsplit('.').next().unwrap_or_default().split_whitespace().collect()
}
