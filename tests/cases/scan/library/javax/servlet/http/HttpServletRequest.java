package javax.servlet.http;

import java.io.IOException;
import java.io.InputStream;
import javax.servlet.RequestDispatcher;

public interface HttpServletRequest {
    String getParameter(String name);

    String getHeader(String name);

    Cookie[] getCookies();

    InputStream getInputStream() throws IOException;

    HttpSession getSession();

    RequestDispatcher getRequestDispatcher(String path);

    boolean isSecure();
}
