use crate::java::symbols::Method;
use crate::java::{Argument, Signature};
use crate::rules::prelude::*;
use crate::rules::shared::columns::keeping_alignment;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "diamond",
    stage: Stage::Modernize,
    title: "Let the compiler infer type arguments",
    why: "These type arguments repeat those of the variable, result or parameter, and `<>` has \
          the compiler infer the same ones. The same constructor is called.",
    since: 7,
    also: &["pmd:UseDiamondOperator", "sonar:S2293", "Convert2Diamond"],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::SAFE
};

/// Replaces type arguments after `new` with `<>` where the variable, the method's result or the
/// parameter already fixes them.
///
/// # Why it is safe
/// Each type parameter of the class stands in the target's type, and not under a wildcard, so
/// inference has one answer. No other constructor or overload could come to apply.
///
/// # Left alone
/// Anonymous classes; `var`; arguments of generic or overloaded methods; constructor arguments that
/// are raw, take much inference or could pick another constructor; annotated type arguments.
/// In Java 7, which infers less, every method argument and generic constructor argument.
///
/// # Example
/// ```java,before
/// Map<String, List<Integer>> scores = new HashMap<String, List<Integer>>();
/// ```
/// ```java,after
/// Map<String, List<Integer>> scores = new HashMap<>();
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let [created, _] = creation.exactly()?;
    let written = created.of(Kind::GenericType)?.last_part()?;
    if written.first_part().is_none() || written.text().contains('@') {
        return None;
    }
    let (target, made) = (target(cx, creation)?, cx.resolve(created)?);
    let has_arguments = creation.arguments().next().is_some();
    if !is_fixed_by(cx, &made, &target)? || (has_arguments && !keeps_constructor(cx, creation)?) {
        return None;
    }
    let target = target.to_string();
    let message = format!("{} repeats the arguments of {}", quote(created.text()), quote(&target));
    let edits = keeping_alignment(cx.source(), Edit::replace(written.range(), "<>"), creation);
    Some(Change::new(creation.range(), message, edits))
}

/// The type that inference would aim for.
fn target<'a>(cx: &Context<'a>, value: Node<'a>) -> Option<Type> {
    let parent = value.parent()?;
    match parent.kind() {
        Kind::VariableDeclarator | Kind::Resource | Kind::AssignmentExpression => {}
        Kind::ReturnStatement => _ = parent.enclosing_callable()?.of(Kind::MethodDeclaration)?,
        Kind::TernaryExpression if cx.level() >= 8 => return target(cx, parent),
        Kind::ArgumentList if cx.level() >= 8 => {
            let (call, count) =
                (parent.parent()?.of(Kind::MethodInvocation)?, parent.parts().count());
            let all = cx.candidates(call).filter(|all| all.is_complete)?;
            let mut fitting = all.found.iter().filter(|it| has_room(it, count));
            let only = &fitting.next().filter(|_| fitting.next().is_none())?.method;
            (only.type_parameters.is_empty() && !only.is_varargs()).then_some(())?;
        }
        _ => return None,
    }
    cx.expected_type(value)
}

fn has_room(signature: &Signature, count: usize) -> bool {
    signature.parameters.len() == count || signature.method.is_varargs()
}

/// Whether only the written arguments let the class be assigned to `target`.
fn is_fixed_by(cx: &Context<'_>, made: &Type, target: &Type) -> Option<bool> {
    if made.is_same(target) {
        return Some(true);
    }
    let own = cx.class(made.class_name()?)?.own_type();
    let seen = cx.view_as(&own, target.class_name()?)?;
    let is_fixed = |(variable, written): (&Type, &Type)| {
        let mut pairs = seen.arguments().iter().zip(target.arguments());
        pairs.any(|(passed, wanted)| passed == variable && wanted.is_same(written))
    };
    Some(own.arguments().iter().zip(made.arguments()).all(is_fixed))
}

/// With `<>`, the constructor is chosen while the type arguments are still open.
fn keeps_constructor<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<bool> {
    let (chosen, all) = (cx.call(creation)?, cx.candidates(creation)?);
    let arguments: Vec<Node<'a>> = creation.arguments().map(Node::bare).collect();
    let is_open = |it: &Type| it.contains(&|it| matches!(it, Type::Variable(_) | Type::Unknown));
    let may_apply = |rival: &Signature| {
        let declared = &rival.method.parameters;
        let is_ruled_out = declared.iter().zip(&arguments).any(|(wanted, given)| {
            matches!(cx.argument(*given), Argument::Value(given)
                if cx.is_assignable(&given.erased(), &wanted.erased()) == Some(false))
        });
        let mut both = declared.iter().chain(&chosen.method.parameters);
        rival.method.is_varargs() || (both.any(is_open) && !is_ruled_out)
    };
    let is_steady = |(wanted, given): (&Type, &Node<'a>)| {
        let is_known = |it: Type| it.is_exact() && cx.is_raw(&it) == Some(false);
        let settles = || match given.kind() {
            Kind::TernaryExpression => None,
            Kind::MethodInvocation if !cx.call(*given)?.method.type_parameters.is_empty() => {
                Some(is_plain_factory(*given, &cx.call(*given)?.method))
            }
            _ => cx.type_of(*given).map(is_known),
        };
        !is_open(wanted) || (cx.level() >= 8 && settles() == Some(true))
    };
    let mut rivals = all.found.iter().filter(|it| {
        has_room(it, arguments.len()) && !std::sync::Arc::ptr_eq(&it.method, &chosen.method)
    });
    Some(
        all.is_complete
            && !chosen.method.is_varargs()
            && chosen.method.type_parameters.is_empty()
            && chosen.method.parameters.iter().zip(&arguments).all(is_steady)
            && !rivals.any(may_apply),
    )
}

/// Such as `Arrays.asList(a, b)`: its class is given, and its arguments have types of their own.
fn is_plain_factory(call: Node<'_>, method: &Method) -> bool {
    let stands_alone = |it: Node<'_>| it.kind().is_literal() || it.is(Kind::Identifier);
    method.result.class_name().is_some() && call.arguments().all(stands_alone)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn drops_only_arguments_that_the_target_repeats() {
        let copy = |arguments| {
            format!("Set<Long> f(List<Long> all) {{ return new HashSet<{arguments}>(all); }}")
        };
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "List<Long> a; void f() { this.a = new ArrayList<Long>(4); }",
                    "List<Long> a; void f() { this.a = new ArrayList<>(4); }",
                ),
                rewrites(
                    "class Box<T> {} Box<Long> b = new Box<Long>();",
                    "class Box<T> {} Box<Long> b = new Box<>();",
                ),
                rewrites(&copy("Long"), &copy("")),
                rewrites(
                    "void f(Map<Long, Set<Long>> m) { m.put(1L, m.isEmpty() ? null : new TreeSet<Long>()); }",
                    "void f(Map<Long, Set<Long>> m) { m.put(1L, m.isEmpty() ? null : new TreeSet<>()); }",
                ),
                rewrites(
                    "Map.Entry<Object, Long> e = new AbstractMap.SimpleEntry<Object, Long>(1, 2L);",
                    "Map.Entry<Object, Long> e = new AbstractMap.SimpleEntry<>(1, 2L);",
                ),
                leaves("Set<Object> f(SortedSet<Long> all) { return new TreeSet<Object>(all); }"),
                leaves(
                    "void g(List<Long> a) {} void g(ArrayList<Byte> a) {} void f() { g(new ArrayList<Long>()); }",
                ),
                rewrites(
                    "List<Object> a = new ArrayList<Object>(Arrays.asList(1L, 2L));",
                    "List<Object> a = new ArrayList<>(Arrays.asList(1L, 2L));",
                ),
                leaves(
                    "class Box<T> { Box(T t) {} Box(Number n) {} } Box<Long> b = new Box<Long>(1L);",
                ),
                leaves("Object o = List.of(new ArrayList<Long>());"),
                leaves(&copy("Long")).at_level(7),
                leaves("List<Long> a = new ArrayList<Long>();").at_level(6),
                leaves("void f() { var a = new ArrayList<Long>(); }"),
                leaves("List<? extends Number> a = new ArrayList<Long>();"),
                leaves("List<Long> a = new ArrayList<Long>() {};"),
                leaves("List<Long> a = new ArrayList</* ids */ Long>();"),
                leaves("List<Long> f(List raw) { return new ArrayList<Long>(raw); }"),
                leaves(
                    "class Box<T> { Box(T t) {} Box(Number n, int... more) {} } \
                     Box<Object> b = new Box<Object>(1);",
                ),
                leaves(
                    "class Row<T> extends ArrayList<Long> { Row(T... cells) {} } \
                     List<Long> a = new Row<Long>();",
                ),
            ],
        );
    }
}
