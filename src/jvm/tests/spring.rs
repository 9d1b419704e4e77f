//! Spring and Mockito, which both keep much between tests.

use std::fs;

use super::project::{Project, default_jdk, run};

const SHOP: &str = r#"package a;
    @org.springframework.stereotype.Component
    public class Shop implements AutoCloseable {
        public int price() { return 2; }
        public void close() throws Exception {
            try (java.io.Writer log = new java.io.FileWriter("closed", true)) { log.write("x"); }
        }
    }"#;
const APP: &str = "package a;
    @org.springframework.boot.autoconfigure.SpringBootApplication public class App {}";
const MOCKING: &str = "package a;
    import static org.mockito.Mockito.*;
    class MockingTest {
        @org.junit.jupiter.api.Test void test() {
            Shop shop = mock(Shop.class);
            when(shop.price()).thenCallRealMethod();
            Object unfinished = shop.price() == 2 ? null : when(shop.price());
            assert unfinished == null;
        }
    }";

#[test]
fn classes_share_a_context_that_ends_with_their_unit() {
    let test = |name: &str| {
        format!(
            "package a; @org.springframework.boot.test.context.SpringBootTest class {name} {{
                 @org.springframework.beans.factory.annotation.Autowired Shop shop;
                 @org.junit.jupiter.api.Test void test() {{ assert shop.price() == 2; }} }}"
        )
    };
    let files = [
        ("main/a/Shop.java", SHOP),
        ("main/a/App.java", APP),
        ("main/a/Plain.java", "package a; class Plain {}"),
        ("test/a/OneTest.java", &test("OneTest")),
        ("test/a/TwoTest.java", &test("TwoTest")),
        ("test/a/MockingTest.java", MOCKING),
    ];
    let libraries = ["org.springframework.boot:spring-boot-starter-test:3.5.0"];
    let project = Project::new(&default_jdk(), &libraries, &files).module("", |_| {});
    let mut bench = project.open().unwrap();
    let units: Vec<_> =
        bench.units().into_iter().map(|it| (it.classes.join(" "), it.needs_spring)).collect();
    assert_eq!(units, [("a.MockingTest".into(), false), ("a.OneTest a.TwoTest".into(), true)]);

    let green = run(&mut bench, "a.OneTest");
    assert_eq!((green.failures, green.passed.len()), (vec![], 2));
    assert!(green.reach.classes.keys().any(|id| id.name == "a.Plain"), "Spring scans it");
    let mocked = run(&mut bench, "a.MockingTest");
    assert_eq!((mocked.failures, mocked.reach.lines["main/a/Shop.java"].len()), (vec![], 1));

    bench.compile(&project.patch(&[("main/a/Shop.java", "2", "3")])).unwrap().unwrap();
    assert_eq!(run(&mut bench, "a.OneTest").failures.len(), 2);
    assert_eq!(run(&mut bench, "a.MockingTest").failures.len(), 1);
    assert_eq!(fs::read_to_string(project.model.top.join("closed")).unwrap(), "xx");
    bench.compile(&project.patch(&[])).unwrap().unwrap();
    assert_eq!(run(&mut bench, "a.MockingTest").failures, [""; 0]);
}
