package org.jdom2.input;

public class SAXBuilder {
    public native void setFeature(String name, boolean value);

    public native void setExpandEntities(boolean expand);

    public native Object build(java.io.InputStream in);
}
