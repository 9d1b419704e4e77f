use crate::rules::prelude::*;
use crate::rules::shared::closing::Closing;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "close-in-finally",
    stage: Stage::Modernize,
    title: "Keep a failing close from hiding the first exception",
    why: "If the body throws and `close` in `finally` throws too, the first exception is lost. \
          With try-with-resources it comes out, and carries the second as suppressed. A resource \
          that is `null` is no longer closed, so that throws no `NullPointerException`.",
    since: 7,
    also: &["pmd:UseTryWithResources", "sonar:S2093", "TryFinallyCanBeTryWithResources"],
    looks_at: &[Kind::TryStatement],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

/// Uses try-with-resources for a resource that a `finally` closes, and whose `close` may fail.
///
/// # What changes
/// If both the body and `close` throw, the body's exception comes out instead of that of `close`,
/// which is added to it as suppressed. A `null` resource is skipped instead of failing in `finally`.
///
/// # Left alone
/// The same as for `try-with-resources`, and what that rule takes.
///
/// # Example
/// ```java,before
/// int first(String path) throws java.io.IOException {
///     java.io.Reader in = null;
///     try {
///         in = new java.io.FileReader(path);
///         return in.read();
///     } finally {
///         if (in != null) {
///             in.close();
///         }
///     }
/// }
/// ```
/// ```java,after
/// int first(String path) throws java.io.IOException {
///     try (java.io.Reader in = new java.io.FileReader(path)) {
///         return in.read();
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    Closing::of(cx, statement).filter(|it| !it.cannot_fail(cx))?.change(cx)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn lets_the_first_exception_out() {
        let program = |body: &str| {
            format!(
                "static class Tap implements AutoCloseable {{\n\
                 void open() {{ throw new Error(\"open\"); }}\n\
                 public void close() {{ throw new Error(\"close\"); }} }}\n\
                 public static void main(String[] args) {{ try {{\n{body}\n}}\n\
                 catch (Error e) {{ System.out.print(e.getMessage() + e.getSuppressed().length); }} }}"
            )
        };
        let before = program("Tap t = new Tap(); try { t.open(); } finally { t.close(); }");
        assert_rule(
            &super::RULE,
            &[
                rewrites(&before, &program("try (Tap t = new Tap()) { t.open(); }"))
                    .printing("close0", "open1"),
                leaves(&before.replace("finally", "catch (Error e) {} finally")),
                leaves(&before.replace("throw new Error(\"close\");", "")),
            ],
        );
    }
}
