mod defences;

use std::sync::Arc;

use super::Danger::{self, *};
use super::{Judgement, judge, texts};
use crate::finding::Snapshot;
use crate::java::syntax::{Kind, Node};
use crate::java::{Cache, File, Properties, Setting, in_pool};

const IMPORTS: &str = "import java.util.*; import java.util.regex.*; import java.io.*; \
    import java.net.*; import java.nio.file.*; import javax.servlet.http.*;";

/// Asks about the argument of each call of `tainted`, `harmless`, `unknown` or `sink`.
fn ask<T: Send>(
    files: &[&str],
    question: impl for<'a> Fn(&File<'a>, &str, Node<'a>) -> T + Sync,
) -> Vec<T> {
    let mut tree = Snapshot::default();
    for (index, text) in files.iter().enumerate() {
        let bytes = Arc::from(format!("{IMPORTS}{text}").as_bytes());
        tree.apply(&[(format!("F{index}.java"), bytes)].into());
    }
    let properties =
        Arc::new(Properties::new(vec![b"digest=MD5\nhome=https://example.org/".to_vec()]));
    let project =
        Cache::default().project_of(&tree, 21, &Setting { properties, ..Setting::default() });
    assert_eq!(project.homes().len(), files.len(), "a file doesn't parse");
    in_pool(|| {
        let mut answers = Vec::new();
        for home in project.homes() {
            let file = File::new(&project, home);
            for call in file.nodes(Kind::MethodInvocation) {
                if let Some(name @ ("tainted" | "harmless" | "unknown" | "sink")) = call.name() {
                    answers.push(question(&file, name, call.arguments().next().unwrap()));
                }
            }
        }
        assert!(!answers.is_empty());
        answers
    })
}

#[track_caller]
fn check_files(danger: Danger, files: &[&str]) {
    let wrong = ask(files, |file, expected, value| {
        let judgement = judge(file, value, danger);
        let line = &file.source().text()[file.source().line_at(value.start())];
        let is_right = format!("{judgement:?}").to_lowercase().starts_with(expected);
        (!is_right).then(|| {
            format!("{expected}({}) is {judgement:?}\n    in {}", value.text(), line.trim())
        })
    });
    let wrong: Vec<_> = wrong.into_iter().flatten().collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Each line of `bodies` is a method of its own, in which `in` is outside text.
#[track_caller]
fn check(danger: Danger, members: &str, bodies: &str) {
    let methods = bodies.lines().enumerate().map(|(index, body)| {
        format!("void m{index}(HttpServletRequest request, boolean flag) {{ String in = request.getParameter(\"q\");\n{body}\n}}\n")
    });
    let methods: String = methods.collect();
    check_files(danger, &[&format!("class Page extends HttpServlet {{ {members}\n{methods} }}")]);
}

#[test]
fn only_branches_that_can_run_count() {
    check(
        Sql,
        "",
        r#"int size = 3; harmless(size * 2 > 5 ? "a" : in); tainted(size / 2 == 1 ? in : "a");
        double half = 1; tainted(half / 2 > 0 ? in : "a");
        String s = in; if ("on".length() == 2) s = "x"; harmless(s);
        String s = "a"; switch ("xyz".charAt(1)) { case 'x': s = in; break; case 'y': break; default: s = in; } harmless(s);
        String s = "a"; switch (1) { case 1: s = "b"; case 2: s = in; } tainted(s);
        harmless(switch (in) { case "a", "b" -> in; default -> "c"; });
        String s = "a"; for (int i = 0; i < 5; i++) { if (i == 3) s = in; } tainted(s);
        String a = "", b = ""; while (flag) { tainted(a); a = b; b = in; }
        String s = "a"; out: for (;;) { do { s = in; if (flag) break out; s = "b"; } while (flag); } tainted(s);
        String s = "a"; try { s = in; work(); s = "b"; } catch (Exception e) { tainted(s); } finally { tainted(s); }
        String s = "a"; for (;;) { try { break; } finally { s = in; } } tainted(s);
        String s = flag ? null : "a"; tainted("a".equals(s) ? "b" : in);
        int n = 0; n++; tainted(n++ == 1 ? in : "a");
        Object o = in; if (o instanceof String s) tainted(s);"#,
    );
}

#[test]
fn types_that_hold_no_text_are_clean() {
    check(
        Sql,
        "enum Order { UP }",
        r#"harmless("id=" + Integer.parseInt(in) + UUID.fromString(in) + Order.valueOf(in).name());
        Long.parseLong(in); harmless(in);
        tainted("" + in.charAt(0)); tainted("" + (char) new StringReader(in).read());
        harmless(String.format("%d %s", in.length(), "a")); tainted("%2$s".formatted(1, in));
        unknown(Library.fetch()); tainted(Library.change(in)); unknown(request.getSession().getAttribute(in));"#,
    );
}

#[test]
fn containers_keep_their_elements_apart() {
    check(
        Sql,
        "void fill(List<String> all, String s) { all.add(0, s); }",
        r#"List<String> l = new ArrayList<>(); l.add(in); l.add("a"); harmless(l.get(1)); tainted(l.get(0)); l.remove(0); harmless(l);
        List<String> l = new ArrayList<>(); l.add("a"); fill(l, in); tainted(l.get(0)); harmless(l.get(1));
        List<String> l = new ArrayList<>(); l.add("a"); l.add(in); Collections.reverse(l); tainted(l.get(0));
        List<String> l = new ArrayList<>(); if (flag) l.add(in); l.add("a"); tainted(l.get(0));
        List<String> l = new ArrayList<>(); l.add("a"); Library.change(l); unknown(l.get(0));
        Map<String, String> m = new HashMap<>(); m.put("a", in); m.put("b", "x"); harmless(m.get("b")); tainted(m.get("a")); m.put(in, in); tainted(m.get("b"));
        String[] a = {"x", in}; harmless(a[0]); String[] b = a; b[0] = in; tainted(a[0]);
        String[] a = "x y".split(" "); String[] b = a; b[0] = in; tainted(a[0]);
        StringBuilder b = new StringBuilder("a"); harmless(b); StringBuilder c = b.append(1); c.append(in); tainted(b.toString());
        byte[] b = new byte[99]; request.getInputStream().read(b); tainted(new String(b));
        StringBuilder b = new StringBuilder(); List.of(in).forEach(it -> b.append(it)); tainted(b);
        StringBuilder b = new StringBuilder(); Runnable r = () -> unknown(b); b.append(in); r.run();
        StringJoiner j = new StringJoiner(","); j.add("a"); harmless(j.toString()); j.add(in); tainted(j.toString());
        new Thread() { public void run() { tainted(in); } };
        for (Cookie c : request.getCookies()) tainted(c.getValue());"#,
    );
}

#[test]
fn follows_objects_implementations_and_recursion() {
    let members = r#"interface Step { String on(String s); }
        static class Same implements Step { public String on(String s) { return s; } }
        static class Fixed implements Step { public String on(String s) { return "a"; } }
        interface Hook { String on(); } static class Quiet implements Hook { public String on() { return ""; } }
        Hook hook() { return () -> Library.fetch(); }
        static class Pair { String a, b = "b"; Pair(String a) { this.a = a; } String a() { return a; } }
        record Box(String content) {}
        String again(String s, int n) { return n > 0 ? again(s, n - 1) : s; }"#;
    check(
        Sql,
        members,
        r#"Step step = Library.fetch(); tainted(step.on(in)); harmless(step.on("a")); Step known = new Fixed(); harmless(known.on(in)); unknown(hook().on());
        Pair p = new Pair(in); tainted(p.a()); harmless(p.b); harmless(new Pair("a").a());
        tainted(new Box(in).content()); tainted(again(in, in.length()));"#,
    );
}

#[test]
fn callers_and_writes_decide_parameters_and_fields() {
    let store = r#"class Store { private String last = "a", table = "t", a = "", b = "";
        public void run(String sql) { harmless(sql); }
        public void unused(String sql) { unknown(sql); }
        public void find(String name) { tainted("where " + name); harmless("from " + table); }
        void inner(String name) { harmless("where " + name); }
        void keep(String text) { last = text; a = b; b = a + last; }
        private final ByteArrayOutputStream log = new ByteArrayOutputStream();
        void note() { log.write(last.getBytes()); } void show() { tainted(log.toString()); }
        void later() { tainted(last); tainted(a); } }"#;
    let page = r#"class Page { void get(HttpServletRequest r, Store s) { s.run("a"); s.inner("b"); s.keep(r.getHeader("h")); } }"#;
    check_files(Sql, &[store, page]);
    check_files(Log, &[r#"class A { public void f(String s) { unknown("a" + s); } }"#]);
}

#[test]
fn knows_the_frameworks_sources() {
    let spring = r#"class Form { private String name; String getName() { return name; } }
        class Api { @GetMapping void a(@RequestParam("q") String q, Form form, long id, Principal user) {
            tainted(q); tainted(form.getName()); harmless("" + id); unknown(user.getName()); }
        @GET void b(@QueryParam("q") List<String> q) { tainted(q.get(0)); } }"#;
    let struts = r#"class Base extends ActionSupport {}
        class Ping extends Base { private String host; private String tool = "ping";
        public void setHost(String host) { this.host = host; } public String getHost() { return host; }
        void run() { tainted(getHost()); harmless(tool); if (host.matches("[a-z.]+")) harmless(getHost()); } }"#;
    check_files(Command, &[spring, struts]);
    let archive = "class A { void f(java.util.zip.ZipEntry e) { tainted(e.getName()); harmless(new File(e.getName()).getName()); } }";
    check_files(ArchivePath, &[archive]);
    check_files(
        Objects,
        &["class A { void f(Socket s) { tainted(new BufferedInputStream(s.getInputStream())); } }"],
    );
}

#[test]
fn a_trace_leads_from_the_source_to_the_sink() {
    let store = "class Store {\npublic void find(String name) {\nString sql = \"a \" + name + \" b\";\nsink(sql); } }";
    let page = "class Page { void get(HttpServletRequest r, Store s) {\nString q = r.getParameter(\"q\");\ns.find(q); } }";
    let found = ask(&[store, page], |file, _, value| judge(file, value, Sql));
    let [Judgement::Tainted(trace)] = &found[..] else { panic!("{found:?}") };
    let lines: Vec<_> =
        trace.iter().map(|it| format!("{}:{} {}", it.path, it.line, it.message)).collect();
    assert_eq!(
        lines,
        [
            "F1.java:2 `r.getParameter(\"q\")` comes from the request.",
            "F1.java:3 It is passed on in `s.find(q)`.",
            "F0.java:3 It is joined with other text in `\"a \" + name + \" b\"`.",
            "F0.java:4 It reaches `sink(sql)`.",
        ]
    );
}

#[test]
fn texts_come_from_constants_callers_and_settings() {
    let code = r#"class A { @Value("${cipher:DES}") String cipher;
        private void hash(String name) { sink(name); }
        void f(Properties all, boolean flag, String other) { hash("SHA-1"); hash("sha-" + 256);
            sink(all.getProperty("digest", "SHA-512")); sink(all.getProperty("none", "RC4")); sink(cipher);
            sink((flag ? "aes" : "des").toUpperCase() + "/ECB"); sink(all.getProperty("none")); sink(other); } }"#;
    let found =
        ask(&[code], |file, _, value| texts(file, value).map_or("?".to_owned(), |it| it.join(" ")));
    assert_eq!(found, ["SHA-1 sha-256", "MD5", "RC4", "DES", "AES/ECB DES/ECB", "?", "?"]);
}

#[test]
fn code_that_is_too_much_to_follow_is_never_called_harmless() {
    let loops = "for (int i = 0; i < 9; i++) { ".repeat(20);
    let code = format!(
        "class A {{ void f() {{ String s = \"a\"; {loops} s += i; {} unknown(s); }} }}",
        "}".repeat(20)
    );
    check_files(Sql, &[&code]);
}
