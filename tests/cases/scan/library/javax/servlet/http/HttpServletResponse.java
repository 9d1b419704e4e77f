package javax.servlet.http;

import java.io.IOException;
import java.io.PrintWriter;

public interface HttpServletResponse {
    PrintWriter getWriter() throws IOException;

    void setContentType(String type);

    void setHeader(String name, String value);

    void addHeader(String name, String value);

    void addCookie(Cookie cookie);

    void sendRedirect(String address) throws IOException;
}
