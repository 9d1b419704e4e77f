use super::CtrlLean;
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

const LIBRARY: [&str; 5] = [
    "package spring; public @interface RestController {}",
    "package spring; public @interface GetMapping { String value(); }",
    "package spring; public @interface Transactional {}",
    "package spring; public @interface ResponseStatus {}",
    "package web; @spring.ResponseStatus public class Missing extends RuntimeException {}",
];
const REPOSITORY: &str =
    "package shop; public class RateRepository { public int rate() { return 3; } }";
const SERVICE: &str = "package shop;

public class OrderService {
    private final RateRepository store;

    public OrderService(RateRepository store) {
        this.store = store;
    }

    public int[] totals(long customer) {
        return new int[] {5, 20, 30};
    }

    private void audit() {}
}
";
const LOGIC: &str = "int points = 0;
        for (int total : orders.totals(customer)) {
            if (total > 10) {
                points += total * rates.rate();
            }
        }";

fn case(body: &str, service: &str) -> Case {
    let text = format!(
        "package web;

import java.util.List;
import shop.*;
import spring.*;

@RestController
public class Web {{
    private final OrderService orders;
    private final RateRepository rates;
    private final int bonus = 7;
    private int calls;

    Web(OrderService orders, RateRepository rates) {{
        this.orders = orders;
        this.rates = rates;
    }}

    @GetMapping(\"/points\")
    public int loyalty(long customer) {{
        {body}
    }}
}}
"
    );
    let main =
        "package web; import shop.*; public class Main { public static void main(String[] all) {
        RateRepository rates = new RateRepository();
        System.out.println(new Web(new SERVICE(rates), rates).loyalty(1));
    } }";
    let main = main.replace(
        "SERVICE",
        if service.contains("class Orders ") { "Orders" } else { "OrderService" },
    );
    let case = Case::new(&CtrlLean, &text).beside(service).beside(REPOSITORY).beside(&main);
    LIBRARY.iter().fold(case, |case, it| case.beside(it))
}

fn whole(service: &str) -> Case {
    case(&format!("{LOGIC}\n        return points;"), service)
}

#[track_caller]
fn assert_harmful(case: Case, words: &str) {
    let declined = case.declined();
    assert!(matches!(&declined, Declined::Harmful(it) if it.contains(words)), "{declined:?}");
}

#[test]
fn moves_a_whole_handler_under_its_own_name() {
    let done = whole(SERVICE).done();
    assert!(
        done.text.contains("(long customer) {\n        return orders.loyalty(customer);\n    }")
    );
    let wanted = "    public int loyalty(long customer) {
        int points = 0;
        for (int total : totals(customer)) {
            if (total > 10) {
                points += total * store.rate();
            }
        }
        return points;
    }

    private void audit";
    let service = done.text_of("shop/OrderService.java");
    assert!(service.contains(wanted), "{service}");
    assert_eq!((done.change.figures[0].before, done.change.figures[0].after), (7, 1));
}

#[test]
fn http_stays_and_a_setting_is_passed() {
    let logic = LOGIC.replace("= 0", "= List.of(bonus).get(0)");
    let body = format!(
        "{logic}\n        if (points == 0) {{ throw new Missing(); }}\n        return points;"
    );
    let done = case(&body, SERVICE).done();
    let wanted =
        "int points = orders.computePoints(customer, bonus);\n        if (points == 0) { throw";
    assert!(done.text.contains(wanted), "{}", done.text);
    assert!(done.text_of("shop/OrderService.java").contains("import java.util.List;"));
    let commented = case(&format!("// Sum the points\n        {body}"), SERVICE).done();
    assert!(commented.text.contains("orders.sumPoints("));
}

#[test]
fn an_interface_gains_the_method_too() {
    let implementation =
        SERVICE.replace("class OrderService", "class Orders implements OrderService");
    let implementation = implementation.replace("public OrderService(", "public Orders(");
    let interface =
        "package shop;\n\npublic interface OrderService {\n    int[] totals(long customer);\n}\n";
    let case = whole(&implementation).beside(interface);
    let done = case.done();
    assert!(
        done.text_of("shop/OrderService.java")
            .ends_with(";\n\n    int loyalty(long customer);\n}\n")
    );
    assert!(done.text_of("shop/Orders.java").contains("    @Override\n    public int loyalty("));
    let second = "package shop; abstract class Others implements OrderService {}";
    let fake = case.clone().with_file("src/test/java/shop/Others.java", second);
    assert!(fake.declined().reason().contains("no single implementation"));
    assert!(case.beside(second).declined().reason().contains("no single implementation"));
}

#[test]
fn no_call_gains_or_loses_a_boundary() {
    let marked = |at: &str| SERVICE.replace(at, &format!("@spring.Transactional {at}"));
    assert_harmful(
        whole(&marked("public int[] totals")),
        "a call from inside the service would miss",
    );
    assert_harmful(whole(&marked("public class")), "wrapped in a transaction (`@Transactional`)");
    let aspect = "@Aspect class Log { @Around(\"execution(* shop.*.*(..))\") void f() {} }";
    assert_harmful(whole(SERVICE).beside(aspect), "an aspect (`Log`)");

    let logic = LOGIC.replace("orders.totals(customer)", "totals");
    let body =
        format!("int[] totals = orders.totals(customer);\n        {logic}\n        return points;");
    let done = case(&body, &marked("public int[] totals")).done();
    assert!(
        done.text.contains("= orders.totals(customer);\n        return orders.loyalty(totals);")
    );
}

#[test]
fn says_beforehand_which_test_would_break() {
    let with = |call: &str| {
        let test =
            format!("class WebTest {{ @MockBean OrderService orders; void f() {{ {call}; }} }}");
        whole(SERVICE).with_file("src/test/java/WebTest.java", &test)
    };
    assert_harmful(with("get(\"/points?customer=1\")"), "`WebTest` tests this handler with a mock");
    assert!(with("get(\"/other\")").attempt(0).is_ok());
}

#[test]
fn leaves_what_would_mean_something_else() {
    let overloaded = SERVICE.replace("void audit()", "void totals(int customer)");
    assert!(whole(&overloaded).declined().reason().contains("may mean another method"));
    let api = "@RestController class Api { shop.OrderService orders; @GetMapping(\"/a\") int f(int n, rules.Rule rule) {
        n *= rule.size; n *= 2; return n * 3; } }";
    let foreign =
        Case::new(&CtrlLean, api).with_file("core/src/shop/OrderService.java", SERVICE).with_file(
            "api/src/rules/Rule.java",
            "package rules; public class Rule { public int size; }",
        );
    assert!(foreign.declined().reason().contains("another module"));
    let counting = format!("{}\n        return points;", LOGIC.replace("rates.rate()", "calls++"));
    assert!(case(&counting, SERVICE).declined().reason().contains("state of the controller"));
    assert!(
        case("if (customer < 0) { return 0; } return orders.totals(customer)[0];", SERVICE)
            .found()
            .is_empty()
    );
    let given = "if (orders == null || List.of().isEmpty()) { return 0; }".repeat(3);
    assert!(case(&format!("{given} return 1;"), SERVICE).found().is_empty());
    let wrapping = "@RestController class Api { OrderService orders; @GetMapping(\"/a\") Result f(int n) {
        if (n < 0) { return null; } if (n > 9) { return null; } return new Result(n * 2); } } class Result {}";
    assert!(Case::new(&CtrlLean, wrapping).beside(SERVICE).found().is_empty());
    let checks = "if (customer == 0) { throw new Missing(); }".repeat(3);
    assert!(case(&format!("{checks} return 1;"), SERVICE).found().is_empty());
}

#[test]
fn a_model_picks_the_range_and_the_name() {
    let done = whole(SERVICE).picking(&[(1, "earnedPoints")]).done();
    assert!(
        done.text.contains("int points = orders.earnedPoints(customer);\n        return points;")
    );
    for name in ["totals", "class", "Earned points"] {
        assert!(matches!(whole(SERVICE).picking(&[(0, name)]).declined(), Declined::BadAdvice(_)));
    }
}

#[test]
fn a_field_of_the_service_stands_in_only_for_the_same_object() {
    let made = SERVICE.replace("= store;", "= java.util.List.of(store).get(0);");
    assert!(whole(&made).done().text.contains("orders.loyalty(customer, rates)"));
    let body = format!("{}\n        return points;", LOGIC.replace("= 0", "= bonus"));
    let done = case(&body, &SERVICE.replace("store", "bonus")).done();
    assert!(done.text_of("shop/OrderService.java").contains("this.bonus.rate()"));
}

#[test]
fn leaves_a_service_that_is_optional_stored_or_built_on_a_library() {
    for (field, first) in
        [("@Autowired(required = false)", ""), ("", "boolean g() { return orders != null; }")]
    {
        let api = format!(
            "@RestController class Api {{ {field} private shop.OrderService orders; {first}
            @GetMapping(\"/a\") int f(int n) {{ n *= 3; n *= 2; return n * 3; }} }}"
        );
        let declined = Case::new(&CtrlLean, &api).beside(SERVICE).declined();
        assert!(declined.reason().contains("may have no"), "{declined:?}");
    }
    let with = |clause: &str| whole(&SERVICE.replacen(" {", &format!(" {clause} {{"), 1));
    assert_harmful(with("implements java.io.Serializable"), "serialVersionUID");
    assert!(with("extends lib.Base").declined().reason().contains("a library's class"));
}
