//! Code that finds its collaborators through JNDI, and keeps its state in static fields.

use super::run;
use crate::support::project::Project;

const STOCK: &str = r#"package shop;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

public class Stock {
    private static boolean ready;
    private static DataSource source;

    public Stock() throws NamingException {
        if (!ready) {
            source = (DataSource) new InitialContext().lookup("java:comp/env/jdbc/shop");
            ready = true;
        }
    }

    public int count(String item) throws SQLException {
        if (Options.isClosed()) {
            return -1;
        }
        Connection connection = source.getConnection();
        PreparedStatement query = connection.prepareStatement("select n from stock where item = ?");
        query.setString(1, item);
        ResultSet rows = query.executeQuery();
        int count = rows.next() ? rows.getInt("n") : 0;
        connection.close();
        return count;
    }
}
"#;

const OPTIONS: &str = "package shop;

public final class Options {
    private static boolean closed;

    private Options() {}

    public static boolean isClosed() {
        return closed;
    }

    public static void setClosed(boolean value) {
        closed = value;
    }
}
";

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_class_that_keeps_what_it_looks_up_gets_tests_that_pass_in_any_order() {
    let project = Project::with(&[
        ("src/main/java/shop/Stock.java", STOCK),
        ("src/main/java/shop/Options.java", OPTIONS),
    ]);

    let document = run(&project, &["--stages=coverage", "--json"]).json();

    let scores = document["coverage"]["new_tests"].as_array().unwrap();
    let score = scores.iter().find(|it| it["class"] == "shop.Stock").expect("Stock has tests");
    assert_eq!(score["lines"]["after"], score["lines"]["of"], "{document:#}");
    let test = project.git(&["show", "burnish/refactor:src/test/java/shop/StockTest.java"]);
    for part in [
        r#"lookup("java:comp/env/jdbc/shop")).thenReturn(dataSource)"#,
        "System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);",
        "Options.setClosed(originalClosed);",
    ] {
        assert!(test.contains(part), "{part} is not in\n{test}");
    }
}
