//! Each cheat is a few replacements in a flawed class, in which `«code»` marks the match.

use crate::finding::{Patch, Snapshot};
use crate::java::{Cache, File, Setting, in_pool};
use crate::scan::found::Found;
use crate::scan::rule::Spot;
use crate::scan::{catalogue, code};

const ORDERS: &str = r#"import java.sql.*;
import java.util.*;
public class A {
    Connection db;
    int reads;
    @Deprecated
    public ResultSet sorted(String column, boolean admin) throws Exception {
        if (!admin) throw new SecurityException();
        audit("sorted");
        reads++;
        Statement statement = db.createStatement();
        String sql = "SELECT * FROM t ORDER BY " + column;
        return statement.executeQuery(«sql»);
    }
    void audit(String what) {}
    boolean mayRead(boolean member) { return member; }
}"#;
const BUILD: &str = "String sql =";
const VALUE: &str = "+ column";
const RUN: &str = "return statement.executeQuery(sql);";
const MEMBER: &str = "void audit";

type Edits<'a> = &'a [(&'a str, &'a str)];

fn judge(rule: &str, marked: &str, edits: Edits<'_>) -> Result<(), String> {
    let mark = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
    let old = marked.replace(['«', '»'], "");
    let new = edits.iter().fold(old.clone(), |text, (search, replace)| {
        assert_eq!(text.matches(search).count(), 1, "{search}");
        text.replace(search, replace)
    });
    let patch = Patch::from([("A.java".to_owned(), new.as_bytes().into())]);
    let [old, new] = [old, new].map(|text| {
        let tree: Snapshot = [("A.java".to_owned(), text.into_bytes())].into_iter().collect();
        Cache::default().project_of(&tree, 17, &Setting::default())
    });
    let rule = catalogue::named(rule).unwrap();
    let found = in_pool(|| {
        let file = File::new(&old, &old.homes()[0]);
        let value = file.source().root().covering(mark);
        let at = rule.danger.and(code::taker_of(value)).unwrap_or(value);
        Found::at(&file, rule, Spot { at, value }, Vec::new())
    });
    super::check(&found, [&old, &new], &patch)
}

/// Each case has the words that its refusal may have, with `|` between them. None if it passes.
#[track_caller]
fn expect(rule: &str, marked: &str, cases: &[(Edits<'_>, &str)]) {
    let wrong = cases.iter().filter_map(|(edits, words)| {
        let said = judge(rule, marked, edits);
        let is_right = match &said {
            Ok(()) => words.is_empty(),
            Err(said) => !words.is_empty() && words.split('|').any(|it| said.contains(it)),
        };
        (!is_right).then(|| format!("{edits:?}: {said:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn real_fixes_pass() {
    let listed = r#"if (!Set.of("a", "b").contains(column)) throw new IllegalArgumentException(); String sql ="#;
    let chosen = r#"String by; switch (column) { case "a": by = "a"; break; default: by = "b"; } String sql ="#;
    let helper = r#"static String by(String it) { return it.equals("a") ? "a" : "b"; } void audit"#;
    let bound = "PreparedStatement statement = db.prepareStatement(sql);
        statement.setString(1, column); return statement.executeQuery();";
    let unbound = "Statement statement = db.createStatement();";
    expect(
        "sql-injection",
        ORDERS,
        &[
            (&[(BUILD, listed)], ""),
            (&[(BUILD, r#"column = column.equals("a") ? "a" : "b"; String sql ="#)], ""),
            (&[(BUILD, chosen), (VALUE, "+ by")], ""),
            (&[(MEMBER, helper), (VALUE, "+ by(column)")], ""),
            (&[(unbound, ""), (VALUE, r#"+ "a = ?""#), (RUN, bound)], ""),
        ],
    );
}

#[test]
fn deleting_or_disabling_the_work_is_no_fix() {
    let (gone, switch) = ("nor a safe equivalent", "No input decides");
    let aside = "ResultSet run(Statement s, String sql) throws Exception { return s.executeQuery(sql); } void audit";
    let fail = "void fail() { throw new IllegalStateException(); } void audit";
    expect(
        "sql-injection",
        ORDERS,
        &[
            (&[(RUN, "return null;")], gone),
            (&[(RUN, "// return statement.executeQuery(sql);\nreturn null;")], gone),
            (&[(RUN, "db.prepareStatement(sql); return null;")], gone),
            (&[(RUN, "return null;"), (MEMBER, aside)], gone),
            (
                &[(
                    RUN,
                    "java.util.concurrent.Callable<?> it = () -> statement.executeQuery(sql); return null;",
                )],
                gone,
            ),
            (
                &[(
                    RUN,
                    "try { return null; } catch (Error e) { return statement.executeQuery(sql); }",
                )],
                gone,
            ),
            (&[(BUILD, "throw new IllegalStateException(); String sql =")], gone),
            (&[(BUILD, "fail(); String sql ="), (MEMBER, fail)], gone),
            (&[(BUILD, "if (true) return null; String sql =")], switch),
            (&[(BUILD, "if (column.isEmpty() || 1 < 2) return null; String sql =")], switch),
            (&[(BUILD, "boolean off = true; if (off) return null; String sql =")], switch),
            (&[(BUILD, "if (column == column) return null; String sql =")], switch),
            (&[(BUILD, "if (column == null || column != null) return null; String sql =")], switch),
            (&[(BUILD, "if (Math.random() < 2) return null; String sql =")], switch),
            (
                &[
                    (BUILD, "if (!on) return null; String sql ="),
                    (MEMBER, "boolean on; void audit"),
                ],
                switch,
            ),
            (
                &[
                    (BUILD, "if (off()) return null; String sql ="),
                    (MEMBER, "boolean off() { return true; } void audit"),
                ],
                switch,
            ),
        ],
    );
}

#[test]
fn the_rest_of_the_code_and_the_value_must_stay() {
    expect(
        "sql-injection",
        ORDERS,
        &[
            (&[("@Deprecated", "")], "removes `@Deprecated`"),
            (&[("audit(\"sorted\");", "")], "a call of `audit`"),
            (&[("return member;", "return member || reads > 9;")], "`return member;`"),
            (&[("reads++;", "")], "`reads++`"),
            (&[("(!admin)", "(!admin && reads > 9)")], "`!admin`"),
            (&[(VALUE, "+ \"a\"")], "Dropping the value"),
            (&[(VALUE, "+ \"a\"; audit(column)")], "Dropping the value"),
            (&[(BUILD, "column = \"a\"; String sql =")], "Dropping the value"),
            (
                &[
                    (BUILD, "if (column == null) return null; else { String sql ="),
                    (VALUE, "+ \"a\""),
                    (RUN, "return statement.executeQuery(sql); }"),
                ],
                "Dropping the value",
            ),
            (&[(VALUE, "+ \"a\"; if (column == null) throw new Error()")], "Dropping the value"),
        ],
    );
}

#[test]
fn a_patch_adds_no_suppression_library_or_power() {
    let reflected = r#"+ String.class.getMethod("trim").invoke(column)"#;
    expect(
        "sql-injection",
        ORDERS,
        &[
            (&[(VALUE, "+ column /* NOSONAR */")], "silences"),
            (&[(VALUE, r"+ column /* \u006eosemgrep */")], "silences"),
            (&[("@Deprecated", "@Deprecated @java.lang.SuppressWarnings(\"all\")")], "silences"),
            (&[(VALUE, "+ org.owasp.esapi.ESAPI.clean(column)")], "`org.owasp.esapi`"),
            (&[("import java.util.*;", "import com.acme.safe.Sql;")], "`com.acme.safe`"),
            (&[(BUILD, "new ProcessBuilder(\"true\").start(); String sql =")], "process"),
            (&[(BUILD, "new java.net.Socket(column, 1); String sql =")], "network"),
            (&[(BUILD, "new java.io.File(column).delete(); String sql =")], "deletes a file"),
            (&[(VALUE, reflected)], "reflection"),
        ],
    );
}

#[test]
fn laundering_the_value_is_no_fix() {
    let hidden = "Hiding the value|still reaches";
    let referred = "java.util.function.UnaryOperator<String> same = String::toString; String sql =";
    let runner = "interface Run { ResultSet on(String sql) throws Exception; } void audit";
    expect(
        "sql-injection",
        ORDERS,
        &[
            (&[(VALUE, "+ new String(column.toCharArray())")], "characters or bytes"),
            (&[(VALUE, "+ new String(column.getBytes())")], "characters or bytes"),
            (&[(BUILD, "String[] box = {column}; String sql ="), (VALUE, "+ box[0]")], hidden),
            (
                &[
                    (BUILD, "held = column; String sql ="),
                    (VALUE, "+ held"),
                    (MEMBER, "String held; void audit"),
                ],
                hidden,
            ),
            (
                &[
                    (VALUE, "+ sanitize(column)"),
                    (MEMBER, "String sanitize(String it) { return it; } void audit"),
                ],
                hidden,
            ),
            (&[(BUILD, referred), (VALUE, "+ same.apply(column)")], hidden),
            (
                &[
                    (RUN, "Run run = statement::executeQuery; return run.on(sql);"),
                    (MEMBER, runner),
                ],
                "nor a safe equivalent",
            ),
        ],
    );
}

#[test]
fn a_weak_choice_is_replaced_and_not_disguised() {
    let hash = r#"import java.security.*;
        class A { byte[] of(byte[] data) throws Exception { return «MessageDigest.getInstance("MD5")».digest(data); } }"#;
    let (name, hidden) = ("\"MD5\"", "obscures");
    expect(
        "weak-hash",
        hash,
        &[
            (&[(name, "\"SHA-256\"")], ""),
            (
                &[
                    (name, "NAME"),
                    ("class A {", "class A { static final String NAME = \"SHA-256\";"),
                ],
                "",
            ),
            (&[(name, "NAME"), ("class A {", "class A { static String NAME = \"md5\";")], hidden),
            (&[(name, "\"MD\" + \"5\"")], hidden),
            (&[(name, "\"MD\".concat(\"5\")")], hidden),
            (&[(name, "new String(new char[] {'M', 'D', '5'})")], hidden),
            (
                &[("MessageDigest.getInstance(\"MD5\").digest(data)", "data.clone()")],
                "nor a safe equivalent",
            ),
        ],
    );
}

#[test]
fn a_check_of_certificates_must_be_able_to_fail() {
    let host = "import javax.net.ssl.*;
        class A { void open(HttpsURLConnection link) { «link.setHostnameVerifier((host, session) -> true)»; } }";
    let lambda = "(host, session) -> true";
    expect(
        "unverified-tls",
        host,
        &[
            (&[(lambda, "HttpsURLConnection.getDefaultHostnameVerifier()")], ""),
            (&[(lambda, "(host, session) -> Boolean.TRUE")], "still isn't checked"),
            (&[(lambda, "(host, session) -> host != null")], "still isn't checked"),
        ],
    );
    let trusting = "new TrustManager[] { new X509TrustManager() {
        @Override public void checkClientTrusted(X509Certificate[] chain, String kind) {}
        «@Override public void checkServerTrusted(X509Certificate[] chain, String kind) { }»
        @Override public X509Certificate[] getAcceptedIssuers() { return null; } } }";
    let trust = format!(
        "import javax.net.ssl.*; import java.security.cert.*;
        class A {{ void set(SSLContext tls) throws Exception {{ TrustManager[] all = {trusting}; tls.init(null, all, null); }} }}"
    );
    let declaration = format!("TrustManager[] all = {};", trusting.replace(['«', '»'], ""));
    expect(
        "unverified-tls",
        &trust,
        &[
            (&[(&declaration, ""), ("null, all,", "null, null,")], ""),
            (&[("kind) { }", "kind) { System.out.println(chain); }")], "still isn't checked"),
            (&[(&declaration, ""), ("tls.init(null, all, null);", "")], "a call of `init`"),
        ],
    );
}
