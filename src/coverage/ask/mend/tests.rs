use std::sync::Arc;

use super::{Framework, Mended, Mender, parse};
use crate::coverage::draft::Place;
use crate::java::{Project, Setting, Unit};

const SOURCES: [(&str, &str); 4] = [
    (
        "src/main/java/shop/Till.java",
        "package shop; import java.sql.Date; import shop.stock.Store;
         public class Till {
             public static final int LIMIT = 9;
             public enum Mode { NET }
             Till(Store store, String name, int rate) {}
             int total(int n) { return n; }
             void close() throws java.io.IOException {}
         }",
    ),
    ("src/main/java/shop/Item.java", "package shop; record Item(String name, long cents) {}"),
    ("src/main/java/shop/stock/Store.java", "package shop.stock; public interface Store {}"),
    ("src/main/java/shop/stock/Shelf.java", "package shop.stock; public class Shelf {}"),
];
const EXAMPLE: &str = "package shop;
import org.junit.jupiter.api.*;
class TillTest {
    private Till till;

    @BeforeEach
    void setUp() { till = new Till(null, \"north\", 7); }

    @Test
    void sums() { assertEquals(1, till.total(1)); }
}";

fn mend(answer: &str, framework: Framework) -> Result<Mended, String> {
    let units = SOURCES.map(|(path, text)| (path, Some(Arc::new(Unit::new(parse(text).unwrap())))));
    let project = Project::new(17, Setting::default(), units.into_iter());
    let path = "src/test/java/shop/TillTest.java".to_owned();
    let place = &Place { module: 0, path, class: "shop.TillTest".to_owned() };
    let (project, target) = (&project, &project.homes()[0]);
    Mender { project, target, place, example: Some(EXAMPLE), framework, has_mockito: true }
        .mend(answer)
}

fn text(answer: &str) -> String {
    mend(answer, Framework::Jupiter).unwrap().text
}

#[test]
fn imports_follow_the_names_in_use() {
    let mended = text(
        "/* Licence */ package com.example;
import com.example.Shelf;
import shop.wrong.Item;
import java.util.*;
import java.io.File
import static org.junit.Assert.*;
class T {
    @Test void all() {
        List<Item> items = new ArrayList<>(); Shelf shelf; Date day; String name; Unknown.call();
        Store store = mock(Store.class);
        assertEquals(LIMIT, Mode.NET, BigDecimal.ONE, UUID.class, any());
    }
}",
    );
    insta::assert_snapshot!(mended.split("class T").next().unwrap(), @r"
    package shop;

    import static org.junit.jupiter.api.Assertions.assertEquals;
    import static org.mockito.ArgumentMatchers.any;
    import static org.mockito.Mockito.mock;
    import static shop.Till.LIMIT;

    import java.math.BigDecimal;
    import java.sql.Date;
    import java.util.ArrayList;
    import java.util.List;
    import java.util.UUID;
    import org.junit.jupiter.api.Test;
    import shop.Till.Mode;
    import shop.stock.Shelf;
    import shop.stock.Store;
    ");
}

#[test]
fn bare_methods_get_a_class_with_the_fixture_and_pass_exceptions_on() {
    let answer =
        "void closes() {\n    shut();\n    assertTrue(true);\n}\nvoid shut() { till.close(); }";
    insta::assert_snapshot!(text(answer).split_once("class ").unwrap().1, @r#"
    TillTest {

        private Till till;

        @BeforeEach
        void setUp() { till = new Till(null, "north", 7); }

        @Test
        void closes() throws Exception {
            shut();
            assertTrue(true);
        }
        void shut() throws Exception { till.close(); }
    }
    "#);
    let caught = "@Test void t() { assertThrows(IOException.class, () -> till.close()); }";
    assert!(!text(caught).contains("throws Exception"));
}

#[test]
fn one_junit_becomes_the_other() {
    let four = "@RunWith(MockitoJUnitRunner.class) class T {
        @org.junit.Before private void open() {}
        @Test(expected = Error.class) public void t() { Assert.assertTrue(\"why\", ok); run(); }
    }";
    let five = text(four);
    for part in [
        "import org.junit.jupiter.api.BeforeEach;",
        "@ExtendWith(MockitoExtension.class) class T",
        "@BeforeEach void open()",
        "@Test public void t() { assertTrue(ok, \"why\"); assertThrows(Error.class, () -> run()); }",
    ] {
        assert!(five.contains(part), "{part} in {five}");
    }
    let back = mend(&five.replace("@Test ", "@DisplayName(\"x\") @Test "), Framework::JUnit4)
        .unwrap()
        .text;
    for part in [
        "import static org.junit.Assert.assertTrue;",
        "@RunWith(MockitoJUnitRunner.class) public class T",
        "@Before public void open() {}\n        @Test public void t() { assertTrue(\"why\", ok);",
    ] {
        assert!(back.contains(part), "{part} in {back}");
    }
    assert!(!back.contains("jupiter"), "{back}");
    let right = "assertEquals(\"a\", name, \"of \" + id);";
    assert!(text(&format!("@Test void t() {{ {right} }}")).contains(right));
}

#[test]
fn arguments_are_fitted_to_a_constructor_that_exists() {
    let made = |code: &str| {
        mend(&format!("@Test void t() {{ {code}; }}"), Framework::Jupiter).unwrap().constructions
    };
    assert_eq!(made("new Item(5, \"tea\")"), ["new Item(\"tea\", 5)"]);
    assert_eq!(made("new Item()"), ["new Item(\"text\", 1L)"]);
    assert_eq!(made("Store stock = null; new Till(3)"), ["new Till(stock, \"north\", 3)"]);
    assert_eq!(
        made("new Item(unknown(), 5); new Till(null, \"a\", 1); new StringBuilder(1, 2)"),
        [""; 0]
    );
}

#[test]
fn a_syntax_error_costs_only_its_test() {
    let broken = "@Test\nvoid broken() {\n    int = ;\n}\n";
    let mended = mend(&format!("{broken}@Test\nvoid whole() {{\n}}"), Framework::Jupiter).unwrap();
    assert!(mended.text.contains("whole") && !mended.text.contains("broken"));
    assert_eq!(mended.losses, ["There is a syntax error in `int = ;`"]);
    assert!(mend(broken, Framework::Jupiter).unwrap_err().contains("`int = ;`"));
    for odd in ["", "class", "/*", "import ", "}{", "package ;"] {
        assert!(!mend(odd, Framework::Jupiter).is_ok_and(|it| it.text.contains("@Test")), "{odd}");
    }
}
