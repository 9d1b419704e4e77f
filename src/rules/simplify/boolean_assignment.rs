use crate::rules::prelude::*;
use crate::rules::shared::branches::{
    assigned, declared_before, has_other_comments, is_one_target, is_rung, one_assignment,
};
use crate::rules::shared::condition::literal;
use crate::rules::shared::phrase::Phrase;
use crate::rules::shared::synthetic::may_serialise_lambda;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-assignment",
    stage: Stage::Simplify,
    title: "Assign conditions directly",
    why: "Each of these `if` statements only stores whether its condition holds. Assigning the \
          condition says the same in one line, and evaluates it just as before.",
    also: &["RedundantIfStatement"],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Replaces an `if` that only chooses between `done = true` and `done = false` with an assignment
/// of its condition. A local that starts with one value and gets the other straight away is
/// initialised with the condition.
///
/// # Why it is safe
/// The target is a plain name or a field of `this`, so the condition can't change which variable
/// is meant. It is still evaluated once, and a `Boolean` is still unboxed.
///
/// # Left alone
/// Array elements and other objects' fields; the end of an `else if` chain; a flag that later code
/// sets too; comments on the branches.
///
/// # Example
/// ```java,before
/// boolean adult;
/// void setAge(int age) {
///     if (age < 18) {
///         adult = false;
///     } else {
///         adult = true;
///     }
/// }
/// ```
/// ```java,after
/// boolean adult;
/// void setAge(int age) {
///     adult = age >= 18;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let (target, value) = assigned_literal(statement.get(Role::Consequence)?)?;
    let condition = statement.get(Role::Condition)?.bare();
    let phrase = Phrase::when(cx, condition, value)?;
    let edit = match statement.get(Role::Alternative) {
        Some(otherwise) => {
            let (other, opposite) = assigned_literal(otherwise)?;
            if opposite == value || is_rung(statement) || !is_one_target(cx, [target, other]) {
                return None;
            }
            one_assignment(cx, statement, target, &phrase.text)
        }
        None => {
            let first = first_value(cx, statement, target)?;
            if literal(first)? == value || may_serialise_lambda(cx, condition) {
                return None;
            }
            Edit::replace(first.start()..statement.end(), format!("{};", phrase.text))
        }
    };
    let whole = edit.range.clone();
    let is_var = cx.local(target).and_then(Node::type_node).is_some_and(|it| it.text() == "var");
    let is_unboxed = phrase.is_primitive(cx) || (!is_var && cx.type_of(target)? == Type::BOOLEAN);
    if !is_unboxed || has_other_comments(cx, whole.clone(), &[condition]) {
        return None;
    }

    let message = format!("{} only stores whether a condition holds", quote(target.text()));
    Some(Change::new(statement.range(), message, vec![edit]))
}

fn assigned_literal(branch: Node<'_>) -> Option<(Node<'_>, bool)> {
    let [target, value] = assigned(branch)?;
    Some((target, literal(value.bare())?))
}

/// The initialiser of `target`, if that is declared just before `statement` and set only by it.
fn first_value<'a>(cx: &Context<'a>, statement: Node<'a>, target: Node<'a>) -> Option<Node<'a>> {
    let declarator = declared_before(cx, statement, target)?;
    let is_later_read = |it: &Node<'a>| it.access() == Access::Read && !statement.contains(*it);
    let uses = cx.references(declarator)?;
    uses.iter().all(|it| *it == target || is_later_read(it)).then(|| declarator.get(Role::Value))?
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn stores_the_condition_in_one_plain_variable() {
        let method = |body: &str| {
            format!("boolean on; Object f(boolean a, Boolean b, boolean[] all, int n) {{ {body} }}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("if (b) a = true; else a = false; return a;", "a = b; return a;"),
                turns(
                    "if (n > 0) { this.on = false; } else { this.on = true; } return on;",
                    "this.on = n <= 0; return on;",
                ),
                turns("if (a) b = true; else b = false; return b;", "b = a; return b;"),
                turns(
                    "boolean c = false; if (n > 0) c = true; return c;",
                    "boolean c = n > 0; return c;",
                ),
                turns(
                    "boolean c = true; if (b) { c = false; } return c;",
                    "boolean c = !b; return c;",
                ),
                keeps("Boolean c; if (b) c = true; else c = false; return c;"),
                keeps("var c = false; if (b) c = true; return c;"),
                keeps("boolean c = false; if (!c) c = true; return c;"),
                keeps("boolean c = false; if (a) c = true; if (b) c = true; return c;"),
                keeps("boolean c = true; if (a) c = true; return c;"),
                keeps("if (n++ > 0) all[n] = true; else all[n] = false; return all;"),
                keeps("if (b) a = true; else on = false; return a;"),
                keeps("if (b) n++; else if (on) a = true; else a = false; return a;"),
                keeps("if (b) a = true; /* mostly */ else a = false; return a;"),
                turns(
                    "boolean c; if (b) c = true; else c = false; return c;",
                    "boolean c = b; return c;",
                ),
            ],
        );
    }
}
