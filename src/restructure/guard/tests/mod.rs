mod generated;
mod hazards;
mod layouts;
mod shapes;

use std::fs;
use std::path::Path;

use super::obstacle::Obstacle;
use super::{ENDING, GuardClauses, INNER};
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;
use crate::rules::compile_and_run;

/// A class whose `main` calls `f` with all values of the fields `a`, `b` and `c`.
fn program(members: &str) -> String {
    format!(
        r#"class Main {{
static boolean a, b, c;
static int count;
static Object thing;
static void log(Object what) {{ System.out.print(what + " "); }}

{members}

public static void main(String[] args) throws Exception {{
    for (int i = 0; i < 16; i++) {{
        a = i % 2 > 0;
        b = i / 2 % 2 > 0;
        c = i / 4 % 2 > 0;
        thing = i < 8 ? "text" : i;
        try {{
            log(Main.class.getDeclaredMethod("f").invoke(null));
        }} catch (java.lang.reflect.InvocationTargetException thrown) {{
            log(thrown.getCause().getClass());
        }}
    }}
}}
}}
"#
    )
}

fn case(members: &str) -> Case {
    Case::new(&GuardClauses, &program(members.trim()))
}

/// Both sides must compile and print the same. With CRLF, only the line ends may differ.
#[track_caller]
fn assert_rewrites(before: &str, after: &str) {
    let text = case(before).done().text;
    assert!(text == program(after.trim()), "{text}");
    let with_crlf = Case::new(&GuardClauses, &program(before.trim()).replace('\n', "\r\n"));
    assert_eq!(with_crlf.attempt(0).unwrap().text, text.replace('\n', "\r\n"));
}

#[track_caller]
fn assert_declines(members: &str, obstacle: Obstacle) {
    let case = case(members);
    assert_eq!(compile_and_run(case.level, &case.tree).err(), None);
    assert_eq!(case.declined(), Declined::Unable(obstacle.to_string()));
}

/// Applies the patches of the case's file until none is left, and says how many there were.
fn settle(case: &mut Case) -> usize {
    let (mut patches, mut position) = (0, 0);
    while position < case.found().len() {
        match case.attempt(position) {
            Ok(done) => (case.tree, patches) = (done.tree, patches + 1),
            Err(_) => position += 1,
        }
        assert!(patches < 1000, "it doesn't settle");
    }
    patches
}

#[test]
fn the_trap_cases_keep_their_output_at_a_threshold_of_one() {
    let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/refactor");
    for folder in paths(&all).filter(|it| it.is_dir()) {
        let sources = paths(&folder).filter(|it| it.extension().is_some_and(|it| it == "java"));
        let texts: Vec<_> = sources.map(|it| fs::read_to_string(it).unwrap()).collect();
        let first = Case::new(&GuardClauses, &texts[0]).configured("nesting = 1");
        let mut case = texts.iter().fold(first, |case, text| case.beside(text));
        let mut patches = 0;
        for path in case.tree.clone().paths() {
            case.path = path.to_owned();
            patches += settle(&mut case);
        }
        let name = folder.file_name().unwrap().to_string_lossy();
        assert!(patches > 0 || !name.starts_with("guard-"), "{name} is not rewritten");
        if patches > 0 {
            let expected = fs::read_to_string(folder.join("expected.txt")).unwrap();
            assert_eq!(compile_and_run(case.level, &case.tree), Ok(expected), "{name}");
        }
    }
}

#[test]
fn the_rule_says_whether_the_deepest_nests_end_a_body() {
    let nest = "if (a) { if (b) { if (c) { log(1); } } }";
    for (body, rule) in [
        ("NEST", ENDING),
        ("NEST return;", ENDING),
        ("NEST throw new Error();", ENDING),
        ("while (a) { NEST } log(2);", ENDING),
        ("while (a) NEST log(2);", ENDING),
        ("Runnable task = () -> { NEST }; log(2);", ENDING),
        ("NEST log(2);", INNER),
        ("NEST NEST", INNER),
        ("try { NEST } finally { log(2); }", INNER),
    ] {
        let found = case(&format!("static void f() {{ {} }}", body.replace("NEST", nest))).found();
        assert_eq!(found.iter().map(|it| it.rule).collect::<Vec<_>>(), [rule], "{body}");
    }
}

#[test]
fn each_method_is_one_candidate_and_only_methods_go_to_a_model() {
    let text = "enum Main {
        A { void f() { NEST } }, B { void f() { NEST } };
        Main() { NEST }
        { NEST }
        boolean a;
        void shallow() { if (a) { if (a) g(); } }
        void g() { new Object() { void h() { NEST } }; }
    }";
    let text = text.replace("NEST", "if (a) { if (a) { if (a) g(); } }");
    let found = Case::new(&GuardClauses, &text).found();
    let seen: Vec<_> =
        found.iter().map(|it| (&*it.symbol, &*it.detail, it.question.is_some())).collect();
    let wanted = [
        ("Main.f()", "", true),
        ("Main.f()", "number 2", false),
        ("Main.Main()", "", false),
        ("Main.g()", "", true),
    ];
    assert_eq!(seen, wanted);
}

#[test]
fn the_first_figure_is_nesting_unless_that_is_one() {
    let figures = |body: &str| {
        let case = case(&format!("static void f() {{ {body} }}")).configured("nesting = 1");
        case.done().change.figures.iter().map(Figure::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        figures("if (a) { if (b) { if (c) { log(1); } } }"),
        ["nesting 3 → 1", "cognitive complexity 6 → 2"]
    );
    assert_eq!(
        figures("if (a) { log(1); log(2); log(3); }"),
        ["nested statements 3 → 1", "cognitive complexity 1 → 1"]
    );
}
