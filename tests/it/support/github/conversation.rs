//! The conversation of an issue or a pull request.

use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::events::Happening;
use super::pulls::{BODY_LIMIT, custom, text};
use super::records::{Comment, Times, timestamp};
use super::state::{State, user_json};

pub(super) fn list(state: &mut State, call: &Call<'_>) -> Outcome {
    let all = call.number("issue_number").and_then(|number| state.conversation(number));
    let listed = all.ok_or_else(Refusal::not_found)?.iter().filter(|it| is_since(call, it.times));
    Ok((200, listed.map(json).collect()))
}

pub(super) fn is_since(call: &Call<'_>, times: Times) -> bool {
    call.parameter("since").is_none_or(|since| timestamp(times.updated).as_str() >= since)
}

pub(super) fn create(state: &mut State, call: &Call<'_>) -> Outcome {
    let number = call.number("issue_number").ok_or_else(Refusal::not_found)?;
    Ok((201, json(&add(state, number, call.login, body(call)?)?)))
}

pub(super) fn add(
    state: &mut State,
    number: u64,
    author: &str,
    body: String,
) -> Result<Comment, Refusal> {
    let (id, author) = (state.next_id(), author.to_owned());
    let comment = Comment { id, author, body, times: Times::new(), reactions: Vec::new() };
    state.conversation(number).ok_or_else(Refusal::not_found)?.push(comment.clone());
    state.happenings.push(Happening::Comment {
        number,
        action: "created",
        comment: comment.clone(),
    });
    Ok(comment)
}

/// As on GitHub, write access is enough to edit anyone's comment.
pub(super) fn update(state: &mut State, call: &Call<'_>) -> Outcome {
    let id = call.number("comment_id").ok_or_else(Refusal::not_found)?;
    Ok((200, json(&edit(state, id, body(call)?)?)))
}

pub(super) fn edit(state: &mut State, id: u64, body: String) -> Result<Comment, Refusal> {
    let (number, comment) = find(state, Some(id))?;
    comment.body = body;
    comment.times.edit();
    let comment = comment.clone();
    state.happenings.push(Happening::Comment {
        number,
        action: "edited",
        comment: comment.clone(),
    });
    Ok(comment)
}

pub(super) fn react(state: &mut State, call: &Call<'_>) -> Outcome {
    add_reaction(&mut find(state, call.number("comment_id"))?.1.reactions, call)
}

pub(super) fn add_reaction(reactions: &mut Vec<(String, String)>, call: &Call<'_>) -> Outcome {
    let reaction = (call.login.to_owned(), text(call.body, "content", usize::MAX)?);
    let answer = json!({ "content": reaction.1, "user": user_json(call.login) });
    if reactions.contains(&reaction) {
        return Ok((200, answer));
    }
    reactions.push(reaction);
    Ok((201, answer))
}

pub(super) fn body(call: &Call<'_>) -> Result<String, Refusal> {
    let body = text(call.body, "body", BODY_LIMIT)?;
    if body.trim().is_empty() { Err(custom("Body cannot be blank")) } else { Ok(body) }
}

/// With the number of its issue or pull request.
pub(super) fn find(state: &mut State, id: Option<u64>) -> Result<(u64, &mut Comment), Refusal> {
    let pulls = state.pulls.iter_mut().map(|it| (it.number, &mut it.conversation));
    let issues = state.issues.iter_mut().map(|it| (it.number, &mut it.conversation));
    let mut comments =
        pulls.chain(issues).flat_map(|(number, all)| all.iter_mut().map(move |it| (number, it)));
    comments.find(|(_, it)| Some(it.id) == id).ok_or_else(Refusal::not_found)
}

pub(super) fn json(comment: &Comment) -> Value {
    json!({
        "id": comment.id, "node_id": format!("IC_{}", comment.id),
        "user": user_json(&comment.author), "body": comment.body,
        "created_at": timestamp(comment.times.created), "updated_at": timestamp(comment.times.updated),
    })
}
