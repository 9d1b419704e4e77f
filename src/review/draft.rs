//! A branch's pull request and review comments, made from its commits and the run's record.

use super::markdown::{self, code, inline};
use super::{Note, marker};
use crate::config::{self, Gate};
use crate::finding::{Outcome, Stage, Status};
use crate::git::{CommitId, DiffLine, GitError, Repo, Version};
use crate::host::{Anchor, ReviewComment, Side};
use crate::telemetry::text::{count, percent};
use crate::verify::Validation;

const LISTED_FINDINGS: usize = 100;
const LISTED_CHECKS: usize = 40;
const LISTED_REJECTIONS: usize = 20;

/// Each has its own branch, so that a security fix never waits on a matter of style.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lane {
    Fixes,
    Refactor,
}

impl Lane {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fixes => "fixes",
            Self::Refactor => "refactor",
        }
    }
}

pub(crate) struct Facts<'a> {
    pub lane: Lane,
    pub base: CommitId,
    pub tip: CommitId,
    /// `None` when this run did not build the branch, and so leaves its description alone.
    pub validation: Option<&'a Validation>,
    /// Of lines, before and after, where known.
    pub coverage: (Option<f64>, Option<f64>),
    pub aims: &'a config::Coverage,
    /// What the checks left out or could not rely on, in plain text.
    pub caveats: &'a [String],
    /// What this run did not put on the branch.
    pub left_out: &'a [Outcome],
}

#[derive(Debug, Clone)]
pub(crate) struct Draft {
    pub title: String,
    pub body: String,
    pub comments: Vec<ReviewComment>,
}

impl Draft {
    pub(crate) const REVIEW_SUMMARY: &str =
        "One comment for each finding: what changed, why, the evidence and the proof.";

    pub(crate) fn of(repo: &Repo, facts: &Facts<'_>) -> Result<Self, GitError> {
        let log = repo.log(facts.base, facts.tip)?;
        let fork_point = repo.merge_base(facts.base, facts.tip).unwrap_or(facts.base);
        let only_findings = log.iter().all(|(_, message)| Note::parse(message).is_some());
        let (mut notes, mut comments) = (Vec::new(), Vec::new());
        for (commit, message) in &log {
            let Some(note) = Note::parse(message) else { continue };
            let anchor = anchor(repo, *commit, &note, fork_point, facts.tip)?;
            // With no line left in the diff, it was reverted, or the base has made it too.
            if anchor.is_some() || only_findings {
                let body = note.comment(&commit.short());
                comments.push(ReviewComment { marker: note.marker(), body, anchor });
                notes.push((*commit, note));
            }
        }
        Ok(Self { title: title(facts.lane, &notes), body: body(facts, &notes), comments })
    }
}

/// The changed line nearest to the first site that the branch's diff still shows.
fn anchor(
    repo: &Repo,
    commit: CommitId,
    note: &Note,
    base: CommitId,
    tip: CommitId,
) -> Result<Option<Anchor>, GitError> {
    for site in &note.evidence {
        let lines = repo.lines_in_branch_diff(commit, &site.path, base, tip)?;
        if let Some(DiffLine { version, line }) =
            lines.into_iter().min_by_key(|it| it.line.abs_diff(site.line))
        {
            let side = if version == Version::Old { Side::Old } else { Side::New };
            return Ok(Some(Anchor { path: site.path.clone(), line, side }));
        }
    }
    Ok(None)
}

fn title(lane: Lane, notes: &[(CommitId, Note)]) -> String {
    let tests = notes.iter().filter(|(_, note)| note.is_of(Stage::Coverage)).count();
    let findings = count(notes.len(), "finding");
    match (lane, notes) {
        (_, [(_, only)]) => only.title.clone(),
        (Lane::Fixes, _) => format!("Fix {}", count(notes.len(), "scanner finding")),
        (Lane::Refactor, _) if tests == 0 => format!("Tidy Java code: {findings}"),
        (Lane::Refactor, _) if tests == notes.len() => format!("Add tests: {findings}"),
        (Lane::Refactor, _) => format!("Add tests and tidy Java code: {findings}"),
    }
}

fn body(facts: &Facts<'_>, notes: &[(CommitId, Note)]) -> String {
    let rows = notes.iter().take(LISTED_FINDINGS).map(|(commit, note)| {
        let behaviour = if note.changes_behaviour { "changed" } else { "kept" };
        [
            commit.short(),
            inline(&note.title),
            note.sites.to_string(),
            behaviour.into(),
            code(&note.proof),
        ]
    });
    let unlisted = notes.len().saturating_sub(LISTED_FINDINGS);
    let paragraphs = [
        Some(marker("pull-request", facts.lane.name())),
        Some("Each finding is one commit, with a review comment that says why.".to_owned()),
        Some(markdown::table(["Commit", "Finding", "Places", "Behaviour", "Proof"], rows)),
        (unlisted > 0).then(|| format!("The commits list {unlisted} more.")),
        facts.validation.map(|validation| checks(facts, validation)),
        left_out(facts.left_out),
        Some(
            "### Your move\n\
             - **Merge** to take it all. Burnish never merges.\n\
             - **Revert a commit** on this branch to drop that finding, with any that builds on it. \
             Burnish keeps your commits.\n\
             - **Close** to decline these findings: they won't be proposed again. To switch a \
             rule off, add it to `rules.disable` in `burnish.toml`."
                .to_owned(),
        ),
    ];
    paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn checks(facts: &Facts<'_>, validation: &Validation) -> String {
    let tests = match validation.tests_passed {
        0 => "but runs no tests".to_owned(),
        passed => format!("with {}", count(passed, "test")),
    };
    let coverage = match facts.coverage {
        (None, _) => "is unknown".to_owned(),
        (Some(before), None) => format!("is {} on the base branch", percent(before)),
        (Some(before), Some(after)) => {
            format!("is {} before and {} after", percent(before), percent(after))
        }
    };
    let (command, tip) = (code(&validation.command), facts.tip.short());
    let target = percent(facts.aims.target());
    let against = match facts.coverage.1.or(facts.coverage.0) {
        Some(ratio) if facts.aims.is_met_by(ratio) => format!("That meets the target of {target}."),
        Some(_) => format!("That is below the target of {target}."),
        None => format!("The target is {target}."),
    };
    let gate = match (facts.lane, facts.aims.gate) {
        (Lane::Fixes, _) => "No gate applied: a fix never waits for coverage.",
        (_, Gate::Change) => {
            "The gate was per change: a refactoring that needs tests got them first, or was withheld."
        }
        (_, Gate::Project) => "The gate was the project's: no refactoring starts below the target.",
    };
    let passed = [
        format!("{command} passes on {tip}, {tests}."),
        format!("Line coverage {coverage}. {against} {gate}"),
    ];
    let lines = passed.into_iter().chain(facts.caveats.iter().map(|caveat| inline(caveat)));
    format!("### Checks\n{}", markdown::list(lines, facts.caveats.len() + 2, LISTED_CHECKS))
}

fn left_out(outcomes: &[Outcome]) -> Option<String> {
    let (flaws, others): (Vec<_>, Vec<_>) = outcomes.iter().partition(|it| it.is_open_flaw());
    let rejected: Vec<_> = others.into_iter().filter(|it| it.status == Status::Rejected).collect();
    let described = rejected.iter().filter_map(|outcome| {
        let site = outcome.finding.sites.first()?;
        let place = code(&format!("{}:{}", site.path, site.line));
        let reason = inline(outcome.reason.as_deref()?);
        Some(format!("Dropped at {place}: {}. {reason}", inline(&outcome.finding.title)))
    });
    let mut lines = vec![markdown::list(described, rejected.len(), LISTED_REJECTIONS)];
    if !flaws.is_empty() {
        let findings = count(flaws.len(), "scanner finding");
        lines.push(format!("- {findings} with no proven patch. See `burnish scan`."));
    }
    lines.retain(|line| !line.is_empty());
    (!lines.is_empty()).then(|| format!("### Left out\n{}", lines.join("\n")))
}
