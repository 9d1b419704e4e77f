//! What a comparison with javac can't show: doubt, definite assignment and effects.

use crate::java::syntax::Role;
use crate::java::testing::assert_answers;

fn in_method(code: &str) -> String {
    format!(
        "import java.util.*; import lib.*; class A {{ static int count; volatile int shared; int own; \
         void f(boolean p, int n, Integer boxed, String s, Object o, int[] all, A other) {{ {code} }} }}"
    )
}

#[test]
fn an_unknown_name_may_be_a_constant() {
    let code = "g(«Flags.ON», «Flags.ON + 1», «Flags.ON + n ⇒ false», «Flags.on() ⇒ false», «1 + 1 ⇒ true»);";
    assert_answers(&[&in_method(code)], |file, node| Some(file.is_constant(node)?.to_string()));
    let code = "«while (Flags.ON) { }» «while (Flags.ON) { break; } ⇒ true» «while (Flags.on()) { } ⇒ true» \
        «do { return; } while (Flags.ON); ⇒ false» «if (p) return; else while (Flags.ON) { }»";
    assert_answers(&[&in_method(code)], |file, node| Some(file.can_complete(node)?.to_string()));
}

#[test]
fn constants_that_circle_or_explode_have_no_value() {
    let doublings: String =
        (1..64).map(|n| format!("static final String S{n} = S{m} + S{m};", m = n - 1)).collect();
    let code = format!(
        "class A {{ static final int X = B.Y, Z = A.Z; static final String S0 = \"a\"; {doublings} \
         Object[] all = {{ «X», «Z», «S63», «S2 ⇒ aaaa», «B.TEXT ⇒ ab» }}; }}"
    );
    let other = "class B { static final int Y = A.X; static final String TEXT = A.S0 + 'b'; }";
    assert_answers(&[&code, other], |file, node| {
        file.constant(node).map(|it| it.text().unwrap_or_default())
    });
}

/// Whether `x` is assigned wherever it is read, and whether it could be final.
#[track_caller]
fn assert_assignment(code: &str, wanted: &str) {
    let code = in_method(&format!("int «x ⇒ {wanted}»; {code}"));
    assert_answers(&[&code], |file, node| {
        let declarator = if node.role() == Some(Role::Name) { node.parent()? } else { node };
        let trace = file.trace_local(declarator)?;
        let read = if trace.is_assigned_when_read() { "assigned" } else { "blank" };
        Some(format!("{read} {}", if trace.is_assigned_once() { "once" } else { "again" }))
    });
}

#[test]
fn definite_assignment_follows_branches_and_conditions() {
    assert_assignment("if (p) x = 1; else x = 2; g(x);", "assigned once");
    assert_assignment("if (p) x = 1; g(x);", "blank once");
    assert_assignment("if (p) x = 1; else return; g(x);", "assigned once");
    assert_assignment("if (p && (x = n) > 0) g(x);", "assigned once");
    assert_assignment("if (p || (x = n) > 0) g(x);", "blank once");
    assert_assignment("if (false) g(x); x = 1;", "assigned once");
    assert_assignment("assert (x = n) > 0; g(x);", "blank once");
    assert_assignment("x = x + 1;", "blank once");
    assert_assignment("x = 1; x++;", "assigned again");
    assert_assignment("Runnable r = () -> g(x); x = 1;", "blank once");
    assert_assignment("done: { if (p) break done; x = 1; } g(x);", "blank once");
}

#[test]
fn definite_assignment_follows_loops_switches_and_exceptions() {
    assert_assignment("while (p) x = 1; g(x);", "blank again");
    assert_assignment("while (true) { x = 1; break; } g(x);", "assigned once");
    assert_assignment("do { x = 1; } while (p); g(x);", "assigned again");
    assert_assignment("for (int each : all) { x = each; break; } x = 0;", "assigned again");
    assert_assignment("a: for (;;) { for (;;) { x = 1; continue a; } }", "assigned again");
    assert_assignment(
        "switch (n) { case 1: x = 1; break; default: x = 2; } g(x);",
        "assigned once",
    );
    assert_assignment("switch (n) { case 1 -> x = 1; case 2 -> x = 2; } g(x);", "blank once");
    assert_assignment(
        "n = switch (n) { case 1 -> x = 1; default -> { x = 2; yield 0; } }; g(x);",
        "assigned once",
    );
    assert_assignment("try { x = h(); } catch (Error e) { x = 0; } g(x);", "assigned again");
    assert_assignment("try { x = h(); } catch (Error e) { } g(x);", "blank once");
    assert_assignment("try { x = h(); } finally { g(x); }", "blank once");
    assert_assignment("try { h(); } finally { x = 1; } g(x);", "assigned once");
}

#[test]
fn deep_code_is_followed_to_its_end() {
    assert_assignment(&format!("{} x = 1;", "while (p) ".repeat(500)), "assigned again");
    assert_assignment(
        &format!("{} x = 0; g(x);", "if (p) x = 1; else ".repeat(1_900)),
        "assigned once",
    );
    let sum = format!("g(«n{} ⇒ None»);", " + 1".repeat(1_900));
    assert_answers(&[&in_method(&sum)], |file, node| Some(format!("{:?}", file.effects(node))));
}

#[test]
fn effects_are_never_understated() {
    let cases = [
        (
            "None",
            "n + 1, own, this.own, count, n / 2, 1.0 / n, s + boxed, boxed == null, (long) n, \
                  (Object) s, o instanceof A, new ArrayList<>(), new int[2], () -> g(), Integer.MAX_VALUE",
        ),
        (
            "MayThrow",
            "boxed + 1, n / n, n % 0, boxed == n, (String) o, (int) boxed, all[0], all.length, \
                      other.own, p ? boxed : 0, s.length(), Math.abs(n), new int[n], new int[] { boxed }",
        ),
        (
            "Any",
            "n++, n = 1, shared, s + o, g(), o.toString(), s.equals(o), Math.random(), Flags.ON, \
                 B.value, new A(), new ArrayList<>() { }, o::toString, all[n++], o instanceof R(int a)",
        ),
    ];
    for (wanted, list) in cases {
        let marked: Vec<String> = list.split(", ").map(|it| format!("«{it} ⇒ {wanted}»")).collect();
        let code = in_method(&format!("g({});", marked.join(", ")));
        assert_answers(&[&code, "class B { static int value = 1; }"], |file, node| {
            Some(format!("{:?}", file.effects(node)))
        });
    }
}
