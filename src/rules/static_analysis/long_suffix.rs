use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "long-suffix",
    stage: Stage::StaticAnalysis,
    title: "End long literals with a capital L",
    why: "A small `l` is easily read as the digit 1. The value is the same.",
    also: &["sonar:S818", "checkstyle:UpperEll", "LongLiteralLowerCaseSuffix"],
    looks_at: &[Kind::IntegerLiteral],
    check,
    ..Rule::SAFE
};

/// Replaces the suffix `l` with `L`.
///
/// # Why it is safe
/// The two suffixes mean the same.
///
/// # Left alone
/// All other literals.
///
/// # Example
/// ```java,before
/// long timeout = 10l;
/// ```
/// ```java,after
/// long timeout = 10L;
/// ```
fn check<'a>(_: &Context<'a>, literal: Node<'a>) -> Option<Change> {
    let digits = literal.text().strip_suffix('l')?;
    let message = format!("{} seems to end in a 1", quote(literal.text()));
    Some(Change::replacing(literal, format!("{digits}L"), message))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn changes_only_the_suffix() {
        assert_rule(
            &super::RULE,
            &[
                turns("long a = «0xffl→0xffL» - «1_0l→1_0L»;"),
                leaves("long a = 1L; String b = \"1l\";"),
            ],
        );
    }
}
