use super::comments::spellings;
use super::renaming::{KEEP, PERCENT, renaming, tally_names, uses_of_local, variable_name};
use super::spelling::camel_case;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "local-name",
    stage: Stage::Naming,
    title: "Write local variables in camel case",
    why: "These names look like those of types or constants, or come from another language's \
          convention. Every use is renamed with them, and the new names hide nothing that is used.",
    also: &["pmd:LocalVariableNamingConventions", "sonar:S117", "checkstyle:LocalVariableName"],
    habit: Some(Habit { tally: |unit| tally_names(unit, is_place, camel_case), percent: PERCENT }),
    options: &[KEEP],
    looks_at: &[
        Kind::VariableDeclarator,
        Kind::EnhancedForStatement,
        Kind::CatchFormalParameter,
        Kind::Resource,
        Kind::TypePattern,
        Kind::InstanceofExpression,
        Kind::FormalParameter,
        Kind::Identifier,
    ],
    check,
    ..Rule::SAFE
};

/// Renames a local variable or a lambda's parameter to camel case, with every use.
///
/// # Why it is safe
/// No other code can name it. The new name means nothing else in its scope, and no class in
/// between has a field of that name.
///
/// # Left alone
/// Marks such as `_name` and `m_name`; symbols such as `A` and `x_1`; capitals for a value that is
/// set once; a name that a comment nearby uses; a variable that a serialisable lambda or class
/// captures, since its name is then stored.
///
/// # Example
/// ```java,before
/// int area(int side) {
///     int Side_squared = side * side;
///     return Side_squared;
/// }
/// ```
/// ```java,after
/// int area(int side) {
///     int sideSquared = side * side;
///     return sideSquared;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, local: Node<'a>) -> Option<Change> {
    is_place(local).then_some(())?;
    let is_fixed =
        || local.is(Kind::VariableDeclarator) && cx.is_effectively_final(local) != Some(false);
    let new = variable_name(local, is_fixed)?;
    let above = layout::comment_above(cx.unit, local.start()).map_or(local.start(), |it| it.start);
    let nearby = above..cx.source().line_at(cx.scope_of(local).end).end;
    if !spellings(cx, local.declared_name()?.text(), nearby).is_empty() {
        return None;
    }
    renaming(cx, local, &uses_of_local(cx, local, &new)?, &new, Vec::new())
}

fn is_place(node: Node<'_>) -> bool {
    let is_of_lambda = || node.ancestors().nth(1).is_some_and(|it| it.is(Kind::LambdaExpression));
    node.declares_local() && (!node.is(Kind::FormalParameter) || is_of_lambda())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{Case, assert_rule, leaves, rewrites};

    /// Each `#` stands for the variable.
    fn renames(code: &str) -> Case {
        rewrites(&code.replace('#', "my_value"), &code.replace('#', "myValue"))
    }

    #[test]
    fn renames_every_use_and_captures_nothing() {
        let serial = "interface S extends Runnable, java.io.Serializable {}";
        assert_rule(
            &super::RULE,
            &[
                renames("void f(int[] a) { { int # = 1; #++; } for (int # : a) f(new int[#]); }"),
                renames(
                    "int myValue; void f(Object o) { if (o instanceof Integer #) this.myValue = #; }",
                ),
                renames(
                    "void f(List<String> l) { l.forEach(# -> l.remove(#)); l.sort((#, b) -> #.length()); }",
                ),
                renames("void f() { int # = 1; Runnable r = () -> new Object() { int n = #; }; }"),
                rewrites(
                    "static class Lamp { int n; } int f() { Lamp Lamp = new Lamp(); return Lamp.n + Lamp.class.hashCode(); }",
                    "static class Lamp { int n; } int f() { Lamp lamp = new Lamp(); return lamp.n + Lamp.class.hashCode(); }",
                ),
                rewrites(
                    "int f() { int my_value = 1, My_value = 2; return my_value + My_value; }",
                    "int f() { int myValue = 1, My_value = 2; return myValue + My_value; }",
                ),
                leaves("int myValue; int f() { int my_value = 1; return my_value + myValue; }"),
                leaves("void f(int myValue) { int my_value = 1; }"),
                leaves("Comparator<String> c = (myValue, my_value) -> 0;"),
                leaves(
                    "class A { int myValue; } void f() { int my_value = 1; new A() { int n = my_value; }; }",
                ),
                leaves("void f() { int Class = 1, Java = java.lang.Math.abs(1), MAX_SIZE = 2; }"),
                leaves("void f() { int my_value = 1; // As my_value in the schema.\n}"),
                leaves(&format!(
                    "{serial} void f() {{ int my_value = 1; S my_task = () -> new String(new char[my_value]); }}"
                )),
                leaves("void f() { int my_value = 1; }").with_settings("keep = ['my_value']"),
                leaves("void f() { int my_value = 1, my_other = 2; }").considerate(),
            ],
        );
    }
}
