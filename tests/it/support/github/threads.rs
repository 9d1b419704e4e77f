//! Review threads: their comments, replies and reactions.

use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::conversation::{add_reaction, body, is_since};
use super::events::Happening;
use super::published::ABSENT;
use super::pulls::{addressed, custom};
use super::records::{InlineComment, Review, Times, timestamp};
use super::state::{State, user_json};

pub(super) fn list(state: &mut State, call: &Call<'_>) -> Outcome {
    let mut listed = Vec::new();
    for review in addressed(state, call)?.reviews.iter().filter(|review| !review.pending) {
        for comment in review.comments.iter().filter(|it| is_since(call, it.times)) {
            let mut described = json(comment);
            described["pull_request_review_id"] = review.id.into();
            described["commit_id"] = review.commit.as_str().into();
            listed.push(described);
        }
    }
    Ok((200, listed.into()))
}

pub(super) fn reply(state: &mut State, call: &Call<'_>) -> Outcome {
    let (number, first) = (addressed(state, call)?.number, call.number("comment_id").unwrap_or(0));
    Ok((201, json(&add(state, number, first, call.login, body(call)?)?)))
}

pub(super) fn add(
    state: &mut State,
    number: u64,
    first: u64,
    author: &str,
    body: String,
) -> Result<InlineComment, Refusal> {
    let (id, review_id) = (state.next_id(), state.next_id());
    let pull = state.pull(number).ok_or_else(Refusal::not_found)?;
    let parent = pull.review_comments().find(|it| it.id == first).ok_or_else(Refusal::not_found)?;
    if parent.in_reply_to.is_some() {
        return Err(custom("Replies to replies are not supported"));
    }
    let comment = InlineComment {
        id,
        author: author.to_owned(),
        body,
        in_reply_to: Some(first),
        is_resolved: false,
        times: Times::new(),
        reactions: Vec::new(),
        ..parent.clone()
    };
    let review = Review {
        id: review_id,
        author: author.to_owned(),
        commit: pull.head_commit.clone(),
        body: String::new(),
        pending: false,
        verdict: "COMMENTED",
        comments: vec![comment.clone()],
    };
    pull.reviews.push(review.clone());
    state.happenings.push(Happening::Review { number, review });
    state.happenings.push(Happening::ThreadComment { number, comment: comment.clone() });
    Ok(comment)
}

pub(super) fn update(state: &mut State, call: &Call<'_>) -> Outcome {
    let comment = find(state, call.number("comment_id"))?;
    comment.body = body(call)?;
    comment.times.edit();
    Ok((200, json(comment)))
}

pub(super) fn react(state: &mut State, call: &Call<'_>) -> Outcome {
    add_reaction(&mut find(state, call.number("comment_id"))?.reactions, call)
}

pub(super) fn find(state: &mut State, id: Option<u64>) -> Result<&mut InlineComment, Refusal> {
    let reviews = state.pulls.iter_mut().flat_map(|pull| &mut pull.reviews);
    let mut comments = reviews.flat_map(|review| &mut review.comments);
    comments.find(|it| Some(it.id) == id).ok_or_else(Refusal::not_found)
}

pub(super) fn json(comment: &InlineComment) -> Value {
    let InlineComment { id, author, path, line, start_line, side, body, times, .. } = comment;
    json!({
        "id": id, "node_id": format!("PRRC_{id}"), "user": user_json(author), "body": body,
        "path": path, "line": line, "side": side,
        "start_line": start_line, "start_side": start_line.map(|_| side),
        "in_reply_to_id": comment.in_reply_to.map_or(json!(ABSENT), Value::from),
        "created_at": timestamp(times.created), "updated_at": timestamp(times.updated),
    })
}
