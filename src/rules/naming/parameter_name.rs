use super::comments::{Spelling, spellings};
use super::renaming::{KEEP, PERCENT, renaming, tally_names, uses_of_local};
use super::spelling::camel_case;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "parameter-name",
    stage: Stage::Naming,
    title: "Write parameters in camel case",
    why: "These names look like those of types or constants, or come from another language's \
          convention. Their uses and Javadoc are renamed with them. Callers never spell a \
          parameter's name, and no framework that the project shows reads these.",
    also: &["pmd:FormalParameterNamingConventions", "sonar:S117", "checkstyle:ParameterName"],
    habit: Some(Habit { tally: |unit| tally_names(unit, is_place, camel_case), percent: PERCENT }),
    options: &[KEEP],
    looks_at: &[Kind::FormalParameter],
    check,
    ..Rule::SAFE
};

/// Renames a parameter of a method or a constructor to camel case, with its uses and its Javadoc.
///
/// # Why it is safe
/// The name is no part of the signature, and the new one means nothing else in the method.
///
/// # Left alone
/// Parameters whose names a framework or reflection may read, such as those of an annotated method
/// or class; a record's constructors; and what `local-name` leaves.
///
/// # Example
/// ```java,before
/// /** @param side_length in metres */
/// int area(int side_length) { return side_length * side_length; }
/// ```
/// ```java,after
/// /** @param sideLength in metres */
/// int area(int sideLength) { return sideLength * sideLength; }
/// ```
fn check<'a>(cx: &Context<'a>, parameter: Node<'a>) -> Option<Change> {
    let old = parameter.name()?;
    let new = camel_case(old).filter(|_| is_place(parameter))?;
    let method = parameter.ancestors().nth(1)?;
    let uses = uses_of_local(cx, parameter, &new)?;
    let mut siblings = method.parameters().filter_map(Node::name);
    if siblings.any(|it| it == new) || cx.is_parameter_name_exposed(parameter) {
        return None;
    }
    let edit = |it: Spelling<'_>| {
        let is_meant =
            it.follows("@param") || it.is_set_as_code() || (old.contains('_') && !it.is_attached());
        (is_meant && it.is_in_javadoc() && it.comment.end <= method.start())
            .then(|| Edit::replace(it.range, &new))
    };
    let start = method.previous().map_or(method.parent()?.start(), Node::end);
    let edits =
        spellings(cx, old, start..method.end()).into_iter().map(edit).collect::<Option<_>>()?;
    renaming(cx, parameter, &uses, &new, edits)
}

fn is_place(node: Node<'_>) -> bool {
    node.is(Kind::FormalParameter)
        && node.ancestors().nth(1).is_some_and(|it| it.kind().is_callable())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{Case, assert_rule, leaves, rewrites};

    /// Each `#` stands for the parameter.
    fn renames(code: &str) -> Case {
        rewrites(&code.replace('#', "user_id"), &code.replace('#', "userId"))
    }

    #[test]
    fn renames_what_no_framework_reads() {
        assert_rule(
            &super::RULE,
            &[
                renames("int userId; Subject(int #) { this.userId = #; }"),
                renames(
                    "/**\n * Finds {@code #}.\n * @param # not 0\n * @throws Error if # is 0\n */\nvoid f(int #) {}",
                ),
                renames(
                    "interface I { void f(int #); } @Override public boolean equals(Object #) { return false; }",
                ),
                leaves("int userId; Subject(int user_id) { userId = user_id; }"),
                leaves("interface I { void f(int user_id, int userId); }"),
                leaves("/** Reads users.user_id. */ void f(int user_id) {}"),
                leaves("record R(int user_id) { R(int user_id) { this.user_id = user_id; } }"),
                leaves(
                    "@interface Path {} void f(@Path int user_id) {} @Path void g(int user_id) {}",
                ),
                leaves(
                    "@interface Path {} interface I { void f(@Path int id); } class A implements I { public void f(int user_id) {} }",
                ),
                leaves("class A extends U { void f(int user_id) {} }")
                    .with_unknown("U.java", "class U {}"),
                leaves("Subject(int user_id) {}")
                    .with_resource("<constructor-arg name='user_id'/>"),
                leaves(
                    "void f(int user_id) {} Object g(java.lang.reflect.Method m) { return m.getParameters(); }",
                ),
            ],
        );
    }
}
