//! Comments, white space and literals.

use super::*;

#[test]
fn comments_stay_with_what_they_describe() {
    assert_rewrites(
        r#"
static void f() {
    // The usual case.
    if (a) { // all is well
        // Check the second.
        if (b /* rare */ && count == 0) {
            if (c) {
                log(1); // once
            }
            log(2);
            log(3);
        }
    }
    // Nothing was asked for.
    else {
        log(0);
    }
}"#,
        r#"
static void f() {
    if (!a) {
        // Nothing was asked for.
        log(0);
        return;
    }
    // The usual case.
    // all is well
    // Check the second.
    if (!(b /* rare */ && count == 0)) {
        return;
    }
    if (c) {
        log(1); // once
    }
    log(2);
    log(3);
}"#,
    );
}

#[test]
fn text_blocks_and_escapes_keep_their_bytes() {
    assert_rewrites(
        r#"
static void f() {
    if (a)
        if (b)
            if (c)
                log("\u0041" + """
                    one
                      two
        """);
}"#,
        r#"
static void f() {
    if (!a || !b || !c)
        return;
    log("\u0041" + """
                    one
                      two
        """);
}"#,
    );
}

#[test]
fn new_code_follows_line_ends_tabs_and_braces() {
    let file = |body: &str| {
        let text = format!(
            "\u{feff}class A\n{{\n\tvoid f(int n)\n\t{{\n\t\twhile (n > 0){body}\n\t}}\n}}"
        );
        text.replace('\n', "\r\n")
    };
    let before = "\n\t\t\tif (n > 1)\n\t\t\t{\n\t\t\t\tif (n > 2)\n\t\t\t\t{\n\t\t\t\t\tif (n > 3) \
                  n--;\n\t\t\t\t}\n\t\t\t}";
    let after = "\n\t\t{\n\t\t\tif (n <= 1 || n <= 2 || n <= 3)\n\t\t\t{\n\t\t\t\tcontinue;\n\t\t\t}\
                 \n\t\t\tn--;\n\t\t}";
    let done = Case::new(&GuardClauses, &file(before)).attempt(0).unwrap();
    assert_eq!(done.text, file(after));
}

#[test]
fn a_comment_about_a_brace_or_an_unreachable_jump_stops_it() {
    let nest = "if (a) {\nif (b) {\nif (c) log(1);\n} // end if\n} // end if\n";
    assert_declines(&format!("static void f() {{\n{nest}}}"), Obstacle::Comment);
    let body = "try { if (a) { if (b) if (c) log(1); return 1; } } finally {}\n// None.\nreturn 0;";
    let text = case(&format!("static int f() {{\n{body}\n}}")).done().text;
    assert!(text.contains("// None.\nreturn 0;"), "{text}");
}
