use crate::java::{Unit, jdk};
use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{arguments, called, has_own_type, names_class};
use crate::rules::shared::swaps::line_break;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "list-sort",
    stage: Stage::Modernize,
    title: "Sort lists with their own method",
    why: "`Collections.sort` only calls the list's own `sort` with the same comparator.",
    since: 8,
    also: &["Java8ListSort"],
    habit: Some(Habit { tally, percent: 60 }),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `Collections.sort(list, comparator)` with `list.sort(comparator)`. Under `considerate`,
/// only if most lists are already sorted so.
///
/// # Why it is safe
/// `Collections.sort` makes that call, and the two operands are evaluated in the same order.
///
/// # Left alone
/// Sorting without a comparator; raw lists and lists of wildcards; list classes of the project,
/// which may overload `sort`.
///
/// # Example
/// ```java,before
/// void order(List<String> names) { Collections.sort(names, Comparator.reverseOrder()); }
/// ```
/// ```java,after
/// void order(List<String> names) { names.sort(Comparator.reverseOrder()); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (class, _) = called(call, &["sort"])?;
    let [list, comparator] = arguments(call)?;
    let found = names_class(cx, class, "java.util.Collections").then(|| cx.type_of(list))??;
    let [element] = found.arguments() else { return None };
    if !jdk::is_container(found.class_name()?)
        || !element.is_exact()
        || matches!(element, Type::Wildcard(..))
        || list.precedence() < Precedence::Primary
        || !has_own_type(cx, list)
    {
        return None;
    }
    let gap = list.end()..comparator.start();
    let opening = format!(".sort({}", line_break(cx, gap.clone()));
    let edits = vec![Edit::delete(call.start()..list.start()), Edit::replace(gap, opening)];
    let message = format!("{} can sort itself", quote(list.text()));
    Some(Change::new(call.start()..list.end(), message, edits))
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let calls = unit
        .source
        .root()
        .descendants()
        .filter_map(|it| Some((called(it, &["sort"])?.0, it.arguments().count())));
    let sorts = calls.filter_map(|(receiver, count)| match (receiver.text(), count) {
        ("Collections", 2) => Some(false),
        ("Collections" | "Arrays", _) => None,
        _ => (count == 1).then_some(true),
    });
    vec![sorts.collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn asks_the_list() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { var all = new \
                     ArrayList<String>(List.of(\"bb\", \"a\")); «Collections.sort(all, \
                     →all.sort(»Comparator.comparing(s -> s.length())); \
                     System.out.print(all); }",
                ),
                leaves(
                    "void f(List<String> all, List raw, List<?> any) { \
                     Collections.sort(all); Collections.sort(raw, null); \
                     Collections.sort(any, null); }",
                ),
                leaves("void f(List<String> all) { Collections.sort(all, null); }").at_level(7),
            ],
        );
    }
}
