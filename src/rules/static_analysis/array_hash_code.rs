use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{called, names_class};
use crate::rules::shared::operands::passed_to;
use crate::rules::shared::swaps::around;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "array-hash-code",
    stage: Stage::StaticAnalysis,
    title: "Hash the elements of arrays",
    why: "These arrays are compared by their elements but hashed by identity, so equal objects \
          get different hash codes. They are now hashed by their elements.",
    also: &["sonar:S2116", "spotbugs:DMI_INVOKING_HASHCODE_ON_ARRAY", "ArrayHashCode"],
    looks_at: &[Kind::MethodDeclaration],
    check,
    ..Rule::BEHAVIOUR_CHANGE
};

const ARRAYS: &str = "java.util.Arrays";

/// In `hashCode`, hashes an array field with `Arrays.hashCode` or `deepHashCode` if the class's
/// `equals` compares its elements.
///
/// # What changes
/// The hash code now follows the elements, as `equals` does.
///
/// # Left alone
/// Arrays that `equals` doesn't pass to `Arrays.equals` or `deepEquals`, whose identity may be what
/// counts.
///
/// # Example
/// ```java,before
/// int[] cells;
/// public boolean equals(Object o) { return Arrays.equals(cells, ((Subject) o).cells); }
/// public int hashCode() { return cells.hashCode(); }
/// ```
/// ```java,after
/// int[] cells;
/// public boolean equals(Object o) { return Arrays.equals(cells, ((Subject) o).cells); }
/// public int hashCode() { return Arrays.hashCode(cells); }
/// ```
fn check<'a>(cx: &Context<'a>, method: Node<'a>) -> Option<Change> {
    method.name().filter(|it| *it == "hashCode")?;
    let equals = method.parent()?.parts().filter(|it| it.name() == Some("equals"));
    let mut comparisons = equals.flat_map(Node::descendants).filter_map(|call| {
        let (class, name) = called(call, &["equals", "deepEquals"])?;
        let hasher = if name.text() == "equals" { "hashCode" } else { "deepHashCode" };
        let field =
            cx.variable(call.arguments().next()?).filter(|_| names_class(cx, class, ARRAYS))?;
        Some((field, hasher))
    });
    let (whole, array, hasher) = comparisons.find_map(|(field, hasher)| {
        let mut uses = method.descendants().filter(|it| cx.variable(*it).as_ref() == Some(&field));
        uses.find_map(|array| Some((identity_hash(cx, array)?, array, hasher)))
    })?;
    let arrays = cx.type_name(ARRAYS, whole);
    let edits = around(whole, array, &format!("{arrays}.{hasher}("), ")");
    let message = format!("{} is hashed by identity but compared by content", quote(array.text()));
    Some(Change::new(whole.range(), message, edits).importing(arrays))
}

/// The code to replace, if this use hashes the array's identity.
fn identity_hash<'a>(cx: &Context<'a>, array: Node<'a>) -> Option<Node<'a>> {
    let Some((call, _)) = passed_to(array) else {
        return array.parent().filter(|it| called(*it, &["hashCode"]).is_some());
    };
    let (class, name) = called(call, &["hash", "hashCode"])?;
    match name.text() {
        _ if !names_class(cx, class, "java.util.Objects") => None,
        "hash" => cx.call(call)?.is_spread.then_some(array),
        _ => Some(call),
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn hashes_what_equals_compares() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "int[][] a = {{1}}; int[] b = {2}; public boolean equals(Object o) { \
                     return Arrays.deepEquals(a, ((Subject) o).a) && Arrays.equals(b, \
                     ((Subject) o).b); } public int hashCode() { return Objects.hash(1, \
                     «a→Arrays.deepHashCode(a)») + \
                     «Objects.hashCode→Arrays.hashCode»(this.b); } public static void \
                     main(String[] args) { System.out.print(new Subject().hashCode() == \
                     new Subject().hashCode()); }",
                )
                .printing("false", "true"),
                leaves(
                    "int[] a; public boolean equals(Object o) { return a == ((Subject) \
                     o).a; } public int hashCode() { return a.hashCode(); }",
                ),
                leaves(
                    "String[] a; public boolean equals(Object o) { return \
                     Arrays.equals(a, ((Subject) o).a); } public int hashCode() { return \
                     Objects.hash(a); }",
                ),
            ],
        );
    }
}
