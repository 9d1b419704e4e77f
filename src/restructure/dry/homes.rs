//! Where the method that stands for the copies can live, and how it is written there.

use super::comments::Comments;
use super::merger::{Copy, Merger};
use super::reuse::callable;
use super::utility::{Utility, starts_quietly, utilities};
use crate::restructure::naming;
use crate::restructure::prelude::*;
use crate::restructure::question::Choice;
use crate::restructure::region::{Destination, NewMethod, Plan};

const MOST_OPTIONS: usize = 4;

pub(super) enum Home<'f, 'a> {
    /// The method that this copy is the body of.
    Existing(Box<Copy<'f, 'a>>),
    /// The class that all the copies are in, by its body.
    Own(Node<'a>),
    /// The top-level class around the copies' classes, by its body.
    Outer(Node<'a>),
    Utility(Utility<'a>),
}

/// The best first, and never none.
pub(super) fn homes<'f, 'a>(
    merger: &Merger<'f, 'a>,
    least_tokens: usize,
    may_edit: &dyn Fn(&str) -> bool,
) -> Result<Vec<Home<'f, 'a>>, Declined> {
    if let Some(copy) = callable(merger) {
        return Ok(vec![Home::Existing(Box::new(copy.clone()))]);
    }
    if !merger.agree_on(|it| it.file.home.source_root.clone()) {
        return Err(Declined::Unable("The copies are in different modules.".to_owned()));
    }
    let place = &merger.pattern.place;
    let all: Vec<Home<'f, 'a>> = if merger.agree_on(|it| it.class()) {
        vec![Home::Own(place.class())]
    } else if fits_outer_class(merger) {
        place.top().get(Role::Body).map(Home::Outer).into_iter().collect()
    } else {
        let saved = place.atoms().count() * merger.copies.len().saturating_sub(1);
        if saved < 2 * least_tokens && !merger.agree_on(|it| it.file.unit.package.clone()) {
            return Err(Declined::Harmful(
                "So little code is not worth a public method that ties packages together."
                    .to_owned(),
            ));
        }
        let allowed = utilities(merger).into_iter().filter(|it| may_edit(&it.path));
        allowed.take(MOST_OPTIONS).map(Home::Utility).collect()
    };
    let mut reason = "There is no class that may take the shared code.".to_owned();
    let takes_it = |home: &Home<'f, 'a>| {
        let written = home.method(merger, "shared", Vec::new());
        written.map_err(|it| reason = format!("The code can't leave its class. {it}")).is_ok()
    };
    let usable: Vec<_> = all.into_iter().filter(takes_it).collect();
    if usable.is_empty() { Err(Declined::Unable(reason)) } else { Ok(usable) }
}

impl<'f, 'a> Home<'f, 'a> {
    pub(super) fn choice(&self) -> Choice {
        let (key, shown) = match self {
            Self::Utility(it) => {
                let age = if it.existing.is_some() { "the existing" } else { "a new" };
                (it.qualified.clone(), format!("a static method of {age} class `{}`", it.name()))
            }
            Self::Existing(it) => ("existing".to_owned(), format!("`{}`", it.place.shown())),
            Self::Own(body) | Self::Outer(body) => {
                let class = body.parent().and_then(Node::name).unwrap_or_default();
                ("private".to_owned(), format!("a private method of `{class}`"))
            }
        };
        Choice { key, shown }
    }

    /// The error is a sentence for a model.
    pub(super) fn check_name(&self, merger: &Merger<'f, 'a>, name: &str) -> Result<(), String> {
        let file = merger.pattern.place.file;
        match self {
            Self::Existing(_) => Ok(()),
            Self::Own(body) => naming::check(file, *body, name),
            Self::Outer(body) => {
                let mut classes = merger.copies.iter().map(|it| it.place.class()).chain([*body]);
                classes.try_for_each(|it| naming::check(file, it, name))
            }
            Self::Utility(Utility { existing: Some((home, class)), .. }) => {
                let body = class.get(Role::Body).unwrap_or(*class);
                naming::check(&File::new(file.project, home), body, name)
            }
            Self::Utility(_) => naming::check_form(name),
        }
    }

    pub(super) fn method(
        &self,
        merger: &Merger<'f, 'a>,
        name: &str,
        heading: Vec<String>,
    ) -> Result<NewMethod, String> {
        let Copy { place, region } = &merger.pattern;
        let other = match self {
            Self::Utility(it) => {
                it.existing.map(|(home, class)| (File::new(place.file.project, home), class))
            }
            _ => None,
        };
        let (modifiers, destination) = match (self, &other) {
            (Self::Utility(it), existing) => {
                let destination = match existing {
                    Some((file, class)) => {
                        Destination::Class(file, class.get(Role::Body).unwrap_or(*class))
                    }
                    None => Destination::New(&it.qualified),
                };
                (if it.is_public { "public static" } else { "static" }, destination)
            }
            (Self::Outer(body), _) => ("private static", Destination::Class(place.file, *body)),
            _ if can_be_static(merger) => ("private static", Destination::Own),
            _ => ("private", Destination::Own),
        };
        let parameters = merger.differences.iter().map(|it| (it.written.clone(), it.name.clone()));
        let mut replacements = merger.replacements();
        replacements.extend(Comments::of(merger).removals());
        let extra_parameters = parameters.collect();
        let plan = Plan { name, modifiers, destination, heading, extra_parameters, replacements };
        region.method(place.file, &plan)
    }
}

/// A static nested class runs without the class around it, which a call would initialise.
fn fits_outer_class(merger: &Merger<'_, '_>) -> bool {
    let (file, top) = (merger.pattern.place.file, merger.pattern.place.top());
    let runs_alone = |copy: &Copy<'_, '_>| {
        let mut around = copy.place.class().ancestors();
        around.any(|it| it.kind().is_type_declaration() && it.has_modifier("static"))
    };
    merger.agree_on(|it| it.top())
        && top.is(Kind::ClassDeclaration)
        && (starts_quietly(file, top) || !merger.copies.iter().any(runs_alone))
}

fn can_be_static(merger: &Merger<'_, '_>) -> bool {
    let Copy { place, region } = &merger.pattern;
    let is_inner =
        place.class().parent().is_some_and(|it| it != place.top() && !it.has_modifier("static"));
    merger.copies.iter().any(|it| it.region.member.has_modifier("static"))
        || !(is_inner || region.uses_this(place.file))
}
