//! Uploads to code scanning. A later upload for a ref replaces the earlier, so it is safe to repeat.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use http::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Api;
use super::failure::Failure;
use crate::host::Analysis;

const LARGEST_PACKED: usize = 10_000_000;
const PAUSES_BETWEEN_LOOKS: [u64; 4] = [1, 2, 5, 10];

#[derive(Deserialize)]
struct Receipt {
    id: String,
}

#[derive(Deserialize)]
struct Progress {
    processing_status: String,
    errors: Option<Vec<String>>,
}

pub(super) fn upload(
    api: &Api,
    branch: &str,
    commit: &str,
    sarif: &Value,
) -> Result<Analysis, Failure> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(sarif.to_string().as_bytes()).and_then(|()| packer.finish());
    let Some(packed) = packed.ok().filter(|it| it.len() <= LARGEST_PACKED) else {
        return Ok(Analysis::Refused("it is larger than 10 MB when packed".to_owned()));
    };
    let body = json!({
        "commit_sha": commit,
        "ref": format!("refs/heads/{branch}"),
        "sarif": STANDARD.encode(packed),
        "tool_name": "Burnish",
    });
    let Receipt { id } = api.write(&Method::POST, "/code-scanning/sarifs", &body)?;
    if !id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-') {
        return Err(Failure::Unreadable);
    }
    for seconds in PAUSES_BETWEEN_LOOKS {
        api.pause(seconds)?;
        match api.get::<Progress>(&format!("/code-scanning/sarifs/{id}")) {
            Ok(it) if it.processing_status == "complete" => return Ok(Analysis::Done),
            Ok(it) if it.processing_status == "failed" => {
                return Ok(Analysis::Refused(it.errors.unwrap_or_default().join("; ")));
            }
            // A new upload may not be known yet.
            Err(failure) if !failure.has_status(http::StatusCode::NOT_FOUND) => {
                return Err(failure);
            }
            _ => {}
        }
    }
    Ok(Analysis::Pending)
}
