//! Uploads of SARIF, and whether the repository is public.

use serde_json::json;

use super::stand_in::Fault;
use super::start;
use crate::host::{Analysis, Host};

#[test]
fn an_upload_arrives_whole_and_a_failed_analysis_is_told() {
    let (site, host, _) = start();
    let (commit, sarif) = (site.head("main").unwrap(), json!({ "version": "2.1.0", "runs": [] }));
    assert_eq!(host.upload_sarif("main", &commit, &sarif).unwrap(), Analysis::Done);
    let upload = site.sarif_uploads().remove(0);
    assert_eq!(
        (&*upload.reference, &upload.commit, &upload.sarif),
        ("refs/heads/main", &commit, &sarif)
    );

    let body = json!({ "processing_status": "failed", "errors": ["no runs"] }).to_string();
    site.inject(
        "code-scanning/get-sarif",
        1,
        &Fault::Answer { status: 200, headers: vec![], body },
    );
    let analysis = host.upload_sarif("main", &commit, &sarif).unwrap();
    assert_eq!(analysis, Analysis::Refused("no runs".to_owned()));
}

#[test]
fn a_refused_upload_names_the_permission() {
    let (site, host, _) = start();
    let body = json!({ "message": "Resource not accessible by integration" }).to_string();
    site.inject(
        "code-scanning/upload-sarif",
        1,
        &Fault::Answer { status: 403, headers: vec![], body },
    );
    let error = host.upload_sarif("main", &site.head("main").unwrap(), &json!({})).unwrap_err();
    assert!(error.to_string().contains("security-events: write"), "{error}");
}

#[test]
fn it_knows_who_can_read_the_repository() {
    let (site, host, _) = start();
    assert!(!host.repository().unwrap().is_public);
    site.make_public();
    assert!(host.repository().unwrap().is_public);
}
