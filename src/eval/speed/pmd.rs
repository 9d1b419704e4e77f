//! PMD, with those of its rules that match Burnish's.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::sizes::Part;
use super::{Bench, Compared, Size, Timing};
use crate::eval::no_room;
use crate::rules::aliases;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::jdk::{Jdks, Needs};
use crate::toolchain::linters::PMD_STARTER;
use crate::verify::CheckError;

const VERSION: &str = "7.29.0";
const COPY_GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";
/// An empty list.
const NO_CLASS_PATH: &str = "/dev/null";

struct Pmd {
    java: PathBuf,
    class_path: String,
}

pub(super) fn compare(
    bench: &Bench<'_>,
    whole: &Part,
    ours: &Size,
    repeats: usize,
    remarks: &mut Vec<String>,
) -> Result<Compared, CheckError> {
    let pmd = Pmd::fetch(bench)?;
    let rules = pmd.matching_rules(bench, remarks)?;
    let step = Step::start("eval", "Timing PMD");
    let list = bench.list(whole, &bench.fresh_copy(whole)?)?;
    let (mut runs, mut work) = (Vec::new(), String::new());
    for _ in 0..repeats {
        let mut command = pmd.command();
        command.arg("text").arg(bench.scratch.join("report"));
        command.arg(bench.level.map(|it| it.0.to_string()).unwrap_or_default());
        command.arg(bench.threads.to_string()).arg(&list).arg(NO_CLASS_PATH);
        runs.push(bench.watch.measure("PMD", command.args(&rules), &[0])?);
        let printed = bench.watch.printed()?;
        work = work_in(&printed, whole.files.len()).map_err(|problem| {
            CheckError::Broken(format!(
                "PMD {problem}, so its time says nothing.\nName another project."
            ))
        })?;
    }
    step.finish("Timed PMD");
    let timing = Timing::of(&runs);
    Ok(Compared {
        name: format!("PMD {VERSION} with {}", count(rules.len(), "rule")),
        work,
        times_faster: timing.median_seconds / ours.check.median_seconds,
        against: "check",
        timing,
    })
}

/// A rule that gives up on the odd file only saves PMD time. More than that is a failure.
fn work_in(printed: &str, given: usize) -> Result<String, String> {
    let counts = printed.lines().last().unwrap_or_default().split(' ');
    match counts.flat_map(str::parse).collect::<Vec<usize>>()[..] {
        [files, ..] if files != given => Err(format!("took {files} of the {given} files")),
        [_, _, errors] if errors * 100 > given => Err(format!("had {}", count(errors, "error"))),
        [_, 0, _] => Err("found nothing".to_owned()),
        [_, violations, errors] => {
            Ok(format!("found {}, with {}", count(violations, "violation"), count(errors, "error")))
        }
        _ => Err("gave no counts".to_owned()),
    }
}

impl Pmd {
    fn fetch(bench: &Bench<'_>) -> Result<Self, CheckError> {
        let step = Step::start("eval", "Fetching PMD");
        let (jdks, folder) = (Jdks::installed(), bench.scratch.join("pmd"));
        let jdk = jdks.best_for(bench.level.map_or(Needs::ANY, Needs::to_compile));
        let jdk = jdk.ok_or_else(|| CheckError::Broken(jdks.lack(Needs::ANY)))?;
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>burnish</groupId>\
             <artifactId>tools</artifactId><version>1</version><dependencies><dependency>\
             <groupId>net.sourceforge.pmd</groupId><artifactId>pmd-java</artifactId>\
             <version>{VERSION}</version></dependency></dependencies></project>"
        );
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join("pom.xml"), pom))
            .and_then(|()| fs::write(folder.join("RunPmd.java"), PMD_STARTER))
            .map_err(no_room)?;
        bench.maven("fetch PMD", &folder, &[COPY_GOAL, "-DoutputDirectory=jars"])?;

        let class_path = format!("{0}:{0}/jars/*", folder.display());
        let mut javac = Command::new(jdk.program("javac"));
        javac.args(["-Xlint:all", "-Werror", "-proc:none", "-classpath", &class_path]);
        bench.watch.measure(
            "Compiling PMD's starter",
            javac.arg(folder.join("RunPmd.java")),
            &[0],
        )?;
        step.finish("Fetched PMD");
        Ok(Self { java: jdk.program("java"), class_path })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.java);
        command.args(["-classpath", &self.class_path, "RunPmd"]);
        command
    }

    /// As PMD refers to them, such as `category/java/design.xml/SimplifyBooleanReturns`.
    fn matching_rules(
        &self,
        bench: &Bench<'_>,
        remarks: &mut Vec<String>,
    ) -> Result<Vec<String>, CheckError> {
        bench.watch.measure("Listing PMD's rules", &mut self.command(), &[0])?;
        let known = bench.watch.printed()?;
        let names: BTreeSet<&str> =
            aliases().iter().filter_map(|it| it.strip_prefix("pmd:")).collect();
        let mut rules = Vec::new();
        for name in names {
            match known.lines().find(|rule| rule.rsplit('/').next() == Some(name)) {
                Some(rule) => rules.push(rule.to_owned()),
                None => {
                    remarks.push(format!("PMD {VERSION} has no rule `{name}`, so it is left out."))
                }
            }
        }
        Ok(rules)
    }
}

#[cfg(test)]
mod tests {
    use super::work_in;

    #[test]
    fn a_run_that_failed_or_did_nothing_has_no_time() {
        assert_eq!(work_in("200 7 1\n", 200).unwrap(), "found 7 violations, with 1 error");
        for printed in ["199 7 0", "200 0 0", "200 7 3", "", "200 7"] {
            assert!(work_in(printed, 200).is_err(), "{printed}");
        }
    }
}
