package web;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.logging.Logger;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

public class Pages {
    private static final Logger LOG = Logger.getLogger("pages");

    void greet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String name = request.getParameter("name");
        LOG.info("Greeting " + name); // fixed: log-injection
        response.setHeader("X-Name", name); // fixed: header-injection
        request.getSession().setAttribute("name", name); // finding: trust-boundary
        PrintWriter page = response.getWriter();
        page.println("<h1>Hello " + name + "</h1>"); // fixed: xss
        page.println("<p>" + name.length() + " letters</p>");
    }

    void script(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().println("<script>greet('" + request.getParameter("name") + "')</script>"); // finding: xss
    }

    void plain(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain");
        response.getWriter().println(request.getParameter("name")); // dismissed: xss
    }

    void leave(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.sendRedirect(request.getParameter("next")); // finding: open-redirect
    }

    void view(HttpServletRequest request) {
        request.getRequestDispatcher("/views/" + request.getParameter("view")); // finding: request-forwarding
    }

    void fail(Exception error, HttpServletResponse response) throws IOException {
        error.printStackTrace(response.getWriter()); // finding: stack-trace-in-response
    }
}
