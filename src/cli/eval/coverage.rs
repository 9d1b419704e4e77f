//! `burnish eval coverage`: lines, branches, mutants and flakes of a project's tests.

use std::path::{Component, Path, PathBuf};

use clap::Args;

use super::print_json;
use super::table::table;
use crate::cli::options::Shared;
use crate::cli::sandbox::{SandboxArgs, Setting};
use crate::cli::{Exit, Failure, output};
use crate::eval::coverage::{self, Figures, Plan, Repeats, Results, Share};
use crate::pipeline::FolderProject;
use crate::store::folder::Folder;
use crate::telemetry::text::{count, printable};
use crate::toolchain::project_code::Trust;

#[derive(Debug, Args)]
pub(super) struct CoverageArgs {
    /// A project, or a folder in it. Only a copy is built
    #[arg(default_value = ".")]
    path: PathBuf,

    /// Measure only the code in this folder, given from the top of the project
    #[arg(long, value_name = "FOLDER")]
    module: Option<PathBuf>,

    /// Leave out PIT
    #[arg(long)]
    no_mutants: bool,

    /// How often to run the tests in shuffled order, to find flaky ones
    #[arg(long, value_name = "N", default_value_t = 20)]
    repeats: usize,

    /// Chooses the orders
    #[arg(long, value_name = "N", default_value_t = 42)]
    seed: u64,

    /// A further argument for the project's build, such as one that skips a check of style
    #[arg(long, value_name = "ARGUMENT", allow_hyphen_values = true)]
    build_arg: Vec<String>,

    #[command(flatten)]
    sandbox: SandboxArgs,
}

pub(super) fn run(args: &CoverageArgs, json: bool) -> Result<Exit, Failure> {
    let folder = Folder::open(&args.path)?;
    let module = module_in(&folder, args.module.as_deref().unwrap_or(Path::new("")))?;
    let mut config = Shared::default().config_of(&folder)?;
    config.build.arguments.extend_from_slice(&args.build_arg);
    let (sources, _) = folder.sources();
    let door = args.sandbox.door(Setting::Local(Some(folder.root())))?;
    let project = FolderProject::of(&folder, &sources, &config);
    let verifier = project.verifier(&config, door.clone(), Trust::Project)?;

    let plan = Plan {
        in_scope: &|path| folder.is_target(path) && Path::new(path).starts_with(&module),
        mutants: !args.no_mutants,
        repeats: args.repeats,
        seed: args.seed,
    };
    let results = coverage::run(verifier.suite(), &door, &plan)?;
    if json {
        print_json(&results)?;
    } else {
        output::text(&text(&results))?;
    }
    Ok(match &results.repeats {
        _ if !results.unknown.is_empty() => Exit::CouldNotRun,
        Some(repeats) if !repeats.flaky.is_empty() => Exit::FindingsRemain,
        _ => Exit::Done,
    })
}

fn module_in(folder: &Folder, given: &Path) -> Result<PathBuf, Failure> {
    let module: PathBuf = given.components().filter(|it| *it != Component::CurDir).collect();
    let is_inside = module.components().all(|it| matches!(it, Component::Normal(_)));
    if is_inside && folder.root().join(&module).is_dir() {
        return Ok(module);
    }
    Err(Failure::usage(format!(
        "`{}` is not a folder of the project.\nGive `--module` a path from {}.",
        given.display(),
        folder.root().display()
    )))
}

fn text(results: &Results) -> String {
    let row = |name: &str, Figures { lines, branches, mutants }: &Figures| {
        [printable(name), share(*lines), share(*branches), share(mutants.unwrap_or_default())]
    };
    let rows = results.classes.iter().map(|class| row(&class.name, &class.figures));
    let head = ["Class", "Lines", "Branches", "Mutants killed"];
    let mut lines = vec![table(head, 1, rows.chain([row("All", &results.whole)]), false)];
    lines.extend(results.repeats.iter().flat_map(flakes));
    lines.extend(results.remarks.iter().chain(&results.unknown).cloned());
    lines.join("\n")
}

/// Rounded down, so that no figure meets a target which it misses.
fn share(Share { hit, of }: Share) -> String {
    let shown = |tenths| format!("{hit}/{of} {:>3}.{}%", tenths / 10, tenths % 10);
    (hit * 1000).checked_div(of).map_or("-".to_owned(), shown)
}

fn flakes(Repeats { runs, tests, flaky, never_passed }: &Repeats) -> Vec<String> {
    let (tests, times) = (count(*tests, "test"), count(*runs, "shuffled run"));
    let mut lines = vec![format!(
        "\nFlaky: {} of {tests}, in {times} and one in the usual order.",
        flaky.len()
    )];
    lines.extend(
        flaky.iter().map(|it| format!("  {} failed in {}: {}", it.test, it.failures, it.message)),
    );
    if !never_passed.is_empty() {
        lines.push(
            "These pass in the build but in none of these runs, so they can't be judged:".into(),
        );
        lines.extend(never_passed.iter().map(|it| format!("  {}: {}", it.test, it.message)));
    }
    lines
}
