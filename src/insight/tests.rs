use super::dossier::Class;
use super::plan::Plan;
use super::{Dossier, survey};
use crate::config::Target;
use crate::finding::Snapshot;

fn surveyed(files: &[(&str, &str)]) -> Dossier {
    let files: Snapshot =
        files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes())).collect();
    survey(&files, Some(8), &files.paths().map(str::to_owned).collect())
}

fn class<'a>(dossier: &'a Dossier, name: &str) -> &'a Class {
    dossier.classes.iter().find(|it| it.own.name == name).unwrap()
}

fn risks_in(imports: &str, declaration: &str) -> Vec<String> {
    let dossier = surveyed(&[("A.java", &format!("{imports}\n{declaration}"))]);
    assert_eq!(dossier.unread, []);
    dossier.risks().map(|it| format!("{} {}", it.place.line, it.rule)).collect()
}

/// Each as its kind, trigger, class, and the tables that it reads and writes.
fn entries(dossier: &Dossier) -> Vec<String> {
    let all = dossier.entry_points.iter();
    all.map(|it| format!("{} {} {} {:?} {:?}", it.kind, it.trigger, it.class, it.reads, it.writes))
        .collect()
}

#[test]
fn a_class_depends_on_what_the_compiler_needs_and_not_on_imports_or_comments() {
    let dossier = surveyed(&[
        ("a/A.java", "package a; import b.*; import b.Idle; import static b.Limits.MOST;
            /** {@link Idle} */ class A { record R(Outer.Inner i) {} int f(Shop s) { return s.cart().size() + MOST; } }"),
        ("b/Shop.java", "package b; public interface Shop { Cart cart(); }"),
        ("b/Cart.java", "package b; public class Cart extends Base {} class Base { public int size() { return 0; } }"),
        ("b/Outer.java", "package b; public class Outer { public enum Inner { X } }"),
        ("b/Limits.java", "package b; public class Limits { public static int MOST; }"),
        ("b/Idle.java", "package b; public class Idle {}"),
    ]);
    let a = class(&dossier, "a.A");
    assert_eq!(a.own.depends_on, ["b.Cart", "b.Limits", "b.Outer", "b.Shop"]);
    assert_eq!(
        (a.nested[0].kind.as_str(), &a.nested[0].depends_on[..]),
        ("record", &["b.Outer".to_owned()][..])
    );
    assert_eq!(class(&dossier, "b.Outer").nested[0].dependents, ["a.A"]);
    assert_eq!(class(&dossier, "b.Base").own.members[0].uses, 1);
}

#[test]
fn a_use_counts_for_the_overload_that_it_selects() {
    let text = "class A { void f(int n) {} void f(String s) {} void g() { f(1);\nf(2);\nRunnable r = this::g; } }";
    let dossier = surveyed(&[("A.java", text)]);
    assert_eq!(
        dossier.classes[0].own.members.iter().map(|it| it.uses).collect::<Vec<_>>(),
        [2, 0, 1]
    );
}

#[test]
fn struts_2_and_mybatis_are_followed_through_spring_and_their_xml() {
    let dossier = surveyed(&[
        (
            "a/Pay.java",
            "package a; public class Pay { Bills bills; public String go() { bills.add(); return null; } }",
        ),
        ("a/Bills.java", "package a; public interface Bills { void add(); }"),
        (
            "struts.xml",
            "<struts><package namespace='/shop'><action name='pay' class='payer' method='go'/></package></struts>",
        ),
        (
            "beans.xml",
            "<beans xmlns='http://www.springframework.org/schema/beans'><bean id='payer' class='a.Pay'/></beans>",
        ),
        (
            "Bills.xml",
            "<mapper namespace='a.Bills'><insert id='add'>insert into bill (a) select a from cart</insert></mapper>",
        ),
    ]);
    assert_eq!(entries(&dossier), [r#"Struts action /shop/pay a.Pay ["cart"] ["bill"]"#]);
    assert!(["Struts 2", "Spring XML", "MyBatis"].iter().all(|it| dossier.uses(it)));
}

#[test]
fn entities_lead_to_their_tables() {
    let dossier = surveyed(&[
        (
            "a/Pet.java",
            r#"package a; import javax.persistence.*;
            @Entity @Table(name = "PETS") @NamedQuery(name = "old", query = "delete from Pet p where p.age > 9") class Pet {}"#,
        ),
        (
            "a/Pets.java",
            "package a; import org.springframework.data.repository.CrudRepository;
            interface Pets extends CrudRepository<Pet, Long> {}",
        ),
        (
            "a/Web.java",
            r#"package a; import javax.persistence.*; @RestController class Web { Pets pets; EntityManager em;
            @GetMapping("/a") void a() { pets.findAll(); }
            @PostMapping("/b") void b() { em.createNamedQuery("old"); }
            @Scheduled(cron = "0 0") void c() { em.createQuery("from Vet"); log("from here on"); } }"#,
        ),
        (
            "Vet.hbm.xml",
            "<hibernate-mapping package='a'><class name='Vet' table='VETS'/></hibernate-mapping>",
        ),
    ]);
    assert_eq!(
        entries(&dossier),
        [
            r#"HTTP endpoint GET /a a.Web ["pets"] []"#,
            r#"HTTP endpoint POST /b a.Web [] ["pets"]"#,
            r#"timer cron=0 0 a.Web ["vets"] []"#
        ]
    );
}

#[test]
fn a_statement_is_read_across_appends_and_constants() {
    let text = r#"class A { static final String T = "stock"; static final String ADD = "insert into " + T + " values (1)";
        public static void main(String[] a) { run(ADD); StringBuilder b = new StringBuilder("select a, b");
        b.append(" from lines l").append(" join parts p on x = y"); } }"#;
    assert_eq!(
        entries(&surveyed(&[("A.java", text)])),
        [r#"program main A ["lines", "parts"] ["stock"]"#]
    );
}

#[test]
fn shared_state_is_a_risk_only_where_it_changes_unguarded() {
    let found = risks_in("import java.util.*; import javax.servlet.http.*;", "class A extends HttpServlet {
        static A one; static int safe; static final Map<String, String> ALL = new HashMap<>(); String user, name;
        static A get() { if (one == null) one = new A(); return one; }
        static synchronized void count() { safe++; }
        public void init() { name = \"a\"; }
        void doGet(String id) { user = id;
            ALL.put(id, id); } }");
    assert_eq!(found, ["4 unsafe-singleton", "7 shared-field", "8 mutable-static"]);
}

#[test]
fn dropped_apis_are_told_by_type_and_not_by_name() {
    let found = risks_in(
        "import sun.misc.BASE64Encoder;",
        "class A { void stop() {} void f(Thread t, A a) {
        a.stop();
        t.stop();
        new Integer(1); } }",
    );
    assert_eq!(found, ["1 removed-api", "4 removed-api", "5 deprecated-api"]);
}

#[test]
fn a_bound_query_and_a_closed_stream_are_no_risk() {
    let found = risks_in(
        "import java.io.*; import java.sql.*;",
        r#"public class A {
        public void bad(Statement s, String id) throws Exception { s.execute("delete from t where a = " + id); }
        public void good(Statement s, int id) throws Exception { s.execute("delete from t where a = " + id); }
        int leaks() throws Exception { InputStream in = new FileInputStream("a"); return in.read(); }
        int closes() throws Exception { try (InputStream in = new FileInputStream("a")) { return in.read(); } } }"#,
    );
    assert_eq!(found, ["3 sql-injection", "5 unclosed-stream"]);
}

#[test]
fn a_long_chain_shares_waves_and_keeps_its_order() {
    let source = |at: usize| {
        (format!("C{at}.java"), format!("class C{at} {{ C{} next; }}", (at + 1).min(29)))
    };
    let files: Vec<(String, String)> = (0..30).map(source).collect();
    let dossier = surveyed(
        &files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>(),
    );
    let waves = Plan::of(&dossier, Target::Java21).waves;
    let wave = |at| {
        waves
            .iter()
            .position(|it| it.iter().any(|it| it.classes.contains(&format!("C{at}"))))
            .unwrap()
    };
    assert_eq!((waves.len(), wave(29), wave(0)), (8, 0, 7));
    assert!((1..30).all(|at| wave(at) <= wave(at - 1)));
}
