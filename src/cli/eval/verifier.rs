//! `burnish eval verifier`: the warm worker against the build tool.

use std::path::PathBuf;

use clap::Args;

use super::print_json;
use crate::cli::options::Shared;
use crate::cli::sandbox::{SandboxArgs, Setting};
use crate::cli::{Exit, Failure, output};
use crate::config::Api;
use crate::eval::verifier::{self, Mutant, Plan, Results, Speed};
use crate::finding::Proof;
use crate::pipeline::FolderProject;
use crate::store::folder::Folder;
use crate::telemetry::text::count;
use crate::toolchain::project_code::Trust;

#[derive(Debug, Args)]
pub(super) struct VerifierArgs {
    /// A project, or a folder in it. Only a copy is changed
    #[arg(default_value = ".")]
    path: PathBuf,

    /// How many harmless one-method patches to time
    #[arg(long, value_name = "N", default_value_t = 50)]
    patches: usize,

    /// How many faults to seed. Each costs a full build
    #[arg(long, value_name = "N", default_value_t = 200)]
    mutants: usize,

    /// Chooses the patches and faults
    #[arg(long, value_name = "N", default_value_t = 42)]
    seed: u64,

    /// Run the worker as for generated code: no network, and nothing passed in
    #[arg(long)]
    as_generated: bool,

    #[command(flatten)]
    sandbox: SandboxArgs,
}

pub(super) fn run(args: &VerifierArgs, json: bool) -> Result<Exit, Failure> {
    let folder = Folder::open(&args.path)?;
    let mut config = Shared::default().config_of(&folder)?;
    // The build has no such guard, so it would only make the two disagree.
    config.api = Api::guarding_nothing();
    let (sources, _) = folder.sources();
    let trust = if args.as_generated { Trust::Generated } else { Trust::Project };
    let project = FolderProject::of(&folder, &sources, &config);
    let door = args.sandbox.door(Setting::Local(Some(folder.root())))?;
    let verifier = project.verifier(&config, door, trust)?;

    let plan = Plan { patches: args.patches, mutants: args.mutants, seed: args.seed };
    let in_scope = |path: &str| folder.is_target(path) && config.paths.allow(path);
    let results = verifier::run(&verifier, &project, &in_scope, &plan)?;
    if json {
        print_json(&results)?;
    } else {
        output::text(&text(&results))?;
    }
    Ok(if results.mutants.iter().any(is_wrong) { Exit::FindingsRemain } else { Exit::Done })
}

fn is_wrong(mutant: &Mutant) -> bool {
    !mutant.agrees() || mutant.proof == Some(Proof::Identical)
}

fn text(results: &Results) -> String {
    let mut lines = vec![format!("Warming up took {:.1} s.", results.warm_up_seconds)];
    lines.extend(results.peer.iter().map(|peer| {
        format!(
            "`{}`: median {:.2} s over {}.",
            peer.command,
            peer.median_seconds,
            count(peer.runs, "run")
        )
    }));
    lines.extend(results.plain.iter().map(|it| speed("Without a Spring context", it)));
    lines.extend(results.spring.iter().map(|it| speed("With a Spring context", it)));

    let mutants = &results.mutants;
    let those = |test: &dyn Fn(&Mutant) -> bool| mutants.iter().filter(|it| test(it)).count();
    lines.push(format!(
        "{}: {} rejected, {} called identical. The full build agrees on {}.",
        count(mutants.len(), "mutant"),
        those(&|it| it.proof.is_none()),
        those(&|it| it.proof == Some(Proof::Identical)),
        those(&Mutant::agrees),
    ));
    lines.extend(mutants.iter().filter(|it| is_wrong(it)).map(|it| {
        let ours = it.reason.as_deref().or(it.proof.map(Proof::name)).unwrap_or_default();
        let theirs = it.full_build_reason.as_deref().unwrap_or("passed");
        format!(
            "  {}:{} ({})\n    worker: {ours}\n    full build: {theirs}",
            it.path, it.line, it.kind
        )
    }));
    lines.extend(results.remarks.iter().cloned());
    lines.join("\n")
}

fn speed(group: &str, speed: &Speed) -> String {
    let verdicts: Vec<String> =
        speed.verdicts.iter().map(|(name, times)| format!("{times} {name}")).collect();
    format!(
        "{group}: median {:.3} s over {} ({}), {:.1} times faster. The slowest took {:.3} s.",
        speed.median_seconds,
        count(speed.patches, "patch"),
        verdicts.join(", "),
        speed.times_faster,
        speed.slowest_seconds
    )
}
