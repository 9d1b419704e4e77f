//! Jobs through kills, restarts and shutdowns.

use std::fs::{self, File};

use rustix::process::{Pid, Signal, kill_process};

use super::rig::{SECRET, Site, comment, hangs_up, push};

#[test]
fn jobs_die_with_the_server_and_a_restart_loses_none() {
    let site = Site::new();
    let server = site.start(&["--workers", "1"]);
    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    let pipeline = site.call();
    // The three of `main` become one, in whatever order they come.
    let later = [push("main", 2, 3), push("main", 4, 5), push("main", 3, 4), push("next", 1, 2)];
    for (id, delivery) in later.into_iter().enumerate() {
        assert_eq!(server.deliver(&format!("later-{id}"), delivery), 202);
    }
    // The reply starts though the only worker is busy.
    assert_eq!(server.deliver("2", comment(7, "/status")), 202);
    let reply = site.call();
    assert_eq!(server.counts(), [2, 2, 0, 0]);

    server.signal(Signal::KILL);
    hangs_up(pipeline);
    hangs_up(reply);
    drop(server);

    site.refuse_all([]);
    site.start(&[]).reaches([0, 0, 0, 4]);
}

#[test]
fn no_job_starts_while_one_of_the_last_server_lives() {
    let site = Site::new();
    let server = site.start(&[]);
    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    let _waiting = site.call();
    let survivor = File::open(site.file("jobs.lock")).unwrap();
    assert!(survivor.try_lock().is_err(), "a job holds the lock");
    survivor.lock_shared().unwrap();
    drop(server);

    let server = site.start(&[]);
    server.logs("Waiting for the last server's jobs");
    assert_eq!(server.deliver("2", comment(7, "/status")), 202);
    assert_eq!(server.counts(), [2, 0, 0, 0]);
    drop(survivor);
    server.reaches([0, 2, 0, 0]);
}

#[test]
fn a_job_never_sees_the_webhook_secret_and_is_tried_again_when_killed() {
    let site = Site::new();
    let server = site.start(&[]);
    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    let _first_try = site.call();
    let log = server.log();
    let id = log.split("work acme/shop@main: Started as process ").nth(1).unwrap();
    let id: i32 = id.lines().next().unwrap().parse().unwrap();
    if cfg!(target_os = "linux") {
        let variables = fs::read(format!("/proc/{id}/environ")).unwrap();
        let variables = String::from_utf8_lossy(&variables);
        assert!(variables.contains("BURNISH_APP_ID") && !variables.contains(SECRET));
    }

    kill_process(Pid::from_raw(id).unwrap(), Signal::KILL).unwrap();
    let _second_try = site.call();
    assert_eq!(server.counts(), [0, 1, 0, 0]);
}

#[test]
fn a_shutdown_lets_a_running_job_end_and_starts_no_other() {
    let site = Site::new();
    let server = site.start(&["--grace", "600"]);
    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    let running = site.call();

    server.signal(Signal::TERM);
    server.logs("Stopping");
    assert_eq!(server.request("GET /readyz", "", b"").0, 503);
    assert_eq!(server.deliver("2", comment(7, "/status")), 202);
    site.refuse_all([running]);
    server.logs("work acme/shop@main: Failed.");
    assert!(!server.log().contains("acme/shop#7"));
    assert_eq!(server.exit_code(), Some(0));

    let server = site.start(&[]);
    server.reaches([0, 0, 0, 2]);
    assert!(!server.log().contains("acme/shop@main"));
}

#[test]
fn a_job_that_outlasts_its_grace_runs_again_later() {
    let site = Site::new();
    let server = site.start(&["--grace", "0"]);
    assert_eq!(server.deliver("1", push("main", 1, 2)), 202);
    let running = site.call();

    server.signal(Signal::INT);
    hangs_up(running);
    assert_eq!(server.exit_code(), Some(0));

    let server = site.start(&[]);
    let _again = site.call();
    assert_eq!(server.counts(), [0, 1, 0, 0]);
}
