//! The libraries that a module's tests have, by what is in its jars.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::toolchain::build::model::{Compilation, Module};
use crate::toolchain::jdk::Jdk;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Jupiter,
    JupiterEngine,
    Launcher,
    JUnit4,
    JUnit3,
    TestNg,
    Mockito,
    ByteBuddy,
}

const MARKS: [(Part, &str); 8] = [
    (Part::Jupiter, "org/junit/jupiter/api/Test.class"),
    (Part::JupiterEngine, "org/junit/jupiter/engine/JupiterTestEngine.class"),
    (Part::Launcher, "org/junit/platform/launcher/Launcher.class"),
    (Part::JUnit4, "org/junit/Test.class"),
    (Part::JUnit3, "junit/framework/TestCase.class"),
    (Part::TestNg, "org/testng/annotations/Test.class"),
    (Part::Mockito, "org/mockito/Mockito.class"),
    (Part::ByteBuddy, "net/bytebuddy/ByteBuddy.class"),
];
/// Their methods have no bodies, so no JVM loads their classes.
const HOLLOW_JARS: [&str; 2] = ["javaee-api-6.0.jar", "javaee-web-api-6.0.jar"];
const CONTAINER_APIS: [&str; 4] = ["javaee-", "javax.", "jakarta.", "servlet-api"];

#[derive(Debug, Default)]
pub(super) struct Equipment {
    /// With the version in the jar's name, or nothing.
    pub parts: BTreeMap<Part, String>,
    /// The Java release of the tests.
    pub level: u16,
    /// The release of the JDK that runs them.
    pub jdk: u16,
    pub runs_tests: bool,
    pub has_hollow_api: bool,
    /// Whether the production code is compiled against a container's API that tests don't get.
    pub misses_container_api: bool,
    /// Whether the sandbox keeps agents from attaching to the tests' JVM.
    pub cannot_attach: bool,
    pub(super) jars: Vec<PathBuf>,
}

impl Equipment {
    /// `None` if the build doesn't run tests there.
    pub(super) fn of(module: &Module) -> Option<Self> {
        let tests = module.compilations.iter().find(|it| it.is_test)?;
        let run = module.test_runs.first()?;
        let jars: Vec<PathBuf> = run.class_path.iter().filter(|it| it.is_file()).cloned().collect();
        let mut parts = BTreeMap::new();
        for jar in jars.iter().rev() {
            let archive = File::open(jar).map(BufReader::new).map(ZipArchive::new);
            let Ok(Ok(archive)) = archive else { continue };
            let held = MARKS.iter().filter(|(_, class)| archive.index_for_name(class).is_some());
            parts.extend(held.map(|(part, _)| (*part, version_in(name(jar)).to_owned())));
        }
        let production = module.compilations.iter().filter(|it| !it.is_test);
        let mut unshared = production.flat_map(|it| &it.class_path).filter(|it| !jars.contains(it));
        let is_hollow = |jar: &&PathBuf| HOLLOW_JARS.contains(&name(jar));
        let first_api = jars.iter().find(|jar| name(jar).starts_with("javaee-"));
        let jdk = Jdk::at(&run.jdk).map_or(8, |jdk| jdk.release);
        Some(Self {
            parts,
            level: level(tests).unwrap_or(jdk),
            jdk,
            runs_tests: module.test_runs.iter().any(|run| !run.passed.is_empty()),
            has_hollow_api: first_api.filter(is_hollow).is_some(),
            misses_container_api: unshared
                .any(|jar| CONTAINER_APIS.iter().any(|api| name(jar).starts_with(api))),
            cannot_attach: false,
            jars,
        })
    }

    pub(super) fn has(&self, part: Part) -> bool {
        self.parts.contains_key(&part)
    }

    pub(super) fn has_fetched_jars(&self, top: &Path) -> bool {
        self.jars.iter().any(|jar| !jar.starts_with(top))
    }
}

fn name(jar: &Path) -> &str {
    jar.file_name().and_then(|it| it.to_str()).unwrap_or_default()
}

fn version_in(name: &str) -> &str {
    let name = name.trim_end_matches(".jar");
    let mut tails = name.match_indices('-').filter_map(|(at, _)| name.get(at + 1..));
    let is_plain = |it: char| it.is_ascii_alphanumeric() || matches!(it, '.' | '-');
    let version = tails.find(|tail| tail.starts_with(|it: char| it.is_ascii_digit()));
    version.filter(|it| it.chars().all(is_plain)).unwrap_or_default()
}

fn level(compilation: &Compilation) -> Option<u16> {
    let words: Vec<&str> = compilation.options.iter().flat_map(|it| it.split('=')).collect();
    ["--release", "-target", "--target", "-source", "--source"].iter().find_map(|option| {
        let value = words.iter().skip_while(|word| *word != option).nth(1)?;
        value.strip_prefix("1.").unwrap_or(value).parse().ok()
    })
}
