//! What a comparison with javac can't show: that the model doubts where it must, and survives code
//! that doesn't compile.

use super::Meaning;
use crate::java::testing::assert_answers;

#[track_caller]
fn assert_types(texts: &[&str]) {
    assert_answers(texts, |file, node| Some(file.type_of(node)?.to_string()));
}

#[track_caller]
fn assert_owners(texts: &[&str]) {
    assert_answers(texts, |file, node| Some(file.call(node)?.method.owner.to_string()));
}

#[test]
fn an_unknown_supertype_may_have_any_field() {
    let code = "import lib.Base; class A { int outer; void f(int local) { new Base() { int own; \
        int g(int inner) { return «outer» + «local» + «own ⇒ field» + «inner ⇒ local» \
        + «Math ⇒ type».abs(«LIMIT».x); } }; } }";
    assert_answers(&[code], |file, node| {
        let kind = match file.meaning(node)? {
            Meaning::Field(..) => "field",
            Meaning::Local(_) => "local",
            _ => "type",
        };
        Some(kind.to_owned())
    });
}

#[test]
fn an_unknown_supertype_may_overload_and_override() {
    assert_owners(&["import lib.*; interface Named { Object name(); } \
        class Known { void base(int n) {} } \
        abstract class A extends Base implements Named { void own(long n) {} \
            void f() { «own(1L) ⇒ A»; «own(1)»; «name()»; «toString()»; } } \
        class B extends Known implements Other { void f() { «base(1) ⇒ Known»; «base('a')»; } \
            class Inner extends Base { { «f()»; } } }"]);
}

#[test]
fn an_unknown_argument_selects_only_a_method_without_rivals() {
    assert_owners(&[
        "import lib.*; class A { void one(int n) {} void two(int n) {} void two(A a) {} \
        void f(Thing t) { «one(t.get()) ⇒ A»; «two(t.get())»; «two(t)»; } }",
    ]);
    assert_types(&[
        "import lib.*; class A { void f(Thing t) { g(«t.get()», «t.toString() ⇒ String», \
        «String.valueOf(t.get()) ⇒ String», «t.get() + 1», «t.get() + \"\" ⇒ String»); } }",
    ]);
}

#[test]
fn overloads_with_unknown_parameters_are_not_taken_for_one() {
    let tools = "package p; import lib.*; public class Tools { \
        public static int of(First a) { return 0; } public static long of(Second b) { return 0; } }";
    assert_owners(&["import static p.Tools.of; class A { Object o = «of(unknown())»; }", tools]);
    assert_owners(&["import lib.*; record R(First a) { R(Second b) { «this(b.first())»; } }"]);
}

#[test]
fn a_static_import_from_an_unknown_class_may_supply_any_name() {
    assert_owners(&["import static java.lang.Math.*; import static lib.Tools.*; \
        class A { double a = «sqrt(2.0) ⇒ java.lang.Math», b = «sqrt(2)»; }"]);
    assert_types(&["import static java.lang.Math.*; import static lib.Tools.PI; \
        class A { double a = «PI», b = «E ⇒ double»; }"]);
}

#[test]
fn lombok_may_add_members_and_infer_types() {
    assert_owners(&["import lombok.Data; @Data class A { void own() {} \
        void f() { «own() ⇒ A»; «toString()»; «getName()»; } }"]);
    assert_types(&["import lombok.val; class A { int f() { val x = 'a'; return «x ⇒ char»; } }"]);
}

#[test]
fn what_a_later_jdk_adds_may_or_may_not_hide_a_name() {
    assert_types(&["class Builder {} class A { int isVirtual(long n) { return 0; } \
        class B extends Thread { Builder b; State s; Object[] all = { «b», «s ⇒ State» }; } }"]);
    assert_owners(&["class A { void getFirst(int... all) {} \
        class B extends java.util.ArrayList<A> { { «getFirst(new int[0])»; } } }"]);
}

#[test]
fn a_type_never_depends_on_what_the_value_is_used_for() {
    assert_types(&["import java.util.*; class A { \
        List<Object> a = «List.of(\"\") ⇒ List<?>», b = «new ArrayList<>() ⇒ ArrayList<?>»; \
        Object c = «Objects.requireNonNull(\"\") ⇒ String», d = «List.of(\"\") ⇒ List<String>».get(0); \
        <T> T any() { String s = «any()»; } }"]);
}

#[test]
fn overriding_is_sure_only_of_known_supertypes() {
    let code = "import lib.*; abstract class A<T> implements Comparable<T> { \
        «void take(T t) {} ⇒ []» «private void hidden() {} ⇒ []» \
        «public abstract int compareTo(T t); ⇒ [java.lang.Comparable]» } \
        class B extends A<String> { «void take(String s) {} ⇒ [A]» «void take(Long n) {} ⇒ []» \
            «void hidden() {} ⇒ []» «void take(Thing t) {}» } \
        class C extends Base { «void any() {}» «static void fixed() {} ⇒ []» } \
        class D extends Thread { «public long threadId() { return 0; }» } \
        interface E { «Object clone(); ⇒ []» «int hashCode(); ⇒ [java.lang.Object]» }";
    assert_answers(&[code], |file, node| {
        let all = file.overridden_by(node).filter(|it| it.is_complete)?;
        let owners: Vec<&str> = all.found.iter().map(|it| &*it.method.owner).collect();
        Some(format!("[{}]", owners.join(" ")))
    });
}

#[test]
fn circles_end_in_doubt() {
    assert_types(&[
        "import static B.X; class A extends B { Object[] all = { «missing», «m()», «new X().x» }; \
         class C extends C.D {} <T extends U, U extends T> void f(T t, C c) { \
            var v = «v»; g(«t.x», «t.m()», «c.x»); } }",
        "import static A.Y; class B extends A { static class X extends Y {} }",
    ]);
    assert_owners(&["interface N<Z> {} class C<X> implements N<N<? super C<C<X>>>> { \
        void m(N<? super C<String>> n) {} void m(Object o) {} { «m(new C<String>())»; } }"]);
}

#[test]
fn code_as_deep_as_a_source_may_be_is_answered() {
    let nested =
        |open: &str, close: &str, depth| [&open.repeat(depth), "s", &close.repeat(depth)].concat();
    let all = [
        nested("", ".trim()", 1_900),
        nested("", " + 1", 1_900),
        nested("(", ")", 1_900),
        nested("String.valueOf(", ")", 900),
        nested("java.util.Objects.requireNonNull(", ")", 900),
        nested("p ? s : ", "", 1_900),
        nested("java.util.Optional.of(s).map(x -> ", ").get()", 100),
    ];
    for deep in all {
        assert_types(&[&format!(
            "class A {{ String s; boolean p; Object o = «{deep} ⇒ String»; }}"
        )]);
    }
}

#[test]
fn a_chain_of_declarations_without_end_is_given_up() {
    let chain: String = (1..20_000).map(|n| format!("var v{n} = v{};", n - 1)).collect();
    assert_types(&[&format!("class A {{ int f(int v0) {{ {chain} return «v19999»; }} }}")]);
}

#[test]
fn yield_outside_a_switch_is_a_call() {
    assert_owners(&["class A { void yield(int n) { «yield(n) ⇒ A»; } }"]);
}
