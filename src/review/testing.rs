//! Queues for unit tests.

use super::Note;
use super::queue::{Item, Queue, Standing};
use crate::finding::{Fingerprinter, Proof};
use crate::git::CommitId;
use crate::store::state::{BranchRecord, FindingRecord, Place};

/// Each finding is its id, its rule and its places.
pub(crate) fn queue(findings: &[(&str, &str, &[&str])]) -> Queue {
    let commit = CommitId::parse(&"1".repeat(40)).unwrap();
    let item = |(id, rule, places): &(&str, &str, &[&str])| {
        let site = |place: &&str| {
            let (path, line) = place.split_once(':').unwrap();
            let place = Place { path: path.into(), line: line.parse().unwrap() };
            (Fingerprinter::new(path).next(rule, "", line), place)
        };
        let message = format!(
            "Tidy\n\nIt reads better.\n\nEvidence:\n- {}: here\n\nProof: Tests pass.\n\n\
             Burnish-Format: 1\nBurnish-Finding: {id}\nBurnish-Rule: {rule}\nBurnish-Sites: {}\n\
             Burnish-Effect: keeps-behaviour\nBurnish-Proof: tested\n",
            places[0],
            places.len()
        );
        let record =
            FindingRecord::new(id, commit, Proof::Tested, places.iter().map(site).collect());
        let note = Note::parse(&message).unwrap();
        Item { note, record, commits: vec![commit], standing: Standing::Pending }
    };
    let items: Vec<Item> = findings.iter().map(item).collect();
    let findings = items.iter().map(|it| it.record.clone()).collect();
    let record = BranchRecord { pushed: commit, base: commit, shared: false, findings };
    Queue { branch: "burnish/refactor".into(), tip: commit, record, items, lags_behind: false }
}
