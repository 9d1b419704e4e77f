use crate::rules::prelude::*;
use crate::rules::shared::branches::is_multiline;
use crate::rules::shared::condition::is_logical;
use crate::rules::shared::fixed_type::may_be_checked;
use crate::rules::shared::synthetic::may_use_accessor;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "compound-assignment",
    stage: Stage::Simplify,
    title: "Use compound assignments",
    why: "`total += price` names its variable once, so a reader sees at a glance what is \
          updated. The operands are evaluated in the same order.",
    also: &["ReplaceAssignmentWithOperatorAssignment"],
    habit: Some(Habit { tally, percent: 90 }),
    looks_at: &[Kind::AssignmentExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `total = total + price` with `total += price`, and `count = count + 1` with `count++`.
/// Under `considerate`, only if the repository nearly always writes so.
///
/// # Why it is safe
/// The plain assignment compiles, so the cast that a compound one implies changes nothing. The
/// target is a primitive or a string that is found without effects, and it is still read before
/// the other operand.
///
/// # Left alone
/// `a = a + b + c` and `a = b + a`, which group or order their operands differently; boxes;
/// assignments whose value is used.
///
/// # Example
/// ```java,before
/// int total;
/// void add(int price) { total = total + price; }
/// ```
/// ```java,after
/// int total;
/// void add(int price) { total += price; }
/// ```
fn check<'a>(cx: &Context<'a>, assignment: Node<'a>) -> Option<Change> {
    let (target, operation) = spelled_out(assignment)?;
    let (sign, operand) = (operation.operator()?, operation.get(Role::Right)?.bare());
    let around = assignment.parent()?;
    let is_statement = assignment.role() == Some(Role::Update)
        || (around.is(Kind::ExpressionStatement) && !around.parent()?.is(Kind::SwitchRule));
    let head = target.end()..operand.start();
    if !is_statement || is_multiline(cx.source().text().get(head.clone())?) {
        return None;
    }
    let found = cx.type_of(target)?;
    let is_steady = target.is(Kind::Identifier) || cx.effects(target) <= Effects::MayThrow;
    if !(found.primitive().is_some() || found.is_string())
        || !is_steady
        || may_be_checked(cx, target)
        || may_use_accessor(cx, target)
    {
        return None;
    }

    let counts = operand.text() == "1"
        && matches!(sign, "+" | "-")
        && found.primitive().is_some_and(Primitive::is_integral);
    let edits = if counts {
        vec![Edit::replace(target.end()..assignment.end(), sign.repeat(2))]
    } else {
        let space = if assignment.get(Role::Operator)?.start() == target.end() { "" } else { " " };
        vec![
            Edit::replace(head, format!("{space}{sign}={space}")),
            Edit::delete(operand.end()..assignment.end()),
        ]
    };
    let message = format!("{} is named twice to update it", quote(target.text()));
    Some(Change::new(assignment.range(), message, edits))
}

/// The target and the operation of `a = a + b`.
fn spelled_out(assignment: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let [target, value] = assignment.exactly().filter(|_| assignment.operator() == Some("="))?;
    let operation = value.bare().of(Kind::BinaryExpression)?;
    let compares = matches!(operation.precedence(), Precedence::Equality | Precedence::Relational);
    (!compares && !is_logical(operation) && operation.get(Role::Left)?.is_written_as(target))
        .then_some((target, operation))
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let assignments =
        unit.source.root().descendants().filter(|it| it.is(Kind::AssignmentExpression));
    let is_compound = |it: Node<'_>| match it.operator() {
        Some("=") => spelled_out(it).map(|_| false),
        _ => Some(true),
    };
    vec![assignments.filter_map(is_compound).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn updates_a_steady_target() {
        let method = |body: &str| {
            format!(
                "long sum; \
                 void f(int n, double x, String s, int[] all, Integer box, boolean a) {{ {body} }}"
            )
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("n = n * (n + 2); x=x/2;", "n *= n + 2; x/=2;"),
                turns("this.sum = (this.sum >>> n);", "this.sum >>>= n;"),
                turns("for (; a; n = n - 1) sum = sum + 1;", "for (; a; n--) sum++;"),
                turns("s = s + 1; s = s + (n + 1); x = x + 1;", "s += 1; s += n + 1; x += 1;"),
                turns("all[n] = all[n] + n++; a = a & n > 0;", "all[n] += n++; a &= n > 0;"),
                keeps("all[n++] = all[n++] + 2;"),
                keeps("s = s + n + 1; n = n - 2 - 3; s = n + s;"),
                keeps("a = a && n > 0; a = a == (n > 0);"),
                keeps("box = box + 2;"),
                keeps("sum = n = n + 1;"),
                keeps("n = n /* cents */ + 2;"),
                leaves("private int n; class Inner { void f() { n = n + 2; } }").at_level(8),
                leaves(&method("n = n + 2;")).considerate(),
            ],
        );
    }
}
