use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unthrown-exception",
    stage: Stage::StaticAnalysis,
    title: "Throw the exceptions that are only created",
    why: "These exceptions are created and dropped, so the code carries on as if nothing were \
          wrong. They are now thrown.",
    also: &[
        "sonar:S3984",
        "spotbugs:RV_EXCEPTION_NOT_THROWN",
        "ThrowableNotThrown",
        "DeadException",
    ],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

/// Adds `throw` before a new exception that ends a branch of an `if`, or a `catch`.
///
/// # What changes
/// The exception is thrown, where it used to be dropped.
///
/// # Left alone
/// Checked exceptions that the method doesn't declare; places where a `throw` would make code
/// unreachable or widen the scope of a pattern.
///
/// # Example
/// ```java,before
/// void check(int n) { if (n < 0) { new IllegalArgumentException("negative"); } }
/// ```
/// ```java,after
/// void check(int n) { if (n < 0) { throw new IllegalArgumentException("negative"); } }
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let statement = creation.parent()?.of(Kind::ExpressionStatement)?;
    let branch = statement
        .parent()?
        .of(Kind::Block)
        .filter(|_| statement.next().is_none())
        .unwrap_or(statement);
    let owner = branch.parent()?;
    // Another way through must stay open, so that the code after it stays reachable.
    let (whole, other_way) = match (owner.kind(), branch.role()?) {
        (Kind::IfStatement, Role::Consequence) => (owner, owner.get(Role::Alternative)),
        (Kind::IfStatement, Role::Alternative) => (owner, owner.get(Role::Consequence)),
        (Kind::CatchClause, _) => (owner.parent()?, owner.parent()?.get(Role::Body)),
        _ => return None,
    };
    let thrown = cx.type_of(creation)?;
    let is_unchecked = ["java.lang.RuntimeException", "java.lang.Error"]
        .iter()
        .any(|it| cx.is_a(&thrown, it) == Some(true));
    let is_declared = || {
        let method = cx.method_of(statement.enclosing_callable()?)?;
        Some(method.throws.iter().any(|it| cx.is_subtype(&thrown, it) == Some(true)))
    };
    let mut tested = whole.get(Role::Condition).into_iter().flat_map(Node::descendants);
    if !(is_unchecked || is_declared()?)
        || !other_way.map_or(Some(true), |it| cx.can_complete(it))?
        || tested.any(Node::declares_local)
    {
        return None;
    }
    let message = format!("{} is never thrown", quote(creation.text()));
    let change =
        Change::new(creation.range(), message, vec![Edit::insert(creation.start(), "throw ")]);
    Some(change.relying_on(whole.range()))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn throws_where_the_code_still_compiles() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { if (args.length == 0) \
                     «→throw »new IllegalStateException(); System.out.print(\"on\"); }",
                )
                .printing("on", "threw java.lang.IllegalStateException"),
                turns(
                    "void f() throws Exception { try { f(); } catch (Error e) { «→throw \
                     »new java.io.IOException(e); } }",
                ),
                turns(
                    "int f(boolean b) { if (b) «→throw »new Error(); else new Error(); \
                     return 1; }",
                ),
                leaves(
                    "void f(boolean b) { if (b) new Exception(); if (b) new Object(); if \
                     (b) { new Error(); f(b); } new Error(); }",
                ),
                leaves(
                    "void f(Object o) { if (!(o instanceof String s)) new Error(); \
                     String s = \"\"; }",
                ),
            ],
        );
    }
}
