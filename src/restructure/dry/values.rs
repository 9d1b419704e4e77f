//! Which literals and constants can become parameters.

use crate::java::symbols::{Field, Flags, Primitive, Type};
use crate::java::{Effects, Meaning};
use crate::restructure::prelude::*;

/// The type of a parameter that could stand for `value`, although its argument is evaluated first
/// and it is no constant.
pub(super) fn parameter_type<'a>(file: &File<'a>, value: Node<'a>) -> Option<Type> {
    let found = file.type_of(value).filter(Type::is_exact)?;
    let is_logger =
        found.class_name().is_some_and(|it| it.ends_with("Logger") || it.ends_with("Log"));
    let in_method = value.ancestors().take_while(|it| Some(*it) != value.outermost_member());
    let is_fixed = |it: Node<'a>| matches!(it.kind(), Kind::Annotation | Kind::TypeBody);
    let is_free = !is_logger && !in_method.clone().any(is_fixed);
    (is_free && is_timeless(file, value) && may_vary(file, value)).then_some(found)
}

/// Whether nobody can tell when it is evaluated.
fn is_timeless<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    match file.meaning(value) {
        Some(Meaning::Field(field, _)) => {
            field.flags.has(Flags::STATIC)
                && field.flags.has(Flags::FINAL)
                && (file.effects(value) == Effects::None || is_of_plain_enum(file, &field))
        }
        Some(_) => false,
        None => !matches!(value.kind(), Kind::Identifier | Kind::FieldAccess),
    }
}

/// Whether it is a constant of an enum whose initialisation runs no other code.
fn is_of_plain_enum(file: &File<'_>, field: &Field) -> bool {
    let constant = file.locate(field.origin).and_then(|(_, it)| it.of(Kind::EnumConstant));
    constant.and_then(Node::parent).is_some_and(|body| {
        let mut run = body.descendants_while(|it| !it.is(Kind::MethodDeclaration));
        !run.any(|it| matches!(it.kind(), Kind::MethodInvocation | Kind::ObjectCreationExpression))
    })
}

/// Whether the code means the same if `value` is no constant expression.
fn may_vary<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    let is_constant =
        |it: &Node<'a>| it.kind().is_expression() && file.is_constant(*it) != Some(false);
    let whole = value.ancestors().take_while(is_constant).last().unwrap_or(value);
    let (Some(parent), Some(found)) = (whole.parent(), file.type_of(whole)) else { return false };
    if parent.is(Kind::SwitchLabel) {
        return false;
    }
    if parent.is(Kind::VariableDeclarator) && parent.has_modifier("final") {
        let uses = file.references(parent);
        let later = |it: &Node<'a>| !parent.contains(*it);
        if !uses.is_some_and(|all| all.iter().all(|it| later(it) && may_vary(file, *it))) {
            return false;
        }
    }
    let is_operand = parent.is(Kind::BinaryExpression);
    match found.primitive() {
        // A constant condition decides what is reachable and what is assigned.
        Some(Primitive::Boolean) => {
            !is_operand && whole.role() != Some(Role::Condition) && !parent.is(Kind::Guard)
        }
        // Only a constant narrows without a cast.
        Some(Primitive::Byte | Primitive::Short | Primitive::Char | Primitive::Int) => {
            !may_narrow(file, whole, parent, &found)
        }
        Some(_) => true,
        // Only a constant string is interned.
        None => whole == value || !(is_operand && matches!(parent.operator(), Some("==" | "!="))),
    }
}

fn may_narrow<'a>(file: &File<'a>, value: Node<'a>, parent: Node<'a>, found: &Type) -> bool {
    let fits = |wanted: Option<Type>| {
        wanted.is_some_and(|it| it.unboxed().is_none_or(|to| to >= Primitive::Int) || it == *found)
    };
    match parent.kind() {
        Kind::TernaryExpression => {
            let arms = [Role::Consequence, Role::Alternative].into_iter();
            !arms.filter_map(|it| parent.get(it)).all(|it| fits(file.type_of(it)))
                || parent
                    .wrapped()
                    .parent()
                    .is_none_or(|outer| may_narrow(file, parent.wrapped(), outer, found))
        }
        Kind::VariableDeclarator => !fits(file.variable_type(parent)),
        Kind::AssignmentExpression if parent.operator() != Some("=") => false,
        Kind::AssignmentExpression
        | Kind::ReturnStatement
        | Kind::ArrayInitializer
        | Kind::LambdaExpression => !fits(file.expected_type(value)),
        Kind::YieldStatement | Kind::ExpressionStatement => true,
        _ => false,
    }
}
