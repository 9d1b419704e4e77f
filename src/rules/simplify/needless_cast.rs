use crate::rules::prelude::*;
use crate::rules::shared::fixed_type::{fixed_type, has_diamond, may_be_checked};
use crate::rules::shared::phrase::Place;
use crate::rules::shared::substitution::{cut_down, makes_lambda_ambiguous, may_widen_patterns};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-cast",
    stage: Stage::Simplify,
    title: "Drop needless casts",
    why: "Each of these values already has the type that it is cast to, or is converted to it \
          anyway. The same methods are called, and the same checks are made.",
    also: &["cast", "RedundantCast", "pmd:UnnecessaryCast", "sonar:S1905"],
    looks_at: &[Kind::CastExpression],
    check,
    ..Rule::SAFE
};

/// Drops a cast to the type that a value already has. Also drops one that only widens a value
/// which is then assigned, returned, or passed to a method without overloads.
///
/// # Why it is safe
/// With the same type, overloads, inference and arithmetic can't change. A widening cast goes only
/// where the place converts the value to a declared type anyway. A value out of a generic class
/// loses its cast only where the compiler adds the same check.
///
/// # Left alone
/// Lambdas, conditionals, generic methods, diamonds and `MethodHandle` calls, whose meaning depends
/// on the cast; casts to or from raw types and wildcards; widening under `var`, before a dot or in
/// arithmetic; widening from `char` or to a fraction; thrown values; annotated types; `this` before
/// a `final` field; pattern variables whose scope would grow.
///
/// # Example
/// ```java,before
/// String first(List<String> names) { return ((String) names.get(0)).trim(); }
/// ```
/// ```java,after
/// String first(List<String> names) { return names.get(0).trim(); }
/// ```
fn check<'a>(cx: &Context<'a>, cast: Node<'a>) -> Option<Change> {
    let [written, value] = cast.exactly()?;
    let (whole, inner) = (cast.wrapped(), value.bare());
    let (from, to) = (fixed_type(cx, inner)?, cx.type_of(cast)?);
    let is_needless = if from.is_same(&to) {
        keeps_checks(cx, whole, inner, &to)
    } else {
        only_widens(cx, whole, inner, [&from, &to])?
    };
    // After a class's name in parentheses, a sign would be taken for arithmetic.
    let follows_cast =
        whole.parent()?.is(Kind::CastExpression) && value.text().starts_with(['+', '-']);
    // Without a cast, a caught exception is rethrown with the types that the `try` can throw.
    let is_rethrown = whole.parent()?.is(Kind::ThrowStatement);
    if !is_needless
        || is_rethrown
        || follows_cast
        || !is_fully_known(cx, &to)
        || written.descendants().any(|it| it.is(Kind::Annotation))
        || makes_lambda_ambiguous(cx, whole, inner)
        || may_widen_patterns(cast)
        || reads_final_field(cx, whole, inner)
    {
        return None;
    }

    let (outer, kept) = match Place::of(whole) {
        place if place.takes(inner.precedence()) && inner.precedence() > Precedence::Unary => {
            (whole, inner)
        }
        Place::Alone if inner.precedence() > Precedence::Assignment => (whole, inner),
        _ if value != inner => (whole, value),
        _ => (cast, value),
    };
    let edits = cut_down(outer, kept);
    let message = format!("{} needs no cast to {}", quote(inner.text()), quote(written.text()));
    let change = Change::new(cast.range(), message, edits);
    // What is left of a cast inside this one decides which parentheses are needed.
    Some(if inner.is(Kind::CastExpression) { change.relying_on(inner.range()) } else { change })
}

/// The cast in `((Order) this).id` lets a `final` field be read before it is surely assigned.
fn reads_final_field<'a>(cx: &Context<'a>, whole: Node<'a>, value: Node<'a>) -> bool {
    let access = whole.parent().filter(|it| value.is(Kind::This) && it.is(Kind::FieldAccess));
    access.is_some_and(|it| {
        !matches!(cx.variable(it), Some(Variable::Field(field)) if !field.flags.has(Flags::FINAL))
    })
}

/// Whether a cast to the value's own type does nothing that would not happen without it.
fn keeps_checks<'a>(cx: &Context<'a>, whole: Node<'a>, value: Node<'a>, to: &Type) -> bool {
    if let Some(primitive) = to.primitive() {
        // Before Java 17, such a cast may drop the extra range of an intermediate result.
        return !(primitive.is_floating() && value.is(Kind::BinaryExpression) && cx.level() < 17);
    }
    let is_receiver = whole.role() == Some(Role::Object)
        && whole.parent().is_some_and(|it| cx.call(it).is_some_and(|it| !it.method.is_static()));
    !may_be_checked(cx, value)
        || is_receiver
        || declared_target(cx, whole).is_some_and(|it| it.erased() == to.erased())
}

fn only_widens<'a>(
    cx: &Context<'a>,
    whole: Node<'a>,
    value: Node<'a>,
    [from, to]: [&Type; 2],
) -> Option<bool> {
    use Primitive::*;
    let is_argument = whole.parent()?.is(Kind::ArgumentList);
    let widens = match (from.primitive(), to.primitive()) {
        // Around arithmetic, the cast shows a reader that it comes too late.
        (Some(from), Some(to)) => {
            matches!((from, to), (Byte | Short, Int | Long) | (Int, Long))
                && value.precedence() == Precedence::Primary
        }
        // As an argument, it tells a reader what the null stands for.
        (None, None) if *from == Type::Null => !is_argument,
        (None, None) => {
            cx.is_subtype(from, to)?
                && !cx.is_raw(from)?
                && !cx.is_raw(to)?
                && !may_be_checked(cx, value)
        }
        _ => false,
    };
    if !widens || (is_argument && !has_one_meaning(cx, whole.parent()?.parent()?)?) {
        return Some(false);
    }
    let target = declared_target(cx, whole)?;
    Some(
        target.is_same(to)
            || (to.is_reference() && target.is_reference() && cx.is_subtype(from, &target)?),
    )
}

/// The type of the variable, result or parameter that takes the value, as it is declared.
fn declared_target<'a>(cx: &Context<'a>, whole: Node<'a>) -> Option<Type> {
    let parent = whole.parent()?;
    match parent.kind() {
        Kind::VariableDeclarator => cx.expected_type(whole),
        Kind::AssignmentExpression if !may_be_checked(cx, parent.get(Role::Left)?) => {
            cx.expected_type(whole)
        }
        Kind::ReturnStatement if parent.enclosing_callable()?.is(Kind::MethodDeclaration) => {
            cx.expected_type(whole)
        }
        Kind::ArgumentList => {
            let (call, index) =
                (cx.call(parent.parent()?)?, parent.parts().position(|it| it == whole)?);
            let (declared, seen) = (call.method.parameters.get(index)?, call.parameter(index)?);
            (!call.method.is_varargs() && declared.erased() == seen.erased()).then(|| seen.clone())
        }
        _ => None,
    }
}

/// Whether the types of its arguments can choose no other method, and infer nothing.
fn has_one_meaning<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<bool> {
    let all = cx.candidates(call)?;
    let [only] = all.found.as_slice() else { return Some(false) };
    Some(all.is_complete && only.method.type_parameters.is_empty() && !has_diamond(call))
}

/// A wildcard is captured anew by each cast, and a `Type` lacks the arguments of outer classes.
fn is_fully_known(cx: &Context<'_>, written: &Type) -> bool {
    let has_generic_outer = |name: &str| {
        let mut outers = name.rmatch_indices('.').filter_map(|(at, _)| name.get(..at));
        let is_static =
            cx.class(name).is_some_and(|it| it.flags.has(Flags::STATIC) || it.is_interface());
        !is_static
            && outers.any(|outer| match cx.class(outer) {
                Some(class) => !class.type_parameters.is_empty(),
                None => outer.contains(char::is_uppercase),
            })
    };
    written.is_exact()
        && !written.contains(&|part| match part {
            Type::Class(name, _) => name.contains('#') || has_generic_outer(name),
            other => matches!(other, Type::Wildcard(..)),
        })
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn drops_casts_that_change_nothing() {
        let method = |body: &str| {
            format!(
                "void one(CharSequence c) {{ }} \
                 Object f(int n, char c, String s, List<String> all) {{ {body} }}"
            )
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return (int) n + (int) (n * 2) - (int) -n;", "return n + (n * 2) - -n;"),
                turns("return ((String) (s + n)).length();", "return (s + n).length();"),
                turns("return (String) (String) s;", "return s;"),
                turns("return ((int[]) new int[1])[0];", "return (new int[1])[0];"),
                turns(
                    "long l = (long) n; n = (int) (n + 1); return l;",
                    "long l = n; n = n + 1; return l;",
                ),
                turns(
                    "s = (String) all.get(0); return (List<String>) all;",
                    "s = all.get(0); return all;",
                ),
                turns(
                    "one((CharSequence) s); s = (String) null; return (Object) s;",
                    "one(s); s = null; return s;",
                ),
                turns("return (Integer) (int) (-n);", "return (Integer) (-n);"),
                keeps("return (Integer) (int) -n;"),
                keeps("return (long) n * n + (double) n / 2 + s + (int) c;"),
                keeps("long l = (long) (n * n); float x = (float) n; return (long) n;"),
                keeps("var o = (Object) s; o = 1; return String.valueOf((Object) new char[0]);"),
                keeps("all.remove((Integer) n); return Arrays.asList((Object) new String[0]);"),
                keeps("List<Integer> other = (List) all; return (Runnable) () -> { };"),
                keeps("return (List<String>) Collections.<String>emptyList();"),
                keeps("return n > 0 ? (Object) 1 : (Object) 2.0;"),
                keeps("return (String) /* sure */ s;"),
                // Without the cast, a wrong element would no longer throw.
                keeps("return (String) all.get(0);"),
                keeps("one((String) all.get(0)); return s + (String) all.get(0);"),
                leaves(
                    "Object f(java.lang.invoke.MethodHandle h, String s) throws Throwable { \
        return (Object) h.invokeExact((Object) s); }",
                ),
                leaves(
                    "private int n; static class Sub extends Subject { int f() { \
                     return ((Subject) this).n; } }",
                ),
                leaves(
                    "static class Box<T> { class In { void put(T t) { } } } \
        void f(Box<String>.In in) { ((Box.In) in).put(1); }",
                ),
                leaves(
                    "import java.nio.*; class Subject { \
                     ByteBuffer f(ByteBuffer b) { return (ByteBuffer) b.flip(); } }",
                )
                .at_level(8),
                keeps(
                    "try { try { return s; } catch (Exception e) { throw (Exception) e; } } \
 catch (java.io.IOException e) { return 1; } catch (Exception e) { return 2; }",
                ),
                leaves(
                    "final int id; Subject() { System.out.print(((Subject) this).id); id = 1; }",
                ),
                keeps("Object o = n; if ((boolean) (o instanceof String t)) return 1; return 2;"),
            ],
        );
    }
}
