//! XML external entities: one finding for each factory, and the settings that make it safe.
//!
//! # Why the fix is safe
//! It switches off only what reaches outside the document, with settings that both the JDK's
//! parser and Apache Xerces know. A ban on `DOCTYPE` would refuse harmless documents.
//!
//! # Left alone
//! Factories in fields, parsers that validate or include, and transformers, whose settings
//! Apache Xalan refuses at run time.

use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, Source};
use crate::scan::code::{self, CROWDED, Call, Local, field, simple_name};
use crate::scan::rule::Declined;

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
    Declined::unsure("The factory is shared with code that may rely on its settings.");

/// From a call that makes a parser to the call that made its factory.
pub(super) fn triage<'a>(source: &'a Source, start: Node<'a>) -> Option<Node<'a>> {
    let calls = calls_on_result(start);
    let only_writes = |call: &Option<Call<'_>>| {
        call.is_some_and(|call| matches!(call.name, "newDocument" | "getDOMImplementation"))
    };
    let limits = |call: &Call<'_>| call.name.starts_with("set") && has_limit(call.node.text());
    if (!calls.is_empty() && calls.iter().all(only_writes)) || calls.iter().flatten().any(limits) {
        return None;
    }
    // Semgrep doesn't see what another member does to a factory in a field.
    factory_of(start).or_else(|| (!has_limit(source.text())).then_some(start))
}

fn has_limit(code: &str) -> bool {
    LIMITS.iter().any(|limit| code.contains(limit))
}

/// What is called on a parser and on its `XMLReader`. `None` stands for any other use.
fn calls_on_result<'a>(start: Node<'a>) -> Vec<Option<Call<'a>>> {
    let calls_on = |value| -> Vec<_> {
        let uses = Local::holding(value).map_or(vec![value], |local| local.uses());
        uses.into_iter().map(Call::on).collect()
    };
    let mut calls = calls_on(start);
    let readers = calls.iter().flatten().filter(|call| call.name == "getXMLReader");
    let on_readers: Vec<_> = readers.flat_map(|reader| calls_on(reader.node)).collect();
    calls.extend(on_readers);
    calls
}

fn factory_of<'a>(start: Node<'a>) -> Option<Node<'a>> {
    let receiver = start.get(Role::Object)?;
    if receiver.kind() != Kind::Identifier {
        return Some(receiver).filter(|node| node.is(Kind::MethodInvocation));
    }
    let declarators = start
        .ancestors()
        .filter(|around| code::is_block(*around))
        .flat_map(Node::parts)
        .filter(|statement| statement.end() <= start.start())
        .filter_map(|statement| statement.get(Role::Declarator));
    declarators
        .filter(|declarator| field(*declarator, Role::Name) == Some(receiver.text()))
        .find_map(|declarator| declarator.get(Role::Value))
        .filter(|value| value.is(Kind::MethodInvocation))
}

pub(super) fn fix<'a>(source: &'a Source, factory: Node<'a>) -> Result<Vec<Edit>, Declined> {
    let class = field(factory, Role::Object).ok_or(NOT_LOCAL)?;
    let settings = match simple_name(class) {
        "DocumentBuilderFactory" | "SAXParserFactory" | "XMLReaderFactory" => SAX_SETTINGS,
        "XMLInputFactory" => STAX_SETTINGS,
        _ if class.contains("TransformerFactory") => {
            return Err(Declined::unsure(
                "The right settings depend on which XSLT library is in use.",
            ));
        }
        _ => return Err(NOT_LOCAL),
    };
    let statements = |name: &str| -> Vec<String> {
        let qualified = |setting: &&str| setting.replace("XMLInputFactory", class);
        settings.iter().map(|setting| format!("{name}.{};", qualified(setting))).collect()
    };

    let Some(local) = Local::holding(factory) else {
        Call::on(factory)
            .filter(|call| STARTS.contains(&call.name) && call.name != "parse")
            .filter(|_| code::arguments(factory).is_empty())
            .ok_or(NOT_LOCAL)?;
        let name = code::unused_name(source, factory, ["factory", "xmlFactory"]);
        let mut lines = vec![format!("{class} {name} = {};", factory.text())];
        lines.extend(statements(&name));
        return Ok(vec![before(source, factory, &lines)?, Edit::replace(factory.range(), name)]);
    };

    let mut starts = Vec::new();
    for used in local.uses() {
        let call = Call::on(used).filter(|_| !local.is_captured_at(used)).ok_or(NOT_LOCAL)?;
        let switches_off = code::arguments(call.node).last().is_some_and(|on| on.text() == "false");
        if STARTS.contains(&call.name) {
            starts.push(call.node);
        } else if !HARMLESS_SETTERS.contains(&call.name) && !switches_off {
            return Err(Declined::unsure(
                "The parser has settings of its own, which may need outside files.",
            ));
        }
    }
    let (&first, others) = starts.split_first().ok_or(NOT_LOCAL)?;
    let reach = first.ancestors().find(|around| code::is_block(*around)).ok_or(NOT_LOCAL)?;
    if others.iter().any(|other| other.end() > reach.end()) {
        return Err(Declined::unsure(
            "The factory is used on several paths, and no one place covers them.",
        ));
    }
    Ok(vec![before(source, first, &statements(local.name))?])
}

/// Inserts `lines` above the statement that holds `expression`, where its exceptions are handled.
fn before(source: &Source, expression: Node<'_>, lines: &[String]) -> Result<Edit, Declined> {
    const NO_PLACE: Declined =
        Declined::unsure("The parser is made where no statement can go before it.");
    let statement = expression
        .ancestors()
        .take_while(|around| !code::runs_later(*around))
        .find(|around| around.parent().is_some_and(code::is_block))
        .ok_or(NO_PLACE)?;
    let simple = [Kind::LocalVariableDeclaration, Kind::ExpressionStatement, Kind::ReturnStatement];
    if !simple.contains(&statement.kind()) {
        return Err(NO_PLACE);
    }
    if !code::starts_its_line(source, statement) {
        return Err(CROWDED);
    }
    // A comment above the statement stays with it.
    let gap =
        statement.previous().map(Node::end).or(statement.parent().map(Node::start)).unwrap_or(0);
    let starts_line = |at: &usize| source.line_at(*at).start + source.indent_at(*at).len() == *at;
    let above =
        source.comments_in(gap..statement.start()).iter().rev().map(|comment| comment.start);
    let at = above.take_while(starts_line).last().unwrap_or(statement.start());
    let (newline, indent) = (source.newline_at(at), source.indent_at(statement.start()));
    let text: String = lines.iter().map(|line| format!("{indent}{line}{newline}")).collect();
    Ok(Edit::insert(at - source.indent_at(at).len(), text))
}
