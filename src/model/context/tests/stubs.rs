use insta::assert_snapshot;

use super::{Repository, repository, shop};
use crate::model::tokens::estimate;

fn shown(code: &Repository, name: &str, tokens: u32, compressed: bool) -> String {
    let data = code.context(&code.locate(name).unwrap(), tokens, compressed);
    data.iter().map(|it| format!("== {}\n{}", it.origin, it.text).replace("== \n", "")).collect()
}

#[test]
fn a_method_gets_what_it_uses_and_no_more() {
    assert_snapshot!(shown(&shop(), "Cart#total(Rate,Size)", u32::MAX, false), @r#"
    == src/shop/Cart.java
    package shop;
    import org.acme.audit.Audit;
    import shop.tax.Rate;
    /** Holds what a customer wants. */
    @Entity public class Cart extends Base {
      private static final int DOZEN = 12;
      static final int BULK = 2 * DOZEN;
      private final List<Line> lines = new java.util.ArrayList<>();
    }
    record Cart.Line(String name, int price) { … }
    enum Cart.Size {
      SMALL("s"),
      LARGE("l");
    }
    == src/shop/Base.java
    abstract class Base {
      protected int id();
      /** In cents. */
      abstract int total(shop.tax.Rate rate, Cart.Size size);
    }
    == src/shop/tax/Rate.java
    package shop.tax;
    public final class Rate {
      public Rate(int percent);
      public static Rate none();
      /** Adds the tax.
       * @param net in cents */
      @Deprecated public int apply(int net) throws ArithmeticException;
    }
    "#);
}

#[test]
fn compression_keeps_what_is_used() {
    assert_snapshot!(shown(&shop(), "Cart#total(Rate,Size)", u32::MAX, true), @"
    import org.acme.audit.Audit;
    import shop.tax.Rate;
    class Cart extends Base{static final int DOZEN = 12;static final int BULK = 2 * DOZEN;final List<Line> lines;}
    record Cart.Line(String name,int price);
    enum Cart.Size;
    abstract class Base{int id();int total(shop.tax.Rate,Cart.Size);}
    class Rate{@Deprecated int apply(int) throws ArithmeticException;}
    ");
}

#[test]
fn what_the_subject_shows_is_not_repeated() {
    let (class, file) =
        (shown(&shop(), "Cart", 9_999, false), shown(&shop(), "Cart.java", 9_999, false));
    assert!(class.contains("import java.io.File;") && !class.contains("BULK"), "{class}");
    assert!(file.contains("int apply(int net)") && !file.contains("import"), "{file}");
    assert_eq!(shown(&shop(), "app.properties", 9_999, false), "");
}

#[test]
fn every_budget_is_kept_with_whole_declarations_and_the_used_ones_first() {
    let shop = shop();
    let subject = shop.locate("Cart#total(Rate,Size)").unwrap();
    let all = shown(&shop, &subject.name, u32::MAX, false);
    for tokens in (0..900).step_by(7) {
        let data = shop.context(&subject, tokens, false);
        assert!(data.iter().map(|it| estimate(&it.text)).sum::<u32>() <= tokens);
        let text = shown(&shop, &subject.name, tokens, false);
        assert!(text.is_empty() || text == all || text.contains("// Left out"), "{text}");
        let mut members = text.lines().filter(|line| line.starts_with("  "));
        assert!(members.all(|line| all.contains(line.trim_end_matches(';'))), "{text}");
        assert!(!text.contains("none()") || text.contains("BULK"), "{text}");
    }
}

#[test]
fn a_huge_class_costs_no_more_than_a_small_one() {
    let methods: String =
        (0..5_000).map(|n| format!("int m{n}() {{ return m{}(); }}\n", n + 1)).collect();
    let deep = format!("int deep() {{ return 1{}; }}", " + m7()".repeat(1_500));
    let code = repository(&[("Big.java", &format!("class Big {{ {methods} {deep} }}"))]);
    assert_eq!(shown(&code, "Big#m4000", 200, true), "class Big{int m4001();}\n");
    assert_eq!(shown(&code, "Big#deep", 200, true), "class Big{int m7();}\n");
}

#[test]
fn an_unsure_call_shows_each_overload_that_it_may_be() {
    let source = "import lib.*; import java.util.*; import static lib.Checks.*;
        class A { void run(Thing it) { take(it.get()); }
        void take(int a) {} void take(Thing a) {} void take(int a, int b) {} }";
    let code = repository(&[("A.java", source)]);
    assert_eq!(
        shown(&code, "run", 999, true),
        "import lib.*;\nclass A{void take(int);void take(Thing);}\n"
    );
    assert_eq!(code.used_libraries(&code.locate("run").unwrap()), ["lib"]);
}

#[test]
fn a_literal_is_shown_whole_or_not_at_all() {
    let source = format!(
        "class A {{ static final String SHORT = \"a,  b\", LONG = \"{}\";
        String run() {{ return SHORT + LONG; }} }}",
        "x".repeat(700)
    );
    let text = shown(&repository(&[("A.java", &source)]), "run", 999, false);
    assert!(
        text.contains("String SHORT = \"a,  b\";") && text.contains("String LONG = …;"),
        "{text}"
    );
}

#[test]
fn members_that_lombok_writes_are_followed() {
    let order = "import lombok.*; @Data @Builder class Order {
        final Buyer buyer; boolean paid; @Getter(AccessLevel.NONE) int hidden; }";
    let buyer = "class Buyer { String name() { return null; } }";
    let desk = "@lombok.extern.slf4j.Slf4j class Desk { void run() {
        Order order = Order.builder().paid(true).build();
        order.setPaid(order.isPaid());
        order.getHidden();
        log.info(order.getBuyer().name());
        new Order(null, true, 1); } }";
    let code = repository(&[("Order.java", order), ("Buyer.java", buyer), ("Desk.java", desk)]);
    assert_snapshot!(shown(&code, "Desk#run", 999, true), @"
    class Desk{static org.slf4j.Logger log;}
    class Buyer{String name();}
    class Order{Buyer getBuyer();Order(Buyer,boolean,int);boolean isPaid();static OrderBuilder builder();void setPaid(boolean);}
    class Order.OrderBuilder{Order build();OrderBuilder paid(boolean);}
    ");
}

#[test]
fn libraries_are_those_that_the_code_uses() {
    let shop = shop();
    let of = |name| shop.used_libraries(&shop.locate(name).unwrap());
    assert_eq!(of("Cart#total(Rate,Size)"), ["org.acme.audit"]);
    assert_eq!(of("Cart#total(List,int[])"), ["org.acme.mail"]);
    assert_eq!(of("Rate"), [""; 0]);
}
