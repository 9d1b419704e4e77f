//! OpenRewrite's common clean-up, through its Maven plugin.

use std::time::Instant;

use super::sizes::Part;
use super::{Bench, Compared, Size, Timing};
use crate::eval::measure::Run;
use crate::store::folder::Folder;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::verify::CheckError;

const NAME: &str = "OpenRewrite's CommonStaticAnalysis 1.22.1";
/// The recipes' last release under the Apache licence, and the plugin of that time.
const ARGUMENTS: [&str; 3] = [
    "org.openrewrite.maven:rewrite-maven-plugin:5.47.3:run",
    "-Drewrite.recipeArtifactCoordinates=org.openrewrite.recipe:rewrite-static-analysis:1.22.1",
    "-Drewrite.activeRecipes=org.openrewrite.staticanalysis.CommonStaticAnalysis",
];

pub(super) fn refuse_other_builds(folder: &Folder) -> Result<(), CheckError> {
    folder.root().join("pom.xml").is_file().then_some(()).ok_or_else(|| {
        CheckError::Broken(format!(
            "OpenRewrite is run through Maven, and {} has no pom.xml.\n\
             Name a Maven project, or leave that peer out.",
            folder.root().display()
        ))
    })
}

/// Downloads and the project's compilation come before the clock starts.
pub(super) fn compare(
    bench: &Bench<'_>,
    whole: &Part,
    ours: &Size,
    repeats: usize,
) -> Result<Compared, CheckError> {
    let step = Step::start("eval", "Running OpenRewrite once, to fetch all that it needs");
    bench.maven("run OpenRewrite", &bench.fresh_copy(whole)?, &ARGUMENTS)?;
    step.finish("OpenRewrite works");

    let step = Step::start("eval", "Timing OpenRewrite");
    let (mut runs, mut changed) = (Vec::new(), 0);
    for _ in 0..repeats {
        let copy = bench.fresh_copy(whole)?;
        bench.maven("compile the project", &copy, &["process-test-classes"])?;
        let started = Instant::now();
        bench.maven("run OpenRewrite", &copy, &[&["--offline"][..], &ARGUMENTS].concat())?;
        runs.push(Run {
            seconds: started.elapsed().as_secs_f64(),
            cpu_seconds: None,
            peak_bytes: None,
        });
        changed = bench.changed_files(whole, &copy);
        if changed == 0 {
            return Err(CheckError::Broken(
                "OpenRewrite changed no Java file, so its time says nothing.\n\
                 Name a project that it has work in."
                    .to_owned(),
            ));
        }
    }
    step.finish("Timed OpenRewrite");
    let timing = Timing::of(&runs);
    Ok(Compared {
        name: NAME.to_owned(),
        work: format!("changed {}", count(changed, "Java file")),
        times_faster: timing.median_seconds / ours.fix.median_seconds,
        against: "fix",
        timing,
    })
}
