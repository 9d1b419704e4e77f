use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "diamond",
    stage: Stage::Modernize,
    title: "Let the compiler infer type arguments",
    why: "These type arguments repeat the declared type of the variable or result, and `<>` has \
          the compiler infer the same ones. The same constructor is called.",
    since: 7,
    also: &["pmd:UseDiamondOperator", "sonar:S2293"],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::SAFE
};

/// Replaces type arguments after `new` with `<>` where they repeat those of the variable or the
/// method's result.
///
/// # Why it is safe
/// The target names the same arguments, and the class is the target's own or a JDK collection or
/// map, so inference has one answer. No argument is passed that could steer it or pick another
/// constructor.
///
/// # Left alone
/// Anonymous classes; `var`; method arguments and other places with no declared type; constructor
/// arguments, other than a capacity or a collection to copy; annotated type arguments.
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
    let parent = creation.parent()?.kind();
    let is_declared = matches!(
        parent,
        Kind::VariableDeclarator | Kind::AssignmentExpression | Kind::ReturnStatement
    );
    if !is_declared || written.first_part().is_none() || written.text().contains('@') {
        return None;
    }
    let (made, target) = (cx.resolve(created)?, cx.expected_type(creation)?);
    let repeats = |other: &Type| made.is_exact() && other.arguments() == made.arguments();
    let is_container = |it: &Type| it.class_name().is_some_and(crate::java::jdk::is_container);
    let has_one_answer = match creation.arguments().collect::<Vec<_>>()[..] {
        [] => is_container(&made) || made == target,
        // Java 7 infers from the arguments alone.
        [only] if is_container(&made) => {
            let given = cx.type_of(only)?;
            given == Type::INT || (cx.level() >= 8 && is_container(&given) && repeats(&given))
        }
        _ => false,
    };
    (repeats(&target) && has_one_answer).then(|| {
        let message = format!(
            "{} repeats the arguments of {}",
            quote(created.text()),
            quote(&target.to_string())
        );
        Change::new(creation.range(), message, vec![Edit::replace(written.range(), "<>")])
    })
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
