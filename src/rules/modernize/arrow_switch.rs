use super::switch_expression;
use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::indentation::is_one_line;
use crate::rules::shared::switch_arms::{Arm, arms};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "arrow-switch",
    stage: Stage::Modernize,
    title: "Write switch cases with arrows",
    why: "After an arrow, a case can't fall into the next, so there is no `break` to forget. None \
          of these cases fell through or shared a variable.",
    since: 14,
    also: &["StatementSwitchToExpressionSwitch", "EnhancedSwitchMigration"],
    habit: Some(Habit { tally, percent: 50 }),
    looks_at: &[Kind::SwitchStatement],
    check,
    ..Rule::SAFE
};

/// Writes the cases of a switch statement with `->`, and drops their `break`s.
///
/// # Why it is safe
/// No case can run on into the next, and none uses what another declares. It stays a statement,
/// so a value without a case still does nothing.
///
/// # Left alone
/// A `case` that shares its code with `default`; patterns; switches in which most cases end in
/// `return` or `continue`; those that `switch-expression` takes; comments that would have no place.
///
/// # Example
/// ```java,before
/// void apply(char key, Deque<Integer> stack) {
///     switch (key) {
///         case 'c':
///         case 'C':
///             stack.clear();
///             break;
///         case '+':
///             int top = stack.pop();
///             stack.push(top + stack.pop());
///             break;
///     }
/// }
/// ```
/// ```java,after
/// void apply(char key, Deque<Integer> stack) {
///     switch (key) {
///         case 'c', 'C' -> stack.clear();
///         case '+' -> {
///             int top = stack.pop();
///             stack.push(top + stack.pop());
///         }
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, switch: Node<'a>) -> Option<Change> {
    switch.get(Role::Body)?.first_part()?.of(Kind::SwitchGroup)?;
    let arms = arms(cx, switch)?;
    let breaks = arms.iter().filter(|arm| arm.closing_break.is_some()).count();
    let jumps = arms
        .iter()
        .filter_map(|arm| arm.statements.last())
        .filter(|last| matches!(last.kind(), Kind::ReturnStatement | Kind::ContinueStatement));
    if breaks <= jumps.count() || (switch_expression::RULE.check)(cx, switch).is_some() {
        return None;
    }
    let mut edits = Vec::new();
    for arm in &arms {
        let line = lone_statement(cx, arm).and_then(|it| arm.as_line(cx, it.start()));
        edits.extend(line.or_else(|| arm.as_block(cx))?);
    }
    let subject = switch.get(Role::Condition)?;
    let message =
        format!("no case of the switch on {} falls through", quote(subject.bare().text()));
    Some(Change::new(switch.start()..subject.end(), message, edits))
}

/// The arm's code, if it reads well without braces.
fn lone_statement<'a>(cx: &Context<'a>, arm: &Arm<'a>) -> Option<Node<'a>> {
    let [only] = arm.statements[..] else { return None };
    let is_simple = matches!(only.kind(), Kind::ExpressionStatement | Kind::ThrowStatement);
    let head = arm.labels.last()?.end()..only.start();
    let has_comment_above = cx.has_comment_in(head.clone()) && !is_one_line(cx.source(), head);
    (is_simple && !has_comment_above).then_some(only)
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let switches = unit.source.root().descendants().filter(|it| it.is(Kind::SwitchStatement));
    let cases = switches.filter_map(|it| it.get(Role::Body)?.first_part());
    vec![cases.map(|first| first.is(Kind::SwitchRule)).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn takes_only_cases_that_stand_alone() {
        let method = |cases: &str| {
            format!("void f(int n) {{\n  while (n > 0) switch (n) {{\n{cases}\n  }}\n}}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |cases| leaves(&method(cases));
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "case 1: n++; n++; break;\ncase 2: { n--; } break;\ncase 3: break;\ndefault:",
                    "case 1 -> { n++; n++; }\ncase 2 -> n--;\ncase 3 -> {}\ndefault -> {}",
                ),
                turns(
                    "case 1: {\n  if (n > 1) break;\n  n++;\n  break;\n}\ndefault:\n  // idle\n  break;",
                    "case 1 -> {\n  if (n > 1) break;\n  n++;\n}\ndefault -> {\n  // idle\n}",
                ),
                turns(
                    "case 1:\n  // up\n  n++;\n  break; // done\ndefault:\n  n++;\n  n--; // back",
                    "case 1 -> {\n  // up\n  n++;\n} // done\ndefault -> {\n  n++;\n  n--; // back\n}",
                ),
                keeps("case 1: n++;\ncase 2: n--; break;"),
                keeps("case 1: if (n > 1) break;\ncase 2: n--; break;"),
                keeps("case 1: int k = 1; break;\ncase 2: k = 2; break;"),
                keeps("case 1: // fall through\ncase 2: n--; break;"),
                keeps("case 1: default: n--; break;"),
                keeps("case 1: return;\ncase 2: continue;\ncase 3: break;"),
                keeps("case 1: n = 1; break;\ndefault: n = 2; break;"),
                keeps("case 1: n++; break;").considerate(),
            ],
        );
    }
}
