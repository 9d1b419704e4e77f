//! What a server has and how well it runs it, for `doctor` and `setup`.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::extras::{LibraryDocs, folder_for};
use super::link::{address_of, cause_of};
use super::prompt::{Data, Prompt};
use super::purpose::PROBE;
use super::seat::{self, Seat};
use super::task::Task;
use super::tool::Tools;
use super::{Api, Cloud, ModelError, Models, Role, Settings};
use crate::telemetry::Step;

const PROBE_CODE: &str = "int larger(int a, int b) {\n    return a > b ? a : b;\n}";

#[derive(Debug, Serialize)]
pub(crate) struct Examination {
    pub backend: Api,
    pub server: String,
    pub is_cloud: bool,
    pub parallel: usize,
    pub models: Vec<Examined>,
    /// Where the embedding model is, or why there is none.
    #[serde(skip)]
    pub embeddings: Result<String, String>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Examined {
    /// `None` for the roles that no model is named for.
    pub name: Option<String>,
    pub roles: Vec<Role>,
    /// `None` unless the model can be called.
    pub context_tokens: Option<u32>,
    pub tokens_per_second: Option<f64>,
    /// Of the memory that it takes, if the server tells.
    pub share_on_gpu: Option<f64>,
    /// With the remedy.
    pub problem: Option<String>,
    /// The model that takes the roles of a missing default.
    pub replaced_by: Option<String>,
}

/// Makes one short call to each model, unless that could cost money.
pub(crate) fn examine(settings: &Settings, data_dir: &Path) -> Result<Examination, ModelError> {
    let models = Models::reach(&Settings { uses_cache: false, ..settings.clone() }, data_dir)?;
    let examined = models.wanted().into_iter().map(|(name, roles)| models.examine(name, roles));
    Ok(Examination {
        backend: models.api(),
        server: models.link.name(),
        is_cloud: models.link.is_cloud,
        parallel: models.link.slots,
        models: examined.collect(),
        embeddings: models.find_embedding_model(),
    })
}

/// The name that the MCP server gives, or why it is of no use. It is asked only for its tools.
pub(crate) fn examine_docs(settings: &Settings, data_dir: &Path) -> Option<Result<String, String>> {
    let server = settings.library_docs.as_ref()?;
    let docs = LibraryDocs::connect(server, settings.ca_file.as_deref(), &folder_for(data_dir, ""));
    Some(docs.map(|docs| format!("{} at {}", docs.describe(), server.url)))
}

impl Models {
    pub(crate) fn server(&self) -> String {
        self.link.name()
    }

    pub(crate) fn model_of(&self, role: Role) -> Option<String> {
        Some(self.seat(role).ok()?.model.clone())
    }

    /// The roles' models that the server says it doesn't have.
    pub(crate) fn lacking(&self) -> Vec<&str> {
        let names = self.wanted().into_iter().filter_map(|(name, _)| name);
        names
            .filter(|name| matches!(self.take(name), Err(ModelError::MissingModel { .. })))
            .collect()
    }

    /// `on_progress` gets the bytes fetched and the bytes in all.
    pub(crate) fn pull(
        &self,
        model: &str,
        on_progress: &mut dyn FnMut(u64, u64),
    ) -> Result<(), String> {
        self.link.backend.pull(model, on_progress).map_err(|fault| {
            format!(
                "{} could not pull `{model}`: {}.\n\
                 Check the name, and that the server can reach its library.",
                self.link.name(),
                cause_of(&fault)
            )
        })
    }

    /// Each model that some role should have, before a missing default gives way to another.
    fn wanted(&self) -> Vec<(Option<&str>, Vec<Role>)> {
        let mut wanted: Vec<(_, Vec<Role>)> = Vec::new();
        for role in Role::ALL {
            let model = seat::wanted_model(&self.link, role, &self.settings);
            match wanted.iter_mut().find(|(name, _)| *name == model) {
                Some((_, roles)) => roles.push(role),
                None => wanted.push((model, vec![role])),
            }
        }
        wanted
    }

    fn take(&self, model: &str) -> Result<Arc<Seat>, ModelError> {
        Seat::take(&self.link, model, &self.settings, matches!(self.settings.cloud, Cloud::Main))
    }

    fn examine(&self, name: Option<&str>, roles: Vec<Role>) -> Examined {
        let role = roles.first().copied().unwrap_or(Role::Doc);
        let mut examined = Examined { name: name.map(str::to_owned), roles, ..Examined::default() };
        let unnamed = || Err(ModelError::Unnamed { server: self.link.name(), role });
        match name.map_or_else(unnamed, |name| self.take(name)) {
            Ok(seat) => {
                examined.context_tokens = Some(seat.window);
                if self.is_free_to_call(&seat.model) {
                    match self.probe(&seat.model, role) {
                        Ok(speed) => examined.tokens_per_second = speed,
                        Err(error) => examined.problem = Some(error.to_string()),
                    }
                    // Asked at once, since the next model may push this one out.
                    examined.share_on_gpu = self.share_on_gpu(&seat.model);
                }
            }
            Err(error) => {
                examined.problem = Some(error.to_string());
                examined.replaced_by = self.model_of(role);
            }
        }
        examined
    }

    /// Anthropic's API at a local address is a gateway to its cloud.
    fn is_free_to_call(&self, model: &str) -> bool {
        let is_remote = || self.link.backend.describe(model).is_ok_and(|traits| traits.is_remote);
        !(self.link.is_cloud || self.api() == Api::Anthropic || is_remote())
    }

    fn probe(&self, model: &str, role: Role) -> Result<Option<f64>, ModelError> {
        let _shown = Step::start("model", &format!("Timing {model}"));
        let prompt = Prompt { data: vec![Data::new("code", PROBE_CODE)], ..Prompt::default() };
        let task = Task { purpose: PROBE.by(role), prompt, tools: Tools::default() };
        Ok(self.ask(&task, &mut |_| {})?.tokens_per_second)
    }

    fn share_on_gpu(&self, model: &str) -> Option<f64> {
        let names = [model.to_lowercase(), format!("{}:latest", model.to_lowercase())];
        let mut loaded = self.link.backend.loaded().ok()?.into_iter();
        let found = loaded.find(|it| it.bytes > 0 && names.contains(&it.model.to_lowercase()))?;
        Some((found.bytes_on_gpu as f64 / found.bytes as f64).min(1.0))
    }

    fn find_embedding_model(&self) -> Result<String, String> {
        self.embeddings()?;
        let endpoint = self.settings.embedding_endpoint.as_ref().unwrap_or(&self.link.endpoint);
        Ok(format!("{} at {}", self.settings.embedding_model, address_of(endpoint)))
    }
}
