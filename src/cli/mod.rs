//! The command line: turns arguments into a call, and its result into output and an exit code.

mod action;
mod ask;
mod check;
mod diff;
mod doctor;
mod eval;
mod failure;
mod fix;
mod format;
mod model;
mod operator;
mod options;
mod output;
mod run;
mod sandbox;
mod scan;
mod setup;
mod skips;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::telemetry;
use crate::toolchain::sandbox::guard;
use crate::toolchain::temporary;
use failure::{Exit, Failure};

#[derive(Parser)]
#[command(name = "burnish", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Improve a repository, prove each change, and leave it on a branch for review
    Run(run::RunArgs),
    /// List security flaws and leaks, and fix those whose patch can be proven
    Scan(scan::ScanArgs),
    /// Ask a model about code, or have it draft a rewrite. Changes nothing
    Ask(ask::AskArgs),
    /// Handle the event that started a GitHub Actions workflow
    Action(action::ActionArgs),
    /// List or clear the work that runs skip because it keeps failing
    Skips(skips::SkipsArgs),
    /// Run a benchmark on a project
    Eval(eval::EvalArgs),
    /// Fetch the pinned tools into the data folder, and offer to pull models
    Setup(setup::SetupArgs),
    /// Say what is missing, and how to get it
    Doctor(doctor::DoctorArgs),
    /// List what the rules would change. Needs no JVM
    Check(check::Check),
    /// Apply the rules in place, like a linter: no JVM, no git, no proof
    Fix(fix::Fix),
}

pub(crate) fn main() -> ExitCode {
    if let Some(code) = guard::take_over() {
        return code;
    }
    telemetry::init_log();
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let json = matches.subcommand().and_then(|(_, flags)| flags.try_get_one("json").ok()?.copied());
    dispatch(cli.command).unwrap_or_else(|failure| failure.report(json == Some(true))).into()
}

fn dispatch(command: Command) -> Result<Exit, Failure> {
    let builds = matches!(
        command,
        Command::Run(_) | Command::Scan(_) | Command::Action(_) | Command::Eval(_)
    );
    let _removed_on_drop = builds.then(temporary::claim);
    match command {
        Command::Run(args) => run::run(&args),
        Command::Scan(args) => scan::run(&args),
        Command::Ask(args) => ask::run(&args),
        Command::Action(args) => Ok(action::run(&args)),
        Command::Skips(args) => skips::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Setup(args) => setup::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Check(check) => check.run(),
        Command::Fix(fix) => fix.run(),
    }
}
