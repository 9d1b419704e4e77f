use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::restructure::question::Brief;
use crate::restructure::testing::Case;

/// Rewrites the first method.
struct First;

impl Craft for First {
    fn stage(&self) -> Stage {
        Stage::GuardClauses
    }

    fn rules(&self) -> &'static [&'static str] {
        &["first"]
    }

    fn find(&self, _: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        let method = file.nodes(Kind::MethodDeclaration)[0];
        vec![Candidate::new("first", file, method, String::new(), String::new())]
    }

    fn change(
        &self,
        _: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let Some(Advice::Code(code)) = advice else { panic!("no code") };
        let members = vec![candidate.symbol.clone()];
        let brief =
            Brief { request: "", why: "", members, measure: Measure::Nesting, context: vec![] };
        super::change(file, &brief, code)
    }
}

const GATE: &str = "class Gate {
\tvolatile int visits;

\t/** Lets people in. */
\t@Deprecated
\tint admit(int age, boolean paid) {
\t\tint fee = 0;
\t\tif (paid) {
\t\t\t// Children go free.
\t\t\tif (age > 12) {
\t\t\t\tfee = Math.max(age, 20);
\t\t\t}
\t\t}
\t\tvisits++;
\t\treturn fee;
\t} // admit

\tvoid close() {}

\tpublic static void main(String[] all) {
\t\tSystem.out.print(new Gate().admit(30, true) + \" \" + new Gate().admit(3, true));
\t}
}
";

const ANSWER: &str = "/** Other words. */
@Deprecated
int admit(int age, boolean paid) {
\tint fee = feeFor(age, paid);
\tvisits++;
\treturn fee;
}

/** In cents. */
private static int feeFor(int age, boolean paid) {
\t// Children go free.
\tif (!paid || age <= 12) {
\t\treturn 0;
\t}
\treturn Math.max(age, 20);
}";

fn case(class: &str, answer: &str) -> Case {
    Case::new(&First, class).advised(Advice::Code(answer.to_owned()))
}

#[test]
fn bodies_and_helpers_take_the_files_indentation_and_line_ends() {
    let done = case(&GATE.replace('\n', "\r\n"), ANSWER).done();

    let wanted = "\t/** Lets people in. */
\t@Deprecated
\tint admit(int age, boolean paid) {
\t\tint fee = feeFor(age, paid);
\t\tvisits++;
\t\treturn fee;
\t} // admit

\t/** In cents. */
\tprivate static int feeFor(int age, boolean paid) {
\t\t// Children go free.
";
    assert!(done.text.contains(&wanted.replace('\n', "\r\n")), "{}", done.text);
    assert_eq!(done.change.figures[0].to_string(), "nesting 2 → 1");
}

#[test]
fn an_answer_that_strays_is_refused_with_the_reason() {
    let faults = [
        ("@Deprecated\n", "", "signature of `admit`"),
        ("int admit(int age", "synchronized int admit(int age", "signature of `admit`"),
        ("int admit(", "int enter(", "leaves out the method `admit`"),
        ("private static", "static", "must be private"),
        ("feeFor", "close", "close"),
        ("/** In cents. */", "int spare;", "more than methods"),
        ("/** In cents. */", "} class Other {", "more than methods"),
        ("/** In cents. */", "private void spare() {}", "nothing calls"),
        ("\tvisits++;", "\tvisits = visits + 1;", "volatile"),
        ("\tvisits++;", "\tsynchronized (this) { visits++; }", "a lock"),
        ("Math.max(age, 20)", "age < 20 ? 20 : age", "drops the call `max`"),
        ("\tvisits++;", "\tvisits++; System.exit(0);", "brings in the call `exit`"),
        ("return 0;", "return Other.feeFor(age, paid);", "brings in the call `feeFor`"),
        ("!paid ||", "!paid || age == 918273 ||", "brings in the literal `918273`"),
        ("// Children go free.", "", "lose the comment"),
        ("// Children go free.", "// Children go free.\\u000a System.gc();", "the call `gc`"),
        ("return 0;", "if (paid) { return 0; } return 0;", "no simpler"),
        ("return 0;", "return 0", "not valid Java"),
    ];
    for (right, wrong, reason) in faults {
        let declined = case(GATE, &ANSWER.replace(right, wrong)).declined();
        assert!(declined.reason().contains(reason), "{wrong}: {declined:?}");
    }
}
