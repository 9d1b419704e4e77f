use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::columns::keeping_alignment;
use crate::rules::shared::indentation::is_one_line;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "var",
    stage: Stage::Modernize,
    title: "Use var where the type is spelled twice",
    why: "The right side of these declarations already names the type, and `var` gives the \
          variable that very type.",
    since: 10,
    also: &["sonar:S6212"],
    habit: Some(Habit { tally, percent: 50 }),
    looks_at: &[Kind::LocalVariableDeclaration, Kind::Resource],
    check,
    ..Rule::SAFE
};

/// Declares a local with `var` where its `new` or its cast spells the same type.
///
/// # Why it is safe
/// The initialiser has that type whatever it is assigned to, so the variable keeps its type.
///
/// # Left alone
/// Calls and literals, which don't show their type; `new` of a generic class, which is for
/// `diamond`; anonymous classes; casts to a primitive or with a wildcard; annotated declarations;
/// a type that only shows on a later line.
///
/// # Example
/// ```java,before
/// String twice(String text) {
///     StringBuilder both = new StringBuilder(text);
///     return both.append(text).toString();
/// }
/// ```
/// ```java,after
/// String twice(String text) {
///     var both = new StringBuilder(text);
///     return both.append(text).toString();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let (variable, written) = (sole_variable(declaration)?, declaration.get(Role::Type)?);
    let (name, value) = (variable.get(Role::Name)?, variable.get(Role::Value)?);
    if !repeats(written, value)
        || !is_one_line(cx.source(), written.start()..shown_type(value)?.end())
        || variable.get(Role::Dimensions).is_some()
        || declaration.annotations().next().is_some()
        || written.text().contains(['@', '?'])
        || cx.mentions().within(name.text(), value.range()).iter().any(|it| it.is_used_as_value())
        || cx.resolve(written).is_some_and(|it| cx.is_raw(&it) == Some(true))
    {
        return None;
    }
    let message = format!("the value of {} already shows its type", quote(name.text()));
    let edits = keeping_alignment(cx.source(), Edit::replace(written.range(), "var"), declaration);
    Some(Change::new(written.start()..name.end(), message, edits))
}

fn sole_variable(declaration: Node<'_>) -> Option<Node<'_>> {
    let mut declarators = declaration.all(Role::Declarator);
    let first = declarators.next().filter(|it| it.declares_local());
    declaration.of(Kind::Resource).or(first.filter(|_| declarators.next().is_none()))
}

/// The type that `value` spells. That of an array creation is its elements'.
fn shown_type(value: Node<'_>) -> Option<Node<'_>> {
    match value.kind() {
        Kind::ObjectCreationExpression => {
            value.exactly().map(|[created, _]| created).filter(|it| !it.is(Kind::GenericType))
        }
        Kind::CastExpression => {
            value.exactly().map(|[cast, _]| cast).filter(|it| !it.is(Kind::PrimitiveType))
        }
        Kind::ArrayCreationExpression => value.get(Role::Type),
        _ => None,
    }
}

fn repeats(written: Node<'_>, value: Node<'_>) -> bool {
    let Some(shown) = shown_type(value) else { return false };
    let rank = |owner: Node<'_>| {
        let brackets = owner
            .parts()
            .filter(|it| matches!(it.kind(), Kind::Dimensions | Kind::DimensionsExpr))
            .flat_map(Node::children);
        brackets.filter(|it| it.text() == "[").count()
    };
    if !value.is(Kind::ArrayCreationExpression) {
        return written.is_written_as(shown);
    }
    let layers = std::iter::successors(Some(written), |it| it.get(Role::Element));
    layers.clone().map(rank).sum::<usize>() == rank(value)
        && layers.last().is_some_and(|element| element.is_written_as(shown))
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let all = unit.source.root().descendants().filter(|it| it.is(Kind::LocalVariableDeclaration));
    let places = all.filter_map(|declaration| {
        let value = sole_variable(declaration)?.get(Role::Value)?;
        let written = declaration.get(Role::Type)?;
        let is_var = written.text() == "var";
        (is_var || repeats(written, value)).then_some(is_var)
    });
    vec![places.collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_the_type_of_the_variable() {
        let method = |body: &str| format!("void f(Object o) {{\n{body}\n}}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("final String s = (String) o;", "final var s = (String) o;"),
                turns("int[][] a = new int[2][];", "var a = new int[2][];"),
                turns(
                    "try (Scanner s = new Scanner(\"\")) {}",
                    "try (var s = new Scanner(\"\")) {}",
                ),
                turns(
                    "Locale l = new Locale(\"a\",\n                      \"b\");",
                    "var l = new Locale(\"a\",\n                   \"b\");",
                ),
                keeps("Object a = new Object[1]; Object[] b = new Object[1][1];"),
                keeps("int[] a[] = new int[1][1]; int[] b = {1};"),
                keeps("CharSequence s = new String();"),
                keeps("String s =\n    new String();"),
                keeps("ArrayList<Long> a = new ArrayList<Long>(); ArrayList b = new ArrayList();"),
                keeps("Object a = new Object() {};"),
                keeps("Object a = new Object(), b = new Object();"),
                keeps("List<?> a = (List<?>) o; int n = (int) o;"),
                keeps("String s = new String(s = \"\");"),
                keeps("Date d = new Date();").at_level(9),
                keeps("Date d = new Date();").considerate(),
                turns(
                    "var c = new Date(); Date d = new Date();",
                    "var c = new Date(); var d = new Date();",
                )
                .considerate(),
            ],
        );
    }
}
