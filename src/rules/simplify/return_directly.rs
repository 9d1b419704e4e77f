use crate::rules::prelude::*;
use crate::rules::shared::branches::{has_other_comments, is_multiline};
use crate::rules::shared::columns::width;
use crate::rules::shared::fixed_type::{fixed_type, may_be_checked};
use crate::rules::shared::synthetic::may_serialise_lambda;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "return-directly",
    stage: Stage::Simplify,
    title: "Return values directly",
    why: "Each of these locals only carries a value to the `return` on the next line. The value \
          is computed and converted just as before.",
    also: &["pmd:UnnecessaryLocalBeforeReturn", "sonar:S1488", "UnnecessaryLocalVariable"],
    habit: Some(Habit { tally, percent: 99 }),
    looks_at: &[Kind::ReturnStatement],
    check,
    ..Rule::SAFE
};

/// Replaces a local that is declared only to be returned on the next line with its value. Under
/// `considerate`, only if the repository hardly has any.
///
/// # Why it is safe
/// The local has the method's result type, or the value has the local's type wherever it stands.
/// So the same conversions apply.
///
/// # Left alone
/// Annotated locals; array initialisers; serialisable lambdas; a `return` in a lambda; comments on
/// the `return`; values whose later lines are aligned with their first.
///
/// # Example
/// ```java,before
/// String greet(String name) {
///     String greeting = "Hello, " + name;
///     return greeting;
/// }
/// ```
/// ```java,after
/// String greet(String name) {
///     return "Hello, " + name;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let declarator = carrier(statement)?;
    let (declaration, value) = (declarator.parent()?, declarator.get(Role::Value)?);
    let whole = declaration.start()..statement.end();
    let method = statement.enclosing_callable()?.of(Kind::MethodDeclaration)?;
    if value.is(Kind::ArrayInitializer)
        || declaration.descendants().take_while(|it| *it != value).any(|it| it.is(Kind::Annotation))
        || has_other_comments(cx, whole.clone(), &[value])
        || !moves_well(cx, declaration, value)?
        || cx.references(declarator)?.len() != 1
        || may_serialise_lambda(cx, value)
    {
        return None;
    }
    let written = declaration.get(Role::Type)?;
    let is_result_type = written.is_written_as(method.get(Role::Type)?)
        && declarator.get(Role::Dimensions).or(method.get(Role::Dimensions)).is_none()
        // A local class could give the name another meaning.
        && cx.variable_type(declarator) == cx.result_type(method);
    if !is_result_type
        && (!fixed_type(cx, value)?.is_same(&cx.variable_type(declarator)?)
            || may_be_checked(cx, value))
    {
        return None;
    }
    let edits = vec![
        Edit::replace(whole.start..value.start(), "return "),
        Edit::replace(value.end()..whole.end, ";"),
    ];
    let message = format!("{} is only returned", quote(declarator.name()?));
    Some(Change::new(whole, message, edits))
}

/// The declarator of the local that `statement` returns, if that is all of the statement before.
fn carrier(statement: Node<'_>) -> Option<Node<'_>> {
    let name = statement.first_part()?.bare().of(Kind::Identifier)?.text();
    statement.parent()?.of(Kind::Block)?;
    let declaration = statement.previous()?.of(Kind::LocalVariableDeclaration)?;
    let declarator = declaration.get(Role::Declarator)?;
    (declarator.name()? == name && declarator.next().is_none()).then_some(declarator)
}

/// Whether the value starts on the declaration's line, and no later line is aligned with that one.
fn moves_well(cx: &Context<'_>, declaration: Node<'_>, value: Node<'_>) -> Option<bool> {
    let source = cx.source();
    let before = source.text().get(source.line_at(declaration.start()).start..value.start())?;
    let is_aligned = |line: &str| width(line) - width(line.trim_start()) >= width(before);
    let mut later = value.text().split(['\n', '\r']).skip(1).filter(|it| !it.trim().is_empty());
    Some(!is_multiline(before) && !later.next().is_some_and(is_aligned))
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let returns = unit.source.root().descendants().filter(|it| it.is(Kind::ReturnStatement));
    let computes =
        |it: &Node<'_>| it.first_part().is_some_and(|it| !it.is_leaf()) || carrier(*it).is_some();
    vec![returns.filter(computes).map(|it| carrier(it).is_none()).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_conversions() {
        let method =
            |body: &str| format!("Object f(int n, String s, List<String> all) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("final Object o = List.of(); return o;", "return List.of();"),
                turns("var t = s.trim(); return (t);", "return s.trim();"),
                turns(
                    "// Both.\nString t = s\n    + n;\n\nreturn t;",
                    "// Both.\nreturn s\n    + n;",
                ),
                keeps("\nString t = s +\n           n;\nreturn t;"),
                keeps("long l = n; return l;"),
                keeps("char c = 65; return c;"),
                keeps("Runnable r = () -> { }; return r;"),
                keeps("String t = all.get(0); return t;"),
                keeps("int[] a = {n}; return a;"),
                keeps("int m = (m = 1) + n; return m;"),
                keeps("int k = n++, m = n; return m;"),
                keeps(
                    "@SuppressWarnings(\"unchecked\") Object o = (List<Long>) (Object) all; \
                     return o;",
                ),
                keeps("Object o = s; /* ready */ return o;"),
                leaves(&method("Object o = s; return o;")).considerate(),
                keeps("Object o = (Runnable & java.io.Serializable) () -> { }; return o;"),
            ],
        );
    }
}
