use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::syntax::{ancestors, operator, parts};
use crate::java::{Edit, Type, jdk};
use crate::rules::{Change, Context, Rule, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "diamond",
    stage: Stage::Modernize,
    title: "Let the compiler infer type arguments",
    why: "These type arguments repeat the declared type of the variable or result, and `<>` has \
          the compiler infer the same ones. The same constructor is called.",
    since: 7,
    looks_at: "object_creation_expression",
    check,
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
    let created = creation.child_by_field_name("type")?;
    let written = type_arguments(created)?;
    let is_plain = parts(creation).len() == 2;
    if !is_plain || parts(written).is_empty() || cx.text(written).contains('@') {
        return None;
    }
    let target = target_type(cx, creation)?;
    let squeezed = |node| cx.text(node).split_whitespace().collect::<String>();
    if squeezed(type_arguments(target)?) != squeezed(written) {
        return None;
    }

    let class = cx.file.resolve(created).and_then(Type::into_name);
    let container = class.as_deref().filter(|name| jdk::is_container(name));
    let arguments = parts(creation.child_by_field_name("arguments")?);
    let has_one_answer = match (container, arguments.as_slice()) {
        (Some(_), []) => true,
        (Some(_), [only]) => match cx.file.type_of(*only)? {
            // Java 7 infers from the arguments alone.
            Type::Named(copied) => cx.level() >= 8 && is_copy(cx, *only, &copied, written),
            other => other == Type::INT,
        },
        // In `new Outer<T>.Inner<T>()` no diamond is allowed.
        (None, []) => squeezed(created) == squeezed(target) && !cx.text(created).contains(">."),
        _ => false,
    };
    let edits = vec![Edit::replace(written.byte_range(), "<>")];
    let message =
        format!("{} repeats the arguments of {}", quote(cx.text(created)), quote(cx.text(target)));
    (has_one_answer && !cx.erases_comment(&edits)).then(|| Change {
        at: creation.byte_range(),
        message,
        edits,
    })
}

fn type_arguments(written: Node<'_>) -> Option<Node<'_>> {
    parts(written).pop().filter(|last| last.kind() == "type_arguments")
}

/// The declared type of what receives the new object.
fn target_type<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Node<'a>> {
    let parent = creation.parent()?;
    match parent.kind() {
        "variable_declarator" => parent.parent()?.child_by_field_name("type"),
        "assignment_expression" if operator(parent) == Some("=") => {
            own_declared_type(cx, parent.child_by_field_name("left")?)
        }
        "return_statement" => ancestors(parent)
            .find(|around| matches!(around.kind(), "method_declaration" | "lambda_expression"))?
            .child_by_field_name("type"),
        _ => None,
    }
}

/// The text of a type means nothing in another file, or seen through another object.
fn own_declared_type<'a>(cx: &Context<'a>, variable: Node<'a>) -> Option<Node<'a>> {
    let is_own = variable.child_by_field_name("object").is_none_or(|owner| owner.kind() == "this");
    let (home, written) = cx.file.declared_type_of(variable)?;
    (is_own && home.path == cx.file.path).then_some(written)
}

/// Whether `argument` is a collection or map with the very type arguments being created.
fn is_copy<'a>(cx: &Context<'a>, argument: Node<'a>, class: &str, written: Node<'a>) -> bool {
    let theirs = own_declared_type(cx, argument).and_then(type_arguments);
    jdk::is_container(class) && theirs.is_some_and(|theirs| cx.text(theirs) == cx.text(written))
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
