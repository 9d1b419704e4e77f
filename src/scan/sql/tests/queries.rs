//! The ways to put a query together.

use super::{assert_becomes, assert_sends};

#[track_caller]
fn assert_built(building: &str, sent: &str) -> String {
    assert_sends(&format!("{building}\nc.prepareStatement(«q.toString()»).execute();"), sent)
}

#[test]
fn reads_each_way_of_joining_text() {
    for building in [
        r#"String q = "select * from " + TABLE + " where x = '" + a + "' and y = '" + b + "'";"#,
        r#"String q = "select * from t where x = '"; q += a; q = q + "' and y = '" + b + '\'';"#,
        r#"String q = "select * from t where x = '".concat(a).concat("' and y = '").concat(b).concat("'");"#,
        r#"String q = String.format("select * from %s where x = '%s' and y = '%s'", TABLE, a, b);"#,
        r#"String q = "select * from t where x = '%2$s' and y = '%1$s'".formatted(b, a);"#,
        "String q = \"\"\"\n    select * from t \\\n    where x = '%s' and y = '%s'\"\"\".formatted(a, b);",
        r#"String w = " where x = '" + a + "'"; String q = "select * from t" + w + " and y = '" + b + "'";"#,
        r#"StringBuffer q = new StringBuffer("select * from t where x = '").append(a).append("' and y = ");
q.append('\'');
q.append(b);
q.append("'");"#,
    ] {
        assert_built(building, "select * from t where x = ? and y = ? {1=o'x, 2=B}");
    }
}

#[test]
fn binds_the_whole_of_a_literal() {
    assert_built(
        r#"String q = "select '?' from t where x like '%" + a + "%' and y = 'it''s-" + n + b + "'";"#,
        "select '?' from t where x like ? and y = ? {1=%o'x%, 2=it's-7B}",
    );
    assert_built(
        r#"String q = String.format("select 1 from t where x like '%%%s%%'", a);"#,
        "select 1 from t where x like ? {1=%o'x%}",
    );
}

#[test]
fn an_unquoted_string_is_bound_as_a_number_with_its_fraction() {
    let text = assert_built(
        r#"String q = "select 1 from t where id = " + a;"#,
        "select 1 from t where id = ? {1=o'x}",
    );
    assert!(text.contains("(1, a, Types.BIGINT)"), "{text}");
    let text =
        super::case(r#"given.executeQuery(«"select 1 from t where price > " + b»);"#).fixed();
    assert!(text.contains("setBigDecimal(1, ") && text.contains("new BigDecimal(b)"), "{text}");
}

#[test]
fn binds_what_a_value_was_when_it_was_joined() {
    assert_built(
        r#"String q = "select 1 from t where x = '" + a + "' and y = '" + b.toLowerCase() + "'";
a = b = "later";"#,
        "select 1 from t where x = ? and y = ? {1=o'x, 2=b}",
    );
}

#[test]
fn follows_branches_and_loops() {
    assert_built(
        r#"String q;
if (n > 9) q = "select 1 from t where x = '" + a + "'";
else q = "select 1 from t where y = '" + b + "'";"#,
        "select 1 from t where y = ? {1=B}",
    );
    assert_built(
        r#"String q = "select 1 from t where x = '" + a + "'";
if (n == 7) {
    q = "select 1 from t where y = '" + b + "'";
}"#,
        "select 1 from t where y = ? {1=B}",
    );
    assert_built(
        r#"String q = "select 1 from t where 1 = 1" + (n > 9 ? " and x = '" + a + "'" : "") + " and y = '" + b + "'";"#,
        "select 1 from t where 1 = 1 and y = ? {1=B}",
    );
    assert_built(
        r#"StringBuilder q = new StringBuilder("select 1 from t where x in (''");
for (String item : new String[] {a, b}) {
    q.append(", '").append(item).append("'");
}
q.append(")");"#,
        "select 1 from t where x in ('', ?, ?) {1=o'x, 2=B}",
    );
}

#[test]
fn collects_the_values_of_optional_clauses() {
    assert_becomes(
        r#"
StringBuilder sql = new StringBuilder("select 1 from t where 1 = 1");
if (a != null)
    sql.append(" and x = '").append(a).append("'"); // Exact.
try (Statement s = c.createStatement()) {
    s.execute(«sql.toString()»);
}"#,
        r#"
StringBuilder sql = new StringBuilder("select 1 from t where 1 = 1");
List<Object> parameters = new ArrayList<>();
if (a != null) {
    sql.append(" and x = ?"); // Exact.
    parameters.add(a);
}
try (PreparedStatement s = c.prepareStatement(sql.toString())) {
    for (int i = 0; i < parameters.size(); i++) {
        s.setObject(i + 1, parameters.get(i));
    }
    s.execute();
}"#,
    );
}

#[test]
fn renumbers_the_parameters_that_follow() {
    assert_sends(
        r#"
try (PreparedStatement p = c.prepareStatement(«"update t set w = ?, x = '" + a + "' where y = ?"»)) {
    p.setInt(1, n);
    p.setString(2, b);
    p.executeUpdate();
}"#,
        "update t set w = ?, x = ? where y = ? {1=7, 2=o'x, 3=B}",
    );
}

#[test]
fn lets_a_builder_drop_its_last_comma() {
    assert_built(
        r#"StringBuilder q = new StringBuilder("select 1 from t where x in (");
for (String item : new String[] {a, b}) {
    q.append("'");
    q.append(item);
    q.append("',");
}
q.setLength(q.length() - 1);
q.append(")");"#,
        "select 1 from t where x in (?,?) {1=o'x, 2=B}",
    );
}
