use serde_json::{Value, json};

use crate::coverage::conventions::Habits;
use crate::coverage::render::tests::cases::{
    LEDGER, RESULT, STRING, TILL, call, case, define, equal, found, gives, literal, stub, variable,
};

fn names(cases: Vec<Value>) -> Vec<String> {
    let found = found(cases);
    let cases: Vec<_> = found.cases.iter().collect();
    super::titles(&cases, found.fixture.as_ref(), "shop.TillTest", &Habits::PLAIN)
}

fn on(target: Value, method: &str, arguments: &[Value]) -> Value {
    json!({"kind": "call", "target": target, "method": method, "arguments": arguments, "throws": false})
}

fn fails(arrange: &[Value], id: i32, class: &str, message: &str) -> Value {
    let says = equal(literal(STRING, message), call(RESULT, "getMessage", &[]), STRING);
    case(arrange, call(TILL, "ship", &[literal("int", id)]), "id", class, &[says])
}

#[test]
fn a_text_is_not_named_as_the_value_that_it_spells() {
    let cases = vec![
        gives("print", &[], literal(STRING, "<null>"), STRING),
        gives("fee", &[], literal("int", 25), "int"),
    ];
    assert_eq!(names(cases), ["printReturnsTheTextNull", "feeReturns25"]);
}

#[test]
fn a_failure_is_named_by_its_message_and_not_by_a_chance_argument() {
    let illegal = "java.lang.IllegalArgumentException";
    let shipped = json!({"kind": "do", "value": call(TILL, "ship", &[literal("int", 0)])});
    let cases = vec![
        fails(&[shipped], 0, illegal, "Order 0 isn't open"),
        fails(&[], 2, illegal, "The quantity of beta must be positive"),
        fails(&[], 3, illegal, "The option 'a b' contains a space: ' '"),
        fails(&[], 4, "shop.NotFoundException", "No customer 4"),
        fails(&[], 5, "shop.NotFoundException", "No product alpha"),
    ];
    assert_eq!(
        names(cases),
        [
            "shipFailsBecauseOrderIsNotOpen",
            "shipFailsBecauseQuantityMustBePositive",
            "shipFailsBecauseOptionContainsSpace",
            "shipThrowsNotFoundWithNoCustomer",
            "shipThrowsNotFoundWithNoProduct",
        ]
    );
}

#[test]
fn a_result_is_named_by_its_telling_part() {
    let (text, part) = (|| literal(STRING, "x1"), |getter| call(RESULT, getter, &[]));
    let answer = stub(
        call(LEDGER, "find", &[]),
        json!({"kind": "returns", "values": [text()], "unchecked": false}),
    );
    let cases = vec![
        case(
            &[answer],
            call(TILL, "pay", &[]),
            "",
            "shop.Reply",
            &[equal(text(), part("getBody"), STRING)],
        ),
        case(
            &[],
            call(TILL, "withLabel", &[text()]),
            "label",
            "shop.Till",
            &[equal(text(), part("getLabel"), STRING)],
        ),
        case(
            &[],
            call(TILL, "refuse", &[]),
            "",
            "shop.Reply",
            &[equal(literal("int", 400), part("getStatus"), "int")],
        ),
    ];
    assert_eq!(
        names(cases),
        ["payReturnsBodyFromLedger", "withLabelTakesEffect", "refuseReturnsStatus400"]
    );
}

#[test]
fn a_property_is_named_with_what_it_is_of() {
    let out = define(
        5,
        "java.lang.StringBuilder",
        "out",
        json!({"kind": "new", "type": "java.lang.StringBuilder", "arguments": []}),
    );
    let leaves = |method, expected, actual| {
        let mut case = case(
            std::slice::from_ref(&out),
            call(TILL, method, &[variable(5)]),
            "out",
            "void",
            &[equal(expected, actual, STRING)],
        );
        case["act"]["result"] = Value::Null;
        case
    };
    let error = call(TILL, "getFieldError", &[literal(STRING, "name")]);
    let cases = vec![
        leaves("add", literal("boolean", true), on(call(TILL, "getPets", &[]), "isEmpty", &[])),
        leaves("close", literal("boolean", true), call(TILL, "isClosed", &[])),
        leaves("validate", literal(STRING, "required"), on(error, "getCode", &[])),
        leaves("print", literal(STRING, "a,b"), call(5, "toString", &[])),
    ];
    assert_eq!(
        names(cases),
        [
            "addLeavesPetsEmpty",
            "closeLeavesItClosed",
            "validateYieldsNameFieldError",
            "printWritesText"
        ]
    );
}
