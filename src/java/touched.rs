//! Widens changed lines to the members that hold them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Source;
use super::syntax::{Node, Role};

/// In order, and from 1. A line outside every member stands for itself.
pub(crate) fn members_around(
    source: &Source,
    lines: &BTreeSet<usize>,
) -> Vec<RangeInclusive<usize>> {
    let span = |node: Node<'_>| {
        source.line_of(node.start())..=source.line_of(node.end().saturating_sub(1))
    };
    let mut open: Vec<Node<'_>> =
        source.root().parts().filter(|it| it.kind().is_type_declaration()).collect();
    let mut members = Vec::new();
    while let Some(node) = open.pop() {
        match node.get(Role::Body).filter(|_| node.kind().is_type_declaration()) {
            Some(body) => open.extend(body.parts()),
            None => members.push(span(node)),
        }
    }
    members.retain(|member| {
        member.start() <= member.end() && lines.range(member.clone()).next().is_some()
    });
    let loose = lines.iter().filter(|line| !members.iter().any(|it| it.contains(line)));
    let loose: Vec<_> = loose.map(|line| *line..=*line).collect();
    members.extend(loose);
    members.sort_by_key(|it| *it.start());
    members
}

#[cfg(test)]
mod tests {
    use super::{Source, members_around};

    #[test]
    fn a_line_stands_for_its_member_in_any_nested_type() {
        let text = "import a.B;\nclass A {\n void f() {\n }\n enum E { X;\n  void g() {\n  }\n  void h() {}\n }\n}";
        let source = Source::parse(&text.as_bytes().into()).unwrap();
        assert_eq!(members_around(&source, &[1, 4, 7].into()), [1..=1, 3..=4, 6..=7]);
    }
}
