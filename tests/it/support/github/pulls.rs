//! Pull requests over the API.

use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::events::Happening;
use super::records::{PullRequest, PullState, timestamp};
use super::state::{State, user_json};
use super::{ACTIONS, REPOSITORY};

pub(super) const BODY_LIMIT: usize = 65_536;
pub(super) const TITLE_LIMIT: usize = 256;

pub(super) fn list(state: &State, call: &Call<'_>) -> Value {
    let wanted = |pull: &&PullRequest| {
        let in_state = match call.parameter("state").unwrap_or("open") {
            "all" => true,
            state => (state == "open") == (pull.state == PullState::Open),
        };
        // GitHub ignores a filter that names no owner.
        let head = call.parameter("head").filter(|head| head.contains(':'));
        in_state
            && head.is_none_or(|head| head == label(pull))
            && call.parameter("base").is_none_or(|base| base == pull.base)
    };
    let mut pulls: Vec<_> = state.pulls.iter().filter(wanted).map(|it| json(state, it)).collect();
    if call.parameter("direction") != Some("asc") {
        pulls.reverse();
    }
    pulls.into()
}

pub(super) fn create(state: &mut State, call: &Call<'_>) -> Outcome {
    if call.login == ACTIONS && !state.actions_may_open {
        let message = "GitHub Actions is not permitted to create or approve pull requests.";
        return Err(Refusal::new(403, message));
    }
    let head = text(call.body, "head", usize::MAX)?;
    let pull = PullRequest {
        author: call.login.to_owned(),
        title: text(call.body, "title", TITLE_LIMIT)?,
        body: text(call.body, "body", BODY_LIMIT)?,
        head: head.strip_prefix(&format!("{}:", owner())).unwrap_or(&head).to_owned(),
        base: text(call.body, "base", usize::MAX)?,
        ..PullRequest::default()
    };
    let pull = open(state, pull)?;
    Ok((201, json(state, &pull)))
}

/// Gives `pull` its number and, unless it is a fork's, its commit.
pub(super) fn open(state: &mut State, mut pull: PullRequest) -> Result<PullRequest, Refusal> {
    let refuse = |field, code| Refusal::invalid(json!({ "field": field, "code": code }));
    let base = state.git.head(&pull.base).ok_or_else(|| refuse("base", "invalid"))?;
    if !pull.from_fork {
        pull.head_commit = state.git.head(&pull.head).ok_or_else(|| refuse("head", "invalid"))?;
    }
    if pull.title.is_empty() {
        return Err(refuse("title", "missing_field"));
    }
    if state.git.is_ancestor(&pull.head_commit, &base) {
        return Err(custom(&format!("No commits between {} and {}", pull.base, pull.head)));
    }
    let is_twin = |other: &PullRequest| label(other) == label(&pull) && other.base == pull.base;
    if state.pulls.iter().any(|other| other.state == PullState::Open && is_twin(other)) {
        return Err(custom(&format!("A pull request already exists for {}.", label(&pull))));
    }
    pull.number = state.next_number();
    state.happenings.push(Happening::pull(pull.number, "opened", &pull.author));
    state.git.run(&["update-ref", &format!("refs/pull/{}/head", pull.number), &pull.head_commit]);
    state.pulls.push(pull.clone());
    Ok(pull)
}

pub(super) fn get(state: &mut State, call: &Call<'_>) -> Outcome {
    let pull = addressed(state, call)?.clone();
    Ok((200, json(state, &pull)))
}

pub(super) fn update(state: &mut State, call: &Call<'_>) -> Outcome {
    let (title, body) =
        (text(call.body, "title", TITLE_LIMIT)?, text(call.body, "body", BODY_LIMIT)?);
    let pull = addressed(state, call)?;
    let was_open = pull.state == PullState::Open;
    for (key, value) in call.body.as_object().into_iter().flatten() {
        match key.as_str() {
            "title" => pull.title.clone_from(&title),
            "body" => pull.body.clone_from(&body),
            "state" if value == "closed" && was_open => pull.end(PullState::Closed),
            "state" if value == "closed" => {}
            _ => return Err(custom(&format!("The stand-in can't set {key} to {value} yet"))),
        }
    }
    if was_open && pull.state == PullState::Closed {
        let closed = Happening::pull(pull.number, "closed", call.login);
        state.happenings.push(closed);
    }
    get(state, call)
}

/// A label that the repository lacks is made on the way.
pub(super) fn add_labels(state: &mut State, call: &Call<'_>) -> Outcome {
    let pull = addressed(state, call)?;
    add_new(&mut pull.labels, names(call.body.get("labels").unwrap_or(call.body)));
    Ok((200, pull.labels.iter().map(|name| json!({ "name": name })).collect()))
}

/// One name that won't do spoils the whole request.
pub(super) fn request_reviewers(state: &mut State, call: &Call<'_>) -> Outcome {
    let (people, teams) = (names(&call.body["reviewers"]), names(&call.body["team_reviewers"]));
    if people.contains(&addressed(state, call)?.author) {
        return Err(Refusal::new(422, "Review cannot be requested from pull request author."));
    }
    if people.iter().any(|it| !state.roles.contains_key(it))
        || teams.iter().any(|it| it.contains('/'))
    {
        return Err(Refusal::new(422, "Reviews may only be requested from collaborators."));
    }
    let teams = teams.iter().map(|team| format!("{}/{team}", owner()));
    add_new(&mut addressed(state, call)?.reviewers, people.into_iter().chain(teams));
    get(state, call).map(|(_, pull)| (201, pull))
}

fn names(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
}

fn add_new(held: &mut Vec<String>, names: impl IntoIterator<Item = String>) {
    for name in names {
        if !held.contains(&name) {
            held.push(name);
        }
    }
}

pub(super) fn files(state: &mut State, call: &Call<'_>) -> Outcome {
    let pull = addressed(state, call)?.clone();
    let files = state.git.changed_files(&pull.base, &pull.head_commit).into_iter();
    Ok((200, files.map(|file| json!({ "filename": file.path, "patch": file.patch })).collect()))
}

pub(super) fn addressed<'a>(
    state: &'a mut State,
    call: &Call<'_>,
) -> Result<&'a mut PullRequest, Refusal> {
    let number = call.number("pull_number").or(call.number("issue_number"));
    number.and_then(|number| state.pull(number)).ok_or_else(Refusal::not_found)
}

pub(super) fn text(object: &Value, key: &str, limit: usize) -> Result<String, Refusal> {
    match object[key].as_str().unwrap_or_default() {
        text if text.chars().count() <= limit => Ok(text.to_owned()),
        _ => Err(custom(&format!("{key} is too long (maximum is {limit} characters)"))),
    }
}

pub(super) fn custom(message: &str) -> Refusal {
    Refusal::invalid(json!({ "code": "custom", "message": message }))
}

fn owner() -> &'static str {
    REPOSITORY.split('/').next().unwrap_or_default()
}

fn label(pull: &PullRequest) -> String {
    format!("{}:{}", if pull.from_fork { &pull.author } else { owner() }, pull.head)
}

pub(super) fn json(state: &State, pull: &PullRequest) -> Value {
    let fork = json!({ "id": 8, "full_name": format!("{}/fork", pull.author), "fork": true });
    let head_repository = if pull.from_fork { fork } else { state.repository_json() };
    let merged = pull.state == PullState::Merged;
    let (teams, people): (Vec<_>, Vec<_>) = pull.reviewers.iter().partition(|it| it.contains('/'));
    json!({
        "number": pull.number,
        "url": format!("{}/repos/{REPOSITORY}/pulls/{}", state.api_url(), pull.number),
        "html_url": format!("{}/{REPOSITORY}/pull/{}", state.url, pull.number),
        "state": if pull.state == PullState::Open { "open" } else { "closed" },
        "merged_at": pull.ended.filter(|_| merged).map(timestamp),
        "closed_at": pull.ended.map(timestamp),
        "labels": pull.labels.iter().map(|name| json!({ "name": name })).collect::<Value>(),
        "requested_reviewers": people.into_iter().map(|it| user_json(it)).collect::<Value>(),
        "requested_teams": teams.into_iter().map(|it| json!({ "slug": it.rsplit('/').next() })).collect::<Value>(),
        "title": pull.title,
        "body": Some(&pull.body).filter(|body| !body.is_empty()),
        "user": user_json(&pull.author),
        "head": {
            "label": label(pull), "ref": pull.head, "sha": pull.head_commit,
            "repo": head_repository,
        },
        "base": { "ref": pull.base, "sha": state.head(&pull.base).unwrap_or_else(|| pull.head_commit.clone()), "repo": state.repository_json() },
    })
}
