use super::SolidDip;
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

const MAILER: &str =
    "public class Mailer { public String send(String text) { return \"sent \" + text; } }";
const NOISY: &str = "public class PayClient {
    public PayClient(String host) { System.out.println(\"connect \" + host); }
    public String pay() { return \"paid\"; }
}";
const SERVICE: &str = "package org.springframework.stereotype; public @interface Service {}";
const AUTOWIRED: &str =
    "package org.springframework.beans.factory.annotation; public @interface Autowired {}";

fn case(shop: &str) -> Case {
    Case::new(&SolidDip, shop).beside(MAILER).beside(NOISY)
}

/// A class with these members, and a method that uses `mailer`.
fn shop(members: &str) -> Case {
    case(&format!(
        "public class Shop {{ {members} String run() {{ return mailer.send(\"a\"); }} }}"
    ))
}

#[track_caller]
fn assert_declines(case: Case, words: &str) {
    let declined = case.declined();
    assert!(declined.reason().contains(words), "{declined:?}");
}

#[test]
fn an_implicit_constructor_is_written_out_in_the_files_style() {
    let text = |field: &str, constructors: &str| {
        let text = format!(
            "public class Shop\n{{\n\tprivate final Mailer mailer{field}; // outgoing\n\n{constructors}\
             \tpublic static void main(String[] all)\n\t{{\n\t\tSystem.out.println(new Shop().mailer.send(\"a\"));\n\t}}\n}}"
        );
        text.replace('\n', "\r\n")
    };
    let done = case(&text(" = new Mailer()", "")).done();
    let constructors = "\tpublic Shop()\n\t{\n\t\tthis(new Mailer());\n\t}\n\n\
        \tShop(Mailer mailer)\n\t{\n\t\tthis.mailer = mailer;\n\t}\n\n";
    assert_eq!(done.text, text("", constructors));
    assert_eq!((done.change.figures[0].before, done.change.figures[0].after), (1, 0));
    assert!(case(&done.text).found().is_empty());
}

#[test]
fn a_beans_only_constructor_is_marked_and_needs_a_context() {
    let case = case(
        "import org.springframework.stereotype.Service;

@Service
public class Shop {
    private final String host;
    private final Mailer mailer = new Mailer();
    private final PayClient payments;

    /** For the container. */
    public Shop(@Deprecated String host) throws Exception {
        this.host = host;
        payments = new PayClient(host);
        System.out.println(mailer.send(payments.pay()));
    }

    public static void main(String[] all) throws Exception { new Shop(\"bank\"); }
}
",
    );
    let case = case.beside(SERVICE).beside(AUTOWIRED);
    let wanted = "    /** For the container. */
    @Autowired
    public Shop(@Deprecated String host) throws Exception {
        this(host, new Mailer(), new PayClient(host));
    }

    public Shop(String host, Mailer mailer, PayClient payments) throws Exception {
        this.host = host;
        this.payments = payments;
        this.mailer = mailer;
        System.out.println(mailer.send(payments.pay()));
    }
";
    let text = case.done().text;
    assert!(text.contains(wanted), "{text}");

    let tested = case
        .with_file("src/test/java/Base.java", "@Slice abstract class Base {}")
        .with_file("src/test/java/Slice.java", "@SpringBootTest @interface Slice {}")
        .with_file("src/test/java/ShopIT.java", "class ShopIT extends Base {}")
        .with_file("src/test/java/ShopTest.java", "@ExtendWith(Mocks.class) class ShopTest {}");
    let need = tested.found().remove(0).needs.remove(0);
    assert_eq!(need.among.unwrap(), ["Base", "ShopIT", "Slice"]);
    assert_eq!(need.runs[0].lines, 10..15);
}

#[test]
fn other_constructors_and_subclasses_keep_working() {
    let done = case(
        "public class Shop {
    private final Mailer mailer = new Mailer();

    Shop() { this(1); }

    protected Shop(final int size) {}

    public static void main(String[] all) { System.out.println(((Shop) new Shop() {}).mailer.send(\"a\")); }
}",
    );
    let text = done.done().text;
    assert!(text.contains("    Shop(final int size, final Mailer mailer) {\n        this.mailer = mailer;\n    }\n"), "{text}");
}

#[test]
fn a_stateless_collaborator_of_methods_becomes_a_field() {
    let done = case(
        "public class Shop {

    String one() {
        Mailer post = new Mailer();
        return post.send(\"a\");
    }

    String two() { return new Mailer().send(\"b\"); }

    public static void main(String[] all) { System.out.println(new Shop().one() + new Shop().two()); }
}",
    );
    let text = done.done().text;
    assert!(
        text.starts_with(
            "public class Shop {\n\n    private final Mailer mailer;\n\n    public Shop() {"
        ),
        "{text}"
    );
    assert!(
        text.contains("    }\n\n    String one() {\n        return mailer.send(\"a\");"),
        "{text}"
    );
    assert_declines(
        case("class Shop { String f() { return new PayClient(\"a\").pay(); } }"),
        "each call gets a new one",
    );
    let counting = "public class Mailer { int sent; public int send() { return ++sent; } }";
    let sending = |name: &str| {
        case(&format!("class {name} {{ int f() {{ return new Mailer().send(); }} }}"))
            .beside(counting)
    };
    assert_declines(sending("ShopService"), "may have state");
    assert!(sending("Shop").found().is_empty());
}

#[test]
fn keeps_the_order_of_side_effects() {
    let paying = |members: &str| {
        case(&format!("class Shop {{ {members} String f() {{ return client.pay(); }} }}"))
    };
    let client = "final PayClient client = new PayClient(\"a\");";
    assert_declines(
        paying(&format!("long start = System.nanoTime(); {client}")),
        "order of side effects",
    );
    paying(&format!("java.util.List<String> log = new java.util.ArrayList<>(); {client}")).done();
    assert_declines(paying(&format!("{client} String first = f();")), "used before");
    assert_declines(paying(&format!("{client} String first = client.pay();")), "used before");
    assert_declines(
        paying("String host = \"a\"; final PayClient client = new PayClient(host);"),
        "only the object",
    );
    let hidden =
        "static String host; final PayClient client = new PayClient(host); Shop(String host) {}";
    assert_declines(paying(hidden), "only the object");
    let derived =
        format!("class Shop extends Base {{ {client} String f() {{ return client.pay(); }} }}");
    assert_declines(
        case(&derived).beside("class Base { Base() { System.gc(); } }"),
        "order of side effects",
    );
    shop("long start = System.nanoTime(); final Mailer mailer = new Mailer();").done();
}

#[test]
fn declines_where_a_second_constructor_would_break_something() {
    let field = "private final Mailer mailer = new Mailer();";
    let test = "class ShopTest { @InjectMocks Shop shop; }";
    assert_declines(
        shop(field).with_file("src/test/java/ShopTest.java", test),
        "`ShopTest` builds `Shop`",
    );
    assert_declines(
        shop(&format!("{field} Shop() {{}} Shop(String name) {{ this(); }}")),
        "confused",
    );
    assert_declines(
        shop(&format!("{field} Shop() {{}} Shop(int a, int b) {{}}")),
        "several constructors",
    );
    assert_declines(
        shop(&format!("{field} Shop(int n) {{}}")).beside("@Import(Shop.class) class Setup {}"),
        "only constructor",
    );
    let with = |head: &str, first: &str| {
        case(&format!("{head} {{ {first} {field} void f() {{ mailer.send(\"\"); }} }}"))
    };
    assert_declines(with("@RequiredArgsConstructor class Shop", ""), "Lombok");
    assert_declines(with("class Shop implements java.io.Serializable", ""), "serialVersionUID");
    assert!(matches!(with("enum Shop", "ONE;").declined(), Declined::Exempt(_)));
    assert!(matches!(with("@Entity class Shop", "").declined(), Declined::Exempt(_)));
}

#[test]
fn values_helpers_and_what_can_be_replaced_are_not_found() {
    for members in [
        "private Mailer mailer = new Mailer(); void use(Mailer other) { mailer = other; }",
        "static final Mailer mailer = new Mailer();",
        "@Autowired private Mailer mailer = new Mailer();",
        "final Mailer mailer; Shop() { mailer = new Mailer(); } Shop(Mailer it) { mailer = it; }",
        "final Mailer mailer = new Mailer(); static class Mailer { String send(String it) { return it + 1; } }",
        "final Mailer mailer = new Mailer() {};",
        "final Mailer mailer = new Mailer(); private Shop() {}",
        "Mailer mailer; final StringBuilder text = new StringBuilder(); void f() { text.append(1); }",
    ] {
        assert!(shop(members).found().is_empty(), "{members}");
    }
}

#[test]
fn a_model_decides_what_is_unclear() {
    let case = case("class Shop {\n    final Speller speller = new Speller();\n    int f() { return speller.count(); }\n}")
        .beside("public class Speller { public int count() { return 1 + 1; } }");
    assert!(matches!(case.declined(), Declined::Unable(_)));
    assert!(case.picking(&[(0, "")]).done().text.contains("Shop(Speller speller)"));
}

#[test]
fn follows_the_habit_of_the_repository() {
    let mut case = shop("final Mailer mailer = new Mailer();");
    case.follows_habits = true;
    assert!(case.found().is_empty());
    assert_eq!(case.beside("class Till { Till(PayClient client) {} }").found().len(), 1);
}

#[test]
fn a_parameter_takes_no_assignment_that_was_the_fields() {
    let twice = "private Mailer mailer; Shop() { mailer = new Mailer(); mailer = new Mailer(); }";
    assert_declines(shop(twice), "sets it twice");
}

#[test]
fn one_field_serves_neither_a_proxy_nor_arguments_that_only_look_alike() {
    let rated = "public class TaxService {
        final int rate; TaxService(int rate) { this.rate = rate; } int of(int n) { return n * rate; }
    }";
    for members in [
        "int a() { return new TaxService(rate).of(1); } int b(int rate) { return new TaxService(rate).of(1); }",
        "final int a() { return b(); } private int b() { return new TaxService(rate).of(1); }",
        "@GetMapping private int a() { return new TaxService(rate).of(1); }",
    ] {
        let shop = format!("class Shop {{ static final int rate = 2; {members} }}");
        assert_declines(case(&shop).beside(rated), "one field can't serve");
    }
}
