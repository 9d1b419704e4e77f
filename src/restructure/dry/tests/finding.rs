use super::{assert_has, case, class, pair};
use crate::restructure::prelude::*;

const LOOP: &str = "int sum = 0; for (int i = 0; i < n; i++) { sum += i * i; }";

#[test]
fn one_candidate_names_the_other_places_and_outlives_edits() {
    let method = |name: &str| {
        format!("    int {name}(int n) {{\n        {LOOP} return sum + {name};\n    }}\n")
    };
    let members = format!("    int a, b, c;\n{}", ["a", "b", "c"].map(method).concat());
    let found = class(&members, "1").found();
    assert_eq!(found.len(), 1);
    assert_eq!(
        found[0].message,
        "This line is repeated in `Shop.b` (`Shop.java:9`) and `Shop.c` (`Shop.java:12`)."
    );
    let edited = class(&format!("    void more() {{}}\n{}", members.replace("sum", "all")), "1");
    assert_eq!(edited.found()[0].detail, found[0].detail);
    assert!(class(&members, "1").configured("clone_tokens = 40").found().is_empty());
}

#[test]
fn copies_side_by_side_do_not_overlap() {
    let step = "if (n % 3 == 0) { int m = n * n + n / 2 - Math.abs(n); System.out.println(m); }\n";
    let case =
        class(&format!("    int run(int n) {{\n{}return n; }}", step.repeat(5)), "shop.run(6)");
    assert_eq!(case.found().len(), 1);
    assert_eq!(case.picking(&[(0, "showThirds")]).done().text.matches("showThirds(n);").count(), 5);
}

#[test]
fn a_value_that_must_be_constant_or_has_another_type_is_no_parameter() {
    for (body, first, second) in [
        ("switch (n) { case $: n += n * 2; break; default: n -= n / 2; } return n;", "7", "9"),
        ("byte b = $ + 1; while (n > b) { n -= b * 2 + n / 3; } return n;", "1", "2"),
        ("final byte b = 1 + $; while (n > b) { n -= b * 2 + n / 3; } return n;", "1", "2"),
        ("return (\"\" + (n > 3 ? 'a' : $)).length() + n * n - n / 2 + n;", "1", "2"),
        ("return (int) (n * n - n / $ + Math.abs(n) + Math.abs(n - 3));", "2", "2.0"),
        (
            "int r; if ($ || n > 0) { r = n * n; } else { r = n + n / 2; } return r;",
            "true",
            "false",
        ),
        ("return n * $ + n / (1 + $) - n % (2 + $) + Math.abs(n - 1$) * 2$ + 3$;", "1", "2"),
    ] {
        assert!(pair(body, first, second).found().is_empty(), "{body}");
        assert_eq!(pair(body, first, first).found().len(), 1, "{body}");
    }
}

#[test]
fn a_constant_whose_class_does_something_when_loaded_is_not_read_earlier() {
    let body = "if (n > 100) { return $ * n + n / 2; } return n * n - n / 3 + 1;";
    let with = |value: &str| {
        let limits = format!("class Limits {{ static final int LOW = {value}, HIGH = 2; }}");
        pair(body, "Limits.LOW", "Limits.HIGH").beside(&limits).found().len()
    };
    assert_eq!((with("1"), with("Integer.getInteger(\"low\")")), (1, 0));
}

#[test]
fn the_same_text_with_another_meaning_is_no_copy() {
    let body = "{ int sum = 0; for (int i = 0; i < 9; i++) { sum += size(n) / 2; } return sum; }";
    let sizes = "int size(int n) { return 1; } int size(long n) { return 2; }";
    let with = |second: &str| format!("{sizes} int a(int n) {body} int b({second} n) {body}");
    assert_eq!(class(&with("int"), "1").found().len(), 1);
    assert!(class(&with("long"), "1").found().is_empty());
    let own = |name: &str| format!("class {name} {{ {sizes} int a(int n) {body} }}");
    assert!(case(&own("A")).beside(&own("B")).found().is_empty());
    let dated = |name: &str, package: &str| {
        format!(
            "import java.{package}.Date; class {name} {{ String f(long n) {{ \
             return n > 0 && n % 2 == 0 ? \"at \" + new Date(n * 1000 + n / 2) : \"never\" + n; }} }}"
        )
    };
    assert_eq!(case(&dated("A", "util")).beside(&dated("B", "util")).found().len(), 1);
    assert!(case(&dated("A", "util")).beside(&dated("B", "sql")).found().is_empty());
}

#[test]
fn chores_tables_and_object_methods_are_left_alone() {
    for body in [
        "Date d = new Date(); d.setYear(n); d.setMonth(n + 1); d.setHours(2); return d.getDay();",
        "System.out.println(\"a\" + n); System.out.println(\"b\" + n); System.out.println(n); return n;",
        "Map<String, Integer> m = new HashMap<>(); m.put(\"a\", n); m.put(\"b\", 2); return n;",
        "n = Math.max(n * 2, 1); n = Math.max(n * 3, 2); n = Math.max(n * 5, 3); return n;",
        "byte[] b = new byte[2]; b[0] = (byte) (n >> 8 & 255); b[1] = (byte) (n & 255); return 2;",
        "int[] table = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}; return table[n];",
        "switch (n) { case 1: return 4; case 2: return 5; case 3: return 6; default: return 0; }",
        "Object o = new Locale.Builder().setRegion(\"US\").setLanguage(\"en\").build(); return n;",
    ] {
        assert!(pair(body, "", "").found().is_empty(), "{body}");
    }
    let hashed = |name: &str| {
        format!("class {name} {{ public int hashCode() {{ int n = 3; {LOOP} return sum; }} }}")
    };
    assert!(case(&hashed("A")).beside(&hashed("B")).found().is_empty());
}

#[test]
fn entities_are_exempt_and_tests_are_not_read() {
    let text = |head: &str| format!("{head} {{ int f(int n) {{ {LOOP} return sum; }} }}");
    let entities = case(&text("@Entity class A")).beside(&text("@Entity class B"));
    assert!(matches!(entities.declined(), Declined::Exempt(it) if it.contains("is an entity")));
    assert!(
        case(&text("class A"))
            .with_file("src/test/java/B.java", &text("class B"))
            .found()
            .is_empty()
    );
}

#[test]
fn copies_that_cannot_become_a_method_are_reported_with_the_reason() {
    let body =
        "int low = 0, high = 0; for (int i = 0; i < n; i++) { low -= i * i; high += i * i; } $";
    let case = pair(body, "return low + high;", "return high * low;");
    assert_has(case.declined().reason(), "needs both `low` and `high`");
}

#[test]
fn the_block_inside_such_copies_may_still_be_merged() {
    let body = "for (int k = 0; k < 3; k++) { if (k == n) { return k; }
                if (k > 0) { int sum = 0; for (int i = 0; i < k; i++) { sum += i * i; }
 System.out.println(sum); } } $";
    let case = pair(body, "return 1;", "return n * n;").picking(&[(0, "showSquares")]);
    assert_has(&case.done().text, "{ return k; }\n                showSquares(k); }");
}
