package sample;

import java.io.InputStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamSource;
import org.dom4j.io.SAXReader;
import org.jdom2.input.SAXBuilder;
import org.w3c.dom.Document;
import org.xml.sax.*;
import org.xml.sax.helpers.XMLReaderFactory;

class Xml {
    private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";

    private final SAXParserFactory shared = SAXParserFactory.newInstance(); // fixed: xxe

    void withShared(InputSource in) throws Exception {
        shared.newSAXParser().getXMLReader().parse(in);
    }

    Object dom4j(InputStream in) {
        return new SAXReader().read(in); // fixed: xxe-library
    }

    Object jdom(InputStream in) {
        SAXBuilder builder = new SAXBuilder(); // fixed: xxe-library
        return builder.build(in);
    }

    Document chained(InputStream factory) throws Exception {
        // The caller closes it.
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(factory); // fixed: xxe
    }

    Document chained(String address) throws Exception {
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(address); // fixed: xxe
    }

    void usedTwice(InputStream first, InputStream second) {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance(); // fixed: xxe
        factory.setNamespaceAware(true);
        try {
            factory.newDocumentBuilder().parse(first);
            factory.newDocumentBuilder().parse(second);
        } catch (ParserConfigurationException | SAXException | java.io.IOException e) {
            throw new IllegalStateException(e);
        }
    }

    XMLStreamReader stax(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newFactory(); // fixed: xxe
        return factory.createXMLStreamReader(in);
    }

    void reader(InputSource in) throws Exception {
        XMLReader reader = XMLReaderFactory.createXMLReader(); // fixed: xxe
        reader.parse(in);
    }

    Document validating(InputStream in) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance(); // finding: xxe
        factory.setValidating(true);
        return factory.newDocumentBuilder().parse(in);
    }

    void transformed(InputStream in, Result out) throws Exception {
        Transformer transformer = TransformerFactory.newInstance().newTransformer(); // fixed: xxe-transformer
        transformer.transform(new StreamSource(in), out);
    }

    void written(Document document, Result out) throws Exception {
        TransformerFactory.newInstance().newTransformer().transform(new DOMSource(document), out);
    }

    Document empty() throws Exception {
        DocumentBuilder builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        return builder.newDocument();
    }

    Document noDoctype(InputStream in) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature(NO_DOCTYPE, true);
        return factory.newDocumentBuilder().parse(in);
    }

    Document doctypeAllowed(InputStream in) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance(); // fixed: xxe
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", false);
        return factory.newDocumentBuilder().parse(in);
    }

    Document noAccess(InputStream in) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        return factory.newDocumentBuilder().parse(in);
    }

    void ownResolver(InputSource in, EntityResolver resolver) throws Exception {
        SAXParser parser = SAXParserFactory.newInstance().newSAXParser();
        XMLReader reader = parser.getXMLReader();
        reader.setEntityResolver(resolver);
        reader.parse(in);
    }

    Document hardenedElsewhere(InputStream in) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        harden(factory);
        return factory.newDocumentBuilder().parse(in);
    }

    private void harden(DocumentBuilderFactory factory) throws Exception {
        factory.setFeature(NO_DOCTYPE, true);
    }
}
