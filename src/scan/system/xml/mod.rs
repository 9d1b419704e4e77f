//! XML external entities: one finding for each factory or reader that parses with them on.

mod fix;
#[cfg(test)]
mod tests;

pub(super) use fix::fix;

use super::values::{self, call_on, calls, class_of, makings, text_of};
use crate::java::File;
use crate::java::syntax::{Kind, Node};
use crate::scan::code::{self, taker_of};
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::rule::{Ruling, Spot};

/// They give an object that has the settings of their receiver.
const MAKERS: [&str; 7] = [
    "newDocumentBuilder",
    "newSAXParser",
    "getXMLReader",
    "newTransformer",
    "newTemplates",
    "newSchema",
    "newValidator",
];
const PARSES: [&str; 5] =
    ["parse", "read", "build", "createXMLStreamReader", "createXMLEventReader"];
/// They parse only what they get as a stream. Most just take a DOM.
const PROCESSES: [&str; 2] = ["transform", "validate"];

/// What is done with a factory and with all that it makes.
#[derive(Default)]
struct Life<'a> {
    calls: Vec<Node<'a>>,
    /// A parser goes to code that isn't followed.
    parser_leaves: bool,
    /// A method gets the factory, and may make it safe.
    is_lent: bool,
}

impl<'a> Life<'a> {
    fn of(file: &File<'a>, factory: Node<'a>) -> Self {
        let (mut life, mut open) = (Self::default(), vec![factory]);
        while let Some(made) = open.pop() {
            for used in values::uses(file, made) {
                match call_on(used) {
                    Some(call) if life.calls.contains(&call) => {}
                    Some(call) => {
                        life.calls.push(call);
                        open.extend(calls(call, &MAKERS).then_some(call));
                    }
                    None if taker_of(used).is_some_and(|it| may_harden(file, it)) => {
                        life.is_lent = true
                    }
                    None => {
                        life.parser_leaves |=
                            calls(made, &["newDocumentBuilder", "newSAXParser", "getXMLReader"])
                    }
                }
            }
        }
        life
    }
}

fn may_harden<'a>(file: &File<'a>, taker: Node<'a>) -> bool {
    let declared = file.call(taker).and_then(|it| file.locate(it.method.origin));
    match declared {
        Some((_, method)) => method.descendants().any(|it| {
            it.is(Kind::MethodInvocation) && it.name().is_some_and(|it| it.starts_with("set"))
        }),
        None => taker.parent().is_some_and(|it| it.is(Kind::ExpressionStatement)),
    }
}

pub(super) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    if calls(spot.at, &["unmarshal"]) {
        return spot
            .at
            .arguments()
            .next()
            .filter(|it| is_outside_stream(file, *it))
            .map(|_| spot.at)
            .into();
    }
    let life = Life::of(file, spot.at);
    let wraps_parser = spot.at.is(Kind::ObjectCreationExpression)
        && spot
            .at
            .arguments()
            .any(|it| !it.kind().is_literal() && !it.text().contains("XMLReaders."));
    if wraps_parser || life.is_lent || life.calls.iter().any(|it| hardens(file, *it)) {
        return Ruling::Unrelated;
    }
    let is_stream = |input: Node<'a>| class_of(file, values::origin(file, input)) == "StreamSource";
    let inputs = life.calls.iter().filter_map(|call| {
        let input = call.arguments().next()?;
        (calls(*call, &PARSES) || calls(*call, &PROCESSES) && is_stream(input)).then_some(input)
    });
    let inputs: Vec<Node<'a>> = inputs.collect();
    let is_bundled = |input: &Node<'a>| {
        makings(file, *input).iter().any(|it| calls(*it, &["getResource", "getResourceAsStream"]))
    };
    match (life.parser_leaves, inputs.is_empty()) {
        (false, true) => Ruling::Unrelated,
        (false, false) if inputs.iter().all(is_bundled) => {
            Ruling::Harmless("It only parses resources that come with the program.".to_owned())
        }
        _ => Ruling::Flaw(spot),
    }
}

/// Most JAXB runtimes are safe by default, so it takes a known outside source to be worth a finding.
fn is_outside_stream<'a>(file: &File<'a>, input: Node<'a>) -> bool {
    let class = class_of(file, values::origin(file, input));
    let is_parsed = class.starts_with("XML")
        || ["SAXSource", "DOMSource", "StAXSource", "Source", "Node", "Document", "Element"]
            .contains(&&*class);
    let is_raw =
        !class.is_empty() || calls(values::origin(file, input), &["getInputStream", "getReader"]);
    is_raw
        && !is_parsed
        && matches!(flow::judge(file, input, Danger::Objects), Judgement::Tainted(_))
}

fn hardens<'a>(file: &File<'a>, call: Node<'a>) -> bool {
    let is_off = |value: Node<'a>| value.text().to_ascii_lowercase().ends_with("false");
    match (call.name().unwrap_or_default(), &code::arguments(call)[..]) {
        ("setEntityResolver" | "setXMLResolver", _) => true,
        ("setExpandEntities", [value]) => is_off(*value),
        ("setFeature" | "setProperty" | "setAttribute", [key, value]) => {
            let Some(key) = text_of(file, *key) else { return true };
            let has = |names: &[&str]| names.iter().any(|it| key.contains(it));
            has(&["disallow-doctype-decl", "secure-processing"]) && !is_off(*value)
                || has(&["external-general-entities", "supportDTD", "isSupportingExternalEntities"])
                    && !value.text().to_ascii_lowercase().ends_with("true")
                || has(&["accessExternalDTD"])
                    && text_of(file, *value).is_none_or(|it| it.is_empty())
        }
        _ => false,
    }
}
