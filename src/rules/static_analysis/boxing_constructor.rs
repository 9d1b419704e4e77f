use crate::rules::prelude::*;
use crate::rules::shared::boxing::{Boxing, by_factory};
use crate::rules::shared::identity::blind_readers;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boxing-constructor",
    stage: Stage::StaticAnalysis,
    title: "Box with valueOf()",
    why: "The constructors of the boxes are deprecated. `valueOf` may return a shared object, \
          which none of this code can notice: it only reads the value.",
    also: &[
        "pmd:PrimitiveWrapperInstantiation",
        "sonar:S2129",
        "spotbugs:DM_NUMBER_CTOR",
        "spotbugs:DM_BOOLEAN_CTOR",
    ],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `new Integer(n)` and its like with `valueOf`, where only the value of the box is used.
///
/// # Why it is safe
/// The result has the same type and value. It is unboxed, printed, compared by `equals` or looked
/// for in a list, at once or through a local variable, so its identity is never seen.
///
/// # Left alone
/// A box that is returned, stored, passed on, locked or compared with `==`. `cached-box` takes most
/// of those.
///
/// # Example
/// ```java,before
/// void drop(List<Integer> ids, int id) { ids.remove(new Integer(id)); }
/// ```
/// ```java,after
/// void drop(List<Integer> ids, int id) { ids.remove(Integer.valueOf(id)); }
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let boxing = Boxing::of(cx, creation)?;
    let readers = blind_readers(cx, creation)?;
    let change = by_factory(cx, creation, &boxing)?;
    Some(readers.iter().fold(change, |change, reader| change.relying_on(reader.range())))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn takes_boxes_whose_identity_is_never_seen() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { double d = 1.25; Float a = «new \
                     Float(d - 1)→Float.valueOf((float) (d - 1))», b = «new \
                     Float(0.1)→Float.valueOf((float) 0.1)»; System.out.print(a + \" \" + b); }",
                ),
                turns(
                    "long f(String s) { return «new Long→Long.valueOf»(s) + «new \
                     java.lang.Integer→Integer.valueOf»(1); }",
                ),
                leaves("float f(Double d) { return new Float(d); }"),
                leaves("boolean f() { return new Integer(1) == new Integer(1); }"),
                leaves("boolean f(Integer b) { Integer a = new Integer(1); return a == b; }"),
                leaves("void f() { Integer lock = new Integer(1); synchronized (lock) {} }"),
                leaves(
                    "Object f(Map<Integer, String> m) { m.get(new Integer(1)); return new \
                     Integer(2); }",
                ),
                leaves("Integer f(int n) { return switch (n) { default -> new Integer(n); }; }"),
                leaves(
                    "class Long { Long(int n) {} } String f() { return new Long(1).toString(); }",
                ),
            ],
        );
    }
}
