use super::dropping::{can_go, removal, stands_alone};
use super::values::store_statement;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "self-assignment",
    stage: Stage::DeadCode,
    title: "Remove assignments of a variable to itself",
    why: "These statements store the value that the variable already has.",
    also: &["pmd:IdempotentOperations", "sonar:S1656", "SillyAssignment", "SelfAssignment"],
    looks_at: &[Kind::AssignmentExpression],
    check,
    ..Rule::SAFE
};

/// Removes `x = x;`.
///
/// # Why it is safe
/// Both sides name the same local, or the same field of this object or class, and the field is
/// neither `volatile` nor `final`.
///
/// # Left alone
/// What looks like a slip, since removing it would hide the bug: a local that has a field's name,
/// and a field in a method with an unused parameter. Also array elements, a block's only
/// statement, and a statement with a comment beside or above it.
///
/// # Example
/// ```java,before
/// int twice(int number) {
///     number = number;
///     return 2 * number;
/// }
/// ```
/// ```java,after
/// int twice(int number) {
///     return 2 * number;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, assignment: Node<'a>) -> Option<Change> {
    let (left, right) = (assignment.get(Role::Left)?.bare(), assignment.get(Role::Right)?.bare());
    let name = own_name(left).filter(|name| own_name(right) == Some(name))?;
    let statement = store_statement(left).filter(|_| assignment.operator() == Some("="))?;
    let variable = cx.variable(left).filter(|it| cx.variable(right).as_ref() == Some(it))?;
    let is_meant = match variable {
        Variable::Local(_) => {
            let ancestry = cx.ancestry(&cx.class_around(left)?.name).filter(|it| it.is_whole)?;
            !ancestry.classes.iter().flat_map(|it| &it.fields).any(|field| &*field.name == name)
        }
        Variable::Field(field) => {
            let mut parameters = left.enclosing_callable().into_iter().flat_map(Node::parameters);
            !field.flags.has(Flags::FINAL)
                && parameters.all(|it| cx.references(it).is_some_and(|uses| !uses.is_empty()))
        }
    };
    if !is_meant
        || cx.effects(right) != Effects::None
        || stands_alone(statement)
        || !can_go(cx, statement)
    {
        return None;
    }
    let message = format!("{} is assigned to itself", quote(name));
    Some(Change::new(statement.range(), message, vec![removal(cx, statement)?]))
}

/// Of `name` or `this.name`.
fn own_name(node: Node<'_>) -> Option<&str> {
    match node.kind() {
        Kind::Identifier => Some(node.text()),
        Kind::FieldAccess if node.get(Role::Object)?.is(Kind::This) => node.name(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_only_what_is_no_slip() {
        assert_rule(
            &super::RULE,
            &[
                becomes("n = (n); g();", "g();"),
                rewrites("int a; void f() { this.a = a; f(); }", "int a; void f() { f(); }"),
                stays("n += n; g();"),
                stays("all[n] = all[n]; g();"),
                stays("field = n = n; g();"),
                stays("try { g(); } catch (Exception e) { e = e; throw e; }"),
                leaves("int a; void f(int a) { this.a = a; a = a; }"),
                leaves("int a; void f(int ay) { this.a = a; f(1); }"),
                leaves("volatile int a; void f() { a = a; f(); }"),
                leaves("int a; void f(Subject other) { other.a = a; f(other); }"),
            ],
        );
    }
}
