import javax.xml.bind.*;
import javax.xml.parsers.*;
import javax.xml.stream.XMLInputFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.validation.SchemaFactory;
import org.apache.commons.digester3.Digester;
import org.dom4j.io.SAXReader;
import org.jdom2.input.*;
import org.xml.sax.helpers.XMLReaderFactory;

class Parsers {
    // ruleid: xxe
    private static final DocumentBuilderFactory DOM = DocumentBuilderFactory.newInstance();

    void parsers() throws Exception {
        // ruleid: xxe
        SAXParserFactory.newInstance().newSAXParser();
        // ruleid: xxe
        XMLInputFactory stax = XMLInputFactory.newFactory();
        // ruleid: xxe
        XMLReaderFactory.createXMLReader();
        // ok: xxe
        DOM.newDocumentBuilder();
        // ok: xxe
        stax.createXMLStreamReader(System.in);
    }

    void transformers(TransformerFactory given) throws Exception {
        // ruleid: xxe-transformer
        TransformerFactory.newInstance();
        // ruleid: xxe-transformer
        SchemaFactory.newDefaultInstance();
        // ok: xxe-transformer
        given.newTransformer();
    }

    void libraries(Unmarshaller jaxb, JAXBContext context, Codec codec) throws Exception {
        // ruleid: xxe-library
        new SAXReader();
        // ruleid: xxe-library
        new SAXBuilder(false);
        // ruleid: xxe-library
        new Digester();
        // ruleid: xxe-library
        jaxb.unmarshal(System.in);
        // ruleid: xxe-library
        context.createUnmarshaller().unmarshal(System.in);
        // ok: xxe-library
        SAXReader.createDefault();
        // ok: xxe-library
        codec.unmarshal(System.in);
    }
}
