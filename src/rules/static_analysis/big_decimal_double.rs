use crate::rules::prelude::*;
use crate::rules::shared::intent::is_explained;
use crate::rules::shared::jdk_calls::is_source_of;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "big-decimal-double",
    stage: Stage::StaticAnalysis,
    title: "Make decimals from doubles with valueOf()",
    why: "`new BigDecimal(0.1)` is 0.1000000000000000055…, the binary fraction in full. \
          `BigDecimal.valueOf` gives the digits that the `double` prints, so values and their \
          scales change.",
    also: &[
        "pmd:AvoidDecimalLiteralsInBigDecimalConstructor",
        "sonar:S2111",
        "spotbugs:DMI_BIGDECIMAL_CONSTRUCTED_FROM_DOUBLE",
    ],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

const CLASS: &str = "java.math.BigDecimal";

/// Replaces `new BigDecimal(double)` with `BigDecimal.valueOf`.
///
/// # What changes
/// The result has the digits that the `double` prints: 0.1 rather than 0.1000000000000000055…, and
/// 2.0 rather than 2.
///
/// # Left alone
/// The constructor with a `MathContext`; constants that a `double` holds exactly; a `float` or an
/// integer; members whose comments speak of exactness.
///
/// # Example
/// ```java,before
/// java.math.BigDecimal rate = new java.math.BigDecimal(0.1);
/// ```
/// ```java,after
/// java.math.BigDecimal rate = java.math.BigDecimal.valueOf(0.1);
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let [written, list] = creation.exactly()?;
    if !written.text().ends_with("BigDecimal") || written.text().contains('@') {
        return None;
    }
    let [value] = list.exactly()?;
    if !cx.resolve(written)?.is(CLASS)
        || cx.type_of(value)?.unboxed()? != Primitive::Double
        || matches!(cx.constant(value), Some(Constant::Double(it)) if !is_rounded_fraction(it))
        || is_explained(cx, creation, &["binary", "exact", "exactly", "ulp"])
        || is_source_of(cx, CLASS)
    {
        return None;
    }
    let edit = Edit::replace(creation.start()..list.start(), format!("{}.valueOf", written.text()));
    let message = format!("{} keeps the rounding error of a `double`", quote(creation.text()));
    Some(Change::new(creation.range(), message, vec![edit]))
}

/// Whether it differs from the decimal that it prints as. Limits of the type are meant as they are.
fn is_rounded_fraction(value: f64) -> bool {
    let all_digits = format!("{value:.200}");
    (1e-20..1e15).contains(&value.abs())
        && all_digits.trim_end_matches('0').trim_end_matches('.') != value.to_string()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn takes_the_printed_digits() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "import java.math.*; class Subject { public static void \
                     main(String[] args) { double d = 0.1; System.out.print(«new \
                     BigDecimal→BigDecimal.valueOf»(d).scale()); } }",
                )
                .printing("55", "1"),
                leaves(
                    "import java.math.*; class Subject { Object[] f(double d, float x) { \
                     return new Object[] { new BigDecimal(d, MathContext.DECIMAL32), new \
                     BigDecimal(0.5), new BigDecimal(100.0), new BigDecimal(x), new \
                     BigDecimal(1), new BigDecimal(Double.MAX_VALUE), new BigDecimal(d) \
                     {} }; } }",
                ),
                leaves(
                    "// The exact value.\nObject f(double d) { return new \
                     java.math.BigDecimal(d); }",
                ),
            ],
        );
    }
}
