//! Real JVMs and frameworks, on a project that the `javac` command has built.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use super::{Examined, Fault, Lab, Ran};
use crate::coverage::draft::{Author, Draft, Place};
use crate::finding::Snapshot;
use crate::jvm::tests::jdks::jdk;
use crate::jvm::tests::project::{Project, default_jdk};
use crate::toolchain::build::model::Compilation;
use crate::toolchain::project_code::Trust;

const JUNIT_5: &str = "org.junit.jupiter:junit-jupiter:5.14.5";
const JUPITER: &str =
    "import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;";
const TILL: &str = "main/a/Till.java";
const TILL_TEXT: &str = r#"package a;
public class Till {
    enum Coin { CENT, EURO }
    private static int serial, fee;
    private static String banner;
    public static int sign(int n) {
        return n < 0 ? -1 : 1;
    }
    public static String shout(String word) { return word.toUpperCase(); }
    public static int next() { return ++serial; }
    public static int fee() { return fee; }
    public static int charge(int now) { return fee = now; }
    public static Object coin() { return Coin.CENT; }
    public static String banner() {
        if (banner == null) {
            banner = "open";
        }
        return banner;
    }
    public static boolean print() throws Exception { return new java.io.File("receipt").createNewFile() || true; }
    public static int close() { System.exit(3); return 0; }
    public static int spin() { while (true) {} }
    public static int pay(Bank bank) { return bank.rate() + 1; }
    public static final class Bank { public int rate() { return 0; } public int limit() { return 0; } }
}"#;

pub(super) fn draft(class: &str, imports: &str, members: &str) -> Draft {
    let place =
        Place { module: 0, path: format!("test/a/{class}.java"), class: format!("a.{class}") };
    let text = format!("package a;\n{imports}\npublic class {class} {{\n{members}\n}}\n");
    Draft::read(&place, &text, Author::Model).unwrap()
}

fn open(jdk: &Path, libraries: &[&str], existing: &str) -> (Project, Lab) {
    let files = [(TILL, TILL_TEXT), ("test/a/OldTest.java", existing)];
    let project = Project::new(jdk, libraries, &files).module("", |_| ());
    let lab = Lab::on(project.open_as(Trust::Generated).unwrap(), &Snapshot::default()).unwrap();
    (project, lab)
}

fn later() -> Instant {
    Instant::now() + Duration::from_hours(1)
}

fn faults(examined: &Examined) -> BTreeMap<&str, Fault> {
    examined.rejected.iter().map(|it| (it.test.as_deref().unwrap_or("*"), it.fault)).collect()
}

fn message<'a>(examined: &'a Examined, test: &str) -> &'a str {
    &examined.rejected.iter().find(|it| it.test.as_deref() == Some(test)).unwrap().message
}

fn admitted(examined: &Examined) -> Vec<&str> {
    examined.draft.iter().flat_map(|it| &it.tests).map(|it| it.name.as_str()).collect()
}

#[test]
fn only_the_bad_methods_go_and_the_rest_are_measured_one_by_one() {
    let old = format!(
        "package a;\n{JUPITER}\nclass OldTest {{ @Test void it() {{ assertEquals(1, Till.sign(1) + Till.fee()); }} }}"
    );
    let (project, mut lab) = open(&default_jdk(), &[JUNIT_5], &old);
    let existing = lab.existing(later()).unwrap();
    assert_eq!(Vec::from_iter(&existing.classes[0].paths), [TILL]);
    let mixed = draft(
        "TillTest",
        &format!("{JUPITER}\nimport no.such.Thing;"),
        r#"@Test void negative() { assertEquals(-1, Till.sign(-1)); }
        @Test void positive() { assertEquals(1, Till.sign(5)); }
        @Test void coin() { assertNotNull(Till.coin()); }
        @Test void sameCoin() { assertEquals("CENT", "" + Till.coin()); }
        @Test void banner() { assertEquals("open", Till.banner()); }
        @Test void sameBanner() { assertEquals(4, Till.banner().length()); }
        @Test void misspelt() { assertEquals(1, Till.sing(1)); }
        @Test void unhandled() { assertTrue(Till.print()); }
        @Test void wrong() { assertEquals(0, Till.sign(0)); }
        @Test void throwing() { assertEquals("", Till.shout(null)); }
        @Test void turkish() { assertEquals("I", Till.shout("i")); }
        @Test void counts() { assertEquals(1, Till.next()); }
        @Test void litters() throws Exception { assertTrue(Till.print()); }"#,
    );
    let polluting =
        draft("FeeTest", JUPITER, "@Test void charges() { assertEquals(2, Till.charge(2)); }");
    let examined = lab.examine(&[mixed.clone(), polluting], later()).unwrap();

    let [till, fee] = &examined[..] else { panic!() };
    let expected = [
        ("misspelt", Fault::DoesNotCompile),
        ("unhandled", Fault::DoesNotCompile),
        ("wrong", Fault::ExpectsOtherwise),
        ("throwing", Fault::Breaks),
        ("turkish", Fault::Unsteady),
        ("counts", Fault::Unsteady),
        ("litters", Fault::Forbidden),
    ];
    assert_eq!(faults(till), expected.into(), "{:#?}", till.rejected);
    assert!(message(till, "wrong").ends_with("Till.sign(0)); }`: expected: <0> but was: <1>"));
    assert!(message(till, "turkish").contains("tr-TR"));
    assert!(!project.model.top.join("receipt").exists());
    assert_eq!(fee.draft, None);
    assert!(message(fee, "charges").contains("`a.Till.fee`, after which `a.OldTest` fails"));

    let ran = |test: &str| &till.ran[test];
    assert!(ran("negative").adds_to(&existing.ran, TILL), "a branch of a covered line");
    assert!(!ran("positive").adds_to(&existing.ran, TILL));
    assert_eq!(ran("coin"), ran("sameCoin"), "each needs the enum's initialiser");
    assert_eq!(ran("banner"), ran("sameBanner"), "each would fill the cache");
    assert_eq!(Vec::from_iter(lab.exercised(ran("coin"), TILL).unwrap().covered), [3, 13]);
    let mut all = existing.ran.clone();
    assert_eq!(Vec::from_iter(lab.exercised(&all, TILL).unwrap().partly), [7]);
    till.ran.values().for_each(|it| all.add(it));
    let exercised = lab.exercised(&all, TILL).unwrap();
    assert_eq!(Vec::from_iter(exercised.covered), [3, 7, 11, 13, 15, 16, 18]);
    assert_eq!((Vec::from_iter(exercised.partly), exercised.branches_covered), (vec![15], 3));
    assert!(lab.exercised(&Ran::default(), TILL).unwrap().covered.is_empty());

    lab.lay_out(&[till.draft.as_ref().unwrap()]).unwrap();
    let late = lab.examine(&[mixed], Instant::now()).unwrap();
    assert_eq!(faults(&late[0]), [("*", Fault::Untried)].into());
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_test_that_hangs_or_exits_costs_only_itself() {
    let (_project, mut lab) = open(&default_jdk(), &[JUNIT_5], "package a;");
    lab.time_for_a_test = Duration::from_secs(8);
    let members = "@Test void exits() { assertEquals(0, Till.close()); }
        @Test void hangs() { assertEquals(0, Till.spin()); }
        @Test void fine() { assertEquals(1, Till.sign(1)); }";
    let examined = lab.examine(&[draft("TillTest", JUPITER, members)], later()).unwrap();
    assert_eq!(faults(&examined[0]), [("exits", Fault::Breaks), ("hangs", Fault::Breaks)].into());
    assert_eq!(admitted(&examined[0]), ["fine"]);
}

/// `b` passes only after `a`, so a framework that kept its own order would admit it.
#[test]
#[ignore = "slow: run by scripts/test --full"]
fn each_framework_is_shuffled_and_keeps_mockitos_strictness() {
    let members = "static boolean led;
        @Mock Till.Bank bank;
        @Test public void pays() { when(bank.rate()).thenReturn(2); assertEquals(3, Till.pay(bank)); }
        @Test public void overstubs() { when(bank.limit()).thenReturn(2); assertEquals(1, Till.sign(1)); }
        @Test public void a() { led = true; assertEquals(1, Till.sign(1)); }
        @Test public void b() { assertTrue(led && Till.sign(1) > 0); }";
    let frameworks = [
        (
            ["org.junit.jupiter:junit-jupiter:6.0.0", "org.mockito:mockito-junit-jupiter:5.20.0"],
            format!("{JUPITER}\n@org.junit.jupiter.api.extension.ExtendWith(org.mockito.junit.jupiter.MockitoExtension.class)"),
            "",
        ),
        (
            ["junit:junit:4.13.2", "org.mockito:mockito-core:5.20.0"],
            "import static org.junit.Assert.*;\nimport org.junit.*;\n@org.junit.runner.RunWith(org.mockito.junit.MockitoJUnitRunner.class)".to_owned(),
            "",
        ),
        (
            ["org.testng:testng:7.5.1", "org.mockito:mockito-core:5.20.0"],
            "import static org.testng.Assert.*;\nimport org.testng.annotations.*;".to_owned(),
            "MockitoSession session;
            @BeforeMethod public void begin() { bank = null; session = mockitoSession().initMocks(this).strictness(org.mockito.quality.Strictness.LENIENT).startMocking(); }
            @AfterMethod public void end() { session.finishMocking(); }",
        ),
    ];
    for (libraries, head, set_up) in frameworks {
        let (_project, mut lab) = open(&default_jdk(), &libraries, "package a;");
        let head = format!("import static org.mockito.Mockito.*;\nimport org.mockito.*;\n{head}");
        let drafts = [draft("TillTest", &head, &format!("{set_up}\n{members}"))];
        let examined = lab.examine(&drafts, later()).unwrap().remove(0);
        let expected: &[&str] =
            if set_up.is_empty() { &["pays", "a"] } else { &["pays", "overstubs", "a"] };
        assert_eq!(admitted(&examined), expected, "{libraries:?}: {:#?}", examined.rejected);
        assert!(lab.exercised(&examined.ran["pays"], TILL).unwrap().covered.contains(&23));
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn inline_mocks_survive_fresh_loaders_on_the_oldest_and_the_newest_jdk() {
    for (release, mockito) in [(8, "mockito-inline:4.11.0"), (25, "mockito-core:5.20.0")] {
        let libraries = [JUNIT_5, &format!("org.mockito:{mockito}")];
        let (_project, mut lab) = open(&jdk(release), &libraries, "package a;");
        let head = format!("{JUPITER}\nimport static org.mockito.Mockito.*;");
        let members = "@Test void pays() {
                Till.Bank bank = mock(Till.Bank.class);
                when(bank.rate()).thenReturn(2);
                assertEquals(3, Till.pay(bank));
            }
            @Test void real() { assertEquals(1, Till.pay(new Till.Bank())); }
            @Test void unfinished() { assertEquals(1, Till.sign(1)); verify(mock(Till.Bank.class)); }";
        let drafts = [draft("TillTest", &head, members), draft("BankTest", &head, members)];
        for examined in lab.examine(&drafts, later()).unwrap() {
            assert_eq!(admitted(&examined), ["pays", "real"], "{:#?}", examined.rejected);
            assert!(examined.ran["real"].adds_to(&examined.ran["pays"], TILL));
        }
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_module_without_tests_or_an_engine_takes_many_classes_at_once() {
    let api = ["org.junit.jupiter:junit-jupiter-api:5.14.5"];
    let mut project = Project::new(&default_jdk(), &api, &[(TILL, TILL_TEXT)]).module("", |_| ());
    let (top, module) = (&project.model.top, &mut project.model.modules[0]);
    let tests = Compilation {
        is_test: true,
        source_roots: vec![top.join("test")],
        sources: Vec::new(),
        output: top.join("target/test"),
        class_path: module.test_runs[0].class_path.clone(),
        ..module.compilations[0].clone()
    };
    module.test_runs[0].class_path.insert(0, tests.output.clone());
    module.compilations.push(tests);
    let bench = project.open_as(Trust::Generated).unwrap();
    let mut lab = Lab::on(bench, &Snapshot::default()).unwrap();
    assert!(lab.existing(later()).unwrap().classes.is_empty());

    let test =
        |(at, call)| format!("@Test void t{at}() {{\nassertEquals(1, Till.{call}({at}));\n}}\n");
    let calls = ["sing", "sing"].into_iter().chain(["sign"; 30]);
    let members: String = calls.enumerate().map(test).collect();
    let drafts: Vec<_> =
        (0..60).map(|at| draft(&format!("T{at}Test"), JUPITER, &members)).collect();
    for examined in lab.examine(&drafts, later()).unwrap() {
        assert_eq!(
            (admitted(&examined).len(), examined.rejected.len()),
            (30, 2),
            "{:?}",
            examined.rejected
        );
    }
}
