//! A build can't outlast its launch, or take more than the operator allows.

use std::fs;
use std::io::Read;
use std::net::TcpListener;
use std::process::Stdio;

use super::{MECHANISMS, assert_fails_with, health_check, scripted};

/// Leaves the build's session and process group, and says so by making a file.
fn daemon(name: &str) -> String {
    format!(
        "(setsid bash -c 'touch up; exec -a {name} sleep 600' >/dev/null 2>&1 &)
        until [ -e up ]; do sleep 0.05; done; sleep 0.1"
    )
}

fn is_running(name: &str) -> bool {
    let mut processes = fs::read_dir("/proc").expect("processes are listed").flatten();
    processes.any(|it| {
        fs::read(it.path().join("cmdline")).is_ok_and(|it| it.starts_with(name.as_bytes()))
    })
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_daemon_ends_with_the_build_however_that_ends() {
    let name = format!("leftover-{}", std::process::id());
    let cases = [
        ("echo done", "--build-time=5", "said: done"),
        ("sleep 600", "--build-time=0.02", "had not finished"),
        ("yes >&2", "--build-output=1", "printing more than 1 MB"),
        (
            "{ head -c 100000000 /dev/zero; sleep 600; } | tail",
            "--build-memory=50",
            "more than 50 MB of memory",
        ),
    ];
    for (script, limit, message) in cases {
        let project = scripted(&format!("{}; {script}", daemon(&name)));
        for mechanism in MECHANISMS.iter() {
            assert_fails_with(health_check(&project, mechanism).arg(limit), message);
            assert!(!is_running(&name), "{mechanism} {limit}");
        }
    }
}

#[test]
fn a_daemon_ends_when_burnish_is_killed() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let project =
        scripted(&format!("setsid bash -c 'exec 3<>/dev/tcp/127.0.0.1/{port}; sleep 600'"));
    let temporary = tempfile::tempdir().unwrap();

    for mechanism in MECHANISMS.iter() {
        let mut command = health_check(&project, mechanism);
        command.env("TMPDIR", temporary.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut burnish = command.spawn().unwrap();
        let mut from_daemon = loop {
            assert_eq!(burnish.try_wait().unwrap(), None, "the daemon never started");
            match listener.accept() {
                Ok((stream, _)) => break stream,
                Err(_) => std::thread::sleep(std::time::Duration::from_millis(50)),
            }
        };
        burnish.kill().and_then(|()| burnish.wait()).unwrap();

        from_daemon.set_read_timeout(Some(std::time::Duration::from_mins(2))).unwrap();
        assert_eq!(from_daemon.read(&mut [0]).unwrap(), 0, "{mechanism}");
    }
}
