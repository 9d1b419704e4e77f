use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::characters::{as_char, char_tally};
use crate::rules::shared::jdk_calls::called;
use crate::rules::shared::operands::other_operand;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "index-of-char",
    stage: Stage::StaticAnalysis,
    title: "Search for single characters as char",
    why: "Searching a string for a `char` finds the same position as searching for a string of \
          that one character, with less work.",
    also: &["pmd:UseIndexOfChar"],
    habit: Some(Habit { tally, percent: 80 }),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

const NAMES: [&str; 2] = ["indexOf", "lastIndexOf"];

/// Replaces `text.indexOf("/")` with `text.indexOf('/')`, and likewise `lastIndexOf`. Under
/// `considerate`, only if four such calls in five already take a `char`.
///
/// # Why it is safe
/// `String` is final, and both overloads return the same index from any offset.
///
/// # Left alone
/// Other receivers; a test for mere presence, which is better written with `contains`.
///
/// # Example
/// ```java,before
/// int slash(String path) { return path.lastIndexOf("/"); }
/// ```
/// ```java,after
/// int slash(String path) { return path.lastIndexOf('/'); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, name) = called(call, &NAMES)?;
    let literal = call.arguments().next()?;
    let character = as_char(cx, literal)?;
    let tests_presence = name.text() == "indexOf"
        && call.arguments().count() == 1
        && other_operand(call).is_some_and(|bound| {
            let sign = call.parent().and_then(Node::operator);
            bound.text() == "-1" || (bound.text() == "0" && matches!(sign, Some("<" | ">=")))
        });
    (!tests_presence && cx.has_type(receiver, Type::STRING)).then(|| {
        Change::replacing(literal, character, format!("{} is one character", quote(literal.text())))
    })
}

fn tally(unit: &Unit) -> Vec<Tally> {
    char_tally(unit, &NAMES)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn searches_strings_for_a_char() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { for (int i = -1; i < 5; i++) \
                     System.out.print(\"aba\".indexOf(«\"a\"→'a'», i) + \" \" + \
                     \"aba\".lastIndexOf(«\"a\"→'a'», i)); }",
                ),
                leaves(
                    "int f(StringBuilder b, List<String> all, String s) { return \
                     b.indexOf(\"a\") + all.indexOf(\"a\") + s.indexOf(\"ab\"); }",
                ),
                leaves("boolean f(String s) { return s.indexOf(\"a\") >= 0; }"),
            ],
        );
    }
}
