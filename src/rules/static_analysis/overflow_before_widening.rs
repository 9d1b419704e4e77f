use crate::rules::prelude::*;
use crate::rules::shared::boxing::{declared_target, parameter_for_both};
use crate::rules::shared::intent::is_explained;
use crate::rules::shared::operands::other_operand;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "overflow-before-widening",
    stage: Stage::StaticAnalysis,
    title: "Multiply as long where the result is one",
    why: "These products are worked out in 32 bits and only then widened, so large ones wrap \
          around. They are now worked out in 64 bits.",
    also: &[
        "sonar:S2184",
        "spotbugs:ICAST_INTEGER_MULTIPLY_CAST_TO_LONG",
        "IntegerMultiplicationImplicitCastToLong",
        "IntLongMath",
    ],
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

/// From here on, a factor is likely a unit of time or size.
const LARGE_FACTOR: f64 = 1000.0;

/// Makes a factor `long` where a product of `int`s is assigned, returned, passed, added or compared
/// as a `long`.
///
/// # What changes
/// A product beyond the range of `int` now has its true value instead of wrapping around. Others
/// are the same.
///
/// # Left alone
/// Products that can't overflow; one variable times less than 1000; a factor that is a quotient, or
/// a `static final` field of unknown value; hash functions, and members whose comments speak of
/// overflow.
///
/// # Example
/// ```java,before
/// long millis(int seconds) { return seconds * 1000; }
/// ```
/// ```java,after
/// long millis(int seconds) { return seconds * 1000L; }
/// ```
fn check<'a>(cx: &Context<'a>, product: Node<'a>) -> Option<Change> {
    if product.operator() != Some("*")
        || cx.primitive_type(product)? != Primitive::Int
        || !is_widened(cx, product)?
    {
        return None;
    }
    let links = std::iter::successors(Some(product), |it| {
        it.get(Role::Left).filter(|it| it.operator() == Some("*"))
    });
    let [first, second] = links.clone().last()?.exactly()?;
    let (mut constant, mut variable, mut variables) = (1.0, 1.0, 0);
    for factor in links.filter_map(|it| it.get(Role::Right)).chain([first]) {
        match cx.is_constant(factor)? {
            true => constant *= largest(cx, factor)?,
            false if is_likely_small(cx, factor) => return None,
            false => (variable, variables) = (variable * largest(cx, factor)?, variables + 1),
        }
    }
    if constant * variable <= -f64::from(i32::MIN)
        || (variables == 1 && constant < LARGE_FACTOR)
        || first.precedence() < Precedence::Unary
        || product.enclosing_symbol().to_lowercase().contains("hash")
        || is_explained(cx, product, &["overflow", "overflows", "wrap", "wraps"])
    {
        return None;
    }
    let is_decimal = |it: &Node<'_>| it.is(Kind::IntegerLiteral) && !it.text().starts_with('0');
    let edit = match [first, second].into_iter().find(is_decimal) {
        Some(literal) => Edit::replace(literal.range(), format!("{}L", literal.text())),
        None => Edit::insert(first.start(), "(long) "),
    };
    let message = format!("{} can overflow before it becomes a `long`", quote(product.text()));
    Some(Change::new(product.range(), message, vec![edit]))
}

fn is_widened<'a>(cx: &Context<'a>, product: Node<'a>) -> Option<bool> {
    let (whole, long) = (product.wrapped(), Type::Primitive(Primitive::Long));
    let parent = whole.parent()?;
    let wanted = match parent.operator() {
        Some("+" | "-" | "<" | "<=" | ">" | ">=") => cx.type_of(other_operand(whole)?),
        Some("+=" | "-=") => cx.type_of(parent),
        _ => declared_target(cx, product).or_else(|| parameter_for_both(cx, product, &long)),
    };
    Some(wanted? == long)
}

/// A setting, or a quotient that is being multiplied back.
fn is_likely_small<'a>(cx: &Context<'a>, factor: Node<'a>) -> bool {
    match cx.variable(factor) {
        Some(Variable::Field(field)) => {
            field.flags.has(Flags::STATIC) && field.flags.has(Flags::FINAL)
        }
        Some(Variable::Local(declaration)) => {
            let mut start = declaration.get(Role::Value).into_iter().flat_map(Node::descendants);
            start.any(|it| matches!(it.operator(), Some("/" | "%" | ">>" | ">>>")))
        }
        None => false,
    }
}

/// An upper bound of its magnitude.
fn largest<'a>(cx: &Context<'a>, factor: Node<'a>) -> Option<f64> {
    let value = |it: Node<'a>| cx.constant(it)?.integer();
    let node = factor.bare();
    let limit = match node.operator() {
        Some("%") => node.get(Role::Right).and_then(value),
        Some("&") => node.get(Role::Right).and_then(value).filter(|it| *it >= 0),
        _ => None,
    };
    let of_type = match cx.primitive_type(node)? {
        Primitive::Byte => 1 << 7,
        Primitive::Short => 1 << 15,
        Primitive::Char => 1 << 16,
        _ => i64::from(i32::MAX),
    };
    Some((value(node).or(limit).unwrap_or(of_type) as f64).abs())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn widens_products_that_can_overflow() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { long month = «30→30L» * 24 \
                     * 3600 * 1000; System.out.print(month); }",
                )
                .printing("-1702967296", "2592000000"),
                turns(
                    "long f(long now, int w, int h) throws Exception { Thread.sleep(w * \
                     «1000→1000L»); return now + «→(long) »w * h; }",
                ),
                leaves(
                    "long f(int n, short s) { long day = 24 * 3600 * 1000, a = n * 8, b \
                     = s * s, c = (n & 0xff) * 1000; int d = n * n; return (long) (n * \
                     n); }",
                ),
                leaves("long hash(int a, int b) { return a * b; }"),
                leaves("long f(int a, int b) { return Math.abs(a * b); }"),
                leaves(
                    "long f(long s) { int hours = (int) (s / 3600); return s - hours * \
                     3600; }",
                ),
            ],
        );
    }
}
