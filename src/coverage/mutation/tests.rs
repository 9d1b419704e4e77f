//! Real PIT, on projects that the `javac` command has built.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Fate, Fates, Mutator, Trial};
use crate::coverage::target::{Exercised, Target};
use crate::jvm::Workbench;
use crate::jvm::tests::project::{Project, default_jdk};
use crate::toolchain::jdk::Jdks;
use crate::toolchain::project_code::{Door, Trust};

const JUNIT_5: &str = "org.junit.jupiter:junit-jupiter:5.14.5";
const JUPITER: &str = "org.junit.jupiter.api.Test";
const PRICE: &str = "package a;
    public class Price {
      int total(int net, int tax, int tip) { return net + tax + tip; }
      static class Rounding { int half(int cents) { return cents / 2; } }
    }
    class Unused { int paid(int cents) { return cents == 0 ? 1 : cents; } }";
const CART: &str = "package a;
    public class Cart { int half() { return new Price.Rounding().half(8); } }";

struct Bench {
    workbench: Workbench,
    mutator: Mutator,
    known: Fates,
    _project: Project,
}

impl Bench {
    /// `tests` are each a class's name, its annotations and its body.
    fn new(jdk: &Path, libraries: &[&str], import: &str, tests: &[[&str; 3]]) -> Self {
        let class = |[name, annotations, body]: &[&str; 3]| {
            let text = format!(
                "package a; import {import}; {annotations} public class {name} {{ {body} }}"
            );
            (format!("test/a/{name}.java"), text)
        };
        let tests: Vec<_> = tests.iter().map(class).collect();
        let mut files = vec![("main/a/Price.java", PRICE), ("main/a/Cart.java", CART)];
        files.extend(tests.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        let mut project = Project::new(jdk, libraries, &files).module("", |_| {});
        let properties = &mut project.model.modules[0].test_runs[0].properties;
        properties.insert("odd".into(), "a, \"b\" \\ #c".into());
        let door = Door::for_tests();
        crate::jvm::tests::project::ensure_jacoco(&door);
        Self {
            workbench: Workbench::open(&door, &project.model, Trust::Generated).unwrap(),
            mutator: Mutator::ensure(&door, &project.model).unwrap(),
            known: Fates::new(),
            _project: project,
        }
    }

    fn measure(
        &self,
        trials: &[(&str, &[&str])],
        limit: Duration,
    ) -> Vec<Result<Vec<String>, String>> {
        let target = |(name, _): &(&str, _)| Target {
            module: 0,
            path: format!("main/a/{name}.java"),
            class: format!("a.{name}"),
            line: 1,
            before: Exercised::default(),
            is_needed: false,
            fingerprint: crate::finding::Fingerprinter::new("").next("", "", ""),
        };
        let targets: Vec<Target> = trials.iter().map(target).collect();
        let trial = |(target, (_, tests)): (_, &(_, &[&str]))| Trial {
            target,
            tests: tests.iter().map(|name| format!("a.{name}")).collect(),
            known: self.known.clone(),
        };
        let trials: Vec<Trial<'_>> = targets.iter().zip(trials).map(trial).collect();
        let results = self.mutator.measure_on(&self.workbench, &trials, Instant::now() + limit);
        results.into_iter().map(|fates| fates.map(lines)).collect()
    }

    /// The tests that kill a mutant of `Price`.
    fn killers(&self, tests: &[&str]) -> Vec<String> {
        let fates = self.measure(&[("Price", tests)], LONG).remove(0).unwrap();
        let mut killers: Vec<String> =
            fates.iter().filter_map(|it| Some(it.split_once(" by ")?.1.to_owned())).collect();
        killers.dedup();
        killers
    }
}

const LONG: Duration = Duration::from_mins(10);
const ADDS: &str = r#"@Test public void adds() {
    assert new Price().total(1, 2, 0) == 3 && System.getProperty("odd").equals("a, \"b\" \\ #c"); }"#;

fn lines(fates: Fates) -> Vec<String> {
    let line = |(it, fate): (crate::toolchain::pit::Mutant, Fate)| {
        let fate = match fate {
            Fate::Killed(Some((class, test))) => format!("by {class}#{test}"),
            other => format!("{other:?}"),
        };
        format!("{}.{}:{} {}/{} {fate}", it.class, it.method, it.line, it.mutator, it.ordinal)
    };
    fates.into_iter().map(line).collect()
}

#[test]
fn each_target_is_judged_by_its_own_tests_that_pass() {
    let price =
        format!("{ADDS} @Test void fails() {{ assert new Price.Rounding().half(2) == 7; }}");
    let cart = "@Test void halves() { assert new Cart().half() == 4; }";
    let tests = [["PriceTest", "", &price], ["CartTest", "", cart]];
    let bench = Bench::new(&default_jdk(), &[JUNIT_5], JUPITER, &tests);
    let trials: [(_, &[_]); 2] = [("Price", &["PriceTest"]), ("Cart", &["CartTest"])];

    let results = bench.measure(&trials, LONG);

    assert_eq!(
        results[0].as_ref().unwrap(),
        &[
            "a.Price.total(III)I:3 MathMutator/0 by a.PriceTest#adds",
            "a.Price.total(III)I:3 MathMutator/1 Survived",
            "a.Price.total(III)I:3 PrimitiveReturnsMutator/0 by a.PriceTest#adds",
            "a.Price$Rounding.half(I)I:4 MathMutator/0 NotCovered",
            "a.Price$Rounding.half(I)I:4 PrimitiveReturnsMutator/0 NotCovered",
            "a.Unused.paid(I)I:6 NegateConditionalsMutator/0 NotCovered",
            "a.Unused.paid(I)I:6 PrimitiveReturnsMutator/0 NotCovered",
        ]
    );
    let cart = "a.Cart.half()I:2 PrimitiveReturnsMutator/0 by a.CartTest#halves";
    assert_eq!(results[1].as_ref().unwrap(), &[cart]);
    assert_eq!(bench.measure(&trials, Duration::ZERO), vec![Err("PIT's time ran out".into()); 2]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn junit_4_and_6_and_testng_name_their_killers() {
    for (library, import) in [
        ("junit:junit:4.13.2", "org.junit.Test"),
        ("org.junit.jupiter:junit-jupiter-api:6.1.3", JUPITER),
        ("org.testng:testng:7.5.1", "org.testng.annotations.Test"),
    ] {
        let bench = Bench::new(&default_jdk(), &[library], import, &[["PriceTest", "", ADDS]]);
        assert_eq!(bench.killers(&["PriceTest"]), ["a.PriceTest#adds"], "{library}");
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn mockito_mocks_a_final_class_on_the_newest_jdk() {
    let jdks = Jdks::installed();
    let release = |home: &&Path| crate::toolchain::jdk::Jdk::at(home).map(|jdk| jdk.release);
    let newest = jdks.homes().max_by_key(release).unwrap();
    let body = format!(
        "static final class Till {{}} Till till = org.mockito.Mockito.mock(Till.class); {ADDS}"
    );
    let libraries = [JUNIT_5, "org.mockito:mockito-core:5.24.0"];
    let bench = Bench::new(newest, &libraries, JUPITER, &[["PriceTest", "", &body]]);
    assert_eq!(bench.killers(&["PriceTest"]), ["a.PriceTest#adds"]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_test_that_ends_its_jvm_costs_only_its_own_target() {
    let exits = "@Test void exits() { new Cart().half(); Runtime.getRuntime().halt(1); }";
    let tests = [["PriceTest", "", ADDS], ["CartTest", "", exits]];
    let bench = Bench::new(&default_jdk(), &[JUNIT_5], JUPITER, &tests);

    let results = bench.measure(&[("Cart", &["CartTest"]), ("Price", &["PriceTest"])], LONG);

    assert!(results[0].as_ref().unwrap_err().starts_with("PIT failed"), "{results:?}");
    assert_eq!(results[1].as_ref().unwrap().len(), 7);
    let untested = bench.measure(&[("Cart", &[])], LONG).remove(0);
    assert_eq!(untested.unwrap(), ["a.Cart.half()I:2 PrimitiveReturnsMutator/0 NotCovered"]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn spring_tests_meet_only_what_the_others_left() {
    let libraries = [
        JUNIT_5,
        "org.springframework:spring-test:6.2.19",
        "org.springframework:spring-context:6.2.19",
    ];
    let spring = "@org.springframework.test.context.junit.jupiter.SpringJUnitConfig(Price.class)";
    let tips = "@Test void tips() { assert new Price().total(1, 2, 4) == 7; }";
    let tests = [["PriceTest", "", ADDS], ["ContextTest", spring, tips]];
    let bench = Bench::new(&default_jdk(), &libraries, JUPITER, &tests);

    assert_eq!(
        bench.killers(&["ContextTest", "PriceTest"]),
        ["a.PriceTest#adds", "a.ContextTest#tips", "a.PriceTest#adds"]
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_mutant_that_hangs_a_test_is_killed_by_nobody() {
    let waits = "@Test void waits() { while (new Cart().half() == 0) {} }";
    let bench = Bench::new(&default_jdk(), &[JUNIT_5], JUPITER, &[["CartTest", "", waits]]);

    let fates = bench.measure(&[("Cart", &["CartTest"])], LONG).remove(0);

    assert_eq!(fates.unwrap(), ["a.Cart.half()I:2 PrimitiveReturnsMutator/0 Killed(None)"]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_mutant_that_is_known_to_be_killed_is_not_tried_again() {
    let mut bench = Bench::new(&default_jdk(), &[JUNIT_5], JUPITER, &[["PriceTest", "", ADDS]]);
    let mutant = crate::toolchain::pit::Mutant {
        class: "a.Price".into(),
        method: "total(III)I".into(),
        line: 3,
        mutator: "MathMutator".into(),
        ordinal: 0,
    };
    bench.known.insert(mutant, Fate::Killed(Some(("a.PriceTest".into(), "earlier".into()))));

    assert_eq!(bench.killers(&["PriceTest"]), ["a.PriceTest#earlier", "a.PriceTest#adds"]);
}
