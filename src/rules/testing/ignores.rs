//! The ways in which a file keeps rules away.

use super::{assert_rule, leaves, rewrites};
use crate::rules::static_analysis::is_empty::RULE;

#[test]
fn a_marker_reaches_its_line_or_what_follows_it() {
    let method = |above: &str, beside: &str| {
        format!(
            "{above}\nboolean f(List<?> a) {{\nreturn a.size() == 0; {beside}\n}}\nboolean g(List<?> b) {{ return b.size() == 0; }}"
        )
    };
    let spares_first =
        |code: String| rewrites(&code, &code.replace("b.size() == 0", "b.isEmpty()"));
    let spares_none = |code: String| rewrites(&code, &code.replace("size() == 0", "isEmpty()"));
    assert_rule(
        &RULE,
        &[
            spares_first(method("", "// burnish:ignore")),
            spares_first(method("", "/* burnish:ignore as the team likes it */")),
            spares_first(method("", "// NOSONAR")),
            spares_first(method("// burnish:ignore", "")),
            spares_first(method("// burnish:ignore diamond, is-empty", "")),
            spares_first(method("// burnish:ignore static-analysis\n/** Tests. */", "")),
            spares_first(method("@SuppressWarnings(\"burnish:is-empty\")", "")),
            spares_first(method("@SuppressWarnings({\"rawtypes\", \"java:S1155\"})", "")),
            spares_first(method("@SuppressWarnings(\"PMD.UseCollectionIsEmpty\")", "")),
            spares_first(method("@SuppressWarnings(\"PMD\")", "")),
            spares_first(method("@SuppressWarnings(\"all\")", "")),
            spares_none(method("// burnish:ignore diamond", "")),
            spares_none(method("@SuppressWarnings(\"unchecked\")", "")),
            spares_none(method("String s = \"// burnish:ignore\";", "")),
            spares_none(method("int n; // burnish:ignore", "")),
            leaves(&method("", "// burnish:ignore-file")),
            leaves(&method("", "")).with_settings("exclude = ['Subject.java']"),
        ],
    );
}
