//! Names and types, seen through a rule that acts only on a `java.util.List`.

use super::{Case, assert_rule, leaves, rewrites};
use crate::rules::static_analysis::is_empty::RULE;

const BAG: &str = "class Bag { int size() { return 0; } } ";

fn is_list(code: &str) -> Case {
    rewrites(&code.replace("TEST", "size() == 0"), &code.replace("TEST", "isEmpty()"))
}

fn is_not(code: &str) -> Case {
    leaves(&code.replace("TEST", "size() == 0")).beside("Bag.java", BAG)
}

#[test]
fn a_variable_means_its_innermost_declaration() {
    let field = |rest: &str| format!("List<?> x; {rest}");
    assert_rule(
        &RULE,
        &[
            is_list(&field("boolean f(Object x) { return this.x.TEST; }")),
            is_list(&field("void f() { { Object x; } boolean b = x.TEST; Object x; }")),
            is_list(&field("class In implements Cloneable { boolean b = x.TEST; }")),
            is_list("void f(List<List<?>> all) { for (List<?> x : all) assert x.TEST; }"),
            is_list("void f() { var x = new ArrayList<Long>(); assert x.TEST; }"),
            is_list("void f(Object o) { if (o instanceof List<?> x && x.TEST) { } }"),
            is_not(&field("boolean f(Bag x) { return x.TEST; }")),
            is_not(&field("void f(Bag[] all) { for (Bag x : all) assert x.TEST; }")),
            is_not(&field("java.util.function.Predicate<Bag> p = x -> x.TEST;")),
            is_not(&field("java.util.function.BiPredicate<Bag, Bag> p = (x, y) -> x.TEST;")),
            is_not(&field(
                "void f(int n) { switch (n) { case 0: Bag x; default: x = null; assert x.TEST; } }",
            )),
            is_not(&field(
                "void f(Object o) { if (!(o instanceof Bag x)) return; assert x.TEST; }",
            )),
            is_not(&field(
                "void f(Object o) { for (; !(o instanceof Bag x);) { } assert x.TEST; }",
            )),
            is_not(&field("record Pair(Bag x) { Pair { assert x.TEST; } }")),
            is_not(
                "class Base { Bag x; } void f(List<?> x) { new Base() { boolean b = x.TEST; }; }",
            ),
            is_list(&field("class In extends Thread { boolean b = x.TEST; }")),
            is_not(&field("class In extends lib.Base { boolean b = x.TEST; }"))
                .with_unknown("lib/Base.java", "package lib; public class Base {}"),
        ],
    );
}

#[test]
fn types_are_followed_through_the_project() {
    let order = "package shop; import java.util.List; public class Order { \
                 protected List<String> notes; public List<String> lines() { return notes; } }";
    let with_order = |code: &str| is_list(code).beside("shop/Order.java", order);
    assert_rule(
        &RULE,
        &[
            with_order("boolean f(shop.Order order) { return order.lines().TEST; }"),
            with_order("import shop.*; class A extends Order { boolean b = notes.TEST; }"),
            with_order("import shop.Order; class A extends Order { boolean b = lines().TEST; }"),
            is_list("record Cart(List<?> lines) {} boolean f(Cart c) { return c.lines().TEST; }"),
            is_not("class List extends Bag {} boolean f(List x) { return x.TEST; }"),
            is_not("<List extends Bag> boolean f(List x) { return x.TEST; }"),
            is_not(
                "class A { class List extends Bag {} } class B extends A { List x; boolean b = x.TEST; }",
            ),
            is_not("boolean f(List x) { return x.TEST; }")
                .beside("List.java", "class List extends Bag {}"),
            is_not(
                "List<?> g(int n) { return null; } Bag g(long n) { return null; } boolean b = g(1L).TEST;",
            ),
            is_not("class Box<T> { T x; } boolean f(Box<Bag> box) { return box.x.TEST; }"),
        ],
    );
}
