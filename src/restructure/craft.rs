//! What each restructuring stage does, and what it is given.

use super::prelude::{Advice, Candidate, Change, Declined, File, Stage};
use crate::config::Restructure;

/// It is asked again on every tree that its patch is derived from, so it must be deterministic.
pub(super) trait Craft: Sync {
    fn stage(&self) -> Stage;

    /// Every name that a candidate's `rule` may have.
    fn rules(&self) -> &'static [&'static str];

    /// `file` is production code that people wrote. In source order.
    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate>;

    /// `candidate` is one that `find` gave for this very `file`, and `advice` answers its question.
    /// Without advice the engine decides alone.
    fn change(
        &self,
        scene: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined>;
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub config: &'a Restructure,
    /// Whether a stage keeps to what the repository already does. Naming a stage ends that.
    pub follows_habits: bool,
    /// Whether a patch may change or add the file at a path.
    pub may_edit: &'a (dyn Fn(&str) -> bool + Sync),
}
