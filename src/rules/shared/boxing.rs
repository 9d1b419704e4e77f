//! Boxes that the code makes or opens by hand, and the places where the compiler would do it.

use super::jdk_calls::{arguments, called};
use super::operands::{other_operand, passed_to};
use crate::java::{Argument, Meaning, Unit};
use crate::rules::prelude::*;

const BOXES: [&str; 8] =
    ["Boolean", "Byte", "Character", "Double", "Float", "Integer", "Long", "Short"];

/// Some teams spell out every conversion, and have their compiler insist on it.
pub(in crate::rules) const AUTOBOXING: Habit = Habit { tally, percent: 60 };

/// `Integer.valueOf(…)`, `new Integer(…)` or the like.
pub(in crate::rules) struct Boxing<'a> {
    pub primitive: Primitive,
    /// The type of the first parameter.
    pub from: Type,
    pub arguments: Node<'a>,
}

impl<'a> Boxing<'a> {
    pub(in crate::rules) fn of(cx: &Context<'a>, node: Node<'a>) -> Option<Self> {
        let is_box = |name: &Node<'_>| {
            !name.text().contains('@') && BOXES.iter().any(|it| name.text().ends_with(it))
        };
        let made = if node.is(Kind::ObjectCreationExpression) {
            let [written, _] = node.exactly()?;
            cx.resolve(Some(written).filter(is_box)?)?
        } else {
            match cx.meaning(Some(called(node, &["valueOf"])?.0).filter(is_box)?)? {
                Meaning::Type(named) => named,
                _ => return None,
            }
        };
        Some(Self {
            primitive: made.unboxed()?,
            from: cx.call(node)?.parameter(0)?.clone(),
            arguments: node.get(Role::Arguments)?,
        })
    }

    /// The argument, if it is not parsed or narrowed first.
    pub(in crate::rules) fn value(&self) -> Option<Node<'a>> {
        self.arguments.first_part().filter(|_| self.from == Type::Primitive(self.primitive))
    }
}

/// Turns `new Integer(…)` into `Integer.valueOf(…)`.
pub(in crate::rules) fn by_factory<'a>(
    cx: &Context<'a>,
    creation: Node<'a>,
    boxing: &Boxing<'a>,
) -> Option<Change> {
    if super::jdk_calls::is_source_of(cx, boxing.primitive.wrapper()) {
        return None;
    }
    let class = cx.type_name(boxing.primitive.wrapper(), creation);
    let mut edits =
        vec![Edit::replace(creation.start()..boxing.arguments.start(), format!("{class}.valueOf"))];
    // `Float` has a constructor for a `double`, but no such factory.
    if !boxing.from.is_string() && boxing.value().is_none() {
        let [value] = arguments(creation)?;
        cx.primitive_type(value)?;
        let is_loose = value.precedence() < Precedence::Unary;
        edits.push(Edit::insert(value.start(), if is_loose { "(float) (" } else { "(float) " }));
        edits.extend(is_loose.then(|| Edit::insert(value.end(), ")")));
    }
    let message = format!("{} calls a deprecated constructor", quote(creation.text()));
    Some(Change::new(creation.range(), message, edits))
}

/// The receiver of `intValue()` or the like, and the primitive that the name gives.
pub(in crate::rules) fn unboxing(call: Node<'_>) -> Option<(Node<'_>, Primitive)> {
    let name = call.of(Kind::MethodInvocation)?.name()?;
    let primitive = Primitive::named(name.strip_suffix("Value")?)?;
    let [] = arguments(call)?;
    Some((called(call, &[name])?.0, primitive))
}

/// The declared type of the variable or the method's result that `value` becomes.
pub(in crate::rules) fn declared_target<'a>(cx: &Context<'a>, value: Node<'a>) -> Option<Type> {
    let parent = value.wrapped().parent()?;
    let is_declared = match parent.kind() {
        Kind::VariableDeclarator | Kind::AssignmentExpression | Kind::ArrayInitializer => true,
        Kind::ReturnStatement => parent.enclosing_callable()?.is(Kind::MethodDeclaration),
        _ => false,
    };
    is_declared.then(|| cx.expected_type(value))?
}

/// The type of the parameter that takes `value`, if it would also take a value of type `other`.
pub(in crate::rules) fn parameter_for_both<'a>(
    cx: &Context<'a>,
    value: Node<'a>,
    other: &Type,
) -> Option<Type> {
    let (call, index) = passed_to(value)?;
    let parameter = cx.call(call)?.parameter(index)?.clone();
    cx.keeps_method(call, index, Argument::Value(other.clone())).then_some(parameter)
}

/// Whether the place of `value` wants a primitive, and means the same given one of type `other`.
pub(in crate::rules) fn wants_primitive<'a>(
    cx: &Context<'a>,
    value: Node<'a>,
    other: &Type,
) -> bool {
    let whole = value.wrapped();
    let Some(parent) = whole.parent() else { return false };
    let is_primitive = |node| cx.primitive_type(node).is_some();
    match (parent.kind(), parent.operator()) {
        // If both sides became boxes, their identities would be compared.
        (Kind::BinaryExpression, Some("==" | "!=")) => {
            other_operand(whole).is_some_and(|it| is_primitive(it) && unboxing(it.bare()).is_none())
        }
        (Kind::BinaryExpression, _) => is_primitive(parent),
        (Kind::AssignmentExpression, _) => {
            whole.role() == Some(Role::Right) && is_primitive(parent)
        }
        (Kind::UnaryExpression, _) => true,
        (Kind::ParenthesizedExpression, _) => parent.parent().is_some_and(|it| {
            matches!(it.kind(), Kind::IfStatement | Kind::WhileStatement | Kind::DoStatement)
        }),
        _ if matches!(whole.role(), Some(Role::Index | Role::Condition)) => true,
        _ => declared_target(cx, value)
            .or_else(|| parameter_for_both(cx, value, other))
            .is_some_and(|it| it.primitive().is_some()),
    }
}

/// An overload that survives a new type for either of two arguments may not survive both.
pub(in crate::rules) fn one_argument_at_a_time<'a>(
    cx: &Context<'a>,
    value: Node<'a>,
    change: Change,
) -> Change {
    let overloaded = passed_to(value)
        .filter(|(call, _)| cx.candidates(*call).is_none_or(|all| all.found.len() > 1));
    match overloaded.and_then(|(call, _)| call.get(Role::Arguments)) {
        Some(list) => change.relying_on(list.range()),
        None => change,
    }
}

/// Of the literals that start a boxed variable or are boxed by hand, those left to the compiler.
fn tally(unit: &Unit) -> Vec<Tally> {
    let is_box = |it: Node<'_>| BOXES.contains(&it.text());
    let is_plain = |it: Node<'_>| {
        it.kind().is_literal() && !matches!(it.kind(), Kind::NullLiteral | Kind::StringLiteral)
    };
    let places = unit.source.root().descendants().filter_map(|node| match node.kind() {
        Kind::VariableDeclarator => {
            (is_plain(node.get(Role::Value)?) && is_box(node.type_node()?)).then_some(true)
        }
        _ => (is_box(called(node, &["valueOf"])?.0) && node.arguments().all(is_plain))
            .then_some(false),
    });
    vec![places.collect()]
}
