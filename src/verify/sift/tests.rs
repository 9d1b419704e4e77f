use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Sifted, sift};
use crate::finding::{
    Effect, Finding, Fingerprinter, Patch, Proposal, Proposer, Site, Snapshot, Stage, Status,
};
use crate::verify::{Check, CheckError, Verdict};

/// Writes its letter in capitals, in each file that holds it.
struct Capitalise(u8);

impl Proposer for Capitalise {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let rule = char::from(self.0).to_string();
        let (mut sites, mut patch) = (Vec::new(), Patch::new());
        for (path, bytes) in tree.files().filter(|(_, bytes)| bytes.contains(&self.0)) {
            let fingerprint = Fingerprinter::new(path).next(&rule, "", "");
            let site = Site { path: path.into(), line: 1, fingerprint, message: String::new() };
            if wanted(&site) {
                let raise = |&byte: &u8| if byte == self.0 { byte - 32 } else { byte };
                patch.insert(path.into(), bytes.iter().map(raise).collect());
                sites.push(site);
            }
        }
        let (stage, effect) = (Stage::Simplify, Effect::KeepsBehaviour);
        let finding = Finding {
            stage,
            rule,
            title: "".into(),
            why: "".into(),
            effect,
            sites,
            cautions: Vec::new(),
            flaw: None,
            rework: None,
        };
        (!patch.is_empty()).then_some(Proposal { finding, patch })
    }
}

/// Fails a tree that has one of the `forbidden` capitals in its file.
struct Forbid {
    forbidden: BTreeSet<(usize, u8)>,
    judgements: usize,
    time_for: usize,
}

impl Check for Forbid {
    fn judge(&mut self, tree: &Snapshot, _: &[&Finding]) -> Result<Verdict, CheckError> {
        if self.judgements == self.time_for {
            return Err(CheckError::OutOfTime);
        }
        self.judgements += 1;
        let found =
            |(file, byte): &&(usize, u8)| tree.get(&file.to_string()).unwrap().contains(byte);
        Ok(match self.forbidden.iter().find(found) {
            Some((file, byte)) => Verdict::Fail(format!("{} in {file}", char::from(*byte))),
            None => Verdict::Pass,
        })
    }
}

fn forbid(forbidden: impl IntoIterator<Item = (usize, u8)>) -> Forbid {
    Forbid { forbidden: forbidden.into_iter().collect(), judgements: 0, time_for: usize::MAX }
}

fn sift_letters(check: &mut Forbid) -> Result<Sifted, CheckError> {
    let start: Snapshot = (0..5).map(|file| (file.to_string(), b"abcd".to_vec())).collect();
    let rules = b"abcd".map(Capitalise);
    let proposers: Vec<&dyn Proposer> = rules.iter().map(|rule| rule as _).collect();
    sift(&start, &proposers, &|_| true, check)
}

#[test]
fn a_good_batch_costs_one_judgement() {
    let mut check = forbid([]);
    assert_eq!(sift_letters(&mut check).unwrap().accepted.len(), 4);
    assert_eq!(check.judgements, 1);
}

#[test]
fn a_patch_that_adds_a_marker_is_rejected_before_any_check() {
    let start: Snapshot =
        [("A.java".to_owned(), b"<REdACTED:TOKEN:1>".to_vec())].into_iter().collect();
    let mut check = forbid([]);
    let sifted = sift(&start, &[&Capitalise(b'd')], &|_| true, &mut check).unwrap();
    assert_eq!((check.judgements, sifted.dropped[0].status), (0, Status::Rejected));
    assert_eq!(
        sifted.dropped[0].reason.as_deref().unwrap(),
        "It leaves the redaction marker `<REDACTED:TOKEN:1>` in A.java, in place of a real value."
    );
}

#[test]
fn a_marker_that_the_file_had_is_no_reason_to_reject() {
    let start: Snapshot =
        [("A.java".to_owned(), b"a <REDACTED:TOKEN:1>".to_vec())].into_iter().collect();
    let sifted = sift(&start, &[&Capitalise(b'a')], &|_| true, &mut forbid([])).unwrap();
    assert_eq!(sifted.accepted.len(), 1);
}

#[test]
fn no_patch_is_blamed_for_a_check_that_always_fails() {
    let result = sift_letters(&mut forbid([(0, b'D'), (1, b'a'), (1, b'A')]));
    assert!(matches!(result, Err(CheckError::FailsUnpatched(reason)) if reason == "a in 1"));
}

#[test]
fn at_the_time_limit_what_passed_is_kept_and_the_rest_is_skipped() {
    let sifted = sift_letters(&mut Forbid { time_for: 3, ..forbid([(0, b'D')]) }).unwrap();
    assert!(sifted.out_of_time);
    assert_eq!(&sifted.tree.get("0").unwrap()[..], b"ABcd");
    assert!(sifted.dropped.iter().all(|outcome| outcome.status == Status::Skipped));
    assert_eq!(sifted.dropped.len(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn drops_exactly_the_guilty_sites(
        guilty in prop::collection::btree_set((0..5usize, b'A'..=b'D'), 0..8),
    ) {
        let sifted = sift_letters(&mut forbid(guilty.clone())).unwrap();
        let mut reasons: Vec<_> = sifted.dropped.iter().flat_map(|one| one.reason.clone()).collect();
        let mut expected: Vec<_> =
            guilty.iter().map(|(file, byte)| format!("{} in {file}", char::from(*byte))).collect();
        reasons.sort();
        expected.sort();
        prop_assert_eq!(reasons, expected);
        let kept: usize = sifted.accepted.iter().map(|one| one.finding().sites.len()).sum();
        prop_assert_eq!(kept + guilty.len(), 20);
        prop_assert!(sifted.accepted.len() <= 4);
    }
}
