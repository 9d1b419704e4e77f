//! The statements between `/*[*/` and `/*]*/` move, and the program must print the same.

use super::{Destination, Plan, Region};
use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

/// Moves to the class `Other` if the project has one.
struct Marked;

impl Craft for Marked {
    fn stage(&self) -> Stage {
        Stage::MethodExtract
    }

    fn rules(&self) -> &'static [&'static str] {
        &["marked"]
    }

    fn find(&self, _: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        vec![Candidate::new("marked", file, file.source().root(), String::new(), String::new())]
    }

    fn change(
        &self,
        _: &Scene<'_>,
        file: &File<'_>,
        _: &Candidate,
        _: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let text = file.source().text();
        let marks = text.find("/*[*/").unwrap()..text.find("/*]*/").unwrap();
        let block = file.source().root().covering(marks.clone());
        let block = block
            .parts()
            .find(|it| it.is(Kind::SwitchGroup) && it.end() > marks.start)
            .unwrap_or(block);
        let statements: Vec<_> = block.parts().filter(|it| marks.contains(&it.start())).collect();
        let region = Region::of(file, &statements).map_err(Declined::Unable)?;
        let change = Change::new("", vec![Measure::Length.figure(statements.len(), 0)]);
        let mut plan = Plan::private(&region, "moved");
        let Some(home) = file.project.homes().iter().find(|it| it.path.ends_with("Other.java"))
        else {
            let method = region.method(file, &plan).unwrap().after(file, region.member);
            return Ok(change.editing(file, vec![region.call(file, "moved", &[]).unwrap(), method]));
        };
        let other = File::new(file.project, home);
        let body = other.nodes(Kind::TypeBody)[0];
        (plan.destination, plan.modifiers) = (Destination::Class(&other, body), "public static");
        let method = region.method(file, &plan).map_err(Declined::Unable)?;
        let mut change = change
            .editing(file, vec![region.call(file, "b.Other.moved", &[]).unwrap()])
            .editing(&other, vec![method.after(&other, body.last_part().unwrap())]);
        change.files.get_mut(&*home.path).unwrap().imports = method.imports;
        Ok(change)
    }
}

/// `members` has a method `run` without parameters.
fn case(members: &str) -> Case {
    let main = "public static void main(String[] args) throws Throwable { System.out.println(new A().run()); }";
    let text = format!(
        "package a;\nimport java.io.*;\nimport java.util.*;\npublic class A {{\n    {members}\n    {main}\n}}\n"
    );
    Case::new(&Marked, &text)
}

fn in_run(code: &str) -> Case {
    case(&format!("Object run() throws IOException {{ {code} }}"))
}

#[track_caller]
fn assert_has(case: Case, wanted: &[&str]) {
    let text = case.done().text;
    wanted.iter().for_each(|it| assert!(text.contains(it), "no `{it}` in {text}"));
}

#[track_caller]
fn assert_refused(case: Case, reason: &str) {
    let declined = case.declined();
    assert!(declined.reason().contains(reason), "{declined:?}");
}

#[test]
fn values_flow_in_and_out() {
    for (code, wanted) in [
        (
            "int a = 1, b = 2; /*[*/ int c = b; c += a; /*]*/ return c;",
            ["int c = moved(a, b);", "int moved(int a, int b)"],
        ),
        ("int a = 1; /*[*/ if (a > 5) a = 2; /*]*/ return a;", ["a = moved(a);", "return a;\n"]),
        (
            "int a; /*[*/ if (hashCode() == 0) a = 2; else a = 2; /*]*/ return a;",
            ["a = moved();", "int a;\n"],
        ),
        (
            "int a = 1; /*[*/ a = 2; System.out.print(a); /*]*/ a = 3; return a;",
            ["/ moved();", "int a = 2;"],
        ),
        (
            "int a[] = {1}; /*[*/ var b = List.of(a[0]); /*]*/ return b;",
            ["var b = moved(a);", "List<Integer> moved(int[] a)"],
        ),
        (
            "Object o = \"\"; if (!(o instanceof String s)) return 0; /*[*/ return s.length(); /*]*/",
            ["return moved(s);", "Object moved(String s)"],
        ),
        (
            "final int a; /*[*/ a = 4; /*]*/ Runnable r = () -> System.out.print(a); r.run(); return a;",
            ["a = moved();", "return 4;"],
        ),
        (
            "final int n = 3; /*[*/ System.out.print(n); /*]*/ return n;",
            ["moved(n);", "moved(final int n)"],
        ),
    ] {
        assert_has(in_run(code), &wanted);
    }
}

#[test]
fn a_value_for_the_next_round_of_a_loop_is_returned() {
    for code in [
        "int n = 0; for (int i = 0; i < 3; i++) { /*[*/ System.out.print(n); n++; /*]*/ } return 0;",
        "int n = 0; for (int i = 0; i < 3; i++) { System.out.print(n); /*[*/ n = i + 5; /*]*/ } return 0;",
        "for (int n = 0; n < 9; ) { System.out.print(1); /*[*/ n = 9; /*]*/ } return 0;",
        "int n = 0; while (true) { /*[*/ n = 5; /*]*/ if (hashCode() != 0) break; n = 1; } return n;",
        "int n = 0; switch (1) { case 1: /*[*/ n = 5; /*]*/ case 2: System.out.print(n); } return 0;",
    ] {
        assert_has(in_run(code), &["n = moved("]);
    }
}

#[test]
fn a_local_without_an_initialiser_is_passed_once_it_has_a_value() {
    for code in [
        "int n; n = 1; { /*[*/ n++; /*]*/ } return n;",
        "int n; if (hashCode() != 0) { n = 1; /*[*/ n++; /*]*/ return n; } return 0;",
    ] {
        assert_has(in_run(code), &["n = moved(n);"]);
    }
}

#[test]
fn an_unresolved_call_may_throw_what_the_code_around_it_allows() {
    let text = in_run("/*[*/ Unknown.call(); /*]*/ return 0;").attempt(0).unwrap().text;
    assert!(text.contains("void moved() throws IOException {"), "{text}");
}

#[test]
fn only_the_exceptions_that_escape_are_declared() {
    for (code, wanted) in [
        ("/*[*/ System.out.print(1); /*]*/ return 0;", "void moved() {"),
        (
            "/*[*/ try (Reader in = new StringReader(\"\")) { } /*]*/ return 0;",
            "moved() throws IOException {",
        ),
        (
            "/*[*/ try { System.in.available(); } catch (IOException e) { } /*]*/ return 0;",
            "void moved() {",
        ),
        (
            "try { /*[*/ Thread.sleep(0); /*]*/ } catch (Exception e) { } return 0;",
            "moved() throws InterruptedException {",
        ),
        (
            "/*[*/ try { System.in.available(); } catch (Exception e) { throw e; } /*]*/ return 0;",
            "moved() throws IOException {",
        ),
    ] {
        assert_has(in_run(code), &[wanted]);
    }
}

#[test]
fn what_a_call_cannot_do_is_refused() {
    for (code, reason) in [
        ("/*[*/ int a = 1; int b = 2; /*]*/ return a + b;", "both `a` and `b`"),
        ("/*[*/ if (hashCode() == 0) return 1; /*]*/ return 2;", "some paths"),
        ("for (;;) { /*[*/ if (hashCode() != 0) break; /*]*/ } return 2;", "jumps"),
        (
            "int n = 0; try { /*[*/ n = 1; System.in.read(); /*]*/ } catch (IOException e) { } return n;",
            "after an exception",
        ),
        (
            "int n = 0; try { /*[*/ n = 1; return 2; /*]*/ } finally { System.out.print(n); }",
            "after an exception",
        ),
        (
            "int n; /*[*/ if (hashCode() == 0) n = 1; /*]*/ if (false) return n; n = 2; for (;;) { /**/ n++; }",
            "`n`",
        ),
        ("final int n = 1; /*[*/ byte b = n; /*]*/ return b;", "constant"),
        (
            "final String s = \"a\"; /*[*/ boolean b = s + \"b\" == \"ab\"; /*]*/ return b;",
            "constant",
        ),
        ("/*[*/ final int n = 1; /*]*/ switch (2) { case n: } return 0;", "constant"),
        (
            "Object o = 1; /*[*/ if (!(o instanceof Integer i)) throw new Error(); /*]*/ return i;",
            "declaration of `i`",
        ),
        ("var o = new Object() { int n; }; /*[*/ o.n++; /*]*/ return 0;", "can't be written"),
        ("record P(int n) {} /*[*/ Object p = new P(1); /*]*/ return p;", "local class"),
        ("/*[*/ Object o = new Error().getStackTrace()[0]; /*]*/ return o;", "stack"),
        ("/*[*/ Object o = (Runnable & Serializable) () -> {}; /*]*/ return o;", "serialisable"),
        ("try { return 1; } catch (Exception e) { /*[*/ throw e; /*]*/ }", "rethrows"),
    ] {
        assert_refused(in_run(code), reason);
    }
    assert_refused(case("final int n; A() { /*[*/ this.n = 1; /*]*/ }"), "Only a constructor");
    assert_refused(case("A() { /*[*/ this(1); /*]*/ } A(int n) {}"), "before `this");
}

#[test]
fn the_signature_keeps_what_the_code_relies_on() {
    let generic = "@SuppressWarnings(\"unchecked\") static strictfp <S, T extends List<S>, U> int f(U u, T... all) \
        { /*[*/ int n = all.length; /*]*/ return n; } Object run() { return f(1, List.of(2)); }";
    let wanted = "@SuppressWarnings(\"unchecked\")\n    private static strictfp <S, T extends List<S>> int moved(T[] all)";
    assert_has(case(generic), &[wanted]);
    let early = "void f(int n) { if (n > 0) { /*[*/ System.out.print(n); return; /*]*/ } System.out.print(0); } \
        Object run() { f(1); return 0; }";
    assert_has(case(early), &["moved(n);\n    return;"]);
}

#[test]
fn a_text_block_keeps_its_value() {
    let code = "Object run() {\n        {\n            /*[*/\n            String s = \"\"\"\n              a\n    b\"\"\";\n            \
        s += 1; // why\n            /*]*/\n            return s;\n        }\n    }";
    assert_has(
        case(code),
        &[
            "\n        String s = \"\"\"\n              a\n    b\"\"\";\n        s += 1; // why\n        return s;",
        ],
    );
}

#[test]
fn names_are_spelled_for_another_class() {
    let other = "package b;\n\nimport java.awt.List;\n\npublic class Other {\n\tvoid f(List list) {\n\t\tf(list);\n\t}\n}\n";
    let moving = |code: &str| {
        let members = "public static int N = 2; public enum E { X } static int hidden; int own;";
        case(&format!("{members} Object run() {{ Set<E> s = Set.of(E.X); /*[*/ {code} /*]*/ }}"))
            .beside(other)
    };
    let text = moving("List<Object> all = new ArrayList<>(s); all.add(N); return all;")
        .done()
        .text_of("b/Other.java");
    for wanted in [
        "\tpublic static Object moved(Set<A.E> s) {\n\t\tjava.util.List<Object> all",
        "add(A.N)",
        "import a.A;",
    ] {
        assert!(text.contains(wanted), "{text}");
    }
    assert_refused(moving("return hidden;"), "can't be reached");
    assert_refused(moving("return toString();"), "needs the object");
}

#[test]
fn code_that_asks_for_its_own_class_stays() {
    let code = "/*[*/ return java.lang.invoke.MethodHandles.lookup().lookupClass(); /*]*/";
    assert_refused(in_run(code), "`MethodHandles`");
}
