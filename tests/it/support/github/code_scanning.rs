//! Code scanning: it takes packed SARIF for a commit that it has, and keeps it.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::state::State;

#[derive(Debug, Clone)]
pub struct Upload {
    pub reference: String,
    pub commit: String,
    pub sarif: Value,
}

pub(super) fn upload(state: &mut State, call: &Call<'_>) -> Outcome {
    let [reference, commit, packed] =
        ["ref", "commit_sha", "sarif"].map(|key| call.body[key].as_str().unwrap_or_default());
    let mut text = String::new();
    let unpacked = STANDARD.decode(packed).ok();
    let unpacked = unpacked.and_then(|it| GzDecoder::new(&it[..]).read_to_string(&mut text).ok());
    let sarif = unpacked.and_then(|_| serde_json::from_str(&text).ok());
    let sarif = sarif.ok_or_else(|| Refusal::new(400, "Could not decode the sarif field"))?;
    if !state.git.is_ancestor(commit, commit) || !state.git.refs().contains_key(reference) {
        return Err(Refusal::not_found());
    }
    state.uploads.push(Upload { reference: reference.into(), commit: commit.into(), sarif });
    Ok((202, json!({ "id": format!("upload-{}", state.uploads.len()) })))
}
