use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{called, names_class};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "path-of",
    stage: Stage::Modernize,
    title: "Make paths with Path.of()",
    why: "`Paths.get` only calls `Path.of`, which the JDK's documentation recommends instead.",
    since: 11,
    habit: Some(Habit { tally, percent: 60 }),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `Paths.get` with `Path.of`. Under `considerate`, only if most paths are already made
/// so.
///
/// # Why it is safe
/// `Paths.get` passes its arguments on to `Path.of`, which has the same overloads.
///
/// # Left alone
/// Calls through a static import.
///
/// # Example
/// ```java,before
/// import java.nio.file.*;
/// class Subject {
///     Path home = Paths.get("home");
/// }
/// ```
/// ```java,after
/// import java.nio.file.*;
/// class Subject {
///     Path home = Path.of("home");
/// }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (class, name) = called(call, &["get"])?;
    if !class.text().ends_with("Paths") || !names_class(cx, class, "java.nio.file.Paths") {
        return None;
    }
    let path = cx.type_name("java.nio.file.Path", call);
    let edits =
        vec![Edit::replace(class.range(), path.to_string()), Edit::replace(name.range(), "of")];
    Some(
        Change::new(call.range(), format!("{} only calls `Path.of`", quote(call.text())), edits)
            .importing(path),
    )
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let calls = unit.source.root().descendants().filter_map(|it| called(it, &["get", "of"]));
    let classes = calls.map(|(class, _)| class.text()).filter(|it| matches!(*it, "Path" | "Paths"));
    vec![classes.map(|it| it == "Path").collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn swaps_the_class_and_its_import() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "import java.nio.file.«Paths→Path»;\nclass Subject { Object p = \
                     «Paths.get→Path.of»(\"a\", \"b\"); }",
                ),
                turns(
                    "class Path {} Object p = \
                     «java.nio.file.Paths.get→java.nio.file.Path.of»(\"a\");",
                ),
                leaves("Object p = java.nio.file.Paths.get(\"a\");").at_level(8),
                leaves(
                    "static class Paths { static int get() { return 0; } } int n = \
                     Paths.get();",
                ),
            ],
        );
    }
}
