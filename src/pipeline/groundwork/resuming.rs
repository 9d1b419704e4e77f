//! Names the searches that a killed run leaves to the next.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::coverage::Progress;
use crate::finding::Patch;
use crate::pipeline::Run;
use crate::toolchain::data_dir;
use crate::verify::Ground;

impl Run<'_> {
    pub(in crate::pipeline) fn progress(&self) -> Progress {
        let repo = self.job.repo;
        let home = repo.identity();
        Progress::of(&data_dir(), &(home, self.job.base.commit))
    }

    /// A merge of the base gets a new id in each run, so `ground` counts by its sources.
    pub(super) fn progress_on(&self, ground: &dyn Ground) -> Progress {
        let files = ground.sources().files();
        let files: BTreeMap<_, _> =
            files.map(|(path, bytes)| (path, hex::encode(Sha256::digest(&**bytes)))).collect();
        let has_build_edit = !ground.has(&Patch::new());
        self.progress().under(&(files, has_build_edit, self.config, self.models.digest()))
    }
}
