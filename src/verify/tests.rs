//! The proofs, on a real Maven project in the real worker. One build serves many patches.

use std::fs;
use std::path::Path;

use super::{Builder, Grade, Ground, Verifier};
use crate::config::{Config, Overrides};
use crate::finding::{
    Effect, Finding, Fingerprinter, Patch, Proposal, Proposer, Site, Snapshot, Stage,
};
use crate::toolchain::build::Layout;
use crate::toolchain::project_code::{Door, Trust};

const POM: &str = "<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties><maven.compiler.release>17</maven.compiler.release></properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
    <version>5.14.5</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version></plugin>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
  </plugins></build>
</project>";

const CART: &str = r#"package shop;

import java.util.*;
import java.util.function.IntSupplier;

public class Cart {
    static final boolean TRACE = false;
    static final int FEE = 5;
    private final List<Integer> prices = new ArrayList<Integer>();

    public void add(int price) {
        if (price < 0) {
            throw new IllegalArgumentException("negative");
        }
        prices.add(price);
    }

    public int total() {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        return sum
            + 0;
    }

    public IntSupplier later() { return () -> prices.size() + 1; }

    @SuppressWarnings("unused")
    int idle(int days) {
        return days * 2;
    }

    void trace() {
        if (TRACE) {
            System.out.println("total " + total());
        }
    }

    private static int rate() {
        return 20;
    }

    static class Tax {
        static final int RATE = rate();
    }

    boolean isBulk() {
        return prices.size() > 5
            && prices.size() < 99;
    }

    String padded(long width) { return "long"; }

    String label() {
        return padded(1);
    }
}
"#;

const SHIPPING: &str = "package shop;

class Shipping implements java.io.Serializable {
    private int parcels = 1;

    int fee() {
        return Cart.FEE * parcels;
    }
}
";

/// Fails whenever the file `flake` says so, and uses up one of its letters each time.
const FLAKY: &str = r#"
    java.nio.file.Path file = java.nio.file.Path.of("flake");
    String plan = java.nio.file.Files.readString(file);
    java.nio.file.Files.writeString(file, plan.isEmpty() ? "" : plan.substring(1));
    assertEquals(5, new Shipping().fee());
    assertEquals(false, plan.startsWith("F"));"#;

struct Shop {
    sources: Snapshot,
}

impl Shop {
    fn new() -> Self {
        let test = |class: &str, body: &str| {
            let text = format!(
                "package shop;\nimport static org.junit.jupiter.api.Assertions.assertEquals;\n\
                 class {class} {{ @org.junit.jupiter.api.Test void works() throws Exception {{ {body} }} }}"
            );
            (format!("src/test/java/shop/{class}.java"), text.into_bytes())
        };
        let files = [
            ("src/main/java/shop/Cart.java".to_owned(), CART.into()),
            ("src/main/java/shop/Shipping.java".to_owned(), SHIPPING.into()),
            test(
                "CartTest",
                "Cart c = new Cart(); c.add(1); c.add(2); c.later(); c.isBulk(); assertEquals(3, c.total());",
            ),
            test("ShippingTest", FLAKY),
            test("EarlyTaxTest", "assertEquals(true, Cart.Tax.RATE > 0);"),
            test("TaxTest", "assertEquals(20, Cart.Tax.RATE);"),
        ];
        Self { sources: files.into_iter().collect() }
    }

    /// With the first `old` in any production file replaced.
    #[track_caller]
    fn edited(&self, edits: &[(&str, &str)]) -> Snapshot {
        let mut tree = self.sources.clone();
        for (old, new) in edits {
            let text = |bytes| str::from_utf8(bytes).unwrap();
            let (path, bytes) =
                tree.files().find(|(_, bytes)| text(bytes).contains(old)).expect(old);
            let patch = Patch::from([(
                path.to_owned(),
                text(bytes).replacen(old, new, 1).as_bytes().into(),
            )]);
            tree.apply(&patch);
        }
        tree
    }
}

impl Ground for Shop {
    fn sources(&self) -> &Snapshot {
        &self.sources
    }

    fn lay_out(&self, patch: &Patch, folder: &Path) -> Result<(), String> {
        let mut tree = self.sources.clone();
        tree.apply(patch);
        let others = [("pom.xml", POM.as_bytes()), ("flake", b"")];
        for (path, bytes) in tree.files().map(|(path, bytes)| (path, &bytes[..])).chain(others) {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), bytes).unwrap();
        }
        Ok(())
    }
}

fn verifier(shop: &Shop, config: &str) -> Verifier {
    let config = Config::load(Some(config.as_bytes()), &Overrides::default(), &[]).unwrap();
    let layout = Layout::of(&["pom.xml".to_owned()], None);
    let builder = Builder::new(Door::for_tests(), layout, &config).unwrap();
    Verifier::establish(builder, shop, Trust::Project).unwrap_or_else(|cause| panic!("{cause}"))
}

/// The proof or `rejected`, and what backs it.
fn said(verdict: Result<Grade, String>) -> String {
    match verdict {
        Ok(Grade::Identical) => "identical".to_owned(),
        Ok(Grade::Tested(tests)) => format!("tested by {}", Vec::from_iter(tests).join(" ")),
        Ok(Grade::Compiled(gap)) => format!("compiled: {gap}"),
        Ok(other) => other.proof().name().to_owned(),
        Err(reason) => format!("rejected: {reason}"),
    }
}

#[test]
fn each_patch_gets_the_proof_that_it_has_earned() {
    let shop = Shop::new();
    let verifier = verifier(&shop, "");
    let trial = verifier.trial(&shop);
    let cases: &[(&[(&str, &str)], &str)] = &[
        (
            &[(
                "import java.util.*;",
                "import java.util.List; // Two\n\nimport java.util.ArrayList;",
            )],
            "identical",
        ),
        (
            &[("ArrayList<Integer>", "ArrayList<>"), ("void add(int", "void add(final int")],
            "identical",
        ),
        (
            &[("int sum", "var all"), ("sum +=", "all +="), ("return sum", "return all")],
            "identical",
        ),
        // What class files don't show.
        (&[("int days", "int weeks"), ("days * 2", "weeks * 2")], "compiled: "),
        (
            &[("@SuppressWarnings(\"unused\")", "")],
            "compiled: The change at `Cart.java:29` is no code that runs.",
        ),
        (&[("\"total \"", "\"sum \"")], "compiled: "),
        // Lines that run, and lines that don't.
        (&[("sum += price", "sum = price + sum")], "tested by shop.CartTest"),
        (&[("+ 0;", "* 1;")], "tested by shop.CartTest"),
        (
            &[
                ("sum += price;", "sum = plus(price, sum);"),
                (
                    "    void trace",
                    "    private int plus(int a, int b) {\n return a + b;\n }\n    void trace",
                ),
            ],
            "tested by shop.CartTest",
        ),
        (&[("\"negative\"", "\"below 0\"")], "compiled: No test runs `Cart.java:13`."),
        (
            &[("sum += price", "sum = price + sum"), ("days * 2", "days + days")],
            "compiled: No test runs `Cart.java:31`.",
        ),
        (
            &[
                ("sum += price", "sum = price + sum"),
                ("throw new IllegalArgumentException(\"negative\");", ""),
            ],
            "compiled: No test ran the old `Cart.java:13`.",
        ),
        (&[("size() + 1", "size() + 2")], "compiled: No test runs `Cart.java:27`."),
        (
            &[("public int total", "public synchronized int total")],
            "compiled: The change at `Cart.java:18` is no code that runs.",
        ),
        (&[("> 5", "> 6")], "tested by shop.CartTest"),
        (&[("< 99", "< 98")], "compiled: No test runs `Cart.java:50`."),
        (
            &[
                ("sum += price;", "sum += price; padded(2);"),
                (
                    "    void trace",
                    "    private String padded(int width) {\n return null;\n }\n    void trace",
                ),
            ],
            "compiled: No test runs all that changed in `shop.Cart.label`.",
        ),
        // Faults, also where no test calls the changed code itself.
        (&[("sum += price", "sum -= price")], "rejected: A test failed: `shop.CartTest.works"),
        (&[("FEE = 5", "FEE = 6")], "rejected: A test failed: `shop.ShippingTest.works"),
        (&[("return 20", "return 19")], "rejected: A test failed: `shop.TaxTest.works"),
        (&[("int sum = 0;", "int sum = 0; System.exit(0);")], "rejected: A test failed"),
        (
            &[("static final int FEE", "private static final int FEE")],
            "rejected: It doesn't compile: src/main/java/shop/Shipping.java:7",
        ),
        // What others may rely on.
        (
            &[("FEE = 5;", "FEE = 5; private Cart(int unused) {} Cart() {}")],
            "rejected: It changes the API of `shop.Cart`",
        ),
        (
            &[("public IntSupplier later", "IntSupplier later")],
            "rejected: It changes the API of `shop.Cart`",
        ),
        (
            &[("private int parcels", "private volatile int parcels")],
            "rejected: It changes the serialised form of `shop.Shipping`",
        ),
    ];
    let wrong: Vec<String> = cases
        .iter()
        .map(|(edits, expected)| {
            (edits, expected, said(trial.verdict(&shop.edited(edits)).unwrap()))
        })
        .filter(|(_, expected, got)| !got.starts_with(**expected))
        .map(|(edits, expected, got)| format!("{edits:?}\n  expected {expected}\n  got {got}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!((verifier.suite().launches(), verifier.remarks()), (1, Vec::new()));
}

#[test]
fn only_affected_tests_run_and_a_flaky_one_blames_no_patch() {
    let shop = Shop::new();
    let verifier = verifier(&shop, "api.unguarded = ['shop.C*']");
    let trial = verifier.trial(&shop);
    let verdict = |old, new| said(trial.verdict(&shop.edited(&[(old, new)])).unwrap());
    assert!(verdict("public IntSupplier later", "IntSupplier later").starts_with("compiled"));
    let flake = verifier.suite().model().unwrap().top.join("flake");

    fs::write(&flake, "FF").unwrap();
    assert_eq!(verdict("sum += price", "sum = price + sum"), "tested by shop.CartTest");
    assert_eq!(fs::read_to_string(&flake).unwrap(), "FF", "an unaffected test ran");

    assert_eq!(verdict("Cart.FEE * parcels", "parcels * Cart.FEE"), "tested by shop.ShippingTest");
    assert!(verifier.remarks()[0].starts_with("`shop.ShippingTest` is flaky"));
    assert!(verdict("Cart.FEE * parcels", "Cart.FEE + parcels").starts_with("rejected"));
}

#[test]
fn the_build_tool_judges_where_the_worker_cannot() {
    let shop = Shop::new();
    let verifier = verifier(&shop, "");
    let trial = verifier.trial_by_build_tool(&shop);
    let verdict = |old, new| said(trial.verdict(&shop.edited(&[(old, new)])).unwrap());
    assert!(verdict("ArrayList<Integer>", "ArrayList<>").starts_with("compiled: The build tool"));
    assert!(verdict("public IntSupplier later", "IntSupplier later").contains("changes the API"));
}

/// With a test class whose one test has this body.
fn with_test(tree: &Snapshot, class: &str, body: &str) -> Snapshot {
    let text = format!(
        "package shop;\nimport static org.junit.jupiter.api.Assertions.*;\n\
         class {class} {{ @org.junit.jupiter.api.Test void works() {{ {body} }} }}"
    );
    let mut tree = tree.clone();
    tree.apply(&[(format!("src/test/java/shop/{class}.java"), text.as_bytes().into())].into());
    tree
}

const IDLE: &str = "assertEquals(6, new Cart().idle(3));";

#[test]
fn added_tests_count_on_their_own_ground_and_no_other() {
    let shop = Shop::new();
    let verifier = verifier(&shop, "");
    let tested = Shop { sources: with_test(&shop.sources, "IdleTest", IDLE) };
    let (bare, covered) = (verifier.trial(&shop), verifier.trial(&tested));
    let verdict = |trial: &super::Trial<'_>, tree: Snapshot| said(trial.verdict(&tree).unwrap());

    assert_eq!(verdict(&bare, tested.sources.clone()), "tested by shop.IdleTest");
    let failing = with_test(&shop.sources, "IdleTest", "assertEquals(7, new Cart().idle(3));");
    assert!(verdict(&bare, failing).starts_with("rejected: A test failed: `shop.IdleTest.works`"));
    let skipped = with_test(&shop.sources, "OffTest", "org.junit.jupiter.api.Assumptions.abort();");
    assert_eq!(verdict(&bare, skipped), "rejected: The build would run no test of `shop.OffTest`.");
    let mapped = verifier.with_warm(|warm| Ok(warm.base_runs().count())).unwrap();
    assert_eq!(mapped, Some(0), "no other test has run");

    let (same, other) = ([("days * 2", "days + days")], [("days * 2", "days * 3")]);
    assert_eq!(verdict(&covered, tested.edited(&same)), "tested by shop.IdleTest");
    assert!(verdict(&covered, tested.edited(&other)).contains("`shop.IdleTest.works`"));
    assert_eq!(verdict(&covered, tested.edited(&[("+ 0;", "* 1;")])), "tested by shop.CartTest");
    assert!(verdict(&bare, shop.edited(&other)).starts_with("compiled: No test runs"));
    assert_eq!(
        verifier.with_warm(|it| it.has_lines_of_base(&tested.sources)).unwrap(),
        Some(false)
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_full_build_must_run_an_added_test_class() {
    let shop = Shop::new();
    let verifier = verifier(&shop, "");
    let trial = verifier.trial(&shop);
    assert!(trial.validate(&with_test(&shop.sources, "IdleTest", IDLE)).unwrap().is_ok());
    let refusal = trial.validate(&with_test(&shop.sources, "IdleCheck", IDLE)).unwrap();
    assert!(refusal.unwrap_err().starts_with("The build runs no test of `shop.IdleCheck`."));
}

/// Adds one test class, with this name and body.
struct NewTest(&'static str, &'static str);

impl Proposer for NewTest {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let patch = with_test(tree, self.0, self.1).changes_since(tree);
        let path = patch.keys().next()?.clone();
        let fingerprint = Fingerprinter::new(&path).next("", "", "");
        let site = Site { path, line: 1, fingerprint, message: String::new() };
        let finding = Finding {
            stage: Stage::Coverage,
            rule: String::new(),
            title: self.0.to_owned(),
            why: String::new(),
            effect: Effect::KeepsBehaviour,
            sites: vec![site],
            cautions: Vec::new(),
            flaw: None,
            rework: None,
        };
        finding.sites.iter().all(wanted).then_some(Proposal { finding, patch })
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn new_tests_that_fail_only_in_the_build_cost_one_more_build() {
    const NOT_BUILT: &str = r#"assertFalse(java.util.Arrays.toString(new Error().getStackTrace()).contains("surefire"));"#;
    let shop = Shop::new();
    let verifier = verifier(&shop, "");
    let tests = [("ATest", NOT_BUILT), ("BTest", IDLE), ("CTest", NOT_BUILT), ("DTest", IDLE)];
    let tests = tests.map(|(class, body)| NewTest(class, body));
    let proposers: Vec<&dyn Proposer> = tests.iter().map(|it| it as _).collect();

    let sifted = verifier.trial(&shop).prove(&proposers, &|_| true, None).unwrap();

    let kept: Vec<_> = sifted.accepted.iter().map(|it| &it.finding().title).collect();
    assert_eq!(kept, ["BTest", "DTest"]);
    assert!(sifted.dropped[1].reason.as_ref().unwrap().contains("`shop.CTest.works`"));
    assert_eq!(verifier.suite().launches(), 3, "one for health, and two full builds");
}
