//! Applies every rule to a checkout with no verifier, and finds out what that broke.

mod api;
mod baseline;
mod bisect;
mod blame;
mod comments;
mod compiler;
mod fixer;
mod identical;
mod report;
mod symptom;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::{level_of, lines_in};
use crate::config::{Config, Profile};
use crate::finding::{Finding, Snapshot};
use crate::pipeline::{FolderProject, setting};
use crate::rules::Engine;
use crate::store::folder::Folder;
use crate::telemetry::text::count;
use crate::telemetry::{Step, interrupt};
use crate::toolchain::build::model::Model;
use crate::toolchain::process::ProcessError;
use crate::toolchain::project_code::Door;
use crate::verify::CheckError;
use baseline::Baseline;
use blame::Blame;
use fixer::Fixer;
use report::Suspect;
pub(crate) use report::{Checked, Evidence, Fault, Kind, Tally, Total, totals};
use symptom::Symptom;

pub(crate) struct Plan {
    /// How many lines of files to judge for each rule. `None` judges nothing.
    pub sample_lines: Option<usize>,
    pub seed: u64,
}

/// Makes the rules afresh, as each run of `fix` does.
type Rules<'a> = &'a dyn Fn(&Config, Option<&Model>) -> Box<dyn Fixer>;

pub(crate) fn run(
    folder: &Folder,
    config: &Config,
    door: &Door,
    plan: &Plan,
) -> Result<Checked, CheckError> {
    let rules: Rules<'_> = &|config, model| {
        Box::new(Engine::new(config, setting::of_built_folder(folder, config, model)))
    };
    check(folder, config, door, plan, rules)
}

fn check(
    folder: &Folder,
    config: &Config,
    door: &Door,
    plan: &Plan,
    rules: Rules<'_>,
) -> Result<Checked, CheckError> {
    let java = level_of(folder, config);
    let config = &Config { java, profile: Profile::Full, ..config.clone() };
    let (base, unreadable) = folder.sources();
    let targets = || base.files().filter(|(path, _)| folder.is_target(path));
    if targets().next().is_none() {
        return Err(CheckError::Broken(format!(
            "There is no Java file in {}.\nName a checkout of a Java project.",
            folder.root().display()
        )));
    }
    let project = FolderProject::of(folder, &base, config);
    let mut baseline = Baseline::establish(folder, &project, config, door)?;
    let within = |path: &str| folder.is_target(path);

    let step = Step::start("eval", "Applying the rules");
    let fixer = rules(config, baseline.model.as_ref());
    let unread = unreadable.into_iter().chain(fixer.unread(&base)).filter(|it| within(&it.path));
    let mut remarks = std::mem::take(&mut baseline.remarks);
    remarks.extend(unread.map(|it| format!("{} was left alone: {}.", it.path, it.reason)));
    let (findings, patch) = fixer.fix(&base, &within);
    let mut fixed = base.clone();
    fixed.apply(&patch);
    let edits = findings.iter().map(|it| it.sites.len()).sum();
    step.finish(&format!("{} in {}", count(edits, "edit"), count(patch.len(), "file")));
    interrupt::check().map_err(ProcessError::from)?;

    let step = Step::start("eval", "Applying them again, and comparing the comments");
    let again = rules(config, baseline.model.as_ref()).fix(&fixed, &within).0;
    let mut faults = second_run(&again, &base, &fixed);
    let lost = patch.par_iter().map(|(path, new)| comments::lost(path, &base, new, &findings));
    let mut symptoms: Vec<Symptom> = lost.flatten().collect();
    let (more, lost) = (count(faults.len(), "more edit"), count(symptoms.len(), "comment"));
    step.finish(&format!("{more}, and {lost} lost"));
    interrupt::check().map_err(ProcessError::from)?;

    let fired =
        |it: &Finding| (it.rule.clone(), Tally { fired: it.sites.len(), ..Tally::default() });
    let mut tallies: BTreeMap<String, Tally> = findings.iter().map(fired).collect();
    let mut sound = fixed.clone();
    if let Some(compiler) = &mut baseline.compiler {
        let uncompiled = patch.keys().filter(|path| !compiler.compiles(path)).count();
        remarks.extend(
            (uncompiled > 0)
                .then(|| format!("The build doesn't compile {uncompiled} of the changed files.")),
        );
        let mut alone = identical::judge(compiler, &*fixer, &findings, plan, &mut tallies)?;
        let (output, errors) = compiler.compile_what_it_can(&mut sound)?;
        alone.retain(|it| !errors.iter().any(|known| known.is_like(it)));
        symptoms.extend(errors.into_iter().chain(alone).map(Symptom::Error));
        symptoms.extend(api::changes(&config.api, &compiler.base_output, &output));
        let undone = fixed.changes_since(&sound).len();
        remarks.extend((undone > 0).then(|| {
            let files = count(undone, "file");
            format!("The API and the tests were checked with {files} as before, so as to compile.")
        }));
    } else {
        symptoms.extend(api::changes_in_text(&config.api, &base, &patch));
    }

    let complaints = baseline.complaints(&project, &sound)?;
    let (failing, unplaced) =
        bisect::failing_tests(baseline.compiler.as_mut(), &sound, complaints)?;
    symptoms.extend(failing);
    let mut blame = Blame {
        api: &config.api,
        base: &base,
        sound: &sound,
        findings: &findings,
        compiler: baseline.compiler.as_mut(),
        compiled: HashMap::new(),
    };
    faults.extend(blame.place(&*fixer, &symptoms)?.into_iter().chain(unplaced));
    Ok(Checked {
        path: folder.root().display().to_string(),
        build: baseline.build.clone(),
        java: java.map(|level| level.0),
        files: targets().count(),
        lines: targets().map(|(_, bytes)| lines_in(bytes)).sum(),
        changed_files: patch.len(),
        tests: baseline.tests(),
        rules: tallies,
        faults,
        remarks,
    })
}

fn second_run(findings: &[Finding], base: &Snapshot, fixed: &Snapshot) -> Vec<Fault> {
    let sites = findings.iter().flat_map(|it| it.sites.iter().map(|site| (&it.rule, site)));
    let faults = sites.map(|(rule, site)| Fault {
        kind: Kind::SecondRun,
        evidence: Evidence::Edit,
        suspects: vec![Suspect { line: fixed.lines_in(base).of(site), ..Suspect::of(rule, site) }],
        messages: Vec::new(),
    });
    faults.collect()
}
