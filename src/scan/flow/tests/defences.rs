//! Checks, sanitisers and prefixes that make outside text harmless.

use super::check;
use crate::scan::flow::Danger::*;

#[test]
fn allow_lists_and_checks_hold_on_their_own_paths() {
    let members = r#"static final Map<String, String> COLUMNS = Map.of("a", "x");
        static final Set<String> KNOWN = new HashSet<>(Arrays.asList("a", "b"));
        static final Set<String> SEEN = new HashSet<>();
        void see(HttpServletRequest r) { SEEN.add(r.getHeader("h")); }
        private static Pattern WORD = Pattern.compile("^\\w{1,9}$");
        static boolean isWord(String s) { return s != null && WORD.matcher(s).matches(); }
        static void demand(String s) { if (!isWord(s)) throw new Error(); }
        static void pretend(String s) { s = "a"; }"#;
    check(
        Sql,
        members,
        r#"harmless(COLUMNS.get(in)); tainted(COLUMNS.getOrDefault(in, in));
        if (KNOWN.contains(in)) harmless(in); else tainted(in);
        if (SEEN.contains(in)) tainted(in);
        if (!"a".equals(in) && !in.equalsIgnoreCase("b")) return; harmless(in);
        if (in.equals("a") || flag) tainted(in);
        if (in.matches("[a-z_]+")) harmless(in); if (in.matches("[a-z].*")) tainted(in); if (in.matches("[^;]+")) tainted(in);
        if (in.matches("[a-z ]+")) { harmless("a = '" + in + "'"); tainted("a = " + in); }
        if (isWord(in)) harmless(in); tainted(in); demand(in); harmless(in);
        pretend(in); tainted(in);
        try { demand(in); } catch (Error e) { } tainted(in);
        boolean ok = isWord(in); if (ok) harmless(in);
        if (isWord(request.getHeader("a"))) { harmless(request.getHeader("a")); tainted(request.getHeader("b")); }"#,
    );
}

#[test]
fn a_sanitiser_serves_only_its_own_danger() {
    check(
        Log,
        "",
        r#"harmless(in.replace('\n', '_').replace("\r", "")); tainted(in.replace("\n", "")); tainted(in.replace("\r\n", ""));
        harmless(in.replaceAll("[\\r\\n]", "_")); harmless(in.replaceAll("\\R", " ")); tainted(in.replaceAll("^[\r\n]", ""));
        harmless(in == null ? null : String.valueOf(in).replaceAll("\\p{Cntrl}", "")); tainted(HtmlUtils.htmlEscape(in));
        harmless(URLEncoder.encode(in, "UTF-8")); tainted(URLDecoder.decode(URLEncoder.encode(in, "UTF-8"), "UTF-8"));"#,
    );
    let escaper = r#"static String escape(String s) { StringBuilder b = new StringBuilder();
        for (char c : s.toCharArray()) switch (c) { case '<': b.append("&lt;"); break; case '>': b.append("&gt;"); break;
        case '"': b.append("&quot;"); break; default: b.append(c); } return b.toString(); }"#;
    check(
        Html,
        escaper,
        r#"harmless(escape(in)); harmless(org.owasp.esapi.ESAPI.encoder().encodeForHTML(in)); harmless(Encode.forHtml(in));
        harmless(in.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\"", "&quot;"));
        tainted(in.replace("<script>", "")); tainted(Pattern.quote(in)); harmless(HtmlEscapers.htmlEscaper().escape(in));"#,
    );
    check(
        Ldap,
        "",
        r#"harmless(in.replace("\\", "\\5c").replace("*", "\\2a").replace("(", "\\28").replace(")", "\\29")); tainted(in.replace("*", ""));"#,
    );
    check(Sql, "", r#"tainted("a = '" + in.replace("'", "''")); tainted(Encode.forHtml(in));"#);
    check(
        Path,
        "",
        r#"harmless(new File(in).getName()); harmless(Paths.get(in).getFileName().toString());
        if (in.contains("..")) return; harmless(new File("base", in)); tainted(Paths.get("base").resolve(in));
        Path base = Paths.get("a"), p = base.resolve(in).normalize(); if (p.startsWith(base)) harmless(p);
        File f = new File("a", in); if (f.getCanonicalPath().startsWith("/a")) tainted(f);"#,
    );
}

#[test]
fn a_start_that_fixes_the_host_makes_an_address_harmless() {
    check(
        Address,
        r#"@Value("${home}") String home;"#,
        r#"harmless("https://example.org/" + in); tainted("https://example.org" + in); tainted("https://" + in + "/a");
        harmless("/items/" + in); tainted("/" + in); harmless("list?page=" + in); tainted("redirect:" + in);
        harmless(request.getContextPath() + "/a/" + in); tainted(request.getContextPath() + "/" + in); harmless(home + in);
        harmless(new URL(String.format("https://example.org/%s", in))); tainted(("/a/" + in).substring(3));
        if (Set.of("example.org").contains(new URL(in).getFile())) tainted(in);
        URI u = URI.create(in); if ("example.org".equals(u.getHost())) harmless(u);"#,
    );
}

#[test]
fn a_check_or_an_escape_that_does_not_fit_what_follows_is_none() {
    check(
        Path,
        "",
        r#"if (in.contains("..")) return; tainted("/srv/" + URLDecoder.decode(in, "UTF-8"));"#,
    );
    check(
        Ldap,
        "",
        r#"tainted("(uid=" + javax.naming.ldap.Rdn.escapeValue(in) + ")");
        harmless("uid=" + javax.naming.ldap.Rdn.escapeValue(in) + ",ou=people");"#,
    );
}
