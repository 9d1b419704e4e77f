use proptest::prelude::*;

use super::{CART, Repository, repository, shop};

#[test]
fn every_form_of_name_finds_its_code() {
    let shop = shop();
    for (typed, name) in [
        ("shop.Cart", "shop.Cart"),
        ("Cart.Line", "shop.Cart.Line"),
        ("Base#id", "shop.Base#id()"),
        ("Base.id", "shop.Base#id()"),
        ("none", "shop.tax.Rate#none()"),
        ("Rate#Rate(int)", "shop.tax.Rate#Rate(int)"),
        ("Rate#<init>()", "shop.tax.Rate#Rate()"),
        ("Cart#total(java.util.List<Map<A, B>>, int...)", "shop.Cart#total(List,int[])"),
        ("Cart#BULK", "shop.Cart#BULK"),
        ("Cart.java", "src/shop/Cart.java"),
        ("./src/shop/Cart.java:29", "shop.Cart#total(Rate,Size)"),
        ("Cart.java:24", "shop.Cart"),
        ("Cart.java:2", "src/shop/Cart.java"),
        ("app.properties", "conf/app.properties"),
        ("Broken.java", "src/shop/Broken.java"),
    ] {
        assert_eq!(shop.locate(typed).map(|it| it.name).as_deref(), Ok(name), "{typed}");
    }
    let nearby = shop.locate("app.properties:100").unwrap().code;
    assert_eq!(nearby.line, Some(60));
    assert!(nearby.text.starts_with("key60=") && nearby.text.ends_with("key140=140\n"));
}

#[test]
fn a_subject_has_the_comments_that_lead_up_to_it() {
    let shop = shop();
    let total = shop.locate("Cart#total(Rate,Size)").unwrap();
    assert!(total.code.text.starts_with("// Leads.\n    @Override"));
    assert_eq!((&CART[total.range], total.code.line), (total.code.text.as_str(), Some(25)));
    assert!(shop.locate("Cart#lines").unwrap().code.text.starts_with("private final"));
    assert!(shop.locate("Cart").unwrap().code.text.starts_with("/**\n * Holds"));
}

#[test]
fn a_miss_says_what_to_give_instead() {
    let shop = shop();
    for (typed, said) in [
        ("Crat", "Did you mean `shop.Cart`"),
        ("Rate#aply", "`shop.tax.Rate#apply(int)` or `shop.tax.Rate#apply(String)`"),
        ("Base#id(int)", "Did you mean `shop.Base#id()`?"),
        ("Cart#total", "\n  shop.Cart#total(List,int[]) at src/shop/Cart.java:33"),
        ("src/Crt.java", "Did you mean `src/shop/Cart.java`"),
        ("Cart.java:0", "has 41 lines"),
        ("Broken#run", "src/shop/Broken.java was not parsed"),
        ("./.env", "Hidden files and key stores are never read"),
        ("", "Give `Class`"),
    ] {
        let error = shop.locate(typed).unwrap_err();
        assert!(error.contains(said), "{typed}: {error}");
    }
}

#[test]
fn members_are_the_written_bodies_and_their_names_lead_back() {
    let source = "enum Op { PLUS { int on() { return 1; } }; abstract int on();
        void run() { new Thread() { public void run() {} }; } }
        record Pair(int a) { Pair {} }";
    let code = repository(&[("Op.java", source), ("generated/G.java", "class G { void g() {} }")]);
    let names: Vec<String> = code.members().into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["Op.PLUS#on()", "Op#run()", "Pair#Pair(int)"]);
    for member in code.members() {
        assert_eq!(code.locate(&member.name).unwrap().range, member.range);
    }
}

#[test]
fn key_stores_and_hidden_files_are_not_readable() {
    for path in ["pom.xml", "a/b.YML", "build.gradle.kts", "web/a.jsp", "README.md", "a.sql"] {
        assert!(Repository::is_readable(path), "{path}");
    }
    for path in ["a.jks", "a.p12", "a.pem", "keystore.properties", ".a.json", ".mvn/a.xml", "xml"] {
        assert!(!Repository::is_readable(path), "{path}");
    }
}

proptest! {
    #[test]
    fn no_name_causes_a_panic(name in "(Cart|total|é|java|[#.:/(),<> 0-9]){0,8}") {
        static SHOP: std::sync::LazyLock<Repository> = std::sync::LazyLock::new(shop);
        if let Ok(subject) = SHOP.locate(&name) {
            prop_assert!(SHOP.files.get(&subject.path).is_some());
        }
    }
}
