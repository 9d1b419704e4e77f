use crate::java::Argument;
use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::called;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "lost-cause",
    stage: Stage::StaticAnalysis,
    title: "Keep the cause of rethrown exceptions",
    why: "These `catch` blocks throw a new exception without the one they caught, so its stack \
          trace is lost. It is now passed on as the cause, which shows in `getCause()` and in \
          logs.",
    since: 8,
    also: &["pmd:PreserveStackTrace", "sonar:S1166", "UnusedException"],
    looks_at: &[Kind::ThrowStatement],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

const UNWANTED: [&str; 4] = ["_", "expected", "ignore", "unused"];
const SENSITIVE: [&str; 5] = ["auth", "credential", "crypto", "login", "security"];

/// Passes the caught exception as the last argument of the one that a `catch` block throws, if
/// there is a constructor for that.
///
/// # What changes
/// The new exception has a cause. Its class and message are the same.
///
/// # Left alone
/// Blocks that use the exception for more than its message, have a comment, or name it `ignored` or
/// the like; security exceptions, whose cause may be hidden on purpose.
///
/// # Example
/// ```java,before
/// int parse(String text) {
///     try {
///         return Integer.parseInt(text);
///     } catch (NumberFormatException e) {
///         throw new IllegalStateException("bad port");
///     }
/// }
/// ```
/// ```java,after
/// int parse(String text) {
///     try {
///         return Integer.parseInt(text);
///     } catch (NumberFormatException e) {
///         throw new IllegalStateException("bad port", e);
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let clause = statement.parent()?.parent()?.of(Kind::CatchClause)?;
    let creation = statement
        .first_part()?
        .of(Kind::ObjectCreationExpression)
        .filter(|it| it.get(Role::Body).is_none())?;
    let (parameter, last) =
        (clause.part(Kind::CatchFormalParameter)?, creation.arguments().last()?);
    let name = parameter.name()?;
    let reads_message = |it: &Node<'a>| {
        creation.contains(*it)
            && it.parent().is_some_and(|parent| {
                parent.operator() == Some("+")
                    || called(parent, &["getMessage", "getLocalizedMessage", "toString"]).is_some()
            })
    };
    let is_sensitive = |class: Node<'a>| {
        let found = cx.resolve(class).and_then(|it| it.class_name().map(str::to_lowercase));
        found.is_none_or(|found| SENSITIVE.iter().any(|it| found.contains(it)))
    };
    if UNWANTED.iter().any(|it| name.starts_with(it))
        || cx.has_comment_in(clause.range())
        || !cx.references(parameter)?.iter().all(reads_message)
        || parameter
            .part(Kind::CatchType)?
            .parts()
            .chain(creation.get(Role::Type))
            .any(is_sensitive)
        || !takes_a_cause(cx, creation, parameter)?
    {
        return None;
    }
    let message = format!("{} is not passed on as the cause", quote(name));
    let change = Change::new(
        statement.range(),
        message,
        vec![Edit::insert(last.end(), format!(", {name}"))],
    );
    Some(change.relying_on(parameter.range()))
}

/// Whether one more argument selects the same constructor but for a last `Throwable`.
fn takes_a_cause<'a>(cx: &Context<'a>, creation: Node<'a>, caught: Node<'a>) -> Option<bool> {
    let (old, all) = (cx.call(creation)?, cx.candidates(creation)?);
    let cause = cx.variable_type(caught).unwrap_or_else(|| Type::named("java.lang.Throwable"));
    let given: Vec<Argument> =
        creation.arguments().map(|it| cx.argument(it)).chain([Argument::Value(cause)]).collect();
    let (new, is_spread) = cx.select(&all, &given)?;
    let (last, others) = new.parameters.split_last()?;
    let is_visible = new.method.flags.has(Flags::PUBLIC) || new.method.flags == old.method.flags;
    Some(
        !is_spread
            && is_visible
            && others == old.parameters
            && new.throws.is_empty()
            && cx.is_a(last, "java.lang.Throwable")?
            && cx.surely_applies(new, &given)
            && !cx.may_be_absent(new.method.origin),
    )
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn passes_the_cause_where_a_constructor_takes_it() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { try { try { args[0].length(); } \
                     catch (Error | RuntimeException e) { throw new IllegalStateException(\"no: \
                     \" + e.getMessage()«→, e»); } } catch (Exception e) { \
                     System.out.print(e.getCause() != null); } }",
                )
                .printing("false", "true"),
                leaves(
                    "void f() { try { f(); } catch (Error e) { throw new \
                     NumberFormatException(\"a\"); } }",
                ),
                leaves(
                    "void f() { try { f(); } catch (Error e) { e.printStackTrace(); throw new \
                     Error(\"a\"); } }",
                ),
                leaves(
                    "void f() { try { f(); } catch (Error ignored) { throw new Error(\"a\"); } \
                     catch (Exception e) { throw new Error(e.getCause()); } }",
                ),
                leaves(
                    "void f() { try { f(); } catch (Error e) { throw new \
                     SecurityException(\"a\"); } }",
                ),
                leaves(
                    "class Bad extends Error { Bad(String a) {} Bad(String a, Object b) {} } \
                     void f() { try { f(); } catch (Error e) { throw new Bad(\"a\"); } }",
                ),
            ],
        );
    }
}
