//! Cases of `Till.java`, as the explorer would report them.

use serde_json::{Value, json};

use crate::jvm::explorer::case::Found;

pub(crate) const STRING: &str = "java.lang.String";
const LINES: &str = "java.util.List<java.lang.String>";
const RECEIPT: &str = "shop.Till$Receipt";
pub(crate) const LEDGER: u32 = 0;
const PRINTER: u32 = 1;
pub(crate) const TILL: u32 = 2;
pub(crate) const RESULT: u32 = 9;

pub(crate) fn literal(ty: &str, value: impl ToString) -> Value {
    json!({"kind": "literal", "type": ty, "value": value.to_string()})
}

pub(crate) fn static_call(owner: &str, method: &str, arguments: &[Value]) -> Value {
    json!({"kind": "static_call", "owner": owner, "method": method, "arguments": arguments})
}

pub(crate) fn call(id: u32, method: &str, arguments: &[Value]) -> Value {
    let throws = ["charge", "flush"].contains(&method);
    json!({"kind": "call", "target": variable(id), "method": method, "arguments": arguments, "throws": throws})
}

pub(crate) fn variable(id: u32) -> Value {
    json!({"kind": "variable", "id": id})
}

pub(crate) fn define(id: u32, ty: &str, hint: &str, value: Value) -> Value {
    json!({"kind": "let", "variable": {"id": id, "type": ty, "hint": hint}, "value": value})
}

pub(crate) fn equal(expected: Value, actual: Value, ty: &str) -> Value {
    json!({"kind": "equal", "expected": expected, "actual": actual, "type": ty})
}

pub(crate) fn stub(call: Value, answer: Value) -> Value {
    json!({"kind": "stub", "is_void": call["method"] == "flush", "call": call, "answer": answer})
}

pub(crate) fn case(
    arrange: &[Value],
    act: Value,
    parameter: &str,
    result: &str,
    checks: &[Value],
) -> Value {
    let throws = Some(result).filter(|it| it.ends_with("Exception"));
    json!({
        "generator": "explorer", "uses_fixture": act["kind"] == "call", "arrange": arrange, "checks": checks,
        "act": {"value": act, "parameters": [parameter], "result": {"id": RESULT, "type": result}, "throws": throws},
    })
}

/// Of a static method.
pub(crate) fn gives(method: &str, arguments: &[Value], expected: Value, ty: &str) -> Value {
    case(
        &[],
        static_call("shop.Till", method, arguments),
        "value",
        ty,
        &[equal(expected, variable(RESULT), ty)],
    )
}

pub(crate) fn found(cases: Vec<Value>) -> Found {
    let fixture = json!({
        "mocks": [
            {"id": LEDGER, "type": "shop.Till$Ledger", "hint": "ledger"},
            {"id": PRINTER, "type": "shop.Till$Printer", "hint": "printer"},
        ],
        "subject": {"id": TILL, "type": "shop.Till"},
        "value": {"kind": "new", "type": "shop.Till", "arguments": [variable(LEDGER)]},
        "injects": true,
        "then": [],
    });
    serde_json::from_value(json!({"fixture": fixture, "cases": cases, "obstacles": []})).unwrap()
}

pub(crate) fn with_mocks() -> Vec<Value> {
    let (any, int) = (json!({"kind": "any"}), |value: i32| literal("int", value));
    let amount = |id| json!({"kind": "field", "target": variable(id), "name": "amount"});
    let returns =
        |value, unchecked| json!({"kind": "returns", "values": [value], "unchecked": unchecked});
    let list = |elements: &[Value]| static_call("java.util.Arrays", "asList", elements);
    let finds = |value| {
        stub(
            call(
                LEDGER,
                "findAll",
                &[literal(STRING, "Ann"), json!({"kind": "any", "type": "int"})],
            ),
            returns(value, false),
        )
    };
    let history = || call(TILL, "history", &[literal(STRING, "Ann")]);
    let lines = || list(&[literal(STRING, "tea"), literal(STRING, "jam")]);
    let save = |receipt| call(LEDGER, "save", &[receipt, literal("long", 7)]);
    let captured = |call, ty| json!({"kind": "verify", "call": call, "times": 1, "captures": [{"id": 5, "type": ty}]});
    let message = "The amount must not be negative, whatever the customer says about it, and however long this message gets";
    let failure = json!({"kind": "throws", "value": {"kind": "new", "type": "java.io.IOException", "arguments": []}});
    vec![
        case(
            &[
                define(4, "int", "amount", int(5)),
                stub(save(any.clone()), json!({"kind": "echoes", "argument": 0})),
            ],
            call(TILL, "charge", &[variable(4)]),
            "amount",
            RECEIPT,
            &[
                equal(int(5), amount(RESULT), "int"),
                captured(save(variable(5)), RECEIPT),
                json!({"kind": "same", "expected": variable(RESULT), "actual": variable(5)}),
            ],
        ),
        case(
            &[],
            call(TILL, "charge", &[int(-1)]),
            "amount",
            "java.lang.IllegalArgumentException",
            &[
                equal(literal(STRING, message), call(RESULT, "getMessage", &[]), STRING),
                json!({"kind": "no_interactions", "mock": variable(LEDGER)}),
            ],
        ),
        case(
            &[stub(call(LEDGER, "flush", &[]), failure)],
            call(TILL, "charge", &[int(5)]),
            "amount",
            "java.io.IOException",
            &[json!({"kind": "verify", "call": save(any), "times": 0})],
        ),
        case(
            &[finds(lines())],
            history(),
            "owner",
            LINES,
            &[
                equal(lines(), variable(RESULT), LINES),
                captured(call(PRINTER, "print", &[variable(5)]), LINES),
                equal(int(2), call(5, "size", &[]), "int"),
            ],
        ),
        case(
            &[finds(
                json!({"kind": "new", "type": "java.util.ArrayList<java.lang.String>", "arguments": []}),
            )],
            history(),
            "owner",
            LINES,
            &[equal(list(&[]), variable(RESULT), LINES)],
        ),
        case(
            &[stub(call(LEDGER, "rates", &[]), returns(list(&[int(3)]), true))],
            call(TILL, "countRates", &[]),
            "",
            "int",
            &[equal(int(1), variable(RESULT), "int")],
        ),
    ]
}

pub(crate) fn without_mocks() -> Vec<Value> {
    let double = |value| literal("double", value);
    let array = |ty, elements: &[Value]| json!({"kind": "array", "type": ty, "elements": elements});
    let bytes = array("byte", &[literal("byte", -128), literal("byte", 7)]);
    let nothing = json!({"kind": "null"});
    let of_null = |method, ty, result, expected| {
        let act = static_call("shop.Till", method, &[variable(4)]);
        case(
            &[define(4, ty, "process", nothing.clone())],
            act,
            "process",
            result,
            &[equal(expected, variable(RESULT), result)],
        )
    };
    let receipt = || json!({"kind": "new", "type": RECEIPT, "arguments": []});
    vec![
        gives("share", &[double("2.0")], double("0.5"), "double"),
        gives("share", &[double("3.0")], double("0.3333333333333333"), "double"),
        gives("share", &[double("-0.0")], double("-Infinity"), "double"),
        gives("share", &[double("NaN")], double("NaN"), "double"),
        gives("boxed", &[literal("int", 0)], literal("int", 0), "java.lang.Integer"),
        gives("bytes", std::slice::from_ref(&bytes), bytes.clone(), "byte[]"),
        gives("halves", &[], array("double", &[double("0.5")]), "double[]"),
        of_null("show", "shop.Process", STRING, literal(STRING, "own")),
        of_null("isOld", "java.lang.Process", "boolean", literal("boolean", true)),
        case(
            &[define(4, RECEIPT, "", receipt())],
            receipt(),
            "",
            RECEIPT,
            &[
                json!({"kind": "not_equal", "expected": variable(RESULT), "actual": variable(4)}),
                json!({"kind": "not_equal", "expected": variable(RESULT), "actual": nothing}),
                json!({"kind": "not_same", "expected": variable(4), "actual": variable(RESULT)}),
                json!({"kind": "instance_of", "type": RECEIPT, "actual": variable(RESULT)}),
                json!({"kind": "not_null", "actual": variable(RESULT)}),
            ],
        ),
    ]
}

/// The JVM must see each value as it was given.
pub(crate) fn corner_literals() -> Vec<Value> {
    let numbers = [
        ("int", "-2147483648"),
        ("int", "-1000000"),
        ("long", "-9223372036854775808"),
        ("long", "30000000000"),
        ("short", "-7"),
        ("float", "1.0E10"),
        ("float", "1.4E-45"),
        ("float", "0.1"),
        ("float", "NaN"),
        ("double", "-0.0"),
        ("double", "4.9E-324"),
        ("double", "1.7976931348623157E308"),
        ("double", "1.0E-7"),
        ("char", "0"),
        ("char", "10"),
        ("char", "39"),
        ("char", "92"),
        ("char", "55296"),
    ];
    let texts = ["\"\\u000a\r\n\0\x7f*/é😀".to_owned(), "x".repeat(300), "a b\\".repeat(90)];
    let hash = |text: &str| {
        text.encode_utf16().fold(0_i32, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()))
    };
    let shown = |value, text: &str| gives("show", &[value], literal(STRING, text), STRING);
    let numbers = numbers.into_iter().map(|(ty, text)| shown(literal(ty, text), text));
    numbers
        .chain(texts.iter().map(|it| shown(literal(STRING, it), &hash(it).to_string())))
        .collect()
}
