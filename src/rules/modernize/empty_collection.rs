use crate::rules::prelude::*;
use crate::rules::shared::boxing::declared_target;
use crate::rules::shared::jdk_calls::{is_source_of, names_class};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-collection",
    stage: Stage::Modernize,
    title: "Use the typed empty collections",
    why: "`emptyList()` and its like return the very objects of these raw constants, without an \
          unchecked conversion.",
    also: &["sonar:S1596"],
    looks_at: &[Kind::FieldAccess],
    check,
    ..Rule::SAFE
};

const CLASS: &str = "java.util.Collections";

/// Replaces `Collections.EMPTY_LIST`, `EMPTY_SET` and `EMPTY_MAP` with the generic methods, where
/// they are assigned or returned as a parameterised type.
///
/// # Why it is safe
/// Each method returns that constant, and the declared type gives its type arguments.
///
/// # Left alone
/// Arguments, conditionals and `var`, where inference could change; raw targets.
///
/// # Example
/// ```java,before
/// List<String> none() { return Collections.EMPTY_LIST; }
/// ```
/// ```java,after
/// List<String> none() { return Collections.emptyList(); }
/// ```
fn check<'a>(cx: &Context<'a>, access: Node<'a>) -> Option<Change> {
    let name = access.get(Role::Name)?;
    let method = match name.text() {
        "EMPTY_LIST" => "emptyList()",
        "EMPTY_SET" => "emptySet()",
        "EMPTY_MAP" => "emptyMap()",
        _ => return None,
    };
    if !names_class(cx, access.get(Role::Object)?, CLASS)
        || declared_target(cx, access)?.arguments().is_empty()
        || is_source_of(cx, CLASS)
    {
        return None;
    }
    Some(Change::new(
        access.range(),
        format!("{} is raw", quote(access.text())),
        vec![Edit::replace(name.range(), method)],
    ))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn uses_the_method_where_the_target_is_declared() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "Map<String, ? extends Number> m = Collections.«EMPTY_MAP→emptyMap()»; \
                     Iterable<?> all = Collections.«EMPTY_SET→emptySet()»;",
                ),
                leaves(
                    "List raw = Collections.EMPTY_LIST; void f(List<String> all) { var none = \
                     Collections.EMPTY_LIST; f(Collections.EMPTY_LIST); }",
                ),
            ],
        );
    }
}
