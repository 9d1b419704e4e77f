//! Where an expression stands in the code around it.

use crate::rules::prelude::*;

/// The call or creation that is given `value`, and the position of that argument.
pub(in crate::rules) fn passed_to(value: Node<'_>) -> Option<(Node<'_>, usize)> {
    let whole = value.wrapped();
    let list = whole.parent()?.of(Kind::ArgumentList)?;
    Some((list.parent()?, list.parts().position(|it| it == whole)?))
}

/// The operand on the other side of a binary expression.
pub(in crate::rules) fn other_operand(operand: Node<'_>) -> Option<Node<'_>> {
    let side = if operand.role() == Some(Role::Left) { Role::Right } else { Role::Left };
    operand.parent()?.of(Kind::BinaryExpression)?.get(side)
}

/// The operands of `==` or `!=`, and whether it is `==`.
pub(in crate::rules) fn equality(test: Node<'_>) -> Option<(Node<'_>, Node<'_>, bool)> {
    let sign =
        test.of(Kind::BinaryExpression)?.operator().filter(|it| matches!(*it, "==" | "!="))?;
    Some((test.get(Role::Left)?, test.get(Role::Right)?, sign == "=="))
}

/// Whether it stands as a statement, and not as the result of a switch.
pub(in crate::rules) fn is_discarded(expression: Node<'_>) -> bool {
    expression.parent().and_then(|it| it.of(Kind::ExpressionStatement)).is_some_and(|statement| {
        let switch = statement.parent().and_then(|it| it.of(Kind::SwitchRule)?.ancestors().nth(1));
        switch.is_none_or(|it| it.is(Kind::SwitchStatement))
    })
}

/// Whether only a call, a creation or an assignment may be allowed in its place.
pub(in crate::rules) fn may_be_statement(expression: Node<'_>) -> bool {
    matches!(expression.role(), Some(Role::Body | Role::Init | Role::Update))
        || expression.parent().is_some_and(|it| it.is(Kind::ExpressionStatement))
}
