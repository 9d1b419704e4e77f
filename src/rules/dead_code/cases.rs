//! Test cases that are statements, in a method with a few things to work on.

use crate::rules::testing::{Case, leaves, rewrites};

fn method(body: &str) -> String {
    format!(
        "static final boolean DEBUG = false; int field;\n\
         int g() {{ return 1; }} int take() {{ return 1; }} void io() throws java.io.IOException {{}}\n\
         void f(int n, boolean b, Integer boxed, int[] all, Object o) throws Exception {{\n{body}\n}}"
    )
}

pub(super) fn becomes(before: &str, after: &str) -> Case {
    rewrites(&method(before), &method(after))
}

pub(super) fn stays(body: &str) -> Case {
    leaves(&method(body))
}
