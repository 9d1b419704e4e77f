use std::cell::Cell;

use super::{Delivery, Ledger, LedgerError};
use crate::git::Remote;
use crate::git::testing::{commit, repo};
use crate::store::skips::tests::record;

#[test]
fn a_run_that_loses_the_race_for_the_state_keeps_both_updates() {
    let ((host, _), (_one, one), (_other, other)) = (repo(), repo(), repo());
    let url = host.path().to_str().unwrap();
    let remotes = [Remote::new(&one, url, url), Remote::new(&other, url, url)];
    let slow = Ledger::new(&one, Some(&remotes[0]), Delivery::RemoteOnly);
    let fast = Ledger::new(&other, Some(&remotes[1]), Delivery::RemoteOnly);

    let overtaken = Cell::new(false);
    slow.record(&|state| {
        if !overtaken.replace(true) {
            fast.record(&|state| drop(state.backlog.insert("fast".into(), "A".into()))).unwrap();
        }
        state.backlog.insert("slow".into(), "B".into());
    })
    .unwrap();

    assert_eq!(fast.state().unwrap().backlog.keys().collect::<Vec<_>>(), ["fast", "slow"]);
}

#[test]
fn a_commit_pushed_during_the_run_is_not_overwritten() {
    let ((folder, host), (_mirror, mirror)) = (repo(), repo());
    let url = folder.path().to_str().unwrap();
    let remote = Remote::new(&mirror, url, url);
    let ledger = Ledger::new(&mirror, Some(&remote), Delivery::RemoteOnly);
    let branch = ledger.branch("burnish/refactor").unwrap();
    let theirs = commit(&host, None, "A", "theirs");
    host.swap_reference("refs/heads/burnish/refactor", None, theirs).unwrap();

    let ours = commit(&mirror, None, "A", "ours");
    let result =
        ledger.deliver(&branch, ours, &|state| drop(state.backlog.insert("a".into(), "A".into())));

    assert!(matches!(result, Err(LedgerError::Moved(_))));
    assert_eq!(host.reference("refs/heads/burnish/refactor"), Some(theirs));
    assert_eq!(host.reference("refs/burnish/state"), None);
}

#[test]
fn a_skip_that_is_cleared_on_one_side_does_not_come_back_from_the_other() {
    let ((host, _), (_laptop, laptop), (_runner, runner)) = (repo(), repo(), repo());
    let url = host.path().to_str().unwrap();
    let remotes = [Remote::new(&laptop, url, url), Remote::new(&runner, url, url)];
    let pushing = Ledger::new(&laptop, Some(&remotes[0]), Delivery::LocalAndRemote);
    let reading = Ledger::new(&laptop, Some(&remotes[0]), Delivery::Local);
    let runner = Ledger::new(&runner, Some(&remotes[1]), Delivery::RemoteOnly);
    let ids = |ledger: &Ledger<'_>| {
        let mut ids: Vec<_> = ledger.state().unwrap().skips.into_values().map(|it| it.id).collect();
        ids.sort();
        ids.concat()
    };
    pushing.record(&|state| state.skips.extend([record("a", 3), record("b", 3)])).unwrap();
    runner.record(&|state| state.skips.extend([record("c", 3)])).unwrap();

    runner.record(&|state| state.skips.retain(|_, it| it.id != "a")).unwrap();
    assert_eq!(ids(&pushing), "bc");
    reading.record(&|state| state.skips.retain(|_, it| it.id != "c")).unwrap();
    pushing.record(&|state| state.skips.extend([record("d", 1)])).unwrap();

    assert_eq!([ids(&pushing), ids(&runner)], ["bd", "bcd"]);
    assert!(runner.state().unwrap().remote_skips.is_empty());
}
