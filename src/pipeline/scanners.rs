//! Readies the other scanners that `[scan]` switches on. One that can't be had is a failure in
//! their remarks, and the rest still run.

use std::path::Path;

use super::{FolderProject, Job};
use crate::config::Config;
use crate::finding::{Patch, Snapshot};
use crate::scan::Others;
use crate::store::folder::Folder;
use crate::telemetry::Step;
use crate::toolchain::data_dir;
use crate::toolchain::linters::{Bench, Classes, Linter};
use crate::toolchain::project_code::{Door, Trust};
use crate::toolchain::scratch::Scratch;
use crate::verify::{Ground, Suite, Verifier};

/// Of a run's base commit, which `suite` has built.
pub(super) fn of_commit(
    job: &Job<'_>,
    config: &Config,
    base: &dyn Ground,
    suite: &Suite,
) -> Others {
    if !config.scan.has_other_scanners() {
        return Others::default();
    }
    match copy_of(base) {
        Ok(copy) => {
            let root = job.repo.workdir().unwrap_or(copy.top());
            let mut others = Others::named_in(&config.scan, copy.top(), root, base.sources());
            let classes = classes_of(suite, base.sources());
            add_linters(&mut others, config, &job.operator.door, copy, classes);
            others
        }
        Err(cause) => {
            let others = Others::default();
            others.remarks.fail(cause);
            others
        }
    }
}

/// Only SpotBugs makes it build. It then gives the verifier, which holds the classes until dropped.
pub(crate) fn add_linters_of_folder(
    others: &mut Others,
    folder: &Folder,
    config: &Config,
    sources: &Snapshot,
    door: &Door,
) -> Option<Verifier> {
    let project = FolderProject::of(folder, sources, config);
    let copy = copy_of(&project).map_err(|cause| others.remarks.fail(cause)).ok()?;
    let builds = config.scan.spotbugs.is_on() && project.has_build();
    let built = builds.then(|| project.verifier(config, door.clone(), Trust::Project));
    let classes = match &built {
        Some(Ok(verifier)) => classes_of(verifier.suite(), sources),
        Some(Err(cause)) => Err(format!("It needs classes, and the build made none. {cause}")),
        None => Classes::of_sources(sources, config.java)
            .ok_or_else(|| "It needs classes, and there is no JDK.\nInstall one.".to_owned()),
    };
    add_linters(others, config, door, copy, classes);
    built?.ok()
}

fn copy_of(ground: &dyn Ground) -> Result<Scratch, String> {
    Scratch::new(|top| ground.lay_out(&Patch::new(), top))
        .map_err(|cause| format!("The other scanners did not run. {cause}"))
}

fn classes_of(suite: &Suite, sources: &Snapshot) -> Result<Classes, String> {
    let model = suite.model().map_err(|why| format!("The build's classes are unknown: {why}"))?;
    Ok(Classes::of_build(model, sources))
}

fn add_linters(
    others: &mut Others,
    config: &Config,
    door: &Door,
    copy: Scratch,
    classes: Result<Classes, String>,
) {
    let is_ready = |linter: &Linter| {
        ensure(*linter, door, copy.top()).map_err(|cause| others.remarks.fail(cause)).is_ok()
    };
    let linters: Vec<Linter> = Linter::switched_on(&config.scan).filter(is_ready).collect();
    if !linters.is_empty() {
        others.lint_with(Bench::new(door.clone(), copy, config, classes), linters);
    }
}

fn ensure(linter: Linter, door: &Door, checkout: &Path) -> Result<(), String> {
    if !linter.is_installed(&data_dir()) {
        let name = linter.name();
        let step = Step::start("setup", &format!("Fetching {name} {}", linter.version()));
        linter.install(&data_dir(), door, checkout).map_err(|cause| cause.to_string())?;
        step.finish(&format!("{name} is installed"));
    }
    Ok(())
}
