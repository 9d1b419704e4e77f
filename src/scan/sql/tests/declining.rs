//! What no placeholder can repair, and what is no query.

use super::case;
use crate::scan::sql::reasons::*;

#[test]
fn says_why_a_text_is_no_value() {
    for (query, reason) in [
        (r#""select 1 from " + a"#, IDENTIFIER),
        (r#""select 1 from t_" + a + " where 1 = 1""#, IDENTIFIER),
        (r#""select \"" + a + "\" from t""#, IDENTIFIER),
        (r#""select 1 from t order by x, " + a"#, ORDERING),
        (r#""{call " + a + "}""#, PROCEDURE),
        (r#""select 1 -- x = '" + a + "'""#, COMMENT),
        (r#""select 1 from t where x in (" + a + ")""#, LIST),
        (r#""select 1 from t where name = " + a"#, OWN_QUOTES),
        (r#""select now() - interval '" + a + "' day""#, TYPED_LITERAL),
        (r#""create user u password = '" + a + "'""#, NO_PARAMETERS),
        (r#""delete from u; delete from t where x = '" + a + "'""#, NO_PARAMETERS),
        (r#""select 1 from t where x = '" + a"#, UNBALANCED),
        (r#""select '" + a.replace("'", "\\'") + "'""#, ESCAPED),
        (r#""select 1 where x in ('" + String.join("','", a, b) + "')""#, LIST),
        ("c.getCatalog()", WHOLE),
    ] {
        let declined = case(&format!("given.executeQuery(«{query}»);")).declined();
        assert_eq!(declined.reason, reason.reason, "{query}");
    }
}

#[test]
fn leaves_code_that_a_patch_would_break() {
    for (body, reason) in [
        (r#"String q = "select '" + a + "'"; given.executeQuery(«q»); given.execute(q);"#, REUSED),
        (
            r#"StringBuilder q = new StringBuilder("select '" + a + "'"); q.reverse(); given.executeQuery(«q.toString()»);"#,
            REUSED,
        ),
        (
            r#"String q = "select 1"; while (n-- > 0) { q += ", '" + a + "'"; given.executeQuery(«q»); }"#,
            TANGLED,
        ),
        (
            r#"String w = ", '" + a + "'"; String q = "select 1"; if (n > 0) q += w; given.executeQuery(«q»);"#,
            TANGLED,
        ),
        (
            r#"StringBuilder q = new StringBuilder("select "); q.insert(0, b); q.append("'" + a + "'"); given.executeQuery(«q.toString()»);"#,
            REUSED,
        ),
        (
            r#"StringBuilder q = new StringBuilder("select 1 from t where 0 = 1");
            for (String t : a.split(",")) {
                String clause = " or x = '" + t + "'";
                if (t.isEmpty()) continue;
                q.append(clause);
            }
            given.executeQuery(«q.toString()»);"#,
            TANGLED,
        ),
        (r#"given.addBatch(«"insert into t values ('" + a + "')"»);"#, STATEMENT_SHARED),
        (r#"given.execute(«"select '" + a + "'"»);"#, STATEMENT_SHARED),
        (r#"if (n > 0 && given.execute(«"select '" + a + "'"»)) return;"#, NO_ROOM),
        (
            r#"PreparedStatement p = c.prepareStatement(«"select '" + a + "', ?"»); p.setInt(n, n);"#,
            MIXED,
        ),
    ] {
        assert_eq!(case(body).declined().reason, reason.reason, "{body}");
    }
}

#[test]
fn knows_a_call_that_runs_no_query() {
    for body in [
        "java.util.concurrent.Executor pool = null; pool.execute(«() -> a.trim()»);",
        "class Shell { void executeQuery(String it) {} } new Shell().executeQuery(«a»);",
        "org.example.Client client = null; client.execute(«a»);",
    ] {
        assert_eq!(case(body).seen(), None, "{body}");
    }
}
