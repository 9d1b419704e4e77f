//! Each framework's tests run as the build would run them.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::project::{Project, default_jdk, run, unit};
use crate::jvm::facts::ClassId;

pub(super) const JUNIT_5: &str = "org.junit.jupiter:junit-jupiter:5.14.5";
const PRICE: (&str, &str) = (
    "main/a/Price.java",
    "package a;
    public class Price {
        public static int net(int gross) {
            return gross - 1;
        }
        public static int broken(int[] none) {
            return none[0];
        }
        public static int unused() { return 0; }
    }",
);
const JUPITER: &str = r#"package a;
    import static org.junit.jupiter.api.Assertions.*;
    import org.junit.jupiter.api.*;
    class PriceTest {
        static int runs;
        @BeforeAll static void fresh() { assertEquals(1, ++runs); }
        @Test void net() { assertEquals(1, Price.net(2)); }
        @org.junit.jupiter.params.ParameterizedTest
        @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
        void many(int gross) { assertEquals(gross - 1, Price.net(gross)); }
        @Nested class Inner {
            @Test void broken() { assertThrows(RuntimeException.class, () -> Price.broken(null)); }
        }
        @Test void surroundings(@org.junit.jupiter.api.io.TempDir java.io.File folder) {
            assertEquals("p e true", System.getProperty("p") + " " + System.getenv("E") + " " + Boolean.getBoolean("j"));
            assertTrue(new java.io.File("main/a/Price.java").isFile());
            assertThrows(AssertionError.class, () -> { assert false; });
            assertThrows(ClassNotFoundException.class, () -> Class.forName("org.jacoco.cli.internal.Main"));
        }
        @Test @Disabled void off() { fail(); }
        @Test void assumed() { Assumptions.assumeTrue(false); }
        @Test @Tag("a.Slow") void tagged() { fail(); }
        @Test void leftOut() { fail(); }
    }"#;
const JUNIT_4: &str = r#"package a;
    import org.junit.*;
    public class PriceTest {
        @Test public void net() { Assert.assertEquals(1, Price.net(2)); }
        @Test public void again() { Assert.assertEquals(2, Price.net(3)); }
        @Test(expected = RuntimeException.class) public void broken() { Price.broken(null); }
        @Test @Ignore public void off() { Assert.fail(); }
        @Test public void assumed() { Assume.assumeTrue(false); }
        @Test @org.junit.experimental.categories.Category(Slow.class) public void tagged() { Assert.fail(); }
        @Test public void leftOut() { Assert.fail(); }
    }
    interface Slow {}"#;
const JUNIT_3: &str = r#"package a;
    public class PriceTest extends junit.framework.TestCase {
        public void testNet() { assertEquals(1, Price.net(2)); }
        public void testAgain() { assertEquals(2, Price.net(3)); }
        public void testBroken() { try { Price.broken(null); fail(); } catch (RuntimeException e) {} }
        public void testleftOut() { fail(); }
    }"#;
const TESTNG: &str = r#"package a;
    import org.testng.Assert;
    import org.testng.annotations.*;
    public class PriceTest {
        @DataProvider Object[][] prices() { return new Object[][] {{2}, {3}}; }
        @Test(dataProvider = "prices") public void net(int gross) { Assert.assertEquals(Price.net(gross), gross - 1); }
        @Test(expectedExceptions = RuntimeException.class) public void broken() { Price.broken(null); }
        @Test(enabled = false) public void off() { Assert.fail(); }
        @Test(groups = "a.Slow") public void tagged() { Assert.fail(); }
        @Test public void leftOut() { Assert.fail(); }
    }"#;

/// `passing` tests of `source` pass, and `failing` of them fail once the price is wrong.
fn check(jdk: &Path, libraries: &[&str], source: &str, passing: usize, failing: usize) {
    let files = [PRICE, ("test/a/PriceTest.java", source)];
    let mut project = Project::new(jdk, libraries, &files).module("", |_| {});
    let test_run = &mut project.model.modules[0].test_runs[0];
    test_run.excluded_tags = vec!["a.Slow".into()];
    test_run.excluded_tests = vec!["a.Price*#*leftOut".into()];
    test_run.jvm_arguments.push("-Dj=true".into());
    test_run.properties.insert("p".into(), "p".into());
    test_run.environment.insert("E".into(), "e".into());
    let mut bench = project.open().unwrap();
    assert_eq!(bench.units().len(), 1);

    let green = run(&mut bench, "a.PriceTest");
    assert_eq!(green.failures, [""; 0]);
    assert_eq!(green.passed, [("a.PriceTest".to_owned(), passing)].into());
    let entered = &green.reach.classes[&ClassId { module: 0, name: "a.Price".into() }];
    assert_eq!(entered.iter().collect::<Vec<_>>(), ["broken([I)I", "net(I)I"]);
    assert_eq!(green.reach.lines[PRICE.0], BTreeSet::from([4]));

    bench.compile(&project.patch(&[(PRICE.0, "- 1", "- 2")])).unwrap().unwrap();
    let red = run(&mut bench, "a.PriceTest");
    assert_eq!((red.failures.len(), red.passed["a.PriceTest"]), (failing, passing - failing));
    let names_test =
        |line: &String| line.starts_with("`a.PriceTest.") && line.contains("`: expected");
    assert!(red.failures.iter().all(names_test), "{:?}", red.failures);
    let stopped = bench.run(&unit(&bench, "a.PriceTest"), Duration::from_mins(5), true).unwrap();
    assert_eq!(stopped.failures, red.failures[..1]);

    bench.compile(&project.patch(&[])).unwrap().unwrap();
    assert_eq!(run(&mut bench, "a.PriceTest").passed, green.passed);
}

pub(super) fn jupiter_on(jdk: &Path, library: &str) {
    check(jdk, &[library], JUPITER, 5, 3);
}

pub(super) fn older_frameworks_on(jdk: &Path) {
    check(jdk, &["junit:junit:4.13.2"], JUNIT_4, 3, 2);
    check(jdk, &["junit:junit:3.8.2"], JUNIT_3, 3, 2);
    check(jdk, &["org.testng:testng:7.5.1"], TESTNG, 3, 2);
}

#[test]
fn runs_junit_5() {
    jupiter_on(&default_jdk(), JUNIT_5);
}

#[test]
fn runs_junit_6() {
    jupiter_on(&default_jdk(), "org.junit.jupiter:junit-jupiter:6.0.0");
}

#[test]
fn runs_junit_3_and_4_and_testng() {
    older_frameworks_on(&default_jdk());
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn runs_other_releases_of_junit() {
    for release in ["5.4.2", "5.9.3", "5.12.2", "5.13.4"] {
        jupiter_on(&default_jdk(), &format!("org.junit.jupiter:junit-jupiter:{release}"));
    }
    check(&default_jdk(), &["junit:junit:4.8.2"], JUNIT_4, 3, 2);
    check(&default_jdk(), &["junit:junit:4.13.2"], JUNIT_3, 3, 2);
    check(
        &default_jdk(),
        &[JUNIT_5, "org.junit.vintage:junit-vintage-engine:5.14.5"],
        JUNIT_4,
        3,
        2,
    );
}
