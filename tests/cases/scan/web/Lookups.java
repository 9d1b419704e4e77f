package web;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import javax.naming.NamingException;
import javax.naming.directory.DirContext;
import javax.naming.directory.SearchControls;
import javax.script.ScriptEngine;
import javax.script.ScriptException;
import javax.servlet.http.HttpServletRequest;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;

public class Lookups {
    Object person(HttpServletRequest request, DirContext directory) throws NamingException {
        String filter = "(uid=" + request.getParameter("id") + ")";
        return directory.search("ou=people", filter, new SearchControls()); // fixed: ldap-injection
    }

    String role(HttpServletRequest request, Document users) throws XPathExpressionException {
        String id = request.getParameter("id");
        XPath xpath = XPathFactory.newInstance().newXPath();
        return xpath.evaluate("//user[@id='" + id + "']/@role", users); // fixed: xpath-injection
    }

    boolean starts(HttpServletRequest request, String title) {
        return title.matches("(?i)" + request.getParameter("start") + ".*"); // fixed: regex-injection
    }

    String label(HttpServletRequest request, int count) {
        return String.format(request.getParameter("name") + ": %d", count); // fixed: format-string-injection
    }

    InputStream preview(HttpServletRequest request) throws IOException {
        return URI.create(request.getParameter("address")).toURL().openStream(); // finding: ssrf
    }

    Object sum(HttpServletRequest request, ScriptEngine engine) throws ScriptException {
        return engine.eval(request.getParameter("sum")); // finding: script-injection
    }

    Object resource(HttpServletRequest request, DirContext directory) throws NamingException {
        return directory.lookup(request.getParameter("name")); // finding: jndi-injection
    }

    Class<?> handler(HttpServletRequest request) throws ClassNotFoundException {
        return Class.forName(request.getParameter("handler")); // finding: unsafe-reflection
    }
}
