//! `burnish eval compared`: what running old and new code side by side catches.

use std::path::PathBuf;

use clap::Args;

use super::print_json;
use crate::cli::options::Shared;
use crate::cli::sandbox::{SandboxArgs, Setting};
use crate::cli::{Exit, Failure, output};
use crate::config::Api;
use crate::eval::compared::{self, Compared, Plan, Results, Verdict};
use crate::pipeline::{FolderProject, setting};
use crate::rules::Engine;
use crate::store::folder::Folder;
use crate::telemetry::text::count;
use crate::toolchain::project_code::Trust;

#[derive(Debug, Args)]
pub(super) struct ComparedArgs {
    /// A project, or a folder in it. Only a copy is changed
    #[arg(default_value = ".")]
    path: PathBuf,

    /// How many faults to compare, of those that the project's tests miss
    #[arg(long, value_name = "N", default_value_t = 50)]
    mutants: usize,

    /// How many edits to compare that keep behaviour
    #[arg(long, value_name = "N", default_value_t = 20)]
    patches: usize,

    /// Chooses the faults and edits
    #[arg(long, value_name = "N", default_value_t = 42)]
    seed: u64,

    #[command(flatten)]
    sandbox: SandboxArgs,
}

pub(super) fn run(args: &ComparedArgs, json: bool) -> Result<Exit, Failure> {
    let folder = Folder::open(&args.path)?;
    let mut config = Shared::default().config_of(&folder)?;
    // It would take the credit for a changed constant.
    config.api = Api::guarding_nothing();
    let (sources, _) = folder.sources();
    let project = FolderProject::of(&folder, &sources, &config);
    let door = args.sandbox.door(Setting::Local(Some(folder.root())))?;
    let verifier = project.verifier(&config, door, Trust::Project)?;
    let model = verifier.suite().model().ok();
    let engine = Engine::new(&config, setting::of_built_folder(&folder, &config, model));

    let plan = Plan { mutants: args.mutants, patches: args.patches, seed: args.seed };
    let in_scope = |path: &str| folder.is_target(path) && config.paths.allow(path);
    let results = compared::run(&verifier, &project, &engine.proposers(), &in_scope, &plan)?;
    if json {
        print_json(&results)?;
    } else {
        output::text(&text(&results))?;
    }
    let has_false_alarm = those(&results.harmless, Verdict::Differ) > 0;
    Ok(if has_false_alarm { Exit::FindingsRemain } else { Exit::Done })
}

fn those(all: &[Compared], verdict: Verdict) -> usize {
    all.iter().filter(|it| it.verdict == verdict).count()
}

fn text(Results { caught_by_tests, mutants, harmless, remarks }: &Results) -> String {
    let mut lines = vec![format!(
        "The tests miss {} of {}. The comparison catches {}, finds no difference in {}, \
         and doesn't reach {}.",
        mutants.len(),
        count(mutants.len() + caught_by_tests, "seeded fault"),
        those(mutants, Verdict::Differ),
        those(mutants, Verdict::Agree),
        those(mutants, Verdict::Incomplete),
    )];
    lines.extend(mutants.iter().filter(|it| it.verdict != Verdict::Differ).map(place));
    lines.push(format!(
        "Of {}, it agrees on {}, doesn't reach {}, and raises {}.",
        count(harmless.len(), "harmless edit"),
        those(harmless, Verdict::Agree),
        those(harmless, Verdict::Incomplete),
        count(those(harmless, Verdict::Differ), "false alarm"),
    ));
    lines.extend(harmless.iter().filter(|it| it.verdict != Verdict::Agree).map(place));
    lines.extend(remarks.iter().cloned());
    lines.join("\n")
}

fn place(it: &Compared) -> String {
    let reason = it.reason.as_deref().unwrap_or("No difference.");
    format!("  {}:{} ({}) {reason}", it.path, it.line, it.kind)
}
