use std::path::PathBuf;

use super::{Assertions, Conventions, Framework, MockSetUp, Prefix, Spelling};
use crate::coverage::draft::{Author, Draft};
use crate::coverage::target::{Exercised, Target};
use crate::finding::Snapshot;
use crate::java::Import;
use crate::jvm::tests::project::jars;
use crate::toolchain::build::model::{Compilation, Model, Module};

const JUNIT_4: &str = "junit:junit:4.13.2";
const JUPITER: &str = "org.junit.jupiter:junit-jupiter:5.14.5";
const VINTAGE: &str = "org.junit.vintage:junit-vintage-engine:5.14.5";
const CART: &str = "app/src/main/java/shop/Cart.java";

/// Of the module `app`, beside a module `lib`.
fn conventions(
    libraries: &[&str],
    files: &[(&str, &[u8])],
) -> (Result<Conventions, String>, Snapshot) {
    let top = PathBuf::from("/repository");
    let compilation = |folder: &str, side: &str| {
        let root = top.join(format!("{folder}/src/{side}/java"));
        Compilation {
            is_test: side == "test",
            sources: files
                .iter()
                .map(|(path, _)| top.join(path))
                .filter(|it| it.starts_with(&root))
                .collect(),
            source_roots: vec![top.join(folder).join("target/generated-test-sources/java"), root],
            class_path: jars(libraries),
            options: ["-source", "1.8"].map(String::from).into(),
            ..Compilation::default()
        }
    };
    let module = |it: &str| Module {
        folder: it.into(),
        compilations: vec![compilation(it, "main"), compilation(it, "test")],
        ..Module::default()
    };
    let model = Model { modules: vec![module("app"), module("lib")], top: top.clone() };
    let sources = files.iter().map(|(path, bytes)| (path.to_string(), *bytes)).collect();
    (Conventions::of(&model, 0, &sources), sources)
}

fn cart() -> Target {
    Target {
        module: 0,
        path: CART.into(),
        class: "shop.Cart".into(),
        line: 1,
        before: Exercised::default(),
        is_needed: false,
        fingerprint: crate::finding::Fingerprinter::new("").next("", "", ""),
    }
}

#[test]
fn without_tests_the_class_path_decides() {
    let files = [(CART, &b"package shop;\nclass Cart {\n\tint size;\n}"[..])];
    let (found, sources) = conventions(&[JUPITER, VINTAGE], &files);
    let found = found.unwrap();
    assert_eq!(
        (found.habits.framework, found.has_mockito, found.level),
        (Framework::Jupiter, false, 8)
    );
    assert_eq!((found.look.indent.as_str(), found.header()), ("\t", ""));
    assert_eq!(found.place(&cart(), &sources).path, "app/src/test/java/shop/CartTest.java");
    assert!(found.in_words().contains("no mocking library"));
    assert!(conventions(&[], &files).0.unwrap_err().contains("Neither JUnit nor TestNG"));
}

#[test]
fn follows_the_tests_of_another_module() {
    let test = br#"package shop;
import org.junit.Test;
import org.assertj.core.api.Assertions;
public class PriceTests {
  Rates rates = mock(Rates.class);
  @Test public void should_round_up() { given(rates.of()).willReturn(1); assertThat(1, is(1)); }
}"#;
    let (found, sources) =
        conventions(&[JUPITER, VINTAGE], &[("lib/src/test/java/shop/PriceTests.java", test)]);
    let found = found.unwrap();
    let it = &found.habits;
    assert_eq!(
        (it.framework, it.assertions, it.mocks),
        (Framework::JUnit4, Assertions::Hamcrest, MockSetUp::Plain)
    );
    assert_eq!(
        (it.prefix, it.spelling, it.is_bdd, it.is_public),
        (Prefix::Should, Spelling::Snake, true, true)
    );
    assert_eq!(found.place(&cart(), &sources).class, "shop.CartTests");
}

#[test]
fn an_existing_test_class_keeps_its_name() {
    let files = [
        ("app/src/test/java/shop/CartTest.java", &b""[..]),
        ("app/src/test/java/shop/cartbehaviourtest.java", b""),
    ];
    let place = |files| {
        let (found, sources) = conventions(&[JUNIT_4], files);
        found.unwrap().place(&cart(), &sources).class
    };
    assert_eq!(place(&files[..1]), "shop.CartBehaviourTest");
    assert_eq!(place(&files), "shop.CartMoreBehaviourTest");
}

#[test]
fn takes_the_latest_header_in_its_encoding_but_no_author() {
    let file = |year: &str| {
        [b"/*\r\n * \xa9 ", year.as_bytes(), b" Soci\xe9t\xe9 G\xe9n\xe9rique\r\n * @author Ann\r\n */\r\npackage shop;\r\nclass A {}\r\n"].concat()
    };
    let files = [(CART, &file("2019")[..]), ("app/src/main/java/shop/A.java", &file("2024"))];
    let (found, sources) = conventions(&[JUNIT_4], &files);
    let found = found.unwrap();
    assert_eq!(found.header(), "/*\n * © 2024 Société Générique\n */\n");
    let text = format!("{}package a;\nclass A {{\n@Test void a() {{}}\n}}", found.header());
    let draft = Draft::read(&found.place(&cart(), &sources), &text, Author::Model).unwrap();
    assert!(found.bytes(&draft).starts_with(
        b"/*\r\n * \xa9 2024 Soci\xe9t\xe9 G\xe9n\xe9rique\r\n */\r\npackage shop;\r\n"
    ));

    let remark = [(CART, &b"// Holds the items.\npackage shop;\nclass Cart {}"[..])];
    assert_eq!(conventions(&[JUNIT_4], &remark).0.unwrap().header(), "");
}

#[test]
fn groups_imports_as_the_other_files_do() {
    let names = ["org.junit.Test", "java.util.List", "com.shop.Cart", "org.junit.Assert.fail"];
    let imports = names.map(|it| Import {
        name: it.into(),
        is_static: it.ends_with("fail"),
        is_wildcard: false,
        is_module: false,
    });
    let order = |text: &str| {
        let found = conventions(&[JUNIT_4], &[(CART, text.as_bytes())]).0.unwrap();
        let roots = |block: Vec<&Import>| {
            block.iter().filter_map(|it| it.name.rsplit('.').next()).collect::<Vec<_>>().join(" ")
        };
        found.look.imports.blocks(&imports).into_iter().map(roots).collect::<Vec<_>>()
    };
    assert_eq!(order(""), ["fail", "List", "Cart Test"]);
    assert_eq!(
        order("import io.a.B;\n\nimport java.a.B;\n\nimport static a.B.c;"),
        ["Cart Test", "List", "fail"]
    );
    assert_eq!(
        order("import com.a.B;\nimport java.a.B;\nimport org.a.B;"),
        ["fail", "Cart List Test"]
    );
}
