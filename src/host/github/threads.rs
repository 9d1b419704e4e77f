//! Review threads. REST has their comments, and only GraphQL has the threads themselves.

use std::collections::HashMap;

use http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Api;
use super::comments::{Post, marked, update_or_post};
use super::failure::Failure;
use super::wire::MOST_PAGES;
use crate::host::Comment;

const THREADS: &str = "\
query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 100) { nodes { fullDatabaseId lastEditedAt } } }
      }
    }
  }
}";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Thread {
    id: String,
    is_resolved: bool,
    comments: Nodes<Entry>,
}

#[derive(Deserialize)]
struct Nodes<T> {
    nodes: Vec<Option<T>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// The ID that REST uses, as text, since it has outgrown GraphQL's integers.
    full_database_id: Option<String>,
    last_edited_at: Option<String>,
}

impl Thread {
    /// Each comment's ID, and whether it was edited.
    fn entries(&self) -> impl Iterator<Item = (u64, bool)> {
        self.comments.nodes.iter().flatten().filter_map(|entry| {
            Some((entry.full_database_id.as_ref()?.parse().ok()?, entry.last_edited_at.is_some()))
        })
    }
}

pub(super) fn comments(api: &Api, number: u64) -> Result<Vec<Comment>, Failure> {
    let posts = posts(api, number)?.into_iter();
    posts.map(|(post, root)| post.into_comment(api.login()?, Some(root))).collect()
}

/// REST counts a submitted review or a moved line as an update, so it sees edits where none were.
pub(super) fn tell_edits(api: &Api, number: u64, all: &mut [Comment]) -> Result<(), Failure> {
    if all.iter().all(|comment| comment.thread.is_none()) {
        return Ok(());
    }
    let edited: HashMap<_, _> = threads(api, number)?.iter().flat_map(Thread::entries).collect();
    for comment in all.iter_mut().filter(|comment| comment.thread.is_some()) {
        comment.is_edited = edited.get(&comment.id).copied().unwrap_or(comment.is_edited);
    }
    Ok(())
}

pub(super) fn ensure_reply(
    api: &Api,
    number: u64,
    thread: u64,
    marker: &str,
    body: &str,
) -> Result<(), Failure> {
    let (posts, us) = (posts(api, number)?, api.login()?);
    let mut in_thread = posts.iter().filter(|(_, root)| *root == thread).map(|(post, _)| post);
    let earlier = in_thread.find(|post| post.is_by(us) && post.marker() == marker.trim());
    let new = format!("/pulls/{number}/comments/{thread}/replies");
    update_or_post(api, earlier, "/pulls/comments", &new, &marked(marker, body))
}

/// GraphQL's IDs of those threads among `roots` that are not yet as `resolved` says.
pub(super) fn not_yet(
    api: &Api,
    number: u64,
    roots: &[u64],
    resolved: bool,
) -> Result<Vec<String>, Failure> {
    if roots.is_empty() {
        return Ok(Vec::new());
    }
    let mut threads = threads(api, number)?;
    threads
        .retain(|it| it.is_resolved != resolved && it.entries().any(|(id, _)| roots.contains(&id)));
    Ok(threads.into_iter().map(|thread| thread.id).collect())
}

/// Safe to repeat without a read: it sets the state, and doesn't flip it.
pub(super) fn set(api: &Api, id: &str, resolved: bool) -> Result<(), Failure> {
    let field = if resolved { "resolveReviewThread" } else { "unresolveReviewThread" };
    let mutation = format!(
        "mutation($id: ID!) {{ {field}(input: {{threadId: $id}}) {{ thread {{ isResolved }} }} }}"
    );
    match api.mutate(&mutation, &json!({ "id": id })) {
        Ok(data) if data[field]["thread"]["isResolved"] == resolved => Ok(()),
        Ok(_) => Err(Failure::Unreadable),
        Err(failure) if failure.has_status(StatusCode::NOT_FOUND) => Ok(()),
        Err(failure) => Err(failure),
    }
}

/// Every review comment, with the first of its thread.
fn posts(api: &Api, number: u64) -> Result<Vec<(Post, u64)>, Failure> {
    let mut posts: Vec<Post> = api.list(&format!("/pulls/{number}/comments"))?;
    // A reply is younger than what it answers, so one pass in order follows each chain to its root.
    posts.sort_by_key(|post| post.id);
    posts.dedup_by_key(|post| post.id);
    let mut roots = HashMap::new();
    let with_root = |post: Post| {
        // Where the first comment was deleted, the oldest that is left takes its place.
        let root = *roots.entry(post.in_reply_to_id.unwrap_or(post.id)).or_insert(post.id);
        roots.insert(post.id, root);
        (post, root)
    };
    Ok(posts.into_iter().map(with_root).collect())
}

fn threads(api: &Api, number: u64) -> Result<Vec<Thread>, Failure> {
    let (mut all, mut after) = (Vec::new(), Value::Null);
    for _ in 0..MOST_PAGES {
        let variables =
            json!({ "owner": api.owner(), "name": api.name(), "number": number, "after": after });
        let data = api.query(THREADS, &variables)?;
        let page = &data["repository"]["pullRequest"]["reviewThreads"];
        let found = Nodes::<Thread>::deserialize(page).map_err(|_| Failure::Unreadable)?;
        all.extend(found.nodes.into_iter().flatten());
        if page["pageInfo"]["hasNextPage"] != true {
            return Ok(all);
        }
        after = page["pageInfo"]["endCursor"].as_str().ok_or(Failure::Unreadable)?.into();
    }
    Err(Failure::Unreadable)
}
