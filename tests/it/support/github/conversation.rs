//! A pull request's conversation, which the API files under issues.

use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::pulls::{BODY_LIMIT, addressed, custom, text};
use super::state::{Comment, State, user_json};

pub(super) fn list(state: &mut State, call: &Call<'_>) -> Outcome {
    Ok((200, addressed(state, call)?.conversation.iter().map(json).collect()))
}

pub(super) fn create(state: &mut State, call: &Call<'_>) -> Outcome {
    let (id, author) = (state.next_id(), call.login.to_owned());
    let comment = Comment { id, author, body: body(call)?, reactions: Vec::new() };
    let answer = json(&comment);
    addressed(state, call)?.conversation.push(comment);
    Ok((201, answer))
}

/// As on GitHub, write access is enough to edit anyone's comment.
pub(super) fn update(state: &mut State, call: &Call<'_>) -> Outcome {
    let comment = addressed_comment(state, call)?;
    comment.body = body(call)?;
    Ok((200, json(comment)))
}

pub(super) fn react(state: &mut State, call: &Call<'_>) -> Outcome {
    let reaction = (call.login.to_owned(), text(call.body, "content", usize::MAX)?);
    let answer = json!({ "content": reaction.1, "user": user_json(call.login) });
    let reactions = &mut addressed_comment(state, call)?.reactions;
    if reactions.contains(&reaction) {
        return Ok((200, answer));
    }
    reactions.push(reaction);
    Ok((201, answer))
}

fn body(call: &Call<'_>) -> Result<String, Refusal> {
    let body = text(call.body, "body", BODY_LIMIT)?;
    if body.trim().is_empty() { Err(custom("Body cannot be blank")) } else { Ok(body) }
}

fn addressed_comment<'a>(
    state: &'a mut State,
    call: &Call<'_>,
) -> Result<&'a mut Comment, Refusal> {
    let mut comments = state.pulls.iter_mut().flat_map(|pull| &mut pull.conversation);
    comments.find(|it| Some(it.id) == call.number("comment_id")).ok_or_else(Refusal::not_found)
}

pub(super) fn json(comment: &Comment) -> Value {
    json!({ "id": comment.id, "user": user_json(&comment.author), "body": comment.body })
}
