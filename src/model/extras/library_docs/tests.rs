use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::LibraryDocs;
use crate::model::extras::cost;
use crate::model::extras::testing::{files_in, repository, stored};
use crate::model::prompt::Data;
use crate::model::settings::DocsServer;
use servers::{KEY, McpServer};

#[path = "../../../../tests/it/support/mcp/mod.rs"]
mod servers;

const GUAVA: &str = "com.google.common.collect";

fn settings(server: &McpServer) -> DocsServer {
    DocsServer { url: server.url.parse().unwrap(), key: Some(KEY.into()) }
}

fn connect(server: &McpServer, cache: &Path) -> LibraryDocs {
    LibraryDocs::connect(&settings(server), None, cache).unwrap()
}

/// About a method that uses a class from each of `packages`.
fn about(docs: &LibraryDocs, packages: &[&str]) -> Result<Vec<Data>, String> {
    let numbered = || packages.iter().enumerate();
    let imports: String = numbered().map(|(n, it)| format!("import {it}.Widget{n};\n")).collect();
    let uses: String = numbered().map(|(n, _)| format!("Widget{n}.enrol(\"moonshot\");")).collect();
    let source =
        format!("package com.acme.shop;\n{imports}class Cart {{ void haggle() {{ {uses} }} }}");
    let project = repository(&[("com/acme/shop/Cart.java", &source)]);
    docs.about(&project, &project.locate("Cart#haggle").unwrap(), 600)
}

#[test]
fn context7_gives_documentation_and_receives_only_libraries_names() {
    let (server, cache) = (McpServer::context7(), tempfile::tempdir().unwrap());
    let docs = connect(&server, cache.path());
    assert_eq!(docs.describe(), "Context7 4.7.1");

    let packages = ["com.acme.billing", GUAVA, "org.springframework.data.jpa.repository"];
    let found = about(&docs, &packages).unwrap();
    let origins: Vec<_> = found.iter().map(|data| &data.origin).collect();
    assert_eq!(origins, ["google guava", "spring data jpa"]);
    assert!(found[0].text.starts_with("Line 1 on /docs/google-guava.\nLine 2"));
    assert!(found[1].text.ends_with("on /docs/spring-data-jpa."));
    assert!((500..=600).contains(&found.iter().map(cost).sum::<u32>()));

    let query = "How to use google guava in Java";
    let resolve = json!({"libraryName": "google guava", "query": query});
    let read = json!({"libraryId": "/docs/google-guava", "query": query, "language": "Java"});
    let expected = [("resolve-library-id".to_owned(), resolve), ("query-docs".to_owned(), read)];
    assert_eq!(server.calls()[..2], expected);
    let received = server.received().to_lowercase();
    for word in ["acme", "shop", "billing", "cart", "haggle", "widget", "enrol", "moonshot"] {
        assert!(!received.contains(word), "{word} is in {received}");
    }
    assert!(!stored(cache.path()).contains(KEY));
}

#[test]
fn answers_are_kept_until_they_expire_or_are_damaged() {
    let (server, cache) = (McpServer::single(), tempfile::tempdir().unwrap());
    let ask = || about(&connect(&server, cache.path()), &[GUAVA]).unwrap();
    let first = ask();
    assert_eq!((ask(), server.calls().len()), (first.clone(), 1));
    assert_eq!(server.calls(), [("get_docs".to_owned(), json!({"library": "google guava"}))]);

    let file = files_in(cache.path()).remove(0);
    for (entry, calls) in [(r#"{"version":1,"fetched":1,"text":"Old."}"#, 2), ("{", 3)] {
        fs::write(&file, entry).unwrap();
        assert_eq!((ask(), server.calls().len()), (first.clone(), calls));
    }
}

#[test]
fn context7s_misses_and_refusals_are_no_documentation() {
    let (server, cache) = (McpServer::context7(), tempfile::tempdir().unwrap());
    let keyless = DocsServer { key: None, ..settings(&server) };
    let error = LibraryDocs::connect(&keyless, None, cache.path()).err().unwrap();
    assert!(error.contains("wants a key"), "{error}");

    let docs = connect(&server, cache.path());
    for _ in 0..2 {
        assert_eq!(about(&docs, &["org.unheard", "org.unfinished"]), Ok(Vec::new()));
        assert!(about(&docs, &["org.limited"]).unwrap_err().contains("declined: Rate limited"));
        assert_eq!(server.calls().len(), 4);
    }
    assert!(about(&docs, &["org.limited2", "org.limited3", "org.slf4j"]).is_err());
    assert_eq!(server.calls().len(), 6, "after three refusals it is asked no more");
}

#[test]
fn the_older_tools_serve_too() {
    let (server, cache) = (McpServer::older(), tempfile::tempdir().unwrap());
    let found = about(&connect(&server, cache.path()), &[GUAVA]).unwrap();
    assert!(found[0].text.starts_with("Line 1 on /old/guava."));
}

#[test]
fn a_tool_that_acts_or_wants_more_than_a_name_is_never_called() {
    let (server, cache) = (McpServer::unfit(), tempfile::tempdir().unwrap());
    let error = LibraryDocs::connect(&settings(&server), None, cache.path()).err().unwrap();
    assert!(error.contains("has no tool that gives documentation"), "{error}");
    assert_eq!(server.calls(), []);
}

#[test]
fn a_server_that_fails_is_asked_once_and_its_answers_still_serve() {
    let (mut server, cache) = (McpServer::single(), tempfile::tempdir().unwrap());
    let known = about(&connect(&server, cache.path()), &[GUAVA]).unwrap();

    for (package, patience) in [("org.silent", 1), ("org.endless", 30)] {
        let docs = connect(&server, cache.path());
        let patience = Duration::from_secs(patience);
        docs.line.lock().unwrap().session.as_mut().unwrap().patience = patience;
        let error = about(&docs, &[package]).unwrap_err();
        assert_eq!(error.contains("no answer in time"), package == "org.silent", "{error}");
        assert_eq!(about(&docs, &["org.slf4j"]), Err(error));
        assert_eq!(about(&docs, &[GUAVA, "org.slf4j"]).unwrap(), known);
    }
    assert!(!server.received().contains("slf4j"));

    let docs = connect(&server, cache.path());
    server.stop();
    assert!(about(&docs, &["org.slf4j"]).unwrap_err().contains("Check that it serves MCP"));
}

#[test]
fn an_error_shows_no_key_from_the_address() {
    let (server, cache) = (McpServer::context7(), tempfile::tempdir().unwrap());
    let url = server.url.replace("/mcp", "/elsewhere?key=fake-in-query").parse().unwrap();
    let error = LibraryDocs::connect(&DocsServer { url, key: None }, None, cache.path());
    let error = error.err().unwrap();
    assert!(error.contains("http://127.0.0.1:") && !error.contains("fake-in-query"), "{error}");
}
