//! The code that the stories are about.

use super::world::{Front, World};
use crate::support::project::{assertion, test_class, untidy};

pub const REFACTOR: &str = "burnish/refactor";
pub const LABEL: &str = "src/main/java/shop/Label.java";
pub const LABEL_TEST: &str = "src/test/java/shop/LabelTest.java";
pub const STOCK: &str = "src/main/java/shop/Stock.java";
/// Neither needs a scanner or writes tests.
pub const STAGES: &str = "stages = ['clean-imports', 'static-analysis']\n";

/// Two unused imports, two safe findings and two likely bugs. Tests run all but `isSale`.
pub const LABEL_SOURCE: &str = r#"package shop;

import java.util.Map;
import java.util.Set;

public class Label {
    public boolean isBlank(String text) {
        return text.length() == 0;
    }

    public boolean hasDash(String code) {
        return code.indexOf("-") >= 0;
    }

    public boolean isGift(String kind) {
        return kind == "gift";
    }

    public boolean isSale(String kind) {
        return kind == "sale";
    }
}
"#;

/// Words by which a story knows each finding's comment.
pub const IMPORTS: &str = "unused-import";
pub const IS_EMPTY: &str = "is-empty";
pub const CONTAINS: &str = "index-of-contains";
pub const GIFT: &str = "Label.java:16";
pub const SALE: &str = "Label.java:20";

pub fn label_test() -> String {
    let checks = [("isBlank", "", "a"), ("hasDash", "-", "a"), ("isGift", "gift", "a")].map(
        |(method, yes, no)| {
            assertion(&format!(r#"new Label().{method}("{yes}") && !new Label().{method}("{no}")"#))
        },
    );
    test_class("LabelTest", &checks.concat())
}

/// `Label` with one more method, which no test runs, and which has a safe finding.
pub fn label_with(method: &str) -> String {
    let added = format!(
        "\n    public boolean {method}(String note) {{\n        return note.length() == 0;\n    }}\n}}\n"
    );
    LABEL_SOURCE.strip_suffix("}\n").unwrap_or_default().to_owned() + &added
}

/// `Cart` and `Stock`, which have an unused import each, and `Label`.
pub fn shop(front: Front, settings: &str) -> World {
    let (config, test, stock) =
        (format!("{STAGES}{settings}"), label_test(), untidy("Stock", "Map"));
    World::new(
        front,
        &[("burnish.toml", &config), (LABEL, LABEL_SOURCE), (LABEL_TEST, &test), (STOCK, &stock)],
    )
}

/// Lets the schedule strike, and waits for the run.
pub fn nightly(world: &mut World) {
    let event = world.github.schedule_event();
    world.send(&event);
    world.settle();
}

/// Picks the request by which a status comment comes to say `words`.
pub fn status_says(words: &'static str) -> impl FnMut(&str, &[u8]) -> bool + Send + 'static {
    move |operation, body| {
        operation.contains("/update-") && String::from_utf8_lossy(body).contains(words)
    }
}

/// Picks the push that moves one of Burnish's branches.
pub fn pushes_a_branch(operation: &str, body: &[u8]) -> bool {
    operation == "git/push" && String::from_utf8_lossy(body).contains("refs/heads/burnish/")
}
