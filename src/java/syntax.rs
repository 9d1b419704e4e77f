//! Walks over syntax trees. None recurses, since a file can nest as deep as it likes.

use tree_sitter::Node;

use super::Source;

/// `node` and everything under it, in source order.
pub(crate) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = Some(node.walk());
    std::iter::from_fn(move || {
        let walk = cursor.as_mut()?;
        let current = walk.node();
        if !walk.goto_first_child() {
            while !walk.goto_next_sibling() {
                if !walk.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(current)
    })
}

/// The nodes around `node`, innermost first.
pub(crate) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// The named children of `node`, without comments.
pub(crate) fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The declarations around `node`, such as `Orders.Line.total`. Part of every fingerprint.
pub(crate) fn enclosing_symbol(source: &Source, node: Node<'_>) -> String {
    let mut names: Vec<&str> = ancestors(node)
        .filter(|around| around.kind().ends_with("_declaration"))
        .filter_map(|around| around.child_by_field_name("name"))
        .map(|name| source.text_of(name))
        .collect();
    names.reverse();
    names.join(".")
}
