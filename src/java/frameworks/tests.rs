use std::sync::Arc;

use crate::java::syntax::Kind;
use crate::java::{File, Project, Setting, Source, Unit};

/// Each class has one field and one method, named after it.
const CLASSES: &str = "class Base { private int base; private void base() {} }
    class Order extends Base { private Line order; private static int orders; private void order() {} }
    class Line { private int line; private void line() {} }
    class Other { private int other; private void other() {} }";

/// The private members of `CLASSES` that another file exposes.
fn exposed_by(other: &str) -> String {
    let unit = |text: &str| Arc::new(Unit::new(Source::parse(&text.as_bytes().into()).unwrap()));
    let files = [("Order.java", Some(unit(CLASSES))), ("User.java", Some(unit(other)))];
    let project = Project::new(17, Setting::default(), files.into_iter());
    let file = File::new(&project, &project.homes()[0]);
    let fields =
        file.nodes(Kind::VariableDeclarator).iter().filter(|it| file.is_field_exposed(**it));
    let methods =
        file.nodes(Kind::MethodDeclaration).iter().filter(|it| file.is_method_exposed(**it));
    let names = fields.map(|it| it.name().unwrap().to_owned());
    names.chain(methods.map(|it| format!("{}()", it.name().unwrap()))).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_exposed(cases: &[(&str, &str)]) {
    for (members, expected) in cases {
        let user = format!(
            "import java.lang.reflect.*; import java.util.*; import lib.Lib; class User {{ {members} }}"
        );
        assert_eq!(exposed_by(&user), *expected, "{members}");
    }
}

#[test]
fn reflection_reaches_the_classes_that_it_is_given() {
    let all_methods = "base() order() line() other()";
    assert_exposed(&[
        ("", ""),
        ("Object a = Line.class.getDeclaredMethods();", "line()"),
        ("Object a = Order.class.getDeclaredFields();", "base order orders"),
        ("void f(Base b) { b.getClass().getDeclaredMethods(); }", "base() order()"),
        ("void f(Class<? extends Line> c) { c.getDeclaredMethods(); }", "line()"),
        ("class A extends Line { Object a = getClass().getDeclaredMethods(); }", "line()"),
        ("void f() throws Exception { Class.forName(\"Line\").getDeclaredMethods(); }", "line()"),
        (
            "void f(Line l, String s) { java.lang.invoke.MethodHandles.lookup().bind(l, s + 1, null); }",
            "line()",
        ),
        ("void f(Lib lib, Line l, String s) { lib.bind(l, s + 1, null); }", ""),
        ("void f(List<Class<?>> l) { l.get(0).getDeclaredMethods(); }", all_methods),
        ("void f(List<Class<?>> l) { l.stream().map(Class::getDeclaredMethods); }", all_methods),
        (
            "public boolean equals(Object o) { return o.getClass().getDeclaredMethods() == null; }",
            all_methods,
        ),
    ]);
}

#[test]
fn a_helper_reaches_what_its_callers_give_it() {
    let dump = "static void dump(Object o) {
        for (Class<?> c = o.getClass(); c != null; c = c.getSuperclass())
            for (Field f : c.getDeclaredFields()) { if (Modifier.isStatic(f.getModifiers())) continue; MORE }
    } { dump(new Order()); }";
    let get =
        "Object get(Class<?> c, String n) throws Exception { return c.getDeclaredMethod(n); }";
    assert_exposed(&[
        (&dump.replace("MORE", ""), "base order"),
        (&dump.replace("MORE", "dump(f.get(o));"), "base order line other"),
        (&format!("{get} {{ get(Order.class, \"ba\" + \"se\"); }}"), "base base()"),
        (&format!("{get} void f(int n) {{ get(Line.class, \"x\" + n); }}"), "line()"),
    ]);
}

#[test]
fn a_mapper_reaches_all_that_an_object_holds() {
    assert_exposed(&[
        ("void f(Lib gson, List<Order> all) { gson.toJson(all); }", "base order line"),
        (
            "void f(Lib gson, Map<String, Object> all) { gson.toJson(all); }",
            "base order line other",
        ),
        ("Object a = Lib.read(Line.class), b = Lib.getLogger(Other.class);", "line"),
        ("@Entity class A { Order a; Object b; }", "base order line"),
        ("@Service class A { @Autowired Order a; }", ""),
        ("@WebMvcTest(Order.class) @DisabledOnOs class A { Order a; }", ""),
        ("@JsonSubTypes(Line.class) int a;", "line"),
        ("@GetMapping List<Line> f() { return null; }", "line"),
        ("@InjectMocks Order a;", "base order"),
        ("native void f(Line l);", "line line()"),
        ("@Query(\"select a.line from A a\") int a;", "line line()"),
    ]);
}

#[test]
fn a_class_shows_what_is_done_with_its_own_members() {
    let is_exposed = |code: &str| {
        let unit = Arc::new(Unit::new(Source::parse(&code.as_bytes().into()).unwrap()));
        let project = Project::new(17, Setting::default(), [("A.java", Some(unit))].into_iter());
        let file = File::new(&project, &project.homes()[0]);
        let mut methods =
            file.nodes(Kind::MethodDeclaration).iter().filter(|it| it.has_modifier("private"));
        file.nodes(Kind::VariableDeclarator).iter().any(|it| file.is_field_exposed(*it))
            || methods.any(|it| file.is_method_exposed(*it))
    };
    for code in [
        "import lombok.Data; @Data class A { private int n; }",
        "import lombok.Data; @Data class A { private int getN() { return 1; } }",
        "class A { @SerializedName(\"m\") int m() { return 1; } @Mock private int n; }",
        "import com.fasterxml.jackson.databind.*; class A { private int max_size; public int getMaxSize() { return 1; } }",
        "import com.fasterxml.jackson.databind.*; class A { private void setSize(int n) {} }",
        "class A { @MethodSource void adds(int n) {} private static Object adds() { return null; } }",
        "class A { private Object readResolve() { return this; } }",
        "class A extends Unknown { private int n; }",
        "class A { native void f(); private static int n; }",
        "import javax.script.*; class A { private int n; String script() { return \"a.n + 1\"; } }",
    ] {
        assert!(is_exposed(code), "{code}");
    }
    for code in [
        "import lombok.Data; @Data class A { private static int n; }",
        "import org.junit.Test; class A { private int size; int getSize() { return 1; } private void setUp(int n) {} }",
        "@Service class A { private int n; @Deprecated private void f() {} }",
        "enum A { B; private int n; }",
        "class A { private int size; String message() { return \"no size given\"; } }",
    ] {
        assert!(!is_exposed(code), "{code}");
    }
}
