//! The ways to come by a `Statement`.

use super::{assert_becomes, assert_sends};

#[test]
fn prepares_where_the_statement_was_created() {
    assert_becomes(
        r#"
Statement s = null;
try {
    s = c.createStatement();
    s.executeUpdate(«"insert into t values ('" + a + "')"», Statement.RETURN_GENERATED_KEYS);
} finally {
    if (s != null) s.close();
}"#,
        r#"
PreparedStatement s = null;
try {
    s = c.prepareStatement("insert into t values (?)", Statement.RETURN_GENERATED_KEYS);
    s.setString(1, a);
    s.executeUpdate();
} finally {
    if (s != null) s.close();
}"#,
    );
}

#[test]
fn splits_a_header_that_also_runs_the_query() {
    assert_becomes(
        r#"
try (Statement s = c.createStatement(); ResultSet r = s.executeQuery(«"select '" + a + "'"»)) {
    r.next();
}"#,
        r#"
try (PreparedStatement s = c.prepareStatement("select ?")) {
    s.setString(1, a);
    try (ResultSet r = s.executeQuery()) {
        r.next();
    }
}"#,
    );
}

#[test]
fn moves_the_query_out_of_a_batch_loop() {
    assert_sends(
        r#"
try (Statement s = c.createStatement()) {
    for (String item : new String[] {a, b}) {
        String sql = "insert into t values ('" + item + "')";
        s.addBatch(«sql»);
    }
    s.executeBatch();
}"#,
        "insert into t values (?) {1=o'x}\ninsert into t values (?) {1=B}",
    );
}

#[test]
fn prepares_later_if_the_query_is_built_later() {
    let building = r#"String sql = "select 1";
sql += " where x = '" + a + "'";
s.executeQuery(«sql»).next();"#;
    for body in [
        format!("Statement s = c.createStatement();\n{building}"),
        format!("try (Statement s = c.createStatement()) {{\n{building}\n}} finally {{\n}}"),
    ] {
        let text = assert_sends(&body, "select 1 where x = ? {1=o'x}");
        assert!(!text.contains("s = c.createStatement"), "{text}");
    }
}

#[test]
fn borrows_the_connection_of_a_statement_that_is_handed_in() {
    assert_becomes(
        r#"
String sql = "select 1 where x = '" + a + "'";
given.setMaxRows(n);
given.execute(«sql»);
show(given, sql);
given.close();"#,
        r#"
String sql = "select 1 where x = ?";
given.setMaxRows(n);
try (PreparedStatement prepared = given.getConnection().prepareStatement(sql)) {
    prepared.setMaxRows(given.getMaxRows());
    prepared.setString(1, a);
    prepared.execute();
    show(prepared, sql);
}
given.close();"#,
    );
}

#[test]
fn leaves_a_statement_and_a_variable_to_their_other_queries() {
    assert_sends(
        r#"
Statement s = c.createStatement();
String sql = "select 1 where x = '" + a + "'";
ResultSet r = s.executeQuery(«sql»);
boolean found = r.next();
sql = "select " + found;
s.execute(sql);"#,
        "select 1 where x = ? {1=o'x}\nselect false",
    );
}

#[test]
fn keeps_open_a_result_set_that_outlives_its_block() {
    let text = assert_sends(
        r#"
ResultSet r = null;
if (n > 0) {
    r = given.executeQuery(«"select '" + a + "'"»);
}
r.next();"#,
        "select ? {1=o'x}",
    );
    assert!(text.contains("prepared.closeOnCompletion();"), "{text}");
}

#[test]
fn builds_the_query_before_the_try_that_held_it() {
    assert_becomes(
        r#"
try (Statement s = c.createStatement()) {
    // All of them.
    String sql = "select 1";
    sql += " where x = '" + a.trim() + "'";
    s.executeQuery(«sql»).next();
}"#,
        r#"
// All of them.
String sql = "select 1";
String x = a.trim();
sql += " where x = ?";
try (PreparedStatement s = c.prepareStatement(sql)) {
    s.setString(1, x);
    s.executeQuery().next();
}"#,
    );
    assert_sends(
        r#"
try (Statement s = c.createStatement()) {
    String sql = "select '" + b.toLowerCase() + "'";
    s.executeQuery(«sql»).next();
}"#,
        "select ? {1=b}",
    );
}
