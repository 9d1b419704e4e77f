use crate::rules::prelude::*;
use crate::rules::shared::boxing::{Boxing, by_factory};
use crate::rules::shared::identity::{blind_readers, is_meant_to_be_distinct};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "cached-box",
    stage: Stage::StaticAnalysis,
    title: "Share boxes through valueOf()",
    why: "The constructors of the boxes are deprecated. `valueOf` gives the same value, but may \
          return one shared object for equal values, so `==` between two of them can become true.",
    also: &[
        "pmd:PrimitiveWrapperInstantiation",
        "sonar:S2129",
        "spotbugs:DM_NUMBER_CTOR",
        "spotbugs:DM_BOOLEAN_CTOR",
        "deprecation",
        "removal",
    ],
    looks_at: &[Kind::ObjectCreationExpression],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

/// Replaces `new Integer(n)` and its like with `valueOf`, where the box is stored or passed on.
///
/// # What changes
/// Equal values may now be one object, which `==`, a lock or an identity map could notice.
///
/// # Left alone
/// A box that is seen to be compared with `==` or locked; `final` fields; files that use identity
/// maps or weak references; what `boxing-constructor` takes safely.
///
/// # Example
/// ```java,before
/// void keep(List<Long> ids, long id) { ids.add(new Long(id)); }
/// ```
/// ```java,after
/// void keep(List<Long> ids, long id) { ids.add(Long.valueOf(id)); }
/// ```
fn check<'a>(cx: &Context<'a>, creation: Node<'a>) -> Option<Change> {
    let boxing = Boxing::of(cx, creation)?;
    if blind_readers(cx, creation).is_some() || is_meant_to_be_distinct(cx, creation) {
        return None;
    }
    by_factory(cx, creation, &boxing)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn shares_boxes_unless_they_are_meant_to_be_distinct() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "static Integer one() { return «new Integer→Integer.valueOf»(1); } public \
                     static void main(String[] args) { System.out.print(one() == one()); }",
                )
                .printing("false", "true"),
                leaves("final Object lock = new Integer(0);"),
                leaves("Integer lock = new Integer(0); void f() { synchronized (lock) {} }"),
                leaves("boolean f(Integer b) { Integer a = new Integer(1); return a == b; }"),
                leaves(
                    "void f(IdentityHashMap<Object, String> m) { m.put(new Integer(1), \"a\"); }",
                ),
                leaves("int f() { return new Integer(1); }"),
                leaves("@SuppressWarnings(\"removal\") Object f() { return new Integer(1); }"),
            ],
        );
    }
}
