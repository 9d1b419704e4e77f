//! Turns the values that are joined into a query into its parameters.

use super::draft::Draft;
use super::holes::{self, Holes};
use super::plan::{self, Binding};
use super::reading::Query;
use super::reasons::{MIXED, TANGLED, UNKNOWN_API};
use super::rewrite::Rewrite;
use super::sink::{self, Api};
use super::{jpa, prepared, statement, template, uses};
use crate::java::File;
use crate::java::syntax::{Kind, Node};
use crate::scan::rule::{Declined, Repair, Spot};

/// A query with its placeholders, which the call must now bind.
pub(super) struct Parameterised<'f, 'a> {
    pub argument: Node<'a>,
    /// The argument's new text.
    pub text: String,
    pub query: Query<'a>,
    pub found: Holes,
    pub rewrite: Rewrite<'f, 'a>,
    pub binding: Binding<'a>,
}

pub(super) fn parameterise<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let argument =
        spot.at.arguments().next().filter(|it| it.contains(spot.value)).ok_or(UNKNOWN_API)?;
    let api = sink::api_of(file, spot.at).ok_or(UNKNOWN_API)?;
    let query = Query::read(file, argument)?;
    let mut found = holes::find(file, &query, api)?;
    let mut draft = Draft::new(file, spot.at);
    found.cautions.drain(..).for_each(|it| draft.caution(it));

    let parameters = plan::parameters(&mut draft, &query, &found, api)?;
    let placeholders = found.holes.iter().zip(&parameters);
    let placeholders: Vec<_> =
        placeholders.map(|(hole, it)| (hole.cells.clone(), it.placeholder.clone())).collect();
    let rewrite = Rewrite::new(file, &query, &placeholders)?;
    if uses::is_shown(file, &query, &rewrite)? {
        draft.caution(
            "Where the query is logged or printed, it now shows placeholders, not values.",
        );
    }
    let binding = plan::bind(&mut draft, &query, parameters, api)?;
    let text = rewrite.text(argument)?.ok_or(TANGLED)?;
    let it = Parameterised { argument, text, query, found, rewrite, binding };

    let mut moved = None;
    match api {
        Api::Statement => moved = statement::prepare(&mut draft, &it)?,
        Api::Prepare => prepared::bind(&mut draft, &it)?,
        Api::Entities | Api::Native => jpa::bind(&mut draft, &it)?,
        Api::Template => template::bind(&mut draft, &it)?,
        Api::NamedTemplate => template::bind_named(&mut draft, &it)?,
    }
    let mut roots = it.query.roots.clone();
    roots.sort_by_key(|root| root.number());
    roots.dedup();
    for root in roots.into_iter().filter(|root| it.rewrite.touches(*root) && Some(*root) != moved) {
        match it.rewrite.text(root)? {
            Some(text) => draft.replace(root.range(), text),
            None if root
                .parent()
                .is_some_and(|it| matches!(it.kind(), Kind::Block | Kind::SwitchGroup)) =>
            {
                draft.remove(root)
            }
            None => return Err(TANGLED),
        }
    }
    draft.finish()
}

impl<'a> Parameterised<'_, 'a> {
    /// How many parameters the query had before, if that is the same on every path.
    pub(super) fn own_parameters(&self) -> Result<usize, Declined> {
        let mut cells = self.found.parameters.iter().map(|it| &self.query.cells[it.cells.start]);
        if cells.any(|it| self.query.moment(it).is_optional) {
            return Err(MIXED);
        }
        Ok(self.found.parameters.len())
    }

    /// The lines that bind the values to the `PreparedStatement` called `name`.
    pub(super) fn setters(&self, draft: &mut Draft<'_, 'a>, name: &str) -> Vec<String> {
        match &self.binding {
            Binding::Each(parameters) => {
                let numbered = parameters.iter().enumerate();
                numbered
                    .map(|(index, it)| {
                        format!("{name}.{};", it.value.setter(draft, it.after + index + 1))
                    })
                    .collect()
            }
            Binding::Collected(list) => {
                let (i, first) = (draft.name(&["i", "index"]), self.found.parameters.len() + 1);
                vec![
                    format!("for (int {i} = 0; {i} < {list}.size(); {i}++) {{"),
                    format!("{}{name}.setObject({i} + {first}, {list}.get({i}));", draft.step),
                    "}".to_owned(),
                ]
            }
        }
    }

    /// The call with the new text as its first argument.
    pub(super) fn call_text(&self, draft: &Draft<'_, 'a>) -> String {
        let source = draft.file.source().text();
        let (head, tail) =
            (draft.call.start()..self.argument.start(), self.argument.end()..draft.call.end());
        [&source[head], &self.text, &source[tail]].concat()
    }
}
