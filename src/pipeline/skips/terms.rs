//! What a run tries work with. A record counts only while that stays the same.

use std::time::SystemTime;

use crate::finding::{Fingerprint, Fingerprinter, Stage};
use crate::model::Settings;
use crate::pipeline::Job;
use crate::store::skips::Skip;
use crate::store::state::day_of;

const OLLAMA_PORT: u16 = 11434;

pub(super) struct Terms<'a> {
    pub version: &'static str,
    pub help: Help,
    pub branch: Option<String>,
    pub day: u64,
    /// A file of the base commit.
    pub read: Box<Read<'a>>,
}

type Read<'a> = dyn Fn(&str) -> Option<Vec<u8>> + 'a;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Help {
    /// The digest of the skills and the roles' models.
    Models(Fingerprint),
    SwitchedOff,
    /// No model was named, and none was at the usual address. There may be one on other days.
    NoneFound,
    Unreachable,
}

impl Help {
    fn without_models(settings: Option<&Settings>) -> Self {
        let Some(settings) = settings.filter(|it| !it.endpoints.is_empty()) else {
            return Self::SwitchedOff;
        };
        let is_usual = settings.endpoints.iter().all(|it| it.url.port() == Some(OLLAMA_PORT));
        if is_usual && settings.models.is_empty() { Self::NoneFound } else { Self::Unreachable }
    }
}

impl<'a> Terms<'a> {
    pub(super) fn of(job: &'a Job<'a>, models: Option<Fingerprint>) -> Self {
        let settings = job.operator.model.as_ref().map(|choice| &choice.settings);
        Self {
            version: env!("CARGO_PKG_VERSION"),
            help: models.map_or_else(|| Help::without_models(settings), Help::Models),
            branch: job.base.branch.clone(),
            day: day_of(SystemTime::now()),
            read: Box::new(move |path| job.repo.read(job.base.commit, path).ok().flatten()),
        }
    }

    pub(super) fn file(&self, path: &str) -> Fingerprint {
        let bytes = (self.read)(path).unwrap_or_default();
        Fingerprinter::new(path).next("", "", &String::from_utf8_lossy(&bytes))
    }

    /// The sites of `coverage` and `format` keep their fingerprints whatever the file holds.
    pub(super) fn code(
        &self,
        stage: Stage,
        path: &str,
        reworked: Option<&Fingerprint>,
    ) -> Fingerprint {
        let file = matches!(stage, Stage::Coverage | Stage::Format).then(|| self.file(path));
        let code = reworked.or(file.as_ref()).map_or("", Fingerprint::as_str);
        Fingerprinter::new("").next(self.version, "", code)
    }

    pub(super) fn model(&self, stage: Stage) -> Option<Fingerprint> {
        match &self.help {
            Help::Models(digest) if uses_a_model(stage) => Some(digest.clone()),
            _ => None,
        }
    }

    /// Whether the model that `stage` would work with is away. That is no change of model.
    pub(super) fn misses_its_model(&self, stage: Stage, record: Option<&Skip>) -> bool {
        uses_a_model(stage)
            && match self.help {
                Help::Models(_) | Help::SwitchedOff => false,
                Help::NoneFound => record.is_some_and(|it| it.model.is_some()),
                Help::Unreachable => true,
            }
    }

    pub(super) fn are_those_of(&self, record: &Skip, code: &Fingerprint) -> bool {
        record.code == *code
            && (record.model == self.model(record.stage)
                || self.misses_its_model(record.stage, Some(record)))
    }
}

fn uses_a_model(stage: Stage) -> bool {
    stage.restructures() || matches!(stage, Stage::Coverage | Stage::Scan)
}
