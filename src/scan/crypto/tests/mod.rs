mod algorithms;
mod cookies;
mod randomness;
mod secrets;

use crate::scan::testing::Case;
use crate::scan::triage::Seen;

const IMPORTS: &str = "import java.security.*;\nimport java.util.*;\n\
    import java.util.concurrent.*;\nimport javax.crypto.*;\nimport javax.crypto.spec.*;\n\
    import javax.net.ssl.*;\n";

fn class(rule: &'static str, members: &str) -> Case {
    Case::new(rule, &format!("{IMPORTS}\nclass A {{\n    {members}\n}}\n"))
}

fn method(rule: &'static str, body: &str) -> Case {
    class(rule, &format!("void f(String s, byte[] b) throws Exception {{\n        {body}\n    }}"))
}

fn is_flaw(case: &Case) -> bool {
    case.seen().as_ref().is_some_and(Seen::is_flaw)
}

/// Of the texts that `case` is made from, the first are findings and the others are not.
#[track_caller]
fn assert_tells(case: impl Fn(&str) -> Case, flaws: &[&str], others: &[&str]) {
    let missed: Vec<_> = flaws.iter().filter(|it| !is_flaw(&case(it))).collect();
    let noise: Vec<_> = others.iter().filter(|it| is_flaw(&case(it))).collect();
    assert!(missed.is_empty() && noise.is_empty(), "missed {missed:#?}\nnoise {noise:#?}");
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part}\nis not in\n{text}");
}
