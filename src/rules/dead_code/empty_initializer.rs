use super::dropping::is_explained;
use crate::rules::prelude::*;
use crate::rules::shared::statements::is_empty;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-initializer",
    stage: Stage::DeadCode,
    title: "Remove empty initialisers",
    why: "These initialiser blocks hold nothing.",
    also: &["pmd:EmptyControlStatement", "sonar:S108", "EmptyClassInitializer"],
    looks_at: &[Kind::TypeBody],
    check,
    ..Rule::SAFE
};

/// Removes an empty `static {}` or `{}` from a class.
///
/// # Why it is safe
/// It does nothing. A static one goes only where no default `serialVersionUID` can depend on it.
///
/// # Left alone
/// A static initialiser in a class that has supertypes and no `serialVersionUID`; one with a
/// comment in, beside or above it.
///
/// # Example
/// ```java,before
/// class Basket {
///     static {
///     }
///
///     int count;
/// }
/// ```
/// ```java,after
/// class Basket {
///     int count;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, body: Node<'a>) -> Option<Change> {
    let is_idle = |member: &Node<'a>| match member.kind() {
        Kind::Block => is_empty(cx, *member),
        Kind::StaticInitializer => {
            member.first_part().is_some_and(|it| is_empty(cx, it)) && !may_have_default_uid(body)
        }
        _ => false,
    };
    let idle = body.parts().filter(is_idle).filter(|it| !is_explained(cx, *it));
    let (members, edits): (Vec<_>, Vec<_>) =
        idle.filter_map(|it| Some((it, cx.removal(it)?))).unzip();
    Some(Change::new(members.first()?.range(), "This initialiser is empty", edits))
}

fn may_have_default_uid(body: Node<'_>) -> bool {
    let has_uid = body.parts().any(|field| {
        field.has_modifier("static")
            && field.has_modifier("final")
            && field.get(Role::Type).is_some_and(|it| it.text() == "long")
            && field.all(Role::Declarator).any(|it| it.name() == Some("serialVersionUID"))
    });
    let has_supertypes = body.parent().is_none_or(|owner| {
        !owner.kind().is_type_declaration() || owner.part(Kind::TypeClause).is_some()
    });
    has_supertypes && !has_uid
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_what_a_default_uid_counts() {
        assert_rule(
            &super::RULE,
            &[
                rewrites("class A extends Error { {} int a; }", "class A extends Error { int a; }"),
                rewrites(
                    "static class A extends Error { static {} static final long serialVersionUID = 1; }",
                    "static class A extends Error { static final long serialVersionUID = 1; }",
                ),
                leaves("static class A extends Error { static {} }"),
                leaves("static { /* Loads the class. */ }"),
                leaves("/** Sets up. */\n\n{}\nint a;"),
            ],
        );
    }
}
