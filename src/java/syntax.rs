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
    let names: Vec<&str> = path_to(source, node)
        .filter(|around| around.kind().ends_with("_declaration"))
        .filter_map(|around| around.child_by_field_name("name"))
        .map(|name| source.text_of(name))
        .collect();
    names.join(".")
}

/// The nodes around `node`, outermost first. Cheaper than [`ancestors`] for going all the way,
/// since each step to a parent starts again from the root.
pub(crate) fn path_to<'a>(source: &'a Source, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    std::iter::successors(Some(source.root()), move |around| around.child_with_descendant(node))
        .take_while(move |around| *around != node)
}

/// The expression inside any parentheses.
pub(crate) fn unparenthesized(mut node: Node<'_>) -> Node<'_> {
    while node.kind() == "parenthesized_expression" {
        let Some(inner) = parts(node).pop() else { break };
        node = inner;
    }
    node
}

/// The operator of a unary, binary or assignment expression.
pub(crate) fn operator(node: Node<'_>) -> Option<&str> {
    node.child_by_field_name("operator").map(|operator| operator.kind())
}

/// The keywords and annotations before a declaration.
pub(crate) fn modifiers(declaration: Node<'_>) -> Vec<Node<'_>> {
    let list = parts(declaration).into_iter().find(|part| part.kind() == "modifiers");
    list.map(parts).unwrap_or_default()
}

pub(crate) fn has_modifier(source: &Source, declaration: Node<'_>, keyword: &str) -> bool {
    modifiers(declaration).into_iter().any(|modifier| source.text_of(modifier) == keyword)
}

pub(crate) fn is_annotation(node: Node<'_>) -> bool {
    matches!(node.kind(), "annotation" | "marker_annotation")
}

/// Whether `node` holds the members of a class, interface, enum, record or annotation type.
pub(crate) fn is_type_body(node: Node<'_>) -> bool {
    matches!(node.kind(), "class_body" | "interface_body" | "enum_body" | "annotation_type_body")
}

pub(crate) fn is_type_declaration(node: Node<'_>) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    matches!(kind, Some("class" | "interface" | "enum" | "record" | "annotation_type"))
}

/// The identifiers of a possibly qualified name, such as `java.util.List`.
pub(crate) fn segments<'a>(source: &'a Source, name: Node<'_>) -> Vec<&'a str> {
    let identifiers = descendants(name).filter(|node| is_identifier(*node));
    identifiers.map(|node| source.text_of(node)).collect()
}

pub(crate) fn is_identifier(node: Node<'_>) -> bool {
    matches!(node.kind(), "identifier" | "type_identifier")
}

/// The pieces of prose or of a string that could be Java names.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || (c.is_ascii_punctuation() && c != '_' && c != '$'))
        .filter(|word| !word.is_empty())
}
