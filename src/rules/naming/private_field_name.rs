use super::renaming::{KEEP, PERCENT, field_renaming, tally_names, variable_name};
use super::spelling::camel_case;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "private-field-name",
    stage: Stage::Naming,
    title: "Write private fields in camel case",
    why: "These names look like those of types or constants, or come from another language's \
          convention. Only their own files can use the fields, and every use is renamed with \
          them. The names are part of no stored form that the project shows.",
    also: &["pmd:FieldNamingConventions", "sonar:S116", "sonar:S3008", "checkstyle:MemberName"],
    habit: Some(Habit { tally: |unit| tally_names(unit, is_place, camel_case), percent: PERCENT }),
    options: &[KEEP],
    looks_at: &[Kind::VariableDeclarator],
    check,
    ..Rule::SAFE
};

/// Renames a private field that is not a constant to camel case, with every use and Javadoc link.
///
/// # Why it is safe
/// Only its own file can name it. The new name hides nothing, and nothing hides it where it is used.
///
/// # Left alone
/// Fields whose names a framework, serialisation, native code or reflection may use; a record's
/// components; capitals on a static field or one with an initial value; marks such as `_name` and
/// `m_name`; a name that a comment uses as prose.
///
/// # Example
/// ```java,before
/// private int line_count;
///
/// int next() { return ++line_count; }
/// ```
/// ```java,after
/// private int lineCount;
///
/// int next() { return ++lineCount; }
/// ```
fn check<'a>(cx: &Context<'a>, declarator: Node<'a>) -> Option<Change> {
    let is_fixed = || declarator.has_modifier("static") || declarator.get(Role::Value).is_some();
    let new = variable_name(declarator, is_fixed).filter(|_| is_place(declarator))?;
    field_renaming(cx, declarator, &new)
}

fn is_place(node: Node<'_>) -> bool {
    node.is(Kind::VariableDeclarator)
        && node.has_modifier("private")
        && !(node.has_modifier("static") && node.has_modifier("final"))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{Case, assert_rule, leaves, rewrites};

    /// Each `%` stands for the field.
    fn renames(code: &str) -> Case {
        rewrites(&code.replace('%', "max_size"), &code.replace('%', "maxSize"))
    }

    #[test]
    fn renames_every_use_and_hides_nothing() {
        assert_rule(
            &super::RULE,
            &[
                renames(
                    "private int %; /** Sets {@link #%}. */ void f(int maxSize, Subject o) { this.% = maxSize + o.%; }",
                ),
                renames(
                    "private int %; /** See {@link Subject#%}, or {@code %}. */ class A { int n = %; }",
                ),
                renames("private int %; static class A { int max_size; int n = max_size; }"),
                leaves("private int max_size; void f(int maxSize) { max_size = maxSize; }"),
                leaves(
                    "static class A { int maxSize; } static class B extends A { private int max_size; }",
                ),
                leaves(
                    "static class A { int maxSize; } private int max_size; class B extends A { int n = max_size; }",
                ),
                leaves("static class A extends U { private int max_size; }")
                    .with_unknown("U.java", "class U {}"),
                leaves("private int max_size; // As max_size in the schema.\n"),
                leaves("private record R(int max_size) {} private static Object INSTANCE;"),
                leaves(
                    "static class A extends Exception { static final long serialVersionUID = 1; private int max_size; }",
                ),
                leaves("private int max_size;")
                    .beside("B.java", "/** {@link Subject#max_size} */ class B {}"),
            ],
        );
    }
}
