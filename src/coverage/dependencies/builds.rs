//! An edited build must run a test with a mock, under each real build tool.

use std::fs;
use std::path::Path;

use super::edit;
use crate::config::{Config, Overrides};
use crate::finding::{Patch, Snapshot};
use crate::toolchain::build::Layout;
use crate::toolchain::project_code::Door;
use crate::verify::{Builder, Ground, Suite};

const CODE: (&str, &str) =
    ("src/main/java/a/Store.java", "package a; interface Store { int size(); }");
const TEST: &str = "package a;
class StoreTest {
    @org.junit.jupiter.api.Test void mocks() {
        org.junit.jupiter.api.Assertions.assertEquals(0, org.mockito.Mockito.mock(Store.class).size());
    }
}";

struct Files(Snapshot);

impl Files {
    fn of(files: &[(&str, &str)]) -> Self {
        Self(
            files
                .iter()
                .map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()))
                .collect(),
        )
    }

    fn suite(&self) -> Suite {
        let config = Config::load(None, &Overrides::default(), &[]).unwrap();
        let layout = Layout::of(&self.0.paths().map(str::to_owned).collect::<Vec<_>>(), None);
        let builder = Builder::new(Door::for_tests(), layout, &config).unwrap();
        Suite::establish(builder, self, false).unwrap_or_else(|cause| panic!("{cause}"))
    }

    fn patch(&self, suite: &Suite) -> Result<Option<Patch>, String> {
        let model = suite.model().unwrap();
        let all = (0..model.modules.len()).collect();
        Ok(edit(model, &self.0, &all, &all, &Door::for_tests())?.map(|proposal| proposal.patch))
    }

    /// Gives the edited files, as one text.
    fn assert_equipped(mut self, test: &str) -> String {
        let patch = self.patch(&self.suite()).unwrap().unwrap();
        self.0.apply(&patch);
        self.0.apply(&[(test.to_owned(), TEST.as_bytes().into())].into());
        let suite = self.suite();
        let runs = suite.model().unwrap().modules.iter().flat_map(|it| &it.test_runs);
        assert_eq!(runs.flat_map(|run| run.passed.keys()).collect::<Vec<_>>(), ["a.StoreTest"]);
        assert_eq!(self.patch(&suite), Ok(None));
        patch.values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
    }
}

impl Ground for Files {
    fn sources(&self) -> &Snapshot {
        &self.0
    }

    fn lay_out(&self, _: &Patch, folder: &Path) -> Result<(), String> {
        for (path, bytes) in self.0.files() {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), bytes).unwrap();
        }
        Ok(())
    }
}

#[test]
fn a_bare_pom_comes_to_run_a_test() {
    let pom = "<project><modelVersion>4.0.0</modelVersion>
  <groupId>a</groupId><artifactId>a</artifactId><version>1</version>
  <properties>
    <maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>
  </properties>
</project>";
    let edited =
        Files::of(&[CODE, ("pom.xml", pom)]).assert_equipped("src/test/java/a/StoreTest.java");
    assert!(edited.contains("<version>4.11.0</version>"), "{edited}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_kotlin_script_takes_versions_from_its_platform() {
    let script = "plugins { java }\nrepositories { mavenCentral() }\n\
                  dependencies { testImplementation(platform(\"org.junit:junit-bom:5.14.5\")) }\n";
    let files = Files::of(&[CODE, ("build.gradle.kts", script)]);
    let edited = files.assert_equipped("src/test/java/a/StoreTest.java");
    assert!(edited.contains("(\"org.junit.jupiter:junit-jupiter\")"), "{edited}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_gradle_module_without_a_script_gets_one() {
    Files::of(&[
        (&format!("core/{}", CODE.0), CODE.1),
        ("settings.gradle", "include 'core'"),
        ("build.gradle", "subprojects { apply plugin: 'java' }"),
    ])
    .assert_equipped("core/src/test/java/a/StoreTest.java");
}

#[test]
fn a_plain_folder_is_told_what_to_commit() {
    let files = Files::of(&[CODE]);
    assert!(
        files.patch(&files.suite()).unwrap_err().contains("Commit the jars of a test framework")
    );
}
