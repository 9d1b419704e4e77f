use crate::rules::prelude::*;
use crate::rules::shared::branches::{
    assigned, fits_one_line, has_other_comments, is_one_target, is_rung, one_assignment, returned,
};
use crate::rules::shared::condition::is_logical;
use crate::rules::shared::fixed_type::{fixed_type, may_be_checked};
use crate::rules::shared::phrase::{Phrase, Place};
use crate::rules::shared::synthetic::has_numbered_code;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "if-to-ternary",
    stage: Stage::Simplify,
    title: "Choose between two values with a conditional",
    why: "Both branches do the same with a different value, and the conditional says so in one \
          short line. The values have one type, so neither is converted anew.",
    habit: Some(Habit { tally, percent: 95 }),
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Replaces an `if` and `else` that both return a value, or both assign one variable, with a
/// conditional that fits on one line. Under `considerate`, only if the repository nearly always
/// writes so.
///
/// # Why it is safe
/// The two values have the same type wherever they stand, or one is `null` and the other no
/// number, so the conditional promotes and unboxes nothing. Only the chosen one is evaluated.
///
/// # Left alone
/// Values of different types, generic calls, lambdas and conditionals; `boolean`s; `else if`
/// chains; conditions with `&&` or `||`; comments.
///
/// # Example
/// ```java,before
/// String sign(int n) {
///     if (n < 0) {
///         return "-";
///     } else {
///         return "+";
///     }
/// }
/// ```
/// ```java,after
/// String sign(int n) {
///     return n < 0 ? "-" : "+";
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let Choice { targets, values } = Choice::of(statement)?;
    let condition = Phrase::of(statement.get(Role::Condition)?);
    let [first, second] = values.map(|it| Phrase::of(it).at(Place::Conditional));
    let value = format!("{} ? {first} : {second}", condition.at(Place::Conditional));
    let edit = match targets {
        Some([target, _]) => one_assignment(cx, statement, target, &value),
        None => Edit::replace(statement.range(), format!("return {value};")),
    };
    if !fits_one_line(cx, edit.range.clone(), &edit.text)
        || has_other_comments(cx, statement.range(), &[])
    {
        return None;
    }

    let wanted = match targets {
        Some(both) => is_one_target(cx, both).then(|| cx.type_of(both[0]))??,
        None => cx.result_type(statement.enclosing_callable()?.of(Kind::MethodDeclaration)?)?,
    };
    let joint = match (fixed_type(cx, values[0])?, fixed_type(cx, values[1])?) {
        (Type::Null, other) | (other, Type::Null) => other.unboxed().is_none().then_some(other)?,
        (first, second) => first.is_same(&second).then_some(first)?,
    };
    let moves_check =
        joint.erased() != wanted.erased() && values.iter().any(|it| may_be_checked(cx, *it));
    if joint == Type::BOOLEAN || moves_check || !cx.is_assignable(&joint, &wanted)? {
        return None;
    }
    let message = format!("{} only chooses between two values", quote(&condition.text));
    Some(Change::new(statement.range(), message, vec![edit]))
}

/// An `if` that is simple enough to be a conditional, by its syntax.
struct Choice<'a> {
    /// `None` if the values are returned.
    targets: Option<[Node<'a>; 2]>,
    values: [Node<'a>; 2],
}

impl<'a> Choice<'a> {
    fn of(statement: Node<'a>) -> Option<Self> {
        let [condition, first, second] = statement.exactly()?;
        let choice = match (assigned(first), assigned(second)) {
            (Some([one, first]), Some([other, second])) if one.is_written_as(other) => {
                Self { targets: Some([one, other]), values: [first, second] }
            }
            _ => Self { targets: None, values: [returned(first)?, returned(second)?] },
        };
        let is_plain = |it: Node<'a>| {
            !matches!(
                it.kind(),
                Kind::TernaryExpression | Kind::SwitchExpression | Kind::BooleanLiteral
            ) && !is_logical(it)
                && (!it.is(Kind::AssignmentExpression)
                    || it.parent().is_some_and(|it| it.is(Kind::ExpressionStatement)))
        };
        let is_simple = !is_rung(statement)
            && condition
                .descendants()
                .chain(first.descendants())
                .chain(second.descendants())
                .all(is_plain)
            && !has_numbered_code(statement)
            && !choice.values[0].is_written_as(choice.values[1]);
        is_simple.then_some(choice)
    }
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let is_short = |it: Node<'_>| match it.kind() {
        Kind::TernaryExpression => Some(true),
        Kind::IfStatement => Choice::of(it).map(|_| false),
        _ => None,
    };
    vec![unit.source.root().descendants().filter_map(is_short).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn joins_values_of_one_type() {
        let method = |body: &str| {
            format!("Object f(boolean a, int n, Integer box, String s, int[] all) {{\n{body}\n}}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "if (a) n = 1; else { n = n + 2; } return n;",
                    "n = a ? 1 : n + 2; return n;",
                ),
                turns(
                    "if (n > 0) return s.trim(); else return null;",
                    "return n > 0 ? s.trim() : null;",
                ),
                keeps("if (a) return 7; else return 7.5;"),
                keeps("if (a) return 'x'; else return 0;"),
                keeps("if (a) return n; else return null;"),
                keeps("Integer r; if (a) r = 10; else r = box; return r;"),
                keeps("byte b; if (a) b = 1; else b = 2; return b;"),
                keeps("if (n++ > 0) all[n] = 1; else all[n] = 2; return n;"),
                keeps("if (a) return List.of(); else return List.of(s);"),
                keeps("if (a) return 1; else if (n > 0) return 2; else return 3;"),
                keeps("if (a) return 1; else return 2; // rare"),
                leaves(&method(&format!("if (a) return s; else return \"{}\";", "x".repeat(110)))),
                leaves(&method("if (a) return 1; else return 2;")).considerate(),
                turns(
                    "final int m;\nif (a) m = 1; else m = n; return m;",
                    "final int m = a ? 1 : n; return m;",
                ),
                turns(
                    "final int m; if (1 < 2) m = 1; else m = 2; return a ? m : 'x';",
                    "final int m; m = 1 < 2 ? 1 : 2; return a ? m : 'x';",
                ),
            ],
        );
    }
}
