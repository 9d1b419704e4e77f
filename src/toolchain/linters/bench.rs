//! A copy of the project, on which the linters read whatever texts they are shown.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::Linter;
use super::PMD_STARTER;
use super::classes::{Classes, Unit};
use super::launch::{Launch, joined, text};
use crate::config::Config;
use crate::finding::{Patch, Snapshot, Unread};
use crate::toolchain::data_dir;
use crate::toolchain::jdk::{Jdks, Needs};
use crate::toolchain::project_code::Door;
use crate::toolchain::scratch::Scratch;

const REPORT: &str = "report.sarif";

/// The oldest JDK that runs all three.
const OLDEST_JDK: u16 = 17;

/// With these, Checkstyle would stop at a file that it can't parse, or pass over one that it has seen.
static UNWANTED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"<property\b[^>]*\bname\s*=\s*["'](haltOnException|cacheFile)["'][^>]*(/>|>\s*</property>)"#;
    Regex::new(pattern).expect("the pattern is valid")
});
static CHECKER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<module\s+name\s*=\s*["'][\w.]*\bChecker["']\s*>"#).expect("the pattern is valid")
});

pub(crate) struct Bench {
    door: Door,
    copy: Scratch,
    config: Config,
    /// Or why there are none, with the remedy.
    classes: Result<Classes, String>,
}

#[derive(Default)]
pub(crate) struct Answer {
    /// Each SARIF document, with the files that it can speak of.
    pub reports: Vec<(Vec<u8>, Snapshot)>,
    pub unread: Vec<Unread>,
}

impl Bench {
    pub(crate) fn new(
        door: Door,
        copy: Scratch,
        config: &Config,
        classes: Result<Classes, String>,
    ) -> Self {
        Self { door, copy, config: config.clone(), classes }
    }

    /// Where the reports' absolute paths start.
    pub(crate) fn top(&self) -> &Path {
        self.copy.top()
    }

    /// Fails with the cause and the remedy.
    pub(crate) fn run(&self, linter: Linter, texts: &Patch) -> Result<Answer, String> {
        texts.iter().try_for_each(|(path, bytes)| self.copy.write(path, bytes))?;
        let report = match linter {
            Linter::Pmd => self.pmd(texts)?,
            Linter::Checkstyle => self.checkstyle(texts)?,
            Linter::SpotBugs => return self.spotbugs(texts),
        };
        let files = texts.clone().into_iter().collect();
        Ok(Answer { reports: vec![(report, files)], unread: Vec::new() })
    }

    fn pmd(&self, texts: &Patch) -> Result<Vec<u8>, String> {
        let launch = self.launch(Linter::Pmd)?;
        let rules = match self.own_file(Linter::Pmd)? {
            Some((path, _)) => text(self.top().join(path)),
            None => launch.write("rules.xml", include_str!("pmd.xml"))?,
        };
        let sources: Vec<PathBuf> = texts.keys().map(|path| self.top().join(path)).collect();
        let units = self.classes.iter().flat_map(|it| &it.units);
        let types: BTreeSet<&PathBuf> =
            units.flat_map(|it| it.output.iter().chain(&it.class_path)).collect();
        let arguments = [
            launch.write("RunPmd.java", PMD_STARTER)?,
            "sarif".to_owned(),
            text(launch.folder.join(REPORT)),
            self.config.java.map_or("newest".to_owned(), |level| level.0.to_string()),
            rayon::current_num_threads().to_string(),
            launch.write("sources", joined(&sources, "\0"))?,
            launch.write("types", joined(types, "\0"))?,
            rules,
        ];
        self.start(&launch, Linter::Pmd, OLDEST_JDK, arguments.into())
    }

    fn checkstyle(&self, texts: &Patch) -> Result<Vec<u8>, String> {
        let launch = self.launch(Linter::Checkstyle)?;
        let default = ("checkstyle.xml", include_bytes!("checkstyle.xml").to_vec());
        let (path, checks) = self.own_file(Linter::Checkstyle)?.unwrap_or(default);
        // Beside the original, since it may include its neighbours.
        let changed = Path::new(path).with_file_name("burnish-checkstyle.xml");
        self.copy.write(&text(&changed), &without_halting(&checks))?;
        let changed = self.top().join(changed);
        // What Maven's and Gradle's plugins define. Checkstyle takes them from the system's.
        let folder = text(changed.parent().unwrap_or(self.top()));
        let mut arguments = vec![format!("-Dconfig_loc={folder}"), format!("-Dsamedir={folder}")];
        let top = text(self.top());
        arguments.extend(["basedir", "project.basedir"].map(|name| format!("-D{name}={top}")));
        arguments.extend(["com.puppycrawl.tools.checkstyle.Main", "-f", "sarif"].map(String::from));
        arguments.extend([
            "-c".into(),
            text(changed),
            "-o".into(),
            text(launch.folder.join(REPORT)),
        ]);
        arguments.extend(texts.keys().map(|path| text(self.top().join(path))));
        self.start(&launch, Linter::Checkstyle, OLDEST_JDK, arguments)
    }

    fn spotbugs(&self, texts: &Patch) -> Result<Answer, String> {
        let units = &self.classes.as_ref().map_err(String::clone)?.units;
        let has = |unit: &Unit, path: &str| unit.sources.get(path).is_some();
        let mut answer = Answer::default();
        for path in texts.keys().filter(|path| !units.iter().any(|unit| has(unit, path))) {
            let reason = "SpotBugs needs its classes, and the build made none".to_owned();
            answer.unread.push(Unread { path: path.clone(), reason });
        }
        for unit in units.iter().filter(|unit| texts.keys().any(|path| has(unit, path))) {
            let launch = self.launch(Linter::SpotBugs)?;
            let compiled = unit.compile(&launch, texts)?;
            answer.unread.extend(compiled.refused.into_iter().map(|(path, error)| Unread {
                path,
                reason: format!("SpotBugs needs its classes, and it doesn't compile ({error})"),
            }));
            let mut arguments =
                vec!["edu.umd.cs.findbugs.FindBugs2".to_owned(), "-noClassOk".into()];
            arguments.extend(match self.own_file(Linter::SpotBugs)? {
                Some((path, _)) => ["-exclude".into(), text(self.top().join(path))],
                None => {
                    ["-include".into(), launch.write("filter.xml", include_str!("spotbugs.xml"))?]
                }
            });
            arguments.extend([
                "-auxclasspathFromFile".into(),
                launch.write("types", joined(&unit.class_path, "\n"))?,
                format!("-sarif={}", text(launch.folder.join(REPORT))),
                text(compiled.folder),
            ]);
            // It takes the JDK's classes from the one that it runs on.
            let oldest = unit.jdk.release.max(OLDEST_JDK);
            let report = self.start(&launch, Linter::SpotBugs, oldest, arguments)?;
            answer.reports.push((report, unit.sources.clone()));
        }
        Ok(answer)
    }

    /// The file that `[scan]` names for it.
    fn own_file(&self, linter: Linter) -> Result<Option<(&str, Vec<u8>)>, String> {
        let Some(path) = linter.switch(&self.config.scan).file() else { return Ok(None) };
        let path = path.trim_start_matches("./");
        let bytes = self.copy.read(path).ok_or_else(|| {
            let key = linter.key();
            format!(
                "The project has no file {path}.\nCommit it, not as a link, or change `scan.{key}`."
            )
        })?;
        Ok(Some((path, bytes)))
    }

    fn launch(&self, linter: Linter) -> Result<Launch<'_>, String> {
        let mut launch = Launch::new(&self.door)?;
        launch.readable = linter.jars(&data_dir());
        for classes in self.classes.iter() {
            launch.readable.extend(classes.top.clone());
            let entries = classes.units.iter().flat_map(|unit| &unit.class_path);
            launch.readable.extend(entries.collect::<BTreeSet<_>>().into_iter().cloned());
        }
        Ok(launch)
    }

    /// Its exit code says little, since Checkstyle's is the number of findings. The report tells.
    fn start(
        &self,
        launch: &Launch<'_>,
        linter: Linter,
        oldest: u16,
        own: Vec<String>,
    ) -> Result<Vec<u8>, String> {
        let jdks = Jdks::installed();
        let jdk = jdks.fitting(Needs { oldest, ..Needs::ANY }).ok_or_else(|| {
            format!("It needs JDK {oldest} or later.\nInstall one beside the project's.")
        })?;
        let fixed = ["-XX:+UseSerialGC", "-Xss16m", "-Duser.language=en", "-cp"].map(String::from);
        let class_path = joined(&linter.jars(&data_dir()), ":");
        let arguments: Vec<String> = fixed.into_iter().chain([class_path]).chain(own).collect();
        let output = launch.run(jdk, "java", self.top(), &arguments)?;
        let is_whole = |report: &Vec<u8>| report.trim_ascii_end().ends_with(b"}");
        let went_well = (output.status.success() || linter == Linter::Checkstyle)
            && !output.stderr.contains("Unable to read filter");
        launch.read(REPORT).filter(|it| went_well && is_whole(it)).ok_or_else(|| {
            let remedy = match linter.switch(&self.config.scan).file() {
                Some(path) => format!("Check {path}"),
                None => "Set BURNISH_LOG=burnish=debug to see all that it said".to_owned(),
            };
            let said = launch.complaint(&output, self.top());
            format!("{said}.\n{remedy}, or switch off `scan.{}`.", linter.key())
        })
    }
}

fn without_halting(checks: &[u8]) -> Vec<u8> {
    let go_on = br#"$0<property name="haltOnException" value="false"/>"#;
    CHECKER.replace_all(&UNWANTED.replace_all(checks, &b""[..]), &go_on[..]).into_owned()
}

#[cfg(test)]
mod tests {
    use super::without_halting;

    #[test]
    fn checkstyle_is_told_to_go_on_after_a_parse_error() {
        let checks = br#"<module name='Checker' ><property value="true" name="haltOnException"/>
<property name="cacheFile" value="${cache}"></property><property name="charset" value="UTF-8"/></module>"#;
        assert_eq!(
            String::from_utf8(without_halting(checks)).unwrap(),
            r#"<module name='Checker' ><property name="haltOnException" value="false"/>
<property name="charset" value="UTF-8"/></module>"#
        );
    }
}
