use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{arguments, called};
use crate::rules::shared::swaps::around;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "array-to-string",
    stage: Stage::StaticAnalysis,
    title: "Print the elements of arrays",
    why: "An array prints as its type and identity, such as `[I@1b6d3586`. These now print their \
          elements, so the text changes.",
    also: &[
        "sonar:S2116",
        "spotbugs:DMI_INVOKING_TOSTRING_ON_ARRAY",
        "ImplicitArrayToString",
        "ArrayToString",
    ],
    looks_at: &[Kind::MethodInvocation, Kind::BinaryExpression],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

const PRINTERS: [&str; 5] = [
    "java.io.PrintStream",
    "java.io.PrintWriter",
    "java.lang.String",
    "java.lang.StringBuffer",
    "java.lang.StringBuilder",
];

const SECRETS: [&str; 5] = ["credential", "key", "passw", "secret", "token"];

/// Wraps an array in `Arrays.toString` or `deepToString` where it is concatenated, printed or
/// appended, or has `toString` called on it.
///
/// # What changes
/// The text lists the elements instead of the array's identity. A `null` array prints as `null`
/// rather than throwing.
///
/// # Left alone
/// Arrays of `char` or `byte`, which may be text, secrets or huge; arrays whose name suggests a
/// secret.
///
/// # Example
/// ```java,before
/// String show(int[] sizes) { return "sizes: " + sizes; }
/// ```
/// ```java,after
/// String show(int[] sizes) { return "sizes: " + Arrays.toString(sizes); }
/// ```
fn check<'a>(cx: &Context<'a>, node: Node<'a>) -> Option<Change> {
    let is_array = |it: &Node<'a>| {
        !it.kind().is_literal()
            && !it.is(Kind::BinaryExpression)
            && cx.type_of(*it).is_some_and(|it| it.element().is_some())
    };
    let (whole, array) = if node.is(Kind::BinaryExpression) {
        node.operator().filter(|it| *it == "+" && node.part(Kind::IntegerLiteral).is_none())?;
        node.parts().find(is_array).map(|it| (it, it))?
    } else if let Some((receiver, _)) = called(node, &["toString"]) {
        (node, Some(receiver).filter(is_array)?)
    } else {
        called(node, &["print", "println", "append", "valueOf"])?;
        let [value] = arguments(node).filter(|[it]| is_array(it))?;
        PRINTERS.contains(&&*cx.call(node)?.method.owner).then_some((value, value))?
    };
    let found = cx.type_of(array)?;
    let innermost = std::iter::successors(Some(&found), |it| it.element()).last()?;
    let name = array.text().to_lowercase();
    if matches!(innermost.primitive(), Some(Primitive::Char | Primitive::Byte))
        || SECRETS.iter().any(|it| name.contains(it))
    {
        return None;
    }
    let arrays = cx.type_name("java.util.Arrays", node);
    let method = if found.element()?.element().is_some() { "deepToString" } else { "toString" };
    let edits = around(whole, array.bare(), &format!("{arrays}.{method}("), ")");
    let message = format!("{} is printed as its identity", quote(array.text()));
    Some(Change::new(whole.range(), message, edits).importing(arrays))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn lists_the_elements() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { int[][] a = {{1}}; \
                     System.out.print(«a.toString()→Arrays.deepToString(a)».startsWith(\"[[1\")); \
                     }",
                )
                .printing("false", "true"),
                turns(
                    "void f(String[] a, StringBuilder b) { \
                     System.out.println(«a→Arrays.toString(a)»); \
                     b.append(«a→Arrays.toString(a)» + \"!\"); }",
                ),
                leaves(
                    "void f(char[] c, byte[] b, String[] passwords) { \
                     System.out.println(c); System.out.println(\"\" + c + b + passwords \
                     + b.length); }",
                ),
                leaves("void print(Object o) {} void f(int[] a) { this.print(a); }"),
            ],
        );
    }
}
