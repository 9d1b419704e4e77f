//! What `doctor` says about models.

use super::{Health, Row};
use crate::model::{Cloud, Examination, Examined, ModelError, Settings, examine_docs};
use crate::redact::Policy;
use crate::telemetry::text::{count, percent};
use crate::toolchain::data_dir;

pub(super) fn rows(settings: &Settings, examined: &Result<Examination, ModelError>) -> Vec<Row> {
    let mut rows = match examined {
        Ok(examination) => of_server(examination),
        Err(ModelError::SwitchedOff) => return vec![absent(&ModelError::SwitchedOff.to_string())],
        Err(error) => vec![absent(&error.to_string())],
    };
    rows.extend(examine_docs(settings, &data_dir()).map(|found| Row {
        name: "library-docs",
        status: if found.is_ok() { Health::Ok } else { Health::Absent },
        detail: found.unwrap_or_else(|cause| cause),
    }));
    rows.extend([cloud(&settings.cloud), redaction(settings.redaction)]);
    rows
}

pub(super) fn absent(why: &str) -> Row {
    Row { name: "model-server", status: Health::Absent, detail: why.to_owned() }
}

fn of_server(examination: &Examination) -> Vec<Row> {
    let Examination { backend, server, is_cloud, parallel, models, embeddings } = examination;
    let place = if *is_cloud { ", in the cloud" } else { "" };
    let (backend, calls) = (backend.name(), count(*parallel, "call"));
    let detail = format!("{server}{place}, back end `{backend}`, {calls} at a time");
    let (status, found) = match embeddings {
        Ok(found) => (Health::Ok, found.clone()),
        Err(cause) => (Health::Absent, format!("Only retrieval needs them. {cause}")),
    };
    let mut rows = vec![Row { name: "model-server", status: Health::Ok, detail }];
    rows.extend(models.iter().map(model));
    rows.push(Row { name: "embeddings", status, detail: found });
    rows
}

fn model(examined: &Examined) -> Row {
    let roles = examined.roles.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ");
    let (Some(name), Some(window)) = (&examined.name, examined.context_tokens) else {
        let mut detail = format!("{roles}: {}", examined.problem.as_deref().unwrap_or_default());
        detail.extend(examined.replaced_by.iter().map(|it| format!(" Until then, `{it}` serves.")));
        return Row { name: "model", status: Health::Absent, detail };
    };
    let speed = match (examined.tokens_per_second, &examined.problem) {
        (Some(speed), _) => format!("{speed:.1} tokens/s"),
        (None, Some(_)) => "the test call failed".to_owned(),
        (None, None) => "not timed, since a call could cost money".to_owned(),
    };
    let spill = examined.share_on_gpu.filter(|share| *share < 1.0).map(spill);
    let warnings: Vec<String> = examined.problem.iter().cloned().chain(spill).collect();
    let status = if warnings.is_empty() { Health::Ok } else { Health::Warning };
    let mut detail = format!("{roles}: {name}, context of {window} tokens, {speed}");
    if !warnings.is_empty() {
        detail += &format!(". {}", warnings.join(" "));
    }
    Row { name: "model", status, detail }
}

fn spill(share_on_gpu: f64) -> String {
    if share_on_gpu == 0.0 {
        return "It runs wholly on the CPU, which is slow. If the server has a GPU, look in its \
                log for why that is unused."
            .to_owned();
    }
    format!(
        "It has spilled from the GPU to the CPU, which is slow: only {} of it fits. Lower \
         BURNISH_MODEL_CONTEXT or OLLAMA_NUM_PARALLEL, or choose a smaller model.",
        percent(share_on_gpu)
    )
}

fn cloud(cloud: &Cloud) -> Row {
    let detail = match cloud {
        Cloud::Off => "off: no source code goes to a model outside your network".to_owned(),
        Cloud::Main => "main: every call may go outside your network".to_owned(),
        Cloud::LastResort { endpoint, model } => format!(
            "last-resort: a repair's last attempt goes to {model} at {}, which was not contacted",
            endpoint.url
        ),
    };
    Row { name: "cloud", status: Health::Ok, detail }
}

fn redaction(policy: Policy) -> Row {
    let (status, detail) = match policy {
        Policy::Redact => (Health::Ok, "redact: secrets become markers"),
        Policy::Block => (Health::Ok, "block: a message with a secret is not sent"),
        Policy::Off => (Health::Warning, "off: the model server sees the secrets in your code"),
    };
    Row { name: "redaction", status, detail: detail.to_owned() }
}
