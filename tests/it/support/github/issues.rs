//! Issues over the API, to which every pull request is one too.

use serde_json::{Value, json};

use super::REPOSITORY;
use super::api::{Call, Outcome, Refusal};
use super::published::ABSENT;
use super::pulls::{self, BODY_LIMIT, TITLE_LIMIT, custom, text};
use super::records::Issue;
use super::state::{State, user_json};

pub(super) fn list(state: &State, call: &Call<'_>) -> Value {
    let wanted = call.parameter("state").unwrap_or("open");
    let is_wanted = |issue: &Value| {
        (wanted == "all" || issue["state"] == wanted)
            && call.parameter("creator").is_none_or(|login| issue["user"]["login"] == login)
    };
    let all = (1..state.next_number()).filter_map(|number| json(state, number));
    let mut listed: Vec<_> = all.filter(is_wanted).collect();
    if call.parameter("direction") != Some("asc") {
        listed.reverse();
    }
    listed.into()
}

pub(super) fn get(state: &State, call: &Call<'_>) -> Outcome {
    let issue = call.number("issue_number").and_then(|number| json(state, number));
    Ok((200, issue.ok_or_else(Refusal::not_found)?))
}

pub(super) fn create(state: &mut State, call: &Call<'_>) -> Outcome {
    let (title, body) =
        (text(call.body, "title", TITLE_LIMIT)?, text(call.body, "body", BODY_LIMIT)?);
    if title.trim().is_empty() {
        return Err(custom("Title can't be blank"));
    }
    let number = open(state, call.login, title, body);
    Ok((201, json(state, number).into()))
}

pub(super) fn open(state: &mut State, author: &str, title: String, body: String) -> u64 {
    let number = state.next_number();
    state.issues.push(Issue { number, author: author.to_owned(), title, body, ..Issue::default() });
    number
}

pub(super) fn update(state: &mut State, call: &Call<'_>) -> Outcome {
    let Some(issue) = call.number("issue_number").and_then(|number| state.issue(number)) else {
        pulls::update(state, call)?;
        return get(state, call);
    };
    for (key, value) in call.body.as_object().into_iter().flatten() {
        match key.as_str() {
            "title" => issue.title = text(call.body, key, TITLE_LIMIT)?,
            "body" => issue.body = text(call.body, key, BODY_LIMIT)?,
            "state" => issue.is_closed = value == "closed",
            _ => return Err(custom(&format!("The stand-in can't set {key} yet"))),
        }
    }
    get(state, call)
}

pub(super) fn json(state: &State, number: u64) -> Option<Value> {
    if let Some(pull) = state.pulls.iter().find(|pull| pull.number == number) {
        let described = pulls::json(state, pull);
        let mut issue = json!({
            "id": number,
            "pull_request": { "url": described["url"], "html_url": described["html_url"] },
        });
        for key in ["number", "title", "body", "state", "user", "html_url", "labels", "closed_at"] {
            issue[key] = described[key].clone();
        }
        return Some(issue);
    }
    let issue = state.issues.iter().find(|issue| issue.number == number)?;
    Some(json!({
        "id": number, "number": number, "pull_request": ABSENT, "labels": [],
        "html_url": format!("{}/{REPOSITORY}/issues/{number}", state.url),
        "state": if issue.is_closed { "closed" } else { "open" },
        "title": issue.title, "body": Some(&issue.body).filter(|body| !body.is_empty()),
        "user": user_json(&issue.author),
    }))
}
