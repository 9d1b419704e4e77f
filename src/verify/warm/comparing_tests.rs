//! What a comparison sees and what it lets pass, in the real worker and with real Mockito.

use std::time::Duration;

use super::Warm;
use crate::finding::Snapshot;
use crate::jvm::explorer::compare::Inputs;
use crate::jvm::tests::project::{Project, default_jdk, ensure_jacoco};
use crate::toolchain::project_code::{Door, Trust};
use crate::verify::Comparison;

const PATH: &str = "main/a/Till.java";
const TILL: &str = r#"package a;
import java.util.*;
public class Till {
  public interface Bank { void charge(long cents); void log(String note); }
  enum Coin { PENNY, DIME, QUARTER }
  static int opened;
  private final Bank bank;
  private long total;
  public Till(Bank bank) { this.bank = bank; }
  public void pay(long cents) {
    bank.charge(cents); bank.log("paid");
    total += cents;
  }
  public static void open() { opened += 1; }
  public static void fill(int[] slots) { Arrays.fill(slots, 3); }
  public static int code(String word) { return secret(word); }
  private static int secret(String word) {
    switch (word) {
      case "sesame-street": return 7;
      default: throw new IllegalArgumentException("no entry");
    }
  }
  public static List<Object> receipt(int cents) {
    Object coins = new ArrayList<>(new HashSet<>(Arrays.asList(Coin.values()))).toString();
    return Arrays.asList(UUID.randomUUID(), java.time.LocalDate.now(), new Object() + "", coins, cents * 2);
  }
  public static int digits(int n) { int count = 0; while (n > 0) { n /= 10; count++; } return count; }
  public static java.util.function.IntPredicate over(int limit) { return n -> n > limit; }
  public static int nap(boolean isTired) throws Exception {
    if (isTired) {
      Thread.sleep(60_000); return 1;
    }
    return 0;
  }
  public static void report(java.io.PrintWriter out) { out.print("sum"); }
  public static void move(Bank from, Bank to) { if (from != null && to != null) from.charge(5); }
  public static void each(java.util.function.Consumer<String> next) { next.accept("first"); }
  public static int sum(int n) { return n <= 0 ? 0 : n % 50 + sum(n % 50 - 1); }
  public static int age(int born) { return java.time.Year.now().getValue() - born; }
  public static int roll() { return new Random().nextInt(1000); }
  public static void greet() { System.out.println("hello"); opened = 0; }
  public static int bonus(String key) { return Objects.hash(key, key) == 77001 ? 10 : 0; }
  public static java.nio.ByteBuffer packed() { return java.nio.ByteBuffer.allocate(4).putInt(9); }
  public static String label(String name) { return "<b>" + name + "</b>"; } public static Object rounding() { return new java.text.ChoiceFormat("0#none|1#one"); }
}
class Limits {
  static final int MOST = Integer.parseInt("10");
  static final boolean IS_SET = new java.io.File("limits").exists();
}"#;

/// Each case has the old text, the new one, and a part of what is said of them.
fn check(inputs: Inputs, cases: &[(&str, &str, &str)]) {
    let (door, mockito) =
        (Door::for_tests(), ["junit:junit:4.13.2", "org.mockito:mockito-core:5.20.0"]);
    ensure_jacoco(&door);
    let project = Project::new(&default_jdk(), &mockito, &[(PATH, TILL)]).module("", |_| {});
    let tree = |text: &str| Snapshot::from_iter([(PATH.to_owned(), text.as_bytes())]);
    let base = tree(TILL);
    let warm = Warm::open(&door, Trust::Project, &project.model, &base, Duration::from_mins(5));
    let mut warm = warm.ok().unwrap();
    let wrong = cases.iter().filter_map(|(old, new, expected)| {
        assert!(TILL.contains(old), "{old}");
        let said = match warm.compare(&base, &tree(&TILL.replace(old, new)), inputs).ok().unwrap() {
            Comparison::Agree { .. } => "They agree.".to_owned(),
            Comparison::Differ(said) | Comparison::Incomplete(said) => said,
        };
        (!said.contains(expected)).then(|| format!("{new}: {said}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn state_exceptions_and_the_order_of_calls_are_compared() {
    let (calls, swapped) =
        (r#"bank.charge(cents); bank.log("paid");"#, r#"bank.log("paid"); bank.charge(cents);"#);
    check(
        Inputs::Any,
        &[
            (calls, swapped, "the call sequence[0] was `Bank.charge"),
            ("total += cents", "total -= cents", "the receiver.total was"),
            ("slots, 3", "slots, 4", "argument 1 was"),
            ("opened += 1", "opened += 2", "static state a.Till.opened was `1` and is now `2`"),
            ("return 7", "return 8", r#"`Till.code("sesame-street")`, the result was `7`"#),
            ("no entry", "go away", "the exception.message was"),
            ("n > limit", "n >= limit", "was `false` and is now `true`"),
        ],
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn what_varies_or_is_renamed_is_no_difference_and_guards_hold() {
    check(
        Inputs::Any,
        &[
            ("cents * 2", "cents + cents", "They agree."),
            ("cents * 2", "cents * 3", "the result[4] was"),
            ("total", "takings", "They agree."),
            ("n > 0", "n >= 0", "is now `never ending`"),
            ("opened += 1;", "opened += 1; System.exit(1);", "System.exit"),
            ("return 1;", "return 2;", "No generated input reaches `Till.java:31`."),
        ],
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn what_is_hard_to_see_is_a_difference_or_earns_no_proof() {
    check(
        Inputs::Any,
        &[
            (r#""sum""#, r#""all""#, "the written text"),
            ("from.charge(5)", "to.charge(5)", "Bank#2.charge"),
            (r#""first""#, r#""last""#, "the call sequence[0].arguments[0]"),
            ("n <= 0 ?", "n == 0 ?", "running out of stack"),
            ("- born", "- born + 1", "the result was"),
            ("nextInt(1000)", "nextInt(1000) + 1", "differs from run to run"),
            (r#"System.out.println("hello");"#, "", "the printed text"),
            ("? 10 : 0", "? 20 : 0", "one branch of"),
            ("putInt(9)", "putInt(8)", "the result.array()"),
            ("1#one", "1#two", "No generated input reaches"),
            (r#"parseInt("10")"#, r#"parseInt("11")"#, "No generated input reaches"),
        ],
    );
}

#[test]
fn a_fix_may_change_what_odd_inputs_give_but_not_what_plain_ones_do() {
    check(
        Inputs::Ordinary,
        &[
            ("+ name +", r#"+ name.replace("<", "&lt;") +"#, "They agree."),
            ("+ name +", r#"+ name.replace("a", "") +"#, "the result was"),
            ("bank.charge(cents);", "bank.charge(cents + 1);", "no ordinary input has a result"),
        ],
    );
}
