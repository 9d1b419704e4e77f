//! `burnish setup`: fetches the pinned tools into the data folder, and offers to pull models.

use std::io::{self, IsTerminal, Write};

use clap::Args;

use super::model::ModelArgs;
use super::{Exit, Failure, operator, output};
use crate::model::{Api, ModelError, Models};
use crate::pipeline::tools::install_semgrep;
use crate::telemetry::text::printable;
use crate::telemetry::{Step, interrupt, note};
use crate::toolchain::data_dir;
use crate::toolchain::jacoco::{self, Jacoco};
use crate::toolchain::pit;
use crate::toolchain::project_code::Door;

#[derive(Debug, Args)]
pub(super) struct SetupArgs {
    /// Pull the models that Ollama lacks, without asking
    #[arg(long, conflicts_with = "no_model")]
    pull_models: bool,

    /// Contact no model server
    #[arg(long)]
    no_model: bool,

    #[command(flatten)]
    model: ModelArgs,
}

pub(super) fn run(args: &SetupArgs) -> Result<Exit, Failure> {
    let door = operator::door(None)?;
    let settings = (!args.no_model).then(|| args.model.settings()).transpose()?;
    let server = settings.map(|settings| Models::reach(&settings, &data_dir()));
    // The question comes first, so that nobody has to wait for it and Ctrl-C ends it at once.
    let agreed = server.as_ref().map_or(Ok(Vec::new()), |server| args.models_to_pull(server));
    interrupt::listen().map_err(Failure::could_not_run)?;

    // One failure shouldn't cost the rest.
    let mut results = vec![install_jacoco(&door), install_pit(&door), install_semgrep().map(drop)];
    match (agreed, &server) {
        (Ok(names), Some(Ok(models))) => results.extend(names.iter().map(|it| pull(models, it))),
        (agreed, _) => results.push(agreed.map(drop)),
    }
    let problems: Vec<String> = results.into_iter().filter_map(Result::err).collect();
    if !problems.is_empty() {
        return Err(Failure::could_not_run(problems.join("\n\n")));
    }
    output::text(&format!("The tools are in {}.", data_dir().display()))?;
    Ok(Exit::Done)
}

impl SetupArgs {
    fn models_to_pull<'a>(
        &self,
        server: &'a Result<Models, ModelError>,
    ) -> Result<Vec<&'a str>, String> {
        let why_not = match server {
            Ok(models) if models.api() == Api::Ollama => return Ok(self.offer(models)),
            Ok(models) => format!("Only Ollama can, and the server is {}.", models.server()),
            Err(cause) => cause.to_string(),
        };
        if self.pull_models {
            return Err(format!("No model could be pulled. {why_not}"));
        }
        if !matches!(server, Ok(_) | Err(ModelError::SwitchedOff)) {
            note("model", &format!("Burnish works without one. {}", why_not.replace('\n', " ")));
        }
        Ok(Vec::new())
    }

    fn offer<'a>(&self, models: &'a Models) -> Vec<&'a str> {
        let (server, lacking) = (models.server(), models.lacking());
        if lacking.is_empty() {
            note("model", &format!("{server} lacks no model"));
            return lacking;
        }
        let lacks = format!("{server} lacks {}.", lacking.join(", "));
        if self.pull_models || agrees(&format!("{lacks} A model takes gigabytes. Pull now?")) {
            return lacking;
        }
        note("model", &format!("{lacks} To pull, run `burnish setup --pull-models`."));
        Vec::new()
    }
}

/// No, unless a person at a terminal says yes.
fn agrees(question: &str) -> bool {
    let mut answer = String::new();
    io::stdin().is_terminal()
        && io::stderr().is_terminal()
        && write!(io::stderr(), "{} [y/N] ", printable(question)).is_ok()
        && io::stdin().read_line(&mut answer).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

fn pull(models: &Models, name: &str) -> Result<(), String> {
    let step = Step::start("model", &format!("Pulling {name}"));
    let mut shown = 0;
    models.pull(name, &mut |fetched, all| {
        let tenths = fetched.saturating_mul(10).checked_div(all).unwrap_or(0).min(10);
        if tenths > shown {
            shown = tenths;
            step.update(&format!("Pulling {name}: {tenths}0% of {:.1} GB", all as f64 / 1e9));
        }
    })?;
    step.finish(&format!("{name} is pulled"));
    Ok(())
}

fn install_jacoco(door: &Door) -> Result<(), String> {
    if Jacoco::find(&data_dir()).is_none() {
        let step = Step::start("setup", &format!("Fetching JaCoCo {}", jacoco::VERSION));
        Jacoco::install(&data_dir(), door, None).map_err(|cause| cause.to_string())?;
        step.finish("JaCoCo is installed");
    }
    Ok(())
}

fn install_pit(door: &Door) -> Result<(), String> {
    if !pit::is_installed(&data_dir()) {
        let step = Step::start("setup", &format!("Fetching PIT {}", pit::VERSION));
        pit::install(&data_dir(), door, None).map_err(|cause| cause.to_string())?;
        step.finish("PIT is installed");
    }
    Ok(())
}
