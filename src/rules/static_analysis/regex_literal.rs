use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{arguments, called};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "regex-literal",
    stage: Stage::StaticAnalysis,
    title: "Replace plain text without a regular expression",
    why: "These patterns match only themselves, so `replace` gives the same text without \
          compiling a regular expression on each call.",
    also: &["sonar:S5361"],
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `replaceAll` with `replace` where the pattern is plain text.
///
/// # Why it is safe
/// The pattern has no special character, or only escaped ones. The replacement is a constant
/// without `$` or a backslash. Both methods work from left to right without overlap.
///
/// # Left alone
/// Real patterns; empty patterns; replacements that are not constants.
///
/// # Example
/// ```java,before
/// String path(String name) { return name.replaceAll("\\.", "/"); }
/// ```
/// ```java,after
/// String path(String name) { return name.replace(".", "/"); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, name) = called(call, &["replaceAll"])?;
    let [pattern, replacement] = arguments(call)?;
    let written = cx.constant(pattern)?.text()?;
    let sought = plain_text(&written)?;
    if cx.constant(replacement)?.text()?.contains(['$', '\\'])
        || !cx.has_type(receiver, Type::STRING)
    {
        return None;
    }
    let mut edits = vec![Edit::replace(name.range(), "replace")];
    if sought != written {
        pattern
            .of(Kind::StringLiteral)
            .filter(|_| sought.chars().all(|it| it == ' ' || it.is_ascii_graphic()))?;
        let escaped = sought.replace('\\', r"\\").replace('"', "\\\"");
        edits.push(Edit::replace(pattern.range(), format!("\"{escaped}\"")));
    }
    let message = format!("{} is plain text, not a pattern", quote(pattern.text()));
    Some(Change::new(name.start()..call.end(), message, edits))
}

/// The one text that `pattern` matches.
fn plain_text(pattern: &str) -> Option<String> {
    let (mut text, mut rest) = (String::new(), pattern.chars());
    while let Some(next) = rest.next() {
        text.push(match next {
            '\\' => rest.next().filter(char::is_ascii_punctuation)?,
            _ if ".^$|?*+()[]{}".contains(next) => return None,
            plain => plain,
        });
    }
    (!text.is_empty()).then_some(text)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn takes_patterns_that_match_only_themselves() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { \
                     System.out.print(\"aaa\\\\$\\n\".«replaceAll→replace»(\"aa\", \
                     \"b\").«replaceAll(\"\\\\\\\\\\\\$\"→replace(\"\\\\$\"», \
                     \"c\").«replaceAll→replace»(\"\\n\", \"\")); }",
                ),
                leaves(
                    "String f(String s) { return s.replaceAll(\".\", \"\").replaceAll(\"\\\\s\", \
                     \"\").replaceAll(\"\", \"a\"); }",
                ),
                leaves(
                    "String f(String s) { return s.replaceAll(\"a\", \"$0\").replaceAll(\"a\", \
                     \"\\\\\\\\\").replaceAll(\"a\", s); }",
                ),
            ],
        );
    }
}
