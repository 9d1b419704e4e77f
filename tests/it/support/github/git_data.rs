//! Refs, commits and their statuses over the API.

use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::git::{command, output};
use super::pulls::{custom, text};
use super::records::Status;
use super::state::{State, user_json};

const DESCRIPTION_LIMIT: usize = 140;

pub(super) fn create_ref(state: &mut State, call: &Call<'_>) -> Outcome {
    let [name, commit] = ["ref", "sha"].map(|key| call.body[key].as_str().unwrap_or_default());
    if !state.git.has(commit, "commit") {
        return Err(Refusal::new(422, "Object does not exist"));
    }
    if state.git.refs().contains_key(name) {
        return Err(Refusal::new(422, "Reference already exists"));
    }
    state.git.run(&["update-ref", name, commit]);
    state.notice_push(call.login);
    Ok((201, json!({ "ref": name, "object": { "sha": commit } })))
}

/// GitHub signs it only for a bot that names no author and no committer.
pub(super) fn create_commit(state: &mut State, call: &Call<'_>) -> Outcome {
    let [tree, message] =
        ["tree", "message"].map(|key| call.body[key].as_str().unwrap_or_default());
    if !state.git.has(tree, "tree") {
        return Err(Refusal::new(422, "Tree SHA does not exist"));
    }
    let author = call.body["author"]["name"].as_str().unwrap_or(call.login);
    let mut git = command(&state.git.bare, author);
    git.env("GIT_COMMITTER_NAME", "GitHub").args(["commit-tree", tree, "-m", message]);
    let parents = call.body["parents"].as_array().into_iter().flatten().filter_map(Value::as_str);
    for parent in parents.clone() {
        if !state.git.has(parent, "commit") {
            return Err(Refusal::new(422, "Parent SHA does not exist or is not a commit object"));
        }
        git.args(["-p", parent]);
    }
    let commit = output(&mut git);
    let names_nobody =
        ["author", "committer", "signature"].iter().all(|key| call.body[key].is_null());
    let verified = names_nobody && call.login.ends_with("[bot]");
    state.verified.extend(verified.then(|| commit.clone()));
    let answer = json!({
        "sha": commit, "message": message.trim_end(), "tree": { "sha": tree },
        "parents": parents.map(|parent| json!({ "sha": parent })).collect::<Value>(),
        "verification": { "verified": verified, "reason": if verified { "valid" } else { "unsigned" } },
    });
    Ok((201, answer))
}

pub(super) fn create_status(state: &mut State, call: &Call<'_>) -> Outcome {
    let commit = call.parameter("sha").unwrap_or_default().to_owned();
    if !state.git.has(&commit, "commit") {
        return Err(Refusal::new(422, &format!("No commit found for SHA: {commit}")));
    }
    let description = text(call.body, "description", DESCRIPTION_LIMIT)?;
    if description.chars().any(|c| c.len_utf8() == 4) {
        return Err(custom("description doesn't accept 4-byte Unicode"));
    }
    let status = Status {
        id: state.next_id(),
        commit,
        author: call.login.to_owned(),
        context: call.body["context"].as_str().unwrap_or("default").to_owned(),
        state: text(call.body, "state", usize::MAX)?,
        description,
    };
    state.statuses.push(status.clone());
    Ok((201, json(&status)))
}

pub(super) fn list_statuses(state: &State, call: &Call<'_>) -> Outcome {
    Ok((200, newest_first(state, call)?.into_iter().map(json).collect()))
}

pub(super) fn combined_status(state: &State, call: &Call<'_>) -> Outcome {
    let (mut latest, mut contexts) =
        (newest_first(state, call)?, std::collections::BTreeSet::new());
    latest.retain(|status| contexts.insert(status.context.to_lowercase()));
    let any = |states: &[&str]| latest.iter().any(|it| states.contains(&it.state.as_str()));
    let whole = match () {
        () if any(&["error", "failure"]) => "failure",
        () if latest.is_empty() || any(&["pending"]) => "pending",
        () => "success",
    };
    let statuses: Value = latest.iter().copied().map(json).collect();
    Ok((200, json!({ "state": whole, "total_count": latest.len(), "statuses": statuses })))
}

fn newest_first<'a>(state: &'a State, call: &Call<'_>) -> Result<Vec<&'a Status>, Refusal> {
    let name = call.parameter("ref").unwrap_or_default();
    let commit = state.head(name).unwrap_or_else(|| name.to_owned());
    if !state.git.has(&commit, "commit") {
        return Err(Refusal::not_found());
    }
    Ok(state.statuses.iter().rev().filter(|status| status.commit == commit).collect())
}

fn json(status: &Status) -> Value {
    json!({
        "id": status.id, "context": status.context, "state": status.state, "target_url": null,
        "description": Some(&status.description).filter(|it| !it.is_empty()),
        "creator": user_json(&status.author),
    })
}
