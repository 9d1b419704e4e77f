//! JPA and Spring.

use crate::scan::sql::reasons::{ATTRIBUTE, MIXED};
use crate::scan::testing::Case;

macro_rules! outline {
    ($path:literal) => {
        include_str!(concat!("../../../../tests/cases/scan/library/", $path, ".java"))
    };
}

const LIBRARY: [&str; 7] = [
    outline!("javax/persistence/EntityManager"),
    outline!("javax/persistence/Query"),
    outline!("javax/persistence/TypedQuery"),
    outline!("org/springframework/jdbc/core/JdbcTemplate"),
    outline!("org/springframework/jdbc/core/namedparam/NamedParameterJdbcTemplate"),
    outline!("org/springframework/jdbc/core/namedparam/MapSqlParameterSource"),
    "class User { Integer id; String name; Thread.State state; }",
];

fn case(body: &str) -> Case {
    let text = format!(
        "import javax.persistence.*;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

public class App {{
    EntityManager em;
    JdbcTemplate jdbc;
    NamedParameterJdbcTemplate named;

    public void run(String a, String b, java.util.Map<String, String> map) {{
        {body}
    }}
}}
"
    );
    let rule = if body.contains("createQuery") { "jpql-injection" } else { "sql-injection" };
    LIBRARY.into_iter().fold(Case::new(rule, &text), Case::beside)
}

#[track_caller]
fn assert_patched(pairs: &[(&str, &str)]) {
    for (body, wanted) in pairs {
        let text = case(body).fixed();
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn sets_parameters_in_the_style_of_the_entity_query() {
    assert_patched(&[
        (
            r#"Query q = em.createQuery(«"from User u where u.name like '%" + a + "%'"»);"#,
            "like :a\");\n        q.setParameter(\"a\", \"%\" + a + \"%\");",
        ),
        (
            r#"em.createQuery(«"from User u where u.id = ?1 and u.name = '" + a + "'"»).setParameter(1, 5);"#,
            r#"u.name = ?2").setParameter(2, a).setParameter(1, 5);"#,
        ),
        (
            r#"em.createQuery(«"from User u where u.name = :a and u.id = " + a»).getResultList();"#,
            r#"u.id = :a2").setParameter("a2", a == null ? null : Integer.valueOf(a)).getResultList();"#,
        ),
        (
            r#"String q = "from User u";
        if (a != null) q += " where u.name = '" + a + "'";
        em.createQuery(«q», User.class).getResultList();"#,
            "TypedQuery<User> query = em.createQuery(q, User.class);",
        ),
    ]);
    let enumerated = case(r#"em.createQuery(«"from User u where u.state = '" + a + "'"»);"#);
    assert_eq!(enumerated.declined().reason, ATTRIBUTE.reason);
}

#[test]
fn passes_values_to_a_template() {
    assert_patched(&[
        (r#"jdbc.update(«"update t set x = '" + a + "' where y = ?"», b);"#, r#"y = ?", a, b);"#),
        (r#"jdbc.queryForObject(«"select '" + a + "'"», String.class);"#, "String.class, a);"),
        (
            r#"jdbc.queryForObject(«"select ?, '" + a + "'"», new Object[] {b}, String.class);"#,
            "new Object[] {b, a}, String.class);",
        ),
        (
            r#"jdbc.execute(«"delete from t where x = '" + a + "'"»);"#,
            r#"update("delete from t where x = ?", a);"#,
        ),
        (
            r#"jdbc.batchUpdate(«"delete from t where x = '" + a + "'"»);"#,
            "singletonList(new Object[] {a}));",
        ),
        (
            r#"named.update(«"delete from t where y = :y and x = '" + a + "'"», map);"#,
            r#"x = :a", new MapSqlParameterSource(map).addValue("a", a));"#,
        ),
    ]);
    let spread = case(
        r#"jdbc.update(«"update t set x = '" + a + "' where y = ?"», map.values().toArray());"#,
    );
    assert_eq!(spread.declined().reason, MIXED.reason);
}
