//! XML external entities: one finding for each factory, and the settings that make it safe.
//!
//! # Why the fix is safe
//! It switches off only what reaches outside the document, with settings that both the JDK's
//! parser and Apache Xerces know. A ban on `DOCTYPE` would refuse harmless documents.
//!
//! # Left alone
//! Factories in fields, parsers that validate or include, and transformers, whose settings
//! Apache Xalan refuses at run time.

use tree_sitter::Node;

use super::catalogue::Declined;
use super::code::{self, CROWDED, Call, Local, field, simple_name};
use crate::java::syntax::{ancestors, parts};
use crate::java::{Edit, Source};

const SAX_SETTINGS: &[&str] = &[
    r#"setFeature("http://xml.org/sax/features/external-general-entities", false)"#,
    r#"setFeature("http://xml.org/sax/features/external-parameter-entities", false)"#,
    r#"setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false)"#,
];
const STAX_SETTINGS: &[&str] = &[
    "setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false)",
    "setProperty(XMLInputFactory.SUPPORT_DTD, false)",
];

/// The calls that put a factory to work. Each throws whatever its factory's settings throw.
const STARTS: [&str; 5] = [
    "newDocumentBuilder",
    "newSAXParser",
    "createXMLStreamReader",
    "createXMLEventReader",
    "parse",
];

const HARMLESS_SETTERS: [&str; 5] = [
    "setNamespaceAware",
    "setCoalescing",
    "setIgnoringComments",
    "setContentHandler",
    "setErrorHandler",
];

/// Signs that the author has thought about external entities.
const LIMITS: [&str; 8] = [
    "ACCESS_EXTERNAL_DTD",
    "FEATURE_SECURE_PROCESSING",
    "IS_SUPPORTING_EXTERNAL_ENTITIES",
    "SUPPORT_DTD",
    "accessExternalDTD",
    "disallow-doctype-decl",
    "external-general-entities",
    "setEntityResolver",
];

const NOT_LOCAL: Declined =
    Declined("The factory is shared with code that may rely on its settings.");

/// From a call that makes a parser to the call that made its factory.
pub(super) fn triage<'a>(source: &'a Source, start: Node<'a>) -> Option<Node<'a>> {
    let calls = calls_on_result(source, start);
    let only_writes = |call: &Option<Call<'_>>| {
        call.is_some_and(|call| matches!(call.name, "newDocument" | "getDOMImplementation"))
    };
    let limits =
        |call: &Call<'_>| call.name.starts_with("set") && has_limit(source.text_of(call.node));
    if (!calls.is_empty() && calls.iter().all(only_writes)) || calls.iter().flatten().any(limits) {
        return None;
    }
    // Semgrep doesn't see what another member does to a factory in a field.
    factory_of(source, start).or_else(|| (!has_limit(source.text())).then_some(start))
}

fn has_limit(code: &str) -> bool {
    LIMITS.iter().any(|limit| code.contains(limit))
}

/// What is called on a parser and on its `XMLReader`. `None` stands for any other use.
fn calls_on_result<'a>(source: &'a Source, start: Node<'a>) -> Vec<Option<Call<'a>>> {
    let calls_on = |value| -> Vec<_> {
        let uses = Local::holding(source, value).map_or(vec![value], |local| local.uses(source));
        uses.into_iter().map(|used| Call::on(source, used)).collect()
    };
    let mut calls = calls_on(start);
    let readers = calls.iter().flatten().filter(|call| call.name == "getXMLReader");
    let on_readers: Vec<_> = readers.flat_map(|reader| calls_on(reader.node)).collect();
    calls.extend(on_readers);
    calls
}

fn factory_of<'a>(source: &'a Source, start: Node<'a>) -> Option<Node<'a>> {
    let receiver = start.child_by_field_name("object")?;
    if receiver.kind() != "identifier" {
        return Some(receiver).filter(|node| node.kind() == "method_invocation");
    }
    let declarators = ancestors(start)
        .filter(|around| code::is_block(*around))
        .flat_map(parts)
        .filter(|statement| statement.end_byte() <= start.start_byte())
        .filter_map(|statement| statement.child_by_field_name("declarator"));
    declarators
        .filter(|declarator| field(source, *declarator, "name") == Some(source.text_of(receiver)))
        .find_map(|declarator| declarator.child_by_field_name("value"))
        .filter(|value| value.kind() == "method_invocation")
}

pub(super) fn fix<'a>(source: &'a Source, factory: Node<'a>) -> Result<Vec<Edit>, Declined> {
    let class = field(source, factory, "object").ok_or(NOT_LOCAL)?;
    let settings = match simple_name(class) {
        "DocumentBuilderFactory" | "SAXParserFactory" | "XMLReaderFactory" => SAX_SETTINGS,
        "XMLInputFactory" => STAX_SETTINGS,
        _ if class.contains("TransformerFactory") => {
            return Err(Declined("The right settings depend on which XSLT library is in use."));
        }
        _ => return Err(NOT_LOCAL),
    };
    let statements = |name: &str| -> Vec<String> {
        let qualified = |setting: &&str| setting.replace("XMLInputFactory", class);
        settings.iter().map(|setting| format!("{name}.{};", qualified(setting))).collect()
    };

    let Some(local) = Local::holding(source, factory) else {
        Call::on(source, factory)
            .filter(|call| STARTS.contains(&call.name) && call.name != "parse")
            .filter(|_| code::arguments(factory).is_empty())
            .ok_or(NOT_LOCAL)?;
        let name = code::unused_name(source, factory, ["factory", "xmlFactory"]);
        let mut lines = vec![format!("{class} {name} = {};", source.text_of(factory))];
        lines.extend(statements(&name));
        return Ok(vec![
            before(source, factory, &lines)?,
            Edit::replace(factory.byte_range(), name),
        ]);
    };

    let mut starts = Vec::new();
    for used in local.uses(source) {
        let call =
            Call::on(source, used).filter(|_| !local.is_captured_at(used)).ok_or(NOT_LOCAL)?;
        let switches_off = code::arguments(call.node).last().is_some_and(|on| on.kind() == "false");
        if STARTS.contains(&call.name) {
            starts.push(call.node);
        } else if !HARMLESS_SETTERS.contains(&call.name) && !switches_off {
            return Err(Declined(
                "The parser has settings of its own, which may need outside files.",
            ));
        }
    }
    let (&first, others) = starts.split_first().ok_or(NOT_LOCAL)?;
    let reach = ancestors(first).find(|around| code::is_block(*around)).ok_or(NOT_LOCAL)?;
    if others.iter().any(|other| other.end_byte() > reach.end_byte()) {
        return Err(Declined(
            "The factory is used on several paths, and no one place covers them.",
        ));
    }
    Ok(vec![before(source, first, &statements(local.name))?])
}

/// Inserts `lines` above the statement that holds `expression`, where its exceptions are handled.
fn before(source: &Source, expression: Node<'_>, lines: &[String]) -> Result<Edit, Declined> {
    const NO_PLACE: Declined = Declined("The parser is made where no statement can go before it.");
    let statement = ancestors(expression)
        .take_while(|around| !code::runs_later(*around))
        .find(|around| around.parent().is_some_and(code::is_block))
        .ok_or(NO_PLACE)?;
    let simple = ["local_variable_declaration", "expression_statement", "return_statement"];
    if !simple.contains(&statement.kind()) {
        return Err(NO_PLACE);
    }
    if !code::starts_its_line(source, statement) {
        return Err(CROWDED);
    }
    // A comment above the statement stays with it.
    let comment_above = |node: &Node<'_>| node.is_extra() && code::starts_its_line(source, *node);
    let above = std::iter::successors(statement.prev_sibling(), Node::prev_sibling);
    let at = above.take_while(comment_above).last().unwrap_or(statement).start_byte();
    let (newline, indent) = (source.newline_at(at), source.indent_at(statement.start_byte()));
    let text: String = lines.iter().map(|line| format!("{indent}{line}{newline}")).collect();
    Ok(Edit::insert(at - source.indent_at(at).len(), text))
}
