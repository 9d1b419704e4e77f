use crate::java::Unit;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "modifier-order",
    stage: Stage::StaticAnalysis,
    title: "Put modifiers in their customary order",
    why: "Readers and text searches expect modifiers in the order that the language specification \
          uses, such as `private static final`. Their order means nothing to the compiler.",
    also: &["checkstyle:ModifierOrder", "sonar:S1124"],
    habit: Some(Habit { tally, percent: 90 }),
    looks_at: &[Kind::Modifiers],
    check,
    ..Rule::SAFE
};

const ORDER: [&str; 14] = [
    "public",
    "protected",
    "private",
    "abstract",
    "default",
    "static",
    "sealed",
    "non-sealed",
    "final",
    "transient",
    "volatile",
    "synchronized",
    "native",
    "strictfp",
];

/// Puts modifiers in the order of the language specification. Under `considerate`, only if nine
/// declarations in ten already follow it.
///
/// # Why it is safe
/// The order of modifiers has no meaning in Java.
///
/// # Left alone
/// Annotations, which keep their places; modifiers with a comment between them.
///
/// # Example
/// ```java,before
/// final static private int LIMIT = 3;
/// ```
/// ```java,after
/// private static final int LIMIT = 3;
/// ```
fn check<'a>(cx: &Context<'a>, list: Node<'a>) -> Option<Change> {
    let keywords = keywords(list);
    if is_ordered(&keywords) || !cx.unit.comments_in(list.range()).is_empty() {
        return None;
    }
    let written: Vec<&str> = keywords.iter().map(|keyword| keyword.text()).collect();
    let mut sorted = written.clone();
    sorted.sort_by_key(|keyword| rank(keyword));

    let moved = keywords.iter().zip(&sorted).filter(|(old, new)| old.text() != **new);
    let edits = moved.map(|(old, new)| Edit::replace(old.range(), *new)).collect();
    let message =
        format!("{} is usually written {}", quote(&written.join(" ")), quote(&sorted.join(" ")));
    // The name tells this site from the other members with the same modifiers.
    let declaration = list.parent()?;
    let named = declaration.get(Role::Declarator).unwrap_or(declaration);
    let end = named.get(Role::Name).unwrap_or(list).end();
    Some(Change::new(keywords.first()?.start()..end, message, edits))
}

fn keywords(list: Node<'_>) -> Vec<Node<'_>> {
    list.parts().filter(|modifier| !modifier.is(Kind::Annotation)).collect()
}

fn rank(keyword: &str) -> Option<usize> {
    ORDER.iter().position(|known| *known == keyword)
}

fn is_ordered(keywords: &[Node<'_>]) -> bool {
    keywords.iter().is_sorted_by_key(|keyword| rank(keyword.text()))
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let lists = unit.source.root().descendants().filter(|it| it.is(Kind::Modifiers)).map(keywords);
    vec![lists.filter(|list| list.len() > 1).map(|list| is_ordered(&list)).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn sorts_keywords_as_far_as_the_profile_allows() {
        let tidy: String = (0..9).map(|n| format!("static final int A{n} = 0; ")).collect();
        let among_tidy = |member| format!("{tidy}{member}");
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "synchronized @Deprecated public void f() {}",
                    "public @Deprecated synchronized void f() {}",
                ),
                leaves("final /* really */ static int A = 0;"),
                leaves("final static int A = 0; final static int B = 0;").considerate(),
                rewrites(
                    &among_tidy("final static int B = 0;"),
                    &among_tidy("static final int B = 0;"),
                )
                .considerate(),
            ],
        );
    }
}
