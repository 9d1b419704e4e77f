//! What a module's build lacks, and which versions suit it.

use std::fmt;

use super::equipment::{Equipment, Part};
use crate::toolchain::build::model::{Declared, Module};

const JUPITER: &str = "org.junit.jupiter";
const JUNIT_5: &str = "5.13.4";
/// Surefire 2.22 brings a launcher of its own, with which later engines refuse to work.
const JUNIT_5_FOR_OLD_LAUNCHER: &str = "5.10.2";
const JUNIT_4: &str = "4.13.2";
const SUREFIRE: &str = "3.5.4";
/// From the newest: a version, the Java release that it needs, and its Byte Buddy.
const MOCKITOS: [(&str, u16, Version); 6] = [
    ("5.20.0", 11, (1, 17)),
    ("5.14.2", 11, (1, 15)),
    ("5.11.0", 11, (1, 14)),
    ("4.11.0", 8, (1, 12)),
    ("3.5.15", 8, (1, 10)),
    ("2.28.2", 0, (0, 0)),
];

type Version = (u32, u32);

#[derive(Debug, Default)]
pub(super) struct Lack {
    pub libraries: Vec<Library>,
    /// The version of Surefire to ask for.
    pub surefire: Option<&'static str>,
    /// Whether Gradle must be told to use the JUnit Platform.
    pub platform: bool,
    /// Whether Gradle's tests must be given what the production code is only compiled against.
    pub compile_only: bool,
}

#[derive(Debug, Default)]
pub(super) struct Library {
    pub group: &'static str,
    pub artifact: &'static str,
    /// `None` if the build manages it.
    pub version: Option<String>,
    pub is_only_run: bool,
    /// Whether it must hide another jar's classes.
    pub goes_first: bool,
}

impl Lack {
    /// Fails with the rest of a sentence about the build file.
    pub(super) fn of(has: &Equipment, declared: &Declared, mocks: bool) -> Result<Self, String> {
        let mut plan = Plan { has, declared, lack: Self::default(), jupiter: None };
        plan.jupiter = has.parts.get(&Part::Jupiter).cloned();
        if !has.runs_tests {
            plan.framework()?;
            plan.container_api();
        }
        if mocks && !has.has(Part::Mockito) {
            plan.mockito();
        }
        Ok(plan.lack)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.in_words().is_empty()
    }

    pub(super) fn in_words(&self) -> String {
        let mut parts: Vec<String> = self.libraries.iter().map(|it| format!("`{it}`")).collect();
        parts.extend(self.surefire.map(|it| format!("Surefire {it}, which runs JUnit 5")));
        parts.extend(self.platform.then(|| "`useJUnitPlatform()`".to_owned()));
        parts.extend(self.compile_only.then(|| "`compileOnly`'s jars for tests".to_owned()));
        match parts.split_last() {
            Some((last, earlier @ [_, ..])) => format!("{} and {last}", earlier.join(", ")),
            _ => parts.concat(),
        }
    }
}

struct Plan<'a> {
    has: &'a Equipment,
    declared: &'a Declared,
    lack: Lack,
    /// The version of JUnit 5 that the tests will have.
    jupiter: Option<String>,
}

impl Plan<'_> {
    fn framework(&mut self) -> Result<(), String> {
        let (has, declared) = (self.has, self.declared);
        let runner = &declared.runner_version;
        let can_run_5 = match declared.is_of_gradle() {
            true => version(runner) >= (4, 6),
            false => version(runner) >= (2, 22) || !declared.is_runner_pinned,
        };
        if has.has(Part::Jupiter) && !can_run_5 {
            return Err(format!(
                "has JUnit 5, which version {runner} of its test runner can't run. Raise that to \
                 Surefire {SUREFIRE}, or Gradle 4.6."
            ));
        } else if has.has(Part::Jupiter) {
            self.run_jupiter(has.has(Part::JupiterEngine));
        } else if has.has(Part::JUnit4) || has.has(Part::TestNg) {
        } else if has.has(Part::JUnit3) {
            return Err(format!("has JUnit 3. Raise `junit:junit` to {JUNIT_4}."));
        } else if declared.framework == "TestNG" {
            return Err("asks for TestNG and doesn't have it. Add `org.testng:testng`.".to_owned());
        } else if can_run_5 && (has.level >= 8 || declared.framework == "JUnitPlatform") {
            let own = if self.has_old_launcher() { JUNIT_5_FOR_OLD_LAUNCHER } else { JUNIT_5 };
            // Before 5.4 no artifact stood for the whole, and the engine brings the API along.
            let is_piecemeal = self.managed(JUPITER, "junit-jupiter").is_none()
                && self.managed(JUPITER, "junit-jupiter-engine").is_some();
            let artifact = if is_piecemeal { "junit-jupiter-engine" } else { "junit-jupiter" };
            self.jupiter = Some(self.add(JUPITER, artifact, own));
            self.run_jupiter(true);
        } else if self.managed("junit", "junit").is_some_and(|it| version(it) < (4, 0)) {
            self.lack.libraries.push(Library::new("junit", "junit", Some(JUNIT_4)));
        } else {
            self.add("junit", "junit", JUNIT_4);
        }
        Ok(())
    }

    fn has_old_launcher(&self) -> bool {
        let runner = self.declared.runner_version.as_str();
        !self.declared.is_of_gradle()
            && (version(runner) == (2, 22)
                || ["3.0.0-M1", "3.0.0-M2", "3.0.0-M3"].contains(&runner))
    }

    fn run_jupiter(&mut self, has_engine: bool) {
        let (declared, jupiter) = (self.declared, self.jupiter.clone().unwrap_or_default());
        let (is_gradle, runner) = (declared.is_of_gradle(), version(&declared.runner_version));
        if !has_engine && (is_gradle || self.has_old_launcher()) {
            self.add(JUPITER, "junit-jupiter-engine", &jupiter);
            self.lack.libraries.last_mut().into_iter().for_each(|it| it.is_only_run = true);
        }
        // Gradle aligns it with the engine from these versions on, and used to bring its own.
        if is_gradle
            && runner >= (6, 0)
            && version(&jupiter) >= (5, 6)
            && !self.has.has(Part::Launcher)
        {
            let launcher = Library::new("org.junit.platform", "junit-platform-launcher", None);
            self.lack.libraries.push(Library { is_only_run: true, ..launcher });
        }
        self.lack.platform = is_gradle && declared.framework != "JUnitPlatform";
        self.lack.surefire = (!is_gradle && runner < (2, 22)).then_some(SUREFIRE);
    }

    fn container_api(&mut self) {
        if self.declared.is_of_gradle() {
            self.lack.compile_only = self.has.misses_container_api;
        } else if self.has.has_hollow_api {
            let whole = Library::new("org.apache.openejb", "javaee-api", Some("6.0-6"));
            self.lack.libraries.push(Library { goes_first: true, ..whole });
        }
    }

    fn mockito(&mut self) {
        let Self { has, declared, .. } = *self;
        // Maven keeps the Byte Buddy that is there, where Gradle takes the newest.
        let present = has.parts.get(&Part::ByteBuddy).filter(|_| !declared.is_of_gradle());
        let byte_buddy =
            self.managed("net.bytebuddy", "byte-buddy").or(present).map(|it| version(it));
        // The owners may build with the oldest JDK that their release allows.
        let release = has.level.min(has.jdk);
        let fitting = MOCKITOS.iter().find(|(own, oldest, needed)| {
            let must_attach = version(own) >= (5, 0);
            release >= *oldest
                && byte_buddy.is_none_or(|it| it >= *needed)
                && !(must_attach && has.cannot_attach)
        });
        let Some((own, ..)) = fitting else { return };
        let chosen = self.add("org.mockito", "mockito-core", own);
        // Its extension depends on a JUnit of its own time, which must not displace the project's.
        let is_managed = self.managed("org.mockito", "mockito-junit-jupiter").is_some();
        let fits = |jupiter: &String| {
            is_managed || (chosen == *own && version(jupiter) >= version(JUNIT_5))
        };
        if self.jupiter.as_ref().is_some_and(fits) {
            self.add("org.mockito", "mockito-junit-jupiter", &chosen);
        }
    }

    fn managed(&self, group: &str, artifact: &str) -> Option<&String> {
        self.declared.managed.get(&format!("{group}:{artifact}"))
    }

    /// Gives the version that the library will have.
    fn add(&mut self, group: &'static str, artifact: &'static str, own: &str) -> String {
        let managed = self.managed(group, artifact).cloned();
        let stated = Some(own).filter(|own| managed.is_none() && !own.is_empty());
        self.lack.libraries.push(Library::new(group, artifact, stated));
        managed.unwrap_or_else(|| own.to_owned())
    }
}

/// Nothing can be added to it, so what it lacks is an error.
pub(super) fn of_plain_folder(
    module: &Module,
    has: Option<&Equipment>,
    mocks: bool,
) -> Result<(), String> {
    let needed = match has {
        None if module.compilations.iter().all(|it| !it.is_test) => {
            format!("a test framework, such as JUnit {JUNIT_4} with hamcrest-core 1.3")
        }
        Some(has) if mocks && !has.has(Part::Mockito) => {
            "Mockito, with Byte Buddy and Objenesis".to_owned()
        }
        _ => return Ok(()),
    };
    Err(format!(
        "The project has no Maven or Gradle file to name them in. Commit the jars of {needed}, in \
         a folder such as `lib`."
    ))
}

/// Its first two numbers.
fn version(text: &str) -> Version {
    let mut numbers = text.split(['.', '-']).map(|it| it.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

impl Library {
    pub(super) fn new(group: &'static str, artifact: &'static str, version: Option<&str>) -> Self {
        Self { group, artifact, version: version.map(str::to_owned), ..Self::default() }
    }
}

impl fmt::Display for Library {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.group, self.artifact)?;
        self.version.iter().try_for_each(|version| write!(out, ":{version}"))
    }
}
