use super::MethodExtract;
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

const INVOICE: &str = r#"import java.util.*;

public class Invoice {
    static String print(List<Integer> prices, int rate) {
        // Validate the prices
        for (int price : prices) {
            if (price < 0) {
                throw new IllegalArgumentException("negative");
            }
        }

        int total = 0;
        for (int price : prices) {
            total += price * rate;
        }

        System.out.println(rate);
        System.out.println(prices);
        return "total " + total;
    }

    public static void main(String[] args) {
        System.out.println(print(List.of(1, 2), 3));
    }
}
"#;

fn case(text: &str) -> Case {
    Case::new(&MethodExtract, text).configured("method_lines = 7")
}

fn nameless() -> String {
    INVOICE.replace("// Validate the prices", "// TODO allow refunds").replace("total", "n")
}

#[test]
fn pieces_are_named_after_a_comment_and_a_result() {
    let done = case(INVOICE).done();
    let wanted = r#"    static String print(List<Integer> prices, int rate) {
        validatePrices(prices);

        int total = computeTotal(prices, rate);

        System.out.println(rate);
        System.out.println(prices);
        return "total " + total;
    }

    // Validate the prices
    private static void validatePrices(List<Integer> prices) {
        for (int price : prices) {
            if (price < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    private static int computeTotal(List<Integer> prices, int rate) {
        int total = 0;
        for (int price : prices) {
            total += price * rate;
        }
        return total;
    }
"#;
    assert!(done.text.contains(wanted), "{}", done.text);
    let figures: Vec<_> =
        done.change.figures.iter().map(|it| (it.measure, it.before, it.after)).collect();
    assert_eq!(figures, [("lines", 12, 5), ("cognitive complexity", 4, 0)]);
    assert_eq!(done.change.title.as_deref(), Some("Extract 2 methods from Invoice.print"));
    assert!(case(&done.text).found().is_empty());
}

#[test]
fn it_stops_once_the_method_is_short_enough() {
    let done = case(INVOICE).configured("method_lines = 11").done();
    assert_eq!(done.change.title.as_deref(), Some("Extract validatePrices from Invoice.print"));
    assert!(case(INVOICE).configured("method_lines = 12").found().is_empty());
}

#[test]
fn new_code_follows_the_layout_of_the_file() {
    let text = INVOICE
        .replace("int rate) {", "int rate)\n    {")
        .replace("    ", "\t")
        .replace('\n', "\r\n");
    let text = case(&text).done().text;
    assert!(text.contains("int rate)\r\n\t{\r\n\t\tint total = 0;\r\n"), "{text}");
    assert!(!text.replace("\r\n", "").contains(['\n', '\r']));
}

#[test]
fn without_a_name_the_best_piece_is_reported() {
    let declined = case(&nameless()).declined();
    let best = "The best is lines 6 to 10, which takes `prices` and returns nothing.";
    assert!(matches!(&declined, Declined::Unable(it) if it.ends_with(best)), "{declined:?}");
}

#[test]
fn a_piece_that_does_more_is_not_named_after_its_result() {
    for more in ["System.out.println(price);", "var out = System.out; out.println(total);"] {
        let text = INVOICE.replace("price * rate;", &format!("price; {more}"));
        assert!(!case(&text).done().text.contains("computeTotal"), "{more}");
    }
}

#[test]
fn a_model_chooses_and_names() {
    let text = case(&nameless())
        .picking(&[(0, "rejectRefunds"), (1, "sumPrices"), (0, "again")])
        .done()
        .text;
    assert!(text.contains("// TODO allow refunds\n        rejectRefunds(prices);"), "{text}");
    assert!(text.contains("int n = sumPrices(prices, rate);") && !text.contains("again"), "{text}");
}

#[test]
fn a_choice_outlives_edits_around_it() {
    let mut moved = case(&nameless()).picking(&[(0, "rejectRefunds")]);
    moved =
        moved.beside(&nameless().replace("        // TODO", "        rate++;\n\n        // TODO"));
    assert!(moved.done().text.contains("rejectRefunds(prices);"));
}

#[test]
fn a_name_that_would_clash_goes_back_to_the_model() {
    let text = nameless()
        .replace("import java.util.*;", "import static java.lang.Math.max;\nimport java.util.*;")
        .replace("Invoice {", "Invoice extends Random {");
    for name in ["print", "nextInt", "max", "helper", "Sum", "class", "x); evil("] {
        let declined = case(&text).picking(&[(0, name)]).declined();
        assert!(matches!(declined, Declined::BadAdvice(_)), "{name}: {declined:?}");
    }
    let twice = case(&text).picking(&[(0, "sumPrices"), (1, "sumPrices")]).declined();
    assert!(twice.reason().contains("both"), "{twice:?}");
    let entity = case(&nameless().replace("public class", "@Entity public class"));
    assert!(entity.picking(&[(1, "getSum")]).declined().reason().contains("property"));
}

#[test]
fn an_interface_needs_java_9() {
    let mut case = case(&INVOICE.replace("public class", "public interface"));
    assert!(case.done().text.contains("private static void validatePrices"));
    case.level = 8;
    assert!(matches!(case.declined(), Declined::Exempt(it) if it.contains("Java 9")));
    assert!(case.found()[0].question.is_none());
}

#[test]
fn a_declaration_that_only_the_piece_used_goes() {
    let text = INVOICE
        .replace("        // Validate", "        String why = null;\n\n        // Validate")
        .replace(
            "throw new IllegalArgumentException(\"negative\");",
            "why = \"negative\"; throw new Error(why);",
        );
    let text = case(&text).done().text;
    assert!(text.contains("int rate) {\n        validatePrices(prices);"), "{text}");
}

#[test]
fn accessors_of_a_serialisable_class_keep_their_numbers() {
    let text = INVOICE
        .replace("Invoice {", "Invoice {\n    static class Row implements java.io.Serializable { private static int least; }")
        .replace("price < 0", "price < Row.least");
    let mut case = case(&text);
    assert!(case.done().text.contains("validatePrices"));
    case.level = 8;
    assert!(!case.attempt(0).is_ok_and(|it| it.text.contains("validatePrices")));
}

#[test]
fn a_method_of_thousands_of_lines_gets_a_short_menu() {
    let step = |n| {
        format!(
            "        sum = {n};\n        if (sum > limit) {{\n            sum -= limit;\n        }}\n        System.out.println(sum);\n"
        )
    };
    let steps: String = (0..400).map(step).collect();
    let text =
        format!("class Long {{\n    void run(int limit) {{\n        int sum;\n{steps}    }}\n}}\n");
    let case = Case::new(&MethodExtract, &text);
    let Some(Question::Choose(menu)) = case.found().remove(0).question else { panic!("no menu") };
    assert_eq!((menu.options.len(), menu.most), (8, 5));
    assert!(case.picking(&[(0, "printSums")]).done().text.contains("printSums("));
}
