use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{called, is_source_of};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "rounding-mode",
    stage: Stage::Modernize,
    title: "Round with RoundingMode",
    why: "The `int` rounding constants of `BigDecimal` are deprecated. Each `RoundingMode` of the \
          same name rounds the same way.",
    also: &["BigDecimalLegacyMethod"],
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

const CLASS: &str = "java.math.BigDecimal";

/// Replaces `BigDecimal.ROUND_HALF_UP` and its like with a `RoundingMode` in calls of `setScale`
/// and `divide`.
///
/// # Why it is safe
/// The overloads that take a `RoundingMode` do what those with the matching `int` do.
///
/// # Left alone
/// A mode that is held in a variable; subclasses of `BigDecimal`.
///
/// # Example
/// ```java,before
/// import java.math.*;
/// class Subject {
///     BigDecimal cents(BigDecimal sum) { return sum.setScale(2, BigDecimal.ROUND_HALF_UP); }
/// }
/// ```
/// ```java,after
/// import java.math.*;
/// class Subject {
///     BigDecimal cents(BigDecimal sum) { return sum.setScale(2, RoundingMode.HALF_UP); }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, _) = called(call, &["setScale", "divide"])?;
    let mode = call.arguments().skip(1).last()?;
    let Variable::Field(field) = cx.variable(mode)? else { return None };
    let name = field.name.strip_prefix("ROUND_")?;
    if &*field.owner != CLASS
        || !cx.is_constant(mode)?
        || !cx.has_type(receiver, CLASS)
        || is_source_of(cx, CLASS)
    {
        return None;
    }
    let class = cx.type_name("java.math.RoundingMode", call);
    let message = format!("{} is deprecated", quote(mode.text()));
    Some(Change::replacing(mode, format!("{class}.{name}"), message).importing(class))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn names_the_mode() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "import java.math.BigDecimal;«→\nimport \
                     java.math.RoundingMode;»\nclass Subject {\npublic static void \
                     main(String[] args) { System.out.print(BigDecimal.TEN.divide(new \
                     BigDecimal(3), 2, «BigDecimal.ROUND_UP→RoundingMode.UP»)); } }",
                ),
                leaves(
                    "import java.math.*; class Subject { static final int ROUND_UP = 1; \
                     void f(BigDecimal n, int mode) { n.setScale(BigDecimal.ROUND_UP); \
                     n.setScale(1, mode); n.setScale(1, ROUND_UP); } }",
                ),
            ],
        );
    }
}
