//! Near misses: code in which the obvious guard would not compile, or would act differently.

use super::*;

/// `NEST` stands for three `if`s that only a guard at the outermost can flatten.
fn with_nest(members: &str) -> String {
    members.replace("NEST", "if (a) { if (b) { if (c) { log(1); } log(2); } log(3); }")
}

/// The new text, which compiles and prints what the old did.
#[track_caller]
fn rewritten(members: &str) -> String {
    case(&with_nest(members)).done().text
}

#[test]
fn it_declines_where_no_exit_does_the_same() {
    use Obstacle::*;
    for (members, obstacle) in [
        ("static void f() { NEST log(4); }", MoreWork),
        ("static void f() { switch (count) { case 0: NEST default: log(4); } }", MoreWork),
        ("static void f() { try { log(0); } finally { NEST } }", NoExit),
        ("static void f() { new Object() {{ NEST }}; }", NoExit),
        ("record R() { R { NEST } } static void f() {}", NoExit),
        ("static int f() { try { NEST } catch (Exception e) {} return 1 / count; }", Boundary),
        ("static int f() { try { NEST } finally { count++; } return count; }", Boundary),
        ("static int f() { int n = 0; try { NEST } finally { n++; } return n; }", Boundary),
        (
            "static int f() { Integer n = null; try { NEST } catch (Exception e) {} return n; }",
            Boundary,
        ),
        ("static void f() { try { NEST } catch (Error e) {} throw new Error(); }", Boundary),
        ("static int f() { synchronized (thing) { NEST } return count; }", Boundary),
        (
            "static void f() { for (;;) { switch (count) { default -> { NEST } } break; } }",
            Boundary,
        ),
        ("static Runnable f() { NEST return () -> log(4); }", LongExit),
        ("static void f() { done: NEST }", Unsure),
    ] {
        assert_declines(&with_nest(members), obstacle);
    }
}

#[test]
fn it_declines_where_a_name_would_change_its_meaning() {
    let inner = "if (b) { if (c) { log(1); } log(2); } log(3);";
    for body in [
        "if (a) { int count = 7; INNER } return count;",
        "if (thing instanceof Integer count) { INNER } return count;",
        "if (a) { return 1; } else { int n = 1; INNER } int n = 2; return n;",
    ] {
        let members = format!("static int f() {{ {} }}", body.replace("INNER", inner));
        assert_declines(&members, Obstacle::NameClash);
    }
}

#[test]
fn it_leaves_constant_conditions_and_even_branches() {
    let inner = "if (b) { if (c) { log(1); } log(2); } log(3);";
    assert_declines(&format!("static void f() {{ if (false) {{ {inner} }} }}"), Obstacle::Constant);
    let even = format!("static void f() {{ if (a) {{ {inner} }} else {{ {inner} }} }}");
    assert_declines(&even, Obstacle::EvenBranches);
}

#[test]
fn negation_minds_nan_null_and_side_effects() {
    let text = rewritten(
        "static void f() {
            Double depth = a ? Double.NaN : 1;
            Boolean flag = b ? null : Boolean.TRUE;
            if (depth > 0) { if (count++ < 9 && flag) { if (c) { log(count); } } }
        }",
    );
    assert!(text.contains("if (!(depth > 0) || count++ >= 9 || !flag || !c) {"), "{text}");
}

#[test]
fn constructors_lambdas_and_switches_get_their_own_exits() {
    let text = rewritten(
        "final int n;
        Main() { if (count == 0) { n = 1; NEST log(4); } else { n = 2; } }
        static int f() { count = a ? 1 : 0; return new Main().n; }",
    );
    assert!(text.contains("n = 2;") && text.contains("return;"), "{text}");
    for (members, exit) in [
        ("static int f() { Runnable r = () -> { NEST }; r.run(); return 1; }", "return;"),
        (
            "static void f() { switch (count) { case 0: NEST break; default: log(4); } log(5); }",
            "break;",
        ),
        ("static int f() { return switch (count) { default -> { NEST yield 4; } }; }", "yield 4;"),
        ("static void f() { do { NEST } while (++count % 2 > 0); log(4); }", "continue;"),
    ] {
        let text = rewritten(members);
        let (_, guard) = text.split_once("if (!a) {").unwrap();
        assert!(guard.trim_start().starts_with(exit), "{text}");
    }
}

#[test]
fn a_result_variable_stays_where_it_converts_or_is_read_on_the_way_out() {
    for members in [
        "static Object f() { long n = 0; if (a) { if (b) { if (c) { n = 'x'; } } } return n; }",
        "static int f() {
            int n = 0;
            try { if (a) { if (b) { if (c) { n = 1; } } } return n; } finally { log(n); }
        }",
        "static int f() { int n = 0; if (c) n++; if (a) { if (b) { if (c) { n = 5; } } } return n; }",
    ] {
        assert!(rewritten(members).contains(" n = 0;"), "{members}");
    }
}
