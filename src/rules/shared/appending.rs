//! Turns the operands of a string concatenation into calls of `append`.

use super::fixed_type::may_be_checked;
use super::jdk_calls::has_own_type;
use crate::rules::prelude::*;

/// What `sum` joins as text, in order. In `1 + 2 + "a"` that is `1 + 2` and `"a"`.
pub(in crate::rules) fn operands<'a>(cx: &Context<'a>, sum: Node<'a>) -> Vec<Node<'a>> {
    let (mut found, mut rest) = (Vec::new(), sum);
    while rest.is(Kind::BinaryExpression) && cx.has_type(rest, Type::STRING) {
        let Some([left, right]) = rest.exactly() else { break };
        found.push(right);
        rest = left;
    }
    found.push(rest);
    found.reverse();
    found
}

/// Whether `append` writes for it what `+` does. An array of `char`, for one, comes out otherwise.
pub(in crate::rules) fn appends_alike<'a>(cx: &Context<'a>, value: Node<'a>) -> bool {
    has_own_type(cx, value)
        && cx.type_of(value).is_some_and(|found| {
            let is_object = found.class_name().is_some()
                && cx.is_a(&found, "java.lang.CharSequence") == Some(false);
            found.is_string()
                || found.primitive().is_some()
                || (is_object && !may_be_checked(cx, value))
        })
}

/// Whether a chain of calls gives the same text, and reads no worse. Only constants may follow an
/// object, since releases differ on when `+` calls its `toString`.
pub(in crate::rules) fn can_chain<'a>(cx: &Context<'a>, operands: &[Node<'a>]) -> bool {
    let line = |offset| cx.source().line_of(offset);
    let mut after_object = operands.iter().skip_while(|it| cx.is_plain_value(**it)).skip(1);
    operands.iter().all(|it| appends_alike(cx, *it))
        && after_object.all(|it| cx.is_constant(*it) == Some(true))
        && operands.windows(2).all(|pair| {
            line(pair[0].start()) == line(pair[1].end())
                && !pair.iter().all(|it| cx.is_constant(*it) == Some(true))
        })
}

/// Replaces each `+` between them with the end of one call and the start of the next.
pub(in crate::rules) fn links(operands: &[Node<'_>]) -> Vec<Edit> {
    let gaps = operands.windows(2).map(|pair| pair[0].bare().end()..pair[1].bare().start());
    gaps.map(|gap| Edit::replace(gap, ").append(")).collect()
}
