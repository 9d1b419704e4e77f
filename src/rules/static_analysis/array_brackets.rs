use crate::java::Unit;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "array-brackets",
    stage: Stage::StaticAnalysis,
    title: "Write array brackets after the type",
    why: "With the brackets after the type, as in `int[] a`, the whole type can be read in one \
          place. It is the same type.",
    also: &["sonar:S1197", "sonar:S1195", "checkstyle:ArrayTypeStyle", "CStyleArrayDeclaration"],
    habit: Some(Habit { tally, percent: 80 }),
    looks_at: &[Kind::Dimensions],
    check,
    ..Rule::SAFE
};

/// Moves brackets from after a name to after its type. Under `considerate`, only if four arrays in
/// five are already declared so.
///
/// # Why it is safe
/// Both places give the variable or result the same type.
///
/// # Left alone
/// Declarations whose variables differ in their brackets; annotated types.
///
/// # Example
/// ```java,before
/// int sum(int values[]) { return 0; }
/// ```
/// ```java,after
/// int sum(int[] values) { return 0; }
/// ```
fn check<'a>(_: &Context<'a>, brackets: Node<'a>) -> Option<Change> {
    let owner = brackets.parent()?;
    let name = owner.get(Role::Name)?;
    let declaration = owner.of(Kind::VariableDeclarator).and_then(Node::parent).unwrap_or(owner);
    let written = declaration.get(Role::Type)?;
    let owners: Vec<Node<'a>> = match owner.is(Kind::VariableDeclarator) {
        true if owner.previous() == Some(written) => declaration.all(Role::Declarator).collect(),
        true => return None,
        false => vec![owner],
    };
    if written.text().contains('@') || brackets.text().contains('@') {
        return None;
    }
    let mut edits = vec![Edit::insert(written.end(), "[]".repeat(brackets.children().count() / 2))];
    for each in owners {
        let own = each.part(Kind::Dimensions).filter(|it| it.is_written_as(brackets))?;
        edits.push(Edit::delete(own.previous()?.end()..own.end()));
    }
    let message = format!("part of the type of {} follows its name", quote(name.text()));
    Some(Change::new(name.start()..brackets.end(), message, edits))
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let all = unit.source.root().descendants().filter(|it| it.is(Kind::Dimensions));
    let owners = all.filter_map(Node::parent).filter(|it| !it.is(Kind::ArrayCreationExpression));
    vec![owners.map(|it| it.is(Kind::ArrayType)).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn moves_brackets_that_all_variables_share() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "«int a[] = {1}, b []→int[] a = {1}, b»; «int[] c[][]→int[][][] c»; \
                     «int f()[]→int[] f()» { for («int row[]→int[] row» : c[0]) return \
                     row; return a; }",
                ),
                leaves("int a[], b; int c, d[]; int e[], f[][]; Object g = new int[1][];"),
                leaves("int a /* rows */ [];"),
                leaves("int a[];").considerate(),
            ],
        );
    }
}
