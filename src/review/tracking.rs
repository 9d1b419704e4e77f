//! The one issue that lists what waits, and what was skipped and why.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::markdown::{self, code, inline};
use super::marker;
use crate::finding::{Outcome, Status};
use crate::host::{Host, HostError};
use crate::store::state::{State, day_of};
use crate::telemetry::text::{count, shorten};

const TITLE: &str = "Burnish: what waits, and what was skipped";
const OF_THE_RUN: &str = "Left out of the latest run";
const LISTED: usize = 30;
const REASON_LENGTH: usize = 300;

/// `outcomes` are those of a run that has just ended. Without any, the last run's section stays.
/// With nothing to list, no issue is opened.
pub(crate) fn update(
    host: &dyn Host,
    state: &State,
    outcomes: Option<&[Outcome]>,
) -> Result<(), HostError> {
    let section = |head: &str, lines: Vec<String>| {
        let list = markdown::list(lines.iter().cloned(), lines.len(), LISTED);
        (!lines.is_empty()).then(|| format!("### {head}\n{list}"))
    };
    let of_the_run = match outcomes {
        Some(outcomes) => section(OF_THE_RUN, left_out(outcomes)),
        None => host.issue_body(&marker("tracking", "issue"))?.and_then(|body| {
            body.rfind(&format!("\n### {OF_THE_RUN}")).map(|at| body[at..].trim().to_owned())
        }),
    };
    let sections = [
        section("Waiting for room in a pull request", waiting(state)),
        section("Flaws that are still in the code", flaws(state)),
        section("Skipped until their code changes", skipped(state)),
        of_the_run,
    ];
    let sections: Vec<String> = sections.into_iter().flatten().collect();
    let listing =
        if sections.is_empty() { "Nothing waits.".to_owned() } else { sections.join("\n\n") };
    let body = format!(
        "Burnish keeps this issue up to date. Write `/help` here for its commands, or set \
         `review.tracking_issue = false` in `burnish.toml` to do without it.\n\n{listing}"
    );
    host.ensure_issue(&marker("tracking", "issue"), TITLE, &body, !sections.is_empty())
}

fn waiting(state: &State) -> Vec<String> {
    let today = day_of(SystemTime::now());
    let on = |(branch, paths): (&String, &std::collections::BTreeSet<String>)| {
        format!(
            "Findings in {} of {}. A later run takes them up.",
            count(paths.len(), "file"),
            code(branch)
        )
    };
    let snoozed: Vec<u64> = state.snoozed.values().copied().filter(|day| *day > today).collect();
    let snoozed = snoozed.iter().min().map(|first| {
        let days = count(usize::try_from(first - today).unwrap_or(usize::MAX), "day");
        format!(
            "Snoozed, since their pull request was closed: {}. The first may come back in {days}.",
            count(snoozed.len(), "site")
        )
    });
    state.waiting.iter().map(on).chain(snoozed).collect()
}

/// Anyone who can read the repository can read this, so no flaw is described.
fn flaws(state: &State) -> Vec<String> {
    let discarded = state.discarded.iter().filter(|(_, it)| it.is_flaw).map(|(id, _)| {
        format!(
            "The fix {} was discarded. {} brings it back.",
            code(id),
            code(&format!("/restore {id}"))
        )
    });
    discarded.collect()
}

fn left_out(outcomes: &[Outcome]) -> Vec<String> {
    let mut by_reason = BTreeMap::<(&str, &str), Vec<&Outcome>>::new();
    for outcome in outcomes.iter().filter(|it| it.status != Status::Accepted && !it.is_open_flaw())
    {
        let reason = outcome.reason.as_deref().unwrap_or("It has no patch.");
        by_reason.entry((&outcome.finding.rule, reason)).or_default().push(outcome);
    }
    let line = |((rule, reason), alike): ((&str, &str), Vec<&Outcome>)| {
        let mut sites = alike.iter().flat_map(|it| &it.finding.sites);
        let first = sites.next().map(|it| code(&format!("{}:{}", it.path, it.line)))?;
        let more = Some(sites.count()).filter(|it| *it > 0).map(|it| format!(" and {it} more"));
        let reason = shorten(&crate::redact::for_document(reason), REASON_LENGTH);
        Some(format!("{} at {first}{}: {}", code(rule), more.unwrap_or_default(), inline(&reason)))
    };
    let open = outcomes.iter().filter(|it| it.is_open_flaw()).count();
    let open =
        (open > 0).then(|| format!("{}. See `burnish scan`.", count(open, "scanner finding")));
    open.into_iter().chain(by_reason.into_iter().filter_map(line)).collect()
}

fn skipped(state: &State) -> Vec<String> {
    let line = |skip: &crate::store::skips::Skip| {
        let place =
            skip.place.as_ref().map(|it| format!(" in {}", code(&it.path))).unwrap_or_default();
        let why = match skip.settled {
            true => "a model saw nothing to change".to_owned(),
            false => format!("it failed in {} in a row", count(skip.failures as usize, "run")),
        };
        format!("{} of {}{place}: {why}.", code(&skip.id), code(skip.stage.name()))
    };
    let mut lines: Vec<String> =
        state.skips.values().filter(|it| it.holds_back()).map(line).collect();
    lines.sort();
    lines.dedup();
    lines
}
