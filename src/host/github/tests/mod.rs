//! The client against the stand-in GitHub.

mod code_scanning;
mod connecting;
mod deliveries;
mod faults;
mod publishing;
mod reviewing;
#[path = "../../../../tests/it/support/github/mod.rs"]
mod stand_in;
mod talking;

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::pace::Clock;
use super::{Credentials, GitHub, Settings, transport};
use crate::host::{Anchor, HostError, NewPullRequest, ReviewComment, Side};
use crate::telemetry::interrupt::Interrupted;
use stand_in::{Fault, Options, REPOSITORY, StandIn};

/// Time that passes only by sleeping, and then at once.
#[derive(Clone, Default)]
struct TestClock(Arc<Mutex<Vec<u64>>>);

impl TestClock {
    const START: u64 = 1_800_000_000;

    /// Each sleep so far, in seconds.
    fn sleeps(&self) -> Vec<u64> {
        self.0.lock().unwrap().clone()
    }
}

impl Clock for TestClock {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
            + Duration::from_secs(Self::START + self.sleeps().iter().sum::<u64>())
    }

    fn sleep(&self, time: Duration) -> Result<(), Interrupted> {
        self.0.lock().unwrap().extend((!time.is_zero()).then_some(time.as_secs()));
        Ok(())
    }
}

/// Branch `topic` changes line 10 of the 20 in `A.java`, so its diff shows lines 7 to 13.
fn site(options: Options) -> StandIn {
    let text: String = (1..=20).map(|line| format!("// {line}\n")).collect();
    let site = StandIn::with_files(&[("A.java", &text)], options);
    site.push("topic", &[("A.java", &text.replace("10", "ten"))]);
    site
}

fn settings(site: &StandIn) -> Settings {
    Settings {
        api_url: site.api_url(),
        repository: REPOSITORY.into(),
        credentials: Credentials::Token(site.token().into()),
        ca_file: None,
    }
}

fn connect(settings: Settings) -> (GitHub, TestClock) {
    let clock = TestClock::default();
    let client = transport::client().no_proxy();
    (GitHub::connect_with(settings, client, Box::new(clock.clone())).unwrap(), clock)
}

/// Also opens pull request 1 from `topic`.
fn start() -> (StandIn, GitHub, TestClock) {
    let site = site(Options::default());
    site.open_pull_request("topic");
    let (host, clock) = connect(settings(&site));
    (site, host, clock)
}

fn pull_request_from(branch: &str, body: &str) -> NewPullRequest {
    NewPullRequest {
        head_branch: branch.into(),
        base_branch: "main".into(),
        title: "Tidy up".into(),
        body: body.into(),
        labels: Vec::new(),
        reviewers: Vec::new(),
    }
}

/// A comment on `line` of the new `A.java`.
fn comment(name: &str, line: Option<usize>) -> ReviewComment {
    ReviewComment {
        marker: format!("<!-- burnish:{name} -->"),
        body: format!("About {name}"),
        anchor: line.map(|line| Anchor {
            path: "A.java".into(),
            line,
            first_line: None,
            side: Side::New,
        }),
    }
}

fn answer(status: u16, headers: &[(&'static str, &str)], body: &str) -> Fault {
    let headers = headers.iter().map(|&(name, value)| (name, value.to_owned())).collect();
    Fault::Answer { status, headers, body: body.into() }
}

fn statuses(site: &StandIn, operation: &str) -> Vec<u16> {
    let requests = site.requests().into_iter().filter(|request| request.operation == operation);
    requests.map(|request| request.status).collect()
}

#[track_caller]
fn assert_fails<T>(result: Result<T, HostError>, words: &str) {
    let message = result.err().expect("it fails").to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
    for secret in ["ghs_", "eyJ", "MII", "hunter2"] {
        assert!(!message.contains(secret), "a secret is in: {message}");
    }
}
