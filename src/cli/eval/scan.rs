//! `burnish eval scan`: `scan` against Semgrep alone.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::print_json;
use super::speed::figures;
use super::table::table;
use crate::cli::options::Shared;
use crate::cli::scan::semgrep;
use crate::cli::{Exit, Failure, output};
use crate::eval::scan::{self, Results};
use crate::store::folder::Folder;
use crate::telemetry::text::count;

#[derive(Debug, Args)]
pub(super) struct ScanArgs {
    /// A project, or a folder or file in it. Nothing is changed
    #[arg(default_value = ".")]
    path: PathBuf,

    /// How often to run each of the two
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroUsize,

    /// Print the table as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub(super) fn run(args: &ScanArgs, json: bool) -> Result<Exit, Failure> {
    let folder = Folder::open(&args.path)?;
    let config = Shared::default().config_of(&folder)?;
    let results = scan::run(&args.path, &folder, &config, semgrep()?, args.repeats.get())?;
    if json {
        print_json(&results)?;
    } else {
        output::text(&text(&results, args.markdown))?;
    }
    Ok(Exit::Done)
}

fn text(results: &Results, markdown: bool) -> String {
    let figure = |it: Option<f64>| it.map_or("-".to_owned(), |it| format!("{it:.2}"));
    let work = [("Semgrep alone", &results.semgrep), ("scan", &results.scan)];
    let rows = work.into_iter().map(|(name, timing)| {
        let [median, range, _] = figures(timing);
        [name.to_owned(), median, range, figure(timing.median_cpu_seconds)]
    });
    let summary = format!(
        "`scan` takes {:.2} times as long, and {} times the CPU time, in {} of each on {}. \
         It made {} of {}.",
        results.ratio,
        figure(results.cpu_ratio),
        count(results.scan.seconds.len(), "run"),
        count(results.files, "file"),
        count(results.findings, "finding"),
        count(results.matches, "match"),
    );
    let head = ["Work", "Median", "Range", "CPU seconds"];
    [&[table(head, 1, rows, markdown), summary][..], &results.remarks[..]].concat().join("\n\n")
}
