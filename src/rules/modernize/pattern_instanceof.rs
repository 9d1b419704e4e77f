use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "pattern-instanceof",
    stage: Stage::Modernize,
    title: "Bind variables in instanceof instead of casting",
    why: "A pattern tests, casts and names a value in one step, so the test and the cast can't \
          drift apart. Each cast came straight after its test, so the variable has the same value.",
    since: 16,
    also: &["sonar:S6201"],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Moves a cast that directly follows an `instanceof` test into the test, as a pattern.
///
/// # Why it is safe
/// The tested value is a local variable, and nothing runs between the test and the cast.
///
/// # Left alone
/// Fields and calls as the tested value; a name that the pattern could hide further down; before
/// Java 21, a test that is not known to narrow the type, since a pattern there must; annotated
/// variables; a cast with a comment beside or above it.
///
/// # Example
/// ```java,before
/// int width(Object value) {
///     if (value instanceof String) {
///         String text = (String) value;
///         return text.length();
///     }
///     return 0;
/// }
/// ```
/// ```java,after
/// int width(Object value) {
///     if (value instanceof String text) {
///         return text.length();
///     }
///     return 0;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let test = last_conjunct(statement.get(Role::Condition)?)?;
    if test.kind() != Kind::InstanceofExpression || test.parts().count() != 2 {
        return None;
    }
    let (subject, tested) = (test.get(Role::Left)?, test.get(Role::Type)?);
    let block = statement.get(Role::Consequence).filter(|n| n.is(Kind::Block))?;
    let declaration = block.first_part()?;
    let name = copied_into(declaration, subject, tested)?;
    if cx.local(subject).is_none() || !narrows(cx, subject, tested) {
        return None;
    }
    // When an `else` cannot complete, the pattern's variable lives on after the `if`.
    if statement.get(Role::Alternative).is_some() {
        let mut around = statement.ancestors();
        let limit = around.find(|n| matches!(n.kind(), Kind::Block | Kind::SwitchBlock));
        if cx.mentions().any_within(name, statement.end()..limit?.end()) {
            return None;
        }
    }
    if layout::comment_above(cx.unit, declaration.start()).is_some() {
        return None;
    }

    let mut edits = vec![Edit::insert(tested.end(), format!(" {name}")), cx.removal(declaration)?];
    match declaration.modifiers().collect::<Vec<_>>().as_slice() {
        [] => {}
        [only] if only.text() == "final" => edits.push(Edit::insert(tested.start(), "final ")),
        _ => return None,
    }
    let message = format!("{} is followed by a cast into {}", quote(test.text()), quote(name));
    Some(Change::new(test.range(), message, edits))
}

fn last_conjunct(condition: Node<'_>) -> Option<Node<'_>> {
    let mut last = condition.bare();
    while last.operator() == Some("&&") {
        last = last.get(Role::Right)?.bare();
    }
    Some(last)
}

/// The name in `Tested name = (Tested) subject;`.
fn copied_into<'a>(declaration: Node<'a>, subject: Node<'a>, tested: Node<'a>) -> Option<&'a str> {
    let declarator = declaration.get(Role::Declarator)?;
    let [name, value] = declarator.exactly()?;
    let cast = value.bare();
    let [cast_type, cast_value] = cast.exactly()?;
    let declared = declaration.get(Role::Type)?.text();
    let is_copy = declaration.last_part() == Some(declarator)
        && cast.is(Kind::CastExpression)
        && cast_value.text() == subject.text()
        && cast_type.text() == tested.text()
        && (declared == tested.text() || declared == "var");
    is_copy.then(|| name.text())
}

fn narrows<'a>(cx: &Context<'a>, subject: Node<'a>, tested: Node<'a>) -> bool {
    let known = || {
        let (wide, narrow) = (cx.type_of(subject)?, cx.resolve(tested));
        let Some(narrow) = narrow else {
            return Some(wide.is(Type::OBJECT) && !tested.text().ends_with("Object"));
        };
        cx.is_subtype(&wide.erased(), &narrow.erased()).map(|it| !it)
    };
    cx.level() >= 21 || known() == Some(true)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn binds_only_where_the_name_keeps_its_meaning() {
        let method = |body: &str| {
            format!(
                "interface Shape {{}} class Dot implements Shape {{}} Object field; String s; \
                 Object f(Object o, Shape shape, String text) {{ {body} return null; }}"
            )
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        let plain = "if (o instanceof String) { String t = (String) o; return t; }";
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "if (o != null && shape instanceof Dot) { final Dot d = (Dot) shape; return d; }",
                    "if (o != null && shape instanceof final Dot d) { return d; }",
                ),
                turns(
                    "if (o instanceof int[]) { var all = (int[]) o; return all; }",
                    "if (o instanceof int[] all) { return all; }",
                ),
                keeps(plain).at_level(11),
                keeps(&plain.replace("String t = (String) o", "String t = (String) o, u = t")),
                keeps(&plain.replace("(String) o", "(String) field")),
                keeps(&plain.replace("String t", "CharSequence t")),
                keeps(&plain.replace("return t", "/* checked */ return t")),
                keeps("if (o instanceof String || s == null) { String t = (String) o; }"),
                keeps("if (o instanceof String && (o = 1) != null) { String t = (String) o; }"),
                keeps("if (field instanceof String) { String t = (String) field; }"),
                keeps("if (text instanceof String) { String t = (String) text; }"),
                keeps("if (o instanceof List) { List<String> t = (List<String>) o; }"),
                keeps("if (o instanceof String) { String s = (String) o; } else return 1; o = s;"),
            ],
        );
    }
}
