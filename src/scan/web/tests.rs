use crate::scan::testing::Case;
use crate::scan::triage::Seen;

const IMPORTS: &str = "import java.io.*;\nimport java.util.*;\nimport java.util.logging.*;\n\
    import java.util.regex.*;\nimport javax.naming.directory.*;\nimport javax.servlet.http.*;\n\
    import javax.xml.xpath.*;\n";
const REQUEST: &str = "package javax.servlet.http; public interface HttpServletRequest { String getParameter(String name); }";
const RESPONSE: &str = "package javax.servlet.http; public interface HttpServletResponse { java.io.PrintWriter getWriter(); \
    default void setContentType(String type) {} default void setHeader(String name, String value) { getWriter().print(value); } }";

/// `body` is a method's, which `main` runs with `input` as the request's `text`.
fn program(body: &str, input: &str) -> String {
    let body = body.replace('\n', "\n        ");
    format!(
        "{IMPORTS}
public class Page {{
    static void serve(HttpServletRequest request, HttpServletResponse response) throws Exception {{
        String text = request.getParameter(\"text\");
        {body}
    }}

    public static void main(String[] arguments) throws Exception {{
        PrintWriter page = new PrintWriter(System.out);
        serve(name -> {input}, () -> page);
        page.flush();
    }}
}}
"
    )
}

fn case(rule: &'static str, body: &str, input: &str) -> Case {
    Case::new(rule, &program(body, input)).beside(REQUEST).beside(RESPONSE)
}

#[track_caller]
fn printed(rule: &'static str, body: &str, input: &str) -> String {
    case(rule, body, input).fixed_and_run().1.trim().to_owned()
}

#[track_caller]
fn assert_declined(rule: &'static str, body: &str, reason: &str) {
    let declined = case(rule, body, "null").declined();
    assert!(declined.reason.contains(reason), "{body}: {}", declined.reason);
}

/// As in a scan without jars.
fn seen(rule: &'static str, body: &str) -> Option<Seen> {
    Case::new(rule, &program(body, "null")).seen()
}

#[test]
fn tells_sinks_from_their_namesakes() {
    let rows = [
        (
            "xss",
            "Writer out = new BufferedWriter(response.getWriter()); out.write(«text»);",
            "new PrintWriter(\"a\").write(«text»);",
        ),
        (
            "xss",
            "response.getWriter().append(\"a\").append(«text»);",
            "response.getWriter().write(\"a\", 0, «text.length()»);",
        ),
        ("log-injection", "Logger.getGlobal().info(«text»);", "new Properties().info(«text»);"),
        (
            "log-injection",
            "org.slf4j.Logger it = null; it.warn(\"{}\", «text»);",
            "log.warn(\"a\", «new Exception(text)»);",
        ),
        (
            "header-injection",
            "response.setHeader(\"A\", «text»);",
            "Mail mail = null; mail.setHeader(\"A\", «text»);",
        ),
        (
            "ldap-injection",
            "new InitialDirContext().search(\"\", «text», null);",
            "Index index = null; index.search(\"\", «text»);",
        ),
        (
            "xpath-injection",
            "XPathFactory.newInstance().newXPath().compile(«text»);",
            "Rules rules = null; rules.evaluate(«text»);",
        ),
        (
            "open-redirect",
            "String view = \"redirect:\" + «text»;",
            "Mail mail = null; mail.setHeader(\"Location\", «text»);",
        ),
        (
            "ssrf",
            "java.net.URL url = new java.net.URI(«text»).toURL(); url.openStream();",
            "new java.net.URL(«text»).getHost();",
        ),
        (
            "ssrf",
            "RestTemplate rest = null; rest.exchange(«text», null);",
            "Link link = null; link.url(«text»);",
        ),
        (
            "regex-injection",
            "\"a\".split(«text»);",
            "Pattern.compile(\"a\").matcher(\"a\").replaceAll(«text»);",
        ),
        (
            "format-string-injection",
            "String.format(Locale.US, «text»);",
            "new java.text.DecimalFormat().format(«text»);",
        ),
        (
            "script-injection",
            "javax.script.ScriptEngine it = null; it.eval(«text»);",
            "Sum sum = null; sum.eval(«text»);",
        ),
        (
            "expression-injection",
            "new SpelExpressionParser().parseExpression(«text»);",
            "Cron.parseExpression(«text»);",
        ),
        (
            "template-injection",
            "Velocity.evaluate(null, null, \"\", «text»);",
            "Sum.evaluate(null, null, \"\", «text»);",
        ),
        (
            "jndi-injection",
            "new javax.naming.InitialContext().lookup(«text»);",
            "Words words = null; words.lookup(«text»);",
        ),
        (
            "unsafe-reflection",
            "Class.forName(«text»);",
            "Routes routes = null; routes.getMethod(«text»);",
        ),
        (
            "trust-boundary",
            "request.getSession().putValue(«text», \"\");",
            "Mail session = null; session.setAttribute(«text», \"\");",
        ),
        (
            "stack-trace-in-response",
            "«new Error().printStackTrace(response.getWriter())»;",
            "«new Error().printStackTrace(new PrintWriter(new StringWriter()))»;",
        ),
        (
            "csrf-disabled",
            "«http.csrf()».disable();",
            "«http.csrf()».ignoringAntMatchers(\"/hook\");",
        ),
        ("csrf-disabled", "«http.csrf(Configurer::disable)»;", "«http.csrf(withDefaults())»;"),
        ("csrf-disabled", "«http.csrf(it -> it.disable())»;", "«http.csrf(it -> it.spa())»;"),
        (
            "permissive-cors",
            "«all.allowedOriginPatterns(\"*\")».allowCredentials(true);",
            "«all.allowedOrigins(\"*\")»; own.allowCredentials(true);",
        ),
    ];
    for (rule, sink, namesake) in rows {
        assert!(seen(rule, sink).is_some_and(|it| it.is_flaw()), "{sink}");
        assert_eq!(seen(rule, namesake), None, "{namesake}");
    }
}

#[test]
fn dismisses_what_its_place_makes_harmless() {
    for (rule, body) in [
        ("xss", "response.setContentType(\"text/plain\"); response.getWriter().print(«text»);"),
        (
            "xss",
            "response.setContentType(MediaType.APPLICATION_JSON_VALUE); response.getWriter().print(«text»);",
        ),
        ("regex-injection", "Pattern.compile(«text», Pattern.LITERAL);"),
        (
            "jndi-injection",
            "new javax.naming.InitialContext().lookup(«\"java:comp/env/\" + text»);",
        ),
        ("request-forwarding", "request.getRequestDispatcher(«\"/find?q=\" + text»);"),
        ("csrf-disabled", "«http.csrf()».disable().sessionCreationPolicy(Policy.STATELESS);"),
    ] {
        assert!(matches!(seen(rule, body), Some(Seen::Dismissed(_))), "{body}");
    }
    let sometimes = "if (text == null) { response.setContentType(\"text/plain\"); }\nresponse.getWriter().print(«text»);";
    let of_another = "HttpPost post = null; post.setHeader(\"Content-Type\", \"text/plain\");\nresponse.getWriter().print(«text»);";
    for body in [sometimes, of_another] {
        assert!(seen("xss", body).unwrap().is_flaw(), "{body}");
    }
}

#[test]
fn an_echoed_origin_counts_unless_it_is_checked() {
    let body = |test: &str| {
        format!(
            "String origin = request.getHeader(\"Origin\");
             if ({test}) «response.setHeader(\"Access-Control-Allow-Origin\", origin)»;
             response.setHeader(\"Access-Control-Allow-Credentials\", \"true\");"
        )
    };
    assert!(seen("permissive-cors", &body("origin != null")).unwrap().is_flaw());
    assert_eq!(seen("permissive-cors", &body("KNOWN.contains(origin)")), None);
}

#[test]
fn escapes_the_value_and_keeps_the_markup() {
    for body in [
        "response.getWriter().print(«\"<b>\" + text + \"</b>\"»);",
        "PrintWriter out = response.getWriter();\nout.print(\"<b>\");\nout.write(«text.toCharArray()»);\nout.print(\"</b>\");",
        "String line = \"<b>\" + text + \"</b>\";\nresponse.getWriter().print(«line»);",
        "response.getWriter().printf(Locale.US, \"<b>%s</b>\", «text»);",
        "response.getWriter().append(\"<b>\").append(«text»).append(\"</b>\");",
        "StringBuilder all = new StringBuilder(\"<b>\");\nall.append(text).append(\"</b>\");\nresponse.getWriter().print(«all.toString()»);",
    ] {
        assert_eq!(printed("xss", body, "\"<i>'&\""), "<b>&lt;i&gt;&#39;&amp;</b>", "{body}");
    }
    let body = "response.getWriter().print(«\"<p title='\" + text + \"'>\"»);";
    assert_eq!(printed("xss", body, "null"), "<p title='null'>");
}

#[test]
fn prefers_the_escaper_of_the_project() {
    let text = case("xss", "response.getWriter().print(«\"<b>\" + text»);", "null")
        .beside("package org.owasp.encoder; public class Encode { public static String forHtml(String it) { return it; } }")
        .beside("import org.owasp.encoder.Encode; class Other {}")
        .fixed();
    assert!(text.contains("print(\"<b>\" + Encode.forHtml(text));"), "{text}");
}

#[test]
fn escapes_only_where_that_is_known_to_be_right() {
    for (body, reason) in [
        (
            "response.getWriter().print(\"<script>\");\nresponse.getWriter().print(«text»);",
            "in a script",
        ),
        ("response.getWriter().print(«\"<a href='\" + text + \"'>\"»);", "in a script"),
        ("response.getWriter().print(«text»);", "Nothing here shows"),
        (
            "String all = \"<p>\";\nall += text;\nresponse.getWriter().print(«all»);",
            "markup of the program",
        ),
        ("response.getWriter().write(«text», 0, 1);", "is cut"),
        ("response.getWriter().printf(\"<b>%.3s\", «text»);", "is cut"),
    ] {
        assert_declined("xss", body, reason);
    }
}

#[test]
fn keeps_entries_and_headers_on_one_line() {
    let header = "response.setHeader(\"A\", «text»);";
    assert_eq!(printed("header-injection", header, "\"a\\r\\nb\""), "a  b");
    assert_eq!(printed("header-injection", header, "null"), "null");

    let body =
        "Logger.getGlobal().log(Level.FINE, «\"Hello \" + text + text.length()», new Error());";
    let text = case("log-injection", body, "\"a\"").fixed();
    assert!(
        text.contains("FINE, \"Hello \" + singleLine(text) + text.length(), new Error());"),
        "{text}"
    );
    assert!(text.ends_with("    }\n\n    private static String singleLine(Object value) {\n        return value == null ? null : value.toString().replaceAll(\"[\\r\\n]\", \" \");\n    }\n}\n"), "{text}");

    let more = "Logger.getGlobal().log(Level.FINE, \"{0}\", «new Object[] {text}»);\n        String after;";
    let again =
        Case::new("log-injection", &text.replacen("Logger.get", &format!("{more} Logger.get"), 1));
    let text = again.beside(REQUEST).beside(RESPONSE).fixed();
    assert!(text.contains("new Object[] {singleLine(text)}"), "{text}");
    assert_eq!(text.matches("private static").count(), 1);
}

#[test]
fn escapes_the_values_of_a_filter() {
    let search = |filter: &str| {
        format!(
            "String filter = {filter};\nDirContext people = null;\n\
             if (people != null) people.search(\"\", «filter», new SearchControls());\n\
             System.out.print(filter);"
        )
    };
    let body = search("\"(uid=\" + text + \"*)\"");
    assert_eq!(printed("ldap-injection", &body, r#""*)(\\\0""#), r"(uid=\2a\29\28\5c\00*)");
    assert_declined("ldap-injection", &search("\"(\" + text + \"=a)\""), "whole filter");
    assert_declined("ldap-injection", &search("text"), "whole filter");
}

fn counting(expression: &str) -> String {
    format!(
        "XPath xpath = XPathFactory.newInstance().newXPath();\n\
         Reader xml = new StringReader(\"<r><u n='ann' p='ANN'/><u n='bob' p='BOB'/></r>\");\n\
         String query = {expression};\n\
         System.out.print(xpath.evaluate(«query», new org.xml.sax.InputSource(xml)));"
    )
}

#[test]
fn binds_xpath_variables() {
    let one = counting(r#""count(//u[@n='" + text + "'])""#);
    assert_eq!(printed("xpath-injection", &one, "\"ann\""), "1");
    assert_eq!(printed("xpath-injection", &one, "\"' or ''='\""), "0");
    assert_eq!(printed("xpath-injection", &one, "null"), "0");

    let two = counting(r#""count(//u[@n=\"" + text + "\" and @p='" + text.toUpperCase() + "'])""#);
    assert_eq!(printed("xpath-injection", &two, "\"bob\""), "1");
    let (text, count) = case("xpath-injection", &two, "\"bob\"").at_level(7).fixed_and_run();
    assert!(text.contains("new XPathVariableResolver() {"), "{text}");
    assert_eq!(count.trim(), "1");

    assert_declined("xpath-injection", &counting(r#""//u[@n='a" + text + "']""#), "whole quoted");
    assert_declined("xpath-injection", &counting(r#""//" + text"#), "whole quoted");
}

#[test]
fn quotes_what_is_joined_into_a_pattern() {
    let body = "System.out.print(\"abc\".matches(«text + \".*\"»));";
    assert_eq!(printed("regex-injection", body, "\"ab\""), "true");
    assert_eq!(printed("regex-injection", body, "\"a.\""), "false");
    assert!(case("regex-injection", "Pattern.compile(«text»);", "null").declined().could_harm);
    assert_declined("regex-injection", "Pattern.compile(«\"[\" + text + \"]\"»);", "in brackets");
}

#[test]
fn moves_text_from_a_format_to_its_arguments() {
    let rule = "format-string-injection";
    let body = "System.out.printf(«\"%d: \" + text + \" %s\"», 1, \"end\");";
    let (text, line) = case(rule, body, "\"%s%\"").fixed_and_run();
    assert!(text.contains("printf(\"%d: %s %s\", 1, text, \"end\");"), "{text}");
    assert_eq!(line.trim(), "1: %s% end");
    assert_eq!(printed(rule, "System.out.printf(«text»);", "\"5%\""), "5%");
    assert_declined(rule, "System.out.printf(«text», 1);", "meant to be filled");
    assert_declined(rule, "System.out.printf(«\"%1$s\" + text», 1);", "numbers its arguments");
}
