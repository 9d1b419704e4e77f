//! `flow-refactor`: each endpoint's chain of calls, from its controller down to the repositories.

mod flows;
#[cfg(test)]
mod tests;
mod violations;

use super::prelude::*;

const FLOW: &str = "flow";
const LAYER_VIOLATION: &str = "layer-violation";

pub(super) struct FlowRefactor;

impl Craft for FlowRefactor {
    fn stage(&self) -> Stage {
        Stage::FlowRefactor
    }

    fn rules(&self) -> &'static [&'static str] {
        &[FLOW, LAYER_VIOLATION]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        let application = file.project.application();
        if application.endpoints.is_empty() {
            return Vec::new();
        }
        let mut found = violations::find(&application, file);
        found.extend(flows::find(scene, &application, file));
        found.sort_by_key(|it| it.line);
        found
    }

    fn change(
        &self,
        _: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        _: Option<&Advice>,
    ) -> Result<Change, Declined> {
        if let Some(remedy) = violations::remedy(&candidate.detail) {
            return Err(Declined::Harmful(remedy.to_owned()));
        }
        flows::check_class(candidate.declaration(file))?;
        Err(Declined::Unable("It takes a model to rewrite the methods of a flow.".to_owned()))
    }
}
