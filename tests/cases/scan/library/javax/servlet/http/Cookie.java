package javax.servlet.http;

public class Cookie {
    public Cookie(String name, String value) {}

    public native String getName();

    public native String getValue();

    public native void setPath(String path);

    public native void setMaxAge(int seconds);

    public native void setSecure(boolean isSecure);

    public native void setHttpOnly(boolean isHttpOnly);
}
