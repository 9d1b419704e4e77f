use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{arguments, called};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-substring-end",
    stage: Stage::StaticAnalysis,
    title: "Let substring() run to the end",
    why: "`substring` stops at the end of the string by itself, with the same result and the same \
          exceptions.",
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `text.substring(start, text.length())` with `text.substring(start)`.
///
/// # Why it is safe
/// That is how the shorter form is defined, and the variable holds the same string at both uses.
///
/// # Left alone
/// Receivers other than a variable; a field, if the start could change it; a start that assigns.
///
/// # Example
/// ```java,before
/// String rest(String line, int at) { return line.substring(at, line.length()); }
/// ```
/// ```java,after
/// String rest(String line, int at) { return line.substring(at); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (text, _) = called(call, &["substring"])?;
    let [start, end] = arguments(call)?;
    let (measured, _) = called(end, &["length"])?;
    if !measured.is_written_as(text) || !cx.has_type(text, Type::STRING) {
        return None;
    }
    let stays = match cx.variable(text)? {
        Variable::Local(_) => !start.descendants().any(|it| it.is(Kind::AssignmentExpression)),
        Variable::Field(_) => cx.effects(text).max(cx.effects(start)) < Effects::Any,
    };
    let message = format!("{} is where `substring` ends anyway", quote(end.text()));
    stays.then(|| Change::new(end.range(), message, vec![Edit::delete(start.end()..end.end())]))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn drops_the_length_of_the_same_string() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "String s; String f() { return s.substring(s.indexOf('a') + 1«, \
                     s.length()→»); }",
                ),
                leaves(
                    "String s; int next() { s = \"ab\"; return 0; } String f() { return \
                     s.substring(next(), s.length()); }",
                ),
                leaves(
                    "String f(String s, String t) { return s.substring(1, t.length()) + \
                     s.substring((s = t).length(), s.length()); }",
                ),
            ],
        );
    }
}
