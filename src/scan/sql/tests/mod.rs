mod declining;
mod libraries;
mod queries;
mod statements;

use crate::scan::testing::Case;

const DATABASE: &str = include_str!("../../../../tests/java/RecordingDatabase.java");

/// `body` is that of a public method, which `main` calls with `a` = `o'x`, `b` = `B` and `n` = 7.
fn case(body: &str) -> Case {
    let body = body.trim().replace('\n', "\n        ");
    let text = format!(
        "import java.sql.*;

public class App {{
    static final String TABLE = \"t\";

    public static void run(Connection c, Statement given, String a, String b, int n) throws Exception {{
        {body}
    }}

    static void show(Statement shown, String text) throws SQLException {{
        shown.getResultSet();
        System.out.println(text);
    }}

    public static void main(String[] arguments) throws Exception {{
        Connection c = RecordingDatabase.connect();
        run(c, c.createStatement(), \"o'x\", \"B\", 7);
    }}
}}
"
    );
    Case::new("sql-injection", &text).beside(DATABASE)
}

/// What reaches the database once `body` is patched. Gives the patched file.
#[track_caller]
fn assert_sends(body: &str, sent: &str) -> String {
    let (text, printed) = case(body).fixed_and_run();
    assert_eq!(printed.trim(), sent, "{text}");
    text
}

#[track_caller]
fn assert_becomes(body: &str, patched: &str) {
    let text = case(body).fixed();
    let wanted = format!("{{\n        {}\n    }}", patched.trim().replace('\n', "\n        "));
    assert!(text.contains(&wanted), "{text}");
}
