use crate::rules::prelude::*;
use crate::rules::shared::identity::is_meant_to_be_distinct;
use crate::rules::shared::swaps::around;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "string-constructor",
    stage: Stage::StaticAnalysis,
    title: "Use string literals as they are",
    why: "These constructors copy a literal that is already a string. The text is the same, but \
          it is now the literal's shared object, so `==` with an equal literal becomes true.",
    also: &[
        "pmd:StringInstantiation",
        "sonar:S2129",
        "spotbugs:DM_STRING_CTOR",
        "spotbugs:DM_STRING_VOID_CTOR",
        "StringOperationCanBeSimplified",
    ],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

/// Replaces `new String("text")` with the literal, and `new String()` with `""`.
///
/// # What changes
/// The string is the interned one rather than a distinct object, which `==`, a lock or an identity
/// map could notice.
///
/// # Left alone
/// A string that is seen to be compared with `==` or locked; `final` variables and operands, which
/// could become constants; files that use identity maps, weak references or `intern`.
///
/// # Example
/// ```java,before
/// String name = new String("none");
/// ```
/// ```java,after
/// String name = "none";
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let [written, list] = creation.exactly()?;
    if written.text() != "String" {
        return None;
    }
    let edits = match list.parts().collect::<Vec<_>>()[..] {
        [] => vec![Edit::replace(creation.range(), "\"\"")],
        [literal] if literal.is(Kind::StringLiteral) => around(creation, literal, "", ""),
        _ => return None,
    };
    let parent = creation.wrapped().parent()?;
    let stays_variable = match parent.kind() {
        Kind::VariableDeclarator => cx.declared_by(parent).is_some_and(|it| match it {
            Variable::Local(local) => !local.has_modifier("final"),
            Variable::Field(field) => !field.flags.has(Flags::FINAL),
        }),
        kind => matches!(
            kind,
            Kind::AssignmentExpression
                | Kind::ArgumentList
                | Kind::ArrayInitializer
                | Kind::ReturnStatement
        ),
    };
    if !stays_variable
        || !cx.resolve(written)?.is_string()
        || !cx.mentions().in_code("intern").is_empty()
        || is_meant_to_be_distinct(cx, creation)
    {
        return None;
    }
    Some(Change::new(
        creation.range(),
        format!("{} copies a literal", quote(creation.text())),
        edits,
    ))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn drops_copies_unless_they_are_meant_to_be_distinct() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "static String none() { return «new String()→\"\"»; } public static void \
                     main(String[] args) { System.out.print(none() == \"\"); }",
                )
                .printing("false", "true"),
                leaves(
                    "static final String NONE = new String(\"none\"); interface A { String B = \
                     new String(\"b\"); }",
                ),
                leaves("boolean f(String b) { String a = new String(\"a\"); return a == b; }"),
                leaves(
                    "String f(String s, char[] c) { new String(\"a\"); s = new String(s); return \
                     new String(c); }",
                ),
            ],
        );
    }
}
