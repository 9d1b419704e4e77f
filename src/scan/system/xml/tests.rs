use crate::scan::system::tests::{assert_has, class, is_dismissed, is_flaw, method};

/// It prints what `read` makes of a document that names a file of the test's own.
const MAIN: &str = r#"
    public static void main(String[] arguments) throws Exception {
        Path other = Files.writeString(Files.createTempFile("other", ".txt"), "LOADED");
        String doctype = "<!DOCTYPE a [<!ENTITY x SYSTEM '" + other.toUri() + "'>]>";
        for (String xml : List.of("<a>plain</a>", doctype + "<a>kept&x;</a>")) {
            try {
                System.out.print(read(new ByteArrayInputStream(xml.getBytes())).replaceAll("<.*?>", "") + " ");
            } catch (TransformerException e) {
                System.out.print("refused");
            }
        }
        Files.delete(other);
    }"#;

#[test]
fn a_factory_in_a_field_is_set_up_once() {
    let members = r#"
    private static final DocumentBuilderFactory DOM = «DocumentBuilderFactory.newInstance()»;

    static String read(InputStream in) throws Exception {
        return DOM.newDocumentBuilder().parse(in).getDocumentElement().getTextContent();
    }"#;
    let (fixed, printed) = class("xxe", &format!("{members}{MAIN}")).fixed_and_run();
    assert_has(&fixed, "newInstance(); static { try { DOM.setFeature(");
    assert_eq!(printed.trim(), "plain kept");
}

#[test]
fn a_transformer_that_only_copies_refuses_outside_files() {
    let members = r#"
    static String read(InputStream in) throws TransformerException {
        StringWriter out = new StringWriter();
        Transformer copier = «TransformerFactory.newInstance()».newTransformer();
        copier.transform(new StreamSource(in), new StreamResult(out));
        return out.toString();
    }"#;
    let (_, printed) = class("xxe-transformer", &format!("{members}{MAIN}")).fixed_and_run();
    assert!(
        printed.contains("plain") && printed.contains("refused") && !printed.contains("LOADED"),
        "{printed}"
    );
}

#[test]
fn a_stylesheet_or_a_schema_of_an_unknown_library_is_only_reported() {
    for lines in [
        "«TransformerFactory.newInstance()».newTransformer(null).transform(new StreamSource(dir), null);",
        "«javax.xml.validation.SchemaFactory.newInstance(name)».newSchema(dir).newValidator().validate(new StreamSource(name));",
    ] {
        assert!(method("xxe-transformer", lines).declined().could_harm, "{lines}");
    }
}

#[test]
fn a_reader_that_validates_keeps_its_dtd() {
    let lines = r#"org.xml.sax.XMLReader it = «SAXParserFactory.newInstance()».newSAXParser().getXMLReader();
it.setFeature("http://xml.org/sax/features/validation", true);
it.parse(name);"#;
    assert!(method("xxe", lines).declined().reason.contains("settings of its own"));
}

#[test]
fn settings_anywhere_in_the_class_count() {
    let case = |setting: &str| {
        let members = format!(
            "private final SAXParserFactory sax = «SAXParserFactory.newInstance()»;\n\
             Main() throws Exception {{ this.sax.{setting}; }}\n\
             void read(String address) throws Exception {{ sax.newSAXParser().getXMLReader().parse(address); }}"
        );
        class("xxe", &members)
    };
    let key = "\"http://apache.org/xml/features/disallow-doctype-decl\"";
    assert_eq!(case(&format!("setFeature({key}, true)")).seen(), None);
    assert!(is_flaw(&case(&format!("setFeature({key}, false)"))));
    assert!(case("setValidating(true)").declined().reason.contains("settings of its own"));
    let bundled = "«DocumentBuilderFactory.newInstance()».newDocumentBuilder().parse(getClass().getResourceAsStream(\"a.xml\"));";
    assert!(is_dismissed(&method("xxe", bundled)));
}

#[test]
fn a_library_reader_gets_its_features_with_their_exception_handled() {
    let reader = "package org.dom4j.io; public class SAXReader {\n\
        public void setFeature(String name, boolean on) throws org.xml.sax.SAXException {}\n\
        public Object read(java.io.File file) { return null; } }";
    let members = "    Object load(File file) {\n        return «new org.dom4j.io.SAXReader()».read(file);\n    }";
    let fixed = class("xxe-library", members).beside(reader).fixed();
    assert_has(&fixed, "} catch (SAXException e) {");
    assert_has(&fixed, "return reader.read(file);");
}

#[test]
fn jaxb_is_reported_only_for_a_raw_stream_from_outside() {
    assert!(is_flaw(&method("xxe-library", "«jaxb.unmarshal(request.getInputStream())»;")));
    assert_eq!(method("xxe-library", "«jaxb.unmarshal(new File(\"own.xml\"))»;").seen(), None);
}
