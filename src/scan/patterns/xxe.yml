# These find each new factory or reader. Triage follows it to its settings and its work.
rules:
  - id: xxe
    message: An XML parser loads external entities.
    languages: [java]
    severity: ERROR
    pattern-either:
      - pattern: javax.xml.parsers.DocumentBuilderFactory.$NEW(...)
      - pattern: javax.xml.parsers.SAXParserFactory.$NEW(...)
      - pattern: javax.xml.stream.XMLInputFactory.$NEW(...)
      - pattern: org.xml.sax.helpers.XMLReaderFactory.createXMLReader(...)

  - id: xxe-transformer
    message: An XML transformer or validator loads external entities.
    languages: [java]
    severity: ERROR
    pattern-either:
      - pattern: javax.xml.transform.TransformerFactory.$NEW(...)
      - pattern: javax.xml.validation.SchemaFactory.$NEW(...)

  - id: xxe-library
    message: An XML library loads external entities.
    languages: [java]
    severity: ERROR
    pattern-either:
      - pattern: new org.dom4j.io.SAXReader(...)
      - pattern: new org.jdom.input.SAXBuilder(...)
      - pattern: new org.jdom2.input.SAXBuilder(...)
      - pattern: new org.apache.commons.digester.Digester()
      - pattern: new org.apache.commons.digester3.Digester()
      - pattern: (Unmarshaller $JAXB).unmarshal(...)
      - pattern: $CONTEXT.createUnmarshaller().unmarshal(...)
      - pattern: JAXB.unmarshal(...)
