use crate::restructure::javadoc::Javadoc;
use crate::restructure::prelude::*;
use crate::restructure::question::Words;
use crate::restructure::testing::Case;

const CART: &str = "public class Cart {
    private int net;

    public int getTotal() {
        return net + net / 5;
    }

    // NOPMD
    @SafeVarargs
    public static <T> T first(int skip, T... items) throws java.io.IOException {
        return items[skip];
    }

    public static void main(String[] args) throws Exception {
        System.out.println(first(1, 2, new Cart().getTotal()));
    }
}
";
const TOTAL: &str = "Cart.getTotal()";

fn words(symbol: &str, summary: &str, tags: &[(&str, &str)]) -> (String, Words) {
    let tags = tags.iter().map(|(tag, said)| (tag.to_string(), said.to_string())).collect();
    (symbol.to_owned(), Words { summary: summary.to_owned(), tags })
}

fn total(text: &str, summary: &str, tags: &[(&str, &str)]) -> Case {
    Case::new(&Javadoc, text).advised(Advice::Words([words(TOTAL, summary, tags)].into()))
}

fn asked(case: &Case) -> Vec<String> {
    match case.found().pop().and_then(|it| it.question) {
        Some(Question::Describe(all)) => all.into_iter().map(|it| it.symbol).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn writes_the_comments_from_the_words() {
    let first = words(
        "Cart.first(int, T...)",
        "picks the element that follows the skipped ones, which fails unless\n0 <= `skip` & `skip < net`",
        &[
            ("@return", "Returns {@code items[skip]}."),
            ("@throws java.io.IOException", "never"),
            (
                "@param items",
                "The candidates, in the order in which the caller would like to have them tried.",
            ),
            ("@param skip", "@param skip - how many to pass over"),
            ("@param <T>", "their type"),
        ],
    );
    let advice = [first, words(TOTAL, "Adds 20% tax to `net`.", &[("@return", "the price")])];
    let expected = CART
        .replace(
            "    public int",
            "    /**
     * Adds 20% tax to {@code net}.
     *
     * @return the price
     */
    public int",
        )
        .replace(
            "    // NOPMD",
            "    /**
     * Picks the element that follows the skipped ones, which fails unless 0
     * &lt;= {@code skip} &amp; {@code skip < net}.
     *
     * @param <T> their type
     * @param skip how many to pass over
     * @param items the candidates, in the order in which the caller would like
     *     to have them tried
     * @return {@code items[skip]}
     * @throws java.io.IOException never
     */
    // NOPMD",
        );
    for newline in ["\n", "\r\n"] {
        let case = Case::new(&Javadoc, &CART.replace('\n', newline));
        let done = case.advised(Advice::Words(advice.clone().into())).done();
        assert_eq!(done.text, expected.replace('\n', newline));
        assert_eq!((done.change.figures[0].before, done.change.figures[0].after), (2, 0));
    }
}

#[test]
fn follows_the_repository_and_takes_any_subset() {
    let other = "class Other {\n/**\n * Does it.\n * @return one.\n */\nint f() { return 1; }\n}";
    let done = total(&CART.replace("    ", "\t"), "Adds tax", &[("@return", "the price")])
        .beside(other)
        .done();
    assert!(
        done.text.contains("\t/**\n\t * Adds tax.\n\t * @return the price.\n\t */\n\tpublic int"),
        "{}",
        done.text
    );
    assert_eq!(done.change.figures[0].after, 1);
}

#[test]
fn waits_for_a_model() {
    let Declined::Unable(reason) = Case::new(&Javadoc, CART).declined() else { panic!() };
    assert!(reason.contains("wait for a model"));
}

#[test]
fn refuses_words_that_are_harmful_or_say_nothing() {
    let refusal = |case: Case| match case.declined() {
        Declined::BadAdvice(reason) => reason,
        other => panic!("{other:?}"),
    };
    for (said, reason) in [
        (" ", "is empty"),
        ("TODO", "is empty"),
        (&"tax ".repeat(100), "too long"),
        ("Adds tax. */ int evil; /**", "delimiter"),
        ("Adds tax `*/`", "delimiter"),
        ("Adds tax \\u002a/", "backslash"),
        ("Reads C:\\users", "backslash"),
        ("Adds tax.\n@deprecated", "@deprecated"),
        ("Adds tax `@Deprecated`", "@deprecated"),
        ("Adds tax.\n * @author me", "starts a tag"),
        ("Adds {@value net} tax", "starts a tag"),
        ("Adds <b>tax</b>", "HTML"),
        ("Adds tax &amp; tip", "HTML"),
        ("Adds tax to `net}`", "brace"),
        ("Adds tax to `net", "backtick"),
        ("Adds tax to `gross`", "`gross`"),
        ("Adds tax to {@link Ledger#sum}", "`Ledger`"),
        ("Adds <REDACTED:TOKEN:1> tax", "redaction"),
        ("Adds tax für all", "U+00FC"),
        ("Adds \u{202e}tax", "U+202E"),
        ("Adds \0tax", "U+0000"),
    ] {
        let of_summary = refusal(total(CART, said, &[("@return", "the price")]));
        assert!(
            of_summary.starts_with("The summary") && of_summary.contains(reason),
            "{of_summary}"
        );
        let of_tag = refusal(total(CART, "Adds tax.", &[("@return", said)]));
        assert!(of_tag.contains("@return") && of_tag.contains(reason), "{of_tag}");
    }
    for said in [
        "Gets the total.",
        "Returns the total of this cart",
        "Calculates the cart's `getTotal` value.",
    ] {
        assert!(
            refusal(total(CART, said, &[("@return", "it")])).contains("only repeats"),
            "{said}"
        );
    }
    assert!(refusal(total(CART, "Adds tax.", &[])).contains("@return are missing"));
    assert!(refusal(total(CART, "Adds tax.", &[("@return", "it"); 2])).contains("two texts"));
    let extra = [("@return", "it"), ("@param net", "the price")];
    assert!(refusal(total(CART, "Adds tax.", &extra)).contains("has no \"@param net\""));
    let stranger = Advice::Words([words("Cart.other()", "Adds tax.", &[])].into());
    assert!(refusal(Case::new(&Javadoc, CART).advised(stranger)).contains("no member"));
}

#[test]
fn words_are_saved_in_the_encoding_of_the_file() {
    let latin = [b"// Gr\xfc\xdfe aus M\xfcnchen\n", CART.as_bytes()].concat();
    let attempt = |summary| {
        let mut case = total(CART, summary, &[("@return", "the price")]);
        case.tree.apply(&[(case.path.clone(), latin.as_slice().into())].into());
        case.attempt(0).map(|done| done.tree.get("Cart.java").unwrap().to_vec())
    };
    assert!(attempt("Adds the Gebühr.").unwrap().windows(6).any(|it| it == b"Geb\xfchr"));
    assert!(matches!(attempt("Adds 税."), Err(Declined::BadAdvice(_))));
}

#[test]
fn asks_only_about_members_that_deserve_words() {
    let text = "import java.util.*;
public class Shop implements Runnable {
    private List<String> items;
    public Shop() { this(new ArrayList<>()); }
    public Shop(List<String> items) { this.items = Objects.requireNonNull(items); }
    public Shop(int size) { for (; size > 0; size--) run(); }
    public List<String> getItems() { return List.copyOf(items); }
    public Shop items(List<String> all) { items = all; return this; }
    public void run() { items.clear(); }
    public String toString() { return items.toString(); }
    public void hook() {}
    @Deprecated public void old() { run(); }
    /** Has words. */
    public void documented() { run(); }
    /* Has words. */
    public void described() { run(); }
    // burnish:ignore
    public void ignored() { run(); }
    protected void guarded() { new Object() {
        public void hidden() { run(); }
    }; }
    public void open() { run(); }
    public static void main(String[] args) { new Shop(); }
    public interface Door {
        boolean isOpen();
        void shut(int force);
    }
    class Inner {
        public void work() { run(); }
    }
    public record Line(int count) {
        public int twice() { return 2 * count; }
    }
    public static class ShopDto {
        public int twice(int n) { return 2 * n; }
    }
}";
    assert_eq!(
        asked(&Case::new(&Javadoc, text)),
        ["Shop.Shop(int)", "Shop.open()", "Shop.Door.shut(int)"]
    );
}

#[test]
fn asks_about_a_dozen_at_most_and_keeps_to_the_habit() {
    let class = |name: &str, comment: &str, methods: usize| {
        let all: String =
            (0..methods).map(|n| format!("{comment}public void m{n}() {{ m0(); }}\n")).collect();
        format!("public class {name} {{\n{all}}}")
    };
    let mut case = Case::new(&Javadoc, &class("A", "", 14));
    assert_eq!(asked(&case).len(), 12);
    case.follows_habits = true;
    assert!(case.clone().beside(&class("B", "/** Does. */\n", 2)).found().is_empty());
    assert_eq!(asked(&case.beside(&class("B", "/** Does. */\n", 8))).len(), 12);
}
