//! The model's answers in the terms of the dump.

use crate::java::symbols::{Bound, Constant, Type};
use crate::java::syntax::{Kind, Node};

/// A type as javac has it.
pub(super) struct Spelled<'a> {
    head: &'a str,
    parts: Vec<Self>,
}

impl<'a> Spelled<'a> {
    pub(super) fn one(text: &'a str) -> Self {
        Self::read(&mut text.split(' '))
    }

    pub(super) fn all(text: &'a str) -> Vec<Self> {
        Self::read_all(&mut text.split(' '))
    }

    fn read(words: &mut impl Iterator<Item = &'a str>) -> Self {
        let head = words.next().unwrap();
        Self { head, parts: if head == "*" { Vec::new() } else { Self::read_all(words) } }
    }

    fn read_all(words: &mut impl Iterator<Item = &'a str>) -> Vec<Self> {
        let count = words.next().unwrap().parse().unwrap();
        (0..count).map(|_| Self::read(words)).collect()
    }

    /// Whether `ours` may stand for it.
    pub(super) fn allows(&self, ours: &Type) -> bool {
        match (ours, self.head, self.parts.as_slice()) {
            (Type::Unknown, ..) | (_, "*", _) => true,
            (_, "reference", _) => ours.is_reference(),
            (Type::Captured(bound), "capture", [_, upper]) => {
                upper.allows(ours) || upper.allows(bound)
            }
            // The model doesn't capture a type until it looks at its members.
            (Type::Wildcard(..), "capture", [wildcard, _]) => wildcard.allows(ours),
            // The compiler may go on with a capture's bound, or with a wildcard for it.
            (Type::Captured(bound), "extends", [upper]) => upper.allows(bound),
            (Type::Captured(bound), ..) => self.allows(bound),
            (Type::Wildcard(Bound::Super, bound), Type::OBJECT, _) => self.allows(bound),
            (Type::Wildcard(side, bound), head, [theirs]) => {
                head == if *side == Bound::Super { "super" } else { "extends" }
                    && theirs.allows(bound)
            }
            (Type::Array(element), "array", [theirs]) => theirs.allows(element),
            (Type::Variable(variable), head, _) => {
                head.strip_prefix("variable:") == Some(&variable.name)
            }
            (Type::Class(name, arguments), head, theirs) => {
                // Of a class that it can't find, it doesn't know how many arguments `<>` stands for.
                let is_open = *arguments == [Type::Unknown];
                let spare = arguments.get(theirs.len()..).or(is_open.then_some(&[]));
                head == class_name(name)
                    && spare.is_some_and(|spare| spare.iter().all(|it| *it == Type::Unknown))
                    && theirs.iter().zip(arguments).all(|(theirs, ours)| theirs.allows(ours))
            }
            (Type::Primitive(_) | Type::Void | Type::Null, head, _) => head == ours.to_string(),
            _ => false,
        }
    }
}

pub(super) fn allow(theirs: &str, ours: &[Type]) -> bool {
    let theirs = Spelled::all(theirs);
    theirs.len() == ours.len() && theirs.iter().zip(ours).all(|(theirs, ours)| theirs.allows(ours))
}

/// A local class goes by its simple name.
pub(super) fn class_name(name: &str) -> &str {
    &name[name.rfind('#').unwrap_or(0)..]
}

pub(super) fn constant(value: Option<Constant>) -> String {
    match value {
        None => "none".to_owned(),
        Some(Constant::Boolean(it)) => format!("boolean {it}"),
        Some(Constant::Int(it)) => format!("int {it}"),
        Some(Constant::Char(it)) => format!("char {it}"),
        Some(Constant::Long(it)) => format!("long {it}"),
        Some(Constant::Float(it)) => {
            format!("float {}", if it.is_nan() { f32::NAN } else { it }.to_bits() as i32)
        }
        Some(Constant::Double(it)) => {
            format!("double {}", if it.is_nan() { f64::NAN } else { it }.to_bits() as i64)
        }
        Some(Constant::String(units)) => format!("string {units:?}"),
    }
}

/// Whether javac may call such a node `theirs`, one of `com.sun.source.tree.Tree.Kind`.
pub(super) fn is_kind(node: Node<'_>, theirs: &str) -> bool {
    let listed = match node.kind() {
        Kind::AssignmentExpression => return theirs.ends_with("ASSIGNMENT"),
        Kind::UpdateExpression => return theirs.ends_with("CREMENT"),
        kind if kind.is_literal() => return theirs.ends_with("LITERAL"),
        Kind::BinaryExpression => {
            "PLUS MINUS MULTIPLY DIVIDE REMAINDER AND OR XOR CONDITIONAL_AND CONDITIONAL_OR \
             LEFT_SHIFT RIGHT_SHIFT UNSIGNED_RIGHT_SHIFT EQUAL_TO NOT_EQUAL_TO LESS_THAN \
             GREATER_THAN LESS_THAN_EQUAL GREATER_THAN_EQUAL"
        }
        Kind::UnaryExpression => {
            "UNARY_PLUS UNARY_MINUS BITWISE_COMPLEMENT LOGICAL_COMPLEMENT INT_LITERAL LONG_LITERAL"
        }
        Kind::TernaryExpression => "CONDITIONAL_EXPRESSION",
        Kind::CastExpression => "TYPE_CAST",
        Kind::InstanceofExpression => "INSTANCE_OF",
        Kind::ParenthesizedExpression => "PARENTHESIZED",
        Kind::FieldAccess | Kind::ClassLiteral => "MEMBER_SELECT",
        Kind::MethodReference => "MEMBER_REFERENCE",
        Kind::ObjectCreationExpression => "NEW_CLASS",
        Kind::ArrayCreationExpression => "NEW_ARRAY",
        Kind::This => "IDENTIFIER",
        Kind::ExplicitConstructorInvocation => "EXPRESSION_STATEMENT",
        Kind::WhileStatement => "WHILE_LOOP",
        Kind::DoStatement => "DO_WHILE_LOOP",
        Kind::ForStatement => "FOR_LOOP",
        Kind::EnhancedForStatement => "ENHANCED_FOR_LOOP",
        kind => {
            let (ours, theirs) = (format!("{kind:?}").to_uppercase(), theirs.replace('_', ""));
            return ours == theirs || ours.strip_suffix("STATEMENT") == Some(&theirs);
        }
    };
    listed.split(' ').any(|it| it == theirs)
}
