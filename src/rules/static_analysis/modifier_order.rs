use tree_sitter::Node;

use crate::config::Profile;
use crate::finding::Stage;
use crate::java::syntax::{is_annotation, parts};
use crate::java::{Edit, Project, Source};
use crate::rules::{Change, Context, Rule, is_habit, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "modifier-order",
    stage: Stage::StaticAnalysis,
    title: "Put modifiers in their customary order",
    why: "Readers and text searches expect modifiers in the order that the language specification \
          uses, such as `private static final`. Their order means nothing to the compiler.",
    since: 5,
    looks_at: "modifiers",
    check,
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
    if is_ordered(cx.source(), &keywords) || !cx.unit().comments_in(list.byte_range()).is_empty() {
        return None;
    }
    if cx.profile == Profile::Considerate && !*cx.survey(is_customary)? {
        return None;
    }
    let written: Vec<&str> = keywords.iter().map(|keyword| cx.text(*keyword)).collect();
    let mut sorted = written.clone();
    sorted.sort_by_key(|keyword| rank(keyword));

    let moved = keywords.iter().zip(&sorted).filter(|(old, new)| cx.text(**old) != **new);
    let edits = moved.map(|(old, new)| Edit::replace(old.byte_range(), *new)).collect();
    let message =
        format!("{} is usually written {}", quote(&written.join(" ")), quote(&sorted.join(" ")));
    // The name tells this site from the other members with the same modifiers.
    let declaration = list.parent()?;
    let named = declaration.child_by_field_name("declarator").unwrap_or(declaration);
    let end = named.child_by_field_name("name").unwrap_or(list).end_byte();
    Some(Change { at: keywords.first()?.start_byte()..end, message, edits })
}

fn keywords(list: Node<'_>) -> Vec<Node<'_>> {
    parts(list).into_iter().filter(|modifier| !is_annotation(*modifier)).collect()
}

fn rank(keyword: &str) -> Option<usize> {
    ORDER.iter().position(|known| *known == keyword)
}

fn is_ordered(source: &Source, keywords: &[Node<'_>]) -> bool {
    keywords.iter().is_sorted_by_key(|keyword| rank(source.text_of(*keyword)))
}

fn is_customary<'a>(project: &'a Project<'a>) -> bool {
    let (mut ordered, mut all) = (0, 0);
    for file in project.files().filter(|file| !file.is_generated()) {
        for keywords in file.unit.nodes("modifiers").map(keywords).filter(|list| list.len() > 1) {
            ordered += usize::from(is_ordered(&file.unit.source, &keywords));
            all += 1;
        }
    }
    is_habit(ordered, all)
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
