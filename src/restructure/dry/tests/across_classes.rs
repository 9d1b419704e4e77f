use super::{assert_has, case};
use crate::config::Restructure;
use crate::java::{Cache, Setting};
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

const JOIN: &str = "List<String> parts = new ArrayList<>();
        for (String word : text.split(\" \")) {
            parts.add(requireNonNull(word).toUpperCase(Locale.ROOT));
        }
        return String.join(\"$\", parts);";

fn report(package: &str, name: &str, members: &str) -> String {
    format!(
        "/* Copyright Acme. */\npackage {package};\n\nimport static java.util.Objects.requireNonNull;\n\n\
         import java.util.*;\n\npublic class {name} {{\n{members}\n}}\n"
    )
}

fn heading(separator: &str) -> String {
    format!(
        "    public String heading(String text) {{\n        {}\n    }}",
        JOIN.replace('$', separator)
    )
}

fn reports(packages: [&str; 2], members: [&str; 2]) -> Case {
    let [first, second] = packages;
    let main = format!(
        "class Main {{ public static void main(String[] args) {{ System.out.println(\
         new {first}.DailyReport().heading(\"a b\") + new {second}.YearlyReport().heading(\"c d\")); }} }}"
    );
    case(&report(first, "DailyReport", members[0]))
        .beside(&report(second, "YearlyReport", members[1]))
        .beside(&main)
}

#[test]
fn copies_in_one_package_get_a_utility_class() {
    let done = reports(["shop", "shop"], [&heading("-"), &heading("+")]).done();
    assert_has(&done.text, "        return ReportSupport.heading(text, \"-\");\n");
    assert_eq!(
        done.text_of("shop/ReportSupport.java"),
        "/* Copyright Acme. */
package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Code that several classes share. */
final class ReportSupport {

    private ReportSupport() {
    }

    static String heading(String text, String separator) {
        List<String> parts = new ArrayList<>();
        for (String word : text.split(\" \")) {
            parts.add(Objects.requireNonNull(word).toUpperCase(Locale.ROOT));
        }
        return String.join(separator, parts);
    }
}
"
    );
}

#[test]
fn copies_in_several_packages_get_a_public_one_above_them() {
    let case = reports(["shop.day", "shop.year"], [&heading("-"), &heading("+")]);
    let done = case.beside("package shop; class Shop {}").done();
    assert_has(&done.text, "import shop.ReportSupport;");
    assert_has(&done.text_of("shop/ReportSupport.java"), "public final class ReportSupport");
    assert_eq!(done.change.cautions.len(), 1);
}

#[test]
fn a_second_patch_adds_to_the_class_of_the_first() {
    let more = |name: &str, separator| {
        format!(
            "{}\n    public int {name}(int n) {{\n        int weight = 0;\n        \
             for (int i = 0; i < n; i++) {{ weight += i * i; }}\n        return weight;\n    }}",
            heading(separator)
        )
    };
    let mut case = reports(["shop", "shop"], [&more("day", "-"), &more("year", "+")]);
    let waiting = case.found().remove(1);
    case.tree = case.done().tree;
    assert_eq!(case.found()[0].detail, waiting.detail);
    let done = case.done();
    assert!(done.change.new_files.is_empty());
    assert_has(&done.text_of("shop/ReportSupport.java"), "    static int computeWeight(int n) {");
    assert!(matches!(case.picking(&[(0, "heading")]).declined(), Declined::BadAdvice(_)));
}

#[test]
fn a_model_may_pick_another_utility_class_but_none_that_does_something_when_loaded() {
    let case = reports(["shop", "shop"], [&heading("-"), &heading("+")])
        .beside("package shop;\n\nfinal class TextUtils {\n    private TextUtils() {}\n}\n")
        .beside("package shop; class ReportSupport { static { System.out.println(1); } }");
    let Some(Question::Choose(menu)) = case.found().remove(0).question else { panic!() };
    let keys: Vec<&str> = menu.options.iter().map(|it| &*it.key).collect();
    assert_eq!((keys, menu.context.len()), (vec!["shop.ReportUtils", "shop.TextUtils"], 2));
    assert_has(&case.picking(&[(1, "shout")]).done().text, "TextUtils.shout(text, \"-\")");
}

#[test]
fn private_methods_that_are_alike_move_whole() {
    let members = |end: &str| {
        format!(
            "    public String heading(String text) {{\n        return shout(text){end};\n    }}\n\n    \
             /**\n     * In capitals.\n     */\n    private String shout(String text) {{\n        {JOIN}\n    }}"
        )
    };
    let done = reports(["shop", "shop"], [&members(""), &members(".trim()")]).done();
    assert_has(&done.text, "        return ReportSupport.shout(text);\n    }\n}\n");
    let moved = "    /**\n     * In capitals.\n     */\n    static String shout(String text) {";
    assert_has(&done.text_of("shop/ReportSupport.java"), moved);
}

#[test]
fn a_static_method_of_a_neighbour_is_called_unless_that_loads_a_noisy_class() {
    let shared = heading("-").replace("public", "public static");
    let done = reports(["shop", "shop"], [&heading("-"), &shared]).done();
    assert_has(&done.text, "return YearlyReport.heading(text);");
    let noisy = format!("    static {{ System.out.println(1); }}\n{shared}");
    let done = reports(["shop", "shop"], [&heading("-"), &noisy]).done();
    assert_has(&done.text, "return ReportSupport.heading(text);");
}

#[test]
fn text_that_is_not_ascii_survives_in_a_project_that_is_not_utf8() {
    let members = heading("\\u00e9");
    let done = reports(["shop", "shop"], [&members, &members]).done();
    assert_has(&done.text_of("shop/ReportSupport.java"), "String.join(\"\\u00e9\", parts)");
}

#[test]
fn nothing_moves_between_modules_or_away_from_an_inherited_field() {
    let other = report("shop", "YearlyReport", &heading("+"));
    let apart = case(&report("shop", "DailyReport", &heading("-")))
        .with_file("web/shop/YearlyReport.java", &other);
    assert_eq!(apart.declined().reason(), "The copies are in different modules.");

    let heir = |name| report("shop", name, &heading("-").replace("\" \"", "glue"));
    let heirs = case(&heir("A extends Base"))
        .beside(&heir("B extends Base"))
        .beside("package shop; class Base { String glue; }");
    assert_has(heirs.declined().reason(), "`glue` needs the object");
}

#[test]
fn places_that_may_not_change_are_left_out() {
    let case = reports(["shop", "shop"], [&heading("-"), &heading("+")]).beside(&report(
        "shop",
        "AnnualReport",
        &heading("*"),
    ));
    let project = Cache::default().project_of(&case.tree, 17, &Setting::default());
    let config: Restructure = case.config;
    let may_edit = |path: &str| !path.contains("Annual");
    let scene = Scene { config: &config, follows_habits: false, may_edit: &may_edit };
    let found = project
        .homes()
        .iter()
        .flat_map(|it| super::DryCheck.find(&scene, &File::new(&project, it)));
    assert_eq!(
        found.map(|it| format!("{}: {}", it.symbol, it.message)).collect::<Vec<_>>(),
        [
            "DailyReport.heading(String): These 5 lines are repeated in `YearlyReport.heading` (`YearlyReport.java:10`)."
        ]
    );
}

#[test]
fn a_noisy_class_is_not_loaded_for_the_sake_of_its_nested_classes() {
    let members = format!(
        "    static {{ System.out.println(1); }}\n    static class A {{\n{}\n    }}\n    \
         static class B {{\n{}\n    }}",
        heading("-"),
        heading("+")
    );
    let main = "package shop; class Main { public static void main(String[] args) { \
                System.out.println(new Report.A().heading(\"a b\")); } }";
    let done =
        case(&report("shop", "Report", &members)).beside(main).picking(&[(0, "shout")]).done();
    assert_has(&done.text, "ReportSupport.shout(");
}
