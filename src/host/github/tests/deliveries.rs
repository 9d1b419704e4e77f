//! What the App missed while it was down.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::json;

use super::stand_in::{APP_ID, MAINTAINER, Options, StandIn};
use super::{TestClock, answer, assert_fails, site};
use crate::host::github::transport::{self, Transport};
use crate::host::{Credentials, GitHubApp};

fn app(site: &StandIn) -> GitHubApp {
    let key = std::fs::read_to_string(site.install_app()).unwrap().into();
    let credentials = Credentials::App { id: APP_ID.into(), key };
    let transport = Transport::new(transport::client().no_proxy(), None).unwrap();
    GitHubApp::connect_with(&site.api_url(), credentials, transport, Box::<TestClock>::default())
        .unwrap()
}

#[test]
fn missed_deliveries_are_found_on_every_page_and_asked_for_again() {
    let site = site(Options::default());
    let (app, event) = (app(&site), site.comment(site.open_issue("Slow"), MAINTAINER, "/help"));
    for _ in 0..105 {
        site.deliver(&event);
    }

    let missed = app.undelivered(UNIX_EPOCH).unwrap();
    assert_eq!((missed.len(), &*missed[0].event), (105, "issue_comment"));
    assert!(missed.is_sorted_by_key(|it| it.id));

    app.redeliver(missed[0].id).unwrap();
    assert_eq!(site.redeliver(), 1);
    assert_eq!(app.undelivered(UNIX_EPOCH).unwrap(), missed);
    assert_eq!(app.undelivered(SystemTime::now() + Duration::from_secs(60)).unwrap(), []);
    assert_fails(app.redeliver(1), "webhook is active");
}

#[test]
fn one_that_arrived_at_a_later_attempt_is_not_missed() {
    let site = site(Options::default());
    let attempts = [(3, "a", 202), (2, "b", 503), (1, "a", 0)].map(|(id, guid, status)| {
        let time = "2026-01-01T00:00:00Z";
        json!({ "id": id, "guid": guid, "event": "push", "delivered_at": time, "status_code": status })
    });
    site.inject("apps/list-webhook-deliveries", 1, &answer(200, &[], &json!(attempts).to_string()));

    let missed = app(&site).undelivered(UNIX_EPOCH).unwrap();

    assert_eq!(missed.iter().map(|it| it.id).collect::<Vec<_>>(), [2]);
    let with_token = GitHubApp::connect(&site.api_url(), Credentials::Token("x".into()), None);
    assert_fails(with_token, "Only a GitHub App");
}
