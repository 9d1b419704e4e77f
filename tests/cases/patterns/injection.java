import java.io.*;
import java.nio.file.*;
import java.sql.Statement;
import java.util.zip.ZipEntry;
import javax.servlet.http.*;

class Injection {
    private Statement statement;
    private JdbcTemplate template;
    private PrintWriter page;
    private HttpSession visit;
    private String stored;

    void sqlInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: sql-injection, sql-injection.lead
        statement.executeQuery("SELECT a FROM t WHERE b = " + text);
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(text);
        // ruleid: sql-injection, sql-injection.lead
        template.update("DELETE FROM t WHERE b = " + text);
        // ruleid: sql-injection, sql-injection.lead
        Database.JDBC.query(text, mapper);
        // ruleid: sql-injection, sql-injection.lead
        connect().prepareStatement(text, 1);
        // ruleid: sql-injection, sql-injection.lead
        entities.createNativeQuery(text);
        // ruleid: sql-injection.lead
        Database.shared().batchUpdate(stored);
        // ruleid: sql-injection.lead
        statement.executeQuery("SELECT a FROM t WHERE b = " + Integer.parseInt(text));
        // ok: sql-injection, sql-injection.lead
        template.update("DELETE FROM t " + "WHERE b = ?", text);
        // ok: sql-injection, sql-injection.lead
        digest.update(text);
    }

    void jpqlInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: jpql-injection, jpql-injection.lead
        entities.createQuery("FROM Person WHERE name = " + text, Person.class);
        // ruleid: jpql-injection.lead
        session().createQuery(stored);
        // ok: jpql-injection, jpql-injection.lead
        entities.createQuery("FROM Person");
    }

    void commandInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: command-injection, command-injection.lead
        Runtime.getRuntime().exec("ping " + text);
        // ruleid: command-injection, command-injection.lead
        runtime.exec("env", new String[] {text});
        // ruleid: command-injection, command-injection.lead
        new ProcessBuilder("sh", "-c", "ping " + text);
        // ruleid: command-injection, command-injection.lead
        builder.command(Arrays.asList("sh", "-c", text));
        // ruleid: command-injection.lead
        new ProcessBuilder(stored);
        // ok: command-injection, command-injection.lead
        new ProcessBuilder("ls", "-l");
    }

    void pathTraversal(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        new File("/srv", text);
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        new java.io.FileInputStream("/srv/" + text);
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        new RandomAccessFile(text, "r");
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        Paths.get("/srv", text);
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        java.nio.file.Paths.get(text);
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        folder().resolve(text);
        // ruleid: path-traversal, path-traversal.lead, ssrf, ssrf.lead, zip-slip.lead
        new File(new URI(text));
        // ruleid: path-traversal.lead, zip-slip.lead
        new FileWriter(stored, true);
        // ok: path-traversal, path-traversal.lead
        new File("/srv");
    }

    void zipSlip(HttpServletRequest request, ZipEntry entry) {
        String text = request.getParameter("text");
        // ruleid: zip-slip, zip-slip.lead, path-traversal.lead
        new File("/srv", entry.getName());
        // ruleid: zip-slip, zip-slip.lead, path-traversal.lead
        folder().resolve(entry.getName());
        // ruleid: zip-slip.lead, path-traversal, path-traversal.lead
        new File(text);
        // ok: zip-slip, zip-slip.lead
        Path.of("/srv");
    }

    void unsafeDeserialization(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: unsafe-deserialization, unsafe-deserialization.lead
        new ObjectInputStream(request.getInputStream());
        // ruleid: unsafe-deserialization, unsafe-deserialization.lead
        new java.beans.XMLDecoder(new ByteArrayInputStream(text.getBytes()));
        // ruleid: unsafe-deserialization.lead
        new ObjectInputStream(open());
        // ok: unsafe-deserialization, unsafe-deserialization.lead
        new DataInputStream(request.getInputStream());
    }

    void xss(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: xss, xss.lead
        response.getWriter().println("<p>" + text);
        // ruleid: xss, xss.lead
        response.getWriter().append("<p>").append(text);
        // ruleid: xss, xss.lead
        page.format("<p>%s", text);
        // ruleid: xss, xss.lead
        page.write(text.toCharArray());
        // ruleid: xss.lead
        page.print(Encode.forHtml(text));
        // ok: xss, xss.lead
        page.print("<p>");
        // ok: xss, xss.lead
        System.out.println(text);
        // ok: xss, xss.lead
        new StringBuilder().append(text);
    }

    void logInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: log-injection, log-injection.lead
        log.info("Hello {}", text);
        // ruleid: log-injection, log-injection.lead
        Logger.getGlobal().warning("Hello " + text);
        // ruleid: log-injection.lead
        log.debug(stored);
        // ok: log-injection, log-injection.lead
        log.info("Hello");
    }

    void headerInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: header-injection, header-injection.lead
        response.setHeader("X-Name", text);
        // ruleid: header-injection.lead
        response.addHeader(stored, "1");
        // ok: header-injection, header-injection.lead
        response.setHeader("X-Name", "1");
    }

    void ldapInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: ldap-injection, ldap-injection.lead
        directory.search("ou=people", "(uid=" + text + ")", null);
        // ruleid: ldap-injection, ldap-injection.lead
        directory.search("ou=" + text, "(uid=*)", null);
        // ruleid: ldap-injection.lead
        directory().search("ou=people", stored, null);
        // ok: ldap-injection, ldap-injection.lead
        index.search(text);
    }

    void xpathInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: xpath-injection, xpath-injection.lead
        xpath.evaluate("//user[@id=" + text + "]", document);
        // ruleid: xpath-injection, xpath-injection.lead
        factory.newXPath().compile(text);
        // ruleid: xpath-injection.lead
        document.selectNodes(stored);
        // ruleid: regex-injection, regex-injection.lead
        Pattern.compile(text);
        // ok: xpath-injection, xpath-injection.lead
        xpath.compile("//user");
    }

    void openRedirect(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: open-redirect, open-redirect.lead
        response.sendRedirect(text);
        // ruleid: open-redirect, open-redirect.lead, header-injection, header-injection.lead
        response.setHeader("Location", text);
        // ruleid: open-redirect, open-redirect.lead
        new RedirectView(text);
        // ruleid: open-redirect, open-redirect.lead
        view = "redirect:" + text;
        // ruleid: open-redirect.lead, header-injection.lead
        response.addHeader(HttpHeaders.LOCATION, stored);
        // ok: open-redirect, open-redirect.lead
        view = "redirect:/owners/" + text;
        // ruleid: header-injection, header-injection.lead
        response.setHeader("X-Name", text);
    }

    void ssrf(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: ssrf, ssrf.lead
        new URL(text).openStream();
        // ruleid: ssrf, ssrf.lead
        rest.getForObject("http://" + text, String.class);
        // ruleid: ssrf, ssrf.lead
        new HttpGet(text);
        // ruleid: ssrf.lead
        Jsoup.connect(stored);
        // ok: ssrf, ssrf.lead
        new URL("https://example.org");
    }

    void regexInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: regex-injection, regex-injection.lead
        Pattern.compile("^" + text);
        // ruleid: regex-injection, regex-injection.lead
        stored.replaceAll(text, "");
        // ruleid: regex-injection.lead
        text.matches(stored);
        // ok: regex-injection, regex-injection.lead
        text.split(",");
    }

    void scriptInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: script-injection, script-injection.lead, expression-injection, expression-injection.lead
        engine.eval("greet(" + text + ")");
        // ruleid: script-injection.lead, xpath-injection.lead
        new GroovyShell().evaluate(stored);
        // ok: script-injection, script-injection.lead
        engine.eval("greet()");
    }

    void expressionInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: expression-injection, expression-injection.lead
        parser.parseExpression(text);
        // ruleid: expression-injection, expression-injection.lead
        factory.createValueExpression(context, text, Object.class);
        // ruleid: expression-injection, expression-injection.lead
        Ognl.getValue(text, root);
        // ruleid: expression-injection.lead
        MVEL.eval(stored);
        // ok: expression-injection, expression-injection.lead
        parser.parseExpression("name");
    }

    void templateInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: template-injection, template-injection.lead, xpath-injection.lead
        Velocity.evaluate(context, page, "tag", text);
        // ruleid: template-injection, template-injection.lead
        new Template("page", new StringReader(text), settings);
        // ruleid: template-injection.lead
        handlebars.compileInline(stored);
        // ruleid: xpath-injection.lead
        Velocity.evaluate(context, page, text, "Hello");
    }

    void jndiInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: jndi-injection, jndi-injection.lead
        new InitialContext().lookup(text);
        // ruleid: jndi-injection.lead
        InitialContext.doLookup(stored);
        // ok: jndi-injection, jndi-injection.lead
        context.lookup("java:comp/env");
    }

    void unsafeReflection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: unsafe-reflection, unsafe-reflection.lead
        Class.forName(text);
        // ruleid: unsafe-reflection, unsafe-reflection.lead
        getClass().getMethod(text);
        // ruleid: unsafe-reflection.lead
        loader.loadClass(stored);
        // ok: unsafe-reflection, unsafe-reflection.lead
        Class.forName("org.h2.Driver");
    }

    void formatStringInjection(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: format-string-injection, format-string-injection.lead
        String.format("Hello " + text + " %d", 1);
        // ruleid: format-string-injection, format-string-injection.lead, xss, xss.lead
        page.printf(Locale.US, text, 1);
        // ruleid: format-string-injection.lead
        String.format(stored, text);
        // ok: format-string-injection, format-string-injection.lead
        String.format("Hello %s", text);
    }

    void trustBoundary(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: trust-boundary, trust-boundary.lead
        request.getSession().setAttribute("user", text);
        // ruleid: trust-boundary, trust-boundary.lead
        visit.putValue(text, "1");
        // ruleid: trust-boundary.lead
        visit.setAttribute("user", stored);
        // ok: trust-boundary, trust-boundary.lead
        request.setAttribute("user", text);
    }

    void requestForwarding(HttpServletRequest request) {
        String text = request.getParameter("text");
        // ruleid: request-forwarding, request-forwarding.lead
        request.getRequestDispatcher(text).forward(request, response);
        // ruleid: request-forwarding, request-forwarding.lead
        view = "forward:" + text;
        // ruleid: request-forwarding.lead
        context.getRequestDispatcher(stored);
        // ok: request-forwarding, request-forwarding.lead
        request.getRequestDispatcher("/index.jsp");
    }

    void spring(@RequestParam String name, @PathVariable("id") String id, @RequestParam int age) {
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(name);
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(id.trim());
        // ruleid: sql-injection.lead
        statement.execute("SELECT " + age);
    }

    void jaxRs(@QueryParam("name") String name, UriInfo address) {
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(name);
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(address.getQueryParameters().getFirst("name"));
    }

    void struts(DynaActionForm form) {
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(form.getString("name"));
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(ServletActionContext.getRequest().getParameter("name"));
    }

    public void caller(String text) {
        // ruleid: sql-injection, sql-injection.lead
        statement.execute("SELECT " + text);
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(String.format("SELECT %s", text));
        // ruleid: sql-injection.lead
        statement.execute(text);
        // ruleid: sql-injection.lead
        statement.execute("SELECT " + columns.get(text));
        // ruleid: command-injection, command-injection.lead
        runtime.exec("ping " + text);
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        new File("/srv", text);
        // ruleid: path-traversal, path-traversal.lead, zip-slip.lead
        new FileReader("/srv/" + text);
        // ruleid: path-traversal.lead, zip-slip.lead
        new File(text);
        // ruleid: path-traversal.lead, zip-slip.lead
        new File(text + ".bak");
    }

    public void built(String text) {
        StringBuilder query = new StringBuilder("SELECT ");
        query.append(text);
        // ruleid: sql-injection, sql-injection.lead
        statement.execute(query.toString());
    }
}
