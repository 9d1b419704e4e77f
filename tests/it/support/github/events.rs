//! Event payloads: GitHub's published examples, with this repository's facts put in.

use serde_json::{Value, json};

use super::git::NO_COMMIT;
use super::published::{ABSENT, EVENTS, overlay};
use super::records::{Comment, InlineComment, PullState, Push, Review};
use super::state::{State, user_json};
use super::{MAINTAINER, StandIn, conversation, issues, pulls, reviews, threads};

#[derive(Debug, Clone)]
pub struct Event {
    pub name: &'static str,
    pub payload: Value,
    /// The runner's `GITHUB_REF`, `GITHUB_SHA` and `GITHUB_ACTOR`.
    pub reference: String,
    pub commit: String,
    pub actor: String,
}

/// An event before it has a payload, which takes some runs of git to make.
pub(super) enum Happening {
    Push(Push),
    Pull { number: u64, action: &'static str, actor: String },
    Comment { number: u64, action: &'static str, comment: Comment },
    ThreadComment { number: u64, comment: InlineComment },
    Review { number: u64, review: Review },
}

impl Happening {
    pub(super) fn pull(number: u64, action: &'static str, actor: &str) -> Self {
        Self::Pull { number, action, actor: actor.to_owned() }
    }

    fn event(&self, state: &State) -> Event {
        let pull = |number: &u64| {
            let pull = state.pulls.iter().find(|pull| pull.number == *number).expect("it exists");
            let mut described = pulls::json(state, pull);
            described["merged"] = (pull.state == PullState::Merged).into();
            described
        };
        match self {
            Self::Push(push) => pushed(state, push),
            Self::Pull { number, action, actor } => {
                let facts =
                    json!({ "action": action, "number": number, "pull_request": pull(number) });
                on_main(state, "pull_request", actor, facts)
            }
            Self::Comment { number, action, comment } => {
                let (issue, said) = (issues::json(state, *number), conversation::json(comment));
                let facts = json!({ "action": action, "issue": issue, "comment": said });
                on_main(state, "issue_comment", &comment.author, facts)
            }
            Self::ThreadComment { number, comment } => {
                let said = threads::json(comment);
                let facts =
                    json!({ "action": "created", "pull_request": pull(number), "comment": said });
                on_main(state, "pull_request_review_comment", &comment.author, facts)
            }
            Self::Review { number, review } => {
                // Unlike the API, an event has it in small letters.
                let mut said = reviews::json(review);
                said["state"] = review.verdict.to_lowercase().into();
                let facts =
                    json!({ "action": "submitted", "pull_request": pull(number), "review": said });
                on_main(state, "pull_request_review", &review.author, facts)
            }
        }
    }
}

impl StandIn {
    /// All that has happened since the last call, whoever did it, oldest first.
    pub fn take_events(&self) -> Vec<Event> {
        let mut state = self.state();
        std::mem::take(&mut state.happenings).iter().map(|it| it.event(&state)).collect()
    }

    /// The latest push to `branch`, whoever made it. For `main` at first, that is its creation.
    pub fn push_event(&self, branch: &str) -> Event {
        let state = self.state();
        let reference = format!("refs/heads/{branch}");
        let push = state.pushes.iter().rfind(|push| push.reference == reference);
        pushed(&state, push.expect("the branch was pushed"))
    }

    /// The latest comment in a conversation, whoever wrote it.
    pub fn comment_event(&self, number: u64) -> Event {
        let mut state = self.state();
        let comment = state.conversation(number).and_then(|all| all.last().cloned());
        let comment = comment.expect("there is a comment");
        Happening::Comment { number, action: "created", comment }.event(&state)
    }

    pub(super) fn latest_event(&self) -> Event {
        let state = self.state();
        state.happenings.last().expect("something has happened").event(&state)
    }

    /// A merge queue asks for the checks of `commit`.
    pub fn merge_group_event(&self, commit: &str) -> Event {
        let facts = json!({ "action": "checks_requested", "merge_group": { "head_sha": commit } });
        on_main(&self.state(), "merge_group", MAINTAINER, facts)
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

fn pushed(state: &State, push: &Push) -> Event {
    let Push { user, reference, before, after } = push;
    let (created, deleted) = (before == NO_COMMIT, after == NO_COMMIT);
    let range = if created { format!("{after}^!") } else { format!("{before}..{after}") };
    let ids = if deleted { String::new() } else { state.git.run(&["rev-list", &range]) };
    let commits: Vec<_> = ids.lines().rev().map(|id| commit_json(state, id)).collect();
    let facts = json!({
        "ref": reference, "before": before, "after": after,
        "created": created, "deleted": deleted,
        "forced": !created && !deleted && !state.git.is_ancestor(before, after),
        "commits": commits,
        "head_commit": (!deleted).then(|| commit_json(state, after)),
        "pusher": { "name": user },
    });
    let event = on_main(state, "push", user, facts);
    // A deletion's workflow runs on the default branch.
    if deleted {
        event
    } else {
        Event { reference: reference.clone(), commit: after.clone(), ..event }
    }
}

fn on_main(state: &State, name: &'static str, actor: &str, mut facts: Value) -> Event {
    let kind = EVENTS.as_array().into_iter().flatten().find(|kind| kind["name"] == name);
    let examples = kind.and_then(|kind| kind["examples"].as_array()).into_iter().flatten();
    let fitting = examples.filter(|example| example["action"] == facts["action"]);
    // A push with commits shows what one looks like.
    let example = fitting.min_by_key(|it| it["commits"][0].is_null()).expect("there is an example");
    facts["repository"] = state.repository_json();
    facts["installation"] = ABSENT.into();
    facts["sender"] = user_json(actor);
    Event {
        name,
        payload: overlay(example, facts),
        reference: "refs/heads/main".to_owned(),
        commit: state.head("main").expect("main exists"),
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
