package org.dom4j.io;

public class SAXReader {
    public native void setFeature(String name, boolean value) throws org.xml.sax.SAXException;

    public native Object read(java.io.InputStream in);
}
