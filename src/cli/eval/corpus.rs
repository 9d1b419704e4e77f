//! `burnish eval corpus`: what the rules do to whole checkouts, with no verifier.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::table::table;
use super::{CheckoutArgs, print_json};
use crate::cli::{Exit, Failure, output};
use crate::eval::corpus::{self, Checked, Evidence, Fault, Kind, Plan, Total};
use crate::review::markdown::block;
use crate::rules;
use crate::store::folder::Folder;
use crate::telemetry::text::{count, percent};
use crate::telemetry::{interrupt, note};

/// `--json` has them all.
const MESSAGES_SHOWN: usize = 5;

#[derive(Debug, Args)]
pub(super) struct CorpusArgs {
    /// Projects, or sources of a JDK's modules. Only copies are changed
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// For each rule and project, judge the edits in files of about this many lines in all
    #[arg(long, value_name = "N", default_value = "10000")]
    sample_lines: NonZeroUsize,

    /// Don't find out which edits are `identical`
    #[arg(long, conflicts_with = "sample_lines")]
    no_identical: bool,

    /// Also apply the rules that fix likely bugs
    #[arg(long)]
    behaviour_changes: bool,

    #[command(flatten)]
    checkout: CheckoutArgs,
}

#[derive(Serialize)]
struct Results {
    checkouts: Vec<Checked>,
    rules: Vec<Total>,
    /// Those that could not be checked.
    unchecked: Vec<Unchecked>,
}

#[derive(Serialize)]
struct Unchecked {
    path: String,
    reason: String,
}

pub(super) fn run(args: &CorpusArgs, json: bool) -> Result<Exit, Failure> {
    let sample_lines = (!args.no_identical).then_some(args.sample_lines.get());
    let plan = Plan { sample_lines, seed: args.checkout.seed };
    // A mistake in the last path shouldn't show only after minutes of work on the others.
    let open = |path: &PathBuf| {
        let folder = Folder::open(path)?;
        let mut config = args.checkout.config_of(&folder)?;
        config.rules.behaviour_changes =
            args.behaviour_changes.then_some(true).or(config.rules.behaviour_changes);
        Ok((config, args.checkout.door_to(&folder)?, folder))
    };
    let opened = args.paths.iter().map(open).collect::<Result<Vec<_>, Failure>>()?;
    let (mut checkouts, mut unchecked) = (Vec::new(), Vec::new());
    for (config, door, folder) in &opened {
        let path = folder.root().display().to_string();
        note("eval", &format!("Checking {path}"));
        match corpus::run(folder, config, door, &plan) {
            Ok(checked) => checkouts.push(checked),
            Err(cause) if opened.len() == 1 => return Err(cause.into()),
            Err(cause) => unchecked.push(Unchecked { path, reason: cause.to_string() }),
        }
        interrupt::check()?;
    }
    let results =
        Results { rules: corpus::totals(&rules::names(), &checkouts), checkouts, unchecked };
    if json {
        print_json(&results)?;
    } else {
        output::text(&text(&results, args.checkout.markdown))?;
    }
    if let Some(Unchecked { path, .. }) = results.unchecked.first() {
        return Err(Failure::could_not_run(format!("{path} could not be checked.")));
    }
    let is_sound = results.checkouts.iter().all(|it| it.faults.is_empty());
    Ok(if is_sound { Exit::Done } else { Exit::FindingsRemain })
}

fn text(Results { checkouts, rules, unchecked }: &Results, markdown: bool) -> String {
    let rule_rows = rules.iter().map(|Total { rule, tally, identical_share }| {
        let share = identical_share.map_or("-".to_owned(), percent);
        let name = if markdown { format!("`{rule}`") } else { rule.clone() };
        [name, tally.fired.to_string(), tally.judged.to_string(), share]
    });
    let checkout_rows = checkouts.iter().map(|it| {
        let edits = it.rules.values().map(|tally| tally.fired).sum();
        let [files, lines, edits, changed, tests, faults] =
            [it.files, it.lines, edits, it.changed_files, it.tests, it.faults.len()]
                .map(|it| it.to_string());
        [name(it), it.build.clone(), files, lines, edits, changed, tests, faults]
    });
    let head = ["Checkout", "Build", "Files", "Lines", "Edits", "Files changed", "Tests", "Faults"];
    let mut blocks = vec![
        table(["Rule", "Fired", "Judged", "Identical"], 1, rule_rows, markdown),
        table(head, 2, checkout_rows, markdown),
    ];
    let mut notes = Vec::new();
    for it in checkouts {
        notes.extend(it.remarks.iter().map(|remark| format!("{}: {remark}", name(it))));
        notes.extend(it.faults.iter().map(|found| format!("{}: {}", name(it), fault(found))));
    }
    notes.extend(unchecked.iter().map(|it| format!("{} was not checked. {}", it.path, it.reason)));
    blocks.extend(notes.into_iter().map(|note| if markdown { block(&note) } else { note }));
    blocks.join("\n\n")
}

fn name(checked: &Checked) -> String {
    let name = Path::new(&checked.path).file_name();
    name.map_or_else(|| checked.path.clone(), |name| name.to_string_lossy().into_owned())
}

fn fault(Fault { kind, evidence, suspects, messages }: &Fault) -> String {
    let what = match kind {
        Kind::SecondRun => "A second run changes more.",
        Kind::Comment => "A comment is lost.",
        Kind::Compile => "It doesn't compile.",
        Kind::Api => "A public signature or a serialised form changed.",
        Kind::Test => "A test fails.",
        Kind::Build => "The project's own build fails.",
    };
    let why = match evidence {
        _ if suspects.is_empty() => "It could not be traced to an edit.",
        Evidence::Edit => "This edit does it:",
        Evidence::Rule => "This rule does it by itself, probably here:",
        Evidence::Nearness => "No rule was seen to do it by itself. The nearest edits:",
    };
    let mut lines = vec![format!("{what} {why}")];
    lines.extend(
        suspects.iter().map(|it| format!("  {}:{}: {} [{}]", it.path, it.line, it.edit, it.rule)),
    );
    let shown = messages.iter().take(MESSAGES_SHOWN);
    lines.extend(shown.map(|it| format!("    {}", it.replace('\n', "\n      "))));
    if let Some(more @ 1..) = messages.len().checked_sub(MESSAGES_SHOWN) {
        lines.push(format!("    and {}", count(more, "more message")));
    }
    lines.join("\n")
}
