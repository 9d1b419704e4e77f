//! One restructuring with the advice that it rests on, derived again from any tree.

use super::lead::Lead;
use super::{Workshop, ignoring};
use crate::finding::{Author, Finding, Patch, Proposal, Proposer, Site, Snapshot};
use crate::java::{Project, in_pool};
use crate::restructure::freeform;
use crate::restructure::patching::{Patched, patch_of};
use crate::restructure::prelude::*;

const MOVED: &str = "Another patch has changed this code.";

pub(crate) struct Step<'w> {
    shop: &'w Workshop<'w>,
    pub(super) lead: Lead,
    pub(super) advice: Option<Advice>,
    pub(super) author: Author,
    pub(super) cautions: Vec<String>,
}

impl<'w> Step<'w> {
    pub(super) fn new(shop: &'w Workshop<'w>, lead: Lead) -> Self {
        Self { shop, lead, advice: None, author: Author::Engine, cautions: Vec::new() }
    }

    /// The model's name is filled in once it is known which one answered.
    pub(super) fn advised(self, advice: Advice) -> Self {
        let author = match advice {
            Advice::Picks(_) => Author::Advised(String::new()),
            Advice::Words(_) | Advice::Code(_) => Author::Model(String::new()),
        };
        Self { advice: Some(advice), author, ..self }
    }

    pub(super) fn credit(&mut self, model: &str, cautions: Vec<String>) {
        if let Author::Advised(name) | Author::Model(name) = &mut self.author {
            model.clone_into(name);
        }
        self.cautions.extend(cautions);
    }

    /// As it was found, with no patch.
    pub(crate) fn finding(&self) -> &Finding {
        &self.lead.finding
    }

    pub(super) fn derive(&self, tree: &Snapshot) -> Result<Proposal, Declined> {
        let (project, craft) = (self.shop.project_of(tree), self.lead.craft);
        let moved = || Declined::Exempt(MOVED.to_owned());
        let derive = |scene: &Scene<'_>| {
            let home = project.homes().iter().find(|it| *it.path == self.lead.path);
            let file = File::new(&project, home.ok_or_else(moved)?);
            let found = craft.find(scene, &file).into_iter().find(|it| self.lead.is(it));
            let now = Lead::new(craft, &file, found.ok_or_else(moved)?);
            let change = match (&self.advice, &now.candidate.question) {
                (Some(Advice::Code(code)), Some(Question::Rewrite(brief)))
                    if self.is_about(&now, &brief.members) =>
                {
                    freeform::change(&file, brief, code)?
                }
                (Some(Advice::Code(_)), _) => return Err(moved()),
                (advice, _) => craft.change(scene, &file, &now.candidate, advice.as_ref())?,
            };
            let patched = patch_of(scene, tree, &project, &change)?;
            self.mind_marks(&project, &change, &patched.patch)?;
            Ok(self.proposal(now.finding, change, patched))
        };
        in_pool(|| self.shop.in_scene(derive))
    }

    /// Whether the code is still what the model saw.
    fn is_about(&self, now: &Lead, members: &[String]) -> bool {
        let asked = &self.lead.candidate.question;
        now.code() == self.lead.code()
            && matches!(asked, Some(Question::Rewrite(brief)) if brief.members == members)
    }

    fn mind_marks(
        &self,
        project: &Project,
        change: &Change,
        patch: &Patch,
    ) -> Result<(), Declined> {
        let (stage, rule) = (self.lead.craft.stage(), self.lead.candidate.rule);
        let is_marked = project.homes().iter().any(|home| {
            let versions = change.files.get(&*home.path).zip(patch.get(&*home.path));
            versions.is_some_and(|(changed, bytes)| {
                let edited = changed.edits.iter().map(|edit| edit.range.clone());
                let places =
                    ignoring::changed_code(&home.unit.source, bytes).unwrap_or(edited.collect());
                ignoring::forbids(&File::new(project, home), stage, rule, places.into_iter())
            })
        });
        match is_marked {
            true => Err(Declined::Exempt("It would change code that is marked to stay.".into())),
            false => Ok(()),
        }
    }

    fn proposal(&self, mut finding: Finding, change: Change, patched: Patched) -> Proposal {
        finding.title = change.title.unwrap_or(finding.title);
        finding.why = change.why;
        if !patched.removed.is_empty() {
            let removed = patched.removed.join(", ");
            finding.why += &format!(" It also removes what that leaves unused: {removed}.");
        }
        finding.cautions = [change.cautions, self.cautions.clone()].concat();
        if let Some(rework) = &mut finding.rework {
            (rework.figures, rework.author) = (change.figures, self.author.clone());
            // A skip is tied to the code as it was found, whatever other patches did to it since.
            rework.code = self.lead.code().unwrap_or(&rework.code).clone();
        }
        Proposal { finding, patch: patched.patch }
    }
}

impl Proposer for Step<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        self.lead.finding.sites.iter().all(wanted).then(|| self.derive(tree).ok())?
    }

    fn was_tried(&self) -> bool {
        true
    }
}
