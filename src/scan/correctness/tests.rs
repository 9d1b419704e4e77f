//! What the patched code does when it runs, and near misses. Most forms are in the samples.

use crate::scan::testing::Case;
use crate::scan::triage::Seen;

fn case(rule: &'static str, members: &str) -> Case {
    let imports = "import java.io.*;\nimport java.sql.*;\nimport java.util.*;\n\
                   import java.util.concurrent.locks.*;\n";
    Case::new(rule, &format!("{imports}\npublic class App {{{members}\n}}\n"))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text}");
}

#[test]
fn a_connection_is_closed_with_all_that_it_opened() {
    let members = r#"
    int count(String url) throws SQLException {
        Connection db = «DriverManager.getConnection(url)»;
        PreparedStatement query = db.prepareStatement("SELECT ?");
        query.setInt(1, 2);
        ResultSet rows = query.executeQuery();
        int count = rows.getInt(1);
        rows.close();
        query.close();
        db.close();
        return count;
    }"#;
    let expected = r#"
        try (Connection db = DriverManager.getConnection(url);
                PreparedStatement query = db.prepareStatement("SELECT ?")) {
            query.setInt(1, 2);
            try (ResultSet rows = query.executeQuery()) {
                int count = rows.getInt(1);
                return count;
            }
        }
    }"#;
    assert_has(&case("unclosed-jdbc", members).fixed(), expected);
    assert_has(&case("unclosed-jdbc", members).at_level(6).declined().reason, "Java 7");
}

#[test]
fn a_resource_that_is_handed_on_is_dismissed_with_the_reason() {
    let members = "Scanner open(File file) throws IOException { \
                   return new Scanner(«new FileReader(file)»); }";
    let seen = case("unclosed-stream", members).seen();
    assert!(matches!(&seen, Some(Seen::Dismissed(why)) if why.contains("returns")), "{seen:?}");
}

#[test]
fn an_empty_optional_still_throws_the_same_class_and_says_what_is_missing() {
    let members = r#"
    static Optional<App> load(String key) { return Optional.empty(); }
    public static void main(String[] args) {
        try {
            «load("secret").get()»;
        } catch (RuntimeException e) {
            System.out.print(e);
        }
    }"#;
    let (_, printed) = case("unchecked-optional", members).fixed_and_run();
    assert_eq!(printed, "java.util.NoSuchElementException: load gave no App");
}

#[test]
fn a_spring_data_repository_is_known_without_its_jar() {
    let owners = "import org.springframework.data.jpa.repository.JpaRepository;\n\
                  interface Owners extends JpaRepository<String, Long> {}";
    let seen = |body: &str| {
        let members = format!("Object f(Owners all, long id) {{ {body} }}");
        case("unchecked-optional", &members).beside(owners).seen()
    };
    assert!(seen("return «all.findById(id).get()»;").is_some_and(|it| it.is_flaw()));
    assert_eq!(seen("return all.existsById(id) ? «all.findById(id).get()» : null;"), None);
}

#[test]
fn null_is_never_let_past_a_test_that_it_used_to_fail() {
    for body in [
        "if (!«role.equals(\"guest\")») { return true; } return false;",
        "if («role.equals(\"guest\")») { throw new SecurityException(); } return true;",
        "if («role.equals(\"admin\")») { return true; } return user.containsValue(role);",
    ] {
        let members = format!(
            "boolean may(Map<String, String> user) {{ String role = user.get(\"role\"); {body} }}"
        );
        assert!(case("nullable-equals", &members).declined().could_harm, "{body}");
    }
}

#[test]
fn a_constructor_rejects_null_at_once() {
    let members = r#"
    private final String a;
    private final String b;
    public App(String a, String b) {
        this.a = Objects.requireNonNull(a);
        «this.b = b;»
    }
    int size() { return a.length() + b.length(); }
    public static void main(String[] args) {
        try {
            new App("a", System.getProperty("no such property"));
        } catch (NullPointerException e) {
            System.out.print(e.getMessage());
        }
    }"#;
    assert_eq!(case("missing-null-check", members).fixed_and_run().1, "b");
    let caller = "class AppTest { Object made = new App(\"a\", null); }";
    assert_eq!(case("missing-null-check", members).beside(caller).seen(), None);
}

#[test]
fn a_loop_that_must_finish_gets_its_interrupt_back_without_spinning() {
    let members = r#"
    static int failures;
    static void work() {
        for (int round = 0; round < 3; round++) {
            try {
                Thread.sleep(1);
            } «catch (InterruptedException» e) {
                failures++;
            }
        }
    }
    public static void main(String[] args) {
        Thread.currentThread().interrupt();
        work();
        System.out.print(failures + " " + Thread.interrupted());
    }"#;
    assert_eq!(case("swallowed-interrupt", members).fixed_and_run().1, "1 true");
}

#[test]
fn a_worker_stops_unless_interrupts_only_wake_it() {
    let worker = |method: &str| {
        let members = format!(
            "
    Thread worker;
    void {method}() {{ worker.interrupt(); }}
    public void run() {{
        while (true) {{
            try {{
                Thread.sleep(1000);
            }} «catch (InterruptedException» e) {{
            }}
        }}
    }}"
        );
        case("swallowed-interrupt", &members)
    };
    assert_has(&worker("stop").fixed(), "interrupt();\n                break;\n");
    assert!(worker("refreshNow").declined().could_harm);
}

#[test]
fn an_optional_that_only_some_paths_fill_is_a_flaw() {
    let members = "String f(boolean on) { Optional<String> name = Optional.empty(); \
                   if (on) name = Optional.of(\"a\"); return «name.get()»; }";
    assert!(case("unchecked-optional", members).seen().is_some_and(|it| it.is_flaw()));
}

#[test]
fn an_empty_catch_is_logged_only_if_there_is_a_logger() {
    let method = "
    static void save(Writer out) {
        try {
            out.write(1);
        } «catch (IOException e) {}»
    }";
    let logger = "java.util.logging.Logger log = java.util.logging.Logger.getGlobal();";
    let fixed = case("swallowed-exception", &format!("static {logger}{method}")).fixed();
    let line = "log.log(Level.WARNING, \"Ignored a failure in App.save\", e);";
    assert_has(&fixed, &format!("e) {{\n            {line}\n        }}\n"));

    let out_of_reach = case("swallowed-exception", &format!("{logger}{method}"));
    assert_has(&out_of_reach.declined().reason, "no logger");
    assert_eq!(case("swallowed-exception", &method.replace("write(1)", "close()")).seen(), None);
}

#[test]
fn a_lock_is_free_after_a_failure() {
    let members = r#"
    static final ReentrantLock LOCK = new ReentrantLock();
    static void take(Queue<String> jobs) {
        «LOCK.lock()»;
        jobs.remove();
        LOCK.unlock();
    }
    public static void main(String[] args) {
        try {
            take(new ArrayDeque<>());
        } catch (NoSuchElementException e) {
            System.out.print(LOCK.isLocked());
        }
    }"#;
    assert_eq!(case("lock-not-released", members).fixed_and_run().1, "false");
}

#[test]
fn only_the_smallest_hash_gets_another_bucket() {
    let members = r#"
    public static void main(String[] args) {
        for (Integer key : List.of(-9, 9, Integer.MIN_VALUE)) {
            System.out.print(«Math.abs(key.hashCode()) % 5»);
        }
    }"#;
    assert_eq!(case("absolute-of-hash", members).fixed_and_run().1, "443");
}
