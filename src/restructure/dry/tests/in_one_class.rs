use super::{assert_has, case, class, pair};
use crate::restructure::prelude::*;

const PRICES: &str = "    int gold(int[] prices) {
        int total = 0;
        for (int price : prices) {
            total += price > 100 ? price - 10 : price;
        }
        return total / 2;
    }

    String silver(int[] costs) {
        System.out.println(\"silver\");
        final int[] all = costs;
        int total = 0;
        for (final int cost : all) {
            total += cost > 50 ? cost - 10 : cost;
        }
        return \"is \" + total;
    }";
const BOTH: &str = "shop.gold(new int[] {70, 170}) + shop.silver(new int[] {70, 170})";

#[test]
fn copies_with_other_names_and_values_become_a_private_method() {
    let done = class(PRICES, BOTH).done();
    assert_has(
        &done.text,
        "        int total = computeTotal(prices, 100);\n        return total / 2;",
    );
    assert_has(&done.text, "        int total = computeTotal(all, 50);\n");
    assert_has(
        &done.text,
        "    private static int computeTotal(int[] prices, int priceLimit) {
        int total = 0;
        for (int price : prices) {
            total += price > priceLimit ? price - 10 : price;
        }
        return total;
    }",
    );
    let figure = &done.change.figures[0];
    assert_eq!((figure.before, figure.after), (8, 0));
}

#[test]
fn a_model_names_it_and_is_told_of_a_bad_name() {
    let case = class(PRICES, BOTH);
    assert_has(&case.clone().picking(&[(0, "sumReduced")]).done().text, "= sumReduced(all, 50);");
    for name in ["gold", "class", "Sum", "x y", "", "helper"] {
        let said = case.clone().picking(&[(0, name)]).declined();
        assert!(matches!(said, Declined::BadAdvice(_)), "{name}: {said:?}");
    }
}

#[test]
fn without_a_name_it_waits_for_a_model() {
    let case = pair("int r = n; while (r > 3) { r = r / 2 + n % 2; } return r * r + $;", "1", "2");
    assert!(matches!(case.declined(), Declined::Unable(it) if it.contains("no name")));
    assert_has(&case.picking(&[(0, "shrink")]).done().text, "return shrink(n, 2);");
}

#[test]
fn arguments_follow_their_use_and_comments_that_differ_stay_at_the_call() {
    let members = "    int sold;

    void north(int low, int high) {
        // Record the sale.
        while (low < high) { // narrow it
            sold += high - low * 3; // the north pays thrice
            low += 2 + Math.abs(sold % 2);
        }

        System.out.println(sold);
    }

    void south(int top, int bottom) {
        // Record the sale.
        while (bottom < top) { // narrow it
            sold += top - bottom * 2; // the south pays twice
            bottom += 2 + Math.abs(sold % 2);
        }
    }

    int run() { north(1, 9); south(8, 2); return sold; }";
    let text = class(members, "shop.run()").done().text;
    assert_has(&text, "        // the north pays thrice\n        recordSale(low, high, 3);\n");
    assert_has(&text, "        // the south pays twice\n        recordSale(bottom, top, 2);\n");
    assert_has(
        &text,
        "    private void recordSale(int low, int high, int factor) {
        while (low < high) { // narrow it
            sold += high - low * factor;\n",
    );
}

#[test]
fn a_copy_that_is_a_private_method_is_called() {
    let with = |modifiers: &str| {
        let members = format!(
            "    {modifiers} int digits(int base, int n) {{
        int count = 1;
        for (int rest = n; rest >= base; rest /= base) {{ count++; }}
        return count;
    }}

    int width(int value, int radix) {{
        int used = 1;
        for (int left = value; left >= radix; left /= radix) {{ used++; }}
        return used + digits(2, value);
    }}"
        );
        class(&members, "shop.width(1234, 10)")
    };
    assert_has(&with("private").done().text, "        int used = digits(radix, value);\n");
    assert!(with("private").found()[0].question.is_none());
    for modifiers in ["public", "private synchronized", "@Transactional private"] {
        let done = with(modifiers).picking(&[(0, "countDigits")]).attempt(0).unwrap();
        assert_has(&done.text, "int used = countDigits(radix, value);");
    }
}

#[test]
fn constants_become_a_parameter_named_for_what_they_share() {
    let members = "    static final int MAX_NAME_LENGTH = 3;
    static final int MAX_CITY_LENGTH = 5;

    String trimName(String name) {
        String text = name.strip();
        return text.length() > MAX_NAME_LENGTH ? text.substring(0, MAX_NAME_LENGTH) : text;
    }

    String trimCity(String city) {
        String text = city.strip();
        return text.length() > MAX_CITY_LENGTH ? text.substring(0, MAX_CITY_LENGTH) : text;
    }";
    let text = class(members, "shop.trimName(\"Amelia\") + shop.trimCity(\"Lisbon\")").done().text;
    assert_has(&text, "return trim(city, MAX_CITY_LENGTH);");
    assert_has(&text, "text.length() > maxLength ? text.substring(0, maxLength) : text;");
}

#[test]
fn a_run_with_two_results_is_cut_down_to_one() {
    let method = |name: &str, end: &str| {
        format!(
            "    int {name}(int n) {{
        int start = n * 2;
        int weight = 0;
        for (int i = start; i > 0; i -= 3) {{ weight += i * i % 7; }}
        return {end};
    }}\n"
        )
    };
    let members = method("north", "start + weight") + &method("south", "start * weight");
    let text = class(&members, "shop.north(4) + shop.south(5)").done().text;
    assert_has(&text, "int start = n * 2;\n        int weight = computeWeight(start);");
}

#[test]
fn checked_exceptions_and_line_ends_are_kept() {
    let method = |name: &str| {
        format!(
            "\tstatic int {name}(java.io.Reader in) throws java.io.IOException\r\n\t{{\r\n\
             \t\tint checksum = 0;\r\n\t\tfor (int c = in.read(); c >= 0; c = in.read())\r\n\
             \t\t\tchecksum += c;\r\n\t\treturn checksum % {name}.length;\r\n\t}}\r\n"
        )
    };
    let text = format!(
        "class Sums\r\n{{\r\n\tstatic int[] a = {{1, 2}}, b = {{1, 2, 3}};\r\n{}{}\
         \tpublic static void main(String[] x) throws Exception {{ \
         System.out.println(a(new java.io.StringReader(\"q\")) + b(new java.io.StringReader(\"r\"))); }}\r\n}}",
        method("a"),
        method("b")
    );
    let text = case(&text).done().text;
    assert_has(
        &text,
        "throws java.io.IOException\r\n\t{\r\n\t\tint checksum = computeChecksum(in);\r\n",
    );
    assert!(!text.replace("\r\n", "").contains('\n'));
}

#[test]
fn copies_in_nested_classes_share_a_method_of_the_outer_one() {
    let nested = |name: &str| {
        format!(
            "    static class {name} {{
        int score(int n) {{
            int sum = 0;
            for (int i = 0; i < n; i++) {{ sum += i * i; }}
            return sum;
        }}
    }}\n"
        )
    };
    let case = class(&(nested("A") + &nested("B")), "new A().score(3) + new B().score(4)");
    assert!(matches!(case.clone().picking(&[(0, "score")]).declined(), Declined::BadAdvice(_)));
    let text = case.picking(&[(0, "sumSquares")]).done().text;
    assert_has(&text, "    }\n\n    private static int sumSquares(int n) {\n        int sum = 0;");
}

#[test]
fn a_result_does_not_name_code_that_has_other_effects() {
    let noisy =
        PRICES.replace("            total +=", "            Thread.yield();\n            total +=");
    assert!(
        matches!(class(&noisy, BOTH).declined(), Declined::Unable(it) if it.contains("no name"))
    );
}

#[test]
fn chores_around_a_loop_go_with_it() {
    let body = "// Build the listing.
        StringBuilder out = new StringBuilder();
        out.append(\"$\").append(n).append(':');
        out.append(n * 2).append(\" and \").append(n * 3).append(\" and so on\");
        for (int i = 0; i < n; i++) { out.append(i).append(' '); }
        return out.length();";
    assert_has(&pair(body, "up", "down").done().text, "return buildListing(n, \"down\");");
}
