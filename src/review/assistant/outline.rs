//! A Java file cut into pieces that can be known again in another version of it, where lines have moved.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::java::Source;
use crate::java::syntax::{Kind, Node, Role};

/// A member, or the head or the end of a type, with the comments that belong to it.
pub(super) struct Piece<'a> {
    /// Such as `Cart#total(int)`. No two of a file have the same.
    pub name: String,
    pub text: &'a str,
    pub lines: RangeInclusive<usize>,
    /// What no test can see: annotations, `synchronized` and `volatile`.
    pub marks: Vec<String>,
    pub is_private: bool,
}

/// In source order. Together they hold all of the file but its imports.
pub(super) fn pieces(source: &Source) -> Vec<Piece<'_>> {
    let mut cutter = Cutter { source, at: 0, seen: HashMap::new(), pieces: Vec::new() };
    source.root().parts().for_each(|part| cutter.visit(part, "", false));
    cutter.cut("the end of the file".to_owned(), source.text().len(), None, false);
    cutter.pieces
}

struct Cutter<'a> {
    source: &'a Source,
    at: usize,
    seen: HashMap<String, usize>,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Cutter<'a> {
    fn visit(&mut self, node: Node<'a>, owner: &str, is_hidden: bool) {
        let is_private = is_hidden || node.has_modifier("private");
        let body = node.get(Role::Body).filter(|_| node.kind().is_type_declaration());
        if let Some(body) = body {
            let joint = if owner.is_empty() { "" } else { "." };
            let class = format!("{owner}{joint}{}", node.name().unwrap_or_default());
            self.cut(format!("the head of {class}"), body.start() + 1, Some(node), is_private);
            body.parts().for_each(|member| self.visit(member, &class, is_private));
            self.cut(format!("the end of {class}"), node.end(), None, is_private);
        } else if node.is(Kind::ImportDeclaration) {
            self.at = self.with_trailing_comment(node.end());
        } else {
            self.cut(name_of(node, owner), node.end(), Some(node), is_private);
        }
    }

    fn cut(&mut self, name: String, end: usize, node: Option<Node<'a>>, is_private: bool) {
        let (source, end) = (self.source, self.with_trailing_comment(end));
        let text = source.text().get(self.at..end).unwrap_or_default();
        let first = source.line_of(end - text.trim_start().len());
        let lines = first..=source.line_of(end.saturating_sub(1)).max(first);
        let earlier = self.seen.entry(name.clone()).or_default();
        *earlier += 1;
        let name = if *earlier == 1 { name } else { format!("{name}, number {earlier}") };
        let inside =
            node.into_iter().flat_map(|it| it.descendants_while(move |it| it.start() < end));
        let marks = inside.filter(|it| it.start() < end).filter_map(mark).collect();
        self.pieces.push(Piece { name, text: text.trim(), lines, marks, is_private });
        self.at = end;
    }

    fn with_trailing_comment(&self, end: usize) -> usize {
        let rest = self.source.text().get(end..).unwrap_or_default();
        let line = rest.split(['\r', '\n']).next().unwrap_or_default();
        if line.trim_start().starts_with("//") { end + line.len() } else { end }
    }
}

fn name_of(member: Node<'_>, owner: &str) -> String {
    let own = member.name().unwrap_or("initializer");
    match member.kind() {
        Kind::PackageDeclaration => "the package".to_owned(),
        Kind::FieldDeclaration => {
            let names: Vec<_> = member.all(Role::Declarator).filter_map(Node::name).collect();
            format!("{owner}#{}", names.join(","))
        }
        kind if kind.is_callable() => {
            let parameters = member.get(Role::Parameters).into_iter().flat_map(Node::parts);
            let types: Vec<_> =
                parameters.filter_map(|it| it.get(Role::Type)).map(squeezed).collect();
            format!("{owner}#{own}({})", types.join(","))
        }
        _ => format!("{owner}#{own}"),
    }
}

fn mark(node: Node<'_>) -> Option<String> {
    let is_keyword = node.is_leaf() && matches!(node.text(), "synchronized" | "volatile");
    if !is_keyword && !matches!(node.kind(), Kind::Annotation | Kind::SynchronizedStatement) {
        return None;
    }
    // The same annotation means something else on the next parameter.
    let parameter = node.enclosing(Kind::FormalParameter);
    let place = parameter.and_then(|own| own.parent()?.parts().position(|it| it == own));
    Some(format!("{place:?} {}", squeezed(node)))
}

fn squeezed(node: Node<'_>) -> String {
    node.descendants().filter(|it| it.is_leaf()).map(Node::text).collect()
}
