//! The names that one file declares, and where each is in scope (JLS 6.3).

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::Source;
use super::syntax::{is_type_body, is_type_declaration, operator, parts};

/// One name can mean a variable, a method and a type at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    Variable,
    Method,
    Type,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Its scope is the body of its class.
    Member,
    /// A local, a parameter, a type variable or a top-level type.
    Lexical,
    /// A pattern's variable, whose scope follows the flow of control somewhere within this range.
    Unsure,
}

#[derive(Debug)]
pub(super) struct Declared {
    pub space: Space,
    pub reach: Reach,
    pub scope: Range<usize>,
    /// The position of the declaring node in the tree's preorder.
    pub node: usize,
    /// Of a type that other files can name.
    pub qualified: Option<String>,
}

#[derive(Default)]
pub(super) struct Declarations(HashMap<Box<str>, Vec<Declared>>);

impl Declarations {
    /// Records what `node` declares, if anything. `around` are its ancestors, outermost first.
    pub(super) fn visit(
        &mut self,
        source: &Source,
        package: &str,
        (index, node): (usize, Node<'_>),
        around: &[Node<'_>],
    ) {
        let scopes = scopes(node, around);
        let Some(name) = scopes.first().and_then(|_| declared_name(node)) else { return };
        let name = source.text_of(name);
        let qualified = qualified_name(source, package, node, around);
        let declared = scopes.into_iter().map(|(space, reach, scope)| Declared {
            space,
            reach,
            scope,
            node: index,
            qualified: qualified.clone(),
        });
        self.0.entry(name.into()).or_default().extend(declared);
    }

    pub(super) fn named(&self, space: Space, name: &str) -> impl Iterator<Item = &Declared> {
        self.0.get(name).into_iter().flatten().filter(move |declared| declared.space == space)
    }

    /// The declaration in this file that hides the others at `offset`.
    pub(super) fn innermost(&self, space: Space, name: &str, offset: usize) -> Option<&Declared> {
        let visible = self.named(space, name).filter(|declared| declared.scope.contains(&offset));
        visible.max_by_key(|declared| (declared.scope.start, Reverse(declared.scope.end)))
    }

    pub(super) fn types(&self) -> impl Iterator<Item = (&str, &Declared)> {
        let all = self.0.iter().flat_map(|(name, all)| all.iter().map(move |one| (&**name, one)));
        all.filter(|(_, declared)| declared.space == Space::Type)
    }
}

type Scope = (Space, Reach, Range<usize>);

fn scopes(node: Node<'_>, around: &[Node<'_>]) -> Vec<Scope> {
    let up = |steps: usize| around.len().checked_sub(steps).map(|index| around[index]);
    let body = |owner: Option<Node<'_>>| Some(owner?.child_by_field_name("body")?.byte_range());
    let local = |scope: Option<Range<usize>>| Some((Space::Variable, Reach::Lexical, scope?));
    let member = |space| {
        let class = around.iter().rfind(|outer| is_type_body(**outer)).or(around.first())?;
        Some((space, Reach::Member, class.byte_range()))
    };
    let rest_of_block =
        || Some(node.start_byte()..around.iter().rfind(|n| is_block(**n))?.end_byte());
    let parent = up(1).map_or("", |parent| parent.kind());

    let scope = match node.kind() {
        "variable_declarator" => match (parent, up(2).map(|outer| outer.kind())) {
            ("spread_parameter", _) => return parameter_scopes(up(3)),
            ("local_variable_declaration", Some(outer)) if outer != "program" => {
                local(rest_of_block())
            }
            _ => member(Space::Variable),
        },
        "formal_parameter" => return parameter_scopes(up(2)),
        "catch_formal_parameter" => local(body(up(1))),
        "enhanced_for_statement" => local(body(Some(node))),
        "resource" => local(body(up(2)).map(|body| node.start_byte()..body.end)),
        "identifier" if parent == "inferred_parameters" => local(body(up(2))),
        "identifier" if parent == "lambda_expression" => {
            local(body(up(1)).filter(|body| node.end_byte() <= body.start))
        }
        "instanceof_expression" | "type_pattern" | "record_pattern_component" => {
            // A pattern in the condition of a `for` can outlive the loop.
            let mut limits = around.iter().filter(|outer| outer.kind() != "for_statement");
            let unsure = limits.rfind(|outer| is_block(**outer) || is_type_body(**outer));
            let unsure = unsure.map(|outer| node.start_byte()..outer.end_byte());
            let unsure = unsure.map(|scope| (Space::Variable, Reach::Unsure, scope));
            return unsure.into_iter().chain(local(guarded_by(node, around))).collect();
        }
        "enum_constant" => member(Space::Variable),
        "method_declaration" | "annotation_type_element_declaration" => member(Space::Method),
        "type_parameter" => up(2).map(|owner| (Space::Type, Reach::Lexical, owner.byte_range())),
        _ if is_type_declaration(node) => match up(1) {
            Some(file) if parent == "program" => {
                Some((Space::Type, Reach::Lexical, file.byte_range()))
            }
            Some(outer) if is_type_body(outer) || parent == "enum_body_declarations" => {
                member(Space::Type)
            }
            _ => rest_of_block().map(|scope| (Space::Type, Reach::Lexical, scope)),
        },
        _ => None,
    };
    scope.into_iter().collect()
}

fn is_block(node: Node<'_>) -> bool {
    matches!(node.kind(), "block" | "constructor_body" | "switch_block" | "for_statement")
}

/// A record's component is also a field and a method.
fn parameter_scopes(owner: Option<Node<'_>>) -> Vec<Scope> {
    let Some(body) = owner.and_then(|owner| owner.child_by_field_name("body")) else {
        return Vec::new();
    };
    if is_type_body(body) {
        [Space::Variable, Space::Method].map(|s| (s, Reach::Member, body.byte_range())).to_vec()
    } else {
        vec![(Space::Variable, Reach::Lexical, body.byte_range())]
    }
}

/// In `if (a && b instanceof T t && c) S`, the variable is surely in scope in `c` and `S`.
fn guarded_by(test: Node<'_>, around: &[Node<'_>]) -> Option<Range<usize>> {
    let mut outward = around.iter().rev().skip_while(|outer| operator(**outer) == Some("&&"));
    let (condition, statement) = (outward.next()?, outward.next()?);
    let guards = statement.kind() == "if_statement"
        && statement.child_by_field_name("condition") == Some(*condition);
    let end = statement.child_by_field_name("consequence")?.end_byte();
    guards.then(|| test.end_byte()..end)
}

fn declared_name(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "identifier" => Some(node),
        "type_pattern" | "record_pattern_component" => parts(node).pop(),
        "type_parameter" => parts(node).into_iter().find(|part| part.kind() == "type_identifier"),
        _ => node.child_by_field_name("name"),
    }
}

/// `None` for all but top-level types and their member types.
fn qualified_name(
    source: &Source,
    package: &str,
    node: Node<'_>,
    around: &[Node<'_>],
) -> Option<String> {
    if !is_type_declaration(node) {
        return None;
    }
    let mut names: Vec<&str> = Some(package).filter(|name| !name.is_empty()).into_iter().collect();
    for outer in around.iter().skip(1).chain([&node]) {
        if is_type_declaration(*outer) {
            names.push(source.text_of(outer.child_by_field_name("name")?));
        } else if !is_type_body(*outer) && outer.kind() != "enum_body_declarations" {
            return None;
        }
    }
    Some(names.join("."))
}
