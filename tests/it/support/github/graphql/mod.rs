//! The part of GitHub's GraphQL schema that has to do with comments and review threads.
//!
//! A query for a field that isn't here fails the test, as does one that GitHub would refuse.

mod nodes;
mod syntax;

use axum::Json;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value, json};

use super::api::{Refusal, bearer, held, token_login};
use super::state::{Access, State};
use super::{REPOSITORY, threads};
use syntax::Selection;

struct Run<'a> {
    state: &'a mut State,
    token: &'a str,
    /// Each leaves its field null, and the status 200.
    errors: Vec<Value>,
}

pub(super) fn answer(
    state: &mut State,
    request: &Parts,
    body: &Value,
) -> Result<Response, Refusal> {
    let login = token_login(state, request)?;
    let query = body["query"].as_str().unwrap_or_default();
    let mut run = Run { state, token: bearer(request), errors: Vec::new() };
    let data = syntax::parse(query, &body["variables"]).and_then(|operation| {
        let root = match operation.is_mutation {
            true => json!({ "__typename": "Mutation" }),
            false => json!({ "__typename": "Query", "viewer": { "login": login } }),
        };
        run.select(&root, &operation.selections)
    });
    let answer = match data {
        Ok(data) if run.errors.is_empty() => json!({ "data": data }),
        Ok(data) => json!({ "data": data, "errors": run.errors }),
        Err(message) => {
            run.state.violations.push(format!("{query}: {message}"));
            json!({ "errors": [{ "message": message }] })
        }
    };
    Ok(Json(answer).into_response())
}

impl Run<'_> {
    fn select(&mut self, node: &Value, selections: &[Selection]) -> Result<Value, String> {
        match node {
            Value::Array(all) => return all.iter().map(|it| self.select(it, selections)).collect(),
            Value::Null => return Ok(Value::Null),
            _ if node.is_object() == selections.is_empty() => {
                return Err("An object needs a selection, and nothing else may have one".to_owned());
            }
            Value::Object(_) => {}
            _ => return Ok(node.clone()),
        }
        let mut picked = Map::new();
        for selection in selections {
            match selection {
                Selection::Field { alias, name, arguments, within } => {
                    let value = self.field(node, name, arguments)?;
                    picked.insert(alias.clone(), self.select(&value, within)?);
                }
                Selection::On { kind, within } if node["__typename"] == kind.as_str() => {
                    picked.extend(
                        self.select(node, within)?.as_object().cloned().unwrap_or_default(),
                    );
                }
                Selection::On { .. } => {}
            }
        }
        Ok(picked.into())
    }

    fn field(&mut self, node: &Value, name: &str, arguments: &Value) -> Result<Value, String> {
        let kind = node["__typename"].as_str().unwrap_or_default();
        let found = match (kind, name) {
            ("Query", "repository") => {
                let [owner, name] =
                    ["owner", "name"].map(|key| arguments[key].as_str().unwrap_or_default());
                (format!("{owner}/{name}") == REPOSITORY)
                    .then(|| json!({ "__typename": "Repository" }))
            }
            ("Query", "node") => {
                arguments["id"].as_str().and_then(|id| nodes::by_id(self.state, id))
            }
            ("Repository", "pullRequest" | "issue" | "issueOrPullRequest") => {
                let number = arguments["number"].as_u64().ok_or("The number must be an Int")?;
                let pull = nodes::pull_request(self.state, number).filter(|_| name != "issue");
                pull.or_else(|| nodes::issue(self.state, number).filter(|_| name != "pullRequest"))
            }
            ("Mutation", "resolveReviewThread" | "unresolveReviewThread") => {
                let id =
                    arguments["input"]["threadId"].as_str().ok_or("The input needs a threadId")?;
                let needed = ["contents", "pull_requests"];
                if needed.iter().any(|it| held(self.state, self.token, it) < Access::Write) {
                    return Ok(self.fail("FORBIDDEN", "Resource not accessible by integration"));
                }
                if let Ok(first) = threads::find(self.state, nodes::thread_of(id)) {
                    first.is_resolved = name == "resolveReviewThread";
                }
                let thread = nodes::by_id(self.state, id);
                thread.map(|thread| json!({ "thread": thread, "clientMutationId": null }))
            }
            _ => {
                let value = node
                    .get(name)
                    .ok_or_else(|| format!("Field '{name}' doesn't exist on type '{kind}'"))?;
                return match value.as_array().filter(|_| name != "nodes") {
                    Some(all) => connection(all, arguments),
                    None => Ok(value.clone()),
                };
            }
        };
        Ok(found.unwrap_or_else(|| self.fail("NOT_FOUND", &format!("Could not resolve {name}."))))
    }

    fn fail(&mut self, kind: &str, message: &str) -> Value {
        self.errors.push(json!({ "type": kind, "message": message }));
        Value::Null
    }
}

fn connection(all: &[Value], arguments: &Value) -> Result<Value, String> {
    let size = arguments["first"].as_u64().or(arguments["last"].as_u64());
    let size = size
        .filter(|size| *size <= 100)
        .ok_or("A connection needs `first` or `last`, up to 100")? as usize;
    let after = arguments["after"].as_str().and_then(|it| it.strip_prefix("cursor-")?.parse().ok());
    let start = if arguments["last"].is_null() {
        after.unwrap_or(0)
    } else {
        all.len().saturating_sub(size)
    };
    let page: Vec<_> = all.iter().skip(start).take(size).collect();
    let end = start + page.len();
    let cursor = (end > start).then(|| format!("cursor-{end}"));
    let info = json!({ "hasNextPage": end < all.len(), "endCursor": cursor });
    Ok(json!({ "totalCount": all.len(), "nodes": page, "pageInfo": info }))
}
