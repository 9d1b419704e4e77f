use super::boundaries::{on_class, on_method};
use super::*;
use crate::finding::Snapshot;
use crate::java::{Cache, Setting, in_pool};
use crate::rules::path_of;

/// About the first type of the first text.
fn ask<T: Send>(texts: &[&str], question: impl for<'a> Fn(&File<'a>, Node<'a>) -> T + Sync) -> T {
    let mut tree = Snapshot::default();
    tree.apply(&texts.iter().map(|it| (path_of(it), it.as_bytes().into())).collect());
    let project = Cache::default().project_of(&tree, 17, &Setting::default());
    let home = project.homes().iter().find(|it| *it.path == path_of(texts[0])).unwrap();
    let class = home.unit.source.root().parts().find(|it| it.kind().is_type_declaration());
    in_pool(|| question(&File::new(&project, home), class.unwrap()))
}

fn around(texts: &[&str]) -> String {
    ask(texts, |file, class| {
        let methods = file.nodes(Kind::MethodDeclaration).iter();
        let all =
            on_class(file, class).into_iter().chain(methods.flat_map(|it| on_method(file, *it)));
        all.map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
    })
}

#[test]
fn tells_data_from_behaviour() {
    for (text, wanted) in [
        ("record A(int n) {}", Nature::Record),
        ("@Entity class A { void pay() { check(); } }", Nature::Entity),
        (
            "class A { int n; int n() { return n; } void n(int n) { this.n = n; } }",
            Nature::DataHolder,
        ),
        ("class A { int n; int twice() { return 2 * n; } }", Nature::Ordinary),
        ("@Service class A { B b; }", Nature::Ordinary),
    ] {
        assert_eq!(ask(&[text], |_, class| nature(class)), wanted, "{text}");
    }
    let said = ask(&["enum A {}"], |_, class| only_ordinary(class, "it stays"));
    assert_eq!(said, Err(Declined::Exempt("`A` is an enum, so it stays.".to_owned())));
}

#[test]
fn finds_boundaries_that_are_written_implied_or_inherited() {
    assert_eq!(around(&["@Service class A { @Override @GetMapping void f() {} }"]), "");
    assert_eq!(around(&["import javax.inject.Singleton; @Singleton class A {}"]), "");
    assert_eq!(
        around(&["import javax.ejb.*; @Singleton class A {}"]),
        "a transaction (`@Singleton`)"
    );
    let inherits = [
        "class A implements B { public void f() {} }",
        "@Secured interface B { @Cacheable void f(); }",
    ];
    assert_eq!(around(&inherits), "a security check (`@Secured`), a cache (`@Cacheable`)");
    let own = [
        "@Unit class A { @Audit @Note void f() {} }",
        "@Transactional @interface Unit {}",
        "@Retention(RUNTIME) @interface Audit {}",
        "@interface Note {}",
    ];
    assert_eq!(around(&own), "a transaction (`@Unit`), what may be an interceptor (`@Audit`)");
}

#[test]
fn an_aspect_reaches_the_packages_that_it_names() {
    let with = |pointcut: &str| {
        let aspect = format!(
            "@Aspect class Log {{ @Pointcut(\"bean(*)\") void all() {{}} @Around(\"{pointcut}\") void f() {{}} }}"
        );
        around(&["package a.shop; class A { void save() {} }", &aspect])
    };
    assert_eq!(with("execution(* a.shop..*.*(..))"), "an aspect (`Log`)");
    assert_eq!(with("execution(* *..*Service.*(..))"), "an aspect (`Log`)");
    assert_eq!(with("within(a.store..*)"), "");
    assert_eq!(with("@annotation(a.Timed)"), "");
    assert_eq!(with("all() && execution(* a.shop.A.save(..))"), "an aspect (`Log`)");
    assert_eq!(with("all() && (execution(* load(..)) || within(b.*))"), "");
    for wide in ["all()", "!within(b.*)", "within(b.*) || Other.cut()", "within(@Service *)"] {
        assert_eq!(with(wide), "an aspect (`Log`)", "{wide}");
    }
}

#[test]
fn constraints_and_advisors_are_boundaries() {
    assert_eq!(around(&["class A { void f(@Positive int n) {} }"]), "validation (`@Positive`)");
    let setup = "class Setup { Object f() { return new NameMatchMethodPointcutAdvisor(); } }";
    assert_eq!(around(&["class A {}", setup]), "an aspect (`PointcutAdvisor`)");
}
