use std::sync::Arc;

use super::terms::{Help, Terms};
use super::{Edits, Skips, Work};
use crate::finding::{
    Author, Effect, Finding, Fingerprint, Fingerprinter, Rework, Site, Snapshot, Stage,
};
use crate::store::skips::{Records, Skip};

const PATH: &str = "src/Cart.java";
const CART: &str = "class Cart {\n  int total() {\n    return 1;\n  }\n}\n";

/// A repository over several runs.
struct Story {
    records: Records,
    version: &'static str,
    help: Help,
    branch: &'static str,
    day: u64,
    file: Option<&'static str>,
    retry: Vec<String>,
}

fn print(of: &str) -> Fingerprint {
    Fingerprinter::new(of).next("", "", "")
}

fn finding(stage: Stage, code: &str) -> Finding {
    let (symbol, code) = ("Cart.total()".to_owned(), print(code));
    let rework = Rework { symbol, code, figures: Vec::new(), author: Author::Engine };
    let message = "secret evidence".to_owned();
    Finding {
        stage,
        rule: "the-rule".to_owned(),
        title: String::new(),
        why: String::new(),
        effect: Effect::KeepsBehaviour,
        sites: vec![Site { path: PATH.into(), line: 3, fingerprint: print("site"), message }],
        cautions: Vec::new(),
        flaw: None,
        rework: stage.restructures().then(|| Box::new(rework)),
    }
}

fn why_not(skips: &Skips<'_>, finding: &Finding) -> Option<String> {
    skips.at(&finding.sites[0]).map(str::to_owned).or(skips.of_rework(finding))
}

impl Story {
    fn new() -> Self {
        let (records, retry, help) = (Records::new(), Vec::new(), Help::Models(print("small")));
        Self { records, version: "1", help, branch: "main", day: 0, file: Some(CART), retry }
    }

    fn after(failures: u32, finding: &Finding) -> Self {
        let mut story = Self::new();
        (0..failures).for_each(|_| assert!(story.tries_in_vain(finding)));
        story
    }

    fn run(&self) -> Skips<'static> {
        let (version, help, day, file) = (self.version, self.help.clone(), self.day, self.file);
        let read = Box::new(move |_: &str| file.map(|text| text.as_bytes().to_vec()));
        let terms = Terms { version, help, branch: Some(self.branch.into()), day, read };
        Skips::new(terms, self.records.clone(), &self.retry, "burnish run --retry").unwrap()
    }

    /// False if the run skips it.
    fn tries_in_vain(&mut self, finding: &Finding) -> bool {
        let skips = self.run();
        let is_tried = why_not(&skips, finding).is_none();
        if is_tried {
            self.fail(&skips, finding);
        }
        is_tried
    }

    fn fail(&mut self, skips: &Skips<'_>, finding: &Finding) {
        let (mut tree, mut edits) = (Snapshot::default(), Edits::default());
        tree.apply(&[(PATH.to_owned(), Arc::from(CART.as_bytes()))].into());
        Work::all_of(finding, &tree, &[]).iter().for_each(|work| skips.fail(work, &mut edits));
        edits.apply(&mut self.records);
    }

    fn record(&self) -> &Skip {
        &self.records[&print("site")]
    }

    fn keeps_record(&self, searched: bool) -> bool {
        let mut records = self.records.clone();
        self.run().tidy(&|_, _| searched).apply(&mut records);
        !records.is_empty()
    }
}

#[test]
fn the_fourth_run_skips_and_says_how_to_retry() {
    for stage in [Stage::Simplify, Stage::GuardClauses, Stage::Coverage, Stage::Scan] {
        let work = finding(stage, "");
        let reason = why_not(&Story::after(3, &work).run(), &work).unwrap();
        let expected = format!("3 runs in a row. `burnish run --retry {}` tries", work.id());
        assert!(reason.contains(&expected), "{reason}");
    }
}

#[test]
fn other_code_skills_models_or_versions_start_the_count_again() {
    let (nested, untested) = (finding(Stage::GuardClauses, "a"), finding(Stage::Coverage, ""));
    let plain = finding(Stage::Simplify, "");
    let failures_after = |before: &Finding, change: fn(&mut Story), after: &Finding| {
        let mut story = Story::after(3, before);
        change(&mut story);
        story.tries_in_vain(after).then(|| story.record().failures)
    };
    assert_eq!(failures_after(&nested, |_| (), &finding(Stage::GuardClauses, "b")), Some(1));
    assert_eq!(
        failures_after(&nested, |it| it.help = Help::Models(print("big")), &nested),
        Some(1)
    );
    assert_eq!(failures_after(&nested, |it| it.help = Help::SwitchedOff, &nested), Some(1));
    assert_eq!(failures_after(&plain, |it| it.version = "2", &plain), Some(1));
    assert_eq!(failures_after(&untested, |it| it.file = Some("class B {}"), &untested), Some(1));

    assert_eq!(failures_after(&nested, |it| it.file = Some("class B {}"), &nested), None);
    assert_eq!(failures_after(&plain, |it| it.help = Help::SwitchedOff, &plain), None);
}

#[test]
fn a_run_whose_model_is_away_neither_counts_nor_resets() {
    let work = finding(Stage::MethodExtract, "");
    for help in [Help::Unreachable, Help::NoneFound] {
        let mut story = Story { help: help.clone(), ..Story::after(2, &work) };
        let before = story.records.clone();
        assert!(story.tries_in_vain(&work));
        assert_eq!(story.records, before);
        assert!(!Story { help, ..Story::after(3, &work) }.tries_in_vain(&work));
    }
    let mut never_had_one = Story { help: Help::NoneFound, ..Story::new() };
    assert_eq!([(); 4].map(|()| never_had_one.tries_in_vain(&work)), [true, true, true, false]);
}

#[test]
fn a_retry_is_one_try() {
    let work = finding(Stage::Simplify, "");
    let mut story = Story { retry: vec!["Cart#total".into()], ..Story::after(3, &work) };
    assert!(story.run().retries_in(PATH) && !story.run().retries_in("src/Other.java"));
    assert_eq!(Vec::from_iter(story.run().not_retried()), [work.id()]);
    assert!(story.tries_in_vain(&work));
    story.retry.clear();
    assert!(!story.tries_in_vain(&work));
    assert_eq!(story.record().failures, 4);
}

#[test]
fn settled_work_rests_until_its_code_changes() {
    let (mut story, work) = (Story::new(), finding(Stage::Javadoc, "a"));
    let run = story.run();
    run.settle(&work).apply(&mut story.records);
    for run in [run, story.run()] {
        assert!(why_not(&run, &work).unwrap().starts_with("A model saw nothing to change"));
    }
    assert_eq!(why_not(&story.run(), &finding(Stage::Javadoc, "b")), None);
}

#[test]
fn a_failure_on_top_of_other_patches_counts_for_the_code_without_them() {
    let (mut story, found) = (Story::new(), finding(Stage::GuardClauses, "as found"));
    for _ in 0..3 {
        let run = story.run();
        assert_eq!(why_not(&run, &found), None);
        story.fail(&run, &finding(Stage::GuardClauses, "as patched"));
    }
    assert!(!story.tries_in_vain(&found));
}

#[test]
fn a_record_names_its_place_unless_it_is_a_flaw() {
    let saved =
        |stage| serde_json::to_string(&Story::after(1, &finding(stage, "")).records).unwrap();
    let (plain, flaw) = (saved(Stage::Simplify), saved(Stage::Scan));
    assert!(
        plain.contains(r#""the-rule","path":"src/Cart.java","symbol":"Cart.total""#),
        "{plain}"
    );
    assert!(!plain.contains("secret") && !flaw.contains("secret"));
    assert!(!flaw.contains("Cart") && !flaw.contains("the-rule"), "{flaw}");
}

#[test]
fn only_records_of_code_that_is_gone_are_forgotten() {
    let story = || Story::after(3, &finding(Stage::Simplify, ""));
    let edited = || Story { file: Some("class Cart {}"), ..story() };
    assert!(story().keeps_record(true), "the file is the same");
    assert!(edited().keeps_record(false), "nobody looked");
    assert!(Story { branch: "topic", ..edited() }.keeps_record(true));
    assert!(!edited().keeps_record(true));
    assert!(!Story { file: None, ..story() }.keeps_record(false));
    assert!(!Story { day: 180, branch: "topic", ..story() }.keeps_record(false));

    let flaw = Story::after(3, &finding(Stage::Scan, ""));
    assert!(flaw.keeps_record(false) && !flaw.keeps_record(true));
}

#[test]
fn a_skip_that_runs_come_across_never_expires() {
    let work = finding(Stage::Simplify, "");
    let mut story = Story { day: 400, ..Story::after(3, &work) };
    let run = story.run();
    assert!(why_not(&run, &work).is_some());
    run.tidy(&|_, _| true).apply(&mut story.records);
    assert_eq!((story.record().day, story.record().failures), (400, 3));
}
