//! Times `scan` against Semgrep alone, with the same rules and files, in one run.

use std::env;
use std::path::Path;
use std::process::Command;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::measure::{Stopwatch, Timing};
use super::{no_room, remark_on_build};
use crate::config::Config;
use crate::java::Setting;
use crate::scan::Scanner;
use crate::store::folder::Folder;
use crate::telemetry::Step;
use crate::toolchain::semgrep::Semgrep;
use crate::verify::CheckError;

const OTHER_SCANNERS: &str =
    "burnish.toml switches on other scanners, whose time counts for `scan` alone.";

#[derive(Serialize)]
pub(crate) struct Results {
    pub files: usize,
    /// Semgrep's, before triage.
    pub matches: usize,
    pub findings: usize,
    pub semgrep: Timing,
    pub scan: Timing,
    /// Of the median times.
    pub ratio: f64,
    pub cpu_ratio: Option<f64>,
    pub remarks: Vec<String>,
}

#[derive(Deserialize)]
struct Listing {
    findings: Vec<IgnoredAny>,
}

/// `folder` is what `path` opened. The two take turns at going first, so that they meet the same load.
pub(crate) fn run(
    path: &Path,
    folder: &Folder,
    config: &Config,
    semgrep: Semgrep,
    repeats: usize,
) -> Result<Results, CheckError> {
    let mut alone = Scanner::new(semgrep, config, Setting::default())
        .semgrep_alone(&folder.sources().0, &|file| folder.is_target(file))
        .map_err(|cause| CheckError::Broken(cause.to_string()))?;
    if alone.files == 0 {
        return Err(CheckError::Broken(format!(
            "{} has no Java file to scan, so there is nothing to time.\nName another project.",
            path.display()
        )));
    }
    let mut ours = Command::new(env::current_exe().map_err(no_room)?);
    ours.args(["scan", "--no-model", "--json", "--"]).arg(path);

    let (watch, step) = (Stopwatch::new()?, Step::start("eval", "Timing Semgrep and `scan`"));
    let (mut of_semgrep, mut of_scan, mut listing) = (Vec::new(), Vec::new(), None);
    for round in 0..repeats {
        for is_ours in [round % 2 == 0, round % 2 != 0] {
            if is_ours {
                of_scan.push(watch.measure("`burnish scan`", &mut ours, &[0, 1])?);
                listing = serde_json::from_str::<Listing>(&watch.printed()?).ok();
            } else {
                of_semgrep.push(watch.measure("Semgrep", &mut alone.command, &[0])?);
            }
        }
    }
    step.finish("Timed Semgrep and `scan`");
    let (matches, listing) = alone.matches().zip(listing).ok_or_else(|| {
        let problem = "A scan left no report, so its time says nothing.";
        CheckError::Broken(format!("{problem}\nRun `burnish scan` to see why."))
    })?;

    let (semgrep, scan) = (Timing::of(&of_semgrep), Timing::of(&of_scan));
    let cpu_seconds = scan.median_cpu_seconds.zip(semgrep.median_cpu_seconds);
    let others = config.scan.has_other_scanners().then(|| OTHER_SCANNERS.to_owned());
    Ok(Results {
        files: alone.files,
        matches,
        findings: listing.findings.len(),
        ratio: scan.median_seconds / semgrep.median_seconds,
        cpu_ratio: cpu_seconds.map(|(ours, theirs)| ours / theirs),
        semgrep,
        scan,
        remarks: remark_on_build().into_iter().chain(others).collect(),
    })
}
