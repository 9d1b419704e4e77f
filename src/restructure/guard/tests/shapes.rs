//! The shapes that become guards.

use super::assert_rewrites;

#[test]
fn guards_with_one_exit_become_one() {
    assert_rewrites(
        r#"
static void f() {
    if (a) {
        if (thing instanceof String text) {
            if (text.length() > count) {
                log(text);
            }
        }
    }
}"#,
        r#"
static void f() {
    if (!a || !(thing instanceof String text) || text.length() <= count) {
        return;
    }
    log(text);
}"#,
    );
}

#[test]
fn a_loop_continues_and_a_short_else_comes_first() {
    assert_rewrites(
        r#"
static void f() {
    for (int i = 0; i < 3; i++) {
        if (a && i != 1) {
            log(i);
            if (b) {
                if (c) {
                    log("c");
                }
                log("b");
            } else {
                throw new IllegalStateException();
            }
        } else {
            log("skipped");
        }
    }
}"#,
        r#"
static void f() {
    for (int i = 0; i < 3; i++) {
        if (!a || i == 1) {
            log("skipped");
            continue;
        }
        log(i);
        if (!b) {
            throw new IllegalStateException();
        }
        if (c) {
            log("c");
        }
        log("b");
    }
}"#,
    );
}

#[test]
fn a_result_variable_gives_way_to_returns() {
    assert_rewrites(
        r#"
static String f() {
    String result = null;
    if (a) {
        if (b) {
            if (c) {
                result = "all";
            } else {
                result = "two";
            }
        } else {
            result = "one";
        }
    }
    return result;
}"#,
        r#"
static String f() {
    if (!a) {
        return null;
    }
    if (!b) {
        return "one";
    }
    if (c) {
        return "all";
    }
    return "two";
}"#,
    );
}

#[test]
fn a_ladder_comes_apart_and_the_rest_of_a_block_moves_up() {
    assert_rewrites(
        r#"
static int f() {
    if (count > 9) {
        return 9;
    } else if (a) {
        if (b) {
            if (c) {
                log(1);
            }
            log(2);
        }
        log(3);
        return 1;
    }
    log("none");
    return 0;
}"#,
        r#"
static int f() {
    if (count > 9) {
        return 9;
    }
    if (!a) {
        log("none");
        return 0;
    }
    if (b) {
        if (c) {
            log(1);
        }
        log(2);
    }
    log(3);
    return 1;
}"#,
    );
}

#[test]
fn a_constant_is_returned_from_inside_a_try() {
    assert_rewrites(
        r#"
static int f() {
    try {
        if (a) {
            if (b) {
                if (c) {
                    return 1;
                }
            }
        }
    } finally {
        log("closed");
    }
    return 0;
}"#,
        r#"
static int f() {
    try {
        if (!a || !b || !c) {
            return 0;
        }
        return 1;
    } finally {
        log("closed");
    }
}"#,
    );
}
