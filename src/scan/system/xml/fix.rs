//! Switches off what reaches outside a document.
//!
//! A ban on `DOCTYPE` would refuse harmless documents. The settings are those that every
//! implementation which the factory may give is known to take.

use super::{Life, MAKERS, PARSES};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File};
use crate::scan::rule::{Declined, Repair, Ruling, Spot};
use crate::scan::system::placing::{self, NO_PLACE, in_order};
use crate::scan::system::values::{self, call_on, calls, class_of};

const SHARED: Declined =
    Declined::unsure("The factory is shared with code that may rely on its settings.");
const OWN_SETTINGS: Declined =
    Declined::unsure("The parser has settings of its own, which may need outside files.");
const INDIRECT: Declined = Declined::unsure(
    "Give this library an `XMLReader` or an `XMLStreamReader` whose external entities are switched off.",
);
const LIBRARY: Declined = Declined::harmful(
    "The right settings depend on the XML library in use: Xalan and Xerces refuse those of the JDK \
     at run time. Parse the document with a safe parser first, and pass that on.",
);
const ANDROID: Declined = Declined::harmful(
    "Android's parsers refuse the JDK's settings at run time. Check which parser this code gets.",
);

const SAX_FEATURES: [&str; 3] = [
    r#"setFeature("http://xml.org/sax/features/external-general-entities", false)"#,
    r#"setFeature("http://xml.org/sax/features/external-parameter-entities", false)"#,
    r#"setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false)"#,
];
const HARMLESS_SETTERS: [&str; 12] = [
    "setNamespaceAware",
    "setCoalescing",
    "setIgnoringComments",
    "setIgnoreComments",
    "setContentHandler",
    "setErrorHandler",
    "setErrorListener",
    "setEncoding",
    "setIgnoringElementContentWhitespace",
    "setStripWhitespaceText",
    "setMergeAdjacentText",
    "setIgnoringBoundaryWhitespace",
];
const CONFIGURATION: &str = "javax.xml.parsers.ParserConfigurationException";
const SAX: &str = "org.xml.sax.SAXException";

struct Settings {
    calls: Vec<String>,
    throws: &'static [&'static str],
}

pub(in crate::scan::system) fn fix<'a>(
    file: &File<'a>,
    spot: Spot<'a>,
) -> Result<Repair, Declined> {
    if !matches!(super::triage(file, spot), Ruling::Flaw(_)) {
        return Err(Declined::harmful("Another patch has added the settings."));
    }
    let (factory, source, mut repair) = (spot.at, file.source(), Repair::default());
    let settings = settings(file, factory, &mut repair)?;
    if values::is_android(file) {
        return Err(ANDROID);
    }
    if Life::of(file, factory).calls.iter().any(|it| validates(file, *it)) {
        return Err(OWN_SETTINGS);
    }
    let mut starts = Vec::new();
    for used in values::uses(file, factory) {
        let call = call_on(used).ok_or(SHARED)?;
        let last = call.arguments().last().map(Node::text);
        let is_harmless = calls(call, &HARMLESS_SETTERS)
            || matches!(last, Some("false" | "Boolean.FALSE"))
            || ["IS_COALESCING", "IS_NAMESPACE_AWARE"].iter().any(|it| call.text().contains(it));
        if calls(call, &MAKERS) || calls(call, &PARSES) {
            starts.push(call);
        } else if !is_harmless && call.name().is_some_and(|it| it.starts_with("set")) {
            return Err(OWN_SETTINGS);
        }
    }

    let Some(holder) = values::holder(file, factory) else {
        let statement = placing::statement_of(factory)?;
        let name = placing::free_name(
            file,
            statement,
            if calls(factory, &["newInstance", "newFactory", "newDefaultInstance"]) {
                ["factory", "xmlFactory"]
            } else {
                ["reader", "xmlReader"]
            },
        );
        let class = factory.get(Role::Type).or(factory.get(Role::Object)).ok_or(NO_PLACE)?.text();
        let is_plain = factory.arguments().next().is_none() && !class.ends_with("XMLReaderFactory");
        is_plain.then_some(()).ok_or(NO_PLACE)?;
        let mut lines = vec![format!("{class} {name} = {};", factory.text())];
        lines.extend(settings.lines(file, statement, &name, &mut repair));
        repair.edits.extend([
            placing::before(source, statement, &lines)?,
            Edit::replace(factory.range(), name),
        ]);
        return Ok(in_order(repair));
    };
    let (store, name) = placing::store_of(factory).ok_or(NO_PLACE)?;
    if !holder.declares_local() && !holder.has_modifier("private") {
        return Err(SHARED);
    }
    // Beside the first use, the exceptions of the settings are usually handled already.
    let first = starts.first().and_then(|it| placing::statement_of(*it).ok()).filter(|first| {
        holder.declares_local()
            && store.end() <= first.start()
            && first.enclosing_callable() == store.enclosing_callable()
            && first.parent().is_some_and(|block| {
                block.is(Kind::Block) && starts.iter().all(|it| block.contains(*it))
            })
    });
    let mut lines = settings.lines(file, first.unwrap_or(store), name, &mut repair);
    if store.is(Kind::FieldDeclaration) {
        let opening = if store.has_modifier("static") { "static {" } else { "{" };
        let inside = lines.iter().map(|line| format!("\t{line}"));
        lines = [String::new(), opening.to_owned()]
            .into_iter()
            .chain(inside)
            .chain(["}".to_owned()])
            .collect();
    }
    repair.edits.push(match first {
        Some(first) => placing::before(source, first, &lines)?,
        None => placing::after(source, store, &lines)?,
    });
    Ok(repair)
}

/// A reader that the factory has made may be told to, and then needs the document's DTD.
fn validates<'a>(file: &File<'a>, call: Node<'a>) -> bool {
    let key = call.arguments().next().and_then(|it| values::text_of(file, it));
    calls(call, &["setFeature"])
        && key.is_some_and(|it| it.contains("/validation"))
        && call.arguments().last().is_some_and(|it| it.text() != "false")
}

fn settings<'a>(
    file: &File<'a>,
    factory: Node<'a>,
    repair: &mut Repair,
) -> Result<Settings, Declined> {
    const REFUSES: &str = "A document that names an external DTD or entity is now refused.";
    const UNEXPANDED: &str =
        "Entities that a document declares itself are no longer expanded, and may be refused.";
    let sax = |throws| Settings { calls: SAX_FEATURES.map(String::from).to_vec(), throws };
    let is_jdk = calls(factory, &["newDefaultInstance"]);
    let is_identity = || {
        Life::of(file, factory)
            .calls
            .iter()
            .all(|it| !calls(*it, &MAKERS) || it.arguments().next().is_none())
    };
    let constants = |repair: &mut Repair| {
        repair.cautions.push(REFUSES.to_owned());
        repair.uses(file.type_name("javax.xml.XMLConstants", factory))
    };
    Ok(match &*class_of(file, factory) {
        "SAXReader" | "SAXBuilder" if factory.arguments().any(|it| it.text() != "false") => {
            return Err(OWN_SETTINGS);
        }
        "DocumentBuilderFactory" => sax(&[CONFIGURATION]),
        "SAXParserFactory" => sax(&[CONFIGURATION, SAX]),
        "XMLReader" | "SAXReader" => sax(&[SAX]),
        // Before 2.0.6.1, JDOM sets the feature for general entities from this property alone.
        "SAXBuilder" => {
            let mut settings = sax(&[]);
            settings.calls.push("setExpandEntities(false)".to_owned());
            repair.cautions.push(UNEXPANDED.to_owned());
            settings
        }
        "XMLInputFactory" => {
            let class = repair.uses(file.type_name("javax.xml.stream.XMLInputFactory", factory));
            let keys = ["IS_SUPPORTING_EXTERNAL_ENTITIES", "SUPPORT_DTD"];
            repair.cautions.push(UNEXPANDED.to_owned());
            Settings {
                calls: keys.map(|key| format!("setProperty({class}.{key}, false)")).to_vec(),
                throws: &[],
            }
        }
        "TransformerFactory" if is_jdk => Settings {
            calls: vec![format!("setAttribute({}.ACCESS_EXTERNAL_DTD, \"\")", constants(repair))],
            throws: &[],
        },
        "SchemaFactory" if is_jdk => Settings {
            calls: vec![format!("setProperty({}.ACCESS_EXTERNAL_DTD, \"\")", constants(repair))],
            throws: &[SAX],
        },
        // Every implementation must take this feature. It would also stop a stylesheet's imports.
        "TransformerFactory" if is_identity() => {
            repair
                .cautions
                .push("Apache Xalan takes this setting, but may still load entities.".to_owned());
            Settings {
                calls: vec![format!(
                    "setFeature({}.FEATURE_SECURE_PROCESSING, true)",
                    constants(repair)
                )],
                throws: &["javax.xml.transform.TransformerConfigurationException"],
            }
        }
        "TransformerFactory" | "SchemaFactory" => return Err(LIBRARY),
        _ => return Err(INDIRECT),
    })
}

impl Settings {
    fn lines<'a>(
        &self,
        file: &File<'a>,
        beside: Node<'a>,
        name: &str,
        repair: &mut Repair,
    ) -> Vec<String> {
        let plain = self.calls.iter().map(|call| format!("{name}.{call};"));
        if self.throws.iter().all(|it| placing::may_throw(file, beside, it)) {
            return plain.collect();
        }
        let caught: Vec<String> =
            self.throws.iter().map(|it| repair.uses(file.type_name(it, beside))).collect();
        let caught = if file.level() < 7 { "Exception".to_owned() } else { caught.join(" | ") };
        let error = placing::free_name(file, beside, ["e", "unsupported"]);
        let mut lines = vec!["try {".to_owned()];
        lines.extend(plain.map(|line| format!("\t{line}")));
        lines.push(format!("}} catch ({caught} {error}) {{"));
        lines.push(format!(
            "\tthrow new IllegalStateException(\"Cannot disable external entities\", {error});"
        ));
        lines.push("}".to_owned());
        lines
    }
}
