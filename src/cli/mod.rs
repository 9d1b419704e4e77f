//! The command line: turns arguments into a call, and its result into output and an exit code.

mod check;
mod failure;
mod fix;
mod options;
mod output;
mod scan;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::telemetry;
use failure::{Exit, Failure};

#[derive(Parser)]
#[command(name = "burnish", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List security flaws and leaks, and fix those whose patch can be proven
    Scan(scan::ScanArgs),
    /// List what the rules would change. Needs no JVM
    Check(check::Check),
    /// Apply the rules in place, like a linter: no JVM, no git, no proof
    Fix(fix::Fix),
}

pub(crate) fn main() -> ExitCode {
    telemetry::init_log();
    match dispatch(Cli::parse().command) {
        Ok(exit) => exit.into(),
        Err(failure) => failure.report().into(),
    }
}

fn dispatch(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Scan(args) => scan::run(&args),
        Command::Check(check) => check.run(),
        Command::Fix(fix) => fix.run(),
    }
}
