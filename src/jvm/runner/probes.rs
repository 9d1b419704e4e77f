//! Asks JaCoCo what probes mean in lines and branches.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::jvm::facts::{ClassId, Probes};
use crate::jvm::{JvmError, Workbench};

const LIMIT: Duration = Duration::from_mins(5);

/// What one probe covers alone.
#[derive(Debug, Deserialize)]
pub(crate) struct Meaning {
    pub lines: Vec<usize>,
    /// Whether it stands for a branch, which no other probe then does.
    pub is_branch: bool,
}

/// A line with code, as in JaCoCo's report.
#[derive(Debug, Deserialize)]
pub(crate) struct Line {
    pub line: usize,
    pub is_covered: bool,
    pub branches: usize,
    pub branches_covered: usize,
}

impl Workbench {
    /// Of each probe of a production class, in order.
    pub(crate) fn meanings(&mut self, class: &ClassId) -> Result<Vec<Meaning>, JvmError> {
        let files: Vec<String> = self.class_file(class).into_iter().collect();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        self.ask(&json!({ "ask": "meanings", "classes": files }))
    }

    /// Of the production file at `path`.
    pub(crate) fn report(&mut self, probes: &Probes, path: &str) -> Result<Vec<Line>, JvmError> {
        let output = self.output();
        let classes = output.classes.iter().filter(|(_, it)| it.source.as_deref() == Some(path));
        let hits = |id| probes.get(id).into_iter().flatten().map(|it| format!("{it} ")).collect();
        let (files, hits): (Vec<String>, Vec<String>) =
            classes.filter_map(|(id, _)| Some((self.class_file(id)?, hits(id)))).unzip();
        self.ask(&json!({ "ask": "report", "classes": files, "probes": hits }))
    }

    fn class_file(&self, class: &ClassId) -> Option<String> {
        let slots = self.layout.slots.iter().filter(|slot| slot.module == class.module);
        let name = format!("{}.class", class.name.replace('.', "/"));
        let file = slots.map(|slot| slot.tested.join(&name)).find(|file| file.is_file())?;
        Some(file.to_string_lossy().into_owned())
    }

    /// Any module's JVM can answer, since none of the classes is loaded.
    fn ask<Item: DeserializeOwned>(&mut self, request: &Value) -> Result<Vec<Item>, JvmError> {
        let warm = self.runner.rehearsing.as_ref().map(|it| it.0);
        let tested = self.layout.model.modules.iter().position(|it| !it.test_runs.is_empty());
        let module = warm.or(tested).unwrap_or_default();
        let mut jvm = self.rehearsing_jvm(module)?;
        jvm.send(request);
        match jvm.receive(Instant::now(), LIMIT)? {
            Ok(answer) => {
                self.runner.rehearsing = Some((module, jvm));
                Ok(answer)
            }
            // What a test left behind may have ended it.
            Err(_) if warm.is_some() => self.ask(request),
            Err(_) => Err(JvmError::Failed("JaCoCo could not analyse a class".into())),
        }
    }
}
