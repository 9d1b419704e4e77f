//! `burnish scan`: lists the scanner's findings, and applies the fixes that it can prove.

use std::path::PathBuf;

use clap::Args;

use super::options::Shared;
use super::{Exit, Failure, operator, output};
use crate::config::Config;
use crate::finding::{Finding, Outcome, Proposer, Snapshot, Status, Unread};
use crate::pipeline::FolderProject;
use crate::redact::for_document;
use crate::scan::{self, Scan, Scanner};
use crate::store::folder::Folder;
use crate::telemetry::text::count;
use crate::telemetry::{self, Step, interrupt};
use crate::toolchain::javac::{Javac, JavacError};
use crate::toolchain::{self, semgrep::Semgrep};
use crate::verify::{self, Both, Check, CheckError, Sifted, Verdict};

const NO_SEMGREP: &str = "Nothing was scanned, because Semgrep is not installed.\n\
                          Run `burnish setup`, or put `semgrep` on the PATH.";

#[derive(Debug, Args)]
pub(super) struct ScanArgs {
    /// A project, or a folder or file in it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Apply, in place, the fixes that compile and pass a rescan
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    shared: Shared,
}

pub(super) fn run(args: &ScanArgs) -> Result<Exit, Failure> {
    let folder = Folder::open(&args.path)?;
    let config = args.shared.config_of(&folder)?;
    let semgrep =
        Semgrep::find(&toolchain::data_dir()).ok_or(Failure::could_not_run(NO_SEMGREP))?;
    interrupt::listen().map_err(Failure::could_not_run)?;
    let scanner = Scanner::new(semgrep, &config);

    let (tree, mut unread) = folder.sources();
    unread.retain(|file| {
        file.path == "." || (folder.is_target(&file.path) && config.paths.allow(&file.path))
    });
    if unread.is_empty() && !tree.paths().any(|path| folder.is_target(path)) {
        telemetry::warn(&format!("Found no Java file at {}.", args.path.display()));
    }
    let step = Step::start("scan", "Running Semgrep");
    let Scan { findings, unread: unscanned } =
        scanner.scan(&tree, &|path| folder.is_target(path)).map_err(Failure::could_not_run)?;
    step.finish(&count(findings.len(), "finding"));
    unread.extend(unscanned);

    let fixed = args.fix.then(|| fix(&folder, &config, &scanner, &tree, &findings));
    interrupt::check()?;
    let outcome = |finding: Finding| match &fixed {
        None => Outcome { finding, status: Status::Reported, proof: None, reason: None },
        Some(fixed) => outcome_of(finding, &tree, fixed.as_ref().ok()),
    };
    let outcomes: Vec<Outcome> = findings.into_iter().map(outcome).collect();
    if args.shared.json {
        output::findings_json(&outcomes, &unread)?;
    } else {
        print(&folder, &outcomes, &unread)?;
    }
    fixed.transpose()?;
    let remain = outcomes.iter().any(|outcome| outcome.status != Status::Accepted);
    Ok(if remain { Exit::FindingsRemain } else { Exit::Done })
}

fn fix(
    folder: &Folder,
    config: &Config,
    scanner: &Scanner,
    tree: &Snapshot,
    findings: &[Finding],
) -> Result<Sifted, Failure> {
    let fixers: Vec<_> = findings.iter().filter_map(|finding| scan::fixer(tree, finding)).collect();
    if fixers.is_empty() {
        return Ok(Sifted::default());
    }
    let proposers: Vec<&dyn Proposer> = fixers.iter().map(AsRef::as_ref).collect();
    let mut rescan = scanner.rescan(tree);
    let project = FolderProject::of(folder, tree, config);
    let sifted = if project.has_build() {
        project.prove(config, operator::door(Some(folder.root()))?, &proposers, &mut rescan)?
    } else {
        let step = Step::start("verify", &format!("Proving {}", count(fixers.len(), "patch")));
        let mut javac = Compiles(Javac::find(config.java).map_err(Failure::could_not_run)?);
        let sifted = verify::sift(tree, &proposers, &|_| true, &mut Both(&mut javac, &mut rescan))?;
        step.finish(&format!("{} of {} proven", sifted.accepted.len(), fixers.len()));
        sifted
    };
    interrupt::check()?;
    folder.write(tree, &sifted.tree.changes_since(tree))?;
    Ok(sifted)
}

struct Compiles(Javac);

impl Check for Compiles {
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError> {
        match self.0.first_error(tree) {
            Ok(None) => Ok(Verdict::Pass),
            Ok(Some(error)) if findings.is_empty() => Err(CheckError::Broken(format!(
                "Nothing was changed, because the sources don't compile with the JDK alone, \
                 so no patch can be proven: {error}\n\
                 Correct that error. If the code needs libraries, add a build file or their jars."
            ))),
            Ok(Some(error)) => Ok(Verdict::Fail(format!("It doesn't compile: {error}"))),
            Err(JavacError::Process(error)) => Err(error.into()),
            Err(error) => Err(CheckError::Broken(error.to_string())),
        }
    }
}

/// `sifted` is `None` if fixing stopped with an error.
fn outcome_of(finding: Finding, tree: &Snapshot, sifted: Option<&Sifted>) -> Outcome {
    let id = finding.id();
    if let Some(sifted) = sifted {
        if let Some(verified) = sifted.accepted.iter().find(|one| one.finding().id() == id) {
            return Outcome::accepted(finding, Some(verified.proof()));
        }
        if let Some(dropped) = sifted.dropped.iter().find(|one| one.finding.id() == id) {
            return Outcome { finding, ..dropped.clone() };
        }
    } else if scan::fixer(tree, &finding).is_some() {
        return Outcome::not_applied(finding, Status::Skipped, "An error stopped the fixing.");
    }
    let reason = scan::why_unfixed(tree, &finding);
    Outcome::not_applied(finding, Status::Reported, reason)
}

fn print(folder: &Folder, outcomes: &[Outcome], unread: &[Unread]) -> Result<(), Failure> {
    for file in unread {
        telemetry::warn(&format!(
            "{} was not fully scanned: {}.",
            folder.shown(&file.path),
            file.reason
        ));
    }
    let mut lines = Vec::new();
    for outcome in outcomes {
        let finding = &outcome.finding;
        for site in &finding.sites {
            let path = folder.shown(&site.path);
            lines.push(format!("{path}:{}: {} [{}]", site.line, site.message, finding.rule));
        }
        lines.push(match (&outcome.reason, outcome.proof) {
            (_, Some(proof)) => format!("    Fixed ({}, rescanned).", proof.name()),
            (Some(reason), _) => format!("    {}. Not fixed: {reason}", finding.title),
            (None, None) => format!("    {}.", finding.title),
        });
    }
    let fixed = outcomes.iter().filter(|outcome| outcome.status == Status::Accepted).count();
    let mut summary = count(outcomes.len(), "finding");
    if fixed > 0 {
        summary += &format!(", {fixed} fixed");
    }
    if !unread.is_empty() {
        summary += &format!("; {} not fully scanned", count(unread.len(), "file"));
    }
    lines.push(format!("{summary}."));
    output::text(&for_document(&lines.join("\n")))
}
