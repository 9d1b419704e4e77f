//! Who is calling, what they may do, and the operations outside pull requests.

use axum::Json;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use http::{Method, StatusCode};
use jsonwebtoken::{Algorithm, DecodingKey, Validation, get_current_timestamp};
use serde_json::{Value, json};

use super::description::Operation;
use super::published::overlay;
use super::server::header;
use super::state::{Access, State, user_json};
use super::{APP, APP_ID, REPOSITORY, code_scanning, conversation, pulls, reviews};

const INSTALLATION: u64 = 99;

/// The status and the facts of a success.
pub(super) type Outcome = Result<(u16, Value), Refusal>;

#[derive(Debug)]
pub(super) struct Refusal(u16, Value);

impl Refusal {
    pub(super) fn new(status: u16, message: &str) -> Self {
        Self(status, json!({ "message": message, "status": status.to_string() }))
    }

    pub(super) fn not_found() -> Self {
        Self::new(404, "Not Found")
    }

    /// GitHub gives the details as objects or as strings.
    pub(super) fn invalid(detail: Value) -> Self {
        let message = if detail.is_string() { "Unprocessable Entity" } else { "Validation Failed" };
        Self(422, json!({ "message": message, "errors": [detail], "status": "422" }))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (status(self.0), Json(self.1)).into_response()
    }
}

pub(super) struct Call<'a> {
    pub login: &'a str,
    pub operation: &'a Operation,
    pub body: &'a Value,
}

impl Call<'_> {
    pub(super) fn parameter(&self, name: &str) -> Option<&str> {
        self.operation.parameters.get(name).map(String::as_str)
    }

    pub(super) fn number(&self, name: &str) -> Option<u64> {
        self.parameter(name)?.parse().ok()
    }
}

/// Knows one query, since Burnish has one.
pub(super) fn graphql(state: &State, request: &Parts, body: &Value) -> Result<Response, Refusal> {
    let login = token_login(state, request)?;
    let query = body["query"].as_str().unwrap_or_default().replace(char::is_whitespace, "");
    let answer = match query.trim_start_matches("query") {
        "{viewer{login}}" => json!({ "data": { "viewer": { "login": login } } }),
        _ => json!({ "errors": [{ "message": "The stand-in doesn't know this query" }] }),
    };
    Ok(Json(answer).into_response())
}

pub(super) fn rest(
    state: &mut State,
    request: &Parts,
    operation: &Operation,
    body: &Value,
) -> Result<Response, Refusal> {
    let as_app = operation.id().starts_with("apps/");
    let login = if as_app { app_login(state, request)? } else { token_login(state, request)? };
    let call = Call { login: &login, operation, body };
    if let (Some(owner), Some(name)) = (call.parameter("owner"), call.parameter("repo"))
        && !REPOSITORY.eq_ignore_ascii_case(&format!("{owner}/{name}"))
    {
        return Err(Refusal::not_found());
    }
    let held = match operation.id().split('/').next() {
        Some("pulls" | "issues" | "reactions") => state.grant.pull_requests,
        Some("git") => state.grant.contents,
        _ => Access::Write,
    };
    if held < if request.method == Method::GET { Access::Read } else { Access::Write } {
        return Err(Refusal::new(403, "Resource not accessible by integration"));
    }

    let (code, mut facts) = dispatch(state, &call)?;
    let link = facts.as_array_mut().and_then(|items| keep_page(items, state, &call));
    let link = link.map(|link| [("link", link)]);
    Ok((status(code), link, Json(overlay(operation.example(), facts))).into_response())
}

fn dispatch(state: &mut State, call: &Call<'_>) -> Outcome {
    match call.operation.id() {
        "repos/get" => Ok((200, state.repository_json())),
        "repos/get-collaborator-permission-level" => permission(state, call),
        "apps/get-repo-installation" => Ok((200, json!({ "id": INSTALLATION }))),
        "apps/create-installation-access-token" => mint(state, call),
        "git/create-ref" => create_ref(state, call),
        "code-scanning/upload-sarif" => code_scanning::upload(state, call),
        "code-scanning/get-sarif" => Ok((200, json!({ "processing_status": "complete" }))),
        "pulls/list" => Ok((200, pulls::list(state, call))),
        "pulls/create" => pulls::create(state, call),
        "pulls/get" => pulls::get(state, call),
        "pulls/update" => pulls::update(state, call),
        "pulls/list-files" => pulls::files(state, call),
        "pulls/create-review" => reviews::create(state, call),
        "pulls/list-reviews" => reviews::list(state, call),
        "pulls/list-review-comments" => reviews::list_comments(state, call),
        "issues/list-comments" => conversation::list(state, call),
        "issues/create-comment" => conversation::create(state, call),
        "issues/update-comment" => conversation::update(state, call),
        "reactions/create-for-issue-comment" => conversation::react(state, call),
        other => {
            state.violations.push(format!("the stand-in doesn't offer {other} yet"));
            Err(Refusal::not_found())
        }
    }
}

/// Cuts `items` to the page that was asked for, and links to the next if there is one.
fn keep_page(items: &mut Vec<Value>, state: &State, call: &Call<'_>) -> Option<String> {
    let size = call.number("per_page").unwrap_or(30).min(100) as usize;
    let page = call.number("page").unwrap_or(1).max(1) as usize;
    let more = items.len() > page * size;
    *items = items.drain(..).skip((page - 1) * size).take(size).collect();
    // Like GitHub's, the link names the repository by its ID.
    let next = format!("{}/repositories/7?per_page={size}&page={}", state.api_url(), page + 1);
    more.then(|| format!("<{next}>; rel=\"next\""))
}

fn status(code: u16) -> StatusCode {
    StatusCode::from_u16(code).expect("the status is valid")
}

fn bearer(request: &Parts) -> &str {
    header(request, "authorization").split_once(' ').unwrap_or_default().1
}

fn token_login(state: &State, request: &Parts) -> Result<String, Refusal> {
    state.tokens.get(bearer(request)).cloned().ok_or_else(|| Refusal::new(401, "Bad credentials"))
}

fn app_login(state: &State, request: &Parts) -> Result<String, Refusal> {
    let key = state.app_key.as_deref().ok_or_else(Refusal::not_found)?;
    let key = DecodingKey::from_rsa_pem(key).expect("the public key is valid");
    let mut validation = Validation::new(Algorithm::RS256);
    validation.leeway = 0;
    let claims = jsonwebtoken::decode::<Value>(bearer(request), &key, &validation)
        .map_err(|_| Refusal::new(401, "A JSON web token could not be decoded"))?
        .claims;
    let now = get_current_timestamp();
    if claims["iat"].as_u64().is_none_or(|issued| issued > now) {
        return Err(Refusal::new(401, "'Issued at' claim ('iat') must be a time in the past"));
    }
    if claims["exp"].as_u64().is_none_or(|expires| expires > now + 600) {
        return Err(Refusal::new(401, "'Expiration time' claim ('exp') is too far in the future"));
    }
    if claims["iss"].to_string().trim_matches('"') != APP_ID {
        return Err(Refusal::new(404, "Integration not found"));
    }
    Ok(APP.to_owned())
}

fn mint(state: &mut State, call: &Call<'_>) -> Outcome {
    if call.number("installation_id") != Some(INSTALLATION) {
        return Err(Refusal::not_found());
    }
    let ours = &state.repository_json()["name"];
    if call.body["repositories"].as_array().into_iter().flatten().any(|name| name != ours) {
        return Err(Refusal::new(422, "There is at least one repository that does not exist"));
    }
    Ok((201, json!({ "token": state.issue_token(APP), "expires_at": "2999-01-01T00:00:00Z" })))
}

fn permission(state: &State, call: &Call<'_>) -> Outcome {
    let login = call.parameter("username").unwrap_or_default();
    let role = *state.roles.get(login).ok_or_else(Refusal::not_found)?;
    let permission = match role {
        "maintain" => "write",
        "triage" => "read",
        other => other,
    };
    Ok((200, json!({ "permission": permission, "role_name": role, "user": user_json(login) })))
}

fn create_ref(state: &mut State, call: &Call<'_>) -> Outcome {
    let [name, commit] = ["ref", "sha"].map(|key| call.body[key].as_str().unwrap_or_default());
    if !state.git.is_ancestor(commit, commit) {
        return Err(Refusal::new(422, "Object does not exist"));
    }
    if state.git.refs().contains_key(name) {
        return Err(Refusal::new(422, "Reference already exists"));
    }
    state.git.run(&["update-ref", name, commit]);
    state.notice_push(call.login);
    Ok((201, json!({ "ref": name, "object": { "sha": commit } })))
}
