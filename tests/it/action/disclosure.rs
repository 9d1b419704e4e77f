//! What a pull request, a job's log and code scanning say of a vulnerability.

use super::{act, act_with, shop};
use crate::support::github::{Options, StandIn};

pub const STAFF: &str = "package shop;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

public class Staff {
    public int dismiss(Connection connection, String login) throws SQLException {
        String sql = \"DELETE FROM staff WHERE login = '\" + login + \"'\";
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    public void drop(Connection connection, String table) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(\"DROP TABLE \" + table);
        }
    }
}
";

fn staff(settings: &str) -> StandIn {
    let config = format!("stages = ['scan']\n{settings}");
    shop(&[("src/main/java/shop/Staff.java", STAFF), ("burnish.toml", &config)], Options::default())
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_private_repository_sees_the_way_of_the_value_and_gets_an_upload_when_asked() {
    let github = staff("");
    let upload = [("BURNISH_UPLOAD_SARIF", "true")];
    act_with(&github, &github.dispatch_event(), &upload).gives("published");

    let pull = github.pull_request(1);
    assert_eq!(pull.title, "Pass a query's values as parameters");
    let [comment] = pull.inline_comments()[..] else { panic!("not one comment") };
    for part in
        ["**From source to sink:**\n1. `Staff.java:8`", "`scan/sql-injection`, CWE-89", "A rescan"]
    {
        assert!(comment.body.contains(part), "{}", comment.body);
    }
    let [upload] = &github.sarif_uploads()[..] else { panic!("not one upload") };
    assert_eq!(
        (&*upload.reference, Some(&upload.commit)),
        ("refs/heads/main", github.head("main").as_ref())
    );
    assert_eq!(upload.sarif["runs"][0]["results"].as_array().unwrap().len(), 2);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_public_repository_gets_a_neutral_title_and_no_word_of_what_is_still_open() {
    let github = staff("");
    github.make_public();
    let log = act(&github, &github.dispatch_event()).gives("published").ran;

    let pull = github.pull_request(1);
    assert_eq!(pull.title, "Harden Staff");
    let message = github.git(&["log", "-1", "--format=%B", "burnish/fixes"]);
    assert!(message.starts_with("Harden Staff\n") && !message.contains("Path: "), "{message}");
    assert!(!pull.inline_comments()[0].body.contains("source to sink"));
    for text in [&pull.body, &log.stdout, &log.stderr] {
        assert!(!text.contains("Staff.java:17") && !text.contains("DROP"), "{text}");
    }
    assert!(github.sarif_uploads().is_empty());
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn vulnerabilities_can_go_to_code_scanning_alone() {
    let github = staff("scan.vulnerabilities = 'code-scanning'");
    act(&github, &github.dispatch_event()).gives("nothing-to-do");
    assert!(github.pull_requests().is_empty() && github.head("burnish/fixes").is_none());
    assert_eq!(github.sarif_uploads().len(), 1);
}
