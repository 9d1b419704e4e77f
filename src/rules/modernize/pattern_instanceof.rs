use std::ops::Range;

use crate::java::symbols::Origin;
use crate::rules::prelude::*;
use crate::rules::shared::columns::fits;
use crate::rules::shared::spelling::{first_free, names_after_type};
use crate::rules::shared::statements::without_trailing_space;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "pattern-instanceof",
    stage: Stage::Modernize,
    title: "Bind variables in instanceof instead of casting",
    why: "A pattern tests, casts and names a value in one step, so the test and the cast can't \
          drift apart. Each cast ran only after its test had passed, and on the same value.",
    since: 16,
    also: &["sonar:S6201", "PatternVariableCanBeUsed"],
    looks_at: &[Kind::InstanceofExpression],
    check,
    ..Rule::SAFE
};

/// Binds a variable in an `instanceof` test, in place of the casts that the test guards.
///
/// # Why it is safe
/// Each cast lies where the test is known to have passed, and the tested value is a final field or
/// a local that is not assigned in between. A variable that held the cast becomes the pattern's
/// only if its name means nothing else in its new scope.
///
/// # Left alone
/// Calls and other fields as the tested value; casts in lambdas and inner classes; before Java 21,
/// a test that is not known to narrow the type, since a pattern there must; annotated variables; a
/// declaration with a comment beside or above it; types that suggest no free name that fits.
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
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let (subject, tested) = (test.get(Role::Left)?, test.get(Role::Type)?);
    let mut casts = guarded_casts(cx, test, subject, tested)?;
    if casts.is_empty() || tested.text().contains('@') || !narrows(cx, subject, tested) {
        return None;
    }
    let copy =
        casts.iter().find_map(|cast| copy_of(cx, test, *cast).filter(|_| test.name().is_none()));
    let (mut edits, mut shown) = (Vec::new(), tested);
    let (name, holder) = match (test.name(), copy) {
        (Some(name), _) => (name.to_owned(), Some(test)),
        (_, Some(declarator)) => {
            let declaration = declarator.parent()?;
            shown = declarator.get(Role::Value)?.bare().get(Role::Type)?;
            casts.retain(|cast| !declarator.contains(*cast));
            edits.push(without_trailing_space(cx, cx.removal(declaration)?));
            (declarator.name()?.to_owned(), Some(declarator))
        }
        _ => {
            shown = casts.first()?.get(Role::Type)?;
            (new_name(cx, test, tested)?, None)
        }
    };
    // `Type other = name;` would only give it a second name.
    let is_renamed = |it: &Node<'a>| it.wrapped().parent().is_some_and(|it| it.declares_local());
    casts.retain(|cast| cast.get(Role::Type).is_some_and(|it| it.is_written_as(shown)));
    if holder.is_none() && casts.iter().any(is_renamed) {
        return None;
    }
    let is_steady = holder.is_none_or(|it| cx.is_effectively_final(it) == Some(true));
    casts.retain(|cast| is_steady && !is_renamed(cast));
    edits.extend(casts.iter().map(|cast| Edit::replace(cast.wrapped().range(), &name)));
    if edits.is_empty() {
        return None;
    }
    if test.name().is_none() {
        let modifier = if copy.is_some_and(|it| it.has_modifier("final")) { "final " } else { "" };
        edits.push(Edit::replace(tested.range(), format!("{modifier}{} {name}", shown.text())));
    }
    let message = format!("{} is followed by a cast to that type", quote(test.text()));
    let mut change = Change::new(test.range(), message, edits);
    if copy.is_none() || stays_in_statement(cx, test) != Some(true) {
        change = change.introducing(name);
    }
    // After a guard, the variable is in scope only for as long as the guard's branch jumps away.
    let guard = test
        .enclosing(Kind::IfStatement)
        .filter(|it| change.edits.iter().any(|edit| edit.range.start >= it.end()));
    Some(guard.into_iter().fold(change, |change, it| change.relying_on(it.range())))
}

/// Whether no other pattern, in the same condition or later, could meet a variable of this one.
fn stays_in_statement<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<bool> {
    let statement = test.ancestors().find(|it| it.kind().is_statement())?;
    let mut header = statement.get(Role::Condition)?.descendants();
    Some(
        !header.any(|it| it.is(Kind::InstanceofExpression) && it != test)
            && cx.widest_reach_of_pattern(test).iter().all(|it| it.end <= statement.numbers().end),
    )
}

/// The casts of `subject` to `tested` that can only run after `test` has passed for that value.
fn guarded_casts<'a>(
    cx: &Context<'a>,
    test: Node<'a>,
    subject: Node<'a>,
    tested: Node<'a>,
) -> Option<Vec<Node<'a>>> {
    let is_own = subject.is(Kind::FieldAccess) && subject.get(Role::Object)?.is(Kind::This);
    let name = subject.declared_name().filter(|_| is_own || subject.is_leaf())?.text();
    let later = cx.mentions().within(name, test.end()..cx.scope_of(test).end);
    let later =
        later.iter().filter_map(|it| if it.is_qualified() { it.parent() } else { Some(*it) });
    let casts = later.clone().filter_map(|used| {
        let [written, value] = used.parent()?.of(Kind::CastExpression)?.exactly()?;
        let is_match = value.is_written_as(subject) && is_tested_type(written, tested);
        used.parent().filter(|_| is_match && !used.captures(test))
    });
    let mut casts: Vec<Node<'a>> = casts.collect();
    casts.first()?;
    let (variable, reach) = (cx.variable(subject)?, cx.reach_of_pattern(test));
    if let Variable::Field(field) = &variable {
        let is_fixed =
            field.flags.has(Flags::FINAL) && matches!(field.origin, Origin::Source { .. });
        is_fixed.then_some(())?;
    }
    let writes = later.filter(|it| it.access() != Access::Read);
    let writes: Vec<Node<'a>> = writes.filter_map(|it| it.wrapped().parent()).collect();
    casts.retain(|cast| {
        let mut loops = cast.ancestors().filter(|it| it.kind().is_loop());
        let may_follow = |write: &Node<'a>| {
            write.end() <= cast.start()
                || loops.clone().any(|it| it.contains(*write) && !it.contains(test))
        };
        let is_stale = writes.iter().any(may_follow);
        // The update of a `for` stands before its body, but runs after it.
        let is_in_update = loops.any(|it| it.all(Role::Update).any(|it| it.contains(*cast)));
        lies_in(*cast, &reach)
            && !is_stale
            && !is_in_update
            && cast.last_part().and_then(|it| cx.variable(it)).as_ref() == Some(&variable)
            && cast.first_part().map(|it| cx.resolve(it).map(|it| it.erased()))
                == Some(cx.resolve(tested).map(|it| it.erased()))
    });
    Some(casts)
}

fn lies_in(node: Node<'_>, reach: &[Range<u32>]) -> bool {
    reach.iter().any(|nodes| nodes.contains(&node.number()))
}

/// The same type, or `Type<?>` after a test for `Type`.
fn is_tested_type(written: Node<'_>, tested: Node<'_>) -> bool {
    written.is_written_as(tested)
        || written.of(Kind::GenericType).and_then(Node::exactly).is_some_and(|[raw, arguments]| {
            raw.is_written_as(tested) && arguments.parts().all(|it| it.text() == "?")
        })
}

/// The variable of `Type name = cast;`, if the pattern can declare it instead.
fn copy_of<'a>(cx: &Context<'a>, test: Node<'a>, cast: Node<'a>) -> Option<Node<'a>> {
    let declarator = cast.wrapped().parent()?.of(Kind::VariableDeclarator)?;
    let (declaration, [name, _]) = (declarator.parent()?, declarator.exactly()?);
    let (block, declared) = (declaration.parent()?.of(Kind::Block)?, declaration.get(Role::Type)?);
    let shown = cast.get(Role::Type)?;
    let statement = test.ancestors().find(|it| it.kind().is_statement())?;
    let is_direct = block.parent() == Some(statement) || statement.parent() == Some(block);
    let is_plain = declaration.all(Role::Declarator).count() == 1
        && declaration.annotations().next().is_none()
        && layout::comment_above(cx.unit, declaration.start()).is_none()
        && (declared.is_written_as(shown)
            || declared.text() == "var" && !shown.text().contains('?'));
    if !is_direct || !is_plain {
        return None;
    }
    let (reach, own) = (cx.widest_reach_of_pattern(test), cx.scope_of(declarator));
    let header = statement.get(Role::Condition)?;
    let around = statement.start()..cx.scope_of(test).end;
    let mut others = cx.mentions().within(name.text(), around).iter();
    let clashes = others.any(|it| {
        !own.contains(&it.start())
            && !it.is_qualified()
            && !it.names_method()
            && (header.contains(*it) || lies_in(*it, &reach))
    });
    (!clashes).then_some(declarator)
}

fn new_name<'a>(cx: &Context<'a>, test: Node<'a>, tested: Node<'a>) -> Option<String> {
    let raw = tested.of(Kind::GenericType).and_then(Node::first_part).unwrap_or(tested);
    let simple = raw.segments().last().filter(|_| !raw.is(Kind::ArrayType))?;
    // Outside a statement, in a field or a constructor's first call, older compilers mishandle it.
    test.ancestors()
        .find(|it| it.kind().is_statement() || it.is(Kind::TypeBody))
        .filter(|it| !matches!(it.kind(), Kind::TypeBody | Kind::ExplicitConstructorInvocation))?;
    let is_short =
        |name: &String| fits(cx.source(), tested.end()..tested.end(), &format!(" {name}"));
    first_free(cx, names_after_type(simple).into_iter().filter(is_short), test)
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
                 Object f(Object o, Shape shape, String text) {{\n{body}\nreturn null; }}"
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
                turns(
                    "if (!(o instanceof List)) return 0; List<?> all = (List<?>) o; all.clear();",
                    "if (!(o instanceof List<?> all)) return 0; all.clear();",
                ),
                turns(
                    "if (o instanceof Date && ((Date) o).getTime() > 0) o = ((Date) o).clone();",
                    "if (o instanceof Date date && date.getTime() > 0) o = date.clone();",
                ),
                turns(
                    "o = o instanceof Dot ? (Dot) o : null;",
                    "o = o instanceof Dot dot ? dot : null;",
                ),
                turns(
                    "if (o instanceof Dot d) return (Dot) o;",
                    "if (o instanceof Dot d) return d;",
                ),
                turns(
                    "if (o instanceof String) { String t = (String) o; t += 1; return t + (String) o; }",
                    "if (o instanceof String t) { t += 1; return t + (String) o; }",
                ),
                turns(
                    "if (o instanceof Set) return ((Set<?>) o).size();",
                    "if (o instanceof Set<?> set) return set.size();",
                ),
                keeps("if (o instanceof Dot) { o = shape; return (Dot) o; }"),
                keeps("if (o instanceof Dot) while (s == null) { field = (Dot) o; o = shape; }"),
                keeps("for (; o instanceof Dot; field = (Dot) o) o = shape;"),
                keeps("if (!(o instanceof Dot)) field = null; field = (Dot) o;"),
                keeps("if (o instanceof Dot) field = null; else return (Dot) o;"),
                keeps("if (o instanceof Dot) { Runnable r = () -> field = (Dot) o; }"),
                keeps("if (o instanceof String && s != null) { String s = (String) o; }"),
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
