//! The complex methods that requests run through, with what a model must know to rewrite them.

use super::FLOW;
use crate::java::endpoints::{Application, Endpoint};
use crate::restructure::exempt::{self, Nature};
use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::restructure::question::{Brief, Excerpt};

const REQUEST: &str = "Simplify these methods, which lie on the way from an HTTP endpoint to the \
    database. The other methods of those flows are shown for context, and stay as they are. Keep \
    each signature, result and exception, and the order of all calls to other objects.";
const WHY: &str = "Requests run through this code, and it was hard to follow. It was rewritten with \
    the rest of each flow in view, and each flow through it has a test that runs it from its handler.";
const CONTEXT_BYTES: usize = 6000;
const FLOWS_SHOWN: usize = 3;

/// An endpoint, with the positions of the steps that would be rewritten.
type Flow<'e> = (&'e Endpoint, Vec<usize>);

/// One for each class, which is mostly one for the file.
pub(super) fn find<'a>(
    scene: &Scene<'_>,
    application: &Application,
    file: &File<'a>,
) -> Vec<Candidate> {
    let steps = application.endpoints.iter().flat_map(|it| &it.steps);
    let mut methods: Vec<Node<'a>> = steps.filter_map(|it| file.declaration(it.origin?)).collect();
    methods.sort_by_key(|it| (it.parent().map(Node::start), it.start()));
    methods.dedup();
    methods.retain(|it| complexity(file, *it) >= scene.config.complexity.get());
    let classes = methods.chunk_by(|a, b| a.parent() == b.parent());
    classes.filter_map(|members| candidate(application, file, members)).collect()
}

/// A default method is code like any other, but what only carries data has no flow to speak of.
pub(super) fn check_class(member: Node<'_>) -> Result<(), Declined> {
    match exempt::type_around(member).map(exempt::nature) {
        Some(Nature::Interface) => Ok(()),
        _ => exempt::only_ordinary(member, "it is no layer of a flow"),
    }
}

fn complexity(file: &File<'_>, method: Node<'_>) -> usize {
    Measure::Complexity.of(file.source(), method)
}

fn candidate<'a>(
    application: &Application,
    file: &File<'a>,
    members: &[Node<'a>],
) -> Option<Candidate> {
    let worst = *members.iter().max_by_key(|it| complexity(file, **it))?;
    let class = exempt::type_around(worst)?;
    let flows = flows_through(application, file, members);
    let measured =
        |it: &Node<'a>| format!("`{}` ({})", it.name().unwrap_or_default(), complexity(file, *it));
    let measured: Vec<String> = members.iter().map(measured).collect();
    let chains =
        flows.iter().filter_map(|(endpoint, steps)| Some(endpoint.chain_to(*steps.first()?)));
    let mut shown: Vec<String> = chains.take(FLOWS_SHOWN).map(|it| format!("`{it}`")).collect();
    shown.extend(
        (flows.len() > FLOWS_SHOWN).then(|| format!("and {} more", flows.len() - FLOWS_SHOWN)),
    );
    let message = format!(
        "Cognitive complexity is high in {}, on {}.",
        measured.join(", "),
        shown.join(", ")
    );
    let title = format!("Simplify the request flow through {}", class.name()?);
    let brief = Brief {
        request: REQUEST,
        why: WHY,
        members: members.iter().map(|it| symbol_of(*it)).collect(),
        measure: Measure::Complexity,
        context: context(file, &flows),
    };
    Some(Candidate {
        symbol: symbol_of(class),
        worth: members.iter().map(|it| complexity(file, *it)).sum(),
        question: Some(Question::Rewrite(brief)),
        needs: flows.iter().filter_map(|it| need(file, it)).collect(),
        ..Candidate::new(FLOW, file, worst, title, message)
    })
}

/// A handler with several routes has one flow.
fn flows_through<'e, 'a>(
    application: &'e Application,
    file: &File<'a>,
    members: &[Node<'a>],
) -> Vec<Flow<'e>> {
    let through = |endpoint: &'e Endpoint| {
        let is_member = |at: &usize| {
            let method = endpoint.steps.get(*at).and_then(|it| file.declaration(it.origin?));
            method.is_some_and(|it| members.contains(&it))
        };
        (endpoint, (0..endpoint.steps.len()).filter(is_member).collect::<Vec<_>>())
    };
    let mut flows: Vec<Flow<'e>> = application.endpoints.iter().map(through).collect();
    flows.retain(|(_, steps)| !steps.is_empty());
    flows.dedup_by_key(|(endpoint, _)| endpoint.steps.first().cloned());
    flows
}

fn need(file: &File<'_>, (endpoint, steps): &Flow<'_>) -> Option<Need> {
    let stretch = |at: &usize| {
        let (home, method) = file.locate(endpoint.steps.get(*at)?.origin?)?;
        Some(Stretch::of(&File::new(file.project, home), method))
    };
    let mut runs: Vec<Stretch> = [0].iter().chain(steps).filter_map(stretch).collect();
    runs.dedup();
    let otherwise = format!(
        "No passing test runs `{}`, so a rewrite can't be verified against that flow. \
         Add a test that sends this request with the real classes behind it.",
        endpoint.chain_to(*steps.last()?)
    );
    Some(Need { among: None, runs, otherwise })
}

/// The other methods of the flows, as many as fit: callers and callees first.
fn context(file: &File<'_>, flows: &[Flow<'_>]) -> Vec<Excerpt> {
    let mut others = Vec::new();
    for (endpoint, members) in flows {
        let callers: Vec<usize> =
            members.iter().filter_map(|at| endpoint.steps.get(*at)?.caller).collect();
        for (at, step) in endpoint.steps.iter().enumerate().filter(|(at, _)| !members.contains(at))
        {
            let is_near =
                callers.contains(&at) || step.caller.is_some_and(|it| members.contains(&it));
            others.extend(step.origin.and_then(|it| file.locate(it)).map(|it| (!is_near, it)));
        }
    }
    others.sort_by_key(|(is_far, _)| *is_far);
    let (mut excerpts, mut room) = (Vec::new(), CONTEXT_BYTES);
    for (_, (home, method)) in others {
        let line = home.unit.source.line_of(method.start());
        let excerpt = Excerpt { path: home.path.to_string(), line, text: method.text().to_owned() };
        if excerpt.text.len() <= room && !excerpts.contains(&excerpt) {
            room -= excerpt.text.len();
            excerpts.push(excerpt);
        }
    }
    excerpts
}
