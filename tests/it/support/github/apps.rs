//! The App's own sign-in, and the tokens of its installation.

use axum::http::request::Parts;
use jsonwebtoken::{Algorithm, DecodingKey, Validation, get_current_timestamp};
use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal, bearer};
use super::state::{Access, State};
use super::{APP, APP_ID};

pub(super) const INSTALLATION: u64 = 99;

pub(super) fn describe() -> Outcome {
    let id: u64 = APP_ID.parse().expect("the ID is a number");
    Ok((200, json!({ "id": id, "slug": APP.trim_end_matches("[bot]") })))
}

pub(super) fn login(state: &State, request: &Parts) -> Result<String, Refusal> {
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

pub(super) fn mint(state: &mut State, call: &Call<'_>) -> Outcome {
    if call.number("installation_id") != Some(INSTALLATION) {
        return Err(Refusal::not_found());
    }
    let ours = &state.repository_json()["name"];
    if call.body["repositories"].as_array().into_iter().flatten().any(|name| name != ours) {
        return Err(Refusal::new(422, "There is at least one repository that does not exist"));
    }
    let scope = call.body["permissions"].as_object().map(|wanted| {
        let access = |level: &Value| if level == "read" { Access::Read } else { Access::Write };
        wanted.iter().map(|(name, level)| (name.clone(), access(level))).collect()
    });
    Ok((
        201,
        json!({ "token": state.issue_token(APP, scope), "expires_at": "2999-01-01T00:00:00Z" }),
    ))
}
