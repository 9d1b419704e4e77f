//! Event payloads: GitHub's published examples, with this repository's facts put in.

use serde_json::{Value, json};

use super::git::NO_COMMIT;
use super::published::{EVENTS, overlay};
use super::state::{Push, State, user_json};
use super::{MAINTAINER, StandIn, conversation, pulls};

#[derive(Debug, Clone)]
pub struct Event {
    pub name: &'static str,
    pub payload: Value,
    /// The runner's `GITHUB_REF`, `GITHUB_SHA` and `GITHUB_ACTOR`.
    pub reference: String,
    pub commit: String,
    pub actor: String,
}

impl StandIn {
    /// The latest push to `branch`, whoever made it. For `main` at first, that is its creation.
    pub fn push_event(&self, branch: &str) -> Event {
        let state = self.state();
        let reference = format!("refs/heads/{branch}");
        let push = state.pushes.iter().rfind(|push| push.reference == reference);
        let Push { user, before, after, .. } = push.expect("the branch was pushed");
        let (created, deleted) = (before == NO_COMMIT, after == NO_COMMIT);
        let range = if created { format!("{after}^!") } else { format!("{before}..{after}") };
        let ids = if deleted { String::new() } else { state.git.run(&["rev-list", &range]) };
        let commits: Vec<_> = ids.lines().rev().map(|id| commit_json(&state, id)).collect();
        let facts = json!({
            "ref": reference, "before": before, "after": after,
            "created": created, "deleted": deleted,
            "forced": !created && !deleted && !state.git.is_ancestor(before, after),
            "commits": commits,
            "head_commit": (!deleted).then(|| commit_json(&state, after)),
            "pusher": { "name": user },
        });
        let event = on_main(&state, "push", user, facts);
        // A deletion's workflow runs on the default branch.
        if deleted { event } else { Event { reference, commit: after.clone(), ..event } }
    }

    /// The latest comment in a pull request's conversation, whoever wrote it.
    pub fn comment_event(&self, number: u64) -> Event {
        let pull = self.pull_request(number);
        let comment = pull.conversation.last().expect("there is a comment");
        let state = self.state();
        let described = pulls::json(&state, &pull);
        let mut issue = json!({
            "pull_request": { "url": described["url"], "html_url": described["html_url"] },
        });
        for key in ["number", "title", "body", "state", "user", "html_url"] {
            issue[key] = described[key].clone();
        }
        let facts =
            json!({ "action": "created", "issue": issue, "comment": conversation::json(comment) });
        on_main(&state, "issue_comment", &comment.author, facts)
    }

    pub fn dispatch_event(&self) -> Event {
        let facts = json!({ "ref": "refs/heads/main", "inputs": null });
        on_main(&self.state(), "workflow_dispatch", MAINTAINER, facts)
    }

    /// A schedule is no webhook, so it has no example. Only `schedule` is sure to be there.
    pub fn schedule_event(&self) -> Event {
        Event {
            name: "schedule",
            payload: json!({ "schedule": "0 3 * * 1" }),
            ..self.dispatch_event()
        }
    }
}

fn on_main(state: &State, name: &'static str, actor: &str, mut facts: Value) -> Event {
    let kind = EVENTS.as_array().into_iter().flatten().find(|kind| kind["name"] == name);
    let examples = kind.and_then(|kind| kind["examples"].as_array()).into_iter().flatten();
    let fitting = examples.filter(|example| example["action"] == facts["action"]);
    // A push with commits shows what one looks like.
    let example = fitting.min_by_key(|it| it["commits"][0].is_null()).expect("there is an example");
    facts["repository"] = state.repository_json();
    facts["sender"] = user_json(actor);
    Event {
        name,
        payload: overlay(example, facts),
        reference: "refs/heads/main".to_owned(),
        commit: state.git.head("main").expect("main exists"),
        actor: actor.to_owned(),
    }
}

fn commit_json(state: &State, id: &str) -> Value {
    let shown = state.git.run(&["show", "-s", "--format=%T%n%an%n%ae%n%cn%n%ce%n%B", id]);
    let fields: Vec<_> = shown.splitn(6, '\n').collect();
    let person = |name, email| json!({ "name": name, "email": email, "username": name });
    let paths = |kind: &str| -> Vec<String> {
        let filter = format!("--diff-filter={kind}");
        let listing =
            state.git.run(&["show", "--format=", "--name-only", "--no-renames", "-z", &filter, id]);
        listing.split_terminator('\0').map(str::to_owned).collect()
    };
    json!({
        "id": id, "tree_id": fields[0], "message": fields.get(5).unwrap_or(&""),
        "author": person(fields[1], fields[2]), "committer": person(fields[3], fields[4]),
        "added": paths("A"), "removed": paths("D"), "modified": paths("M"),
    })
}
