//! What is written must compile without a warning and pass, with the real libraries.

pub(super) mod cases;

use std::process::Command;
use std::{env, fs};

use cases::{
    STRING, corner_literals, found, gives, literal, static_call, with_mocks, without_mocks,
};
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::coverage::conventions::Conventions;
use crate::coverage::draft::{Draft, Place};
use crate::finding::Snapshot;
use crate::jvm::tests::project::{Project, default_jdk, succeed};

const CONSOLE: &str = "org.junit.platform:junit-platform-console-standalone:1.13.4";
const JUPITER: &[&str] =
    &["org.junit.platform.console.ConsoleLauncher", "execute", "--fail-if-no-tests", "-c"];
const JUNIT_4: &[&str] = &["org.junit.runner.JUnitCore"];

struct Shop {
    project: Project,
    sources: Snapshot,
    conventions: Conventions,
}

impl Shop {
    /// `habit` is the text of an existing test, which needn't compile.
    fn new(libraries: &[&str], level: &str, habit: &str) -> Self {
        let files = [
            ("main/shop/Till.java", include_str!("Till.java")),
            ("test/shop/Empty.java", "package shop;"),
        ];
        let release = ["--release", level, "-proc:none"].map(String::from);
        let project = Project::new(&default_jdk(), libraries, &files)
            .module("", |it| it.options.extend(release.clone()));
        let sources =
            [files[0], (files[1].0, habit)].map(|(path, text)| (path.to_owned(), text.as_bytes()));
        let sources = Snapshot::from_iter(sources);
        Self {
            conventions: Conventions::of(&project.model, 0, &sources).unwrap(),
            project,
            sources,
        }
    }

    fn write(&self, cases: Vec<Value>) -> Option<Draft> {
        let place = Place {
            module: 0,
            path: "test/shop/TillTest.java".into(),
            class: "shop.TillTest".into(),
        };
        super::draft(&found(cases), &place, &self.conventions, &self.sources)
    }

    /// Gives the text.
    fn proves(&self, cases: Vec<Value>, runner: &[&str]) -> String {
        let count = cases.len();
        let draft = self.write(cases).unwrap();
        println!("{}", draft.text);
        assert_eq!(draft.tests.len(), count);
        assert!(draft.text.is_ascii());
        let (top, tests) =
            (&self.project.model.top, &self.project.model.modules[0].compilations[1]);
        fs::write(top.join(&draft.place.path), self.conventions.bytes(&draft)).unwrap();
        let class_path = env::join_paths(tests.class_path.iter().chain([&tests.output])).unwrap();
        let tool = |name: &str| {
            let mut command = Command::new(tests.jdk.join("bin").join(name));
            command
                .current_dir(top)
                .env("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
                .arg("-cp")
                .arg(&class_path);
            command
        };
        let lint = [
            "-Xlint:all,-options,-path,-classfile,-auxiliaryclass",
            "-Werror",
            "-J-XX:TieredStopAtLevel=1",
        ];
        succeed(
            tool("javac")
                .args(&tests.options)
                .args(lint)
                .arg("-d")
                .arg(&tests.output)
                .arg(&draft.place.path),
        );
        succeed(tool("java").args(runner).arg(&draft.place.class));
        draft.text
    }
}

fn all() -> Vec<Value> {
    [with_mocks(), without_mocks()].concat()
}

#[test]
fn jupiter_with_mockitos_extension() {
    let shop = Shop::new(&[CONSOLE, "org.mockito:mockito-junit-jupiter:5.20.0"], "17", "");
    assert_snapshot!(shop.proves([all(), corner_literals()].concat(), JUPITER));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn testng_with_assertj_and_given() {
    let habit = "import org.testng.annotations.*;\nimport org.assertj.core.api.*;\nclass A {\n\t@Test void should_add() { given(a); assertThat(a); }\n}";
    let libraries = [
        "org.testng:testng:7.5.1",
        "org.mockito:mockito-core:4.11.0",
        "org.assertj:assertj-core:3.27.3",
    ];
    assert_snapshot!(
        Shop::new(&libraries, "8", habit).proves(all(), &["org.testng.TestNG", "-testclass"])
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn testng_alone() {
    let text = Shop::new(&["org.testng:testng:7.5.1"], "8", "")
        .proves(without_mocks(), &["org.testng.TestNG", "-testclass"]);
    assert!(text.contains("assertEquals(Till.share(2.0), 0.5, 0.0);"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn junit_4_with_hamcrest_and_mockitos_runner() {
    let habit = "import org.junit.Test;\n@RunWith(MockitoJUnitRunner.class)\nclass A\n{\n  @Test void add_rounds_upTo() { assertThat(a, b); }\n}";
    let libraries = [
        "junit:junit:4.13.2",
        "org.mockito:mockito-core:5.20.0",
        "org.hamcrest:hamcrest-library:1.3",
    ];
    assert_snapshot!(Shop::new(&libraries, "11", habit).proves(all(), JUNIT_4));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn old_junit_4_and_mockito_1() {
    let shop = Shop::new(&["junit:junit:4.8.2", "org.mockito:mockito-core:1.10.19"], "8", "");
    assert_snapshot!(
        shop.proves(all(), &["--add-opens=java.base/java.lang=ALL-UNNAMED", JUNIT_4[0]])
    );
}

#[test]
fn junit_3_and_cases_that_java_cannot_say() {
    let shop = Shop::new(&["junit:junit:3.8.2"], "8", "");
    assert!(
        shop.proves(without_mocks(), &["junit.textui.TestRunner"]).contains("extends TestCase")
    );

    let one = || literal("int", 1);
    let deep = (0..50).fold(one(), |it, _| static_call("shop.Till", "boxed", &[it]));
    let shows = |value| gives("show", &[value], literal(STRING, ""), STRING);
    for case in [
        gives("show(); evil", &[], one(), "int"),
        gives("class", &[], one(), "int"),
        shows(literal("int", "1); evil(2")),
        shows(literal(STRING, "ab".repeat(40_000))),
        shows(json!({"kind": "class", "type": "shop.Till$1"})),
        shows(json!({"kind": "cast", "type": "java.util.List<<", "value": one()})),
        shows(json!({"kind": "variable", "id": 77})),
        shows(json!({"kind": "mock", "type": "shop.Till"})),
        shows(deep),
    ] {
        assert_eq!(shop.write(vec![case]), None);
    }
}
