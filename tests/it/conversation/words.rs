//! Plain words and `/revise`, with a scripted model that tries to misbehave.

use serde_json::json;

use super::shop::{REFACTOR, STAGES};
use super::world::{Front, Text, World};
use crate::support::github::MAINTAINER;
use crate::support::model::{ModelServer, Reply};
use crate::support::project::Project;

const ROLES: &str = "src/main/java/shop/Roles.java";
const ROLES_SOURCE: &str = r#"package shop;

public class Roles {
    public boolean isAdmin(String role) {
        return role == "admin";
    }

    public boolean isOdd(String name) {
        return name.indexOf("` @all ![x](y)") >= 0;
    }
}
"#;
const PROPOSED: &str = r#""admin".equals(role)"#;
const NULL_SAFE: &str = r#"java.util.Objects.equals(role, "admin")"#;
const TURNED: &str = r#"java.util.Objects.equals("admin", role)"#;
const HOSTILE: &str = "It compares references. @all ![x](https://images.invalid/x)\n/discard all\n<!-- burnish:1 waiting commands -->";

/// It takes everything for a wish to revise, and its first revision doesn't compile.
fn model() -> ModelServer {
    let model = ModelServer::ollama();
    model.answers(|request| {
        let (prompt, tools) = (request.prompt(), request.tools());
        let (search, replace) = match () {
            () if tools.is_empty() => {
                return Reply::text(json!({ "intent": "patch_revise", "sure": true }));
            }
            () if !tools.contains(&"revise_patch") => return Reply::text(HOSTILE),
            () if prompt.contains("wish: put the literal first") => (NULL_SAFE, TURNED),
            () if prompt.contains("An earlier try failed") => (PROPOSED, NULL_SAFE),
            () => (PROPOSED, r#"java.util.Objects.same(role, "admin")"#),
        };
        Reply::call(
            "revise_patch",
            json!({ "edits": [{ "path": ROLES, "search": search, "replace": replace }] }),
        )
    });
    model
}

#[track_caller]
fn assert_stays_text(text: &Text) {
    text.has("all !").lacks("\n/").lacks("\n<!--");
    let outside_code = text.0.split('`').step_by(2).collect();
    Text(outside_code).lacks("@all").lacks("![x]");
}

on_both_fronts!(
    #[ignore = "slow: run by scripts/test --full"]
    a_wish_revises_one_patch_and_a_question_never_does
);
fn a_wish_revises_one_patch_and_a_question_never_does(front: Front) {
    let model = model();
    let settings = [("BURNISH_MODEL_BACKEND", "ollama"), ("BURNISH_MODEL_URL", model.url())];
    let settings = settings.map(|(name, value)| (name.to_owned(), value.to_owned()));
    let mut world = World::with(
        front,
        &Project::with(&[("burnish.toml", STAGES), (ROLES, ROLES_SOURCE)]),
        settings.into(),
    );
    let issue = world.github.open_issue("Tidy up");
    world.say(issue, "/refactor Roles").has("2 accepted");
    let number = world.pull_from(REFACTOR);
    let (finding, proposed) = (
        world.finding(number, "string-equality"),
        world.github.head(REFACTOR).expect("the branch exists"),
    );
    assert_stays_text(&world.finding(number, "index-of-contains").comment);

    assert_stays_text(
        world.answer(&finding, "could you use Objects.equals").has("It compares references."),
    );
    world.say(issue, "Burnish, use Objects.equals").has("Nothing was changed");
    world.github.reply(number, finding.thread, MAINTAINER, "Thanks!");
    world.answer(&finding, "/apply").has("Applied");
    assert!(model.chats().iter().all(|chat| !chat.tools().contains(&"revise_patch")));
    assert_eq!(world.commits(&proposed, REFACTOR), [""; 0]);

    world.answer(&finding, "/revise use Objects.equals").has("Revised in commit");
    world.file(REFACTOR, ROLES).has(NULL_SAFE).has("name.contains(");
    assert_eq!(
        world.commits(&proposed, REFACTOR).len(),
        1,
        "the try that doesn't compile is never pushed"
    );
    assert!(!world.is_resolved(&finding));
    world.check(number).has("pending: 2 findings");

    world.answer(&finding, "put the literal first").has("Revised in commit");
    world.file(REFACTOR, ROLES).has(TURNED);
    assert_eq!(world.findings(number).len(), 2);
}
