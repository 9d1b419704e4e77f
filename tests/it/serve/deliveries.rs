//! Good, bad and repeated deliveries, and settings that can't work.

use std::io::{Read, Write};

use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use super::rig::{SECRET, Site, comment, event, hangs_up, named, push, signed};
use crate::support::command::Ran;

const LIMIT: usize = 25 << 20;

#[test]
fn bad_deliveries_are_refused_and_the_server_goes_on() {
    let site = Site::new();
    let server = site.start(&[]);
    let (_, good) = push("main", 1, 2);

    for signature in [String::new(), signed("another secret", &good), signed(SECRET, b"{}")] {
        assert_eq!(server.post(&(named("push", "1") + &signature), &good), 401);
    }
    assert_eq!(server.post(&named("push", "1"), b"no JSON, which nobody reads"), 401);

    for headers in ["X-GitHub-Event: push\r\n", "X-GitHub-Delivery: 1\r\n"] {
        assert_eq!(server.post(&(signed(SECRET, &good) + headers), &good), 400);
    }
    let elsewhere = String::from_utf8_lossy(&good).replace("acme/shop", "../../app");
    let nested = "[".repeat(100_000);
    let cut = &good[..good.len() - 1];
    for body in [&b""[..], b"\xff\xfe", b"{}", cut, elsewhere.as_bytes(), nested.as_bytes()] {
        assert_eq!(server.deliver("1", ("push", body.to_vec())), 400);
    }

    let large = vec![b' '; LIMIT + 1];
    assert_eq!(server.post(&named("push", "1"), &large), 413);
    let announced = format!("Content-Length: {}\r\n", 1_u64 << 40);
    assert_eq!(server.request("POST /webhook", &announced, b"").0, 413);
    let chunked = [format!("{:x}\r\n", large.len()).as_bytes(), &large, b"\r\n0\r\n\r\n"].concat();
    assert_eq!(server.request("POST /webhook", "Transfer-Encoding: chunked\r\n", &chunked).0, 413);

    assert_eq!(server.counts(), [0; 4]);
    assert_eq!(server.request("GET /healthz", "", b"").0, 200);
    // More than axum takes by default.
    assert_eq!(server.deliver("1", ("push", [&good, &large[..3 << 20]].concat())), 202);
}

#[test]
fn what_needs_no_work_is_answered_and_not_stored() {
    let site = Site::new();
    let server = site.start(&[]);
    let idle = [
        ("ping", br#"{"zen":"Keep it simple."}"#.to_vec()),
        event("schedule", json!({})),
        event("workflow_dispatch", json!({ "ref": "refs/heads/main" })),
        comment(1, "Looks good to me."),
        push("burnish/refactor", 1, 2),
    ];
    for delivery in idle {
        assert_eq!(server.deliver("1", delivery), 200);
    }
    assert_eq!(server.counts(), [0; 4]);
}

#[test]
fn a_delivery_counts_once_even_after_its_job_and_a_restart() {
    let site = Site::new();
    site.refuse_all([]);
    let server = site.start(&[]);
    assert_eq!(server.deliver("1", comment(7, "/status")), 202);
    assert_eq!(server.deliver("1", comment(7, "/status")), 200);
    server.reaches([0, 0, 0, 1]);
    server.logs("Missed deliveries will be asked for later");
    let log = server.log();
    assert!(log.contains("reply acme/shop#7: Failed.") && !log.contains('\u{1b}'), "{log}");
    drop(server);

    let server = site.start(&[]);
    assert_eq!(server.deliver("1", comment(7, "/status")), 200);
    assert_eq!(server.counts(), [0, 0, 0, 1]);
}

#[test]
fn stalled_clients_make_room_for_a_delivery() {
    let site = Site::new();
    let server = site.start(&[]);
    let stall = |_| {
        let mut client = server.connect();
        client.write_all(b"POST /webhook HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();
        client
    };
    let oldest = server.connect();
    let mut stalled: Vec<_> = (0..512).map(stall).collect();

    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    hangs_up(oldest);
    // So it was not their time that ran out.
    let (mut newest, mut status) = (stalled.pop().unwrap(), [0; 12]);
    newest.write_all(b"       }").unwrap();
    newest.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 401");
}

#[tokio::test]
async fn a_failing_database_gives_503_and_the_server_recovers_with_it() {
    let site = Site::new();
    site.refuse_all([]);
    let server = site.start(&[]);
    let options = SqliteConnectOptions::new().filename(site.file("queue.db"));
    let mut database = SqliteConnection::connect_with(&options).await.unwrap();
    let full = "CREATE TRIGGER no_room BEFORE INSERT ON Jobs BEGIN SELECT RAISE(FAIL, 'full'); END";
    sqlx::query(full).execute(&mut database).await.unwrap();
    assert_eq!(server.deliver("1", push("main", 1, 2)), 503);

    // Now it is the workers that can't take a job.
    let stuck = "CREATE TRIGGER stuck BEFORE UPDATE ON Jobs BEGIN SELECT RAISE(FAIL, 'stuck'); END";
    sqlx::query(stuck).execute(&mut database).await.unwrap();
    sqlx::query("DROP TRIGGER no_room").execute(&mut database).await.unwrap();
    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    server.logs("stuck");
    sqlx::query("DROP TRIGGER stuck").execute(&mut database).await.unwrap();
    server.reaches([0, 0, 0, 1]);
}

#[test]
fn settings_that_cannot_work_stop_the_start() {
    let site = Site::new();
    let refusal =
        |name: &str, value: &str| Ran::of(site.command().env(name, value)).exits(2).stderr;
    assert!(refusal("BURNISH_WEBHOOK_SECRET", "").contains("BURNISH_WEBHOOK_SECRET is not set"));
    assert!(refusal("BURNISH_APP_ID", "").contains("BURNISH_APP_ID"));
    assert!(refusal("BURNISH_APP_KEY", "no key").contains("not an RSA private key"));
    assert!(refusal("BURNISH_TIME_LIMIT", "soon").contains("BURNISH_TIME_LIMIT"));

    let _first = site.start(&[]);
    assert!(Ran::of(&mut site.command()).exits(3).stderr.contains("Another server is using"));
}
