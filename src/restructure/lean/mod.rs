use super::prelude::*;

pub(super) struct CtrlLean;

impl Craft for CtrlLean {
    fn stage(&self) -> Stage {
        Stage::CtrlLean
    }

    fn rules(&self) -> &'static [&'static str] {
        &[]
    }

    fn find(&self, _: &Scene<'_>, _: &File<'_>) -> Vec<Candidate> {
        Vec::new()
    }

    fn change(
        &self,
        _: &Scene<'_>,
        _: &File<'_>,
        _: &Candidate,
        _: Option<&Advice>,
    ) -> Result<Change, Declined> {
        Err(Declined::Unable(String::new()))
    }
}
