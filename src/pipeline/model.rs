//! Whether a run has a model, and what it spent on one.

use std::collections::BTreeMap;

use serde::Serialize;

use super::RunError;
use crate::model::{Api, Models, Role, Settings, Tally};
use crate::telemetry::{interrupt, note};
use crate::toolchain::data_dir;

#[derive(Debug, Clone)]
pub(crate) struct ModelChoice {
    pub settings: Settings,
    pub is_required: bool,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct ModelReport {
    pub backend: Option<Api>,
    pub server: Option<String>,
    pub roles: BTreeMap<Role, String>,
    /// Why there was no model.
    pub reason: Option<String>,
    #[serde(flatten)]
    pub tally: Tally,
    /// All of it but the tally, for people.
    #[serde(skip)]
    pub line: String,
}

/// A run's models, or why it has none.
pub(super) struct Connected(Result<Models, String>);

impl Connected {
    pub(super) fn to(choice: Option<&ModelChoice>) -> Result<Self, RunError> {
        let Some(choice) = choice else {
            return Ok(Self(Err("`--no-model` was given.".to_owned())).announced());
        };
        let models = Models::connect(&choice.settings, &data_dir());
        interrupt::check()?;
        match models {
            Err(cause) if choice.is_required => {
                Err(RunError::Unable(format!("A model is required, and there is none. {cause}")))
            }
            models => Ok(Self(models.map_err(|it| it.to_string().replace('\n', " "))).announced()),
        }
    }

    pub(super) fn report(&self) -> ModelReport {
        match &self.0 {
            Ok(models) => ModelReport {
                backend: Some(models.api()),
                server: Some(models.server()),
                roles: Role::ALL
                    .iter()
                    .filter_map(|it| Some((*it, models.model_of(*it)?)))
                    .collect(),
                reason: None,
                tally: models.tally(),
                line: format!("Connected to {}.", models.summary()),
            },
            Err(reason) => ModelReport {
                reason: Some(reason.clone()),
                line: format!("This run has no model, and goes on without one. {reason}"),
                ..ModelReport::default()
            },
        }
    }

    fn announced(self) -> Self {
        note("model", &self.report().line);
        self
    }
}
