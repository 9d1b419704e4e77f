//! Shows what a model answered.

use std::io::{IsTerminal, stdout};

use serde::{Serialize, Serializer};

use crate::cli::{Exit, Failure, diff, output};
use crate::model::{Answered, Caution, ModelError, Piece, Stop, Tally};
use crate::redact::for_log;
use crate::telemetry::text::{count, printable};
use crate::telemetry::{note, warn};

#[derive(Serialize)]
pub(super) struct Entry {
    pub about: Option<String>,
    model: Option<String>,
    #[serde(flatten)]
    body: Body,
    stopped: Option<Stop>,
    cautions: Vec<Caution>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Body {
    Text(String),
    Diff(#[serde(serialize_with = "as_text")] Vec<u8>),
    Prompt(String),
    Error(String),
}

/// An answer as it arrives. Only a terminal gets that, since a model may start again.
pub(in crate::cli) struct Live {
    is_on: bool,
    heard: String,
    shown_bytes: usize,
}

impl Entry {
    pub(super) fn of<A>(
        answer: Result<Answered<A>, ModelError>,
        body: impl FnOnce(A) -> Body,
    ) -> Self {
        match answer {
            Ok(Answered { answer, model, cautions, stopped, .. }) => {
                Self { about: None, model: Some(model), body: body(answer), stopped, cautions }
            }
            Err(error) => Self::of_prompt(Err(error)),
        }
    }

    pub(super) fn of_prompt(prompt: Result<String, ModelError>) -> Self {
        // A server's complaint may quote the request.
        let failed = |error: ModelError| Body::Error(for_log(&error.to_string()).into_owned());
        let body = prompt.map_or_else(failed, Body::Prompt);
        Self { about: None, model: None, body, stopped: None, cautions: Vec::new() }
    }
}

impl Live {
    pub(in crate::cli) fn new(is_wanted: bool) -> Self {
        Self { is_on: is_wanted && stdout().is_terminal(), heard: String::new(), shown_bytes: 0 }
    }

    pub(in crate::cli) fn show(&mut self, piece: Piece<'_>) {
        let Piece::Text(text) = piece else { return self.end_line() };
        self.heard.push_str(if self.heard.is_empty() { text.trim_start() } else { text });
        // What starts like this may turn out to be a call of a tool.
        if self.is_on && !self.heard.starts_with(['{', '`']) {
            let new = &self.heard.trim_end()[self.shown_bytes..];
            self.shown_bytes += new.len();
            let _fails_again_at_the_end = output::bytes(printable(new).as_bytes());
        }
    }

    fn end_line(&mut self) {
        self.heard.clear();
        if std::mem::take(&mut self.shown_bytes) > 0 {
            let _fails_again_at_the_end = output::bytes(b"\n");
        }
    }

    /// What has yet to be shown of the whole `answer`.
    pub(in crate::cli) fn rest_of<'t>(&mut self, answer: &'t str) -> &'t str {
        let rest = answer.strip_prefix(&self.heard[..self.shown_bytes]);
        if rest.is_some() {
            self.shown_bytes = 0;
        }
        self.end_line();
        rest.unwrap_or(answer)
    }
}

/// After Ctrl-C, the error starts on a line of its own.
impl Drop for Live {
    fn drop(&mut self) {
        self.end_line();
    }
}

pub(super) fn all(
    entries: &[Entry],
    usage: Tally,
    json: bool,
    mut live: Live,
) -> Result<Exit, Failure> {
    if json {
        output::json(
            &serde_json::json!({ "schema": output::SCHEMA, "usage": usage, "answers": entries }),
        )?;
    }
    for entry in entries {
        let about = entry.about.as_deref().filter(|_| entries.len() > 1);
        let heading = about.map(|name| format!("## {name}\n")).unwrap_or_default();
        let label = about.map(|name| format!("{name}: ")).unwrap_or_default();
        match &entry.body {
            Body::Error(cause) => {
                live.end_line();
                Failure::could_not_run(format!("{label}{cause}")).report(false);
            }
            _ if json => {}
            Body::Text(text) | Body::Prompt(text) => {
                output::text(&format!("{heading}{}", live.rest_of(text)))?;
            }
            Body::Diff(diff) if diff.is_empty() => {
                note("model", &format!("{label}It changed nothing"))
            }
            Body::Diff(diff) => {
                diff::print(diff)?;
                warn(&format!("{label}This draft parses, but was neither compiled nor tested."));
            }
        }
        if let Some(stop) = entry.stopped {
            warn(&format!(
                "{label}The model {}, and answered from what it had read.",
                stop.words()
            ));
        }
        entry.cautions.iter().for_each(|caution| warn(&caution.to_string()));
    }
    let Tally { calls, cached_answers, usage } = usage;
    let (calls, input, output) =
        (count(calls as usize, "call"), usage.input_tokens, usage.output_tokens);
    note(
        "model",
        &format!("{calls}, {input} tokens in, {output} out; {cached_answers} from the cache"),
    );
    let failed = entries.iter().any(|entry| matches!(entry.body, Body::Error(_)));
    Ok(if failed { Exit::CouldNotRun } else { Exit::Done })
}

fn as_text<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&String::from_utf8_lossy(bytes))
}
