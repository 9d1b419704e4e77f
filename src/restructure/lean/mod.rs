//! `ctrl-lean`: business logic moves from a handler into a service that its controller has.

mod fields;
mod logic;
mod mocks;
mod moving;
mod service;
#[cfg(test)]
mod tests;
mod web;
mod writing;

use super::exempt;
use super::prelude::*;
use super::question::{Choice, Excerpt, Menu};
use crate::java::endpoints::Layer;
use logic::Handler;
use moving::Move;
use service::Service;

const RULE: &str = "fat-controller";
const REQUEST: &str = "This handler of an HTTP endpoint holds business logic. Pick the range that \
    belongs in the service, and name the method that it becomes there. What concerns the request \
    or the response stays in the handler. Pick nothing if no range is business logic.";
const MOST_OPTIONS: usize = 4;

pub(super) struct CtrlLean;

impl Craft for CtrlLean {
    fn stage(&self) -> Stage {
        Stage::CtrlLean
    }

    fn rules(&self) -> &'static [&'static str] {
        &[RULE]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        // A project without services keeps its logic in controllers on purpose.
        if file.project.application().classes_in(Layer::Service).next().is_none() {
            return Vec::new();
        }
        Handler::all(file).iter().filter_map(|it| candidate(scene, file, it)).collect()
    }

    fn change(
        &self,
        scene: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let method = candidate.declaration(file);
        exempt::only_ordinary(method, "its code stays where it is")?;
        let handler = Handler::all(file).into_iter().find(|it| it.method == method);
        let handler = handler.ok_or_else(|| Declined::Unable("It is no handler.".to_owned()))?;
        let services = Service::all(file, method);
        let moves = legal_moves(scene, file, &handler, &services)?;
        let (chosen, name) = match advice {
            Some(Advice::Picks(picks)) => {
                let picked = picks
                    .first()
                    .and_then(|pick| Some((moves.iter().find(|it| it.key() == pick.key)?, pick)));
                let (chosen, pick) = picked
                    .ok_or_else(|| Declined::BadAdvice("Pick one of the ranges.".to_owned()))?;
                chosen.service.check_name(&pick.name).map_err(Declined::BadAdvice)?;
                (chosen, pick.name.clone())
            }
            _ => {
                let named =
                    moves.first().and_then(|it| Some((it, writing::name(file, &handler, it)?)));
                named.ok_or_else(|| {
                    Declined::Unable(
                        "It takes a model to name the service's new method.".to_owned(),
                    )
                })?
            }
        };
        writing::change(file, chosen, &name).map_err(Declined::Unable)
    }
}

fn candidate<'a>(scene: &Scene<'_>, file: &File<'a>, handler: &Handler<'a>) -> Option<Candidate> {
    handler.ranges(file, scene.config.controller_statements.get()).first()?;
    let (name, weight) = (handler.method.name()?, handler.weight(file));
    let title =
        format!("Move the logic of {}.{name} into a service", handler.method.enclosing_symbol());
    let message = format!(
        "`{name}`, which answers `{}`, has {weight} statements of business logic.",
        handler.route
    );
    let services = Service::all(file, handler.method);
    let moves = legal_moves(scene, file, handler, &services).ok();
    Some(Candidate {
        worth: weight,
        question: moves.map(|it| Question::Choose(menu(&it))),
        ..Candidate::new(RULE, file, handler.method, title, message)
    })
}

/// The best first, and never none. The error is what stands in the way of the widest range.
fn legal_moves<'s, 'a>(
    scene: &Scene<'_>,
    file: &File<'a>,
    handler: &Handler<'a>,
    services: &'s [Service<'a>],
) -> Result<Vec<Move<'s, 'a>>, Declined> {
    let (mut moves, mut obstacle): (Vec<Move<'s, 'a>>, _) = (Vec::new(), None);
    for range in handler.ranges(file, scene.config.controller_statements.get()) {
        match Move::of(file, handler, services, range) {
            Ok(legal) if moves.iter().all(|it| it.key() != legal.key()) => moves.push(legal),
            Ok(_) => {}
            Err(declined) => obstacle = obstacle.or(Some(declined)),
        }
        if moves.len() == MOST_OPTIONS {
            break;
        }
    }
    let Some(best) = moves.first() else {
        return Err(
            obstacle.unwrap_or_else(|| Declined::Unable("It has no logic to move.".to_owned()))
        );
    };
    mocks::check(file, handler, best.service)?;
    let service = best.service;
    moves.retain(|it| std::ptr::eq(it.service, service));
    Ok(moves)
}

fn menu(moves: &[Move<'_, '_>]) -> Menu {
    let choice = |it: &Move<'_, '_>| {
        let inputs: Vec<&str> = it.region.inputs.iter().map(|it| it.name).collect();
        let shown = format!(
            "{}, into `{}`, with the parameters ({})",
            it.key(),
            it.service.name(),
            inputs.join(", ")
        );
        Choice { key: it.key(), shown }
    };
    let context: Vec<Excerpt> = moves.first().map(|it| it.service.outline()).into_iter().collect();
    Menu {
        request: REQUEST,
        options: moves.iter().map(choice).collect(),
        most: 1,
        takes_names: true,
        context,
    }
}
