use crate::rules::prelude::*;
use crate::rules::shared::closing::Closing;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "try-with-resources",
    stage: Stage::Modernize,
    title: "Close resources with try-with-resources",
    why: "A resource in the head of a `try` is closed at the same moment as before, without a \
          `finally` to keep right. Closing these can't fail, so the same exception comes out.",
    since: 7,
    also: &["pmd:UseTryWithResources", "sonar:S2093", "TryFinallyCanBeTryWithResources"],
    looks_at: &[Kind::TryStatement],
    check,
    ..Rule::SAFE
};

/// Moves a resource into the head of the `try` whose `finally` only closes it.
///
/// # Why it is safe
/// The two forms differ only if the resource is `null` or `close` throws. Here it comes from `new`,
/// and is one of the JDK's in-memory streams, bare or wrapped, or has a `close` that only sets
/// fields to literals.
///
/// # Left alone
/// Resources whose `close` may fail, which are for `close-in-finally`; a `try` with a `catch`,
/// which would come to run after `close`; a `finally` that does anything else; variables that are
/// assigned again or used afterwards.
///
/// # Example
/// ```java,before
/// int first(String text) throws java.io.IOException {
///     java.io.Reader in = new java.io.StringReader(text);
///     try {
///         return in.read();
///     } finally {
///         in.close();
///     }
/// }
/// ```
/// ```java,after
/// int first(String text) throws java.io.IOException {
///     try (java.io.Reader in = new java.io.StringReader(text)) {
///         return in.read();
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    Closing::of(cx, statement).filter(|it| it.cannot_fail(cx))?.change(cx)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn takes_only_what_closes_at_the_same_moment_and_cannot_fail() {
        let method = |body: &str| {
            format!(
                "class Tap implements AutoCloseable {{ boolean open;\n\
                 public void close() {{ open = false; }} }}\n\
                 void f(Tap other) {{\n{body}\n}}"
            )
        };
        let plain = "Tap t = new Tap(); try { f(t); } finally { t.close(); }";
        let late =
            "Tap t = null; try { t = new Tap(); f(t); }\nfinally { if (t != null) t.close(); }";
        let after = method("try (Tap t = new Tap()) { f(t); }");
        let buffered = |body: &str| {
            format!(
                "import java.io.*;\nclass Subject {{ void f(Reader in) throws IOException {{\n{body}\n}} }}"
            )
        };
        let reader = "Reader r = new BufferedReader(new StringReader(\"\"))";
        let by_hand =
            buffered(&format!("{reader};\ntry {{ r.read(); }}\nfinally {{ r.close(); }}"));
        let keeps = |old, new| leaves(&method(plain).replace(old, new));
        assert_rule(
            &super::RULE,
            &[
                rewrites(&method(plain), &after),
                rewrites(&method(late), &after),
                rewrites(&by_hand, &buffered(&format!("try ({reader}) {{ r.read(); }}"))),
                leaves(&by_hand.replace("new StringReader(\"\")", "in")),
                leaves(&method(&late.replace("if (t != null)", ""))),
                keeps("new Tap()", "other"),
                keeps("open = false;", "throw new Error();"),
                keeps("implements AutoCloseable", ""),
                keeps("f(t);", "t = other;"),
                keeps("finally {", "catch (Error e) {} finally {"),
                keeps("finally {", "finally { f(other);"),
                keeps("t.close(); }", "t.close(); } f(t);"),
                keeps("t.close();", "t.close(); /* last */"),
            ],
        );
    }
}
