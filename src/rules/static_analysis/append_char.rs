use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::characters::{as_char, char_tally};
use crate::rules::shared::jdk_calls::{arguments, called};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "append-char",
    stage: Stage::StaticAnalysis,
    title: "Append single characters as char",
    why: "Appending a `char` writes the same text as a string of that one character, with less \
          work.",
    also: &["pmd:AppendCharacterWithChar"],
    habit: Some(Habit { tally, percent: 80 }),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `builder.append(",")` with `builder.append(',')`. Under `considerate`, only if four
/// such calls in five already take a `char`.
///
/// # Why it is safe
/// `StringBuilder` and `StringBuffer` are final, and both overloads add the same character.
///
/// # Left alone
/// Other receivers; characters that need two `char`s.
///
/// # Example
/// ```java,before
/// void end(StringBuilder out) { out.append(";"); }
/// ```
/// ```java,after
/// void end(StringBuilder out) { out.append(';'); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, _) = called(call, &["append"])?;
    let [literal] = arguments(call)?;
    let character = as_char(cx, literal)?;
    matches!(
        cx.type_of(receiver)?.class_name()?,
        "java.lang.StringBuilder" | "java.lang.StringBuffer"
    )
    .then(|| {
        Change::replacing(literal, character, format!("{} is one character", quote(literal.text())))
    })
}

fn tally(unit: &Unit) -> Vec<Tally> {
    char_tally(unit, &["append"])
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn writes_each_character_as_a_char() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { System.out.print(new \
                     StringBuffer().append(«\"'\"→'\\''»).append(«\"\\\"\"→'\"'»)\
                     .append(«\"\\\\\"→'\\\\'»).append(«\"\\n\"→'\\n'»)); \
                     }",
                ),
                leaves(
                    "void f(StringBuilder b, java.io.StringWriter w) { \
                     b.append(\"\").append(\"ab\").append(\"😀\"); w.append(\"a\"); }",
                ),
                leaves("void f(StringBuilder b) { b.append(\"a\"); }").considerate(),
            ],
        );
    }
}
