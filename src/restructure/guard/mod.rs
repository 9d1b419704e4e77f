//! `guard-clauses`: flattens nested `if`s with an early `return`, `continue` or `throw`.
//!
//! Every step is a [`lift::Lift`]. It keeps each path through the method, with the same
//! conditions and statements in the same order, so definite assignment is kept too.

mod conditions;
mod draft;
mod exits;
mod flatten;
mod lift;
mod merging;
mod nests;
mod obstacle;
mod passage;
mod results;
mod taste;
#[cfg(test)]
mod tests;
mod writing;

use draft::Draft;

use super::metrics::Measure;
use super::prelude::*;
use super::question::Brief;

/// The deepest nests end a method, a lambda or a loop body.
const ENDING: &str = "nested-if";
/// More work follows one of them.
const INNER: &str = "inner-nested-if";

const WHY: &str = "Guard clauses deal with the special cases first and leave, so the main path \
                   reads from top to bottom with fewer conditions to keep in mind.";
const WHY_SAFE: &str = "The same conditions are tested in the same order, and each case runs the \
                        code that it ran before.";
const REQUEST: &str = "Flatten the nested `if` statements of this method with guard clauses: \
                       early `return`, `continue` or `throw`. Where more work follows a nest, \
                       move the nest into a private method. Test the same conditions in the \
                       same order, and keep every comment.";

pub(super) struct GuardClauses;

impl Craft for GuardClauses {
    fn stage(&self) -> Stage {
        Stage::GuardClauses
    }

    fn rules(&self) -> &'static [&'static str] {
        &[ENDING, INNER]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        let methods = nests::methods_with_ifs(file).into_iter();
        let measured = methods.map(|it| (it, Measure::Nesting.of(file.source(), it)));
        let deep = measured.filter(|(_, depth)| *depth >= scene.config.nesting.get());
        deep.map(|(method, depth)| candidate(file, method, depth)).collect()
    }

    fn change(
        &self,
        scene: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        _: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let method = candidate.declaration(file);
        let old = Draft::of(file, method);
        let new = flatten::flattened(&old, scene.config.nesting.get())
            .map_err(|obstacle| Declined::Unable(obstacle.to_string()))?;
        let figure = |it: Measure| it.figure(old.measure(it), new.measure(it));
        // A guard is an `if` too, so a nesting of 1 can't fall.
        let aim = match old.measure(Measure::Nesting) {
            1 => Figure {
                measure: "nested statements",
                before: nests::nested_statements(old.method()),
                after: nests::nested_statements(new.method()),
            },
            _ => figure(Measure::Nesting),
        };
        let change = Change::new([WHY, WHY_SAFE].join(" "), vec![aim, figure(Measure::Complexity)]);
        Ok(change.editing(file, new.edits_since(&old)))
    }
}

fn candidate(file: &File<'_>, method: Node<'_>, depth: usize) -> Candidate {
    let name = method.name().unwrap_or_default();
    let message = match depth {
        1 => format!("`{name}` does work inside an `if`"),
        _ => format!("`{name}` nests `if` statements {depth} deep"),
    };
    let title = format!("Use guard clauses in {}.{name}", method.enclosing_symbol());
    let rule = if nests::all_end_a_body(method) { ENDING } else { INNER };
    let found = Candidate::new(rule, file, method, title, message);
    let is_named = member_named(file, &found.symbol) == Some(method);
    let brief = (is_named && method.is(Kind::MethodDeclaration)).then(|| Brief {
        request: REQUEST,
        why: WHY,
        members: vec![found.symbol.clone()],
        measure: Measure::Nesting,
        context: Vec::new(),
    });
    Candidate {
        detail: if is_named { String::new() } else { place_among_namesakes(file, method) },
        worth: Measure::Complexity.of(file.source(), method),
        question: brief.map(Question::Rewrite),
        ..found
    }
}

/// The methods of enum constants, and of anonymous classes in fields, can share a symbol.
fn place_among_namesakes(file: &File<'_>, method: Node<'_>) -> String {
    let (all, symbol) = (file.nodes(method.kind()).iter(), symbol_of(method));
    let earlier = all.take_while(|it| **it != method).filter(|it| symbol_of(**it) == symbol);
    format!("number {}", earlier.count() + 1)
}
