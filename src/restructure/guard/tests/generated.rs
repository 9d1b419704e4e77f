//! Random nests, in which every condition and statement logs, must print the same when flattened.

use fastrand::Rng;

use super::{Case, GuardClauses, compile_and_run, settle};

const METHODS_PER_CLASS: usize = 10;

const HARNESS: &str = r#"
static java.util.Random dice;
static int field;
static int log(int mark) { System.out.print(mark + " "); return dice.nextInt(4); }
static boolean test(int mark) { return log(mark) > 0; }
static Boolean boxed(int mark) { return dice.nextInt(9) > 0 ? (Boolean) test(mark) : null; }
static double real(int mark) { return test(mark) ? dice.nextDouble() : Double.NaN; }
static Object thing(int mark) { return test(mark) ? "text" : null; }
public static void main(String[] args) throws Exception {
    for (int run = 0; run < 60 * METHODS; run++) {
        dice = new java.util.Random(run * 7919L);
        try {
            System.out.println(Main.class.getDeclaredMethod("f" + run % METHODS).invoke(null));
        } catch (java.lang.reflect.InvocationTargetException thrown) {
            System.out.println(thrown.getCause().getClass());
        }
    }
}"#;

struct Generator {
    dice: Rng,
    marks: usize,
    is_void: bool,
}

/// Statements, and whether more may follow them.
type Code = (String, bool);

impl Generator {
    /// One of `forms`, with a new number for `#`.
    fn one_of(&mut self, forms: &[&str]) -> String {
        self.marks += 1;
        forms[self.dice.usize(..forms.len())].replace('#', &self.marks.to_string())
    }

    fn condition(&mut self) -> String {
        self.one_of(&[
            "test(#)",
            "!test(#)",
            "boxed(#)",
            "real(#) < 0.8",
            "log(#) >= 1 && test(-#)",
            "log(#) == 1 || !(test(-#) && field++ % 3 > 0)",
            "thing(#) instanceof String s# && s#.length() > log(-#)",
        ])
    }

    fn jump(&mut self, is_in_loop: bool) -> String {
        match self.dice.usize(..6) {
            0 => "throw new IllegalStateException();".to_owned(),
            1 | 2 if is_in_loop => self.one_of(&["continue;", "break;"]),
            _ if self.is_void => "return;".to_owned(),
            _ => self.one_of(&["return 0;", "return result;", "return log(#);", "return field;"]),
        }
    }

    fn work(&mut self) -> String {
        self.one_of(&[
            "log(#);",
            "// Note #.\nlog(#);",
            "result = log(#);",
            "field += result;",
            "int v# = log(#);\nresult += v#;",
        ])
    }

    fn block(&mut self, depth: usize, is_in_loop: bool) -> Code {
        let mut lines: Vec<String> = (0..self.dice.usize(..2)).map(|_| self.work()).collect();
        let (code, mut completes) = match depth {
            0 => (self.work(), true),
            _ => self.statement(depth, is_in_loop),
        };
        lines.push(code);
        if completes && self.dice.usize(..8) == 0 {
            lines.push(self.work());
        }
        if completes && self.dice.usize(..4) == 0 {
            lines.push(self.jump(is_in_loop));
            completes = false;
        }
        (lines.join("\n"), completes)
    }

    fn statement(&mut self, depth: usize, is_in_loop: bool) -> Code {
        let (form, is_loop, always_completes) = match self.dice.usize(..22) {
            0 | 1 => ("for (int i# = 0; i# < 2; i#++) {\nBODY\n}", true, true),
            2 => ("try {\nBODY\n} finally {\nfield += result++;\n}", false, false),
            3 => ("try {\nBODY\n} catch (RuntimeException e#) {\nlog(#);\n}", false, true),
            4 => ("switch (log(#)) {\ncase 0 -> log(-#);\ndefault -> {\nBODY\n}\n}", false, true),
            5 => ("switch (log(#)) {\ncase 0, 1:\nBODY\ndefault:\nlog(-#);\n}", false, true),
            _ => return self.ladder(depth, is_in_loop),
        };
        let (form, (body, completes)) =
            (self.one_of(&[form]), self.block(depth, is_in_loop || is_loop));
        (form.replace("BODY", &body), completes || always_completes)
    }

    fn ladder(&mut self, depth: usize, is_in_loop: bool) -> Code {
        let (tests, has_else) = (1 + self.dice.usize(..6) / 4, self.dice.bool());
        let branches = tests + usize::from(has_else);
        let (deep, mut parts, mut completes) = (self.dice.usize(..branches), Vec::new(), !has_else);
        for branch in 0..branches {
            let header =
                if branch < tests { format!("if ({}) ", self.condition()) } else { String::new() };
            let inner = if branch == deep || self.dice.usize(..6) == 0 { depth - 1 } else { 0 };
            let (body, goes_on) = self.block(inner, is_in_loop);
            completes |= goes_on;
            parts.push(format!("{header}{{\n{body}\n}}"));
        }
        (parts.join(" else "), completes)
    }

    fn method(&mut self, number: usize) -> String {
        self.is_void = self.dice.bool();
        let (body, completes) = self.block(3, false);
        let (result, end) = if self.is_void { ("void", "") } else { ("int", "return result;") };
        let end = if completes { end } else { "" };
        format!("static {result} f{number}() {{\nint result = 0;\n{body}\n{end}\n}}\n")
    }
}

#[test]
fn random_nests_print_the_same_when_flattened() {
    let mut patches = 0;
    for seed in 0..9 {
        let mut generator = Generator { dice: Rng::with_seed(seed), marks: 0, is_void: true };
        let methods: String = (0..METHODS_PER_CLASS).map(|it| generator.method(it)).collect();
        let harness = HARNESS.replace("METHODS", &METHODS_PER_CLASS.to_string());
        let mut case = Case::new(&GuardClauses, &format!("class Main {{\n{methods}{harness}\n}}"))
            .configured(&format!("nesting = {}", 1 + seed % 3));
        let before = compile_and_run(case.level, &case.tree).unwrap_or_else(|it| panic!("{it}"));
        patches += settle(&mut case);
        let after = compile_and_run(case.level, &case.tree);
        let text = String::from_utf8_lossy(case.tree.get(&case.path).unwrap());
        assert!(after.as_ref() == Ok(&before), "seed {seed}: {:?}\n{methods}\n{text}", after.err());
    }
    assert!(patches > 45, "only {patches} patches");
}
