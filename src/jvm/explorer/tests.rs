//! Real JVMs that explore small classes.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::json;

use super::case::{Case, Check, Expression, Found, Generator, Statement};
use super::{Quest, Reply};
use crate::jvm::tests::project::{Project, default_jdk};

const MOCKITO: &str = "org.springframework.boot:spring-boot-starter-test:3.5.0";

fn explore(project: &Project, classes: &[&str], may_mock: bool) -> Vec<Found> {
    let bench = project.open().unwrap();
    let mut explorer = bench.explorer(0).unwrap();
    let quest = |class: &&str| Quest {
        class: class.to_string(),
        time: Duration::from_secs(20),
        seed: 1,
        covered_lines: BTreeSet::new(),
        killed: Vec::new(),
        may_mock,
        level: 17,
    };
    classes.iter().map(|class| explorer.explore(&quest(class)).unwrap()).collect()
}

fn project(libraries: &[&str], files: &[(&str, &str)]) -> Project {
    Project::new(&default_jdk(), libraries, files).module("", |_| {})
}

fn expects(case: &Case, text: &str) -> bool {
    case.checks.iter().any(|check| {
        matches!(check, Check::Equal { expected: Expression::Literal { value, .. }, .. } if value == text)
    })
}

fn method(call: &Expression) -> &str {
    match call {
        Expression::Call { method, .. } | Expression::StaticCall { method, .. } => method,
        _ => "new",
    }
}

#[test]
fn a_guarded_branch_is_reached_and_a_holder_gets_its_cases() {
    let safe = r#"package a;
        public class Safe {
            public static String open(int code, String word) {
                if (code * 3 == 14163 && word.startsWith("ses")) return "open";
                return "shut";
            }
        }"#;
    let town = "package a;
        public class Town {
            private final String name, county;
            public Town(String name, String county) { this.name = name; this.county = county; }
            public String getName() { return name; }
            public String getCounty() { return county; }
            @Override public boolean equals(Object o) { return o instanceof Town t && t.name.equals(name); }
        }";
    let project = project(&[], &[("main/a/Safe.java", safe), ("main/a/Town.java", town)]);

    let found = explore(&project, &["a.Safe", "a.Town"], false);

    assert!(found[0].cases.iter().any(|case| expects(case, "open")), "{:#?}", found[0]);
    let named = |name| found[1].cases.iter().find(|case| case.name.as_deref() == Some(name));
    let given = named("keepsWhatItIsGiven").unwrap();
    assert_eq!((given.generator, given.checks.len()), (Generator::Holders, 2));
    assert!(named("differsWhenNameDiffers").is_some());
    assert!(named("differsWhenCountyDiffers").is_none(), "its `equals` ignores the county");
}

#[test]
fn injected_fields_get_mocks_with_stubs_and_commands_are_verified() {
    let bank = r#"package a;
        import org.springframework.beans.factory.annotation.Autowired;
        interface Store<T> { java.util.Optional<T> find(long id); void save(T thing); }
        interface Accounts extends Store<Account> {}
        record Account(int balance) {}
        public class Bank {
            @Autowired private Accounts accounts;
            public String withdraw(long id) {
                Account account = accounts.find(id).orElseThrow();
                if (account.balance() < 500) return "refused";
                accounts.save(new Account(account.balance() - 500));
                return "paid";
            }
        }"#;
    let project = project(&[MOCKITO], &[("main/a/Bank.java", bank)]);

    let found = explore(&project, &["a.Bank"], true).remove(0);

    let fixture = found.fixture.as_ref().unwrap();
    assert!(fixture.injects);
    assert_eq!(fixture.mocks[0].hint.as_deref(), Some("accounts"));
    let paid = found.cases.iter().find(|case| expects(case, "paid")).unwrap();
    let stubs =
        |it: &Statement| matches!(it, Statement::Stub { call, .. } if method(call) == "find");
    let verifies =
        |it: &Check| matches!(it, Check::Verify { call, times: 1, .. } if method(call) == "save");
    assert!(paid.arrange.iter().any(stubs) && paid.checks.iter().any(verifies), "{paid:#?}");
}

#[test]
fn code_that_loops_exits_or_writes_files_costs_nothing() {
    let wild = r#"package a;
        public class Wild {
            public static void spin() { while (true) {} }
            public static void quit() { System.exit(3); }
            public static void litter() throws Exception { new java.io.FileWriter("litter").close(); }
            public static String tame() { return "tame"; }
        }"#;
    let project = project(&[], &[("main/a/Wild.java", wild)]);

    let found = explore(&project, &["a.Wild", "a.Absent"], false);

    let acts: BTreeSet<&str> = found[0].cases.iter().map(|case| method(&case.act.value)).collect();
    assert!(acts.contains("tame") && acts.is_subset(&["new", "tame"].into()), "{acts:?}");
    assert!(!project.model.top.join("litter").exists());
    assert!(found[1].cases.is_empty() && !found[1].obstacles.is_empty());
}

#[test]
fn a_resource_may_be_read_but_no_folder_of_the_class_path() {
    let shelf = r#"package a;
        public class Shelf {
            public static int list() throws Exception { return first("/a"); }
            public static int read() throws Exception { return first("Shelf.class"); }
            private static int first(String name) throws Exception {
                return Shelf.class.getResourceAsStream(name).read();
            }
        }"#;

    let found = explore(&project(&[], &[("main/a/Shelf.java", shelf)]), &["a.Shelf"], false);

    let acts: BTreeSet<&str> = found[0].cases.iter().map(|case| method(&case.act.value)).collect();
    assert!(acts.contains("read") && !acts.contains("list"), "{acts:?}");
    assert!(found[0].obstacles.concat().contains("a folder of the class path"), "{found:#?}");
}

#[test]
fn a_look_up_gets_a_mock_and_a_static_setting_is_put_back() {
    let desk = r#"package a;
        import javax.naming.InitialContext;
        interface Rates { int today(); void close(); }
        public class Desk {
            private static Rates rates;
            private static boolean open = true;
            public static boolean isOpen() { return open; }
            public static void setOpen(boolean value) { open = value; }
            public static String quote() throws Exception {
                if (!open) return "shut";
                if (rates == null) rates = (Rates) new InitialContext().lookup("java:app/rates");
                return rates.today() == 77 ? "lucky" : "plain";
            }
            public static int ask() throws Exception {
                return ((Rates) new InitialContext().lookup("other:rates")).today();
            }
        }"#;
    let project = project(&[MOCKITO], &[("main/a/Desk.java", desk)]);

    let found = explore(&project, &["a.Desk"], true).remove(0);

    let names: Vec<&str> = found.directory.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["java:app/rates"]);
    let giving = |text| found.cases.iter().find(|case| expects(case, text)).expect(text);
    assert!(giving("lucky").restores.is_empty());
    assert_eq!(giving("shut").restores[0].setter, "setOpen");
    assert!(found.cases.iter().all(|case| method(&case.act.value) != "ask"));
}

#[test]
fn a_case_that_cannot_be_read_costs_no_other() {
    let act = json!({"value": {"kind": "null"}, "parameters": []});
    let case = |act| json!({"generator": "explorer", "uses_fixture": false, "arrange": [], "act": act, "checks": []});
    let reply = json!({"cases": [case(json!({})), case(act)], "obstacles": [], "spent": false});

    let found = serde_json::from_value::<Reply>(reply).unwrap().into_found();

    assert_eq!(found.cases.len(), 1);
    assert_eq!(found.obstacles, ["one of its tests can't be read: missing field `value`"]);
}

#[test]
fn a_twin_that_a_check_needs_is_prepared_before_the_act() {
    let seat = "package a;
        public class Seat {
            private boolean taken;
            public void setRow(int row) { taken = row > 0; }
            @Override public int hashCode() { return taken ? 1 : 2; }
        }";
    let project = project(&[], &[("main/a/Seat.java", seat)]);

    let found = explore(&project, &["a.Seat"], false).remove(0);

    assert!(found.cases.iter().any(|case| method(&case.act.value) == "hashCode"), "{found:#?}");
    assert!(found.obstacles.iter().all(|it| !it.contains("can't be read")), "{found:#?}");
}
