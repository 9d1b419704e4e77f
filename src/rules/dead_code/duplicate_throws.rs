use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "duplicate-throws",
    stage: Stage::DeadCode,
    title: "Remove repeats from `throws` clauses",
    why: "Another exception in the same clause already covers each of these, and the methods are \
          private.",
    also: &["sonar:S1130", "DuplicateThrows"],
    looks_at: &[Kind::Throws],
    check,
    ..Rule::SAFE
};

/// Removes an exception from a private method's `throws` clause if it is listed twice, or if its
/// superclass is listed too.
///
/// # Why it is safe
/// Callers must handle the same exceptions as before, and may still catch the subclass.
///
/// # Left alone
/// Methods that aren't private, whose clause is part of a signature; an exception that the Javadoc
/// names.
///
/// # Example
/// ```java,before
/// private void load() throws java.io.FileNotFoundException, java.io.IOException {}
/// ```
/// ```java,after
/// private void load() throws java.io.IOException {}
/// ```
fn check<'a>(cx: &Context<'a>, clause: Node<'a>) -> Option<Change> {
    let method = clause.parent().filter(|it| it.has_modifier("private"))?;
    clause.parts().nth(1)?;
    // A type variable may stand for less at a call.
    let class = |written| cx.resolve(written).filter(|it| it.class_name().is_some());
    let is_covered = |own: &Node<'a>| {
        clause.parts().any(|other| match class(*own).zip(class(other)) {
            Some((narrow, wide)) if narrow == wide => other.start() < own.start(),
            Some((narrow, wide)) => cx.is_subtype(&narrow, &wide) == Some(true),
            None => false,
        })
    };
    let javadoc = layout::comment_above(cx.unit, method.start());
    let is_documented = |own: &Node<'a>| {
        javadoc
            .clone()
            .zip(own.segments().last())
            .is_some_and(|(it, name)| cx.mentions().any_within(name, it))
    };
    let extra = clause.parts().find(|it| is_covered(it) && !is_documented(it))?;
    let with_comma = match extra.previous() {
        Some(previous) => previous.end()..extra.end(),
        None => extra.start()..extra.next()?.start(),
    };
    let message = format!("The clause already covers {}", quote(extra.text()));
    Some(Change::new(extra.range(), message, vec![Edit::delete(with_comma)]))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_what_the_clause_covers() {
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "private void f() throws Error, Exception, Error, RuntimeException {}",
                    "private void f() throws Error, Exception {}",
                ),
                leaves("public void f() throws RuntimeException, Exception {}"),
                leaves("private <E extends Exception> void f() throws E, Exception {}"),
                leaves(
                    "/** @throws RuntimeException if so */\nprivate void f() throws RuntimeException, Exception {}",
                ),
            ],
        );
    }
}
