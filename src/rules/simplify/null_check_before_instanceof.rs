use crate::rules::prelude::*;
use crate::rules::shared::null_tests::{guarded_by, is_repeated};
use crate::rules::shared::substitution::drop_operand;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "null-check-before-instanceof",
    stage: Stage::Simplify,
    title: "Drop null checks before instanceof",
    why: "`instanceof` is false for `null`, so a test for `null` just before it adds nothing.",
    also: &["pmd:SimplifyConditional", "sonar:S4201"],
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::SAFE
};

/// Drops the first test of `x != null && x instanceof T` and of `x == null || !(x instanceof T)`.
///
/// # Why it is safe
/// `instanceof` is false for `null`. The value comes from an expression without effects, so
/// reading it once is as good as twice.
///
/// # Left alone
/// Values that come from unknown methods or `volatile` fields; tests with another operand between
/// them.
///
/// # Example
/// ```java,before
/// boolean isText(Object value) { return value != null && value instanceof String; }
/// ```
/// ```java,after
/// boolean isText(Object value) { return value instanceof String; }
/// ```
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let (subject, next) = guarded_by(test)?;
    if !is_repeated(cx, subject, next.of(Kind::InstanceofExpression)?.get(Role::Left)?) {
        return None;
    }
    drop_operand(cx, test, format!("`instanceof` covers {}", quote(test.text())))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn drops_the_check_of_a_steady_value() {
        let method = |body: &str| {
            format!(
                "Object own; volatile Object shared; \
                 boolean f(boolean a, Object o, Queue<?> q) {{ {body} }}"
            )
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return null != o && (o instanceof String);", "return o instanceof String;"),
                turns(
                    "return o == null || !(o instanceof String);",
                    "return !(o instanceof String);",
                ),
                turns(
                    "return a && own != null && own instanceof String && a;",
                    "return a && own instanceof String && a;",
                ),
                turns(
                    "return o != null && (o instanceof String && a);",
                    "return o instanceof String && a;",
                ),
                turns(
                    "return !(o != null && o instanceof String);",
                    "return !(o instanceof String);",
                ),
                turns(
                    "if (o != null && o instanceof String s) return s.isEmpty(); return a;",
                    "if (o instanceof String s) return s.isEmpty(); return a;",
                ),
                turns(
                    "if (o == null || !(o instanceof String s)) return a; return s.isEmpty();",
                    "if (!(o instanceof String s)) return a; return s.isEmpty();",
                ),
                keeps("return q.poll() != null && q.poll() instanceof String;"),
                keeps("return shared != null && shared instanceof String;"),
                keeps("return o != null && own instanceof String;"),
                keeps("return o != null && !(o instanceof String);"),
                keeps("return o == null || o instanceof String;"),
                keeps("return o != null && (o instanceof String || a);"),
                keeps("return a || o != null && a || o instanceof String;"),
                keeps("return o != null && o.hashCode() > 0 && o instanceof String;"),
            ],
        );
    }
}
